"""The `elements` stage: is fed every frame, and names the moves once the shots and their media are known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.editing import Transition
from ....briefs.models.element_motion import ElementMotion, ElementMove
from ....briefs.models.video import Shot
from ..frame import Frame, Timeline
from .builds import find_builds
from .cycle import RATE_HZ, find_cycle, layout_sketch
from .drift import DriftTracker
from .history import DetailHistory
from .joining import joined, with_drifts
from .moves import Canvas, moves_of
from .pinned import PinnedFinder
from .regions import RegionTracker, Steps
from .summary import summarise

_STEP_S = 0.028  # every frame up to 30 a second, and every other at 50 or 60
# What has changed widely for this long without a rest gets a third of the effort.
_RESTLESS_S, _RESTLESS_SHARE, _RESTLESS_STEP_S = 3.0, 0.1, 0.095
# With little flat ground too, it is footage: 48 of 51 designed clips had over 0.3 of it, and 8 of 39 others.
_FOOTAGE_S, _FLAT_GREY, _FOOTAGE_FLAT_SHARE, _FOOTAGE_STEP_S = 1.5, 1.2, 0.3, 0.39
_PINNED_STEP_S = 0.49


@dataclass(frozen=True)
class ElementTraces:
    """What was kept of the frames, for the stage that reads a screen."""

    steps: Steps
    canvas: Canvas
    history: DetailHistory


class _Watchers:
    def __init__(self, frame: Frame) -> None:
        self.regions = RegionTracker(0, frame.time_s, frame.luma)
        self.drift = DriftTracker(self.regions.latest)
        self.pinned = PinnedFinder(frame.half_luma, frame.time_s)
        self.history = DetailHistory(frame.time_s, frame.luma)
        self.sketches = bytearray()
        self._sketched = 0
        self._start_s = self._pinned_s = frame.time_s
        self._restless_s = 0.0
        self._is_footage = False

    def feed(self, position: int, frame: Frame) -> None:
        before = self.regions.latest
        step_s = frame.time_s - before.time_s
        least_s = _RESTLESS_STEP_S if self._restless_s > _RESTLESS_S else _STEP_S
        self.history.feed(frame.time_s, frame.luma, self._is_footage)
        if step_s < (_FOOTAGE_STEP_S if self._is_footage else least_s):
            return
        self.sketch_until(frame.time_s)
        self.regions.feed(position, frame.time_s, frame.luma)
        is_restless = self.regions.changed_share > _RESTLESS_SHARE
        self._restless_s = min(max(self._restless_s + step_s * (1 if is_restless else -4), 0), _RESTLESS_S + 0.5)
        detail = self.regions.latest.detail
        is_textured = np.count_nonzero(detail < _FLAT_GREY) < _FOOTAGE_FLAT_SHARE * detail.size
        self._is_footage = bool(is_textured and self._restless_s > _FOOTAGE_S)
        self.drift.feed(self.regions.latest)
        if frame.time_s - self._pinned_s >= _PINNED_STEP_S:
            self.pinned.feed(frame.half_luma, frame.time_s)
            self._pinned_s = frame.time_s

    def sketch_until(self, time_s: float) -> int:
        """Returns how many sketches there are."""
        if (due := int((time_s - self._start_s) * RATE_HZ) - self._sketched) > 0:
            self.sketches += layout_sketch(self.regions.latest.detail) * due
            self._sketched += due
        return self._sketched


class ElementTracker:
    def __init__(self) -> None:
        self._watchers: _Watchers | None = None
        self._position = -1

    def feed(self, frame: Frame) -> None:
        self._position += 1
        self._watchers = self._watchers or _Watchers(frame)
        self._watchers.feed(self._position, frame)

    def finish(
        self, timeline: Timeline, shots: Sequence[Shot], transitions: Sequence[Transition]
    ) -> tuple[ElementMotion, list[list[ElementMove]], ElementTraces] | None:
        """Gives the summary, each shot's moves and the traces. None if no shot is graphics or a screen."""
        graphics = [index for index, shot in enumerate(shots) if shot.is_designed]
        if not (watchers := self._watchers) or not graphics:
            return None
        canvas = Canvas(timeline.edges_s, watchers.regions.latest.luma.shape[::-1])
        takes = _takes(timeline, shots, transitions)
        found: list[ElementMove] = []
        for track in watchers.regions.tracks():
            track = track[(takes[track["now"]] > 0) & (takes[track["now"]] == takes[track["before"]])]
            for part in np.split(track, np.flatnonzero(np.diff(takes[track["now"]])) + 1) if len(track) else []:
                found += moves_of(part, canvas)
        found = joined(found)
        found = with_drifts(found, list(watchers.drift.moves(canvas, takes, found)))
        moves: list[list[ElementMove]] = [[] for _ in shots]
        ends_s = np.array([shot.end_s for shot in shots[:-1]])
        for move in found:
            moves[np.searchsorted(ends_s, (move.start_s + move.end_s) / 2)].append(move)

        summary = summarise([shots[index] for index in graphics], [moves[index] for index in graphics], transitions)
        start_s, end_s = timeline.edges_s[[0, -1]]
        times_s = start_s + np.arange(watchers.sketch_until(end_s)) / RATE_HZ
        cycle = find_cycle(bytes(watchers.sketches), start_s, np.isin(np.searchsorted(ends_s, times_s), graphics))
        # What repeats without a move, such as a caret, is too slight to count.
        if cycle and sum(cycle.start_s <= move.start_s <= cycle.end_s for move in found) >= cycle.count:
            summary.cycle = cycle
        if summary.duration_s > (end_s - start_s) / 2:
            summary.pinned = watchers.pinned.finish(end_s - start_s)
        summary.builds = [
            build
            for shot in shots
            if shot.medium == "graphics"
            for maps, from_s in watchers.history.maps(shot)
            for build in find_builds(maps, from_s)
        ]
        swaps_s, animated_share = watchers.history.stillness([shots[index] for index in graphics])
        summary.swaps_s, summary.animated_share = [round(time_s, 2) for time_s in swaps_s], round(animated_share, 4)
        return summary, moves, ElementTraces(watchers.regions.steps, canvas, watchers.history)


def _takes(timeline: Timeline, shots: Sequence[Shot], transitions: Sequence[Transition]) -> NDArray[np.intp]:
    """Gives each frame its shot's number from 1; but 0 in footage, and within a transition other than a cut."""
    takes, origin = np.zeros(len(timeline), np.intp), timeline.first_frame
    for number, shot in enumerate(shots, 1):
        takes[shot.first_frame - origin : shot.last_frame - origin + 1] = number * shot.is_designed
    for join in transitions:
        if join.type not in ("cut", "morph"):
            takes[join.first_frame - origin : join.last_frame - origin + 1] = 0
    return takes
