"""Hands a source to the ingest of its kind. Nothing heavy is imported until something has to be measured."""

import pkgutil
from contextlib import nullcontext
from pathlib import Path

from ...briefs.models.brief import Findings
from ..source.sequences import sequence_named
from .packed import unpacked
from .request import StudyRequest
from .scope import stage_names


def measure(request: StudyRequest, folder: Path) -> Findings:
    """Captures the source and runs its stages, with its pictures written under `folder`."""
    kind, asked = request.source.kind, request.scope.stages
    with unpacked(request, folder) if request.source.packing else nullcontext((request, [])) as (at_hand, notes):
        findings = _measure_at_hand(at_hand, folder)
    findings.notes[:0] = notes
    findings.stages = list(asked)
    findings.skipped_stages = [name for name in stage_names(kind) if name not in asked]
    return findings


def _measure_at_hand(request: StudyRequest, folder: Path) -> Findings:
    kind, location = request.source.kind, request.source.location
    if isinstance(location, Path) and (sequence := sequence_named(location)):
        from .sequence import measure_sequence

        return measure_sequence(sequence, request, folder)
    return pkgutil.resolve_name(f"{__package__}.{kind}.measure:measure_{kind}")(request, folder)
