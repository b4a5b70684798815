"""Brings a linked file onto this machine, as it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import httpx

from ..core.cache import DownloadCache
from ..core.errors import InputError, RefstudyError
from ..core.progress import Progress
from ..core.settings import Settings
from .client import opened_link
from .cookies import read_cookies
from .guard import Guard
from .transfer import Transfer
from .urls import public_text

_FILE = "file"


@contextmanager
def download_file(
    url: str, guard: Guard, settings: Settings, progress: Progress, *, fresh: bool, accept: str = "*/*"
) -> Iterator[tuple[Path, str]]:
    """Downloads a link, and yields the file, which stays until the block ends, and its name in the link."""
    cookies = read_cookies(settings.cookies) if settings.cookies else []
    transfer = Transfer(url, Path(), guard, cookies, settings.max_download_mb, progress, settings.max_stream_s)
    reusable = not guard.is_local(url)
    key = f"file {accept} {[(cookie.domain, cookie.name, cookie.value) for cookie in cookies]} {url}"
    with DownloadCache.from_settings(settings).entry(
        key,
        lambda folder: _fetch(replace(transfer, folder=folder), accept),
        reuse=reusable and not fresh,
        keep=reusable,
    ) as folder:
        yield folder / _FILE, transfer.file_name.name or transfer.shown_url


def _fetch(transfer: Transfer, accept: str) -> None:
    url = transfer.shown_url
    headers = {"Accept": accept, "Accept-Encoding": "identity"}
    try:
        with (
            opened_link(transfer.guard, transfer.url, transfer.cookies, headers, transfer.max_stream_s) as response,
            (transfer.folder / _FILE).open("wb") as file,
        ):
            length = response.headers.get("Content-Length", "")
            for chunk in response.iter_bytes():
                file.write(chunk)
                transfer.advance(file.tell(), int(length) if length.isdecimal() else None)
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        if status >= 500 or status == 429:
            raise RefstudyError(f"{url} answered HTTP {status}. Try again later.") from error
        step = "If it needs a login, give --cookies." if status in (401, 403) else "Check the address."
        raise InputError(f"{url} answered HTTP {status}. {step}") from error
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:  # httpx takes only ASCII cookies
        cause = public_text(str(error)) or type(error).__name__
        raise RefstudyError(f"{url} could not be downloaded ({cause}). Check the address and try again.") from error
