"""Scores one profile against another."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, product
from typing import Any, NamedTuple

from ..models.brief import Closeness
from ..models.comparison import AspectScore, Difference
from .facet import Facet, weight_of
from .facets import FACETS, LOOK
from .profile import Profile

# That neither has speech, say, tells little of how alike they are.
_BOTH_LACK_WEIGHT = 0.2
# The most that a work can score when it looks nothing like theirs, and the likeness from which that no longer binds.
LOWEST_CAP, _UNCAPPED_LOOK = 0.4, 0.6


class Judged(NamedTuple):
    name: str
    facet: Facet
    theirs: Any
    mine: Any
    score: float

    @property
    def presence(self) -> float:
        return 1 if self.theirs or self.mine else _BOTH_LACK_WEIGHT

    @property
    def weight(self) -> float:
        return weight_of(self.name) * self.presence


Judgement = Mapping[str, Sequence[Judged]]
"""By aspect."""


def facets_at(closeness: Closeness, focus: Collection[str] = ()) -> Iterator[tuple[str, Facet, str]]:
    """Yields the facets that are judged at a closeness, each with the name of the value that it reads."""
    for name, facet in FACETS.items():
        if closeness in facet.judged_at and (not focus or facet.aspect in focus):
            yield name, facet, facet.reads or name


def judge(
    theirs: Profile,
    mine: Profile,
    closeness: Closeness,
    focus: Collection[str] = (),
    parts: Sequence[tuple[Profile, Profile]] = (),
) -> dict[str, list[Judged]]:
    """Scores the facets that both profiles have.

    Where one is only a part of the other's length, `parts` pairs it with like parts of the longer. A facet then gets
    its best score, and keeps the wholes' values, which are those of their briefs.
    """
    judged: dict[str, list[Judged]] = defaultdict(list)
    for name, facet, value in facets_at(closeness, focus):
        sides = product((value, facet.steadier), [(theirs, mine), *parts])
        pairs = [(one[key], other[key]) for key, (one, other) in sides if key and key in one and key in other]
        if pairs and (not facet.steadier or value in theirs.keys() & mine.keys()):
            score = max(facet.likeness(*pair) for pair in pairs)
            judged[facet.aspect].append(Judged(name, facet, *pairs[0], score))
    return dict(judged)


def _mean(facets: Iterable[Judged]) -> float:
    weights, scores = zip(*((each.weight, each.score) for each in facets), strict=True)
    return sum(weight * score for weight, score in zip(weights, scores, strict=True)) / sum(weights)


def mean_likeness(judged: Judgement) -> float:
    """From 0 to 1; 0 when they share nothing."""
    return _mean(chain(*judged.values())) if judged else 0


def cap_of(judged: Judgement) -> float:
    look = min((each.score for each in judged.get(LOOK, ())), default=1)
    return LOWEST_CAP + (1 - LOWEST_CAP) * min(1, look / _UNCAPPED_LOOK)


def overall(judged: Judgement) -> float:
    """The mean, raised to the sum of the weights, so that a fault costs as much however many other things agree."""
    breadth = sum(each.weight for each in chain(*judged.values()))
    return min(cap_of(judged), mean_likeness(judged) ** max(1, breadth))


def aspect_scores(judged: Judgement) -> list[AspectScore]:
    return [
        AspectScore(aspect=aspect, score=_mean(facets), facets=list(map(_difference, facets)))
        for aspect, facets in judged.items()
    ]


def _difference(each: Judged) -> Difference:
    theirs = "" if each.facet.aspect == LOOK else each.facet.shown(each.theirs)
    return Difference(
        name=each.name, label=each.facet.label, theirs=theirs, mine=each.facet.shown(each.mine), score=each.score
    )
