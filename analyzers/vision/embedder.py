"""Turns a picture into SigLIP's embedding, which lies near those of the words that describe it."""

from functools import cache
from pathlib import Path

import numpy as np

from ..image.resize import Pixels, resized
from ..numeric.weights import onnx_network
from .encoder import NETWORK_FILE, Floats

PATCH_PX, PATCHES_A_SIDE, WIDTH = 16, 14, 768


class Embedder:
    def __init__(self, folder: Path) -> None:
        self._network = onnx_network(folder / NETWORK_FILE, is_large=True)

    def embed(self, rgb: Pixels) -> Floats:
        """Of length 1. It takes three times as long as `scene.read_scene`."""
        side_px = PATCH_PX * PATCHES_A_SIDE
        pixels = resized(rgb, (side_px, side_px)) * np.float32(2 / 255) - 1  # squeezed, as the model was trained
        squares = pixels.reshape(PATCHES_A_SIDE, PATCH_PX, PATCHES_A_SIDE, PATCH_PX, 3).transpose(0, 2, 4, 1, 3)
        (embedding,) = np.asarray(self._network.run(None, {"squares": squares.reshape(PATCHES_A_SIDE**2, -1)})[0])
        return embedding / np.linalg.norm(embedding)


@cache
def load_embedder(folder: Path) -> Embedder:
    return Embedder(folder)
