"""Runs the small committees of networks that training/words/fitting.py fits."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Weights = Mapping[str, NDArray[np.float32]]


def chances(rows: Sequence[Mapping[str, float]], weights: Weights) -> NDArray[np.float64]:
    """Of each class, for each row of named features: the mean of the members' answers."""
    features = np.array([list(row.values()) for row in rows], float).reshape(-1, len(weights["mean"]))
    inputs = np.clip((features - weights["mean"]) / weights["scale"], -4, 4)
    hidden = np.maximum(0, inputs @ weights["weight0"] + weights["bias0"][:, None])
    scores = hidden @ weights["weight1"] + weights["bias1"][:, None]
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return (odds / odds.sum(axis=-1, keepdims=True)).mean(axis=0)
