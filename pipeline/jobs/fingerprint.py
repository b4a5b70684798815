"""The files that a local reference is made of, and cheap fingerprints that show when they change."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ..core.endings import PAGE_ENDING
from ..core.hashing import short_hash
from ..source.content_kind import SNIFFED_BYTES, is_markup, kind_of_folder
from ..source.sequences import sequence_named
from .boards import BOARD_KIND
from .manifest import MANIFEST_NAME, main_files, read_manifest
from .publish import STAGING_PREFIX
from .swap import SWAP_NAME

_NOT_STUDIED = {"node_modules", ".venv", "__pycache__"}
_NAMING_ENDINGS = (".css", ".js", ".mjs", ".json")
_MOST_READ_BYTES = 1 << 22
_SAMPLE_BYTES = 1 << 18


def files_of(path: Path) -> Iterator[Path]:
    """A folder's files; a page with what it draws on; a pattern's frames; any other file alone."""
    if sequence := sequence_named(path):
        yield from sequence.frames.values()
        return
    is_served_whole = not path.is_dir() or kind_of_folder(path) == "site"  # a page may draw on node_modules
    for top in _named_by(path) if _is_page(path) else [path]:
        if not top.is_dir():
            yield top
        for folder, folders, names in os.walk(top):
            if Path(folder).name == ".git":  # a commit or a checkout changes a file at its top, or a branch
                folders[:] = {"refs"} & set(folders)
            folders[:] = sorted(name for name in folders if _is_studied(Path(folder, name), is_served_whole))
            board = main_files(BOARD_KIND) if MANIFEST_NAME in names and _holds_a_board(Path(folder)) else ()
            yield from (Path(folder, name) for name in sorted(names) if name not in (MANIFEST_NAME, *board))


def fingerprint(path: Path) -> str:
    """Hash the sizes and times of all the files of a reference. It reads no content but a page's."""
    marks: list[object] = []
    with suppress(OSError):  # the study will say what is wrong
        for file in files_of(path):
            with suppress(OSError):
                marks.append((os.path.relpath(file, path), *_stamp(file)))
    return short_hash(repr(marks))


def file_identity(path: Path) -> str:
    """Hash where a file is, its size and times, and its two ends; of a folder, only where it is.

    Hashing gigabytes would take seconds. The ends cover systems that have no change time.
    """
    if path.is_dir():
        return short_hash(repr((str(path.resolve()),)))
    if sequence_named(path):
        return short_hash(repr((str(path.resolve()), fingerprint(path))))
    with path.open("rb") as file:
        ends = hashlib.sha256(file.read(_SAMPLE_BYTES))
        file.seek(max(0, path.stat().st_size - _SAMPLE_BYTES))
        ends.update(file.read(_SAMPLE_BYTES))
    return short_hash(repr((str(path.resolve()), path.name, *_stamp(path), ends.hexdigest())))


def _stamp(file: Path) -> tuple[int, int, int]:
    """The change time shows an edit whose modification time was set back."""
    status = file.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _is_studied(folder: Path, is_served_whole: bool) -> bool:
    is_ours = folder.name.startswith((STAGING_PREFIX, SWAP_NAME)) or os.path.lexists(folder / MANIFEST_NAME)
    return not is_ours and (folder.name not in _NOT_STUDIED or (is_served_whole and folder.name == "node_modules"))


def _holds_a_board(folder: Path) -> bool:
    return (manifest := read_manifest(folder)) is not None and manifest.kind == BOARD_KIND


def _is_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(PAGE_ENDING.search(path.name)) or is_markup(file.read(SNIFFED_BYTES))


def _named_by(page: Path) -> list[Path]:
    """A loose page may lie among anything, so a neighbour counts only if the page, or one that counts, names it."""
    named, others = [page], {each for each in page.parent.iterdir() if each != page and each.name[0] != "."}
    for file in named:
        if file == page or (file.is_file() and (PAGE_ENDING.search(file.name) or file.suffix in _NAMING_ENDINGS)):
            with file.open("rb") as opened:
                text = unquote(opened.read(_MOST_READ_BYTES).replace(b"\0", b"")).replace("&amp;", "&")
            found = {each for each in others if each.name in text and (each.is_file() or f"{each.name}/" in text)}
            others -= found
            named += sorted(found)
    return named
