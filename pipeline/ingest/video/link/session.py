"""yt-dlp, held to the SSRF guard: every request goes through the proxy, and no ffmpeg program or plug-in runs."""

import os
import re
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from yt_dlp.globals import all_plugins_loaded, plugin_dirs
from yt_dlp.networking import Request
from yt_dlp.networking.exceptions import HTTPError, RequestError
from yt_dlp.postprocessor.ffmpeg import FFmpegPostProcessor

from ....core.errors import InputError, RefstudyError
from ....core.hooks import require_hooks
from ....core.threads import shared
from ....net.endless import EndWatch
from ....net.guard import READ_TIMEOUT_S
from ....net.proxy import GuardedProxy, guarded_proxy
from ....net.transfer import Transfer
from ....net.urls import basic_authorization, public_form, stays_with_host
from . import dash
from .arrived import is_markup
from .choice import FORMAT_ORDER
from .retries import MAX_RETRIES, Retries
from .sites import chosen_slide

if TYPE_CHECKING:
    YoutubeDL = Any  # the published stubs describe an older, narrower interface
else:
    from yt_dlp import YoutubeDL

MAX_PAGE_MB = 64  # pages and manifests are read into memory; YouTube's largest are a few megabytes
_PASSWORD_FIELD = re.compile(rb"""\stype=["']?password\b""", re.I)
_LEAST_READ_BYTES, _MOST_READ_BYTES = 512, 1 << 15  # a read waits until it is full, and a watch sees nothing meanwhile


class PageInsteadOfMediaError(Exception):
    """A web page came where media was due."""


class _Log:
    """Keeps the last warnings, which alone say why renditions were skipped. They quote whole addresses."""

    def __init__(self) -> None:
        self.warnings: deque[str] = deque(maxlen=20)
        self.warning = self.warnings.append
        self.debug = self.error = lambda _: None


class Session(YoutubeDL):
    def __init__(self, transfer: Transfer, proxy: GuardedProxy) -> None:
        self.transfer = transfer
        self.proxy = proxy
        self.expects_media = False
        self.saw_password_field = False
        self.is_known_site = False
        """The video was found by an extractor that was written for its site."""
        self.last_request_error: RequestError | None = None
        self.log = _Log()
        self.notes: list[str] = []
        self.live_manifests: set[str] = set()
        self.retries = Retries()
        self.endless: RefstudyError | None = None
        """Why every connection was ended."""
        self._reading: set[EndWatch] = set()
        own_certificates = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
        super().__init__(
            {
                "proxy": proxy.url,
                "socket_timeout": READ_TIMEOUT_S,
                "compat_opts": {"no-certifi"} if own_certificates else set(),
                "logger": self.log,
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
                "js_runtimes": {"deno": {"path": _deno_path()}},
                "retries": MAX_RETRIES,
                "fragment_retries": MAX_RETRIES,
                "retry_sleep_functions": {"http": self._after_a_break, "fragment": self._after_a_status},
                "skip_unavailable_fragments": False,  # a hole would shift every later time or pass for a cut
                "concurrent_fragment_downloads": 4,
            }
        )
        require_hooks("yt-dlp", self, "_progress_hooks", "_parse_impersonate_targets")
        for cookie in transfer.cookies:
            self.cookiejar.set_cookie(cookie)

    def process_ie_result(self, ie_result: Any, download: bool = True, extra_info: Any = None) -> Any:
        if extractor := ie_result.get("extractor_key"):
            self.is_known_site = extractor not in ("Generic", "HTML5MediaEmbed")
        if ie_result.get("extractor_key") == "Instagram" and "entries" in ie_result:
            slide, self.notes = chosen_slide(list(ie_result["entries"]), self.transfer)
            ie_result = {**ie_result, "entries": [slide]}
        return super().process_ie_result(ie_result, download, extra_info)

    def urlopen(self, req: Any) -> Any:
        if self.endless:
            raise self.endless
        request = Request(req) if isinstance(req, str) else req
        self._scope_credentials(request)
        request.proxies = {}
        request.headers.pop("Ytdl-Request-Proxy", None)
        try:
            response = super().urlopen(request)
        except RequestError as error:
            self.last_request_error = error
            raise
        watch = EndWatch(self.transfer.url, response.headers, self.transfer.max_stream_s)
        response.read = self._inspected(partial(self._read, response.read, watch), response.url)
        return response

    def end_endless_replies(self, until: threading.Event, disconnect: Callable[[], None]) -> None:
        """Runs beside the download, since nothing else can wake a read that a server keeps waiting."""
        try:
            while not until.wait(min(1, self.transfer.max_stream_s)):
                for watch in self._reading.copy():
                    watch.check()
        except RefstudyError as error:
            self.endless = error
            disconnect()

    def _after_a_break(self, n: int) -> None:
        self.retries.pause(n, may_pass=not (self.proxy.refusals or self.endless))

    def _after_a_status(self, n: int) -> None:
        error = self.last_request_error
        self.retries.pause(n, may_pass=not isinstance(error, HTTPError) or error.status in (408, 429))

    def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
        director = super().build_request_director(handlers, preferences)
        if impersonator := director.handlers.get("CurlCFFI"):
            require_hooks("yt-dlp", impersonator, "_create_instance")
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

    def _read(self, read: Callable[[int], bytes], watch: EndWatch, size: int) -> bytes:
        data = bytearray()
        self._reading.add(watch)
        try:
            while len(data) < size:
                piece = read(min(size - len(data), max(watch.done_bytes, _LEAST_READ_BYTES), _MOST_READ_BYTES))
                if not piece:
                    break
                watch.add(piece)
                data += piece
        finally:
            self._reading.discard(watch)
        if self.endless:  # a reply with no framing would pass for whole
            raise self.endless
        return bytes(data)

    def _inspected(self, read: Callable[[int], bytes], url: str) -> Callable[[int | None], bytes]:
        start = b""

        def inspected_read(size: int | None = None) -> bytes:
            nonlocal start
            data = self._whole(read, start) if size is None else read(size)
            if size is None and dash.is_live(start + data[:8192]):
                self.live_manifests.add(url)
            if not start and self.expects_media and is_markup(data):
                raise PageInsteadOfMediaError
            if not self.expects_media and _PASSWORD_FIELD.search(data):
                self.saw_password_field = True
            start = start or data
            return data

        return inspected_read

    def _whole(self, read: Callable[[int], bytes], start: bytes) -> bytes:
        """The rest of a reply. yt-dlp looks at its `start` first."""
        data = bytearray()
        for chunk in iter(partial(read, 1 << 20), b""):
            data += chunk
            if len(data) > MAX_PAGE_MB * 1_000_000:
                raise InputError(
                    f"{self.transfer.shown_url} leads to a page of over {MAX_PAGE_MB} MB. Give the video's own address."
                )
        if dash.fragments_in(start + data) > dash.MAX_FRAGMENTS:
            raise InputError(
                f"{self.transfer.shown_url} lists more than the limit of {dash.MAX_FRAGMENTS:,} fragments. "
                "Study a copy saved as a file."
            )
        return bytes(data)


@contextmanager
def open_session(transfer: Transfer) -> Iterator[Session]:
    require_hooks("yt-dlp", YoutubeDL, "urlopen", "build_request_director", "process_ie_result")
    require_hooks("yt-dlp", FFmpegPostProcessor, "_ffmpeg_location")
    # The `ffmpeg_location` option is not enough: the HLS downloader looks for the program without consulting it.
    location: Any = FFmpegPostProcessor._ffmpeg_location
    token = location.set(str(transfer.folder / "no-ffmpeg"))
    over = threading.Event()
    try:
        with (
            _without_plugins(),
            ExitStack() as lines,
            Session(transfer, lines.enter_context(guarded_proxy(transfer.guard))) as session,
        ):
            threading.Thread(target=session.end_endless_replies, args=(over, lines.close), daemon=True).start()
            yield session
    finally:
        over.set()
        location.reset(token)


@shared
@contextmanager
def _without_plugins() -> Iterator[None]:
    """Plug-ins come from any folder on sys.path, and could connect on their own. So could PhantomJS."""
    phantom: Any = import_module("yt_dlp.extractor.openload")
    require_hooks("yt-dlp", phantom, "check_executable")
    before = plugin_dirs.value, all_plugins_loaded.value, phantom.check_executable
    plugin_dirs.value, phantom.check_executable = [], lambda *_: False
    try:
        yield
    finally:
        plugin_dirs.value, all_plugins_loaded.value, phantom.check_executable = before


def _deno_path() -> str | None:
    """The one that doctor checks. yt-dlp alone would miss it after `pip install --user`."""
    with suppress(ImportError, FileNotFoundError):
        from deno import find_deno_bin

        return find_deno_bin()
    return None


def _curl_session(cookiejar: Any = None) -> Any:
    from curl_cffi import CurlOpt, requests

    # Left alone, libcurl reads NO_PROXY itself and goes round the guard for those hosts.
    options = {CurlOpt.NOPROXY: ""}
    if certificates := os.environ.get("SSL_CERT_FILE"):
        options[CurlOpt.CAINFO] = certificates
    return requests.Session(cookies=cookiejar, curl_options=options)
