"""What one file is to a batch: a reference, a list of them, or neither."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

import filetype

from .....briefs.models.brief import Kind
from ....core.endings import LIST_ENDING, PAGE_ENDING, has_media_name
from ....core.errors import InputError
from ....source.content_kind import has_reference_name, is_markup, is_text, kind_of_content, packing_of
from ....source.kinds import KINDS
from ....source.unread_formats import UnreadFormatError, refuse_unread_format
from ....source.zips import opened_zip
from .found import UnusableError

_LEGAL_NAME = re.compile(r"(licen[cs]e|copying|notice|ofl|robots)\.", re.I)  # their links are no one's references
_LIST_MARK = re.compile(
    rb'netscape-bookmark-file|\[internetshortcut\]|<key>url</key>|"bookmark_bar"\s*:|text/x-moz-place', re.I
)
_PAGE_START = re.compile(rb"<(!doctype html|html)[\s>]", re.I)
_TRANSPORT_PACKET_BYTES = 188


def role_of(path: Path, head: bytes, *, named: bool) -> Kind | Literal["list"] | None:
    """None is a file with a media name and other content: its study has the last word, and fails by name."""
    try:
        if head:
            with path.open("rb") as file:
                refuse_unread_format(file, path.name)
        if packing := packing_of(head):
            return "site" if packing == "mhtml" else _role_of_zip(path, named)
    except UnreadFormatError as error:
        what, step = error.found
        raise UnusableError(f"{what}: {step[0].lower()}{step[1:]}") from error
    return _role_by_start(path.name, head, named)


def _role_of_zip(path: Path, named: bool) -> Kind | None:
    """Like a folder, it is a repository only by a project's marks, unless a list names it."""
    try:
        with opened_zip(path, path.name) as found:
            with suppress(InputError):
                if (kind := found.kind()) == "site" or found.is_project or named:
                    return kind
            raise UnusableError("a zip that is not one site or project: unpack it to study what it holds")
    except UnreadFormatError:
        raise
    except InputError:
        return None


def _role_by_start(name: str, head: bytes, named: bool) -> Kind | Literal["list"] | None:
    narrow = head.replace(b"\0", b"")  # UTF-16 then reads like ASCII
    is_plain = is_text(head)
    kind = kind_of_content(head, otherwise="repo")  # no file is a repository, so that means "not known"
    if KINDS[kind].is_one_file and not (is_plain and LIST_ENDING.search(name) and not is_markup(head)):
        return kind
    if (filetype.audio_match(head) and not is_plain) or head[::_TRANSPORT_PACKET_BYTES].startswith(b"G" * 8):
        return "video"
    if has_media_name(name) or has_reference_name(name):
        return None
    if _LIST_MARK.search(narrow[:1024]) and not _PAGE_START.search(narrow):
        return "list"
    if PAGE_ENDING.search(name) or (kind == "site" and _PAGE_START.search(narrow)):
        return "site" if head else None
    if name.lower().endswith(".webloc") or (
        is_plain
        and not filetype.archive_match(head)
        and (named or (LIST_ENDING.search(name) and not _LEGAL_NAME.match(name)))
    ):
        return "list"
    if re.search(r"\.(xlsx?|ods|numbers)$", name, re.I):
        raise UnusableError("a spreadsheet: save it as CSV to use its links")
    raise UnusableError("not a video, sound, picture, PDF, page or list of links")
