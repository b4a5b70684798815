"""Works out what was pointed at: a path, an address or a product's name, and which kind of reference it holds."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from ...briefs.models.brief import Kind
from ...briefs.models.product import Product
from ..core.caller import current_caller
from ..core.endings import DOCUMENT_ENDING, LIST_ENDING, PACKED_ENDING, PAGE_ENDING, has_media_name
from ..core.errors import InputError
from ..core.paths import existing_path, may_read, require_readable
from ..core.progress import Progress, no_progress
from ..core.settings import Settings
from ..core.typed_paths import is_file_url, readings, storable, typed_path, unquoted
from ..net.guard import Guard
from ..net.repo_address import https_form
from ..net.typed import SCHEME, bare_address, web_address
from ..net.urls import public_form
from .content_kind import (
    SNIFFED_BYTES,
    Packing,
    files_under,
    has_reference_name,
    is_moodboard,
    is_text,
    kind_of_content,
    kind_of_folder,
    packing_of,
)
from .kinds import KINDS
from .product.names import can_be_a_name
from .sequences import Sequence, is_footage, numbered_runs, sequence_filling, sequence_named
from .unread_formats import refuse_unread_format

AskedKind = Literal[Kind, "product"]

MAX_SOURCE_CHARACTERS = 32_767  # Windows' longest path, and four times the longest address that servers usually take
_FILE_ENDING = re.compile(r"\.\d?[a-z]\w*$", re.IGNORECASE)
_WHAT_TO_GIVE = "Give a video, a picture, a PDF, a page or a repository, or a link to one."


@dataclass(frozen=True)
class Source:
    kind: Kind
    location: Path | str
    """A path, or an address that may hold credentials."""
    product: Product | None = None
    """Set where the address was found from a name."""
    packing: Packing | None = None
    """Set where it has to be unpacked."""
    unpacked_from: str | None = None
    """Once it has been, the label that it had."""

    @property
    def label(self) -> str:
        """The form for briefs and messages."""
        if self.unpacked_from:
            return self.unpacked_from
        return public_form(self.location) if isinstance(self.location, str) else storable(self.location)


class NameNotLookedUpError(InputError):
    """There is no such file. The words could be a product's name, but as well a private file's."""

    def __init__(self, message: str, is_like_a_path: bool = False) -> None:
        super().__init__(message)
        self.is_like_a_path = is_like_a_path


def source_guard(location: Path | str, settings: Settings) -> Guard:
    """The guard for one source: a local address that a person typed is open."""
    guard = Guard.from_settings(settings)
    is_trusted = current_caller().typed_the_source and not current_caller().is_agent
    return guard.opened_for(location) if isinstance(location, str) and is_trusted else guard


def recognise(
    typed: str | Path,
    settings: Settings,
    kind: AskedKind | None = None,
    *,
    fresh: bool = False,
    progress: Progress = no_progress,
) -> Source:
    """Find the source that was meant, and its kind: from its content, not its name, unless `kind` overrides."""
    if kind == "product":
        if isinstance(typed, Path) or not can_be_a_name(unquoted(typed)):
            raise InputError(
                "That reads as a path, a link or a key, so it was not looked up. Leave out --kind product."
            )
        return _product_site(typed, settings, fresh=fresh)
    if kind is not None and kind not in KINDS:
        raise InputError(f"refstudy cannot study the kind {kind!r}. Give --kind one of: {', '.join(KINDS)}, product.")
    try:
        location = locate(typed, settings)
    except NameNotLookedUpError as missing:
        if kind not in (None, "site") or not _is_meant_as_a_name(unquoted(typed), missing):
            raise
        try:
            return _product_site(typed, settings, fresh=fresh)
        except InputError as error:
            raise InputError(f"There is no file {unquoted(typed)}. {error}") from error
    if isinstance(location, Path):
        return _source_on_disk(location, kind, settings)
    may_be_packed = kind in ("site", "repo") and PACKED_ENDING.search(urlsplit(location).path)
    if (kind and not may_be_packed) or https_form(unquoted(typed)):
        return Source(kind or "repo", location)
    from .link_kind import kind_of_link

    found, packing = kind_of_link(location, source_guard(location, settings), settings, kind, fresh, progress)
    return Source(found, location, packing=packing)


def _is_meant_as_a_name(text: str, error: NameNotLookedUpError) -> bool:
    """A terminal asks, MCP looks up, and a script has to say so."""
    caller = current_caller()
    if caller.agrees:
        return caller.agrees(f"There is no file {text}. Look it up on the web as a product's name?")
    return caller.is_agent and not error.is_like_a_path


def _product_site(typed: str | Path, settings: Settings, *, fresh: bool) -> Source:
    from .product.find import find_product

    return Source("site", *find_product(" ".join(unquoted(typed).split()), settings, fresh=fresh))


def locate(typed: str | Path, settings: Settings) -> Path | str:
    """The path or the web address that was meant."""
    text = unquoted(typed)
    if not text:
        raise InputError(f"The source is empty. {_WHAT_TO_GIVE}")
    if len(text) > MAX_SOURCE_CHARACTERS or text[:5].lower() == "data:":
        raise InputError("That is content, not a path or a link. Save it as a file, and give the file.")
    if path := existing_path(typed, settings):
        return path
    if pattern := next((each for each in readings(typed) if may_read(each, settings) and sequence_named(each)), None):
        return pattern
    if twin := https_form(text):
        return web_address(twin)
    if SCHEME.match(text) and not is_file_url(text):
        if (scheme := text.partition(":")[0].lower()) not in ("http", "https"):
            raise InputError(f"refstudy does not read {scheme}:// addresses. Give a file or an http(s) link.")
        return web_address(text)
    path = typed_path(text)
    similar = _similar_path(path) if may_read(path.parent, settings) else None
    is_plain_text = isinstance(typed, str) and not is_file_url(text)
    advice = f"Did you mean {storable(similar)}?" if similar else "Check the path, or start a link with https://."
    if is_plain_text and (address := bare_address(text)):
        is_local_name = existing_path(path.parts[0], settings) if len(path.parts) > 1 else similar
        if not is_local_name:
            return web_address(address)
        advice += " For the site, start with https://." if similar else ""
    if is_plain_text and can_be_a_name(text) and "/" not in text:
        message = f"There is no file {text}. {advice} To look it up on the web as a product, pass --kind product."
        raise NameNotLookedUpError(message, is_like_a_path=bool(similar or _FILE_ENDING.search(text)))
    require_readable(path, settings)
    shown = public_form(text) if re.match(r"[^/\\:]+:[^/\\]*@", text) else storable(path)
    raise InputError(f"There is no file {shown}. {advice}")


def _similar_path(path: Path) -> Path | None:
    try:
        neighbours = {neighbour.name.casefold(): neighbour for neighbour in path.parent.iterdir()}
    except (OSError, ValueError):
        return None
    name = path.name.casefold()
    same_stem = sorted(other for other in neighbours if Path(other).stem in (name, Path(name).stem))
    closest = difflib.get_close_matches(name, neighbours, n=1, cutoff=0.8) or same_stem
    return neighbours[closest[0]] if closest else None


def _source_on_disk(path: Path, asked: Kind | None, settings: Settings) -> Source:
    if sequence := sequence_named(path):
        if asked not in (None, "video"):
            raise InputError(f"{storable(path)} names the frames of a video. Leave out --kind, or give one of them.")
        return _frames_source(sequence, settings)
    if not path.is_dir():
        return _file_source(path, asked)
    runs = numbered_runs(path, (each.name for each in path.iterdir())) if asked in (None, "video") else []
    if runs and (sequence := runs[0] if asked else sequence_filling(path)):
        return _frames_source(sequence, settings)
    if asked and KINDS[asked].is_one_file:
        raise InputError(f"{storable(path)} is a folder, not a {asked}. Give one of its files.")
    kind = asked or kind_of_folder(path)
    if not asked and kind == "repo" and is_moodboard(files_under(path)):
        footage = next(filter(is_footage, runs), None)
        frames = f" For its numbered frames as a video, give {storable(footage.pattern)}." if footage else ""
        raise InputError(
            f"{storable(path)} holds references, not one site or repository. "
            f"Give one of them, or use `refstudy batch`.{frames}"
        )
    return Source(kind, path)


def _frames_source(sequence: Sequence, settings: Settings) -> Source:
    for link in filter(Path.is_symlink, sequence.frames.values()):
        require_readable(link, settings)
    return Source("video", sequence.pattern)


def _file_source(path: Path, asked: Kind | None) -> Source:
    name = storable(path)
    if not path.is_file():
        raise InputError(f"{name} is a pipe, a device or a broken link. Give an ordinary file.")
    try:
        with path.open("rb") as file:
            head = file.read(SNIFFED_BYTES)
            refuse_unread_format(file, name)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check its permissions.") from error
    if not head:
        raise InputError(f"{name} is empty. Copy or download it again.")
    if packing := packing_of(head):
        from .packed_kind import kind_of_packed

        return Source(kind_of_packed(path, name, packing, asked), path, packing=packing)
    if asked == "repo":
        raise InputError(f"{name} is a file, not a repository. Give its folder, or a zip of it.")
    if asked:
        return Source(asked, path)
    found = kind_of_content(head, otherwise="site" if PAGE_ENDING.search(path.name) else "repo")  # "repo": not known
    if found == "site" and (has_media_name(path.name) or has_reference_name(path.name)):
        raise InputError(
            f"{name} is a web page, perhaps a sign-in page, saved under a media file's name. "
            "Download the file again, or give --kind site."
        )
    if found != "repo":
        return Source(found, path)
    if LIST_ENDING.search(path.name) and is_text(head):
        raise InputError(f"{name} is text. If it lists links or files, give it to `refstudy batch`.")
    if DOCUMENT_ENDING.search(path.name) or PACKED_ENDING.search(path.name):
        raise InputError(f"{name} does not hold what its name says. Download or export it again.")
    return Source("video", path)  # the decoder has the last word
