"""Turns the network's verdict on each step into transitions."""

from dataclasses import replace
from functools import partial

import numpy as np

from ....briefs.models.editing import Transition
from .trace import GLARE_LEVELS, LabelledSpan, Trace, runs

_GRADUAL_KINDS = ("dissolve", "dip", "whip", "wipe")
_CUT_CHANCE = 0.35  # under a half: subtle jump cuts are missed more often than invented
_ALIKE_CUT_CHANCE, _ALIKE_LEVELS = 0.6, 3
"""More is needed where colour and contrast carry on: a limb jumps in drawn animation, or a frame is dropped."""
_CARD_CUT_CHANCE, _CARD_CONTRAST = 0.1, 15
"""Less is needed where a title card comes on or goes off at once, as most of the picture stays the same."""
_DOUBT_A_STEP = {"dissolve": 0.08, "dip": 0.02, "wipe": 0.01}
"""At its peak, the doubt about a gradual transition must be less than this divided by its steps.

The network is all but certain of real ones; passers-by and drifting clouds leave some doubt however long they last.
"""
_LENIENT_DOUBT = 0.2
"""Less proof is needed where the screen goes blank or is repainted, or where the change takes one step."""
_WHIP_DOUBT = 0.1
"""Filmed whips are less regular than generated ones, and what the network doubts is only whether they hide a cut."""
_FLARE_LEVELS = 100
"""A light leak swamps the picture without making it blank."""
_EDGE_CHANCE = 0.4
"""It lasts for as long as it stays above this."""
_MAX_FADE_HOLD_S = 3.0
_MAX_CUT_HOLD_S = 0.5
"""A blank screen that nothing fades to is a shot of its own if it lasts longer."""
_MAX_SWEEP_HOLD_S = 0.45
"""A logo that sweeps on and off again within this time is one wipe."""
_MAX_BLANK_END_S = 0.25
"""Encoders and editors often leave a few blank frames before or after the picture."""
_MAX_FLASH_S = 0.55
_FLASH_BRIGHTNESS = 150
_CUT_CONTRAST = 5
_OTHER_LEVELS = 15


def boundary_runs(trace: Trace) -> list[LabelledSpan]:
    """Finds the transitions' steps, in order and not overlapping."""
    gradual = np.sum([trace.chance[kind] for kind in _GRADUAL_KINDS], axis=0)
    either = gradual + trace.chance["cut"]
    found, taken = [], np.zeros(len(trace), bool)
    for run in runs((either > _EDGE_CHANCE) & (gradual > trace.chance["cut"])):
        for believed in _believed(run, either, trace):
            found.append(believed)
            reach = believed.kind != "cut"
            taken[max(0, believed.first - reach) : believed.last + reach + 1] = True
    cuts = np.flatnonzero((trace.chance["cut"] > _cut_chances_needed(trace)) & ~taken)
    found += [LabelledSpan(int(step), int(step), "cut") for step in cuts]
    joined = _joined(sorted(set(found), key=lambda run: run.first), trace)
    return [inner for run in joined if (inner := _between_shots(run, trace))]


def _cut_chances_needed(trace: Trace) -> np.ndarray:
    looks = np.column_stack([trace.color, trace.contrast])
    alike = np.abs(np.diff(looks, axis=0, prepend=looks[:1])).max(axis=1) < _ALIKE_LEVELS
    # For each step, the contrast of the two before it, of itself and of the next.
    near = np.lib.stride_tricks.sliding_window_view(np.pad(trace.contrast, (2, 1), "edge"), 4)
    held = np.abs(near[:, ::2] - near[:, 1::2]).max(axis=1) < 1
    card = held & (np.ptp(near, axis=1) > _CARD_CONTRAST) & (trace.brightness < 2 * _CARD_CONTRAST)
    return np.select([alike, card], [_ALIKE_CUT_CHANCE, _CARD_CUT_CHANCE], _CUT_CHANCE)


def _believed(run: LabelledSpan, either: np.ndarray, trace: Trace) -> list[LabelledSpan]:
    kind = max(_GRADUAL_KINDS, key=lambda kind: trace.chance[kind][run.steps].sum())
    peak, steps = either[run.steps].max(), run.last + 1 - run.first
    if steps == 1 and kind != "dip":
        return [LabelledSpan(run.first, run.first, "cut")] if peak > 1 - _LENIENT_DOUBT else []
    if peak > 1 - _LENIENT_DOUBT and (cuts := _hard_edges(run, trace)):
        return cuts
    plain = _is_swamped(run, trace) if kind == "dip" else _repaints(run, trace)
    doubt = _LENIENT_DOUBT if plain else _WHIP_DOUBT if kind == "whip" else _DOUBT_A_STEP[kind] / steps
    if 1 - peak < doubt:
        return [replace(run, kind=kind)]
    return _hidden_part(run, trace) if 1 - peak < _LENIENT_DOUBT else []


def _hidden_part(run: LabelledSpan, trace: Trace) -> list[LabelledSpan]:
    """A film burn or a blackout whose ragged edge passes for a doubtful wipe is a dip, while it hides the picture."""
    darker, lighter = np.sort(trace.brightness[trace.around(run)])
    if trace.glare(run) > _FLARE_LEVELS:
        hidden = trace.brightness[run.steps] > lighter + GLARE_LEVELS
    elif trace.black[run.steps].any() and not trace.black[trace.around(run)].any():
        hidden = trace.black[run.steps] | (trace.brightness[run.steps] < darker / 2)
    else:
        return []
    first, last = run.first + np.flatnonzero(hidden)[[0, -1]]
    return [LabelledSpan(int(first), int(last), "dip")]


def _is_swamped(run: LabelledSpan, trace: Trace) -> bool:
    return bool(trace.blank[run.steps].any() or trace.glare(run) > _FLARE_LEVELS)


def _repaints(run: LabelledSpan, trace: Trace) -> bool:
    """The screen changes colour by far more than its own contrast, as only flat graphics do."""
    before, after = trace.color[trace.around(run)]
    return bool(np.abs(after - before).max() > 40 + 3 * trace.contrast[run.steps].max())


def _hard_edges(run: LabelledSpan, trace: Trace) -> list[LabelledSpan]:
    """The cuts into and out of a run in which the picture as a whole does nothing gradual."""
    edges = [step for step in (run.first, run.last + 1) if 0 < step < len(trace)]
    if trace.blank[run.steps].all():
        edges = [step for step in edges if np.ptp(trace.contrast[step - 1 : step + 1]) > _CUT_CONTRAST]
    elif run.last - run.first >= 4 and not trace.black[run.steps].any():
        drift = np.ptp(trace.color[run.steps], axis=0).max()
        edges = [step for step in edges if np.ptp(trace.color[step - 1 : step + 1], axis=0).max() > 20 + 6 * drift]
    else:
        return []
    return [LabelledSpan(step, step, "cut") for step in edges]


def _joined(found: list[LabelledSpan], trace: Trace) -> list[LabelledSpan]:
    """Going to a blank screen and coming back from it is one transition."""
    joined: list[LabelledSpan] = []
    for run in found:
        if joined and _holds_blank(joined[-1], run, trace):
            run = LabelledSpan(joined.pop().first, run.last, "dip")
        elif joined and _sweeps_on_and_off(joined[-1], run, trace):
            run = LabelledSpan(joined.pop().first, run.last, "wipe")
        joined.append(run)
    return joined


def _holds_blank(before: LabelledSpan, after: LabelledSpan, trace: Trace) -> bool:
    hold = LabelledSpan(before.last, max(before.last, after.first - 1))
    kinds = {before.kind, after.kind}
    faded = "dip" in kinds or ("dissolve" in kinds and trace.black[hold.steps].any())
    if "dip" in kinds and kinds <= {"dip", "dissolve"} and after.first - before.last <= 3:
        return True  # too little lies between them to be a shot
    if kinds & {"whip", "wipe"} or trace.duration_s(hold) > (_MAX_FADE_HOLD_S if faded else _MAX_CUT_HOLD_S):
        return False
    blank = trace.blank[hold.steps]
    if faded and "cut" not in kinds:
        # A caption or a logo may stay on screen through a fade.
        around = trace.contrast[trace.around(LabelledSpan(before.first, after.last))]
        blank = blank | (trace.contrast[hold.steps] < 0.25 * around.min())
    # A small title on black is a shot, although it is nearly blank: the screen is emptier on both sides of it.
    emptiest = max(trace.contrast[before.steps].min(), trace.contrast[after.first - 1 : after.last + 1].min())
    if before.kind != "cut" and after.kind == "cut":
        emptiest = trace.contrast[before.steps].min()
    titled = trace.contrast[hold.steps].max() > 1.5 * emptiest + 2
    return bool(np.ptp(trace.brightness[hold.steps]) < 20 and blank.mean() > 0.6 and not titled)


def _sweeps_on_and_off(before: LabelledSpan, after: LabelledSpan, trace: Trace) -> bool:
    return (
        before.kind == after.kind == "wipe"
        and trace.duration_s(LabelledSpan(before.last, after.first)) <= _MAX_SWEEP_HOLD_S
    )


def _between_shots(run: LabelledSpan, trace: Trace) -> LabelledSpan | None:
    """The run less any blank shot that closes the clip; None if it has no shot on one side."""
    if run.kind == "cut":
        ends = LabelledSpan(0, run.first - 1), LabelledSpan(run.first, len(trace) - 1)
        return (
            None
            if any(trace.duration_s(end) < _MAX_BLANK_END_S and trace.blank[end.steps].all() for end in ends)
            else run
        )
    last = min(run.last, trace.closing_shot.first - 1) if trace.closing_shot else run.last
    return replace(run, last=last) if 0 < run.first <= last < len(trace) - 1 else None


def transition(run: LabelledSpan, trace: Trace, jump: bool) -> Transition:
    """Names a run, and gives it its direction or colour."""
    typed = partial(Transition, confidence=trace.confidence(run), **trace.span(run))
    if run.kind == "cut":
        return typed(type="cut", jump=jump)
    if run.kind in ("whip", "wipe"):
        return typed(type=run.kind, direction=trace.direction(run))
    flattest = run.first + int(trace.contrast[run.steps].argmin())
    level, (darker, lighter) = trace.brightness[flattest], np.sort(trace.brightness[trace.around(run)])
    only_recolors = darker + _OTHER_LEVELS < level < lighter - _OTHER_LEVELS and not trace.blank[flattest]
    if (run.kind == "dissolve" and not trace.black[trace.around(run)].any()) or (run.kind == "dip" and only_recolors):
        return typed(type="dissolve")
    is_bright = level > max(_FLASH_BRIGHTNESS, darker + _OTHER_LEVELS) or trace.glare(run) > GLARE_LEVELS
    is_flash = run.kind == "flash" or (is_bright and trace.duration_s(run) <= _MAX_FLASH_S)
    return typed(type="flash" if is_flash else "fade", color=trace.hex(flattest))
