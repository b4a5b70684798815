"""Keeps of a clip's signs those that its shots' media bear out."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from ....briefs.models.base import Span
from ....briefs.models.screen import Pointer, ScreenActivity
from ....briefs.models.video import Shot, Video
from ..elements.moves import Canvas
from ..elements.regions import Steps, cell_counts
from ..elements.tracker import ElementTraces
from .counting import find_counting
from .inset import live_inset
from .pointer import Stroke, are_in_turn, is_one_pointer, pointer_of
from .view import view_motion
from .watcher import ScreenSigns

Timed = TypeVar("Timed", bound=Span | Stroke)

_ANSWER_S = 0.1, 1.2  # after a stroke's end: what comes sooner is a hover
_ANSWER_SHARE = 0.03
_DRAWN_PX = 3  # a mock-up's pointer is made to be seen, and what is smaller is a particle


def screen_activity(signs: ScreenSigns, traces: ElementTraces, video: Video) -> ScreenActivity | None:
    steps, canvas = traces.steps, traces.canvas
    designed = [shot for shot in video.shots if shot.is_designed]
    screens = [shot for shot in designed if "screen" in (shot.medium, video.medium)]
    strokes = _pointer_strokes(signs.strokes, designed, screens)
    found = ScreenActivity(
        pointer=pointer_of(strokes, canvas.size_px[1]) if strokes else None,
        typing=_within(signs.typing, designed),
        bars=_within(signs.bars, designed),
        counting=_within(find_counting(video.words, traces.history, video.width), designed),
        dimmed=_within(signs.dimmed, screens),
        window=signs.window if video.medium in ("graphics", "screen") else None,
    )
    if screens:
        bounds_s = np.ravel([(shot.start_s, shot.end_s) for shot in screens])
        own = steps[np.searchsorted(bounds_s, canvas.edges_s[steps["now"]], "right") % 2 == 1]
        duration_s = sum(shot.duration_s for shot in screens)
        found.scrolls, found.view_moves, found.is_fixed = view_motion(own, canvas, duration_s)
        found.inset = live_inset(own, canvas, duration_s)
    if found.pointer:
        found.pointer.clicks_s = _clicks(found.pointer, steps, canvas, [*found.scrolls, *found.view_moves])
    return found if found != ScreenActivity() else None


def _pointer_strokes(strokes: list[Stroke], designed: Sequence[Shot], screens: Sequence[Shot]) -> list[Stroke]:
    """The less that a shot is like a screen, the more evidence is asked for."""
    if is_one_pointer(anywhere := _within(strokes, designed)):
        return anywhere
    if are_in_turn(recorded := _within(strokes, screens), 1):
        return recorded
    drawn = _within(strokes, [shot for shot in designed if shot.subject == "interface"])
    return drawn if are_in_turn(drawn, 2) and min(each.height_px for each in drawn) >= _DRAWN_PX else []


def _within(found: Sequence[Timed], shots: Sequence[Shot]) -> list[Timed]:
    starts_s = [shot.start_s for shot in shots]
    middles_s = ((each, (each.start_s + each.end_s) / 2) for each in found)
    return [each for each, at_s in middles_s if (at := bisect_right(starts_s, at_s)) and at_s < shots[at - 1].end_s]


def _clicks(pointer: Pointer, steps: Steps, canvas: Canvas, others: Sequence[Span]) -> list[float]:
    """Gives the times at which the screen changes just after the pointer stops, other than by a scroll or a zoom."""
    frames, of_frame = np.unique(steps["now"], return_inverse=True)
    times_s, shares = canvas.edges_s[frames], np.bincount(of_frame, cell_counts(steps)) / np.prod(canvas.cells)
    clicks_s = []
    for stroke, next_s in zip(pointer.strokes, [*(each.start_s for each in pointer.strokes[1:]), np.inf], strict=True):
        window_s = stroke.start_s, stroke.end_s + _ANSWER_S[0], min(stroke.end_s + _ANSWER_S[1], next_s)
        first, rests, after = np.searchsorted(times_s, window_s)
        answers_s = times_s[rests:after][
            shares[rests:after] > max(_ANSWER_SHARE, 2 * shares[first:rests].max(initial=0))
        ]
        if len(answers_s) and not any(each.start_s - 0.2 <= answers_s[0] <= each.end_s for each in others):
            clicks_s.append(round(float(answers_s[0]), 2))
    return clicks_s
