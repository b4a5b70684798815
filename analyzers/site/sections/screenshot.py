"""What the screenshot shows behind a page's content, against which its styles are checked."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ....briefs.color_math import distance
from ... import css
from ...image.rect import Rect
from ..view import Element, View

_SAMPLES = 48  # a side
_DETAIL_PX = 5
_SOFT_LEVELS = 4  # of 255, over that distance; a photograph under a dark wash has more
_EDGE_ROWS = 8  # either side of an edge, so that a rule or a shadow is none
_MAX_EDGE_PX = 600
_SAME_LEVELS = 12
_LEAST_CORNER_PX = 6


def samples_of(box: Rect, covered: Sequence[Rect], view: View, shift_px: int = 0) -> NDArray[np.float64] | None:
    """Samples the pixels that are not covered, shape (count, 3); None where the page was not pictured."""
    if view.pixels is None or box.top >= len(view.pixels) - 1:
        return None
    left, top, right, bottom = box.snapped(view.pixels.shape)
    across = np.linspace(left, right - 1, _SAMPLES).astype(int)
    down = np.linspace(top, bottom - 1, _SAMPLES).astype(int)
    free = np.ones((_SAMPLES, _SAMPLES), bool)
    if covered:
        rects = np.array(covered[:200])
        in_rows = (down >= rects[:, 1:2]) & (down <= rects[:, 3:4])
        in_columns = (across >= rects[:, 0:1]) & (across <= rects[:, 2:3])
        free = ~(in_rows.T @ in_columns)
    sample = view.pixels[
        np.ix_(np.minimum(down + shift_px, int(bottom) - 1), np.minimum(across + shift_px, int(right) - 1))
    ]
    return (sample[free] if free.any() else sample.reshape(-1, 3)).astype(float)


def is_soft(box: Rect, view: View, covered: Sequence[Rect] = ()) -> bool:
    """Whether it was pictured, changes from place to place, and yet has no edges."""
    padded = [rect.padded(2 * _DETAIL_PX, 2 * _DETAIL_PX) for rect in covered]
    here, beside = (samples_of(box, padded, view, shift_px) for shift_px in (0, _DETAIL_PX))
    if here is None or beside is None or np.ptp(np.percentile(here, (3, 97), axis=0), axis=0).max() <= 2 * _SOFT_LEVELS:
        return False
    return bool(np.percentile(np.abs(here - beside).max(axis=1), 97) <= _SOFT_LEVELS)


def drawn_radius_px(box: Rect, view: View) -> float:
    """Measures round corners that are in a picture's own pixels, where its styles give it none."""
    outer = box.padded(2, 2)
    if view.pixels is None or min(box.width, box.height) < 100 or outer.share_in(view.rect) < 1:
        return 0
    pixels, radii = outer.cut(view.pixels), []
    side = min(pixels.shape[:2]) // 4
    for turns in range(4) if side > 8 else ():
        corner = np.rot90(pixels, turns)[:side, :side].astype(np.int16)
        is_ground = (np.abs(corner - corner[0, 0]).max(axis=2) <= _SAME_LEVELS)[2:, 2:]
        # The ground shows for r(1 - 1/√2) along the diagonal, and both sides are straight beyond the corner.
        if not (is_ground[-1, 2] or is_ground[2, -1]):
            radii.append(is_ground.diagonal().argmin() / (1 - 0.5**0.5))
    radius = float(np.median(radii)) if len(radii) >= 3 else 0
    return round(radius) if radius >= _LEAST_CORNER_PX and min(radii) >= 0.6 * radius else 0


def edge_at(y_px: float, reach: Rect, view: View) -> float | None:
    """Measures the sharpest change of colour that runs across most of `reach`, near that height."""
    if view.pixels is None:
        return None
    top = int(max(0, min(max(reach.top, y_px - _MAX_EDGE_PX), y_px) - _EDGE_ROWS))
    bottom = int(max(min(reach.bottom, y_px + _MAX_EDGE_PX), y_px) + _EDGE_ROWS + 1)
    strip = view.pixels[top:bottom, int(max(0, reach.left)) + 4 : int(reach.right) : 45]
    if len(strip) < 2 * _EDGE_ROWS or not strip.size:
        return None
    windows = np.sort(np.lib.stride_tricks.sliding_window_view(strip, _EDGE_ROWS, axis=0), axis=-1)
    usual = windows[..., _EDGE_ROWS // 2].astype(int)
    steps = np.abs(usual[_EDGE_ROWS:] - usual[:-_EDGE_ROWS]).max(axis=-1)
    column = steps.argsort(axis=1)[:, steps.shape[1] // 4]  # three quarters of the width change by this much
    row = int(steps[np.arange(len(steps)), column].argmax())
    return distance(*(css.Color(*usual[at, column[row]].tolist()).hex for at in (row, row + _EDGE_ROWS)))


def is_cut_out(element: Element, seen: Rect, view: View) -> bool:
    """Its edges do not show: the step across three of them is no greater than that just outside."""
    if view.pixels is None:
        return False
    outer = seen.padded(6, 6).cut(view.pixels)
    if element.tag != "img" or ".jp" in element.attributes.get("src", "")[-200:].lower() or min(outer.shape[:2]) < 32:
        return False
    hidden = 0
    for turns in range(4):
        beyond, outside, within = np.rot90(outer, turns)[[0, 4, 8]].astype(np.int16)
        across, usual = (np.percentile(np.abs(outside - other).max(axis=1), 70) for other in (within, beyond))
        hidden += across <= 1.4 * usual + 2
    return bool(hidden >= 3)
