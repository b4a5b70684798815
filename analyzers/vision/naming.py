"""Names what a picture shows, by which phrases of each contrast in training/terms its embedding lies nearest to."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...briefs.models.content import Medium
from ...briefs.models.terms import Term, TermGroup
from .encoder import Floats
from .heads import softmax
from .scene import MEDIA, Scene

TERMS_PATH = Path(__file__).with_name("terms.npz")
_SCALE = 117.3  # SigLIP's own, from a cosine to log odds
_SUBJECT_CHANCE = 0.3
_NOTHING_COSINE = 0.05
_NEGLIGIBLE = 0.02
SURE = 0.85

Chances = dict[tuple[TermGroup, str], float]


@cache
def _vocabulary() -> dict[str, NDArray]:
    with np.load(TERMS_PATH) as stored:
        return dict(stored) | {"vector": stored["vector"].astype(np.float32)}


def name_picture(embedding: Floats, scene: Scene) -> list[Term]:
    """The terms that one picture plainly shows, the surest first."""
    return sure_terms(term_chances(embedding, scene, MEDIA[scene.medium.argmax()]))


def term_chances(embedding: Floats, scene: Scene, medium: Medium) -> Chances:
    """Of each term that is asked of such a picture."""
    words = _vocabulary()
    cosines = words["vector"] @ embedding
    is_asked = words["media"][:, MEDIA.index(medium)] & (words["subjects"] @ scene.subject >= _SUBJECT_CHANCE)
    found: Chances = {}
    for contrast in dict.fromkeys(words["contrast"][is_asked].tolist()):
        rows = np.flatnonzero(words["contrast"] == contrast)
        chances = softmax(_SCALE * np.append(cosines[rows], _NOTHING_COSINE))[:-1]
        for column in ("term", "broader"):
            for term in set(words[column][rows[chances > _NEGLIGIBLE]].tolist()) - {""}:
                key = (words["group"][rows[0]].item(), term)
                found[key] = max(found.get(key, 0), float(chances[words[column][rows] == term].sum()))
    return found


def sure_terms(chances: Chances) -> list[Term]:
    """The surest first, without a broader term where one of its parts is sure."""
    sure = {key: chance for key, chance in chances.items() if chance >= SURE}
    implied = {broader_term(*key) for key in sure}
    terms = [
        Term(term=term, group=group, confidence=chance) for (group, term), chance in sure.items() if term not in implied
    ]
    return sorted(terms, key=lambda term: (-term.confidence, term.term))


@cache
def broader_term(group: TermGroup, term: str) -> str:
    """Empty if it has none."""
    words = _vocabulary()
    return max(words["broader"][(words["group"] == group) & (words["term"] == term)].tolist(), default="")
