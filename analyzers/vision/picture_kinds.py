"""Says what kind of picture an embedding is of, by the phrases of training/site_pictures that it lies nearest to."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...briefs.models.site_effects import PictureKind

PHRASES_PATH = Path(__file__).with_name("picture_kinds.npz")
_SCALE = 117.3  # SigLIP's own, from a cosine to log odds
_SURE_KIND, _SURE_SUBJECT = 0.62, 0.6
_LEAST_SUBJECT_COSINE = 0.045
# Added to the log odds, by eye on 78 crops: a studio photograph passes for a render, and a flat drawing for a logo.
_PRIORS = {"photograph": 1.0, "other": -1.2}


@cache
def _phrases() -> dict[str, NDArray]:
    with np.load(PHRASES_PATH) as stored:
        return dict(stored) | {"vector": stored["vector"].astype(np.float32)}


def kind_of(embedding: NDArray[np.float32]) -> tuple[PictureKind | None, str | None]:
    """Gives the kind and the subject, each only where it is sure."""
    phrases = _phrases()
    cosines = phrases["vector"] @ embedding
    odds = np.exp(_SCALE * (cosines - cosines.max()) + [_PRIORS.get(kind, 0) for kind in phrases["kind"].tolist()])
    kind = max(dict.fromkeys(phrases["kind"].tolist()), key=lambda kind: odds[phrases["kind"] == kind].sum())
    own = odds * (phrases["kind"] == kind)
    if kind == "other" or own.sum() < _SURE_KIND * odds.sum():
        return None, None
    named = own * (phrases["subject"] != "")
    is_sure = named.max() >= _SURE_SUBJECT * named.sum() and named.max() >= 0.3 * own.sum()
    is_sure = is_sure and cosines[named.argmax()] >= _LEAST_SUBJECT_COSINE
    return kind, phrases["subject"][named.argmax()].item() if is_sure else None
