"""Sets a piece of work beside its reference: how close it is, what to change, and whether it is too close."""

from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from ....briefs.compare.changes import Change, changes_of
from ....briefs.compare.crops import side_by_side, views_showing
from ....briefs.compare.facets import LOOK
from ....briefs.compare.scoring import aspect_scores, cap_of, overall
from ....briefs.compare.views import View
from ....briefs.compare.write import comparison_markdown, write_comparison
from ....briefs.models.brief import Closeness, Picture
from ....briefs.models.comparison import Adjustment, Comparison, Reuse, Side
from ....briefs.models.repo import ProjectTokens
from ...core.errors import InputError, RefstudyError
from ...core.hashing import short_hash
from ...core.progress import Progress, no_progress
from ...core.settings import load_settings
from ...core.tool import Result, tool
from ...ingest.scope import MAX_PAGES
from ...jobs.manifest import new_manifest
from ...jobs.publish import checked_destination, publish
from ...jobs.write import slug_of
from ...net.urls import HIDDEN
from ..project import project_folder
from ..study import Listed, Study, checked_wish
from ..study_or_job import identity_of, studied
from .judging import Verdict, verdict_on

_MAX_PICTURES, _PICTURED_CHANGES = 3, 5


class Compared(Comparison, Result):
    folder: Path
    """The job folder, with comparison.html. The pictures' paths are relative to it."""
    gaps: list[str] = []
    """Stages of either study that failed, and so were not compared."""

    def text(self) -> str:
        return f"{comparison_markdown(self)}\nSide by side: {self.folder / 'comparison.html'}"

    def attachments(self) -> list[Path]:
        shown = [*dict.fromkeys(change.picture for change in self.changes if change.picture)][:_MAX_PICTURES]
        firsts = [picture.path for side in (self.reference, self.mine) for picture in side.pictures[:1]]
        return [self.folder / path for path in shown or firsts]

    def shortfalls(self) -> list[str]:
        return self.gaps


@tool
def compare_reference(
    reference: str | Path,
    mine: str | Path,
    *,
    project: str | Path | None = None,
    out: str | Path | None = None,
    closeness: Closeness = "close",
    focus: Listed = None,
    kind: Literal["product"] | None = None,
    pages: Annotated[int, Field(ge=1, le=MAX_PAGES)] = 1,
    fresh: bool = False,
    cookies: str | Path | None = None,
    allow_host: Listed = None,
    offline: bool | None = None,
    progress: Progress = no_progress,
) -> Compared:
    """Score your work against a reference, and list the changes that would bring it closest.

    Use it after building, and again after each round of changes. It also warns when the work holds their sentences,
    logo, pictures or footage.

    Args:
        reference: What to be like: a source, or a job folder.
        mine: Your work, such as a dev server or a rough cut: a source, or a job folder.
        project: Your project's folder. Its own tokens are then never a fault.
        out: The job folder to write. By default, one in refstudy's own folder.
        closeness: How near the work should be: principles, structure or exact values.
        focus: Aspects to judge, such as pacing,color. By default, all.
        kind: Give product to look up a side that is a product's name.
        pages: How many pages of a site to study.
        fresh: Download and measure both again, whatever is stored.
        cookies: A Netscape cookies file, for sites that need a login.
        allow_host: A local HOST or HOST:PORT to open.
        offline: Close every host that is not allowed, typed or configured.
        progress: Called with a task's name, the amount done and the total. Raising cancels.
    """
    settings = load_settings()
    destination = None if out is None else checked_destination(out, settings, "comparison")
    own = None if project is None else _tokens(project_folder(project, out, settings))
    options = {"pages": pages, "fresh": fresh, "cookies": cookies, "allow_host": allow_host, "offline": offline}
    theirs, yours = (studied(source, settings, progress, kind, **options) for source in (reference, mine))
    for study in (theirs, yours):
        if study.kind == "site" and not study.site:
            raise RefstudyError(f"{study.source} could not be measured. {study.gaps[0].reason}")
    aspects = _aspects(theirs, focus)
    try:
        verdict = verdict_on(theirs, yours, closeness, aspects, own, settings, progress)
        too_close = _reuse(theirs, yours)
    except OSError as error:
        raise InputError("A picture in one of the job folders is damaged. Study its source again.") from error
    if not (judged := verdict.judged):
        within = f" in {', '.join(aspects)}" if aspects else ""
        step = "Leave out --focus, or name other aspects." if aspects else "Give two of one kind."
        raise InputError(f"This {theirs.kind} and this {yours.kind} share nothing that was measured{within}. {step}")
    unmatched = verdict.seen and verdict.seen.unmatched
    changes = changes_of(judged, unmatched and (unmatched[0].label, unmatched[1].label))
    shown = [_views(change, verdict, theirs, yours) for change in changes[:_PICTURED_CHANGES]]
    paths = {
        views: f"pictures/change-{number}.jpg" for number, views in enumerate(dict.fromkeys(filter(None, shown)), 1)
    }
    notes = [f"A {theirs.kind} and a {yours.kind} are compared only on what they share."] * (theirs.kind != yours.kind)
    notes += ["It looks so unlike theirs that this alone limits the score."] * (overall(judged) == cap_of(judged) < 1)
    if theirs.site and any(change.leading.facet.is_a_set for change in changes):
        notes.append("The reference's brief, or your direction, has the numbers and the CSS for each of their effects.")
    comparison = Comparison(
        reference=_side(theirs, "theirs"),
        mine=_side(yours, "yours"),
        closeness=closeness,
        focus=aspects,
        score=overall(judged),
        aspects=aspect_scores(judged),
        changes=[
            Adjustment(aspect=change.aspect, text=change.text, gain=change.gain, picture=views and paths[views])
            for change, views in zip_longest(changes, shown)
        ],
        too_close=too_close,
        notes=notes + verdict.notes,
    )

    work = identity_of(yours) if HIDDEN in yours.source else yours.source  # each round of changes keeps its folder
    key = short_hash(repr((identity_of(theirs), work, closeness, aspects)))
    manifest = new_manifest("comparison", yours.title, theirs.source, closeness, key)
    name = f"{slug_of(yours.title, yours.kind)}-compared-{key[:8]}"
    pictures = theirs.pictures_as(comparison.reference.pictures) + yours.pictures_as(comparison.mine.pictures)

    def write(staging: Path) -> None:
        for views, path in paths.items():
            side_by_side(views, (theirs.folder, yours.folder)).save(staging / path, quality=86)
        write_comparison(comparison, staging)

    folder = publish(destination, manifest, write, settings, name=name, pictures=pictures)
    gaps = [
        f"{whose} has a gap in {gap.stage}: {gap.reason}"
        for whose, study in (("The reference", theirs), ("Your work", yours))
        for gap in study.gaps
    ]
    return Compared(**dict(comparison), folder=folder, gaps=gaps)


def _aspects(reference: Study, focus: Listed) -> list[str]:
    named = checked_wish(reference.kind, None, focus).focus
    return [*dict.fromkeys("color" if aspect in ("tone", "design") else aspect for aspect in named)]


def _reuse(theirs: Study, yours: Study) -> list[Reuse]:
    from ....analyzers.reuse import find_copied
    from ....briefs.compare.write import describe_reuse

    return list(map(describe_reuse, find_copied(theirs, theirs.folder, yours, yours.folder)))


def _tokens(root: Path) -> ProjectTokens | None:
    from ....analyzers.repo.tokens import read_tokens
    from ...ingest.repo.local import local_tree

    return read_tokens(local_tree(root))


def _views(change: Change, verdict: Verdict, theirs: Study, yours: Study) -> tuple[View, View] | None:
    if change.aspect == LOOK and verdict.seen:
        return verdict.seen.unmatched
    return views_showing(change.leading, theirs, yours)


def _side(study: Study, whose: str) -> Side:
    pictures = [
        Picture(path=f"pictures/{whose}-{number}{Path(picture.path).suffix}", caption=picture.caption)
        for number, picture in enumerate(study.pictures[:_MAX_PICTURES], 1)
    ]
    return Side(kind=study.kind, title=study.title, source=study.source, pictures=pictures)
