"""A site's colours, type and spacing, as painted."""

from typing import Literal

from .base import Hex, Measure, Model
from .color import Swatch
from .font import FaceClass
from .words import Box

TypeRole = Literal["display", "h1", "h2", "h3", "h4", "lead", "body", "caption", "eyebrow", "button", "nav", "code"]


class ColorUse(Model):
    role: str
    """primary, on_primary, secondary, background, surface, inverse, on_inverse, text, heading, muted, link, border."""
    hex: Hex
    share: Measure
    """Of the painted area, in whichever role."""
    used_for: list[str]
    """In our words, most first: "buttons", "links", "section backgrounds"…"""
    selector: str


class ColorPair(Model):
    text: Hex
    background: Hex
    contrast: Measure
    """WCAG 2 ratio."""
    share: Measure
    """Of all characters."""
    size_px: Measure
    passes: bool
    """WCAG AA, at that size and weight."""
    selector: str


class Gradient(Model):
    css: str
    """Rebuilt from its parsed stops, with hex colours."""
    stops: list[Hex]
    angle_deg: Measure | None = None
    """Null unless it is linear."""
    on: Literal["section", "button", "text", "card", "picture", "other"]
    share: Measure
    selector: str


class Scheme(Model):
    """The colours in the light or the dark scheme."""

    dark: bool
    uses: list[ColorUse]
    palette: list[Swatch] = []
    """By area, largest first, without the pictures."""
    picture_share: Measure = 0
    """Of the area: photographs, video and canvases."""
    pairs: list[ColorPair] = []
    gradients: list[Gradient] = []

    @property
    def by_role(self) -> dict[str, str]:
        return {use.role: use.hex for use in self.uses}


class Face(Model):
    family: str
    """The one that the design means: the first of its stack that was loaded, else the first that is named."""
    stack: list[str]
    """As declared."""
    rendered: str | None = None
    """What the browser drew it with."""
    shipped: bool
    """The site sends the font file."""
    host: str | None = None
    """Where the file comes from, if not from the site itself."""
    face_class: FaceClass
    style_words: str | None = None
    """In our words, such as "geometric sans"."""
    licence: Literal["open", "system", "commercial", "unknown"]
    substitute: str | None = None
    """An open face like it, where it is not open itself."""
    weights: list[int]
    share: Measure
    """Of all characters."""


class TypeStyle(Model):
    role: TypeRole
    family: str
    size_px: Measure
    phone_size_px: Measure | None = None
    weight: int
    line_height_px: Measure
    tracking_em: Measure
    italic: bool = False
    uppercase: bool = False
    width: Literal["condensed", "wide"] | None = None
    """Of a heading's letters, as drawn."""
    color: Hex
    line_characters: int | None = None
    """In a full line, where it wraps."""
    count: int
    selector: str
    page: int = 0
    box: Box | None = None
    """The first lines of an example, on the page of that index."""
    specimen: str | None = None
    """Their picture in the job folder."""


class OpeningHeadline(Model):
    """The largest words of the entry page's first screen."""

    style: TypeStyle
    words: int
    lines: int
    place: Literal["left", "center", "right", "across"] | None = None
    """In the window. Across is from edge to edge."""


class TypeScale(Model):
    sizes_px: list[Measure]
    ratio: Measure | None = None
    """Between neighbouring steps, where one ratio fits them."""


class Typography(Model):
    fonts: dict[str, str]
    """Family names for body and heading and, where the site has them, display, button and code."""
    faces: list[Face]
    styles: list[TypeStyle]
    scale: TypeScale
    opening: OpeningHeadline | None = None


class Length(Model):
    px: Measure
    count: int
    on: list[str] = []
    """In our words, most first: "buttons", "cards"…"""
    selector: str


class Border(Length):
    color: Hex
    style: str


class Shadow(Model):
    css: str
    """Rebuilt from its parsed layers."""
    layers: list["ShadowLayer"]
    count: int
    on: list[str] = []
    selector: str


class ShadowLayer(Model):
    x_px: Measure
    y_px: Measure
    blur_px: Measure
    spread_px: Measure
    color: Hex
    alpha: Measure
    inset: bool = False


class Spacing(Model):
    base_px: Measure | None = None
    """The unit that most gaps are multiples of, where there is one."""
    on_base_share: Measure = 0
    scale_px: list[Measure] = []
    containers_px: list[int] = []
    """Widths that centred content keeps to, most used first."""
    radii: list[Length] = []
    """Most used first. 9999 is a pill or a circle."""
    borders: list[Border] = []
    shadows: list[Shadow] = []
