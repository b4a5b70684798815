"""Calls that go on in the background, so that one which outlasts a client's patience can be collected later."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field

from ..core.errors import RefstudyError
from ..core.progress import Progress
from ..core.threads import started
from ..core.tool import Result
from .freshness import SourceState

_REPORT_EVERY_S = 0.25
_RETENTION_S = 3600  # a result that nobody collects
_CLEARING_UP_S = 5
_SNAPSHOT_AFTER_S = 3  # most calls are over by then, and need none
_MOST_RESTARTS = 3  # a page that never holds still would otherwise be measured for ever


class _CancelledError(Exception):
    pass


@dataclass(frozen=True)
class Call:
    key: str
    """Calls with one key share a run."""
    work: Callable[[Progress], Result]
    wait_s: float | None
    snapshot: Callable[[], SourceState]


@dataclass
class _RunningCall:
    restarts: int
    future: Future[Result] = field(init=False)
    sources: Future[SourceState] | None = None
    status: str = "starting"
    waiters: int = 0
    cancelled: bool = False
    asked_at_s: float = 0

    def report(self, task: str, done: float, total: float | None) -> None:
        if self.cancelled:
            raise _CancelledError
        self.status = f"{task} {done / total:.0%}" if total else task


class RunningCalls:
    def __init__(self) -> None:
        self._runs: dict[str, _RunningCall] = {}
        self._stopping: list[Future[Result]] = []

    async def collect(self, call: Call, tell: Callable[[int, str], Awaitable[None]]) -> Result | str:
        """The call's result, started if need be; or, after its `wait_s`, where it has got to."""
        self._forget_old()
        key, wait_s, asked_at_s = call.key, call.wait_s, time.monotonic()
        restarts = await self._drop_if_outdated(call)
        if not (run := self._runs.get(key)):
            run = self._runs[key] = _RunningCall(restarts)
            run.future = started(lambda: call.work(run.report))
        run.waiters += 1
        run.asked_at_s = asked_at_s
        finished, loop = asyncio.Event(), asyncio.get_running_loop()
        run.future.add_done_callback(lambda _: loop.is_closed() or loop.call_soon_threadsafe(finished.set))
        try:
            told, reports = "starting", 0
            while not await _is_set_within(finished, _REPORT_EVERY_S):
                waited_s = time.monotonic() - asked_at_s
                if wait_s is not None and waited_s >= min(wait_s, _SNAPSHOT_AFTER_S):
                    run.sources = run.sources or started(call.snapshot)
                    if waited_s >= wait_s:  # the agent is free to edit from here on, so the snapshot comes first
                        await asyncio.to_thread(wait, [run.sources], _CLEARING_UP_S)
                        return run.status
                if run.status != told:  # stages overlap and have no common total, so the number only counts reports
                    await tell(reports := reports + 1, told := run.status)
        except asyncio.CancelledError:
            if run.waiters == 1 and self._runs.get(key) is run:
                self._cancel(key)
            raise
        finally:
            run.waiters -= 1
        if run.cancelled:  # by a twin of this call, which found the sources changed
            return await self.collect(call, tell)
        self._runs.pop(key, None)
        return run.future.result()

    async def _drop_if_outdated(self, call: Call) -> int:
        """Ends an earlier run of the call whose sources have changed since. Returns how often that has happened."""
        if not (run := self._runs.get(call.key)) or not run.sources:
            return 0
        then, now = await asyncio.gather(*map(asyncio.wrap_future, (run.sources, started(call.snapshot))))
        if not now.differs_from(then) or self._runs.get(call.key) is not run:
            return 0
        self._cancel(call.key)
        if run.restarts == _MOST_RESTARTS:
            raise RefstudyError(
                "The source changed each time before its result was collected. "
                "Leave it alone while the call runs, or raise REFSTUDY_MCP_WAIT_S."
            )
        return run.restarts + 1

    def stop(self) -> None:
        """Gives each call time to close its browser and remove its unfinished work."""
        for key in list(self._runs):
            self._cancel(key)
        wait(self._stopping, _CLEARING_UP_S)

    def _cancel(self, key: str) -> None:
        if run := self._runs.pop(key, None):
            run.cancelled = True
            self._stopping = [future for future in (*self._stopping, run.future) if not future.done()]

    def _forget_old(self) -> None:
        for key, run in list(self._runs.items()):
            if run.future.done() and time.monotonic() - run.asked_at_s > _RETENTION_S:
                del self._runs[key]


async def _is_set_within(event: asyncio.Event, most_s: float) -> bool:
    try:
        return await asyncio.wait_for(event.wait(), most_s)
    except TimeoutError:
        return False
