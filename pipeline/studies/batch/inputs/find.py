"""Walks a folder or follows a list, and decides what is a reference."""

import os
import re
import stat
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path

from ....core.endings import PAGE_ENDING, has_media_name
from ....core.errors import InputError
from ....core.paths import existing_path, may_read, require_readable
from ....core.settings import Settings
from ....core.typed_paths import readings, storable, typed_path, unquoted
from ....jobs.manifest import MANIFEST_NAME
from ....net.addresses import is_spelled_local
from ....net.typed import web_address
from ....net.urls import endpoint_of, public_form, public_text
from ....source.content_kind import PROJECT_MARKS, SNIFFED_BYTES
from ....source.product.names import can_be_a_name, squashed
from ....source.recognise import AskedKind
from ....source.sequences import is_footage, numbered_runs
from .duplicates import DuplicateFiles, link_identity
from .entries import Finder, entries_in, exact_entry, is_item, name_in
from .files import role_of
from .found import MAX_REFERENCES, Found, Reference, Skipped, UnusableError
from .lists import Row, rows_of
from .notes import acts_on_an_account, is_a_list
from .pages import companions, holds_only_a_site, is_one_site, mentions

MAX_LOOKED_AT = 100_000
_SYSTEM_NAME = re.compile(
    r"\..*|~\$.*|(eh)?thumbs\.db|desktop\.ini|icon\r|__macosx|\$recycle\.bin|system volume information|"
    r"lost\+found|@eadir|node_modules|__pycache__",
    re.IGNORECASE | re.DOTALL,
)
_WHAT_TO_GIVE = "Give a folder of videos, pictures, pages or repositories, or a list with one link or path a line."


def find_references(
    source: str | Path, settings: Settings, *, skip: Path | None = None, takes_names: bool = False
) -> Found:
    """The references in a folder or a list, in a steady order. `skip` is the batch's output folder.

    With `takes_names`, a line that names no file, in the list that was given, is a product's name.
    """
    start = find_start(source, settings)
    search = _Search(start if start.is_dir() else start.parent, settings, skip, takes_names)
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

    def __init__(self, root: Path, settings: Settings, skip: Path | None, takes_names: bool) -> None:
        self._root, self._settings, self._skip = root, settings, skip and skip.resolve()
        self._takes_names = takes_names
        self._list: Path | None = None
        self._found = Found()
        self._labels: dict[Hashable, str] = {}
        self._contents = DuplicateFiles()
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
            self._list = None if is_link else path
            with self._skipping(self._label(path), path):
                if is_link:
                    self._follow(Path(os.path.realpath(path)), fence)
                else:
                    self._read_list(path, fence)
        return self._found

    def _label(self, path: Path) -> str:
        inside = path != self._root and path.is_relative_to(self._root)
        return _shown(path.relative_to(self._root) if inside else Path(path.name))

    @contextmanager
    def _skipping(self, label: str, path: Path | None = None) -> Iterator[None]:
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
            if path:
                self._miss(path)

    def _miss(self, path: Path) -> None:
        self._found.unreached.add(path)
        self._found.has_unread_places = True

    def _add(self, source: Path | str, label: str, kind: AskedKind | None) -> None:
        if len(self._found.references) == MAX_REFERENCES:
            raise InputError(f"A batch takes up to {MAX_REFERENCES:,} references. Split the folder or the list.")
        self._found.references.append(Reference(str(source), label, kind, self._list))

    def _walk(self, start: Path, fence: Path | None, *, named: bool = False) -> None:
        waiting = [start]
        while waiting:
            path = waiting.pop()
            with self._skipping(label := self._label(path), path):
                if path != start and _SYSTEM_NAME.fullmatch(path.name):
                    raise UnusableError("hidden, or the system's own")
                status = path.lstat()
                is_junction = stat.S_ISDIR(status.st_mode) and path.resolve() != path
                if stat.S_ISLNK(status.st_mode) or is_junction:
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
        if not own and not is_project:  # as the folder of a drive is while it is not mounted
            self._miss(folder)
        self._found.read.add(folder)
        if is_project or (mentioned and is_one_site(folder, own, mentioned)):
            if is_project or holds_only_a_site(folder):
                self._add(folder, label, "repo" if is_project else "site")
            else:
                entry = folder / min(mentioned, key=lambda name: not name.lower().startswith("index."))
                self._add(entry, self._label(entry), "site")
            return []
        self._page_parts.update(folder / path for paths in mentioned.values() for path in paths)
        taken = companions(names) | self._take_sequences(folder, own)
        return [folder / name for name in names if name not in taken]

    def _take_sequences(self, folder: Path, names: list[str]) -> set[str]:
        """Gives the names of their frames. A link may lead anywhere, so it is judged alone."""
        frames: set[str] = set()
        for run in numbered_runs(folder, names):
            files = run.frames.values()
            if not any(file.is_symlink() or file in self._page_parts for file in files) and is_footage(run):
                self._add(run.pattern, label := self._label(run.pattern), "video")
                self._labels.update(dict.fromkeys(files, label))
                frames.update(file.name for file in files)
        return frames

    def _take_file(self, path: Path, label: str, size_bytes: int, fence: Path | None) -> None:
        try:
            with path.open("rb") as file:
                head = file.read(SNIFFED_BYTES)
        except OSError:
            if not has_media_name(path.name):
                raise
            head = b""
        role = role_of(path, head, named=fence is None)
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
            self._found.unreached.add(path)
            raise UnusableError("a broken link")
        self._walk(path, fence)

    def _read_list(self, path: Path, fence: Path | None) -> None:
        label, existing = self._label(path), cache(partial(self._existing, path.parent, fence))
        skipped_before, has_entries = len(self._found.skipped), False
        try:
            for row in self._listed_rows(path, existing) if fence else rows_of(path):
                with self._skipping(place := f"{label}, {row.place}"):
                    entries = self._entries(row, existing)
                    if not entries:
                        self._take_name(row, fence)
                    has_entries = True
                    for entry in entries:
                        with self._skipping(place):
                            if isinstance(entry, Path):
                                self._follow(entry, fence)
                            else:
                                self._take_link(entry, fence)
        except UnusableError:
            self._miss(path)
            raise
        self._found.read.add(path)
        if not has_entries:
            del self._found.skipped[skipped_before:]
            more = " in the folder" if fence else "; for products' names, pass --kind product"
            raise UnusableError(f"holds no web link and names no file{more}")

    def _listed_rows(self, path: Path, existing: Finder) -> list[Row]:
        """Nobody named this file, so it counts only if it is plainly a list, and no link in a sentence does."""
        rows = list(islice(rows_of(path), MAX_LOOKED_AT + 1))
        if all(row.is_exact for row in rows):
            return rows
        items = [row._replace(cells=[cell if is_item(cell) else "" for cell in row.cells]) for row in rows]
        are_items, have_entries = ([self._has_entries(row, existing) for row in each] for each in (items, rows))
        if any(have_entries) and not is_a_list(rows, are_items, have_entries):
            raise UnusableError("notes, not plainly a list: to study its links, give this file itself")
        return items

    def _has_entries(self, row: Row, existing: Finder) -> bool:
        with suppress(UnusableError):
            return bool(self._entries(row, existing))
        return False

    def _take_name(self, row: Row, fence: Path | None) -> None:
        name = name_in(row.cells[0])
        is_a_name = len(row.cells) == 1 and not row.is_exact and can_be_a_name(name) and not re.search("^#|/", name)
        if fence or not self._takes_names or not is_a_name:
            more = "; for a product's name, pass --kind product" if is_a_name and not fence else ""
            raise UnusableError(f"neither a web link nor a file that the list may name{more}")
        if (identity := ("product", squashed(name))) in self._labels:
            raise UnusableError("a duplicate: the same name", self._labels[identity])
        self._labels[identity] = name
        self._add(name, name, "product")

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
        return list(dict.fromkeys(entries))

    def _existing(self, base: Path, fence: Path | None, text: str) -> Path | None:
        for path in (base / reading for reading in readings(text)):
            # Judged before the disk is asked: on Windows, resolving \\host\share connects to that host.
            if fence and not Path(os.path.normpath(path)).is_relative_to(fence):
                continue
            is_open = may_read(path, self._settings)
            if is_open and os.path.exists(path):  # noqa: PTH110 - never raises
                return path.resolve()
            with suppress(ValueError):  # letters that no file's name can have here
                self._found.unreached.add(Path(os.path.realpath(path) if is_open else os.path.normpath(path)))
        return None

    def _take_link(self, link: str, fence: Path | None) -> None:
        try:
            url = web_address(link)
            identity = link_identity(url)
        except (InputError, ValueError) as error:
            raise UnusableError("not an http(s) address that can be opened") from error
        if fence and is_spelled_local(endpoint_of(url).host):
            raise UnusableError("a local address: to study it, name this list itself and give --allow-host")
        if acts_on_an_account(url):
            raise UnusableError(
                "a link that may act on an account, as a reset or unsubscribe link does: study it alone"
            )
        if identity in self._labels:
            raise UnusableError("a duplicate: the same link", self._labels[identity])
        self._labels[identity] = public_form(url)
        self._add(url, public_form(url), None)


def _originals_first(name: str) -> tuple[str, str]:
    """By stem, so that "clip.mp4" comes before "clip (1).mp4" and "clip copy.mp4"."""
    return Path(name).stem.casefold(), name
