"""A second process for stages that watch. Their many small array calls would otherwise queue for the one GIL."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ...analyzers.video.worker import Worker
from ..core.errors import RefstudyError

_MOST_QUEUED = 16  # the feeder runs on while a watcher works through a whole block
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


class WatcherProcess:
    """Holds watchers, each known by its class as `module:name` within refstudy. It ends when this process does."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.watcher_host"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD,
            # Ctrl-C is for this process alone, which then ends that one.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._sender, self._turn = Worker("watchers"), threading.Lock()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def make(self, classes: Iterable[str]) -> None:
        """Replaces the watchers that it holds."""
        self._sender.send(partial(self._send, "make", list(classes)), _MOST_QUEUED)

    def feed(self, items: Sequence[object]) -> None:
        self._sender.send(partial(self._send, "feed", items), _MOST_QUEUED)

    def finish(self, name: str, *arguments: object) -> tuple[Any, float]:
        """A watcher's result, and the seconds that it took to be fed. Raises what it raised, then or now."""
        assert self._process.stdout
        with self._turn:
            self._sender.wait()
            self._send("finish", name, arguments)
            with _explained():
                result, fed_s = pickle.load(self._process.stdout)
        if isinstance(result, Exception):
            raise result
        return result, fed_s

    def close(self) -> None:
        self._process.kill()
        self._sender.close()
        with suppress(OSError):  # what was not sent no longer can be
            self._process.__exit__(None, None, None)

    def _send(self, *message: object) -> None:
        assert self._process.stdin
        pickled = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        with _explained():
            self._process.stdin.write(pickled)
            self._process.stdin.flush()


class WatchersLostError(RefstudyError):
    """The process ended, which no one stage is to blame for."""


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        raise WatchersLostError(
            "The process that measures frames was ended, as when memory runs out. Try again, or study a shorter part."
        ) from error


_idle: list[WatcherProcess] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def _idle_or_new() -> WatcherProcess:
    with suppress(IndexError):
        while not (process := _idle.pop()).is_alive:
            process.close()
        return process
    return WatcherProcess()


@contextmanager
def watcher_process() -> Iterator[WatcherProcess]:
    """Lends one, and keeps it for the next study, which it spares 0.2 s."""
    process = _idle_or_new()
    try:
        yield process
    except BaseException:
        process.close()
        raise
    _idle.append(process)


@atexit.register
def _close_idle() -> None:
    while _idle:
        _idle.pop().close()
