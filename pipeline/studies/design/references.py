"""`design_references`: references and a project's own tokens, as one direction."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from ....briefs.advise import advise
from ....briefs.direction.compose import compose, page_giver
from ....briefs.direction.starter import own_starter
from ....briefs.direction.write import direction_markdown, write_direction
from ....briefs.models.brief import Closeness, Wish
from ....briefs.models.direction import Direction
from ...core.caller import calling_as, current_caller
from ...core.errors import InputError, RefstudyError
from ...core.hashing import short_hash
from ...core.progress import Progress, no_progress
from ...core.settings import Settings, load_settings
from ...core.tool import Result, or_one, tool
from ...core.typed_paths import storable
from ...jobs.manifest import new_manifest
from ...jobs.publish import checked_destination, publish
from ...jobs.write import slug_of
from ...source.recognise import NameNotLookedUpError
from ...tools.search.web import web_search
from ..project import project_folder
from ..study import Listed, Study, checked_wish, study_reference
from ..study_or_job import identity_of, studied
from .find import Pick, earlier_jobs, real_sites

_MOST_GIVEN = 6
_MOST_FOUND = 3
_MOST_EARLIER = 2
_MOST_TRIED = 5

Description = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400)]
_Several = Annotated[list[str | Path], Field(max_length=_MOST_GIVEN)] | None
Sources = Annotated[_Several, or_one(_Several)]


class Directed(Direction, Result):
    folder: Path
    """The job folder, with direction.html. The pictures' paths are relative to it."""

    def text(self) -> str:
        starter = f"Starter: {self.folder / self.starter}\n" if self.starter else ""
        return f"{direction_markdown(self)}\n{starter}As a page: {self.folder / 'direction.html'}"

    def attachments(self) -> list[Path]:
        """Each reference's first picture, then each one's second."""
        used = [reference for reference in self.references if reference.gives]
        return [self.folder / picture.path for at in (0, 1) for each in used for picture in each.pictures[at : at + 1]]

    def shortfalls(self) -> list[str]:
        return self.gaps


@tool
def design_references(
    project: str | Path,
    *,
    description: Description,
    references: Sources = None,
    closeness: Closeness = "close",
    focus: Listed = None,
    kind: Literal["product"] | None = None,
    out: str | Path | None = None,
    progress: Progress = no_progress,
) -> Directed:
    """Turn references and a project's own tokens into one design direction.

    Use it before designing or restyling a page. It says what to take from which reference, in the project's own
    tokens, and what would conflict. It only reads the project.

    Args:
        project: The project's folder. It may be empty.
        description: The work, in up to 400 characters. With no references it is sent to a web search, so name the kind
            of site and nothing private.
        references: Up to 6 sources or job folders. The first site gives the page's structure. By default, a few are
            found.
        closeness: How near to stay: principles, structure or exact values.
        focus: Aspects to advise on, such as color,type. By default, all.
        kind: Give product to look up references that are products' names.
        out: The job folder to write, outside the project. By default, one in refstudy's own folder.
        progress: Called with a task's name, the amount done and the total. Raising cancels.
    """
    from ....analyzers.fonts.catalogue import class_in_name, known_typeface
    from ....analyzers.repo.tokens import read_tokens
    from ...ingest.repo.local import local_tree
    from ...ingest.repo.snapshot import unread_files

    settings, description = load_settings(), storable(description)
    root = project_folder(project, out, settings)
    destination = None if out is None else checked_destination(out, settings, "direction")
    aspects = checked_wish("site", closeness, focus).focus
    tree = local_tree(root)
    tokens = read_tokens(tree)
    for font in tokens.fonts if tokens else ():
        font.face_class = known.face_class if (known := known_typeface(font.family)) else class_in_name(font.family)
    gathered = _Gathered(settings, progress, kind)
    if references:
        for number, source in enumerate(dict.fromkeys(references), 1):
            gathered.add(Pick(source, "You gave it."), f"The source given in place {number}")
    else:
        gathered.find(description, root)
    if not gathered.studies:
        causes = gathered.gaps or [*gathered.notes, "No earlier job or search result is a real site of that kind."]
        failure = InputError if references else RefstudyError
        raise failure(" ".join(["There is no reference to work from.", *causes, "Give one with --references."]))
    briefs = [advise(study, Wish(closeness=closeness)) for study in gathered.studies]
    jobs = [storable(study.folder) for study in gathered.studies]
    direction = compose(storable(root.name), description, tokens, briefs, jobs, gathered.whys, aspects)
    if not direction.take:
        raise InputError("Nothing that was measured in these references bears on that. Give a site or a screenshot.")
    direction.unread = unread_files(tree)
    direction.notes += gathered.notes
    direction.gaps += gathered.gaps
    starter = own_starter(page, direction.mapping, tokens) if (page := page_giver(direction.take, briefs)) else {}
    return Directed(
        **dict(direction), folder=_publish(direction, starter, gathered.studies, root, destination, settings)
    )


@dataclass
class _Gathered:
    settings: Settings
    progress: Progress
    kind: Literal["product"] | None
    studies: list[Study] = field(default_factory=list[Study])
    whys: list[str] = field(default_factory=list[str])
    gaps: list[str] = field(default_factory=list[str])
    notes: list[str] = field(default_factory=list[str])

    def add(self, pick: Pick, label: str) -> None:
        try:
            if pick.is_from_search:
                with calling_as(replace(current_caller(), is_agent=True)):  # nobody typed it
                    study = study_reference(pick.source, kind="site", pages=1, progress=self.progress)
            else:
                study = studied(pick.source, self.settings, self.progress, self.kind, pages=1)
        except RefstudyError as error:
            if isinstance(error, NameNotLookedUpError) and not error.is_like_a_path:
                raise
            self.gaps.append(f"{label} could not be studied: {error}")
            return
        if identity_of(study) not in map(identity_of, self.studies):
            self.studies.append(study)
            self.whys.append(pick.why)
            self.gaps += [f"Reference {len(self.studies)} has a gap in {gap.stage}: {gap.reason}" for gap in study.gaps]

    def find(self, description: str, root: Path) -> None:
        earlier = earlier_jobs(description, root, self.settings)[:_MOST_EARLIER]
        for pick in earlier:
            self.add(pick, "An earlier job")
        try:
            hits = web_search(description, max_results=20).results
        except RefstudyError as error:
            (self.notes if isinstance(error, InputError) else self.gaps).append(f"The web was not searched. {error}")
            return
        found = [pick for pick in real_sites(description, hits) if all(pick.host != job.host for job in earlier)]
        for pick in found[:_MOST_TRIED]:
            if len(self.studies) < _MOST_FOUND:
                self.add(pick, "A site from the search")


def _publish(
    direction: Direction,
    starter: dict[str, str],
    studies: Sequence[Study],
    root: Path,
    out: Path | None,
    settings: Settings,
) -> Path:
    sources = list(map(identity_of, studies))
    key = short_hash(repr((root, direction.description, sources, direction.closeness, direction.focus)))
    manifest = new_manifest("direction", direction.description, storable(root.name), direction.closeness, key)
    name = f"{slug_of(root.name, 'project')}-direction-{key[:8]}"
    pairs = zip(studies, direction.references, strict=True)
    pictures = [pair for study, reference in pairs for pair in study.pictures_as(reference.pictures)]
    return publish(out, manifest, partial(write_direction, direction, starter), settings, name=name, pictures=pictures)
