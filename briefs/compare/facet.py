"""One thing on which two references can be compared."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ..models.brief import Closeness
from ..phrasing import Quantity
from .likeness import Likeness, by_differences, by_members

ALWAYS: tuple[Closeness, ...] = ("inspired", "close", "faithful")
FROM_CLOSE: tuple[Closeness, ...] = ("close", "faithful")
EXACT: tuple[Closeness, ...] = ("faithful",)
LOOSE: tuple[Closeness, ...] = ("inspired", "close")
WEIGHTS_PATH = Path(__file__).with_name("weights.json")
UNFITTED_WEIGHT = 0.06


@dataclass(frozen=True)
class Family:
    name: str
    shown: str = field(compare=False)


@dataclass(frozen=True)
class Facet:
    aspect: str
    label: str
    """It follows "your"."""
    likeness: Likeness
    worded: Callable[[Any], str | Quantity]
    """In our words alone. A measurement is a `Quantity`."""
    advice: str | tuple[str, str] | Callable[[Any, Any], str]
    """What to do. Or a pair: for when yours is less, and for when it is more. Or the whole sentence, from theirs and
    yours."""
    judged_at: tuple[Closeness, ...] = ALWAYS
    reads: str | None = None
    """The value that it judges, where that is another facet's."""
    steadier: str | None = None
    """A mean, which may agree where the brief's own figure is a median of few. The better one counts."""

    @property
    def is_a_set(self) -> bool:
        return self.likeness in (by_members, by_differences)

    def shown(self, value: Any) -> str:
        return str(self.worded(value))

    def instruction(self, theirs: Any, mine: Any) -> str:
        if callable(self.advice):
            return self.advice(theirs, mine)
        opening = self.advice if isinstance(self.advice, str) else self.advice[mine > theirs]
        yours = "yours" if self.label in opening else f"your {self.label}"
        one, other = self.worded(theirs), self.worded(mine)
        if isinstance(one, Quantity) and isinstance(other, Quantity) and one.unit == other.unit and " " in one.unit:
            one = one.figure  # a long unit is said once
        return f"{opening}: {yours} is {other}, theirs {one}."


@cache
def fitted_weights() -> dict[str, float]:
    """By the facet's name, from `python -m training.compare`. Those of repositories and documents have no examples."""
    return json.loads(WEIGHTS_PATH.read_bytes())


def weight_of(name: str) -> float:
    return fitted_weights().get(name, UNFITTED_WEIGHT)
