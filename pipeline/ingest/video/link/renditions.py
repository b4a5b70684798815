"""Downloads the chosen picture and, if it has none of its own, its sound."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from yt_dlp.networking import Request
from yt_dlp.networking.exceptions import HTTPError
from yt_dlp.utils import YoutubeDLError

from ....net.endless import live_stream
from . import failures, hls
from .arrived import Tracks, tracks_in
from .choice import Format, best_picture, best_sound, has_picture, is_hls, unlike
from .part import EnoughError, GrowingFile, first_fragments, holds_part
from .session import Session

_FALLBACKS = 2
_RECORDED_SHARE = 0.9  # of the length that the site states; a live playlist lists only its last minutes


@dataclass(frozen=True)
class Download:
    rendition: Format
    path: Path
    tracks: Tracks
    is_cut: bool
    """It ends soon after the part that is needed."""


@dataclass(frozen=True)
class FetchedRenditions:
    picture: Download
    sound: Download | None


def fetch_renditions(session: Session, video: dict[str, Any], renditions: list[Format]) -> FetchedRenditions:
    """Download the best renditions that can be had. A site may refuse one protocol or codec and serve another."""
    for _ in range(_FALLBACKS):
        fetcher = _Fetcher(session, video)
        try:
            return fetcher.fetch(renditions)
        except YoutubeDLError:
            error = session.last_request_error
            is_refused = isinstance(error, HTTPError) and error.status == 403 and not session.proxy.refusals
            if not (is_refused and (renditions := unlike(renditions, fetcher.latest))):
                raise
            _remove(session.transfer.folder, "*")
    return _Fetcher(session, video).fetch(renditions)


class _Fetcher:
    def __init__(self, session: Session, video: dict[str, Any]) -> None:
        self._session, self._transfer, self._video = session, session.transfer, video
        self._earlier_bytes = 0
        self.latest: Format = {}
        """The rendition that was last asked for."""

    def fetch(self, renditions: list[Format]) -> FetchedRenditions:
        session, folder = self._session, self._transfer.folder
        chosen = self._first_that_works(renditions, best_picture)
        # A site that lists pictures and gives only sound is not a site for sound.
        if chosen is None or (not has_picture(chosen) and any(map(has_picture, renditions))):
            raise failures.no_rendition(session) if session.is_known_site else failures.no_video(self._transfer)
        picture = self._download(chosen, folder / "picture")
        if picture.tracks.sound or not (first_choice := best_sound(renditions, chosen)):
            return FetchedRenditions(picture, None)
        # When none works, the first choice fails aloud: a link never loses its sound in silence.
        chosen = self._first_that_works(renditions, partial(best_sound, picture=chosen)) or first_choice
        self._earlier_bytes = picture.path.stat().st_size
        sound = self._download(chosen, folder / "sound")
        return FetchedRenditions(picture, sound if sound.tracks.sound else None)

    def _first_that_works(
        self, renditions: list[Format], choose: Callable[[list[Format]], Format | None]
    ) -> Format | None:
        """Extractors mark renditions that are often dead, to be tried before they are relied on."""
        while (chosen := choose(renditions)) and (chosen.get("has_drm") or chosen.get("__needs_testing")):
            if any(self._session._check_formats([chosen])):
                break
            renditions = [rendition for rendition in renditions if rendition is not chosen]
        return chosen

    def _download(self, rendition: Format, path: Path) -> Download:
        session, to_s = self._session, self._transfer.to_s
        self.latest = rendition
        # With a section set, yt-dlp would turn to ffmpeg.
        info_dict = {**self._video, **rendition, "section_start": None, "section_end": None}
        session.expects_media, session.last_request_error = False, None
        if rendition.get("manifest_url") in session.live_manifests:
            raise live_stream(self._transfer.url)
        if is_hls(rendition):
            info_dict |= self._checked_playlist(info_dict)
        session.expects_media = True
        is_cut = False
        if to_s is not None and (shortened := first_fragments(info_dict, to_s)):
            self._run(info_dict | shortened | {"filesize": None}, path)
            # The lengths that a manifest lists may be rounded, or count advertisements that yt-dlp skips.
            if not (is_cut := holds_part(path, to_s)):
                _remove(path.parent, f"{path.name}*")
        is_cut = is_cut or self._run(info_dict, path)
        if (tracks := tracks_in(path)) is None:
            raise failures.not_media(self._transfer)
        if is_hls(rendition) and not tracks.picture:
            hls.restore_clock(path)
        return Download(rendition, path, tracks, is_cut)

    def _run(self, info_dict: dict[str, Any], path: Path) -> bool:
        """Whether it was stopped because enough had arrived."""
        session, transfer, earlier_bytes = self._session, self._transfer, self._earlier_bytes
        unfinished = path.with_suffix(".part")
        growing = GrowingFile(transfer, unfinished) if info_dict.get("protocol") in ("http", "https") else None

        def report(state: dict[str, Any]) -> None:
            done, total = state.get("downloaded_bytes") or 0, state.get("total_bytes")
            guess = total or state.get("total_bytes_estimate")
            session.retries.reached(done)
            needed = growing.needed_bytes(done, total) if growing else total
            transfer.advance(earlier_bytes + done, needed and earlier_bytes + needed, guess and earlier_bytes + guess)

        session.retries.start_file()
        session._progress_hooks = [report]
        report({"total_bytes": info_dict.get("filesize")})
        try:
            finished, _ = session.dl(str(path), info_dict)
        except EnoughError:
            unfinished.replace(path)
            return True
        except ValueError:  # AES-128 with a key or a fragment of the wrong length
            raise failures.not_media(transfer) from None
        if not finished:
            raise failures.not_media(transfer)
        return False

    def _checked_playlist(self, info_dict: dict[str, Any]) -> dict[str, str]:
        """yt-dlp notices neither a live nor a protected stream inside a page. Handing it the text saves a fetch."""
        session, url, playlist = self._session, info_dict["url"], info_dict.get("hls_media_playlist_data")
        if not playlist:
            target = (wanted := info_dict.get("impersonate")) and session._parse_impersonate_targets(wanted)[0]
            extensions = {"impersonate": target} if target else {}
            request = Request(url, headers=info_dict.get("http_headers"), extensions=extensions)
            with session.urlopen(request) as response:
                url, playlist = response.url, response.read().decode("utf-8-sig", errors="replace")
        if "#EXTM3U" not in playlist:
            raise failures.not_media(self._transfer)
        if hls.is_protected(playlist):
            raise failures.protected(self._transfer)
        # A playlist that nobody closed is a recording if it is as long as the site says that the video is.
        stated_s = info_dict.get("duration")
        is_recorded = stated_s and sum(hls.fragment_lengths_s(playlist)) >= _RECORDED_SHARE * stated_s
        if not (hls.is_finished(playlist) or is_recorded):
            raise live_stream(self._transfer.url)
        return {"url": url, "hls_media_playlist_data": playlist}


def _remove(folder: Path, pattern: str) -> None:
    """yt-dlp would resume from what it finds."""
    for path in folder.glob(pattern):
        path.unlink()
