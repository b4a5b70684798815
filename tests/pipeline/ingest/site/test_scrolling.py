"""Pages that scroll themselves, open behind a loader, or move things as they are scrolled."""

import pytest
from PIL import Image
from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Wish

from fixtures.site_studies import study_site

COLORS = ("#ffe0cc", "#d0f0d0", "#d0e0ff", "#f0d0f0")
SCREENS = "".join(
    f'<section style="background:{color}"><h2>Chapter {at}</h2><p>{"We bake every loaf by hand. " * 4}</p></section>'
    for at, color in enumerate(COLORS)
)
STYLE = """<!doctype html><style>body { margin: 0; font: 18px sans-serif } section { height: 100vh; display: flow-root }
h2 { margin: 200px 40px 0 } .tile { width: 600px; height: 400px; background: #35f; flex: none }</style>"""
LOCK = "<style>html, body { height: 100%; overflow: hidden }</style>"
GLIDE = "let y = 0, aim = 0; (function step() {{ y += (aim - y) / 10; {}; requestAnimationFrame(step) }})();"
WHEEL = "addEventListener('wheel', (e) => {{ {} }}, {{ passive: false }});"
AIM = "aim = Math.max(0, Math.min({}, aim + e.deltaY))"
TURN = (
    "let at = 0, busy; addEventListener('wheel', (e) => {{ if (busy) return; busy = setTimeout(() => (busy = 0), 800);"
    "at = Math.max(0, Math.min(3, at + Math.sign(e.deltaY))); {} }});"
)
STACK = "<style>section { position: absolute; inset: 0; transition: .5s } section + section { opacity: 0 }</style>"
DRIVEN = {
    "eases the window": ("", GLIDE.format("scrollTo(0, y)") + WHEEL.format("e.preventDefault();" + AIM.format(2700))),
    "follows the window": (
        "<style>body { height: 400vh } #all { position: fixed; inset: 0 0 auto }</style>",
        GLIDE.format("aim = scrollY; all.style.transform = `translateY(${-y}px)`"),
    ),
    "carries the page": (LOCK, GLIDE.format("all.style.translate = `0 ${-y}px`") + WHEEL.format(AIM.format(2700))),
    "goes sideways": (
        LOCK + "<style>#all { display: flex; width: 400vw } section { flex: 1 }</style>",
        GLIDE.format("all.style.translate = `${-y}px`") + WHEEL.format(AIM.format(4320)),
    ),
    "slides": (
        LOCK + "<style>#all { height: 100%; transition: .7s }</style>",
        TURN.format("all.style.transform = `translateY(${-at * 100}vh)`"),
    ),
    "fades": (
        LOCK + STACK,
        TURN.format("[...all.children].forEach((one, n) => (one.style.cssText += `;opacity:${+(n == at)}`))"),
    ),
}


@pytest.fixture
def study(browser, tmp_path):
    return lambda html: study_site(browser, browser.serve(STYLE + html), tmp_path)


def moving(found):
    return {effect.kind: effect.movement for effect in found.findings.site.effects if effect.movement}


def on_scroll(statement):
    return f"<script>(onscroll = () => {{ {statement} }})()</script>"


@pytest.mark.parametrize("how", DRIVEN)
def test_a_page_that_scrolls_itself_is_seen_whole(study, how):
    style, script = DRIVEN[how]
    found = study(f'{style}<div id="all">{SCREENS}</div><script>{script}</script>')
    assert [tuple(found.view.pixels[at * 900 + 450, 1400]) for at in range(4)] == [
        tuple(bytes.fromhex(color[1:])) for color in COLORS
    ]
    tops = [one.rect.top for one in found.view.elements if one.tag == "h2" and one.seen]
    assert tops == pytest.approx([200, 1100, 2000, 2900], abs=8)
    assert moving(found).keys() - {"horizontal_scroll"} == {"smooth_scroll"}
    assert ("horizontal_scroll" in moving(found)) == (how == "goes sideways")
    assert moving(found)["smooth_scroll"].by_screen == (how in ("slides", "fades"))
    assert not [motion for motion in found.findings.site.motion if motion.loops or motion.trigger == "load"]
    assert not found.notes


def test_a_pinned_row_that_scrolls_sideways_is_measured_and_filmed(study, tmp_path):
    row = f'<div id="row" style="display:flex;gap:40px;width:max-content">{"<div class=tile>Loaf</div>" * 6}</div>'
    scene = f'<div style="height:2900px"><section style="position:sticky;top:0;overflow:hidden">{row}</section></div>'
    script = on_scroll("row.style.transform = `translateX(${-Math.max(0, Math.min(2000, scrollY - 900))}px)`")
    found = study(f"<section><h2>Bread</h2></section>{scene}{SCREENS}{script}")
    effects = moving(found)
    assert effects.keys() == {"pin", "horizontal_scroll", "scrub"}
    assert (effects["pin"].scroll_px, effects["horizontal_scroll"].distance_px) == (2000, 2000)
    assert sum(bool(one.seen) for one in found.view.elements if one.attributes.get("class") == "tile") == 6
    [strip] = {effect.strip for effect in found.findings.site.effects if effect.movement}
    assert Image.open(tmp_path / strip).width > 1000
    assert "scrolls sideways" in " ".join(advise(found.findings, Wish()).traits)


TILE = '<section><h2>Bread</h2><div class="tile" id="it"></div></section>'
CARDS = "<div class=tile>Rye</div>" * 5
SLIDE = "@keyframes slide { to { transform: translateX(-1000px) } }"


@pytest.mark.parametrize(
    ("html", "kind", "figures"),
    [
        (TILE + on_scroll("it.style.translate = `0 ${scrollY * 0.3}px`"), "parallax", {"speed": 0.7}),
        (TILE + on_scroll("it.style.scale = 1 + Math.min(1, scrollY / 250)"), "scrub", {"actions": ["grow"]}),
        (
            f"<style>#it {{ rotate: calc(var(--p) * 1deg) }}</style>{TILE}"
            + on_scroll("it.parentNode.style.setProperty('--p', Math.min(40, scrollY / 20))"),
            "scrub",
            {"actions": ["turn"]},
        ),
        (
            f"<style>@keyframes go {{ to {{ opacity: 0 }} }} #it {{ animation: go both; animation-timeline: view() }}"
            f"</style>{TILE}",
            "scrub",
            {"actions": ["fade_out"]},
        ),
        (
            f'<style>{SLIDE}</style><div style="overflow:hidden"><p style="width:3000px;animation:slide 10s linear '
            f'infinite">{"Fresh bread · " * 30}</p></div>',
            "marquee",
            {"speed_px_per_s": 100, "direction": "left"},
        ),
        (
            f'<div style="overflow:hidden"><p id="it" style="width:9000px">{"Fresh bread · " * 30}</p></div><script>'
            "(function step(ms = 0) { it.style.translate = `${ms / 20}px`; requestAnimationFrame(step) })()</script>",
            "marquee",
            {"direction": "right"},
        ),
        (f'<div style="display:flex;overflow:auto">{CARDS}</div>', "carousel", {"slides": 5, "slides_shown": 2}),
    ],
    ids=["parallax", "short scrub", "custom property", "timeline", "marquee", "scripted marquee", "carousel"],
)
def test_an_effect_is_known_by_what_it_does(study, html, kind, figures):
    found = study(html + SCREENS)
    assert moving(found).keys() == {kind}
    assert moving(found)[kind].model_dump(include=set(figures)) == figures
    if kind in ("parallax", "scrub"):
        assert all(motion.follows_scroll for motion in found.findings.site.motion)


@pytest.mark.parametrize(
    "html",
    [
        '<style>html { scroll-behavior: smooth }</style><nav style="position:sticky;top:0;height:60px">Bread</nav>',
        f"<style>#it {{ transition: 1s }}</style>{TILE}" + on_scroll("it.style.opacity = +(scrollY < 400)"),
        TILE + "<script>let n = 0; setInterval(() => (it.style.translate = `${(++n % 7) * 90}px`), 900)</script>",
        TILE + "<script>(function step(ms = 0) { it.style.translate = `0 ${60 * Math.sin(ms / 500)}px`;"
        "requestAnimationFrame(step) })()</script>",
        '<div id="it" style="position:fixed;top:0;height:4px;background:red"></div>'
        + on_scroll("it.style.width = `${scrollY / 3}px`"),
        '<section onwheel="event.preventDefault()"><h2>A map</h2></section>',
    ],
    ids=["sticky bar", "reveal that is undone", "timer", "loop", "progress bar", "map"],
)
def test_what_scrolling_does_not_drive_is_no_effect(study, html):
    found = study(html + SCREENS)
    assert (moving(found), found.notes) == ({}, "")


@pytest.mark.parametrize("how", ["natively", "eases the window"])
def test_a_timed_reveal_that_plays_backwards_keeps_its_time(study, how):
    reveal = """let share = 0; it.style.opacity = 0; (function step() {
      share = Math.max(0, Math.min(1, share + (scrollY > 3000 ? 1 : -1) / 60));
      it.style.opacity = share; requestAnimationFrame(step) })();"""
    glide = DRIVEN[how][1].replace("2700", "3600") if how in DRIVEN else ""
    found = study(f"{SCREENS}{TILE}<script>{reveal}{glide}</script>")
    assert moving(found).keys() <= {"smooth_scroll"}
    assert [(one.trigger, one.effect) for one in found.findings.site.motion] == [("scroll", "fade in")]


def test_a_page_that_carries_itself_is_driven_once_its_banner_is_hidden(study):
    style, script = DRIVEN["carries the page"]
    banner = '<div style="position:fixed;bottom:0;z-index:999">We use cookies. <button>Accept</button></div>'
    found = study(f'{style}<div id="all">{SCREENS}</div>{banner}<script>{script}</script>')
    assert ("consent banner" in found.notes, moving(found).keys()) == (True, {"smooth_scroll"})


@pytest.mark.parametrize("name", ["page-loader", "a1"])
def test_a_loader_is_waited_out(study, name):
    found = study(
        f'{SCREENS}<div class="{name}" id="it" style="position:fixed;inset:0;z-index:9;background:#ff00aa">0</div>'
        "<script>const id = setInterval(() => ++it.textContent < 100 || (clearInterval(id), it.remove()), 40)</script>"
    )
    assert found.pixels_of("#ff00aa") == 0


def test_a_reveal_does_not_lend_its_time_to_the_glide(study):
    style, script = DRIVEN["carries the page"]
    block = '<section><div id="it" class="tile" style="transition:opacity 3s"></div></section>'
    fade = "addEventListener('wheel', () => (it.style.opacity = 0.5));"
    found = study(f'{style}<div id="all">{block}{SCREENS}</div><script>{script}{fade}</script>')
    assert moving(found)["smooth_scroll"].settle_ms == pytest.approx(475, abs=25)


def test_a_hold_that_is_shorter_than_two_stops_is_a_pin(study):
    held = '<div style="margin-top:100px;height:950px"><div class="tile" style="position:sticky;top:0"></div></div>'
    assert moving(study(SCREENS + held + SCREENS))["pin"].scroll_px == 550


def test_a_loader_that_slid_below_the_window_is_not_pictured_there(study):
    gone = "position:fixed;inset:0;background:#ff00aa;translate:0 100%;transition:5s"
    assert study(f'{SCREENS}<div style="{gone}">Loading</div>').view.pixels[1000, 10].tolist() == [208, 240, 208]


@pytest.mark.parametrize("held", ["position:fixed;width:100%", "position:sticky"])
def test_a_footer_that_the_page_uncovers_is_pictured_at_its_end(study, held):
    room = "margin-bottom:400px" * ("fixed" in held)
    found = study(
        f'<main style="position:relative;z-index:1;{room}">{SCREENS}</main>'
        f'<footer style="{held};bottom:0;height:400px;background:#ff00aa"><a href="#">Write to us</a></footer>'
    )
    assert found.view.pixels[-10, 10].tolist() == [255, 0, 170]
    assert found.findings.site.pages[0].sections[-1].role == "footer"


def test_a_bar_that_hides_on_the_way_down_is_back_in_the_picture(study):
    bar = '<header id="it" style="position:fixed;inset:0 0 auto;height:80px;background:#ff00aa">Bakery</header>'
    hide = "if (scrollY > 50) it.style.translate = scrollY > window.last ? '0 -100%' : 'none'; window.last = scrollY"
    assert study(bar + SCREENS + on_scroll(hide)).view.pixels[70, 700].tolist() == [255, 0, 170]


def test_white_words_are_pictured_on_the_ground_that_is_fixed_behind_them(study):
    ground = '<div style="position:fixed;inset:0;z-index:-1;background:linear-gradient(#001,#013)"></div>'
    found = study(f"<style>body {{ color: #fff }} section {{ background: none !important }}</style>{ground}{SCREENS}")
    assert found.findings.site.tone == "dark"


def test_a_page_that_the_wheel_cannot_move_gets_a_note_and_no_advice(study):
    found = study(f"{LOCK}<main>{SCREENS}</main>")
    assert "how it scrolls is not known" in found.notes
    brief = advise(found.findings, Wish())
    assert not [take for take in brief.take if take.aspect == "motion"]
    assert " long" not in brief.summary


@pytest.mark.parametrize("stall", [0, 3_000_000])
def test_a_tween_takes_as_long_on_a_page_whose_frames_are_late(study, stall):
    found = study(
        f"""{TILE}<script>let first; requestAnimationFrame(function step(ms) {{
        const share = Math.min(1, (ms - (first ??= ms)) / 1000);
        it.style.opacity = share;
        setTimeout(() => {{ for (let n = 0; n < {stall}; n++) Math.random() }});
        if (share < 1) requestAnimationFrame(step) }})</script>"""
    )
    assert [(motion.duration_ms, motion.easing) for motion in found.findings.site.motion] == [(1000, "linear")]


def test_a_tall_section_is_pictured_to_its_end(study, tmp_path):
    found = study(f"<article><h1>Bread</h1>{'<p style=height:200px>We bake every loaf by hand.</p>' * 30}</article>")
    [section] = found.findings.site.pages[0].sections
    assert Image.open(tmp_path / section.desktop.crop).height == pytest.approx(section.desktop.box[3], abs=1)
    sheets = [Image.open(path) for path in tmp_path.glob("pictures/sections-desktop-*")]
    assert sum(sheet.height * (sheet.width // 720) for sheet in sheets) >= section.desktop.box[3] / 2
    assert max(max(sheet.size) for sheet in sheets) <= 1568


def test_a_scrub_that_comes_back_larger_is_pictured_as_it_first_was(study):
    tile = '<div id="tile" class="tile" style="position:absolute;top:100px;left:700px;width:200px"></div>'
    script = on_scroll(
        "tile.style.translate = `0 ${scrollY / 2}px`; window.wasDown ||= scrollY > 2000;"
        "if (wasDown) tile.style.width = scrollY > 2000 ? '220px' : '700px'"
    )
    found = study(SCREENS + tile + script)
    assert {one.rect.width for one in found.view.elements if one.attributes.get("id") == "tile"} == {200}


INTRO = '<div id="film" style="position:fixed;inset:0;background:#000;color:#fff"><h1>Bread</h1>{}</div>'
WITHHELD = f'<div id="all" style="display:none">{SCREENS}</div>'


def test_an_intro_that_keeps_the_page_back_is_waited_out(study):
    script = "<script>setTimeout(() => { film.remove(); all.style.display = 'block' }, 14000)</script>"
    found = study(INTRO.format("") + WITHHELD + script)
    page = found.findings.site.pages[0]
    assert (page.height_px, page.is_whole, found.notes) == (3600, True, "")


def test_an_intro_that_never_ends_gets_a_note_and_no_length(study):
    found = study(INTRO.format("<p>Press any key to come into the bakery, where the ovens are warm.</p>") + WITHHELD)
    page = found.findings.site.pages[0]
    assert (page.is_whole, page.was_scrolled) == (False, False)
    assert "stays on its opening screen" in found.notes
    assert "long" not in advise(found.findings, Wish()).summary


def test_a_line_that_runs_loose_in_a_tall_section_is_a_marquee_of_words(study):
    line = f'<p style="width:3000px;font-size:60px;animation:slide 10s linear infinite">{"Fresh bread · " * 7}</p>'
    found = study(f'<style>{SLIDE}</style><section style="overflow:hidden">{line}<h2>Call us</h2></section>{SCREENS}')
    [marquee] = [effect for effect in found.findings.site.effects if effect.movement]
    assert (marquee.on, marquee.size_px, marquee.box[3] < 100) == ("text", 60, True)


def test_a_loader_that_opened_past_the_window_covers_nothing(study):
    hole = "polygon(evenodd, 0 0, 100% 0, 100% 100%, 0 100%, 0 0, 40% 40%, 60% 40%, 60% 60%, 40% 60%, 40% 40%)"
    sheet = f'<div style="height:100%;background:#111;clip-path:{hole}"></div>'
    found = study(f'{SCREENS}<div style="position:fixed;inset:0;scale:9;pointer-events:none">{sheet}</div>')
    assert found.pixels_of("#111111") < 1000
    assert {swatch.hex for swatch in found.findings.site.scheme.palette} >= set(COLORS)
