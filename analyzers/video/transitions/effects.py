"""What looks like a transition but joins no two shots."""

from collections.abc import Sequence

import numpy as np

from ....briefs.models.editing import Effect
from .trace import LabelledSpan, Trace, runs

_EFFECT_CHANCE = 0.8
_EDGE_CHANCE = 0.4
_FLASH_LEVELS = 15
_STROBE_LEVELS = 25  # a tenth of the range
_STROBE_SWINGS = 7  # a flash is two swings, so this is the fewest that make more than three flashes
_FADE_DEPTH = 0.2
"""A fade at either end of the clip leaves at most this share of the picture's contrast."""
_FADE_STALL_S = 0.25
_BACKGROUND_LEVELS = 4


def _likely(trace: Trace, kind: str) -> list[LabelledSpan]:
    chance = trace.chance[kind]
    found = [run for run in runs(chance > _EDGE_CHANCE) if chance[run.steps].max() > _EFFECT_CHANCE]
    return [LabelledSpan(run.first, run.last, kind) for run in found]


def whips(trace: Trace, swings: Sequence[LabelledSpan]) -> list[Effect]:
    found = [run for run in _likely(trace, "whip_in_shot") if any(map(run.overlaps, swings))]
    return [Effect(type="whip", direction=trace.direction(run), **trace.span(run)) for run in found]


def flashes(trace: Trace) -> list[Effect]:
    found = []
    for run in _likely(trace, "flash_in_shot"):
        around = trace.brightness[trace.around(run)]
        departure = np.abs(trace.brightness[run.steps] - around.mean())
        if departure.max() > min(_FLASH_LEVELS, around.mean() / 3 + 3):
            found.append(Effect(type="flash", color=trace.hex(run.first + int(departure.argmax())), **trace.span(run)))
    return found


def _swings(brightness: list[float]) -> list[int]:
    """The steps at which brightness has moved by _STROBE_LEVELS, each time the other way."""
    swings, heading = [], 0
    low = high = brightness[0]
    for step, level in enumerate(brightness):
        low, high = min(low, level), max(high, level)
        if (heading <= 0 and level - low >= _STROBE_LEVELS) or (heading >= 0 and high - level >= _STROBE_LEVELS):
            heading = -heading or (1 if level == high else -1)
            swings.append(step)
            low = high = level
    return swings


def strobes(trace: Trace) -> list[Effect]:
    """More than three flashes in a second, whether light or cutting makes them."""
    swings = np.array(_swings(trace.brightness.tolist()), int)
    times_s, reach = trace.times_s[swings], _STROBE_SWINGS - 1
    rapid = np.zeros(len(swings), bool)  # from each swing to the next
    for start in np.flatnonzero(times_s[reach:] - times_s[:-reach] < 0.98):
        rapid[start : start + reach] = True
    return [
        Effect(
            type="strobe",
            amount=(run.last + 1 - run.first) / 2 / float(times_s[run.last + 1] - times_s[run.first]),
            **trace.span(LabelledSpan(swings[run.first], swings[run.last + 1])),
        )
        for run in runs(rapid)
    ]


def end_fades(trace: Trace) -> list[LabelledSpan]:
    """The clip's rise from a blank screen and its fall to one, each reaching to its end of the clip."""
    last, times_s = len(trace) - 1, trace.times_s[:-1]
    opening = _rise(trace.contrast, trace.blank, times_s)
    closing = 0 if trace.closing_shot else _rise(trace.contrast[::-1], trace.blank[::-1], -times_s[::-1])
    found = [LabelledSpan(0, opening - 1, "fade_in"), LabelledSpan(last - closing + 1, last, "fade_out")]
    return [run for run in found if run.last >= run.first]


def _rise(contrast: np.ndarray, blank: np.ndarray, times_s: np.ndarray) -> int:
    """How many steps the picture takes to come up gradually from nothing; 0 if it does not."""
    start = top = max(1, int(np.argmin(blank)))
    if start >= len(contrast):
        return 0
    for step in range(start + 1, len(contrast)):
        if times_s[step] - times_s[top] > _FADE_STALL_S and step > top + 1:
            break
        if contrast[step] > contrast[top] * 1.03:
            top = step
    gradual = top - start >= 2 and np.diff(contrast[: top + 1]).max() < 0.6 * contrast[top]
    return top if gradual and contrast[0] < _FADE_DEPTH * contrast[top] else 0


def keeps_background(run: LabelledSpan, trace: Trace) -> bool:
    """Whether an end fade is only elements that come on or go off. Going off into black counts as a fade."""
    if run.kind == "fade_out" and trace.black[-1]:
        return False
    before, after = trace.usual_levels[trace.around(run)]
    return bool(np.abs(after - before).max() < _BACKGROUND_LEVELS)


def end_fade(run: LabelledSpan, trace: Trace) -> Effect:
    opening = run.kind == "fade_in"
    return Effect(type="fade_in" if opening else "fade_out", color=trace.hex(0 if opening else -1), **trace.span(run))
