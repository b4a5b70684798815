"""Draws an SVG so that it can open no other file or address, and cannot run without end."""

import gzip
import io
import re
import subprocess
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from xml.etree import ElementTree
from xml.parsers import expat

import psutil
from PIL import Image

from ....briefs.phrasing import counted
from ...core.errors import InputError
from ...source.content_kind import GZIP_MARK
from ..watched import watched_output
from .limits import check_size

MAX_SVG_MB = 50
MAX_ELEMENTS = 500_000
MAX_DEPTH = 200
MAX_DRAWING_S = 20
MAX_DRAWING_MB = 2000
_INSTEAD = "Export it as a PNG and study that."
_READING_ERRORS = (SyntaxError, expat.ExpatError, gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError)
_UNSIZED_SIDE_PX = 1024
_NAMESPACE = "{http://www.w3.org/2000/svg}"
_LENGTH = re.compile(r"\s*\+?(\d*\.?\d+(?:e[-+]?\d+)?)\s*(px|pt|pc|mm|cm|in|em|ex|)\s*", re.IGNORECASE)
_UNIT_PX = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "ex": 8}
# resvg takes an address that is not a well-formed data URL for a path.
_EMBEDDED = re.compile(r"data:[\w/+.;= -]*,")
# In a process of its own, as resvg cannot be interrupted and aborts when it runs out of memory or stack.
_DRAW = (
    "import sys, resvg_py; sys.stdout.buffer.write(resvg_py.svg_to_bytes("
    "sys.stdin.buffer.read().decode(), width=int(sys.argv[1]), height=int(sys.argv[2]), dpi=96))"
)


def render_svg(path: Path, name: str, notes: list[str]) -> Image.Image:
    root = _parsed(path, name)
    if left_out := _drop_links(root):
        notes.append(f"The drawing links to {counted(left_out, 'other picture')}, which refstudy does not open.")
    size = _stated_size(root)
    if size:
        check_size(name, *size)
        root.attrib.update(width=str(size[0]), height=str(size[1]))
    else:
        notes.append(f"The drawing states no size, so it was drawn to fit {_UNSIZED_SIDE_PX:,} px.")
    sides = [str(max(1, round(side))) for side in size or (_UNSIZED_SIDE_PX, _UNSIZED_SIDE_PX)]
    drawn = _drawn(ElementTree.tostring(root, encoding="utf-8"), sides, name)
    return Image.open(io.BytesIO(drawn), formats=["PNG"]).convert("RGBA")


def _drawn(markup: bytes, sides: list[str], name: str) -> bytes:
    command, deadline_s = [sys.executable, "-P", "-c", _DRAW, *sides], time.monotonic() + MAX_DRAWING_S

    def check() -> None:
        if time.monotonic() > deadline_s:
            raise InputError(f"{name} takes over {MAX_DRAWING_S} s to draw. {_INSTEAD}")
        if _resident_bytes(process.pid) > MAX_DRAWING_MB * 1_000_000:
            raise InputError(f"{name} takes over {MAX_DRAWING_MB:,} MB to draw. {_INSTEAD}")

    with TemporaryFile() as source:
        source.write(markup)
        source.seek(0)
        with subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            png, _ = watched_output(process, check)
    if process.returncode:
        raise InputError(f"{name} is an SVG that cannot be drawn. {_INSTEAD}")
    return png


def _resident_bytes(process_id: int) -> int:
    """With its children: in a virtual environment on Windows, python.exe only starts the real one."""
    with suppress(psutil.Error):
        process = psutil.Process(process_id)
        return sum(each.memory_info().rss for each in (process, *process.children()))
    return 0


def _parsed(path: Path, name: str) -> ElementTree.Element:
    """Expat fetches no outside entity."""
    try:
        with path.open("rb") as file:
            source = gzip.GzipFile(fileobj=file) if file.peek().startswith(GZIP_MARK) else file
            text = source.read(MAX_SVG_MB * 1_000_000 + 1)
        if len(text) > MAX_SVG_MB * 1_000_000:
            raise _too_much_markup(name)
        text = _with_xlink(text.lstrip())
        _check_markup(text, name)
        root = ElementTree.fromstring(text)
    except _READING_ERRORS as error:
        raise InputError(f"{name} is not a well-formed SVG. Download or export it again.") from error
    if root.tag == "svg":  # as copied out of a page
        root.set("xmlns", _NAMESPACE.strip("{}"))
    elif root.tag != f"{_NAMESPACE}svg":
        raise InputError(f"{name} is a page or other markup, not a picture. Give the picture itself, or --kind site.")
    return root


def _too_much_markup(name: str) -> InputError:
    return InputError(f"{name} holds over {MAX_SVG_MB} MB of markup. {_INSTEAD}")


def _with_xlink(text: bytes) -> bytes:
    """A page needs no declaration of that prefix, so a drawing copied out of one has none."""
    if b"xlink:" not in text or b"xmlns:xlink" in text:
        return text
    return text.replace(b"<svg", b'<svg xmlns:xlink="http://www.w3.org/1999/xlink"', 1)


def _check_markup(text: bytes, name: str) -> None:
    """Before a tree is built, which takes thirty times the memory of its text. Illustrator declares a few entities."""
    parser, references = expat.ParserCreate(), text.count(b"&") - text.count(b"&#")
    elements = depth = letters = 0

    def declared(_entity: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value and ("&" in value or len(value) * references > MAX_SVG_MB * 1_000_000):
            raise InputError(f"{name} has entities that nest, or that may expand past {MAX_SVG_MB} MB. {_INSTEAD}")

    def opened(_tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements, depth, letters
        elements, depth = elements + 1, depth + 1
        letters += sum(len(key) + len(value) for key, value in attributes.items())  # a DTD can give each a default
        if letters > MAX_SVG_MB * 1_000_000:
            raise _too_much_markup(name)
        if elements > MAX_ELEMENTS or depth > MAX_DEPTH:
            raise InputError(f"{name} is past the limit of {MAX_ELEMENTS:,} elements, {MAX_DEPTH} deep. {_INSTEAD}")

    def closed(_tag: str) -> None:
        nonlocal depth
        depth -= 1

    parser.EntityDeclHandler, parser.StartElementHandler, parser.EndElementHandler = declared, opened, closed
    parser.Parse(text, True)


def _drop_links(root: ElementTree.Element) -> int:
    dropped = 0
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        for key, address in list(element.attrib.items()) if tag in ("image", "feImage") else ():
            is_own_part = tag == "feImage" and re.fullmatch(r"#[\w.-]+", address)
            if key.rpartition("}")[2] == "href" and not (is_own_part or _EMBEDDED.match(address)):
                del element.attrib[key]
                dropped += 1
    return dropped


def _stated_size(root: ElementTree.Element) -> tuple[float, float] | None:
    width, height = (_length_px(root.get(side, "")) for side in ("width", "height"))
    if width and height:
        return width, height
    view = [_length_px(number) for number in root.get("viewBox", "").replace(",", " ").split()[2:]]
    if len(view) != 2 or not all(view):
        return None
    scale = width / view[0] or height / view[1] or 1
    return view[0] * scale, view[1] * scale


def _length_px(text: str) -> float:
    """0 for a percentage, or anything else that gives no size."""
    found = _LENGTH.fullmatch(text)
    return float(found[1]) * _UNIT_PX[found[2].lower()] if found else 0
