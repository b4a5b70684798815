"""Fits a committee of small networks to rows of named features."""

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier


def committee(
    rows: Sequence[Mapping[str, float]], classes: Sequence[int], shares: Sequence[float], members: int, dropped: float
) -> dict[str, np.ndarray]:
    """`shares` is how much each row counts. Each member sees copies with noise, and that share of features blanked."""
    features = np.array([list(row.values()) for row in rows], np.float32)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-2
    inputs, layers = np.clip((features - mean) / scale, -4, 4), []
    for seed in range(members):
        dice = np.random.default_rng(seed)
        picks = dice.choice(len(inputs), 30_000, p=np.divide(shares, np.sum(shares)))
        noisy = inputs[picks] + dice.normal(0, 1.5 * dropped, (len(picks), inputs.shape[1]))
        noisy *= (dice.random(noisy.shape) >= dropped) / (1 - dropped)
        network = MLPClassifier((48,), alpha=0.05, learning_rate_init=0.004, max_iter=8, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(noisy.astype(np.float32), np.asarray(classes)[picks])
        # With two classes the network gives one logit, which is the second class's against a first of 0.
        first = [(0, 0), (network.n_outputs_ == 1, 0)]
        last = np.pad(network.coefs_[1], np.array(first, int)), np.pad(network.intercepts_[1], np.array(first[1], int))
        layers.append((network.coefs_[0], network.intercepts_[0], *last))
    names = "weight0", "bias0", "weight1", "bias1"
    weights = {name: np.array(each, np.float16) for name, each in zip(names, zip(*layers, strict=True), strict=True)}
    return weights | {"mean": mean, "scale": scale}
