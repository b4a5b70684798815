"""The size, weight and colour of the letters in one line."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.still_layout import Word
from ...color.palette import from_hex, to_hex
from ...image.rect import Rect
from ...image.resize import Pixels
from .surface import commonest, distance

# Shares of the font size in the common text faces.
CAPITAL_EM, ASCENDER_EM, X_HEIGHT_EM = 0.73, 0.76, 0.54
ADVANCES_EM = {" .,:;'’!|iljI": 0.26, "ftr-()/": 0.36, "mwMW": 0.85, "ABCDEFGHKNOPQRSTUVXYZ&": 0.66}
USUAL_ADVANCE_EM = 0.56
_ADVANCE_EM = {letter: em for letters, em in ADVANCES_EM.items() for letter in letters}
FACES_DIFFER = 1.5
"""At most, as a ratio, in the size that gives letters of one height."""
FIRST_WIDE_LETTER = "\u2e80"
"""Chinese and Japanese start here; their letters are square."""


@dataclass(frozen=True)
class Letters:
    word: Word
    rect: Rect
    baseline_px: float
    size_px: float
    stem_em: float
    """The width of an upright stroke, as a share of the size."""
    color: str
    uppercase: bool


def measure_letters(rgb: Pixels, word: Word) -> Letters | None:
    """Measures a line's letters from its pixels. None where they cannot be told from their background.

    The size is that of the line's typeface where that was named, and else supposes ordinary proportions.
    """
    rect = Rect.of(*word.box)
    around = rect.padded(2, 2).snapped(rgb.shape)
    crop = around.cut(rgb)
    background = from_hex(word.background)
    color = _ink_color(crop, from_hex(word.color), background)
    towards = (color - background).astype(np.float32)
    if not towards.any() or len(crop) < 6:
        return None
    cover = np.clip((crop - background.astype(np.float32)) @ towards / (towards @ towards), 0, 1)
    cover[cover < 0.12] = 0
    tails = sum(letter in "gjpqy" for letter in word.text)
    top, waist, baseline = _guides(cover, many_tails=tails > 0.18 * len(word.text))
    if baseline - top < 4:
        return None
    size_px = _size_px(word.text, rect.width, baseline - top, baseline - waist)
    if word.font and (matched_px := word.font.size_px) and 1 / FACES_DIFFER < matched_px / size_px < FACES_DIFFER:
        size_px = matched_px
    body = baseline - waist
    stem_px = _stroke_px(cover[round(waist + 0.25 * body) : round(baseline - 0.2 * body)], 0.4)
    uppercase = word.text.isupper() and sum(map(str.isalpha, word.text)) > 1
    return Letters(word, rect, around.top + baseline, size_px, stem_px / size_px, to_hex(color), uppercase)


def _ink_color(crop: Pixels, rough: NDArray[np.int64], background: NDArray[np.int64]) -> NDArray[np.int64]:
    """On a flat background every pixel is a blend of it and the ink, so the farthest from it is the ink."""
    if (distance(crop, background) <= 1).mean() < 0.25:
        return rough
    pixels = crop.reshape(-1, 3)
    towards = (rough - background).astype(np.float32)
    reach = (pixels - background.astype(np.float32)) @ towards
    strong = pixels[reach >= min(towards @ towards, reach.max())]
    color, share = commonest(strong[:: 1 + len(strong) // 2000])
    if share > 0.4:
        return color
    # Thin strokes cover few pixels wholly, and subpixel smoothing covers one channel at a time.
    low, high = np.quantile(strong, (0.03, 0.97), axis=0, method="nearest")
    return np.where(towards > 0, high, low).astype(np.int64)


def _guides(cover: NDArray, *, many_tails: bool) -> tuple[float, float, float]:
    """The rows of the tallest letters' tops, of the small letters' tops, and of the baseline."""
    ink, peaks = cover.sum(axis=1), cover.max(axis=1)
    inked = np.flatnonzero(peaks > 0.4)
    if not len(inked):
        return 0, 0, 0
    first = int(inked[0])
    top = first + 1 - peaks[first] - (peaks[first - 1] if first else 0)
    dense = np.flatnonzero(ink > 0.45 * np.quantile(ink[inked], 0.7))
    baseline, height = int(dense[-1] + 1), int(inked[-1] + 1 - first)
    if many_tails and height >= 8 and baseline > first + 0.9 * height:
        # In a short word the tail of a g is as dense as the letters; the baseline is where the ink falls most.
        start, end = first + round(0.6 * height), first + round(0.88 * height)
        baseline = start + int(np.diff(ink[start - 1 : end]).argmin())
    return float(top), float(min(dense[0], baseline - 1)), float(baseline)


def _size_px(text: str, width_px: float, tall_px: float, short_px: float) -> float:
    """Faces differ in each proportion, and small type is snapped to whole pixels, so several measures are blended."""
    if any(letter >= FIRST_WIDE_LETTER for letter in text):
        return tall_px / 0.9
    ascends = any(letter in "bdfhklij" for letter in text)
    if ascends or any(letter.isupper() or letter.isdigit() for letter in text):
        by_height = tall_px / (ASCENDER_EM if ascends else CAPITAL_EM)
        if sum(map(str.islower, text)) > 0.6 * len(text) and 0.6 < short_px / tall_px < 0.85:
            by_height = 0.7 * by_height + 0.3 * short_px / X_HEIGHT_EM
    else:
        by_height = short_px / X_HEIGHT_EM
    by_width = width_px / sum(_ADVANCE_EM.get(letter, USUAL_ADVANCE_EM) for letter in text)
    # Tracked, condensed and fixed-width type says nothing by its width.
    ordinary = len(text) > 3 and not text.isupper() and 0.85 < by_width / by_height < 1.15
    return 0.65 * by_height + 0.35 * by_width if ordinary else by_height


def _stroke_px(cover: NDArray, quantile: float) -> float:
    """A quantile of the ink in each stroke that the rows cross."""
    rows = cover[:: 1 + len(cover) // 200]
    if not rows.size:
        return 0.0
    along = cv2.copyMakeBorder(np.ascontiguousarray(rows), 0, 0, 1, 1, cv2.BORDER_CONSTANT).ravel()
    # A stroke starts at each trough, since close letters have no blank pixel between them.
    starts = np.flatnonzero((along[1:-1] <= along[:-2]) & (along[1:-1] < along[2:]) & (along[1:-1] < 0.5)) + 1
    if not len(starts):
        return 0.0
    strokes = np.add.reduceat(along, starts)[np.maximum.reduceat(along, starts) > 0.4]
    return float(np.quantile(strokes, quantile)) if len(strokes) else 0.0
