"""Finds the shots that return to a camera set-up or a layout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...image.resize import resized
from ...vision.encoder import Floats
from ...vision.scene import Scene
from ...vision.verdicts import Verdict

_CELLS = 5
_REMEMBERED = 100  # set-ups, which keeps an hour's clip linear in time
# Chosen by eye on pairs of frames from one clip. Designed frames share their ground, so all of them are more alike.
_SAME_ANGLE, _SAME_DESIGN, _SAME_DESIGN_IF_LAID_OUT_ALIKE = 0.78, 0.93, 0.85


@dataclass(frozen=True, eq=False)
class _Setup:
    """Known by its first shot, so that a slow drift does not chain unlike shots together."""

    first_shot: int
    signature: Floats
    verdict: Verdict


class SetupFinder:
    def __init__(self) -> None:
        self._recent: list[_Setup] = []
        self._first_shots: list[int] = []

    def add(self, scenes: Sequence[Scene], verdict: Verdict) -> None:
        """Takes the next shot."""
        first_shot = len(self._first_shots)
        if scenes:
            own = _Setup(first_shot, _signature(scenes[len(scenes) // 2]), verdict)
            best = max(self._recent, key=lambda other: _margin(own, other), default=None)
            setup = best if best and _margin(own, best) >= 0 else own
            self._recent = [*(other for other in self._recent if other is not setup), setup][-_REMEMBERED:]
            first_shot = setup.first_shot
        self._first_shots.append(first_shot)

    def numbers(self) -> list[int | None]:
        """For each shot, its set-up counted from 1, or None if no other shot shares it."""
        shared = [first for first, count in Counter(self._first_shots).items() if count > 1]
        numbers = {first: number for number, first in enumerate(shared, 1)}
        return [numbers.get(first) for first in self._first_shots]


def _signature(scene: Scene) -> Floats:
    """What is where. The product of two is their cells' mean cosine."""
    patches = scene.encoding.patches
    down, across = (resized(np.eye(count, dtype=np.float32), (count, _CELLS)) for count in patches.shape[:2])
    cells = across @ np.tensordot(down, patches, 1)
    return (cells / np.linalg.norm(cells, axis=-1, keepdims=True)).ravel() / _CELLS


def _margin(one: _Setup, other: _Setup) -> float:
    """By how much they are more alike than they need to be."""
    first, second = one.verdict, other.verdict
    if not (first.is_designed or second.is_designed):
        needed = 1 if first.size and second.size and first.size != second.size else _SAME_ANGLE
    elif not (first.layout and second.layout):
        needed = _SAME_DESIGN
    elif (first.layout.kind, first.layout.side) != (second.layout.kind, second.layout.side):
        needed = 1
    else:
        needed = _SAME_DESIGN_IF_LAID_OUT_ALIKE if first.subject == second.subject else _SAME_DESIGN
    return float(one.signature @ other.signature) - needed
