"""What is asked of the live page."""

from PIL import ImageFont
from refstudy.analyzers.site.style import StyledPage, measure_style
from refstudy.pipeline.ingest.site.style_probe import probe_style

from fixtures.servers import Reply


def sheet(rules):
    return Reply(rules.encode(), headers={"Content-Type": "text/css"})


def block(width_px):
    return f"@media (min-width: {width_px}px) {{ p {{ margin: 0 }} }}"


def measured(browser, tab):
    view = browser.view(tab)
    return measure_style([StyledPage(view, None, browser.run(probe_style(tab, view)))])


def test_queries_are_found_in_every_kind_of_sheet(browser):
    html = f"""<style>@import "a.css"; @layer base {{ p {{ @media (width >= 40rem) {{ color: red }} }} }}</style>
    <link rel="stylesheet" href="b.css" media="(max-width: 799px)"><p>Words</p>
    <div><template shadowrootmode="open"><style>{block(900)}</style><p>Inside</p></template></div>
    <script>const made = new CSSStyleSheet(); made.replaceSync("{block(1000)}"); document.adoptedStyleSheets = [made];
    Array.prototype.find = Map = null</script>"""
    tab = browser.open(html, {"/a.css": sheet(block(500)), "/b.css": sheet("p { color: blue }")})
    assert measured(browser, tab).breakpoints_px == [500, 640, 800, 900, 1000]


def test_sheets_that_scripts_may_not_read(browser):
    # A sandboxed page has no origin, so every sheet is another origin's.
    html = b'<!doctype html><link rel="stylesheet" href="a.css"><link rel="stylesheet" href="gone.css"><p>Words'
    routes = {
        "/": Reply(html, headers={"Content-Type": "text/html", "Content-Security-Policy": "sandbox allow-scripts"}),
        "/a.css": sheet(f'@import url("b.css"); {block(600)}'),
        "/b.css": sheet(f'@import "a.css"; {block(900)}'),
    }
    tab = browser.open("", routes)
    assert browser.run(tab.page.evaluate("() => { try { document.styleSheets[0].cssRules } catch { return true } }"))
    assert measured(browser, tab).breakpoints_px == [600, 900]


def test_the_face_declared_and_the_face_rendered(browser):
    html = """<style>@font-face { font-family: House; src: url(house.ttf) }
    p { font-family: Absent, House, serif } h1 { font-family: Gotham, sans-serif }</style><h1>Title</h1><p>Some words"""
    tab = browser.open(html, {"/house.ttf": Reply(ImageFont.load_default(12).font_bytes)})
    browser.run(tab.page.evaluate("document.fonts.ready.then(() => {})"))
    house, gotham = measured(browser, tab).typography.faces
    assert (house.family, house.shipped, house.host, house.rendered) == ("House", True, None, "Aileron")
    assert (gotham.family, gotham.shipped, gotham.substitute) == ("Gotham", False, "Montserrat")
    assert gotham.rendered not in (None, "Gotham")


def test_a_family_is_its_font_face_in_any_letter_case(browser):
    html = """<style>@font-face { font-family: HouseRoman; src: url(house.ttf) }
    h1 { font: 300px houseroman, serif } p { font-family: HOUSEROMAN }</style><h1>Quiet garden days</h1><p>Words"""
    tab = browser.open(html, {"/house.ttf": Reply(ImageFont.load_default(12).font_bytes)})
    browser.run(tab.page.evaluate("document.fonts.ready.then(() => {})"))
    [face] = measured(browser, tab).typography.faces
    assert (face.family, face.shipped, face.face_class) == ("HouseRoman", True, "sans")


def test_an_unknown_web_font_is_classed_by_its_glyphs_and_not_its_name(browser):
    html = """<style>@font-face { font-family: "House Roman"; src: url(house.ttf) }
    h1 { font: 300px "House Roman", serif }</style><h1>Quiet garden days</h1>"""
    tab = browser.open(html, {"/house.ttf": Reply(ImageFont.load_default(12).font_bytes)})
    browser.run(tab.page.evaluate("document.fonts.ready.then(() => {})"))
    [face] = measured(browser, tab).typography.faces
    assert (face.licence, face.face_class, face.substitute) == ("unknown", "sans", "Aileron")
