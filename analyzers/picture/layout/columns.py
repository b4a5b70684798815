"""Counts the columns of a band. Each slice across it votes, so a heading that spans a gutter hides none."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import numpy as np

from ...image.rect import Rect
from ...image.resize import Pixels
from ...numeric.runs import open_runs
from ..canvas import Mask
from .surface import INK_STEP, Surface, commonest, distance, sampled

# In CSS pixels.
SLICE_PX, STEP_PX, RULE_PX = 112, 8, 4
MIN_GUTTER_PX, MIN_CELL_PX, MIN_GRID_PX = 9, (56, 40), 88
# Shares of the page's width.
MIN_GRID_SHARE, MAX_CELL_SHARE = 0.4, 0.7
PITCH_SLACK, MIN_FILL = 0.08, 0.25


class Columns(NamedTuple):
    number: int
    gutter_px: int | None


class _Cell(NamedTuple):
    left: int
    right: int
    is_written: bool


def find_columns(surface: Surface, band: Rect, ink: Mask, boxes: Sequence[Rect], written: Sequence[Rect]) -> Columns:
    """`ink` marks the band's sharp edges. No gutter runs through `boxes`. Rects are in the page's pixels."""
    scale = surface.scale
    lettered = _painted(band, written)
    content = (ink | lettered | _painted(band, boxes) | _solid(band.cut(surface.rgb)))[::scale]
    lettered = lettered[::scale] if written else content
    gutters: dict[int, list[int]] = defaultdict(list)
    for top in range(MIN_CELL_PX[1] - SLICE_PX, len(content), STEP_PX):
        rows = np.s_[max(0, top) : top + SLICE_PX]
        cells = _grid(_cells(content[rows], lettered[rows], scale), band.width)
        if len(cells) > 2 or (cells and not _is_centred(lettered[rows])):
            gutters[len(cells)].append(median_low(right.left - left.right for left, right in pairwise(cells)))
    # Where a grid's cells end unevenly, its slices hold fewer of them.
    most = max(map(len, gutters.values()), default=0)
    counts = [count for count, votes in gutters.items() if len(votes) >= max(MIN_GRID_PX / STEP_PX, 0.6 * most)]
    if not counts:
        return Columns(1, None)
    return Columns(max(counts), int(np.quantile(gutters[max(counts)], 0.25, method="lower")))


def _painted(band: Rect, rects: Sequence[Rect]) -> Mask:
    mask = np.zeros((int(band.height), int(band.width)), bool)
    for rect in rects:
        if rect.overlap(band).area:
            rect.moved(0, -band.top).cut(mask)[:] = True
    return mask


def _solid(rgb: Pixels) -> Mask:
    """What stands out from a plain ground, as the smooth parts of a photograph do; but not a box round a whole row."""
    ground, share = commonest(sampled(rgb))
    if share < 0.3:
        return np.zeros(rgb.shape[:2], bool)
    solid = distance(rgb, ground) > INK_STEP
    for row in np.flatnonzero(solid.mean(axis=1) > MAX_CELL_SHARE):
        if any(right - left > MAX_CELL_SHARE * solid.shape[1] for left, right in open_runs(solid[row])):
            solid[row] = False
    return solid


def _cells(content: Mask, lettered: Mask, scale: int) -> list[_Cell]:
    """Stretches of a slice between gutters. Rules, bullets, icons and the links of a menu are too small to count."""
    spans: list[tuple[int, int]] = []
    for left, right in open_runs(np.asarray(np.count_nonzero(content, axis=0) > RULE_PX)):
        joins = spans and left - spans[-1][1] < MIN_GUTTER_PX * scale
        spans.append((spans.pop()[0] if joins else left, right))
    cells = []
    for left, right in spans:
        if right - left >= MIN_CELL_PX[0] * scale:
            own, is_written = content[:, left:right], bool(lettered[:, left:right].any())
            # The stray edges of a photograph behind the words fill little of their place.
            if np.ptp(np.flatnonzero(own.any(axis=1))) >= MIN_CELL_PX[1] and (is_written or own.mean() > MIN_FILL):
                cells.append(_Cell(left, right, is_written))
    return cells


def _grid(cells: list[_Cell], width_px: float) -> list[_Cell]:
    """Three or more columns keep one pitch. Cells that keep none are at most writing beside something else."""
    if len(cells) < 2 or cells[-1].right - cells[0].left < MIN_GRID_SHARE * width_px:
        return []
    if len(cells) > 2 and _is_even(cells):
        return cells
    first, last = cells[0], cells[-1]
    if first.is_written:
        return [first, last._replace(left=cells[1].left)]
    if last.is_written:
        return [first._replace(right=cells[-2].right), last]
    return cells if len(cells) == 2 and _is_even(cells) else []


def _is_centred(lettered: Mask) -> bool:
    """What stands beside writing in the middle of the page is an ornament."""
    width = lettered.shape[1]
    return any(abs(left + right - width) < 0.04 * width for left, right in open_runs(np.asarray(lettered.any(axis=0))))


def _is_even(cells: Sequence[_Cell]) -> bool:
    lefts, rights = np.array([cell[:2] for cell in cells]).T
    widths = rights - lefts
    is_worded = all(cell.is_written for cell in cells)
    if widths.max() > (2.5 if is_worded else 1.25) * widths.min():
        return False
    return any(np.ptp(pitches) <= PITCH_SLACK * pitches.mean() for pitches in (np.diff(lefts), np.diff(lefts + rights)))
