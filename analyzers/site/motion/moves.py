"""Reads transitions, keyframes and media from the recorder's reports."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from ....briefs.models.site_motion import Change, Motion
from ..view import Element, selector_of
from .classify import actions_of, displaces, element_name, part_name, selector_for
from .move import Move, trigger_of
from .reports import Medium, Played, Recording, StateReport
from .scripted import scripted_move
from .values import changes_between, easing_of, numbers_in

_MIN_DURATION_MS = 30  # shorter is a reset, not a motion
_TOGETHER_MS = 40
_ANY_WINDOW_PX = (1440, 900)
_INHERITED = ("color", "fill", "stroke")
_MIN_LOADED_PX = 32


def moves_of(recording: Recording, window_px: tuple[int, int]) -> list[Move]:
    """Reads what moved on load and on scroll."""
    moves = [_medium_move(medium, window_px) for medium in recording.media if medium.target.rect.area]
    moves += filter(None, (scripted_move(track, window_px) for track in recording.tracks if track.target.rect.area))
    for runs in _runs_by_subject(played for played in recording.played if played.target.shown):
        # An element is often hidden first and then revealed, or put back when the page returns to its top.
        found = [move for run in runs if (move := _page_move(run, window_px))]
        moves += [move for move in found if "fade_in" in move.motion.actions][:1] or found[:1]
    return moves


def hover_moves(
    report: StateReport, control: Element, name: str, count: int, trigger: Literal["hover", "focus"] = "hover"
) -> list[Move]:
    """Reads how a control, and the things inside it, move on hover or focus."""
    runs = [run for run, *_ in _runs_by_subject(one for one in report.played if one.target.shown)]
    found = [(_move(run), run[0]) for run in runs] + [
        (scripted_move(one, _ANY_WINDOW_PX), one) for one in report.tracks
    ]
    moves: list[Move] = []
    for move, source in found:
        if not move or (moves and all(change.property in _INHERITED for change in move.motion.changes)):
            continue
        motion = move.motion
        motion.trigger, motion.element, motion.count, move.rect = trigger, name, count, control.rect
        if source.inner or source.target.pseudo:
            motion.part = part_name(source.target, control.rect, motion.changes)
        else:
            motion.selector = selector_of(control)
        moves.append(move)
    return moves


def _runs_by_subject(played: Iterable[Played]) -> list[list[list[Played]]]:
    """For each element, its animations in runs that started together."""
    runs: dict[tuple, list[list[Played]]] = defaultdict(list)
    for one in played:
        own = runs[one.subject, one.target.pseudo, one.loops, one.follows_scroll]
        repeats = own and any(one.values.keys() & other.values.keys() for other in own[-1])
        if own and one.at_ms - own[-1][0].at_ms < _TOGETHER_MS and not repeats:
            own[-1].append(one)
        else:
            own.append([one])
    return list(runs.values())


def _move(run: Sequence[Played]) -> Move | None:
    """Timed as the longest of the run."""
    changed = [(one, changes) for one in run if (changes := _changes(one))]
    changed = [pair for pair in changed if pair[0].follows_scroll or pair[0].duration_ms >= _MIN_DURATION_MS]
    if not changed:
        return None
    lead = max((one for one, _ in changed), key=lambda one: one.duration_ms)
    changes = list({change.property: change for _, own in changed for change in own}.values())
    motion = Motion(
        trigger="hover",
        driver=lead.driver,
        element="",
        actions=actions_of(changes, loops=lead.loops),
        selector=selector_for(lead.target),
        count=1 + lead.others,
        changes=sorted(changes, key=lambda change: change.property),
        duration_ms=None if lead.follows_scroll else round(lead.duration_ms),
        delay_ms=round(lead.delay_ms),
        easing=easing_of(lead.easing),
        loops=lead.loops,
        follows_scroll=lead.follows_scroll,
    )
    clips = [one.clip for one in sorted(run, key=lambda one: one is not lead)]
    return Move(motion, lead.target.rect, clips, lead.at_ms + lead.delay_ms, from_css=lead.from_css)


def _page_move(run: Sequence[Played], window_px: tuple[int, int]) -> Move | None:
    if not (move := _move(run)):
        return None
    motion, first = move.motion, run[0]
    motion.element = element_name(first.target, window_px)
    scrolled = first.scrolled and not motion.loops
    motion.trigger = "scroll" if motion.follows_scroll else trigger_of(first.target, scrolled, window_px)
    move.seen = not (first.target.pinned and motion.trigger == "scroll")  # it would need the page scrolled
    if motion.trigger == "load" and motion.driver == "transition":
        # A late style sheet or theme sets off transitions that nobody designed, as does hiding what is to be revealed.
        faded = "fade_in" in motion.actions or ("fade_out" in motion.actions and motion.element == "overlay")
        slid = any(change.property in ("transform", "translate", "scale", "clip-path") for change in motion.changes)
        filled = displaces(motion.changes) and motion.element == "shape"
        if max(first.target.rect.width, first.target.rect.height) < _MIN_LOADED_PX and not first.target.letters:
            return None
        if not faded and ("fade_out" in motion.actions or not (slid or filled)):
            return None
    return move


def _changes(played: Played) -> list[Change]:
    """From the first keyframe to the last, or to the furthest where it ends as it began."""
    changes = []
    for name, values in played.values.items():
        for value in [*values[-1:], *sorted(values[1:-1], key=lambda value: -_distance(values[0], value))[:1]]:
            if found := changes_between({name: values[0]}, {name: value}):
                changes += found
                break
    return changes


def _distance(one: str, other: str) -> float:
    return abs(sum(numbers_in(one)) - sum(numbers_in(other)))


def _medium_move(medium: Medium, window_px: tuple[int, int]) -> Move:
    motion = Motion(
        trigger="load",
        driver="video" if medium.kind == "video" else "keyframes",
        element=element_name(medium.target, window_px),
        actions=["play"],
        selector=selector_for(medium.target),
        loops=medium.loops,
    )
    return Move(motion, medium.target.rect)
