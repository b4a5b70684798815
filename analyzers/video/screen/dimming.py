"""Finds where a light page is darkened, and still shows, round a dialog or panel."""

from collections import deque

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.base import Span
from ...image.resize import Pixels

_STEP_S, _REMEMBERED = 0.19, 6
_LIGHT_GREY = 110
_GAINS = 0.2, 0.86
_SAME_GAIN = 0.07
_DIMMED_SHARES = 0.4, 0.98  # of the light part of the picture: a fade to black takes all of it
_MIN_LIKENESS = 0.55
_MIN_S = 0.35


class DimmingFinder:
    def __init__(self) -> None:
        self._recent: deque[tuple[Pixels, float]] = deque(maxlen=_REMEMBERED)
        self._latest_s = -np.inf
        self._dimmed: tuple[NDArray[np.bool_], float] | None = None
        """Where, and the grey that it has there."""
        self._spans: list[Span] = []

    def feed(self, time_s: float, thumb_luma: Pixels) -> None:
        if time_s - self._latest_s < _STEP_S:
            return
        self._latest_s, grey = time_s, cv2.mean(thumb_luma)[0]
        if self._dimmed and 0.85 < np.median(thumb_luma[self._dimmed[0]]) / self._dimmed[1] < 1.15:
            self._spans[-1] = Span(start_s=self._spans[-1].start_s, end_s=time_s)
            return
        self._dimmed = None
        page, page_grey = max(self._recent, key=lambda each: each[1], default=(thumb_luma, grey))
        has_settled = grey < 0.92 * page_grey and abs(grey - self._recent[-1][1]) < 2
        if has_settled and (dimmed := _dimmed_part(page, thumb_luma)) is not None:
            self._dimmed = dimmed, float(np.median(thumb_luma[dimmed]))
            self._spans.append(Span(start_s=time_s - _STEP_S, end_s=time_s))
            self._recent.clear()
        self._recent.append((thumb_luma, grey))

    def finish(self) -> list[Span]:
        return [span for span in self._spans if span.duration_s >= _MIN_S]


def _dimmed_part(page: Pixels, now: Pixels) -> NDArray[np.bool_] | None:
    if (light := page >= _LIGHT_GREY).mean() < 0.5:
        return None
    gains = now / np.maximum(page, 1)
    gain = float(np.median(gains[light]))
    dimmed = light & (np.abs(gains - gain) < _SAME_GAIN)
    if not (_GAINS[0] < gain < _GAINS[1] and _DIMMED_SHARES[0] < dimmed.sum() / light.sum() < _DIMMED_SHARES[1]):
        return None
    # Another page that is merely darker has other detail.
    inner = cv2.erode(dimmed.view(np.uint8), np.ones((3, 3), np.uint8)) > 0
    old, new = (cv2.Laplacian(each, cv2.CV_32F)[inner] for each in (page, now))
    return dimmed if old @ new > _MIN_LIKENESS * np.linalg.norm(old) * np.linalg.norm(new) else None
