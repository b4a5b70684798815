"""Buttons, links, inputs, cards and navigation, with their states."""

from collections.abc import Iterator

from ...advice import Advice
from ...models.site_motion import Component
from ...phrasing import PILL_PX, corners, number, px
from ..color_names import color_name, color_names
from ..terms import HEX_COLOR, SiteWording, changes_in_words

_ROUNDED_PX = 4
_MOST = {"button": 2, "nav": 2, "card": 1, "input": 1, "link": 1}


def advise(terms: SiteWording, advice: Advice) -> None:
    for component in main_components(terms, advice):
        advice.take("components", component_advice(component, terms, advice), component.selector)


def main_components(terms: SiteWording, advice: Advice) -> Iterator[Component]:
    """Picks the components to advise on: the first variants of each kind."""
    for kind, most in _MOST.items():
        variants: dict[str, Component] = {}
        for component in terms.site.components:
            if component.kind == kind and not (kind == "link" and (component.fill or component.gradient)):
                variants.setdefault(component.variant, component)
        yield from [*variants.values()][: int(kind in ("button", "card")) if advice.loose else most]


def component_advice(component: Component, terms: SiteWording, advice: Advice, *, with_theirs: bool = True) -> str:
    """Words how to build one like it."""
    states = "" if advice.loose else _states(component, terms)
    plainly = f" Theirs are {_plain_look(component)}." if with_theirs and component.kind == "button" else ""
    return f"Make {component_name(component)} {_look(component, terms, advice)}.{plainly}{states}"


def _plain_look(button: Component) -> str:
    """As in "black pill buttons" or "square gold outlined buttons"."""
    if button.variant == "ghost":
        return "bare text"
    is_pill = button.radius_px >= PILL_PX
    shape = (
        "square" if button.radius_px < _ROUNDED_PX else "round" if is_pill and button.variant == "icon" else "rounded"
    )
    color = button.border_color if button.variant == "outline" else button.fill
    stops = color_names([stop[:7] for stop in HEX_COLOR.findall(button.gradient or "")])
    paint = f"{' to '.join(stops[:3])} gradient" if button.gradient else color_name(color) if color else ""
    words = [paint, "outlined" * (button.variant == "outline"), "pill" if is_pill and shape != "round" else shape]
    return " ".join(filter(None, [*words, "icon" * (button.variant == "icon"), "buttons"]))


def _states(component: Component, terms: SiteWording) -> str:
    wants_focus = component.kind == "input" or component.variant == "primary"
    hover = changes_in_words(component.hover, terms, most=2)
    focus = changes_in_words(component.focus, terms if wants_focus else terms.draft(), most=2)
    if hover and hover == focus:
        return f" On hover and focus: {hover}."
    return f" On hover: {hover}." * bool(hover) + f" On focus: {focus}." * bool(focus and wants_focus)


def component_name(component: Component) -> str:
    if component.kind == "nav":
        return "the navigation bar" if component.variant == "bar" else "navigation links"
    return f"{component.variant} buttons" if component.kind == "button" else f"{component.kind}s"


def _look(component: Component, terms: SiteWording, advice: Advice) -> str:
    boxed = component.fill or component.border_px or component.shadow
    lettered = component.kind != "card" and component.variant != "bar"
    words = []
    if component.kind in ("button", "input") or component.variant == "bar":
        tall = advice.loose and component.size_px
        words.append(
            f"{number(component.height_px / (component.size_px or 1))} times as high as their text"
            if tall
            else f"{component.height_px} px high"
        )
    if component.gradient:
        words.append(f"filled with {terms.css(component.gradient)}")
    elif component.fill:
        words.append(f"filled with {terms.color(component.fill)}")
    if component.border_px and component.border_color and component.border_color != component.fill:
        words.append(f"with a {px(component.border_px)} border in {terms.color(component.border_color)}")
    words += ["shadowed"] if component.shadow else []
    words += [corners(component.radius_px)] if boxed and component.variant != "bar" else []
    if boxed and any(component.padding_px) and not advice.loose and component.variant != "bar":
        words.append("padding {:.0f}px {:.0f}px".format(*component.padding_px))
    if lettered and component.color:
        size = (
            f" {px(component.size_px)} at weight {component.weight}" if component.size_px and not advice.loose else ""
        )
        words.append(f"lettered{size} in {terms.color(component.color, ink=True)}{' capitals' * component.uppercase}")
    if component.kind == "link":
        words.append("underlined" if component.underlined else "not underlined")
    return ", ".join(words) or "plain, with no box"
