"""How shots are joined."""

from collections import defaultdict
from statistics import median

from ...counsel import Counsel
from ...models.editing import Transition
from ...models.video import Video
from ...phrasing import listed, percent, seconds
from ..cards import footage
from .terms import bunching, commonest, moments, shared_color, times, usual_length

_PLURALS = {"dissolve": "dissolves", "fade": "dips", "flash": "flashes", "whip": "whip pans", "wipe": "wipes or pushes"}


def advise(video: Video, counsel: Counsel) -> None:
    by_type: dict[str, list[Transition]] = defaultdict(list)
    for transition in video.transitions:
        by_type[transition.type].append(transition)
    total = len(video.transitions)
    for kind, group in sorted(by_type.items(), key=lambda item: -len(item[1])):
        if kind == "cut":
            _cuts(group, total, bool(footage(video)), counsel)
        else:
            _gradual(group, video, counsel)


def _cuts(cuts: list[Transition], total: int, filmed: bool, counsel: Counsel) -> None:
    if len(cuts) == total:
        text = f"Use hard cuts only: all {total:,} joins." if total > 1 else "Join the two shots with a hard cut."
    else:
        kind = "hard cuts" if len(cuts) > 1 or counsel.loose else "a hard cut"
        text = f"Make {_portion(len(cuts), total, counsel)} {kind}."
    jumps = [cut for cut in cuts if cut.jump]
    share = len(jumps) / total
    if filmed and len(jumps) >= 2 and share >= 0.1:
        text += f" Let {percent(share)} be jump cuts: keep the framing and drop the time between two actions."
        counsel.trait(
            "transitions",
            min(0.95, 0.35 + share),
            f"Jump cuts: {len(jumps):,} of {total:,} joins keep the framing and skip time.",
        )
    counsel.take("transitions", text, moments(cuts))


def _portion(count: int, total: int, counsel: Counsel) -> str:
    return f"about {percent(count / total)} of the joins" if counsel.loose else f"{count:,} of the {total:,} joins"


def _gradual(group: list[Transition], video: Video, counsel: Counsel) -> None:
    kind, total = group[0].type, len(video.transitions)
    color = shared_color(group, counsel)
    direction = commonest(transition.direction for transition in group)
    action = {
        "dissolve": "Cross-dissolve",
        "fade": f"Fade out to {color or 'a flat colour'} and in again",
        "flash": f"Hide the cut in a flash{f' of {color}' if color else ''}",
        "whip": f"Whip the camera{f' {direction}' if direction else ''} and cut in the blur",
        "wipe": f"Wipe or push{f' {direction}wards' if direction else ''} to the next shot",
    }[kind]
    often = f"at {_portion(len(group), total, counsel)}" if len(group) > 2 else times(len(group))
    text = f"{action} {often}, over {usual_length(group, counsel)}.{bunching(group, video, counsel)}"
    ways = [transition.direction for transition in group if transition.direction]
    if not direction and len(set(ways)) > 1:
        text += f" Vary its direction: {listed(ways, 5)}."
    counsel.take("transitions", text, moments(group))
    if len(group) > 1:
        name = _PLURALS[kind] + (f" to {color}" if kind == "fade" and color in ("black", "white") else "")
        length = seconds(median(transition.duration_s for transition in group))
        showy = 2 if kind in ("whip", "wipe", "flash") else 1
        trait = f"{name.capitalize()} of about {length} make {len(group):,} of its {total:,} joins."
        counsel.trait("transitions", min(0.95, 0.25 + showy * len(group) / total), trait)
