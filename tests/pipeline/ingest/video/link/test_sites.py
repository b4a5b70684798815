"""yt-dlp's real extractors, fed made-up replies. Every name ends at one loopback server."""

import json
import re

import pytest
from refstudy.pipeline.core.errors import RefstudyError
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.ingest.video.link.session import open_session
from refstudy.pipeline.net.guard import Guard
from refstudy.pipeline.net.transfer import Transfer
from yt_dlp.extractor.common import InfoExtractor
from yt_dlp.extractor.generic import GenericIE
from yt_dlp.extractor.openload import PhantomJSwrapper
from yt_dlp.utils import ExtractorError

from fixtures.servers import Reply, certificate, file_reply, page, serve, tunnel_to, unknown_name
from fixtures.streams import SECONDS, write_clip

CDN = "https://cdn.example.com"
YOUTUBE = "https://www.youtube.com/watch?v=aaaaaaaaaaa"
TIKTOK = "https://www.tiktok.com/@studio/video/123"
POST = "https://www.instagram.com/p/Abc/"


def as_json(value):
    return Reply(json.dumps(value).encode(), headers={"Content-Type": "application/json"})


@pytest.fixture(scope="module")
def media(tmp_path_factory):
    folder = tmp_path_factory.mktemp("media")
    write_clip(folder / "mute.mp4", sound=False)
    write_clip(folder / "small-mute.mp4", size=(48, 32), sound=False)
    write_clip(folder / "mixed.mp4")
    write_clip(folder / "small.mp4", size=(48, 32))
    write_clip(folder / "sound.m4a", size=None)
    write_clip(folder / "s.m3u8")
    return folder


@pytest.fixture
def web(other, media, tmp_path, monkeypatch):
    sites = ("youtube.com", "tiktok.com", "instagram.com", "vimeo.com", "x.com", "example.com")
    with serve(tls=certificate(tmp_path / "ca.pem", *sites, *(f"*.{site}" for site in sites))) as server:
        server.add_folder(media)
        other.routes["*"] = tunnel_to(server)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        monkeypatch.setenv("ALL_PROXY", other.url(""))
        yield server


@pytest.fixture
def fetch(download, web):
    return lambda url, **options: download(url, Guard(resolve=unknown_name), **options)


@pytest.fixture
def refusal(fetch):
    def run(url, **options):
        with pytest.raises(RefstudyError) as caught:
            fetch(url, **options)
        assert str(caught.value).isprintable()
        return str(caught.value)

    return run


def asked(server):
    return [seen.target for seen in server.seen]


def tiktok(web, *renditions):
    listed = [{"PlayAddr": {"UrlKey": f"v1_{name}_1000", "UrlList": [CDN + path]}} for name, path in renditions]
    video = {"width": 1080, "height": 1920, "bitrateInfo": listed}
    post = {"desc": "Launch", "video": video, "music": {"playUrl": f"{CDN}/sound.m4a"}}
    data = {"__DEFAULT_SCOPE__": {"webapp.video-detail": {"itemInfo": {"itemStruct": post}}}}
    web.routes["/@studio/video/123"] = page(
        f'<script id="__UNIVERSAL_DATA_FOR_REHYDRATION__">{json.dumps(data)}</script>'
    )
    web.routes["/media-video-hvc1/"] = web.routes["/mute.mp4"]


@pytest.mark.parametrize("silent", ["/media-video-hvc1/", "/mute.mp4"], ids=["known to be silent", "claims sound"])
def test_tiktoks_sound_is_the_posts_own_mix(fetch, web, silent):
    tiktok(web, ("bytevc1_1080p", silent), ("bytevc1_720p", "/small-mute.mp4"), ("h264_540p", "/small.mp4"))
    got = fetch(TIKTOK)
    assert (got.size, round(got.sound_s), got.files.sound_withheld) == ((96, 64), SECONDS, False)
    assert "/small.mp4" in asked(web)
    assert "/sound.m4a" not in asked(web)


def test_tiktoks_music_never_stands_in_for_the_mix_but_is_a_slideshows_sound(fetch, web):
    tiktok(web, ("bytevc1_1080p", "/media-video-hvc1/"))
    got = fetch(TIKTOK)
    assert (got.sound_s, got.files.sound_withheld) == (0, True)
    tiktok(web)
    assert round(fetch(TIKTOK, fresh=True).sound_s) == SECONDS


def vimeo_player(web, **video):
    files = {"progressive": [{"url": f"{CDN}/mixed.mp4", "quality": "360p"}]}
    chapters = [{"title": "Middle\npart", "timecode": 1}, {"title": "End", "timecode": 3}]
    config = {"video": {"id": 123, "title": "Film", **video}, "request": {"files": files}}
    web.routes["/video/123"] = page(
        f"<script>window.playerConfig = {json.dumps(config | {'embed': {'chapters': chapters}})}</script>"
    )


@pytest.mark.parametrize(
    ("path", "player"),
    [
        ("123", "/video/123"),
        ("123?share=copy#t=2s", "/video/123"),
        ("123/0a1b2c3d4e", "/video/123?h=0a1b2c3d4e"),
        ("channels/staffpicks/123", "/video/123"),
    ],
)
def test_vimeo_needs_no_login_for_a_video_that_can_be_embedded(fetch, web, path, player):
    vimeo_player(web)
    assert fetch(f"https://vimeo.com/{path}").files.title == "Film"
    assert (web.seen[0].headers["Host"], web.seen[0].target) == ("player.vimeo.com", player)


def test_vimeos_ended_event_is_a_recording(fetch, web):
    vimeo_player(web, live_event={"status": "ended"})
    assert fetch("https://player.vimeo.com/video/123").size == (96, 64)


def test_vimeos_refusals(refusal, web):
    web.routes |= {"/video/123": Reply(b"Sorry", 403), "/123": page("Vimeo")}
    assert "needs a login" in refusal("https://vimeo.com/123")
    web.routes["/video/123"] = page('<script>window.playerConfig = {"view": 4}</script>')
    assert "protected by a password" in refusal("https://vimeo.com/123")


def test_chapters_are_kept_and_cached(fetch, web):
    vimeo_player(web)
    first = fetch("https://player.vimeo.com/video/123").files.chapters
    assert first == ((0, 1, ""), (1, 3, "Middle part"), (3, pytest.approx(SECONDS, abs=0.2), "End"))
    web.routes.clear()
    assert fetch("https://player.vimeo.com/video/123").files.chapters[1].title == "Middle part"


def carousel(web, *paths):
    slides = [
        {"pk": str(number), "video_versions": [{"url": CDN + path}] if path else []}
        for number, path in enumerate(paths, start=1)
    ]
    post = {"pk": "99", "user": {"username": "studio"}, "carousel_media": slides}
    web.routes["/"] = page('["LSD",[],{"token":"a"}]')
    web.routes["/api/graphql"] = as_json({"data": {"xig_polaris_media": {"if_not_gated_logged_out": post}}})


@pytest.mark.parametrize(
    ("slides", "query", "size", "note"),
    [
        ((None, "/small.mp4"), "", (48, 32), "slide 2"),
        (("/small.mp4", None), "", (48, 32), "slide 1"),
        ((None, None, None, "/small.mp4"), "?img_index=1", (48, 32), "slide 4"),
        (("/small.mp4", None, "/mixed.mp4"), "?igsh=a&img_index=3", (96, 64), None),
    ],
)
def test_the_video_of_a_carousel(fetch, web, slides, query, size, note):
    carousel(web, *slides)
    got = fetch(POST + query)
    assert (got.size, got.files.author) == (size, "studio")
    assert note in got.files.notes[0] if note else not got.files.notes


def test_a_carousel_that_leaves_a_choice_or_none(refusal, web):
    carousel(web, None, "/small.mp4", "/mixed.mp4")
    assert re.search(r"slides 2, 3.*\?img_index=2", refusal(POST))
    carousel(web, None, None)
    assert "only photos" in refusal(POST)


def test_a_post_that_quotes_another_video_says_how_to_choose(fetch, refusal, web):
    def post(number, path):
        video = {"type": "video", "id_str": number, "video_info": {"variants": [{"url": CDN + path}]}}
        return {"legacy": {"full_text": "Look", "extended_entities": {"media": [video]}}}

    result = post("1", "/small.mp4") | {"quoted_status_result": {"result": post("2", "/mixed.mp4")}}
    web.routes["*"] = as_json({"guest_token": "1", "data": {"tweetResult": {"result": result}}})
    assert "/video/1" in refusal("https://x.com/studio/status/123")
    assert fetch("https://x.com/studio/status/123/video/1").size == (48, 32)


def youtube(web, *streams, status=None, details=None, **streaming):
    player = {
        "playabilityStatus": status or {"status": "OK"},
        "videoDetails": {"videoId": "aaaaaaaaaaa", "title": "Film", "lengthSeconds": "4", **(details or {})},
        "streamingData": {"adaptiveFormats": list(streams), **streaming},
    }
    web.routes |= {"/youtubei/v1/player": as_json(player), "/watch": page(""), "*": as_json({"contents": {"a": 1}})}


def stream(itag, path, size=None, codec="avc1.64"):
    kind = f'video/mp4; codecs="{codec}"' if size else 'audio/mp4; codecs="mp4a.40.2"'
    sides = dict(zip(("width", "height"), size or (), strict=False))
    return {"itag": itag, "mimeType": kind, **sides, **({"url": CDN + path} if path else {})}


def test_youtubes_upscale_is_passed_over(fetch, web):
    upscaled = stream(137, "/mute.mp4?xtags=sr%3D1", (1920, 1080))
    youtube(web, upscaled, stream(135, "/small-mute.mp4", (854, 480)), stream(140, "/sound.m4a"))
    got = fetch(YOUTUBE)
    assert (got.size, got.files.notes) == ((48, 32), ())
    youtube(web, upscaled, stream(140, "/sound.m4a"))
    assert "upscaled" in fetch(YOUTUBE, fresh=True).files.notes[0]


def test_a_refused_rendition_gives_way_to_another_codec_or_protocol(fetch, refusal, web):
    web.routes["/no"] = lambda _: Reply(status=403)
    refused = [stream(137, "/no", (1920, 1080)), stream(136, "/no?2", (1280, 720))]
    youtube(web, *refused, stream(247, "/mute.mp4", (1280, 720), "vp9"), stream(140, "/sound.m4a"))
    got = fetch(YOUTUBE)
    assert (got.size, round(got.sound_s)) == ((96, 64), SECONDS)

    web.routes["/master.m3u8"] = Reply(b"#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1,RESOLUTION=640x360\ns.m3u8\n")
    youtube(web, stream(137, "/small-mute.mp4", (1920, 1080)), stream(140, "/no"), hlsManifestUrl=f"{CDN}/master.m3u8")
    got = fetch(YOUTUBE, fresh=True)
    assert (got.size, round(got.sound_s)) == ((96, 64), SECONDS)

    youtube(web, *refused, stream(140, "/sound.m4a"))
    assert re.search(r"HTTP 403.*update yt-dlp: .*(pip install|uv tool)", refusal(YOUTUBE, fresh=True))


def test_renditions_that_ytdlp_skips_point_to_an_update(refusal, web):
    youtube(web, stream(137, None, (1920, 1080)))
    assert re.search(r"SABR.*update yt-dlp: .*(pip install|uv tool)", refusal(YOUTUBE))


@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        ("Sign in to confirm you’re not a bot", "bot.*VPN.*private window"),
        ("This live stream recording is not available.", "is not available"),
        ("Video unavailable. This content isn't available, try again later.", "too many requests.*in an hour"),
        ("Private video. Sign in if you've been granted access", "needs a login.*private window"),
        ("This live event will begin in 3 hours.", "is a live stream"),
    ],
)
def test_youtubes_reasons(refusal, web, reason, expected):
    youtube(web, status={"status": "UNPLAYABLE", "reason": reason})
    assert re.search(expected, refusal(YOUTUBE))


def test_youtubes_unprocessed_recording(refusal, web):
    youtube(web, stream(137, "/mute.mp4", (1920, 1080)), details={"isPostLiveDvr": True})
    assert "still being processed" in refusal(YOUTUBE)


def test_sound_of_another_length_is_noted(download, site, media, tmp_path, monkeypatch):
    site.add_folder(media)
    site.routes["/long"] = Reply(write_clip(tmp_path / "a.aac", size=None).read_bytes() * 3)
    site.routes["/mute"] = file_reply(media / "mute.mp4")
    formats = [{"url": site.url("/mute"), "acodec": "none"}, {"url": site.url("/long"), "vcodec": "none"}]
    monkeypatch.setattr(GenericIE, "_real_extract", lambda *_: {"id": "a", "title": "a", "formats": formats})
    assert "may not belong together" in download(site.url("/watch")).files.notes[0]


@pytest.fixture
def session(tmp_path):
    return lambda: open_session(Transfer(CDN, tmp_path, Guard(offline=True), [], 1, no_progress))


def test_ytdlp_gets_the_deno_that_doctor_checks(session, monkeypatch):
    monkeypatch.setattr("deno.find_deno_bin", lambda: "/user/bin/deno")
    with session() as opened:
        assert opened._js_runtimes["deno"]._path == "/user/bin/deno"


def test_an_installed_phantomjs_is_never_started(session, tmp_path, monkeypatch):
    (tmp_path / "phantomjs").write_text(f"#!/bin/sh\n: > '{tmp_path}/started'\n")
    (tmp_path / "phantomjs").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with session() as opened, pytest.raises(ExtractorError, match="PhantomJS"):
        PhantomJSwrapper(InfoExtractor(opened))
    assert not (tmp_path / "started").exists()
