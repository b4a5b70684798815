"""Which of a site's colours are its own: the ones that it asks to be pressed, and repeats in many kinds of place."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice

from ....briefs.color_math import contrast, distance
from ... import css
from ...color.chroma import is_chromatic, is_shade
from ..view import Element
from .effects import ramp_of
from .facts import StyleFacts
from .paint import PaintedElement, Painting, own_ink
from .tally import Tally, page_votes

# What the first use in each kind of place counts for. Further uses add by their logarithm.
_PLACE_WEIGHTS = {
    "buttons": 5.0, "outlined buttons": 2.5, "links": 3.0, "navigation": 1.2, "headings": 1.2, "accented words": 1.0,
    "icons": 1.0, "small shapes": 1.0, "section backgrounds": 1.0, "borders": 0.6, "the header": 0.3,
}  # fmt: skip
_PROSE_SHARE = 0.15  # an ink that sets this much of the plain text is no accent
_GREY_BUTTON_FACTOR = 0.55
_MIN_GREY_BUTTON_CONTRAST = 3.0
_RIVAL_SHARE = 0.4
_NAMED_FACTOR = 2.0
_TWIN_DISTANCE = 3  # nearer, and a visitor sees one colour, whose votes must not be split
_BORROWED_FACTOR = 0.15
_MIN_SECTION_AREA = 200 * 200
_BROWSER_LINKS = {"#0000ee", "#551a8b", "#9e9eff"}

_STATUS = "success|danger|warning|error|info|caution|destructive|alert|admonition"
_BORROWED_CLASS = re.compile(
    rf"(?<![a-z])({_STATUS}|facebook|twitter|linkedin|youtube|instagram|whatsapp|discord|google|paypal|patreon|kofi"
    r"|github|social|share|rating|stars?|cookies?|consent|hljs|token|avatar)(?![a-z])"
)
_BRAND_CLASS = re.compile(r"(?:^|\s)(?:[a-z]+[-_]+){0,2}(?:primary|brand)(?:\s|$)")
_BRAND_PROPERTY = re.compile(r"(primary|brand|accent|theme|main)(-(colou?r|default|base|rgb|fg-color|1|500|600))?$")
_NOT_BRAND_PROPERTY = re.compile(r"(text|on|bg|background|border|foreground|surface)-(colou?r-)?(primary|main)")
_STATUS_PROPERTY = re.compile(rf"({_STATUS})(-colou?r)?$")


def accents(paintings: Sequence[Painting], facts: StyleFacts) -> Tally[str]:
    """Colours by their claim to be the brand's."""
    named, status = _named_colors(facts)
    found: Tally[str] = Tally()
    for painting, vote in zip(paintings, page_votes(len(paintings)), strict=True):
        amounts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        examples: dict[tuple[str, str], Element] = {}
        prose_inks = _prose_inks(painting)
        # Where every coloured button has a borrowed name, the site has made that colour its own.
        has_own_button = any(map(_is_own_button, painting.marks))
        for mark in painting.marks:
            for color, place, amount in chain(_box_uses(mark, painting), _ink_uses(mark, prose_inks)):
                classes = _classes_near(mark.element)
                if _is_borrowed(classes) or (mark.control and mark.element.style["position"] == "fixed"):
                    amount *= _BORROWED_FACTOR * (2 if place == "buttons" and not has_own_button else 1)
                elif place == "buttons" and _BRAND_CLASS.search(classes):
                    amount *= _NAMED_FACTOR
                amounts[color][place] += amount
                examples.setdefault((color, place), mark.element)
        for color, places in amounts.items():
            factor = 1.0 if is_chromatic(color) else _GREY_BUTTON_FACTOR
            if color in named:
                factor *= _NAMED_FACTOR
            elif color in status or color in _BROWSER_LINKS:
                factor *= 0.4
            scores = {place: _PLACE_WEIGHTS[place] * _saturated(amount) for place, amount in places.items()}
            for place in sorted(scores, key=lambda place: -scores[place]):
                found.add(color, examples[color, place], vote * factor * scores[place], place)
    for (color, votes), (twin, fewer) in combinations(found.ranked(4), 2):
        if is_chromatic(color) and distance(color, twin) < _TWIN_DISTANCE:
            votes.weight, fewer.weight = votes.weight + fewer.weight, 0
    # Black or white buttons beside one colour that marks everything else: a visitor names the colour.
    for grey, most in found.ranked(1):
        color, votes = next((each for each in found.ranked() if is_chromatic(each[0])), (grey, most))
        if color != grey and grey not in named and len(votes.places) > 1 and votes.weight >= _RIVAL_SHARE * most.weight:
            votes.weight += most.weight
    # A gradient or a hover shade may outvote the named colour that it was made from.
    for shade, most in found.ranked(1):
        for color, votes in found.ranked(3)[1:] if shade not in named else ():
            if color in named and votes.weight > 0.5 * most.weight and is_shade(color, shade):
                votes.weight += most.weight
    return found


def _saturated(amount: float) -> float:
    return amount if amount < 1 else 1 + 0.35 * math.log(amount)


def _box_uses(mark: PaintedElement, painting: Painting) -> Iterator[tuple[str, str, float]]:
    """Colour, place and amount, where 1 is an ordinary use. A tint or a disabled button speaks for its full colour."""
    style, seen = mark.element.style, mark.seen
    if mark.in_code:
        return
    window_width, window_height = painting.view.window_px
    if mark.fill:
        own = css.color(style["background-color"])
        own = mark.fill if not own.alpha or ramp_of(style["background-image"]) else own
        fill, strength = own.hex, own.alpha**2
        if mark.control == "button" and seen.height >= 20 and seen.width >= 1.4 * seen.height:
            # A white button on a coloured band is the brand's button turned inside out.
            is_on_plain = not (is_chromatic(mark.background.hex) or mark.on_picture)
            stands_out = contrast(mark.fill.hex, mark.background.hex) >= _MIN_GREY_BUTTON_CONTRAST
            if is_chromatic(fill) or (is_on_plain and stands_out):
                size = min(1.0, seen.height / 36) ** 2
                # So is one in the page's own grey, on a bar or a band of the opposite.
                if not is_chromatic(fill) and painting.areas.get(fill, 0) > 0.5:
                    strength *= _BORROWED_FACTOR
                yield fill, "buttons", strength * size * (1.5 if seen.top < window_height else 1)
        elif is_chromatic(fill):
            if seen.width > 0.8 * window_width and seen.top < 160 and seen.height < 200:
                yield fill, "the header", strength
            elif seen.area >= _MIN_SECTION_AREA:
                yield fill, "section backgrounds", strength * seen.area**0.5 / 200
            else:
                yield fill, "small shapes", strength * min(1, seen.area / 400)
    elif side := next((side for side in ("top", "bottom") if css.px(style[f"border-{side}-width"])), None):
        edge = css.color(style[f"border-{side}-color"])
        if is_chromatic(edge.hex):
            yield edge.hex, "outlined buttons" if mark.control == "button" else "borders", edge.alpha**2


def _ink_uses(mark: PaintedElement, prose_inks: set[str]) -> Iterator[tuple[str, str, float]]:
    if not mark.ink or (mark.in_code and mark.control != "link"):
        return
    own = own_ink(mark.element)
    if is_chromatic(ink := own.hex) and ink not in prose_inks:
        if not mark.letters:
            yield ink, "icons", 0.5 * own.alpha
        elif mark.control in ("link", "nav"):
            yield ink, "links" if mark.control == "link" else "navigation", 0.7 * own.alpha
        else:
            yield ink, "headings" if mark.heading else "accented words", 0.5 * own.alpha


def _prose_inks(painting: Painting) -> set[str]:
    letters: Counter[str] = Counter()
    for mark in painting.marks:
        if mark.letters and not (mark.control or mark.heading or mark.in_code):
            letters[own_ink(mark.element).hex] += mark.letters
    return {ink for ink, count in letters.items() if count >= max(200, _PROSE_SHARE * letters.total())}


def _is_own_button(mark: PaintedElement) -> bool:
    is_colored = mark.control == "button" and mark.fill and is_chromatic(mark.fill.hex)
    return bool(is_colored) and not _is_borrowed(_classes_near(mark.element))


def _classes_near(element: Element) -> str:
    return " ".join(part.attributes.get("class", "") for part in (element, *islice(element.ancestors(), 2))).lower()


@lru_cache(maxsize=4096)
def _is_borrowed(classes: str) -> bool:
    return bool(_BORROWED_CLASS.search(classes))


def _named_colors(facts: StyleFacts) -> tuple[set[str], set[str]]:
    """Those that the stylesheets call the brand's, and those that they call a status."""
    named, status = set(), set()
    for name, value in facts.properties.items():
        is_brand = _BRAND_PROPERTY.search(name.lower()) and not _NOT_BRAND_PROPERTY.search(name.lower())
        if (is_brand or _STATUS_PROPERTY.search(name.lower())) and (color := css.color(value)).alpha == 1:
            (named if is_brand else status).add(color.hex)
    return named, status
