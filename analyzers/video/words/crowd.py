"""Rations the reading of small print on a screen that is full of it, which no finding needs more than a sample of."""

from ...image.rect import Rect
from ...ocr.spotter import Spot

SMALL_SHARE = 0.024
"""Of the shorter side: 26 px at 1080p, which is above an interface's body text."""
CROWD = 8
LINES_SAVED, LINES_PER_S = 8.0, 0.7
_CELLS_A_LINE = 10


class Crowd:
    def __init__(self) -> None:
        self.lines = 0.0
        """About how many lines of small print are on screen, read or not."""
        self._allowance = LINES_SAVED

    def wait(self, time_s: float) -> None:
        self._allowance = min(LINES_SAVED, self._allowance + LINES_PER_S * time_s)

    def count(self, known_px: list[float], spots: list[Spot], shape: tuple[int, ...]) -> None:
        """Takes the letter heights of the lines that are known, and the spots that are not."""
        small_px = SMALL_SHARE * min(shape)
        unread = (max(1, spot.strength / _CELLS_A_LINE) for spot in spots if spot.letter_px < 1.3 * small_px)
        self.lines = sum(letter_px < small_px for letter_px in known_px) + sum(unread)

    def holds(self, rect: Rect, letter_px: float, shape: tuple[int, ...]) -> bool:
        """Whether this is one of many small lines, and not where subtitles go."""
        x, y = rect.centre
        is_low = y > 0.8 * shape[0] and abs(x / shape[1] - 0.5) < 0.03
        return self.lines >= CROWD and letter_px < SMALL_SHARE * min(shape) and not is_low

    @property
    def is_sampled(self) -> bool:
        return self._allowance < 1

    def pay(self) -> None:
        self._allowance -= 1
