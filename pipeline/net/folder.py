"""Pages on disk, served by the guarded proxy itself: they see their own folder, and no port is opened for them."""

import codecs
import mimetypes
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import quote, unquote, urlsplit

from ..content_kind import PAGE_ENDING
from ..errors import InputError
from .urls import Endpoint

# Browsers trust a name under .localhost as they do HTTPS, so pages keep every feature.
ENDPOINT = Endpoint("pages.localhost", 80)
ORIGIN = f"http://{ENDPOINT.host}"

_INDEX_NAMES = ("index.html", "index.htm", "index.xhtml", "home.html", "default.html", "default.htm")
_DECLARED_ENCODING = re.compile(rb"<meta[^>]{0,200}charset|<\?xml[^>]{0,200}encoding", re.IGNORECASE)
_SNIFFED_BYTES = 1 << 22
_SAVED_SCRIPT = ".js.download"  # Chrome and Edge on Windows
_TEXT_TYPES = ("text/css", "text/javascript", "application/javascript")


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    file: Path | None = None


@dataclass(frozen=True)
class ServedFolder:
    root: Path
    entry: Path
    missing: set[str] = field(default_factory=set)
    """The paths that were asked for, and are absent or out of bounds."""

    @classmethod
    def around(cls, path: Path) -> Self:
        """A page with its folder, or a folder with its index."""
        path = path.resolve()
        if not path.is_dir():
            return cls(path.parent, path)
        pages = sorted(page for page in path.iterdir() if PAGE_ENDING.search(page.name) and is_shown(page, path))
        if not pages:
            raise InputError(f"There is no page at the top of {path}. Give an HTML file, or the folder that holds one.")
        return cls(path, _index_of(path) or pages[0])

    @property
    def entry_url(self) -> str:
        return f"{ORIGIN}/{quote(os.fsencode(self.entry.name))}"

    def answer(self, url: str) -> Answer:
        asked = urlsplit(url).path
        with suppress(OSError, ValueError, StopIteration):
            if answer := self._found(asked) or self._found(self._as_on_disk(asked)):
                return answer
        self.missing.add(asked)
        return Answer(404, {})

    def _found(self, asked: str) -> Answer | None:
        path = self.root / unquote(asked, errors="surrogateescape").lstrip("/")
        if path == self.entry:
            return _file_answer(path, is_page=path.suffix.lower() != ".xhtml")
        # Static hosts answer /about with about/index.html or about.html.
        if _is_within(path, self.root) and (index := _index_of(path)) and is_shown(index, self.root):
            if not asked.endswith("/"):
                return Answer(301, {"Location": f"{ORIGIN}{asked}/"})
            path = index
        file = next((file for file in (path, Path(f"{path}.html")) if is_shown(file, self.root)), None)
        return file and _file_answer(file, is_page=file.suffix.lower() in (".html", ".htm"))

    def _as_on_disk(self, asked: str) -> str:
        """The path that differs only by letter case, which Windows and macOS forgive. StopIteration if none does."""
        path = self.root
        for step in filter(None, unquote(asked, errors="surrogateescape").casefold().split("/")):
            path = next(child for child in path.iterdir() if child.name.casefold() == step)
        return "/" + quote(os.fsencode(path.relative_to(self.root).as_posix()))


def _is_within(path: Path, root: Path) -> bool:
    """Links are followed first. Hidden files, such as .env, are no part of a page."""
    if not path.is_relative_to(root):  # on Windows, another drive or a network share
        return False
    real = path.resolve()
    return real.is_relative_to(root) and not any(part.startswith(".") for part in real.relative_to(root).parts)


def is_shown(path: Path, root: Path) -> bool:
    return _is_within(path, root) and path.is_file()


def _index_of(folder: Path) -> Path | None:
    names = {path.name.lower(): path for path in folder.iterdir()} if folder.is_dir() else {}
    return next(
        (names[name] for name in _INDEX_NAMES if name in names and is_shown(names[name], folder.resolve())), None
    )


def _file_answer(file: Path, *, is_page: bool) -> Answer:
    headers = {"Cache-Control": "max-age=600"}
    ending = ".js" if file.name.endswith(_SAVED_SCRIPT) else file.suffix.lower()
    with file.open("rb") as opened:
        # A style sheet saved as "css2" is refused under any other type, and accepted under none.
        if kind := "text/html" if is_page else _types().get(ending):
            is_utf8 = (is_page or kind in _TEXT_TYPES) and _needs_utf8_label(opened.read(_SNIFFED_BYTES), is_page)
            headers["Content-Type"] = kind + "; charset=utf-8" * is_utf8
    return Answer(200, headers, file)


@cache
def _types() -> dict[str, str]:
    """Python's own table, not the machine's: Windows often calls a script plain text."""
    return mimetypes.MimeTypes().types_map[True] | {".xhtml": "application/xhtml+xml"}


def _needs_utf8_label(start: bytes, is_page: bool) -> bool:
    """Chromium guesses UTF-8 only for a file: address, and reads a style sheet or script in its page's encoding."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return False
    return not (is_page and _DECLARED_ENCODING.search(start))
