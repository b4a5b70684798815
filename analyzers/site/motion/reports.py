"""What the recorder in a page sends back. The page shapes every value, so a report that does not fit is left out."""

from typing import Annotated, Literal

from pydantic import Field, OnErrorOmit

from ....briefs.models.base import Model
from ...image.rect import Rect

Milliseconds = Annotated[float, Field(ge=-1e9, le=1e9)]


class Name(Model):
    tag: str
    attributes: dict[str, str]


class Target(Model):
    lineage: list[Name] = Field(min_length=1)
    """The element, then its nearest ancestors."""
    pseudo: str
    rect: Rect
    shown: bool
    pinned: bool
    """Fixed or sticky, or inside what is."""
    letters: int
    font_size_px: float
    boxed: bool
    pictured: bool
    in_heading: bool


class Played(Model):
    """A CSS transition, a CSS animation or a Web Animation."""

    clip: int
    """The number under which the page can play it again."""
    subject: int
    """The same for all that one element played."""
    target: Target
    driver: Literal["transition", "keyframes"]
    from_css: bool
    values: dict[str, list[str]]
    """By property, keyframe after keyframe."""
    duration_ms: Milliseconds
    delay_ms: Milliseconds
    easing: str
    loops: bool
    at_ms: Milliseconds = 0
    scrolled: bool = False
    """Whether the page had been scrolled by then."""
    follows_scroll: bool = False
    others: int = 0
    """How many more like it were only counted."""
    inner: bool = False
    """Whether it is something inside the hovered control."""


class Sample(Model):
    at_ms: Milliseconds
    scrolled: bool
    value: dict[str, str]


class ScriptTrack(Model):
    """Each change that a script made to one element's inline style, text, drawing or canvas."""

    kind: Literal["style", "text", "drawing", "canvas"]
    clip: int | None
    target: Target
    moving: bool
    """Whether it was still changing when the recording ended."""
    samples: list[Sample] = Field(min_length=3)
    follows_scroll: bool = False
    """It stopped when scrolling did, and came back when scrolling went back."""
    inner: bool = False


class Medium(Model):
    kind: Literal["video", "smil"]
    target: Target
    loops: bool


class Recording(Model):
    played: list[OnErrorOmit[Played]]
    tracks: list[OnErrorOmit[ScriptTrack]]
    media: list[OnErrorOmit[Medium]]
    cut_short: bool


class Wheel(Model):
    """What a turn of the wheel does."""

    moves: Literal["natively", "smoothly", "by_screen", "nothing"]
    """`nothing` is for a page that holds more than it will show."""
    is_sideways: bool = False
    settle_ms: Milliseconds | None = None


class Stop(Model):
    """The page at rest on one screen."""

    top_px: float
    """Where the top of the window is on the page."""
    has_new_layer: bool
    """Something has come to float over the page, and may be a pop-up."""


class Pose(Model):
    """An element, with the page at rest."""

    at_px: float
    """How far the page is scrolled."""
    rect: Rect
    """In the window."""
    x_px: float
    y_px: float
    """Its own shift, by a transform or an offset."""
    scale: float
    turn_deg: float
    opacity: float
    background_y_px: float
    frame: float
    """It differs from one frame of a canvas or video to another."""
    others: dict[str, str]


class Tie(Model):
    """An element that scrolling may hold or drive."""

    target: Target
    poses: list[Pose] = Field(min_length=2)
    """Down the page."""
    is_driven: bool
    """Its style is a function of the scroll position."""
    room_px: float
    """How much taller its parent is."""
    is_piled: bool
    """Its neighbour is sticky too."""
    is_alone: bool
    """Nothing else fills its parent."""
    links: int


class Survey(Model):
    ties: list[OnErrorOmit[Tie]] = []
    backdrops: list[OnErrorOmit[Target]] = []
    """Those whose background picture is fixed to the window."""
    has_live_ground: bool = False
    """The page lies over a picture that stays in the window, or its ground changes colour as it is scrolled."""


class Row(Model):
    """A window on a row of things that is longer than it."""

    target: Target
    velocity_px_per_s: tuple[float, float] | None = None
    """Across and down, of one that slides on without end."""
    letter_px: float = 0
    """The size of the largest letters in it."""
    slides: int | None = None
    slides_shown: int | None = None


class Rows(Model):
    rows: list[OnErrorOmit[Row]]


class StateReport(Model):
    """A control hovered or focused."""

    played: list[OnErrorOmit[Played]]
    tracks: list[OnErrorOmit[ScriptTrack]] = []
    state: dict[str, str] = {}
