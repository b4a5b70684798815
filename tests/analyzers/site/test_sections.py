from math import cos, pi, sin

import pytest
from refstudy.analyzers.site.components import probes_of
from refstudy.analyzers.site.sections import find_sections
from refstudy.analyzers.site.sections.bands import MAX_BANDS
from refstudy.analyzers.site.sections.bento import with_bento

from fixtures import section_pages as pages
from fixtures.section_pages import SENTENCE, band, bar, button, div, document, footer, heading, hero, links, title

PHONE_PX = (390, 844)
LANDING_ROLES = "nav hero logos features stats steps testimonials pricing team posts faq cta form footer"
PARAGRAPHS = f"<p>{SENTENCE * 3}</p>" * 3


def sections_of(browser, html):
    tab = browser.open(html, pages.PICTURES)
    return find_sections(browser.view(tab), browser.view(tab, PHONE_PX))


def roles(sections):
    return " ".join(section.role for section in sections)


def kinds(holder):
    return [part.kind for part in holder.parts]


@pytest.fixture(scope="module")
def landing(shared_browser):
    return sections_of(shared_browser, pages.landing_page())


@pytest.fixture(scope="module")
def by_role(landing):
    return {section.role: section for section in landing}


def test_roles_need_neither_tags_nor_names(landing):
    assert roles(landing) == LANDING_ROLES


def test_roles_need_no_english(browser):
    html = pages.landing_page(
        "フェリーは夜明けに北の桟橋を出て、市場が開く前に島に着きます。", "自転車は持ち込めますか？", "ja"
    )
    assert roles(sections_of(browser, html)) == LANDING_ROLES


@pytest.mark.parametrize("width", ["desktop", "phone"])
def test_sections_tile_the_page(landing, width):
    boxes = [getattr(section, width).box for section in landing]
    assert [top for _, top, _, _ in boxes[1:]] == pytest.approx([top + tall for _, top, _, tall in boxes[:-1]], abs=1)


def test_a_hero_can_be_rebuilt(by_role):
    section = by_role["hero"]
    assert kinds(section) == ["eyebrow", "headline", "subhead", "button", "picture"]
    assert (section.parts[3].fill, section.parts[3].radius_px) == ("#c2410c", 6)
    assert (section.desktop.columns, section.desktop.container_px, section.desktop.align) == (2, 1100, "left")
    assert section.picture_treatment == "3:2, 16 px corners, right of the text"
    assert section.reflow == [
        "2 columns stack into 1",
        "the picture moves below the text",
        "the headline shrinks from 64 px to 36 px",
    ]


def test_cards_are_measured(by_role):
    section = by_role["features"]
    (cards,) = section.items
    assert (cards.count, cards.columns, cards.width_px, cards.gap_px) == (3, 3, 345, 32)
    assert (cards.fill, cards.bordered, cards.shadowed, cards.radius_px) == ("#f1f5f9", True, False, 12)
    assert kinds(cards) == ["icon", "headline", "text"]
    assert (section.ground.color, section.desktop.padding_bottom_px, section.phone.side_px) == ("#fff7ed", 80, 24)


def test_questions_and_answers_with_no_box_round_each_pair_are_items(by_role):
    (questions,) = by_role["faq"].items
    assert (questions.count, kinds(questions)) == (4, ["headline", "text"])


def test_a_panel_is_not_the_ground(by_role):
    section = by_role["cta"]
    assert (section.ground.color, section.panel.ground.color, section.panel.radius_px) == ("#ffffff", "#0c4a6e", 24)


def test_a_bar_folds_on_a_phone(by_role):
    assert [(part.kind, part.count) for part in by_role["nav"].parts] == [("logo", 1), ("link", 4)]
    assert by_role["nav"].reflow == ["the links fold behind a menu button"]


@pytest.mark.parametrize(("position", "pinned"), [("fixed", True), ("absolute", False)])
def test_a_clear_bar_over_a_washed_picture(browser, position, pinned):
    backdrop = pages.picture("sea", 10, 10, "position: absolute; inset: 0; width: 100%; height: 100%")
    wash = div(style="position: absolute; inset: 0; background: rgba(0, 0, 0, 0.5)")
    words = band(div("Cross the sound", name="q5"), button("Book"), style="position: relative; padding: 200px 0")
    top = bar(style=f"position: {position}; inset: 0 0 auto; z-index: 1")
    nav, first, _ = sections_of(
        browser, document(top, div(backdrop, wash, words, style="position: relative"), footer())
    )
    assert (nav.role, nav.pinned, nav.overlays_next, nav.ground.clear) == ("nav", pinned, True, True)
    assert (first.role, first.desktop.box[1], kinds(first)) == ("hero", 0, ["headline", "button"])
    assert (first.ground.kind, first.ground.dark, first.ground.css) == ("picture", True, "#00000080")


def test_a_heading_joins_the_grid_in_its_sibling_and_dividers_are_no_sections(browser):
    wave = '<svg width="100%" height="80" style="display: block"><rect width="100%" height="80"/></svg>'
    chat = div(button("Chat"), style="position: fixed; right: 20px; bottom: 20px")
    html = document(bar(), hero(), wave, band(heading("Alpha")), band(pages.features()), "<hr>", footer(), chat)
    sections = sections_of(browser, html)
    assert roles(sections) == "nav hero features footer"
    assert (kinds(sections[2]), sections[2].items[0].count) == (["headline"], 3)


def test_rows_that_swap_sides(browser):
    words, picture = div(title("Deck"), div(SENTENCE)), pages.picture("deck", 534, 300)
    rows = [pages.grid(cells) for cells in ([words, picture], [picture, words], [words, picture])]
    section = sections_of(browser, document(bar(), hero(), band(heading("Alpha"), *rows), footer()))[2]
    assert (section.role, section.items[0].count, section.items[0].alternating) == ("features", 3, True)
    assert section.reflow == ["each item's picture moves below the text"]


def test_a_call_to_action_inside_the_footer(browser):
    ending = f"<footer>{band(heading('Sail with us'), button('Book'))}{footer()}</footer>"
    assert roles(sections_of(browser, document(bar(), hero(), ending))) == "nav hero cta footer"


def test_a_manual_is_one_content_beside_its_sidebar(browser):
    chapters = f"<section><h2>Tides</h2>{PARAGRAPHS}<pre>tide --at noon</pre></section>" * 6
    menu = div(links(*"ABCDEFGH"), style="flex: 0 0 240px")
    body = div(menu, div("<h1>Manual</h1>", chapters, style="max-width: 760px"), style="display: flex")
    sections = sections_of(browser, document(bar(), body, footer()))
    assert roles(sections) == "nav sidebar content footer"
    assert (sections[2].desktop.box[0], sections[2].items) == (240, [])


def test_a_long_article_is_one_content(browser):
    article = div(f"<h2 style='margin-top: 64px'>Tides</h2>{PARAGRAPHS}" * 6, style="max-width: 700px; margin: auto")
    assert roles(sections_of(browser, document(bar(), hero(), article, footer()))) == "nav hero content footer"


def test_a_dashboard_is_one_content(browser):
    tiles = pages.grid(pages.card(div("Sales"), title(f"${figure}")) for figure in (120, 340, 560, 780))
    chart = pages.card(title("Takings"), "<canvas width=900 height=300></canvas>")
    assert roles(sections_of(browser, document(bar(), band(title("Today"), tiles), band(chart)))) == "nav content"


def test_a_slide_fills_the_window(browser):
    slide = div(
        div("Tides", name="q5"), div(SENTENCE), style="position: fixed; inset: 0; padding: 20%; background: #111"
    )
    (section,) = sections_of(browser, document(slide))
    assert (section.role, section.desktop.box, section.ground.color) == ("hero", (0, 0, 1440, 900), "#111111")


def test_a_page_built_anew_for_a_phone_is_matched_by_its_words(browser):
    tab = browser.open(document(bar(), hero(), band(heading("Alpha"), pages.features()), footer()), pages.PICTURES)
    desktop = browser.view(tab)
    browser.run(tab.send("Runtime.evaluate", expression="document.body.innerHTML += ''"))
    phone = browser.view(tab, PHONE_PX)
    assert desktop.elements[-1].node_id != phone.elements[-1].node_id
    assert find_sections(desktop, phone)[2].reflow == ["3 columns stack into 1"]


def test_what_a_phone_hides_has_no_layout_there(browser):
    hiding = "<style>@media (max-width: 600px) { .r1 { display: none } }</style>"
    sections = sections_of(browser, document(hiding, bar(), hero(), div(pages.logo_wall(), name="r1"), footer()))
    assert [section.role for section in sections if not section.phone] == ["logos"]


def test_an_endless_page_without_pixels_has_a_bounded_number_of_sections(browser):
    bands = (band(heading("Alpha"), button("Go"), style=f"background: hsl({hue} 50% 90%)") for hue in range(0, 360, 6))
    view = browser.run(browser.open(document(*bands)).view())
    assert len(find_sections(view, None)) == MAX_BANDS


def test_an_empty_page_has_no_sections(browser):
    assert sections_of(browser, document()) == []


def test_two_like_sections_stay_two_and_a_bare_notice_is_the_footer(browser):
    twin = band(heading("Alpha"), pages.features())
    html = document(bar(), hero(), twin, twin, div("© Skerry", style="text-align: center"))
    assert roles(sections_of(browser, html)) == "nav hero features features footer"


def test_a_row_of_links_below_the_hero_is_the_navigation(browser):
    menu = "<nav style='display:flex;gap:32px;padding:24px'>" + "<a href=#>Chapter</a>" * 4 + "</nav>"
    below = f"<section style='padding:96px'><h2>Story</h2>{PARAGRAPHS}</section>" * 3
    opening = "<header style='padding:200px'><h1 style='font-size:64px'>Far away</h1><p>A short journey.</p></header>"
    assert roles(sections_of(browser, opening + menu + below)).startswith("hero nav")


def test_a_large_box_inside_a_section_is_a_panel(browser):
    mock_up = "<div style='width:700px;height:400px;margin:auto;background:#101828;color:#fff'>npm start</div>"
    first = sections_of(browser, f"<section style='padding:80px'><h1>Ship it today</h1>{mock_up}</section>")[0]
    assert [(part.box[2:], part.fill) for part in first.parts if part.kind == "panel"] == [((700, 400), "#101828")]


def test_a_heading_outside_the_container_does_not_widen_it(browser):
    content = div(heading("Alpha"), div(pages.features(), name="q1"), name="q0", style="background: #eee")
    assert sections_of(browser, document(bar(), hero(), content, footer()))[2].desktop.container_px == 1100


def between(browser, *sections):
    return sections_of(browser, document(bar(), hero(), *sections, footer()))[2:-1]


def cells(*spans):
    card = "padding: 24px; min-height: 200px; background: #eee; grid-area: span {1} / span {0}"
    boxes = (div(title("Deck"), div(SENTENCE), style=card.format(*span)) for span in spans)
    return band(heading("Alpha"), div(*boxes, style="display: grid; gap: 20px; grid-template-columns: repeat(3, 1fr)"))


@pytest.mark.parametrize("spans", [[(2, 1), (1, 1), (1, 1), (2, 1)], [(2, 2), (1, 1), (1, 1)]])
def test_a_bento_grid_gives_each_cell_its_span(browser, spans):
    sections = between(browser, cells(*spans))
    (items,) = sections[0].items
    assert [(cell.column_span, cell.row_span) for cell in items.cells] == spans
    assert (items.arrangement, items.columns, items.gap_px, items.width_px) == ("bento", 3, 20, 353)
    assert [effect.kind for effect in with_bento([], [sections])] == ["bento"]


@pytest.mark.parametrize("spans", [[(1, 1)] * 5, [(1, 1)] * 3 + [(3, 1)]])
def test_equal_cards_are_no_bento(browser, spans):
    assert with_bento([], [between(browser, cells(*spans))]) == []


def test_a_carousel_and_a_ring_are_no_columns(browser):
    slides = (div(pages.picture("deck", 600, 300), title("Deck"), style="flex: none") for _ in range(4))
    track = div(*slides, style="display: flex; gap: 40px; overflow: hidden")
    places = (f"left: {500 + 200 * cos(at * pi / 4)}px; top: {200 + 200 * sin(at * pi / 4)}px" for at in range(8))
    icons = (pages.picture("app", 56, 56, f"position: absolute; {place}") for place in places)
    ring = div(*icons, style="position: relative; height: 460px")
    first, second = between(browser, band(heading("Alpha"), track), band(heading("Beta"), ring))
    assert (first.items[0].arrangement, second.items[0].arrangement, second.items[0].columns) == ("carousel", "free", 1)


def test_a_mock_up_is_a_picture_and_supplies_no_role_or_component(browser):
    dots = div(
        *[div(style="width: 10px; height: 10px; border-radius: 50%; background: red")] * 3, style="display: flex"
    )
    inside = (dots, "<input><input>", "<button style='background: #0f0; padding: 12px'>Send</button>")
    window = div(*inside, style="height: 320px; padding: 16px; background: #101828")
    html = document(bar(), hero(), band(pages.grid([div(heading("Alpha"), div(SENTENCE)), window])), footer())
    view = browser.view(browser.open(html, pages.PICTURES))
    section = find_sections(view, None)[2]
    assert section.role != "form"
    assert [(part.kind, part.mock_up) for part in section.parts if not part.words] == [("picture", True)]
    components = [probe.component for probe in probes_of(view) if probe.component]
    assert not any(one.kind == "input" or one.fill == "#00ff00" for one in components)


def test_a_glow_is_no_picture_and_one_background_has_no_edges(browser):
    glow = pages.picture("glow", 500, 300, "filter: blur(80px); margin: auto")
    twin = band(heading("Alpha"), pages.features())
    wash = "<style>body { background: linear-gradient(#fff, #88f) }</style>"
    dark = band(heading("Beta"), button("Go"), style="background: #000; color: #fff")
    first, second, third = between(browser, wash, band(heading("Alpha"), div(SENTENCE), glow), twin, dark)
    assert (first.pictures, second.edge < 1.2, third.edge > 15) == (None, True, True)


def test_a_card_beside_the_headline_is_no_sidebar_nor_a_boxed_word_a_panel(browser):
    word = "<span style='display: inline-block; background: #000; padding: 40px'>sail</span>"
    card = f"<aside style='flex: 0 0 300px; height: 560px; background: #111'>{links(*'ABCD')}</aside>"
    opening = band(div(f"<h1 style='font-size: 150px; flex: 1'>Now {word}</h1>", card, style="display: flex"))
    sections = sections_of(browser, document(bar(), opening, *[band(heading("Alpha"), pages.features())] * 3, footer()))
    assert roles(sections).startswith("nav hero features")
    assert [part.box[2] for part in sections[1].parts if part.kind == "panel"] == [300]


def test_a_headline_set_line_by_line_is_one_and_a_price_is_its_large_figure(browser):
    lines = div(*(div(line, name="q5") for line in ("Cross", "the sound", "today")))
    price = div("<span style='font-size: 48px'>$9</span> /month")
    first = sections_of(browser, document(bar(), band(lines, price, button("Book")), footer()))[1]
    assert first.wording[0].text == "Cross the sound today"
    assert 48 in [part.size_px for part in first.parts]


def test_buttons_are_read_as_painted(browser):
    path = '<path d="M0 0h140v30l-14 14H0z" fill="#73f"/>'
    shape = f'<svg style="position: absolute; inset: 0" width="140" height="44">{path}</svg>'
    drawn = f'<a href="#" style="position: relative; display: block; width: 140px; height: 44px">{shape}Book</a>'
    toggle = "<button style='background: #222; color: #000; padding: 12px'>Small</button>"
    view = browser.view(browser.open(document(band(heading("Alpha"), drawn, toggle))))
    assert [(probe.component.variant, probe.component.fill) for probe in probes_of(view)] == [("primary", "#7733ff")]


def test_the_card_that_stands_out_and_a_staggered_gallery(browser):
    plans = (div(title("Deck"), div(SENTENCE), name="q7", style=f"border-color: {color}") for color in ("", "red", ""))
    works = (div(pages.picture("work", 500, 400), style=f"padding-top: {drop}px") for drop in (0, 160, 0, 160))
    gallery = div(*works, style="display: grid; grid-template-columns: 1fr 1fr; gap: 32px")
    first, second = between(browser, band(heading("Alpha"), pages.grid(plans)), band(heading("Beta"), gallery))
    assert [(one.items[0].highlighted, one.items[0].staggered) for one in (first, second)] == [(1, False), (None, True)]


def test_a_row_of_labelled_stops_is_no_logo_wall(browser):
    names = ("Board", "Cast off", "Narrows", "Light", "Sound", "Harbour", "Land")
    stops = (div(div(name), div("on time"), style="font-size: 12px; text-align: center") for name in names)
    row = div(*stops, style="display: flex; justify-content: space-between")
    assert "logos" not in roles(sections_of(browser, document(bar(), hero(), band(row), band(PARAGRAPHS), footer())))
