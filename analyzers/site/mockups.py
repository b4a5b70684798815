"""Finds the pictures of an interface that a page builds from elements. Their words and controls are not the page's."""

import re
from itertools import islice
from statistics import median

from .. import css
from .view import Element, View

_MIN_PX = (220, 130)
_MAX_ELEMENTS = 600
_MIN_HEADLINE_PX = 30  # a page with none this large is an interface itself
_SMALL_TYPE_PX = 13.5
_MIN_SIGNS = 3
_SURE_NAME = re.compile(r"mock|(?:phone|device|browser|app)[-_]?(?:frame|window|shell|screen)|terminal", re.I)
_LIKELY_NAME = re.compile(r"phone|device|browser|window|dashboard|preview|demo|chat|editor|visual|widget|\bui\b", re.I)


def find_mock_ups(view: View) -> set[Element]:
    """Gives the outermost box of each."""
    worded = (one for one in view.elements if one.runs and one.seen and not one.tag.startswith("::"))
    if not any(css.px(one.style["font-size"]) >= _MIN_HEADLINE_PX for one in worded):
        return set()
    windows = {_frame_round(one, view) for one in view.elements if _is_window_buttons(one)}
    found: set[Element] = set()
    inside: set[Element | None] = set()
    for element in view.elements:
        if element.parent in inside:
            inside.add(element)
        elif _could_frame(element, view) and _signs(element, is_window=element in windows) >= _MIN_SIGNS:
            found.add(element)
            inside.add(element)
    return found


def _could_frame(element: Element, view: View) -> bool:
    rect, (width_px, height_px) = element.rect, view.window_px
    fits = _MIN_PX[0] <= rect.width <= 0.92 * width_px and _MIN_PX[1] <= rect.height <= 1.1 * height_px
    return fits and bool(element.seen and element.children) and element.tag != "svg" and _is_painted(element)


def _is_painted(element: Element) -> bool:
    style = element.style
    is_filled = css.color(style["background-color"]).alpha > 0 or "gradient(" in style["background-image"]
    return (
        is_filled
        or style["box-shadow"] != "none"
        or "0px" not in (style["border-top-width"], style["border-left-width"])
    )


def _is_tilted(element: Element) -> bool:
    name, _, numbers = element.style["transform"].partition("(")
    return name == "matrix3d" or (name == "matrix" and abs(float(numbers.split(",")[1])) > 0.01)


def _is_window_buttons(element: Element) -> bool:
    """Whether it begins with the three dots of a title bar."""
    dots = element.children[:3]
    if len(dots) < 3 or element.rect.height > 64 or not all(map(_is_dot, dots)):
        return False
    more = len(element.children) > 3 and _is_dot(element.children[3])
    return not more and abs(dots[0].rect.top - dots[2].rect.top) < 8 and dots[2].rect.left - dots[0].rect.left < 56


def _is_dot(element: Element) -> bool:
    rect = element.rect
    is_round = css.length_px(element.style["border-top-left-radius"], rect.width) >= 0.3 * rect.width
    return 5 <= rect.width <= 18 and abs(rect.width - rect.height) < 2 and is_round and not element.runs


def _frame_round(dots: Element, view: View) -> Element | None:
    frame = next((one for one in islice(dots.ancestors(), 4) if _could_frame(one, view)), None)
    return frame if frame and dots.rect.top - frame.rect.top < 56 else None


def _signs(frame: Element, *, is_window: bool) -> int:
    parts = [part for part in islice(frame.walk(), 1, _MAX_ELEMENTS) if part.seen]
    tags = {part.tag for part in parts}
    if any(part.tag in ("img", "video", "canvas") and part.rect.area > 0.8 * frame.rect.area for part in parts):
        return 0  # a framed picture
    sizes = [css.px(part.style["font-size"]) for part in parts if part.runs]
    boxes = [part for part in parts if part.rect.width >= 16 and _is_painted(part)]
    if len(sizes) + len(boxes) < 3:
        return 0
    wrappers = [frame, *(one for one in islice(frame.ancestors(), 3) if one.rect.area < 2 * frame.rect.area)]
    names = " ".join(one.attributes.get(name, "") for one in wrappers for name in ("id", "class"))
    is_shown_only = any(
        one.attributes.get("aria-hidden") == "true" or one.attributes.get("role") == "img" for one in wrappers
    )
    peers = frame.parent.children if frame.parent else []
    has_peers = sum(peer.tag == frame.tag and abs(peer.rect.height - frame.rect.height) < 2 for peer in peers[:12]) > 1
    leads_away = any(part.tag == "a" and "href" in part.attributes for part in parts)
    signs = (
        4 * is_window,
        2 if _SURE_NAME.search(names) else bool(_LIKELY_NAME.search(names)),
        2 * is_shown_only,
        any(_is_tilted(one) for one in wrappers),
        not sizes or (len(sizes) >= 4 and median(sizes) <= _SMALL_TYPE_PX),
        len(boxes) >= 4,
        sum(not box.runs and not box.children for box in boxes) >= 3,  # bars that stand for text, or a chart's
        not (
            has_peers or leads_away or tags & {"h2", "h3", "h4", "input", "textarea", "button", "table", "blockquote"}
        ),
        -(has_peers and bool(tags & {"h2", "h3"})),
        -2 * bool(tags & {"h1", "h2"}),
        -2 * ("form" in tags or frame.tag == "form"),
        -leads_away,
    )
    return sum(signs)
