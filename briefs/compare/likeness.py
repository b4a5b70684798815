"""Ways to tell how alike two values are, from 0 to 1. Each forgives the noise of measuring, and then falls quickly."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from rapidfuzz.distance import Indel

from ..color_math import oklch
from ..models.color import Swatch

Likeness = Callable[[Any, Any], float]
_OCTAVES = ((1, 1), (2, 0.9), (0.5, 0.9))
_ANY_HUES_CHROMA = 0.13  # about the most that a teal or a yellow can have in sRGB
_HALF_COLOR_DISTANCE = 0.07  # in OKLab; 0.02 is just noticeable


def _falling(distance: float, half: float) -> float:
    return 0.5 ** ((distance / half) ** 2)


def by_ratio(half: float, floor: float = 1e-3) -> Likeness:
    """Makes a likeness that is 0.5 when one value is `half` times the other. Values below `floor` count as it."""
    return lambda one, other: _falling(math.log(max(one, floor) / max(other, floor)), math.log(half))


def by_tempo(one: float, other: float) -> float:
    """Scores two tempos. The same music is often counted at half or twice its tempo, which costs little."""
    return max(_falling(math.log(one * times / other), math.log(1.15)) * sure for times, sure in _OCTAVES)


def by_difference(half: float) -> Likeness:
    return lambda one, other: _falling(one - other, half)


def by_mix(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """Scores two sets of shares by their overlap."""
    return _falling(1 - sum(min(share, other.get(name, 0)) for name, share in one.items()) / sum(one.values()), 0.4)


def by_order(one: Sequence[object], other: Sequence[object]) -> float:
    """The added length keeps one misnamed section of three from making two pages wholly unlike."""
    return _falling(Indel.distance(one, other) / (len(one) + len(other) + 6), 0.25)


def by_members(one: Collection[object], other: Collection[object]) -> float:
    """Scores two sets by Dice's coefficient. The added 1 keeps one stray member from making them wholly unlike."""
    return (2 * len(set(one) & set(other)) + 1) / (len(one) + len(other) + 1)


def by_differences(one: Collection[object], other: Collection[object]) -> float:
    """Scores two sets by how many members only one of them has, however many they share."""
    return 0.4 ** len(set(one) ^ set(other))


def by_sameness(one: object, other: object) -> float:
    return float(one == other)


def by_kind_of_face(one: tuple[str, str], other: tuple[str, str]) -> float:
    """Scores two typefaces, each given as a class and a style within it."""
    words = sorted((set(one[1].split()), set(other[1].split())), key=len)
    # "Sans" beside "geometric sans" only says less.
    return 0 if one[0] != other[0] else 1 if words[0] == words[1] else 0.9 if words[0] < words[1] else 0.45


def _apart(one: str, other: str, *, with_hue: bool) -> float:
    (light, chroma, hue), (other_light, other_chroma, other_hue) = oklch(one), oklch(other)
    if not with_hue:
        chroma, other_chroma = min(chroma, _ANY_HUES_CHROMA), min(other_chroma, _ANY_HUES_CHROMA)
    across = 2 * math.sqrt(chroma * other_chroma) * math.sin(math.radians(hue - other_hue) / 2) if with_hue else 0
    return math.hypot(light - other_light, chroma - other_chroma, across)


def by_color(*, with_hue: bool) -> Likeness:
    half = _HALF_COLOR_DISTANCE / (2 if with_hue else 1)  # whoever takes the exact values means them
    return lambda one, other: _falling(_apart(one, other, with_hue=with_hue), half)


def by_palette(*, with_hue: bool) -> Likeness:
    """Makes a likeness of palettes from a greedy earth mover's distance: colour is moved nearest first."""

    def likeness(one: Sequence[Swatch], other: Sequence[Swatch]) -> float:
        left = [[swatch.share / sum(each.share for each in side) for swatch in side] for side in (one, other)]
        pairs = (
            (_apart(a.hex, b.hex, with_hue=with_hue), i, j) for i, a in enumerate(one) for j, b in enumerate(other)
        )
        travelled = 0.0
        for distance, i, j in sorted(pairs):
            moved = min(left[0][i], left[1][j])
            left[0][i] -= moved
            left[1][j] -= moved
            travelled += moved * distance
        return _falling(travelled, 2 * _HALF_COLOR_DISTANCE)

    return likeness
