"""Finds scenes that build: detail that arrives on empty ground, piece by piece, and stays."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.element_motion import Arrival, Build, BuildStep
from ...image.resize import Pixels
from .history import RATE_HZ

# Set by eye on launch films, and checked on generated animation.
_INK = 5  # the least detail of a cell that holds something
_STAYS, _LONGEST_ARRIVAL = 5, 18  # samples
_MIN_CELLS = 4
_TOGETHER_S, _LONGEST_WAIT_S = 0.11, 2.5
_MIN_GAIN = 0.5  # of an element's own detail: what only moves adds none to the frame
_FRINGE_SHARE = 0.75  # of a step's cells, beside the step before: it is the rim of that, settling
_MIN_STEP_SHARE = 0.03  # of the largest step's detail
_MIN_BUILT_SHARE = 0.25  # of the detail on screen at the end
_MIN_BUILD_S = 0.3
_MIN_RISE_CELLS = 0.25


@dataclass(frozen=True)
class _Step:
    """Times are in samples."""

    half_way: float
    start: int
    end: int
    cells: NDArray[np.bool_]
    detail: float


def find_builds(maps: Pixels, start_s: float) -> Iterator[Build]:
    """`maps` are those of `DetailHistory`, within one shot."""
    if len(maps) <= 2 * _STAYS:
        return
    chains: list[list[_Step]] = []
    for step in _steps(maps):
        last = chains[-1][-1] if chains else None
        is_soon = last and step.half_way - last.half_way <= _LONGEST_WAIT_S * RATE_HZ
        if not (last and is_soon and _stays(maps, last, step.end)):
            chains.append([step])
        elif (_around(last.cells) & step.cells).sum() < _FRINGE_SHARE * step.cells.sum():
            chains[-1].append(step)
    for chain in chains:
        end, least = max(step.end for step in chain), _MIN_STEP_SHARE * max(step.detail for step in chain)
        steps = [step for step in chain if step.detail >= least and _stays(maps, step, end)]
        is_much = sum(step.detail for step in steps) >= _MIN_BUILT_SHARE * maps[end][maps[end] >= _INK].sum()
        if steps and is_much and steps[-1].half_way - steps[0].half_way >= _MIN_BUILD_S * RATE_HZ:
            filled = np.any([step.cells for step in chain], axis=0)
            named = [_named(maps, step, filled, start_s) for step in steps]
            yield Build(
                start_s=min(step.start_s for step in named),
                end_s=max(step.end_s for step in named),
                steps=named,
                stagger_s=median(later.half_way - step.half_way for step, later in pairwise(steps)) / RATE_HZ,
            )


def _stays(maps: Pixels, step: _Step, until: int) -> bool:
    return bool(maps[max(until, step.end)][step.cells].sum() >= 0.6 * step.detail)


def _around(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8)) > 0


def _arrived_cells(maps: Pixels) -> NDArray[np.float64]:
    """Gives a row for each time that an empty cell fills and then rests: half way, start, end, and the cell."""
    flat = maps.reshape(len(maps), -1)
    ahead = np.ones((_STAYS, 1), np.uint8)
    low, high = (np.asarray(each(flat, ahead, anchor=(0, 0)), np.int16) for each in (cv2.erode, cv2.dilate))
    rests = ((low >= _INK) & (high - low <= 1 + low // 8))[: 1 - _STAYS]
    ends, cells = np.nonzero(rests[1:] & ~rests[:-1])
    ends += 1
    # Each row runs back in time from the rest.
    past = flat[np.maximum(ends[:, None] - np.arange(_LONGEST_ARRIVAL), 0), cells[:, None]] / flat[ends, cells, None]
    empty, under_half = past <= 0.25, past <= 0.5
    rows, back = np.arange(len(past)), under_half.argmax(axis=1)
    below, above = past[rows, back], past[rows, back - 1]
    half_way = ends - back + (0.5 - below) / np.maximum(above - below, 1e-6)
    found = np.column_stack([half_way, ends - empty.argmax(axis=1), ends, cells])[empty.any(axis=1)]
    return found[np.unique(found[:, 1] * flat.shape[1] + found[:, 3], return_index=True)[1]].astype(np.float64)


def _elements(maps: Pixels) -> Iterator[NDArray[np.float64]]:
    """Groups the arrived cells that touch and come at about one time. A line that is typed is thus one element."""
    arrived = _arrived_cells(maps)
    arrived = arrived[np.argsort(arrived[:, 0])]
    for burst in np.split(arrived, np.flatnonzero(np.diff(arrived[:, 0]) > 3) + 1):
        if len(burst) < _MIN_CELLS:
            continue
        times = np.zeros(maps.shape[1:], np.float32)
        cells = burst[:, 3].astype(np.intp)
        times.flat[cells] = burst[:, 0] + 100
        times = np.where(times > 0, times, cv2.dilate(times, np.ones((1, 3), np.uint8)))  # the spaces between words
        taken = np.zeros((times.shape[0] + 2, times.shape[1] + 2), np.uint8)
        left = np.ones(len(burst), bool)
        while left.any():
            row, column = divmod(int(cells[left.argmax()]), times.shape[1])
            cv2.floodFill(times, taken, (column, row), 0, 1.6, 1.6, 8 | cv2.FLOODFILL_MASK_ONLY)
            own = left & (taken[1:-1, 1:-1].ravel()[cells] > 0)
            left &= ~own
            if own.sum() >= _MIN_CELLS:
                yield burst[own]


def _steps(maps: Pixels) -> Iterator[_Step]:
    together: list[list[NDArray[np.float64]]] = []
    first = -np.inf
    for half_way, element in sorted(((np.median(each[:, 0]), each) for each in _elements(maps)), key=lambda x: x[0]):
        if half_way - first > _TOGETHER_S * RATE_HZ:
            together.append([])
            first = half_way
        together[-1].append(element)
    totals = maps.sum(axis=(1, 2), dtype=np.int64)
    for rows in map(np.concatenate, together):
        start, end = max(int(np.percentile(rows[:, 1], 10)), 0), int(np.percentile(rows[:, 2], 80))
        cells = np.zeros(maps.shape[1:], bool)
        cells.flat[rows[:, 3].astype(np.intp)] = True
        detail = float(maps[end][cells].sum())
        if totals[end] - totals[start] >= _MIN_GAIN * detail:
            yield _Step(float(np.median(rows[:, 0])), start, end, cells, detail)


def _named(maps: Pixels, step: _Step, filled: NDArray[np.bool_], start_s: float) -> BuildStep:
    """Names how a step arrives from the way that its new detail shifts and spreads. `filled` marks every step."""
    near = _around(step.cells) & ~_around(filled & ~step.cells) | step.cells
    own = maps[step.start : step.end + 1][:, near].astype(np.float32)
    new = np.maximum(own - maps[max(step.start - 2, 0)][near], 0)
    mass = new.sum(axis=1) + 1e-6
    first, last = (int(np.argmax(mass >= share * mass[-1])) for share in (0.12, 0.93))
    places, shapes = np.argwhere(near), [new[at] / mass[at] for at in (first, -1)]
    early, late = (np.sqrt(shape @ np.square(places - shape @ places)) + 0.3 for shape in shapes)
    (rose, went_left), grew = (shapes[0] - shapes[1]) @ places, late / early
    arrival: Arrival | None = None
    if first == last:
        arrival = "instant"
    elif grew.min() > 0.7 and grew.max() < 1.3 and mass[first] < 0.65 * mass[-1]:
        arrival = "rise" if rose >= _MIN_RISE_CELLS and abs(went_left) < 1 else "fade"
    elif grew.min() >= 1.35 and (np.abs([rose, went_left]) < 0.35 * late).all():
        arrival = "scale"
    first_s, last_s = (start_s + (step.start + at) / RATE_HZ for at in (first - 1, last))
    return BuildStep(start_s=max(first_s, start_s), end_s=last_s, arrival=arrival)
