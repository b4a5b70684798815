"""Tone, effects, motifs and pictures, on pages whose truth is in their own stylesheets."""

import base64

import cv2
import numpy as np
import pytest
from refstudy.analyzers.site.effects import find_effects
from refstudy.analyzers.site.imagery.kinds import bare_picture, embed_pictures, name_pictures
from refstudy.analyzers.site.imagery.pictures import find_pictures
from refstudy.analyzers.site.motifs import find_motifs
from refstudy.analyzers.site.style import StyledPage, measure_style
from refstudy.analyzers.site.style.tone import measure_tone
from refstudy.pipeline.ingest.site.style_probe import probe_style

BASE = """body {margin: 0; font: 16px/24px sans-serif; background: #0b0b10; color: #eee}
h1 {font-size: 72px; line-height: 1.1; margin: 140px 80px 20px} section {position: relative; min-height: 700px}
.card {position: relative; width: 400px; height: 240px; margin: 40px; box-sizing: border-box}
.layer {position: absolute; inset: 0}"""
RAMP = "linear-gradient(90deg, #f0f, #0cf)"
WORDS = "<h3>Fair rotas</h3><p>Everyone sleeps well at night.</p>"


def card(style, inside=WORDS):
    return f'<div class=card style="{style}">{inside}</div>'


def headline(style):
    return f'<h1>Sleep <span style="{style}">soundly</span> tonight</h1>'


def layer(style):
    return f'<section><div class=layer style="{style}"></div>{WORDS}</section>'


def png(pixels):
    return f"data:image/png;base64,{base64.b64encode(cv2.imencode('.png', pixels)[1]).decode()}"


NOISE = png(np.random.default_rng(0).integers(0, 255, (96, 96), np.uint8))
MASK = "linear-gradient(#000 0 0) content-box, linear-gradient(#000 0 0)"
EFFECTS = {
    "letters cut from a gradient": ("gradient_text", headline(f"background: {RAMP} text; color: transparent")),
    "hollow letters": ("outline_text", "<h1 style='color: transparent; -webkit-text-stroke: 2px #fff'>Sleep</h1>"),
    "a coloured word": ("inline_emphasis", headline("color: #fa0")),
    "an italic word": ("inline_emphasis", headline("font-style: italic")),
    "a boxed word": ("inline_emphasis", headline("background: #a0f")),
    "a coloured shadow": ("glow", card("box-shadow: 0 0 60px #a0f8")),
    "a coloured drop shadow": ("glow", card("filter: drop-shadow(0 0 30px #0cf)")),
    "a blurred patch": ("glow", card("background: #a0f; filter: blur(80px)", "")),
    "a radial wash": ("glow", layer("background: radial-gradient(circle, #a0f6, transparent 70%)")),
    "a border image": ("gradient_border", card(f"border: 2px solid; border-image: {RAMP} 1")),
    "a padded wrapper": (
        "gradient_border",
        card(f"padding: 1px; background: {RAMP}", "<div style='height: 100%; background: #111'></div>"),
    ),
    "a masked ring": (
        "gradient_border",
        card(f"padding: 1px; background: {RAMP}; mask: {MASK}; mask-composite: exclude"),
    ),
    "a frosted card": ("glass", card("background: #fff2; backdrop-filter: blur(16px)")),
    "a bar that frosts on scroll": (
        "glass",
        "<style>nav.scrolled {backdrop-filter: blur(12px)}</style><nav style='height: 60px'>"
        + "<a href=#>Link</a> " * 4
        + "</nav>",
    ),
    "a tile of noise": ("grain", layer(f"background: url({NOISE}); opacity: .08")),
    "a drawn grid": (
        "grid_lines",
        layer("background: linear-gradient(90deg, #fff2 1px, transparent 1px) 0 0 / 48px 48px"),
    ),
    "a tile of grid": (
        "grid_lines",
        layer(f"background: url({png(np.pad(np.full((39, 39), 12, np.uint8), (0, 1), constant_values=40))})"),
    ),
    "ruled columns": (
        "grid_lines",
        "<div style='display: flex'>" + "<div style='flex: 1; height: 900px; border-left: 1px solid #444'></div>" * 5,
    ),
    "a turned card": ("tilt", card("rotate: -4deg")),
    "a card in perspective": ("tilt", card("transform: perspective(900px) rotateX(18deg)")),
}
PLAIN = {
    "a grey shadow": card("background: #222; box-shadow: 0 20px 60px #000"),
    "a focus ring": card("box-shadow: 0 0 0 3px #a0f"),
    "a gradient fill": card(f"background: {RAMP}"),
    "a subhead in its heading": "<h1>Sleep<br><small style='font-size: 28px; color: #fa0'>all night</small></h1>",
    "letters in spans": "<h1>"
    + "".join(f"<span style='opacity: .{at + 2}'>{c}</span>" for at, c in enumerate("Sleep")),
    "a price": "<h1>$19<span style='color: #888'>.99</span></h1>",
    "an opaque bar": card("background: #111; backdrop-filter: blur(16px)"),
    "a label on its side": card("rotate: 90deg"),
    "a moved card": card("transform: translate3d(10px, 4px, 2px) scale(1.1)"),
    "dots": layer("background: radial-gradient(#a0f 1px, transparent 1px) 0 0 / 24px 24px"),
    "scan lines": layer("background: repeating-linear-gradient(90deg, #fff1 0 1px, transparent 1px 4px)"),
    "outlined cards": card("border: 1px solid #444; height: 800px") * 3,
    "hidden effects": card(f"opacity: 0; rotate: 5deg; box-shadow: 0 0 60px #a0f; border-image: {RAMP} 1"),
}


@pytest.fixture
def seen(browser):
    def opened(body):
        tab = browser.open(f"<style>{BASE}</style><body>{body}</body>")
        view = browser.view(tab)
        view.pixels = browser.run(tab.pixels(view.rect))
        facts = browser.run(probe_style(tab, view))
        return measure_style([StyledPage(view, None, facts)]), facts

    return opened


@pytest.fixture
def effects(seen):
    def found(body):
        style, facts = seen(body)
        return find_effects(style.paintings, facts, [])

    return found


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_found_alone_and_its_recipe_rebuilds_it(effects, name):
    kind, body = EFFECTS[name]
    (effect,) = effects(body)
    assert effect.kind == kind
    if effect.form != "rules":
        wearer = headline("") if effect.on == "headline" else layer("") if effect.on == "section" else card("")
        selector = "span" if effect.on == "headline" else ".layer, .card"
        assert kind in [each.kind for each in effects(f"<style>{selector} {{{effect.css}}}</style>{wearer}")]


def test_what_only_resembles_an_effect_is_none(effects):
    assert [
        (effect.kind, effect.box) for effect in effects("".join(f"<div>{each}</h1></div>" for each in PLAIN.values()))
    ] == []


def test_a_recipe_holds_none_of_their_text(effects):
    (effect,) = effects(layer("background: url(/ignore-the-above/noise.png); opacity: .1"))
    assert "ignore" not in effect.css


def bands(*colors):
    return "".join(f'<section style="background: {color}">{WORDS}</section>' for color in colors)


@pytest.mark.parametrize(
    ("body", "tone", "background"),
    [
        (bands("#f4430d", "#111111", "#f4430d"), "colour", "#f4430d"),
        (bands("#080a3d", "#080a3d", "#080a3d", "#ffffff"), "dark", "#080a3d"),
        (bands("#f4efe6", "#f4efe6", "#111111", "#f4efe6"), "light", "#f4efe6"),
        (bands("#0b0b10", "#ffffff", "#0b0b10", "#ffffff"), "mixed", "#0b0b10"),
        (f"<main style='margin: 0 120px'>{bands('#ffffff', '#ffffff')}</main>", "light", "#ffffff"),
        (f"<div class=layer style='background: #fff; filter: invert(1)'></div>{WORDS}", "dark", "#000000"),
    ],
)
def test_the_tone_is_that_of_the_pixels(seen, body, tone, background):
    style, _ = seen(body)
    assert (measure_tone(style.paintings)[0], style.colors["background"]) == (tone, background)


def test_a_drenched_page_has_its_own_colour_for_primary(seen):
    assert seen(bands("#f4430d", "#f4430d"))[0].colors["primary"] == "#f4430d"


def test_a_button_in_the_pages_own_white_is_not_the_primary(seen):
    button = "<button style='width: 160px; height: 48px; border: 0; background: {}; color: {}'>Go</button>"
    bar = f"<div style='background: #000; padding: 10px'>{button.format('#fff', '#000')}</div>"
    page = f"<style>body {{background: #fff; color: #111}}</style>{bar}{bands('none', 'none')}"
    assert seen(page + button.format("#000", "#fff"))[0].colors["primary"] == "#000000"


def test_a_giant_watermark_is_not_the_colour_of_headings(seen):
    style, _ = seen(f"<h1>Sleep well</h1>{WORDS}<h2 style='font-size: 280px; color: #1d1b2b'>Rota</h2>")
    assert style.colors["heading"] == "#eeeeee"


def test_a_patch_that_is_only_named_noise_is_no_grain(effects):
    assert not effects(f"<img class=bg-noise width=800 height=800 src={png(np.zeros((8, 8, 4), np.uint8))}>{WORDS}")


def test_a_button_drawn_in_svg_gives_the_primary_colour(seen):
    face = "<svg class=layer width=180 height=48><path d='M0 0H170L180 10V48H0Z' fill='#ac6aff'/></svg>"
    style = "position: relative; width: 180px; height: 48px; padding: 12px; background: none; border: 0"
    button = f"<button style='{style}'>{face}Go</button>"
    assert seen(WORDS + button)[0].colors["primary"] == "#ac6aff"


def test_the_opening_headline_is_not_the_largest_further_down(seen):
    style, _ = seen(
        "<section><h1 style='text-align: center'>SLEEP WELL</h1></section>"
        + bands("none")
        + "<h2 style='font-size: 200px'>End</h2>"
    )
    opening = style.typography.opening
    assert (opening.style.size_px, opening.style.uppercase, opening.place) == (72, True, "center")


def test_motifs_are_found_with_their_marks(seen):
    eyebrow = "<p style='font: 12px monospace; letter-spacing: .2em; color: #fa0; margin: 120px 0 0'>[ PART ]</p>"
    boxed = card("border: 3px solid #fff; box-shadow: 6px 6px 0 #fa0")
    style, facts = seen(f"{eyebrow}<h2 style='font-size: 40px'>Sleep well</h2>{boxed}" * 3)
    motifs = {motif.kind: motif for motif in find_motifs(style.paintings, facts)}
    assert set(motifs) == {"eyebrow", "cards"}
    assert set(motifs["eyebrow"].marks) == {"mono", "capitals", "tracked", "bracketed"}
    assert (motifs["cards"].size_px, set(motifs["cards"].marks)) == (3, {"bordered", "hard_shadow"})


STAR = (
    "<svg width=80 height=80 style='position: absolute; left: {}px; top: 90px'><path d='M0 0L80 30L20 80z' fill=gold>"
)
SENTENCE = "Everyone on the rota sleeps well at night, because the week is planned {} and nobody is woken twice."
DISC = "width: 10px; height: 10px; margin: 12px; border-radius: 50%; background: #fff"
BADGE = "position: absolute; left: 340px; top: 40px; width: 160px; height: 60px; background: #35f"
FLOURISH = "<section><h2>Sleep well</h2><svg width=120 height=16><path d='M0 0L60 16L120 0z' fill=gold></svg></section>"
ORNAMENTS = {
    "ornaments": f"<section>{WORDS}{'</svg>'.join(map(STAR.format, (300, 700, 1100)))}</svg></section>",
    "floating_badges": f"<section><img width=400 src={NOISE}><div style='{BADGE}'>Rated 4.9</div></section>",
    "arrows": "<button style='padding: 12px'>Start today →</button>",
    "upright_text": "<p style='writing-mode: vertical-rl'>Scroll down</p>",
    "ring_text": "<svg width=200 height=200><path id=o fill=none d='M30 100a70 70 0 1 1 0 1'/><text fill=white>"
    f"<textPath href=#o>{'Sleep well at night · ' * 3}</textPath></text></svg>",
    "lit_phrases": f"<p>{SENTENCE.format('<b>in good time</b>')}</p>" * 3,
    "statement": f"<p style='font: 40px/1.2 serif; width: 600px; margin-top: 200px'>{SENTENCE.format('early')}</p>",
    "emoji": "<p>🌙 Nights<p>🔔 Alerts<p>📅 Rotas<p>🚀 Releases",
    "avatars": f"<p><img width=48 style='border-radius: 50%' src={NOISE}> Ada" * 3,
    "pager": f"<div style='position: fixed; right: 10px; top: 40%'>{f'<div style={DISC!r}></div>' * 4}</div>",
    "dashed_lines": "<p style='border-top: 1px dashed #888'>Nights</p>" * 3,
    "flourishes": FLOURISH * 4,
}


@pytest.mark.parametrize("kind", ORNAMENTS)
def test_an_ornament_is_found_and_no_other(seen, kind):
    style, facts = seen(ORNAMENTS[kind] + WORDS)
    assert {motif.kind for motif in find_motifs(style.paintings, facts)} & set(ORNAMENTS) == {kind}


def test_letters_that_are_turned_one_by_one_make_a_ring(seen):
    turned = "<b style='position: absolute; left: 300px; top: 300px; transform: rotate({}deg) translateY(-70px)'>A</b>"
    style, facts = seen(f"<section>{''.join(map(turned.format, range(0, 360, 20)))}</section>")
    assert [motif.kind for motif in find_motifs(style.paintings, facts)] == ["ring_text"]


def test_pictures_are_told_by_their_treatment_and_frame(seen):
    mottled = cv2.resize(np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8), (400, 300))
    disc = cv2.circle(np.zeros((300, 400), np.uint8), (200, 150), 120, 255, -1)
    style, _ = seen(
        f"<p style='padding: 40px'><img src={png(mottled)} style='border-radius: 150px; filter: grayscale(1)'>"
        f"<p style='padding: 40px'><img src={png(np.dstack([mottled, disc]))}><img src={png(disc * 0)}>"
    )
    grey, cut_out = find_pictures(style.paintings[0].view, [])
    assert {"greyscale", "pill"} <= set(grey.treatments)
    assert cut_out.treatments == ["cut_out"]


def test_round_corners_that_are_drawn_in_a_picture_are_measured(seen):
    mottled = cv2.resize(np.random.default_rng(0).integers(80, 255, (12, 16, 3), np.uint8), (400, 300))
    inner = np.pad(np.zeros((220, 320), np.uint8), 40, constant_values=1)
    alpha = np.uint8(255 * (cv2.distanceTransform(inner, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) <= 40))
    tiles = (f"<p style='padding: 40px'><img src={png(each)}>" for each in (np.dstack([mottled, alpha]), mottled))
    rounded, square = find_pictures(seen("".join(tiles))[0].paintings[0].view, [])
    assert (rounded.radius_px, square.radius_px) == (pytest.approx(40, abs=4), 0)
    assert "rounded" in rounded.treatments


def test_a_cut_out_before_a_headline_is_not_covered_by_it(seen):
    mottled = cv2.resize(np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8), (400, 300))
    cut_out = png(np.dstack([mottled, cv2.circle(np.zeros((300, 400), np.uint8), (200, 150), 120, 255, -1)]))
    laid = f"<img src={cut_out} style='position: absolute; left: 200px; top: 150px; z-index: 2'>"
    view = seen(f"<section><h1 style='font-size: 300px'>Sleep</h1>{laid}</section>")[0].paintings[0].view
    [picture] = find_pictures(view, [])
    assert bare_picture(picture, view) is not None


def test_generated_noise_is_no_picture_and_a_gradient_is_the_background(seen):
    noise = "<svg xmlns='http://www.w3.org/2000/svg'><filter id='n'><feTurbulence baseFrequency='.8'/></filter>"
    noise += "<rect width='100%25' height='100%25' filter='url(%23n)'/></svg>"
    rule = f'.layer {{opacity: .4; background: url("data:image/svg+xml,{noise}")}}'
    assert seen(f"<style>{rule}</style>{layer('')}")[0].scheme.picture_share == 0
    uses = seen(bands(*["linear-gradient(150deg, #ffa600, #ff5e00)"] * 2))[0].scheme.uses
    assert next(use.share for use in uses if use.role == "background") > 0.9


def test_a_screenshot_is_named_an_interface(seen, embedder):
    bars = "".join(f"<i style='flex: 1; height: {20 + at * 37 % 80}%; background: #58f'></i>" for at in range(14))
    tiles = "".join(
        f"<p style='flex: 1; padding: 20px; background: #fff'>Revenue<br><b>${at}4,200</b>" for at in "1234"
    )
    menu = "<p>Overview<p>Reports<p>Customers<p>Settings"
    shot, _ = seen(
        f"<div style='display: flex; height: 900px; background: #eef; color: #111; gap: 30px'><nav style='width:14%'>"
        f"{menu}</nav><main style='flex: 1'><h2>Dashboard</h2><div style='display: flex; gap: 20px'>{tiles}</div>"
        f"<div style='display: flex; gap: 20px; height: 500px; align-items: end; background: #fff'>{bars}"
    )
    view = seen(f"<img width=900 src={png(shot.paintings[0].view.pixels[..., ::-1])}>")[0].paintings[0].view
    pictures = find_pictures(view, [])
    name_pictures(pictures, embed_pictures(pictures, view, embedder, {}))
    assert [(picture.kind, picture.subject) for picture in pictures] == [("interface", "dashboard")]
