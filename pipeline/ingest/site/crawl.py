"""The crawl: visits the entry page, and then the pages least like it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from playwright.async_api import Browser, Error

from ....analyzers.site.choice import Choice, Chooser, page_key
from ....analyzers.site.walls import PageSummary
from ....briefs.models.brief import Gap
from ....briefs.phrasing import counted, listed
from ...browser.context import GuardedContext, guarded_context
from ...browser.loading import PageLostError, TurnedBackError, WallError
from ...browser.watchdog import MAX_MEMORY_MB, MemoryWatch, slowdown, watching_memory
from ...core.errors import InputError, RefstudyError
from ...core.warmup import import_in_background
from ...net.addresses import literal_address
from ...net.folder import ServedFolder, is_on_disk
from ...net.guard import RefusedAddressError
from ...net.lone_page import LonePage, served_from_disk
from ...net.urls import public_form
from ..request import StudyRequest
from ..stages import StageRunner
from .wholeness import NotWholeError

if TYPE_CHECKING:
    from .visit import Visit

PAGE_LIMIT_S = 120  # a last resort: each step of a visit has a limit of its own
_PAGES_AT_ONCE = 2
_SPARE_TRIES = 4
_PAUSES_S = (1, 3)  # before the entry page is loaded again; a further page, which can be replaced, gets the first
_MOST_PAUSE_S = 10  # of a Retry-After
_PROGRESS_EVERY_S = 0.25


async def crawl_site(
    browser: Browser,
    request: StudyRequest,
    folder: Path,
    runner: StageRunner,
    loaded: Callable[[], object] = lambda: None,
) -> list["Visit"]:
    """Crawls a site, in a context of its own so that other studies may share the browser.

    The entry page's visit is first. There are none if it did not arrive whole. `loaded` is called once it has loaded.
    """
    location = request.source.location
    served = served_from_disk(location) if isinstance(location, Path) else None
    url = served.entry_url if served else str(location)
    cookies = None if served else request.settings.cookies
    async with (
        guarded_context(browser, request.guard, cookies=cookies, typed_url=url, folder=served) as context,
        watching_memory(browser) as memory,
    ):
        crawler = _Crawler(context, memory, request, folder, runner, served)
        going = asyncio.create_task(crawler.go(url, loaded))
        try:
            while (await asyncio.wait([going], timeout=_PROGRESS_EVERY_S))[1]:
                request.progress("pages", len(crawler.visits), request.scope.pages)
            going.result()
        finally:
            going.cancel()
            await asyncio.gather(going, return_exceptions=True)
        request.progress("pages", len(crawler.visits), len(crawler.visits))
        runner.notes += _connection_notes(context, served, request.settings.offline)
    return crawler.visits


@dataclass
class _Crawler:
    context: GuardedContext
    memory: MemoryWatch
    request: StudyRequest
    folder: Path
    runner: StageRunner
    served: ServedFolder | None
    visits: list["Visit"] = field(default_factory=list)
    reached: dict[str, int] = field(default_factory=dict)
    """The number of the visit that came to each page."""
    skipped: Counter[str] = field(default_factory=Counter)

    async def go(self, url: str, loaded: Callable[[], object]) -> None:
        robots: list[asyncio.Future[Callable[[str], bool] | None]] = []

        def arrived(outline: PageSummary) -> None:
            self.reached[page_key(outline.url)] = 1
            loaded()
            if self.request.scope.pages > 1:
                robots.append(asyncio.ensure_future(asyncio.to_thread(self._robots, outline.url)))

        try:
            entry = await self._visit_entry(url, arrived)
        except NotWholeError as error:
            self.runner.gaps.append(Gap(stage="load", reason=str(error)))
            return
        self.visits.append(entry)
        if robots:
            allowed = await robots[-1]
            chooser = Chooser(entry.outline.url, allowed or (lambda url: False))
            await self._go_further(chooser)
            self.runner.notes += [f"Left out {counted(n, 'page')}: {why}." for why, n in self.skipped.items()]
            if chooser.disallowed:
                why = "robots.txt disallows that" if allowed else "robots.txt could not be read, which allows nothing"
                if self.served and is_on_disk(entry.outline.url):
                    why = "a page on disk is studied alone. Give its folder to study them too"
                self.runner.notes.append(f"Did not open {counted(chooser.disallowed, 'linked page')}: {why}.")

    async def _visit_entry(self, url: str, arrived: Callable[[PageSummary], None]) -> "Visit":
        label, turned_back = self.request.source.label, set[str]()

        def may_open(url: str) -> bool:
            if self.served and not self.served.may_open(url):
                turned_back.add(url)
            return url not in turned_back

        try:
            return await _retried(lambda: self._visit(Choice(url, "entry"), 1, label, may_open, arrived), _PAUSES_S)
        except WallError:
            if turned_back or (isinstance(self.served, LonePage) and self.served.withheld):
                raise InputError(
                    f"{label} shows nothing without other files, which a page on its own may not open. "
                    "If its folder holds this site alone, give the folder."
                ) from None
            raise

    def _robots(self, url: str) -> Callable[[str], bool] | None:
        if self.served and is_on_disk(url):
            return self.served.may_open
        from .robots import read_robots

        return read_robots(url, self.request.guard)

    async def _go_further(self, chooser: Chooser) -> None:
        visits, wanted = self.visits, self.request.scope.pages
        chooser.offer(visits[0].outline.links)
        tried = 1
        while room := min(_PAGES_AT_ONCE, wanted - len(visits), 2 * wanted + _SPARE_TRIES - tried):
            if not (choices := [choice for _ in range(room) if (choice := chooser.take())]):
                break
            tasks = [
                asyncio.create_task(self._try(choice, number, chooser))
                for number, choice in enumerate(choices, start=tried + 1)
            ]
            tried += len(choices)
            try:
                found = await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()
            for visit in filter(None, found):
                visits.append(visit)
                chooser.offer(visit.outline.links, visit.page.purpose)

    async def _try(self, choice: Choice, number: int, chooser: Chooser) -> "Visit | None":
        def arrived(outline: PageSummary) -> None:
            if self.reached.setdefault(page_key(outline.url), number) != number:
                raise _AlreadyStudiedError

        try:
            label = public_form(choice.url)
            return await _retried(lambda: self._visit(choice, number, label, chooser.may_open, arrived), _PAUSES_S[:1])
        except NotWholeError as error:
            self.skipped[error.what] += 1
        except _TooLargeError:
            self.skipped[f"it took more than {MAX_MEMORY_MB:,} MB of memory"] += 1
        except _AlreadyStudiedError:
            pass
        except WallError as wall:
            self.skipped[f"the link led to {wall.what}"] += 1
        except TurnedBackError:
            self.skipped["the link led off the site, to a sign-in page or to where robots.txt disallows"] += 1
        except RefstudyError:
            if not (browser := self.context.context.browser) or not browser.is_connected():
                raise
            self.skipped["the link could not be opened"] += 1
        return None

    async def _visit(
        self,
        choice: Choice,
        number: int,
        label: str,
        may_open: Callable[[str], bool],
        arrived: Callable[[PageSummary], None],
    ) -> "Visit":
        has_dark = not self.visits or self.visits[0].dark is not None
        ended, stretch = self.memory.ended, slowdown()
        try:
            async with asyncio.timeout(PAGE_LIMIT_S * stretch), self.context.tab(may_open) as tab:
                await asyncio.wrap_future(import_in_background(".visit", __package__))  # the tab did not wait for it
                from .visit import Visitor

                visitor = Visitor(tab, self.folder, number, self.runner, self.request.settings, has_dark, stretch)
                return await visitor.visit(choice, label, arrived)
        except TimeoutError:
            spent_s = round(PAGE_LIMIT_S * stretch)
            raise InputError(f"{label} was still busy after {spent_s} s. Try a lighter page of it.") from None
        except (Error, PageLostError) as error:
            if self.memory.ended > ended:
                raise _TooLargeError(
                    f"{label} takes more than {MAX_MEMORY_MB:,} MB of the browser's memory, and was stopped. "
                    "Try a lighter page of it."
                ) from None
            raise RefstudyError(f"The browser crashed or lost the page at {label}. Try again.") from error


async def _retried(visit: Callable[[], Awaitable["Visit"]], pauses_s: tuple[float, ...]) -> "Visit":
    """Visits again after each pause, while the page has not arrived whole and yet might."""
    for pause_s in pauses_s:
        try:
            return await visit()
        except NotWholeError as error:
            if not error.may_pass:
                raise
            await asyncio.sleep(min(max(pause_s, error.retry_after_s), _MOST_PAUSE_S))
    return await visit()


class _AlreadyStudiedError(RefstudyError):
    pass


class _TooLargeError(InputError):
    pass


def _connection_notes(context: GuardedContext, served: ServedFolder | None, offline: bool) -> list[str]:
    """A host's name is the site's to choose and could hold a sentence, so only numbers and localhost are given."""
    notes = []
    errors = context.proxy.last_errors
    refused = sorted(host for host, error in errors.items() if isinstance(error, RefusedAddressError))
    if refused:
        named = [str(one) for one in refused if one.host == "localhost" or literal_address(one.host)][:3]
        such_as = f" ({listed(named)}{', among others' if len(named) < len(refused) else ''})" if named else ""
        notes.append(
            f"The address guard blocked {counted(len(refused), 'host')} that the site draws on{such_as}, so fonts, "
            f"pictures or scripts may be missing. {'--offline is on; ' if offline else ''}--allow-host HOST opens one."
        )
    if failed := len(errors) - len(refused):
        notes.append(f"{counted(failed, 'host')} that the site draws on could not be reached.")
    if served and (missing := {path for path in served.missing if path != "/favicon.ico"}):
        notes.append(
            f"The pages ask for {counted(len(missing), 'file')} that their folder does not hold. "
            "Pages on disk see only their own folder; serve a folder above it to include more."
        )
    if isinstance(served, LonePage) and served.withheld:
        notes.append(
            f"The page asked to read {counted(len(served.withheld), 'file')} beside it, and may only draw with them. "
            "If its folder holds this site alone, give the folder."
        )
    return notes
