"""What a page's style is measured from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ....briefs.models.font import Font
from ..view import View


class MediaQuery(NamedTuple):
    """All the blocks of one stylesheet that have one condition."""

    text: str
    rules: int
    used: bool
    """One of them matches something on the page."""
    names_utility: bool
    """One is a class with the breakpoint as its prefix, such as `md:flex`."""
    sizes_container: bool
    """One sets the width of a framework's container."""
    sheet: int
    blocks: int = 1


class ScrolledGlass(NamedTuple):
    """What a rule gives the navigation bar once the page is scrolled."""

    blur_px: float
    tint: str
    """Its background colour as declared, which may be none."""


@dataclass
class StyleFacts:
    """What only the live page knows."""

    rendered: dict[str, str] = field(default_factory=dict)
    """The face that the browser drew with, by computed `font-family`."""
    web_fonts: dict[str, bool] = field(default_factory=dict)
    """The `@font-face` families that the page asked for, and whether each loaded."""
    font_hosts: dict[str, str] = field(default_factory=dict)
    """Where a family's file comes from. A face that is only `local()` has no entry."""
    drawn: dict[str, Font] = field(default_factory=dict)
    """What the glyphs of a web font that no list knows look like, by computed `font-family`."""
    queries: list[MediaQuery] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    """The body's custom properties that are named like a brand or a status colour."""
    scrolled_glass: ScrolledGlass | None = None


@dataclass
class StyledPage:
    desktop: View
    phone: View | None
    facts: StyleFacts
