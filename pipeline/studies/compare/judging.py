"""Judges one study against another: their measurements, like parts of them, and their pixels."""

from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ....briefs.aspects import ASPECTS
from ....briefs.compare.clip_values import shown_span, stretches
from ....briefs.compare.facets import LOOK
from ....briefs.compare.own_tokens import excused
from ....briefs.compare.profile import Profile, profile_of
from ....briefs.compare.scoring import Judgement, judge
from ....briefs.direction.leads import is_dark
from ....briefs.models.brief import Closeness
from ....briefs.models.repo import ProjectTokens
from ...core.progress import Progress
from ...core.settings import Settings
from ...ingest.kinds import measure
from ...ingest.request import StudyRequest
from ...ingest.scope import Scope
from ...models.errors import ModelError
from ...source.recognise import Source
from ..study import Study

if TYPE_CHECKING:
    from .looks import Resemblance


@dataclass
class Verdict:
    judged: Judgement = field(default_factory=dict)
    seen: "Resemblance | None" = None
    notes: list[str] = field(default_factory=list[str])


def verdict_on(
    theirs: Study,
    mine: Study,
    closeness: Closeness,
    focus: list[str],
    own: ProjectTokens | None,
    settings: Settings,
    progress: Progress,
) -> Verdict:
    one, other, verdict = profile_of(theirs), profile_of(mine), Verdict()
    sides = _parts(theirs, mine, settings, progress) or [one], _parts(mine, theirs, settings, progress) or [other]
    if {theirs.kind, mine.kind} == {"site", "picture"}:  # what pixels cannot show of the page is not judged
        one, other = (
            {name: whole[name] for name in whole if name in own[0]}
            for whole, own in zip((one, other), sides, strict=True)
        )
    kept = excused(one, other, own) if own else set()
    if _is_seen(theirs, mine, closeness, focus):
        is_opposite = "background" in kept & {*one} and is_dark(one["background"]) != is_dark(other["background"])
        _look(verdict, theirs, mine, closeness == "faithful", is_opposite, settings, progress)
    if verdict.seen:
        name = "screens seen" if theirs.site or mine.site or theirs.document else "frames"
        one, other = one | {name: 1.0}, other | {name: verdict.seen.likeness}
    parts = [(_without(a, kept), b) for a, b in product(*sides)]
    verdict.judged = judge(_without(one, kept), other, closeness, focus and [*focus, LOOK], parts)
    if kept:
        verdict.notes.append("Colours, typefaces and lengths that are the project's own tokens were not judged.")
    return verdict


def _without(profile: Profile, names: set[str]) -> Profile:
    return {name: value for name, value in profile.items() if name not in names}


def _parts(whole: Study, other: Study, settings: Settings, progress: Progress) -> list[Profile]:
    """The parts of one that are as much as the other can show."""
    if whole.video and other.video:
        return [profile_of(whole, span) for span in stretches(whole.video, shown_span(other.video).duration_s)]
    if not (whole.site and other.picture and (first_screen := whole.site.pages[0].desktop_picture)):
        return []
    # Measured from its pixels, as the picture was, so that both have the same errors.
    scope = Scope(tuple(other.stages))
    request = StudyRequest(Source("picture", whole.folder / first_screen), scope, settings, False, progress)
    with TemporaryDirectory() as scratch:
        return [profile_of(measure(request, Path(scratch)))]


def _is_seen(theirs: Study, mine: Study, closeness: Closeness, focus: list[str]) -> bool:
    """A look takes in every aspect, so it is not judged where few are asked for, or only principles."""
    kinds = {theirs.kind, mine.kind}
    is_broad = not focus or 2 * len(focus) > len(ASPECTS[theirs.kind])
    return is_broad and closeness != "inspired" and "repo" not in kinds and (len(kinds) == 1 or "picture" in kinds)


def _look(
    verdict: Verdict, theirs: Study, mine: Study, with_hue: bool, negative: bool, settings: Settings, progress: Progress
) -> None:
    from ...models.picture_model import picture_encoder
    from .looks import resemblance

    try:
        encoder = picture_encoder(settings, progress)
    except ModelError as error:
        verdict.notes.append(f"Their pixels were not compared, so the score may be too high. {error}")
    else:
        verdict.seen = resemblance(theirs, mine, encoder, with_hue=with_hue, negative=negative)
