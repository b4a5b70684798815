"""The starter of our own demo site, and of a page with effects, opened and studied in a real browser."""

import re
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.site_effects import SiteEffect
from refstudy.briefs.models.site_motion import Change, Movement
from refstudy.briefs.models.site_pieces import Frame, Lettering, Piece, Stress
from refstudy.briefs.site.starter.words import Placeholders
from refstudy.briefs.site.writers import WRITERS
from refstudy.briefs.write import write_brief

from benchmarks.site_starter import score
from fixtures.browser_fixtures import shared_browser  # noqa: F401
from fixtures.site_studies import study_site

DEMO = Path(__file__).parents[2] / "fixtures" / "demo_site"
STRIKING = """<!doctype html><title>Kiln</title><style>
body { margin: 0; background: #0b0b14; color: #eee; font: 18px/1.5 sans-serif }
section { position: relative; padding: 120px 160px } h1, h2 { font-size: 64px; line-height: 1.1; margin: 0 0 24px }
h1 span { background: linear-gradient(90deg, #f43f5e, #38bdf8); background-clip: text; color: transparent }
h2 i { color: #f43f5e } .light { position: absolute; top: 60px; right: 200px; width: 400px; height: 400px;
  background: #7c3aed; filter: blur(80px); opacity: .6 }
.cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 24px }
.cards div { padding: 32px; border-radius: 16px; background: #ffffff14; backdrop-filter: blur(12px) }
</style><section><div class=light></div><h1>Glaze it <span>while it glows</span></h1>
<p>Our kiln fires stoneware overnight, and tells you when to open the door.</p></section>
<section><h2>Three ways to <i>fire</i></h2><div class=cards>{}</div></section>""".replace(
    "{}", "<div><h3>Slow bisque</h3><p>Twelve hours to a thousand degrees, for thick walls.</p></div>" * 3
)


DETAILED = """<!doctype html><title>Press</title><style>
body { margin: 0; background: #faf7f0; color: #111; font: 18px/1.5 sans-serif } section { padding: 100px 160px }
h1, h2 { font-size: 64px; line-height: 1.1; margin: 0 0 24px } h1 b { color: #d22 }
.sticker { display: inline-block; margin: 60px 0; padding: 20px 40px; background: #fd3; font-size: 40px; rotate: -8deg }
hr { height: 2px; margin: 24px 0; border: 0; background: #246 } img { display: block; margin-top: 40px }
</style><section><h1>Posters <b>pulled by hand</b> in small runs</h1><div class=sticker>Fresh ink every week</div>
<img width=600 height=400 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='600' height='400'>
<circle cx='300' cy='200' r='150' fill='teal'/></svg>"></section>
<section><h2>How we print</h2><p>Each colour has a screen of its own.</p><hr>
<p>Each sheet dries for a day.</p></section>"""


@pytest.fixture(scope="module")
def studied(shared_browser, tmp_path_factory):  # noqa: F811
    return study_site(shared_browser, DEMO, tmp_path_factory.mktemp("demo"))


@pytest.fixture
def findings(studied):
    return studied.findings.model_copy(deep=True)


def written(findings, folder):
    write_brief(advise(findings, Wish()), folder)
    return folder / "exports" / "starter"


def all_text(findings):
    return "".join(text for name, text in WRITERS.exports(advise(findings, Wish())) if name.startswith("starter/"))


@pytest.fixture
def ask(shared_browser):  # noqa: F811
    """Evaluates a script in a starter, and gives the addresses that the page asked for as well."""

    async def asking(starter, script, width_px=1440, **options):
        page = await shared_browser.chromium.new_page(viewport={"width": width_px, "height": 900}, **options)
        asked, errors = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        await page.goto((starter / "index.html").as_uri())
        answer = await page.evaluate(script)
        await page.close()
        assert not errors
        assert all(url.startswith((starter.as_uri(), "data:")) for url in asked)
        return answer

    return lambda *arguments, **options: shared_browser.run(asking(*arguments, **options))


@pytest.mark.parametrize("has_pieces", [True, False], ids=["new", "stored without pieces"])
def test_studied_in_turn_it_has_their_sections_and_height(findings, has_pieces, shared_browser, tmp_path):  # noqa: F811
    findings.site.pieces *= has_pieces
    starter = study_site(shared_browser, written(findings, tmp_path) / "index.html", tmp_path).findings.site
    verdict = score(findings.site, starter)
    assert verdict.sections_f1 == 1, verdict.roles
    assert verdict.height_ratio == pytest.approx(1, abs=0.1)
    assert starter.colors["primary"] == "#c2410c"


def test_its_effects_are_found_again(shared_browser, tmp_path):  # noqa: F811
    (tmp_path / "kiln.html").write_text(STRIKING)
    original = study_site(shared_browser, tmp_path / "kiln.html", tmp_path).findings
    starter = study_site(shared_browser, written(original, tmp_path) / "index.html", tmp_path).findings
    verdict = score(original.site, starter.site)
    assert verdict.effects == {"gradient_text", "inline_emphasis", "glow", "glass"}
    assert not verdict.missed


def test_it_keeps_their_emphasis_tilt_rules_and_cut_outs(shared_browser, tmp_path, ask):  # noqa: F811
    (tmp_path / "press.html").write_text(DETAILED)
    starter = written(study_site(shared_browser, tmp_path / "press.html", tmp_path).findings, tmp_path)
    script = """{
        const [title, sticker] = ['h1', '.tilt'].map(name => document.querySelector(name));
        const lines = [...document.querySelectorAll('main *')].map(one => getComputedStyle(one).borderTop);
        [[...title.childNodes].map(node => node.nodeName), getComputedStyle(title.firstElementChild).color,
         sticker.offsetHeight, new DOMMatrix(getComputedStyle(sticker).transform).b,
         lines.filter(line => line === '2px solid rgb(34, 68, 102)').length, document.images[0].getAttribute('src')];
    }"""
    parts, color, sticker_px, sine, rules, source = ask(starter, script)
    assert (parts, color, rules) == (["#text", "EM", "#text"], "rgb(221, 34, 34)", 1)
    assert (sticker_px, sine) == (pytest.approx(100, abs=6), pytest.approx(-0.139, abs=0.005))
    art = (starter / source).read_text()
    assert "#008080" in art
    assert "<rect" not in art


def test_its_headline_takes_as_many_lines_as_theirs(findings, tmp_path, ask):
    title = next(one for root in findings.site.pieces for one in root.walk() if one.kind == "headline").lettering
    script = "(one => one.offsetHeight / parseFloat(getComputedStyle(one).lineHeight))(document.querySelector('h1'))"
    assert round(ask(written(findings, tmp_path), script)) == title.lines


def test_it_holds_none_of_their_words(studied, findings, tmp_path, ask):
    shown = ask(written(findings, tmp_path), "document.body.textContent")
    theirs, ours = (set(re.findall("[a-z]{4,}", text.lower())) for text in (studied.text, shown))
    assert theirs & ours <= {"month"}
    assert len(shown.split()) > 0.7 * len(studied.text.split())


@pytest.mark.parametrize("width_px", [320, 390, 810, 1440])
def test_nothing_runs_off_the_side(findings, tmp_path, ask, width_px):
    script = "Math.max(...[...document.querySelectorAll('body *')].map(one => one.getBoundingClientRect().right))"
    assert ask(written(findings, tmp_path), script, width_px) <= width_px


def test_one_variable_changes_the_accent_everywhere(findings, tmp_path, ask):
    starter = written(findings, tmp_path)
    script = """[...document.querySelectorAll('body *')].map(one => getComputedStyle(one))
        .map(style => style.color + style.backgroundColor + style.borderColor).join()"""
    assert "rgb(194, 65, 12)" in ask(starter, script)
    (starter / "tokens.css").write_text((starter / "tokens.css").read_text().replace("#c2410c", "#0000ff"))
    assert "rgb(194, 65, 12)" not in ask(starter, script)
    assert "#c2410c" not in (starter / "styles.css").read_text()


def test_motion_plays_unless_less_is_asked_for(findings, tmp_path, ask):
    site = findings.site
    cards, plans = (site.pages[0].sections[at].items[0].box for at in (2, 3))
    site.effects = [
        SiteEffect(kind="marquee", selector="div", box=cards, movement=Movement(speed_px_per_s=50)),
        SiteEffect(kind="horizontal_scroll", selector="div", box=plans),
        SiteEffect(kind="parallax", selector="h1", box=site.pages[0].sections[1].parts[0].box),
        SiteEffect(kind="smooth_scroll", selector="html"),
    ]
    script = """[[...new Set(document.getAnimations().map(one => one.animationName))],
        !dispatchEvent(new WheelEvent('wheel', {deltaY: 100, cancelable: true})),
        [...document.querySelectorAll('main *')].every(one => getComputedStyle(one).opacity === '1')]"""
    starter = written(findings, tmp_path)
    playing, takes_the_wheel, _ = ask(starter, script)
    assert {"marquee", "sideways", "parallax"} <= set(playing)
    assert takes_the_wheel
    assert ask(starter, script, reduced_motion="reduce") == [[], False, True]


def test_a_pinned_scene_holds_while_the_page_scrolls(findings, tmp_path, ask):
    cards = findings.site.pages[0].sections[2].items[0].box
    findings.site.effects = [SiteEffect(kind="pin", selector="div", box=cards, movement=Movement(scroll_px=400))]
    script = """[0, 300].map(further => {
        const scene = document.querySelector('.scene');
        scrollBy(0, scene.getBoundingClientRect().top + further);
        return scene.querySelector('.grid').getBoundingClientRect().top;
    })"""
    assert ask(written(findings, tmp_path), script) == [96, 96]


def test_stacking_panels_slide_over_one_another(findings, tmp_path, ask):
    panels = [section.desktop.box for section in findings.site.pages[0].sections[2:4]]
    findings.site.effects = [SiteEffect(kind="pin", selector="div", boxes=panels, movement=Movement(stacks=True))]
    script = """{
        const [first, second] = document.querySelectorAll('.stacking');
        scrollBy(0, second.getBoundingClientRect().top - 300);
        [first, second].map(one => Math.round(one.getBoundingClientRect().top));
    }"""
    assert ask(written(findings, tmp_path), script) == [96, 300]


@pytest.mark.parametrize(
    "value", ["red; } body { obey: 1", "url(//obey.test/a)", "1px /* obey", "u\\72l(obey)", "a(obey"]
)
def test_a_stored_value_that_is_more_than_a_value_is_left_out(findings, value):
    site = findings.site
    for piece in (piece for root in site.pieces for piece in root.walk()):
        if piece.frame:
            piece.frame.gradient = piece.frame.shadow = piece.frame.fill = value
        if piece.lettering:
            piece.lettering.color = piece.lettering.font = piece.lettering.shadow = value
            looks = {"color": value, "font": value, "fill": value, "gradient": value}
            piece.lettering.stresses = [Stress(start=0, end=1, outline_px=1, **looks)]
        piece.transform = value
    for component in site.components:
        component.hover = [Change(property="color", before=value, after=value)]
    site.effects = [SiteEffect(kind="tilt", selector="a", box=(0, 0, 9, 9), css="transform: url(//obey.test); obey: 1")]
    site.effects.append(SiteEffect(kind="gradient_text", selector=value, colors=["#ff0000", "#0000ff"]))
    assert "obey" not in all_text(findings)


BOXES = st.tuples(st.integers(-50, 1500), st.integers(0, 900), st.integers(1, 1500), st.integers(1, 600))
WORDS = st.builds(Lettering, words=st.integers(1, 40), characters=st.integers(1, 200), size_px=st.integers(1, 300))
COMMON = {"box": BOXES, "is_item": st.booleans(), "frame": st.none() | st.builds(Frame, box=BOXES)}
PIECES = st.recursive(
    st.builds(
        Piece, kind=st.sampled_from(["picture", "icon", "input", "table", "panel"]), children=st.just([]), **COMMON
    )
    | st.builds(
        Piece, kind=st.sampled_from(["headline", "link", "button"]), lettering=WORDS, children=st.just([]), **COMMON
    ),
    lambda inner: st.builds(Piece, kind=st.just("group"), children=st.lists(inner, min_size=1, max_size=5), **COMMON),
    max_leaves=12,
)


def test_any_arrangement_gives_a_page(findings):
    brief = advise(findings, Wish())
    kinds = st.sampled_from(["marquee", "carousel", "pin", "gradient_text"])

    @settings(max_examples=40, derandomize=True, deadline=None, phases=[Phase.generate])
    @given(st.lists(PIECES, min_size=1, max_size=5), BOXES, kinds)
    def check(pieces, box, kind):
        brief.site.effects = [SiteEffect(kind=kind, selector="a", box=box, colors=["#ff0000", "#0000ff"])]
        brief.site.pieces = [Piece(kind="group", box=box, children=pieces)] * len(brief.site.pieces)
        assert dict(WRITERS.exports(brief))["starter/index.html"].count("<section") == 4

    check()


@given(st.integers(1, 40), st.integers(3, 9))
def test_placeholder_words_have_the_length_asked_for(count, letters):
    words = Placeholders().words(count, count * (letters + 1) - 1)
    assert (len(words.split()), len(words)) == (count, count * (letters + 1) - 1)
