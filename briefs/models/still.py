"""Everything measured on a picture. Pixels are those of the picture upright, at its full size."""

from typing import Literal

from .base import Hex, Measure, Model
from .color import LightQuality, Look, Swatch, Tints
from .content import Medium, ShotSize, Subject
from .site_style import ColorPair
from .still_design import Arrangement, Ground, Patch, TextStyle
from .still_layout import PageLayout, Word
from .terms import Term
from .words import Box


class RoleSwatch(Swatch):
    """Its share is of the pixels that show."""

    role: str | None = None
    """In flat art: background, surface, inverse, primary, secondary, text.
    In a photograph: dominant, supporting, accent."""


class Harmony(Model):
    scheme: Literal["neutral", "monochrome", "analogous", "complementary", "split-complementary", "triadic", "varied"]
    hues_degrees: list[int] = []
    """OKLCH hues of its colour families, largest first."""


class Composition(Model):
    """Of a photograph or an illustration."""

    key: Literal["low", "mid", "high"]
    shadow_share: Measure
    highlight_share: Measure
    depth: Literal["shallow", "deep", "soft"] | None = None
    """Shallow: a sharp subject before a blur. Soft: nothing is sharp. Null where it cannot be told."""
    sharp_share: Measure
    subjects: Literal["one", "several", "none"] | None = None
    """Several: like things, or people. None: a scene or a texture. Null where it cannot be told."""
    subject: Box | None = None
    placement: str | None = None
    """In our words: "centred", "on the left third"…"""
    empty_share: Measure
    empty_side: Literal["left", "right", "top", "bottom", "around"] | None = None
    empty_sides: list[Literal["left", "right", "top", "bottom"]] = []
    """Those whose outer third is plain enough to write on, the surest first."""
    symmetry: Measure
    """Left against right, from 0 (no more alike than chance) to 1 (a mirror image)."""
    is_symmetric: bool | None = None


class Still(Model):
    width: int
    height: int
    format: str
    genre: Literal["photograph", "illustration", "screenshot", "poster"]
    preview: str = ""
    """The picture in the job folder: upright, in sRGB, without metadata, and no wider than 1,568 px."""
    transparent_share: Measure = 0
    medium: Medium | None = None
    subject: Subject | None = None
    people: int | None = None
    """How many, where the subject is a person."""
    size: ShotSize | None = None
    wears: Hex | None = None
    backdrop: Hex | None = None
    """The main colours below and beside a lone person's face."""
    faces: list[tuple[Measure, Measure]] = []
    """The middle of each plain face, as shares across and down. The main one first."""
    shows: list[Term] = []
    """The terms that are likelier right than wrong, the surest first."""
    palette: list[RoleSwatch] = []
    """Largest first."""
    colors: dict[str, str] = {}
    """Hex by role."""
    harmony: Harmony | None = None
    look: Look | None = None
    ground: Ground | None = None
    accents: list[Patch] = []
    """The strong colours, less that of a design's ground. Largest first."""
    border: Hex | None = None
    """The colour of an even margin round the picture."""
    lighting: list[LightQuality] = []
    tints: Tints | None = None
    strips: list[Hex | None] = []
    """The main colour of the top, middle and bottom third, where it has one."""
    arrangement: Arrangement | None = None
    text_styles: list[TextStyle] = []
    """The headline first."""
    pairs: list[ColorPair] = []
    composition: Composition | None = None
    layout: PageLayout | None = None
    words: list[Word] = []
    unread_words: list[Box] = []
