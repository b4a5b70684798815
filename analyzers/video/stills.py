"""Keeps a picture of everything that happens, so that keyframes can be chosen once the shots are known."""

import tempfile
from bisect import bisect_left
from collections import deque
from dataclasses import dataclass
from threading import Lock
from typing import Self

import cv2

from ..image.resize import Pixels, decoded_rgb
from .frame import Frame, Timeline

STILL_SIDE_PX = 768
_JPEG_QUALITY = 85
_CHANGED_LUMA = 14  # above compression noise and film grain once the frame is shrunk
_REST_AREA = 0.001  # a blinking caret or a pointer is smaller
_MIN_REST_S = 0.25  # longer than a drawing is held in animation
_MOMENT_AREA = 0.003  # about one short word of a title
_DRIFT_AREA = 0.05
_DRIFT_STEP_S = 0.5
_RECENT_STEPS = 5
_SETTLING_S = 0.12
"""A rest's still is at least this far from its ends, where a move eases out or the next one creeps in."""
_LONGEST_WAIT_S, _SLOWING = 0.4, 0.85
"""A still that is due waits while the picture moves faster than it just did, or is plainly slowing."""


@dataclass(frozen=True)
class CandidateFrame:
    position: int
    novelty: float
    """Share of the picture that differs from the still before."""
    offset: int
    size_bytes: int
    unrest: float = 0
    """How fast the picture was changing, in mean grey levels a frame."""
    detail: float = 1
    """The mean size of the Laplacian, in grey levels."""


@dataclass(frozen=True)
class Hold:
    """Frames in which nothing changes."""

    first: int
    last: int
    area: float
    """Share of the picture that differs from the end of the rest before."""
    still: CandidateFrame | None
    """A frame near its end, when that shows something new."""


def _changed_area(before: Pixels, after: Pixels) -> float:
    changed = cv2.threshold(cv2.absdiff(before, after), _CHANGED_LUMA, 1, cv2.THRESH_BINARY)[1]
    return cv2.countNonZero(changed) / changed.size


def jpeg_of(frame: Frame) -> bytes:
    bgr = cv2.cvtColor(frame.picture(STILL_SIDE_PX), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


class StillKeeper:
    """Stills wait in a nameless temporary file, so memory does not grow with the clip."""

    def __init__(self) -> None:
        self.stills: list[CandidateFrame] = []
        self.rests: list[Hold] = []
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 - lives until close()
        self._reading = Lock()
        self._position = -1
        self._previous: Frame | None = None
        self._steps: deque[float] = deque(maxlen=_RECENT_STEPS)
        self._levels: deque[float] = deque([0], maxlen=2 * _RECENT_STEPS)
        self._settled: deque[tuple[int, Frame]] = deque(maxlen=2)
        self._last_still: tuple[float, Pixels] | None = None
        self._latest: tuple[float, Pixels] | None = None  # as `_last_still`, but spares count
        self._quiet_since: tuple[int, float, Pixels] | None = None
        self._rested: Pixels | None = None
        self._unsettled = True  # the last still is a shot's first frame, so a better one follows

    def feed(self, frame: Frame) -> None:
        self._position += 1
        previous, self._previous = self._previous, frame
        if previous is None or self._quiet_since is None or self._last_still is None:
            self._quiet_since = (0, frame.time_s, frame.luma)
            self._keep(frame, 0, unrest=255)  # not known, so any other still is preferred
            return
        step = _changed_area(previous.luma, frame.luma)
        self._levels.append(cv2.norm(previous.luma, frame.luma, cv2.NORM_L1) / frame.luma.size)
        anchor = self._quiet_since[2]
        if (step if anchor is previous.luma else _changed_area(anchor, frame.luma)) > _REST_AREA:
            self._end_rest(previous, self._position - 1, frame.time_s)
            self._quiet_since = (self._position, frame.time_s, frame.luma)
            self._settled.clear()
        elif frame.time_s - (self._settled[-1][1].time_s if self._settled else self._quiet_since[1]) >= _SETTLING_S:
            self._settled.append((self._position, frame))
        # Anything that may be a cut is kept, so that the shortest shot has a picture.
        jumped = step > _DRIFT_AREA and step > 1.3 * max(self._steps, default=0)
        self._steps.append(step)
        still_s, still_luma = self._last_still
        late_s = frame.time_s - still_s - _DRIFT_STEP_S
        due = late_s >= 0 and (late_s >= _LONGEST_WAIT_S or self._is_steady())
        if jumped or (due and (self._unsettled or _changed_area(still_luma, frame.luma) > _DRIFT_AREA)):
            self._unsettled = jumped
            self._keep(frame, self._position, self._unrest())
        elif due and self._wants_a_spare(frame):
            self._keep(frame, self._position, self._unrest(), is_spare=True)

    def finish(self, timeline: Timeline) -> Self:
        if self._previous is not None:
            self._end_rest(self._previous, self._position, float(timeline.edges_s[-1]))
        return self

    def jpeg(self, still: CandidateFrame) -> bytes:
        with self._reading:
            self._spool.seek(still.offset)
            return self._spool.read(still.size_bytes)

    def picture(self, still: CandidateFrame) -> Pixels:
        return decoded_rgb(self.jpeg(still))

    def close(self) -> None:
        self._spool.close()

    def _unrest(self) -> float:
        return max([*self._levels][-2:])  # one of them may be a repeated frame

    def _is_steady(self) -> bool:
        before = max([*self._levels][-5:-3], default=0)
        return _SLOWING * before - 0.05 < self._unrest() < before / _SLOWING + 0.05

    def _wants_a_spare(self, frame: Frame) -> bool:
        """Small type that creeps neither rests nor drifts, and would leave its shot with no still."""
        assert self._latest is not None
        latest_s, luma = self._latest
        return frame.time_s - latest_s >= _DRIFT_STEP_S and _changed_area(luma, frame.luma) > _MOMENT_AREA

    def _end_rest(self, last: Frame, position: int, end_s: float) -> None:
        assert self._quiet_since is not None
        first, start_s, anchor = self._quiet_since
        if end_s - start_s < _MIN_REST_S:
            return
        area = 1.0 if self._rested is None else _changed_area(self._rested, anchor)
        self._rested = last.luma
        at, frame = self._settled[0] if self._settled else (position, last)
        self.rests.append(Hold(first, position, area, self._keep(frame, at) if area >= _MOMENT_AREA else None))

    def _keep(self, frame: Frame, position: int, unrest: float = 0, *, is_spare: bool = False) -> CandidateFrame:
        """A spare adds no novelty, or a swaying head would pass for a picture that keeps changing."""
        index = bisect_left(self.stills, position, key=lambda still: still.position)
        if index < len(self.stills) and self.stills[index].position == position:
            return self.stills[index]
        novelty = 0 if is_spare else _changed_area(self._last_still[1], frame.luma) if self._last_still else 1.0
        offset = self._spool.seek(0, 2)
        detail = cv2.norm(cv2.Laplacian(frame.half_luma, cv2.CV_16S), cv2.NORM_L1) / frame.half_luma.size
        still = CandidateFrame(position, novelty, offset, self._spool.write(jpeg_of(frame)), unrest, detail)
        self.stills.insert(index, still)
        self._latest = (frame.time_s, frame.luma)
        if not is_spare:
            self._last_still = self._latest
        return still
