"""Hands a source to the ingest of its kind. Nothing heavy is imported until something has to be measured."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...briefs.models.base import Span
from ...briefs.models.brief import Findings
from ..source.sequences import sequence_named
from .packed import unpacked
from .request import StudyRequest
from .scope import stage_names, stages_of
from .stages import start_watchers


def measure(request: StudyRequest, folder: Path) -> Findings:
    """Captures the source and runs its stages, with its pictures written under `folder`."""
    kind, asked = request.source.kind, request.scope.stages
    start_watchers(stages_of(kind), asked)
    with unpacked(request, folder) if request.source.packing else nullcontext((request, [])) as (at_hand, notes):
        findings = _measure_at_hand(at_hand, folder)
    findings.notes[:0] = notes
    findings.stages = list(asked)
    findings.skipped_stages = [name for name in stage_names(kind) if name not in asked]
    return findings


@contextmanager
def footage_copy(request: StudyRequest, part: Span) -> Iterator[Path]:
    """Captures a video again, from the download cache if it is a link, and gives a small copy of the part."""
    from .sequence import captured_sequence
    from .video.footage import write_footage
    from .video.measure import captured

    request = replace(request, fresh=False)  # the study has just downloaded it
    location = request.source.location
    sequence = sequence_named(location) if isinstance(location, Path) else None
    with TemporaryDirectory() as scratch:
        with captured_sequence(sequence, request, Path(scratch)) if sequence else captured(request) as clip:
            write_footage(clip, part, copy := Path(scratch, "footage.mp4"), request.progress)
        yield copy


def _measure_at_hand(request: StudyRequest, folder: Path) -> Findings:
    kind, location = request.source.kind, request.source.location
    if isinstance(location, Path) and (sequence := sequence_named(location)):
        from .sequence import measure_sequence

        return measure_sequence(sequence, request, folder)
    return pkgutil.resolve_name(f"{__package__}.{kind}.measure:measure_{kind}")(request, folder)
