"""Revises a clip's transitions where it shows graphics or a screen, which change scene in ways of their own."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ....briefs.models.base import FrameSpan
from ....briefs.models.editing import Effect, Transition
from ..frame import Timeline
from ..transitions import Edits
from .finder import SceneChanges

if TYPE_CHECKING:
    from ..content.seen import Seen

_SURE_ALONE, _SURE_IN_PICTURES = 0.75, 0.9
"""A change that only the scene network finds needs this chance: more where graphics show photographs or renders."""
_SURE_OF_EDIT = 0.98
_NEW_DETAIL = 0.6  # unrelated pictures differ by 0.7 and more
_OTHER_COLOR_LEVELS, _EVEN_GAINS, _DEEPEST_DIMMING = 25, 0.1, 0.35
_NEAR_S = 0.15
_PIXELS_VOTE, _CLIP_GLANCES = 0.3, 8
_BETTER_NAMED = (("flash", "fade"), ("fade", "dissolve"), ("wipe", "wipe"), ("wipe", "dissolve"))
"""Pairs of types, of which the transition network's is more often right than the scene network's."""
_CAMERA_EFFECTS = ("whip", "punch_in")


class _Medium:
    """Whether a span lies in graphics, by the pixels and, if it is there, by the picture model."""

    def __init__(self, scenes: SceneChanges, timeline: Timeline, seen: Seen | None) -> None:
        self._flatness, self._seen, self._timeline = scenes.flatness, seen, timeline
        self._stills = seen.keeper.stills if seen else []
        self._positions = [still.position for still in self._stills]

    def is_graphic(self, span: FrameSpan) -> bool:
        if self._flatness.showed_footage(span.start_s):
            return False
        first, last = (frame - self._timeline.first_frame for frame in (span.first_frame, span.last_frame))
        sides = bisect_left(self._positions, first) - 1, bisect_right(self._positions, last)
        flat = self._flatness.looks_graphic(span.start_s)
        return self._is_likelier(sides, 0.5 - (_PIXELS_VOTE if flat else -_PIXELS_VOTE), flat)

    @cached_property
    def is_mostly_graphic(self) -> bool:
        """Of the whole clip."""
        positions = ((np.arange(_CLIP_GLANCES) + 0.5) / _CLIP_GLANCES * len(self._timeline)).astype(int)
        times_s = self._timeline.edges_s[positions]
        if np.mean([self._flatness.showed_footage(time_s) for time_s in times_s]) > 0.3:
            return False
        flat = float(np.mean([self._flatness.looks_graphic(time_s) for time_s in times_s]))
        stills = [bisect_left(self._positions, position) for position in positions]
        return self._is_likelier(stills, 0.5 - _PIXELS_VOTE * flat, flat)

    def _is_likelier(self, stills: Sequence[int], chance: float, without_model: float) -> bool:
        """Whether their mean chance of being designed is higher. It looks only until the rest cannot change that."""
        if self._seen is None or not self._stills:
            return without_model > chance
        lacking = chance * len(stills)
        for done, number in enumerate(stills):
            if not 0 <= lacking < len(stills) - done:
                break
            lacking -= self._seen.medium_chances(self._stills[min(max(number, 0), len(self._stills) - 1)])[2:].sum()
        return bool(lacking < 0)


def revise_edits(edits: Edits, scenes: SceneChanges, timeline: Timeline, seen: Seen | None) -> Edits:
    """Adds the changes of scene that graphics make, and takes the camera's vocabulary out of them.

    Footage is left as it is.
    """
    medium = _Medium(scenes, timeline, seen)
    end_fades = [effect for effect in edits.effects if effect.type in ("fade_in", "fade_out")]
    transitions: list[Transition] = []
    for old, candidates in _groups(edits.transitions, scenes.candidates):
        sure = [own for own in candidates if old or (own.confidence > _SURE_ALONE and not _touches(own, end_fades))]
        drawn = [_without_camera(own) for own in old if own.type != "whip" or not sure]
        revised = _merged(drawn, sure) if sure else [own for own in drawn if _stands_alone(own, scenes, timeline)]
        is_sure = any(own.confidence > _SURE_IN_PICTURES for own in sure)
        # The picture model is asked only where its answer matters.
        is_revised = revised != old and (
            all(medium.is_graphic(span) for span in sure or old) or (is_sure and medium.is_mostly_graphic)
        )
        transitions += revised if is_revised else old
    gradual = [own for own in transitions if own.type != "cut"]

    def holds(effect: Effect) -> bool:
        if effect.type in _CAMERA_EFFECTS:
            return not medium.is_graphic(effect)
        return effect.type != "flash" or not _touches(effect, gradual)

    return Edits(transitions, [effect for effect in edits.effects if holds(effect)])


def _touches(span: FrameSpan, others: Sequence[FrameSpan]) -> bool:
    return any(span.first_frame <= other.last_frame and other.first_frame <= span.last_frame for other in others)


def _groups(old: Sequence[Transition], new: Sequence[Transition]) -> list[tuple[list[Transition], list[Transition]]]:
    """Gathers the transitions of both lists that overlap, or nearly."""
    groups: list[tuple[list[Transition], list[Transition]]] = []
    end_s = -float("inf")
    for own, source in sorted([(own, 0) for own in old] + [(own, 1) for own in new], key=lambda pair: pair[0].start_s):
        if own.start_s > end_s + _NEAR_S:
            groups.append(([], []))
        groups[-1][source].append(own)
        end_s = max(end_s, own.end_s)
    return groups


def _without_camera(own: Transition) -> Transition:
    """What looks like a whip in graphics is a push, which travels against the camera."""
    if own.type != "whip":
        return own.model_copy(update={"jump": False})
    against = {"left": "right", "right": "left", "up": "down", "down": "up"}
    return own.model_copy(update={"type": "wipe", "direction": against.get(own.direction or "")})


def _stands_alone(own: Transition, scenes: SceneChanges, timeline: Timeline) -> bool:
    """Whether a transition that the scene network missed is one: dialogs and zooms pass for cuts and dissolves."""
    if own.type == "cut":
        position = own.first_frame - timeline.first_frame
        has_new_detail = own.confidence > _SURE_OF_EDIT and scenes.changes[position] > _NEW_DETAIL
        return has_new_detail or _is_repainted(*scenes.colors[position - 1 : position + 1].astype(float))
    return own.type == "fade"


def _is_repainted(before: np.ndarray, after: np.ndarray) -> bool:
    """Whether the mean colour changes, other than by the even dimming behind a dialog."""
    gains = (np.minimum(before, after) + 1) / (np.maximum(before, after) + 1)
    is_dimmed = np.ptp(np.sign(after - before)) == 0 and np.ptp(gains) < _EVEN_GAINS and gains.min() > _DEEPEST_DIMMING
    return bool(np.abs(after - before).max() > _OTHER_COLOR_LEVELS and not is_dimmed)


def _merged(old: list[Transition], new: list[Transition]) -> list[Transition]:
    """One account of a change, from what the two networks made of it."""
    cuts = [own for own in old if own.type == "cut" and own.confidence > _SURE_OF_EDIT]
    if cuts and len(cuts) == len(old) >= len(new):
        return cuts  # the scene network's steps are too long for quick cutting
    surest = max(new, key=lambda own: own.confidence)
    new = [own for own in new if own is surest or own.confidence > _SURE_IN_PICTURES]
    if len(old) != 1:
        return new
    # The scene network knows no directions or flashes, and takes a long dip for two changes.
    kinds = (old[0].type, surest.type)
    is_better = kinds in _BETTER_NAMED or (len(new) > 1 and kinds[0] == "fade")
    if len(new) > 1 and not is_better:
        return new
    confidence = round(1 - (1 - old[0].confidence) * (1 - surest.confidence), 4)
    return [(old[0] if is_better else surest).model_copy(update={"confidence": confidence})]
