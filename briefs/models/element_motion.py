"""How the elements of graphics and screen recordings move."""

from typing import Literal

from .base import Instant, Measure, Model, Seconds, Span
from .camera import Easing

ElementMoveKind = Literal["slide", "scale_up", "scale_down", "rotate", "wipe", "appear", "disappear", "change"]
"""wipe: drawn, typed or uncovered from one side. appear and disappear are in place. change: none of these is clear."""
Heading = Literal["left", "right", "up", "down"]
Arrival = Literal["instant", "fade", "rise", "scale"]
Region = tuple[Measure, Measure, Measure, Measure]
"""Left, top, right and bottom, as shares of the frame."""


class MoveManner(Model):
    kind: ElementMoveKind
    direction: Heading | None = None
    """Of a slide or wipe: the way that the element goes, so a page scrolled down slides up."""
    whole_frame: bool = False
    """Everything moves as one: a scroll, a zoom of the canvas or a slow push. Otherwise the frame is locked."""
    is_drift: bool = False
    """So slow that it is felt as rest, such as a push of a few percent a second."""
    phase: Literal["enter", "exit"] | None = None
    """None for what is on screen both before and after."""
    fades: bool = False
    easing: Easing | None = None
    overshoots: bool = False
    staggered: bool = False
    """Neighbours make the same move one after another. The length is that of them all."""
    share: Measure
    """Of the frame: the area that the move passes over."""
    amount: Measure | None = None
    """Slide: frame widths or heights. Scale: final size over first. Rotate: degrees clockwise. Of the visible part."""


class ElementMove(MoveManner, Span):
    """One element, or several that touch, from rest to rest. Moves in different places may overlap in time."""

    region: Region


class MoveGroup(MoveManner):
    """Like moves. Numbers are medians; easing, fades and overshoots are set where most of the moves agree."""

    count: int
    duration_s: Seconds
    starts_s: list[Seconds]
    """Of the first few."""


class Rhythm(Model):
    """Moves that start together count as one step."""

    steps: int
    interval_s: Seconds
    """The median time from the start of one step to the start of the next, within a shot."""
    regularity: Measure
    """Share of the intervals that are within 15% of that."""
    period_s: Seconds | None = None
    """Set only when the steps keep time."""
    move_s: Seconds
    """The median length of a step."""


class Cycle(Span):
    """The picture goes through the same states again and again, though its words and icons may differ."""

    period_s: Seconds
    count: int
    confidence: Measure


class PinnedElement(Span):
    """Something that stays put, such as a header or logo, while the rest of the picture is replaced."""

    region: Region


class BuildStep(Span):
    """Elements that arrive together."""

    arrival: Arrival | None = None
    """rise: it fades in as it rises. scale: it grows from a point."""


class Build(Span):
    """Elements arrive on empty ground one after another, and stay."""

    steps: list[BuildStep]
    stagger_s: Seconds
    """The median time from one step to the next."""


class ElementMotion(Model):
    """Of the graphics and screen shots together."""

    duration_s: Seconds
    """Of those shots."""
    rest_share: Measure
    """Of that time: nothing moves, or there is only a slow drift."""
    longest_rest_s: Seconds
    busiest: Span | None = None
    """The longest stretch without a rest."""
    whole_frame_share: Measure
    """Of that time: the whole frame moves."""
    locked_share: Measure
    """Of that time: the frame plainly stays put. What is left of the two is too busy to tell."""
    groups: list[MoveGroup] = []
    """The most numerous first, but `change` last."""
    rhythm: Rhythm | None = None
    cycle: Cycle | None = None
    pinned: list[PinnedElement] = []
    """The largest first."""
    builds: list[Build] = []
    """Of the graphics shots alone."""
    swaps_s: list[Instant] = []
    """When the picture changes at once from one still state to another."""
    animated_share: Measure | None = None
    """Of that time: more than a caret or a pointer changes, other than in a swap."""
