"""Timed motion: entrances and hovers. All of it stops for a visitor who asks for less motion."""

import re
from collections.abc import Mapping, Sequence

from ...models.site_motion import Change, Component, Motion
from ...models.site_pieces import Piece
from .draft import Draft
from .markup import Tag
from .sheet import MAY_MOVE, MOTION, rule

_MOVING = ("transform", "translate", "scale", "rotate")
_PAINTING = ("opacity", "filter", "color", "background-color", "border-color", "box-shadow", "text-decoration-line")
_FRACTION = re.compile(r"[01](\.\d+)?")
_ALREADY_MOVING = {"parallax", "scrub", "tilt", "sticky", "marquee", "carousel", "scene", "stacking"}
_MAX_STAGGERED = 6


def add_motion(draft: Draft) -> list[str]:
    """Returns the names of the scripts that it needs."""
    for component in draft.site.components:
        _hover(component, draft)
    flowing = [placed.tag for placed in draft.sections if placed.section.role not in ("nav", "sidebar", "footer")]
    _entrance("load", "enter", flowing[:1], draft)
    return ["reveal"] * _entrance("scroll", "reveal", flowing[1:], draft)


def states(changes: Sequence[Change], draft: Draft) -> tuple[dict[str, str], dict[str, str]]:
    """Gives the declarations before and after, for those changes that leave the layout alone."""
    before, after = {}, {}
    for change in changes:
        ink = change.property == "color"
        first, last = (draft.theme.value(value, ink=ink) for value in (change.before, change.after))
        is_sound = change.property != "opacity" or all(map(_FRACTION.fullmatch, (change.before, change.after)))
        if change.property in (*_MOVING, *_PAINTING) and first and last and is_sound:
            before[change.property], after[change.property] = first, last
    return before, after


def keyframes(name: str, start: Mapping[str, str], finish: Mapping[str, str]) -> str:
    return f"@keyframes {name} {{ {' '.join(filter(None, [rule('from', start), rule('to', finish)]))} }}"


def _hover(component: Component, draft: Draft) -> None:
    after = states(component.hover, draft)[1]
    tags = [
        tag
        for piece, tag in draft.drawn
        if _is_like(piece, component) and not any("hover" in name for name in tag.classes)
    ]
    if not after or not tags:
        return
    name = f"hover-{component.kind}"
    draft.counts[name] += 1
    name += f"-{draft.counts[name]}" * (draft.counts[name] > 1)
    moves = {key: value for key, value in after.items() if key in _MOVING}
    draft.sheet.add(MOTION, f".{name}:hover", {key: value for key, value in after.items() if key not in moves})
    draft.sheet.add(MOTION, f".{name}:hover", moves, MAY_MOVE)
    if "hover" in draft.theme.tokens.durations_ms:
        timing = "var(--transition-duration-hover) var(--ease-hover, ease)"
        draft.sheet.add(MOTION, f".{name}", {"transition": timing, "transition-property": ", ".join(after)}, MAY_MOVE)
    for tag in tags:
        tag.wear(name)


def _is_like(piece: Piece, component: Component) -> bool:
    fill = piece.frame.fill if piece.frame else None
    if component.kind == "button":
        return piece.kind == "button" and (
            fill == component.fill or (len(fill or "") != 7 and component.variant != "primary")
        )
    if component.kind == "card":
        return bool(piece.frame and piece.is_item) and abs(piece.outer[2] - component.width_px) <= 8
    return piece.kind == "link" and bool(piece.lettering and piece.lettering.color == component.color)


def _entrance(trigger: str, name: str, sections: Sequence[Tag], draft: Draft) -> bool:
    """Gives these sections the commonest entrance with that trigger."""
    entrances = [motion for motion in draft.site.motion if motion.trigger == trigger and _arrives(motion)]
    if not (motion := max(entrances, key=lambda motion: motion.count, default=None)):
        return False
    start = states(motion.changes, draft)[0]
    tags = [tag for section in sections for tag in _entering(section, motion) if not _ALREADY_MOVING & {*tag.classes}]
    if not tags or not start:
        return False
    for tag in tags:
        tag.wear(name)
    is_usual = draft.theme.tokens.durations_ms.get(trigger) == motion.duration_ms
    duration = f"var(--transition-duration-{trigger})" if is_usual else f"{motion.duration_ms}ms"
    playing = f".{name}" if trigger == "load" else f".{name}.is-seen"
    draft.sheet.add_text(MOTION, keyframes(name, start, {}))
    easing = draft.theme.value(motion.easing) or "ease"
    draft.sheet.add(MOTION, playing, {"animation": f"{name} {duration} {easing} backwards"}, MAY_MOVE)
    for order in range(2, _MAX_STAGGERED + 1) if motion.stagger_ms else ():
        delay = {"animation-delay": f"{(order - 1) * (motion.stagger_ms or 0)}ms"}
        draft.sheet.add(MOTION, f"{playing}:nth-child({order})", delay, MAY_MOVE)
    if trigger == "scroll":
        draft.sheet.add(
            MOTION,
            f".{name}.is-waiting",
            {"opacity": start.get("opacity")},
            "@media screen and (prefers-reduced-motion: no-preference)",
        )
    return True


def _arrives(motion: Motion) -> bool:
    """Whether it is timed and ends at rest."""
    ends = {change.property: change.after for change in motion.changes}
    is_timed = bool(motion.duration_ms) and not (motion.loops or motion.follows_scroll)
    return is_timed and bool(ends) and all(after in ("1", "none", "blur(0px)") for after in ends.values())


def _entering(section: Tag, motion: Motion) -> list[Tag]:
    if motion.element == "picture":
        return [tag for tag in section.walk() if tag.name == "img"]
    blocks = [
        child
        for tag in section.walk()
        if "container" in tag.classes
        for child in tag.children
        if isinstance(child, Tag)
    ]
    items = {
        id(block): [one for one in block.children if isinstance(one, Tag)]
        for block in blocks
        if "grid" in block.classes
    }
    return [tag for block in blocks for tag in items.get(id(block), [block] * (motion.element != "card"))]
