"""Computed CSS values, read into numbers."""

import re
from functools import lru_cache
from typing import NamedTuple

_SIX_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_RGB = re.compile(r"rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.e-]+))?\)")
_PX = re.compile(r"-?[\d.]+(?:e[+-]?\d+)?(?=px)")
_PERCENT = re.compile(r"-?[\d.]+(?:e[+-]?\d+)?(?=%)")
_MARK = re.compile(r""""(?:[^"\\]|\\.)*"|[(), ]""")


class Color(NamedTuple):
    """sRGB from 0 to 255, and alpha from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def hex(self) -> str:
        """Without the alpha."""
        return _hex(self)

    def over(self, background: "Color") -> "Color":
        """Composites the colour on an opaque background."""
        red, green, blue = (
            self.alpha * top + (1 - self.alpha) * below for top, below in zip(self[:3], background[:3], strict=True)
        )
        return Color(red, green, blue)


CLEAR = Color(0, 0, 0, 0)
WHITE = Color(255, 255, 255)


@lru_cache(maxsize=4096)
def _hex(value: Color) -> str:
    return "#" + bytes(round(channel) for channel in value[:3]).hex()


@lru_cache(maxsize=4096)
def color(value: str) -> Color:
    """Parses any CSS colour, clipped to sRGB as the browser paints it. What is no colour, such as `none`, is clear."""
    if match := _RGB.fullmatch(value):
        return Color(float(match[1]), float(match[2]), float(match[3]), float(match[4] or 1))
    if _SIX_HEX.fullmatch(value):
        red, green, blue = map(float, bytes.fromhex(value[1:]))
        return Color(red, green, blue, 1.0)
    if not value or value == "none":
        return CLEAR
    import coloraide  # 50 ms, which pages that use only those two forms are spared

    if not (found := coloraide.Color.match(value, fullmatch=True)):
        return CLEAR
    red, green, blue = found.color.convert("srgb").clip().coords(nans=False)
    return Color(255 * red, 255 * green, 255 * blue, found.color.alpha(nans=False))


@lru_cache(maxsize=4096)
def px(value: str) -> float:
    """The first length in a value; 0 for `normal`, `auto` and percentages."""
    return float(match[0]) if (match := _PX.match(value)) else 0.0


def length_px(value: str, whole_px: float) -> float:
    """The first length in a value, which may be a percentage of the whole."""
    return float(match[0]) * whole_px / 100 if (match := _PERCENT.match(value)) else px(value)


@lru_cache(maxsize=4096)
def split(value: str, separator: str = ",") -> tuple[str, ...]:
    """The parts of a value, cut only outside brackets and quotes."""
    parts, depth, start = [], 0, 0
    for mark in _MARK.finditer(value):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] == separator and not depth:
            parts.append(value[start : mark.start()])
            start = mark.end()
    return tuple(part.strip() for part in (*parts, value[start:]) if part.strip())
