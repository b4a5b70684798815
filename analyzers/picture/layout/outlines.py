"""Finds rounded rectangles by their edges: two straight sides that face each other, and the ends that join them.

An edge may be a change of fill, a hairline or the start of a shadow, on a plain ground or a photograph.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...image.rect import Rect
from ...image.resize import Pixels
from .surface import strongest

MIN_STRENGTH = 4
"""A step of two 8-bit levels, as from white to the palest grey that pages use."""
RIPPLE_SHARE = 0.12
"""JPEG echoes an edge within its block of 8 px, at less than this share of its strength."""
MIN_RUN_PX, MAX_BREAK_PX, MAX_RADIUS_PX = 15, 8, 64
MOST_SIDES, MOST_PARTNERS = 1500, 4
MAX_UNTRACED = 0.3
"""The share of an end, or of a corner, along which the edge may fail to show."""
_ANGLES = (np.arange(12) + 0.5) * np.pi / 24
_COSINES, _SINES = np.cos(_ANGLES), np.sin(_ANGLES)


class Edges(NamedTuple):
    """How strong an edge runs along the top of each pixel, and down its left: twice the step in 8-bit levels."""

    level: NDArray[np.int16]
    upright: NDArray[np.int16]

    @classmethod
    def of(cls, rgb: Pixels) -> "Edges":
        return cls(_level_edges(rgb), _turned(_level_edges(_turned(rgb))))

    def level_at(self, x: NDArray | float, y: NDArray | float) -> NDArray:
        return _sampled(self.level, np.subtract(x, 0.5), y)

    def upright_at(self, x: NDArray | float, y: NDArray | float) -> NDArray:
        return _sampled(self.upright, x, np.subtract(y, 0.5))


class Outline(NamedTuple):
    rect: Rect
    radius_px: float
    is_closed: bool
    """Both ends show. Otherwise one fades out, or lies outside the picture."""


class _Side(NamedTuple):
    """A level edge, between rows of pixels."""

    row: float
    start: int
    end: int


class _End(NamedTuple):
    column: float
    radius_px: float


def lying_outlines(
    edges: Edges, heights_px: tuple[float, float], min_side_px: int, ignored: Sequence[Rect] = ()
) -> Iterator[Outline]:
    """Those whose top and bottom are straight for at least `min_side_px`, and lie in nothing that is `ignored`."""
    sides = _sides(edges.level, min_side_px, ignored)
    rows, starts, ends = np.array(sides).reshape(-1, 3).T
    taken = set()
    for top in sides:
        if top in taken:
            continue
        shared = np.minimum(ends, top.end) - np.maximum(starts, top.start)
        faces = shared > 0.5 * np.maximum(ends - starts, top.end - top.start)
        faces &= (rows - top.row >= heights_px[0]) & (rows - top.row <= heights_px[1])
        unclosed = None
        for at in np.flatnonzero(faces)[:MOST_PARTNERS]:
            outline = _joined(edges, top, sides[at])
            if outline and outline.is_closed:
                taken.add(sides[at])
                yield outline
                break
            unclosed = unclosed or outline
        else:
            if unclosed:
                yield unclosed


def standing_outlines(
    edges: Edges, widths_px: tuple[float, float], min_side_px: int, ignored: Sequence[Rect] = ()
) -> Iterator[Outline]:
    """The same for those whose left and right are straight."""
    turned = Edges(_turned(edges.upright), _turned(edges.level))
    for outline in lying_outlines(turned, widths_px, min_side_px, list(map(_transposed, ignored))):
        yield outline._replace(rect=_transposed(outline.rect))


def _turned(pixels: NDArray) -> NDArray:
    return cv2.transpose(pixels)


def _transposed(rect: Rect) -> Rect:
    return Rect(rect.top, rect.left, rect.bottom, rect.right)


def _level_edges(rgb: Pixels) -> NDArray[np.int16]:
    steps = strongest(cv2.absdiff(rgb, np.concatenate([rgb[:1], rgb[:-1]])))
    # Summed over three rows, a smoothed edge is as strong as a sharp one, and a hairline is one ridge.
    summed = cv2.filter2D(steps, cv2.CV_16S, np.array([[1], [2], [1]], np.float32))
    # A gradient or a shadow steps as much a little further on.
    return cv2.morphologyEx(summed, cv2.MORPH_TOPHAT, np.ones((7, 1), np.uint8)).astype(np.int16, copy=False)


def _sampled(strengths: NDArray[np.int16], x: NDArray | float, y: NDArray | float) -> NDArray:
    """At each place of a 2-D array. OpenCV samples no picture over 32,767 px a side, so it is given only a part."""
    x, y = np.broadcast_arrays(x, y)
    around = Rect(x.min() - 1, y.min() - 1, x.max() + 2, y.max() + 2).snapped(strengths.shape)
    map_x, map_y = (x - around.left).astype(np.float32), (y - around.top).astype(np.float32)
    return cv2.remap(around.cut(strengths), map_x, map_y, cv2.INTER_LINEAR)


def _sides(strengths: NDArray[np.int16], min_side_px: int, ignored: Sequence[Rect]) -> list[_Side]:
    """From the top down."""
    held = cv2.morphologyEx(strengths, cv2.MORPH_OPEN, np.ones((1, MIN_RUN_PX), np.uint8))
    runs = (held >= MIN_STRENGTH) & (held >= cv2.dilate(held, np.ones((5, 1), np.uint8)))
    runs &= held >= cv2.dilate(held, np.ones((17, 1), np.uint8)) // round(1 / RIPPLE_SHARE)
    # In a photograph something always steps, but seldom as much as the row beside it does.
    runs &= held >= cv2.blur(strengths, (MIN_RUN_PX, 1)) // 2
    for rect in ignored:
        rect.cut(runs)[:] = False
    joined = cv2.morphologyEx(runs.view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, MAX_BREAK_PX + 1), np.uint8))
    boxes = map(cv2.boundingRect, cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])
    boxes = sorted((box for box in boxes if box[2] >= min_side_px and box[3] <= 5), key=lambda box: -box[2])
    sides = []
    for left, top, width, height in boxes[:MOST_SIDES]:
        first = max(0, top - 1)
        weights = held[first : top + height + 1, left : left + width].mean(axis=1) ** 2
        sides.append(_Side(first + float(weights @ np.arange(len(weights)) / weights.sum()), left, left + width))
    return sorted(sides)


def _joined(edges: Edges, top: _Side, bottom: _Side) -> Outline | None:
    left = _end(edges, top.row, bottom.row, (top.start, bottom.start), -1)
    right = _end(edges, top.row, bottom.row, (top.end, bottom.end), 1)
    if not (radii_px := [end.radius_px for end in (left, right) if end]):
        return None
    # A picture or a bar across one end may have square corners of its own.
    radius_px = max(radii_px) if np.ptp(radii_px) > 3 else float(np.mean(radii_px))
    first = left.column if left else min(top.start, bottom.start)
    last = right.column if right else max(top.end, bottom.end)
    # A hairline is traced along its middle, and belongs to the box.
    rect = Rect(int(first + 0.3), int(top.row + 0.3), int(last + 0.7), int(bottom.row + 0.7))
    return Outline(rect, radius_px, len(radii_px) == 2)


def _end(edges: Edges, top: float, bottom: float, stops: tuple[int, int], outward: int) -> _End | None:
    """The edge that joins two sides near the columns where they stop. `outward` is -1 to the left, 1 to the right."""
    half = (bottom - top) / 2
    most_px = min(half, MAX_RADIUS_PX)
    inner, outer = sorted(outward * stop for stop in stops)
    columns = outward * np.arange(inner - 6, min(outer, inner + most_px) + most_px + 3).round()
    straight = max(1.5, half - most_px)
    rows = np.linspace(top + half - straight, top + half + straight, 30)
    across = np.sort(edges.upright_at(columns[:, None], rows), axis=1).astype(np.float32)
    strengths = across[:, round(MAX_UNTRACED * len(rows))]
    is_peak = (strengths >= MIN_STRENGTH) & (strengths >= cv2.dilate(strengths[None], np.ones((1, 5), np.uint8))[0])
    peaks = np.flatnonzero(is_peak & ~np.roll(is_peak, 1) & (columns > 1) & (columns < edges.level.shape[1] - 1))
    for at in peaks[np.argsort(-strengths[peaks])[:4]]:
        near = np.s_[max(0, at - 2) : at + 3]
        column = float(np.average(columns[near], weights=strengths[near] ** 2))
        if (radius_px := _radius_px(edges, top, bottom, column, outward, across[at, len(rows) // 2])) is not None:
            return _End(column, radius_px)
    return None


def _radius_px(edges: Edges, top: float, bottom: float, column: float, outward: int, strength: float) -> float | None:
    """Tries each radius at both corners of an end, and keeps the one whose path leaves the edge least."""
    most_px = min((bottom - top) / 2, MAX_RADIUS_PX)
    radii = np.append(np.arange(0, most_px), most_px)
    along = radii[None] + 0.5
    arcs, straights = [], []
    for row, down in ((top, 1), (bottom, -1)):
        side = edges.level_at(column - outward * np.vstack([along, along + 0.3 * most_px]), row)
        side_strength = max(MIN_STRENGTH, float(np.median(side[1, len(radii) // 2 :])))
        if not RIPPLE_SHARE < strength / side_strength < 1 / RIPPLE_SHARE:
            return None
        x, y = column - outward * radii[:, None] * (1 - _COSINES), row + down * radii[:, None] * (1 - _SINES)
        arc = edges.upright_at(x, y) * _COSINES + edges.level_at(x, y) * _SINES
        arcs.append(_lack(arc, strength * _COSINES**2 + side_strength * _SINES**2).mean(axis=1))
        lacks = _lack(side[0], side_strength) + _lack(edges.upright_at(column, row + down * along)[0], strength)
        lacks[-1] = 0
        straights.append(np.cumsum(lacks[::-1])[::-1])
    misfits_px = (np.array(arcs) * radii * np.pi / 2 + straights).mean(axis=0)
    best = int(misfits_px.argmin())
    is_curve_traced = best < 4 or max(arc[best] for arc in arcs) < MAX_UNTRACED
    if not is_curve_traced or max(straight[best] for straight in straights) > 2 + 0.2 * (most_px - radii[best]):
        return None
    # Where several fit as well, as the smallest radii do, the truth is in their middle.
    tied = np.flatnonzero((misfits_px <= misfits_px[best] + 0.1) & (np.abs(radii - radii[best]) <= 4))
    return 0 if tied[0] == 0 else float(radii[tied].mean())


def _lack(strengths: NDArray, expected: NDArray | float) -> NDArray:
    """From 0 where the edge shows in full to 1 where it does not. Smoothing weakens a curve a little."""
    return 1 - np.minimum(1, strengths / (0.8 * expected))
