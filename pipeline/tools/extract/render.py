"""Fills empty shells in one browser."""

import asyncio
from collections.abc import Sequence

from playwright.async_api import Browser, Error

from ...browser.context import guarded_context
from ...browser.driver import run_blocking
from ...browser.launch import launched_browser
from ...browser.loading import load
from ...core.errors import RefstudyError
from ...core.settings import Settings
from ...net.guard import Guard
from ...net.urls import public_form, usable_form
from .document import Document, require_success, require_text
from .markup import read_html

_MAX_S = 20
_MOST_TABS = 5


def rendered(urls: Sequence[str], guard: Guard, settings: Settings) -> list[Document | RefstudyError]:
    async def render_all() -> list[Document | RefstudyError]:
        turns = asyncio.Semaphore(_MOST_TABS)

        async def in_turn(browser: Browser, url: str) -> Document | RefstudyError:
            async with turns:
                return await _render(browser, url, guard)

        async with launched_browser(settings) as browser:
            return await asyncio.gather(*(in_turn(browser, url) for url in urls))

    try:
        return run_blocking(render_all())
    except RefstudyError as error:
        return [RefstudyError(f"{public_form(url)} is empty without a browser. {error}") for url in urls]


async def _render(browser: Browser, url: str, guard: Guard) -> Document | RefstudyError:
    try:
        async with asyncio.timeout(_MAX_S), guarded_context(browser, guard, typed_url=url) as own, own.tab() as tab:
            await load(tab, url)
            require_success(tab.gate.response.status if tab.gate.response else 200, url)
            html, final_url = await tab.page.content(), usable_form(tab.page.url)
        document = await asyncio.to_thread(read_html, html, final_url, is_rendered=True)
        assert isinstance(document, Document)
        return require_text(document)
    except RefstudyError as error:
        return error
    except TimeoutError:
        return RefstudyError(f"{public_form(url)} did not draw itself within {_MAX_S} s. Try again later.")
    except Error:
        return RefstudyError(f"{public_form(url)} stopped the browser's tab. Check that it opens in your browser.")
