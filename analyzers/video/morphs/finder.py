"""A small convolutional network over time that says where one scene of graphics gives way to another, and how.

The weights are made by `training/morphs`, from generated motion graphics and screen recordings.
"""

from array import array
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from ....briefs.models.editing import Transition, TransitionType
from ...image.resize import Pixels
from ...numeric.runs import open_runs
from ..frame import Frame, Timeline
from ..transitions.network import ensemble_scores, softmax
from ..transitions.pictures import Floats
from ..transitions.steps import BlockProcessor
from .features import REACH_STEPS, detail_of, features
from .flatness import FlatnessMeter
from .meter import STEP_S, LayoutMeter, Step

_TYPES: tuple[TransitionType, ...] = ("cut", "dissolve", "fade", "wipe", "morph")
KINDS = ("scene", *_TYPES)
DILATIONS = (1, 2, 4, 8, 1, 3)
WEIGHTS_PATH = Path(__file__).with_name("network.npz")
_EDGE_CHANCE, _MOST_DOUBTED_STEPS = 0.3, 2
_EMPTY_SHARE = 0.13
"""A fade passes through a picture with at most this share of the detail that it started from."""
_BLANK_DETAIL, _LEAST_SCENE_STEPS = 0.001, 3
"""What comes on over an empty opening, or goes off at the end, joins no two scenes."""
_RESUMING_S = 0.5
_BLOCK_STEPS = 128


@dataclass(frozen=True)
class SceneChanges:
    candidates: list[Transition]
    """In order, the doubtful included. They mean nothing in footage."""
    changes: Floats
    """For each frame, the share of the detail that differs from the frame before."""
    colors: Pixels
    """Each frame's mean RGB."""
    flatness: FlatnessMeter


class SceneChangeFinder:
    def __init__(self) -> None:
        self._layouts, self._flatness = LayoutMeter(), FlatnessMeter()
        self._shown: Pixels | None = None
        self._blocks = BlockProcessor[Step, Floats](lambda steps: list(features(steps)), _BLOCK_STEPS, REACH_STEPS)
        self._rows: list[Floats] = []
        self._looks, self._changes = bytearray(), array("f")

    def feed(self, frame: Frame) -> None:
        luma, time_s = frame.luma, frame.time_s
        self._flatness.feed(luma, time_s)
        # Through plain footage one frame is held, which costs next to nothing to measure.
        if self._shown is None or not self._flatness.shows_footage:
            self._shown = luma
        steps, change = self._layouts.feed(self._shown, time_s)
        self._keep(steps)
        self._changes.append(change.detail_share)
        color, spread = cv2.meanStdDev(frame.thumb)
        self._looks += bytes([*(round(level) for level in color.flat), min(255, round(4 * spread.mean()))])

    def finish(self, timeline: Timeline) -> SceneChanges:
        self._keep(self._layouts.steps_until(float(timeline.edges_s[-1])), last=True)
        looks = np.frombuffer(self._looks, np.uint8).reshape(-1, 4)
        changes = np.array(self._changes)
        candidates = _candidates(np.array(self._rows, np.float32), changes, looks, timeline)
        # Where a held frame gives way to the picture again, the network sees a change that is not there.
        candidates = [own for own in candidates if not self._flatness.showed_footage(own.start_s - _RESUMING_S)]
        return SceneChanges(candidates, changes, looks[:, :3], self._flatness)

    def _keep(self, steps: list[Step], *, last: bool = False) -> None:
        self._rows += [row.astype(np.float16) for row in self._blocks.push(steps, last=last)]


def _candidates(rows: Floats, changes: Floats, looks: Pixels, timeline: Timeline) -> list[Transition]:
    """`changes` and `looks` (mean RGB, then contrast) have a row for each frame."""
    if not len(rows):
        return []
    chances = softmax(ensemble_scores(WEIGHTS_PATH, rows, DILATIONS))
    positions = np.searchsorted(timeline.edges_s, timeline.edges_s[0] + STEP_S * np.arange(len(chances)) + 1e-3) - 1
    found, details = [], detail_of(rows)
    shown_before, shown_after = np.maximum.accumulate(details), np.maximum.accumulate(details[::-1])[::-1]
    likely = chances[:, 0] < 1 - _EDGE_CHANCE
    gradual = likely & (chances[:, KINDS.index("cut")] < _EDGE_CHANCE)
    for first, after in open_runs(~gradual):
        likely[first:after] |= first > 0 and after - first <= _MOST_DOUBTED_STEPS and after < len(likely)
    for first, after in open_runs(likely):
        own = chances[first:after]
        # A cut lasts one step, so each kind is judged at its peak.
        kind = _TYPES[int(own[:, 1:].max(axis=0).argmax())]
        start, end = positions[max(0, first - 1)] + 1, positions[after - 1]
        if first == 0 or after == len(chances) or start > end:
            continue
        if min(shown_before[first - 1], shown_after[after]) < _BLANK_DETAIL or first < _LEAST_SCENE_STEPS:
            continue
        detail = details[max(0, first - 2) : after + 1]
        if kind == "fade" and detail.min() > _EMPTY_SHARE * detail[:3].max():
            kind = "dissolve"
        if kind == "cut":
            start = end = start + int(changes[start : end + 1].argmax())
        emptiest = looks[start + int(looks[start : end + 1, 3].argmin())]
        color = "#" + emptiest[:3].tobytes().hex() if kind == "fade" else None
        found.append(
            Transition(type=kind, confidence=1 - float(own[:, 0].min()), color=color, **timeline.span(start, end))
        )
    return found
