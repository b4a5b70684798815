"""What gives a site its character beyond its tokens: its effects, its motifs and its pictures."""

from typing import Literal

from .base import Hex, Measure, Model
from .words import Box

SiteTone = Literal["light", "dark", "colour", "mixed"]
SiteEffectKind = Literal[
    "gradient_text", "outline_text", "inline_emphasis", "glow", "gradient_border", "glass", "grain", "grid_lines",
    "tilt", "bento", "carousel", "marquee", "smooth_scroll", "pin", "parallax", "scrub", "horizontal_scroll",
]  # fmt: skip
Target = Literal["page", "section", "nav", "headline", "text", "button", "card", "picture", "shape"]
Emphasis = Literal["color", "italic", "face", "lighter", "bolder", "box", "underline", "outline", "gradient"]


class SiteEffect(Model):
    """One effect, measured on its most prominent example. A kind is listed once."""

    kind: SiteEffectKind
    selector: str
    css: str | None = None
    """Declarations that rebuild it on one element, written from the measurements with hex colours."""
    count: int = 1
    """Elements that have it."""
    on: Target | None = None
    page: int = 0
    box: Box | None = None
    """The example, on the page of that index at the desktop width."""
    colors: list[Hex] = []
    """A gradient's stops, or the colour of a glow, stroke, line, tint or emphasised word."""
    opacity: Measure | None = None
    size_px: Measure | None = None
    """The blur of a glow or of glass, the width of a stroke or border, or the pitch of a grid."""
    angle_deg: Measure | None = None
    """Of a gradient or a tilt."""
    form: Literal["shadow", "blob", "flat", "perspective", "skew", "pattern", "dots", "rules"] | None = None
    """A glow is a box's shadow, or a blob of light whose `css` is a background. A tilt is flat, in perspective or a
    skew. Grid lines are a background's pattern of lines or dots, or rules between cells."""
    emphasis: list[Emphasis] = []
    """How the emphasised words differ from the rest of their headline."""
    strip: str | None = None
    """A scroll story's frames, in the job folder."""
