"""What is typical of several profiles. Judging each against that stands in for judging every pair."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import Any, NamedTuple, TypeVar

from ..compare.facet import Facet, weight_of
from ..compare.profile import Profile
from ..compare.scoring import facets_at
from ..models.brief import Closeness
from ..phrasing import Quantity

Item = TypeVar("Item")
ALIKE = 0.5  # a facet's half: where two values stop passing for one style
_MOST_OF = 0.75
_CANDIDATES = 9


class Spread(NamedTuple):
    """One facet, over the profiles that have it."""

    name: str
    facet: Facet
    values: list[Any]
    typical: Any
    near: list[Any]
    """The values that pass for the typical one."""

    @property
    def numeric(self) -> bool:
        return isinstance(self.typical, int | float)

    @property
    def weight(self) -> float:
        """That all of them lack something says little."""
        return weight_of(self.name) * (1 if any(self.near) else 0.2)

    def is_shared_by(self, count: int) -> bool:
        return len(self.near) >= max(2, _MOST_OF * count)

    def range_of(self, values: Sequence[Any]) -> str:
        """Words the range of the values. A unit that both ends have is said once: 16 to 18 px."""
        low, high = (self.facet.worded(end(values)) for end in (min, max))
        if low == high:
            return str(low)
        if isinstance(low, Quantity) and isinstance(high, Quantity) and low.unit == high.unit:
            return f"{low.figure} to {high}"
        return f"{low} to {high}"


def evenly(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items if len(items) <= most else [items[(2 * at + 1) * len(items) // (2 * most)] for at in range(most)]


def spreads_of(profiles: Sequence[Profile], closeness: Closeness, least_share: float = 0.5) -> list[Spread]:
    """Gives the spread of each facet that at least `least_share` of the profiles have."""
    spreads = []
    for _, facet, name in facets_at(closeness):
        values = [profile[name] for profile in profiles if name in profile]
        if values and len(values) >= least_share * len(profiles):
            typical = _typical(facet, values)
            near = [value for value in values if facet.likeness(typical, value) > ALIKE]
            spreads.append(Spread(name, facet, values, typical, near))
    return spreads


def _typical(facet: Facet, values: Sequence[Any]) -> Any:
    if isinstance(values[0], int | float):
        return median_low(values)
    if facet.is_a_set:
        counts = Counter(member for value in values for member in value)
        return [member for member, count in counts.most_common() if 2 * count > len(values)]
    # Sorted, so that the sample holds each value about as often as the whole does.
    sample = evenly(sorted(values, key=repr), _CANDIDATES)
    return max(sample, key=lambda one: sum(facet.likeness(one, other) for other in sample))
