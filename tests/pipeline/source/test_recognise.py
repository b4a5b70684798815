import os
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from refstudy.pipeline import InputError
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.net.repo_address import RepoAddress, names_a_repository, repo_address
from refstudy.pipeline.source import recognise as sources
from refstudy.pipeline.source.recognise import Source, locate

from fixtures.servers import Reply, page, redirect, serve

MP4_START = b"\x00\x00\x00\x18ftypisom\x00\x00\x02\x00isomiso2"
NAME = "my clip #1 (é) 100%.MP4"
FILE_ENDINGS = ["mov", "MOV", "zip", "ts", "mpg", "braw", "r3d", "cr2", "indd", "key", "numbers", "js", "final", "bak"]


def recognise(typed, kind=None):
    return sources.recognise(typed, load_settings(), kind)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / NAME).write_bytes(MP4_START)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    return tmp_path


def test_a_path_is_found_however_it_is_typed(folder):
    path = folder / NAME
    dragged = NAME.replace(" ", "\\ ").replace("(", "\\(").replace(")", "\\)")
    spellings = [path, NAME, f" {NAME}\n", f'"{path}"', f"'{NAME}'", f"“{NAME}”", f"~/{NAME}", path.as_uri(), dragged]
    pasted = [f"\u202a{path}", f'{path}"', unicodedata.normalize("NFD", NAME), f"{path.as_uri()}#t=3"]
    for typed in [*spellings, *pasted, f"file://{path.as_posix()}", path.as_uri().replace("file://", "FILE:")]:
        source = recognise(typed)
        assert source.kind == "video"
        assert Path(source.location).samefile(path), typed


@pytest.mark.parametrize("name", ["clip", "clip.txt", "clip.png", "example.com", "~draft.mp4"])
def test_the_name_of_a_file_plays_no_part(folder, name):
    (folder / name).write_bytes(MP4_START)
    assert recognise(name) == Source("video", Path(name))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://example.com/a b.mp4", "https://example.com/a b.mp4"),
        ("<HTTPS://example.com/Clip>", "https://example.com/Clip"),
        ("youtu.be/abc?t=3", "https://youtu.be/abc?t=3"),
        ("www.example.com", "https://www.example.com"),
        ("example.com:8443/clip.mov", "https://example.com:8443/clip.mov"),
        ("\u200bbücher.de/?utm_source=x", "https://bücher.de/?utm_source=x"),
        ("linear.app", "https://linear.app"),
        ("obsidian.md/download", "https://obsidian.md/download"),
        ("www.example.horse", "https://www.example.horse"),
        ("localhost:8000/a.mp4", "http://localhost:8000/a.mp4"),
        ("127.0.0.1:8000/a.mp4", "http://127.0.0.1:8000/a.mp4"),
        ("[::1]:8000/a.mp4", "http://[::1]:8000/a.mp4"),
    ],
)
def test_links_need_no_scheme(typed, url):
    assert locate(typed, load_settings()) == url


@pytest.mark.parametrize(
    "typed",
    [
        "gone.mp4",
        "gone.mov",
        "gone.braw",
        "gone.md",
        "a/gone.mp4",
        "./example.com",
        "v1.co/gone.mp4",
        "v2.old/gone.mp4",
    ],
)
def test_a_mistyped_path_is_not_taken_for_a_link(folder, typed):
    (folder / "v1.co").mkdir()
    with pytest.raises(InputError, match="There is no file"):
        recognise(typed)


@pytest.mark.parametrize("typed", ["launch", "lanuch.webm", "launch.wbem", "launch.mp4"])
def test_a_near_miss_is_pointed_out(folder, typed):
    (folder / "launch.webm").touch()
    with pytest.raises(InputError, match=r"Did you mean launch\.webm"):
        recognise(typed)


def test_what_is_not_a_video_is_named_for_what_it_is(folder):
    (folder / "login.mp4").write_text("\n<!DOCTYPE html><title>Sign in</title>")
    (folder / "empty.mp4").touch()
    Image.new("RGB", (8, 8)).save(folder / "still.mp4", "PNG")
    (folder / "deck.mp4").write_bytes(b"%PDF-1.7\n")
    (folder / "links.txt").write_text("https://example.com")
    expected = {"login.mp4": "a web page", "empty.mp4": "empty", "links.txt": "text.*batch"}
    for name, what in expected.items():
        with pytest.raises(InputError, match=f"{name} is {what}"):
            recognise(name)
    assert recognise("deck.mp4").kind == "document"
    assert recognise("still.mp4").kind == "picture"
    assert recognise("still.mp4", "video").kind == "video"
    with pytest.raises(InputError, match="is a file, not a repository"):
        recognise("still.mp4", "repo")


@pytest.mark.parametrize(
    ("typed", "url", "place"),
    [
        ("github.com/o/r", "https://github.com/o/r.git", ""),
        ("http://www.github.com/o/r.ts/?tab=readme#top", "https://github.com/o/r.ts.git", ""),
        ("https://github.com/o/r/tree/fix/a%20b/src", "https://github.com/o/r.git", "fix/a b/src"),
        ("https://github.com/o/r/releases/tag/v1", "https://github.com/o/r.git", "v1"),
        ("https://gitlab.com/g/sub/r/-/tree/v1/src?ref_type=tags", "https://gitlab.com/g/sub/r.git", "v1/src"),
        ("https://codeberg.org/o/r/src/commit/abc1234/src", "https://codeberg.org/o/r.git", "abc1234/src"),
        ("git@github.com:o/r.git", "https://github.com/o/r.git", ""),
        ("'git@git.example.com:~o/r'", "https://git.example.com/~o/r", ""),
        ("ssh://git@example.com:2222/o/r", "https://example.com/o/r", ""),
        ("https://me:pw@example.com/r.git/", "https://example.com/r.git", ""),
    ],
)
def test_a_repository_is_known_by_its_address(typed, url, place):
    source = recognise(typed)
    assert source.kind == "repo"
    assert repo_address(source.location) == RepoAddress(url, place)


@pytest.mark.parametrize(
    "page",
    ["github.com", "github.com/o", "github.com/features/actions", "github.com/o/r/issues/1", "gitlab.com/g/r/-/issues"],
)
def test_a_forges_other_pages_are_no_repositories(page):
    assert not names_a_repository(f"https://{page}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("markup", ["<!DOCTYPE html><svg></svg>", "\r\n<HTML>", "<section><svg></svg>", "<h1>Hi</h1>"])
def test_a_saved_page_is_a_site(folder, markup, encoding):
    (folder / "saved").write_text(markup, encoding=encoding)
    assert recognise("saved").kind == "site"


def test_a_folder_of_clips_is_no_repository_unless_that_is_asked_for(folder):
    (folder / ".DS_Store").touch()
    with pytest.raises(InputError, match="refstudy batch"):
        recognise(".")
    assert recognise(".", "repo").kind == "repo"


def test_a_folder_of_pages_is_a_site(folder):
    (folder / "Home.HTM").write_text("Welcome")
    assert recognise(".").kind == recognise("Home.HTM").kind == "site"


def test_a_link_is_known_by_what_it_sends():
    routes = {
        "/film": Reply(MP4_START, headers={"Content-Type": "text/html"}),
        "/stream": Reply(b"#EXTM3U\n"),
        "/short": redirect("/film"),
        "/watch": page('<head><meta content="video.other" property="og:type"></head>'),
        "/home": page('<meta property="og:type" content="website"><video src="/film" autoplay></video>'),
    }
    with serve(routes) as server:
        kinds = {path: recognise(server.url(path)).kind for path in [*routes, "/gone", "/gone.mp4"]}
    assert [path for path, kind in kinds.items() if kind == "site"] == ["/home", "/gone"]
    assert set(kinds.values()) == {"site", "video"}


def test_a_video_host_is_not_asked():
    assert recognise("https://www.youtube.com/watch?v=abc").kind == "video"
    with pytest.raises(InputError, match="--offline"):
        recognise("https://www.youtube.com/")


def test_a_gif_is_a_picture(folder):
    Image.new("RGB", (8, 8)).save(folder / "loop.gif")
    assert recognise("loop.gif").kind == "picture"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_refused_rather_than_waited_on(folder):
    os.mkfifo(folder / "pipe")
    with pytest.raises(InputError, match="ordinary file"):
        recognise("pipe")


def test_credentials_stay_out_of_labels_and_errors():
    assert "s3cret" not in recognise("me:s3cret@example.com/a.mp4?token=s3cret").label
    for typed in ["ftp://me:s3cret@example.com/a", "https://me:s3cret@example.com:port/a", "me:s3cret@nas/a.mp4"]:
        with pytest.raises(InputError) as error:
            recognise(typed)
        assert "s3cret" not in str(error.value)


@pytest.mark.parametrize("typed", ["a:" * 20_000, "data:image/png;base64,AAAA"])
def test_pasted_content_is_refused_and_not_repeated(typed):
    with pytest.raises(InputError, match=r"^That is content[^:]*$"):
        recognise(typed)


@given(
    st.from_regex(r"[a-zé東🎬#%~'&(\[][a-z0-9é東🎬 #%~'&()\[\].;=+,-]{0,30}[a-z0-9]", fullmatch=True),
    st.sampled_from([str, '"{}"'.format, " '{}' ".format, Path.as_uri, lambda path: f"file://{path.as_posix()}"]),
)
def test_any_file_is_found_in_any_spelling(folder, name, spelled):
    (path := folder / f"_{name}").write_bytes(MP4_START)
    assert Path(recognise(spelled(path)).location).samefile(path)
    path.unlink()


@given(st.from_regex(r"[a-z0-9_-]{1,12}(\.[a-z0-9]{1,6})?", fullmatch=True), st.sampled_from(FILE_ENDINGS))
def test_no_missing_file_is_taken_for_a_host(stem, ending):
    with pytest.raises(InputError, match="There is no file"):
        locate(f"_{stem}.{ending}", load_settings())


@given(st.sampled_from(["", "file://", "http://", "~", "'", "a.b/"]), st.text(max_size=300))
def test_any_text_is_a_source_or_a_clear_error(start, rest):
    with suppress(InputError):
        assert recognise(start + rest).kind in ("video", "site", "repo")


def test_a_pdf_is_a_document_as_a_file_and_as_a_link(folder):
    (folder / "login.pdf").write_text("<!DOCTYPE html><title>Sign in</title>")
    with pytest.raises(InputError, match="sign-in page"):
        recognise("login.pdf")
    with serve({"/get": Reply(b"%PDF-1.7\n", headers={"Content-Type": "application/pdf"})}) as server:
        assert recognise(server.url("/get")).kind == "document"


@pytest.mark.parametrize(
    ("names", "is_a_board"),
    [
        ("a.png b.jpg c.mp4 guide.pdf", True),
        ("decks/guide.pdf type/a.otf type/specimen.png notes.txt logo.ai .DS_Store", True),
        ("saved/a.html saved/a_files/app.js b.png", True),
        ("a.png b.png c.png game.py", False),
        ("a.svg b.svg LICENSE", False),
        ("a.png b.png .git/HEAD", False),
        ("a.png b.png package.json", False),
        ("src/a.ts src/b.ts", False),
        ("a.md b.md c.md figure.png", False),
    ],
)
def test_a_moodboard_is_for_batch_and_a_project_with_pictures_is_not(folder, names, is_a_board):
    for path in (folder / "in" / name for name in names.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    if is_a_board:
        with pytest.raises(InputError, match="refstudy batch"):
            recognise("in")
    else:
        assert recognise("in").kind == "repo"
