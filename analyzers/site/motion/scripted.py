"""Reads motion from what a script changed frame by frame."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ....briefs.models.site_motion import Motion
from .classify import actions_of, element_name, pose_of, selector_for
from .move import Move, trigger_of
from .reports import Sample, ScriptTrack
from .tween import fit_tween
from .values import changes_between, numbers_in, readable

_MIN_SAMPLES = 5  # layout code sets a style two or three times
_STEADY = 0.997  # the correlation of place with time; the middle of a sine wave is 0.99
_MAX_WIDGET_PX = 80
_PAUSE_MS = 400  # longer than a slow machine's frame
_ENDLESS_MS = 1200  # chart libraries draw themselves in within a second
_AT_REST = {
    "opacity": "1",
    "transform": "none",
    "translate": "none",
    "scale": "none",
    "rotate": "none",
    "filter": "none",
}


def scripted_move(track: ScriptTrack, window_px: tuple[int, int]) -> Move | None:
    samples = track.samples
    motion = Motion(
        trigger=trigger_of(track.target, samples[1].scrolled, window_px),
        driver="canvas" if track.kind == "canvas" else "script",
        element=element_name(track.target, window_px),
        actions=["play"],
        selector=selector_for(track.target),
    )
    move = Move(motion, track.target.rect, [] if track.clip is None else [track.clip], samples[1].at_ms)
    if track.kind == "style":
        return _style_move(move, track, window_px)
    if track.kind == "text":
        return _text_move(move, track)
    # What was not watched for long enough to tell is endless if it is a backdrop.
    lasting = samples[-1].at_ms - samples[1].at_ms > _ENDLESS_MS or track.target.rect.width > 0.6 * window_px[0]
    motion.loops = track.moving and lasting
    move.seen = track.moving or track.clip is not None
    return move if len(samples) >= (4 if track.kind == "canvas" else _MIN_SAMPLES) else None


def _style_move(move: Move, track: ScriptTrack, window_px: tuple[int, int]) -> Move | None:
    motion, samples = move.motion, track.samples
    if track.follows_scroll:
        values = [sample.value for sample in samples]
        furthest = max(values, key=lambda value: np.abs(_pose(value) - _pose(values[0])).sum())
        _describe(motion, values[0], furthest if furthest is not values[0] else values[len(values) // 2])
        motion.trigger, motion.follows_scroll, move.seen = "scroll", True, False
        if motion.actions in (["rise"], ["drop"], ["shift_background"], ["slide"]):
            motion.set_actions(["parallax"])
        return move if motion.changes else None
    # An element is often hidden by one tween and revealed by the next.
    runs = [_from_its_start(run) for run in _runs(samples)]
    run = next((run for run in runs if _pose(run[-1].value)[0] > _pose(run[0].value)[0]), runs[0] if runs else [])
    if len(run) < _MIN_SAMPLES or (progress := _progress(run)) is None:
        return None
    times_ms = np.array([sample.at_ms for sample in run])
    unfinished = track.moving and run[-1] is samples[-1]
    if unfinished and track.target.pinned and track.target.rect.area < _MAX_WIDGET_PX**2:
        return None  # a floating widget, which is not waited for
    steady = unfinished and np.corrcoef(times_ms[1:], progress[1:])[0, 1] > _STEADY
    turn = int(np.argmax(progress > 0.97)) + 1
    turn += int(np.argmax(np.diff([*progress[turn - 1 :], -1]) < 0))
    came_back = progress[turn - 1 :].min() < 0.6
    motion.loops = bool(steady or (unfinished and came_back))
    end = turn if came_back else len(run)  # the way out is the motion
    _describe(motion, run[0].value, run[end - 1].value)
    if not motion.changes:
        # What a custom property moves is up to the style sheets, so only its timing is told.
        if run[0].value.get("custom") == run[end - 1].value.get("custom"):
            return None
        move.seen = False
    motion.trigger = trigger_of(track.target, run[1].scrolled and not motion.loops, window_px)
    if motion.trigger == "load" and "fade_out" in motion.actions and motion.element != "overlay":
        return None  # hidden, to be revealed later
    move.start_ms = run[1].at_ms
    if steady:  # the end of its run was not seen
        distance_px = np.hypot(*(_pose(run[-1].value) - _pose(run[1].value))[1:3])
        motion.speed_px_per_s = round(1000 * distance_px / (times_ms[-1] - times_ms[1])) or None
        motion.changes, motion.easing = [], "linear"
    elif end >= _MIN_SAMPLES and (came_back or not unfinished):
        move.start_ms, motion.duration_ms, motion.easing = fit_tween(times_ms[:end], progress[:end] / progress[end - 1])
    move.skip_ms = move.start_ms - samples[0].at_ms
    return move


def _text_move(move: Move, track: ScriptTrack) -> Move | None:
    motion, move.seen = move.motion, False
    run = next(iter(_runs(track.samples)), [])
    texts = [sample.value.get("text", "") for sample in run]
    if len(run) < _MIN_SAMPLES:
        return None
    numbers = np.array([float(re.sub(r"[^0-9]", "", text)[:15] or 0) for text in texts])
    if numbers[-1] > numbers[1] and (np.diff(numbers[1:]) >= 0).all():
        motion.element = "number"
        motion.set_actions(["count_up"])
        numbers[0] *= numbers[0] < numbers[-1]  # the markup may hold the final figure
        if not track.moving:
            progress = (numbers - numbers[0]) / (numbers[-1] - numbers[0])
            move.start_ms, motion.duration_ms, motion.easing = fit_tween(np.array([s.at_ms for s in run]), progress)
        return move
    typed = sum(0 < abs(len(later) - len(text)) <= 3 for text, later in pairwise(texts))
    motion.set_actions(["type"])
    return move if typed >= 0.7 * (len(texts) - 1) else None


def _runs(samples: Sequence[Sample]) -> list[list[Sample]]:
    """Each unbroken run of changes, after the state that was held before it."""
    hidden = [at for at, sample in enumerate(samples[2:-1], 3) if sample.value.get("opacity") == "0"]
    pauses = [at for at in range(2, len(samples)) if samples[at].at_ms - samples[at - 1].at_ms > _PAUSE_MS]
    starts = sorted({1, *pauses, *hidden, len(samples)})
    return [list(samples[start - 1 : end]) for start, end in pairwise(starts) if end - start >= _MIN_SAMPLES - 1]


def _from_its_start(run: list[Sample]) -> list[Sample]:
    """A library writes the starting state in several steps, and may write it again just before it moves."""
    while len(run) > _MIN_SAMPLES:
        first, second, third = (_pose(sample.value) for sample in run[:3])
        turns = np.dot(second - first, third - second) < 0
        if (first != second).any() and not turns:
            break
        run.pop(0)
    return run


def _filled(values: dict[str, str]) -> dict[str, str]:
    return _AT_REST | values


def _rounded(values: dict[str, str]) -> dict[str, str]:
    """The first frame is a little way along. People write whole lengths, and two decimals otherwise."""

    def plain(found: re.Match[str]) -> str:
        return f"{round(float(found[1]), 0 if found[2] else 2):g}{found[2] or ''}"

    return {name: re.sub(r"(\d+\.\d+)(px|%|deg)?", plain, value) for name, value in values.items()}


def _pose(values: dict[str, str]) -> np.ndarray:
    """Its numbers, less those of an element at rest."""
    return np.array(_numbers_of(tuple(values.items()))) - _numbers_of(())


@lru_cache(maxsize=4096)
def _numbers_of(values: tuple[tuple[str, str], ...]) -> tuple[float, ...]:
    plain = {name: readable(name, value) or "" for name, value in values}
    return (*pose_of(plain).values(), sum(sum(numbers_in(value)) for name, value in values if name not in _AT_REST))


def _progress(run: Sequence[Sample]) -> np.ndarray | None:
    """Along the number that takes the most values, from 0 to 1 at its furthest."""
    poses = np.array([_pose(sample.value) for sample in run])
    channel = max(poses.T, key=lambda channel: len(set(channel)))
    away = channel - channel[0]
    return away / away[np.abs(away).argmax()] if len(set(channel)) >= _MIN_SAMPLES - 1 else None


def _describe(motion: Motion, before: dict[str, str], after: dict[str, str]) -> None:
    motion.changes = changes_between(_rounded(_filled(before)), _rounded(_filled(after)))
    motion.set_actions(actions_of(motion.changes, loops=motion.loops))
