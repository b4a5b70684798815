"""Made-up landing pages. Each section bears its role in `data-role`, which no feature reads."""

import re
from collections.abc import Callable

from .kit import WORDS, Kit, box


def _hero(kit: Kit) -> str:
    size_px = kit.heading_px * kit.pick(1, 1.3, 1.6, 2)
    lines = [kit.words(1, 2) for _ in range(3)] if kit.is_loud and kit.odds(0.4) else [kit.words(1, kit.pick(5, 8, 18))]
    words = kit.maybe(0.35, kit.small(kit.words(2, 6))) + "".join(kit.heading(line, size_px, 1) for line in lines)
    words += kit.maybe(0.8, kit.prose(6, 35, kit.body_px * kit.pick(1, 1.25)))
    words += kit.maybe(
        0.4 if kit.is_loud else 0.9, kit.row(kit.field(), kit.button()) if kit.odds(0.1) else kit.buttons()
    )
    words += kit.maybe(0.2, kit.small(kit.words(3, 9))) + kit.maybe(0.1, _stats(kit))
    below = box(kit.visual(), style=f"margin-top:{kit.pick(32, 64, 120)}px")
    cue = kit.maybe(0.25, box(kit.small("Scroll"), kit.icon(20), style=f"margin-top:{kit.pick(60, 200)}px"))
    corners = box(kit.row(kit.small(kit.words(2, 4)), kit.prose(5, 16)), style="margin-top:160px")
    return kit.pick(words, words + below, kit.split(words, kit.visual(), 0.15), words + corners * kit.is_loud) + cue


def _logos(kit: Kit) -> str:
    count, height_px, size_px = kit.pick(3, 4, 5, 6, 8, 12), kit.pick(24, 32, 48, 64, 90), kit.pick(16, 20, 26)
    brands = kit.dice.sample(WORDS["other"]["brands"].split("|"), 10)
    logo = kit.pick(
        lambda _: kit.picture(height_px, f"{kit.pick(90, 120, 150)}px"),
        lambda _: kit.picture(height_px, "130px"),
        lambda _: kit.link(kit.picture(height_px, "140px")),
        lambda _: kit.icon(max(40, height_px)),
        lambda _: kit.picture(kit.pick(110, 150), "200px") if kit.plain_speech > 0.5 else kit.picture(40, "120px"),
        lambda at: kit.text(brands[at % 10], size_px, "font-weight:600"),
        lambda at: kit.row(kit.icon(24), kit.text(brands[at % 10], size_px), spread="center"),
    )
    if kit.odds(0.08):
        return kit.track([kit.text(" · ".join(brands), size_px)] * 2, 1200)
    if kit.odds(0.35):
        return kit.track([logo(at) for at in range(14)], 170)
    return kit.grid(logo, count, count if count <= 6 else count // 2, kit.pick("", "", None))


def _features(kit: Kit) -> str:
    icon_px, form = (
        kit.pick(24, 32, 48, 72),
        kit.pick(*["cards"] * 5, "bento", "rows", "rows", "list", "split", "names"),
    )
    lead = kit.pick(
        *[lambda _: kit.icon(icon_px)] * 4,
        lambda _: kit.picture(icon_px, f"{icon_px}px"),
        lambda _: kit.picture(180),
        lambda _: kit.picture(320),
        lambda at: kit.small(f"0{at + 1}"),
        lambda _: "",
    )
    most = kit.pick(10, 18, 32)
    card = kit.steady(
        (1, lead),
        (1, lambda _: kit.title()),
        (0.9, lambda _: kit.prose(6, most)),
        (0.12, lambda _: kit.bullets(3)),
        (0.18, lambda _: kit.link(kit.entry("onward"))),
    )
    if form == "cards":
        return kit.grid(card, *kit.pick((3, 3), (3, 3), (6, 3), (4, 4), (4, 2), (2, 2), (8, 4), (5, 3)))
    if form == "bento":
        cells = [
            box(card(at), kit.maybe(0.4, kit.pick(kit.picture(160), kit.mock_up(160), kit.heading("98%", 56))),
                style=f"grid-column:span {span};padding:28px;background:#8882")
            for at, span in enumerate(kit.pick((2, 1, 1, 2), (2, 1, 1, 1, 1), (1, 2, 3)))
        ]  # fmt: skip
        return box(*cells, style=f"display:grid;grid-template-columns:repeat(3,1fr);gap:{kit.gap_px}px")
    if form == "rows":
        size_px = kit.pick(kit.title_px, 0.8 * kit.heading_px)
        words = kit.steady(
            (0.2, lambda at: kit.small(f"0{at + 1}")),
            (1, lambda _: kit.heading(kit.words(2, 6), size_px, 3)),
            (1, lambda _: kit.prose()),
            (0.4, lambda _: kit.bullets(3)),
            (0.3, lambda _: kit.onward()),
        )
        rows = [kit.split(words(at), kit.visual(), at % 2) for at in range(kit.pick(2, 3, 4))]
        return kit.stack(rows, kit.pick(40, 80, 120))
    if form == "list":
        cells = kit.steady(
            (0.5, lambda at: kit.small(f"0{at + 1}")),
            (1, lambda _: kit.title()),
            (0.8, lambda _: kit.prose(5, 14)),
            (0.4, lambda _: kit.icon(24)),
        )
        return kit.grid(lambda at: kit.row(cells(at)), kit.pick(3, 4, 6), 1, "padding:24px 0;border-top:1px solid")
    if form == "names":
        return kit.stack([kit.heading(kit.words(1, 2), kit.heading_px, 3) for _ in range(kit.pick(4, 5))], 32)
    tick = kit.maybe(0.5, kit.icon(20))
    point = kit.grid(lambda _: kit.row(tick, kit.title(), spread="start") + kit.prose(6, 18), kit.pick(2, 3), 1, "")
    points = kit.pick(kit.bullets(4), point, point)
    return kit.split(kit.heading(kit.words(2, 6), kit.heading_px) + kit.maybe(0.6, kit.prose()) + points, kit.visual())


def _gallery(kit: Kit) -> str:
    height_px, form = kit.pick(200, 280, 400, 560), kit.pick("grid", "grid", "grid", "track", "scatter", "index")
    tile = kit.steady(
        (1, lambda _: kit.picture(height_px)),
        (0.65, lambda _: kit.title(kit.words(1, 3))),
        (0.45, lambda _: kit.small(kit.words(1, 4))),
        (0.12, lambda _: kit.prose(6, 14)),
        (0.12, lambda _: kit.text(f"${kit.pick(19, 45, 120)}.00")),
        (0.1, lambda _: kit.small("2024")),
    )
    if kit.odds(0.15):  # the name lies on the picture
        name = box(kit.title(kit.words(1, 3)), style="position:absolute;left:24px;bottom:24px")
        tile = kit.steady((1, lambda _: box(kit.picture(height_px), name, style="position:relative")))
    elif kit.odds(0.12):  # a shop's goods
        tile = kit.steady(
            (1, lambda _: kit.picture(240) + kit.small(kit.words(1, 2)) + kit.link(kit.title(kit.words(2, 3)))),
            (1, lambda _: kit.text("$29.00")),
            (0.5, lambda _: kit.button("Add to cart")),
        )
    shown = kit.pick(tile, lambda at: kit.link(tile(at), "display:block"))
    if form == "track":
        return kit.track([shown(at) for at in range(6)], kit.pick(300, 420, 700))
    if form == "scatter":
        places = (f"width:{kit.pick(35, 45, 60)}%;margin-left:{kit.pick(0, 15, 40)}%" for _ in range(kit.pick(3, 5)))
        return kit.stack([box(shown(0), style=place) for place in places], kit.pick(20, 100, 180))
    if form == "index" and kit.is_loud:
        entry = (kit.row(kit.title(), kit.small(kit.words(1, 2)), kit.small("2023")) for _ in range(6))
        return kit.stack([kit.link(row, "display:block") for row in entry], 24)
    tabs = kit.maybe(0.15, box(*(kit.button(kit.words(1, 1)) for _ in range(4))))
    return tabs + kit.grid(shown, *kit.pick((3, 3), (6, 3), (4, 2), (4, 4), (8, 4), (2, 2), (3, 1)), kit.pick("", None))


def _stats(kit: Kit) -> str:
    size_px, count = kit.pick(28, 36, 48, 72), kit.pick(3, 3, 4, 4, 2)
    cell = kit.steady(
        (0.15, lambda _: kit.icon()),
        (1, lambda _: kit.text(kit.entry("figures"), size_px, "font-weight:700")),
        (1, lambda _: kit.small(kit.words(1, 4))),
        (0.15, lambda _: kit.prose(5, 12)),
    )
    return kit.grid(cell, count, 2 if count == 4 and kit.odds(0.3) else count, kit.pick("", None))


def _steps(kit: Kit) -> str:
    form, size_px = (
        kit.pick("{}", "0{}", "0{}", "Step {}", "{}.", "Phase {}", "202{}", "Q{} 2025"),
        kit.pick(13, 20, 44),
    )
    count = kit.pick(3, 3, 4, 4, 5)
    cell = kit.steady(
        (0.88, lambda at: kit.text(form.format(at + 1), size_px)),
        (0.3, lambda _: kit.icon()),
        (1, lambda _: kit.title()),
        (0.95, lambda _: kit.prose(6, 22)),
        (0.1, lambda _: kit.picture(160)),
    )
    return kit.grid(cell, count, kit.pick(count, count, 1))


def _testimonials(kit: Kit) -> str:
    marks, has_face, tag = kit.pick("{}", "“{}”", '"{}"'), kit.odds(0.6), kit.pick("div", "div", "blockquote")
    stars, name_first = kit.pick("", "", kit.text("★★★★★"), box(*[kit.icon(16)] * 5)), kit.odds(0.25)

    def quote(_: int, size_px: float = 0) -> str:
        who = box(kit.text(kit.entry("people"), style="font-weight:700;margin:0"), kit.small(kit.entry("jobs")))
        who = kit.row(kit.portrait(48) * has_face, who, spread="start")
        said = box(kit.text(marks.format(kit.words(12, 40) + "."), size_px), tag=tag)
        return stars + (who + said if name_first else said + who)

    return kit.pick(
        kit.grid(quote, *kit.pick((3, 3), (2, 2), (6, 3))),
        kit.grid(quote, 3, 3),
        kit.track([quote(at) for at in range(6)], 400),
        box(quote(0, kit.pick(20, 28, 40)), style="max-width:860px;margin:auto"),
    )


def _pricing(kit: Kit) -> str:
    form, size_px = kit.pick("${}", "${}/mo", "{} €", "£{}", "₹{}"), kit.pick(28, 40, 52)
    if kit.odds(0.12):
        return kit.grid(lambda _: kit.row(kit.title(), kit.text(form.format(24))) + kit.prose(5, 12), 6, 2, "")
    prices = [kit.pick("Free", form.format(9)), form.format(29), kit.pick("Custom", form.format(99)), form.format(199)]
    plan = kit.steady(
        (1, lambda _: kit.title(kit.words(1, 1))),
        (1, lambda at: kit.text(prices[at], size_px)),
        (0.5, lambda _: kit.small("per month")),
        (0.5, lambda _: kit.prose(4, 10)),
        (0.9, lambda at: kit.bullets(3 + at)),
        (0.9, lambda _: kit.button()),
    )
    count = kit.pick(2, 3, 3, 3, 4, 1)
    return kit.maybe(0.25, box(kit.button("Monthly"), kit.button("Yearly"))) + kit.grid(plan, count, max(2, count))


def _team(kit: Kit) -> str:
    face, count = kit.pick(kit.portrait(kit.pick(96, 140, 200)), kit.picture(kit.pick(280, 360))), kit.pick(3, 4, 4, 6)
    person = kit.steady(
        (1, lambda _: face + kit.title(kit.entry("people")) + kit.small(kit.entry("jobs"))),
        (0.3, lambda _: kit.prose(8, 20)),
        (0.5, lambda _: kit.socials()),
    )
    return kit.grid(person, count, 4 if count == 4 else 3)


def _faq(kit: Kit) -> str:
    def ask() -> str:
        return kit.words(4, 9) + kit.pick(*"?????.")

    entry = kit.pick(
        lambda _: box(box(ask(), tag="summary"), kit.prose(), tag="details"),
        lambda _: box(kit.row(kit.text(ask(), 18), kit.icon(16)), style="cursor:pointer"),
        lambda _: box(ask(), tag="button", style="width:100%;padding:16px", more='aria-expanded="false"'),
        lambda _: kit.title(ask()) + kit.prose(12, 40),
    )
    return kit.grid(entry, kit.pick(3, 4, 6, 8), kit.pick(1, 1, 1, 2))


def _posts(kit: Kit) -> str:
    date, columns = kit.entry("dates"), kit.pick(3, 3, 3, 2, 1)
    post = kit.steady(
        (0.8 if columns > 1 else 0.1, lambda _: kit.picture(220)),
        (0.75, lambda _: kit.small(date)),
        (1, lambda _: kit.link(kit.title(kit.words(4, 11)))),
        (0.6, lambda _: kit.prose(10, 26)),
        (0.4, lambda _: kit.link("Read more")),
        (0.2, lambda _: kit.small(kit.entry("people"))),
    )
    if kit.odds(0.15):
        entries = (kit.row(kit.picture(100, "160px"), box(post(at)), spread="start") for at in range(kit.pick(2, 4)))
        return kit.stack([*entries], 24)
    return kit.grid(post, 3 if columns != 2 else 4, columns)


def _cta(kit: Kit) -> str:
    return kit.pick(
        *[kit.buttons() + kit.maybe(0.3, kit.small(kit.words(3, 8)))] * 5,
        kit.link(kit.text("hello@example.com", kit.pick(20, 48))) + kit.maybe(0.4, kit.socials()),
        box(*[kit.link(kit.picture(48, "150px"), "margin:8px")] * kit.pick(1, 2)),
        box("npm install it", tag="pre", style="padding:16px;background:#123") + kit.maybe(0.6, kit.buttons()),
        kit.socials(48),
        kit.buttons() + kit.row(*(kit.row(kit.icon(16), kit.small(kit.words(2, 4))) for _ in range(3))),
        kit.grid(lambda _: kit.icon() + kit.title() + kit.link("hello@example.com"), 3, 3),
    )


def _form(kit: Kit) -> str:
    if kit.odds(0.45):
        return box(kit.row(kit.field(), kit.button("Subscribe"), spread="center"), tag="form")
    field = kit.steady(
        (0.5, lambda _: box(kit.words(1, 2), tag="label", style="display:block")), (1, lambda _: kit.field())
    )
    form = box(
        kit.grid(field, kit.pick(2, 4), kit.pick(1, 2), ""), kit.field("textarea"), box(kit.button("Send")), tag="form"
    )
    details = kit.grid(lambda _: kit.icon(24) + kit.title() + kit.small("hello@example.com"), 3, 1, "")
    return kit.pick(form, kit.split(form, details), kit.split(form, kit.visual()))


def _content(kit: Kit) -> str:
    paragraphs = "".join(kit.prose(18, 60) for _ in range(kit.pick(1, 1, 2, 3, 5))) + kit.maybe(0.3, kit.onward())
    statement = kit.pick(kit.heading, kit.text)(kit.words(10, 40) + ".", kit.pick(28, 36, 48, 64))
    heading = kit.heading(
        kit.entry("content", "headings") if kit.odds(kit.plain_speech) else kit.words(2, 7), kit.heading_px
    )
    cells = "".join(f"<tr>{f'<td>{kit.words(1, 3)}</td>' * 4}</tr>" for _ in range(6))
    verse_px = kit.pick(22, 28, 36)
    verse = "".join(kit.text(kit.words(3, 12), verse_px) for _ in range(kit.pick(2, 4, 9)))
    scraps = (
        kit.prose(15, 50),
        kit.visual(),
        kit.title(),
        kit.text(kit.words(8, 24), verse_px),
        kit.small(kit.words(1, 3)),
        kit.split(kit.prose(15, 40), kit.picture(400)),
        kit.split(kit.title(), kit.prose(20, 50)),
    )
    essay = kit.stack(kit.dice.sample(scraps, kit.pick(2, 3, 5)), kit.pick(24, 60, 120))
    award = kit.grid(lambda _: kit.row(kit.title(), kit.small(kit.words(1, 3)), kit.small("2021")), 5, 1, "")
    return kit.maybe(0.08, box(*[kit.icon(56)] * kit.pick(1, 3))) + kit.pick(
        heading + verse,
        heading + essay,
        kit.pick(heading, statement) + essay,
        kit.pick(heading + kit.prose(5, 14), heading + kit.prose() + award, kit.visual()),
        heading + paragraphs,
        heading + box(paragraphs, style="max-width:680px;margin:auto"),
        kit.split(heading, paragraphs, 0),
        kit.split(heading + paragraphs, kit.visual()),
        kit.split(heading + paragraphs + kit.maybe(0.25, _stats(kit)), kit.picture(480)),
        kit.maybe(0.5, kit.small(kit.words(1, 3))) + statement + kit.maybe(0.3, kit.onward()),
        statement + kit.split(kit.maybe(0.5, kit.picture(360)), paragraphs),
        heading + kit.maybe(0.7, kit.prose()) + kit.visual(),
        heading + kit.pick(box(f"<tr>{'<th>Name</th>' * 4}</tr>", cells, tag="table", style="width:100%"), paragraphs),
        kit.heading(kit.words(2, 6), 1.5 * kit.heading_px) if kit.is_loud else heading + paragraphs,
    )


def _footer(kit: Kit) -> str:
    def column(_: int) -> str:
        links = (box(kit.link(kit.words(1, 2))) for _ in range(kit.pick(3, 4, 5)))
        return kit.heading(kit.entry("footer", "headings"), 16, 4) + "".join(links)

    rights = kit.small(kit.pick("© 2025 Kite. All rights reserved.", "© Kite", "Made with care in Oslo"))
    about = (
        kit.title("Kite")
        + kit.maybe(0.7, kit.prose(6, 18))
        + kit.maybe(0.5, kit.socials())
        + kit.maybe(0.2, kit.field())
    )
    links = box(*(kit.link(kit.words(1, 1), "margin:10px") for _ in range(kit.pick(2, 4))))
    top = kit.pick(kit.split(about, kit.grid(column, 3, 3, ""), 0), kit.grid(column, 4, 4, ""), about + links, "")
    if kit.odds(0.15):
        return kit.row(kit.picture(36, "120px"), kit.pick(links, kit.socials(32), kit.picture(30, "200px")))
    wordmark = kit.maybe(0.4 * kit.is_loud, kit.text("Kite", 220))
    return kit.stack([top, wordmark, kit.pick(rights, kit.row(rights, links), kit.row(rights, kit.socials()))], 40)


# Each role's maker, the odds that a page has it, and where it tends to stand, from 0 to 1.
_ROLES: list[tuple[str, Callable[[Kit], str], float, float]] = [
    ("logos", _logos, 0.45, 0.15), ("content", _content, 0.7, 0.15), ("content", _content, 0.45, 0.5),
    ("features", _features, 0.9, 0.25), ("features", _features, 0.45, 0.45),
    ("content", _content, 0.2, 0.7), ("stats", _stats, 0.3, 0.35),
    ("gallery", _gallery, 0.55, 0.45), ("steps", _steps, 0.35, 0.45), ("team", _team, 0.15, 0.6),
    ("testimonials", _testimonials, 0.45, 0.65), ("pricing", _pricing, 0.35, 0.7), ("posts", _posts, 0.25, 0.8),
    ("faq", _faq, 0.35, 0.85), ("cta", _cta, 0.1, 0.5), ("cta", _cta, 0.6, 1.15), ("form", _form, 0.35, 1.15),
]  # fmt: skip


def _headed(kit: Kit, role: str, body: str, number: int) -> list[str]:
    """Gives the section's heading and its body, apart or as one."""
    if role in ("hero", "footer", "content") or kit.odds({"stats": 0.6, "logos": 0.3, "cta": 0}.get(role, 0.1)):
        return [body]
    words = kit.entry(role, "headings") if kit.odds(kit.plain_speech) else kit.words(2, 7)
    if role == "logos" and kit.odds(0.6):
        return [kit.small(words) + body]
    eyebrow = f"0{number}" if kit.numbers_sections else kit.entry(role, "headings" if kit.plain_speech else "names")
    head = kit.maybe(kit.eyebrows, kit.small(eyebrow if kit.plain_speech or kit.numbers_sections else kit.words(1, 2)))
    head += kit.heading(words, kit.heading_px * kit.pick(1, 1, 1, 1, 0.75, 1.3 if role == "cta" else 1))
    head += kit.maybe(0.55, kit.prose(6, 26))
    if role in ("cta", "form") and kit.odds(0.5):
        whole = kit.pick(head + body, kit.row(box(head), body), kit.split(head + body, kit.picture(320)))
        return [box(whole, style=kit.maybe(0.6, "padding:56px;background:#36c4;border-radius:24px"))]
    if kit.odds(0.1) and role not in ("gallery", "pricing"):
        return [kit.split(head, body, 0)]
    if role in ("gallery", "posts", "features"):
        head, body = kit.row(box(head), kit.onward()) if kit.odds(0.15) else head, body + kit.maybe(0.15, kit.onward())
    gap_px = 8 if role == "cta" else kit.pick(24, 48, 64, 0.8 * kit.padding_px)
    return [kit.pick(head, box(head), box(head)), box(body, style=f"margin-top:{gap_px}px")]


def _section(kit: Kit, role: str, parts: list[str], number: int, tail: str = "") -> str:
    name = (
        kit.entry(role, "names") if kit.odds(kit.naming) else kit.maybe(0.06, kit.entry(kit.pick(*_ROLES)[0], "names"))
    )
    tag = {"footer": "footer", "hero": kit.pick("header", "section")}.get(role, "section")
    padding_px = kit.padding_px * (
        kit.pick(0.3, 0.5, 1) if role in ("logos", "stats", "footer") else kit.pick(1, 1, 1.3)
    )
    style = (
        f"padding:{padding_px}px 0;text-align:{'center' if kit.odds(kit.centring + 0.4 * (role == 'cta')) else 'left'};"
    )
    style += kit.maybe(kit.banding, f"background:hsl({37 * number} 30% 85%);")
    if kit.odds(0.6 if role == "hero" else 0.25 * (kit.is_loud and role in ("content", "cta"))):
        style += "min-height:860px;display:grid;align-content:center;grid-template-columns:100%"
    within = f"max-width:{kit.width_px}px;width:100%;margin:auto"
    if kit.is_flat and role not in ("hero", "footer"):
        return box(style=f"height:{kit.padding_px}px") + "".join(parts) + tail
    tag = tag if kit.odds(kit.tagging) else "div"
    if len(parts) == 2 and kit.odds(0.07):  # the heading has a band of its own
        return "".join(box(box(part, style=within), style="padding:40px 0", tag=tag) for part in parts)
    inside = [box(part, style=within) for part in parts] if kit.odds(0.2) else [box(*parts, style=within)]
    return box(*inside, tail, style=style, tag=tag, more=f'class="{name}"')


def _marked(html: str, name: str) -> str:
    return re.sub(r"<(\w+) (?!data-role)", rf'<\1 data-role="{name}" ', html)


def landing_page(seed: int) -> str:
    kit = Kit(seed)
    placed = [(place + kit.dice.gauss(0, 0.17), role, make) for role, make, odds, place in _ROLES if kit.odds(odds)]
    order = [("hero", _hero)] * kit.odds(0.94) + [
        (role, make) for _, role, make in sorted(placed, key=lambda one: one[0])
    ]
    order += [("footer", _footer)] * kit.odds(0.93)
    sections: list[str] = []
    tail = ""
    for number, (role, make) in reversed(list(enumerate(order))):
        html = _section(kit, role, _headed(kit, role, make(kit), number), number, tail)
        ticker = kit.track([kit.text(kit.words(1, 2), kit.pick(18, 38, 80), "white-space:nowrap")] * 10, 320)
        html = _marked(html + kit.maybe(kit.tickers * (role != "footer"), ticker), f"{role} {number}")
        # Logos and figures often lie inside the section before them.
        tail = html if number and role in ("logos", "stats") and kit.odds(0.3) else ""
        if not tail:
            sections.insert(0, html)
    if [role for role, _ in order[-2:]] in (["cta", "footer"], ["form", "footer"]) and kit.odds(0.25):
        sections[-2:] = [box(*sections[-2:], tag="footer")]
    if len(sections) > 4 and kit.odds(0.3):
        at = kit.dice.randrange(len(sections) - 2)
        sections[at : at + 3] = [box(*sections[at : at + 3], style=kit.maybe(0.5, "background:#dde"))]
    links = box(*(kit.link(kit.words(1, 1), "margin:12px") for _ in range(4)))
    bar = box(kit.row(kit.link("Kite"), links), tag="nav", style="padding:20px 40px", more='data-role="nav"')
    body = box(*sections[:-1], tag="main") + sections[-1] if kit.odds(0.5) else "".join(sections)
    body = box(body, style=f"max-width:{kit.width_px}px;margin:auto") if kit.is_flat or kit.odds(0.15) else body
    style = f"*{{box-sizing:border-box}}body{{margin:0;font:{kit.body_px}px/1.5 sans-serif}}img{{max-width:100%}}"
    return f'<!doctype html><meta charset="utf-8"><style>{style}</style>{bar}{body}'
