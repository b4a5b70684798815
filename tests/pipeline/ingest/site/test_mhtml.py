"""Pages saved as MHTML by the browser itself."""

import io

import pytest
from PIL import Image
from refstudy.pipeline import InputError, study_reference
from refstudy.pipeline.ingest.site.mhtml import unpack_mhtml

from fixtures.servers import Reply, page, serve
from fixtures.site_studies import PROSE

PAGE = f"""<!doctype html><meta charset="utf-8"><title>Crème & Co</title>
<link rel="stylesheet" href="css/a.css?v=1&x=2">
<style>.hero {{ background: #102a43 url("img/dot.png") no-repeat; color: #f0f4f8; padding: 160px 80px }}</style>
<nav><a href="/"><img src="img/logo.png" alt="Logo" width="90" height="30"></a> <a href="#more">More</a></nav>
<section class="hero">{PROSE}<a class="button" href="/order">Order a crème brûlée</a></section>
<section id="more"><h2>What we bake</h2><div class="cards"></div></section>
<footer><svg viewBox="0 0 9 9" width="40"><path d="M0 0h9v9z"/><circle r="2" /></svg><p>Since 1990.</p></footer>
<script>document.querySelector(".cards").innerHTML =
"<div><h3>Rye</h3><p>Dark and sour.</p></div>".repeat(3)</script>"""
SHEET = b"""@import "b.css"; body { margin: 0; font: 18px/1.5 sans-serif; background: #fffaf0 } h1 { font-size: 64px }
#more, footer, nav { padding: 48px 80px } footer { background: #222 url(../img/dot.png) no-repeat; color: #ddd }"""
IMPORTED = b""".button { display: inline-block; background: #e8590c; color: #fff;
padding: 14px 28px; border-radius: 9px }
.cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 24px }
.cards div { background: #fff; padding: 32px }"""


def picture(color):
    Image.new("RGB", (90, 30), color).save(content := io.BytesIO(), "PNG")
    return Reply(content.getvalue(), headers={"Content-Type": "image/png"})


def saved_by_hand(body):
    return (
        'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n--b\r\n'
        f"Content-Type: text/html; charset=windows-1251\r\n\r\n{body}\r\n--b--\r\n"
    ).encode("cp1251")


def test_it_gives_what_the_page_does_and_asks_for_nothing(browser, tmp_path):
    routes = {"/": page(PAGE), "/img/logo.png": picture("teal"), "/img/dot.png": picture("gold")}
    for name, sheet in {"a": SHEET, "b": IMPORTED}.items():
        routes[f"/css/{name}.css"] = Reply(sheet, headers={"Content-Type": "text/css"})
    with serve(routes) as server:
        snapshot = browser.run(browser.open_url(server.url()).send("Page.captureSnapshot"))
        (path := tmp_path / "page.mht").write_bytes(snapshot["data"].encode())
        live = study_reference(server.url(), pages=1)
        server.seen.clear()
        saved = study_reference(path, allow_host=[f"127.0.0.1:{server.port}"])
        assert not server.seen
    assert (saved.source, saved.title, saved.gaps) == (str(path), "Crème & Co", [])
    tokens = [(study.folder / "exports" / "tokens.css").read_text(encoding="utf-8") for study in (live, saved)]
    assert "#e8590c" in tokens[0]
    assert tokens[0].partition(":root")[2] == tokens[1].partition(":root")[2]
    assert saved.site.pages[0].sections == live.site.pages[0].sections
    assert len(saved.notes) == len(live.notes) + 1


def test_what_was_not_saved_is_not_fetched_and_no_script_runs(tmp_path):
    with serve({"*": picture("red")}) as server:
        url = server.url("/a")
        body = (
            f'<title>Хлеб</title><meta http-equiv="refresh" content="0;{url}"><link rel=stylesheet href={url}>'
            f"<style>@font-face {{ font-family: A; src: url({url}) }} h1 {{ font-family: A }}</style>{PROSE}"
            f'<img src="{url}" onerror="document.title = 1"><iframe srcdoc="<img src={url}>"></iframe>'
            "<script>document.title = 2</script>"
        )
        server.routes["/saved"] = Reply(saved_by_hand(body))
        study = study_reference(server.url("/saved"))
        assert {seen.target for seen in server.seen} == {"/saved"}
    assert study.title == "Хлеб"
    assert any("lacks the files of 1 web font" in note for note in study.notes)


def test_one_that_is_cut_short_is_refused(tmp_path):
    (path := tmp_path / "page.mhtml").write_bytes(saved_by_hand(PROSE)[:-20])
    with pytest.raises(InputError, match=r"page\.mhtml is a saved page that is damaged or cut short"):
        study_reference(path)


def test_a_space_after_a_header_changes_nothing(tmp_path):
    content = saved_by_hand("<p>a=3Db").replace(
        b"1251\r\n", b"1251\r\nContent-Transfer-Encoding: quoted-printable \r\n"
    )
    (path := tmp_path / "page.mhtml").write_bytes(content)
    unpack_mhtml(path, "page.mhtml", tmp_path)
    assert (tmp_path / "index.html").read_text(encoding="utf-8-sig") == "<p>a=b"
