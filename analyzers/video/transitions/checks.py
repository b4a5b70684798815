"""Holds the network's transitions against what the pictures show, where its training clips are unlike real ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .blur import BlurMeter
from .flares import FLASH_CHANCE
from .reframing import Reframing
from .trace import GLARE_LEVELS, LabelledSpan, Trace
from .whips import with_swings

_MOSTLY_UNMOVED, _SURE = 0.6, 0.95
"""Labelled jump cuts that leave most detail in place all have 0.98; a stutter, a lamp or a caption has less."""
_REPEAT_LEVELS, _LONGEST_STALL_S, _PACE_STEPS, _CATCH_UP_MARGIN = 0.15, 0.2, 8, 1.5
_SAME_SHOT_LIKENESS, _MOMENTS_APART_LIKENESS = 0.5, 0.65
_NEGATIVE_LIKENESS = 0.9  # of a picture to the negative or lit frame before it
_FLASH_LEVELS, _FLARE_LEVELS = 40, 100
_STANDS_OUT = 2.5
_OVERRULED_CHANCE = 0.8
# Labelled jump cuts change the picture 2.6 times as much as the three steps on each side do, or more. Dropped frames
# and quick gestures that the network takes for cuts stay under 2.
_JUMP_STANDS_OUT, _NEAR_STEPS, _CERTAIN = 2.4, 3, 0.998
_ECHO_SHARE, _SLIP_S = 0.2, 0.1
_LEAK_STEPS, _LEAK_CUTS = 7, 3
_LIKELY_JUMP, _SURE_JUMP, _SURE_SET_UP = 0.9, 0.985, 0.4
_SURE_WHIP = 0.99


@dataclass(frozen=True)
class Evidence:
    trace: Trace
    changes: np.ndarray
    """How far each step differs from the one before."""
    reframings: Mapping[int, Reframing]
    """For the steps that may be cuts."""
    blur: BlurMeter
    blends: Sequence[LabelledSpan]
    flares: Sequence[LabelledSpan]
    """Flashes with another picture on each side."""
    swings: Sequence[LabelledSpan]

    def reframing(self, run: LabelledSpan) -> Reframing:
        return self.reframings.get(run.first, Reframing()) if run.kind == "cut" else Reframing()

    def calm_sides(self, cut: LabelledSpan) -> int:
        """On how many sides of it the picture changes far less."""
        sides = self.changes[max(0, cut.first - _NEAR_STEPS) : cut.first], self.changes[cut.first + 1 :][:_NEAR_STEPS]
        return sum(bool(self.changes[cut.first] > _JUMP_STANDS_OUT * (side.max(initial=0) + 0.1)) for side in sides)

    def sharpest_cut(self, run: LabelledSpan) -> LabelledSpan:
        step = run.first + int(self.changes[run.first : run.last + 2].argmax())
        return LabelledSpan(step, step, "cut")


def checked(runs: Sequence[LabelledSpan], evidence: Evidence) -> list[LabelledSpan]:
    """Drops false cuts, settles what is a whip, and adds short dissolves and hidden cuts. Keeps them in order."""
    trace = evidence.trace
    runs = [_by_blur(_by_length(run, evidence), evidence) for run in runs]
    runs = with_swings(runs, evidence.swings, trace)
    if not any(run.kind == "whip" and _is_sure_whip(run, evidence) for run in runs):
        runs = [_unwhipped(run, evidence) if run.kind == "whip" else run for run in runs]
    found: list[LabelledSpan] = []
    for run in runs:
        if run.kind == "cut" and found and (joined := _across_one_step(found[-1], run, evidence)):
            found[-1] = joined
        elif leak := _leak([*found[1 - _LEAK_CUTS :], run], trace):
            found[1 - _LEAK_CUTS :] = [leak]
        elif run.kind != "cut" or not _shot_goes_on(run, evidence):
            found.append(run)
    found = _with_flares(found, evidence)
    taken = trace.chance["flash_in_shot"] > FLASH_CHANCE
    for run in found:
        taken[max(0, run.first - 2) : run.last + 3] = True
    blends = [run for run in evidence.blends if not taken[run.steps].any()]
    for run in blends:
        trace.overrule(run.steps, "dissolve", _OVERRULED_CHANCE)
    return sorted(found + blends, key=lambda run: run.first)


def jump_cuts(runs: Sequence[LabelledSpan], evidence: Evidence) -> set[LabelledSpan]:
    """Gives the cuts that keep the set-up. Likely ones are believed only in a clip that has a sure one."""
    framings, confidence = {run: evidence.reframing(run) for run in runs}, evidence.trace.confidence
    likely = {
        run for run in runs if framings[run].jump and confidence(run) > _LIKELY_JUMP and evidence.calm_sides(run) == 2
    }
    plain = (run for run in likely if framings[run].scale or framings[run].unmoved_share > _SURE_SET_UP)
    return likely if any(confidence(run) > _SURE_JUMP for run in plain) else set()


def _by_length(run: LabelledSpan, evidence: Evidence) -> LabelledSpan:
    """One blended or black frame is not seen as such."""
    is_slip = run.kind == "dissolve" or (run.kind == "dip" and evidence.trace.black[run.steps].any())
    is_brief = run.last - run.first < 2 and evidence.trace.duration_s(run) < _SLIP_S
    return evidence.sharpest_cut(run) if is_slip and is_brief else run


def _by_blur(run: LabelledSpan, evidence: Evidence) -> LabelledSpan:
    if run.kind == "dissolve" and evidence.blur.is_streaked(run):
        return replace(run, kind="whip")
    if run.kind == "whip" and evidence.trace.glare(run) > _FLARE_LEVELS:
        return replace(run, kind="dip")  # glare hides detail as blur does
    return run if run.kind != "whip" or evidence.blur.is_blurred(run) else _unwhipped(run, evidence)


def _is_sure_whip(run: LabelledSpan, evidence: Evidence) -> bool:
    """The view is seen to sweep past, or is smeared too much for that to be measured."""
    is_smeared = evidence.blur.is_smeared_at(run, evidence.sharpest_cut(run).first)
    return any(map(run.overlaps, evidence.swings)) or (is_smeared and evidence.trace.confidence(run) > _SURE_WHIP)


def _unwhipped(run: LabelledSpan, evidence: Evidence) -> LabelledSpan:
    """What is no whip is the cut that stands out in it, or else a push."""
    changes = evidence.changes[run.first : run.last + 2]
    return replace(run, kind="wipe") if changes.max() < _STANDS_OUT * np.median(changes) else evidence.sharpest_cut(run)


def _leak(cuts: Sequence[LabelledSpan], trace: Trace) -> LabelledSpan | None:
    """A light leak flickers so much that each of its frames passes for a shot."""
    lit = LabelledSpan(cuts[0].first, cuts[-1].first - 1, "flash")
    if [cut.kind for cut in cuts] != ["cut"] * _LEAK_CUTS or lit.last - lit.first >= _LEAK_STEPS:
        return None
    is_lit = trace.brightness[lit.steps].min() > trace.brightness[trace.around(lit)[0]] + GLARE_LEVELS
    return lit if is_lit and trace.glare(lit) > _FLASH_LEVELS else None


def _with_flares(found: list[LabelledSpan], evidence: Evidence) -> list[LabelledSpan]:
    """A bright flare is one flash with a cut beside it. A faint or dark one is a cut."""
    trace, owners = evidence.trace, np.full(len(evidence.trace), -1)
    for number, run in enumerate(found):
        owners[run.steps] = number
    kept: dict[int, LabelledSpan] = dict(enumerate(found))
    for number, flare in enumerate(evidence.flares, len(found)):
        near = set(owners[flare.first - 1 : flare.last + 3].tolist()) - {-1}
        is_bright = trace.glare(flare) > GLARE_LEVELS
        if not near or (is_bright and len(near) == 1 and kept[min(near)].kind == "cut"):
            number = min(near, default=number)
            kept[number] = flare if is_bright else evidence.sharpest_cut(flare)
            owners[flare.steps] = number
            trace.overrule(kept[number].steps, "dip" if is_bright else "cut", _OVERRULED_CHANCE)
    return list(kept.values())


def _across_one_step(first: LabelledSpan, second: LabelledSpan, evidence: Evidence) -> LabelledSpan | None:
    """Two cuts are one transition if the frame between them is a neighbour's picture, shaken, lit or inverted."""
    likeness = [evidence.reframing(run).likeness for run in (first, second)]
    if first.kind != "cut" or second.first > first.first + 1:
        return None
    lesser, greater = sorted((first, second), key=lambda run: evidence.changes[run.first])
    if first == second or evidence.changes[lesser.first] < _ECHO_SHARE * evidence.changes[greater.first]:
        return greater
    if max(likeness) < _SAME_SHOT_LIKENESS:
        return None
    brightness = evidence.trace.brightness
    if brightness[first.first] > brightness[evidence.trace.around(first)].mean() + _FLASH_LEVELS:
        return replace(first, kind="flash")
    return first if likeness[0] < likeness[1] else second


def _shot_goes_on(cut: LabelledSpan, evidence: Evidence) -> bool:
    framing, trace = evidence.reframing(cut), evidence.trace
    is_slight = framing.unmoved_share > _MOSTLY_UNMOVED
    is_like = is_slight or framing.likeness > _MOMENTS_APART_LIKENESS or framing.jump
    is_at_an_end = cut.first in (1, len(trace) - 1)
    return (
        framing.is_inset
        or (
            is_like
            and evidence.calm_sides(cut) < 1 + is_slight
            and trace.confidence(cut) < _CERTAIN
            and not framing.scale
        )
        or (framing.same_picture and trace.is_shaken(cut))
        or (framing.likeness > _NEGATIVE_LIKENESS and trace.chance["flash_in_shot"][cut.first - 1] > FLASH_CHANCE)
        or (is_slight and (is_at_an_end or trace.confidence(cut) < _SURE))
        or (framing.likeness > _MOMENTS_APART_LIKENESS and _catches_up(cut.first, evidence))
    )


def _catches_up(step: int, evidence: Evidence) -> bool:
    """Frames were repeated, and the picture then moves no further than it would have meanwhile."""
    changes, times_s = evidence.changes, evidence.trace.times_s
    recent = np.arange(max(1, step - _PACE_STEPS), step)
    moving = recent[changes[recent] > _REPEAT_LEVELS]
    if len(moving) < 3:
        return False
    step_s, held_s = float(np.diff(times_s[recent]).min()), times_s[step] - times_s[moving[-1]]
    expected = np.median(changes[moving]) * held_s / step_s
    return bool(1.5 * step_s < held_s < _LONGEST_STALL_S and changes[step] < _CATCH_UP_MARGIN * expected)
