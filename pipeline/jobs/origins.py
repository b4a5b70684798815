"""Where each job's source is, kept in the product's own folder because job folders are passed around."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ...briefs.models.base import Model
from ...briefs.models.brief import Findings
from ..core.files import read_model, remove_older, write_atomically
from ..core.hashing import short_hash
from ..core.settings import Settings
from ..source.kinds import KINDS
from .fingerprint import file_identity


class Origin(Model):
    location: str
    """An absolute path, or an address without its credentials."""
    file_identity: str | None = None
    """Null for an address."""


def record_origin(findings: Findings, measurement: str, settings: Settings) -> None:
    """Call it in the working folder of the study. Without a record, a job has only its own pictures to show."""
    if not KINDS[findings.kind].is_one_file:
        return
    with suppress(OSError):
        origin = Origin(location=findings.source)
        if not findings.source.startswith(("http://", "https://")):
            path = Path(findings.source).resolve()
            origin = Origin(location=str(path), file_identity=file_identity(path))
        record = _record(measurement, settings)
        record.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with suppress(ValueError):  # a folder whose name is not text
            write_atomically(record, origin.model_dump_json().encode())


def read_origin(measurement: str, settings: Settings) -> Origin | None:
    return read_model(Origin, _record(measurement, settings))


def unchanged_source(measurement: str, settings: Settings) -> Path | None:
    """The file that was studied, while it is still as it was."""
    if (origin := read_origin(measurement, settings)) and (path := Path(origin.location)).is_file():
        return path if file_identity(path) == origin.file_identity else None
    return None


def forget_origin(measurement: str, settings: Settings) -> None:
    _record(measurement, settings).unlink(missing_ok=True)


def prune_origins(settings: Settings, before: datetime) -> None:
    remove_older(settings.home / "origins", before.timestamp())


def _record(measurement: str, settings: Settings) -> Path:
    return settings.home / "origins" / f"{short_hash(measurement)}.json"  # hashed: anyone may have written the key
