"""What happens on a recorded or mocked-up screen: the pointer, typing, scrolling, zooms, and how it is presented."""

from typing import Literal

from .base import Hex, Instant, Measure, Model, Span
from .camera import Easing
from .element_motion import Region


class Pointer(Model):
    strokes: list[Span]
    """When it travels. One that rests is not seen."""
    height: Measure
    """As a share of the frame's height."""
    movement: Literal["curved", "straight"] | None = None
    """Of its longer strokes: a hand's are often curved, and a script's are straight."""
    clicks_s: list[Instant] = []
    """When the screen answers, just after it comes to rest."""


class DrawnLine(Span):
    """Something that is added to from left to right."""

    region: Region


class Scroll(Span):
    direction: Literal["down", "up"]
    """The way that the reader goes through the page."""
    distance: Measure
    """In frame heights."""


class ViewMove(Span):
    """The view of the screen moves, as a camera would."""

    kind: Literal["zoom_in", "zoom_out", "pan"]
    amount: Measure
    """Zoom: the larger size over the smaller. Pan: a share of the frame's long side."""
    easing: Easing | None = None


class LiveInset(Span):
    """A patch near a corner that keeps moving while the screen rests, as a webcam's picture does."""

    region: Region
    """Of what moves, which may be less than the inset."""


class FloatingWindow(Model):
    """A window or slide that leaves a margin of backdrop on all four sides."""

    region: Region
    share: Measure
    """Of the clip's time."""
    backdrop: Hex
    """Its median colour."""
    is_on_plain: bool
    """The backdrop is one flat colour, not a wallpaper or a gradient."""


class ScreenActivity(Model):
    """Of the graphics and screen shots. Scrolls, moves of the view, dimming and insets are of screen shots alone."""

    pointer: Pointer | None = None
    typing: list[DrawnLine] = []
    """Writing that comes a few letters at a time."""
    bars: list[DrawnLine] = []
    """Bars and rules that grow."""
    counting: list[Span] = []
    """A number counts up or down. Only where words were read."""
    scrolls: list[Scroll] = []
    view_moves: list[ViewMove] = []
    is_fixed: bool = False
    """The view plainly neither zooms nor pans."""
    dimmed: list[Span] = []
    """The page is darkened round a dialog or panel."""
    inset: LiveInset | None = None
    window: FloatingWindow | None = None
