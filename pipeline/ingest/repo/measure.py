"""Measures a repository: takes a snapshot of its files, then runs its stages on them."""

import time
from contextlib import nullcontext
from pathlib import Path

from ....analyzers.repo.naming import project_name
from ....analyzers.repo.tree import Tree
from ....briefs.models.brief import Findings
from ....briefs.models.repo import Language, License, Repo, UnreadFile
from ...core.errors import InputError
from ..request import StudyRequest
from ..stages import StageRunner
from .local import local_snapshot
from .snapshot import unread_files
from .table import STAGES


def measure_repo(request: StudyRequest, folder: Path) -> Findings:
    """Studies a folder or a clone, and writes only under `folder`/pictures.

    Raises InputError for a repository that is empty or cannot be had.
    """
    runner, location, label = StageRunner((), request.progress), request.source.location, request.source.label
    started_s = time.perf_counter()
    if isinstance(location, Path):
        taking = nullcontext(local_snapshot(location, folder))
    else:
        from .clone import cloned

        taking = cloned(request, location)
    with taking as snapshot:
        runner.timings_s["files"] = time.perf_counter() - started_s  # not a `step`, which would reword a cancellation
        if not (files := len(snapshot.tree.sizes)):
            raise InputError(f"{label} is empty, or git ignores all its files. Give one that holds some.")
        request.progress("files", files, files)
        runner.notes += snapshot.notes
        repo = Repo(
            commit=snapshot.commit,
            ref=snapshot.ref,
            subfolder=snapshot.subfolder,
            files=files,
            source_bytes=0,
            languages=[],
            license=License(spdx=None, family="none"),
        )
        # Empty sources let the stack and the layout be read even if the languages fail.
        given = runner.run(STAGES, repo, tree=snapshot.tree, folder=folder, sources={}, sizes={})
    return runner.findings(kind="repo", source=label, title=given.get("name") or snapshot.name or label, repo=repo)


def name_and_unread(tree: Tree, languages: list[Language]) -> tuple[str | None, list[UnreadFile], list[str]]:
    """The project's name, which is the last thing read, then the files that could not be read and a note on them."""
    name = project_name(tree, languages[0].name if languages else None)
    note = f"Some files could not be read in full ({len(tree.unread):,}), so what they say may be missing."
    return name, unread_files(tree), [note] if tree.unread else []
