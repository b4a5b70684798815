"""Pages on disk as browsers save them, and as people write them where letter case does not matter."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from ...net.folder import ORIGIN, Answer, ServedFolder

_SAVED_SCRIPT = ".js.download"  # Chrome and Edge on Windows
_TEXT_TYPES = ("text/css", "text/javascript", "application/javascript")


class SavedFolder(ServedFolder):
    def answer(self, url: str) -> Answer:
        answer = super().answer(url)
        asked = urlsplit(url).path
        if answer.status == 404 and (spelled := self._as_on_disk(asked)):
            self.missing.discard(asked)
            answer = super().answer(f"{ORIGIN}/{spelled}")
        if answer.file:
            kind = answer.headers.pop("Content-Type")
            kind = "text/javascript" if answer.file.name.endswith(_SAVED_SCRIPT) else kind
            # A style sheet saved as "css2" is refused under any other type, and accepted under none.
            if kind != "application/octet-stream":
                answer.headers["Content-Type"] = kind + "; charset=utf-8" * _is_utf8_text(answer.file, kind)
        return answer

    def _as_on_disk(self, asked: str) -> str | None:
        """The path that differs from this one only by case. Whether it may be shown is judged afresh."""
        path = self.root
        with suppress(OSError, StopIteration):
            for step in filter(None, unquote(asked, errors="surrogateescape").casefold().split("/")):
                path = next(child for child in path.iterdir() if child.name.casefold() == step)
            return quote(os.fsencode(path.relative_to(self.root).as_posix()))
        return None


def _is_utf8_text(file: Path, kind: str) -> bool:
    """Unlabelled, it would be read in its page's encoding, which Notepad may have made UTF-16."""
    with suppress(OSError, UnicodeDecodeError):
        return kind in _TEXT_TYPES and bool(file.read_text("utf-8"))
    return False
