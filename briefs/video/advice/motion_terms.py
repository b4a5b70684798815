"""Phrases for how things move on a screen or in graphics."""

from collections.abc import Sequence
from statistics import median

from ...models.element_motion import Region
from ...phrasing import number, seconds

EASINGS = {
    "linear": "at a constant speed",
    "ease_in": "with an ease-in",
    "ease_out": "with a fast ease-out",
    "ease_in_out": "easing in and out",
}


def about_seconds(lengths_s: Sequence[float]) -> str:
    """Gives the usual length, or the range of the middle half where they are unlike."""
    ordered = sorted(lengths_s)
    low_s, high_s = ordered[len(ordered) // 4], ordered[-1 - len(ordered) // 4]
    if high_s > 2 * low_s:
        return f"{number(max(round(low_s, 1), 0.1))} to {seconds(max(round(high_s, 1), 0.2))}"
    return f"about {seconds(max(round(median(ordered), 1), 0.1))}"


def place_of(region: Region) -> str:
    left, top, right, bottom = region
    row = "top" if top + bottom < 0.7 else "bottom" if top + bottom > 1.3 else "middle"
    column = "left" if left + right < 0.8 else "right" if left + right > 1.2 else "centre"
    return column if row == "middle" else f"{row} {column}"
