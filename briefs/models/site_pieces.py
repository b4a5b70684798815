"""What a visitor sees in a section, each thing in its place. The starter is built from it. It holds no wording."""

from typing import Literal

from .base import Hex, Measure, Model
from .site_sections import Align, PartKind
from .words import Box

TextForm = Literal["words", "ordinal", "number", "price", "date", "question", "quotation", "name"]
Sides = Literal["all", "top", "bottom", "left"]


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
    tracking_em: Measure = 0
    uppercase: bool = False
    italic: bool = False
    linked: bool = False
    align: Align = "left"
    color: str | None = None
    """Hex, with an alpha pair where it is not opaque, as are a frame's colours."""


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


class Piece(Model):
    """A text, control or picture, or a group of pieces."""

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
    children: list["Piece"] = []

    @property
    def outer(self) -> Box:
        return self.frame.box if self.frame else self.box

    def walk(self) -> list["Piece"]:
        return [self, *(piece for child in self.children for piece in child.walk())]
