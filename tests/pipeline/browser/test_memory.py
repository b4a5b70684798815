import pytest
from refstudy.pipeline.core.errors import InputError

from fixtures.servers import page
from fixtures.site_studies import PROSE, study_site

# Each takes about 600 MB and stops there.
LEAKS = {
    "heap": "for (let at = 0; at < 75; at++) kept.push(new Array(1e6).fill(0.5))",
    "buffers": "for (let at = 0; at < 60; at++) kept.push(new Uint8Array(1e7).fill(1))",
    "canvases": "for (let at = 0; at < 40; at++) { const pen = new OffscreenCanvas(2000, 2000).getContext('2d'); "
    "pen.fillRect(0, 0, 2000, 2000); pen.getImageData(0, 0, 1, 1); kept.push(pen) }",
}


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr("refstudy.pipeline.browser.watchdog.MAX_MEMORY_MB", 300)


def leaky(script):
    return page(f"{PROSE}<script>kept = []; {script}</script>")


@pytest.mark.parametrize("script", LEAKS.values(), ids=LEAKS)
def test_a_page_that_takes_too_much_memory_is_refused(browser, site, tmp_path, script):
    site.routes["/"] = leaky(script)
    with pytest.raises(InputError, match="MB of the browser's memory"):
        study_site(browser, site.url(), tmp_path)


def test_a_vast_paragraph_is_cut_before_it_is_laid_out(browser, site, tmp_path, monkeypatch):
    monkeypatch.setattr("refstudy.pipeline.ingest.site.visit.MAX_LETTERS", 2000)
    site.routes["/"] = page(f"{PROSE}<p>{'Rye and spelt. ' * 700_000}</p>")
    assert "2,000 letters, so the rest was left out" in study_site(browser, site.url(), tmp_path).notes


def test_a_further_page_that_does_is_left_out(browser, site, tmp_path):
    site.routes |= {"/": page(f'{PROSE}<a href="/about">About</a>'), "/about": leaky(LEAKS["buffers"])}
    assert "Left out 1 page: it took more than" in study_site(browser, site.url(), tmp_path, pages=2).notes
