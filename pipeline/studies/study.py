"""From a reference to its brief: recognise, ingest, analyse, advise, write."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from ...briefs.advise import advise
from ...briefs.models.brief import Brief, Closeness, Kind, Picture, Wish
from ...briefs.product import product_lines
from ...briefs.wish import read_wish
from ..core.errors import InputError
from ..core.progress import Progress, no_progress
from ..core.settings import comma_separated, load_settings
from ..core.tool import Result, tool
from ..core.typed_paths import storable
from ..ingest.kinds import footage_copy
from ..ingest.request import StudyRequest
from ..ingest.scope import Listed, read_scope
from ..jobs.publish import checked_destination
from ..jobs.write import Replaced, job_to_replace, write_job
from ..source.recognise import AskedKind, recognise
from ..source.sequences import sequence_named
from .measurements import measured


class Study(Brief, Result):
    """A brief, with the facts about this call that stay out of brief.json so that its folder can be moved."""

    folder: Path
    """The job folder. The brief's paths are relative to it."""
    reused: bool
    """Whether stored measurements were used."""
    replaced: Replaced | None = None
    """The job that `out` held before."""

    def text(self) -> str:
        replaced = f"{self.replaced.sentence()}\n" if self.replaced else ""
        return f"{(self.folder / 'brief.md').read_text(encoding='utf-8')}\n{replaced}Job folder: {self.folder}"

    def printed(self) -> list[str]:
        return [
            *product_lines(self.product),
            self.summary,
            *(f"  - {trait}" for trait in self.traits),
            *(f"Warning: {warning}" for warning in self.warnings),
            *(f"Note: {note}" for note in self.notes),
            "",
            *([self.replaced.sentence().replace("`", "")] if self.replaced else []),
            f"Brief:  {self.folder / 'brief.md'}",
            f"Page:   {self.folder / 'brief.html'}",
            f"Folder: {self.folder}",
        ]

    def attachments(self) -> list[Path]:
        return [self.folder / picture.path for picture in self.pictures]

    def pictures_as(self, copies: Sequence[Picture]) -> list[tuple[Path, str]]:
        """Pair its first pictures' files with the paths that another job gives them."""
        return [(file, copy.path) for file, copy in zip(self.attachments(), copies, strict=False)]

    def shortfalls(self) -> list[str]:
        return [f"The brief has a gap in {gap.stage}: {gap.reason}" for gap in self.gaps]


@tool
def study_reference(
    source: str | Path,
    *,
    out: str | Path | None = None,
    closeness: Closeness | None = None,
    ask: str | None = None,
    focus: Listed = None,
    only: Listed = None,
    kind: AskedKind | None = None,
    pages: int | None = None,
    from_: str | float | None = None,
    to: str | float | None = None,
    fps: float | None = None,
    with_footage: bool = False,
    fresh: bool = False,
    cookies: str | Path | None = None,
    allow_host: Listed = None,
    offline: bool | None = None,
    progress: Progress = no_progress,
) -> Study:
    """Measure a reference all the way through and write a brief of what to take from it.

    Use it whenever someone points at something and says "like this". Asking again at another closeness or focus
    measures nothing again.

    Args:
        source: A video, a picture, a site or a repository, as a path or a link; or a product's name, to study its site.
        out: The job folder to write. By default, one in refstudy's own folder.
        closeness: How near to stay: principles, structure (close, the default) or exact values.
        ask: What you want, in your own words. Sets closeness and focus where it plainly says so.
        focus: Aspects to advise on, such as pacing,color. By default, all.
        only: Stages to measure. Video: cuts,shots,content,palette,words,beats,speech. Picture:
            palette,words,layout,content.
        kind: What the source is, where its content misleads. Give product to look a name up.
        pages: How many pages of a site to study. By default, 5.
        from_: Where to start: 90, 1:30, 1:02:03.5 or 1m30s. Times in the brief stay the source's. By default, a link's
            own time (?t=90).
        to: Where to stop.
        fps: The frame rate of numbered pictures. By default, 24.
        with_footage: Put a small copy of the clip in the job, so that its page plays for anyone.
        fresh: Download and measure again, whatever is stored.
        cookies: A Netscape cookies file, for sites that need a login.
        allow_host: A local HOST or HOST:PORT to open.
        offline: Close every host that is not allowed, typed or configured.
        progress: Called with a task's name, the amount done and the total. Raising cancels the study.

    Raises:
        InputError: The call or the source is wrong.
        RefstudyError: Anything else that stopped the study. A stage that failed is in `gaps` instead.
    """
    settings = load_settings(cookies=cookies, allow_host=allow_host, offline=offline, sequence_fps=fps)
    reference = recognise(source, settings, kind, fresh=fresh, progress=progress)
    if fps is not None and not (isinstance(reference.location, Path) and sequence_named(reference.location)):
        raise InputError(f"{reference.label} is not a sequence of numbered pictures. Leave out --fps.")
    if with_footage and reference.kind != "video":
        raise InputError(f"A {reference.kind} has no footage. Leave out --with-footage, or give --kind video.")
    wish = checked_wish(reference.kind, closeness, focus, ask)
    request = StudyRequest(reference, read_scope(reference.kind, only, from_, to, pages), settings, fresh, progress)
    destination = None if out is None else checked_destination(out, settings)
    with measured(request) as measurement, ExitStack() as stack:
        video = measurement.findings.video
        footage = stack.enter_context(footage_copy(request, video.studied)) if with_footage and video else None
        added = {"product": reference.product, "footage": footage and footage.name}
        brief = advise(measurement.findings, wish).model_copy(update=added)
        replaced = job_to_replace(destination)
        folder = write_job(brief, measurement, destination, settings, footage)
    return Study.model_construct(**dict(brief), folder=folder, reused=measurement.reused, replaced=replaced)


def checked_wish(kind: Kind, closeness: Closeness | None, focus: Sequence[str] | None, ask: str | None = None) -> Wish:
    try:
        return read_wish(kind, closeness=closeness, focus=comma_separated(focus or []), ask=ask and storable(ask))
    except ValueError as error:
        raise InputError(str(error)) from error
