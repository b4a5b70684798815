"""Walks a folder or follows a list, and decides what is a reference."""

import os
import re
import stat
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from ....briefs.models.brief import Kind
from ...content_kind import PAGE_ENDING, PROJECT_MARKS, SNIFFED_BYTES, has_media_name
from ...errors import InputError
from ...jobs.manifest import MANIFEST_NAME
from ...net.addresses import is_spelled_local
from ...net.urls import endpoint_of, public_form, public_text
from ...paths import existing_path, may_read, require_readable
from ...settings import Settings
from ...source import storable, web_address
from ...typed_paths import readings, typed_path, unquoted
from .duplicates import Contents, link_identity
from .entries import Finder, entries_in, exact_entry
from .files import role_of
from .found import MAX_REFERENCES, Found, Reference, Skipped, UnusableError
from .lists import Row, rows_of
from .pages import companions, is_one_site, mentions

MAX_LOOKED_AT = 100_000
_SYSTEM_NAME = re.compile(
    r"\..*|~\$.*|(eh)?thumbs\.db|desktop\.ini|icon\r|__macosx|\$recycle\.bin|system volume information|"
    r"lost\+found|@eadir|node_modules|__pycache__",
    re.IGNORECASE | re.DOTALL,
)
_WHAT_TO_GIVE = "Give a folder of videos, pictures, pages or repositories, or a list with one link or path a line."


def find_references(source: str | Path, settings: Settings, *, skip: Path | None = None) -> Found:
    """The references in a folder or a list, in a steady order. `skip` is the batch's output folder."""
    start = find_start(source, settings)
    search = _Search(start if start.is_dir() else start.parent, settings, skip)
    found = search.run(start)
    if not found.references:
        first = f" ({len(found.skipped)} skipped; the first: {found.skipped[0].reason})" if found.skipped else ""
        raise InputError(f"Found no references in {_shown(start)}{first}. {_WHAT_TO_GIVE}")
    return found


def find_start(source: str | Path, settings: Settings) -> Path:
    """The folder or the list itself."""
    if (path := existing_path(source, settings)) and os.path.exists(path):  # noqa: PTH110 - never raises
        return path.resolve()
    if readings(source):
        require_readable(typed_path(source), settings)
    raise InputError(f"There is no folder or list {public_text(storable(unquoted(source)))}. {_WHAT_TO_GIVE}")


def _shown(path: Path) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in storable(path.as_posix()))


class _Search:
    """A `fence` is the folder that nothing may lead out of. It is None for what the person named."""

    def __init__(self, root: Path, settings: Settings, skip: Path | None) -> None:
        self._root, self._settings, self._skip = root, settings, skip and skip.resolve()
        self._found = Found()
        self._labels: dict[Hashable, str] = {}
        self._contents = Contents()
        self._page_parts: set[Path] = set()
        self._looked_at = 0
        # Lists and links wait until the walk is over, so that a file goes by its own name.
        self._lists: deque[tuple[Path, Path | None]] = deque()
        self._links: deque[tuple[Path, Path]] = deque()

    def run(self, start: Path) -> Found:
        self._walk(start, None, named=True)
        while self._links or self._lists:
            is_link = bool(self._links)
            path, fence = (self._links or self._lists).popleft()
            with self._skipping(self._label(path)):
                if is_link:
                    self._follow(Path(os.path.realpath(path)), fence)
                else:
                    self._read_list(path, fence)
        return self._found

    def _label(self, path: Path) -> str:
        inside = path != self._root and path.is_relative_to(self._root)
        return _shown(path.relative_to(self._root) if inside else Path(path.name))

    @contextmanager
    def _skipping(self, label: str) -> Iterator[None]:
        self._looked_at += 1
        if self._looked_at > MAX_LOOKED_AT:
            raise InputError(
                f"A batch looks at up to {MAX_LOOKED_AT:,} files and lines. Give a smaller folder or list."
            )
        try:
            yield
        except UnusableError as error:
            self._found.skipped.append(Skipped(label, *error.args))
        except OSError as error:
            self._found.skipped.append(Skipped(label, f"could not be read: {error.strerror}"))

    def _add(self, source: Path | str, label: str, kind: Kind | None) -> None:
        if len(self._found.references) == MAX_REFERENCES:
            raise InputError(f"A batch takes up to {MAX_REFERENCES:,} references. Split the folder or the list.")
        self._found.references.append(Reference(str(source), label, kind))

    def _walk(self, start: Path, fence: Path | None, *, named: bool = False) -> None:
        waiting = [start]
        while waiting:
            path = waiting.pop()
            with self._skipping(label := self._label(path)):
                if path != start and _SYSTEM_NAME.fullmatch(path.name):
                    raise UnusableError("hidden, or the system's own")
                status = path.lstat()
                if stat.S_ISLNK(status.st_mode) or (
                    stat.S_ISDIR(status.st_mode) and path.resolve() != path
                ):  # junctions too
                    self._links.append((path, fence or start))
                elif path in self._labels:
                    continue
                elif stat.S_ISDIR(status.st_mode):
                    self._labels[path] = label
                    waiting += reversed(self._enter(path, label))
                elif stat.S_ISREG(status.st_mode):
                    self._labels[path] = label
                    own_fence = None if named and path == start else fence or (path.parent if path == start else start)
                    self._take_file(path, label, status.st_size, own_fence)
                else:
                    raise UnusableError("a pipe or a device")

    def _enter(self, folder: Path, label: str) -> list[Path]:
        """What is left to look at inside, which is nothing where the folder is one reference."""
        if folder == self._skip != self._root:
            return []
        names = sorted((path.name for path in folder.iterdir()), key=_originals_first)
        if (MANIFEST_NAME in names and folder != self._skip) or folder == self._settings.home:
            raise UnusableError("written by refstudy")
        marks = {name.lower() for name in names}.intersection(PROJECT_MARKS)
        is_project = bool(marks - {".git"} if folder == self._root else marks)  # a moodboard may be kept in git
        pages = [folder / name for name in names if PAGE_ENDING.search(name) and not is_project and name[0] != "."]
        mentioned = {page.name: mentions(page) for page in pages if page.is_file() and not page.is_symlink()}
        own = [name for name in names if not _SYSTEM_NAME.fullmatch(name) and folder / name != self._skip]
        if is_project or (mentioned and is_one_site(folder, own, mentioned)):
            self._add(folder, label, "repo" if is_project else "site")
            return []
        self._page_parts.update(folder / path for paths in mentioned.values() for path in paths)
        saved = companions(names)
        return [folder / name for name in names if name not in saved]

    def _take_file(self, path: Path, label: str, size_bytes: int, fence: Path | None) -> None:
        try:
            with path.open("rb") as file:
                head = file.read(SNIFFED_BYTES)
        except OSError:
            if not has_media_name(path.name):
                raise
            head = b""
        role = role_of(path.name, head, named=fence is None)
        if role == "list":
            self._lists.append((path, fence))
            return
        if role == "picture" and path in self._page_parts:
            raise UnusableError("part of a saved page")
        # The same markup shows something else beside other files. Broken files each fail by their own name.
        likeness = size_bytes, hash(head), path.parent if role == "site" and mentions(path) else None
        if role and (earlier := self._contents.earlier_copy(path, label, likeness)):
            raise UnusableError("a duplicate: the same content", earlier)
        self._add(path, label, role)

    def _follow(self, path: Path, fence: Path | None) -> None:
        if fence and not path.is_relative_to(fence):
            raise UnusableError("leads out of the folder")
        if path in self._labels:
            raise UnusableError("a duplicate: the same file or folder", self._labels[path])
        if fence and any(_SYSTEM_NAME.fullmatch(part) for part in path.relative_to(fence).parts):
            raise UnusableError("leads to a hidden file")
        if not os.path.exists(path):  # noqa: PTH110 - never raises
            raise UnusableError("a broken link")
        self._walk(path, fence)

    def _read_list(self, path: Path, fence: Path | None) -> None:
        label, existing = self._label(path), cache(partial(self._existing, path.parent, fence))
        skipped_before, has_entries = len(self._found.skipped), False
        for row in rows_of(path):
            with self._skipping(place := f"{label}, {row.place}"):
                entries = self._entries(row, existing)
                has_entries = True
                for entry in entries:
                    with self._skipping(place):
                        if isinstance(entry, Path):
                            self._follow(entry, fence)
                        else:
                            self._take_link(entry, fence)
        if not has_entries:
            del self._found.skipped[skipped_before:]
            raise UnusableError("holds no web link and names no file" + (" in the folder" if fence else ""))

    def _entries(self, row: Row, existing: Finder) -> list[Path | str]:
        if row.is_exact:
            entries = [entry] if (entry := exact_entry(row.cells[0], existing)) else []
        else:
            entries = [entry for cell in row.cells for entry in entries_in(cell, existing)]
        if len(row.cells) > 1 and not all(isinstance(entry, Path) and entry.is_dir() for entry in entries):
            # Beside a link, a word such as "clips" is a category, even if a folder has that name.
            entries = [entry for entry in entries if not (isinstance(entry, Path) and entry.is_dir())]
        entries = [entry for entry in entries if "\ufffd" not in str(entry)]
        if not entries and "\ufffd" in "".join(row.cells):
            raise UnusableError("holds letters that could not be read: save the list as UTF-8")
        if not entries:
            raise UnusableError("neither a web link nor a file that the list may name")
        return list(dict.fromkeys(entries))

    def _existing(self, base: Path, fence: Path | None, text: str) -> Path | None:
        for path in (base / reading for reading in readings(text)):
            # Judged before the disk is asked: on Windows, resolving \\host\share connects to that host.
            if fence and not Path(os.path.normpath(path)).is_relative_to(fence):
                continue
            if may_read(path, self._settings) and os.path.exists(path):  # noqa: PTH110 - never raises
                return path.resolve()
        return None

    def _take_link(self, link: str, fence: Path | None) -> None:
        try:
            url = web_address(link)
            identity = link_identity(url)
        except (InputError, ValueError) as error:
            raise UnusableError("not an http(s) address that can be opened") from error
        if fence and is_spelled_local(endpoint_of(url).host):
            raise UnusableError("a local address: to study it, name this list itself and give --allow-host")
        if identity in self._labels:
            raise UnusableError("a duplicate: the same link", self._labels[identity])
        self._labels[identity] = public_form(url)
        self._add(url, public_form(url), None)


def _originals_first(name: str) -> tuple[str, str]:
    """By stem, so that "clip.mp4" comes before "clip (1).mp4" and "clip copy.mp4"."""
    return Path(name).stem.casefold(), name
