"""What is known of each step once its pixels are gone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.editing import Direction
from ...color.palette import LUMA
from ...numeric.runs import open_runs
from ..frame import SpanFields, Timeline
from .features import centre_and_spread
from .network import DIRECTIONS, KINDS
from .pictures import SIDE_PX, Floats, Pictures, earlier

LOOK_COLUMNS = 10
GLARE_LEVELS = 50
"""A transition that gets this much brighter than both its sides is seen as a flash."""
_AXIS_CHANCE = 0.7
_SHAKE_PX = 0.4  # about a hundredth of the frame
_BLANK_CONTRAST = 1.2  # grey levels; codec noise on a flat colour stays under 1
_BLACK_BRIGHTNESS, _BLACK_CONTRAST = 3, 6  # black but for a logo or small print
_MAX_END_HOLD_S = 0.7  # a blank screen that closes the clip for longer is a shot of its own


@dataclass(frozen=True)
class LabelledSpan:
    """Steps from `first` to `last`, both included, and what they are."""

    first: int
    last: int
    kind: str = ""

    @property
    def steps(self) -> slice:
        return slice(self.first, self.last + 1)

    def overlaps(self, other: "LabelledSpan") -> bool:
        return self.first <= other.last and other.first <= self.last


def runs(mask: NDArray[np.bool_]) -> list[LabelledSpan]:
    return [LabelledSpan(first, after - 1) for first, after in open_runs(mask)]


def looks(pictures: Pictures) -> Floats:
    """Each picture's mean RGB, contrast, the (x, y) of the view's move and of the change, and its usual levels."""
    pixels = pictures.small_rgb.reshape(len(pictures), -1, 3).astype(np.float32)
    mean = np.full(pixels.shape[1], 1 / pixels.shape[1], np.float32)
    travel = mean @ pictures.small_flow.reshape(len(pictures), -1, 2)
    change = np.abs(pictures.small_luma - earlier(pictures.small_luma, 1))
    centres = [centre for centre, _ in centre_and_spread(change)]
    levels = np.sort(pictures.small_luma.reshape(len(pictures), -1), axis=1)
    usual = levels[:, [levels.shape[1] // 3, -levels.shape[1] // 3]]
    return np.column_stack([mean @ pixels, levels.std(axis=1), travel, *centres, usual])


class Trace:
    def __init__(self, positions: NDArray[np.int64], rows: Floats, timeline: Timeline) -> None:
        """Each row holds a step's `looks` and then the network's verdict."""
        self._positions = np.append(positions, len(timeline))
        self._timeline = timeline
        self.times_s = timeline.edges_s[self._positions]
        self.color, self.contrast = rows[:, :3], rows[:, 3]
        self._travel, self._change_centre = rows[:, 4:6], rows[:, 6:8]
        self.speeds_px = np.hypot(*self._travel.T)
        """How far the view moves at each step, in a picture of SIDE_PX."""
        self.usual_levels = rows[:, 8:LOOK_COLUMNS]
        """The luma of all but the darkest and the brightest third lies between these."""
        self.brightness = self.color @ LUMA
        self.black = (self.brightness < _BLACK_BRIGHTNESS) & (self.contrast < _BLACK_CONTRAST)
        self.blank = self.black | (self.contrast < _BLANK_CONTRAST)
        self.chance: dict[str, Floats] = dict(zip(KINDS, rows[:, LOOK_COLUMNS:].T, strict=False))
        self._directions = rows[:, -len(DIRECTIONS) :]
        pictured = np.flatnonzero(~self.blank)
        tail = LabelledSpan(int(pictured[-1]) + 1 if len(pictured) else 0, len(self) - 1)
        self.closing_shot = tail if self.duration_s(tail) > _MAX_END_HOLD_S else None
        """The blank shot that closes the clip, if one does."""

    def __len__(self) -> int:
        return len(self.color)

    def overrule(self, steps: list[int] | slice, kind: str, chance: float = 1) -> None:
        """Replaces the network's verdict at these steps."""
        for other, chances in self.chance.items():
            chances[steps] = {kind: chance, "shot": 1 - chance}.get(other, 0)

    def confidence(self, run: LabelledSpan) -> float:
        """The network's highest chance that one of these steps is part of a transition."""
        within = sum(self.chance[kind][run.steps] for kind in KINDS if kind.endswith("shot"))
        return float(np.clip(1 - np.min(within), 0, 1))

    def position(self, step: int) -> int:
        return int(self._positions[step])

    def span(self, run: LabelledSpan) -> SpanFields:
        first = self.position(run.first)
        return self._timeline.span(first, first if run.kind == "cut" else self.position(run.last + 1) - 1)

    def around(self, run: LabelledSpan) -> list[int]:
        """The steps just before and just after."""
        return [max(0, run.first - 1), min(len(self) - 1, run.last + 1)]

    def glare(self, run: LabelledSpan) -> float:
        """How much brighter it gets than the picture on both sides."""
        return float(self.brightness[run.steps].max() - self.brightness[self.around(run)].max())

    def is_shaken(self, run: LabelledSpan) -> bool:
        """The view moves at this step, and about as far at one beside it."""
        here, *beside = self.speeds_px[[run.first, *self.around(run)]]
        return bool(here > _SHAKE_PX and max(beside) > here / 3)

    def duration_s(self, run: LabelledSpan) -> float:
        return float(self.times_s[run.last + 1] - self.times_s[run.first])

    def hex(self, step: int) -> str:
        return "#" + self.color[step].round().astype(np.uint8).tobytes().hex()

    def direction(self, run: LabelledSpan) -> Direction | None:
        """Where the camera turns in a whip or the edge travels in a wipe; None for a shape such as an iris."""
        # The network is sure of the axis far more often than of the way along it, which is measured here.
        axes = self._directions[run.steps].mean(axis=0).reshape(2, 2).sum(axis=1)
        heading = self._travel[run.steps].sum(axis=0) / SIDE_PX
        if run.kind == "whip_in_shot":
            axes = np.abs(heading) >= np.abs(heading).max()
        elif run.kind == "wipe":
            # An edge shows as a moving centre of change; in a push, the view travels against the pictures.
            progress = np.linspace(-1, 1, run.last + 1 - run.first)
            heading = 3 * progress @ self._change_centre[run.steps] / len(progress) - heading
        axis = int(axes.argmax())
        return DIRECTIONS[2 * axis + int(heading[axis] > 0)] if axes[axis] > _AXIS_CHANCE else None
