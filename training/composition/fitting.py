"""Fits the two maps, and then the heads that read them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from refstudy.analyzers.image.resize import resized
from refstudy.analyzers.picture.framing.chances import FEATURES, SHOWS, STRIPS, Evidence
from refstudy.analyzers.picture.framing.maps import patch_features, read_maps
from refstudy.analyzers.picture.framing.surface import Surface
from refstudy.analyzers.vision.encoder import Floats
from refstudy.analyzers.vision.scene import Scene
from refstudy.analyzers.vision.standout import unit_vectors, unlikeness
from sklearn.neural_network import MLPClassifier

from benchmarks.photographs import Photograph

from ..content.fitting import Head, as_arrays, linear, perceptron, two_classes

FOLDS = 4
_SUBJECT_PATCHES, _SKY_PATCHES = 70, 24  # of each view


@dataclass(frozen=True)
class Example:
    labels: Photograph
    scene: Scene
    surface: Surface
    is_whole: bool
    """The photograph itself, and no further view of it."""

    @property
    def fold(self) -> int:
        return int(self.labels.file[:6], 16) % FOLDS

    def places(self) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.bool_]]:
        """Of each patch: across, down, and whether it is in the box."""
        rows, columns, _ = self.scene.encoding.patches.shape
        xs, ys = np.meshgrid((np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows)
        left, top, right, bottom = self.labels.box or (0, 0, 0, 0)
        return xs, ys, (xs > left) & (xs < right) & (ys > top) & (ys < bottom)


def fit_maps(examples: Sequence[Example]) -> dict[str, Floats]:
    return as_arrays({"subject": two_classes(_fit_subject(examples)), "sky": two_classes(_fit_sky(examples))})


def unseen_evidence(examples: Sequence[Example]) -> list[Evidence]:
    """With maps from heads that never saw the photograph, so that what reads them learns how far to trust them."""
    maps = [fit_maps([each for each in examples if each.fold != fold]) for fold in range(FOLDS)]
    return [Evidence(each.scene, each.surface, read_maps(each.scene.encoding, maps[each.fold])) for each in examples]


def fit_claims(examples: Sequence[Example], evidence: Sequence[Evidence]) -> dict[str, Floats]:
    def rows(head: str, *, whole_only: bool = False) -> list[tuple[Floats, Photograph]]:
        pairs = zip(examples, evidence, strict=True)
        return [(FEATURES[head](seen), each.labels) for each, seen in pairs if each.is_whole or not whole_only]

    def yes_or_no(answers: list[tuple[Floats, bool]], freedom: float, cues: int = 0) -> Head:
        return two_classes(linear([(features, int(is_so), 1) for features, is_so in answers], freedom, cues))

    sides = [
        (strip, side in labels.empty)
        for strips, labels in rows("empty", whole_only=True)
        for side, strip in zip(STRIPS, strips, strict=True)
    ]
    heads = {
        "shows": linear([(row, SHOWS.index(labels.shows), 1) for row, labels in rows("shows")], 0.002, cues=16),
        "empty": yes_or_no(sides, 1),
        "symmetric": yes_or_no([(row, labels.is_symmetric) for row, labels in rows("symmetric", whole_only=True)], 1),
        "shallow": yes_or_no([(row, labels.is_shallow) for row, labels in rows("shallow", whole_only=True)], 0.003, 4),
    }
    return as_arrays(heads)


def _fit_subject(examples: Sequence[Example]) -> Head:
    dice, features, truth = np.random.default_rng(0), [], []
    for each in examples:
        if each.labels.shows != "mixed":
            inside = each.places()[2].ravel()
            kept = dice.permutation(len(inside))[:_SUBJECT_PATCHES]
            kept = np.union1d(kept, dice.permutation(np.flatnonzero(inside))[:6])  # or a small subject would be missed
            features.append(patch_features(each.scene.encoding).reshape(len(inside), -1)[kept])
            truth.append(_on_subject(each.scene.encoding.patches, inside)[kept])
    return perceptron(MLPClassifier, np.concatenate(features), np.concatenate(truth), 48, 5, decay=0.3)


def _on_subject(patches: Floats, inside: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A box holds some background too: the patches that have their like outside it."""
    units = unit_vectors(patches).reshape(len(inside), -1)
    if min(inside.sum(), (~inside).sum()) < 8:
        return inside
    apart = unlikeness(units, units[~inside])
    return inside & (apart > 0.7 * np.percentile(apart[inside], 75))


def _fit_sky(examples: Sequence[Example]) -> Head:
    """Above a horizon is sky. Where the skyline is uneven, the plain top is, and what has detail is not."""
    dice, features, truth = np.random.default_rng(0), [], []
    for each in examples:
        labels, (_, ys, inside) = each.labels, each.places()
        detail = resized(each.surface.detail, (ys.shape[1], ys.shape[0]))
        if labels.horizon is not None:
            is_sky = ys < labels.horizon
            is_known = ~inside & np.where(is_sky, detail < 2, (ys > labels.horizon + 0.1) | (detail > 0.8))
        elif labels.has_sky:
            is_sky = (ys < 0.15) & (detail < 0.8) & ~inside & (labels.shows != "mixed")
            is_known = is_sky | (ys > 0.75) | ((detail > 1.6) & (ys > 0.15))
        else:
            is_sky, is_known = np.zeros_like(inside), dice.random(ys.shape) < _SKY_PATCHES / ys.size
        features.append(each.scene.encoding.patches[is_known])
        truth.append(is_sky[is_known])
    return perceptron(MLPClassifier, np.concatenate(features), np.concatenate(truth), 32, 10, decay=0.3)
