"""Fits each head, as the arrays that analyzers/vision/heads.py runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from refstudy.analyzers.vision.encoder import Encoding, Floats
from refstudy.analyzers.vision.faces import Face, size_features
from refstudy.analyzers.vision.heads import gist, softmax, summary
from refstudy.analyzers.vision.layout import LAYOUTS, layout_features
from refstudy.analyzers.vision.scene import MEDIA, SIZES, SUBJECTS, subject_features
from refstudy.analyzers.vision.seams import Seams
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler

from .example import Example

Head = list[tuple[Floats, Floats]]
"""The weight and bias of each layer."""
_MEDIUM_WEIGHTS = {"animation": 6}  # open material has few lifelike characters, so doubt should lean that way
_CUE_EMPHASIS = 6
REGION_SAMPLES = 4
"""To a patch's side."""


@dataclass(frozen=True)
class Encoded:
    labels: Example
    encoding: Encoding
    glance: Floats | None
    """The summary of a coarse encoding, which the medium's head must read too."""
    seams: Seams
    regions: NDArray[np.uint8] | None


def fit_medium(frames: Sequence[Encoded]) -> Head:
    rows = [
        (vector, MEDIA.index(frame.labels.medium), _weight(frame) * _MEDIUM_WEIGHTS.get(frame.labels.medium, 1))
        for frame in frames
        for vector in (summary(frame.encoding), frame.glance)
        if frame.labels.medium and vector is not None
    ]
    return linear(rows, freedom=0.001)


def fit_subject(frames: Sequence[Encoded], face: Head, region: Head) -> Head:
    def features(encoding: Encoding) -> Floats:
        on_face, regions = (softmax(run(head, encoding.patches)) for head in (face, region))
        return subject_features(encoding, on_face[..., 1], regions)

    return linear(_labelled(frames, "subject", SUBJECTS, features), cues=4)


def fit_size(frames: Sequence[Encoded]) -> Head:
    return linear(_labelled(frames, "size", SIZES, gist), freedom=0.002)


def fit_layout(frames: Sequence[Encoded]) -> Head:
    return linear(_labelled(frames, "layout", LAYOUTS, summary))


def fit_people(frames: Sequence[Encoded]) -> Head:
    return linear([(gist(one.encoding), min(count, 3) - 1, 1) for one in frames if (count := one.labels.people)])


def fit_size_by_face(frames: Sequence[Encoded]) -> Head:
    rows = [
        (size_features(Face(*max(labels.faces, key=lambda face: face[2]), 1)), SIZES.index(labels.size), 1)
        for labels in (frame.labels for frame in frames)
        if labels.size and labels.faces
    ]
    return linear(rows, freedom=0.3)


def fit_faces(frames: Sequence[Encoded]) -> tuple[Head, Head]:
    """Whether a patch lies on a face, and the box of that face."""
    dice, on, boxes, off = np.random.default_rng(0), [], [], []
    for frame in frames:
        if frame.labels.faces is None:
            continue
        patches = frame.encoding.patches
        rows, columns, _ = patches.shape
        ys, xs = np.mgrid[:rows, :columns] + 0.5
        is_clear = np.ones((rows, columns), bool)
        for x, y, height in frame.labels.faces:
            side, across, down = height * rows, x * columns - xs, y * rows - ys
            distance = np.hypot(across, down)
            is_on = (distance < 0.5 * side) | (distance == distance.min())
            is_clear &= distance > max(0.65 * side, 1)
            kept = dice.permutation(int(is_on.sum()))[:10]  # so that large faces do not outweigh small ones
            on.append(patches[is_on][kept])
            boxes.append(np.stack([across / side, down / side, np.full_like(xs, np.log(side))], -1)[is_on][kept])
        off.append(patches[is_clear & (dice.random(is_clear.shape) < (0.2 if frame.labels.faces else 0.05))])
    on, off = np.concatenate(on), np.concatenate(off)
    face = perceptron(MLPClassifier, np.concatenate([off, on]), np.repeat([0, 1], [len(off), len(on)]), 48, 8)
    return two_classes(face), perceptron(MLPRegressor, on, np.concatenate(boxes), 96, 40)


def fit_region(frames: Sequence[Encoded]) -> Head:
    """Each patch is labelled by one of its pixels, so that its chances come to be its shares."""
    dice, patches, regions = np.random.default_rng(0), [], []
    for frame in frames:
        if frame.regions is not None:
            ys, xs = (dice.integers(0, side, 8 if frame.labels.origin else 60) for side in frame.regions.shape)
            patches.append(frame.encoding.patches[ys // REGION_SAMPLES, xs // REGION_SAMPLES])
            regions.append(frame.regions[ys, xs])
    return perceptron(MLPClassifier, np.concatenate(patches), np.concatenate(regions), 64, 8)


def fit_layout_by_place(frames: Sequence[Encoded], region: Head) -> Head:
    features, kinds = [], []
    for frame in frames:
        labels = frame.labels
        if labels.layout:
            maps, seams = softmax(run(region, frame.encoding.patches)), frame.seams
            mirrored = Seams(seams.upright[::-1], seams.level, seams.detail[:, ::-1].copy())
            copies = 2 if labels.origin and labels.medium == "graphics" else 1  # real layouts are few
            features += [layout_features(maps, seams), layout_features(maps[:, ::-1], mirrored)] * copies
            kinds += [LAYOUTS.index(labels.layout)] * 2 * copies
    return perceptron(MLPClassifier, np.array(features), np.array(kinds), 96, 30, decay=0.5)


def run(head: Head, features: Floats) -> Floats:
    (weight, bias), *rest = head
    result = features @ weight + bias
    return run(rest, np.maximum(result, 0)) if rest else result


def _weight(frame: Encoded) -> float:
    return 1 if frame.labels.origin else 0.4  # composed frames are many, and more alike


def _labelled(
    frames: Sequence[Encoded], field: str, names: Sequence[str], features: Callable[[Encoding], Floats]
) -> list[tuple[Floats, int, float]]:
    return [
        (features(frame.encoding), names.index(name), _weight(frame))
        for frame in frames
        if (name := getattr(frame.labels, field))
    ]


def linear(rows: Sequence[tuple[Floats, int, float]], freedom: float = 0.003, cues: int = 0) -> Head:
    """The last `cues` features are held back less than the many others."""
    features, classes, weights = map(np.array, zip(*rows, strict=True))
    scaler = StandardScaler().fit(features)
    scaler.scale_[features.shape[1] - cues :] /= _CUE_EMPHASIS
    weights = weights / np.sqrt(np.bincount(classes, weights))[classes]  # half way to classes of equal weight
    model = LogisticRegression(C=freedom, tol=1e-3).fit(scaler.transform(features), classes, weights / weights.mean())
    return _unscaled([(model.coef_.T, model.intercept_)], scaler)


def perceptron(kind: Any, features: NDArray, truth: NDArray, width: int, epochs: int, decay: float = 0.05) -> Head:
    features = features.astype(np.float32)
    scaler = StandardScaler(copy=False).fit(features)
    model = kind(hidden_layer_sizes=[width], alpha=decay, batch_size=256, max_iter=epochs, random_state=0)
    model.fit(scaler.transform(features), truth)
    return _unscaled(list(zip(model.coefs_, model.intercepts_, strict=True)), scaler)


def two_classes(head: Head) -> Head:
    """scikit-learn gives a yes or no one score, and `softmax` wants two."""
    *first, (weight, bias) = head
    return [*first, (np.pad(weight, ((0, 0), (1, 0))), np.pad(bias, (1, 0)))]


def _unscaled(head: Head, scaler: Any) -> Head:
    (weight, bias), *rest = head
    weight = weight / scaler.scale_[:, None]
    return [(w.astype(np.float32), b.astype(np.float32)) for w, b in [(weight, bias - scaler.mean_ @ weight), *rest]]


def fit_all(frames: Sequence[Encoded]) -> dict[str, Head]:
    (face, face_box), region = fit_faces(frames), fit_region(frames)
    return {
        "medium": fit_medium(frames),
        "subject": fit_subject(frames, face, region),
        "people": fit_people(frames),
        "size": fit_size(frames),
        "size_by_face": fit_size_by_face(frames),
        "face": face,
        "face_box": face_box,
        "region": region,
        "layout": fit_layout(frames),
        "layout_by_place": fit_layout_by_place(frames, region),
    }


def as_arrays(heads: dict[str, Head]) -> dict[str, Floats]:
    return {
        f"{name}.{number}.{part}": array
        for name, head in heads.items()
        for number, layer in enumerate(head)
        for part, array in zip(("weight", "bias"), layer, strict=True)
    }
