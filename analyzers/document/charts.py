"""Charts that are drawn as paths."""

import re
from collections import defaultdict
from typing import Literal

from .page import Page

_FIGURE = re.compile(r"\W?[\d.,]+\s?[%kKmMbBx]?\W?")
_LEAST_BARS = 3


def chart_on(page: Page) -> Literal["bar", "line", "pie"] | None:
    shapes = page.shapes
    if (
        sum(shape.is_filled and shape.outline.form == "wedge" and page.share_of(shape.rect) > 0.003 for shape in shapes)
        >= 2
    ):
        return "pie"
    if sum(bool(_FIGURE.fullmatch(line.text)) for line in page.lines) < _LEAST_BARS:
        return None
    if any(shape.outline.form == "polyline" and shape.rect.width > 0.2 * page.rect.width for shape in shapes):
        return "line"
    lengths: dict[tuple[str, int, int], dict[int, int]] = defaultdict(dict)
    for rect in (shape.rect for shape in shapes if shape.is_filled and shape.outline.form == "rectangle"):
        if min(rect.width, rect.height) > 0.008 * page.rect.height:  # bars share a base and a thickness
            lengths["up", round(rect.bottom), round(rect.width)][round(rect.left)] = round(rect.height)
            lengths["across", round(rect.left), round(rect.height)][round(rect.top)] = round(rect.width)
    for bars in lengths.values():
        if len(set(bars.values())) >= _LEAST_BARS and max(bars.values()) > 0.15 * min(page.size):
            return "bar"
    return None
