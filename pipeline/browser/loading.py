"""Takes a tab to an address, and waits on the page's own events until it has drawn itself."""

import asyncio
import re
from contextlib import suppress
from pathlib import Path

from playwright.async_api import Error
from playwright.async_api import TimeoutError as BrowserTimeoutError

from ..core.errors import InputError, RefstudyError
from ..net.guard import READ_TIMEOUT_S
from ..net.urls import endpoint_of, public_form, without_credentials
from .navigation_policy import MAX_HOPS
from .tab import Tab

SCRIPT = Path(__file__).with_name("loading.js")
_LOAD_S = 10  # Lighthouse calls a page poor past 4 s
_DRAW_S = 5
_DATA_ROUNDS = 5  # a page may ask for data that leads to more; one that polls does so for ever
MAX_PAGE_MB = 64  # a page saved with its pictures inside it is 10 to 30
_NETWORK_ERRORS = {
    "CERT_|SSL_": "its certificate or secure connection cannot be trusted. Check the address",
    "TOO_MANY_REDIRECTS": "it redirects without end, perhaps for want of a cookie. Try --cookies",
    "UNSAFE_PORT": "browsers refuse that port. Serve the site on another",
    "UNSAFE_REDIRECT|UNKNOWN_URL_SCHEME": "it redirects to something that is not a web page. Check the address",
}


class WallError(InputError):
    """What was shown is not the site's design."""

    def __init__(self, what: str, message: str) -> None:
        super().__init__(message)
        self.what = what


class TurnedBackError(InputError):
    """The address redirects to one that the tab may not open."""


class PageLostError(RefstudyError):
    """The browser crashed, or the page closed, while it was being captured."""


async def load(tab: Tab, url: str) -> bool:
    """Loads a page, on which the tab then stays. False when it was still loading as time ran out."""
    may_open = tab.gate.may_open
    in_time = await _load(tab, url)
    if tab.gate.was_stopped and (stalled := tab.gate.losses.write_off_stalled()):
        # What follows a script or a sheet that never arrives is drawn only if that one is not asked for.
        await tab.send("Network.enable")
        await tab.send("Network.setBlockedURLs", urls=stalled)
        tab.gate.hops = 0
        await tab.page.goto("about:blank")
        tab.gate.may_open = may_open
        await _load(tab, url)
    return in_time


async def _load(tab: Tab, url: str) -> bool:
    await _go(tab, url)
    _refuse_huge(tab, url)
    for tries_left in reversed(range(MAX_HOPS + 1)):  # a script or a <meta> tag may send the browser on
        arrived = tab.gate.response
        tab.forget_document()
        try:
            in_time = await _wait_until_drawn(tab)
        except Error:
            if tab.gate.hops > MAX_HOPS:
                break
            if tab.page.is_closed() or (tab.gate.response is arrived and (tab.gate.turned_back or not tries_left)):
                raise
            _raise_for_proxy(tab)
            continue
        _raise_for_proxy(tab)
        if tab.gate.hops > MAX_HOPS:
            break
        if tab.gate.response is arrived:
            tab.gate.may_open = lambda url: False
            return in_time
    raise InputError(f"{public_form(url)} keeps sending the browser on. Give the address where it should end.")


async def come_to_rest(tab: Tab, most_s: float) -> bool:
    """Waits until nothing is loading and what arrived is drawn. False when time ran out first."""
    clock = asyncio.get_running_loop().time
    end_s = clock() + most_s
    for _ in range(_DATA_ROUNDS):
        if not await tab.gate.idle(end_s - clock()):
            tab.gate.stop_waiting()
            return False
        has_news, tab.gate.has_news = tab.gate.has_news, False
        await tab.call(SCRIPT, "steady", has_news)
        if not tab.gate.has_news:
            break
    return True


async def is_held_by_intro(tab: Tab) -> bool:
    """Whether an opening screen that `load` could not wait out still keeps the page back."""
    return await tab.call(SCRIPT, "isHeldByIntro")


async def _go(tab: Tab, url: str) -> None:
    try:
        await tab.page.goto(without_credentials(url), wait_until="commit", timeout=READ_TIMEOUT_S * 1000)
    except BrowserTimeoutError:
        raise RefstudyError(f"{public_form(url)} did not answer in {READ_TIMEOUT_S} s. Try again later.") from None
    except Error as error:
        if tab.gate.turned_back:
            raise TurnedBackError(f"{public_form(url)} leads somewhere else.") from None
        _raise_for_proxy(tab)
        if tab.gate.response and tab.gate.response.status >= 400:
            raise http_error(url, tab.gate.response.status) from None
        if "Download is starting" in error.message or "ERR_ABORTED" in error.message:
            raise InputError(
                f"{public_form(url)} sends a file or nothing, not a page. Give a page's address."
            ) from None
        if not (code := re.search(r"net::ERR_(\w+)", error.message)):
            raise
        for pattern, reason in _NETWORK_ERRORS.items():
            if re.search(pattern, code[1]):
                raise InputError(f"Cannot open {public_form(url)}: {reason}.") from None
        raise RefstudyError(f"Could not load {public_form(url)} ({code[1]}). Check the address.") from None
    _raise_for_proxy(tab)


def _refuse_huge(tab: Tab, url: str) -> None:
    """One that does not give its length is cut by the limit on loading."""
    length = tab.gate.response.headers.get("content-length", "") if tab.gate.response else ""
    if length.isdecimal() and int(length) > MAX_PAGE_MB << 20:
        raise InputError(f"{public_form(url)} is past the limit of {MAX_PAGE_MB} MB for a page. Give a smaller one.")


def http_error(url: str, status: int) -> WallError:
    steps = {
        401: "Put the user name and password in the address, or give --cookies",
        403: "It may turn programs away: save the page from your browser and study the file, or give --cookies",
        429: "Try again later",
    }
    step = steps.get(status, "Try again later" if status >= 500 else "Check the address")
    what = f"an error page (HTTP {status})"
    return WallError(what, f"{public_form(url)} answers with {what}. {step}.")


def _raise_for_proxy(tab: Tab) -> None:
    """The browser sees only a 403 or a 502, while the proxy knows why."""
    gate = tab.gate
    if gate.asked_url and not gate.turned_back and (error := gate.proxy.last_errors.get(endpoint_of(gate.asked_url))):
        raise error


async def _wait_until_drawn(tab: Tab) -> bool:
    in_time = await come_to_rest(tab, _LOAD_S)
    if not in_time and await tab.call(SCRIPT, "isParsing"):
        tab.gate.was_stopped = True
        with suppress(Error):  # a script that never arrives holds back the rest of the page
            await tab.send("Page.stopLoading")
    if await tab.call(SCRIPT, "waitForContent", _DRAW_S * 1000):
        in_time &= await come_to_rest(tab, _DRAW_S)
    return in_time
