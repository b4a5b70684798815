"""Scores a page's names and opening words by their fitted weights."""

from typing import NamedTuple

import numpy as np

from .box_index import BoxIndex, Floats
from .terms import Terms, Vocabulary

WEIGHT_SCALE = 100  # weights are stored as whole numbers, whose sum does not depend on their order

Weights = dict[str, dict[str, int]]  # by the fields of Scores, then by term


class Scores(NamedTuple):
    """Log odds of main text, by box for names and by block for words.

    The near ones tell an article from the captions and notices beside it; the others, from the rest of the page.
    """

    names: Floats
    words: Floats
    near_names: Floats
    near_words: Floats


class _Weighted:
    """Two weights for each term, found in one search."""

    def __init__(self, far: dict[str, int], near: dict[str, int]) -> None:
        terms = [*{**far, **near}]
        self._numbers = Vocabulary({term: at for at, term in enumerate(terms, 1)})
        self._weights = [np.array([0, *(own.get(term, 0) for term in terms)], float) for own in (far, near)]

    def sums(self, terms: Terms) -> list[Floats]:
        found = self._numbers.values(terms)
        return [np.bincount(terms.row, own[found], terms.rows) / WEIGHT_SCALE for own in self._weights]


class Lexicon:
    def __init__(self, weights: Weights) -> None:
        self._names, self._words = (_Weighted(weights[part], weights[f"near_{part}"]) for part in ("names", "words"))

    def scores(self, outline: BoxIndex) -> Scores:
        names, near_names = (sums[outline.names.of_box] for sums in self._names.sums(outline.names.terms))
        words, near_words = self._words.sums(outline.terms)
        return Scores(names, words, near_names, near_words)


def is_of_names(part: str) -> bool:
    return part.endswith("names")
