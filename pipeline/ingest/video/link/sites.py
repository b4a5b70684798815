"""Where a site's link or yt-dlp's account of it cannot be taken as it stands."""

import re
from typing import Any
from urllib.parse import parse_qs, urlsplit

from ....core.errors import InputError
from ....net.transfer import Transfer
from .choice import Format, has_picture

_VIMEO_PATH = re.compile(
    r"/(?:channels/[^/]+/|groups/[^/]+/videos/|(?:album|showcase)/\d+/video/|manage/videos/)?(\d+)(?:/([\da-f]{10}))?/?"
)


def vimeo_player(transfer: Transfer) -> str | None:
    """yt-dlp reads Vimeo's own pages only when signed in, but anyone may read the player of an embeddable video."""
    link = urlsplit(transfer.bare_url)
    video = _VIMEO_PATH.fullmatch(link.path) if link.hostname in ("vimeo.com", "www.vimeo.com") else None
    if not video or any(cookie.name == "vimeo" for cookie in transfer.cookies):
        return None
    unlisted = video[2] or parse_qs(link.query).get("h", [""])[0]
    return f"https://player.vimeo.com/video/{video[1]}" + (f"?h={unlisted}" if unlisted.isalnum() else "")


def chosen_slide(slides: list[dict[str, Any]], transfer: Transfer) -> tuple[dict[str, Any], list[str]]:
    """The video meant in an Instagram carousel, and notes. yt-dlp lists its photos too, and drops `img_index`."""
    videos = {str(number): slide for number, slide in enumerate(slides, start=1) if slide.get("formats")}
    asked = parse_qs(urlsplit(transfer.url).query).get("img_index", [""])[0]
    if asked in videos:
        return videos[asked], []
    if not videos:
        raise InputError(f"{transfer.shown_url} holds only photos. Save one, and study the file.")
    first = next(iter(videos))
    if len(videos) > 1:
        raise InputError(
            f"{transfer.shown_url} has videos on slides {', '.join(videos)}. "
            f"Choose one by ending the link with ?img_index={first}."
        )
    return videos[first], [f"Of the post's {len(slides)} slides, its only video, slide {first}, was studied."]


def own_renditions(video: dict[str, Any]) -> list[Format]:
    """Drop the renditions that are not the upload: YouTube's upscales, and the library track that TikTok lists beside
    it.
    """
    listed = video.get("formats") or [video]
    is_tiktok = video.get("extractor_key", "").startswith(("TikTok", "Douyin"))
    own = [
        rendition
        for rendition in listed
        if not is_upscaled(rendition) and not (is_tiktok and rendition.get("vcodec") == "none")
    ]
    return own if any(map(has_picture, own)) else listed


def is_upscaled(rendition: Format) -> bool:
    return "AI-upscaled" in (rendition.get("format_note") or "")
