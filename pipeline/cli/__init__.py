"""The `refstudy` command: a thin front over the pipeline's functions."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from ..core import warmup
from ..core.caller import Caller, calling_as
from ..core.errors import RefstudyError, explained_disk_errors, hide_pillow_warnings
from .console import make_streams_safe, warn
from .interrupts import stopping_on_signals


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code.

    0: done. 2: the call or the input is wrong. 3: written, but a stage failed. 1: anything else.
    """
    make_streams_safe()
    hide_pillow_warnings()
    with stopping_on_signals() as received:
        try:
            arguments = sys.argv[1:] if arguments is None else arguments
            with head_start(arguments):
                return _run(arguments)
        except BrokenPipeError:
            # The reader has left, as `head` does. Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        except (KeyboardInterrupt, Exception) as error:
            # A library may turn an interrupt into an error of its own.
            if received or isinstance(error, KeyboardInterrupt):
                warn("Stopped.")
                return 128 + (received[0] if received else signal.SIGINT)
            if os.environ.get("REFSTUDY_DEBUG"):
                raise
            if isinstance(error, RefstudyError):
                warn(str(error))
                return error.exit_code
            warn(f"Unexpected {type(error).__name__}: {error}. Run `refstudy doctor`; REFSTUDY_DEBUG=1 shows more.")
            return 1


def head_start(arguments: Sequence[str]) -> AbstractContextManager[None]:
    """Start the browser's driver for the length of a command, if that is likely to need it."""
    if not warmup.may_study_a_site(arguments):
        return nullcontext()
    from ..browser.driver import early_driver

    warmup.collect_garbage_seldom()
    return early_driver()


def _run(arguments: Sequence[str]) -> int:
    warmup.limit_blas_threads()
    warmup.leave_out_httpx_command()
    with warmup.imports_without_gc():
        from .app import parse

        command = parse(arguments)
    with warmup.exit_without_gc(), calling_as(Caller()), explained_disk_errors():
        return command() or 0
