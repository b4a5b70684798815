"""How alike two sets of pictures look to the picture model."""

import numpy as np

from ..image.resize import Pixels
from .encoder import Encoder, Floats

SIDE_PX = 448
_PATCHES = 144
# The cosines of unrelated references, and of two halves of one, on the training copies: for what a picture shows (its
# class token and mean patch), and for how it is drawn.
_UNLIKE, _ALIKE = np.array([[0.40, 0.50, 0.85], [0.92, 0.94, 0.98]], np.float32)
_SHARES = np.array([0.25, 0.25, 0.5], np.float32)

Signature = tuple[Floats, Floats, Floats]


def signature_of(encoder: Encoder, rgb: Pixels) -> Signature:
    seen = encoder.encode(rgb, _PATCHES)
    token, patch, texture = (
        (each / np.linalg.norm(each)).astype(np.float32)
        for each in (seen.token, seen.patches.mean((0, 1)), seen.texture)
    )
    return token, patch, texture


def resemblances(ones: list[Signature], others: list[Signature]) -> Floats:
    """From 0 to 1, with a row for each of `ones`."""
    cosines = [
        np.array(a) @ np.array(b).T for a, b in zip(zip(*ones, strict=True), zip(*others, strict=True), strict=True)
    ]
    return np.clip((np.stack(cosines, axis=2) - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1) @ _SHARES
