"""The effects that show in a still page, each with a recipe that is written from its measurements."""

from collections.abc import Sequence
from functools import partial

from ....briefs.models.site_effects import SiteEffect
from ..style.facts import StyleFacts
from ..style.paint import Painting
from .lettering import gradient_text, inline_emphasis, outline_text
from .light import glass, glass_on_scroll, glow, gradient_border
from .textures import grain, grid_lines
from .tilt import tilt

_MAX_BOXES = 12


def find_effects(paintings: Sequence[Painting], facts: StyleFacts, others: Sequence[SiteEffect]) -> list[SiteEffect]:
    """Adds those of the entry page, which is first, to the effects found so far."""
    found = []
    emphasis = partial(inline_emphasis, facts=facts)
    for finder in (gradient_text, outline_text, emphasis, glow, gradient_border, glass, grain, grid_lines, tilt):
        if sightings := sorted(finder(paintings[0]), key=lambda sighting: -sighting.prominence):
            boxes = [effect.box for _, effect in sightings[:_MAX_BOXES]]
            found.append(sightings[0].effect.model_copy(update={"count": len(sightings), "boxes": boxes}))
    if all(effect.kind != "glass" for effect in found):
        found += glass_on_scroll(paintings[0], facts)
    return [*found, *others]
