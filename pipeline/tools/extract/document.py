"""What was read at one address."""

from dataclasses import dataclass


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
