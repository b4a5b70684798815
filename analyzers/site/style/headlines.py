"""A page's headlines: its large words, gathered into the blocks that a reader takes as one."""

from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Literal

from ....briefs.color_math import contrast
from ... import css
from ...image.rect import Rect
from ..view import Element
from .paint import PaintedElement, Painting

MIN_HEADLINE_PX = 24
_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BAR_BOTTOM_PX = 100  # large words above this are a logo


@dataclass
class Headline:
    block: Element
    marks: list[PaintedElement]

    @property
    def size_px(self) -> float:
        return max(map(size_px, self.marks))

    @property
    def text(self) -> str:
        return " ".join(map(text_of, self.marks))

    @property
    def lines(self) -> list[Rect]:
        return [line for mark in self.marks for run in mark.element.runs for line in run.lines]

    @property
    def line_count(self) -> int:
        middles = sorted(line.centre[1] for line in self.lines)
        return 1 + sum(lower - upper > 0.6 * self.size_px for upper, lower in pairwise(middles))

    def place(self, window_px: float) -> Literal["left", "center", "right", "across"] | None:
        extent = reduce(Rect.union, self.lines)
        before, after = extent.left / window_px, 1 - extent.right / window_px
        if max(before, after) < 0.07:
            return "across"
        if abs(before - after) < 0.03:
            return "center" if self.line_count == 1 or "center" in self.marks[0].element.style["text-align"] else None
        return "right" if before > 0.4 else "left" if before < 0.25 and after > before + 0.1 else None


def size_px(mark: PaintedElement) -> float:
    return css.px(mark.element.style["font-size"])


def text_of(mark: PaintedElement) -> str:
    return " ".join(word for run in mark.element.runs for word in run.text.split())


def headlines_of(painting: Painting) -> list[Headline]:
    """In document order."""
    blocks: dict[Element, list[PaintedElement]] = defaultdict(list)
    for mark in painting.marks:
        is_free = mark.control in ("", "link") and not mark.in_code and mark.seen.bottom > _BAR_BOTTOM_PX
        if mark.letters and is_free and MIN_HEADLINE_PX <= size_px(mark) <= 3 * mark.seen.height:
            blocks[_block_of(mark)].append(mark)
    return [Headline(*block) for block in blocks.items()]


def opening_headline(painting: Painting) -> Headline | None:
    """The largest readable words in the first screen. A heading's tag counts for half as much again."""
    readable = (
        headline
        for headline in headlines_of(painting)
        if headline.marks[0].seen.top < 0.9 * painting.view.window_px[1] and sum(map(str.isalpha, headline.text)) >= 3
        if any(not mark.ink or contrast(mark.ink.hex, mark.ink_background.hex) >= 1.8 for mark in headline.marks)
    )
    return max(readable, key=lambda each: each.size_px * (1.5 if each.marks[0].heading else 1), default=None)


def _block_of(mark: PaintedElement) -> Element:
    lineage = [mark.element, *mark.element.ancestors()]
    if mark.heading:
        return next(element for element in lineage if element.tag in _TAGS)
    return next((each for each in lineage if not each.style["display"].startswith("inline")), mark.element)
