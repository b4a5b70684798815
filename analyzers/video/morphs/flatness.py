"""Tells graphics from footage by pixels alone: graphics are flat, or stand perfectly still."""

from array import array
from bisect import bisect_left

import cv2
import numpy as np

from ...image.resize import Pixels

_STEP_S = 0.2
_CODEC_NOISE = 2  # grey levels
# Medians of 84 labelled clips: graphics are 0.6 to 0.97 flat; dark or letterboxed footage is up to 0.7, but moves.
_FLAT, _PARTLY_FLAT = 0.75, 0.55
_LIT_LEVEL, _LIT_FLAT = 60, 0.65
_RESTING, _MOVING = 0.003, 0.05
"""Shares of the picture that change in a step."""
_AROUND_S = 4.0
_FOOTAGE_STEPS = 15


class FlatnessMeter:
    """Feed every frame's luma."""

    def __init__(self) -> None:
        self._times_s, self._flat, self._changed = array("d"), array("f"), array("f")
        self._lit_flat, self._was_footage = array("f"), bytearray()
        self._last: Pixels | None = None
        self._footage_steps = 0

    @property
    def shows_footage(self) -> bool:
        """Whether the picture has been textured and moving for three seconds."""
        return self._footage_steps >= _FOOTAGE_STEPS

    def feed(self, luma: Pixels, time_s: float) -> None:
        if self._times_s and time_s - self._times_s[-1] < _STEP_S - 1e-3:
            return
        last, self._last = luma if self._last is None else self._last, luma
        self._times_s.append(time_s)
        flat = cv2.convertScaleAbs(cv2.Laplacian(luma, cv2.CV_16S)) <= 1
        self._flat.append(np.count_nonzero(flat) / luma.size)
        self._lit_flat.append(np.count_nonzero(flat & (luma > _LIT_LEVEL)) / luma.size)
        self._changed.append(np.count_nonzero(cv2.absdiff(luma, last) > _CODEC_NOISE) / luma.size)
        is_footage = self._flat[-1] < _PARTLY_FLAT and self._changed[-1] > _MOVING
        self._footage_steps = self._footage_steps + 1 if is_footage else 0
        self._was_footage.append(self.shows_footage)

    def showed_footage(self, time_s: float) -> bool:
        """Whether `shows_footage` held just before and just after that time."""
        after = bisect_left(self._times_s, time_s)
        return all(self._was_footage[max(0, after - 1) : after + 1])

    def looks_graphic(self, time_s: float) -> bool:
        """Judges the seconds on both sides of that time."""
        first, after = np.searchsorted(self._times_s, (time_s - _AROUND_S, time_s + _AROUND_S))
        near = slice(max(0, first - 1), after + 1)
        flat, resting = np.median(self._flat[near]), np.mean(np.array(self._changed[near]) < _RESTING)
        is_flat = flat > _FLAT or np.median(self._lit_flat[near]) > _LIT_FLAT
        return bool(is_flat or (flat > _PARTLY_FLAT and resting > 0.25) or resting > 0.5)
