"""A small network that says what the camera does at each step, and which estimate of its movement to believe.

It pools what each cell shows, then convolves over time. `training/camera` makes the weights, from generated moves.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.camera import Move
from ...numeric.weights import stored_weights
from .features import CELL_SIGNS, STEP_SIGNS, Features, Floats, features_of
from .path import Steps

STATES: tuple[Move, ...] = (
    *("pan_right", "tilt_down", "zoom_in", "roll"),
    *("pan_left", "tilt_up", "zoom_out", "roll"),
    *("static", "handheld"),
)
"""Forwards on each axis, backwards on each, then the two ways of staying put."""
STATIC, HANDHELD = 8, 9
MIRRORED = [4, 1, 2, 7, 0, 5, 6, 3, 8, 9]
DILATIONS = (1, 2, 4, 8, 1)
MEMBERS = 3
"""Networks trained apart, whose scores are averaged."""
WEIGHTS_PATH = Path(__file__).with_name("network.npz")
_BLOCK_STEPS, _MARGIN_STEPS = 256, 24  # keeps memory flat in a long take


def classified(steps: Steps, chosen: NDArray[np.intp], durations_s: NDArray[np.float64]) -> tuple[Floats, Floats]:
    """Gives, for each chosen step, the probability of each of STATES, and the weight of each estimate."""
    blocks = []
    for first in range(0, len(chosen), _BLOCK_STEPS):
        part = slice(max(first - _MARGIN_STEPS, 0), first + _BLOCK_STEPS + _MARGIN_STEPS)
        features = features_of(steps, chosen[part], durations_s[part])
        mirrored = Features(features.cells * CELL_SIGNS[0], features.steps * STEP_SIGNS[0])
        scores, others = _mean_scores(features), _mean_scores(mirrored)
        others[:, : len(STATES)] = others[:, MIRRORED]
        blocks.append((scores + others)[first - part.start :][:_BLOCK_STEPS] / 2)
    scores = np.vstack(blocks)
    return _softmax(scores[:, : len(STATES)]), _softmax(scores[:, len(STATES) :])


def _mean_scores(features: Features) -> Floats:
    return np.mean([_scores(member, features) for member in range(MEMBERS)], axis=0)


def _scores(member: int, features: Features) -> Floats:
    weights = stored_weights(WEIGHTS_PATH)

    def layer(name: str, rows: Floats) -> Floats:
        return rows @ weights[f"{member}.{name}.weight"].T + weights[f"{member}.{name}.bias"]

    cells = np.maximum(layer("cell.1", np.maximum(layer("cell.0", features.cells), 0)), 0)
    places = np.concatenate([np.ones_like(cells[..., :1]), features.cells[..., :2]], axis=-1)
    moments = (places.swapaxes(1, 2) @ cells).reshape(len(cells), -1) / cells.shape[1]
    state = layer("narrow", np.maximum(layer("widen", np.hstack([moments, cells.max(axis=1), features.steps])), 0))
    for number, reach in enumerate(DILATIONS):
        around = np.zeros((len(state), 3, state.shape[1]), np.float32)
        around[reach:, 0], around[:, 1], around[:-reach, 2] = state[:-reach], state, state[reach:]
        gathered = layer(f"gather.{number}", around.reshape(len(state), -1))
        state = state + layer(f"mix.{number}", np.maximum(gathered, 0))
    return layer("verdict", state)


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
