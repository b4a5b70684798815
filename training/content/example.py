"""A training frame with what is known of it."""

from dataclasses import dataclass

from PIL import Image

Face = tuple[float, float, float]
"""The centre's x and y as shares of the frame, and the height as a share of the frame's."""


@dataclass(frozen=True)
class Example:
    """What is empty or None is not known."""

    picture: Image.Image
    origin: str = ""
    """Empty for a composed frame."""
    medium: str = ""
    subject: str = ""
    people: int | None = None
    size: str = ""
    layout: str = ""
    faces: tuple[Face, ...] | None = None
    """Every face in it."""
    regions: Image.Image | None = None
    """For each pixel, its index in `regions.REGIONS`."""
    terms: frozenset[str] | None = None
    """Every fitted term that it shows. One that starts with ? could be said or not."""
