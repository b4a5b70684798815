"""The faces that a site sets its words in, its named styles and its scale."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from ....briefs.color_math import luminance
from ....briefs.models.site_style import Face, OpeningHeadline, TypeRole, TypeScale, TypeStyle, Typography
from ... import css
from ...fonts.catalogue import Typeface
from ...image.rect import Rect
from ..figures import FIGURE
from ..view import Element, View
from .facts import StyledPage
from .headlines import opening_headline, text_of
from .paint import PaintedElement, Painting
from .tally import Tally, page_votes
from .typefaces import meant_name, rendered_name, stack_of, typeface_of

_SENTENCE_LETTERS = 40
_HEADING_RATIO = 1.45  # to the body size: larger text is a heading whatever its tag
_DISPLAY_RATIO = 2.75
_NORMAL_LINE_HEIGHT = 1.2
_MAX_STEPS = 10
_SPECIMEN_LINES = 2
_MID_LUMINANCE = 0.18
# Helvetica's advances in em, by groups of letters. Any other is taken as 0.55, or 0.68 if it is a capital.
_ADVANCES = {
    letter: advance
    for letters, advance in (("ijl'’", 0.23), (" ftI.,:;!/", 0.29), ("r-", 0.35), ("w", 0.73), ("mMW", 0.86))
    for letter in letters
}
_CONDENSED, _WIDE = 0.83, 1.17  # of that, in a regular weight


class _Setting(NamedTuple):
    family: str
    size_px: float
    weight: int
    uppercase: bool


class _Text(NamedTuple):
    mark: PaintedElement
    face: Typeface
    setting: _Setting
    page: StyledPage
    vote: float
    """Its page's."""
    share: float
    """Of all characters."""


def typography_of(pages: Sequence[StyledPage], paintings: Sequence[Painting], background: str) -> Typography:
    texts = _texts(pages, paintings)
    if not texts:
        family = typeface_of(pages[0].desktop.root.style["font-family"], pages[0].facts).family
        return Typography(fonts={"body": family, "heading": family}, faces=[], styles=[], scale=TypeScale(sizes_px=[]))
    prose = [text for text in texts if not (text.mark.in_code or text.mark.heading)] or texts
    body_family = _heaviest_family(prose, [_prose_weight(text) for text in prose])
    body = _body_setting([text for text in prose if text.face.family == body_family], pages[0].desktop)
    headings = [text for text in texts if _is_heading(text, body)]
    fonts = {"body": body_family, "heading": body_family}
    if headings:
        fonts |= _heading_fonts(headings)
    groups = _roles(texts, headings, body)
    fonts |= {role: groups[role][0].face.family for role in ("button", "code") if role in groups}
    phone_sizes = {
        id(page): {element.node_id: element for element in page.phone.elements} for page in pages if page.phone
    }
    on_light = luminance(background) > _MID_LUMINANCE  # a role is given its colour on the page, not on an inverse band
    styles = [_style(role, groups[role], pages, phone_sizes, on_light) for role in get_args(TypeRole) if role in groups]
    opening = None
    if found := opening_headline(paintings[0]):
        own = {mark.element for mark in found.marks}
        group = [text for text in texts if text.mark.element in own]
        # Its own words, or else most of its upright ones, are the plain part: the rest may be emphasised.
        large = [text for text in group if text.setting.size_px >= 0.7 * found.size_px]
        plain = [text for text in large if text.mark.element is found.block]
        plain = plain or [text for text in large if text.mark.element.style["font-style"] == "normal"]
        usual = _usual(plain or large, by_prose=True)
        style = _style("display", [text for text in group if text.setting == usual], pages, phone_sizes, on_light)
        words, place = len(found.text.split()), found.place(pages[0].desktop.window_px[0])
        opening = OpeningHeadline(style=style, words=words, lines=found.line_count, place=place)
    faces, scale = _faces(texts, fonts), _scale(texts, styles)
    return Typography(fonts=fonts, faces=faces, styles=styles, scale=scale, opening=opening)


def _texts(pages: Sequence[StyledPage], paintings: Sequence[Painting]) -> list[_Text]:
    texts = []
    for page, painting, vote in zip(pages, paintings, page_votes(len(pages)), strict=True):
        faces: dict[str, Typeface] = {}
        for mark in painting.marks:
            style = mark.element.style
            if mark.letters and (size := round(css.px(style["font-size"]), 1)) >= 6:
                stack = style["font-family"]
                face = faces.get(stack) or faces.setdefault(stack, typeface_of(stack, page.facts))
                weight, uppercase = round(float(style["font-weight"])), style["text-transform"] == "uppercase"
                setting = _Setting(face.family, size, weight, uppercase)
                texts.append(_Text(mark, face, setting, page, vote, vote * mark.letters / painting.letters))
    return texts


def _prose_weight(text: _Text) -> float:
    """Sentences say what the body text is; labels, menus and small print hardly do."""
    weight = text.share * min(1, text.mark.letters / _SENTENCE_LETTERS) ** 0.5
    return weight * (0.2 if text.mark.control else 1) * (0.5 if text.setting.size_px < 13 else 1)


def _body_setting(prose: list[_Text], entry: View) -> _Setting:
    """The size that the page's body sets counts double: a landing page has as much lead text as body text."""
    inherited = {round(css.px(child.style["font-size"]), 1) for child in entry.root.children}
    sizes: Tally[float] = Tally()
    for text in prose:
        size = text.setting.size_px
        sizes.add(size, text.mark.element, _prose_weight(text) * (2 if size in inherited else 1))
    size = sizes.winner
    return _usual([text for text in prose if text.setting.size_px == size], by_prose=True)


def _is_heading(text: _Text, body: _Setting) -> bool:
    mark = text.mark
    if mark.in_code or mark.control in ("button", "input") or mark.letters < 2:
        return False
    words = "".join(run.text for run in mark.element.runs).strip()
    if FIGURE.fullmatch(words):
        return False
    if mark.heading:
        return text.setting.size_px >= body.size_px
    is_large = text.setting.size_px >= _HEADING_RATIO * body.size_px
    return is_large and any(map(str.isalpha, words)) and mark.letters < 120 and not mark.control


def _heading_fonts(headings: list[_Text]) -> dict[str, str]:
    """A face that sets one headline a page, above several in another, is a display face."""
    family = _heaviest_family(headings, _heading_weights(headings))
    own = Counter(id(text.page) for text in headings if text.face.family == family)
    others = [text for text in headings if text.face.family != family]
    if max(own.values()) == 1 and sum(bool(text.mark.heading) for text in others) >= 3 * len(own):
        return {"heading": _heaviest_family(others, _heading_weights(others)), "display": family}
    return {"heading": family}


def _heading_weights(headings: list[_Text]) -> list[float]:
    """By size, and on each page adding up to its vote."""
    weights = [
        text.setting.size_px**2 * min(text.mark.letters, 30) ** 0.5 * (1 if text.mark.heading else 0.4)
        for text in headings
    ]
    totals: dict[int, float] = defaultdict(float)
    for text, weight in zip(headings, weights, strict=True):
        totals[id(text.page)] += weight
    return [text.vote * weight / totals[id(text.page)] for text, weight in zip(headings, weights, strict=True)]


def _heaviest_family(texts: list[_Text], weights: list[float]) -> str:
    tally: Tally[str] = Tally()
    for text, weight in zip(texts, weights, strict=True):
        tally.add(text.face.family, text.mark.element, weight)
    return tally.ranked(1)[0][0]


def _usual(texts: list[_Text], *, by_prose: bool = False) -> _Setting:
    tally: Tally[_Setting] = Tally()
    for text in texts:
        tally.add(text.setting, text.mark.element, _prose_weight(text) if by_prose else text.vote)
    return tally.ranked(1)[0][0]


def _roles(texts: list[_Text], headings: list[_Text], body: _Setting) -> dict[TypeRole, list[_Text]]:
    """For each role, the texts in its usual setting."""
    groups = _heading_levels(headings, body)
    headed = {text.mark.element for text in headings}
    for text in texts:
        if text.setting == body and not text.mark.control and not text.mark.in_code:
            groups["body"].append(text)
        elif text.mark.element not in headed and (role := _minor_role(text, body)):
            groups[role].append(text)
    groups["body"] = groups["body"] or [text for text in texts if text.setting == body]
    usual = {role: _usual(group, by_prose=role in ("lead", "caption", "code")) for role, group in groups.items()}
    return {role: [text for text in group if text.setting == usual[role]] for role, group in groups.items()}


def _minor_role(text: _Text, body: _Setting) -> TypeRole | None:
    mark, setting = text.mark, text.setting
    if mark.in_code:
        return "code" if text.face.face_class == "mono" else None
    if mark.control in ("button", "nav"):
        return mark.control
    if mark.control or mark.letters < 3:
        return None
    if setting.uppercase and setting.size_px <= 1.15 * body.size_px and mark.letters <= _SENTENCE_LETTERS:
        return "eyebrow"
    if setting.size_px >= 1.08 * body.size_px and mark.letters >= _SENTENCE_LETTERS:
        return "lead"
    return "caption" if setting.size_px <= 0.94 * body.size_px else None


def _heading_levels(headings: list[_Text], body: _Setting) -> dict[TypeRole, list[_Text]]:
    """By size, since sites choose tags freely. Of sizes within a tenth of each other, the most used stands."""
    by_size: dict[float, list[_Text]] = defaultdict(list)
    for text in headings:
        if text.setting != body:
            by_size[text.setting.size_px].append(text)
    claims = {
        size: size * sum(text.vote * (1 if text.mark.heading else 0.3) for text in group) ** 0.5
        for size, group in by_size.items()
    }
    sizes = _spaced(sorted(claims, key=lambda size: -claims[size]), 1.1)[:5]
    sizes.sort(reverse=True)
    levels: list[TypeRole] = ["h1", "h2", "h3", "h4"]
    if len(sizes) > 1 and sizes[0] >= _DISPLAY_RATIO * body.size_px:
        is_only_h1 = all(text.mark.heading != "h1" for size in sizes[1:] for text in by_size[size])
        levels = ["display", *levels[is_only_h1 and len(sizes) < 5 :]]
    return defaultdict(list, {level: by_size[size] for level, size in zip(levels, sizes, strict=False)})


def _spaced(sizes: list[float], ratio: float) -> list[float]:
    """Without those that are nearer than the ratio to an earlier one."""
    distinct: list[float] = []
    for size in sizes:
        if all(max(size, other) >= ratio * min(size, other) for other in distinct):
            distinct.append(size)
    return distinct


def _style(
    role: TypeRole,
    texts: list[_Text],
    pages: Sequence[StyledPage],
    phones: dict[int, dict[int, Element]],
    on_light: bool,
) -> TypeStyle:
    looks: Tally[tuple[str, str, str]] = Tally()
    inks: Tally[str] = Tally()
    for text in texts:
        style = text.mark.element.style
        looks.add((style["line-height"], style["letter-spacing"], style["font-style"]), text.mark.element, text.share)
        if text.mark.ink:
            on_page = role == "button" or (luminance(text.mark.ink_background.hex) > _MID_LUMINANCE) == on_light
            inks.add(text.mark.ink.hex, text.mark.element, text.share * (1 if on_page else 0.01))
    (line_height, tracking, slant), look = looks.ranked(1)[0]
    family, size, weight, uppercase = texts[0].setting
    twins = (phones.get(id(text.page), {}).get(text.mark.element.node_id) for text in texts)
    phone_sizes = [round(css.px(twin.style["font-size"]), 1) for twin in twins if twin]
    example = max(texts, key=lambda text: (text.vote, text.mark.element is look.example))
    lines = [line for run in example.mark.element.runs for line in run.lines][:_SPECIMEN_LINES]
    return TypeStyle(
        role=role,
        family=family,
        size_px=size,
        phone_size_px=statistics.mode(phone_sizes) if phone_sizes else None,
        weight=weight,
        line_height_px=round(css.px(line_height) or _NORMAL_LINE_HEIGHT * size, 1),
        tracking_em=round(css.length_px(tracking, size) / size, 3),
        italic=slant != "normal",
        uppercase=uppercase or all(text_of(text.mark).isupper() for text in texts),
        width=_width(texts) if role in ("display", "h1", "h2") else None,
        color=inks.winner or css.color(look.example.style["color"]).hex,
        line_characters=None if role in ("button", "nav", "code") else _line_characters(texts),
        count=len(texts),
        selector=look.selector,
        page=next(at for at, page in enumerate(pages) if page is example.page),
        box=reduce(Rect.union, lines).box if lines else None,
    )


def _width(texts: list[_Text]) -> Literal["condensed", "wide"] | None:
    """Compares the lines' lengths with Helvetica's. A fallback's say nothing of the face that was meant."""
    drawn_em = usual_em = 0.0
    face, setting, facts = texts[0].face, texts[0].setting, texts[0].page.facts
    stack = texts[0].mark.element.style["font-family"]
    if face.face_class not in ("sans", "serif", "display") or not facts.web_fonts.get(meant_name(stack, facts)):
        return None
    for element in (text.mark.element for text in texts):
        for run in element.runs:
            words = " ".join((run.text.upper() if setting.uppercase else run.text).split())
            is_unscaled = 0.9 < run.lines[0].height / setting.size_px < 1.7
            is_measurable = len(words) >= (4 if run.text == run.text.strip() else 12)  # a space at its end may be drawn
            if is_measurable and max(words) < "\u2100" and is_unscaled:
                tracking_px = len(words) * css.px(element.style["letter-spacing"])
                drawn_em += (sum(line.width for line in run.lines) - tracking_px) / setting.size_px
                usual_em += sum(_ADVANCES.get(letter, 0.68 if letter.isupper() else 0.55) for letter in words)
    if usual_em < 3:
        return None
    ratio, boldness = drawn_em / usual_em, 1 + max(0, setting.weight - 400) / 4000
    return "condensed" if ratio < _CONDENSED else "wide" if ratio > _WIDE * boldness else None


def _line_characters(texts: list[_Text]) -> int | None:
    lengths = []
    for run in (run for text in texts for run in text.mark.element.runs if len(run.lines) > 1):
        widths = [line.width for line in run.lines]
        if run.lines[-1].top > run.lines[0].top and sum(widths):
            lengths.append(len(" ".join(run.text.split())) * max(widths) / sum(widths))
    return round(statistics.median(lengths)) if lengths else None


def _faces(texts: list[_Text], fonts: dict[str, str]) -> list[Face]:
    by_family: dict[str, list[_Text]] = defaultdict(list)
    for text in texts:
        by_family[text.face.family].append(text)
    faces = []
    for family, group in by_family.items():
        share = sum(text.share for text in group)
        if family not in fonts.values() and share < 0.01 and all(text.setting.size_px < 24 for text in group):
            continue
        usual = max(group, key=lambda text: text.share)
        stack, facts = usual.mark.element.style["font-family"], usual.page.facts
        declared = meant_name(stack, facts)
        host = facts.font_hosts.get(declared) if facts.web_fonts.get(declared) else None
        faces.append(
            Face(
                **usual.face._asdict(),
                stack=list(stack_of(stack)[:16]),
                rendered=rendered_name(stack, facts),
                shipped=host is not None,
                host=host or None,
                weights=sorted({text.setting.weight for text in group}),
                share=share,
            )
        )
    return sorted(faces, key=lambda face: (face.family not in fonts.values(), -face.share))[:6]


def _scale(texts: list[_Text], styles: list[TypeStyle]) -> TypeScale:
    used: Tally[float] = Tally()
    for text in texts:
        if not text.mark.in_code:
            used.add(text.setting.size_px, text.mark.element, text.share)
    named = [style.size_px for style in sorted(styles, key=lambda style: style.role != "body") if style.role != "code"]
    common = [size for size, votes in used.ranked(least_share=0.02) if votes.count > 2]
    sizes = sorted(_spaced(named + common, 1.05)[:_MAX_STEPS])
    body = named[0] if named else 0
    steps = [math.log(larger / smaller) for smaller, larger in pairwise(sizes) if smaller >= body]
    fits = len(steps) >= 3 and max(steps) - min(steps) <= 0.1
    return TypeScale(sizes_px=sizes, ratio=round(math.exp(statistics.fmean(steps)), 2) if fits else None)
