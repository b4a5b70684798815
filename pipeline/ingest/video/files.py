"""A video source once it is on this machine."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class MediaFiles:
    """Sites often serve picture and sound apart; for a local file both paths are the same."""

    picture: Path
    sound: Path
    title: str
    author: str | None = None
    notes: tuple[str, ...] = ()
    sound_withheld: bool = False
    """The site lists a sound track, but it is protected or empty."""
