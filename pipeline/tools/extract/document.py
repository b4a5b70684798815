"""What was read at one address, and the replies that are no page to read."""

from dataclasses import dataclass

from ...core.errors import RefstudyError
from ...net.urls import public_form

_STEPS = {
    401: "It needs a sign-in, so look for another source",
    403: "It may turn programs away, so look for another source",
    429: "Try again later",
}


@dataclass(frozen=True)
class Document:
    url: str
    """After redirects, with no password or token."""
    title: str
    """Empty where it has none."""
    text: str
    """All of it."""


@dataclass(frozen=True)
class Shell:
    """A page that only a browser can fill."""

    url: str


def require_success(status: int, url: str) -> None:
    if not 200 <= status < 300:
        step = _STEPS.get(status, "Try again later" if status >= 500 else "Check the address")
        raise RefstudyError(f"{public_form(url)} answers with HTTP {status}. {step}.")


def require_text(document: Document) -> Document:
    if not document.text.strip():
        raise RefstudyError(f"{public_form(document.url)} has no text. Check that it opens in your browser.")
    return document
