"""The one way in which long output is cut: the whole is saved, and the result says how to read on."""

import hashlib
import json
import time
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ...briefs.models.base import Model
from ...briefs.quoting import quoted_block
from ..core.caller import current_caller
from ..core.errors import InputError
from ..core.files import remove_older, write_atomically
from ..core.settings import Settings, load_settings
from ..core.tool import Result, tool
from ..core.typed_paths import typed_path

DEFAULT_CHARS = 20_000
CharLimit = Annotated[int, Field(ge=100)]
RETENTION_DAYS = 7
_MAX_FILE_BYTES = 200_000_000


class Rest(Model):
    """Where the rest of a long text is."""

    path: str
    offset: int
    total_chars: int
    call: str
    """The exact call that reads on."""


class Passage(Result):
    """Outside text that may be long. Results with such text extend or hold this."""

    content: str
    rest: Rest | None = None
    """Null when `content` runs to the end."""

    def text(self) -> str:
        if not (rest := self.rest):
            return quoted_block(self.content)
        cut = f"Cut at {rest.offset:,} of {rest.total_chars:,} characters. For the rest: {rest.call}"
        return f"{quoted_block(self.content)}\n{cut}"


def passage(text: str, char_limit: int, settings: Settings) -> Passage:
    """The start of a text. If that is not all of it, the whole is saved."""
    text = text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair, which no file can
    if _end(text, 0, char_limit) == len(text):
        return Passage(content=text)
    return _part(text, save(text.encode(), ".md", settings), 0, char_limit)


def save(content: bytes, suffix: str, settings: Settings) -> Path:
    """A file named after its content, which lasts RETENTION_DAYS."""
    folder = settings.saved_dir
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    remove_older(folder, time.time() - RETENTION_DAYS * 86_400)
    path = folder / f"{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
    try:
        write_atomically(path, content)
    except PermissionError:  # Windows keeps a file that is being read, and this one has the same content
        if not path.is_file():
            raise
    return path


def reading_call(path: Path, offset: int = 0) -> str:
    return f"read_saved(path={json.dumps(path.as_posix(), ensure_ascii=False)}, offset={offset})"


def reply_bytes(value: object) -> int:
    """A better measure than characters of what a client counts: one of Chinese costs as much as three of English."""
    return len(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def _end(text: str, offset: int, char_limit: int) -> int:
    """For an agent, a character counts as the bytes that it takes in the reply."""
    count, room = min(char_limit, len(text) - offset), char_limit + reply_bytes(quoted_block(""))
    while current_caller().is_agent and count > 1:
        part = text[offset : offset + count]
        if (size := max(reply_bytes(part), reply_bytes(quoted_block(part)))) <= room:
            break
        count = max(1, count * room // size)
    return offset + count


def _part(text: str, path: Path, offset: int, char_limit: int) -> Passage:
    if (end := _end(text, offset, char_limit)) == len(text):
        return Passage(content=text[offset:])
    end = text.rfind("\n", end - (end - offset) // 10, end) + 1 or end  # at the end of a line, where one is near
    rest = Rest(path=path.as_posix(), offset=end, total_chars=len(text), call=reading_call(path, end))
    return Passage(content=text[offset:end], rest=rest)


@tool
def read_saved(path: str, *, offset: Annotated[int, Field(ge=0)] = 0, char_limit: CharLimit = DEFAULT_CHARS) -> Passage:
    """Read on in a long result that was cut.

    Use the exact call with which that result ended. It also reads the text files of jobs in refstudy's own folder.

    Args:
        path: The saved file.
        offset: The character to start at.
        char_limit: The most characters to return.
    """
    settings = load_settings()
    file = settings.home / typed_path(path)
    roots = (settings.saved_dir, settings.jobs_dir)
    is_inside = "\0" not in path and any(
        file.is_relative_to(root) or file.is_relative_to(root.resolve()) for root in roots
    )
    if not is_inside or not any(file.resolve().is_relative_to(root.resolve()) for root in roots):
        raise InputError(f"read_saved reads only {roots[0]} and {roots[1]}. Give the path that a result ended with.")
    if not file.is_file():
        raise InputError(f"{file} is not there; saved results last {RETENTION_DAYS} days. Call the first tool again.")
    if file.stat().st_size > _MAX_FILE_BYTES:
        raise InputError(f"{file} is over {_MAX_FILE_BYTES // 1_000_000} MB. Open it with another program.")
    try:
        text = file.read_bytes().decode()
    except UnicodeDecodeError:
        raise InputError(f"{file} is not text. For a job's pictures, use look_closer.") from None
    if offset > len(text):
        raise InputError(f"{file} has only {len(text):,} characters. Give a smaller offset.")
    return _part(text, file, offset, char_limit)
