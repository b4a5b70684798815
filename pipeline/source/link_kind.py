"""Which kind of reference a link leads to, from what it sends."""

import io
import re
import time
from typing import TYPE_CHECKING, cast
from urllib.parse import urlsplit

from ...briefs.models.brief import Kind
from ..core.cache import DownloadCache
from ..core.endings import MEDIA_ENDING
from ..core.progress import Progress
from ..core.settings import Settings
from ..net.guard import READ_TIMEOUT_S, Guard
from ..net.repo_address import names_a_repository, repo_address
from ..net.urls import basic_authorization, endpoint_of, public_form, without_credentials
from .content_kind import SNIFFED_BYTES, Packing, kind_of_content, packing_of
from .unread_formats import refuse_unread_format

if TYPE_CHECKING:
    import httpx

# These show a plain client a consent page or an empty shell, so their content says nothing.
VIDEO_HOSTS = re.compile(
    r"(?!(about|ads|blog|brand|business|careers|design|dev|developers?|docs|help|newsroom|support)\.)"
    r"(.+\.)?(youtu\.be|youtube(-nocookie)?\.com|fb\.watch|dai\.ly|b23\.tv|v\.redd\.it|twitch\.tv|bsky\.app|wistia\.net|"
    r"(vimeo|tiktok|instagram|x|twitter|facebook|reddit|dailymotion|bilibili|douyin|streamable|rumble|snapchat)\.com)"
)
# What a page says of itself when one video is its subject (ogp.me, and Twitter's player card).
_VIDEO_PAGE = re.compile(
    rb"<meta(?=[^>]{0,200}(og:type|twitter:card))(?=[^>]{0,200}content=[\"']?(video|player)\b)", re.IGNORECASE
)
# A forge's page for a repository, or a bare list of files: worth asking whether git is served there.
_MAY_BE_GIT = re.compile(rb"name=[\"']go-import|rel=[\"']vcs-git|<title>(Index of|Directory listing for) /")
_GIT_REFS = re.compile(rb"001e# service=git-upload-pack|000eversion 2|[0-9a-f]{40,64}\trefs/")
_HEAD_BYTES = 1 << 18  # the <head> of a page that inlines its styles


def kind_of_link(
    url: str, guard: Guard, settings: Settings, asked: Kind | None, fresh: bool, progress: Progress
) -> tuple[Kind, Packing | None]:
    """A remote answer is kept as long as a download is, so that asking again needs no connection."""
    parts = urlsplit(url)
    names_media = MEDIA_ENDING.search(parts.path) and not parts.path.lower().endswith(".ts")  # may be TypeScript
    if names_a_repository(url) and not (repo_address(url).place and names_media):
        return asked or "repo", None
    if names_media or (VIDEO_HOSTS.fullmatch(endpoint_of(url).host) and parts.path.strip("/")):
        return asked or "video", None

    def answer() -> bytes:
        found = _asked(url, guard, settings)
        if found not in ("zip", "mhtml"):
            return (asked or found).encode()
        if found == "mhtml" and asked in (None, "site"):
            return b"site mhtml"
        from ..net.download import download_file
        from .packed_kind import kind_of_packed

        with download_file(url, guard, settings, progress, fresh=fresh) as (path, _):  # a zip's list is at its end
            return f"{kind_of_packed(path, public_form(url), found, asked)} {found}".encode()

    cache, key = DownloadCache.from_settings(settings), f"kind {asked} {url}"
    kind, _, packing = (answer() if guard.is_local(url) else cache.value(key, answer, reuse=not fresh)).partition(b" ")
    return cast(Kind, kind.decode()), cast(Packing | None, packing.decode() or None)


def _asked(url: str, guard: Guard, settings: Settings) -> Kind | Packing:
    """A link that fails is left to the browser, which more servers answer and which can say what went wrong."""
    import httpx

    from ..net.client import guarded_client
    from ..net.cookies import read_cookies

    # Replies are read as they come: httpx would inflate a few kilobytes to gigabytes in one step.
    headers = {"Accept": "text/html,*/*;q=0.8", "Accept-Encoding": "identity"}
    if authorization := basic_authorization(url):
        headers["Authorization"] = authorization
    head, end_s = b"", time.monotonic() + READ_TIMEOUT_S
    try:
        with guarded_client(guard) as client:
            for cookie in read_cookies(settings.cookies) if settings.cookies else ():
                client.cookies.jar.set_cookie(cookie)
            with client.stream("GET", without_credentials(url), headers=headers) as response:
                if response.is_client_error and _serves_git(client, url, headers):
                    return "repo"
                is_page = "html" in response.raise_for_status().headers.get("Content-Type", "")
                for chunk in response.iter_raw():
                    head += chunk
                    is_enough = len(head) >= (_HEAD_BYTES if is_page else SNIFFED_BYTES) or b"</head>" in chunk
                    if is_enough or time.monotonic() > end_s:
                        break
            if (not head or _MAY_BE_GIT.search(head)) and _serves_git(client, url, headers):
                return "repo"
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):  # httpx takes only ASCII cookies
        return "site"
    if packing := packing_of(head[:SNIFFED_BYTES]):
        return packing
    refuse_unread_format(io.BytesIO(head), public_form(url))
    kind = kind_of_content(head[:SNIFFED_BYTES], otherwise="site" if is_page else "video")
    on_a_video_host = VIDEO_HOSTS.fullmatch(response.url.host) and response.url.path.strip("/")
    return "video" if kind == "site" and (on_a_video_host or _VIDEO_PAGE.search(head)) else kind


def _serves_git(client: "httpx.Client", url: str, headers: dict[str, str]) -> bool:
    with client.stream("GET", f"{repo_address(url).url}/info/refs?service=git-upload-pack", headers=headers) as refs:
        return refs.is_success and _GIT_REFS.match(next(refs.iter_raw(128), b"")) is not None
