"""What references of one kind share, where they differ, and which is the odd one out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from ..compare.scoring import Judged, judge, mean_likeness
from ..models.board import Card, Outlier, Remark, Survey
from ..models.brief import Closeness
from ..phrasing import listed, sentence, some_of
from .card import profile_on
from .groups import groups_of
from .typical import ALIKE, Spread, spreads_of

_Judgement = Mapping[str, Sequence[Judged]]
_OUTLIER_GAP = 0.15  # more than encoding a clip again takes off its score
_MAX_SAID = 3


def survey_of(cards: Sequence[Card], closeness: Closeness) -> Survey:
    folders, profiles = [card.folder for card in cards], list(map(profile_on, cards))
    spreads = sorted(spreads_of(profiles, closeness), key=lambda spread: -spread.weight)
    typical = {spread.name: spread.typical for spread in spreads}
    likeness = {
        folder: mean_likeness(judged)
        for folder, profile in zip(folders, profiles, strict=True)
        if (judged := judge(typical, profile, closeness))
    }
    outlier = None
    if len(likeness) >= 3:
        furthest = min(likeness, key=likeness.__getitem__)
        others = [score for folder, score in likeness.items() if folder != furthest]
        usual = median(others)
        if usual - likeness[furthest] >= _OUTLIER_GAP:
            reasons = _reasons(judge(typical, profiles[folders.index(furthest)], closeness))
            outlier = Outlier(
                folder=furthest,
                likeness=likeness[furthest],
                usual_likeness=usual,
                next_likeness=min(others),
                reasons=reasons,
            )
    return Survey(
        kind=cards[0].kind,
        count=len(cards),
        shared=[_instruction(spread, len(cards)) for spread in spreads if spread.is_shared_by(len(spread.values))],
        differences=[
            _difference(spread)
            for spread in spreads
            if len(spread.values) > 1 and not spread.is_shared_by(len(spread.values))
        ],
        outlier=outlier,
        groups=groups_of(folders, profiles, closeness),
        likeness=likeness,
    )


def _instruction(spread: Spread, count: int) -> Remark:
    label, value = spread.facet.label, spread.facet.shown(spread.typical)
    who = some_of(len(spread.near), len(spread.values)) + (" that have one" if len(spread.values) < count else "")
    if not spread.numeric:
        are_same = all(spread.facet.shown(each) == value for each in spread.near)
        text = f"Match their {label}: {value} ({who}{'' if are_same else ' are near it'})."
    elif (span := spread.range_of(spread.near)) == value:
        text = f"Keep your {label} at {value} ({who})."
    else:
        text = f"Keep your {label} near {value} ({who}: {span})."
    return Remark(aspect=spread.facet.aspect, text=text)


def _difference(spread: Spread) -> Remark:
    shown = spread.facet.shown
    if spread.numeric:
        typical = shown(spread.typical)
        is_an_end = typical in (shown(min(spread.values)), shown(max(spread.values)))
        middle = f", with half or more at {typical}" if is_an_end else f", with {typical} in the middle"
        values = f"from {spread.range_of(spread.values)}{middle if len(spread.values) > 2 else ''}"
    elif spread.facet.is_a_set:
        members = Counter(member for value in spread.values for member in value)
        some = [f"{member} ({count})" for member, count in members.most_common() if count < len(spread.values)]
        values = f"only some have {listed(some, 5)}"
    else:
        counts = Counter(map(_leading if isinstance(spread.typical, dict) else shown, spread.values))
        said = [f"{value} ({count})" for value, count in counts.most_common(_MAX_SAID)]
        others = counts.total() - sum(count for _, count in counts.most_common(_MAX_SAID))
        values = "; ".join([*said, f"something else ({others})"] if others else said)
        if len(counts) == 1 and isinstance(spread.typical, dict):
            values = f"all {next(iter(counts))}, but in different mixes"
    return Remark(aspect=spread.facet.aspect, text=sentence(f"{spread.facet.label}: {values}"))


def _leading(shares: Mapping[str, float]) -> str:
    """No two mixes are the same, so they are counted by their largest part."""
    return f"chiefly {max(shares, key=shares.__getitem__)}"


def _reasons(judged: _Judgement) -> list[str]:
    worst = [min(facets, key=lambda each: each.weight * (each.score - 1)) for facets in judged.values()]
    worst.sort(key=lambda each: each.weight * (each.score - 1))
    return [
        f"Its {each.facet.label} is {each.facet.shown(each.mine)}; the usual is {each.facet.shown(each.theirs)}."
        for each in [each for each in worst if each.score <= ALIKE][:_MAX_SAID] or worst[:1]
    ]
