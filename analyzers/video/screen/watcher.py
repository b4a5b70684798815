"""The `screen` stage's look at the frames, before their medium is known."""

from dataclasses import dataclass

from ....briefs.models.base import Span
from ....briefs.models.screen import DrawnLine, FloatingWindow, Pointer
from ..frame import Frame
from .dimming import DimmingFinder
from .keystrokes import TypingFinder
from .pointer import Stroke, StrokeFinder, is_one_pointer, pointer_of

_STEP_S = 0.028  # every frame up to 30 a second, and every other at 50 or 60


@dataclass(frozen=True)
class ScreenSigns:
    """What would be these things, if the shot is a screen."""

    strokes: list[Stroke]
    typing: list[DrawnLine]
    bars: list[DrawnLine]
    dimmed: list[Span]
    window: FloatingWindow | None


class ScreenWatcher:
    def __init__(self) -> None:
        self._strokes, self._typing = StrokeFinder(), TypingFinder()
        self._dimming = DimmingFinder()
        self._latest_s, self._height_px = -1.0, 1

    def feed(self, frame: Frame) -> None:
        if frame.time_s - self._latest_s < _STEP_S:
            return
        self._latest_s, self._height_px = frame.time_s, len(frame.luma)
        self._strokes.feed(frame.time_s, frame.luma)
        self._typing.feed(frame.time_s, frame.luma)
        self._dimming.feed(frame.time_s, frame.thumb_luma)

    def finish(self, window: FloatingWindow | None) -> tuple[ScreenSigns, Pointer | None]:
        """Gives also the pointer, if its conduct alone shows that it is one."""
        strokes = self._strokes.finish()
        pointer = pointer_of(strokes, self._height_px) if is_one_pointer(strokes) else None
        return ScreenSigns(strokes, *self._typing.finish(), self._dimming.finish(), window), pointer
