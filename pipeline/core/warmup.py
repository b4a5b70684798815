"""Start-up tricks. Each, timed alone on two cores, saves over 5% of the command that it serves.

All but `import_in_background` change the whole process, so only the command line uses them.
"""

import gc
import os
import re
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from .threads import started


def limit_blas_threads() -> None:
    """Keep each copy of OpenBLAS from starting threads that spin for 0.1 s: a fifth of a short command's CPU time."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def imports_without_gc() -> Iterator[None]:
    """Keep the garbage collector off what the block imports, now and later: a fifth of a short command's time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def exit_without_gc() -> Iterator[None]:
    """Spare the process a search for garbage among all that the block made, when it exits."""
    try:
        yield
    finally:
        gc.freeze()


def leave_out_httpx_command() -> None:
    """httpx imports its own command line, and with it rich and click: 8% of a short web command's time."""
    sys.modules.setdefault("httpx._main", None)  # pyright: ignore[reportArgumentType]


def collect_garbage_seldom() -> None:
    """A page's elements and the modules that read them all stay alive, so searches find little: 5% of its CPU time."""
    gc.set_threshold(20_000)


def import_in_background(name: str, package: str | None) -> Future[ModuleType]:
    """Import a module while the caller waits for a server, the browser or workers: a tenth of a page's time."""
    return started(lambda: import_module(name, package))


def may_study_a_site(arguments: Sequence[str]) -> bool:
    """Guess from a command's arguments whether to start the browser's driver before the imports: 7% of a page's time.

    A wrong guess costs a driver that idles, and opens no browser and no connection.
    """
    match arguments:
        case ["study", source, *_] if not source.startswith("-"):
            return bool(re.match(r"https?://|.*\.html?$", source, re.IGNORECASE)) or not os.path.lexists(source)
    return False
