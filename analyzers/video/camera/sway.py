"""What a hand does to a camera, measured on the movement itself: the network knows only generated hands."""

import numpy as np
from numpy.typing import NDArray

from .path import DOWN, EDGE_TRAVEL, RIGHT, ROLL

Floats = NDArray[np.float64]

# Changes of speed from step to step, in long sides a second. On labelled tripods and rigs the roll's is under 0.0015.
_SHIFT_JITTER, _ROLL_JITTER = 0.003, 0.002
_MIN_STEPS = 4
# Slow moves that viewers name have a straightness of 0.89 and more, or do not roll.
_STRAIGHT, _DRIFT_PER_S = 0.85, 0.13
# A hand pans and tilts unasked: labelled wanders of up to 0.3 long sides reach a straightness of 0.95.
_STRAIGHT_TURN, _SHORT_TURN = 0.95, 1 / 3


def sways(moved: Floats, durations_s: Floats) -> bool:
    """Whether the movement, of shape (steps, 4), keeps changing across, down and in roll. A bounce has one axis."""
    if len(moved) < _MIN_STEPS:
        return False
    jitter = np.median(np.abs(np.diff(moved * EDGE_TRAVEL / durations_s[:, None], axis=0)), axis=0)
    return bool(jitter[[RIGHT, DOWN]].min() > _SHIFT_JITTER and jitter[ROLL] > _ROLL_JITTER)


def shares_jitter(one: Floats, other: Floats) -> bool:
    """Whether two estimates of the same movement jitter together, which a swaying subject does not make them do."""
    changes = np.diff(np.array([one, other]) * EDGE_TRAVEL, axis=1)
    apart, sizes = np.linalg.norm(changes[0] - changes[1], axis=1), np.linalg.norm(changes, axis=2).mean(axis=0)
    return bool(np.median(apart - sizes) < 0)


def wanders(moved: Floats, durations_s: Floats) -> bool:
    """Whether it is the slow, crooked drift of a hand, which is not seen as a move although it gets somewhere."""
    travel = moved * EDGE_TRAVEL
    net = np.linalg.norm(travel.sum(axis=0))
    is_short_turn = net < _SHORT_TURN and np.abs(travel.sum(axis=0)).argmax() in (RIGHT, DOWN)
    is_crooked = net < (_STRAIGHT_TURN if is_short_turn else _STRAIGHT) * np.linalg.norm(travel, axis=1).sum()
    return bool(is_crooked and net < _DRIFT_PER_S * durations_s.sum() and sways(moved, durations_s))
