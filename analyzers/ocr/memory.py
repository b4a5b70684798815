"""Knows a line that was read before, wherever it has moved and however it has grown or faded."""

from collections import deque
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ..image.resize import Pixels, resized, to_gray
from .ink import Ink

REMEMBERED = 200
_ROWS, _SPREADS = 20, 2.6
"""A print is this many rows high, and reaches this many standard deviations of the ink from its centre."""
_MOST_APART = 0.25
"""Of the ink's strength, at any one place. A 6 and an 8 differ by twice this."""


class Letters(NamedTuple):
    text: str
    confidence: float
    places: NDArray[np.float64]
    """Of each character but the spaces, as a share of the crop's width."""
    confidences: tuple[float, ...]


class Print(NamedTuple):
    """A line's ink, laid out by its own moments."""

    ink: NDArray[np.float32]
    centre: float
    spread: float
    """Both across, as shares of the crop's width."""
    aspect: float


def print_of(crop: Pixels, ink: Ink) -> Print | None:
    """None on a busy ground, which is never the same twice."""
    if not ink.on_plain_background:
        return None
    gray = resized(to_gray(crop), ink.mask.shape[::-1])
    cover = np.abs(gray - np.float32(np.median(gray[[0, -1]])))
    cover = np.maximum(cover / max(cover.max(), 1) - 0.1, 0)
    moments = cv2.moments(cover)
    if min(moments["mu20"], moments["mu02"]) < 1:
        return None
    x, y = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    wide, high = (np.sqrt(moments[name] / moments["m00"]) for name in ("mu20", "mu02"))
    # The width goes in coarse steps, so that two prints of one line are nearly always the same size.
    columns = round(_ROWS * 2 ** np.ceil(np.log2(wide / high)))
    steps = 2 * _SPREADS * wide / columns, 2 * _SPREADS * high / _ROWS
    place = np.array([[steps[0], 0, x - _SPREADS * wide], [0, steps[1], y - _SPREADS * high]])
    soft = cv2.GaussianBlur(cover, (0, 0), 0.8 * steps[1])
    laid = cv2.warpAffine(soft, place, (max(1, columns), _ROWS), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return Print(np.asarray(laid / soft.max(), np.float32), x / cover.shape[1], wide / cover.shape[1], wide / high)


class Memory:
    def __init__(self) -> None:
        self._known: deque[tuple[Print, Letters]] = deque(maxlen=REMEMBERED)

    def keep(self, seen: Print, letters: Letters) -> None:
        self._known.appendleft((seen, letters))

    def recall(self, seen: Print) -> Letters | None:
        for known, letters in self._known:
            is_alike = known.ink.shape == seen.ink.shape and abs(known.aspect / seen.aspect - 1) < 0.08
            if is_alike and cv2.norm(known.ink, seen.ink, cv2.NORM_INF) < _MOST_APART:
                return letters._replace(
                    places=seen.centre + (letters.places - known.centre) * seen.spread / known.spread
                )
        return None
