"""What travels to a worker that shares no disk with the caller, and back."""

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...core.caller import Caller, calling_as
from ...core.errors import RefstudyError
from ...core.progress import Progress
from ...core.settings import Settings, load_settings
from ...core.typed_paths import storable
from ...jobs.fingerprint import files_of
from ...jobs.library import delete_job, find_job
from ...jobs.manifest import MANIFEST_NAME, Manifest, is_study
from ...jobs.origins import record_origin
from ...jobs.publish import publish
from ...net.folder import is_shown
from ...net.guard import Guard
from ...net.lone_page import uses_of
from ...net.urls import public_form
from ...source.content_kind import kind_of_folder
from ...source.sequences import sequence_named
from ..study_or_job import read_job
from .task import Outcome, Task, outcome_of, study_one

MAX_ARCHIVE_BYTES = 500_000_000  # it is held in memory here, on the scheduler and on the worker
_JOB_FILE = re.compile(r"brief\.(json|md|html)|(pictures|exports)(/\w[\w.-]*)+|\.refstudy\.json", re.ASCII)


def outbound(task: Task, settings: Settings) -> tuple[Task, bytes] | None:
    """The task without the caller's own settings, and its files. None for one that must not, or cannot, travel."""
    flags = {name: task.caller.flags[name] for name in ("allow_host", "offline", "after_call")}
    sent = replace(task, caller=Caller(flags=flags, typed_the_source=False), folder=Path(task.folder.name))
    if task.options.kind == "product":
        return None
    if isinstance(source := task.source, str):
        is_private = settings.cookies or public_form(source) != source or Guard.from_settings(settings).is_local(source)
        return None if is_private else (sent, b"")
    # A checkout holds keys, and reading one takes less time than packing it.
    if source.is_dir() and (task.options.kind or kind_of_folder(source)) != "site":
        return None
    if sequence_named(source) or zipfile.is_zipfile(source):  # the rate is the caller's; a zip may hold a checkout
        return None
    path = source.resolve()
    root = path if path.is_dir() else path.parent
    shown = (file for file in files_of(path) if file == path or is_shown(file, root))
    files = [file for file in shown if file == path or path == root or uses_of(file, path)]
    if sum(file.stat().st_size for file in files) > MAX_ARCHIVE_BYTES or path.name != source.name:
        return None
    return replace(sent, source=Path(path.name)), _packed(files, path.parent)


def study_archive(task: Task, zipped: bytes, progress: Progress) -> tuple[Outcome, bytes]:
    """Study a zipped reference on a worker, which keeps nothing of it, and zip the job."""
    with calling_as(task.caller), TemporaryDirectory(prefix="refstudy-") as scratch:
        inbox, job = Path(scratch, "in"), Path(scratch, "job")
        source = inbox / task.source if zipped else task.source
        if zipped:
            zipfile.ZipFile(io.BytesIO(zipped)).extractall(inbox)
        outcome = study_one(replace(task, source=source, folder=job), progress)
        if outcome.failure:
            return outcome, b""
        settings = load_settings()
        listed = find_job(str(job), settings)
        packed = _packed(filter(Path.is_file, job.rglob("*")), job)
        delete_job(listed, settings)
        return outcome, packed


def receive_job(task: Task, zipped: bytes, settings: Settings) -> Outcome:
    """Another machine made it, so it may hold only a job's files, of a bounded size."""
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        members = archive.infolist()
        manifest = Manifest.model_validate_json(archive.read(MANIFEST_NAME)) if _is_a_job(members) else None
        if not manifest or not is_study(manifest.kind):
            raise RefstudyError("The worker sent back something other than a job. Give it this version of refstudy.")

        def fill(folder: Path) -> None:
            archive.extractall(folder, [member for member in members if member.filename != MANIFEST_NAME])
            read_job(folder)

        publish(task.folder, manifest, fill, settings)
    study = read_job(task.folder)
    source = storable(task.source) if isinstance(task.source, Path) else task.label
    record_origin(study.model_copy(update={"source": source}), manifest.measurement, settings)
    return outcome_of(study, task)


def _is_a_job(members: list[zipfile.ZipInfo]) -> bool:
    is_small = sum(member.file_size for member in members) <= MAX_ARCHIVE_BYTES
    return is_small and all(_JOB_FILE.fullmatch(member.filename) for member in members)


def _packed(files: Iterable[Path], root: Path) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(root))
    return packed.getvalue()
