"""Motion blur, which tells a whip from a push or from quick cuts."""

from array import array

import cv2
import numpy as np

from ...image.resize import Pixels
from .trace import LabelledSpan

_SHARP_STEPS = 6
"""How far from a whip the picture is looked for at its sharpest."""
# In logarithms. Labelled whips lose 0.7 and more of their sharpness in two steps; pushes and cuts, under 0.35.
_BLURRED, _STREAKED, _SMEARED = 0.5, 0.6, 0.8


class BlurMeter:
    """Feed the luma of every step."""

    def __init__(self) -> None:
        self._sharpness = array("f")

    def feed(self, luma: Pixels) -> None:
        contrast = cv2.meanStdDev(luma)[1].item() + 2
        for across, down in ((2, 0), (0, 2)):
            curvature = cv2.norm(cv2.Sobel(luma, cv2.CV_16S, across, down, ksize=1), cv2.NORM_L1) / luma.size
            self._sharpness.append((curvature + 0.1) / contrast)

    def is_blurred(self, run: LabelledSpan) -> bool:
        """Whether at least two of the steps are far less sharp than the picture on both sides."""
        return int(np.count_nonzero(self.losses(run) > _BLURRED)) >= 2

    def is_streaked(self, run: LabelledSpan) -> bool:
        """Whether they are blurred along one axis."""
        return self.is_blurred(run) and int(np.count_nonzero(self.streaks(run) > _STREAKED)) >= 2

    def is_smeared_at(self, run: LabelledSpan, cut: int) -> bool:
        """Whether it is heavily streaked on both sides of that step. A speed ramp is sharp on at least one."""
        streaks = self.streaks(run)[max(0, cut - run.first - 1) :][:2]
        return len(streaks) == 2 and bool(streaks.min() > _SMEARED)

    def losses(self, run: LabelledSpan) -> np.ndarray:
        """The log of the sharpness that each step lacks, along the axis that lacks more."""
        return self._losses(run).max(axis=1)

    def streaks(self, run: LabelledSpan) -> np.ndarray:
        """How much more each step lacks along one axis than along the other."""
        return np.ptp(self._losses(run), axis=1)

    def _losses(self, run: LabelledSpan) -> np.ndarray:
        sharpness = np.frombuffer(self._sharpness, np.float32).reshape(-1, 2)
        before = sharpness[max(0, run.first - _SHARP_STEPS) : run.first + 1].max(axis=0)
        after = sharpness[run.last : run.last + _SHARP_STEPS + 1].max(axis=0)
        return np.log(np.minimum(before, after) / sharpness[run.steps])
