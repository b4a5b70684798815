"""Fits the heads that read the naming model's embedding."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from refstudy.analyzers.vision.encoder import Floats
from refstudy.analyzers.vision.naming import FITTED, Key, rows_of, vocabulary
from refstudy.analyzers.vision.scene import MEDIA, SIZES, SUBJECTS
from sklearn.linear_model import LogisticRegression

from .example import Example
from .fitting import Head

_GIST_WEIGHT, _PHRASE_WEIGHT, _DRAWN_WEIGHT = 0.6, 8, 0.3


class Embedded(NamedTuple):
    labels: Example
    embedding: Floats
    features: Floats | None
    """From `naming.term_features`, where its terms are known."""


def fit_classes(frames: Sequence[Embedded], field: str, names: Sequence[str], freedom: float) -> Head:
    known = [frame for frame in frames if getattr(frame.labels, field)]
    classes = np.array([names.index(getattr(frame.labels, field)) for frame in known])
    weights = np.array([1.0 if frame.labels.origin else _DRAWN_WEIGHT for frame in known])
    weights /= np.sqrt(np.bincount(classes, weights))[classes]  # half way to classes of equal weight
    model = LogisticRegression(C=freedom, tol=1e-3)
    model.fit(np.array([frame.embedding for frame in known]), classes, weights / weights.mean())
    return [(model.coef_.T.astype(np.float32), np.asarray(model.intercept_, np.float32))]


def fit_terms(frames: Sequence[Embedded]) -> Head:
    """A yes or no for each term. Likeness to its phrase is one more feature, which is held back less than the rest."""
    known = [frame for frame in frames if frame.features is not None]
    features, width = np.array([frame.features for frame in known]), len(known[0].embedding)
    mean, scale = features.mean(axis=0), 1 / features.std(axis=0)
    scale[width:] *= _GIST_WEIGHT
    features -= mean
    weights, biases = [], []
    for group, term in FITTED:
        phrase = np.pad(_direction((group, term)), (0, features.shape[1] - width))
        phrase *= _PHRASE_WEIGHT / (features @ phrase).std()
        has, may_have = (np.array([name in (one.labels.terms or ()) for one in known]) for name in (term, f"?{term}"))
        is_clear = has | ~may_have
        rows = np.column_stack([features * scale, features @ phrase])[is_clear]
        model = LogisticRegression(C=0.05, tol=1e-3).fit(rows, has[is_clear])
        weights.append(model.coef_[0, :-1] * scale + model.coef_[0, -1] * phrase)
        biases.append(model.intercept_[0] - mean @ weights[-1])
    return [(np.array(weights, np.float32).T, np.array(biases, np.float32))]


def _direction(key: Key) -> Floats:
    """From the middle of a term's contrast to its phrases."""
    words, own = vocabulary(), rows_of(*key)
    rivals = words["contrast"] == words["contrast"][own][0]
    return words["vector"][own].mean(axis=0) - words["vector"][rivals].mean(axis=0)


def fit_on_embeddings(frames: Sequence[Embedded]) -> dict[str, Head]:
    return {
        "medium_by_embedding": fit_classes(frames, "medium", MEDIA, 5),
        "subject_by_embedding": fit_classes(frames, "subject", SUBJECTS, 20),
        "size_by_embedding": fit_classes(frames, "size", SIZES, 20),
        "terms": fit_terms(frames),
    }
