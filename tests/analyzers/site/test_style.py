"""Colours, type and spacing of pages whose truth is in their own stylesheets."""

import pytest
from refstudy.analyzers.site.style import StyledPage, measure_style
from refstudy.pipeline.browser.tab import PHONE_PX
from refstudy.pipeline.ingest.site.style_probe import probe_style

SENTENCE = "A plain sentence that is long enough to be taken for running text on any page. "
PROSE = f"<p>{SENTENCE * 4}</p>" * 3
BASE = """body {margin: 0; font: 16px/24px Georgia, serif; color: #222}
.btn {display: inline-block; padding: 12px 24px; color: #fff; text-decoration: none}"""


@pytest.fixture
def styled(browser):
    def opened(rules, body, *, phone=False):
        tab = browser.open(f"<style>{BASE} {rules}</style><body>{body}</body>")
        desktop = browser.view(tab)
        facts = browser.run(probe_style(tab, desktop))
        return StyledPage(desktop, browser.view(tab, PHONE_PX) if phone else None, facts)

    return opened


def button(fill, classes=""):
    return f'<a href="#" class="btn {classes}" style="background: {fill}">Press this</a> '


BRAND = button("#0a7d55")
PRIMARIES = {
    "a header": (f'<header style="background: #c2185b; height: 90px"></header>{BRAND}', "#0a7d55"),
    "status buttons": (button("#dc3545", "btn-danger") * 5 + BRAND, "#0a7d55"),
    "sign-in buttons": (button("#1877f2", "facebook") * 3 + BRAND, "#0a7d55"),
    "highlighted code": ("<pre>" + '<span style="color: #d73a49">let</span> ' * 200 + f"</pre>{BRAND}", "#0a7d55"),
    "navy text": (
        '<h2 style="color: #0a2540"><a href="#" style="color: inherit">Title</a></h2>' * 20 + BRAND,
        "#0a7d55",
    ),
    "a disabled twin": (f'<span style="opacity: .5">{BRAND * 3}</span>{BRAND}', "#0a7d55"),
    "two blues that look alike": (
        button("#30799c") + '<a href="#" style="color: #2878a2">Read on</a> ' * 3 + button("#ff9c34") * 3,
        "#30799c",
    ),
    "oklch": (button("oklch(0.62796 0.25768 29.234)"), "#ff0000"),
    "monochrome": (button("#111") + '<b style="color: #16a34a">New</b>', "#111111"),
    "links alone": ('<a href="#" style="color: hsl(210 100% 40%)">Read on</a>', "#0066cc"),
    "no accent": ("", "#222222"),
}


@pytest.mark.parametrize("case", PRIMARIES)
def test_the_primary_colour(styled, case):
    body, primary = PRIMARIES[case]
    assert measure_style([styled("", body + PROSE)]).scheme.by_role["primary"] == primary


def test_a_custom_property_breaks_a_tie_but_paints_nothing(styled):
    rules = ":root {--primary: 210 100% 40%; --brand: #ff00ff}"
    assert measure_style([styled(rules, BRAND + button("#06c"))]).scheme.by_role["primary"] == "#0066cc"


def test_the_entry_page_outvotes_the_rest(styled):
    entry, other = styled("", BRAND + PROSE), styled("body {font-family: Verdana}", button("#06c") + PROSE)
    style = measure_style([entry, *[other] * 4])
    assert (style.scheme.by_role["primary"], style.typography.fonts["body"]) == ("#0a7d55", "Georgia")


def test_colours_are_composited_as_painted(styled):
    layer = '<div style="position: absolute; inset: 0; background: rgb(0 0 0 / .8)"></div>'
    words = f'<div style="position: relative; color: rgb(255 255 255 / .6)">{SENTENCE}</div>'
    scheme = measure_style([styled("", f'<div style="position: relative; height: 300px">{layer}{words}</div>')]).scheme
    assert [(pair.text, pair.background, pair.passes) for pair in scheme.pairs] == [("#adadad", "#333333", True)]
    assert {swatch.hex: swatch.share for swatch in scheme.palette} == pytest.approx(
        {"#ffffff": 2 / 3, "#333333": 1 / 3}, abs=0.01
    )


def test_text_on_a_picture_takes_its_ground_from_the_pixels(styled):
    picture = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='9999' fill='navy'/></svg>"
    page = styled(f'div {{height: 450px; color: #fff; background: url("{picture}")}}', f"<div>{SENTENCE}</div>")
    scheme = measure_style([page]).scheme
    assert (scheme.pairs[0].background, round(scheme.picture_share, 1)) == ("#000080", 0.5)


def test_the_browsers_dark_canvas(styled):
    scheme = measure_style([styled(":root {color-scheme: dark} body {color: #eee}", PROSE)]).scheme
    assert (scheme.dark, scheme.by_role["background"], scheme.by_role["text"]) == (True, "#121212", "#eeeeee")


def test_an_empty_page_still_has_its_roles(styled):
    style = measure_style([styled("", "")])
    assert set(style.scheme.by_role) == {"primary", "background", "text"}
    assert (set(style.typography.fonts), style.breakpoints_px) == ({"body", "heading"}, [])


def test_gradients_are_rebuilt(styled):
    rules = "div {height: 200px; background: linear-gradient(to right, color(srgb 1 0 0) 10%, rgb(0 0 255 / .5))}"
    (gradient,) = measure_style([styled(rules, "<div></div>")]).scheme.gradients
    assert (gradient.css, gradient.on) == ("linear-gradient(90deg, #ff0000 10%, #0000ff80)", "section")


def test_type_roles_and_scale(styled):
    rules = """h1, h2, h3 {font-family: "__Inter_a1b2c3", sans-serif} h1 {font-size: 31.25px; letter-spacing: -.02em}
    h2 {font-size: 25px} h3 {font-size: 20px} p {width: 60ch; font-family: "Courier New", monospace}
        i {font-family: FontAwesome}
    @media (max-width: 600px) {h1 {font-size: 28px}}"""
    body = f"<h1>One</h1><h2>Two</h2><h3>Three</h3>{PROSE}<i>{'x ' * 900}</i>"
    typography = measure_style([styled(rules, body, phone=True)]).typography
    styles = {style.role: style for style in typography.styles}
    assert typography.fonts == {"body": "Courier New", "heading": "Inter"}
    assert (styles["h1"].phone_size_px, styles["h1"].tracking_em, styles["body"].line_height_px) == (28, -0.02, 24)
    assert styles["body"].line_characters == pytest.approx(60, abs=3)
    assert (typography.scale.sizes_px, typography.scale.ratio) == ([16, 20, 25, 31.2], 1.25)
    assert [(face.family, face.substitute) for face in typography.faces] == [
        ("Courier New", "Courier Prime"),
        ("Inter", None),
    ]


def test_spacing(styled):
    rules = """main {max-width: 1120px; margin: auto; padding: 64px 0; display: grid; gap: 32px; grid: auto / 1fr 1fr}
    p {margin: 16px 0} .btn {padding: 8px 24px; border-radius: 99em} hr {border: 0; border-radius: calc(5% + 1px)}
    article {padding: 24px; border: 1px solid #ddd; border-radius: 12px; box-shadow: 0 0 #0000, 0 4px 8px #0003}"""
    spacing = measure_style([styled(rules, f"<main>{f'<article>{PROSE}</article>' * 4}<p>{BRAND}</main>")]).spacing
    assert (spacing.base_px, spacing.scale_px, spacing.containers_px) == (8, [8, 16, 24, 32, 64], [1120])
    assert [(radius.px, radius.on) for radius in spacing.radii] == [(12, ["cards"]), (9999, ["buttons"])]
    assert [(border.px, border.color) for border in spacing.borders] == [(1, "#dddddd")]
    assert [shadow.css for shadow in spacing.shadows] == ["0px 4px 8px 0px #00000033"]


def test_a_face_for_one_headline_is_a_display_face(styled):
    html = (
        "<h1 style='font:96px Impact'>Big news</h1>" + "<h2 style='font:28px Georgia'>Part</h2><p>Some words.</p>" * 3
    )
    fonts = measure_style([styled("", html)]).typography.fonts
    assert (fonts["display"], fonts["heading"]) == ("Impact", "Georgia")


def test_a_large_figure_is_no_heading(styled):
    entry = styled("", f"<h1 style='font-size: 56px'>Big news</h1><h2>Part</h2>{PROSE}")
    figures = "".join(f"<{tag} style='font-size: 80px'>{text}</{tag}>" for tag, text in (("h2", "$49"), ("p", "4.5k")))
    styles = measure_style([entry, styled("", figures * 3 + PROSE)]).typography.styles
    assert [(style.role, style.size_px) for style in styles] == [("display", 56), ("h2", 24), ("body", 16)]


def test_a_gradient_that_is_clear_throughout_is_none(styled):
    rules = "div {height: 200px; background: linear-gradient(#fff0, transparent)}"
    assert measure_style([styled(rules, "<div></div>")]).scheme.gradients == []
