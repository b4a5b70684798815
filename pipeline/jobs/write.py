"""Names a job and writes its folder."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from ...briefs.models.base import Model
from ...briefs.models.brief import Brief, Findings
from ...briefs.quoting import quoted
from ...briefs.write import write_brief
from ..core.caller import current_caller
from ..core.hashing import short_hash
from ..core.settings import Settings
from ..net.urls import public_text
from .manifest import new_manifest, read_manifest
from .origins import record_origin
from .publish import publish
from .sharing import shared_brief


@dataclass(frozen=True)
class Measured:
    findings: Findings
    pictures: Path
    key: str
    reused: bool


class Replaced(Model):
    """The job that a folder held before."""

    title: str
    source: str
    closeness: str
    written_at: datetime

    def sentence(self) -> str:
        when = f"{self.written_at.astimezone():%Y-%m-%d %H:%M}"
        return f"Replaced the brief of {quoted(self.source, 200)} ({quoted(self.closeness, 20)}, written {when})."


def job_to_replace(out: Path | None) -> Replaced | None:
    """Describe the job that `out` holds.

    Without `out`, a job takes the place only of the answer to the same question.
    """
    held = read_manifest(out) if out else None
    return held and Replaced(
        title=held.title, source=public_text(held.source), closeness=held.closeness, written_at=held.written_at
    )


def write_job(brief: Brief, measured: Measured, out: Path | None, settings: Settings, footage: Path | None) -> Path:
    """Write the job at `out`, or else in the product's own folder, and return where."""
    studied = brief
    if label := current_caller().source_label:
        brief = shared_brief(brief, label, settings)

    manifest = new_manifest(brief.kind, brief.title, brief.source, brief.closeness, measured.key)
    # The same question gets the same folder, and another question leaves that folder alone.
    question = short_hash(repr((measured.key, brief.focus, brief.ask)))[:8]
    name = f"{slug_of(brief.title, brief.kind)}-{brief.closeness}-{question}"
    files = filter(Path.is_file, measured.pictures.rglob("*"))
    pictures = [(file, file.relative_to(measured.pictures.parent).as_posix()) for file in files]
    pictures += [(footage, footage.name)] if footage else []
    folder = publish(
        out, manifest, partial(write_brief, brief, on_board=bool(label)), settings, name=name, pictures=pictures
    )
    record_origin(studied, measured.key, settings)
    return folder


def slug_of(title: str, otherwise: str) -> str:
    plain = unicodedata.normalize("NFKD", re.sub(r"\.\w{2,4}$", "", title)).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:40].rstrip("-") or otherwise
