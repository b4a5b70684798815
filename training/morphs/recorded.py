"""Real, openly licensed graphics and screen recordings, re-edited into training clips."""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from refstudy.analyzers.image.resize import Pixels
from refstudy.pipeline.ingest.video.decode import FramePass

from ..transitions.material import Dice
from .clips import Change, Clip
from .dressing import CLIP_S

_LABELS = Path(__file__).parents[2] / "benchmarks" / "labels" / "clips"
_FPS = 30
_SETTLED_S = 0.3


@dataclass(frozen=True)
class Recording:
    lumas: Pixels
    edges_s: np.ndarray
    changes: list[Change]

    @classmethod
    def load(cls, path: Path) -> "Recording":
        frames = FramePass(path)
        lumas = np.array([frame.luma for frame in frames])
        return cls(
            lumas, frames.timeline.edges_s, labelled_changes(json.loads((_LABELS / f"{path.name}.json").read_bytes()))
        )

    def at(self, time_s: float) -> Pixels:
        return self.lumas[min(len(self.lumas), np.searchsorted(self.edges_s, time_s + 0.01)) - 1]

    def settled_s(self, dice: Dice, from_s: float) -> float:
        """A time after that one which is in no change, or else the end."""
        times_s = dice.uniform(from_s, max(from_s, self.edges_s[-1]), 20)
        clear = (t for t in times_s if all(not a - _SETTLED_S < t < b + _SETTLED_S for _, a, b in self.changes))
        return min(next(clear, np.inf), self.edges_s[-1])


def labelled_changes(label: dict) -> list[Change]:
    kinds = {"flash": "fade", "whip": "wipe"}
    changes = [(kinds.get(own["type"], own["type"]), own["start_s"], own["end_s"]) for own in label["changes"]]
    return [(None, start_s, end_s) for start_s, end_s in label["ignore"]] + changes


def re_edited(recording: Recording, seed: int) -> Clip:
    """Parts of it in another order, at another speed, cropped, mirrored and toned."""
    dice = Dice(np.random.PCG64(seed))
    speed, (height, width) = dice.scale(0.75, 1.4), recording.lumas.shape[1:]
    view = cv2.getRotationMatrix2D(
        tuple(dice.uniform(0.3, 0.7, 2) * (width, height)), 0, dice.pick(1, dice.scale(0.8, 1.35))
    )
    levels = (np.arange(256) / 255) ** dice.scale(0.7, 1.4) * dice.uniform(170, 255)
    tones = dice.pick(levels, 255 - levels).round().astype(np.uint8)
    flipped = np.s_[:: dice.pick(1, 1, 1, -1), :: dice.pick(1, -1)]
    lumas: list[Pixels] = []
    changes: list[Change] = []
    left_s = None
    while len(lumas) < CLIP_S * _FPS:
        from_s = (
            dice.pick(0, *[recording.settled_s(dice, 0)] * 3)
            if lumas
            else recording.settled_s(dice, 0) * dice.pick(0, 1)
        )
        to_s, now_s = recording.settled_s(dice, from_s + 2), len(lumas) / _FPS
        part = [recording.at(time_s) for time_s in np.arange(from_s, max(to_s, from_s + 1), speed / _FPS)]
        if left_s is not None:
            count = dice.pick(0, 0, dice.count(4, 18))
            for number in range(count):
                share = (number + 1) / (count + 1)
                part[number] = cv2.addWeighted(lumas[-1], 1 - share, part[number], share, 0)
            low_s, high_s = sorted((left_s, from_s))
            # The ends of a recording may be blank, and a set-up may return after two changes.
            is_sure = low_s > 0.5 and high_s < recording.edges_s[-1] - 0.8
            is_sure &= sum(bool(kind) and low_s < start_s < high_s for kind, start_s, _ in recording.changes) in (1, 2)
            changes.append((("dissolve" if count else "cut") if is_sure else None, now_s, now_s + count / _FPS))
            if not is_sure:
                changes.append((None, now_s - 0.5, now_s + 0.8))
        changes += [
            (kind, *(now_s + np.ceil((time_s - from_s - 0.01) / speed * _FPS) / _FPS for time_s in span_s))
            for kind, *span_s in recording.changes
            if from_s < span_s[1] and span_s[0] < to_s
        ]
        lumas += part
        left_s = to_s
    shown = (cv2.warpAffine(luma, view, (width, height), borderMode=cv2.BORDER_REPLICATE) for luma in lumas)
    return zip(
        (cv2.LUT(luma[flipped], tones) for luma in shown), np.arange(CLIP_S * _FPS) / _FPS, strict=False
    ), changes
