"""How the colour of footage changes through a clip."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ...advice import Advice
from ...color_words import Tint
from ...models.video import Shot, Video
from ...phrasing import between, clock, listed, percent
from ..shown import footage, is_overlay
from ..spans import total_s
from .scheme import has_scheme
from .terms import for_share, moments

_OTHER_HUE_DEGREES = 40
_MIN_TURN_VARIANCE_SHARE = 0.35  # below this, shots differ about as much on each side of the turn as across it
_LEAST_CAST = 0.05  # mean chroma in one direction, at which a picture is plainly of that hue
_FAINT_CAST, _STRONG_CAST = 0.025, 0.15
_MUTED = 0.12
_MOST_TRIED = 100


@dataclass(frozen=True)
class _Scale:
    field: str
    step: float
    """The smallest change that is plain to see on a contact sheet."""
    less: str
    more: str


_SCALES = (
    _Scale("brightness", 0.15, "darker", "lighter"),
    _Scale("warmth", 0.06, "cooler", "warmer"),
    _Scale("saturation", 0.1, "greyer", "richer in colour"),
)


def advise(video: Video, advice: Advice) -> None:
    if not video.palette or is_overlay(video) or has_scheme(video):
        return
    if len(shots := [shot for shot in footage(video) if shot.look]) >= 4 and not _hue_turn(video, shots, advice):
        _tone_turn(video, shots, advice)
    _leading_cast(video, shots, advice)
    _hue_for_each_shot(video.shots, advice)


def _leading_cast(video: Video, shots: list[Shot], advice: Advice) -> None:
    """One hue that most shots lean to, and those that break from it. A mean over the clip cancels the two."""
    casts = [(shot, _tint(_cast(shot))) for shot in shots]
    tinted = [(shot, tint) for shot, tint in casts if tint.chroma >= _FAINT_CAST]

    def near(hue: Tint) -> list[tuple[Shot, Tint]]:
        return [(shot, tint) for shot, tint in tinted if tint.degrees_from(hue.hue_degrees) <= _OTHER_HUE_DEGREES]

    most = max((near(tint) for _, tint in tinted[:_MOST_TRIED]), key=lambda own: total_s(s for s, _ in own), default=[])
    if len(most) < 3 or (share := total_s(shot for shot, _ in most) / total_s(shots)) < 0.5:
        return
    lead = _tint(sum((shot.duration_s * _cast(shot) for shot, _ in most), 0j) / total_s(shot for shot, _ in most))
    if lead.degrees_from(30) < _OTHER_HUE_DEGREES:  # the warmth of skin and wood is told with the tone
        return
    muted = "muted " * (mean_look([shot for shot, _ in most], "saturation") < _MUTED)
    text = f"Their shots lean to {muted}{lead.hue_name} {for_share(share, 'the footage')}"
    against = [each for each in tinted if each[1].degrees_from(lead.hue_degrees) > 90 and each[1].chroma > _STRONG_CAST]
    if against:
        shot, tint = max(against, key=lambda each: each[1].chroma)
        which = "one shot" if len(against) == 1 else f"{len(against):,} shots, the strongest"
        text += f", broken by {which} in {tint.hue_name} {_when(video, shot, advice)}"
    advice.take("color", f"{text}. Give yours one cast as well.", moments([shot for shot, _ in most]))


def _hue_for_each_shot(shots: list[Shot], advice: Advice) -> None:
    """The clip's one palette averages this away, so it is read from the shots."""
    leads = [(shot, Tint.of(shot.palette[0].hex)) for shot in shots if shot.palette]
    changes = [
        shot
        for (_, before), (shot, after) in pairwise(leads)
        if not (before.neutral or after.neutral) and before.degrees_from(after.hue_degrees) > _OTHER_HUE_DEGREES
    ]
    if len(changes) >= max(4, 0.55 * len(leads)):
        joins = f"{len(changes):,} of the {len(leads) - 1:,} changes of shot"
        text = f"Give each shot one leading hue, and switch to a clearly different one at {joins}."
        advice.take("color", text, moments(changes))
        advice.trait("color", 0.7, "The leading colour keeps changing from shot to shot.")


def _best_split(shots: list[Shot], values: Sequence[complex]) -> tuple[float, int, complex, complex]:
    """The join that best divides the values: the share of variance that it explains, its index, and both means."""
    spent_s = list(accumulate(shot.duration_s for shot in shots))
    sums = list(accumulate(shot.duration_s * value for shot, value in zip(shots, values, strict=True)))
    mean = sums[-1] / spent_s[-1]
    variance = sum(shot.duration_s * abs(value - mean) ** 2 for shot, value in zip(shots, values, strict=True)) or 1
    splits = (
        (abs(sums[at] - mean * spent_s[at]) ** 2 / (spent_s[at] * (1 - share)) / variance, at)
        for at in range(1, len(shots) - 2)
        if 0.12 < (share := spent_s[at] / spent_s[-1]) < 0.88
    )
    explained, at = max(splits, default=(0, 0))
    return explained, at, sums[at] / spent_s[at], (sums[-1] - sums[at]) / (spent_s[-1] - spent_s[at])


def _cast(shot: Shot) -> complex:
    """The shot's mean colour, as a point on the colour wheel."""
    tints = ((swatch.share, Tint.of(swatch.hex)) for swatch in shot.palette)
    return sum((cmath.rect(share * tint.chroma, math.radians(tint.hue_degrees)) for share, tint in tints), 0j)


def _tint(cast: complex) -> Tint:
    return Tint(math.degrees(cmath.phase(cast)) % 360, abs(cast), 0.5)


def _hue_turn(video: Video, shots: list[Shot], advice: Advice) -> bool:
    """Advises on a lasting change of the leading hue, and tells whether there is one."""
    explained, at, before, after = _best_split(shots, [_cast(shot) for shot in shots])
    if explained < _MIN_TURN_VARIANCE_SHARE or min(abs(before), abs(after)) < _LEAST_CAST:
        return False
    one, other = _tint(before), _tint(after)
    if one.degrees_from(other.hue_degrees) <= _OTHER_HUE_DEGREES or one.hue_name == other.hue_name:
        return False
    when = _when(video, shots[at + 1], advice)
    text = f"Their colour turns from {one.hue_name} to {other.hue_name}. Change yours as far {when}."
    advice.take("color", text, f"{between(shots[0].start_s, shots[at].end_s)} against the rest")
    return True


def _tone_turn(video: Video, shots: list[Shot], advice: Advice) -> None:
    """The one join at which the grade changes most, if it stays changed."""

    def change(scale: _Scale, at: int) -> str | None:
        before, after = (mean_look(part, scale.field) for part in (shots[: at + 1], shots[at + 1 :]))
        return (scale.more if after > before else scale.less) if abs(after - before) >= scale.step else None

    splits = [(_best_split(shots, [getattr(shot.look, each.field) for shot in shots])[:2], each) for each in _SCALES]
    explained, at = max((split for split, scale in splits if change(scale, split[1])), default=(0, 0))
    if explained >= _MIN_TURN_VARIANCE_SHARE:
        changes = listed([text for scale in _SCALES if (text := change(scale, at))])
        evidence = f"{between(shots[0].start_s, shots[at].end_s)} against the rest"
        advice.take("color", f"Turn the picture {changes} {_when(video, shots[at + 1], advice)}.", evidence)


def mean_look(shots: Sequence[Shot], field: str) -> float:
    """Averages one field of the shots' looks over time."""
    return sum(shot.duration_s * getattr(shot.look, field) for shot in shots) / total_s(shots)


def _when(video: Video, shot: Shot, advice: Advice) -> str:
    way_in = percent((shot.start_s - video.studied.start_s) / video.duration_s)
    return f"{way_in} of the way in" if advice.loose else f"at {clock(shot.start_s, 0)}"
