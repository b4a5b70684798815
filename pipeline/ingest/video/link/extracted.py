"""The general way: yt-dlp finds the renditions behind a link and fetches the ones we choose."""

import math
import re
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from yt_dlp.utils import YoutubeDLError, float_or_none

from .....briefs.phrasing import clock
from ....net.addresses import is_spelled_local
from ....net.endless import live_stream
from ....net.transfer import Transfer
from ....net.urls import endpoint_of, public_text
from ..files import Chapter, MediaFiles
from . import failures, sites
from .arrived import SOUND_APART, tracks_in
from .choice import Format
from .renditions import FetchedRenditions, fetch_renditions
from .session import PageInsteadOfMediaError, Session, open_session

_SIGN_IN_PATH = re.compile(r"log[-_]?[io]n|sign[-_]?in|auth|sso|session", re.I)
_MAX_TITLE_LETTERS = 200
_MAX_CHAPTERS = 500
_UNLIKE_LENGTH_S = 2.0  # tracks of one recording end within a fragment of each other


def fetch_with_ytdlp(transfer: Transfer) -> MediaFiles:
    with open_session(transfer) as session:
        try:
            return _resume(session) if transfer.unfinished.exists() else _fetch(session, _one_video(session))
        except (YoutubeDLError, PageInsteadOfMediaError, RecursionError) as error:
            # yt-dlp's errors quote whole addresses, so they are left out of any traceback.
            raise failures.explained(error, session) from None


def _resume(session: Session) -> MediaFiles:
    """The link is known to be a file. An extractor would ask again, and give up at once if the network is down."""
    transfer = session.transfer
    session.retries.reached(transfer.unfinished.stat().st_size)
    file = {"title": transfer.file_name.stem, "url": transfer.bare_url, "protocol": urlsplit(transfer.url).scheme}
    files = _fetch(session, file)
    tracks = tracks_in(files.sound)
    return files if tracks and tracks.sound else replace(files, notes=(SOUND_APART,))


def _one_video(session: Session) -> dict[str, Any]:
    transfer = session.transfer
    video = _extracted(session)
    if _is_sign_in_page(session, video):
        raise failures.needs_login(transfer)
    while video and "entries" in video:  # a post or a page with one video in it arrives as a list too
        if len(video["entries"]) > 1:
            raise (failures.several_in_post if video.get("extractor_key") == "Twitter" else failures.playlist)(transfer)
        video = next(iter(video["entries"]), None)
        if video and video.get("_type") in ("url", "url_transparent"):
            video = session.process_ie_result(video, download=False)
    if not video:
        raise failures.no_video(transfer)
    if video.get("is_live") or video.get("live_status") in ("is_live", "is_upcoming"):
        raise live_stream(transfer.url)
    # Other sites say this of a finished recording too.
    if video.get("live_status") == "post_live" and video.get("extractor_key", "").startswith("Youtube"):
        raise failures.still_processed(transfer)
    return video


def _extracted(session: Session) -> dict[str, Any] | None:
    transfer = session.transfer
    if player := sites.vimeo_player(transfer):
        try:
            return session.extract_info(player, download=False, ie_key="Vimeo")
        except YoutubeDLError as error:
            if "--video-password" in str(error):
                raise
            session.last_request_error = None
    # Matching a link against every site's pattern costs more than a short stream's whole download.
    siteless = is_spelled_local(endpoint_of(transfer.url).host) or transfer.names_a_manifest
    return session.extract_info(transfer.bare_url, download=False, ie_key="Generic" if siteless else None)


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
    renditions = sites.own_renditions(video)
    got = fetch_renditions(session, video, renditions)
    title = video.get("title") or transfer.shown_url
    if video.get("extractor_key") == "HTML5MediaEmbed":
        title = title.removesuffix(" (1)")  # its number among the page's videos
    author = video.get("uploader") or video.get("channel")
    sound = got.sound or got.picture
    return MediaFiles(
        got.picture.path,
        sound.path,
        title=_line(title),
        author=_line(author) if author else None,
        notes=(*session.notes, *_notes(got, renditions)),
        sound_withheld=not sound.tracks.sound and _lists_sound(video),
        chapters=_chapters(video, got.picture.tracks.length_s),
        marked_s=(video.get("section_start") or None, video.get("section_end") or None),
        cut_after_s=transfer.to_s if got.picture.is_cut or sound.is_cut else None,
    )


def _line(text: str) -> str:
    return public_text(text)[:_MAX_TITLE_LETTERS]


def _lists_sound(video: dict[str, Any]) -> bool:
    """yt-dlp drops protected renditions unseen. What a site says of the sound inside a picture is too often wrong."""
    listed = video.get("formats") or [video]
    apart = any(each.get("vcodec") == "none" and each.get("acodec") != "none" for each in listed)
    return apart or bool(video.get("_has_drm"))


def _chapters(video: dict[str, Any], length_s: float) -> tuple[Chapter, ...]:
    chapters = []
    for listed in (video.get("chapters") or [])[:_MAX_CHAPTERS]:
        start_s, end_s = float_or_none(listed.get("start_time")), float_or_none(listed.get("end_time")) or length_s
        title = str(listed.get("title") or "")
        if start_s is not None and 0 <= start_s < end_s < math.inf:
            chapters.append(Chapter(start_s, end_s, "" if title.startswith("<Untitled Chapter") else _line(title)))
    return tuple(sorted(chapters))


def _notes(got: FetchedRenditions, renditions: list[Format]) -> list[str]:
    notes, picture = [], got.picture.rendition
    largest = max(renditions, key=lambda rendition: rendition.get("height") or 0)
    if picture.get("height") and largest["height"] > picture["height"]:
        notes.append(f"The site offers up to {largest['resolution']}; {picture['resolution']} was studied.")
    if sites.is_upscaled(picture):
        notes.append("The site gave only a picture that it upscaled by machine, so fine detail is not the upload's.")
    if got.sound and not (got.picture.is_cut or got.sound.is_cut):
        seen_s, heard_s = got.picture.tracks.length_s, got.sound.tracks.length_s
        if seen_s and heard_s and abs(seen_s - heard_s) > _UNLIKE_LENGTH_S:
            notes.append(
                f"The site's sound track lasts {clock(heard_s)} and its picture {clock(seen_s)}, "
                "so they may not belong together."
            )
    return notes
