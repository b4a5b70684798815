"""The main variants of a site's buttons, links, inputs, cards and navigation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...briefs.color_math import contrast, distance
from ...briefs.models.site_motion import Change, Component
from ...briefs.phrasing import PILL_PX
from .. import css
from . import controls
from .controls import Kind
from .motion.values import changes_between, readable
from .view import Element, View, selector_of

_MOST = {"button": 6, "link": 2, "input": 2, "card": 3, "nav": 3}
_VARIANTS = ("primary", "secondary", "outline", "ghost", "icon", "bar")
_NAMES = {"nav": "navigation link"}
_MAX_TILES = 2
_MIN_TILE_PX = 96
_MIN_CONTRAST = 1.4  # white on a yellow button is 1.5
_SEEN_CHANGE = 6  # in OKLab
_VIVID = 40  # the spread of the sRGB channels; slate greys stay under it


@dataclass(eq=False)
class ControlSample:
    """One control that stands for its like."""

    element: Element
    name: str
    count: int
    component: Component | None
    """Null for a linked picture, which matters only for its hover motion."""
    holds_controls: bool

    @property
    def parts(self) -> tuple[Element, Element, Element]:
        """Itself, the box that paints it and the element that sets its words."""
        face = controls.face_of(self.element)
        return self.element, _real(face), self.element if self.holds_controls else controls.lettering_of(self.element)

    @property
    def hovered(self) -> list[Element]:
        """What a pointer on it would be over: close wrappers, itself, and whatever inside covers much of it."""
        rect = self.element.rect
        wrappers = [one for one in islice(self.element.ancestors(), 2) if one.rect.area < 1.6 * rect.area]
        inside = [one for one in islice(self.element.walk(), 1, 60) if rect.share_in(one.rect) > 0.45]
        return [self.element, *wrappers, *map(_real, inside[:4])]


def probes_of(view: View) -> list[ControlSample]:
    """Picks the commonest control of each kind."""
    found = controls.controls_of(view)
    alike: dict[tuple, list[tuple[Element, Component]]] = defaultdict(list)
    described: dict[tuple, Component] = {}
    for element, kind in found.items():
        if _is_typical(element):
            # Elements with the same computed style share one mapping, so thousands of links are described once.
            key = (kind, id(element.style), id(element.parent and element.parent.style), bool(element.runs))
            key += (round(element.rect.height), *(id(child.style) for child in element.children[:2]))
            component = described[key] = described.get(key) or _component(element, kind, view)
            if _is_legible(component):
                alike[_likeness(component)].append((element, component))
    first = {}
    for members in alike.values():
        sizes = Counter(component.size_px for _, component in members)  # a wordmark has the links' colour too
        element, usual = max(members, key=lambda member: sizes[member[1].size_px])
        first[element] = usual.model_copy(update={"count": len(members), "selector": selector_of(element)})
    if bar := controls.navigation_bar(view):
        first[bar] = _component(bar, "nav", view).model_copy(update={"variant": "bar"})
    elements = {id(component): element for element, component in first.items()}
    probes = []
    for one in _main(first.values()):
        name = "navigation bar" if one.variant == "bar" else _NAMES.get(one.kind, one.kind)
        probes.append(
            ControlSample(elements[id(one)], name, one.count, one, one.kind == "card" or one.variant == "bar")
        )
    return probes + _tiles(view, found)


def with_states(
    component: Component, rest: Mapping[str, str], hover: Mapping[str, str], focus: Mapping[str, str]
) -> Component:
    if component.variant == "bar":
        return component
    if component.kind == "card":  # its words set their own colours
        rest = {name: value for name, value in rest.items() if name != "color"}
    return component.model_copy(update={"hover": _state_changes(rest, hover), "focus": _state_changes(rest, focus)})


def merge_components(pages: Iterable[Sequence[Component]]) -> list[Component]:
    """Merges each page's components, the entry page's first."""
    merged: dict[tuple, Component] = {}
    for components in pages:
        for component in components:
            key = ("bar",) if component.variant == "bar" else _likeness(component)
            if key not in merged:
                merged[key] = component.model_copy()
            elif component.kind != "nav":  # the same navigation is on every page
                merged[key].count += component.count
    return _main(merged.values())


def _main(components: Iterable[Component]) -> list[Component]:
    """A few of each kind, each variant before a second of any. The filled button that stands out most is primary."""
    components = sorted(components, key=lambda component: -component.count)
    filled = [one for one in components if one.kind == "button" and one.variant in ("primary", "secondary")]
    presence: Counter[str | None] = Counter()
    for one in filled:
        presence[one.gradient or one.fill] += one.count**0.5 * one.height_px * _salience(one)
    for one in filled:
        one.variant = "primary" if (one.gradient or one.fill) == presence.most_common(1)[0][0] else "secondary"
    selected = []
    for kind, most in _MOST.items():
        own = [one for one in components if one.kind == kind]
        firsts = {one.variant: one for one in reversed(own)}
        chosen = sorted(own, key=lambda one: firsts[one.variant] is not one)[:most]
        selected += sorted(chosen, key=lambda one: (*_VARIANTS, one.variant).index(one.variant))
    return selected


def _is_typical(element: Element) -> bool:
    """A disabled control, or a tab, says little of how the site's buttons look."""
    marks = {*element.attributes, *element.attributes.get("class", "").split()}
    return not (element.tag.startswith("::") or "disabled" in marks or element.attributes.get("role") == "tab")


def _is_legible(component: Component) -> bool:
    """Letters that could not be read on its fill lie on something else, such as a toggle's knob."""
    if component.kind != "button" or component.variant == "icon" or not (component.fill and component.color):
        return True
    is_painted_otherwise = component.gradient or component.color == component.fill  # clear letters show a gradient
    return bool(is_painted_otherwise) or contrast(component.color, component.fill) >= _MIN_CONTRAST


def _drawn_paint(element: Element, view: View) -> tuple[css.Color | None, css.Color | None]:
    """Reads from the screenshot the fill and the outline of a button whose shape is an SVG drawing."""
    rect = element.rect
    if view.pixels is None or not controls.is_drawn(element) or rect.bottom + 3 >= len(view.pixels):
        return None, None
    inside, rim, outside = (
        css.Color(*np.median(strip.cut(view.pixels).reshape(-1, 3), axis=0).tolist())
        for strip in (
            rect.padded(-0.2 * rect.width, -4),
            rect._replace(bottom=rect.top + 2).padded(-0.2 * rect.width, 0),
            rect._replace(top=rect.bottom + 2, bottom=rect.bottom + 3),
        )
    )
    fill = inside if distance(inside.hex, outside.hex) > _SEEN_CHANGE else None
    return fill, rim if min(distance(rim.hex, one.hex) for one in (inside, outside)) > _SEEN_CHANGE else None


def _salience(button: Component) -> float:
    if button.gradient or not button.fill:
        return 3
    fill, behind = bytes.fromhex(button.fill[1:]), bytes.fromhex(button.behind[1:])
    apart = max(abs(one - other) for one, other in zip(fill, behind, strict=True)) / 255
    return apart * (3 if max(fill) - min(fill) > _VIVID else 1)


def _component(element: Element, kind: Kind, view: View) -> Component:
    face = controls.face_of(element)
    style, rect = face.style, face.rect
    lettering = controls.lettering_of(element).style
    fill, behind = controls.fill_of(face), controls.color_behind(face)
    if not fill and view.pixels is not None and any("(" in one.style["background-image"] for one in face.ancestors()):
        red, green, blue = map(int, rect.padded(2, 2).cut(view.pixels)[0, 0])
        behind = css.Color(red, green, blue)
    border_color = css.color(style["border-bottom-color"])
    border_px = css.px(style["border-bottom-width"]) if border_color.alpha else 0
    if kind == "button" and not fill and not border_px:
        fill, rim = _drawn_paint(element, view)
        border_color, border_px = (rim, 2) if rim else (border_color, 0)
    border_hex = border_color.over(fill or behind).hex
    border_px *= border_hex != (fill or behind).hex
    radius_px = css.length_px(style["border-top-left-radius"], rect.height)
    fills_letters = style["background-clip"].startswith("text")
    component = Component(
        kind=kind,
        variant="",
        selector=selector_of(element),
        count=1,
        width_px=round(rect.width),
        height_px=round(rect.height),
        fill=fill.hex if fill else None,
        behind=behind.hex,
        color=css.color(lettering["color"]).over(fill or behind).hex,
        size_px=css.px(lettering["font-size"]),
        weight=round(float(lettering["font-weight"])),
        uppercase=lettering["text-transform"] == "uppercase",
        underlined="underline" in lettering["text-decoration-line"] + style["text-decoration-line"],
        padding_px=_padding_px(face, kind),
        radius_px=PILL_PX if radius_px and 2 * radius_px >= min(rect.height, rect.width) - 1 else radius_px,
        border_px=border_px,
        border_color=border_hex if border_px else None,
        shadow=_unless_none(readable("box-shadow", style["box-shadow"])),
        gradient=None if fills_letters else _unless_none(readable("background-image", style["background-image"])),
    )
    component.variant = _variant(component, element)
    if kind == "card":
        component.color = component.size_px = component.weight = None
        component.uppercase = component.underlined = False
    return component


def _padding_px(face: Element, kind: Kind) -> tuple[float, float]:
    """A card's padding is often on the body inside it."""
    boxes = islice(face.walk(), 12) if kind == "card" else ()
    padded = (one for one in boxes if css.px(one.style["padding-left"]) and one.rect.width > 0.9 * face.rect.width)
    style = next(padded, face).style
    return css.px(style["padding-top"]), min(css.px(style["padding-left"]), css.px(style["padding-right"]))


def _variant(component: Component, element: Element) -> str:
    filled = component.fill or component.gradient
    if component.kind == "button":
        if len(controls.label_of(element)) < 2 or component.width_px < 1.1 * component.height_px:
            return "icon"
        outlined = component.border_px and (not filled or _salience(component) < 0.15)
        return "outline" if outlined else "secondary" if filled else "ghost"
    if component.kind == "link":
        return "inline" if element.parent and element.parent.runs else "standalone"
    if component.kind == "nav":
        return "link"
    if component.kind == "card" and component.shadow:
        return "raised"
    return "outline" if component.border_px else "filled" if filled else "plain"


def _likeness(one: Component) -> tuple:
    variant = "filled" if one.variant in ("primary", "secondary") else one.variant
    if one.kind in ("link", "nav"):
        return one.kind, variant, one.color, one.fill, one.underlined
    return one.kind, variant, one.fill, one.gradient, one.border_color, one.radius_px, one.shadow, one.size_px


def _tiles(view: View, found: Mapping[Element, Kind]) -> list[ControlSample]:
    """Large links and figures that are no cards: a gallery's pictures, a list's entries."""
    alike: dict[int, list[Element]] = defaultdict(list)
    for element in view.elements:
        if (
            element.seen
            and (element.tag in ("a", "figure"))
            and min(element.rect.width, element.rect.height) >= _MIN_TILE_PX
            and not any(found.get(one) == "card" for one in (element, *islice(element.ancestors(), 3)))
        ):
            alike[id(element.style)].append(element)
    probes = []
    for members in sorted(alike.values(), key=len, reverse=True)[:_MAX_TILES]:
        name = "card" if controls.label_of(members[0]) else "picture"
        probes.append(ControlSample(members[0], name, len(members), None, True))
    return probes


def _state_changes(rest: Mapping[str, str], state: Mapping[str, str]) -> list[Change]:
    changes = {change.property: change for change in changes_between(rest, state)}
    if "outline" not in changes or changes["outline"].after in ("none", "auto"):
        changes.pop("outline-offset", None)
    if state.get("text-decoration-line") == "none" or state.get("text-decoration-color") == state.get("color"):
        changes.pop("text-decoration-color", None)
    return list(changes.values())


def _unless_none(value: str | None) -> str | None:
    return None if value == "none" else value


def _real(element: Element) -> Element:
    """Generated content cannot be addressed by a script."""
    return element.parent if element.tag.startswith("::") and element.parent else element
