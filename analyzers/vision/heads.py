"""Runs the small networks that training/content fits on the picture model's vectors."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..numeric.weights import stored_weights
from .encoder import Encoding, Floats

WEIGHTS_PATH = Path(__file__).with_name("heads.npz")


def outputs(head: str, features: Floats, weights: Mapping[str, Floats] | None = None) -> Floats:
    """A head is one linear layer, or two with a ReLU between. It is one of heads.npz, unless `weights` holds it."""
    weights = weights or stored_weights(WEIGHTS_PATH)
    result = features @ weights[f"{head}.0.weight"] + weights[f"{head}.0.bias"]
    if f"{head}.1.weight" in weights:
        result = np.maximum(result, 0) @ weights[f"{head}.1.weight"] + weights[f"{head}.1.bias"]
    return result


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def gist(encoding: Encoding) -> Floats:
    """What a whole picture shows."""
    return np.concatenate([encoding.token, encoding.patches.mean(axis=(0, 1), dtype=np.float32)])


def summary(encoding: Encoding) -> Floats:
    """What it shows, and how that is drawn."""
    return np.concatenate([gist(encoding), encoding.texture])
