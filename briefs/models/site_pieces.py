"""What a visitor sees in a section, each thing in its place. The starter is built from it. It holds no wording."""

from typing import Literal

from .base import Hex, Measure, Model
from .site_sections import Align, PartKind
from .words import Box

TextForm = Literal["words", "ordinal", "number", "price", "date", "question", "quotation", "name"]
Sides = Literal["all", "block", "top", "bottom", "left", "right"]


class Stress(Model):
    """A stretch of a text that looks different from the rest. Only what differs is filled in."""

    start: Measure
    end: Measure
    """As shares of its characters."""
    color: str | None = None
    italic: bool = False
    weight: int | None = None
    font: str | None = None
    underlined: bool = False
    fill: str | None = None
    """Of a box behind it."""
    gradient: str | None = None
    outline_px: Measure = 0
    """Its letters are hollow, and drawn in `color`."""


class Lettering(Model):
    """How long a text is, and how it is set."""

    form: TextForm = "words"
    words: int
    characters: int
    lines: int = 1
    font: str | None = None
    """Its role in `Site.fonts`, or `other_` and the class of a face that has none."""
    size_px: Measure
    phone_size_px: Measure | None = None
    line_height: Measure = 1.2
    """Times the size."""
    weight: int = 400
    stem_em: Measure | None = None
    """The width of its strokes, where it is large: a font file can be bold under any weight's number."""
    tracking_em: Measure = 0
    uppercase: bool = False
    lowercase: bool = False
    italic: bool = False
    linked: bool = False
    align: Align = "left"
    phone_align: Align | None = None
    """Where a phone aligns it otherwise."""
    color: str | None = None
    """Hex, with an alpha pair where it is not opaque, as are a frame's colours."""
    shadow: str | None = None
    stresses: list[Stress] = []


class Frame(Model):
    """The painted box round a piece."""

    box: Box
    fill: str | None = None
    gradient: str | None = None
    radius_px: Measure = 0
    border_px: Measure = 0
    border_color: str | None = None
    border_sides: Sides = "all"
    shadow: str | None = None


class Tones(Model):
    """The few colours that a picture comes down to."""

    colors: list[Hex]
    """From its top down; without its ground, and the commonest first, where it has one."""
    accent: Hex
    ground: Hex | None = None
    """The flat colour that it is drawn on."""
    is_clear: bool = False
    """It has no edges: the page shows round what is drawn."""
    drawn: Box | None = None
    """The part of it that is not ground."""


class Backdrop(Model):
    """What the screenshot shows behind and round a section."""

    tones: Tones | None = None
    """Of a picture."""
    shades: list[Hex] = []
    """Evenly from its top down, where it is not the one colour that its styles give."""
    radius_px: Measure = 0
    rules: list[Frame] = []
    """Lines along its top and bottom."""


class Piece(Model):
    """A text, control or picture, or a group of pieces. A panel is a painted box that holds nothing."""

    kind: PartKind | Literal["group"]
    box: Box
    """Around its lines, or all that it holds."""
    room: Box | None = None
    """The cell that the layout gives it, where that is larger."""
    phone_box: Box | None = None
    """With its frame. Null where it was not found on a phone."""
    is_item: bool = False
    """It is one of several like things, such as cards."""
    lettering: Lettering | None = None
    frame: Frame | None = None
    tone: Hex | None = None
    """A picture's mean colour, or the colour in which an icon or a logo is drawn."""
    tones: Tones | None = None
    mock_up: bool = False
    transform: str | None = None
    """Its tilt. Its boxes are as they would be upright, unless that is in perspective."""
    backdrop: Backdrop | None = None
    """Of a whole section."""
    children: list["Piece"] = []

    @property
    def outer(self) -> Box:
        return self.frame.box if self.frame else self.box

    def walk(self) -> list["Piece"]:
        return [self, *(piece for child in self.children for piece in child.walk())]
