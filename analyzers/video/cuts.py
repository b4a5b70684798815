"""The `cuts` stage: typed transitions, and the shots between them."""

from ...briefs.models.editing import Effect, Transition
from ...briefs.models.video import Shot
from .frame import Frame, Timeline
from .motion import MotionMeter
from .transitions import Edits, TransitionFinder


class CutsAnalyser:
    def __init__(self) -> None:
        self._meter, self._finder = MotionMeter(), TransitionFinder()

    def feed(self, frame: Frame) -> None:
        self._finder.feed(frame, self._meter.measure(frame))

    def finish(self, timeline: Timeline) -> Edits:
        return self._finder.finish(timeline)


def split_into_shots(edits: Edits, timeline: Timeline) -> tuple[list[Transition], list[Shot]]:
    """Gives the transitions, and the shots that tile the clip. A gradual transition is split at its middle."""
    middles = {(join.first_frame + join.last_frame + 1) // 2 - timeline.first_frame for join in edits.transitions}
    starts = sorted({0, *middles})
    spans = zip(starts, [*starts[1:], len(timeline)], strict=True)
    return edits.transitions, [Shot(**timeline.span(first, after - 1)) for first, after in spans if after > first]


def edit_effects(edits: Edits) -> list[Effect]:
    """Gives the flashes, whips, punch-ins and end fades that were found along with the transitions."""
    return edits.effects
