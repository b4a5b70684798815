"""Sorts lines of writing into a few levels of size."""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from statistics import median
from typing import Literal, TypeVar

import numpy as np

from ....briefs.models.font import Font
from ....briefs.models.still_layout import TextLevel, Weight
from ...image.rect import Rect
from .letters import Letters

Align = Literal["left", "center", "right"]
Choice = TypeVar("Choice", bound=Hashable)
MAX_LEVELS = 6
SAME_SIZE = 1.1
"""Sizes closer than this ratio are within the error of measuring them."""
WEIGHTS: tuple[Weight, ...] = ("light", "regular", "medium", "bold", "heavy")
STEMS_EM = (0.074, 0.103, 0.13, 0.19)
"""Where each weight gives way to the next."""
ROLES = ("caption", "body", "subheading", "heading", "display")
ROLE_RATIOS = (0.95, 1.05, 1.6, 2.6)
"""Where each role gives way to the next, in multiples of the body's size."""
TEXT_RANGE_PX = (9.5, 22)
"""In CSS pixels. Smaller writing is part of an illustration, and larger is seldom a page's body."""
MAX_RUNNING_PX, MIN_RUNNING_LETTERS = 26, 28


def body_px(lines: Sequence[Letters]) -> float:
    """The size of the middle letter of all."""
    return _middle(lines, lambda line: line.size_px)


def text_levels(lines: Sequence[Letters], width_px: int, scale: int) -> list[TextLevel]:
    """Groups lines into type levels, largest first, and sets each word's `level`."""
    if not lines:
        return []
    groups = _grouped(lines)
    body = _body_level_px(groups, scale)
    page = sorted(lines, key=lambda line: line.baseline_px)
    levels = []
    for index, group in enumerate(groups):
        size_px = body_px(group)
        role = ROLES[bisect(ROLE_RATIOS, size_px / body)]
        color = _usual(group, lambda line: line.color)
        font = _font(group)
        levels.append(
            TextLevel(
                role="heading" if role == "display" and index else role,
                size_px=round(size_px),
                line_height_px=_line_height_px(group, page),
                weight=WEIGHTS[_usual(group, lambda line: bisect(STEMS_EM, line.stem_em))],
                uppercase=_usual(group, lambda line: line.uppercase),
                color=color,
                align=_align(group, page, width_px),
                lines=len(group),
                face_guess=font and font.face_class,
                font=font,
                example=max(group, key=lambda line: (line.color == color, len(line.word.text))).word.box,
            )
        )
        for line in group:
            line.word.level = index
    return levels


def set_type(lines: Sequence[Letters], pictures: Sequence[Rect], scale: int) -> Sequence[Letters]:
    """The typeset lines: not lone letters, which are mostly icons, nor the writing inside illustrations."""
    worded = [line for line in lines if len(line.word.text) > 1] or lines
    own = [
        line
        for line in worded
        if line.size_px >= TEXT_RANGE_PX[0] * scale and not any(line.rect.share_in(rect) > 0.9 for rect in pictures)
    ]
    return own if len(own) > 0.25 * len(worded) else worded


def _body_level_px(groups: Sequence[Sequence[Letters]], scale: int) -> float:
    """The level with most running text, or else most letters. Headlines, which may hold most of all, are left out."""
    running = {
        size: sum(len(line.word.text) for line in group if _is_running(line))
        for group in groups[1:]
        if (size := body_px(group)) <= MAX_RUNNING_PX * scale
    }
    if any(running.values()):
        return max(running, key=running.__getitem__)
    letters = {body_px(group): sum(len(line.word.text) for line in group) for group in groups}
    most_px = TEXT_RANGE_PX[1] * scale
    small = [size for size, count in letters.items() if size <= most_px and count > 0.15 * sum(letters.values())]
    lesser = [size for size in letters if size < 0.8 * max(letters)]
    return max(small or lesser, key=letters.__getitem__, default=min(*letters, most_px))


def _is_running(line: Letters) -> bool:
    """Part of a sentence, as against a label or a menu: long, with few capitals."""
    text = line.word.text
    return len(text) >= MIN_RUNNING_LETTERS and sum(map(str.isupper, text)) < 0.1 * len(text)


def _middle(lines: Sequence[Letters], measure: Callable[[Letters], float]) -> float:
    return float(np.median(np.repeat([measure(line) for line in lines], [len(line.word.text) for line in lines])))


def _usual(lines: Iterable[Letters], choice: Callable[[Letters], Choice]) -> Choice:
    votes: Counter[Choice] = Counter()
    for line in lines:
        votes[choice(line)] += len(line.word.text)
    return votes.most_common(1)[0][0]


def _grouped(lines: Sequence[Letters]) -> list[list[Letters]]:
    """Joins the two nearest sizes, again and again."""
    by_size: dict[int, list[Letters]] = {}
    for line in sorted(lines, key=lambda line: -line.size_px):
        by_size.setdefault(round(50 * np.log(line.size_px)), []).append(line)
    groups = list(by_size.values())
    sizes = [body_px(group) for group in groups]
    while len(groups) > 1:
        ratios = np.divide(sizes[:-1], sizes[1:])
        index = int(ratios.argmin())
        if ratios[index] >= SAME_SIZE:
            if len(groups) <= MAX_LEVELS:
                break
            # A size that few lines have goes first, but the largest is the headline however rare.
            counts = np.array([len(group) for group in groups[1:]])
            index = 1 + int((np.log(ratios[1:]) * np.sqrt(np.minimum(counts[:-1], counts[1:]))).argmin())
        groups[index] += groups.pop(index + 1)
        sizes[index : index + 2] = [body_px(groups[index])]
    return groups


def _below(line: Letters, page: Sequence[Letters], reach_em: float) -> Letters | None:
    """The next line down, in the same column."""
    first, last = (
        bisect_left(page, line.baseline_px + em * line.size_px, key=lambda other: other.baseline_px)
        for em in (0.7, reach_em)
    )
    return next((other for other in page[first:last] if line.rect.overlap(other.rect).width), None)


def _line_height_px(group: Sequence[Letters], page: Sequence[Letters]) -> float | None:
    members = set(map(id, group))
    steps = [
        round(below.baseline_px - line.baseline_px)
        for line in group
        # Short lines in a stack are a list or a menu, with margins between them.
        if line.rect.width > (3 if line.size_px > 28 else 9) * line.size_px
        and (below := _below(line, page, 2.1))
        and id(below) in members
    ]
    return median(steps) if steps else None


def _align(group: Sequence[Letters], page: Sequence[Letters], width_px: int) -> Align:
    """By the edge that a line shares with the next, or else by its place on the page."""
    votes: Counter[Align] = Counter()
    for line in group:
        below = _below(line, page, 4)
        if below and (shared := shared_edge(line.rect, below.rect, 2 + 0.12 * line.size_px)):
            votes[shared] += 3
        elif abs(line.rect.centre[0] - width_px / 2) < 0.01 * width_px:
            votes["center"] += 1
    return votes.most_common(1)[0][0] if votes else "left"


def shared_edge(one: Rect, other: Rect, within_px: float) -> Align | None:
    """The edge on which two boxes are aligned. None where they share none, or more than one."""
    offsets: dict[Align, float] = {
        "left": one.left - other.left,
        "center": one.centre[0] - other.centre[0],
        "right": one.right - other.right,
    }
    shared: list[Align] = [edge for edge, offset in offsets.items() if abs(offset) <= within_px]
    return shared[0] if len(shared) == 1 else None


def _font(group: Sequence[Letters]) -> Font | None:
    """That of the longest line in the face that sets most of the level's letters."""
    face = _usual(group, lambda line: line.word.font and line.word.font.face)
    words = [line.word for line in group if line.word.font and line.word.font.face == face]
    return max(words, key=lambda word: len(word.text)).font if words else None
