"""Brings a linked video onto this machine."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ...cache import DownloadCache
from ...net.cookies import read_cookies
from ...net.guard import Guard
from ...net.secrecy import Secrets
from ...net.urls import endpoint_of
from ...progress import Progress
from ...settings import Settings
from .files import MediaFiles
from .link.transfer import Transfer

_RECORD = "media.json"


@contextmanager
def download_video(
    url: str, *, settings: Settings, guard: Guard, progress: Progress, fresh: bool
) -> Iterator[MediaFiles]:
    """The files behind a link, which stay until the block ends. Every connection is subject to `guard`."""
    cookies = read_cookies(settings.cookies) if settings.cookies else []
    reusable = not guard.is_local(url)
    # What a site serves depends on who is signed in.
    identity = hashlib.sha256(repr([(c.domain, c.name, c.value) for c in cookies]).encode()).hexdigest()

    def fill(folder: Path) -> None:
        guard.check(endpoint_of(url))
        secrets = Secrets.of(url, {})  # a server may repeat one in the address that it redirects to
        with secrets.hidden_in_errors():
            files = _fetch(Transfer(url, folder, guard, cookies, settings.max_download_mb, progress))
        _write_record(folder, replace(files, title=secrets.hidden_in_text(files.title)))

    cache = DownloadCache.from_settings(settings)
    with cache.entry(f"video {identity} {url}", fill, reuse=reusable and not fresh, keep=reusable) as folder:
        yield _read_record(folder)


def _fetch(transfer: Transfer) -> MediaFiles:
    # Each way is imported only when it is tried: yt-dlp takes longer to start than a short file takes to arrive.
    if transfer.names_a_media_file:
        from .link.direct import fetch_directly

        if files := fetch_directly(transfer):
            return files
    from .link.extracted import fetch_with_ytdlp

    return fetch_with_ytdlp(transfer)


def _write_record(folder: Path, files: MediaFiles) -> None:
    record = [files.picture.name, files.sound.name, files.title, files.author, files.notes, files.sound_withheld]
    (folder / _RECORD).write_text(json.dumps(record), encoding="ascii")


def _read_record(folder: Path) -> MediaFiles:
    picture, sound, title, author, notes, sound_withheld = json.loads((folder / _RECORD).read_bytes())
    return MediaFiles(folder / picture, folder / sound, title, author, tuple(notes), sound_withheld)
