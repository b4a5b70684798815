"""Puts a job folder in place: whole or not at all, and never over a file that refstudy did not write."""

import errno
import itertools
import os
import secrets
import shutil
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ...briefs.html import keep_compiled_pages
from ..core.errors import InputError
from ..core.hashing import short_hash
from ..core.paths import require_writable
from ..core.settings import Settings
from ..core.signals import uninterrupted
from ..core.typed_paths import readings, typed_path, unquoted
from .locks import locked
from .manifest import MANIFEST_NAME, Manifest, digest_files, main_files, parent_names, read_manifest, untouched_files
from .swap import finish_swap, swap_job

STAGING_PREFIX = ".refstudy-partial-"


class FileInTheWayError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is in the way: refstudy did not write it, or it has been edited. "
            "Move it, or give --out another folder."
        )


def checked_destination(out: str | Path, settings: Settings, kind: str = "study") -> Path:
    """Refuse a folder that cannot take a job now, rather than after minutes of measuring."""
    if not unquoted(out):
        raise InputError("--out is empty. Name a folder, or leave the option out.")
    if "\0" in str(out) or not readings(out):
        raise InputError("--out is not a path. Name a folder on this machine.")
    require_writable(typed_path(out), settings)
    folder = Path(os.path.realpath(typed_path(out)))
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            folder.lstat()
    except OSError as error:  # too long, or with a character that this system forbids
        raise InputError(f"--out cannot be that: {error.strerror}. Give another folder.") from error
    nearest = next((path for path in (folder, *folder.parents) if os.path.lexists(path)), folder)
    if not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder. Give --out a folder, new or existing.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{nearest} cannot be written to. Give --out another folder.")
    if nearest == folder:
        with locked(folder, settings):
            finish_swap(folder)
            if (held := read_manifest(folder)) and main_files(held.kind) != main_files(kind):
                raise InputError(f"{folder} holds another sort of job, which would be lost. Give --out another folder.")
            _require_free(folder, main_files(kind), untouched_files(folder))
    return folder


def publish(
    out: Path | None,
    manifest: Manifest,
    write: Callable[[Path], None],
    settings: Settings,
    *,
    name: str = "",
    pictures: Collection[tuple[Path, str]] = (),
) -> Path:
    """Put a job of any kind in place, and return where.

    Args:
        out: The job folder. Without it, `name` in the product's own folder, with a number if an edited job has that.
        write: Fills a staging folder, whose files then become the job.
        pictures: Files to copy there first, each with its path in the job.
    """

    def fill(staging: Path) -> None:
        # Copies, not links: editing a job's picture must not change the stored one. `copytree` would hide a full disk.
        for original, path in pictures:
            (staging / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, staging / path)
        write(staging)

    keep_compiled_pages(settings.templates_dir)
    folder, numbers = out or settings.jobs_dir / name, itertools.count(2)
    while True:
        try:
            _put_in_place(folder, manifest, fill, settings)
        except FileInTheWayError:
            if out:
                raise
            folder = settings.jobs_dir / f"{name}-{next(numbers)}"
        else:
            return folder


def _put_in_place(folder: Path, manifest: Manifest, write: Callable[[Path], None], settings: Settings) -> None:
    with locked(folder, settings), uninterrupted():
        # On the destination's own file system, where a rename is atomic.
        exists = folder.is_dir()
        base = folder if exists else folder.parent
        remove_staging([folder], settings)
        staging = base / f"{_staging_name(folder, settings)}-{secrets.token_hex(4)}"
        try:
            (new := staging / "new").mkdir(parents=True)
            write(new)
            manifest = manifest.model_copy(update={"files": digest_files(new)})
            manifest.write(new)
            if exists:
                _require_free(folder, dict(manifest.files), ours := untouched_files(folder))
                swap_job(staging, folder, manifest, ours)
            else:
                new.rename(folder)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                error.filename = str(folder)
            raise
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def replace_manifest(folder: Path, manifest: Manifest, settings: Settings) -> None:
    """Replace a job's manifest in one step, leaving its files as they are."""
    with locked(folder, settings), uninterrupted():
        staging = folder / f"{_staging_name(folder, settings)}-{secrets.token_hex(4)}"
        try:
            staging.mkdir()
            manifest.write(staging)
            (staging / MANIFEST_NAME).replace(folder / MANIFEST_NAME)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def remove_staging(jobs: Collection[Path], settings: Settings) -> None:
    """What killed studies left in and beside these folders. Another job's may be in use."""
    for job in jobs:
        finish_swap(job)
    names = {_staging_name(job, settings) for job in jobs}
    for place in {*jobs, *(job.parent for job in jobs)}:
        for staging in place.glob(f"{STAGING_PREFIX}*"):
            if staging.name.rpartition("-")[0] in names:
                shutil.rmtree(staging, ignore_errors=True)


def _staging_name(job: Path, settings: Settings) -> str:
    return STAGING_PREFIX + short_hash(job.name + str(settings.home))[:8]


def _require_free(folder: Path, names: Iterable[str], ours: Collection[str]) -> None:
    names = list(names)
    if os.path.lexists(folder / MANIFEST_NAME) and read_manifest(folder) is None:
        raise FileInTheWayError(folder / MANIFEST_NAME)
    for path in (folder / name for name in parent_names(names)):
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            raise FileInTheWayError(path)
    for name in names:
        if name not in ours and os.path.lexists(folder / name):
            raise FileInTheWayError(folder / name)
