"""The part of a checkpoint that a download passes over."""

from typing import NamedTuple


class Unused(NamedTuple):
    """Bytes of one file, as it is at the pinned commit, that need not be fetched."""

    file: str
    file_sha256: str
    start: int
    end: int
    zeroed_sha256: str
    """Of the file with zeros in their place."""
