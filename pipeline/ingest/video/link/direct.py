"""The short way, for a link straight to a media file."""

import httpx

from ....net.client import opened_link
from ..files import MediaFiles
from .transfer import Transfer, is_markup, tracks_in

_SOUND_APART = "Sites often serve sound apart from the picture. If this has sound on its page, study the page's link."


def fetch_directly(transfer: Transfer) -> MediaFiles | None:
    """None for anything but a clean success: yt-dlp then tries, and it alone retries, resumes and explains."""
    path = transfer.folder / "picture"
    headers = {"Accept-Encoding": "identity"}
    try:
        with path.open("wb") as file, opened_link(transfer.guard, transfer.url, transfer.cookies, headers) as response:
            length = response.headers.get("Content-Length", "")
            is_packed = response.headers.get("Content-Encoding", "identity") != "identity"
            for chunk in response.iter_raw():  # only yt-dlp unpacks a little at a time
                if is_packed or (file.tell() == 0 and is_markup(chunk)):
                    break
                file.write(chunk)
                transfer.advance(file.tell(), int(length) if length.isdecimal() else None)
        if response.status_code == httpx.codes.OK and (tracks := tracks_in(path)):
            return MediaFiles(path, path, transfer.file_name.stem, notes=() if tracks.sound else (_SOUND_APART,))
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):  # httpx takes only ASCII cookies
        pass
    path.unlink()
    return None
