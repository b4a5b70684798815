"""One reference's study, as it is handed to a worker, and what comes back."""

from dataclasses import dataclass, replace
from pathlib import Path

from ....briefs.models.base import Model
from ....briefs.models.board import Card
from ....briefs.models.brief import Brief
from ...core.caller import Caller, calling_as
from ...core.errors import InputError, RefstudyError, explained_disk_errors
from ...core.progress import Progress
from ...core.settings import load_settings
from ...jobs.publish import FileInTheWayError
from ...jobs.sharing import without_folders
from ...net.urls import public_text
from ...source.recognise import recognise
from .options import Options

_DAMAGE_STAGES = ("decode", "sound")  # a gap in any other stage may be the machine's, and gone next time


@dataclass(frozen=True)
class Task:
    source: Path | str
    """A path, an address that may hold credentials, or a product's name."""
    label: str
    folder: Path
    options: Options
    fresh: bool
    caller: Caller


class Outcome(Model):
    card: Card | None = None
    gaps: list[str] = []
    failure: str | None = None
    is_settled: bool = False
    """Trying again would give the same."""


def outcome_of(brief: Brief, task: Task) -> Outcome:
    from ....briefs.board.card import card_of  # a run with nothing to study is mostly imports

    return Outcome(
        card=card_of(brief, task.folder.name),
        gaps=[f"{gap.stage}: {gap.reason}" for gap in brief.gaps],
        is_settled=all(gap.stage in _DAMAGE_STAGES for gap in brief.gaps),
    )


def failure_of(error: Exception, task: Task) -> Outcome:
    reason = str(error)
    if not isinstance(error, RefstudyError):
        reason = f"Unexpected {type(error).__name__}: {error}. Run `refstudy doctor`."
    names = {task.folder: task.folder.name} | ({task.source: task.label} if isinstance(task.source, Path) else {})
    with calling_as(task.caller):
        reason = without_folders(reason, names, load_settings())
    is_wrong = isinstance(error, InputError) and not isinstance(error, FileInTheWayError)
    return Outcome(failure=public_text(reason), is_settled=is_wrong and isinstance(task.source, Path))


def study_one(task: Task, progress: Progress) -> Outcome:
    from ..study import study_reference
    from ..study_or_job import read_job

    try:
        with calling_as(replace(task.caller, source_label=task.label)), explained_disk_errors():
            settings = load_settings()
            source = recognise(task.source, settings, task.options.kind, fresh=task.fresh, progress=progress)
            options = task.options.for_kind(source.kind)
            if source.packing:  # a link whose kind is given is not looked into
                options["kind"] = task.options.kind
            study_reference(task.source, out=task.folder, fresh=task.fresh, progress=progress, **options)
            return outcome_of(read_job(task.folder), task)
    except Exception as error:
        return failure_of(error, task)
