"""The `cuts` and camera stages in one, for frames that come from no study."""

from typing import NamedTuple

from ...briefs.models.editing import Effect, Transition
from ...briefs.models.video import Shot
from .camera_stage import CameraAnalyser
from .cuts import CutsAnalyser, split_into_shots
from .frame import Frame, Timeline


class ShotFindings(NamedTuple):
    transitions: list[Transition]
    effects: list[Effect]
    shots: list[Shot]
    """With spans and camera moves only."""


class ShotsAnalyser:
    def __init__(self) -> None:
        self._cuts, self._camera = CutsAnalyser(), CameraAnalyser()

    def feed(self, frame: Frame) -> None:
        self._cuts.feed(frame)
        self._camera.feed(frame)

    def finish(self, timeline: Timeline) -> ShotFindings:
        edits = self._cuts.finish(timeline)
        transitions, shots = split_into_shots(edits, timeline)
        moves, effects = self._camera.finish(timeline, shots, transitions, edits.effects)
        for shot, camera in zip(shots, moves, strict=True):
            shot.camera = camera
        return ShotFindings(transitions, effects, shots)
