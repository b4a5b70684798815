"""What is done inside shots. One that happens once is left to the shot list."""

from statistics import median

from ...advice import Advice
from ...models.editing import Effect, EffectType
from ...models.video import Video
from ...phrasing import number, percent, seconds
from ..spans import total_s
from .terms import bunching, commonest, moments, shared_color, stretches, times, usual_length

_NOUNS: dict[EffectType, str] = {
    "flash": "flashes inside shots",
    "whip": "whip pans inside shots",
    "shake": "camera shakes",
    "freeze": "freeze frames",
    "punch_in": "punch-ins",
    "blur_in": "pulls into focus",
    "blur_out": "drifts out of focus",
}


def advise(video: Video, advice: Advice) -> None:
    for kind, noun in _NOUNS.items():
        if len(group := [effect for effect in video.effects if effect.type == kind]) > 1:
            per_minute = 60 * len(group) / video.duration_s
            bunch = bunching(group, video, advice)
            by_rate = advice.loose and len(group) > 2 and not bunch
            often = f"about {number(per_minute)} times a minute" if by_rate else times(len(group))
            instant = kind == "punch_in" and all(effect.frame_count == 1 for effect in group)
            length = "on a cut" if instant else f"for {usual_length(group, advice)}"
            advice.take("effects", f"{_action(group, advice)} {often}, {length}.{bunch}", moments(group))
            if len(group) > 3 and not bunch:
                advice.trait("effects", min(0.7, 0.25 + per_minute / 25), f"Punctuated by {noun}.")
    if strobes := [effect for effect in video.effects if effect.type == "strobe"]:
        rate = max(strobe.amount or 0 for strobe in strobes)
        advice.warnings.append(
            f"It flashes up to {number(rate)} times a second ({stretches(strobes)}). More than three a second can "
            "cause seizures (WCAG 2.3.1), so do not copy that at any closeness."
        )
        text = f"Where it strobes, for {seconds(total_s(strobes))} in all, flash at most 3 times a second."
        advice.take("effects", text, stretches(strobes))


def _action(group: list[Effect], advice: Advice) -> str:
    amount = median([effect.amount for effect in group if effect.amount] or [0])
    color = shared_color(group, advice)
    direction = commonest(effect.direction for effect in group)
    return {
        "flash": f"Without cutting, flash the picture{f' to {color}' if color else ''}",
        "whip": f"Without cutting, whip the camera{f' {direction}' if direction else ''}",
        "shake": f"Shake the frame{f' by {percent(amount)} of its width' if amount else ''}",
        "freeze": "Freeze the frame",
        "punch_in": f"Punch in{f' to {percent(round(amount, 1))}' if amount else ''} on the same picture",
        "blur_in": "Pull from a blur into focus",
        "blur_out": "Let the picture fall out of focus",
    }[group[0].type]
