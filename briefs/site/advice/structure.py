"""The order of the sections, the first screen, and how one section gives way to the next."""

from itertools import pairwise, starmap
from statistics import median, mode

from ...advice import Advice
from ...color_math import distance
from ...models.site import Site
from ...models.site_sections import Part, Section
from ...models.words import Box
from ...phrasing import counted, listed, number, percent, some_of, with_article
from ..color_names import color_name
from ..markdown import section_order
from ..terms import SiteWording, colored_wash
from .palette import own_color, ramp_words
from .pictures import one_picture

_SEEN_CHANGE = 1.2  # in OKLab: white against #f8f9fa is 1.8
_BOLD_CHANGE = 15
_LEADING_PICTURE_PX = 240
_OFF_CENTRE = 0.05  # of the window
_TALL_HERO = 1.5  # screens
_MEDIA = ("picture", "video", "canvas")


def screens(height_px: float, terms: SiteWording) -> str:
    count = number(height_px / terms.site.window_px[1])
    return f"{count} screen{'s' * (count != '1')}"


def advise(terms: SiteWording, advice: Advice) -> None:
    entry, sections = terms.site.pages[0], terms.sections
    if not sections:
        return
    evidence = f"{counted(len(entry.sections), 'section')}, {entry.height_px:,} px"
    if not advice.loose:
        advice.take("structure", f"Order the entry page: {section_order(entry)}.", evidence)
    elif len(sections) > 1:
        typical = screens(median(section.desktop.box[3] for section in sections), terms)
        repeating = sum(bool(section.items) for section in sections)
        text = f"Tell it in about {len(sections)} sections of {typical} each, {repeating} of them of repeated items."
        advice.take("structure", text, evidence)
    if hero := next((section for section in sections[:2] if section.role == "hero"), None):
        _hero(hero, terms, advice)
    if sidebar := next((section for section in entry.sections if section.role == "sidebar"), None):
        _sidebar(sidebar, terms, advice)
    if len(sections) >= 3:
        _joins(sections, terms, advice)
    elif entry.is_whole and entry.height_px <= 1.05 * terms.site.window_px[1]:
        advice.trait("structure", 0.45, "Everything fits one screen: the page does not scroll.")


def _hero(hero: Section, terms: SiteWording, advice: Advice) -> None:
    site = terms.site
    share = min(1, hero.desktop.box[3] / site.window_px[1])
    shown = max((part for part in hero.parts if part.kind in _MEDIA), key=lambda part: part.box[2], default=None)
    headline = next((part for part in hero.parts if part.kind == "headline"), None)
    text, name = _text_place(hero, headline, site.window_px[0]), "hero"
    scene, backdrop = text, _backdrop(hero, site)
    if backdrop:
        is_washed = colored_wash(hero)
        shade, wash = "dark " * (hero.ground.dark and not is_washed), " under a wash of colour" * bool(is_washed)
        scene += f" over a full-width {shade}{_named(hero.desktop.box, site) or hero.ground.kind}{wash}"
        if hero.ground.kind == "video" or any(one.kind and _is_same(one.box, hero.desktop.box) for one in site.imagery):
            advice.trait("structure", 0.55, f"The hero's words lie over a full-width {hero.ground.kind}.")
    elif ramp := ramp_words(hero):
        scene += f" on a gradient (theirs is {ramp})"
    elif distance(hero.ground.color, own_color(site)) > _BOLD_CHANGE:
        scene += f" on a background of its own (theirs is {color_name(hero.ground.color)})"
    if shown and headline and _LEADING_PICTURE_PX <= shown.box[2] < (0.9 if backdrop else 2) * site.window_px[0]:
        kind = (
            "mock-up of an interface, built from elements," if shown.mock_up else _named(shown.box, site) or shown.kind
        )
        place, size = _picture_place(shown, headline), percent(min(1, shown.box[2] / site.window_px[0]))
        scene += f", with {with_article(kind)} {size} of the width {place}"
        if place.startswith("on the") and text.startswith("text at") and text[-4:] != place[-4:]:
            name = "split hero"
            advice.trait("structure", 0.45 * (not backdrop), f"A split hero: words beside a picture {place}.")
    buttons = sum(part.count for part in hero.parts if part.kind == "button")
    action = f", and {counted(buttons, 'button')}" * bool(buttons)
    room = f"{percent(share)} of the first screen"
    if hero.desktop.box[3] > _TALL_HERO * site.window_px[1]:
        room = screens(hero.desktop.box[3], terms)
    advice.take("structure", f"Give {room} to a {name} of {scene}{action}.", hero.selector)
    advice.trait("structure", 0.25, f"The page opens on a hero that takes about {room}.")


def _backdrop(hero: Section, site: Site) -> bool:
    is_dimmed = (hero.ground.css or "").startswith("#")  # a flat wash is only ever laid over a real picture
    looks_pictured = is_dimmed or any(one.is_picture and one.first_px < site.window_px[1] / 3 for one in site.grounds)
    return hero.ground.kind == "video" or (hero.ground.kind in _MEDIA and looks_pictured)


def _is_same(one: Box, other: Box) -> bool:
    across, down = (min(one[at] + one[at + 2], other[at] + other[at + 2]) - max(one[at], other[at]) for at in (0, 1))
    return min(across, down) > 0 and across * down > 0.5 * max(one[2] * one[3], other[2] * other[3])


def _named(box: Box, site: Site) -> str:
    """What the picture there is, where that is known."""
    picture = next((one for one in site.imagery if one.medium == "picture" and _is_same(one.box, box)), None)
    return one_picture(picture) if picture else ""


def _text_place(hero: Section, headline: Part | None, window_px: int) -> str:
    """By where the headline stands, which its alignment does not tell."""
    if not headline:
        return "text"
    least_px = 0.9 * (headline.size_px or 0)
    lines = [part.extent for part in hero.parts if part.kind != "figure" and (part.size_px or 0) >= least_px]
    left = min(line[0] for line in lines)
    width = max(line[0] + line[2] for line in lines) - left
    offset = (left + width / 2) / window_px - 0.5
    if width >= 0.8 * window_px:
        return "a headline from side to side"
    if abs(offset) < _OFF_CENTRE:
        return "centred text" if hero.desktop.align == "center" else "text across the middle"
    return f"text at the {'right' if offset > 0 else 'left'}"


def _picture_place(shown: Part, headline: Part) -> str:
    (left, top, width, height), (text_left, text_top, text_width, text_height) = shown.box, headline.box
    across = min(left + width, text_left + text_width) - max(left, text_left)
    if (
        across < 0.5 * min(width, text_width)
        and top < text_top + text_height + 0.5 * height
        and text_top < top + height
    ):
        return f"on the {'right' if left + width / 2 > text_left + text_width / 2 else 'left'}"
    if top < text_top + text_height / 2 < top + height:
        return "behind it"
    return "below it" if top > text_top else "above it"


def _sidebar(sidebar: Section, terms: SiteWording, advice: Advice) -> None:
    left, _, width, _ = sidebar.desktop.box
    side = "left" if left < terms.site.window_px[0] / 2 else "right"
    size = f"{percent(width / terms.site.window_px[0])} of the width" if advice.loose else f"{width} px wide"
    tone = "dark" if sidebar.ground.dark else "light"
    advice.take("structure", f"Run a {tone} sidebar down the {side}, {size}.", sidebar.selector)
    advice.trait("structure", 0.7, f"A {tone} sidebar of {width} px down the {side} of the content.")


def _joins(sections: list[Section], terms: SiteWording, advice: Advice) -> None:
    steps = [_step(one, other) for one, other in pairwise(sections)]
    changes, bold = (sum(step > least for step in steps) for least in (_SEEN_CHANGE, _BOLD_CHANGE))
    joins = len(sections) - 1
    backgrounds = [_background(section, terms.draft()) for section in sections]
    evidence = f"the background changes at {changes} of {joins} section breaks"
    if len(set(backgrounds)) > 1 and (changes >= 0.6 * joins or bold >= max(3, 0.4 * joins)):
        kind = "bold " if 2 * bold > changes else "" if bold else "subtly different "
        names = listed([*dict.fromkeys(_background(section, terms) for section in sections)], 5)
        melt = " Let some melt into the next through a gradient." * any(starmap(_melt, pairwise(sections)))
        advice.take("structure", f"Part the sections into {kind}full-width bands: {names}.{melt}", evidence)
    elif changes <= 0.3 * joins:
        usual = mode(backgrounds)
        name, most = (
            _background(sections[backgrounds.index(usual)], terms),
            some_of(backgrounds.count(usual), len(sections)),
        )
        if 2 * backgrounds.count(usual) > len(sections):
            advice.take("structure", f"Keep {most} sections on {name}, not in bands.", evidence)


def _melt(upper: Section, lower: Section) -> bool:
    """Whether a bold change of colour comes with no edge in the screenshot."""
    change = distance(upper.ground.color, lower.ground.color)
    is_ramp = {upper.ground.kind, lower.ground.kind} == {"color", "gradient"}
    return change > 2 * _BOLD_CHANGE and is_ramp and lower.edge is not None and lower.edge < change / 8


def _step(upper: Section, lower: Section) -> float:
    """A band needs both another colour and, in the screenshot, an edge."""
    change = distance(upper.ground.color, lower.ground.color)
    if lower.edge is None:
        return change if upper.ground.kind == lower.ground.kind == "color" else 0
    return min(change, lower.edge)


def _background(section: Section, terms: SiteWording) -> str:
    return terms.color(section.ground.color) if section.ground.kind == "color" else with_article(section.ground.kind)
