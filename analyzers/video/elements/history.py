"""Keeps where the picture has detail and how much of it changes, so that slow fades show as well as quick moves."""

import math
import zlib
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.base import Span
from ...image.resize import Pixels, halved
from ...numeric.runs import open_runs

RATE_HZ = 15
_CODEC_NOISE = 5  # grey levels
_BLOCK = 40 * RATE_HZ  # a longer shot is read in parts
_SLIGHT_SHARE = 0.002  # of the picture: a caret or a pointer
_SWAP_SHARE = 0.005
_STILL = 4  # samples


class DetailHistory:
    """Keeps about a kilobyte for each sample at which the picture changes, and nothing of footage."""

    def __init__(self, time_s: float, luma: Pixels) -> None:
        self._start_s, self._kept = time_s, luma
        self._shape = luma.shape[0] // 4, luma.shape[1] // 4
        self._latest, self._changed_share = _packed(luma), 0.0
        self._maps: list[bytes] = []
        self._changed_shares: list[float] = []

    def feed(self, time_s: float, luma: Pixels, is_footage: bool) -> None:
        if not self._fill_until(time_s):
            return
        change = cv2.threshold(cv2.absdiff(luma, self._kept), _CODEC_NOISE, 1, cv2.THRESH_BINARY)[1]
        if (changed := cv2.countNonZero(change)) or not self._latest:
            self._kept, self._changed_share = luma, changed / luma.size
            self._latest = b"" if is_footage else _packed(luma)

    def maps(self, shot: Span) -> Iterator[tuple[Pixels, float]]:
        """Gives runs of maps, each with its start. A map holds the mean size of the Laplacian over each 4 px."""
        samples = self._samples(shot)
        for first in samples[::_BLOCK]:
            packed = self._maps[first : min(first + _BLOCK, samples.stop)]
            for start, after in open_runs(np.array([bool(each) for each in packed])):
                maps = np.frombuffer(b"".join(map(zlib.decompress, packed[start:after])), np.uint8)
                yield maps.reshape(-1, *self._shape), self._start_s + (first + start) / RATE_HZ

    def stillness(self, shots: Sequence[Span]) -> tuple[list[float], float]:
        """Gives the times of the swaps in these shots, and the share of their time in which anything else changes."""
        samples = np.concatenate([np.array(self._samples(shot), np.intp) for shot in shots])
        shares: NDArray[np.float64] = np.array(self._changed_shares)[samples]
        changes = shares > _SLIGHT_SHARE
        # Animation at a low rate changes in lone samples too, but does not rest between them.
        near = np.convolve(np.pad(changes, _STILL), np.ones(2 * _STILL + 1), "valid")[: len(changes)] > changes
        swaps = (shares >= _SWAP_SHARE) & ~near
        animated = np.count_nonzero(changes & ~swaps) / max(len(samples), 1)
        return (self._start_s + samples[swaps] / RATE_HZ).tolist(), animated

    def _fill_until(self, time_s: float) -> bool:
        if (due := int((time_s - self._start_s) * RATE_HZ + 0.25) - len(self._maps)) > 0:
            self._maps += [self._latest] * due
            self._changed_shares += [self._changed_share] + [0.0] * (due - 1)
            self._changed_share = 0.0
        return due > 0

    def _samples(self, span: Span) -> range:
        self._fill_until(span.end_s)
        first, after = (math.ceil((at_s - self._start_s) * RATE_HZ - 0.01) for at_s in (span.start_s, span.end_s))
        return range(max(first, 0), min(after, len(self._maps)))


def _packed(luma: Pixels) -> bytes:
    detail = np.asarray(cv2.convertScaleAbs(cv2.Laplacian(luma, cv2.CV_16S)), np.uint8)
    return zlib.compress(halved(halved(detail)).tobytes(), 1)
