"""Playwright's driver, the process through which a browser is reached, and the event loop that it belongs to."""

import asyncio
import sys
from collections.abc import AsyncIterator, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, TypeVar

from playwright.async_api import Playwright, async_playwright

_SPAWN_S = 0.002  # long enough for the loop to start a process and write to it

_early: list[asyncio.Task[Playwright]] = []
Result = TypeVar("Result")


def driver_loop() -> asyncio.AbstractEventLoop:
    """A loop for the caller to run and close: the early driver's, or else a new one."""
    if _early:
        return _early[0].get_loop()
    # Jupyter's default loop on Windows cannot start a process.
    return asyncio.ProactorEventLoop() if sys.platform == "win32" else asyncio.SelectorEventLoop()


@asynccontextmanager
async def running_driver() -> AsyncIterator[Playwright]:
    is_early = _early and _early[0].get_loop() is asyncio.get_running_loop()
    starting = _early.pop() if is_early else asyncio.ensure_future(async_playwright().start())
    try:
        yield await asyncio.shield(starting)
    finally:
        await (await starting).stop()  # a driver that is cancelled as it starts would be left running


@contextmanager
def early_driver() -> Iterator[None]:
    """For a process with one caller. The driver gets ready by itself, while its loop stands still until it is run."""

    async def stop_unused() -> None:
        async with running_driver():
            pass

    loop = driver_loop()
    _early.append(loop.create_task(async_playwright().start()))
    try:
        loop.run_until_complete(asyncio.sleep(_SPAWN_S))
        yield
    finally:
        if _early and not loop.is_closed():
            # It may have been sent the same signal as we were.
            with suppress(Exception), asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(stop_unused())
        _early.clear()


def run_blocking(work: Coroutine[Any, Any, Result]) -> Result:
    """Runs a coroutine to its end, whether or not this thread has an event loop.

    Ctrl-C cancels it, and is raised once it has cleared up.
    """
    loop = driver_loop()
    task = loop.create_task(work)

    async def outcome() -> None:
        await asyncio.gather(task, return_exceptions=True)  # so that asyncio prints nothing after Ctrl-C

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(outcome())

    with ThreadPoolExecutor(1, "browser") as pool:
        running = pool.submit(run)
        try:
            while not wait([running], timeout=0.2).done:  # Windows cannot interrupt a wait that has no end
                pass
        except BaseException:
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(task.cancel)
            raise
    return task.result()
