"""Gives shots and the clip their terms, from the stills that were named."""

from collections import defaultdict
from collections.abc import Sequence

from ....briefs.models.content import Medium
from ....briefs.models.terms import ClipTerm, ShotTerm
from ...vision.naming import Key, Scores, broader_term, chance_of, sure_terms, term_scores
from .samples import Sample

# By eye, a term that two other stills bear out is as often right at three to two as a lone one is at seven to one.
# With three or four others, evens will do.
_SUPPORT_SCORE, _MOST_SUPPORT = 0.75, 3
_LOGO, _CLOSING_SCORE = ("graphic", "logo"), 1.6  # elsewhere a lone word or icon is seldom one
_STYLE_FAMILIES = ("drawn", "cg")  # a painted sky in a 3D film does not make it both


def shot_terms(
    shots: Sequence[Sequence[Sample]], media: Sequence[Medium | None], closing_s: float
) -> list[list[ShotTerm]]:
    """For each of some neighbouring shots. A still's terms gain from the other named stills that have them.

    The clip's closing part starts at `closing_s`.
    """
    scores = {
        sample: term_scores(sample.embedding, sample.scene, medium)
        for samples, medium in zip(shots, media, strict=True)
        for sample in samples
        if medium and sample.embedding is not None
    }
    chances: dict[Key, dict[int, float]] = defaultdict(dict)
    for sample, own in scores.items():
        for key, score in own.items():
            chances[key][id(sample.embedding)] = chance_of(score)  # stills that share one are one witness

    lost_style = min(_STYLE_FAMILIES, key=lambda family: sum(chances["style", family].values()))

    def supported(sample: Sample) -> Scores:
        def support(key: Key) -> float:
            others = (chance for witness, chance in chances[key].items() if witness != id(sample.embedding))
            return min(sum(chance for chance in others if chance > 0.3), _MOST_SUPPORT)

        return {
            key: score + _SUPPORT_SCORE * support(key) + _CLOSING_SCORE * (key == _LOGO and sample.end_s > closing_s)
            for key, score in scores.get(sample, {}).items()
            if lost_style not in (key[1], broader_term(*key))
        }

    return [_joined([(sample, supported(sample)) for sample in samples]) for samples in shots]


def _joined(scored: Sequence[tuple[Sample, Scores]]) -> list[ShotTerm]:
    """A term of neighbouring stretches is given once."""
    found: list[ShotTerm] = []
    for sample, scores in scored:
        for term in sure_terms(scores):
            own = ShotTerm(**dict(term), start_s=sample.start_s, end_s=sample.end_s)
            key = (own.group, own.term, own.start_s)
            if before := next((other for other in found if (other.group, other.term, other.end_s) == key), None):
                before.end_s, before.confidence = own.end_s, max(before.confidence, own.confidence)
            else:
                found.append(own)
    return found


def clip_terms(shots: Sequence[Sequence[ShotTerm]], named_s: float) -> list[ClipTerm]:
    """A broader term that is given somewhere counts the time of its parts too."""
    found = []
    keys: set[Key] = {(term.group, term.term) for shot in shots for term in shot}
    for group, name in keys:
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
