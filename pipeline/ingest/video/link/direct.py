"""The short way, for a link straight to a media file."""

import httpx

from ....net.client import opened_link
from ....net.transfer import Transfer
from ..files import MediaFiles
from .arrived import SOUND_APART, is_markup, tracks_in
from .part import EnoughError, GrowingFile


def fetch_directly(transfer: Transfer) -> MediaFiles | None:
    """Download a link to a media file without yt-dlp.

    None for anything but a clean success: yt-dlp then tries, and it alone retries, resumes and explains.

    What arrived before the connection broke is left in `transfer.unfinished`.
    """
    path = transfer.folder / "picture"
    headers = {"Accept-Encoding": "identity"}
    growing, cut_after_s = GrowingFile(transfer, path), None
    try:
        with (
            path.open("wb") as file,
            opened_link(transfer.guard, transfer.url, transfer.cookies, headers, transfer.max_stream_s) as response,
        ):
            length = response.headers.get("Content-Length", "")
            total_bytes = int(length) if length.isdecimal() else None
            is_packed = response.headers.get("Content-Encoding", "identity") != "identity"
            try:
                for chunk in response.iter_raw():  # only yt-dlp unpacks a little at a time
                    if is_packed or (file.tell() == 0 and is_markup(chunk)):
                        break
                    file.write(chunk)
                    transfer.advance(file.tell(), growing.needed_bytes(file.tell(), total_bytes), total_bytes)
            except EnoughError:
                cut_after_s = transfer.to_s
        if response.status_code == httpx.codes.OK and (tracks := tracks_in(path)):
            notes = () if tracks.sound else (SOUND_APART,)
            return MediaFiles(path, path, transfer.file_name.stem, notes=notes, cut_after_s=cut_after_s)
    except httpx.TransportError:
        if path.stat().st_size:
            path.replace(transfer.unfinished)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):  # httpx takes only ASCII cookies
        pass
    path.unlink(missing_ok=True)
    return None
