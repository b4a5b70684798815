"""Black bars above and below the picture, or beside it."""

from array import array
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..numeric.runs import runs
from .frame import Frame, Timeline

_BLACK_LUMA = 12  # encoders leave bars a few levels above 0
_EDGE_LIT_SHARE = 0.8  # a bar ends in a straight edge across the frame; a card on black does not reach that far
_BAR_LIT_SHARE = 0.45  # subtitles and logos set in a bar light less of a row than this
_TITLE_ROW_SHARE = 0.06  # a bold title in a bar lights more, but only for rows as tall as its letters
_MIN_BAR_SHARE = 0.02
_MAX_BAR_SHARE = 0.4
_MIN_EVIDENCE_S = 0.3


@dataclass(frozen=True)
class Bars:
    """Bars on two opposite sides, over a run of positions."""

    first: int
    last: int
    sideways: bool
    share: float
    """Of the frame's height (or width, when sideways) that one bar takes."""


class BarFinder:
    def __init__(self) -> None:
        # For rows, then columns: the dark depth from the nearer side, and whether it ends in a straight edge.
        self._depths = (array("h"), array("h"))
        self._edged = (array("b"), array("b"))
        self._lengths = (1, 1)

    def feed(self, frame: Frame) -> None:
        lit = cv2.threshold(frame.luma, _BLACK_LUMA, 1, cv2.THRESH_BINARY)[1]
        self._lengths = lit.shape[:2]
        for axis, length in enumerate(self._lengths):
            across = self._lengths[1 - axis]
            counts = cv2.reduce(lit, 1 - axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel()
            bar_limit = _BAR_LIT_SHARE * across
            depth, edged = 0, False
            if counts[0] < bar_limit and counts[-1] < bar_limit:
                title_rows = np.ones((2 * round(_TITLE_ROW_SHARE * length / 2) + 1, 1), np.uint8)
                is_lit = (counts >= bar_limit).astype(np.uint8)[:, None]
                picture = np.flatnonzero(cv2.morphologyEx(is_lit, cv2.MORPH_OPEN, title_rows))
                near, far = (int(picture[0]), length - 1 - int(picture[-1])) if len(picture) else (length, length)
                depth = min(near, far)
                if 2 <= depth < _MAX_BAR_SHARE * length:
                    edged = abs(near - far) <= 2 and _is_edge(counts, near, far, across)
            self._depths[axis].append(depth)
            self._edged[axis].append(edged)

    def finish(self, timeline: Timeline) -> list[Bars]:
        found: list[Bars] = []
        durations_s = np.diff(timeline.edges_s)
        for axis, length in enumerate(self._lengths):
            depths, edged = np.array(self._depths[axis]), np.array(self._edged[axis], bool)
            free = np.ones(len(depths), bool)
            seen_s = np.bincount(depths[edged], durations_s[edged])
            for depth in np.argsort(-seen_s)[: np.count_nonzero(seen_s >= _MIN_EVIDENCE_S / 2)]:
                if depth < _MIN_BAR_SHARE * length:
                    continue
                # Dark frames neither show bars nor rule them out, so they stay within a run.
                alike = np.abs(depths - depth) <= 1
                for first, last in runs(free & (alike | ((depths > depth) & ~edged))):
                    shown = np.flatnonzero((edged & alike)[first : last + 1]) + first
                    if durations_s[shown].sum() >= _MIN_EVIDENCE_S:
                        free[first : last + 1] = False
                        found.append(Bars(first, last, bool(axis), float(depths[shown].mean()) / length))
        return sorted(found, key=lambda bars: bars.first)


def _is_edge(counts: NDArray[np.number], near: int, far: int, across: int) -> bool:
    sides = ((counts, near), (counts[::-1], far))
    return any(side[at + 1] >= _EDGE_LIT_SHARE * across for side, at in sides) and all(
        side[at + 1] - side[at - 2] >= _BAR_LIT_SHARE * across / 2 for side, at in sides
    )
