"""`refstudy jobs`."""

from datetime import timedelta
from typing import Annotated

from cyclopts import App, Parameter, validators

from ..core.errors import InputError
from ..core.settings import load_settings
from ..jobs.library import Deletion, Job, delete_job, find_job, jobs_older_than, list_jobs, prune_jobs
from ..jobs.manifest import main_files
from .app import COMMANDS
from .command import JsonFlag
from .console import report

_NONE_OLD = "No job is that old."
jobs = App(name="jobs", help=COMMANDS["jobs"])


@jobs.default
@jobs.command(name="list")
def list_all(*, json: JsonFlag = False) -> None:
    """List the jobs in refstudy's own folder, newest first."""
    _list(list_jobs(load_settings()), "There are no jobs yet. Make one with `refstudy study SOURCE`.", json)


@jobs.command(name="open")
def open_one(name: str | None = None, /, *, json: JsonFlag = False) -> int:
    """Open a job's brief in the browser, or print its research answer.

    Args:
        name: A job's name, the start of it, or its folder. By default, the newest job.
    """
    from .opening import open_page

    job = find_job(name, load_settings())
    if not (page := job.folder / main_files(job.kind)[0]).is_file():
        raise InputError(f"{job.folder} has lost its {page.name}. Make it again from {job.source}.")
    is_text = page.suffix == ".md"
    text = ["", *page.read_text(encoding="utf-8", errors="replace").splitlines()] if is_text else []
    report(job, [str(page), *text], json)
    return 0 if is_text or open_page(page) else 1


@jobs.command
def delete(names: list[str], /, *, json: JsonFlag = False) -> None:
    """Delete jobs. Files that you added or edited are kept.

    Args:
        names: Each job's name, the start of it, or its folder.
    """
    settings = load_settings()
    chosen = {job.folder: job for job in (find_job(name, settings) for name in names)}
    _report([delete_job(job, settings) for job in chosen.values()], json)


@jobs.command
def prune(
    *,
    days: Annotated[float, Parameter(validator=validators.Number(gte=0, lte=10_000), metavar="N")] = 30,
    dry_run: bool = False,
    json: JsonFlag = False,
) -> None:
    """Delete old jobs and measurements, and empty the download cache. Files that you added or edited are kept.

    Args:
        days: How many days old a job must be: 30 by default, 0 for every job.
        dry_run: List those jobs and delete nothing.
    """
    from ..core.cache import DownloadCache

    settings, age = load_settings(), timedelta(days=days)
    if not dry_run:
        DownloadCache.from_settings(settings).clear()
        _report(prune_jobs(age, settings), json)
    else:
        _list(jobs_older_than(age, settings), _NONE_OLD, json)


def _list(found: list[Job], otherwise: str, json: bool) -> None:
    width = max((len(job.name) for job in found), default=0)
    rows = [f"{job.name:{width}}  {job.written_at.astimezone():%Y-%m-%d %H:%M}  {job.source}" for job in found]
    report(found, rows or [otherwise], json)


def _report(deletions: list[Deletion], json: bool) -> None:
    report(deletions, list(map(_deleted, deletions)) or [_NONE_OLD], json)


def _deleted(deletion: Deletion) -> str:
    count = len(deletion.kept)
    kept = f" Kept {count} file{'s' * (count > 1)} that you added or edited, in {deletion.job.folder}."
    return f"Deleted {deletion.job.name}.{kept if count else ''}"
