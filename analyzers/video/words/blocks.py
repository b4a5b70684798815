"""Gathers lines into blocks: rows of like size that stand one above the other and are read as one."""

from dataclasses import dataclass
from functools import cached_property, reduce
from statistics import mean, median

from ....briefs.models.words import CAP_HEIGHT_EM, ScreenLine
from ...image.rect import Rect

_X_HEIGHT, _DESCENT = 0.73, 0.28  # of the height of capitals, in the usual sans faces


def cap_px(line: ScreenLine) -> float:
    """The height of its capitals, whether or not it has any, and whatever hangs below the line."""
    if line.font and line.font.size_px:
        return CAP_HEIGHT_EM * line.font.size_px
    is_tall = any(letter not in "acegmnopqrsuvwxyz .,:;-" for letter in line.text)
    hangs = any(letter in "gjpqy/()@" for letter in line.text)
    return line.box[3] / ((1 if is_tall else _X_HEIGHT) + _DESCENT * hangs)


def word_count(text: str) -> float:
    """Chinese and Japanese have no spaces, and about two characters a word."""
    unspaced = sum("\u3040" <= letter <= "\u9fff" for letter in text)
    return max(unspaced / 2, sum(any(map(str.isalnum, word)) for word in text.split()))


def shared_s(one: "ScreenLine | Block", other: "ScreenLine | Block") -> float:
    return min(one.end_s, other.end_s) - max(one.start_s, other.start_s)


def are_together(one: "ScreenLine | Block", other: "ScreenLine | Block") -> bool:
    return shared_s(one, other) > 0.5 * min(one.duration_s, other.duration_s)


def are_stacked(one: ScreenLine, other: ScreenLine, within_px: float) -> bool:
    """Whether they share the screen, one above the other, on a common left edge, middle or right edge."""
    a, b = Rect.of(*one.box), Rect.of(*other.box)
    gap_px = max(a.top, b.top) - min(a.bottom, b.bottom)
    offset_px = min(abs(a.left - b.left), abs(a.centre[0] - b.centre[0]), abs(a.right - b.right))
    low = min(a.height, b.height)
    return -0.5 * low < gap_px < within_px and offset_px < max(a.height, b.height) and are_together(one, other)


@dataclass(frozen=True, eq=False)
class Block:
    lines: list[ScreenLine]
    """From the top down."""

    @cached_property
    def start_s(self) -> float:
        return min(line.start_s for line in self.lines)

    @cached_property
    def end_s(self) -> float:
        return max(line.end_s for line in self.lines)

    @property
    def duration_s(self) -> float:
        return self.end_s - self.start_s

    @cached_property
    def rect(self) -> Rect:
        return reduce(Rect.union, (Rect.of(*line.box) for line in self.lines))

    @cached_property
    def cap_px(self) -> float:
        return median(map(cap_px, self.lines))

    @cached_property
    def laid_over(self) -> float:
        return mean(float(line.role != "scene") if line.laid_over is None else line.laid_over for line in self.lines)

    @cached_property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @cached_property
    def words(self) -> float:
        return sum(word_count(line.text) for line in self.lines)


def blocks_of(lines: list[ScreenLine]) -> list[Block]:
    """In order of appearance."""
    groups: list[list[ScreenLine]] = []
    shown: list[list[ScreenLine]] = []
    for line in sorted(lines, key=lambda line: (line.start_s, line.box[1])):
        shown = [group for group in shown if group and any(other.end_s > line.start_s for other in group)]
        own, *rest = [group for group in shown if any(_are_rows(line, other) for other in group)] or [[]]
        if not own:
            groups.append(own)
            shown.append(own)
        own += [line, *(other for group in rest for other in group)]
        for group in rest:
            group.clear()
    return [Block(sorted(group, key=lambda line: line.box[1])) for group in groups if group]


def _are_rows(one: ScreenLine, other: ScreenLine) -> bool:
    small, large = sorted((cap_px(one), cap_px(other)))
    # Rows go off together, so a line that stays does not swallow all that pass under it.
    leave_together = abs(one.end_s - other.end_s) < max(0.3, 0.3 * min(one.duration_s, other.duration_s))
    if not (large < 1.6 * small and leave_together):
        return False
    return are_stacked(one, other, 1.3 * small) or (large < 1.15 * small and _are_stepped(one, other, small))


def _are_stepped(one: ScreenLine, other: ScreenLine, cap_px: float) -> bool:
    """Whether they are close rows that are shifted against each other, and go on the same frame or nearly."""
    a, b = Rect.of(*one.box), Rect.of(*other.box)
    gap_px, aside_px = max(a.top, b.top) - min(a.bottom, b.bottom), max(a.left, b.left) - min(a.right, b.right)
    return 0 <= gap_px < 0.7 * cap_px and aside_px < 1.5 * cap_px and abs(one.end_s - other.end_s) < 0.1
