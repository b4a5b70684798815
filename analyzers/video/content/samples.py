"""Chooses the stills that speak for a shot, and those few of a clip's that are worth naming."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...vision.encoder import Floats
from ...vision.heads import gist
from ...vision.scene import Scene, is_designed
from ..stills import CandidateFrame

_SECONDS_A_STILL, _MOST_STILLS = 1.5, 7
_SETTLING_S = 0.3  # right after a cut, things are still coming on
_MOVING_COST_S = 0.5  # a still at rest is worth this much distance from the time that was wanted
_MOST_NAMED = 12
# Cosine distances within which nine pairs of stills in ten have embeddings that agree to 0.8. Designed frames share
# their ground, so all of them are more alike.
_SAME_FOOTAGE, _SAME_DESIGN = 0.12, 0.03
_NO_NEWS = 0.4  # of that distance


@dataclass(eq=False)
class Sample:
    """A still, and the stretch of its shot that it stands for."""

    still: CandidateFrame
    scene: Scene
    start_s: float
    end_s: float
    weight: int
    """How many of the shot's equal stretches that is."""
    embedding: Floats | None = None
    """Its own, or that of a still which looks the same."""


def telling_stills(
    stills: Sequence[CandidateFrame], rest_firsts: dict[int, int], edges_s: NDArray[np.float64], first: int
) -> list[CandidateFrame]:
    """The best still for each of some equal stretches. One that stands for several is given as often."""
    if not stills:
        return []
    since_s, duration_s = edges_s - edges_s[0], edges_s[-1] - edges_s[0]
    until_s = since_s[[still.position - first for still in stills]]
    from_s = since_s[[max(0, rest_firsts.get(still.position, still.position) - first) for still in stills]]
    cost_s = _MOVING_COST_S * (from_s == until_s) + duration_s * (until_s < min(_SETTLING_S, duration_s / 4))
    count = int(np.clip(round(duration_s / _SECONDS_A_STILL), 1, _MOST_STILLS))
    wanted_s = (np.arange(count) + 0.6) * duration_s / count
    return [stills[int(np.argmin(cost_s + np.abs(np.clip(at_s, from_s, until_s) - at_s)))] for at_s in wanted_s]


def stand_ins(samples: Sequence[Sample]) -> dict[Sample, Sample]:
    """For each sample that can have one, which of a few named ones speaks for it.

    The last and the first are among them. Each of the rest in turn is the one that brings the most time nearest to
    a named picture.
    """
    if not samples:
        return {}
    vectors = np.array([gist(sample.scene.encoding) for sample in samples])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    reach = np.array([_SAME_DESIGN if is_designed(sample.scene.medium) else _SAME_FOOTAGE for sample in samples])
    distances = (1 - vectors @ vectors.T) / np.minimum.outer(reach, reach)
    times_s = np.array([sample.end_s - sample.start_s for sample in samples])
    worth = 1 / (1 + np.maximum(distances - _NO_NEWS, 0))
    chosen = [len(samples) - 1, 0][: 1 + (distances[0, -1] > _NO_NEWS)]
    covered = worth[chosen].max(axis=0)
    while len(chosen) < _MOST_NAMED and covered.min() < 1:
        chosen.append(int((np.maximum(worth - covered, 0) @ times_s).argmax()))
        covered = np.maximum(covered, worth[chosen[-1]])
    nearest = np.array(chosen)[distances[:, chosen].argmin(axis=1)]
    return {samples[at]: samples[own] for at, own in enumerate(nearest) if distances[at, own] <= 1}
