"""Knows a line again by the edges of its letters, whatever moves behind them and however faint they are."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...image.rect import Rect
from ...image.resize import Pixels, resized
from ...ocr.ink import Mask

MAX_HEIGHT_PX = 28
NOISE = 8.0
"""Sobel response of a two-level step: weaker slopes have no direction worth trusting."""
PRESENT = 0.6
"""Agreement is near 1 for the same letters, near 0 for footage, and under 0.5 for other words in the same place."""
FOLLOWED = 0.7
"""The best of many places agrees more by chance than any one place does."""


class TemplateMatch(NamedTuple):
    agreement: float
    cells: NDArray[np.float64]
    """The agreement of each stretch about one letter wide, from the left."""
    gain: float
    """Contrast, where the pattern's own is 1."""

    @property
    def present(self) -> bool:
        return self.agreement >= PRESENT

    @property
    def intact(self) -> bool:
        """Present, with no letter changed."""
        return self.present and float(self.cells.min()) >= 0.6 * self.agreement


def _slopes(patch: Pixels) -> NDArray[np.complex64]:
    return cv2.merge(cv2.spatialGradient(patch)).astype(np.float32).view(np.complex64).ravel()


class Template:
    def __init__(self, gray: Pixels, rect: Rect, letters: Mask | None = None) -> None:
        """`letters` spans `rect`. Without it, the strongest edges are used."""
        self.rect = rect.snapped(gray.shape)
        scale = min(1.0, MAX_HEIGHT_PX / self.rect.height)
        self._size = self.rect.scaled(scale).box[2:]
        self._patch = self._cut(gray, self.rect)
        slopes = _slopes(self._patch)
        worth = np.abs(slopes)
        if letters is not None:
            drawn = resized(letters.astype(np.uint8) * 255, self._size)
            worth = np.sqrt(np.abs((slopes * _slopes(drawn).conj()).real))
            # The search must go by the letters, and not by the footage that stays behind when they move.
            behind = cv2.dilate(drawn, np.ones((3, 3), np.uint8)) < 64
            if behind.any():
                self._patch[behind] = self._patch[behind].mean()
        self._edges = np.flatnonzero(worth >= 0.4 * np.partition(worth, rank := int(0.97 * len(worth)))[rank])
        slopes = slopes[self._edges]
        lengths = np.abs(slopes) + 1e-6
        self._directions = slopes.conj() / lengths
        self._contrast = float(lengths.sum())
        width, height = self._size
        self._cell_of_edge = self._edges % width // max(4, round(0.6 * height))
        counts = np.bincount(self._cell_of_edge)
        self._telling = np.flatnonzero(counts >= 0.5 * counts[counts > 0].mean())
        own = lengths / (lengths + NOISE)
        self._own_by_cell = np.bincount(self._cell_of_edge, own)[self._telling]
        # All lines in one place share their top and bottom edges, so upright strokes count for more.
        weights = 0.2 + self._directions.real**2
        self._weights = weights / (weights @ own)

    def _cut(self, gray: Pixels, rect: Rect) -> Pixels:
        return _shrunk(rect.cut(gray), self._size)

    def compare(self, gray: Pixels, rect: Rect) -> TemplateMatch:
        slopes = _slopes(self._cut(gray, rect))[self._edges]
        along = (slopes * self._directions).real
        agreed = along / (np.abs(slopes) + NOISE)
        cells = np.bincount(self._cell_of_edge, agreed)[self._telling] / self._own_by_cell
        return TemplateMatch(float(self._weights @ agreed), cells, float(along.sum()) / self._contrast)

    def follow(self, gray: Pixels, rect: Rect, reach_px: float, zooms: tuple[float, ...]) -> tuple[Rect, TemplateMatch]:
        """Where the letters have gone from `rect`, at one of these changes of size."""
        window = rect.padded(reach_px + 0.1 * rect.width, reach_px).snapped(gray.shape)
        best, best_score = rect, 0.3
        for zoom in zooms:
            width, height = rect.width * zoom, rect.height * zoom
            size = window.scaled(self._size[0] / width, self._size[1] / height).box[2:]
            if size[0] < self._size[0] or size[1] < self._size[1] or size[0] > 3 * window.width:
                continue
            scores = cv2.matchTemplate(_shrunk(window.cut(gray), size), self._patch, cv2.TM_CCOEFF_NORMED)
            _, score, _, (x, y) = cv2.minMaxLoc(scores)
            if score > best_score:
                left = window.left + _peak(scores[y], x) * window.width / size[0]
                top = window.top + _peak(scores[:, x], y) * window.height / size[1]
                best, best_score = Rect.of(left, top, width, height), score
            if best_score > 0.96:
                break
        return best, self.compare(gray, best)


def _peak(scores: NDArray, index: int) -> float:
    """The top of the parabola through the best score and its neighbours."""
    if not 0 < index < len(scores) - 1:
        return index
    before, best, after = scores[index - 1 : index + 2].tolist()
    return index + 0.5 * (after - before) / (2 * best - before - after + 1e-9)


def stroke_likeness(one: Pixels, other: Pixels) -> float:
    """Correlation of the upright edges in two patches. Level edges are left out: they look the same in a pan."""
    first, second = (np.diff(patch.astype(np.float32), axis=1) for patch in (one, other))
    return float((first * second).sum() / (np.sqrt((first**2).sum() * (second**2).sum()) + 1e-6))


def _shrunk(gray: Pixels, size: tuple[int, int]) -> Pixels:
    return resized(gray, size, cv2.INTER_AREA if len(gray) > 3 * size[1] else cv2.INTER_LINEAR)
