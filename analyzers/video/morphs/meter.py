"""Compares the picture, cell by cell, with what it was up to 1.6 s before.

Scenes of graphics often share a background and differ only in thin type, so edges are compared as well as pixels.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...image.resize import Pixels, halved, resized
from ..transitions.pictures import Floats

STEP_S = 0.1
LAGS = (1, 2, 4, 8, 16)
"""In steps. Each is twice the one before, so that optical flow can be chained."""
FOLLOWED_LAGS = LAGS[:-1]
_CELL_PX = 16
_CODEC_NOISE = 2  # grey levels
_LEAST_SHIFTED_CHANGE, _LEAST_SHIFT_PX = 0.1, 2
_RESPONSES = (np.arange(256, dtype=np.float32) - 128) / 2
_COMPRESSED = _RESPONSES * np.abs(_RESPONSES) / (np.abs(_RESPONSES) + 1.5) ** 1.5
"""Lets faint elements count beside bold ones."""


class FrameChange(NamedTuple):
    """How a frame differs from the one before."""

    levels: float = 0
    detail_share: float = 0
    detail_gain: float = 0
    repeat: float = 0
    """Near 1 where the frame before changed in the same way, as in a dissolve."""
    match_down: float = 0
    """How well the best shift explains it, for scrolls and pushes too fast for optical flow."""
    shift_down: float = 0
    match_across: float = 0
    shift_across: float = 0


class Step(NamedTuple):
    """The arrays end in the cells' rows and columns. There are three layers: corners, lines and masses."""

    energies: Floats
    """For each layer."""
    products: Floats
    """For each lag and layer: of the layer then and now."""
    distances: Floats
    """For each lag: the mean squared difference in grey levels."""
    followed: Floats
    """For each followed lag: the energy of the old lines, carried along their motion, and their product with these."""
    flow: Floats
    """Across and down."""
    background: float
    contrast: float
    frames: list[FrameChange]


@lru_cache(4)
def _places(shape: tuple[int, int]) -> Floats:
    """The (x, y) of each pixel."""
    return np.dstack([*np.indices(shape, np.float32)[::-1]])


def _by_cell(picture: Pixels, side_px: int) -> Pixels:
    """Gives the shape (rows, columns, pixels of a cell)."""
    rows, columns = (length // side_px for length in picture.shape)
    runs = np.ascontiguousarray(picture).view(f"V{side_px}").reshape(rows, side_px, columns)
    return np.ascontiguousarray(runs.swapaxes(1, 2)).view(np.uint8)


def _edges(response: NDArray, side_px: int) -> Floats:
    """Scaled so that a dot product is a mean over the cell."""
    cells = _by_cell(response, side_px)
    return np.asarray(cv2.LUT(cells.reshape(len(cells), -1), _COMPRESSED / side_px), np.float32).reshape(cells.shape)


def _high_pass(picture: cv2.typing.MatLike, reach_px: int, gain: float) -> NDArray:
    return cv2.addWeighted(picture, gain, cv2.blur(picture, (reach_px, reach_px)), -gain, 128)


class _Sample:
    def __init__(self, luma: Pixels, half: Pixels) -> None:
        self.luma, self.half = luma, half
        self.lines = _high_pass(half, 5, 2)
        # The mixed derivative sees type and icons, but not the straight borders that stay through every scene.
        mixed = cv2.Sobel(luma, cv2.CV_16S, 1, 1, ksize=5)
        corners = cv2.addWeighted(mixed, 1 / 12, mixed, 0, 128, dtype=cv2.CV_8U)
        small = halved(half)
        masses = _high_pass(cv2.blur(small, (3, 3)), 15, 0.7)
        self.layers = _edges(corners, _CELL_PX), _edges(self.lines, _CELL_PX // 2), _edges(masses, _CELL_PX // 4)
        self.energies = np.array([np.vecdot(layer, layer) for layer in self.layers])
        self.levels = _by_cell(half, _CELL_PX // 2) * np.float32(2 / _CELL_PX)
        levels = np.sort(small[::2, ::2], axis=None, kind="stable")
        self.background, self.contrast = float(levels[len(levels) // 2]), cv2.meanStdDev(small)[1].item()

    def against(self, old: "_Sample") -> tuple[Floats, Floats]:
        """Gives the layers' products, and the distance."""
        if old is self:
            return self.energies, np.zeros_like(self.energies[0])
        difference = self.levels - old.levels
        return np.array([*map(np.vecdot, self.layers, old.layers)]), np.vecdot(difference, difference)


@lru_cache(4)
def _shifts(length: int) -> NDArray[np.intp]:
    return (np.arange(length)[:, None] - np.arange(length) + length - 1).ravel()


def _best_shift(old: Floats, new: Floats) -> tuple[float, float]:
    """Gives the correlation of the rows that overlap at the best shift, and that shift as a share of all rows."""
    length = len(old)
    products = np.bincount(_shifts(length), (new @ old.T).ravel())
    products[length - _LEAST_SHIFT_PX : length + _LEAST_SHIFT_PX - 1] = 0
    best = int(products.argmax())
    shift = best - length + 1
    left, come = old[max(0, -shift) : length - max(0, shift)], new[max(0, shift) : length - max(0, -shift)]
    return float(products[best] / ((cv2.norm(left) * cv2.norm(come)) + old.size)), shift / length


class LayoutMeter:
    """Feed every frame. Keeps a few pictures."""

    def __init__(self) -> None:
        self._dis = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._dis.setFinestScale(1)
        self._dis.setGradientDescentIterations(8)
        self._samples: deque[_Sample] = deque(maxlen=LAGS[-1] + 1)
        self._sources: deque[list[NDArray]] = deque(maxlen=FOLLOWED_LAGS[-1])
        self._start_s, self._steps, self._resting_steps = 0.0, 0, 0
        self._shown: tuple[Pixels, Pixels] | None = None
        self._detail: tuple[NDArray, float] | None = None
        self._difference: tuple[NDArray, float] | None = None
        self._in_step: list[FrameChange] = []
        self._last: Step | None = None

    def feed(self, luma: Pixels, time_s: float) -> tuple[list[Step], FrameChange]:
        """Gives the steps that ended before this frame, and how the frame differs from the last."""
        if self._shown is None:
            self._start_s = time_s
        steps = self.steps_until(time_s)
        luma = luma[: len(luma) // _CELL_PX * _CELL_PX, : luma.shape[1] // _CELL_PX * _CELL_PX]
        half = halved(luma)
        self._in_step.append(self._frame_change(self._shown[1] if self._shown else half, half))
        self._shown = luma, half
        return steps, self._in_step[-1]

    def steps_until(self, time_s: float) -> list[Step]:
        steps = []
        while self._shown and self._start_s + self._steps * STEP_S < time_s - 1e-3:
            last = self._samples[-1] if self._samples else None
            if last and cv2.norm(last.luma, self._shown[0], cv2.NORM_INF) > _CODEC_NOISE:
                last = None
            self._resting_steps = self._resting_steps + 1 if last else 0
            self._samples.append(last or _Sample(*self._shown))
            if self._last is None or self._resting_steps <= LAGS[-1]:
                self._last = self._measured()
            steps.append(self._last)
            self._steps, self._in_step = self._steps + 1, []
        return steps

    def _frame_change(self, old: Pixels, new: Pixels) -> FrameChange:
        if self._detail and cv2.norm(old, new, cv2.NORM_INF) <= 1:
            return FrameChange()
        detail = cv2.Laplacian(new, cv2.CV_16S)
        amount = cv2.norm(detail, cv2.NORM_L1) / detail.size + 0.1
        (old_detail, old_amount), self._detail = self._detail or (detail, amount), (detail, amount)
        share = cv2.norm(detail, old_detail, cv2.NORM_L1) / detail.size / (amount + old_amount)
        difference = cv2.subtract(new, old, dtype=cv2.CV_32F)
        energy = float(np.vdot(difference, difference))
        (earlier, its_energy), self._difference = self._difference or (difference, energy), (difference, energy)
        repeat = 2 * float(np.vdot(difference, earlier)) / (energy + its_energy + new.size)
        shifts = ()
        if share > _LEAST_SHIFTED_CHANGE:
            before, after = old_detail.astype(np.float32), detail.astype(np.float32)
            shifts = *_best_shift(before, after), *_best_shift(before.T, after.T)
        gain = (amount - old_amount) / max(amount, old_amount)
        return FrameChange(cv2.norm(old, new, cv2.NORM_L1) / new.size, share, gain, repeat, *shifts)

    def _back(self, steps: int) -> _Sample:
        return self._samples[max(0, len(self._samples) - 1 - steps)]

    def _measured(self) -> Step:
        now, before, olds = self._back(0), self._back(1), [self._back(lag) for lag in LAGS]
        places = _places(now.half.shape)
        flow = np.zeros_like(places) if now is before else self._dis.calc(now.half, before.half, np.empty(0))
        products, distances = zip(*map(now.against, olds), strict=True)
        return Step(
            now.energies,
            np.array(products),
            np.array(distances),
            np.array([*self._followed(places + flow)]),
            np.moveaxis(resized(flow[2::4, 2::4], now.energies.shape[:0:-1]), 2, 0),
            now.background,
            now.contrast,
            self._in_step if now is not before else [],
        )

    def _followed(self, source: NDArray) -> Iterator[tuple[Floats, Floats]]:
        now, sources = self._back(0), [source]
        self._sources.append(sources)
        for number, lag in enumerate(FOLLOWED_LAGS):
            old = self._back(lag)
            if old is now:
                sources[number:] = [source]
                yield now.energies[1], now.energies[1]
                continue
            if number:
                older = self._sources[max(0, len(self._sources) - 1 - lag // 2)][number - 1]
                sources.append(cv2.remap(older, sources[-1], None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))
            lines = _edges(cv2.remap(old.lines, sources[-1], None, cv2.INTER_LINEAR, borderValue=128), _CELL_PX // 2)
            yield np.vecdot(lines, lines), np.vecdot(lines, now.layers[1])
