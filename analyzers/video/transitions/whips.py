"""Tells whips from speed ramps, spins and pushes, which the network's generated clips do not show it."""

from collections.abc import Sequence

import cv2
import numpy as np

from .blur import BlurMeter
from .trace import LabelledSpan, Trace, runs

# A swing reaches each of these for three steps. In 117 labelled clips, all that do are whips.
_SWING_STEPS, _SWING_CHANCE, _SWING_PX = 3, 0.7, 3.0
_SWING_BLUR = 0.6  # whips under sharp, pinned logos lose 0.7; a graphic that slides on, up to 0.55
_BLINDING_STREAK = 1.1  # optical flow finds no speed in such a blur
_EDGE_CHANCE, _EDGE_PX = 0.3, 2.5
_LONGEST_SWING_S = 1.0
_MAY_JOIN = 0.1
_TURN_S = 0.25
"""A camera that swings away and back rests for less than this, which is no shot."""


def swings(trace: Trace, blur: BlurMeter) -> list[LabelledSpan]:
    """Finds where the whole view sweeps past in a blur, whether or not that hides a cut."""
    chance = trace.chance["whip"] + trace.chance["whip_in_shot"]
    speed = np.where(trace.chance["cut"] > 0.5, 0, trace.speeds_px)  # flow across a cut is noise
    is_fast = ((chance > _EDGE_CHANCE) | (speed > _EDGE_PX)).astype(np.uint8)
    bridged = cv2.morphologyEx(is_fast[:, None], cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8))[:, 0] > 0

    def is_swing(run: LabelledSpan) -> bool:
        sweeps = (speed[run.steps] > _SWING_PX) | (blur.streaks(run) > _BLINDING_STREAK)
        signs = chance[run.steps] > _SWING_CHANCE, sweeps, blur.losses(run) > _SWING_BLUR
        return all(sign.sum() >= _SWING_STEPS for sign in signs) and trace.duration_s(run) < _LONGEST_SWING_S

    return [LabelledSpan(run.first, run.last, "whip") for run in runs(bridged) if is_swing(run)]


def with_swings(found: Sequence[LabelledSpan], swung: Sequence[LabelledSpan], trace: Trace) -> list[LabelledSpan]:
    """Makes one whip of each swing and the transitions that it hides. Keeps them in order.

    A cut between two blurs may not show at all, so where one swing hides a cut the clip's doubtful ones do too.
    """

    def hides(swing: LabelledSpan, run: LabelledSpan) -> bool:
        if run.kind == "cut" and run.first > swing.last and trace.speeds_px[run.first :][:3].max() > _SWING_PX:
            return trace.times_s[run.first] - trace.times_s[swing.last + 1] < _TURN_S
        return run.kind != "dip" and run.overlaps(LabelledSpan(swing.first - 1, swing.last + 1))

    kept = list(found)
    inner = [swing for swing in swung if swing.first > 0 and swing.last < len(trace) - 1]
    if not any(hides(swing, run) for swing in inner for run in found):
        return kept
    for swing in inner:
        hidden = [run for run in kept if hides(swing, run)]
        whip = LabelledSpan(
            min(run.first for run in (swing, *hidden)), max(run.last for run in (swing, *hidden)), "whip"
        )
        others = [run for run in kept if run not in hidden]
        if (hidden or trace.chance["whip"][swing.steps].max() > _MAY_JOIN) and not any(map(whip.overlaps, others)):
            kept = [*others, whip]
            trace.chance["whip"][whip.steps] += trace.chance["whip_in_shot"][whip.steps]
            trace.chance["whip_in_shot"][whip.steps] = 0
    return sorted(kept, key=lambda run: run.first)
