"""The transition finder, as a detector for PySceneDetect."""

import cv2
import numpy as np
from scenedetect import FrameTimecode, SceneDetector

from ...briefs.models.editing import Transition
from .cuts import CutsAnalyser, split_into_shots
from .frame import ArrayFrame, Timeline


class ShotDetector(SceneDetector):
    """Finds cuts and gradual transitions for `scenedetect.detect` or a `SceneManager`, and passes over flashes.

    A gradual transition is split at its middle. Boundaries are given after the last frame, so a `SceneManager`'s
    `callback` is not called for them. The detector can then be used on another video.
    """

    def __init__(self) -> None:
        super().__init__()
        self.transitions: list[Transition] = []
        """The typed transitions of the last video."""
        self._restart()

    def _restart(self) -> None:
        self._finder = CutsAnalyser()
        self._timecodes: list[FrameTimecode] = []

    def process_frame(self, timecode: FrameTimecode, frame_img: np.ndarray) -> list[FrameTimecode]:
        """Takes the next frame, in BGR."""
        pixels = np.asarray(cv2.cvtColor(frame_img, cv2.COLOR_BGR2RGB), np.uint8)
        frame = ArrayFrame(len(self._timecodes), timecode.seconds, pixels)
        self._finder.feed(frame)
        self._timecodes.append(timecode)
        return []

    def post_process(self, timecode: FrameTimecode) -> list[FrameTimecode]:
        """Gives the first frame of every shot but the first."""
        finder, timecodes = self._finder, self._timecodes
        self._restart()
        self.transitions = []
        if not timecodes:
            return []
        timeline = Timeline(np.array([each.seconds for each in (*timecodes, timecodes[-1] + 1)]))
        found, shots = split_into_shots(finder.finish(timeline), timeline)
        for transition in found:  # the finder counts the frames that it was fed, and some may have been skipped
            transition.first_frame = timecodes[transition.first_frame].frame_num
            transition.last_frame = timecodes[transition.last_frame].frame_num
        self.transitions = found
        return [timecodes[shot.first_frame] for shot in shots[1:]]
