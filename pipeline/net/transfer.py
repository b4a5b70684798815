"""One download's order, size cap and progress."""

from collections.abc import Sequence
from dataclasses import dataclass
from http.cookiejar import Cookie
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from ..core.endings import MEDIA_ENDING
from ..core.errors import InputError
from ..core.progress import Progress
from ..core.settings import Settings
from .guard import Guard
from .urls import public_form, without_credentials

_MANIFEST_SUFFIXES = (".m3u8", ".mpd")


@dataclass
class Transfer:
    url: str
    folder: Path
    guard: Guard
    cookies: Sequence[Cookie]
    max_mb: int
    progress: Progress
    max_stream_s: float = Settings.model_fields["max_stream_s"].default
    to_s: float | None = None
    """Nothing after this time is needed."""

    @property
    def max_bytes(self) -> int:
        return self.max_mb * 1_000_000

    @property
    def unfinished(self) -> Path:
        """Where yt-dlp looks for a picture to resume."""
        return self.folder / "picture.part"

    @property
    def bare_url(self) -> str:
        """What HTTP libraries are given, so that they cannot repeat the password to anyone. It goes in a header."""
        return without_credentials(self.url)

    @property
    def shown_url(self) -> str:
        return public_form(self.url)

    @property
    def file_name(self) -> PurePosixPath:
        return PurePosixPath(PurePosixPath(unquote(urlsplit(self.shown_url).path.partition(";")[0])).name)

    @property
    def names_a_manifest(self) -> bool:
        return self.file_name.suffix.lower() in _MANIFEST_SUFFIXES

    @property
    def names_a_media_file(self) -> bool:
        return bool(MEDIA_ENDING.search(self.file_name.name)) and not self.names_a_manifest

    def advance(self, done_bytes: int, total_bytes: int | None, guessed_bytes: float | None = None) -> None:
        """Report progress, and stop once the download is known to pass the cap. A guess never stops it."""
        if max(done_bytes, total_bytes or 0) > self.max_bytes:
            raise InputError(
                f"{self.shown_url} is larger than the download limit of {self.max_mb} MB. "
                "Raise REFSTUDY_MAX_DOWNLOAD_MB, or download it yourself and study the file."
            )
        self.progress("Downloading", done_bytes, total_bytes or guessed_bytes)
