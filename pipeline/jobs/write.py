"""Names a job and writes its folder."""

import itertools
import re
import shutil
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from ...briefs.models.brief import Brief
from ...briefs.write import write_brief
from ..settings import Settings
from .locks import short_hash
from .manifest import Manifest
from .measurements import Measured
from .origins import record_origin
from .publish import FileInTheWayError, publish


def write_job(brief: Brief, measured: Measured, out: Path | None, settings: Settings) -> Path:
    """Write the job at `out`, or else in the product's own folder, and return where."""

    def fill(folder: Path) -> None:
        # Copies, not links: editing a job's picture must not change the stored one. `copytree` would hide a full disk.
        for picture in filter(Path.is_file, measured.pictures.rglob("*")):
            (copy := folder / picture.relative_to(measured.pictures.parent)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(picture, copy)
        write_brief(brief, folder)

    manifest = Manifest(
        title=brief.title,
        source=brief.source,
        kind=brief.kind,
        closeness=brief.closeness,
        written_at=datetime.now(UTC),
        measurement=measured.key,
    )
    # The same question gets the same folder, and another question leaves that folder alone.
    question = short_hash(repr((measured.key, brief.focus, brief.ask)))[:8]
    folder = publish_job(
        f"{slug_of(brief.title, brief.kind)}-{brief.closeness}-{question}", manifest, fill, out, settings
    )
    record_origin(brief, measured.key, settings)
    return folder


def publish_job(
    name: str, manifest: Manifest, fill: Callable[[Path], None], out: Path | None, settings: Settings
) -> Path:
    """At `out`, or else under this name in the product's own folder, with a number if an edited job has the name."""
    folder, spares = out or settings.jobs_dir / name, itertools.count(2)
    while True:
        try:
            publish(folder, manifest, fill, settings)
        except FileInTheWayError:
            if out:
                raise
            folder = settings.jobs_dir / f"{name}-{next(spares)}"
        else:
            return folder


def slug_of(title: str, otherwise: str) -> str:
    plain = unicodedata.normalize("NFKD", re.sub(r"\.\w{2,4}$", "", title)).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:40].rstrip("-") or otherwise
