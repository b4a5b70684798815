"""What gives a site its character beyond its tokens: its effects, its motifs and its pictures."""

from typing import Literal, Self

from pydantic import model_validator

from .base import Hex, Measure, Model
from .font import FaceClass
from .site_motion import Movement
from .words import Box

SiteTone = Literal["light", "dark", "colour", "mixed"]
SiteEffectKind = Literal[
    "gradient_text", "outline_text", "inline_emphasis", "glow", "gradient_border", "glass", "grain", "grid_lines",
    "tilt", "bento", "carousel", "marquee", "smooth_scroll", "pin", "parallax", "scrub", "horizontal_scroll",
]  # fmt: skip
Target = Literal["page", "section", "nav", "headline", "text", "button", "card", "picture", "shape"]
Emphasis = Literal["color", "italic", "face", "lighter", "bolder", "box", "underline", "outline", "gradient"]
_COLORED_KINDS = ("gradient_text", "outline_text", "inline_emphasis", "glow", "gradient_border")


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
    boxes: list[Box] = []
    """The most prominent of all that have it."""
    colors: list[Hex] = []
    """A gradient's stops, or the colour of a glow, stroke, line, tint or emphasised word."""
    opacity: Measure | None = None
    size_px: Measure | None = None
    """The blur of a glow or of glass, the width of a stroke or border, or the pitch of a grid."""
    angle_deg: Measure | None = None
    """Of a gradient or a tilt."""
    form: Literal["shadow", "blob", "flat", "perspective", "skew", "pattern", "rules"] | None = None
    """A glow is a box's shadow, or a blob of light whose `css` is a background. A tilt is flat, in perspective or a
    skew. Grid lines are a background's pattern, or rules between cells."""
    emphasis: list[Emphasis] = []
    """How the emphasised words differ from the rest of their headline."""
    face_class: FaceClass | None = None
    """Of emphasised words in another face."""
    movement: Movement | None = None
    """For a carousel, a marquee and what scrolling drives."""
    strip: str | None = None
    """A scroll story's frames, in the job folder."""

    @model_validator(mode="after")
    def _has_its_colors(self) -> Self:
        if self.kind in _COLORED_KINDS and not self.colors:
            raise ValueError(f"{self.kind} needs at least one colour")
        return self


MotifKind = Literal[
    "eyebrow", "mono_labels", "giant_numeral", "giant_wordmark", "ghost_words", "numbering", "big_figures",
    "picture_in_headline", "headline_shadow", "ruled_rows", "accent_rule", "floating_nav", "rounded_panel",
    "colour_cards", "cards", "cut_corners", "shaped_edge", "icons", "chips",
    "code", "discs", "dot_pattern", "ornaments", "floating_badges", "arrows", "upright_text", "ring_text",
    "lit_phrases", "statement", "emoji", "avatars", "pager", "dashed_lines", "flourishes",
]  # fmt: skip
MotifMark = Literal[
    "mono", "script", "italic", "capitals", "tracked", "pill", "bracketed", "numbered", "dashed", "bordered",
    "shadowed", "hard_shadow", "translucent", "large_titles", "closing", "line", "tiled", "slanted", "curved",
    "one_apart", "filled", "opening", "prompt", "in_controls", "between_sections", "striped",
]  # fmt: skip


class Motif(Model):
    """A device of type or shape that the entry page repeats, or makes much of."""

    kind: MotifKind
    selector: str
    count: int = 1
    on: Target | None = None
    size_px: Measure | None = None
    """Of its letters, or the width of its line."""
    radius_px: Measure | None = None
    colors: list[Hex] = []
    marks: list[MotifMark] = []


class Ground(Model):
    """One background of the entry page, as its screenshot shows it."""

    color: Hex
    """The mean, where it is a picture or a gradient."""
    tone: Literal["light", "dark", "colour"]
    is_picture: bool
    share: Measure
    """Of the page's height."""
    bands: int
    """The separate stretches that it fills."""
    first_px: int
    """Where the first of them starts."""
    shades: list[Hex] = []
    """From the top down, where it shifts between colours that are near one another."""


PictureMedium = Literal["picture", "video", "canvas", "drawing", "mock_up"]
PictureKind = Literal["photograph", "render", "illustration", "interface", "diagram"]
Treatment = Literal[
    "greyscale", "dark", "washed_out", "vivid", "warm", "blended", "cut_out", "full_bleed", "behind_text",
    "circle", "pill", "rounded", "square", "shaped", "bordered", "shadowed", "overlapping", "staggered",
]  # fmt: skip


class SitePicture(Model):
    """One of the entry page's larger pictures."""

    selector: str
    box: Box
    medium: PictureMedium
    """A drawing is inline SVG, and a mock-up is built from elements."""
    kind: PictureKind | None = None
    """Null where the naming model is unsure, or was not asked: it sees only the most prominent."""
    subject: str | None = None
    """From a closed list, such as food, interiors, pixel-art or dashboard."""
    hue: Hex | None = None
    """The one strong colour that leads in it, if there is one."""
    radius_px: Measure = 0
    treatments: list[Treatment] = []
