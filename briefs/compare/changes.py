"""What to change, from the facets that are off."""

from typing import NamedTuple

from .facets import LOOK
from .scoring import Judged, Judgement, overall

_WORTH_SAYING, _LOOKS_UNLIKE = 0.85, 0.7
_LEAST_GAIN = 0.005
_MAX_SAID = 3
_LOOK_ADVICE = (
    "Nothing of yours looks like their {}. Your {} is nearest: give it the same arrangement, scale and detail."
)


class Change(NamedTuple):
    aspect: str
    text: str
    gain: float
    leading: Judged


def changes_of(judged: Judgement, unmatched: tuple[str, str] | None = None) -> list[Change]:
    """Once an aspect, so that three faults in the type do not push a wrong colour down. The most gainful first.

    `unmatched` names their view that the work is least like, and the work's nearest to it.
    """
    found, now = [], overall(judged)
    # A cap would hide what the other changes gain, and making them is what lifts it.
    measured = {aspect: facets for aspect, facets in judged.items() if aspect != LOOK}
    for aspect, facets in judged.items():
        among = judged if aspect == LOOK else measured
        gain = overall({**among, aspect: [each._replace(score=1) for each in facets]}) - overall(among)
        off = sorted(
            (each for each in facets if each.score < _WORTH_SAYING), key=lambda each: each.weight * (each.score - 1)
        )
        said = [(text, each) for each in off if (text := _instruction(each, unmatched))][:_MAX_SAID]
        if said and gain >= _LEAST_GAIN * now:
            found.append(Change(aspect, " ".join(text for text, _ in said), gain, said[0][1]))
    return sorted(found, key=lambda change: (change.aspect == LOOK, -change.gain))


def _instruction(each: Judged, unmatched: tuple[str, str] | None) -> str:
    if each.facet.aspect == LOOK:
        return _LOOK_ADVICE.format(*unmatched) if unmatched and each.score < _LOOKS_UNLIKE else ""
    return each.facet.instruction(each.theirs, each.mine)
