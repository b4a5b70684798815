"""What to change, from the facets that are off."""

from typing import NamedTuple

from .facets import LOOK
from .scoring import Judged, Judgement, overall

_WORTH_SAYING, _LOOKS_UNLIKE = 0.85, 0.7
_LEAST_GAIN = 0.005
_MAX_SAID = 3
_LOOK_ADVICE = (
    "Set your {1} beside their {0}, the least matched of theirs, and rebuild it with the same arrangement, scale and "
    "detail. No one measurement accounts for the difference."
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
        said: dict[str, tuple[str, Judged]] = {}
        for each in (each for each in facets if each.score < _WORTH_SAYING):  # of two that say the same, the first
            opening, text = each.facet.instruction(each.theirs, each.mine)
            if aspect == LOOK and unmatched and each.score < _LOOKS_UNLIKE:
                text = _LOOK_ADVICE.format(*unmatched)
            if text:
                said.setdefault(opening, (text, each))
        if said and gain >= _LEAST_GAIN * now:
            texts, leading = zip(
                *sorted(said.values(), key=lambda one: one[1].weight * (one[1].score - 1))[:_MAX_SAID], strict=True
            )
            found.append(Change(aspect, " ".join(texts), gain, leading[0]))
    return sorted(found, key=lambda change: (change.aspect == LOOK, -change.gain))
