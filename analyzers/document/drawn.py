"""What a PDF draws on a page. Lengths are points from the top left of the page as it is shown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..image.rect import Rect

Form = Literal["rectangle", "ellipse", "wedge", "polyline", "other"]
CAP_HEIGHT_EM, DESCENT_EM = 0.75, 0.2


class Cut(NamedTuple):
    """One font of the file."""

    name: str = ""
    """Empty for Type 3 fonts, outlines and scans."""
    stated_weight: int = 0
    """PDFium works it out from the stems' width, so it is rough. 0 where the file gives none."""
    is_italic: bool = False
    is_embedded: bool = False


class Run(NamedTuple):
    """Upright letters of one style, with no space among them."""

    text: str
    left: float
    right: float
    baseline: float
    size_pt: float
    cut: Cut
    color: str | None
    """Null where the letters paint nothing, as over a scan."""
    follows_space: bool


class Outline(NamedTuple):
    form: Form = "other"
    radius_pt: float = 0
    """Of a rectangle's corners."""


class Shape(NamedTuple):
    rect: Rect
    color: str
    is_filled: bool
    outline: Outline


class Placed(NamedTuple):
    """A bitmap, as far as its clipping shows it."""

    rect: Rect
    outline: Outline


@dataclass
class DrawnPage:
    number: int
    rect: Rect
    runs: list[Run]
    shapes: list[Shape]
    bitmaps: list[Placed]


class View(NamedTuple):
    """A part of a page to render."""

    number: int
    rect: Rect
    px_per_pt: float
    has_text: bool = True


Render = Callable[[Sequence[View]], Iterator[NDArray[np.uint8]]]
"""Gives the RGB pixels of each view."""
