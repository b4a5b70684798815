"""Turns a view and its truth into rows for the two models."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, pairwise
from typing import NamedTuple

from refstudy.analyzers.site.sections.band import Band, joined
from refstudy.analyzers.site.sections.bands import find_slices
from refstudy.analyzers.site.sections.blocks import outline_of
from refstudy.analyzers.site.sections.joint_features import joint_features
from refstudy.analyzers.site.sections.role_features import role_features
from refstudy.analyzers.site.view import View

Row = dict[str, float]
Truth = Callable[[Band], str]
"""Names the section that a slice is part of: its role, a space, and something that no other section has."""


class Examples(NamedTuple):
    joints: list[tuple[Row, bool]]
    roles: list[tuple[Row, str]]


def marked_truth(one: Band) -> str:
    """Of a generated page."""
    lines = ((mark.element, *mark.element.ancestors()) for mark in one.marks)
    names = (next(each.attributes["data-role"] for each in line if "data-role" in each.attributes) for line in lines)
    return Counter(names).most_common(1)[0][0]


def labelled_truth(label: str) -> Truth:
    """A label gives each section's top in pixels, and then its role."""
    starts = list(zip(map(int, label.split()[::2]), label.split()[1::2], strict=True))
    return lambda one: next(f"{role} {top}" for top, role in reversed(starts) if top <= max(0, one.ink.top))


def examples_of(view: View, truth: Truth) -> Examples:
    outline = outline_of(view)
    slices = [one for one in find_slices(outline)[0] if one.place != "nav" and not truth(one).startswith("nav")]
    names = {one: truth(one) for one in slices}
    begins = [names[before] != names[after] for before, after in pairwise(slices)]
    sections = {joined([*run]): name for name, run in groupby(slices, names.get)}
    roles = [(role_features(band, [*sections], outline), str(name).split()[0]) for band, name in sections.items()]
    return Examples([*zip(joint_features(slices, outline), begins, strict=True)], roles)
