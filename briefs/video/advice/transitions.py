"""How shots are joined."""

import math

from ...advice import Advice
from ...models.editing import Transition, TransitionType
from ...models.video import Video
from ...phrasing import listed, percent, seconds
from ..joins import habitual_joins, strip_path
from ..shown import footage, is_designed
from .terms import bunching, commonest, moments, shared_color, usual_length

_PLURALS: dict[TransitionType, str] = {
    "cut": "hard cuts",
    "dissolve": "dissolves",
    "fade": "dips",
    "flash": "flashes",
    "whip": "whip pans",
    "wipe": "wipes or pushes",
    "morph": "animated changes with no cut",
}
_BACKGROUND, _SAME_RGB = "the empty background", 12
_WAYS = {"left": "sideways", "right": "sideways", "up": "vertical", "down": "vertical", None: None}


def advise(video: Video, advice: Advice) -> None:
    for kind, group in habitual_joins(video).items():
        if kind == "cut":
            _cuts(group, video, advice)
        else:
            _gradual(group, video, advice)


def joined_by(video: Video, advice: Advice) -> str:
    """Names the one or two kinds of transition that make most of a clip's, as in "dissolves of about 0.3 s"."""
    main = [own for own in habitual_joins(video).values() if len(own) >= max(2, len(video.transitions) / 4)][:2]
    share = sum(map(len, main)) / max(1, len(video.transitions))
    names = listed([_plural(own, video, advice, with_length=len(main) == 1) for own in main])
    least = 0.75 if is_designed(video) else 0.6  # one change in seven is mistyped in graphics, and few in footage
    return "" if share < least else f"joined mostly by {names}"


def _jumps(cuts: list[Transition], video: Video) -> list[Transition]:
    jumps = [cut for cut in cuts if cut.jump] if footage(video) else []
    return jumps if len(jumps) >= max(2, 0.15 * len(video.transitions)) else []


def _color(group: list[Transition], video: Video, advice: Advice) -> str | None:
    """Graphics mostly dip to their own background, which "white" or "black" would misname."""
    backgrounds = video.color_roles.backgrounds if video.color_roles and video.medium == "graphics" else []
    is_background = (
        join.color
        and any(
            math.dist(*(bytes.fromhex(color[1:]) for color in (join.color, each.hex))) < _SAME_RGB
            for each in backgrounds
        )
        for join in group
    )
    return _BACKGROUND if commonest(map(bool, is_background)) else shared_color(group, advice)


def _plural(group: list[Transition], video: Video, advice: Advice, *, with_length: bool) -> str:
    kind, color = group[0].type, _color(group, video, advice)
    if kind == "cut":
        return "jump cuts" if len(_jumps(group, video)) > len(group) / 2 else _PLURALS[kind]
    name = _PLURALS[kind] + (f" to {color}" if kind == "fade" and color in ("black", "white", _BACKGROUND) else "")
    if way := commonest(_WAYS[join.direction] for join in group):
        name = f"{way} {name}"
    lengths_s = sorted(join.duration_s for join in group)
    is_one_length = with_length and kind != "morph" and lengths_s[-1] < 3 * lengths_s[0]
    return f"{name} of about {seconds(lengths_s[len(lengths_s) // 2])}" if is_one_length else name


def _cuts(cuts: list[Transition], video: Video, advice: Advice) -> None:
    total = len(video.transitions)
    if len(cuts) == total:
        text = f"Use hard cuts only: all {total:,} changes." if total > 1 else "Join the 2 shots with a hard cut."
    elif len(cuts) > 1:
        text = f"Make {_portion(len(cuts), total, advice)} hard cuts."
    else:
        return
    if jumps := _jumps(cuts, video):
        text += f" Let {percent(len(jumps) / total)} be jump cuts: keep the framing and skip time."
        if len(jumps) > 2 and len(jumps) <= len(cuts) / 2:
            trait = "Some cuts are jump cuts, which keep the framing and skip time."
            advice.trait("transitions", min(0.95, 0.35 + len(jumps) / total), trait)
    advice.take("transitions", text, moments(cuts))


def _portion(count: int, total: int, advice: Advice) -> str:
    return f"about {percent(count / total)} of the changes" if advice.loose else f"{count:,} of the {total:,} changes"


def _gradual(group: list[Transition], video: Video, advice: Advice) -> None:
    kind, total = group[0].type, len(video.transitions)
    color = _color(group, video, advice)
    direction = commonest(transition.direction for transition in group)
    action = {
        "dissolve": "Cross-dissolve",
        "morph": "Without a cut, animate the whole layout into the next",
        "fade": f"Fade out to {color or 'a flat colour'} and in again",
        "flash": f"Hide the cut in a flash{f' of {color}' if color else ''}",
        "whip": f"Whip the camera{f' {direction}' if direction else ''} and cut in the blur",
        "wipe": f"Wipe or push{f' {direction}wards' if direction else ''} to the next shot",
    }[kind]
    text = f"{action} at {_portion(len(group), total, advice)}, over {usual_length(group, advice)}."
    text += bunching(group, video, advice)
    ways = [transition.direction for transition in group if transition.direction]
    if not direction and len(set(ways)) > 1:
        text += f" Vary its direction: {listed([*dict.fromkeys(ways)])}."
    has_strip = any(picture.path == strip_path(kind) for picture in advice.findings.pictures)
    advice.take("transitions", text, moments(group) + (f"; see how in {strip_path(kind)}" if has_strip else ""))
    if kind in ("whip", "flash") and 2 < len(group) < total / 4:
        trait = f"{_PLURALS[kind].capitalize()} join some of its shots."
        advice.trait("transitions", min(0.95, 0.25 + 2 * len(group) / total), trait)
