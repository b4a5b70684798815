"""Joins a page's runs of letters into lines, and its lines into blocks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise

from ...briefs.models.document import Align
from ...briefs.models.font import Font
from ..image.rect import Rect
from .drawn import CAP_HEIGHT_EM, DESCENT_EM, Cut, Run

_WIDEST_SPACE_EM = 1.2  # loosely justified text reaches it
_WIDEST_LEADING = 1.9
_NEAR_BLOCKS = 12  # looked back over, so that a page of labels takes linear time
_FLUSH_EM = 0.25
_LEAST_JUSTIFIED_LINES = 5


@dataclass(eq=False)
class Line:
    text: str
    rect: Rect
    baseline: float
    size_pt: float
    cut: Cut
    colors: Counter[str]
    """Letters in each."""
    is_estimated: bool = False
    font: Font | None = None
    """Matched by its letters' shapes, where the file names none."""

    @property
    def color(self) -> str:
        return self.colors.most_common(1)[0][0]

    @property
    def words(self) -> int:
        """Two ideographs count as one."""
        ideographs = sum("\u3040" <= letter <= "\u9fff" for letter in self.text) if not self.text.isascii() else 0
        return sum(any(map(str.isalnum, word)) for word in self.text.split()) + ideographs // 2


@dataclass(eq=False)
class Block:
    """Lines of one size, one under another."""

    page: int
    lines: list[Line]

    @cached_property
    def rect(self) -> Rect:
        return bounds(line.rect for line in self.lines)

    @cached_property
    def words(self) -> int:
        return sum(line.words for line in self.lines)

    @cached_property
    def main(self) -> Line:
        return max(self.lines, key=lambda line: len(line.text))

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def leadings_pt(self) -> list[float]:
        return [round(below.baseline - above.baseline, 1) for above, below in pairwise(self.lines)]

    @property
    def is_justified(self) -> bool:
        """Paragraphs' last lines are plainly short; ragged lines are nearly full."""
        lacks_em = [(self.rect.right - line.rect.right) / line.size_pt for line in self.lines[:-1]]
        full, ragged = sum(lack < 0.45 for lack in lacks_em), sum(0.45 <= lack < 5 for lack in lacks_em)
        return full >= max(2, 5 * ragged, len(lacks_em) / 2) and self.rect.width > 12 * self.main.size_pt


def bounds(rects: Iterable[Rect]) -> Rect:
    return reduce(Rect.union, rects)


def common_edge(rects: Sequence[Rect], size_pt: float) -> Align | None:
    """The edge that most of them share. None if there is none, or they are too alike in width to tell."""

    def sharing(places: list[float]) -> float:
        middle = sorted(places)[len(places) // 2]
        return sum(abs(place - middle) <= _FLUSH_EM * size_pt for place in places) / len(places)

    shares: dict[Align, float] = {
        "left": sharing([rect.left for rect in rects]),
        "center": sharing([rect.centre[0] for rect in rects]),
        "right": sharing([rect.right for rect in rects]),
    }
    best, second, _ = sorted(shares, key=lambda edge: -shares[edge])
    return best if shares[best] > max(0.55, shares[second]) else None


def align_of(blocks: Sequence[Block], pages: Mapping[int, Rect]) -> Align | None:
    """Of blocks of one style. A line may be centred by chance, so their own lines and edges count first."""

    def prevailing(aligns: list[Align | None]) -> Align | None:
        return next((align for align, count in Counter(aligns).most_common(1) if count >= 0.6 * len(aligns)), None)

    wrapped = [block for block in blocks if len(block.lines) > 1]
    full = [block.is_justified for block in wrapped if len(block.lines) > 2 for _ in block.lines]
    if len(full) >= _LEAST_JUSTIFIED_LINES and sum(full) >= 0.7 * len(full):
        return "justify"
    own: list[Align | None] = [
        common_edge([line.rect for line in block.lines], block.main.size_pt) for block in wrapped
    ]
    off_centre = [abs(block.rect.centre[0] / pages[block.page].width - 0.5) for block in blocks]
    return (
        prevailing([edge for edge in own if edge])
        or common_edge([block.rect for block in blocks], blocks[0].main.size_pt)
        or prevailing(["center" if share < 0.012 else None for share in off_centre])
    )


def lines_of(runs: Iterable[Run]) -> list[Line]:
    groups: list[list[Run]] = []
    for run in runs:
        if groups and _continues(groups[-1][-1], run):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [line for line in map(_line, groups) if line.words]


def _continues(last: Run, run: Run) -> bool:
    size_pt = max(last.size_pt, run.size_pt)
    gap_pt = max(run.left - last.right, last.left - run.right)
    return abs(run.baseline - last.baseline) < 0.45 * size_pt and gap_pt < _WIDEST_SPACE_EM * size_pt


def _line(runs: list[Run]) -> Line:
    styles: Counter[tuple[float, Cut, float]] = Counter()
    colors: Counter[str] = Counter()
    for run in runs:
        styles[run.size_pt, run.cut, run.baseline] += len(run.text)
        if run.color:
            colors[run.color] += sum(map(str.isalnum, run.text))
    size_pt, cut, baseline = styles.most_common(1)[0][0]
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    rect = Rect(left, baseline - CAP_HEIGHT_EM * size_pt, right, baseline + DESCENT_EM * size_pt)
    # PDFium puts a space between letters that are tracked widely.
    is_spelt = len(runs) >= 4 and all(len(run.text) == 1 and run.follows_space for run in runs)
    text = "".join(" " * (run.follows_space and not is_spelt) + run.text for run in runs).strip()
    return Line(text, rect, baseline, size_pt, cut, +colors)


def blocks_of(lines: Iterable[Line], page: int) -> list[Block]:
    """From the top down."""
    groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (round(line.baseline), line.rect.left)):
        if above := next((group for group in reversed(groups[-_NEAR_BLOCKS:]) if _stacks(group[-1], line)), None):
            above.append(line)
        else:
            groups.append([line])
    return [Block(page, group) for group in groups]


def _stacks(above: Line, line: Line) -> bool:
    slack = 0.15 if line.is_estimated else 0.02
    return (
        abs(above.size_pt / line.size_pt - 1) <= slack
        and above.cut == line.cut
        and 0.7 < (line.baseline - above.baseline) / line.size_pt < _WIDEST_LEADING
        and line.rect.overlap(above.rect).width > 0
    )
