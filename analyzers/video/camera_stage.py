"""The stage that gives each shot its camera moves, and finds the effects that depend on them."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...briefs.models.camera import CameraMove
from ...briefs.models.editing import Effect, Transition
from ...briefs.models.video import Shot
from .camera.canvas import canvas_moves
from .camera.hand import without_stray_handheld
from .camera.moves import camera_moves
from .camera.tracker import CameraTracker
from .effects import EffectFinder
from .frame import Frame, Timeline
from .motion import MotionMeter

_OF_FOOTAGE = ("shake", "freeze")


class CameraAnalyser:
    def __init__(self) -> None:
        self._meter, self._effects = MotionMeter(), EffectFinder()
        self._camera: CameraTracker | None = None

    def feed(self, frame: Frame) -> None:
        motion = self._meter.measure(frame)
        self._camera = self._camera or CameraTracker(frame)
        self._camera.feed(frame, motion)
        self._effects.feed(frame, motion)

    def finish(
        self, timeline: Timeline, shots: Sequence[Shot], transitions: Sequence[Transition], effects: Sequence[Effect]
    ) -> tuple[list[list[CameraMove]], list[Effect]]:
        """Gives each shot's moves, and `effects` with those found here."""
        if self._camera is None:
            return [], list(effects)
        spans = [(shot.first_frame - timeline.first_frame, shot.last_frame - timeline.first_frame) for shot in shots]
        usable = _carries_on(transitions, effects, timeline)
        path = self._camera.finish([first for first, _ in spans])
        moves = [camera_moves(path, timeline, first, last, usable) for first, last in spans]
        moves = [canvas_moves(own, shot) if shot.is_designed else own for own, shot in zip(moves, shots, strict=True)]
        moves = without_stray_handheld(moves, shots)
        starts = [shot.first_frame for shot in shots]
        found = [
            effect
            for effect in self._effects.finish(timeline, path, usable)
            if effect.type not in _OF_FOOTAGE or not shots[bisect_right(starts, effect.first_frame) - 1].is_designed
        ]
        return moves, sorted([*effects, *found], key=lambda effect: effect.first_frame)


def _carries_on(transitions: Sequence[Transition], effects: Sequence[Effect], timeline: Timeline) -> NDArray[np.bool_]:
    """For each frame, whether it is the same view as the one before, in the same light."""
    usable = np.ones(len(timeline), bool)
    usable[0] = False
    for edit in [*transitions, *(effect for effect in effects if effect.type == "flash")]:
        first, last = edit.first_frame - timeline.first_frame, edit.last_frame - timeline.first_frame
        # The frame after a gradual one is compared with its last, mixed frame.
        usable[first : last + (1 if edit.type == "cut" else 2)] = False
    return usable
