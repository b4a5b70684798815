"""The layout and lettering of a screenshot or a poster."""

from typing import Literal

from .base import Hex, Measure, Model
from .font import Font
from .words import Box, TextLine

Weight = Literal["light", "regular", "medium", "bold", "heavy"]
CSS_WEIGHTS = {"light": 300, "regular": 400, "medium": 500, "bold": 700, "heavy": 800}


class Word(TextLine):
    level: int | None = None
    """Its place in `layout.levels`."""


class TextLevel(Model):
    role: Literal["display", "heading", "subheading", "body", "caption"]
    size_px: Measure
    """The font size that would give letters this high."""
    line_height_px: Measure | None = None
    weight: Weight
    uppercase: bool
    color: Hex
    align: Literal["left", "center", "right"]
    lines: int
    face_guess: str | None = None
    """The class of `font`."""
    font: Font | None = None
    """Of most of its letters."""
    example: Box


class Band(Model):
    box: Box
    color: Hex
    pictured: bool = False
    """Its ground is a photograph or a gradient."""
    columns: int
    gutter_px: int | None = None
    padding_px: tuple[int, int]
    """Above and below its content."""
    align: Literal["left", "center", "right"]


class Shape(Model):
    """Boxes that are alike."""

    kind: Literal["button", "card", "picture"]
    box: Box
    count: int
    fill: Hex | None = None
    radius_px: Measure
    """9999 is a pill or a circle."""
    is_outlined: bool = False
    """Its fill is that of what lies round it."""


class PageLayout(Model):
    scale: int = 1
    """Pixels to a CSS pixel, as guessed from its width and its text."""
    bands: list[Band]
    margins_px: tuple[int, int]
    """Left and right of the content."""
    base_px: int | None = None
    """The unit that most gaps are multiples of, where there is one."""
    gaps_px: list[int] = []
    """Those that recur, smallest first."""
    shapes: list[Shape] = []
    levels: list[TextLevel] = []
    """Largest first."""
