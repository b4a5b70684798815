import json
import os
import plistlib
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from refstudy.pipeline import InputError
from refstudy.pipeline.core.caller import Caller, calling_as
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.studies.batch.inputs import find, find_references

MP4 = b"\x00\x00\x00\x18ftypisom\x00\x00\x02\x00isomiso2"
PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"
WAV = b"RIFF\x24\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00"
A, B = "https://a.example.com/x?id=1&page=2", "https://b.example.org/wiki/Cut_(film)"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="makes symbolic links and pipes")


def page(*targets, title=""):
    return f"<!doctype html><title>{title}</title>" + "".join(f'<a href="{target}">x</a>' for target in targets)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def search(source, **options):
    return find_references(source, load_settings(), **options)


def kinds(found):
    return {reference.label: reference.kind for reference in found.references}


def sources(found):
    return [reference.source for reference in found.references]


def reasons(found):
    return {skipped.label: skipped.reason for skipped in found.skipped}


def test_a_mixed_folder_is_sorted_by_content(tmp_path):
    references = {
        "clip #1 (é) 100%.MP4": (MP4, "video"),
        "deep/er/no ending": (MP4 + b"1", "video"),
        "wrong.txt": (PNG, "picture"),
        "voice.wav": (WAV, "video"),
        "deck.pdf": ("%PDF-1.7 https://example.com", "document"),
        "logo.svg": ('<svg xmlns="http://www.w3.org/2000/svg"/>', "picture"),
        "empty.mp4": (b"", None),
        "empty.png": (b"", None),
        "broken.mov": ("not a film", None),
        "Saved.html": (page("Saved_files/a.png"), "site"),
        "Other.html": (page("hero.png"), "site"),
    }
    skipped = {
        "hero.png": PNG + b"hero",
        "face.woff2": b"wOF2\0\1\0\0",
        "code.ts": "// https://example.com",
        "feed.xml": '<?xml version="1.0"?><feed/>',
        "notes.txt": "Stripe\nLinear\n",
        "LICENSE.txt": "See https://example.com/licence",
        "._clip.mp4": b"\0\5",
        "Thumbs.db": b"\1",
    }
    inside = {
        "Saved_files/a.png": PNG + b"a",
        "checkout/.git/HEAD": "",
        "checkout/shot.png": PNG + b"b",
        "site/index.html": page("about.html", "img/a.png"),
        "site/about.html": page("index.html"),
        "site/img/a.png": PNG + b"c",
        "job/.refstudy.json": "{}",
        "job/brief.html": page(),
        "board/index.html": page(),
    }
    write(tmp_path, {name: content for name, (content, _) in references.items()} | skipped | inside)
    found = search(tmp_path, skip=tmp_path / "board")
    assert kinds(found) == {name: kind for name, (_, kind) in references.items()} | {"checkout": "repo", "site": "site"}
    assert set(reasons(found)) == {*skipped, "job"}


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"index.html": page()}, 1),
        ({"index.html": page("/assets/app.js"), "assets/a.png": PNG, "favicon.png": PNG + b"1"}, 1),
        ({"a.html": page("s.css"), "b.html": page("s.css", title="b"), "s.css": ""}, 1),
        ({"a.html": page(), "b.html": page(title="b")}, 2),
        ({"index.html": page(), "clip.mp4": MP4}, 2),
        ({"index.html": page(), "clips/clip.mp4": MP4}, 2),
        ({"index.html": page("s.css"), "s.css": ""} | {f"{n}.mp4": MP4 + bytes([n]) for n in range(3)}, 4),
        ({"index.html": page("s.css"), "s.css": ""} | {f"clips/{n}.mp4": MP4 + bytes([n]) for n in range(5)}, 6),
        ({"a.html": page("a-Dateien/x.png"), "a-Dateien/x.png": PNG, "b.htm": page("b_files/y"), "b_files/y": PNG}, 2),
    ],
)
def test_a_site_is_one_reference_and_unrelated_pages_are_many(tmp_path, files, count):
    assert len(search(write(tmp_path, files)).references) == count


@pytest.mark.parametrize(("other", "studied"), [("robots.txt", "shop"), ("taxes/2026.csv", "shop/index.html")])
def test_a_folder_that_holds_more_than_a_site_is_not_served_whole(tmp_path, other, studied):
    files = {"index.html": page("about.html", other), "about.html": page("index.html"), other: "text"}
    write(tmp_path / "shop", files)
    assert [each.source for each in search(tmp_path).references] == [str(tmp_path / studied)]


CHROME = {"roots": {"bookmark_bar": {"children": [{"type": "url", "url": A}, {"children": [{"url": B}]}]}}}
FIREFOX = {
    "type": "text/x-moz-place-container",
    "children": [{"uri": A, "iconUri": B + "/i"}, {"uri": "place:sort=8"}, {"uri": B}],
}
LISTS = {
    "plain.txt": f"My references\n\n# https://old.example.com\n1. {A}\n• “{B}”\n",
    "named.txt": f"Sites that I like\n\nCalm\nFirst one: {A}\n\nLoud\n{B} - the cuts, more than anything else\n",
    "notes.md": f"# Links\n- [x] [other.com]({A})\n\n| Name | Link |\n|---|---|\n| B | <{B}> |\n",
    "sheet.csv": f'Board, 2nd go;;\nName;Link;Score\n"A; the first";{A};1,5\nB;"{B}";2\n',
    "comma.csv": f'name,url\nA,{A}\n"B, too",{B}\n',
    "sheet.tsv": f"name\turl\nA\t{A}\nB\t{B}\n",
    "export.html": f'<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DT><A HREF="{A.replace("&", "&amp;")}">A</A>\n'
    f'<DT><A HREF="javascript:void(0)">J</A>\n<DT><A ICON_URI="{A}i" HREF="{B}">B</A>',
    "Bookmarks": json.dumps(CHROME),
    "firefox.json": json.dumps(FIREFOX),
}


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")])
def test_lists_as_people_save_them(tmp_path, name, encoding, line_end):
    write(tmp_path, {name: LISTS[name].replace("\n", line_end).encode(encoding)})
    assert sources(search(tmp_path / name)) == sources(search(tmp_path)) == [A, B]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.URL", f"[DEFAULT]\r\nBASEURL={B}\r\n[InternetShortcut]\r\nURL={A}\r\nIconFile={B}\r\n"),
        ("a.url", f'[InternetShortcut]\nURL="{A}"  # checked\n'),
        ("a.desktop", f"[Desktop Entry]\nType=Link\nURL[$e]={A}\n"),
        ("a.webloc", plistlib.dumps({"URL": A})),
        ("a.webloc", plistlib.dumps({"URL": A}, fmt=plistlib.FMT_BINARY)),
    ],
)
def test_shortcuts(tmp_path, name, content):
    found = search(write(tmp_path, {name: content, "cut.webloc": b"bplist00\xd1"}))
    assert sources(found) == [A]
    assert "damaged" in reasons(found)["cut.webloc"]


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ("stripe.com", ["https://stripe.com"]),
        ("example.se - calm", ["https://example.se"]),
        ("see linear.app/method and www.example.nl.", ["https://linear.app/method", "https://www.example.nl"]),
        ("a.com, b.com", ["https://a.com", "https://b.com"]),
        ("a.com,b.com;c.com", ["https://a.com", "https://b.com", "https://c.com"]),
        ("git@github.com:owner/name.git", ["https://github.com/owner/name.git"]),
        ("localhost:3000", ["http://localhost:3000"]),
        ("https://example.com/a,b|c", ["https://example.com/a,b|c"]),
        ("#https://example.com", []),
        *(
            (line, [])
            for line in ("Stripe", "missing.mov", "README.md", "12:30", "ratio:16", "me@example.com", "J.Smith")
        ),
    ],
)
def test_a_line_gives_its_links_and_never_a_name(tmp_path, line, links):
    assert sources(search(write(tmp_path, {"l.txt": f"{A}\n{line}\n"}) / "l.txt")) == [A, *links]


def test_only_a_named_list_may_lead_outside_or_to_a_local_address(tmp_path):
    lines = ["../out.mp4", str(tmp_path / "far.png"), "http://127.0.0.1:9/", "sub\\my clip.mp4", "Stripe"]
    files = {"out.mp4": MP4, "far.png": PNG, "in/sub/my clip.mp4": MP4 + b"1", "in/l.txt": "\n".join(lines)}
    write(tmp_path, files)
    named, inside = search(tmp_path / "in/l.txt"), search(tmp_path / "in")
    assert list(kinds(named)) == ["out.mp4", "far.png", "http://127.0.0.1:9/", "sub/my clip.mp4"]
    assert list(reasons(named)) == ["l.txt, line 5"]
    assert list(kinds(inside)) == ["sub/my clip.mp4"]
    assert len(inside.skipped) == len(lines)


def test_duplicates_are_reported_and_near_misses_kept(tmp_path):
    long = MP4 + bytes(20_000)
    same = ["https://example.com/a?x=1&y=2", "http://WWW.example.com/a/?y=2&utm_source=n&x=1#top"]
    video = ["https://youtu.be/abcdefghijk?si=1", "https://www.youtube.com/watch?v=abcdefghijk"]
    different = ["https://example.com/a?x=2&y=2", "https://example.com/#/one", "https://example.com/#/two"]
    files = {"a.mp4": long + b"1", "a copy.mp4": long + b"1", "b.mp4": long + b"2", "c.mp4": long + b"2"}
    found = search(write(tmp_path, files | {"l.txt": "\n".join(same + video + different)}))
    assert sources(found)[2:] == [same[0], video[0], *different]
    assert [(skipped.label, skipped.same_as) for skipped in found.skipped[:2]] == [
        ("a copy.mp4", "a.mp4"),
        ("c.mp4", "b.mp4"),
    ]
    assert len(found.skipped) == 4


def test_a_cell_may_hold_several_lines_and_a_missing_file_is_no_link(tmp_path):
    files = {"a.mp4": MP4, "my.clips/b.png": PNG, "l.csv": 'x,"a.mp4\nmy.clips/b.png"\ny,my.clips/gone.mp4\nz,gone.rtf'}
    found = search(write(tmp_path, files) / "l.csv")
    assert list(kinds(found)) == ["a.mp4", "my.clips/b.png"]
    assert len(found.skipped) == 2


def test_secrets_stay_out_of_labels_and_reasons(tmp_path):
    link = "https://me:hunter2@example.com/a?token=hunter2"
    found = search(write(tmp_path, {"l.txt": f"{link}\n{link}\npassword hunter2\nftp://me:hunter2@example.com"}))
    assert sources(found) == [link]
    assert "hunter2" not in repr((kinds(found), found.skipped))


def test_a_link_with_unreadable_letters_is_not_guessed(tmp_path):
    found = search(write(tmp_path, {"l.csv": f"Café,{A}\nB,https://example.com/café".encode("cp1252")}))
    assert sources(found) == [A]
    assert "UTF-8" in reasons(found)["l.csv, line 2"]


@needs_posix
def test_loops_links_out_pipes_and_closed_folders(tmp_path):
    folder = write(tmp_path, {"out.mp4": MP4, "in/a.png": PNG, "in/closed/b.mp4": MP4, "in/l.txt": "out.mp4"}) / "in"
    for name, target in {"loop": ".", "self": "self", "out.mp4": "../out.mp4", "0.png": "a.png", "gone": "x"}.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe.html")
    (folder / "closed").chmod(0)
    closed = not os.access(folder / "closed", os.R_OK)
    found = search(folder)
    (folder / "closed").chmod(0o700)
    assert list(kinds(found)) == ["a.png"] + ["closed/b.mp4"] * (not closed)
    assert set(reasons(found)) == {
        "loop",
        "self",
        "out.mp4",
        "0.png",
        "gone",
        "pipe.html",
        "l.txt, line 1",
        *["closed"] * closed,
    }


def test_an_agent_reaches_only_open_folders(tmp_path, monkeypatch):
    write(tmp_path, {"out/a.mp4": MP4, "in/b.png": PNG, "in/l.txt": "b.png\n../out/a.mp4\n../out/none.mp4"})
    monkeypatch.chdir(tmp_path / "in")
    with calling_as(Caller(is_agent=True)):
        found = search("l.txt")
        with pytest.raises(InputError, match="outside the folders"):
            search(tmp_path / "out")
    assert list(kinds(found)) == ["b.png"]
    assert found.skipped[0].reason == found.skipped[1].reason


def test_nothing_and_too_much_are_errors(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="Found no references"):
        search(tmp_path)
    with pytest.raises(InputError, match="no folder or list"):
        search(tmp_path / "missing")
    monkeypatch.setattr(find, "MAX_REFERENCES", 1)
    with pytest.raises(InputError, match="up to 1 references"):
        search(write(tmp_path, {"l.txt": f"{A}\n{B}"}))


@pytest.mark.parametrize(
    ("piece", "count", "reason"), [("a,", 1_000_001, "lines and cells"), ("word", 5 << 20, "16 MB")]
)
def test_a_huge_text_is_skipped_unread(tmp_path, piece, count, reason):
    found = search(write(tmp_path, {"a.png": PNG, "l.csv": piece * count}))
    assert reason in found.skipped[0].reason


def test_nothing_heavy_is_imported():
    code = (
        "import sys, refstudy.pipeline.studies.batch.inputs; print({'numpy', 'av', 'PIL', 'httpx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@given(
    st.lists(
        st.tuples(st.integers(0, 9), st.sampled_from(["{}", "- {}", '"{}"', "See {}.", "[a]({})", "é\t{}"])), min_size=1
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
)
def test_dress_never_changes_the_links(tmp_path, lines, encoding, line_end):
    links = [f"https://example.com/{number}" for number, _ in lines]
    text = line_end.join(dress.format(link) for link, (_, dress) in zip(links, lines, strict=True))
    assert sources(search(write(tmp_path, {"l.txt": text.encode(encoding)}) / "l.txt")) == list(dict.fromkeys(links))


@given(
    st.sampled_from(["l.txt", "l.csv", "l.url", "l.webloc"]),
    st.lists(
        st.sampled_from(["http://", "file://", "a.com", "<plist>", "bplist00", *'[]{}"/:@~\0\n']) | st.text(max_size=4)
    ),
)
def test_any_list_gives_web_links_or_a_clear_error(tmp_path_factory, name, pieces):
    with suppress(InputError):
        found = search(write(tmp_path_factory.mktemp("list"), {name: "".join(pieces)}))
        assert all(source.startswith(("http://", "https://")) for source in sources(found))


def test_a_moodboard_that_is_kept_in_git_is_many_references(tmp_path):
    board = write(tmp_path, {".git/HEAD": "ref: refs/heads/main", "a.mp4": MP4, "b.png": PNG})
    assert kinds(search(board)) == {"a.mp4": "video", "b.png": "picture"}


NOTES = {
    "prose.txt": f"I like {A}, and (mostly) this one ({B}). Ask me@example.com, e.g. about Node.js.\n",
    "call.md": f"# Call with Ana\n\nShe wants it calmer.\nNo budget as yet.\n\n{A}\n\n- ring back on Friday\n",
    "mail.txt": f"Hello Sam,\n\nSomeone asked for a new password. Follow this link:\n{A}\n\nTo hear no more, see {B}\n",
    "todo.txt": f"Bank: {A}&token=abc\nDentist at 3\nBuy milk\n",
    "log.csv": f"when,what\nMonday,Ana sent {A} to sign\nFriday,and {B} as well\n",
}


@pytest.mark.parametrize("name", NOTES)
def test_notes_in_a_folder_are_no_list_until_they_are_named(tmp_path, name):
    found = search(write(tmp_path, {name: NOTES[name], "a.png": PNG}))
    assert list(kinds(found)) == ["a.png"]
    assert "give this file itself" in reasons(found)[name]
    assert sources(search(tmp_path / name))[0].startswith(A)


@pytest.mark.parametrize("mail", ["Hi Ann,\n\n{}\n\nThanks", "Reset your password:\n{}", "To unsubscribe\n{}"])
def test_a_short_mail_is_no_list(tmp_path, mail):
    files = {"mail.txt": mail.format("https://example.com/c/8f3k2"), "l.txt": A}
    assert sources(search(write(tmp_path, files))) == [A]


def test_a_list_in_a_folder_may_have_a_remark_and_files_that_are_away(tmp_path):
    links = [f"https://example.com/{number}" for number in range(3)]
    lines = [*links, f"Ana will send {A} next week", *(f"drive/{number}.mp4" for number in range(9))]
    assert sources(search(write(tmp_path, {"l.txt": "\n".join(lines)}))) == links


def test_no_list_opens_a_link_that_acts_on_an_account(tmp_path):
    acting = ["unsubscribe", "u/unsubscribe.php?u=1", "reset?token=abc", "password-reset/a1b2c3d4", "?action=optout"]
    acting += ["account/verify_email?code=1", "logout", "invite/x7Yk2pQ", "#/reset-password?token=abc"]
    acting += ["mail/unsubscribe-all", "auth/callback/email?token=abc", "set-password?code=a", "forgot-password/a1b2c3"]
    harmless = ["blog/css-reset", "login", "reset", "blog/how-to-unsubscribe", "docs/verify/step-2", "a.mp4?token=abc"]
    harmless += ["tags/login?page=2", "search/logout", "screens/delete-account/123456", "invite?page=3"]
    write(tmp_path, {"l.txt": "\n".join(f"https://example.com/{each}" for each in acting + harmless)})
    for source in (tmp_path, tmp_path / "l.txt"):
        assert sources(search(source)) == [f"https://example.com/{each}" for each in harmless]


@pytest.mark.parametrize("form", ["#{}", "?id={}", "?t={}", "share/{}"])
def test_links_that_differ_in_a_masked_part_are_two(tmp_path, form):
    links = [f"https://example.com/{form.format(token)}" for token in ("k3Jx9QmZ2vLp8RtY", "w7Hq2ZnB5cXe1KdU")]
    found = search(write(tmp_path, {"l.txt": "\n".join(links)}))
    assert (sources(found), list(kinds(found))) == (links, [f"https://example.com/{form.format('***')}"])
