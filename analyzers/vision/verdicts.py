"""What may be said of a picture, or of a shot, given what was read from its stills."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, median_low
from typing import TypeVar

import numpy as np

from ...briefs.models.content import FrameLayout, Place, ShotSize, Subject
from .encoder import Floats
from .layout import LAYOUTS, described, joined_footage
from .scene import SIZES, SUBJECTS, Scene, is_designed
from .standout import find_standout

Name = TypeVar("Name")

# The least chances at which a finding is given, chosen on model-labelled clips so that four in five or more are right.
_SUBJECT_CHANCE, _SIZE_CHANCE, _LAYOUT_CHANCE, _PEOPLE_CHANCE = 0.56, 0.53, 0.6, 0.4
_PERSON_CHANCE = 0.52
_SUBJECT_ODDS = np.array([{"type": 1.6, "crowd": 0.5}.get(name, 1) for name in SUBJECTS], np.float32)
_DOUBTED_LAYOUT_CHANCE = 0.85  # below it, a designed frame that seemed full or stacked was so only half the time
_CENTRE_REACH, _SIDE_FROM = 0.12, 0.18  # of the frame's width, from its middle
_STANDS_OUT, _STANDOUT_OFFSET, _STANDOUT_CONFIDENCE = 0.26, 0.07, 0.8  # chosen likewise


@dataclass(frozen=True)
class Verdict:
    medium: Floats | None = None
    """Its chances, since the clip has a say too."""
    subject: Subject | None = None
    people: int | None = None
    size: ShotSize | None = None
    place: Place | None = None
    layout: FrameLayout | None = None

    @property
    def is_designed(self) -> bool:
        """Graphics or a screen."""
        return self.medium is not None and is_designed(self.medium)


def shot_verdict(scenes: Sequence[Scene]) -> Verdict:
    if not scenes:
        return Verdict()
    subject = _subject(scenes)
    people = size = place = None
    if subject == "person":
        people, size = _people(scenes), _likeliest(SIZES, [scene.size for scene in scenes], _SIZE_CHANCE)
        place = _place(scenes) if people == 1 else None
    medium = np.mean([scene.medium for scene in scenes], axis=0)
    layout = (None if is_designed(medium) else _joined(scenes)) or _layout(scenes, subject, place)
    return Verdict(medium, subject, people, size, place, layout)


def _subject(scenes: Sequence[Scene]) -> Subject | None:
    """The heads take type in a box for an interface, and a busy place for a crowd."""
    odds = np.mean([scene.subject for scene in scenes], axis=0) * _SUBJECT_ODDS
    subject = SUBJECTS[odds.argmax()]
    return subject if odds.max() / odds.sum() >= (_PERSON_CHANCE if subject == "person" else _SUBJECT_CHANCE) else None


def _joined(scenes: Sequence[Scene]) -> FrameLayout | None:
    """A split or an inset that stays put through half of the shot or more."""
    found = [layout for scene in scenes if (layout := joined_footage(scene.seams))]
    for layout in found:
        if sum((other.kind, other.side) == (layout.kind, layout.side) for other in found) >= len(scenes) / 2:
            return layout
    return None


def _likeliest(names: Sequence[Name], chances: Sequence[Floats], least: float) -> Name | None:
    mean = np.mean(chances, axis=0)
    return names[mean.argmax()] if mean.max() >= least else None


def _people(scenes: Sequence[Scene]) -> int | None:
    """The count of faces, where the picture as a whole bears it out."""
    count = median_low(max(1, len(scene.faces)) for scene in scenes)
    return count if np.mean([scene.people[min(count, 3) - 1] for scene in scenes]) >= _PEOPLE_CHANCE else None


def _place(scenes: Sequence[Scene]) -> Place | None:
    offsets = [scene.faces[0].x - 0.5 for scene in scenes if scene.faces]
    if not offsets or max(offsets) - min(offsets) > 2 * _CENTRE_REACH:
        return None
    if abs(offset := median(offsets)) <= _CENTRE_REACH:
        return "centre"
    return None if abs(offset) < _SIDE_FROM else "left" if offset < 0 else "right"


def _layout(scenes: Sequence[Scene], subject: Subject | None, place: Place | None) -> FrameLayout | None:
    kind = _likeliest(LAYOUTS, [scene.layout for scene in scenes], _LAYOUT_CHANCE)
    if kind is None or (kind == "inset" and subject == "interface"):  # any photograph on a page looks like one
        return None
    chances = [float(scene.layout[LAYOUTS.index(kind)]) for scene in scenes]
    confidence = float(np.mean(chances))
    is_doubted = kind in ("full", "stacked") and is_designed(np.mean([scene.medium for scene in scenes], axis=0))
    if is_doubted and confidence < _DOUBTED_LAYOUT_CHANCE:
        return None
    if kind != "full":
        plainest = scenes[chances.index(max(chances))]
        return described(kind, confidence, plainest.regions, plainest.seams)
    if place == "centre":
        return FrameLayout(kind="centred", confidence=confidence)
    if subject in ("place", "crowd", "interface"):
        return FrameLayout(kind="full", confidence=confidence)
    # A subject to one side meant an off-centre frame only half the time, so that is left unsaid.
    contrast, offset = np.mean([find_standout(scene.encoding.patches) for scene in scenes], axis=0)
    is_centred = offset <= _STANDOUT_OFFSET and place is None and contrast >= _STANDS_OUT
    return FrameLayout(kind="centred", confidence=_STANDOUT_CONFIDENCE) if is_centred else None
