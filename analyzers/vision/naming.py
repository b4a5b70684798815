"""Names what a picture shows.

Most terms go by which phrases of a contrast in training/terms its embedding lies nearest to. On a designed frame that
reads the words more than it sees the design, so the commonest terms there have a head that was fitted on examples.
"""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...briefs.models.content import Medium
from ...briefs.models.terms import Term, TermGroup
from .encoder import Encoding, Floats
from .heads import gist, outputs, softmax
from .scene import MEDIA, Scene, with_embedding

Key = tuple[TermGroup, str]
Scores = dict[Key, float]
"""Log odds that each term is right."""

TERMS_PATH = Path(__file__).with_name("terms.npz")
# With what is added to their log odds, chosen by eye on other makers' clips: the heads are shy on real frames, having
# seen mostly drawn ones.
_FITTED: list[tuple[TermGroup, float, str]] = [
    ("interface", 1.6, "app_window"),
    ("interface", 1.2, "chat code code_editor dashboard form landing_page laptop_mockup phone_mockup prompt_box"),
    ("interface", 1.2, "table"),
    ("interface", 0.0, "terminal"),  # an editor is easily taken for one, and `code` stands in for both
    ("graphic", 2.1, "big_number cards chart flow_diagram grid_lines list particles pills quote"),
    ("graphic", 1.2, "bar_chart button icons line_chart logo ring_chart shapes"),
]
_SHIFTS: Scores = {(group, term): shift for group, shift, terms in _FITTED for term in terms.split()}
FITTED = sorted(_SHIFTS, key=lambda key: (key[0] == "graphic", key[1]))
"""In the order of their head's outputs."""
_AT_ODDS = ({"terminal", "code_editor"}, {"ring", "ring_chart"})  # where both are claimed, neither is given
_PART_DOUBT = 0.6  # a kind of food is mistaken for another more often than food for anything else
_SCALE = 117.3  # SigLIP's own, from a cosine to log odds
_SUBJECT_CHANCE = 0.3
_NEGLIGIBLE = 0.02
_SURE_SCORE = 2.2  # nine to one


@cache
def vocabulary() -> dict[str, NDArray]:
    """Columns, with a row for each phrase."""
    with np.load(TERMS_PATH) as stored:
        return dict(stored) | {"vector": stored["vector"].astype(np.float32)}


def rows_of(group: TermGroup, term: str) -> NDArray[np.bool_]:
    words = vocabulary()
    return (words["group"] == group) & ((words["term"] == term) | (words["broader"] == term))


@cache
def broader_term(group: TermGroup, term: str) -> str:
    """Empty if it has none."""
    words = vocabulary()
    return max(words["broader"][(words["group"] == group) & (words["term"] == term)].tolist(), default="")


def name_picture(embedding: Floats, scene: Scene) -> list[Term]:
    """The terms that one picture plainly shows, the surest first."""
    scene = with_embedding(scene, embedding)
    return sure_terms(term_scores(embedding, scene, MEDIA[scene.medium.argmax()]))


def term_features(embedding: Floats, encoding: Encoding) -> Floats:
    return np.concatenate([embedding, gist(encoding)])


def term_scores(embedding: Floats, scene: Scene, medium: Medium) -> Scores:
    """Of the terms that are asked of such a picture and have any chance."""
    words = vocabulary()
    asked = words["asked"][:, MEDIA.index(medium)]
    contrasts = dict.fromkeys(words["contrast"][asked @ scene.subject >= _SUBJECT_CHANCE].tolist())
    scores = contrast_scores(embedding, *contrasts)
    for key, score in zip(FITTED, outputs("terms", term_features(embedding, scene.encoding)), strict=True):
        if asked[rows_of(*key)].any():
            scores[key] = float(score) + _SHIFTS[key]
    return scores


def contrast_scores(embedding: Floats, *contrasts: str, are_rivals: bool = True) -> Scores:
    """Of the terms of these contrasts that have any chance. Terms that are no rivals vie with the `others` alone."""
    words = vocabulary()
    scores: Scores = {}
    for contrast in contrasts:
        rows = np.flatnonzero(words["contrast"] == contrast)
        cosines = np.append(words["vector"][rows] @ embedding, words["floor"][rows[0]])
        chances = softmax(_SCALE * cosines.astype(np.float32))
        names, group = np.stack([words["term"][rows], words["broader"][rows]]), words["group"][rows[0]].item()
        chances, of_others = chances[:-1], float(chances[np.append(names[0] == "", True)].sum())
        for term in set(names[:, chances > _NEGLIGIBLE].ravel().tolist()) - {""}:
            chance = float(chances[(names == term).any(axis=0)].sum())
            chance = min(chance if are_rivals else chance / (chance + of_others), 0.999)
            score = math.log(chance / (1 - chance)) + float(words["shift"][rows[0]])
            score -= _PART_DOUBT * bool(broader_term(group, term))
            scores[group, term] = max(scores.get((group, term), score), score)
    return scores


def sure_terms(scores: Mapping[Key, float], least_score: float = _SURE_SCORE) -> list[Term]:
    """The surest first, without a broader term where one of its parts is sure."""
    sure = sorted((key for key in scores if scores[key] >= least_score), key=lambda key: (-scores[key], key))
    doubted = {term for pair in _AT_ODDS if pair <= {term for _, term in sure} for term in pair}
    sure = [key for key in sure if key[1] not in doubted]
    implied = {(group, broader_term(group, term)) for group, term in sure}
    return [Term(group=key[0], term=key[1], confidence=chance_of(scores[key])) for key in sure if key not in implied]


def chance_of(score: float) -> float:
    return 1 / (1 + math.exp(-score))
