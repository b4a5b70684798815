"""Advice on a document's margins, columns, recurring layouts and running elements."""

from ..advice import Advice
from ..color_math import distance
from ..models.document import PageRole, RecurringLayout, RunningElement
from ..phrasing import listed, percent, sentence, with_article
from ..site.color_names import color_name, color_names
from .wording import ALIGNS, Wording, pages_at, pt

_MOST_LAYOUTS = 7
_PLAIN_DISTANCE = 8  # in OKLab, times 100: a fainter band is not what one remembers
_NOUNS: dict[PageRole, str] = {
    "cover": "the cover", "divider": "dividers", "statement": "statements", "text": "text {}s",
    "text_and_picture": "{}s with a picture", "picture": "picture {}s", "chart": "charts", "closing": "the last {}",
}  # fmt: skip
_SIDES = {
    "right": "text at the left, a picture or example at the right",
    "left": "a picture or example at the left, text at the right",
    "bottom": "text above, a picture or example below",
    "top": "a picture above, text below",
}


def advise_on_layout(terms: Wording, advice: Advice) -> None:
    _grid(terms, advice)
    layouts = [each for each in terms.document.layouts if each.role in _NOUNS]
    kept = [each for each in layouts if len(each.pages) > 1 or each.role in ("cover", "chart") or len(layouts) == 1]
    most = sorted(kept, key=lambda each: (each.role != "cover", -len(each.pages)))[:_MOST_LAYOUTS]
    for layout in (each for each in kept if each in most):
        _layout(layout, terms, advice)
    _page_kinds(terms, advice)
    _bands(terms, advice)
    _furniture(terms, advice)
    _cards(terms, advice)


def _grid(terms: Wording, advice: Advice) -> None:
    grid, document = terms.document.grid, terms.document
    margins = {side: length_pt for side, length_pt in grid.margins_pt.items() if length_pt}
    if margins:
        said = [f"{side} {terms.length(each, is_across=side in ('left', 'right'))}" for side, each in margins.items()]
        advice.take("layout", f"Keep these margins: {listed(said)}.", "pictures/layouts.jpg")
    if (narrower := min(margins.get("left", 0), margins.get("right", 0)) / document.width_pt) >= 0.16:
        advice.trait("layout", 0.55, f"Wide margins: {percent(narrower)} of the width is left empty on each side")
    if grid.usual_end and grid.usual_end < 0.6 and terms.noun == "page":
        advice.trait(
            "format", 0.55, f"The foot of the page is left empty: content usually ends {percent(grid.usual_end)} down"
        )
    if len(grid.column_pages) >= 2:
        step = f", one every {terms.length(grid.column_step_pt, is_across=True)}" if grid.column_step_pt else ""
        advice.take("layout", f"Set parallel text in {grid.columns} columns{step}.", pages_at(grid.column_pages))
        if (share := terms.share_of(grid.column_pages)) >= 0.3:
            advice.trait(
                "layout", 0.3 + 0.4 * share, f"Text in {grid.columns} columns on {terms.how_many(grid.column_pages)}"
            )


def _layout(layout: RecurringLayout, terms: Wording, advice: Advice) -> None:
    page = next(page for page in terms.document.pages if page.number == layout.example)
    parts = [f"the text {terms.extent(layout.text_box, page)}"] if layout.text_box else []
    if layout.text_box and layout.align and layout.role in ("cover", "divider", "statement", "closing"):
        parts[0] += f", {ALIGNS[layout.align]}"
    if layout.picture_box:
        parts.append(
            f"the {f'{page.chart} chart' if page.chart else 'picture'} {terms.extent(layout.picture_box, page)}"
        )
    if layout.picture_side == "behind":
        parts.append(f"a picture over the whole {terms.noun} behind it")
    if parts:
        like = f", as on page {layout.example}" * (len(layout.pages) > 1)
        noun = _NOUNS[layout.role].format(terms.noun)
        advice.take("layout", f"For {noun}, put {'; '.join(parts)}{like}.", pages_at(layout.pages))
    share = terms.share_of(layout.pages)
    if layout.picture_side in _SIDES and len(layout.pages) >= 3 and share >= 0.25:
        narrow = bool(layout.text_box and layout.picture_box and layout.text_box[2] < 0.6 * layout.picture_box[2])
        sides = _SIDES[layout.picture_side].replace(
            "text", "a narrow column of text" if narrow and layout.picture_side in ("left", "right") else "text"
        )
        weight = (0.5 if layout.picture_side in ("left", "right") else 0.3) + 0.4 * share
        advice.trait("layout", weight, f"{sentence(sides)[:-1]}, on {terms.how_many(layout.pages)}")


def _page_kinds(terms: Wording, advice: Advice) -> None:
    def numbers(role: PageRole) -> list[int]:
        return [page.number for page in terms.read if page.role == role]

    dividers, style = numbers("divider"), terms.style("divider")
    if len(dividers) >= 2 and style and len(style.pages) >= 2:
        setting = ", ".join(filter(None, [terms.lettering(style), style.align and ALIGNS[style.align]]))
        is_numbered = any(layout.is_numbered for layout in terms.document.layouts)
        held = "a number and a title" if is_numbered else "little but a title"
        text = f"Dividers with {held}, in {setting}: {terms.how_many(dividers)}"
        advice.trait("structure", 0.45 + 0.8 * terms.share_of(dividers), text)
    if len(said := numbers("statement")) >= 3 and (share := terms.share_of(said)) >= 0.25:
        advice.trait("structure", 0.5 + 0.5 * share, f"One large statement and little else on {terms.how_many(said)}")
    if len(charts := numbers("chart")) >= 2:
        kinds = listed([*dict.fromkeys(page.chart for page in terms.read if page.chart)])
        advice.trait("pictures", 0.35 + terms.share_of(charts), f"Charts ({kinds}) on {terms.how_many(charts)}")


def _edge(element: RunningElement, terms: Wording) -> str:
    left, top, width, height = element.box
    across, down = terms.document.width_pt, terms.document.height_pt
    if (left < 1 or left + width > across - 1) and width < across / 2 and height / down > width / across:
        return "down the left edge" if left + width / 2 < across / 2 else "down the right edge"
    return "across the top" if top + height / 2 < down / 2 else "across the foot"


def _bands(terms: Wording, advice: Advice) -> None:
    edges: dict[str, list[RunningElement]] = {}
    for band in (each for each in terms.document.running if each.kind == "band"):
        edges.setdefault(_edge(band, terms), []).append(band)
    ground = terms.document.colors.get("background", "#ffffff")
    for edge, bands in edges.items():
        is_upright, colors = edge.startswith("down"), [band.color for band in bands if band.color]
        thickness = terms.length(bands[0].box[2 if is_upright else 3], is_across=is_upright)
        text = f"Run a band {edge}, {thickness}. Theirs is {listed([terms.color(color) for color in colors], 3)}."
        advice.take("layout", text, pages_at(bands[0].pages))
        if plain := [color for color in colors if distance(color, ground) > _PLAIN_DISTANCE]:
            names = with_article(listed(color_names(plain), 3))
            advice.trait("layout", 0.82, f"{sentence(names)[:-1]} band {edge} of {terms.how_many(bands[0].pages)}")


def _furniture(terms: Wording, advice: Advice) -> None:
    running, height_pt = terms.document.running, terms.document.height_pt
    rules = [each for each in running if each.kind == "rule" and each.box[2] > each.box[3]]
    levels = sorted({round(100 * rule.box[1] / height_pt) for rule in rules})
    places = [
        *dict.fromkeys(
            "near the top" if level < 30 else "at the foot" if level > 70 else "across the middle" for level in levels
        )
    ]
    parts = []
    if rules:
        downs = listed([f"{level}%" for level in levels[:4]])
        advice.take("layout", f"Rule a thin line across each {terms.noun} at {downs} down.", pages_at(rules[0].pages))
        parts.append(f"a thin rule {listed(places)}")
    nouns = {"mark": "a small mark", "text": "a small line of text", "page_number": "the page number"}
    fixed = [each for each in running if each.kind in nouns]
    repeated = [
        f"{noun} at the {listed(at)}"
        for kind, noun in nouns.items()
        if (at := [*dict.fromkeys(terms.place(each.box) for each in fixed if each.kind == kind)])
    ]
    if repeated:
        advice.take(
            "layout", f"Repeat in the same place on each {terms.noun}: {'; '.join(repeated)}.", pages_at(fixed[0].pages)
        )
    if parts := parts + repeated:
        weight = 0.42 + 0.05 * len(parts) + 0.1 * bool(rules)
        advice.trait("structure", weight, f"Repeated from {terms.noun} to {terms.noun}: {'; '.join(parts)}")


def _cards(terms: Wording, advice: Advice) -> None:
    for cards in (cards for cards in terms.document.cards[:2] if len(cards.pages) >= min(2, len(terms.read))):
        rounded = "rounded corners" if advice.loose else f"{pt(cards.radius_pt)} corners"
        corners = rounded if cards.radius_pt else "square corners"
        fill = f"theirs are {terms.color(cards.fill)}" if cards.fill else "theirs are outlined"
        advice.take(
            "shape", f"Group parallel points in cards of one size, with {corners}; {fill}.", pages_at(cards.pages)
        )
        look = f"{color_name(cards.fill) if cards.fill else 'outlined'} cards with {corners}"
        advice.trait(
            "shape", 0.42 + 0.6 * terms.share_of(cards.pages), f"Sets of {look} on {terms.how_many(cards.pages)}"
        )
