"""A finished job, which anyone may have written, and the way back to its source."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageChops

from ....analyzers.picture.canvas import Canvas, flattened
from ....briefs.models.brief import Brief
from ....briefs.models.still import Still
from ...core.errors import InputError, RefstudyError
from ...core.paths import may_read, require_readable
from ...core.progress import Progress
from ...core.settings import Settings
from ...core.typed_paths import typed_path
from ...ingest.picture.decode import decode, opened
from ...ingest.request import StudyRequest
from ...ingest.scope import Scope
from ...jobs.library import Job, find_job, list_jobs
from ...jobs.manifest import is_study
from ...jobs.origins import file_identity, read_origin
from ...net.urls import HIDDEN
from ...source.recognise import Source
from ...source.sequences import sequence_named

_MAX_BRIEF_BYTES = 200_000_000
_PATCH_PX = 8  # JPEG's block, whose mean survives compression
_MOST_PATCH_CHANGE = 24  # of 255


class NoSourceError(Exception):
    """Why the source cannot be shown, as a sentence."""


CHANGED = "The source has changed since the study, or is another file; study it again to see it as it is now."


@dataclass(frozen=True)
class StudiedJob:
    job: Job
    brief: Brief
    settings: Settings
    progress: Progress

    def picture(self, name: str) -> Image.Image:
        """One of the job's own."""
        with opened(_file_in(self.job.folder, name, self.settings), "A picture of this job") as image:
            return image.convert("RGBA" if image.has_transparency_data else "RGB")

    def request(self, location: Path | str, to_s: float | None = None) -> StudyRequest:
        return StudyRequest(
            Source(self.brief.kind, location), Scope((), to_s=to_s), self.settings, False, self.progress
        )

    @contextmanager
    def source_file(self, to_s: float | None = None) -> Iterator[Path]:
        """Only what a study on this machine recorded is opened, never the source that brief.json names."""
        origin = read_origin(self.job.measurement, self.settings)
        if origin is None:
            raise NoSourceError("There is no record here of where the source is; study it again to make one.")
        if origin.file_identity is None:
            with ExitStack() as stack:
                yield self._downloaded(origin.location, to_s, stack)
            return
        path = Path(origin.location)
        if not may_read(path, self.settings):
            raise NoSourceError("The source is outside the folders that are open over MCP; --allow-path opens one.")
        _require_unchanged(path, origin.file_identity)
        yield path
        _require_unchanged(path, origin.file_identity)

    def _downloaded(self, url: str, to_s: float | None, stack: ExitStack) -> Path:
        if HIDDEN in url:
            raise NoSourceError("The source's link held a secret, which was not kept.")
        request = self.request(url)
        try:
            if self.brief.kind != "video":  # a plain file
                from ...ingest.picture.download import download_picture

                return stack.enter_context(download_picture(url, request))[0]
            from ...ingest.video.download import download_video

            media = download_video(
                url, settings=self.settings, guard=request.guard, progress=self.progress, fresh=False, to_s=to_s
            )
            return stack.enter_context(media).picture
        except RefstudyError as error:
            raise NoSourceError(f"The source could not be downloaded again: {error}") from error


def open_job(name: str, settings: Settings, progress: Progress) -> StudiedJob:
    if "\0" in name:
        raise InputError("That is not a job's name or folder. See the names with `refstudy jobs`.")
    # Checked before anything is looked up, so that an error never tells an agent what is in a closed folder.
    path = typed_path(name)
    if may_read(path, settings):
        job = find_job(name, settings)
    else:
        named = [job for job in list_jobs(settings) if job.name.startswith(name.lower())]
        named = [job for job in named if job.name == name] or named
        if len(named) != 1:
            if name != path.name:
                require_readable(path, settings)
            raise InputError(f"No one job is called {name!r}. Give the folder that the study returned.")
        job = named[0]
    if not is_study(job.kind):
        raise InputError(f"{job.folder} is a {job.kind} job. Give the folder of a study.")
    file = _file_in(job.folder, "brief.json", settings)
    try:
        with file.open("rb") as content:
            return StudiedJob(job, Brief.model_validate_json(content.read(_MAX_BRIEF_BYTES)), settings, progress)
    except ValueError:
        raise InputError(f"{file} is damaged, or from another version. Study the source again.") from None


def checked_picture(studied: StudiedJob, still: Still, path: Path) -> tuple[Image.Image, int]:
    """The source, once it has been held against the job's copy, and the grey that it is laid on."""
    try:
        image = decode(path, "The source", []).image
    except InputError as error:
        raise NoSourceError(str(error)) from error
    if image.size != (still.width, still.height):
        raise NoSourceError(CHANGED)
    stored = studied.picture(still.preview)
    matte = Canvas.of(stored).matte
    require_alike(flattened(image, matte), flattened(stored, matte))
    return image, matte


def require_alike(now: Image.Image, stored: Image.Image) -> None:
    """Holds the source against a picture that the job stored of it. Nothing else vouches for what a link serves."""
    now = now.resize(stored.size, Image.Resampling.LANCZOS, reducing_gap=1.5)  # so that patches have the same edges
    size = max(1, stored.width // _PATCH_PX), max(1, stored.height // _PATCH_PX)
    now, stored = (image.convert("L").resize(size, Image.Resampling.BOX) for image in (now, stored))
    if any(ImageChops.difference(now, stored).histogram()[_MOST_PATCH_CHANGE + 1 :]):
        raise NoSourceError(CHANGED)


def _require_unchanged(path: Path, identity: str) -> None:
    try:
        if not (path.is_file() or sequence_named(path)):
            raise NoSourceError("The source is no longer where it was studied.")
        if file_identity(path) != identity:
            raise NoSourceError(CHANGED)
    except OSError as error:
        raise NoSourceError(f"The source cannot be read: {error.strerror}.") from error


def _file_in(folder: Path, name: str, settings: Settings) -> Path:
    path = folder / name
    is_inside = "\0" not in name and path.is_relative_to(folder) and may_read(path, settings)
    if not is_inside or not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"The job at {folder} names a file outside its folder. Study the source again.")
    if not path.is_file():
        raise InputError(f"The job at {folder} has lost one of its files. Study the source again.")
    return path
