"""Classifies what moves, and how."""

from collections.abc import Sequence

from ....briefs.models.site_motion import Action, Change
from ...image.rect import Rect
from ..view import Element, selector_of
from .reports import Target
from .values import MOVING, numbers_in, steps_of

_BY_TAG = {
    **dict.fromkeys(("img", "picture", "figure"), "picture"),
    **dict.fromkeys(("h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("input", "textarea", "select"), "input"),
    **{"h1": "headline", "video": "video", "canvas": "canvas", "button": "button", "p": "text", "li": "list item"},
    **{"body": "page", "html": "page", "main": "page", "section": "section"},
}
_SVG_TAGS = {"svg", "g", "path", "circle", "rect", "ellipse", "line", "polygon", "polyline", "use"}
_ICON_PX = 64
_BY_PROPERTY: dict[str, Action] = {
    "clip-path": "wipe",
    "stroke-dashoffset": "draw",
    "box-shadow": "change_shadow",
    **dict.fromkeys(("top", "right", "bottom", "left", "margin-left", "margin-top", "offset-distance"), "slide"),
    **dict.fromkeys(("background-position", "background-position-x", "background-position-y"), "shift_background"),
    "background-size": "shift_background",
    **dict.fromkeys(("color", "background-color", "border-color", "fill", "stroke"), "change_colour"),
}
_SIZES = ("width", "height", "max-height", "padding-top", "padding-left", "font-size")


def element_name(target: Target, window_px: tuple[int, int]) -> str:
    rect, tag = target.rect, target.lineage[0].tag
    wide = rect.width >= 0.6 * window_px[0]
    at_top = rect.top < 160 and rect.height <= 180
    rules = (
        (bool(target.pseudo), "decoration"),
        (wide and at_top and (target.pinned or tag in ("nav", "header")), "navigation bar"),
        (wide and target.pinned and rect.height >= 0.9 * window_px[1], "overlay"),
        (tag in _BY_TAG, _BY_TAG.get(tag, "")),
        (target.in_heading and target.letters > 0, "part of a heading"),
        (not target.letters and tag in {*_SVG_TAGS, "i"} and max(rect.width, rect.height) <= _ICON_PX, "icon"),
        (tag in _SVG_TAGS, "drawing"),
        (tag == "a" and rect.height <= 96, "button" if target.boxed else "link"),
        (not target.letters, "picture" if target.pictured else "shape"),
        (target.boxed and not wide and rect.height >= 72, "card"),
        (rect.height <= 3 * target.font_size_px, "text"),
    )  # fmt: skip
    return next((name for holds, name in rules if holds), "block")


def part_name(target: Target, control: Rect, changes: Sequence[Change]) -> str:
    """Classifies something inside a hovered control."""
    name = element_name(target.model_copy(update={"pseudo": ""}), (10**6, 10**6))
    if target.pseudo:
        stretches = any(
            change.property in ("width", "background-size") or "scaleX" in change.before for change in changes
        )
        return "line" if stretches and control.height < 72 else "overlay" if control.height >= 72 else "decoration"
    if name != "picture" and target.boxed and control.share_in(target.rect) > 0.4:
        return "overlay"
    return name


def selector_for(target: Target) -> str:
    element = None
    for name in reversed(target.lineage):
        element = Element(0, name.tag, name.attributes, target.rect, {}, 0, element)
    assert element
    return selector_of(element) + (target.pseudo if target.pseudo in ("::before", "::after") else "")


def actions_of(changes: Sequence[Change], *, loops: bool = False) -> list[Action]:
    """Finds the two most visible things that these changes do."""
    before, after = (pose_of({one.property: getattr(one, end) for one in changes}) for end in ("before", "after"))
    gain = {key: after[key] - before[key] for key in before}
    pairs: dict[str, tuple[Action, Action, Action]] = {
        "opacity": ("fade_in", "fade_out", "pulse"),
        "down": ("drop", "rise", "float"),
        "across": ("slide_right", "slide_left", "slide"),
        "scale": ("grow", "shrink", "swell"),
        "turn": ("turn", "turn", "spin" if abs(gain["turn"]) >= 359 else "rock"),
        "blur": ("blur", "sharpen", "blur"),
        "size": ("grow", "shrink", "swell"),
    }
    actions: list[Action] = []
    for key, (gained, lost, looped) in pairs.items():
        if gain[key]:
            actions.append(looped if loops else lost if gain[key] < 0 else gained)
    actions.extend(_BY_PROPERTY[change.property] for change in changes if change.property in _BY_PROPERTY)
    return list(dict.fromkeys(actions))[:2]


def pose_of(values: dict[str, str]) -> dict[str, float]:
    """Turns readable values into plain numbers, units aside."""
    steps = steps_of(values.get("transform", "")) | steps_of(values.get("filter", ""))

    def number(name: str, default: float = 0, at: int = 0) -> float:
        return [*numbers_in(values.get(name, ""))[at:], default][0]

    return {
        "opacity": number("opacity", 1),
        "across": steps.get("translateX", number("translate")),
        "down": steps.get("translateY", number("translate", at=1)),
        "scale": next((value for name, value in steps.items() if name.startswith("scale")), number("scale", 1)),
        "turn": next((value for name, value in steps.items() if name.startswith("rotate")), number("rotate")),
        "blur": steps.get("blur", 0),
        "size": next((number(name) for name in _SIZES if name in values), 0),
    }


def displaces(changes: Sequence[Change]) -> bool:
    """Whether anything changes place or size, and not only colour."""
    return any(change.property in MOVING for change in changes)
