"""What a picture shows, in the terms of a closed vocabulary."""

from typing import Literal

from .base import Measure, Model, Span

TermGroup = Literal[
    "setting", "thing", "action", "view", "light", "wardrobe", "style", "interface", "graphic",
    "form", "motif", "artwork", "look", "ornament", "letters", "optics", "pose", "widget",
]  # fmt: skip


class Term(Model):
    """One thing that is plainly in a picture. A term that is missing may be there all the same."""

    term: str
    """Such as kitchen, dog, talks_to_lens, aerial, anime, terminal or bar_chart."""
    group: TermGroup
    """view: how it is shot. wardrobe: worn. style: of animation. graphic: a device or ground of graphics.
    Of still pictures only: form (its kind), motif (what it shows), artwork (how its picture is made), look (a school of
    design), ornament, letters (how they are made), optics (a photographer's device), pose and widget (a part of an
    interface)."""
    confidence: Measure
    """From 0 to 1."""


class ShotTerm(Term, Span):
    """A term, and the stretch of a shot that the stills which show it stand for. Its ends are rough."""


class ClipTerm(Term):
    """A term that one or more of a clip's shots have."""

    share: Measure
    """Of the time for which stills were named."""
    shots: int
    """How many shots have it."""
