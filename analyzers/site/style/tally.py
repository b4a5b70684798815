"""Weighted votes that remember where they came from."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..view import Element, selector_of

Key = TypeVar("Key", bound=Hashable)

# Under 1, so that the entry page decides what it shows clearly, and one page and five agree.
_OTHER_PAGES_VOTE = 0.6


def page_votes(pages: int) -> list[float]:
    """Weighs the pages, the entry page first. The weights add up to 1."""
    votes = [1.0, *(_OTHER_PAGES_VOTE / max(pages - 1, 2) for _ in range(pages - 1))]
    return [vote / sum(votes) for vote in votes]


@dataclass(slots=True)
class Votes:
    example: Element
    weight: float = 0
    count: int = 0
    places: Counter[str] = field(default_factory=Counter)

    @property
    def selector(self) -> str:
        return selector_of(self.example)

    @property
    def on(self) -> list[str]:
        return [place for place, _ in self.places.most_common(3)]


class Tally(dict[Key, Votes], Generic[Key]):
    def add(self, key: Key, element: Element, weight: float, place: str = "") -> None:
        votes = self.get(key) or self.setdefault(key, Votes(element))
        votes.weight += weight
        votes.count += 1
        if place:
            votes.places[place] += 1

    def ranked(self, most: int | None = None, *, least_share: float = 0) -> list[tuple[Key, Votes]]:
        """Ranks the entries, the heaviest first; of equals, the first seen."""
        least = least_share * self.total
        heavy = [item for item in self.items() if item[1].weight >= least]
        return sorted(heavy, key=lambda item: -item[1].weight)[:most]

    @property
    def total(self) -> float:
        return sum(votes.weight for votes in self.values())

    @property
    def winner(self) -> Key | None:
        return max(self, key=lambda key: self[key].weight, default=None)
