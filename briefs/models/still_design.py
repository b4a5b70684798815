"""How a picture's type, artwork and ground are arranged. Of a long page, on its first screen."""

from typing import Literal

from .base import Hex, Measure, Model
from .color import Finish, Swatch
from .font import Font
from .styling import CardFeature
from .words import Box, Emphasis

Border = Literal["top", "bottom", "left", "right"]


class TextStyle(Model):
    """Lines that are set alike and read as one block, such as a headline or a paragraph."""

    role: Literal["headline", "title", "text", "label"]
    """title: other large type. text: a paragraph or a subtitle. label: short and small."""
    box: Box
    """Of its most prominent block."""
    lines: int
    """In that block."""
    blocks: int = 1
    size_px: Measure
    line_height_px: Measure | None = None
    font: Font | None = None
    color: Hex
    background: Hex
    align: Literal["left", "center", "right", "staggered"] | None = None
    """The edge that its lines share."""
    is_spaced: bool = False
    """Its letters stand far apart."""
    is_numeric: bool = False
    mixes_weights: bool = False
    uppercase: bool = False
    direction: Literal["level", "slanted", "vertical"] = "level"
    emphasis: list[Emphasis] = []
    underlined: bool = False
    """Some or all of its words."""
    outline: Hex | None = None


class Ground(Model):
    """The plain or softly shaded background that reaches the margins. In a photograph, a sky or a backdrop."""

    hex: Hex
    finish: Finish
    glows: list[Hex] = []
    """The colours that it is lit with, or runs to."""
    open_share: Measure
    """Of the picture that is bare background."""
    lit_at: tuple[Measure, Measure] | None = None
    """Where the first of `glows` lies, as shares across and down."""


class Patch(Swatch):
    """A strong colour, at its purest."""

    at: tuple[Measure, Measure] | None = None
    """Its middle, as shares across and down. Null where it is strewn about."""


class Artwork(Model):
    """The main picture, panel or drawing on the ground."""

    box: Box
    share: Measure
    """Of the picture's area."""
    color: Hex
    """The one that it has most of."""
    bleeds: list[Border] = []
    """The edges that it runs off."""
    is_grey: bool = False
    """Most of it has no colour."""
    is_panel: bool = False
    """It fills a rectangle."""


class Disc(Model):
    box: Box
    hex: Hex | None
    """Null where it holds a picture."""


class Arrangement(Model):
    height_px: int
    """Of the part that was measured."""
    artwork: Artwork | None = None
    """Null where there is only type, and where a picture fills the frame and leaves no `ground`."""
    emptiest: Border | None = None
    """The half that is nearly bare, where the opposite one is not."""
    bare_top_share: Measure = 0
    """Of the height, down to the first thing on the ground."""
    discs: list[Disc] = []
    """Largest first."""
    rules: list[Measure] = []
    """How far down each line lies that runs most of the way across, as shares. A keyline's are left out."""
    has_keyline: bool = False
    """A thin frame runs just inside the edges."""
    has_navigation: bool = False
    """A row of short labels runs along the top."""
    sidebar: Literal["left", "right"] | None = None
    ruled_widths: Measure = 0
    """The length of its thin straight lines, in widths of the picture."""
    cards: list[CardFeature] = []
