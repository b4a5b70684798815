"""Flashes and light leaks that hide a cut, which the network takes for a flash within one shot."""

from .reframing import gray_of, reframing
from .steps import Step, change
from .trace import LabelledSpan

FLASH_CHANCE = 0.5
_MOST_STEPS = 10
# Lightning, strobes and camera flashes come back to a picture of likeness 0.39 and more, or to the same colours.
_OTHER_LIKENESS, _OTHER_LEVELS, _LEAST_CONTRAST = 0.3, 20, 8


class FlareFinder:
    """Feed every step, with the network's chance that it is part of a flash."""

    def __init__(self) -> None:
        self.hiding_cuts: list[LabelledSpan] = []
        self._number = -1
        self._clear: tuple[int, Step] | None = None

    def feed(self, step: Step, flash_chance: float) -> None:
        self._number += 1
        if flash_chance > FLASH_CHANCE:
            return
        (number, before), self._clear = self._clear or (self._number, step), (self._number, step)
        if 1 < self._number - number <= _MOST_STEPS and _is_other_picture(before, step):
            self.hiding_cuts.append(LabelledSpan(number + 1, self._number - 1, "flash"))


def _is_other_picture(before: Step, after: Step) -> bool:
    return (
        change(before.thumb, after.thumb) > _OTHER_LEVELS
        and min(gray_of(step.thumb).std() for step in (before, after)) > _LEAST_CONTRAST
        and reframing(before, after).likeness < _OTHER_LIKENESS
    )
