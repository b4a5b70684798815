"""Gradient and outlined letters, and words that stand out inside a headline."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from ....briefs.color_math import distance
from ....briefs.models.site_effects import Emphasis
from ... import css
from ...color.chroma import is_chromatic
from ..style.effects import Ramp, ramp_of
from ..style.facts import StyleFacts
from ..style.headlines import MIN_HEADLINE_PX, Headline, headlines_of, size_px, text_of
from ..style.paint import PaintedElement, Painting
from ..style.typefaces import stack_of, typeface_of
from ..view import Element
from .sighting import Sighting, sighted, written

# Two colours that meet at one place are a fill that the scroll or a hover draws across the words.
_HARD_EDGE = re.compile(r"(#\w+) ([\d.]+%), (?!\1)#\w+ \2| -[1-9]\d\d%")
_MIN_GRADIENT_TEXT_PX = 20
_MIN_UNTAGGED_PX = 28  # smaller, and with no heading's tag, it is a lead paragraph
_SEEN_DISTANCE = 5  # in OKLab, between two stops
_OTHER_HUE_DISTANCE, _OTHER_GREY_DISTANCE = 8, 18
_OTHER_WEIGHT = 200
_GENERIC_FAMILIES = {"serif": "serif", "slab": "serif", "mono": "monospace", "script": "cursive"}
_LEAST_SIZE_SHARE = 0.7  # smaller words in a heading are its eyebrow or subhead


class _Look(NamedTuple):
    ink: str
    italic: bool
    family: str
    weight: int
    box: str | None
    underlined: bool
    outlined: bool
    ramp: Ramp | None


def gradient_text(painting: Painting) -> Iterator[Sighting]:
    for mark in painting.marks:
        if mark.letters and size_px(mark) >= _MIN_GRADIENT_TEXT_PX and (ramp := _ramp_in_letters(mark)):
            is_worded = sum(map(str.isalpha, text_of(mark))) >= sum(map(str.isdigit, text_of(mark)))
            is_headline = is_worded and (mark.heading or size_px(mark) >= MIN_HEADLINE_PX)
            yield sighted(
                "gradient_text",
                mark,
                size_px(mark) * min(mark.letters, 8) * (1 if is_headline else 0.3),
                on="headline" if is_headline else "text",
                css=_gradient_css(ramp),
                colors=[stop.over(mark.background).hex for stop in ramp.stops],
                angle_deg=ramp.angle_deg,
            )


def outline_text(painting: Painting) -> Iterator[Sighting]:
    for mark in painting.marks:
        if mark.letters and size_px(mark) >= MIN_HEADLINE_PX and _is_outlined(mark):
            style = mark.element.style
            yield sighted(
                "outline_text",
                mark,
                size_px(mark),
                on="headline",
                css=_outline_css(mark),
                colors=[css.color(style["-webkit-text-stroke-color"]).hex],
                size_px=css.px(style["-webkit-text-stroke-width"]),
            )


def inline_emphasis(painting: Painting, facts: StyleFacts) -> Iterator[Sighting]:
    for headline in headlines_of(painting):
        looks: dict[_Look, list[PaintedElement]] = defaultdict(list)
        for mark in headline.marks:
            is_peer = size_px(mark) >= _LEAST_SIZE_SHARE * headline.size_px and any(map(str.isalpha, text_of(mark)))
            if is_peer and (mark.heading or (size_px(mark) >= _MIN_UNTAGGED_PX and not mark.control)):
                looks[_look_of(mark, headline)].append(mark)
        if len(looks) < 2:
            continue
        # The heading's own words are the plain ones; where all are in spans, those that are most.
        plain = max(
            looks,
            key=lambda look: sum(mark.letters * (9 if mark.element is headline.block else 1) for mark in looks[look]),
        )
        look = max(looks, key=lambda look: len(_differences(look, plain)))
        # A phrase in a gradient is that effect, and not two.
        if (ways := _differences(look, plain)) and ways != ["gradient"]:
            mark = looks[look][0]
            face_class, usual_class = (
                typeface_of(looks[each][0].element.style["font-family"], facts).face_class for each in (look, plain)
            )
            declarations = [_emphasis_css(way, look, mark) for way in ways if way != "face"]
            if face_class != usual_class or not declarations:
                declarations.append(f"font-family: {_GENERIC_FAMILIES.get(face_class, 'sans-serif')}")
            yield sighted(
                "inline_emphasis",
                mark,
                headline.size_px * (2 if mark.seen.top < painting.view.window_px[1] else 1),
                on="headline",
                css="; ".join(declarations),
                face_class=face_class if face_class != usual_class else None,
                colors=[look.ink, *([look.box] if look.box else [])],
                emphasis=ways,
            )


def _ramp_in_letters(mark: PaintedElement) -> Ramp | None:
    if css.color(mark.element.style["-webkit-text-fill-color"]).alpha > 0.5:
        return None
    for element in (mark.element, *islice(mark.element.ancestors(), 4)):
        if element.style["background-clip"].startswith("text") and (ramp := ramp_of(element.style["background-image"])):
            stops = [stop.over(mark.background).hex for stop in ramp.stops]
            if _HARD_EDGE.search(ramp.written):
                return None
            return ramp if max(distance(stops[0], stop) for stop in stops) >= _SEEN_DISTANCE else None
    return None


def _is_outlined(mark: PaintedElement) -> bool:
    style = mark.element.style
    if not css.px(style["-webkit-text-stroke-width"]) or not css.color(style["-webkit-text-stroke-color"]).alpha:
        return False
    fill = css.color(style["-webkit-text-fill-color"])
    is_hollow = fill.alpha < 0.2 or distance(fill.hex, mark.ink_background.hex) < _SEEN_DISTANCE
    return is_hollow and not (_ramp_in_letters(mark) and style["background-size"] == "auto")


def _look_of(mark: PaintedElement, headline: Headline) -> _Look:
    style = mark.element.style
    spans = list(takewhile(lambda each: each is not headline.block, (mark.element, *mark.element.ancestors())))
    layers = [layer for span in spans for layer in (span, *(one for one in span.children if _is_drawn_on(one, span)))]
    ramp = _ramp_in_letters(mark)
    ink = ramp.stops[0] if ramp else css.color(style["-webkit-text-fill-color"])
    return _Look(
        ink.over(mark.background).hex,
        style["font-style"] != "normal",
        stack_of(style["font-family"])[0],
        round(float(style["font-weight"])),
        next(filter(None, (_box_color(layer, mark) for layer in layers if not _is_underline(layer, mark))), None),
        "underline" in style["text-decoration-line"] or any(_is_underline(layer, mark) for layer in layers),
        _is_outlined(mark),
        ramp,
    )


def _is_drawn_on(child: Element, span: Element) -> bool:
    is_ornament = child.tag in ("::before", "::after", "svg") and child.style["position"] == "absolute"
    return is_ornament and child.seen is not None and child.rect.width >= 0.6 * span.rect.width


def _box_color(layer: Element, mark: PaintedElement) -> str | None:
    if layer.style["background-clip"].startswith("text"):
        return None
    ramp = ramp_of(layer.style["background-image"])
    color = max(css.color(layer.style["background-color"]), *(ramp.stops if ramp else [css.CLEAR]), key=lambda c: c[3])
    return color.over(mark.background).hex if color.alpha > 0.1 else None


def _is_underline(layer: Element, mark: PaintedElement) -> bool:
    is_low = layer.rect.height < 0.35 * size_px(mark)
    is_ruled = css.px(layer.style["border-bottom-width"]) > css.px(layer.style["border-top-width"])
    return layer.tag == "svg" or is_ruled or (is_low and _box_color(layer, mark) is not None)


def _differences(look: _Look, plain: _Look) -> list[Emphasis]:
    is_flat = not (look.outlined or look.ramp or plain.outlined or plain.ramp)
    is_hued = is_chromatic(look.ink) or is_chromatic(plain.ink)
    ways: dict[Emphasis, object] = {
        "color": is_flat
        and distance(look.ink, plain.ink) >= (_OTHER_HUE_DISTANCE if is_hued else _OTHER_GREY_DISTANCE),
        "italic": look.italic and not plain.italic,
        "face": look.family != plain.family,
        "lighter": look.weight <= plain.weight - _OTHER_WEIGHT,
        "bolder": look.weight >= plain.weight + _OTHER_WEIGHT,
        "box": look.box and look.box != plain.box,
        "underline": look.underlined and not plain.underlined,
        "outline": look.outlined and not plain.outlined,
        "gradient": look.ramp and not plain.ramp,
    }
    return [way for way, differs in ways.items() if differs]


def _emphasis_css(way: Emphasis, look: _Look, mark: PaintedElement) -> str:
    match way:
        case "color":
            return f"color: {look.ink}"
        case "italic":
            return "font-style: italic"
        case "box":
            return f"background: {look.box}; padding: 0 0.12em"
        case "underline":
            return "text-decoration: underline"
        case "outline":
            return _outline_css(mark)
        case "gradient" if look.ramp:
            return _gradient_css(look.ramp)
        case _:
            return f"font-weight: {look.weight}"


def _gradient_css(ramp: Ramp) -> str:
    return f"background: {ramp.written}; background-clip: text; color: transparent"


def _outline_css(mark: PaintedElement) -> str:
    style = mark.element.style
    width_px, color = css.px(style["-webkit-text-stroke-width"]), css.color(style["-webkit-text-stroke-color"])
    return f"color: transparent; -webkit-text-stroke: {round(width_px, 1):g}px {written(color)}"
