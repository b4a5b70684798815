"""Names the form of a path from its segments."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..image.rect import Rect
from .drawn import Outline

_SLACK = 0.02  # of the shorter side
_LEAST_POLYLINE_POINTS = 5


class Anchor(NamedTuple):
    """A point that the path passes through."""

    x: float
    y: float
    ends_curve: bool


def bounds_of(anchors: Sequence[Anchor]) -> Rect:
    xs, ys, _ = zip(*anchors, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def outline_of(anchors: Sequence[Anchor]) -> Outline:
    if len(anchors) < 3:
        return Outline()
    xs, _, curves = zip(*anchors, strict=True)
    rect = bounds_of(anchors)
    slack = _SLACK * min(rect.width, rect.height)
    insets = [(min(x - rect.left, rect.right - x), min(y - rect.top, rect.bottom - y)) for x, y, _ in anchors]
    straight = [(a, b) for a, b in pairwise(anchors) if not b.ends_curve and math.dist(a[:2], b[:2]) > slack]
    is_square_on = all(min(abs(a.x - b.x), abs(a.y - b.y)) <= slack for a, b in straight)
    if not any(curves):
        if is_square_on and len(straight) >= 3 and all(max(inset) <= slack for inset in insets):
            return Outline("rectangle")
        goes_right = len(anchors) >= _LEAST_POLYLINE_POINTS and all(a < b for a, b in pairwise(xs))
        return Outline("polyline" if goes_right else "other")
    if _is_wedge(anchors, straight):
        return Outline("wedge")
    if not straight and sum(curves) >= 4 and rect.area:
        (x0, y0), width, height = rect.centre, rect.width, rect.height
        is_round = all(abs(math.hypot((x - x0) / width, (y - y0) / height) - 0.5) < _SLACK for x, y, _ in anchors)
        return Outline("ellipse" if is_round else "other")
    is_on_edges = all(min(insets[anchors.index(end)]) <= slack for side in straight for end in side)
    if is_square_on and is_on_edges and 2 <= len(straight) <= 4 <= sum(curves):
        a, b = straight[0]
        side_pt = rect.width if abs(a.x - b.x) > abs(a.y - b.y) else rect.height
        return Outline("rectangle", (side_pt - math.dist(a[:2], b[:2])) / 2)
    return Outline()


def _is_wedge(anchors: Sequence[Anchor], straight: Sequence[tuple[Anchor, Anchor]]) -> bool:
    """One end of a straight side is equally far from all the other points."""
    for apex in straight[0] if 1 <= len(straight) <= 2 else ():
        radii = [radius for anchor in anchors if (radius := math.dist(apex[:2], anchor[:2])) > 0.01]
        if len(radii) >= 2 and min(radii) > (1 - _SLACK) * max(radii):
            return True
    return False
