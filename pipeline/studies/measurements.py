"""Keeps findings and their pictures, so that asking again about an unchanged source measures nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from ...analyzers import VERSION
from ...briefs.models.brief import Findings
from ..core.cache import is_intact, measurement_store
from ..core.files import read_model
from ..core.hashing import short_hash
from ..ingest.kinds import measure
from ..ingest.request import StudyRequest
from ..jobs.fingerprint import file_identity
from ..jobs.locks import locked
from ..jobs.write import Measured
from ..net.urls import without_tokens_of
from ..source.kinds import KINDS

REMOTE_LIFETIME = timedelta(days=1)
_FINDINGS = "findings.json"


@contextmanager
def measured(request: StudyRequest) -> Iterator[Measured]:
    """Give stored findings if they still hold, else new ones.

    A second study of the same thing waits, then reuses them. One that fails or is stopped loses nothing.
    """
    settings, key = request.settings, _key(request)
    stored: Findings | None = None
    new: Findings | None = None

    def still_holds(folder: Path) -> bool:
        nonlocal stored
        stored = _stored(folder, request)
        return stored is not None

    def fill(folder: Path) -> None:
        nonlocal new
        new = measure(request, folder)
        if isinstance(location := request.source.location, str):
            new.title = without_tokens_of(location, new.title)
        if is_reusable():
            (folder / _FINDINGS).write_text(new.model_dump_json(), encoding="utf-8")

    @cache
    def is_reusable() -> bool:
        return new is not None and not new.gaps and not _may_change_unseen(request)

    store = measurement_store(settings)
    with (
        locked(store.folder / short_hash(key), settings, request.progress),
        store.entry(key, fill, reuse=not request.fresh, keep=is_reusable, suffices=still_holds) as folder,
    ):
        findings = new or stored
        assert findings is not None
        yield Measured(findings, folder / "pictures", short_hash(key), reused=new is None)


def _key(request: StudyRequest) -> str:
    location = request.source.location
    identity = location if isinstance(location, str) else file_identity(location)
    shaping = request.shaping_settings
    if isinstance(cookies := shaping.get("cookies"), Path) and cookies.is_file():  # exported again after signing in
        shaping["cookies"] = file_identity(cookies)
    return repr((VERSION, request.source.kind, identity, request.scope, shaping))


def _may_change_unseen(request: StudyRequest) -> bool:
    """A local address, a folder, or pages on disk, which draw on any file around them."""
    source = request.source
    if isinstance(source.location, str):
        return request.guard.is_local(source.location)
    return not (KINDS[source.kind].is_one_file or source.packing)


def _stored(entry: Path, request: StudyRequest) -> Findings | None:
    if not is_intact(entry) or not (findings := read_model(Findings, entry / _FINDINGS)):
        return None
    findings.source = request.source.label
    if isinstance(request.source.location, str):
        measured_at = findings.measured_at.astimezone(UTC)
        age = datetime.now(UTC) - measured_at
        if not timedelta(0) <= age < REMOTE_LIFETIME:
            return None
        minutes = round(age.total_seconds() / 60)
        earlier = f"{minutes} min" if minutes < 120 else f"{round(minutes / 60)} h"
        findings.notes.append(
            f"Measured {earlier} before this brief was written ({measured_at:%Y-%m-%d %H:%M} UTC). "
            "--fresh measures again."
        )
    return findings
