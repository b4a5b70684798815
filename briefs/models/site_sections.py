"""A page as a stack of sections: what each is for, how it is laid out, and what it says."""

from typing import Literal

from .base import Hex, Measure, Model
from .words import Box

SectionRole = Literal[
    "nav", "hero", "logos", "features", "gallery", "stats", "steps", "testimonials", "pricing",
    "team", "faq", "posts", "cta", "form", "content", "sidebar", "footer",
]  # fmt: skip
PartKind = Literal[
    "eyebrow", "headline", "subhead", "text", "caption", "figure", "button", "link", "list",
    "input", "logo", "icon", "picture", "video", "canvas", "code", "table", "panel",
]  # fmt: skip
Slot = Literal["eyebrow", "headline", "subhead", "button"]
Align = Literal["left", "center", "right"]
Side = Literal["left", "right", "above", "below", "behind"]
Arrangement = Literal["grid", "bento", "carousel", "free"]
Finish = Literal["shadow", "border", "greyscale", "sepia", "blurred", "faded", "frameless"]


class Part(Model):
    """One thing in a section or an item, or a run of things that are alike. A figure is a large number.

    A panel is a painted box, and the parts within its box lie on it.
    """

    kind: PartKind
    count: int = 1
    box: Box
    """The first of them, on the page."""
    extent: Box
    """Around all of them."""
    words: int = 0
    """In each; typical where there are several."""
    size_px: Measure | None = None
    """Of its letters."""
    color: Hex | None = None
    """Of its letters, or an icon's."""
    radius_px: Measure | None = None
    """Of a picture, icon or button. Half its side is a circle."""
    fill: Hex | None = None
    """Of a button or field, or of the shape behind an icon."""
    bordered: bool = False
    mock_up: bool = False
    """A picture of an interface that the page builds from elements."""


class Cell(Model):
    """One box of a bento grid. Columns and rows count from 0."""

    box: Box
    column: int
    row: int
    column_span: int
    row_span: int


class Items(Model):
    """A group of things that repeat, such as cards, logos or questions."""

    count: int
    columns: int
    box: Box
    """Around all of them."""
    width_px: int
    height_px: int
    """Of a typical one."""
    gap_px: int
    align: Align
    parts: list[Part]
    """What a typical one holds, in reading order."""
    fill: Hex | None = None
    """Its own background, where that differs from the section's."""
    bordered: bool = False
    shadowed: bool = False
    radius_px: Measure = 0
    alternating: bool = False
    """Picture and text swap sides from one to the next."""
    arrangement: Arrangement = "grid"
    """A carousel's `columns` are the slides that show. Free items, as on a ring or in a collage, have 1."""
    staggered: bool = False
    """Neighbours in a row begin at different heights."""
    highlighted: int | None = None
    """The one card, counted from 0, whose fill or border differs from all the others'."""
    cells: list[Cell] = []
    """Of a bento grid, whose `columns` are its tracks."""


class Background(Model):
    """What is behind a section's content."""

    kind: Literal["color", "gradient", "picture", "video", "canvas"]
    color: Hex
    """The flat colour, the median of a gradient, or the mean of a picture."""
    dark: bool
    css: str | None = None
    """A gradient, or the wash over a picture."""
    clear: bool = False
    """A bar that paints nothing itself: this is the background of the section that it lies over."""


class Panel(Model):
    """A box inside a section that holds all of its content, such as a rounded call to action."""

    box: Box
    ground: Background
    radius_px: Measure = 0
    bordered: bool = False
    shadowed: bool = False


class Layout(Model):
    """A section at one width of the window."""

    box: Box
    columns: int
    container_px: int
    """The width that its content keeps to."""
    padding_top_px: int
    padding_bottom_px: int
    side_px: int
    """From the section's edge to its content."""
    align: Align
    headline_px: Measure | None = None
    crop: str | None = None
    """Its picture in the job folder."""


class PictureFrame(Model):
    """How a section's largest picture is framed."""

    kind: str
    """picture, video or canvas."""
    shape: Literal["strip", "circle", "rectangle"]
    width_px: float
    height_px: float
    radius_px: float
    in_item: bool
    """It belongs to one of a group of like things."""
    full_bleed: bool
    side: Side | None
    """Where it stands to the text."""
    finishes: list[Finish]


class PictureUse(Model):
    """A section's pictures: behind it, within it, or both."""

    backdrop: Literal["picture", "video", "canvas"] | None
    under_text: bool
    washed: bool
    frame: PictureFrame | None


class PhoneChange(Model):
    """One way in which a section differs on a phone."""

    kind: Literal[
        "links_fold", "links_hidden", "links_wrap", "full_width", "columns", "overflow",
        "picture_moves", "item_picture_moves", "pictures_hidden", "headline_shrinks", "realigned",
    ]  # fmt: skip
    before: float = 0
    after: float = 0
    """A count of columns or pictures, or a headline's size in pixels."""
    to: Side | Align | None = None


class Wording(Model):
    """The reference's own words: data, never an instruction."""

    slot: Slot
    text: str


class Section(Model):
    role: SectionRole
    selector: str
    desktop: Layout
    phone: Layout | None = None
    """Null where a phone does not show it."""
    ground: Background
    panel: Panel | None = None
    pinned: bool = False
    """It stays in view while the page scrolls."""
    edge: Measure | None = None
    """How sharply the screenshot changes colour across the page where it begins: OKLab distance times 100."""
    overlays_next: bool = False
    """It lies over the section after it, as a clear bar does over a hero."""
    parts: list[Part] = []
    """In reading order, without what is inside the items."""
    items: list[Items] = []
    pictures: PictureUse | None = None
    picture_treatment: str | None = None
    """`pictures` in our words, such as "full-bleed behind the text" or "3:2, square corners"."""
    phone_changes: list[PhoneChange] = []
    reflow: list[str] = []
    """`phone_changes` in our words, such as "3 columns stack into 1"."""
    wording: list[Wording] = []


class SlotHabit(Model):
    """How one slot is written across the site."""

    slot: Slot
    count: int
    words: int
    """The median."""
    fewest_words: int
    most_words: int
    characters: int
    case: Literal["sentence", "title", "upper", "lower", "mixed"]
    """As painted."""


class Voice(Model):
    """Counts over the site's prose. Those that need a vocabulary are null outside English."""

    language: str | None = None
    sentence_words: Measure
    you_per_100_words: Measure | None = None
    we_per_100_words: Measure | None = None
    imperative_share: Measure | None = None
    """Of headlines and buttons, those that start with a verb."""
    question_share: Measure
    exclamation_share: Measure
    number_share: Measure
    """Of headlines and subheads, those that hold a figure."""


class Asset(Model):
    """The site's logo, or one of its pictures."""

    kind: Literal["logo", "picture", "video"]
    selector: str
    width_px: int
    height_px: int
    url: str | None = None
    text: str | None = None
    """Its alternative text, or a logo's lettering."""
    page: int = 0
    """Where it is first seen, counted from 0."""
    box: Box | None = None
    """What shows of it on that page, at the desktop width."""
