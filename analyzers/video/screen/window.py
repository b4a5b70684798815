"""Finds a window or slide that floats on a backdrop: four long edges, and nothing to read outside them."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.screen import FloatingWindow
from ...image.resize import Pixels
from ..frame import Frame, Timeline

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels of `Frame.luma`."""

_STEP_S = 0.99
_EDGE_GREY, _WRITING_GREY = 6, 60
_MIN_EDGE_SHARE = 0.85
_WIDEST_MARGIN, _NARROWEST_PX, _OFF_CENTRE = 0.22, 2, 0.05
_MOST_WRITING_SHARE = 0.01
_SAME_PX = 3
_MIN_TIME_SHARE = 0.45
_PLAIN_RGB = 10  # between the backdrop's tenth and ninetieth percentiles


class WindowFinder:
    def __init__(self) -> None:
        self._latest_s = -np.inf
        self._boxes: list[Box | None] = []
        self._times_s: list[float] = []
        self._backdrops: dict[Box, tuple[str, bool]] = {}
        self._size = 1, 1

    def feed(self, frame: Frame) -> None:
        if frame.time_s - self._latest_s < _STEP_S:
            return
        self._latest_s, self._size = frame.time_s, frame.luma.shape[::-1]
        if box := _box(frame.luma):
            box = next((each for each in self._backdrops if np.abs(np.subtract(each, box)).max() <= _SAME_PX), box)
            if box not in self._backdrops or self._boxes.count(box) == 2:  # by then it has faded in
                self._backdrops[box] = _backdrop(frame.rgb(self._size), box)
        self._boxes.append(box)
        self._times_s.append(frame.time_s)

    def finish(self, timeline: Timeline) -> FloatingWindow | None:
        end_s = timeline.edges_s[-1]
        held_s = dict.fromkeys(self._backdrops, 0.0)
        for box, length_s in zip(self._boxes, np.diff([*self._times_s, end_s]), strict=True):
            if box:
                held_s[box] += length_s
        box = max(held_s, key=held_s.__getitem__, default=None)
        if box is None or (share := held_s[box] / (end_s - self._times_s[0])) < _MIN_TIME_SHARE:
            return None
        left, top, right, bottom = np.divide(box, self._size * 2)
        color, is_plain = self._backdrops[box]
        return FloatingWindow(region=(left, top, right, bottom), share=share, backdrop=color, is_on_plain=is_plain)


def _box(luma: Pixels) -> Box | None:
    down, across = _edges(luma), _edges(luma.T)
    rows, columns = _sides(down), _sides(across)
    if rows is None or columns is None:
        return None
    (top, bottom), (left, right) = rows, columns
    # Each edge runs nearly to the corners, which may be round.
    lines = down[[top - 1, bottom - 2], left:right], across[[left - 1, right - 2], top:bottom]
    edges = np.concatenate([each.mean(axis=1) for each in lines])
    writing = cv2.convertScaleAbs(cv2.Laplacian(luma, cv2.CV_16S)) > _WRITING_GREY
    outside = _outside(luma.shape, (left, top, right, bottom))
    if edges.min() < _MIN_EDGE_SHARE or writing[outside].sum() > _MOST_WRITING_SHARE * outside.sum():
        return None
    return left, top, right, bottom


def _edges(luma: Pixels) -> NDArray[np.bool_]:
    """Marks a sharp step into or out of each row but the outermost. A shadow's even slope is none."""
    bend = np.abs(np.diff(luma.astype(np.int16), 2, axis=0)) > _EDGE_GREY
    bend[1:-1] |= bend[:-2] & bend[2:]  # a step that is blurred evenly has no bend at its middle
    return bend


def _sides(edges: NDArray[np.bool_]) -> tuple[int, int] | None:
    """Gives the first row within the outermost straight edges, and the row after the last."""
    length, breadth = edges.shape
    lines = np.flatnonzero(edges[:, breadth // 4 : -breadth // 4].mean(axis=1) >= 0.95)
    if not len(lines):
        return None
    margins = int(lines[0]) + 1, length - int(lines[-1])
    is_framed = min(margins) >= _NARROWEST_PX and max(margins) <= _WIDEST_MARGIN * length
    return (margins[0], length + 2 - margins[1]) if is_framed and np.ptp(margins) <= _OFF_CENTRE * length else None


def _outside(shape: tuple[int, ...], box: Box) -> NDArray[np.bool_]:
    outside = np.ones(shape[:2], bool)
    outside[box[1] - 1 : box[3] + 1, box[0] - 1 : box[2] + 1] = False
    return outside


def _backdrop(rgb: Pixels, box: Box) -> tuple[str, bool]:
    """Gives its median colour, and whether it is plain."""
    low, usual, high = np.percentile(rgb[_outside(rgb.shape, box)], (10, 50, 90), axis=0)
    return "#" + bytes(usual.astype(np.uint8)).hex(), bool((high - low).max() <= _PLAIN_RGB)
