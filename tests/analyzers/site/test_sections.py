import pytest
from refstudy.analyzers.site.sections import find_sections
from refstudy.analyzers.site.sections.bands import MAX_BANDS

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


def test_a_mock_up_inside_a_section_is_a_panel(browser):
    mock_up = "<div style='width:700px;height:400px;margin:auto;background:#101828;color:#fff'>npm start</div>"
    first = sections_of(browser, f"<section style='padding:80px'><h1>Ship it today</h1>{mock_up}</section>")[0]
    assert [(part.box[2:], part.fill) for part in first.parts if part.kind == "panel"] == [((700, 400), "#101828")]


def test_a_heading_outside_the_container_does_not_widen_it(browser):
    content = div(heading("Alpha"), div(pages.features(), name="q1"), name="q0", style="background: #eee")
    assert sections_of(browser, document(bar(), hero(), content, footer()))[2].desktop.container_px == 1100
