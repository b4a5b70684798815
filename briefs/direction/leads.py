"""Which reference each aspect is taken from."""

from collections.abc import Sequence
from itertools import product

from ..aspects import VOCABULARIES
from ..color_math import oklch
from ..models.brief import Brief
from ..models.direction import Lead
from ..writers import writers_of

# The advice on one of a group cites the others (a button has corners and a hover), so a group has one source.
_GROUPS = (
    ("structure", "layout", "spacing", "pictures"),
    ("color",),
    ("type", "copy"),
    ("shape", "components", "motion"),
)
_ENOUGH_TAKES = 4  # of one aspect: more is detail, and no reason to prefer a reference


def colors_of(brief: Brief) -> dict[str, str]:
    """Gives a reference's colours by role."""
    if tokens := brief.repo and brief.repo.tokens:
        return {color.role: color.hex for color in tokens.colors if color.role}
    return measured.colors if (measured := brief.site or brief.picture) else writers_of(brief.kind).colors(brief)


def is_dark(hex_color: str) -> bool:
    return oklch(hex_color).lightness < 0.5


def choose_leads(briefs: Sequence[Brief], aspects: Sequence[str], background: str | None) -> list[Lead]:
    """Picks each aspect's source. As many as possible give something, the earliest gives the page, and fit the rest."""
    offers = [{aspect: _takes(brief, aspect) for aspect in aspects} for brief in briefs]

    def fit(at: int, group: Sequence[str]) -> float:
        amount = sum(min(len(offers[at].get(aspect, ())), _ENOUGH_TAKES) for aspect in group) / len(group)
        theirs = colors_of(briefs[at]).get("background")
        is_opposite = "color" in group and background and theirs and is_dark(background) != is_dark(theirs)
        return amount / 10 if is_opposite else amount

    def merit(choice: tuple[int, ...]) -> tuple[float, ...]:
        page = choice[0] if groups[0] == _GROUPS[0] else 0
        return bool(briefs[page].site), len(set(choice)), -page, sum(map(fit, choice, groups))

    able = {group: [at for at in range(len(briefs)) if fit(at, group)] for group in _GROUPS}
    groups = [group for group in _GROUPS if able[group]]
    if not groups:
        return []
    leads: list[Lead] = []
    for group, chosen in zip(groups, max(product(*(able[group] for group in groups)), key=merit), strict=True):
        for aspect in group:
            givers = [at for at in (chosen, *able[group]) if offers[at].get(aspect)]
            leads += [Lead(aspect=aspect, reference=at + 1, takes=offers[at][aspect]) for at in givers[:1]]
    return leads


def _takes(brief: Brief, aspect: str) -> list[str]:
    return [take.text for take in brief.take if VOCABULARIES[brief.kind].as_site_aspect.get(take.aspect) == aspect]
