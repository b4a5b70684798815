"""The general way: yt-dlp finds the renditions behind a link and fetches the ones we choose."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from yt_dlp.networking import Request
from yt_dlp.utils import YoutubeDLError

from ....net.addresses import is_spelled_local
from ....net.urls import endpoint_of, public_text
from ..files import MediaFiles
from . import failures, hls
from .choice import Format, best_picture, best_sound, is_hls
from .session import PageInsteadOfMediaError, Session, open_session
from .transfer import Tracks, Transfer, tracks_in

_SIGN_IN_PATH = re.compile(r"log[-_]?[io]n|sign[-_]?in|auth|sso|session", re.I)
_MAX_TITLE_LETTERS = 200


def fetch_with_ytdlp(transfer: Transfer) -> MediaFiles:
    with open_session(transfer) as session:
        try:
            return _fetch(session, _one_video(session))
        except (YoutubeDLError, PageInsteadOfMediaError, RecursionError) as error:
            # yt-dlp's errors quote whole addresses, so they are left out of any traceback.
            raise failures.explained(error, session) from None


def _one_video(session: Session) -> dict[str, Any]:
    transfer = session.transfer
    # Matching a link against every site's pattern costs more than a short stream's whole download.
    siteless = is_spelled_local(endpoint_of(transfer.url).host) or transfer.names_a_manifest
    video = session.extract_info(transfer.bare_url, download=False, ie_key="Generic" if siteless else None)
    if _is_sign_in_page(session, video):
        raise failures.needs_login(transfer)
    while video and "entries" in video:  # a post or a page with one video in it arrives as a list too
        if len(video["entries"]) > 1:
            raise failures.playlist(transfer)
        video = next(iter(video["entries"]), None)
        if video and video.get("_type") in ("url", "url_transparent"):
            video = session.process_ie_result(video, download=False)
    if not video:
        raise failures.no_video(transfer)
    if video.get("is_live") or video.get("live_status") in ("is_live", "is_upcoming", "post_live"):
        raise failures.live(transfer)
    return video


def _is_sign_in_page(session: Session, video: dict[str, Any] | None) -> bool:
    """A sign-in page may play a video of its own, which is not the one that was asked for."""
    if not (video and session.saw_password_field):
        return False
    asked = session.transfer.bare_url
    reached = urlsplit(video.get("webpage_url") or asked).path
    sent_to_sign_in = reached != urlsplit(asked).path and bool(_SIGN_IN_PATH.search(reached))
    unknown_site = video.get("extractor_key") in ("Generic", "HTML5MediaEmbed")
    return unknown_site and (sent_to_sign_in or session.transfer.names_a_media_file)


def _fetch(session: Session, video: dict[str, Any]) -> MediaFiles:
    transfer = session.transfer
    renditions = video.get("formats") or [video]
    picture = _first_that_works(session, renditions, best_picture)
    if picture is None:
        raise failures.no_video(transfer)
    picture_path = sound_path = transfer.folder / "picture"
    earlier_bytes = 0

    def report(state: dict[str, Any]) -> None:
        total, guess = state.get("total_bytes"), state.get("total_bytes_estimate")
        done = earlier_bytes + (state.get("downloaded_bytes") or 0)
        transfer.advance(done, total and earlier_bytes + total, guess and earlier_bytes + guess)

    session.add_progress_hook(report)
    transfer.advance(0, picture.get("filesize"))
    has_sound = _download(session, video, picture, picture_path).sound
    if not has_sound and (first_choice := best_sound(renditions, picture)):
        # When none works, the first choice fails aloud: a link never loses its sound in silence.
        sound = _first_that_works(session, renditions, partial(best_sound, picture=picture)) or first_choice
        earlier_bytes = picture_path.stat().st_size
        if has_sound := _download(session, video, sound, transfer.folder / "sound").sound:
            sound_path = transfer.folder / "sound"
    title = video.get("title") or transfer.shown_url
    if video.get("extractor_key") == "HTML5MediaEmbed":
        title = title.removesuffix(" (1)")  # its number among the page's videos
    author = video.get("uploader") or video.get("channel")
    return MediaFiles(
        picture_path,
        sound_path,
        title=public_text(title)[:_MAX_TITLE_LETTERS],
        author=public_text(author)[:_MAX_TITLE_LETTERS] if author else None,
        notes=tuple(_notes(video, picture, renditions)),
        sound_withheld=not has_sound and _lists_sound(video, renditions),
    )


def _lists_sound(video: dict[str, Any], renditions: list[Format]) -> bool:
    """yt-dlp drops protected renditions unseen. What a site says of the sound inside a picture is too often wrong."""
    apart = any(each.get("vcodec") == "none" and each.get("acodec") != "none" for each in renditions)
    return apart or bool(video.get("_has_drm"))


def _first_that_works(
    session: Session, renditions: list[Format], choose: Callable[[list[Format]], Format | None]
) -> Format | None:
    """Extractors mark renditions that are often dead, to be tried before they are relied on."""
    while (chosen := choose(renditions)) and (chosen.get("has_drm") or chosen.get("__needs_testing")):
        if any(session._check_formats([chosen])):
            break
        renditions = [rendition for rendition in renditions if rendition is not chosen]
    return chosen


def _download(session: Session, video: dict[str, Any], rendition: Format, path: Path) -> Tracks:
    # With a section set, yt-dlp would turn to ffmpeg.
    order = {**video, **rendition, "section_start": None, "section_end": None}
    session.expects_media, session.last_request_error = False, None
    if is_hls(rendition):
        order |= _checked_playlist(session, order)
    session.expects_media = True
    try:
        finished, _ = session.dl(str(path), order)
    except ValueError:  # AES-128 with a key or a fragment of the wrong length
        raise failures.not_media(session.transfer) from None
    if not finished or (tracks := tracks_in(path)) is None:
        raise failures.not_media(session.transfer)
    if is_hls(rendition) and not tracks.picture:
        hls.restore_clock(path)
    return tracks


def _checked_playlist(session: Session, order: dict[str, Any]) -> dict[str, str]:
    """yt-dlp notices neither a live nor a protected stream inside a page. Handing it the text saves a fetch."""
    url, playlist = order["url"], order.get("hls_media_playlist_data")
    if not playlist:
        extensions = {}
        if order.get("impersonate") and (target := session._parse_impersonate_targets(order["impersonate"])[0]):
            extensions["impersonate"] = target
        with session.urlopen(Request(url, headers=order.get("http_headers"), extensions=extensions)) as response:
            url, playlist = response.url, response.read().decode("utf-8-sig", errors="replace")
    if "#EXTM3U" not in playlist:
        raise failures.not_media(session.transfer)
    if hls.is_protected(playlist):
        raise failures.protected(session.transfer)
    # A site's own word that a recording is over counts for more than a playlist that nobody closed.
    if not hls.is_finished(playlist) and not order.get("duration"):
        raise failures.live(session.transfer)
    return {"url": url, "hls_media_playlist_data": playlist}


def _notes(video: dict[str, Any], picture: Format, renditions: list[Format]) -> list[str]:
    notes = []
    largest = max(renditions, key=lambda rendition: rendition.get("height") or 0)
    if picture.get("height") and largest["height"] > picture["height"]:
        notes.append(f"The site offers up to {largest['resolution']}; {picture['resolution']} was studied.")
    if video.get("section_end"):
        notes.append(
            "The link marks a part of a longer video, and the whole video was downloaded. To study that part alone, "
            f"pass --from {video.get('section_start') or 0:g} --to {video['section_end']:g}."
        )
    return notes
