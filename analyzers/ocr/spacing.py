"""Where each word and letter of a line lies, from its text and its ink."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

_NARROW, _WIDE = " iIljtfr1.,:;'!|", "mwMW%@"


class WordPlace(NamedTuple):
    text: str
    left: int
    right: int


def letter_edges(text: str, left: float, right: float) -> NDArray[np.float64]:
    """Where each character starts, then the end of the last, in a face of ordinary proportions."""
    widths = [0.5 if each in _NARROW else 1.5 if each in _WIDE else 1.2 if each.isupper() else 1.0 for each in text]
    return left + np.cumsum([0, *widths]) * (right - left) / sum(widths)


def word_places(text: str, ink_by_column: NDArray) -> list[WordPlace]:
    """Parts the columns of a line at the clear stretch nearest to where each space should be."""
    width = len(ink_by_column)
    edges, letter_px = letter_edges(text, 0, width), width / len(text)
    ink = cv2.GaussianBlur(ink_by_column.astype(np.float32)[None], (0, 0), max(0.5, 0.25 * letter_px))[0]
    ink /= ink.mean() + 1e-6
    parts = [0]
    for at in (at for at, each in enumerate(text) if each == " "):
        away = (np.arange(width) + 0.5 - edges[at : at + 2].mean()) / letter_px
        parts.append(max(parts[-1], int(np.argmin(ink + 0.15 * away**2))))
    return [WordPlace(word, *span) for word, span in zip(text.split(" "), pairwise([*parts, width]), strict=True)]
