"""Turns a picture into DINOv2's vectors: one for the whole, and one for each patch."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from ..image.resize import Pixels, resized
from ..numeric.weights import onnx_network

Floats = NDArray[np.float32]

PATCH_PX = 14
NETWORK_FILE, POSITIONS_FILE = "network.onnx", "positions.npy"
_MIN_PATCHES_A_SIDE = 4
_MEAN, _SPREAD = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)  # as the model was trained


@dataclass(frozen=True)
class Encoding:
    token: Floats
    """The class token, of shape (384,)."""
    patches: Floats
    """Of shape (rows, columns, 384). They cover the whole picture."""
    texture: Floats
    """The mean patch of three earlier layers, of shape (1152,): how the picture is drawn more than what it shows."""


def patch_grid(width: int, height: int, patches: int) -> tuple[int, int]:
    """About so many patches, as (columns, rows) in the picture's proportions."""
    rows = min(max(round(math.sqrt(patches * height / width)), _MIN_PATCHES_A_SIDE), patches // _MIN_PATCHES_A_SIDE)
    return round(patches / rows), rows


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._network = onnx_network(folder / NETWORK_FILE, is_large=True)
        self._learnt_positions = np.load(folder / POSITIONS_FILE)
        self._positions = lru_cache(16)(self._resampled_positions)

    def encode(self, rgb: Pixels, patches: int) -> Encoding:
        """Time is in proportion to `patches`. One picture a run: in a batch, each would change the others' rounding."""
        columns, rows = patch_grid(rgb.shape[1], rgb.shape[0], patches)
        size = (columns * PATCH_PX, rows * PATCH_PX)
        pixels = (resized(rgb, size) * np.float32(1 / 255) - _MEAN) / _SPREAD
        squares = pixels.reshape(rows, PATCH_PX, columns, PATCH_PX, 3).transpose(0, 2, 4, 1, 3)
        inputs = {"squares": squares.reshape(rows * columns, -1), "positions": self._positions(columns, rows)}
        tokens, texture = map(np.asarray, self._network.run(None, inputs))
        return Encoding(tokens[0], tokens[1:].reshape(rows, columns, -1), texture)

    def _resampled_positions(self, columns: int, rows: int) -> Floats:
        learnt = self._learnt_positions
        identity = np.eye(len(learnt), dtype=np.float32)
        down, across = (resized(identity, (len(learnt), count), cv2.INTER_CUBIC) for count in (rows, columns))
        return (across @ np.tensordot(down, learnt, 1)).reshape(rows * columns, -1)


@cache
def load_encoder(folder: Path) -> Encoder:
    return Encoder(folder)
