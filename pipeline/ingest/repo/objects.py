"""Reads a commit's files straight from a clone's objects."""

import posixpath
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import IO, cast

from ....analyzers.repo.tree import folders_above
from ....briefs.models.repo import Unread
from ...core.errors import InputError, RefstudyError
from ...net.urls import public_text
from .git_command import MAX_FILES, git_environment, git_program, too_many_files
from .snapshot import Snapshot, left_out_notes, lies_in, tree_under

_MAX_BLOB_BYTES = 64_000_000  # git hands over a file whole, however little of it is wanted
_MAX_LISTING_BYTES = 200 * MAX_FILES
_MAX_LINK_BYTES = 4096
_LINK, _SUBMODULE = "120000", "160000"


@contextmanager
def commit_snapshot(clone: Path, commit: str, path: str, name: str) -> Iterator[Snapshot]:
    """Yields a commit's files from a clone. `path` is the sub-folder to study, or a file in it."""
    entries = _entries(clone, commit)
    notes: list[str] = []
    if path in entries and entries[path][0] != _SUBMODULE:
        path = path.rpartition("/")[0]
        notes.append("The address names a file, so the folder that holds it was studied.")
    prefix = path and f"{path}/"
    modes = [mode for listed, (mode, _, _) in entries.items() if listed.startswith(prefix)]
    if prefix and not modes:
        raise InputError(f"The repository has no folder {public_text(path)} at that commit. Check the address.")
    notes += left_out_notes(modes.count(_SUBMODULE), 0)
    files = {listed: entry for listed, entry in entries.items() if entry[0] not in (_LINK, _SUBMODULE)}
    with _started(clone, "cat-file", "--batch") as process:
        questions, answers, turn = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout), Lock()

        def blob(object_name: str) -> bytes:
            with turn:
                questions.write(f"{object_name}\n".encode())
                questions.flush()
                return answers.read(int(answers.readline().split()[2]) + 1)[:-1]

        def read(listed: str, most_bytes: int) -> bytes | Unread:
            _, object_name, size_bytes = files[listed]
            return blob(object_name)[:most_bytes] if size_bytes <= _MAX_BLOB_BYTES else "past a limit"

        near, links = [prefix, *folders_above(prefix)], modes.count(_LINK)
        for listed, (mode, object_name, size_bytes) in entries.items():
            if mode == _LINK and size_bytes <= _MAX_LINK_BYTES and lies_in(listed, near):
                with suppress(KeyError):  # it leads out, or to a folder
                    target = posixpath.join(posixpath.dirname(listed), blob(object_name).decode(errors="replace"))
                    files[listed] = files[posixpath.normpath(target)]
                    links -= listed.startswith(prefix)
        tree = tree_under(prefix, {listed: entry[2] for listed, entry in files.items()}, read)
        yield Snapshot(tree, name, commit, None, path or None, notes + left_out_notes(0, links))


def _entries(clone: Path, commit: str) -> dict[str, tuple[str, str, int]]:
    """The mode, object and size of each path. A few small trees can spell billions of paths, so reading is bounded."""
    with _started(clone, "ls-tree", "-r", "-l", "-z", commit) as process:
        listing = cast(IO[bytes], process.stdout).read(_MAX_LISTING_BYTES)
        if len(listing) == _MAX_LISTING_BYTES or listing.count(b"\0") > MAX_FILES:
            raise too_many_files()
        if process.wait():
            raise RefstudyError("The clone is damaged. Try again with --fresh.")
    entries = {}
    for line in listing.decode(errors="replace").split("\0")[:-1]:
        facts, _, path = line.partition("\t")
        mode, _, object_name, size = facts.split()
        entries[path] = (mode, object_name, int(size) if size.isdigit() else 0)
    return entries


@contextmanager
def _started(clone: Path, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    command, pipe = [git_program(), "--git-dir=.", *arguments], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=clone, env=git_environment(), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()
