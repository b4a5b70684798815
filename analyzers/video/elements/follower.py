"""Measures how one changing region moves. Following corners is dear, so it is done only where it can tell something."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...image.resize import Pixels, resized
from ..corners import Similarity, corner_motion

_MOST_CORNERS = 20
_MIN_CELLS = 3  # less is a caret or a pointer, and has too few corners
_FIDGET_S, _GLANCE_S, _GOING_PX = 0.7, 0.15, 1.5
_STEADY_RATIO, _STEADY_S, _STEADY_PX = 1.3, 0.08, 3
_MIN_SCROLLED_CELLS, _MIN_SCROLLED_PX, _LONGEST_SCROLLED_S, _MOST_MISMATCH = 50, 48, 0.2, 0.3


class Change(NamedTuple):
    """The part of two frames around a region."""

    before: Pixels
    now: Pixels
    own: Pixels
    """The region's own difference between them."""
    energy: float
    cells: int


class Follower:
    def __init__(self, time_s: float) -> None:
        self.followed_s = self._went_s = time_s
        self._cells, self._energy = 0, 0.0
        self._motion = Similarity()
        self._travel_px = np.zeros(4)
        """Of late."""

    def motion(self, change: Change, before_s: float, now_s: float) -> Similarity:
        since_s = now_s - self.followed_s
        # What goes nowhere, as a face does, is only glanced at until it grows.
        fidgets = now_s - self._went_s > _FIDGET_S and since_s < _GLANCE_S and change.cells <= 2 * self._cells
        if change.cells < _MIN_CELLS or fidgets:
            return Similarity()
        # While a move is slow, its difference is in proportion to its speed.
        ratio, moved_px = change.energy / (self._energy + 1e-6), _moved_px(self._motion)
        if since_s < _STEADY_S and 1 / _STEADY_RATIO < ratio < _STEADY_RATIO and np.abs(moved_px).max() < _STEADY_PX:
            return Similarity._make([*(ratio * each for each in self._motion[:4]), *self._motion[4:]])
        # Still neighbours within the tracking window would hold the element back.
        mask = np.asarray(cv2.dilate(change.own, np.ones((7, 7), np.uint8)), np.uint8)
        motion = corner_motion(change.before, change.now, _MOST_CORNERS, mask)
        if motion.inlier_share < 0.5 and change.cells >= _MIN_SCROLLED_CELLS and now_s - before_s < _LONGEST_SCROLLED_S:
            motion = _scrolled(change.before, change.now) or motion
        self._travel_px = 0.8 * self._travel_px + _moved_px(motion) * (motion.inlier_share >= 0.5)
        if np.abs(self._travel_px).max() > _GOING_PX:
            self._went_s = now_s
        self.followed_s, self._energy, self._motion = now_s, change.energy, motion
        self._cells = max(change.cells, int(0.9 * self._cells))
        return motion


def _moved_px(motion: Similarity) -> NDArray[np.float64]:
    return np.array(motion[:4]) * (1, 1, motion.radius_px, motion.radius_px)


def _scrolled(before: Pixels, now: Pixels) -> Similarity | None:
    """Tries each shift straight up or down. In a fast scroll, corners are lost or taken for those of the next row."""
    height, width = now.shape
    if height < _MIN_SCROLLED_PX:
        return None
    old, new = (resized(each, (max(width // 4, 1), height)) for each in (before, now))
    reach = height // 3
    errors = cv2.matchTemplate(old, new[reach:-reach], cv2.TM_SQDIFF).ravel()
    best = int(errors.argmin())
    if not (0 < best < 2 * reach and errors[best] < _MOST_MISMATCH * min(errors[reach], np.sort(errors)[reach // 2])):
        return None
    return Similarity(down_px=reach - best, radius_px=float(np.hypot(height, width)) / 4, inlier_share=0.5)
