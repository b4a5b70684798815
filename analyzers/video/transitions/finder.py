"""The stage that is fed every frame: steps, then features, then the network, a block at a time."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....briefs.models.base import FrameSpan
from ....briefs.models.editing import Effect, Transition
from ...image.resize import Pixels
from ..frame import Frame, Timeline
from ..motion import OpticalFlow
from . import effects, features, network
from .blends import BlendFinder
from .blur import BlurMeter
from .boundaries import boundary_runs, transition
from .bursts import Bursts
from .checks import Evidence, checked, jump_cuts
from .flares import FlareFinder
from .pictures import Pictures
from .reframing import Reframing, reframing
from .steps import BlockProcessor, Step, Stepper
from .trace import GLARE_LEVELS, LOOK_COLUMNS, Trace, looks
from .whips import swings

_BLOCK_STEPS = 320
_CUT_COLUMN = LOOK_COLUMNS + network.KINDS.index("cut")
_FLASH_COLUMN = LOOK_COLUMNS + network.KINDS.index("flash_in_shot")
_POSSIBLE_CUT = 0.2
# On real footage keyframes change nothing by more than half the picture's contrast, and the subtlest jump cuts change
# 1% of it by more than the whole. A new word on a title card is also about 1%.
_CHANGE_OF_CONTRAST, _LEAST_CUT_AREA = 0.7, 0.005


@dataclass(frozen=True)
class Edits:
    transitions: list[Transition]
    """In order, and not overlapping."""
    effects: list[Effect]


class _Row(NamedTuple):
    step: Step
    numbers: np.ndarray
    """The step's looks, followed by its features or by the network's verdict."""


def _measured(steps: list[Step]) -> list[_Row]:
    pictures = Pictures([step.thumb for step in steps], [step.flow for step in steps])
    numbers = np.hstack([looks(pictures), features.features(pictures)])
    return list(map(_Row, steps, numbers))


def _classified(rows: list[_Row]) -> list[_Row]:
    numbers = np.array([row.numbers for row in rows])
    verdicts = np.hstack([numbers[:, :LOOK_COLUMNS], network.classified(numbers[:, LOOK_COLUMNS:])])
    return [_Row(row.step, verdict) for row, verdict in zip(rows, verdicts, strict=True)]


def _looks_the_same(before: Pixels, after: Pixels) -> bool:
    """In a still shot a codec's keyframe stands out as sharply as a cut, but changes no part of the picture much."""
    changed = np.abs(after.astype(np.int16) - before) > _CHANGE_OF_CONTRAST * before.std()
    return bool(changed.mean() < _LEAST_CUT_AREA)


def _outside(candidates: list[Effect], spans: Sequence[FrameSpan]) -> list[Effect]:
    """The candidates that overlap none of the spans, which are in order."""
    ends = np.searchsorted([span.last_frame for span in spans], [effect.first_frame for effect in candidates])
    pairs = zip(candidates, ends, strict=True)
    return [effect for effect, near in pairs if near == len(spans) or spans[near].first_frame > effect.last_frame]


class TransitionFinder:
    """Keeps some hundreds of thumbnails, and 25 numbers for each step of the clip."""

    def __init__(self) -> None:
        self._stepper = Stepper()
        self._measuring = BlockProcessor(_measured, _BLOCK_STEPS, features.REACH_STEPS)
        self._classifying = BlockProcessor(_classified, _BLOCK_STEPS // 2, network.REACH_STEPS)
        self._bursts, self._blur, self._blends = Bursts(), BlurMeter(), BlendFinder()
        self._flares = FlareFinder()
        self._positions = array("q")
        self._verdicts = array("f")
        self._reframings: dict[int, Reframing] = {}
        self._last_step: Step | None = None

    def feed(self, frame: Frame, motion: OpticalFlow) -> None:
        if step := self._stepper.step(frame, motion):
            self._positions.append(step.position)
            self._bursts.feed(step.thumb)
            self._blur.feed(step.luma)
            self._blends.feed(step.luma)
            if rows := self._measuring.push([step]):
                self._keep(self._classifying.push(rows))

    def _keep(self, rows: Sequence[_Row]) -> None:
        for step, numbers in rows:
            if numbers[_CUT_COLUMN] > _POSSIBLE_CUT and self._last_step is not None:
                if _looks_the_same(self._last_step.thumb, step.thumb):
                    numbers[_CUT_COLUMN] = 0
                else:
                    self._reframings[len(self._verdicts) // len(numbers)] = reframing(self._last_step, step)
            self._flares.feed(step, numbers[_FLASH_COLUMN])
            self._verdicts.frombytes(numbers.astype(np.float32).tobytes())
            self._last_step = step

    def finish(self, timeline: Timeline) -> Edits:
        self._keep(self._classifying.push(self._measuring.push([], last=True), last=True))
        if not self._positions:
            return Edits([], [])
        trace = Trace(np.array(self._positions), np.array(self._verdicts).reshape(len(self._positions), -1), timeline)
        trace.overrule(self._bursts.cuts(), "cut")
        evidence = Evidence(
            trace,
            self._bursts.changes,
            self._reframings,
            self._blur,
            self._blends.dissolves(),
            self._flares.hiding_cuts,
            swings(trace, self._blur),
        )
        runs = checked(boundary_runs(trace), evidence)
        # A fade at an end of the clip does not overshoot.
        glaring = [run for run in runs if run.kind == "dip" and trace.glare(run) > GLARE_LEVELS]
        end_fades = [fade for fade in effects.end_fades(trace) if not any(fade.overlaps(run) for run in glaring)]
        runs = [run for run in runs if run.kind not in ("dip", "dissolve") or not any(map(run.overlaps, end_fades))]
        jumps = jump_cuts(runs, evidence)
        transitions = [transition(run, trace, run in jumps) for run in runs]
        found = [effects.end_fade(run, trace) for run in end_fades if not effects.keeps_background(run, trace)]
        found += [
            Effect(type="punch_in", amount=scale, **trace.span(run))
            for run in jumps
            if (scale := evidence.reframing(run).scale)
        ]
        strobes = effects.strobes(trace)
        gradual = [joint for joint in transitions if joint.type != "cut"]
        found += strobes + _outside(
            _outside(effects.flashes(trace), strobes) + effects.whips(trace, evidence.swings), gradual
        )
        return Edits(transitions, sorted(found, key=lambda effect: effect.first_frame))
