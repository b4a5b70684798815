"""Worker processes. Each has an executor of its own, because a crash breaks a whole executor."""

import gc
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, wait
from contextlib import suppress
from functools import partial
from multiprocessing import Pipe
from pathlib import Path
from queue import LifoQueue
from typing import Any, TypeVar

import psutil
from loky import ProcessPoolExecutor, cpu_count

from ...browser.pool import keep_browser
from ...core.errors import RefstudyError, hide_pillow_warnings
from ...core.progress import Progress
from ...core.threads import in_parallel

Result = TypeVar("Result")

POLL_S = 0.2
_WORKER_BYTES = 1_000_000_000  # a video study peaks near 750 MB
_MOST_WORKERS = 8
_START_S = 60
_IDLE_S = 600  # a cluster's worker then gets its memory back
_CLOSING_S = 3  # for the driver to close the browser and remove its profile
_DYING_S = 30  # a killed process ends only when a busy machine next runs it
# loky replaces a process that has grown by this since its first task. Its default, 300 MB, is less than the models.
_ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1.5e9"}
_BROWSER_SOCKET = re.compile(r"[\w.]+\.\w{6}/SingletonSocket")


def affordable_workers() -> int:
    """A video study fills two cores, but other studies fill one or wait, so two cores still get two workers."""
    by_cores = min(cpu_count(), cpu_count() // 2 + 1, _MOST_WORKERS)
    return max(1, min(by_cores, psutil.virtual_memory().available // _WORKER_BYTES))


class Workers:
    """Processes start when first needed. Call `run` from as many threads as you like."""

    def __init__(self, count: int, scratch: Path | None = None) -> None:
        """Workers are ended by a kill, so whoever names `scratch` for their temporary files can remove those."""
        self._all = [_Worker(scratch) for _ in range(count)]
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._closing = threading.Event()
        for worker in self._all:
            self._idle.put(worker)

    def run(self, work: Callable[[Progress], Result], stall_s: float) -> Result:
        """Run work in a worker process. Raises RefstudyError if the work hangs or its process dies."""
        worker = self._idle.get()
        try:
            return worker.run(work, stall_s, self._closing)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._closing.set()
        workers = [self._idle.get() for _ in self._all]
        in_parallel(_Worker.end, workers, len(workers))
        for worker in workers:  # whoever is still waiting for one is then cancelled
            self._idle.put(worker)


class _Worker:
    def __init__(self, scratch: Path | None) -> None:
        self._scratch = scratch
        self._executor: ProcessPoolExecutor | None = None
        self._process: psutil.Process | None = None
        self._offspring: set[psutil.Process] = set()

    def run(self, work: Callable[[Progress], Result], stall_s: float, closing: threading.Event) -> Result:
        if closing.is_set():
            raise CancelledError
        if self._process and not _is_alive(self._process):  # it died idle, which is not this work's fault
            self.end()
        if not self._executor:
            self._beats, far_end = Pipe()
            self._executor = ProcessPoolExecutor(
                1, timeout=_IDLE_S, initializer=_prepare, initargs=(far_end, self._scratch), env=_ENVIRONMENT
            )
        try:
            future = self._executor.submit(_run_reporting, work)
            # Counted, not read from a clock, which would run on while a laptop sleeps.
            patience_s = stall_s + (0 if self._process else _START_S)
            while wait([future], POLL_S).not_done:
                patience_s = stall_s if self._heard() else patience_s - POLL_S
                if closing.is_set():
                    raise CancelledError
                if patience_s <= 0:
                    self.end()
                    raise RefstudyError(
                        f"It made no progress for {stall_s:g} s and was stopped. Study it alone, or raise --stall-s."
                    )
            self._heard()
            return future.result()
        except BrokenExecutor:
            self.end()
            raise RefstudyError(
                "Its worker crashed or was killed, perhaps for want of memory. Study it alone, or lower --workers."
            ) from None

    def end(self) -> None:
        if not self._executor:
            return
        self._heard()
        leftovers = _socket_folders(self._offspring)
        if self._process:
            with suppress(psutil.Error):
                self._process.kill()
        deadline_s = time.monotonic() + _CLOSING_S
        while any(map(_is_alive, self._offspring)) and time.monotonic() < deadline_s:
            leftovers |= _socket_folders(self._offspring)  # one may still have been starting
            time.sleep(0.02)
        for process in self._offspring:
            with suppress(psutil.Error):
                process.kill()
        deadline_s = time.monotonic() + _DYING_S
        while any(map(_is_alive, self._offspring)) and time.monotonic() < deadline_s:  # they may write until then
            time.sleep(0.02)
        for folder in leftovers:
            shutil.rmtree(folder, ignore_errors=True)
        self._executor.shutdown(kill_workers=True)
        self._beats.close()
        self._executor, self._process, self._offspring = None, None, set()

    def _heard(self) -> bool:
        """Also notes what the process has started, which cannot be learnt once it is dead."""
        heard = False
        with suppress(psutil.Error):
            while self._beats.poll():
                heard, self._process = True, psutil.Process(self._beats.recv())
            if self._process:
                self._offspring = {*filter(_is_alive, self._offspring), *self._process.children(recursive=True)}
        return heard


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _socket_folders(processes: Iterable[psutil.Process]) -> set[Path]:
    """Chromium keeps a socket in a temporary folder of its own, which it leaves when it is closed in mid-start."""
    sockets: list[Path] = []
    for process in processes:
        with suppress(psutil.Error, ValueError):  # Windows has no such sockets
            sockets += [Path(str(each.laddr)) for each in process.net_connections("unix")]
    return {path.parent for path in sockets if _BROWSER_SOCKET.fullmatch(f"{path.parent.name}/{path.name}")}


class _Pulse:
    """In the worker: tells the parent, a few times a second at most, that the study has reported progress."""

    def __init__(self) -> None:
        self.send: Callable[[], None] = lambda: None
        self._sent_s = 0.0
        self._lock = threading.Lock()

    def report(self, task: str, done: float, total: float | None) -> None:
        with self._lock:
            if time.monotonic() - self._sent_s >= POLL_S:
                self._sent_s = time.monotonic()
                self.send()


_PULSE = _Pulse()


def _prepare(parent: Any, scratch: Path | None) -> None:
    tempfile.tempdir = scratch and str(scratch)
    # The parent decides. A signal to its whole group would stop the browser's driver before that had cleared up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # they may be an MCP client's
        os.dup2(nowhere, stream)
    _PULSE.send = partial(parent.send, os.getpid())
    _PULSE.send()
    hide_pillow_warnings()
    keep_browser()
    gc.freeze()
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: Any) -> None:
    """The parent sends nothing, so its end of the pipe is heard only when it closes."""
    with suppress(OSError, EOFError):
        parent.poll(None)
    os._exit(1)


def _run_reporting(work: Callable[[Progress], Result]) -> Result:
    return work(_PULSE.report)
