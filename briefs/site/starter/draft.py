"""What all parts of the page share while it is written."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...models.site import Site
from ...models.site_effects import SiteEffect
from ...models.site_pieces import Frame, Lettering, Piece
from ...models.site_sections import Section
from ...models.words import Box
from ...tokens.tokens import TextToken
from .geometry import Span
from .markup import Tag
from .sheet import Sheet
from .theme import Theme
from .words import Placeholders

Padding = tuple[float, float, float]
"""Above, at the sides and below."""


class Pen(NamedTuple):
    """How a container writes the pieces in it, which may be containers in turn."""

    drawn: Callable[..., Tag]
    """To fill a room."""
    placed: Callable[[Piece, Span, "Scope"], Tag]
    """With its own width and its place across a room."""


@dataclass(frozen=True)
class Placed:
    """A section as it was written."""

    section: Section
    tag: Tag
    top_px: int
    bottom_px: int
    below_px: int
    """The empty length under its content."""


@dataclass
class Draft:
    site: Site
    theme: Theme
    sheet: Sheet
    pen: Pen
    anchors: list[str]
    """The ids that links lead to."""
    title: Lettering | None = None
    """That of the page's `h1`."""
    placeholders: Placeholders = field(default_factory=Placeholders)
    counts: Counter[str] = field(default_factory=Counter)
    pictures: dict[str, str] = field(default_factory=dict)
    """The path of each drawing."""
    icon_tones: set[str] = field(default_factory=set)
    phone_sizes_px: dict[str, float] = field(default_factory=dict)
    type_styles: dict[str, TextToken] = field(default_factory=dict)
    """Both by class."""
    drawn: list[tuple[Piece, Tag]] = field(default_factory=list)
    """For effects and motion to find what they belong on."""
    sections: list[Placed] = field(default_factory=list)
    gaps_px: dict[Tag, float] = field(default_factory=dict)
    """Above each element of a stack."""
    short_columns: list[tuple[Box, Tag]] = field(default_factory=list)
    """Those that stand beside or over a much taller one, and so can stick."""

    @property
    def effects(self) -> list[SiteEffect]:
        return [effect for effect in self.site.effects if effect.page == 0]


@dataclass(frozen=True)
class Scope:
    """Where in the page a piece is being written."""

    draft: Draft
    section: Section
    on_phone: bool
    """Whether its pieces were found again on a phone, so that those which were not are hidden there."""
    worded: tuple[Box, ...] = ()
    """Where the section's texts are."""
    ordinal: int | None = None
    """The number of the item that holds the piece, from 1."""
    behind: str | None = None
    """The colour that the piece will lie on, where that is known."""

    def on(self, frame: Frame | None) -> "Scope":
        if not frame or not (frame.fill or frame.gradient):
            return self
        is_solid = not frame.gradient and re.fullmatch("#[0-9a-f]{6}", frame.fill or "")
        return replace(self, behind=frame.fill if is_solid else None)


def paint(frame: Frame, theme: Theme) -> dict[str, str | None]:
    line = theme.value(frame.border_color)
    edge = "border" if frame.border_sides == "all" else f"border-{frame.border_sides}"
    return {
        "background-color": theme.value(frame.fill),
        "background-image": theme.value(frame.gradient),
        edge: f"{frame.border_px:g}px solid {line}" if line and frame.border_px else None,
        "border-radius": theme.radius(frame.radius_px, min(frame.box[2:])),
        "box-shadow": theme.value(frame.shadow),
    }


def insets(frame: Frame, content: Box) -> Padding:
    (left, top, width, height), line_px = frame.box, frame.border_px * (frame.border_sides == "all")
    side = min(content[0] - left, left + width - content[0] - content[2])
    above, below = content[1] - top, top + height - content[1] - content[3]
    return max(0, above - line_px), max(0, side - line_px), max(0, below - line_px)
