"""Starts Playwright's driver before a command's imports, which take as long as it does and leave a core idle."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

# The loop that talks to the browser wants the interpreter for a moment at each reply. Python's usual wait is 5 ms.
_THREAD_TURN_S = 0.0005


@contextmanager
def head_start(arguments: Sequence[str]) -> Iterator[None]:
    """Around a whole command. A wrong guess costs a driver that idles, and opens no browser and no connection."""
    if not _may_study_a_site(arguments):
        yield
        return
    from .driver import early_driver

    usual_s = sys.getswitchinterval()
    sys.setswitchinterval(_THREAD_TURN_S)
    try:
        with early_driver():
            yield
    finally:
        sys.setswitchinterval(usual_s)


def _may_study_a_site(arguments: Sequence[str]) -> bool:
    match arguments:
        case ["study", source, *_] if not source.startswith("-"):
            return bool(re.match(r"https?://|.*\.html?$", source, re.IGNORECASE)) or not os.path.lexists(source)
    return False
