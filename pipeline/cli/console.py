"""Writing to a terminal. Titles, file names and captions are outside text, so they may not steer it."""

import io
import json
import re
import sys
from collections.abc import Iterable

# Control characters other than the tab, line separators, and the marks that reorder text on screen.
_STEERING = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")


def make_streams_safe() -> None:
    """Print "?" for a character that the console's encoding lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def one_line(text: str) -> str:
    return _STEERING.sub(" ", text)


def say(*lines: str) -> None:
    """Results, on stdout."""
    print(*map(one_line, lines), sep="\n", flush=True)


def report(value: object, lines: Iterable[str], as_json: bool) -> None:
    """Print a result: as lines for people, or as JSON in ASCII, which every console passes on unchanged."""
    from pydantic_core import to_jsonable_python

    say(*(json.dumps(to_jsonable_python(value), indent=2).splitlines() if as_json else lines))


def warn(message: str) -> None:
    """One line on stderr, with no credentials, whichever library worded it."""
    from ..net.urls import public_text

    print(f"refstudy: {public_text(message)}", file=sys.stderr, flush=True)


def agrees(question: str) -> bool:
    """No, unless a person at a terminal says yes."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"{one_line(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
