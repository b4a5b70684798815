"""The colours that a page shows and labels with their values."""

import re

from ...briefs.color_math import distance
from .background import flat_colors
from .content import Content

_HEX = re.compile(r"(?:#|\bhex\W{0,3})\s?([0-9a-f]{6})\b", re.IGNORECASE)
_OTHER_CODE = re.compile(r"\b(?:rgb|cmyk|pantone|pms)\b\W{0,3}\d|\bR\W{0,2}\d+\W+G\W{0,2}\d+", re.IGNORECASE)
_SAME_DISTANCE = 4  # a swatch that was set in CMYK is this far from its stated hex


def stated_colors(content: Content) -> list[str]:
    page = content.page
    # The leading colours stand first, to the left, whatever order they were drawn in.
    text = " ".join(line.text for line in sorted(page.lines, key=lambda line: line.rect.left > page.rect.centre[0]))
    stated = [f"#{code.lower()}" for code in dict.fromkeys(_HEX.findall(text))]
    if not stated and not _OTHER_CODE.search(page.text):
        return []
    shown = [color for color, share in flat_colors(page.small).items() if share > 0.001]
    if stated:
        return [color for color in stated[:60] if any(distance(color, other) < _SAME_DISTANCE for other in shown)]
    swatches = [shape for shape in page.shapes if shape.is_filled and page.share_of(shape.rect) > 0.004]
    labels = [line.rect for line in page.lines if _OTHER_CODE.search(line.text)]
    nearest = (
        min(swatches, key=lambda swatch: (-round(label.share_in(swatch.rect)), label.distance_to(swatch.rect)))
        for label in labels * bool(swatches)
    )
    return [*dict.fromkeys(swatch.color for swatch in nearest)]
