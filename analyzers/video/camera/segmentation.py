"""Divides a shot into as few stretches as explain the network's verdicts, each at rest or with one main move."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from .network import HANDHELD, STATIC

Floats = NDArray[np.floating]

_CHANGE_COST_S = 0.45  # a new stretch has to explain this many seconds better than the old one would
REST = STATIC


@dataclass(frozen=True)
class Stretch:
    first: int
    last: int
    state: int
    """An index into STATES. REST stands for both static and hand-held."""

    @property
    def steps(self) -> slice:
        return slice(self.first, self.last + 1)


def likeliest_states(chances: Floats, durations_s: Floats) -> NDArray[np.intp]:
    """Gives the Viterbi path through `chances` (steps, STATES), with one price for any change of state."""
    rewards = chances[:, :HANDHELD] * durations_s[:, None]
    rewards[:, REST] += chances[:, HANDHELD] * durations_s
    for step in range(1, len(rewards)):
        rewards[step] += np.maximum(rewards[step - 1], rewards[step - 1].max() - _CHANGE_COST_S)
    states = rewards.argmax(axis=1)
    for step in range(len(rewards) - 2, -1, -1):
        if rewards[step, states[step + 1]] >= rewards[step, states[step]] - _CHANGE_COST_S:
            states[step] = states[step + 1]
    return states


def stretches_of(states: NDArray[np.intp]) -> list[Stretch]:
    members = [(state, list(steps)) for state, steps in groupby(range(len(states)), states.tolist().__getitem__)]
    return [Stretch(steps[0], steps[-1], state) for state, steps in members]
