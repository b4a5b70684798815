"""Gives shots and the clip their terms, from the stills that were named."""

from collections.abc import Sequence
from typing import NamedTuple

from ....briefs.models.terms import ClipTerm, ShotTerm
from ...vision.naming import Chances, broader_term, sure_terms


class Stretch(NamedTuple):
    """Of a shot, with what the still that stands for it may show."""

    start_s: float
    end_s: float
    chances: Chances


def shot_terms(stretches: Sequence[Stretch]) -> list[ShotTerm]:
    """A term of neighbouring stretches is given once."""
    found: list[ShotTerm] = []
    for start_s, end_s, chances in stretches:
        for term in sure_terms(chances):
            own = ShotTerm(**dict(term), start_s=start_s, end_s=end_s)
            key = (own.group, own.term, own.start_s)
            if before := next((other for other in found if (other.group, other.term, other.end_s) == key), None):
                before.end_s, before.confidence = own.end_s, max(before.confidence, own.confidence)
            else:
                found.append(own)
    return found


def clip_terms(shots: Sequence[Sequence[ShotTerm]], named_s: float) -> list[ClipTerm]:
    """A broader term that is given somewhere counts the time of its parts too."""
    found = []
    for group, name in {(term.group, term.term) for shot in shots for term in shot}:
        by_shot = [
            [term for term in shot if term.group == group and name in (term.term, broader_term(group, term.term))]
            for shot in shots
        ]
        own = [term for shot in by_shot for term in shot]
        share = min(1, sum(term.duration_s for term in own) / named_s)
        confidence = max(term.confidence for term in own)
        found.append(
            ClipTerm(term=name, group=group, confidence=confidence, share=share, shots=sum(map(bool, by_shot)))
        )
    return sorted(found, key=lambda term: (-term.share, term.term))
