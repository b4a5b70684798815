"""Ends what runs away in a page: a script that never returns, and a process that takes too much memory."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache

import psutil
from playwright.async_api import Browser, CDPSession, Error

from .tab import Tab

PATIENCE_S = 8.0  # Chrome itself offers to end a page after 15 s
_ASK_EVERY_S = 0.5
_CLEAR_TIMERS = "for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id)"
MAX_MEMORY_MB = 1200
_PROGRAM_MB = 100  # of each process is the browser's own code, which they all share
_LOOK_EVERY_S = 0.1
_MAX_SLOWDOWN = 4


def slowdown() -> float:
    """How many times as long work takes now as on an idle machine. A visit's limits stretch by it."""
    return min(_MAX_SLOWDOWN, max(1, psutil.getloadavg()[0] / (psutil.cpu_count() or 1)))


@dataclass
class Watch:
    stopped_scripts: int = 0


@asynccontextmanager
async def watching(tab: Tab) -> AsyncIterator[Watch]:
    """Ends a script that never returns, which would otherwise hold up every question put to the page."""
    watch = Watch()

    async def guard() -> None:
        with suppress(Error):
            while True:
                await asyncio.sleep(_ASK_EVERY_S)
                if not tab.gate.response:  # questions wait while the tab is on its way to a page
                    continue
                answer = asyncio.ensure_future(_ask(tab, "0"))
                try:
                    while (await asyncio.wait([answer], timeout=PATIENCE_S / (4 if watch.stopped_scripts else 1)))[1]:
                        if watch.stopped_scripts:  # it has come back, so it runs on a timer
                            answer.cancel()
                            answer = asyncio.ensure_future(_ask(tab, _CLEAR_TIMERS))
                            await asyncio.sleep(0)  # lets that be sent first
                        watch.stopped_scripts += 1
                        with suppress(Error):
                            await tab.send("Runtime.terminateExecution")
                finally:
                    answer.cancel()

    guarding = asyncio.create_task(guard())
    try:
        yield watch
    finally:
        guarding.cancel()


async def _ask(tab: Tab, expression: str) -> None:
    with suppress(Error):
        await tab.send("Runtime.evaluate", expression=expression)


@dataclass
class MemoryWatch:
    ended: int = 0
    """How many of the processes that draw pages and frames were ended."""


@asynccontextmanager
async def watching_memory(browser: Browser) -> AsyncIterator[MemoryWatch]:
    """Limits the memory that the browser takes from now on. The page whose process is ended crashes.

    The processes are measured, since V8's own limit covers only its heap.
    """
    watch, session = MemoryWatch(), await browser.new_browser_cdp_session()

    async def guard(earlier_mb: dict[psutil.Process, float]) -> None:
        ended: set[psutil.Process] = set()
        with suppress(Error):
            while True:
                await asyncio.sleep(_LOOK_EVERY_S)
                kinds = {process: kind for process, kind in (await _processes(session)).items() if process not in ended}
                taken_mb = {process: _taken_mb(process) - earlier_mb.get(process, 0) for process in kinds}
                pages = [process for process in kinds if kinds[process] == "renderer" and process not in earlier_mb]
                if pages and sum(taken_mb.values()) > MAX_MEMORY_MB:
                    ended.add(largest := max(pages, key=taken_mb.__getitem__))
                    watch.ended += 1
                    with suppress(psutil.Error):
                        largest.kill()

    guarding = asyncio.create_task(guard({process: _taken_mb(process) for process in await _processes(session)}))
    try:
        yield watch
    finally:
        guarding.cancel()
        with suppress(Error, TimeoutError):  # the browser may have gone
            await asyncio.wait_for(session.detach(), 1)


async def _processes(session: CDPSession) -> dict[psutil.Process, str]:
    listed = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    return {process: each["type"] for each in listed if (process := _descendant(each["id"]))}


@lru_cache(256)
def _descendant(pid: int) -> psutil.Process | None:
    """A browser in a container numbers its processes its own way, and such a number may be anyone's here."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if any(parent.pid == os.getpid() for parent in process.parents()):
            return process
    return None


def _taken_mb(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return max(0, process.memory_info().rss / 1e6 - _PROGRAM_MB)
    return 0
