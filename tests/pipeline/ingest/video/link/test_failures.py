"""Links that give no video. Each result is "EXIT CODE: message"."""

import re
from itertools import repeat

import pytest
from refstudy.pipeline.core.cache import DownloadCache
from refstudy.pipeline.core.errors import RefstudyError
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import Settings
from refstudy.pipeline.ingest.video.link.session import open_session
from refstudy.pipeline.net.guard import Guard
from refstudy.pipeline.net.transfer import Transfer
from yt_dlp.networking import Request
from yt_dlp.networking.exceptions import ProxyError
from yt_dlp.networking.impersonate import ImpersonateTarget

from fixtures.servers import Reply, file_reply, page, redirect, tunnel_to, unknown_name
from fixtures.streams import write_clip

SIGN_IN = '<title>Sign in</title><input type="password">'
BACKDROP = '<video src="/clip.mp4"></video>'
VIDEO = {"Content-Type": "video/mp4"}


@pytest.fixture
def stream(site, tmp_path):
    playlist = write_clip(tmp_path / "s.m3u8")
    site.add_folder(tmp_path)
    site.routes["/watch"] = page('<video src="/s.m3u8"></video>')
    return playlist.read_bytes()


@pytest.mark.parametrize(
    ("path", "reply", "expected"),
    [
        ("/a.mp4", Reply(status=404), r"2: .* was not found \(HTTP 404\)"),
        ("/a.mp4", Reply(status=401), "2: .* needs a login.* --cookies"),
        ("/a", Reply(status=403), "2: .* denied access.* --cookies"),
        ("/a", Reply(status=503), "1: .* HTTP 503"),
        ("/a.mp4", page(SIGN_IN), "2: .*/a.mp4.* sign-in page.* --cookies"),
        ("/a.mp4", Reply(page(SIGN_IN).body, headers=VIDEO), "2: .* sign-in page.* --cookies"),
        ("/a.mp4", page(SIGN_IN + BACKDROP), "2: .* needs a login"),
        ("/a", redirect("/login"), "2: .* needs a login"),
        ("/a.mp4", Reply(b"", headers=VIDEO), "2: .* sent nothing"),
        ("/a.pdf", Reply(b"%PDF-1.7 " * 99), "2: .* did not send a video"),
        ("/a", page("<p>Words only</p>"), "2: No video was found"),
        ("/a", page(BACKDROP + BACKDROP.replace("clip", "b")), "2: .* playlist.* `refstudy batch`"),
        ("/a", redirect("/a"), "2: .* redirects without end"),
        ("/a", Reply([b"half"], headers=VIDEO, hang_up=True), "1: .* broke off"),
        ("/a", page('<video src="file:///clip.mp4"></video>'), "2: No video was found"),
        ("/a", Reply(repeat(b"<html>" * 50_000)), "2: .* page of over 64 MB"),
    ],
)
def test_one_clear_line(failure, site, clip, path, reply, expected):
    site.routes |= {path: reply, "/login": page(SIGN_IN + BACKDROP), "/clip.mp4": file_reply(clip)}
    assert re.match(expected, failure(site.url(path)))


def test_rejected_cookies_are_called_that(failure, site, tmp_path):
    (tmp_path / "c.txt").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\tSECRET\n")
    site.routes["/a"] = Reply(status=401)
    assert "did not accept this one" in failure(site.url("/a"), cookies=tmp_path / "c.txt")


def test_a_site_that_demands_a_login_says_so(failure, other, tls_site, monkeypatch):
    other.routes["*"] = tunnel_to(tls_site)
    tls_site.routes["*"] = page("<title>Vimeo</title>")
    monkeypatch.setenv("HTTPS_PROXY", other.url(""))
    assert "needs a login" in failure("https://vimeo.com/123456", guard=Guard(resolve=unknown_name))


@pytest.mark.parametrize("path", ["/s.m3u8", "/watch"])
def test_a_live_stream(failure, site, stream, path):
    site.routes["/s.m3u8"] = Reply(stream.replace(b"#EXT-X-ENDLIST", b""))
    assert "is a live stream" in failure(site.url(path))


def test_live_dash(failure, site, tmp_path):
    manifest = write_clip(tmp_path / "s.mpd")
    site.routes["/s.mpd"] = Reply(manifest.read_bytes().replace(b'type="static"', b'type="dynamic"'))
    assert "is a live stream" in failure(site.url("/s.mpd"))


@pytest.mark.parametrize("address", [b"key", b"skd://key"])
def test_drm(failure, site, stream, address):
    key = b'#EXT-X-KEY:METHOD=SAMPLE-AES,URI="%b"\n#EXTINF' % address
    site.routes["/s.m3u8"] = Reply(stream.replace(b"#EXTINF", key, 1))
    assert "protected by DRM" in failure(site.url("/s.m3u8"))


@pytest.mark.parametrize(
    ("reply", "expected"),
    [(Reply(status=404), "Part of the video"), (page("Gone"), "sent a web page"), (Reply(b""), "sent nothing")],
)
def test_a_missing_fragment_is_never_skipped(failure, site, stream, reply, expected):
    site.routes["/s2.ts"] = reply
    assert expected in failure(site.url("/s.m3u8"))


@pytest.mark.parametrize("path", ["/a.mp4", "/a", "/s.m3u8"])
def test_an_endless_reply_stops_at_the_cap(failure, site, stream, path):
    site.routes |= dict.fromkeys(["/a.mp4", "/a", "/s1.ts"], Reply(repeat(bytes(50_000)), headers=VIDEO))
    assert re.match("2: .* limit of 1 MB.* REFSTUDY_MAX_DOWNLOAD_MB", failure(site.url(path), max_download_mb=1))


@pytest.mark.parametrize("timeline", ["", '<SegmentTimeline><S d="1" r="3000000"/></SegmentTimeline>'])
def test_a_manifest_of_millions_of_fragments_is_refused_unlisted(failure, site, timeline):
    manifest = f"""<MPD xmlns="urn:mpeg:dash:schema:mpd:2011" mediaPresentationDuration="PT3000000S"><Period>
        <AdaptationSet mimeType="video/mp4"><Representation id="0" codecs="avc1"><!--{" " * 600}-->
        <SegmentTemplate duration="1" media="$Number$.m4s">{timeline}</SegmentTemplate>
        </Representation></AdaptationSet></Period></MPD>"""
    site.routes["/a.mpd"] = Reply(manifest.encode())
    assert re.match("2: .* limit of 2,000,000 fragments", failure(site.url("/a.mpd")))


def test_fragments_count_together(failure, site, stream):
    site.routes |= {f"/s{number}.ts": Reply(bytes(300_000)) for number in range(4)}
    assert "limit of 1 MB" in failure(site.url("/s.m3u8"), max_download_mb=1)


@pytest.mark.parametrize("path", ["/a.mp4", "/a"])
def test_a_stated_size_is_refused_before_it_arrives(failure, site, path):
    site.routes[path] = Reply(bytes(9999), headers={**VIDEO, "Content-Length": str(10**11)}, hang_up=True)
    assert "limit of 4096 MB" in failure(site.url(path))


@pytest.mark.parametrize("path", ["/a.mp4", "/a", "/page", "/s.m3u8"])
def test_nothing_leads_past_the_guard_whatever_no_proxy_says(failure, site, other, stream, path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    site.routes |= dict.fromkeys(["/a.mp4", "/a", "/s1.ts"], redirect(other.url("/b.mp4")))
    site.routes["/page"] = page(f'<video src="{other.url("/b.mp4")}"></video>')
    assert re.match(f"2: Refused .* --allow-host 127.0.0.1:{other.port} ", failure(site.url(path)))
    assert not other.seen


def test_browser_impersonation_is_guarded_and_trusts_the_same_issuers(tls_site, other, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    tls_site.routes["/"] = redirect(other.url())
    transfer = Transfer(tls_site.url(), tmp_path, Guard().opened_for(tls_site.url()), [], 1, no_progress)
    with open_session(transfer) as session, pytest.raises(ProxyError, match="403"):
        session.urlopen(Request(tls_site.url(), extensions={"impersonate": ImpersonateTarget("chrome")}))
    assert [refusal.endpoint.port for refusal in session.proxy.refusals] == [other.port]
    assert not other.seen


def test_an_untrusted_certificate(failure, tls_site, clip, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    tls_site.routes["/a.mp4"] = file_reply(clip)
    assert re.match("1: A certificate .* SSL_CERT_FILE", failure(tls_site.url("/a.mp4")))
    assert not tls_site.seen


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_offline_and_unknown_names(failure, scheme):
    url = f"{scheme}://site.example.com/a.m3u8"
    assert "--offline is on" in failure(url, guard=Guard(offline=True, resolve=unknown_name))
    assert re.match("1: Could not reach .* name was not found", failure(url, guard=Guard(resolve=unknown_name)))


@pytest.mark.parametrize("path", ["/s0.ts", "/s.m3u8"])
def test_progress_can_cancel(download, site, stream, path):
    class Cancelled(Exception):
        pass

    def cancel(task, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        download(site.url(path), progress=cancel)
    assert DownloadCache.from_settings(Settings()).size_bytes() == 0


@pytest.mark.parametrize("target", ["/loop/{}", "ftp://127.0.0.1:{1}/{0}", "/found/{}.mp4"])
def test_a_password_that_a_redirect_repeats_is_in_no_error_or_title(site, download, clip, target):
    password = "made-up-pass-41c9"
    site.routes["*"] = redirect(target.format(password, site.port))
    site.routes[f"/found/{password}.mp4"] = file_reply(clip)
    try:
        shown = download(site.url("/watch").replace("://", f"://me:{password}@")).files.title
    except RefstudyError as error:
        shown = str(error)
    assert shown
    assert password not in shown
