"""A zip of a site or a repository: held to the limits by its list of files, before anything is unpacked."""

import io
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ...briefs.models.brief import Kind
from ..core.endings import PAGE_ENDING
from ..core.errors import InputError
from ..core.progress import Progress
from .content_kind import PROJECT_MARKS, has_reference_name, is_moodboard, kind_of_listing
from .unread_formats import refuse_zipped_document

MAX_UNPACKED_MB = 2000  # about what a clone may take
MAX_FILES = 100_000  # Linux has 90,000
MAX_PATH_BYTES, MAX_NAME_BYTES, MAX_DEPTH = 700, 255, 50  # macOS takes 1,024 bytes, with the folder that it goes into
_MAX_LIST_BYTES = 32_000_000  # room for the most files, and as many again that are left out
_READ_PAGE_BYTES, _READ_PAGES = 1 << 21, 20
_UTF8_FLAG, _ENCRYPTED_FLAG = 1 << 11, 1
_LITTER = re.compile(r"__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini", re.IGNORECASE | re.DOTALL)
# It can name files outside the zip for git to read. Windows takes each of these spellings for it.
_GIT_FOLDER = re.compile(r"(\.git|git~\d)[. ]*", re.IGNORECASE)
_LEADS_OUT = re.compile(r"\.\.|[a-z]:", re.IGNORECASE)
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_UNPACK_IT = "Unpack it yourself, and give the folder."

Steps = tuple[str, ...]


@dataclass(frozen=True)
class Zip:
    archive: ZipFile
    name: str
    """For messages."""
    top: str | None
    """The folder that holds everything, as in a forge's "Download ZIP"."""
    top_names: frozenset[str]
    files: dict[Steps, ZipInfo]
    """By their paths under the top."""
    links: int

    @property
    def is_project(self) -> bool:
        return any(name.lower() in PROJECT_MARKS for name in self.top_names)

    def kind(self) -> Kind:
        """What its folder would be. Raises InputError for a gathering of references."""
        kind = kind_of_listing(self.top_names)
        if self._has_unrelated_pages() if kind == "site" else not self.is_project and is_moodboard(self.files):
            raise InputError(
                f"{self.name} holds references, not one site or repository. "
                "Unpack it, and give one of them, or the folder to `refstudy batch`."
            )
        return kind

    def unpack(self, folder: Path, progress: Progress) -> None:
        """zipfile stops each file at its stated size, and makes no links."""
        for done, (steps, member) in enumerate(self.files.items()):
            progress("Unpacking", done, len(self.files))
            member.filename = "/".join(steps)
            try:
                with _explained(self.name):
                    self.archive.extract(member, folder)
            except (FileExistsError, NotADirectoryError, IsADirectoryError) as error:
                raise InputError(f"{self.name} has a file and a folder of one name. Zip its files again.") from error

    def _has_unrelated_pages(self) -> bool:
        """With no index, they are no more than the references beside them that none of them names."""
        pages = [steps for steps in self.files if len(steps) == 1 and PAGE_ENDING.search(steps[0])]
        if any(name.lower().startswith("index.") for (name,) in pages) or len(pages) > _READ_PAGES:
            return False
        loose = [name for name in self.top_names if has_reference_name(name)][:1000]
        for page in pages:
            with _explained(self.name), self.archive.open(self.files[page]) as file:
                text = unquote(file.read(_READ_PAGE_BYTES))
            loose = [name for name in loose if name not in text]
        return len(loose) >= max(2, len(pages))


class _ListLimit(io.BufferedReader):
    """zipfile asks for the whole list of files in one read, and would spend minutes and gigabytes on a long one."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_LIST_BYTES:
            raise _LongListError
        return super().read(size)


class _LongListError(Exception):
    pass


@contextmanager
def opened_zip(path: Path, name: str) -> Iterator[Zip]:
    """Raises InputError for a zip that is a document, damaged, encrypted, empty or past a limit."""
    with _ListLimit(io.FileIO(path)) as file:
        with _explained(name):
            archive = ZipFile(file)
        with archive:
            refuse_zipped_document(archive.namelist(), name)
            found = _listed(archive, name)
            _check(found)
            yield found


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except _LongListError:
        raise _too_many_files(name) from None
    except _ZIP_ERRORS as error:
        raise InputError(f"{name} is a zip that is damaged or cut short. Download or zip it again.") from error


def _listed(archive: ZipFile, name: str) -> Zip:
    members = {_steps(member): member for member in archive.infolist()}
    if any(_LEADS_OUT.fullmatch(step) for steps in members for step in steps):
        raise InputError(f"{name} has a path that leads out of its folder, so it was not unpacked. Zip it again.")
    if any(len(steps) > MAX_DEPTH for steps in members):
        raise _too_long_a_path(name)
    members = {
        steps: member
        for steps, member in members.items()
        if steps and not member.filename.endswith(("/", "\\")) and not any(map(_LITTER.fullmatch, steps))
    }
    top = None
    while len(tops := {steps[0] for steps in members}) == 1 and all(len(steps) > 1 for steps in members):
        if _GIT_FOLDER.fullmatch(only := min(tops)):
            break
        top, members = top or only, {steps[1:]: member for steps, member in members.items()}
    is_site = kind_of_listing(tops) == "site"  # a page may draw on node_modules
    kept = {
        steps: member
        for steps, member in members.items()
        if not any(map(_GIT_FOLDER.fullmatch, steps)) and (is_site or "node_modules" not in steps)
    }
    files = {steps: member for steps, member in kept.items() if not stat.S_ISLNK(member.external_attr >> 16)}
    return Zip(archive, name, top, frozenset(tops), files, len(kept) - len(files))


def _steps(member: ZipInfo) -> Steps:
    """macOS writes UTF-8 without saying so, PowerShell writes backslashes, and Dropbox starts with a slash."""
    path = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return tuple(step for step in path.replace("\\", "/").split("/") if step not in ("", "."))


def _check(found: Zip) -> None:
    name, members = found.name, found.files.values()
    if not members:
        raise InputError(f"{name} is a zip with no files to study. Zip the site or the repository again.")
    if len(members) > MAX_FILES:
        raise _too_many_files(name)
    if sum(member.file_size for member in members) > MAX_UNPACKED_MB * 1_000_000:
        raise InputError(f"{name} unpacks to more than a zip's limit of {MAX_UNPACKED_MB:,} MB. {_UNPACK_IT}")
    for steps in found.files:
        if len("/".join(steps).encode()) > MAX_PATH_BYTES or any(len(s.encode()) > MAX_NAME_BYTES for s in steps):
            raise _too_long_a_path(name)
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise InputError(f"{name} is encrypted. Unpack it with its password, and give the folder.")
    # zipfile inflates bzip2 and LZMA with no bound on memory.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise InputError(f"{name} is packed with another method than Deflate. {_UNPACK_IT}")
    if any(member.header_offset < 0 for member in members):
        raise InputError(f"{name} is a zip that has lost its start. Download or zip it again.")


def _too_many_files(name: str) -> InputError:
    return InputError(f"{name} holds more than a zip's limit of {MAX_FILES:,} files. {_UNPACK_IT}")


def _too_long_a_path(name: str) -> InputError:
    limits = f"{MAX_DEPTH} levels, {MAX_PATH_BYTES} bytes and {MAX_NAME_BYTES} bytes a name"
    return InputError(f"{name} has a path past a zip's limit of {limits}. {_UNPACK_IT}")
