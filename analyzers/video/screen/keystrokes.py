"""Finds typing and bars that grow: small changes that step rightwards along one row, and leave something behind."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from ....briefs.models.screen import DrawnLine
from ...image.resize import Pixels

# Pixels are those of `Frame.luma`; lengths in heights are of the line.
_MIN_GREY = 12
_MOST_CHANGED_SHARE, _MOST_MARKS = 0.05, 8
_LOWEST_PX, _TALLEST_PX = 2, 24
_WIDEST_HEIGHTS, _GAP_HEIGHTS, _STRIDE_HEIGHTS = 4, 2, 1.5
_PAUSE_S = 1.2
_MIN_KEYS, _MIN_S, _MIN_HEIGHTS, _MIN_PX = 6, 0.3, 3, 14
_MIN_INKED_SHARE = 0.6
_MIN_TEXTURE, _MOST_BAR_TEXTURE = 0.2, 0.06  # change from one column to the next, over the ink
_CARET_PX, _MOST_UNSETTLED = 6, 0.15
_JOIN = np.ones((1, 3), np.uint8)


@dataclass
class _Line:
    start_s: float
    before: Pixels
    left: int
    end_s: float
    pictures: list[Pixels] = field(default_factory=list)
    """After each key."""
    fronts: list[int] = field(default_factory=list)
    rows: list[tuple[int, int]] = field(default_factory=list)

    def takes(self, left: int, top: int, width: int, height: int) -> bool:
        first_top, first_bottom = self.rows[len(self.rows) // 2]
        shared = min(first_bottom, top + height) - max(first_top, top)
        reach = _GAP_HEIGHTS * max(height, 3)
        is_at_front = left - reach <= self.fronts[-1] <= left + width + reach
        return is_at_front and shared >= 0.5 * max(height, first_bottom - first_top)


class TypingFinder:
    def __init__(self) -> None:
        self._previous: Pixels | None = None
        self._open: list[_Line] = []
        self._lines: list[tuple[bool, DrawnLine]] = []

    def feed(self, time_s: float, luma: Pixels) -> None:
        before, self._previous = luma if self._previous is None else self._previous, luma
        self._close(time_s)
        for left, top, width, height in _marks(before, luma):
            line = next((each for each in self._open if each.takes(left, top, width, height)), None)
            if line is None:
                self._open.append(line := _Line(time_s, before, left, time_s))
            if not line.fronts or left + width > line.fronts[-1]:
                line.end_s = time_s
                line.pictures.append(luma)
                line.fronts.append(left + width)
                line.rows.append((top, top + height))

    def finish(self) -> tuple[list[DrawnLine], list[DrawnLine]]:
        """Gives the typed lines, and the bars."""
        self._close(np.inf)
        lines = sorted(self._lines, key=lambda each: each[1].start_s)
        return [line for is_typed, line in lines if is_typed], [line for is_typed, line in lines if not is_typed]

    def _close(self, time_s: float) -> None:
        # One mark alone is forgotten sooner, so that few are open at once.
        ended = [time_s - line.end_s > (_PAUSE_S if len(line.fronts) > 1 else _PAUSE_S / 3) for line in self._open]
        self._lines += filter(None, (_drawn(line) for line, ends in zip(self._open, ended, strict=True) if ends))
        self._open = [line for line, ends in zip(self._open, ended, strict=True) if not ends]


def _marks(before: Pixels, now: Pixels) -> list[cv2.typing.Rect]:
    """Gives the boxes of the changes that are the size of a few letters."""
    changed = cv2.threshold(cv2.absdiff(before, now), _MIN_GREY, 1, cv2.THRESH_BINARY)[1]
    if not 0 < cv2.countNonZero(changed) <= _MOST_CHANGED_SHARE * changed.size:
        return []
    outlines = cv2.findContours(cv2.dilate(changed, _JOIN), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = map(cv2.boundingRect, outlines) if len(outlines) <= 4 * _MOST_MARKS else []
    marks = [box for box in boxes if _LOWEST_PX <= box[3] <= _TALLEST_PX and box[2] - 2 <= _WIDEST_HEIGHTS * box[3]]
    return marks if len(marks) <= _MOST_MARKS else []


def _drawn(line: _Line) -> tuple[bool, DrawnLine] | None:
    """Gives whether it is writing rather than a bar, and the line; or None if it is neither."""
    if len(line.fronts) < _MIN_KEYS or line.end_s - line.start_s < _MIN_S:
        return None
    top, bottom = np.median(line.rows, axis=0).astype(int)
    height, right = bottom - top, line.fronts[-1]
    if right - line.left < max(_MIN_PX, _MIN_HEIGHTS * height):
        return None
    pictures = line.before, *line.pictures
    strips = np.array([each[top:bottom, line.left + 1 : right - 2] for each in pictures], np.int16)
    before, after = strips[0], strips[-1]
    ink = np.abs(after - before)
    # A typed letter is final at once, and nothing shows ahead of it. What fades, scales or slides in is not so.
    behind_px = np.array(line.fronts)[:, None] - np.arange(line.left + 1, right - 2)
    just_behind = (behind_px > _CARET_PX) & (behind_px <= _CARET_PX + 2 * height)
    for zone, ought in ((just_behind, after), (behind_px < 0, before)):
        if np.abs(strips[1:] - ought).mean(axis=1)[zone].sum() > _MOST_UNSETTLED * ink.mean() * zone.sum():
            return None
    inked_share = (ink.max(axis=0) > _MIN_GREY).mean()
    old, new = (np.abs(np.diff(each, axis=1)).mean() for each in (before, after))
    is_writing = inked_share >= _MIN_INKED_SHARE and new - old >= _MIN_TEXTURE * ink.mean()
    is_writing &= np.median(np.diff(line.fronts)) <= _STRIDE_HEIGHTS * height
    if not (is_writing or (inked_share > 0.9 and new < _MOST_BAR_TEXTURE * ink.mean())):
        return None
    rows, columns = line.before.shape
    region = line.left / columns, top / rows, right / columns, bottom / rows
    return bool(is_writing), DrawnLine(start_s=line.start_s, end_s=line.end_s, region=region)
