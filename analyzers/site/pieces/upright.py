"""Where a tilted thing would stand if it were upright. The browser gives only the box round its turned corners."""

import math
from itertools import islice

from ...image.rect import Rect
from ..effects.tilt import turn_of
from ..view import Element

_MAX_LEVELS = 8


def upright(rect: Rect, element: Element) -> Rect:
    """Undoes the nearest flat turn or skew of the element or what holds it."""
    for holder in (element, *islice(element.ancestors(), _MAX_LEVELS)):
        if (turn := turn_of(holder.style)) and turn[0] != "perspective":
            return _turned_back(rect, holder.rect.centre, math.radians(turn[1]), is_skew=turn[0] == "skew")
    return rect


def _turned_back(rect: Rect, pivot: tuple[float, float], radians: float, *, is_skew: bool) -> Rect:
    cos, sin = math.cos(radians), math.sin(radians)
    across, down = rect.centre[0] - pivot[0], rect.centre[1] - pivot[1]
    if is_skew:
        width, height, down = rect.width, rect.height - rect.width * abs(sin / cos), down - across * sin / cos
    else:
        width = (rect.width * cos - rect.height * abs(sin)) / math.cos(2 * radians)
        height = (rect.height * cos - rect.width * abs(sin)) / math.cos(2 * radians)
        across, down = across * cos + down * sin, down * cos - across * sin
    if min(width, height) < 4:  # it was clipped, so its box is not that of its corners
        return rect
    return Rect.of(pivot[0] + across - width / 2, pivot[1] + down - height / 2, width, height)
