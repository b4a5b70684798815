"""Unpacks a page saved as MHTML (RFC 2557) into a folder in which it needs nothing else.

Chromium opens such a file only from a disk, and then lets no script run in it, ours included.
"""

import email
import html
import mimetypes
import re
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass, field
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from ....briefs.phrasing import counted
from ...core.errors import InputError

MAX_MHTML_MB, MAX_PARTS = 200, 10_000
_ENTRY = "index.html"
_NOTHING = "data:,"
_ENCODING = "Content-Transfer-Encoding"
_ENDINGS = {"text/html": ".html", "text/css": ".css", "image/svg+xml": ".svg"}  # these work under no other type
# What is text to a browser comes first, so that no tag is looked for inside it. Each runs to the end if left open.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|(?P<script><script\b.*?(?:</script\s*>|\Z))|<style\b(?P<style>.*?)(?:</style\s*>|\Z)|"
    r"<(?P<tag>[a-z][\w:-]*+)(?P<attributes>(?:=\s*+\"[^\"]*+\"|=\s*+'[^']*+'|[^>])*+)>?",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"([^\s=/]++)(?:\s*+=\s*+(?:\"([^\"]*+)\"|'([^']*+)'|(\S*+)))?")
_CSS_ADDRESS = re.compile(
    r"""(?:url\(\s*+(?:"((?:[^"\\\n]|\\.)*+)"|'([^'\n]*+)'|([^\s"'()]*+))\s*+\)|(?<=@import )["']([^"'\n]*+)["'])""",
    re.IGNORECASE,
)
_FONT_FACE = re.compile(r"@font-face\s*+{[^{}]*+}", re.IGNORECASE)
_FONT_FAMILY = re.compile(r"font-family\s*:\s*[\"']?([^;\"'}]+)", re.IGNORECASE)
_DRAWN = ("src", "poster", "background", "data", "href", "xlink:href")
_DROPPED = ("integrity", "crossorigin")


def unpack_mhtml(path: Path, name: str, folder: Path) -> list[str]:
    """Writes index.html and its parts, and returns notes. Raises InputError for a file that cannot be studied."""
    entry, *others = _parts(path, name)
    saved = _Saved(_location(entry))
    files = [_ENTRY, *(f"{number}/{_file_name(part)}" for number, part in enumerate(others, start=1))]
    for part, file in zip((entry, *others), files, strict=True):
        content_id = str(part.get("Content-ID", "")).strip("<> ")
        for address in filter(None, (_location(part), content_id and f"cid:{content_id}")):
            saved.places.setdefault(_resolved(saved.url, address), f"/{file}")
    for part, file in zip((entry, *others), files, strict=True):
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_bytes(saved.content_of(part))
    notes = ["The page is a saved copy with no scripts, so motion that scripts make, and other pages, are not seen."]
    if lacking := [family for family, is_held in saved.fonts.items() if not is_held]:
        notes.append(
            f"The saved page lacks the files of {counted(len(lacking), 'web font')}, "
            "so text in those is drawn in another face. Its link shows them."
        )
    return notes


def _parts(path: Path, name: str) -> list[Message]:
    """The page itself is first."""
    past_limit = f"{name} is past a saved page's limit of {MAX_MHTML_MB} MB and {MAX_PARTS:,} parts. Give its link."
    damaged = f"{name} is a saved page that is damaged or cut short. Save it again."
    if path.stat().st_size > MAX_MHTML_MB * 1_000_000:
        raise InputError(past_limit)
    content = path.read_bytes()
    if content.count(b"\n--") > 10 * MAX_PARTS:  # before they are parsed; a page's own lines may start so too
        raise InputError(past_limit)
    try:
        message = email.message_from_bytes(content)
        parts = [part for part in message.walk() if not part.is_multipart()]
    except RecursionError:
        raise InputError(damaged) from None
    if len(parts) > MAX_PARTS:
        raise InputError(past_limit)
    entry = next((part for part in parts if part.get_content_type() in ("text/html", "application/xhtml+xml")), None)
    if entry is None or any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise InputError(damaged)
    return [entry, *(part for part in parts if part is not entry)]


def _location(part: Message) -> str:
    return re.sub(r"\r?\n\s*", "", str(part.get("Content-Location", ""))).strip()


def _resolved(base: str, address: str) -> str:
    with suppress(ValueError):
        return unquote(urldefrag(urljoin(base, address.strip())).url)
    return address


def _file_name(part: Message) -> str:
    """Its own name where that is safe, since a name can say that a picture is the logo."""
    stem = re.sub(r"[^A-Za-z0-9_-]+", "-", Path(re.split("[?#]", _location(part))[0]).stem)[:60]
    kind = part.get_content_type()
    return (stem or "part") + (_ENDINGS.get(kind) or mimetypes.guess_extension(kind) or "")


@dataclass
class _Saved:
    url: str
    places: dict[str, str] = field(default_factory=dict[str, str])
    """Where each part is served, by its address."""
    fonts: dict[str, bool] = field(default_factory=dict[str, bool])
    """Whether any file of each web font's family was saved."""

    def content_of(self, part: Message) -> bytes:
        if encoding := part.get(_ENCODING):  # with a space after it, email would leave the part undecoded
            part.replace_header(_ENCODING, str(encoding).strip())
        content, kind = part.get_payload(decode=True), part.get_content_type()
        assert isinstance(content, bytes)
        if kind not in ("text/html", "application/xhtml+xml", "text/css"):
            return content
        try:
            text, mark = content.decode(part.get_content_charset("utf-8")), BOM_UTF8  # the mark overrules a <meta>
        except (LookupError, ValueError):  # the text itself names its encoding
            text, mark = content.decode(errors="surrogateescape"), b""
        base = self.url if _location(part).startswith("cid:") else _resolved(self.url, _location(part))
        text = (self._css if kind == "text/css" else self._page)(text.removeprefix("\ufeff"), base)
        return mark + text.encode(errors="replace" if mark else "surrogateescape")

    def _place(self, address: str, base: str) -> str:
        if address.strip()[:5].lower() == "data:" or address.startswith("#"):
            return address
        resolved, (_, mark, fragment) = _resolved(base, address), address.partition("#")
        if mark and resolved == _resolved(self.url, ""):
            return mark + fragment
        return self.places[resolved] + mark + fragment if address and resolved in self.places else _NOTHING

    def _css(self, text: str, base: str) -> str:
        def moved(match: re.Match[str]) -> str:
            address = "".join(filter(None, match.groups()))
            place = self._place(address, base)
            return match[0] if place == address else f'url("{place}")'

        text = _CSS_ADDRESS.sub(moved, text)
        for face in _FONT_FACE.findall(text):
            if (family := _FONT_FAMILY.search(face)) and (files := face.count("url(")):
                self.fonts[family[1]] = self.fonts.get(family[1], False) or files > face.count(f'"{_NOTHING}"')
        return text

    def _page(self, text: str, base: str) -> str:
        def rewritten(match: re.Match[str]) -> str:
            nonlocal base
            if not match["tag"]:
                return "" if match["script"] else self._css(match[0], base) if match["style"] else match[0]
            tag, found = match["tag"].lower(), _ATTRIBUTE.findall(match["attributes"])
            attributes = {name.lower(): html.unescape("".join(value)) for name, *value in reversed(found)}
            if tag == "base":
                base = _resolved(base, attributes.get("href", ""))
            if self._is_left_out(tag, attributes, base):
                return ""
            kept = (self._attribute(tag, *each, base) for each in reversed(attributes.items()))
            closing = " /" if re.search(r"[\s\"']/$", match["attributes"][-2:]) else ""
            return f"<{match['tag']}{''.join(kept)}{closing}>"

        return _MARKUP.sub(rewritten, text)

    def _is_left_out(self, tag: str, attributes: dict[str, str], base: str) -> bool:
        if tag == "link":
            return self._place(attributes.get("href", ""), base) == _NOTHING
        if tag == "source":  # a browser saves only the picture that it chose
            return not self._sources(attributes.get("srcset") or attributes.get("src", ""), base)
        return tag == "base" or attributes.get("http-equiv", "").lower() in ("refresh", "content-security-policy")

    def _attribute(self, tag: str, name: str, value: str, base: str) -> str:
        if name in _DROPPED or name.startswith("on"):
            return ""
        if name == "style":
            value = self._css(value, base)
        elif name == "srcset":
            value = self._sources(value, base)
        elif name == "href" and tag in ("a", "area"):
            value = self._link(value)
        elif name in _DRAWN and (value := self._place(value, base)) == _NOTHING and tag in ("iframe", "frame"):
            return ""
        elif (tag, name) == ("template", "shadowmode"):  # Chromium's spelling in a saved page
            name = "shadowrootmode"
        return f' {name}="{html.escape(value)}"'

    def _sources(self, srcset: str, base: str) -> str:
        candidates = (each.strip().partition(" ") for each in re.split(r",\s+", srcset))
        placed = ((self._place(address, base), size) for address, _, size in candidates)
        return ", ".join(f"{place} {size}" for place, size in placed if place != _NOTHING)

    def _link(self, address: str) -> str:
        """A link within the site stays one, and so does a link within the page."""
        with suppress(ValueError):
            own, link = urlsplit(self.url), urlsplit(address)
            if link[:4] == own[:4] and "#" in address:
                return f"#{link.fragment}"
            if link[:2] == own[:2]:
                return link._replace(scheme="", netloc="").geturl() or "/"
        return address
