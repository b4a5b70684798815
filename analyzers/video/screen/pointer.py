"""Finds a pointer by its conduct: one small thing that travels in strokes, each from where the last one ended."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.base import Span
from ....briefs.models.screen import Pointer
from ...image.resize import Pixels

# Pixels are those of `Frame.luma`, where a pointer of the usual size is 3 px tall and an enlarged one up to 14.
_APART_S = 0.09  # it has left its own place by then
_MIN_GREY, _MIN_MASS = 9, 25
_MOST_CHANGED_SHARE = 0.04
_LARGEST_PX, _CLEAR_PX = 16, 9
_MOST_SPECKS = 4
_MOST_AROUND = 3.0  # times its own mass, in change near it: its own earlier and later places account for 2
_LOST_S = 0.21
_MIN_SIGHTINGS, _MIN_TRAVEL_PX = 4, 9
_MIN_SMOOTHNESS = 0.75  # share of the steps that turn by under 45°
_SLANT = 0.15  # a caret, a playhead and the end of a growing bar keep to one axis
_RESUMES_PX = 14
_LONG_PX, _CURVED, _STRAIGHT = 20, 0.06, 0.03


class _Speck(NamedTuple):
    time_s: float
    x_px: float
    y_px: float
    width_px: float
    height_px: float
    mass: float


@dataclass(frozen=True)
class Stroke:
    start_s: float
    end_s: float
    path_px: NDArray[np.complex128]
    height_px: float

    @property
    def chord_px(self) -> complex:
        return complex(self.path_px[-1] - self.path_px[0])

    @property
    def is_slanted(self) -> bool:
        sides = np.ptp(self.path_px.real), np.ptp(self.path_px.imag)
        return bool(min(sides) >= max(3, _SLANT * max(sides)))

    @property
    def bow(self) -> float:
        """The furthest that it strays from its chord, as a share of that."""
        return float(np.abs(((self.path_px - self.path_px[0]) / self.chord_px).imag).max())


class StrokeFinder:
    """Follows the small, lone things that are in a frame, and neither in one just before nor in one just after."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, Pixels]] = deque()
        self._waiting: deque[tuple[float, Pixels, Pixels]] = deque()
        self._chains: list[list[_Speck]] = []
        self._strokes: list[Stroke] = []

    def feed(self, time_s: float, luma: Pixels) -> None:
        while len(self._recent) > 1 and time_s - self._recent[1][0] >= _APART_S:
            self._recent.popleft()
        if self._recent:
            self._waiting.append((time_s, self._recent[0][1], luma))
        self._recent.append((time_s, luma))
        while self._waiting and time_s - self._waiting[0][0] >= _APART_S:
            then_s, before, then = self._waiting.popleft()
            self._end_chains(then_s)
            for speck in _specks(then_s, before, then, luma):
                misses = [_miss(chain, speck) for chain in self._chains]
                if min(misses, default=1) < 1:
                    self._chains[misses.index(min(misses))].append(speck)
                else:
                    self._chains.append([speck])

    def finish(self) -> list[Stroke]:
        self._end_chains(math.inf)
        return sorted(self._strokes, key=lambda stroke: stroke.start_s)

    def _end_chains(self, time_s: float) -> None:
        self._strokes += filter(None, (_stroke(each) for each in self._chains if time_s - each[-1].time_s > _LOST_S))
        self._chains = [each for each in self._chains if time_s - each[-1].time_s <= _LOST_S]


def _specks(time_s: float, before: Pixels, now: Pixels, after: Pixels) -> list[_Speck]:
    # What fades, or arrives and stays, leaves the two outer frames unlike each other.
    lasting = cv2.absdiff(before, after)
    passing = cv2.subtract(cv2.min(cv2.absdiff(now, before), cv2.absdiff(now, after)), lasting)
    passing = cv2.threshold(passing, _MIN_GREY, 0, cv2.THRESH_TOZERO)[1]
    if not 0 < cv2.countNonZero(passing) <= _MOST_CHANGED_SHARE * passing.size:
        return []
    spread = cv2.dilate(passing, np.ones((_CLEAR_PX, _CLEAR_PX), np.uint8))
    specks = []
    for outline in cv2.findContours(spread, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        own = passing[top : top + height, left : left + width]
        if max(width, height) >= _LARGEST_PX + _CLEAR_PX or (mass := cv2.sumElems(own)[0]) < _MIN_MASS:
            continue
        around = lasting[max(top - 4, 0) : top + height + 4, max(left - 4, 0) : left + width + 4]
        if around[around > _MIN_GREY].sum() <= _MOST_AROUND * mass:
            sums, size = cv2.moments(own), cv2.boundingRect((own > own.max() // 3).view(np.uint8))[2:]
            specks.append(_Speck(time_s, left + sums["m10"] / mass, top + sums["m01"] / mass, size[0], size[1], mass))
            if len(specks) > _MOST_SPECKS:
                return []
    return specks


def _miss(chain: list[_Speck], speck: _Speck) -> float:
    """How far the speck is from where the chain was heading, as a share of what is allowed."""
    before, last = chain[max(len(chain) - 3, 0)], chain[-1]
    if (step_s := speck.time_s - last.time_s) <= 0:
        return math.inf
    ahead = step_s / (last.time_s - before.time_s) if len(chain) > 1 else 0
    expected = complex(last.x_px - before.x_px, last.y_px - before.y_px) * ahead
    moved = complex(speck.x_px - last.x_px, speck.y_px - last.y_px)
    return abs(moved - expected / 2) / (5 + 250 * min(step_s, 0.1) + abs(expected))


def _stroke(chain: list[_Speck]) -> Stroke | None:
    specks = np.array(chain)
    path_px = specks[:, 1] + 1j * specks[:, 2]
    steps = np.diff(path_px)
    steps = steps[np.abs(steps) > 0.7]
    if len(steps) < _MIN_SIGHTINGS - 1 or np.abs(path_px - path_px[0]).max() < _MIN_TRAVEL_PX:
        return None
    turns = steps[1:] * steps[:-1].conj()
    # It is seen whole only while it is fast.
    width_px, height_px = np.median(specks[specks[:, 5] >= np.median(specks[:, 5]), 3:5], axis=0)
    is_pointer_shaped = height_px >= 2 and 0.6 * width_px <= height_px <= 2 * width_px + 1
    if not is_pointer_shaped or np.mean(turns.real > np.abs(turns.imag)) < _MIN_SMOOTHNESS:
        return None
    return Stroke(chain[0].time_s, chain[-1].time_s, path_px, float(height_px))


def is_one_pointer(strokes: list[Stroke]) -> bool:
    """Whether the strokes leave no doubt, whatever the clip shows. Birds, balls and particles do not resume."""
    resumed = sum(abs(later.path_px[0] - stroke.path_px[-1]) < _RESUMES_PX for stroke, later in pairwise(strokes))
    return are_in_turn(strokes, 3) and resumed >= max(2, len(strokes) / 4)


def pointer_of(strokes: list[Stroke], frame_height_px: int) -> Pointer:
    slanted = [stroke for stroke in strokes if stroke.is_slanted]
    bows = [stroke.bow for stroke in slanted if abs(stroke.chord_px) >= _LONG_PX]
    movement = None
    if len(bows) >= 2:
        movement = "curved" if np.median(bows) >= _CURVED else "straight" if max(bows) <= _STRAIGHT else None
    return Pointer(
        strokes=[Span(start_s=stroke.start_s, end_s=stroke.end_s) for stroke in strokes],
        height=float(np.median([stroke.height_px for stroke in slanted])) / frame_height_px,
        movement=movement,
    )


def are_in_turn(strokes: list[Stroke], least_slanted: int) -> bool:
    """Whether they come one at a time, and so many keep to neither axis."""
    at_once = sum(later.start_s < stroke.end_s for stroke, later in pairwise(strokes))
    return sum(stroke.is_slanted for stroke in strokes) >= least_slanted and at_once <= len(strokes) / 8
