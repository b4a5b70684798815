"""Which kind of reference a file or folder holds, from its content."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import filetype

from ...briefs.models.brief import Kind
from ..core.endings import DOCUMENT_ENDING, LIST_ENDING, PACKED_ENDING, PAGE_ENDING, has_media_name
from .kinds import KINDS

Packing = Literal["zip", "mhtml"]

SNIFFED_BYTES = 8192

# Without the zero bytes and the byte-order mark, UTF-16 markup reads like ASCII.
_MARKUP = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*<(!doctype|!--|\?xml|[a-z][a-z0-9-]*[\s>/])", re.IGNORECASE)
_PAGE_TAG = re.compile(rb"<(!doctype html|html|head|body|div|main|section|header|a|p)[\s>]", re.IGNORECASE)
# The brands of AVIF and HEIF, still or moving (ISO/IEC 23008-12), and BigTIFF: filetype knows only some of them.
_OTHER_PICTURE = re.compile(rb"....ftyp(avi[fs]|he[iv][cxms]|m[is]f1)|II\+\0|MM\0\+", re.DOTALL)
# RFC 2557. Its headers are an e-mail's.
_MHTML = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE)
_ZIP_MARKS = (b"PK\3\4", b"PK\5\6")
# What else lies in a moodboard: working files, fonts, RAW photographs, notes, and what a browser saved of a page.
_BOARD_ENDING = re.compile(
    r"\.(eps|indd|idml|fig|sketch|xd|af\w+|xcf|kra|procreate|key|pptx?|docx?|pages|rtf|xlsx?|numbers|od[tps]|epub|"
    r"aep|prproj|lottie|riv|glb|gltf|blend|usdz|jxl|jp2|exr|hdr|tga|dpx|ico|ase|[ot]tf|woff2?|webarchive|xmp|aae|srt|"
    r"dng|cr[23w]|nef|arw|raf|orf|rw2|pef|srw)$",
    re.IGNORECASE,
)
_SAVED_PARTS = re.compile(r".+_files")
_REPOSITORY_FILE = re.compile(r"\.git(hub)?|(licen[cs]e|copying)(\.\w+)?", re.IGNORECASE)
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x1a]")
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_LITTER = re.compile(r"\.(?!git$)|thumbs\.db|desktop\.ini|icon\r|__macosx$", re.IGNORECASE)
GZIP_MARK = b"\x1f\x8b"
PROJECT_MARKS = (".git", "package.json", "pyproject.toml", "cargo.toml", "go.mod", "gemfile", "composer.json")


def kind_of_content(head: bytes, otherwise: Kind = "video") -> Kind:
    """The kind that a file's first bytes show. What is not known is by default left to the video decoder."""
    for kind, record in KINDS.items():
        if record.signature and record.signature.match(head):
            return kind
    if head.startswith(GZIP_MARK):
        with suppress(zlib.error):
            if b"<svg" in zlib.decompressobj(wbits=31).decompress(head, SNIFFED_BYTES):
                return "picture"
    if _MARKUP.match(text := head.replace(b"\0", b"")):
        if b"<MPD" in text:
            return "video"
        before_drawing, drawing, _ = text.partition(b"<svg")
        return "picture" if drawing and not _PAGE_TAG.search(before_drawing) else "site"
    if filetype.image_match(head) or _OTHER_PICTURE.match(head):
        return "picture"
    return "video" if head.startswith(b"#EXTM3U") or filetype.video_match(head) else otherwise


def is_markup(head: bytes) -> bool:
    return bool(_MARKUP.match(head.replace(b"\0", b"")))


def packing_of(head: bytes) -> Packing | None:
    """How several files were made one, if they were."""
    return "zip" if head.startswith(_ZIP_MARKS) else "mhtml" if _MHTML.match(head) else None


def is_text(head: bytes) -> bool:
    return head.startswith(_UTF16_MARKS) or not _CONTROL_BYTE.search(head.rstrip(b"\x1a"))


def is_litter(name: str) -> bool:
    return bool(_LITTER.match(name))


def has_reference_name(name: str) -> bool:
    """It is named as a video, a picture or a document is. Among other files, .ts is TypeScript."""
    return (has_media_name(name) or bool(DOCUMENT_ENDING.search(name))) and not name.endswith((".ts", ".mts"))


def is_moodboard(files: Iterable[Sequence[str]]) -> bool:
    """Whether there is no code and no licence, and at least as many references as notes.

    Each file is given by the steps of its path.
    """
    references = notes = 0
    for steps in files:
        if _REPOSITORY_FILE.fullmatch(steps[0]):
            return False
        if any(map(is_litter, steps)) or any(map(_SAVED_PARTS.fullmatch, steps[:-1])):
            continue
        if has_reference_name(name := steps[-1]) or PACKED_ENDING.search(name) or _BOARD_ENDING.search(name):
            references += 1
        elif LIST_ENDING.search(name) or PAGE_ENDING.search(name) or _is_beside_media(name):
            notes += 1
        else:
            return False
    return references >= max(1, notes)


def _is_beside_media(name: str) -> bool:
    """JSON alone is no code, and may be an animation."""
    return name.lower().endswith(".json") and name.lower() not in PROJECT_MARKS


def files_under(folder: Path) -> Iterator[tuple[str, ...]]:
    """The steps of each file's path, from the top down. A hidden folder stands for all that it holds."""
    for parent, folders, names in os.walk(folder):
        steps = Path(parent).relative_to(folder).parts
        yield from ((*steps, name) for name in (*names, *(each for each in folders if each[0] == ".")))
        folders[:] = [name for name in folders if name[0] != "."]


def kind_of_folder(folder: Path) -> Kind:
    return kind_of_listing(path.name for path in folder.iterdir())


def kind_of_listing(top_names: Iterable[str]) -> Kind:
    """Pages at its top make it a site, unless it is a project, whose pages may need a build to show anything."""
    names = {name.lower() for name in top_names}
    return "site" if names.isdisjoint(PROJECT_MARKS) and any(map(PAGE_ENDING.search, names)) else "repo"
