"""Whether one subject stands in the middle of a picture, by how unlike its sides the middle is."""

from typing import NamedTuple

import numpy as np

from .encoder import Floats

_MIDDLE_REACH, _SIDE_FROM = 0.2, 0.3  # of the picture's width, from its middle
_NEIGHBOURS = 3


class Standout(NamedTuple):
    contrast: float
    """A cosine distance: about 0.35 for a centred subject, and 0.17 for a scene that fills the frame."""
    offset: float
    """How far from the middle that which stands out lies, as a share of the width."""


def unit_vectors(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def unlikeness(units: Floats, others: Floats) -> Floats:
    """For each patch, its cosine distance from the few of `others` that are most like it."""
    return 1 - np.sort(units @ others.T)[..., -_NEIGHBOURS:].mean(axis=-1)


def find_standout(patches: Floats) -> Standout:
    units = unit_vectors(patches)
    unlike = unlikeness(units, np.concatenate([units[:, 0], units[:, -1]]))
    xs = (np.arange(unlike.shape[1]) + 0.5) / unlike.shape[1] - 0.5
    contrast = unlike[:, np.abs(xs) < _MIDDLE_REACH].mean() - unlike[:, np.abs(xs) > _SIDE_FROM].mean()
    weights = np.maximum(unlike - unlike.mean(), 0).sum(axis=0) + 1e-9
    return Standout(float(contrast), abs(float(np.average(xs, weights=weights))))
