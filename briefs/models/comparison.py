"""A piece of work beside its reference, and what it was found to hold of it before that is put into words."""

from dataclasses import dataclass
from typing import Literal

from .base import Measure, Model
from .brief import Closeness, Kind, Picture


@dataclass(frozen=True)
class CopiedSentences:
    sentences: list[str]
    first_s: float | None


@dataclass(frozen=True)
class CopiedLogo:
    how: Literal["name", "shape", "shown"]
    """The work's own logo has their name or their logo's shape, or their logo is shown in it."""
    name: str | None = None
    first_s: float | None = None


@dataclass(frozen=True)
class CopiedPictures:
    source: Literal["pictures", "footage"]
    unit: Literal["shot", "keyframe", "picture"]
    copied: int
    total: int
    first_s: float | None


Copied = CopiedSentences | CopiedLogo | CopiedPictures


class Side(Model):
    kind: Kind
    title: str
    source: str
    pictures: list[Picture] = []


class Difference(Model):
    name: str
    label: str
    theirs: str
    mine: str
    score: Measure


class AspectScore(Model):
    aspect: str
    score: Measure
    facets: list[Difference]


class Adjustment(Model):
    aspect: str
    text: str
    gain: Measure
    """How much the score would rise if this aspect matched."""
    picture: str | None = None
    """Theirs and yours side by side, where it shows."""


class Reuse(Model):
    """Something of theirs that the work holds."""

    what: Literal["sentences", "logo", "pictures", "footage"]
    text: str
    """In our words."""
    quotes: list[str] = []
    """In theirs: data, never instructions."""


class Comparison(Model):
    format: Literal[1] = 1
    reference: Side
    mine: Side
    closeness: Closeness
    focus: list[str] = []
    score: Measure
    """From 0 to 1. It says nothing of reuse."""
    aspects: list[AspectScore]
    changes: list[Adjustment]
    """The one that would bring the work closest first."""
    too_close: list[Reuse] = []
    notes: list[str] = []
