"""Brings a linked video onto this machine."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from ...core.cache import DownloadCache
from ...core.progress import Progress
from ...core.settings import Settings
from ...net.cookies import read_cookies
from ...net.guard import Guard
from ...net.redaction import Secrets
from ...net.transfer import Transfer
from ...net.urls import endpoint_of
from .files import Chapter, MediaFiles

_RECORD = "media.json"
_SPARE_S = 0.5  # a cut download holds more than this past its time, and a part ends with a whole frame
_RECORD_FORMAT = 2  # in the key, so that an entry of another format is never read


@contextmanager
def download_video(
    url: str, *, settings: Settings, guard: Guard, progress: Progress, fresh: bool, to_s: float | None = None
) -> Iterator[MediaFiles]:
    """The files behind a link, which stay until the block ends. Every connection is subject to `guard`.

    With `to_s`, they may end soon after that time.
    """
    cookies = read_cookies(settings.cookies) if settings.cookies else []
    reusable = not guard.is_local(url)
    # What a site serves depends on who is signed in.
    identity = hashlib.sha256(repr([(c.domain, c.name, c.value) for c in cookies]).encode()).hexdigest()

    def fill(folder: Path) -> None:
        guard.check(endpoint_of(url))
        secrets = Secrets.of(url, {})  # a server may repeat one in the address that it redirects to
        with secrets.hidden_in_errors():
            files = _fetch(
                Transfer(url, folder, guard, cookies, settings.max_download_mb, progress, settings.max_stream_s, to_s)
            )
        hidden = secrets.hidden_in_text
        _write_record(folder, replace(files, title=hidden(files.title), author=files.author and hidden(files.author)))

    def suffices(folder: Path) -> bool:
        cut_after_s = _read_record(folder).cut_after_s
        return cut_after_s is None or (to_s is not None and to_s <= cut_after_s + _SPARE_S)

    key, cache = f"video {_RECORD_FORMAT} {identity} {url}", DownloadCache.from_settings(settings)
    with cache.entry(key, fill, reuse=reusable and not fresh, keep=reusable, suffices=suffices) as folder:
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
    record = asdict(files) | {"picture": files.picture.name, "sound": files.sound.name}
    (folder / _RECORD).write_text(json.dumps(record), encoding="ascii")


def _read_record(folder: Path) -> MediaFiles:
    record = json.loads((folder / _RECORD).read_bytes())
    record |= {name: folder / record[name] for name in ("picture", "sound")}
    record |= {name: tuple(record[name]) for name in ("notes", "marked_s")}
    return MediaFiles(**record | {"chapters": tuple(map(Chapter._make, record["chapters"]))})
