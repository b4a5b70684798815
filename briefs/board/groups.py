"""Splits references of one kind into groups that look alike, and names each by what sets it apart."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from ..compare.profile import Profile
from ..compare.scoring import judge, mean_likeness
from ..models.board import Group
from ..models.brief import Closeness
from ..phrasing import Quantity, sentence
from ..quoting import one_line
from .typical import ALIKE, Spread, evenly, spreads_of

_MAX_SAID = 3
_SETS_APART = 0.3  # the share of the rest that must differ
# For a group that has less of it than the rest, and for one that has more.
_COMPARATIVES = {
    "shape": ("taller frame", "wider frame"),
    "length": ("shorter", "longer"),
    "shot length": ("faster cuts", "longer takes"),
    "shot spread": ("even rhythm", "varied rhythm"),
    "first shot": ("quicker opening", "slower opening"),
    "on beat": ("cut off the beat", "cut on the beat"),
    "lightness": ("darker", "brighter"),
    "contrast": ("softer contrast", "harder contrast"),
    "chroma": ("more muted", "more vivid"),
    "warmth": ("cooler", "warmer"),
    "titled": ("fewer titles", "more titles"),
    "spoken": ("less speech", "more speech"),
    "pulse": ("less beat", "beat-driven"),
    "tempo": ("slower music", "faster music"),
    "screens": ("shorter pages", "longer pages"),
    "content width": ("narrower content", "wider content"),
    "centred": ("flush left", "centred"),
    "padding": ("tighter spacing", "airier spacing"),
    "type contrast": ("quieter headlines", "bigger headlines"),
    "heading weight": ("lighter headings", "bolder headings"),
    "radius": ("squarer corners", "rounder corners"),
    "pictured": ("fewer pictures", "led by pictures"),
    "empty": ("fuller frame", "more empty space"),
    "tested": ("fewer tests", "more tests"),
}
_MIDDLES = {"shot length": "moderate pace", "lightness": "mid-toned", "padding": "moderate spacing"}
_NAMED_BY_VALUE = {
    "heading font kind": "{} headings",
    "body font kind": "{} text",
    "heading font": "headings in {}",
    "body font": "text in {}",
    "heading case": "headings in {}",
    "background": "{} background",
    "primary": "{} accent",
}
_MAX_GROUPS = 12  # as many as a page can show
_MAX_EXEMPLARS = 48  # every pair of them is scored
_LANDMARKS = 5
_ONE_STYLE = 0.65  # just above what `compare` allows two references of different styles
# Chosen on generated boards of 1 to 20 styles: past these, unlike styles merge or one style splits.
_LOOSEST, _TIGHTEST, _ABOVE_CHANCE = 0.5, 0.75, 0.08


def groups_of(folders: Sequence[str], profiles: Sequence[Profile], closeness: Closeness) -> list[Group]:
    """Gives the named groups, the largest first. Those that are like no other come last, together."""
    parts = sorted(clusters(profiles, closeness), key=len, reverse=True)
    groups = []
    for part in (part for part in parts if len(part) > 1):
        inside = set(part)
        rest = [profile for at, profile in enumerate(profiles) if at not in inside]
        marks = _marks([profiles[at] for at in part], evenly(rest, 40), closeness)
        groups.append(
            Group(
                name=sentence(", ".join(name for name, _ in marks) or "loosely alike")[:-1],
                shares=[measured for _, measured in marks],
                folders=[folders[at] for at in part],
            )
        )
    if alone := sorted(part[0] for part in parts if len(part) == 1):
        name = "Each its own style" if len(alone) > 1 else "On its own"
        groups.append(Group(name=name, folders=[folders[at] for at in alone]))
    return groups


def _marks(members: Sequence[Profile], rest: Sequence[Profile], closeness: Closeness) -> list[tuple[str, str]]:
    """What the members share and the rest do not, one an aspect: in a word or two, and as measured."""
    found = []
    for spread in spreads_of(members, closeness):
        if not spread.is_shared_by(len(members)):
            continue
        others = [profile[spread.name] for profile in rest if spread.name in profile]
        unlike = [value for value in others if spread.facet.likeness(spread.typical, value) <= ALIKE]
        if len(unlike) < _SETS_APART * len(others):
            continue
        telling = math.sqrt(spread.weight) * (len(unlike) + 1) / (len(others) + 2)
        if name := _name_in_words(spread, unlike):
            found.append((telling, name, spread))
        elif name := _name_by_value(spread):
            is_figure = isinstance(spread.facet.worded(spread.typical), Quantity)
            found.append((telling / 3 if is_figure else telling, name, spread))  # words name best
    marks: dict[str, tuple[str, str]] = {}
    for _, name, spread in sorted(found, key=lambda each: -each[0]):
        value = spread.range_of(spread.near) if spread.numeric else spread.facet.shown(spread.typical)
        marks.setdefault(spread.facet.aspect, (name, f"{spread.facet.label}: {one_line(value, 60)}"))
    return list(marks.values())[:_MAX_SAID]


def _name_in_words(spread: Spread, unlike: Sequence[float]) -> str | None:
    typical = spread.typical
    if isinstance(typical, dict):
        leading = max(typical, key=typical.__getitem__)
        return f"mostly {leading}{'s' if spread.name == 'joins' else ''}" if typical[leading] > 0.5 else None
    if not spread.numeric:
        return f"similar {spread.facet.label}" if typical and spread.name not in _NAMED_BY_VALUE else None
    above = fmean(typical > value for value in unlike) if unlike else 0.5
    if spread.name in _COMPARATIVES and abs(above - 0.5) >= 0.25:  # a group in the middle is neither more nor less
        return _COMPARATIVES[spread.name][above > 0.5]
    return _MIDDLES.get(spread.name) if unlike else None


def _name_by_value(spread: Spread) -> str | None:
    value = spread.facet.shown(spread.typical)
    if spread.name in _NAMED_BY_VALUE:
        return _NAMED_BY_VALUE[spread.name].format(value)
    return f"{spread.facet.label} near {value}" if spread.numeric and spread.typical else None


def clusters(profiles: Sequence[Profile], closeness: Closeness) -> list[list[int]]:
    """Gives the positions in each cluster, by average linkage on their mean likeness. One like no other is alone.

    In a large batch only exemplars are clustered, and the rest follow the nearest of them.
    """
    exemplars, nearest = _exemplars(profiles, closeness)
    scores = np.ones((len(exemplars), len(exemplars)))
    for (row, one), (column, other) in combinations(enumerate(exemplars), 2):
        scores[row, column] = scores[column, row] = mean_likeness(judge(one, other, closeness))
    least = _least_score(scores[np.ix_(*[evenly(nearest, _MAX_EXEMPLARS)] * 2)])
    if scores.min() >= least:  # one style, which spares the import
        return [list(range(len(profiles)))]

    from sklearn.cluster import AgglomerativeClustering

    model = AgglomerativeClustering(metric="precomputed", linkage="average")
    labels = model.set_params(n_clusters=None, distance_threshold=1 - least).fit_predict(1 - scores)[nearest]
    while (np.bincount(labels) > 1).sum() > _MAX_GROUPS:
        labels = model.set_params(n_clusters=labels.max(), distance_threshold=None).fit_predict(1 - scores)[nearest]
    return [np.flatnonzero(labels == label).tolist() for label in dict.fromkeys(labels)]


def _least_score(scores: NDArray[np.float64]) -> float:
    """A group must be more alike than chance pairs of the batch, so that varied and even batches both divide."""
    if len(scores) < 4:
        return _ONE_STYLE
    by_chance = float(scores[np.triu_indices(len(scores), 1)].mean())
    return min(max(by_chance + _ABOVE_CHANCE, _LOOSEST), _TIGHTEST)


def _exemplars(profiles: Sequence[Profile], closeness: Closeness) -> tuple[Sequence[Profile], list[int]]:
    """Profiles that cover the batch, rare styles included (k-means++ seeds), and which is nearest to each profile."""
    if len(profiles) <= _MAX_EXEMPLARS:
        return profiles, list(range(len(profiles)))

    from sklearn.cluster import kmeans_plusplus
    from sklearn.metrics import pairwise_distances_argmin

    points = _embedding(profiles, closeness)
    seeds = np.unique(kmeans_plusplus(points, _MAX_EXEMPLARS, random_state=0)[1])
    used, nearest = np.unique(pairwise_distances_argmin(points, points[seeds]), return_inverse=True)
    return [profiles[at] for at in seeds[used]], nearest.tolist()


def _embedding(profiles: Sequence[Profile], closeness: Closeness) -> NDArray[np.float64]:
    """Each profile as its likeness to a few values of every facet, so that near points are alike profiles."""
    columns = [[0.0] * len(profiles)]  # for profiles with nothing measured
    for spread in spreads_of(profiles, closeness, 0):
        scale, values = math.sqrt(spread.weight), [profile.get(spread.name) for profile in profiles]
        for landmark in evenly(sorted(spread.values, key=None if spread.numeric else repr), _LANDMARKS):
            columns.append([0 if each is None else scale * spread.facet.likeness(each, landmark) for each in values])
    return np.array(columns).T
