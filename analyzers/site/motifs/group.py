"""From elements that look alike to one motif."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from ....briefs.models.site_effects import Motif, MotifKind, MotifMark
from ..style.paint import PaintedElement
from ..view import selector_of


def commonest(marks: Iterable[PaintedElement], look: Callable[[PaintedElement], Hashable]) -> list[PaintedElement]:
    """The largest group that shares a look."""
    groups = defaultdict(list)
    for mark in marks:
        groups[look(mark)].append(mark)
    return max(groups.values(), key=len, default=[])


def motif_of(
    kind: MotifKind, group: Sequence[PaintedElement], has: Mapping[MotifMark, object] | None = None, **measured: Any
) -> Motif:
    marks: list[MotifMark] = [name for name, holds in (has or {}).items() if holds]
    return Motif(kind=kind, selector=selector_of(group[0].element), count=len(group), marks=marks, **measured)
