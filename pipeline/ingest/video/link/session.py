"""yt-dlp, held to the guard: every request goes through the proxy, and no ffmpeg program or plug-in runs."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from yt_dlp.globals import plugin_dirs
from yt_dlp.networking import Request
from yt_dlp.networking.exceptions import RequestError
from yt_dlp.postprocessor.ffmpeg import FFmpegPostProcessor

from ....errors import InputError
from ....net.guard import READ_TIMEOUT_S
from ....net.proxy import GuardedProxy, guarded_proxy
from ....net.urls import basic_authorization, public_form, stays_with_host
from .choice import FORMAT_ORDER
from .dash import MAX_FRAGMENTS, fragments_in
from .transfer import Transfer, is_markup

if TYPE_CHECKING:
    YoutubeDL = Any  # the published stubs describe an older, narrower interface
else:
    from yt_dlp import YoutubeDL

MAX_PAGE_MB = 64  # pages and manifests are read into memory; YouTube's largest are a few megabytes
_PASSWORD_FIELD = re.compile(rb"""\stype=["']?password\b""", re.I)
_SILENCE = logging.Logger("yt-dlp", level=logging.CRITICAL)  # its messages quote whole addresses


class PageInsteadOfMediaError(Exception):
    """A web page came where media was due."""


class Session(YoutubeDL):
    def __init__(self, transfer: Transfer, proxy: GuardedProxy) -> None:
        self.transfer = transfer
        self.proxy = proxy
        self.expects_media = False
        self.saw_password_field = False
        self.last_request_error: RequestError | None = None
        own_certificates = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
        super().__init__(
            {
                "proxy": proxy.url,
                "socket_timeout": READ_TIMEOUT_S,
                "compat_opts": {"no-certifi"} if own_certificates else set(),
                "logger": _SILENCE,
                "quiet": True,
                "noprogress": True,
                "color": "never",
                "cachedir": False,
                "paths": {"home": str(transfer.folder)},
                "noplaylist": True,
                "extract_flat": "in_playlist",
                "playlist_items": "1:2",  # enough to tell one video from several
                "format": lambda _: [{}],  # choice.py chooses
                "format_sort": FORMAT_ORDER,
                "hls_prefer_native": True,
                "retries": 2,
                "fragment_retries": 2,
                "skip_unavailable_fragments": False,  # a hole would shift every later time or pass for a cut
                "concurrent_fragment_downloads": 4,
            }
        )
        for cookie in transfer.cookies:
            self.cookiejar.set_cookie(cookie)

    def urlopen(self, req: Any) -> Any:
        request = Request(req) if isinstance(req, str) else req
        self._scope_credentials(request)
        request.proxies = {}
        request.headers.pop("Ytdl-Request-Proxy", None)
        try:
            response = super().urlopen(request)
        except RequestError as error:
            self.last_request_error = error
            raise
        response.read = self._watched(response.read)
        return response

    def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
        director = super().build_request_director(handlers, preferences)
        if impersonator := director.handlers.get("CurlCFFI"):
            impersonator._create_instance = _curl_session
        return director

    def _scope_credentials(self, request: Any) -> None:
        """The link's password serves its manifests and fragments too, and its query stays out of the Referer."""
        url = self.transfer.url
        authorization = basic_authorization(url)
        if authorization and request.url.startswith("http") and stays_with_host(url, request.url):
            request.headers["Authorization"] = authorization
        if (query := urlsplit(url).query) and query in request.headers.get("Referer", ""):
            request.headers["Referer"] = public_form(request.headers["Referer"])

    def _watched(self, read: Callable[[int], bytes]) -> Callable[[int | None], bytes]:
        start = b""

        def watched_read(size: int | None = None) -> bytes:
            nonlocal start
            data = self._whole(read, start) if size is None else read(size)
            if not start and self.expects_media and is_markup(data):
                raise PageInsteadOfMediaError
            if not self.expects_media and _PASSWORD_FIELD.search(data):
                self.saw_password_field = True
            start = start or data
            return data

        return watched_read

    def _whole(self, read: Callable[[int], bytes], start: bytes) -> bytes:
        """The rest of a reply. yt-dlp looks at its `start` first."""
        data = bytearray()
        for chunk in iter(partial(read, 1 << 20), b""):
            data += chunk
            if len(data) > MAX_PAGE_MB * 1_000_000:
                raise InputError(
                    f"{self.transfer.shown_url} leads to a page of over {MAX_PAGE_MB} MB. Give the video's own address."
                )
        if fragments_in(start + data) > MAX_FRAGMENTS:
            raise InputError(
                f"{self.transfer.shown_url} lists more than the limit of {MAX_FRAGMENTS:,} fragments. "
                "Study a copy saved as a file."
            )
        return bytes(data)


@contextmanager
def open_session(transfer: Transfer) -> Iterator[Session]:
    plugin_dirs.value = []  # plug-ins would come from any folder on sys.path, and could connect on their own
    # The `ffmpeg_location` option is not enough: the HLS downloader looks for the program without consulting it.
    location: Any = FFmpegPostProcessor._ffmpeg_location
    token = location.set(str(transfer.folder / "no-ffmpeg"))
    try:
        with guarded_proxy(transfer.guard) as proxy, Session(transfer, proxy) as session:
            yield session
    finally:
        location.reset(token)


def _curl_session(cookiejar: Any = None) -> Any:
    from curl_cffi import CurlOpt, requests

    # Left alone, libcurl reads NO_PROXY itself and goes round the guard for those hosts.
    options = {CurlOpt.NOPROXY: ""}
    if certificates := os.environ.get("SSL_CERT_FILE"):
        options[CurlOpt.CAINFO] = certificates
    return requests.Session(cookies=cookiejar, curl_options=options)
