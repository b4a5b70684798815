"""Names what scrolling holds and drives, and the rows that slide, from what the page was seen to do."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from ....briefs.models.site_effects import SiteEffect, SiteEffectKind
from ....briefs.models.site_effects import Target as Wearer
from ....briefs.models.site_motion import Change, Movement
from ...image.rect import Rect
from .classify import actions_of, element_name, selector_for
from .reports import Pose, Row, Survey, Target, Tie, Wheel
from .values import changes_between, numbers_in

_SMOOTH_MS = 100  # the browser's own wheel animation is about this long
_HELD_PX = 3
_MIN_PIN_PX = 300
_MIN_SHIFT_PX = 40  # less goes unnoticed over a screen of scrolling
_MANY = 4
_MIN_CARDS_PX = 170  # a lower row is a line of words, with its padding
_MIN_AREA_PX = 2500  # less is an icon or a scroll bar
_SCENE_SHARE = 0.3  # of the window
_WEARERS: dict[str, Wearer] = {
    **dict.fromkeys(("picture", "video", "canvas"), "picture"),
    **dict.fromkeys(("headline", "heading", "part of a heading"), "headline"),
    **dict.fromkeys(("text", "link", "list item"), "text"),
    **dict.fromkeys(("shape", "drawing", "icon", "decoration"), "shape"),
    **{"card": "card", "button": "button", "page": "page"},
}


class Story(NamedTuple):
    """An effect, with the stretch of scrolling over which it plays."""

    effect: SiteEffect
    prominence: float
    """Roughly, the share of the window that it takes."""
    from_px: float = 0
    to_px: float = 0
    is_scene: bool = False
    """It would be wrong, or leave a gap, in one picture of the whole page."""


def scroll_stories(wheel: Wheel, survey: Survey, rows: Sequence[Row], window_px: tuple[int, int]) -> list[Story]:
    """One for each kind, from its most prominent example."""
    pins = [story for tie in survey.ties if (story := _pin(tie, window_px))]
    stories = [*_smoothing(wheel), *pins, *(_row(row, window_px) for row in rows)]
    driven = [tie for tie in survey.ties if tie.is_driven]
    # Words or letters that light up one by one are small, and many.
    is_lettered = sum(tie.target.letters > 0 for tie in driven) >= 2 * _MANY
    for tie in driven:
        stories += _driven(tie, pins, window_px, 0 if is_lettered and tie.target.letters else _MIN_AREA_PX)
    for target in survey.backdrops:
        effect = _effect("parallax", target, target.rect, Movement(speed=0), window_px)
        stories.append(Story(effect.model_copy(update={"on": "picture", "css": "background-attachment: fixed"}), 0.2))
    kinds: dict[str, list[Story]] = defaultdict(list)
    for story in sorted(stories, key=lambda story: -story.prominence):
        kinds[story.effect.kind].append(story)
    for lead, *others in kinds.values():
        lead.effect.count = 1 + len(others)
        lead.effect.boxes = [box for story in (lead, *others)[:12] if (box := story.effect.box)]
    return [alike[0]._replace(is_scene=any(story.is_scene for story in alike)) for alike in kinds.values()]


def is_staged(stories: Sequence[Story]) -> bool:
    """Whether scrolling changes so much of the window that the page has no one state to be pictured in."""
    return any(story.is_scene or (story.effect.kind == "scrub" and story.effect.count >= _MANY) for story in stories)


def merge_effects(effects: list[SiteEffect], pages: Sequence[Sequence[SiteEffect]]) -> list[SiteEffect]:
    """Adds the moving effects, each from the first page that has it."""
    found = {effect.kind: effect for effect in effects}
    for number, own in enumerate(pages):
        for effect in own:
            found.setdefault(effect.kind, effect.model_copy(update={"page": number}))
    return list(found.values())


def _effect(
    kind: SiteEffectKind, target: Target, rect: Rect, movement: Movement, window_px: tuple[int, int]
) -> SiteEffect:
    by_width: Wearer | None = "section" if rect.width > 0.6 * window_px[0] else None
    wearer = _WEARERS.get(element_name(target, window_px)) or by_width
    return SiteEffect(kind=kind, selector=selector_for(target), on=wearer, box=rect.box, movement=movement)


def _smoothing(wheel: Wheel) -> Iterator[Story]:
    if wheel.moves == "by_screen" or (wheel.moves == "smoothly" and (wheel.settle_ms or 0) >= _SMOOTH_MS):
        settle_ms = 50 * round(wheel.settle_ms / 50) if wheel.settle_ms else None
        movement = Movement(settle_ms=settle_ms, by_screen=wheel.moves == "by_screen")
        yield Story(SiteEffect(kind="smooth_scroll", selector="html", on="page", movement=movement), 1)
    if wheel.is_sideways:
        movement = Movement(direction="left")
        yield Story(SiteEffect(kind="horizontal_scroll", selector="html", on="page", movement=movement), 1)


def _row(row: Row, window_px: tuple[int, int]) -> Story:
    movement = Movement(slides=row.slides, slides_shown=row.slides_shown)
    if velocity := row.velocity_px_per_s:
        movement = Movement(speed_px_per_s=round(np.hypot(*velocity)), direction=_direction(*velocity))
    effect = _effect("marquee" if velocity else "carousel", row.target, row.target.rect, movement, window_px)
    if row.target.pictured and row.target.letters < 20:
        effect.on = "picture"
    elif velocity and row.target.rect.height < max(_MIN_CARDS_PX, 4 * row.letter_px):
        effect.on, effect.size_px = "text", row.letter_px
    else:
        effect.on = "card"
    return Story(effect, row.target.rect.area / np.prod(window_px))


def _direction(across: float, down: float) -> Literal["left", "right", "up", "down"]:
    return ("left" if across < 0 else "right") if abs(across) >= abs(down) else "up" if down < 0 else "down"


def _share(pose: Pose, window_px: tuple[int, int]) -> float:
    window = Rect(0, 0, *window_px)
    return window.share_in(pose.rect)


def _pin(tie: Tie, window_px: tuple[int, int]) -> Story | None:
    """It stands in the window while the page scrolls on, and moves with the page before or after."""
    runs = [[tie.poses[0]]]
    for before, pose in pairwise(tie.poses):
        if _stands(before, pose):
            runs[-1].append(pose)
        else:
            runs.append([pose])
    run = max(runs, key=lambda run: (run[-1].at_px - run[0].at_px) * (_share(run[0], window_px) > 0))
    first, held_px = run[0], run[-1].at_px - run[0].at_px
    travels = any(
        abs(before.rect.top - pose.rect.top) > 0.3 * (pose.at_px - before.at_px) for before, pose in pairwise(tie.poses)
    )
    is_bar = first.rect.height < window_px[1] / 4 and first.rect.width > window_px[0] / 2 and first.rect.top < 100
    is_menu = tie.links >= 4 and first.rect.width < 0.3 * window_px[0]
    is_named_menu = any(name.tag in ("nav", "aside") for name in tie.target.lineage[:2])
    share = _share(first, window_px)
    if held_px < _MIN_PIN_PX or not travels or is_bar or is_menu or is_named_menu or share < 0.01:
        return None
    if not tie.target.shown or max(pose.opacity for pose in run) < 0.05:
        return None
    # Its parent is as much taller as it is held for, unless it has neighbours there.
    scroll_px = tie.room_px if held_px <= tie.room_px <= held_px + window_px[1] else held_px
    rect = first.rect.moved(0, first.at_px)
    movement = Movement(scroll_px=round(scroll_px), stacks=tie.is_piled and first.rect.width > window_px[0] / 2)
    effect = _effect("pin", tie.target, rect, movement, window_px)
    effect.css = f"position: sticky; top: {max(0, round(first.rect.top))}px"
    return Story(effect, share, first.at_px, run[-1].at_px, tie.is_alone and share >= _SCENE_SHARE)


def _stands(before: Pose, pose: Pose) -> bool:
    """By its top, or by its middle if it grows meanwhile."""
    moved_px = min(abs(pose.rect.top - before.rect.top), abs(pose.rect.centre[1] - before.rect.centre[1]))
    return moved_px < _HELD_PX


def _driven(tie: Tie, pins: Sequence[Story], window_px: tuple[int, int], least_area_px: int) -> Iterator[Story]:
    steps = [(before, pose) for before, pose in pairwise(tie.poses) if _differ(before, pose)]
    steps = [(before, pose) for before, pose in steps if pose.at_px - before.at_px <= window_px[1]]
    if not steps or not tie.target.shown:
        return
    first, last = steps[0][0], steps[-1][1]
    poses = [pose for pose in tie.poses if first.at_px <= pose.at_px <= last.at_px]
    clearest = max(poses, key=lambda pose: _share(pose, window_px))
    share = _share(clearest, window_px)
    if share * np.prod(window_px) <= least_area_px or clearest.rect.height < 16:
        return

    def story(kind: SiteEffectKind, movement: Movement) -> Story:
        movement.scroll_px = round(last.at_px - first.at_px)
        effect = _effect(kind, tie.target, clearest.rect.moved(0, clearest.at_px), movement, window_px)
        return Story(effect, share, first.at_px, last.at_px, kind != "parallax" and share >= _SCENE_SHARE)

    across, down = (np.ptp([getattr(pose, name) for pose in poses]) for name in ("x_px", "y_px"))
    stands = any(_stands(*step) for step in steps)
    if is_row := across > 0.4 * window_px[0] and stands and tie.target.rect.width > 0.25 * window_px[0]:
        movement = Movement(distance_px=round(across), direction=_direction(last.x_px - first.x_px, 0))
        yield story("horizontal_scroll", movement)
    furthest = max(poses[1:], key=lambda pose: len(changes_between(_values(first), _values(pose))) + pose.at_px / 1e6)
    changes = [one for one in changes_between(_values(first), _values(furthest)) if not _is_rounding(one)]
    only_shifts = across < _MIN_SHIFT_PX and not any(_differ(*step, shifts=False) for step in steps)
    is_in_scene = any(pin.from_px <= clearest.at_px <= pin.to_px and pin.prominence > 0.6 for pin in pins)
    shift_px = max(down, np.ptp([pose.background_y_px for pose in poses]))
    if only_shifts and stands and down > _MIN_PIN_PX:
        return  # a script holds it by moving it against the page
    rate = max((_rate(*step) for step in steps), key=abs)
    # What arrives from below as it fades in is an entrance.
    is_layer = shift_px >= _MIN_SHIFT_PX and abs(rate) >= 0.04 and last.opacity <= first.opacity + 0.1
    if is_layer and not is_in_scene and not stands and across < shift_px:
        movement = Movement(distance_px=round(shift_px), direction=_direction(0, rate), speed=round(1 - rate, 2))
        parallax = story("parallax", movement)
        yield parallax._replace(prominence=share * min(1, shift_px / 200))
    if not only_shifts or (is_in_scene and shift_px >= _MIN_SHIFT_PX):
        actions = actions_of(changes) or (["play"] if first.frame != last.frame else [])
        scrub = story("scrub", Movement(actions=actions, changes=changes))
        yield scrub._replace(prominence=0) if is_row else scrub  # the row has been told, so any other scrub leads


def _is_rounding(change: Change) -> bool:
    """A library that pins an element writes its size, and not always to the same fraction."""
    return change.property in ("width", "height") and np.ptp(numbers_in(f"{change.before} {change.after}") or 0) < 3


def _rate(before: Pose, pose: Pose) -> float:
    """How far it is shifted down for each px of scrolling."""
    return ((pose.y_px - before.y_px) or (pose.background_y_px - before.background_y_px)) / (pose.at_px - before.at_px)


def _differ(one: Pose, other: Pose, *, shifts: bool = True) -> bool:
    shift_px = max(abs(one.x_px - other.x_px), abs(one.y_px - other.y_px))
    shift_px = max(shift_px, abs(one.background_y_px - other.background_y_px))
    return (
        (shifts and shift_px > 1)
        or one.frame != other.frame
        or abs(one.scale - other.scale) > 0.01
        or abs(one.turn_deg - other.turn_deg) > 0.5
        or abs(one.opacity - other.opacity) > 0.03
        or not all(map(_is_rounding, changes_between(one.others, other.others)))
    )


def _values(pose: Pose) -> dict[str, str]:
    shift = f"translate({pose.x_px:.0f}px, {pose.y_px:.0f}px)"
    transform = f"{shift} rotate({pose.turn_deg:.0f}deg) scale({pose.scale:.2f})"
    others = {name: re.sub(r"\.\d+px", "px", value) for name, value in pose.others.items()}
    return {"opacity": f"{pose.opacity:.2f}", "transform": transform, **others}
