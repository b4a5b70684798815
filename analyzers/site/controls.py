"""What counts as a button, link, input, card or navigation item: by how it is painted as well as by its tag."""

from collections import Counter
from itertools import islice
from typing import Literal

from .. import css
from .mockups import find_mock_ups
from .view import Element, View

Kind = Literal["button", "link", "input", "card", "nav"]

_BUTTON_INPUTS = {"button", "submit", "reset"}
_TEXT_INPUTS = {"text", "email", "search", "url", "tel", "password", "number", "date"}
_BUTTON_HEIGHT_PX = (20, 96)
_MAX_BUTTON_LETTERS = 48
_MIN_CARD_PX = (140, 72)
_MAX_CARD_SHARE = 0.6  # of the window's width; a wider box is a section's panel
_BAR_TOP_PX = 160  # leaves room for an announcement above the bar
_MAX_BAR_HEIGHT_PX = 180
_LABEL_ELEMENTS = 24  # a control's words are never further in than this


def controls_of(view: View) -> dict[Element, Kind]:
    """Finds the visible controls, in document order. "nav" is a plain link of the navigation, not a button there."""
    bar = navigation_bar(view)
    found: dict[Element, Kind] = {}
    navigation: set[Element | None] = set()
    taken: set[Element | None] = {*find_mock_ups(view)}
    for element in view.elements:
        if element is bar or _is_navigation(element) or (element.parent in navigation and element.tag != "footer"):
            navigation.add(element)
        if element.parent in taken or element in taken:
            taken.add(element)
        elif not element.seen:
            continue
        elif is_input(element):
            found[element] = "input"
        elif is_button(element):
            found[element] = "button"
            taken.add(element)
        elif is_card(element, view):
            found[element] = "card"
        elif is_link(element) and label_of(element):
            found[element] = "nav" if element in navigation else "link"
    return found


def is_link(element: Element) -> bool:
    return (element.tag == "a" and element.style["cursor"] == "pointer") or element.attributes.get("role") == "link"


def is_clickable(element: Element) -> bool:
    if element.tag == "input":
        return element.attributes.get("type", "").lower() in _BUTTON_INPUTS
    if element.tag in ("a", "button") or element.attributes.get("role") in ("button", "link"):
        return True
    return element.style["cursor"] == "pointer" and not (element.parent and element.parent.style["cursor"] == "pointer")


def is_button(element: Element) -> bool:
    """Whether it can be pressed and is painted as a box, or has a button's tag and padding. An icon is enough."""
    low, high = _BUTTON_HEIGHT_PX
    if not (is_clickable(element) and low <= element.rect.height <= high and element.rect.width >= low):
        return False
    label = label_of(element)
    if len(label) > _MAX_BUTTON_LETTERS or element.rect.width > 16 * element.rect.height:
        return False
    if element.rect.height >= _MIN_CARD_PX[1] and len(_worded_parts(element)) > 1:
        return False  # a small card
    if is_boxed(face_of(element)) or (label and is_drawn(element)):
        return True
    classes = element.attributes.get("class", "").lower().split()
    named = element.tag == "button" or "btn" in classes or "button" in classes
    return named and bool(label) and css.px(element.style["padding-left"]) >= 8


def is_drawn(element: Element) -> bool:
    """Whether SVG drawings laid behind its words give it its shape."""
    shapes = (one for one in element.children[:6] if one.tag == "svg" and one.style["position"] == "absolute")
    return sum(one.rect.overlap(element.rect).area for one in shapes) > 0.8 * element.rect.area


def is_input(element: Element) -> bool:
    """Whether it is a field to type in or choose from."""
    if element.tag == "input":
        return (element.attributes.get("type") or "text").lower() in _TEXT_INPUTS
    return element.tag in ("textarea", "select") or element.attributes.get("role") in ("textbox", "searchbox")


def is_card(element: Element, view: View) -> bool:
    """Whether it is a box of its own that holds several things, at least one of them words."""
    rect = element.rect
    if not (_MIN_CARD_PX[0] <= rect.width <= _MAX_CARD_SHARE * view.window_px[0]):
        return False
    if not _MIN_CARD_PX[1] <= rect.height < view.window_px[1] or not is_boxed(element):
        return False
    if element.tag in ("pre", "code", "table", "td", "nav", "aside") or element.style["position"] == "fixed":
        return False
    inside = [part for part in islice(element.walk(), 200) if part.seen]
    if any(part.tag == "pre" and part.rect.area > 0.7 * rect.area for part in inside):
        return False
    worded = sum(bool(part.runs) for part in inside)
    return worded >= 2 or (worded == 1 and any(part.tag in ("img", "svg", "video") for part in inside))


def navigation_bar(view: View) -> Element | None:
    """Finds the outermost wide, low box at the top of the page that holds things to press."""
    for element in view.elements:
        rect = element.rect
        if (
            element.seen
            and rect.top < _BAR_TOP_PX
            and 24 <= rect.height <= _MAX_BAR_HEIGHT_PX
            and rect.width >= 0.4 * view.window_px[0]
            and sum(bool(part.seen) and is_clickable(part) for part in element.walk()) >= 3
        ):
            return element
    return None


def is_boxed(element: Element) -> bool:
    """Whether a fill, a border all round or a shadow sets it off from what is behind it."""
    style = element.style
    if has_border(element) or has_shadow(element) or "gradient(" in style["background-image"]:
        return style["background-clip"] != "text"
    return fill_of(element) is not None


def has_border(element: Element) -> bool:
    sides = ("border-top-width", "border-bottom-width", "border-left-width")
    return all(css.px(element.style[side]) for side in sides) and css.color(element.style["border-top-color"]).alpha > 0


def has_shadow(element: Element) -> bool:
    shadow = element.style["box-shadow"]
    return shadow.count("px") > 4 * shadow.count("rgba(0, 0, 0, 0)")


def fill_of(element: Element) -> css.Color | None:
    """Gives its background as painted, or None where that is the colour behind it."""
    own = css.color(element.style["background-color"])
    if not own.alpha:
        return None
    behind = color_behind(element)
    return None if (fill := own.over(behind)).hex == behind.hex else fill


def color_behind(element: Element) -> css.Color:
    """Composites its ancestors' background colours. Pictures and gradients are not seen."""
    layers = []
    for ancestor in element.ancestors():
        layers.append(css.color(ancestor.style["background-color"]))
        if layers[-1].alpha == 1:
            break
    background = css.WHITE
    for layer in reversed(layers):
        background = layer.over(background)
    return background


def face_of(element: Element) -> Element:
    """Finds what paints the control: itself, or a box of its own size inside it."""
    for part in islice(element.walk(), 4):
        if part.seen and element.rect.share_in(part.rect) > 0.85 and is_boxed(part):
            return part
    return element


def label_of(element: Element) -> str:
    """Reads the words seen on a control."""
    if element.tag == "input":
        return element.attributes.get("value", "") if is_clickable(element) else ""
    return " ".join(" ".join(run.text for part in _worded_parts(element) for run in part.runs).split())


def lettering_of(element: Element) -> Element:
    """Finds the element that sets most of a control's words."""
    letters = Counter({part: sum(len(run.text) for run in part.runs) for part in _worded_parts(element)})
    return letters.most_common(1)[0][0] if letters else element


def _worded_parts(element: Element) -> list[Element]:
    parts = islice(element.walk(), _LABEL_ELEMENTS)
    return [part for part in parts if part.runs and part.seen and not part.tag.startswith("::")]


def _is_navigation(element: Element) -> bool:
    marked = element.tag == "nav" or element.attributes.get("role") == "navigation"
    return marked and not any(ancestor.tag == "footer" for ancestor in element.ancestors())
