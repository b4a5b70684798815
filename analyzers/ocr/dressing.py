"""Measures what a line is dressed in: an outline, a box, a shadow, and words that are set apart."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...briefs.models.words import Emphasis, Rule
from ..image.rect import Rect
from ..image.resize import Pixels, resized
from .ink import hex_color, measure_ink
from .rules import rule_beside
from .spacing import word_places

Color = NDArray[np.float64]
LETTER_PX = 36
ALIKE = 45
"""The distance in RGB within which compression and a little transparency leave one colour."""
_SHEARS = (0.0, 0.15, 0.21, 0.27)
_SLANTING = "AKMVWXYZkvwxyz/47%"
_ITALIC_GAIN = 1.2
"""How much more sharply an italic word's stems line up once it is sheared upright."""


class WordLook(NamedTuple):
    text: str
    color: Color
    box: Color | None
    slant_gain: float


class Dressing(NamedTuple):
    words: list[WordLook]
    outline: Color | None
    shadow: bool
    rule: Rule | None = None


def measure_dressing(rgb: Pixels, rect: Rect, text: str, ink_color: str) -> Dressing:
    """Measures the level line whose letters fill `rect`, and are mostly of `ink_color`."""
    around = rect.padded(0.6 * rect.height, rect.height).snapped(rgb.shape)
    zoom = min(LETTER_PX / rect.height, 2.0)
    size = around.scaled(zoom).box[2:]
    crop = resized(around.cut(rgb), size, cv2.INTER_AREA if zoom < 0.5 else cv2.INTER_LINEAR)
    rect = rect.moved(-around.left, -around.top).scaled(zoom).snapped(crop.shape)
    band = rect.padded(1, -0.15 * rect.height).cut(crop).astype(np.int16)
    strokes = np.abs(np.diff(band, axis=1, prepend=band[:, :1])).max(axis=2).mean(axis=0)
    letters, words = np.zeros(crop.shape[:2], np.uint8), []
    for place in word_places(text, strokes):
        own = rect._replace(left=rect.left + place.left, right=rect.left + place.right).snapped(crop.shape)
        color, mask = _ink_of(crop, own)
        box = _box_round(crop, own, color)
        if box is None and len(place.text) > 1 and (negative := _negative(crop, own, (color, rgb_of(ink_color)))):
            box, color = negative
            mask = _distance(own.cut(crop), color) < 0.45 * np.linalg.norm(color - box)
        own.cut(letters)[:] = mask
        words.append(WordLook(place.text, color, box, _slant_gain(mask)))
    if not letters.any():
        return Dressing(words, None, False)
    away = cv2.distanceTransform(1 - letters, cv2.DIST_L2, 3)
    blur = max(1.0, zoom)  # the pixel next to a letter is a blend with it
    close, further = (away > blur) & (away <= blur + 1.2), (away > 0.24 * rect.height) & (away < 0.36 * rect.height)
    beyond = (away > 0.3 * rect.height) & (away < 0.55 * rect.height)
    if not (close.any() and further.any() and beyond.any()):
        return Dressing(words, None, False)
    edge, ground = np.median(crop[close], axis=0), np.median(crop[beyond], axis=0)
    color = np.median(crop[letters > 0], axis=0)
    is_blend = np.linalg.norm(color - edge) + np.linalg.norm(edge - ground) < 1.05 * np.linalg.norm(color - ground)
    is_even = (_distance(crop[close], edge) < 1.3 * ALIKE).mean() > 0.65
    if is_even and not is_blend and (_distance(crop[further], edge) < ALIKE).mean() < 0.5:
        # A thick outline runs together above and below capitals, but is no box.
        words = [
            word._replace(box=None) if word.box is not None and not differ(word.box, edge) else word for word in words
        ]
        return Dressing(words, edge, False)
    return Dressing(words, None, _has_shadow(crop.mean(axis=2), letters, away, close, beyond), rule_beside(crop, rect))


def _ink_of(crop: Pixels, word: Rect) -> tuple[Color, NDArray[np.bool_]]:
    """The colour of a word's letters, and where they are in it."""
    padded = word.padded(0.15 * word.height, 0.15 * word.height).cut(crop)
    ink = measure_ink(padded)
    color, behind = rgb_of(ink.color), rgb_of(ink.background)
    return color, _distance(word.cut(crop), color) < 0.45 * np.linalg.norm(color - behind)


def _has_shadow(luma: NDArray, letters: Pixels, away: NDArray, close: NDArray, beyond: NDArray) -> bool:
    """Whether it is darker all round the letters than further off, or darker below them than above."""
    clear = away > 1.5
    below, above = (luma[np.roll(letters, (step, step), (0, 1)).astype(bool) & clear] for step in (3, -3))
    is_dropped = len(below) and len(above) and np.median(below) < 0.75 * np.median(above) - 8
    is_light = luma[letters > 0].mean() > luma[close].mean()
    return bool(is_light and (is_dropped or np.median(luma[close]) < 0.85 * np.median(luma[beyond]) - 8))


def rgb_of(color: str) -> Color:
    return np.array(list(bytes.fromhex(color[1:])), float)


def _distance(pixels: NDArray, color: Color) -> NDArray[np.float32]:
    apart = pixels.astype(np.float32) - color.astype(np.float32)
    return np.sqrt(np.einsum("...c,...c", apart, apart))


def _box_round(crop: Pixels, word: Rect, letters: Color) -> Color | None:
    """The colour of even rows that run both over and under a word, and stop at a straight edge."""
    margin = 0.1 * word.width
    column = Rect(word.left + margin, 0, word.right - margin, len(crop)).cut(crop)
    colors = np.median(column[:, ::2], axis=1)
    even = np.flatnonzero((_distance(column, colors[:, None]) < 0.6 * ALIKE).mean(axis=1) > 0.85)
    over = even[(even > word.top - 0.5 * word.height) & (even < word.top + 0.2 * word.height)]
    under = even[(even < word.bottom + 0.5 * word.height) & (even > word.bottom - 0.2 * word.height)]

    @cache
    def steps_of(color: tuple[float, ...]) -> NDArray[np.float64]:
        same = (_distance(column, np.array(color)) < 0.7 * ALIKE).mean(axis=1)
        return same[3:] - same[:-3]

    for top in over[::-2]:
        color = colors[top].astype(np.float64)
        matching = under[_distance(colors[under], color) < 0.5 * ALIKE]
        is_band = min(len(matching), (_distance(colors[over], color) < 0.5 * ALIKE).sum()) > 1
        if is_band and differ(color, letters):
            steps = steps_of(tuple(color))
            if min(steps[: top + 1].max(initial=0), -steps[max(0, matching[0] - 2) :].min(initial=0)) > 0.75:
                return color
    return None


def _negative(crop: Pixels, word: Rect, inks: tuple[Color, Color]) -> tuple[Color, Color] | None:
    """The colours of a box and its letters, where the box fits so tightly that it was taken for the ink."""
    patch = word.padded(0, 0.25 * word.height).cut(crop)
    ground = np.median(crop[::3, ::3].reshape(-1, 3), axis=0)
    for ink in (ink for ink in inks if differ(ink, ground)):
        mask = _distance(patch, ink) < ALIKE
        # No word is unbroken along its top and nearly so along its bottom.
        top = int(mask[: len(mask) // 3 + 1].sum(axis=1).argmax())
        inked = np.flatnonzero(mask[top])
        run = max(np.split(inked, np.flatnonzero(np.diff(inked) > 1) + 1), key=len)
        if len(run) < max(1.3 * word.height, 0.6 * word.width, 8):
            continue
        columns = slice(run[0] + 2, run[-1] - 1)
        bottom = int(np.flatnonzero(mask[:, columns].mean(axis=1) > 0.72)[-1])
        holes = ~mask[top:bottom, columns]
        if bottom - top > 0.55 * word.height and holes.mean() > 0.15:
            letters = np.median(patch[top:bottom, columns][holes], axis=0)
            return (ink, letters) if differ(ink, letters) else None
    return None


def _slant_gain(letters: NDArray[np.bool_]) -> float:
    rows, columns = np.nonzero(letters[:, 1:] > letters[:, :-1])
    if not len(rows):
        return 1.0
    counts = (np.bincount((columns + shear * rows).round().astype(int)) for shear in _SHEARS)
    upright, *sheared = ((np.convolve(count, (1, 1)) ** 2).sum() for count in counts)
    return float(max(sheared) / upright)


def differ(one: Color, other: Color, *, by_tint_alone: bool = False) -> bool:
    """Whether two colours differ by more than a sheen or a fade makes them."""
    (light, *tint), (other_light, *other_tint) = cv2.cvtColor(
        np.array([[one, other]], np.float32) / 255, cv2.COLOR_RGB2Lab
    )[0]
    return bool(np.hypot(*np.subtract(tint, other_tint)) > 28 or (abs(light - other_light) > 35 and not by_tint_alone))


def plain_color(samples: list[Dressing]) -> Color:
    """The colour of the words that are not set apart: the commonest, and of two as common the greyer."""
    words = [word for sample in samples for word in sample.words]
    colors = np.array([word.color for word in [word for word in words if word.box is None] or words])
    votes = np.array([(_distance(colors, color) < ALIKE).sum() for color in colors]) / len(colors)
    best = colors[np.argmax(votes - 0.4 * np.ptp(colors, axis=1) / 255)]
    return np.median(colors[_distance(colors, best) < ALIKE], axis=0)


def _is_scrap(word: WordLook, ground: Color) -> bool:
    """Whether a word is too short to measure, or its ground was taken for its letters."""
    return sum(map(str.isalnum, word.text)) < 2 or bool(np.linalg.norm(word.color - ground) < ALIKE)


def emphasis_of(samples: list[Dressing], plain_ground: Color) -> list[Emphasis]:
    """The words that are set apart, from a few looks at one line."""
    plain, found = plain_color(samples), []
    marks: dict[str, list[list[tuple[int, Color]]]] = {"box": [], "color": []}
    for words in (sample.words for sample in samples):
        boxed = [(at, word.box) for at, word in enumerate(words) if word.box is not None]
        # A patch of footage can pass for a box, but is much like the ground of the other words.
        boxed = [(at, box) for at, box in boxed if differ(box, plain_ground)]
        marks["box"].append(boxed if len(boxed) < len(words) else [])
        tinted = [(at, w.color) for at, w in enumerate(words) if at not in dict(boxed) and differ(w.color, plain)]
        tinted = [(at, color) for at, color in tinted if not _is_scrap(words[at], plain_ground)]
        marks["color"].append(tinted if len(tinted) < max(3, len(words)) else [])
    words = samples[-1].words
    for kind in ("box", "color"):
        shown = [marked for marked in marks[kind] if marked]
        if not (shown and (marks[kind][-1] or len(shown) >= len(samples) / 2)):
            continue
        places = [tuple(at for at, _ in marked) for marked in shown]
        [(usual, count)], ends = Counter(places).most_common(1), [place[-1] for place in places]
        # A highlight stays or goes forward, and a box is in one piece. What passes behind the words does neither.
        moves = ends[0] < ends[-1] and ends == sorted(ends)
        is_broken = kind == "box" and any(place[-1] - place[0] >= len(place) for place in places)
        if (moves or count > len(places) / 2) and not is_broken:
            color = hex_color(np.median([color for marked in shown for _, color in marked], axis=0))
            found.append(Emphasis(kind=kind, text=" ".join(words[at].text for at in usual), color=color, moves=moves))
    gains = np.median([[word.slant_gain for word in sample.words] for sample in samples], axis=0)
    long = [(word.text, gain) for word, gain in zip(words, gains, strict=True) if sum(map(str.isalpha, word.text)) >= 3]
    italic = [text for text, gain in long if gain > _ITALIC_GAIN and sum(map(_SLANTING.count, text)) < len(text) / 2]
    if italic and any(gain < 0.95 for _, gain in long):
        found.append(Emphasis(kind="italic", text=" ".join(italic)))
    return found
