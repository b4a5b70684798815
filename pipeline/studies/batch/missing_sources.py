"""The finished brief of a reference that cannot be studied just now."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from ....briefs.board.card import card_of
from ....briefs.models.board import Card
from ....briefs.models.brief import Brief
from ....briefs.write import write_brief
from ...core.errors import InputError
from ...core.settings import Settings
from ...jobs.manifest import read_manifest, untouched_files
from ...jobs.publish import FileInTheWayError, publish
from ...jobs.sharing import shared_brief
from ...net.urls import public_form
from ..study_or_job import read_job


def earlier_card(job: Path, why: str, settings: Settings) -> Card | None:
    """Make a board's card from an earlier run's job. None where the folder holds no whole brief."""
    try:
        study = read_job(job)
    except InputError:
        return None
    brief = Brief.model_construct(**{name: getattr(study, name) for name in Brief.model_fields})
    label = Path(brief.source).name if Path(brief.source).is_absolute() else brief.source
    if (label := public_form(label) if "://" in label else label) != brief.source:  # as release 0.1.0 wrote it
        brief = shared_brief(brief, label, settings)
        _rewrite(job, brief, settings)
    return card_of(brief, job.name).model_copy(update={"kept": why})


def _rewrite(job: Path, brief: Brief, settings: Settings) -> None:
    if manifest := read_manifest(job):
        manifest.source = brief.source
        pictures = [(job / name, name) for name in untouched_files(job) if name.startswith("pictures/")]
        with suppress(FileInTheWayError):  # an edited brief is the user's
            publish(job, manifest, partial(write_brief, brief, on_board=True), settings, pictures=pictures)
