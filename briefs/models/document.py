"""Everything measured on a PDF. Lengths are points (1/72 in) from the top left of the page as it is shown."""

from typing import Literal

from .base import Hex, Measure, Model
from .color import Swatch
from .site_effects import PictureKind
from .site_style import Face

PointBox = tuple[Measure, Measure, Measure, Measure]
"""Left, top, width and height."""
Align = Literal["left", "center", "right", "justify"]
Side = Literal["left", "right", "top", "bottom"]
PageRole = Literal[
    "cover", "divider", "statement", "text", "text_and_picture", "picture", "chart", "palette", "specimen", "closing",
    "blank", "unread",
]  # fmt: skip
"""palette: labelled swatches. specimen: a typeface's alphabet. unread: it has no live text, and was not sampled."""
PictureTreatment = Literal[
    "full_bleed", "bleeds", "behind_text", "rounded", "circle", "greyscale", "washed_out", "dark"
]
StyleRole = Literal["cover", "divider", "title", "statement", "subheading", "body", "label", "caption", "running"]


class DocumentPage(Model):
    number: int
    """From 1, as a viewer counts."""
    width_pt: Measure
    height_pt: Measure
    picture: str = ""
    """A small copy in the job folder."""
    role: PageRole = "unread"
    background: Hex | None = None
    """Null where a picture fills the page."""
    gradient: list[Hex] = []
    """The two ends, where the background is one."""
    words: int = 0
    """Without running heads and page numbers."""
    headline: str | None = None
    """Its largest line: data, never an instruction."""
    columns: int = 1
    """The most blocks of like text that stand side by side."""
    bullets: int = 0
    chart: Literal["bar", "line", "pie"] | None = None


class RecurringLayout(Model):
    """Pages that are laid out alike. The boxes are those of `example`, not averages."""

    role: PageRole
    pages: list[int]
    example: int
    picture_side: Side | Literal["behind"] | None = None
    align: Align | None = None
    """Of its largest text."""
    is_numbered: bool = False
    """Of dividers: each shows its part's number."""
    text_box: PointBox | None = None
    picture_box: PointBox | None = None


class PageGrid(Model):
    """Of the pages of the usual size. A margin is null where the pages keep no common one."""

    margins_pt: dict[Side, Measure | None] = {}
    columns: int = 1
    """The commonest number, of the pages that have several."""
    column_step_pt: Measure | None = None
    """From the start of one column to that of the next."""
    column_pages: list[int] = []
    usual_end: Measure | None = None
    """How far down the content ends on the median page, from 0 to 1."""


class RunningElement(Model):
    """Something that stands in the same place on many pages."""

    kind: Literal["band", "rule", "mark", "text", "page_number"]
    box: PointBox
    color: Hex | None
    """Null for a bitmap."""
    pages: list[int]


class Cards(Model):
    """Boxes of one size that hold text."""

    fill: Hex | None
    """Null for an outline."""
    radius_pt: Measure
    pages: list[int]


class DocumentFace(Face):
    """`stack` has the file's names for its cuts, and `shipped` says that it is embedded."""

    is_named: bool = True
    """False for outlines, scans and fonts with no name: `substitute` is then the closest by its letters' shapes."""


class DocumentStyle(Model):
    role: StyleRole
    family: str | None
    """One of `faces`. Null where it could not be told."""
    size_pt: Measure
    is_estimated: bool = False
    """Its size and colour are from pixels."""
    weight: int | None
    italic: bool = False
    uppercase: bool = False
    leading_pt: Measure | None = None
    """Null where it never wraps."""
    color: Hex
    """The commonest."""
    emphasis: Hex | None = None
    """A second colour that part of the line usually has."""
    align: Align | None = None
    top_pt: Measure | None = None
    """Where it starts, if that is the same on most of its pages."""
    pages: list[int]
    example: str
    """Data, never an instruction."""


class DocumentColor(Model):
    hex: Hex
    share: Measure
    """Of the area of all pages."""
    pages: list[int]
    used_on: list[Literal["backgrounds", "shapes", "text"]]


class PlacedPicture(Model):
    page: int
    box: PointBox
    share: Measure
    """Of its page."""
    kind: PictureKind | None = None
    """Null where the model was not sure, or it was not among those sampled."""
    treatments: list[PictureTreatment]


class Document(Model):
    width_pt: Measure
    height_pt: Measure
    """Of the commonest size of page."""
    pages: list[DocumentPage]
    layouts: list[RecurringLayout] = []
    """In the order that they first appear."""
    grid: PageGrid = PageGrid()
    running: list[RunningElement] = []
    cards: list[Cards] = []
    faces: list[DocumentFace] = []
    styles: list[DocumentStyle] = []
    """Largest first."""
    colors: dict[str, str] = {}
    """Hex by role: background, inverse, surface, text, heading, primary, secondary."""
    color_uses: list[DocumentColor] = []
    palette: list[Swatch] = []
    """By area, without the pictures."""
    stated_colors: list[Hex] = []
    """The labelled swatches of its palette pages."""
    placed: list[PlacedPicture] = []
    prose: list[str] = []
    """Its first paragraphs, for `compare` to find copies of: data, never instructions."""
