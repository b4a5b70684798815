"""One page from arrival to its last picture. Analysis and writing go on beside the browser's work."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from playwright.async_api import Error

from ....analyzers.image.rect import Rect
from ....analyzers.image.resize import Pixels
from ....analyzers.site.choice import Choice
from ....analyzers.site.stitching import stitch_screens
from ....analyzers.site.style import StyleFacts
from ....analyzers.site.view import View
from ....analyzers.site.walls import PageSummary
from ....briefs.models.site import Page
from ....briefs.models.site_effects import SiteEffect
from ....briefs.models.site_motion import Component, Motion
from ...browser.loading import PageLostError, come_to_rest, is_held_by_intro, load
from ...browser.navigation_policy import MAX_FRAMES
from ...browser.tab import PHONE_PX, Tab
from ...browser.watchdog import watching
from ...core.settings import Settings
from ...net.folder import without_disk_origin
from ...net.urls import public_form
from ..stages import StageRunner
from .components import Controls, probe_components
from .motion import MotionRecorder
from .outline import read_outline, refuse_walls
from .pictures import PageAlbum
from .scrolling import Scroller
from .style_probe import probe_style
from .table import PAGE_STAGES, PHONE_STAGES
from .veils import mark_veils, read_veils
from .wholeness import refuse_cut_page, refuse_unstyled_page

if TYPE_CHECKING:
    from ....analyzers.site.imagery.kinds import Embeddings

Result = TypeVar("Result")

MAX_HEIGHT_PX = 24_000  # a long landing page is 15,000
MAX_ELEMENTS = 12_000  # Lighthouse calls 1,400 too many
MAX_DOCUMENT_ELEMENTS = 50_000  # hidden ones too; each of our scripts looks at them all
MAX_LETTERS = 500_000  # a novel
_MAX_PHONE_PX = 48_000
_PHONE_STRETCH = 8  # how much taller a page may be on a phone: six columns stacked, and their text wrapped
_COLOR_SAMPLE_PX = 6000  # of a further page's pixels, for the colours
_WHOLE_PX = 5400  # six screens of a further page are studied whether or not they repeat themselves
_SCROLL_S = 12
_MAX_GROWTHS = 3  # a page that grows this often when its end is reached has none
_LATE_S = 5
_PROBE_S = 30
_GO_BACK_S = 100  # its own steps end sooner
_OVERLAYS, _TRIM, _UNFOLD, _DARK = (
    Path(__file__).with_name(f"{name}.js") for name in ("overlays", "trim", "unfold", "dark")
)


@dataclass
class Visit:
    page: Page
    outline: PageSummary
    desktop: View
    phone: View
    dark: View | None
    style: StyleFacts
    components: list[Component]
    motion: list[Motion]
    effects: list[SiteEffect]
    """Those that move."""
    remarks: list[str]
    """What was left out of this page, each to follow its name in a note."""
    pictured: Future[None]
    """Done once the page has all its pictures. The last are written while the browser goes on, or closes."""
    embeddings: "Future[Embeddings] | None"
    """Of the entry page's pictures."""


@dataclass
class Visitor:
    tab: Tab
    folder: Path
    number: int
    runner: StageRunner
    settings: Settings
    seeks_dark: bool
    slowdown: float
    is_whole: bool = True
    remarks: list[str] = field(default_factory=list)

    async def visit(self, choice: Choice, label: str, arrived: Callable[[PageSummary], None]) -> Visit:
        """Loads, scrolls and captures a page at both widths, and calls `arrived` once it is known to be the site's.

        Raises WallError, NotWholeError or PageLostError.
        """
        tab, album = self.tab, PageAlbum(self.folder, self.number)
        films = self.folder if self.number == 1 else None
        recorder = await MotionRecorder.start(tab, films)
        await tab.call_at_start(_TRIM, "cutAsItArrives", MAX_LETTERS)
        async with watching(tab) as watch:
            with self._capturing("load"):
                self._waited(await load(tab, choice.url))
                if await tab.call(_TRIM, "cutDocument", MAX_DOCUMENT_ELEMENTS, MAX_LETTERS):
                    self.is_whole = False
                    self.remarks.append(
                        f"holds more than {MAX_DOCUMENT_ELEMENTS:,} elements or {MAX_LETTERS:,} letters, "
                        "so the rest was left out"
                    )
                else:
                    refuse_cut_page(tab)
                await self._hide_overlays()
                outline = await read_outline(tab)
                refuse_walls(outline, tab.gate.response.status if tab.gate.response else 200, label)
                await refuse_unstyled_page(tab)
                arrived(outline)
            with self._capturing("scroll"):
                scroller = await Scroller.start(tab, MAX_HEIGHT_PX, self._hide_overlays, self.slowdown)
                effects = await self._scroll_through(scroller, films)
                self.remarks += await refuse_unstyled_page(tab)  # scrolling may have sent for more
            motion = await self._probed("motion", recorder.finish()) or []
            if recorder.cut_short:
                self.remarks.append("has more moving elements than are recorded, so some motion was left out")
            with self._capturing("desktop"):
                await self._lay_flat()
                veils = await self._probed("style", read_veils(tab)) or {}
                if was_toured := bool(scroller.screens):
                    desktop = await asyncio.to_thread(stitch_screens, scroller.screens)
                    decoding, style = None, await self._style(desktop)
                    scroller.screens.clear()
                else:
                    desktop = await self._view(MAX_HEIGHT_PX)
                    decoding, style = await asyncio.gather(tab.capture(desktop.rect), self._style(desktop))
                mark_veils(desktop, veils)
            with self._capturing("dark"):
                dark = await self._dark() if self.seeks_dark else None
            if decoding:
                desktop.pixels = await decoding
            embeddings = _beside(asyncio.to_thread(self._embed, desktop)) if self.number == 1 else None
            controls = await self._probed("components", probe_components(tab, desktop, films)) or Controls([], [])
            with self._capturing("phone"):
                await tab.resize(PHONE_PX)
                if was_toured:
                    await scroller.rest()  # such scripts lay the page out again, a moment later
                self._waited(await come_to_rest(tab, _LATE_S))
                await self._probed("motion", recorder.settle())
                await self._lay_flat()
                phone = await self._view(min(_MAX_PHONE_PX, desktop.rect.height * _PHONE_STRETCH))
                mark_veils(phone, veils)
                page = _page_of(outline, choice, desktop)
                page.was_scrolled, page.is_whole = effects is not None, self.is_whole and scroller.is_whole
                decoding, _ = await asyncio.gather(
                    tab.capture(phone.rect),
                    asyncio.to_thread(
                        self.runner.run, PAGE_STAGES, page, desktop=desktop, phone=phone, dark=dark, album=album
                    ),
                )
        if watch.stopped_scripts:
            self.remarks.append("ran a script that never ended; it was stopped, so what it draws may be missing")
        if len(tab.gate.frames) > MAX_FRAMES:
            self.remarks.append(f"has more than {MAX_FRAMES} frames, and the rest were not loaded")
        if outline.names_files:
            self.remarks.append("asks for styles or pictures by their place on a disk, so they are missing")
        pictured = _beside(self._write_phone(page, phone, decoding, album))
        if self.number > 1 and desktop.pixels is not None:
            desktop.pixels, dark = desktop.pixels[:_COLOR_SAMPLE_PX].copy(), None
        remarks = list(dict.fromkeys(self.remarks))
        motion += controls.motion
        components, effects = controls.components, effects or []
        return Visit(
            page, outline, desktop, phone, dark, style, components, motion, effects, remarks, pictured, embeddings
        )

    def _embed(self, desktop: View) -> "Embeddings":
        from .imagery import embed_early  # here, so that the page need not wait for its imports

        return embed_early(desktop, self.settings)

    async def _write_phone(self, page: Page, phone: View, decoding: Awaitable[Pixels], album: PageAlbum) -> None:
        pictured = replace(phone, pixels=await decoding)
        await asyncio.to_thread(self.runner.run, PHONE_STAGES, page, phone=pictured, album=album)

    async def _hide_overlays(self) -> None:
        hidden = await self.tab.call(_OVERLAYS, "hideOverlays")
        names = {"consent": "a consent banner", "pop-up": "a pop-up"}
        self.remarks += [f"had {names[kind]}, which was hidden without an answer" for kind in hidden]

    async def _scroll_through(self, scroller: Scroller, films: Path | None) -> list[SiteEffect] | None:
        """Goes to the page's end and back, and lays it out flat."""
        tab, cut = self.tab, False
        if scroller.is_driven:
            await scroller.tour()
        else:
            if self.number > 1 and (saved_px := await tab.call(_TRIM, "dropRepetition", _WHOLE_PX)):
                self.remarks.append(f"is long, and {saved_px:,} px of it that only repeat its design were left out")
            cut = await tab.call(_TRIM, "cutShort", MAX_HEIGHT_PX, MAX_ELEMENTS)
            await self._scroll_natively()
        effects = await self._probed("motion", scroller.go_back(films), _GO_BACK_S)
        await tab.call(_UNFOLD, "backToTop")
        await tab.call(_UNFOLD, "unroll")
        if await tab.call(_TRIM, "cutShort", MAX_HEIGHT_PX, MAX_ELEMENTS) or cut:
            self.is_whole = False
            self.remarks.append(
                f"is past the limit of {MAX_HEIGHT_PX:,} px or {MAX_ELEMENTS:,} elements, so part of it was left out"
            )
        self.remarks += scroller.remarks
        if await is_held_by_intro(tab):
            self.is_whole = False
            self.remarks.append("stays on its opening screen, so only that was studied and not the page behind it")
            return None
        return effects

    async def _scroll_natively(self) -> None:
        tab, top_px, end_s = self.tab, 0, time.perf_counter() + _SCROLL_S * self.slowdown
        for _ in range(_MAX_GROWTHS + 1):
            left_ms = (end_s - time.perf_counter()) * 1000
            top_px = await tab.call(_UNFOLD, "scrollThrough", top_px, MAX_HEIGHT_PX, left_ms)
            self._waited(await come_to_rest(tab, _LATE_S))
            if not await tab.call(_UNFOLD, "goesOnBelow", top_px):
                return
            if time.perf_counter() > end_s:
                self.remarks.append(f"is slow to scroll, and was followed for {round(top_px):,} px")
                return
        self.is_whole = False
        self.remarks.append(f"goes on as it is scrolled, and was followed for {round(top_px):,} px")

    async def _lay_flat(self) -> None:
        await self._hide_overlays()
        await self.tab.call(_UNFOLD, "unroll")
        await self.tab.call(_UNFOLD, "showAll")

    async def _view(self, most_px: float) -> View:
        """Without its pixels."""
        view = await self.tab.view()
        if view.rect.height > most_px:
            view.rect = view.rect._replace(bottom=most_px)
        return view

    async def _style(self, desktop: View) -> StyleFacts:
        """Read during a capture, which needs the page only for its first frames."""
        for _ in range(2):
            await self.tab.next_frame()
        return await self._probed("style", probe_style(self.tab, desktop)) or StyleFacts()

    async def _dark(self) -> View | None:
        """With the pixels of its first screen."""
        tab, view = self.tab, None
        if not await tab.call(_DARK, "noteLightScheme"):
            return None
        await tab.page.emulate_media(color_scheme="dark")
        if await tab.call(_DARK, "turnDark"):
            await tab.gate.idle(_LATE_S)
            view, pixels = await asyncio.gather(tab.view(), tab.pixels(Rect(0, 0, *tab.window_px)))
            view.pixels = pixels
        await tab.page.emulate_media(color_scheme="light")
        await tab.call(_DARK, "turnLight")
        return view

    async def _probed(self, stage: str, probe: Awaitable[Result], most_s: float = _PROBE_S) -> Result | None:
        """A probe that fails leaves a gap, and costs nothing else."""
        with self.runner.step(stage):
            try:
                return await asyncio.wait_for(probe, most_s * self.slowdown)
            except (TimeoutError, Error):
                self.remarks.append(f"did not hold still long enough for its {stage} to be read")
        return None

    def _waited(self, in_time: bool) -> None:
        if not in_time:
            self.remarks.append("never finished loading, and was studied as it stood")

    @contextmanager
    def _capturing(self, stage: str) -> Iterator[None]:
        """A step without which there is no visit."""
        with self.runner.step(stage, is_vital=True):
            try:
                yield
            except Error as error:
                raise PageLostError from error


def _beside(work: Coroutine[None, None, Result]) -> Future[Result]:
    """Starts work whose result another thread may wait for."""
    return asyncio.run_coroutine_threadsafe(work, asyncio.get_running_loop())


def _page_of(outline: PageSummary, choice: Choice, desktop: View) -> Page:
    url = public_form(without_disk_origin(outline.url))
    return Page(url=url, title=outline.title, purpose=choice.purpose, height_px=desktop.rect.box[3], sections=[])
