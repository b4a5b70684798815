"""Finds what repeats in a section: its cards, logos, plans or questions."""

from collections import Counter
from statistics import median

from .. import controls
from ..view import Element
from .blocks import Block, marks_of, rows_of
from .grids import bento_cells, frame_of
from .marks import around

_MAX_KINDS_OF_SIBLING = 8  # compared with each newcomer, which keeps the search linear
_MAX_NESTING = 3  # rows of columns of cards
_SAMPLED_MARKS = 40


def find_repeats(blocks: list[Block]) -> list[list[Block]]:
    """Finds the outermost groups of like things, the one that covers most first."""
    groups: list[list[Block]] = []
    bentos: list[list[Block]] = []
    waiting = [blocks]
    while waiting:
        level = waiting.pop()
        if cells := _bento_among(level):
            bentos.append(cells)
            level = [block for block in level if not any(block in cell.lineage() for cell in cells)]
        siblings = [unit for block in _bundled(level) for unit in _units(block)]
        for group in _clusters(siblings):
            if _repeats(group):
                groups.append(group)
            else:
                waiting.extend(block.children for block in group if block.children)
    joined: list[list[Block]] = []
    for group in sorted(groups, key=lambda group: -sum(block.ink.area for block in group)):
        twin = next((other for other in joined[:_MAX_KINDS_OF_SIBLING] if are_alike(other[0], group[0])), None)
        if twin:
            twin.extend(group)
        else:
            joined.append(group)
    return sorted([*bentos, *joined], key=lambda group: -sum(block.ink.area for block in group)) if bentos else joined


def _bento_among(blocks: list[Block]) -> list[Block]:
    """Its cells are these blocks or the children of one of them, or lie in unpainted rows or columns there."""
    for level in (blocks, *(block.children for block in blocks[:_MAX_KINDS_OF_SIBLING] if len(block.children) > 1)):
        if len(level) > _MAX_KINDS_OF_SIBLING * 2:
            continue
        opened = [cell for block in level for cell in ([block] if frame_of(block) else block.children or [block])]
        for cells in (level, [cell for cell in opened if frame_of(cell)]):
            if bento_cells(cells):
                return cells
    return []


def are_alike(one: Block, other: Block, least_shared: float = 0.5) -> bool:
    fewer, more = sorted((len(one.marks), len(other.marks)))
    if more > 2 * fewer + 1 or (fewer == 1) != (more == 1):
        return False
    first, second = _make_up(one), _make_up(other)
    if len(first & second) < least_shared * len(first | second):
        return False
    if max(first)[0] != max(second)[0]:  # one plan in a row may be set larger
        return fewer > 3 and abs(one.rect.top - other.rect.top) < 2 and abs(one.rect.width - other.rect.width) < 2
    narrow, wide = sorted((one.rect.width, other.rect.width))
    return narrow > 0.8 * wide or one.element.tag == other.element.tag


def typical(group: list[Block]) -> Block:
    """Picks the first of those that hold the usual number of things."""
    usual = Counter(len(block.marks) for block in group).most_common(1)[0][0]
    return next(block for block in group if len(block.marks) == usual)


def _make_up(block: Block) -> set[tuple[int, str]]:
    if len(block.marks) == 1 and block.marks[0].kind == "icon" and block.ink.height > 28:
        return {(0, "picture")}  # a square logo among wide ones
    return {(round(mark.size_px) if mark.kind == "text" else 0, mark.kind) for mark in block.marks[:_SAMPLED_MARKS]}


def _clusters(blocks: list[Block]) -> list[list[Block]]:
    clusters: list[list[Block]] = []
    for block in blocks:
        home = next((one for one in clusters[-_MAX_KINDS_OF_SIBLING:] if are_alike(one[0], block)), None)
        if home:
            home.append(block)
        else:
            clusters.append([block])
    return clusters


def _repeats(group: list[Block]) -> bool:
    first = group[0]
    if len(group) < 2:
        return False
    if len(first.marks) == 1:
        mark = first.marks[0]
        if mark.words:
            return len(group) >= 3 and any(map(_is_tile, first.elements))
        is_piled = mark.rect.overlap(group[1].ink).area > 0.3 * min(mark.rect.area, group[1].ink.area)
        is_logo = mark.kind == "icon" and not mark.lettering and mark.rect.height > (44 if mark.linked else 28)
        return len(group) >= 3 and not is_piled and (mark.is_media or is_logo)
    if all(mark.kind in ("input", "button", "icon") or mark.element.tag == "label" for mark in first.marks):
        return False
    if len(first.marks) == 2 and _is_bullet(first):
        return False
    if len(group) > 2:
        return True
    widths = sorted(block.rect.width for block in group)
    return are_alike(first, group[1], 0.75) and widths[0] > 0.8 * widths[1]


def _is_tile(element: Element) -> bool:
    return element.rect.height >= 44 and element.rect.width >= 140 and controls.is_boxed(element)


def _is_bullet(block: Block) -> bool:
    """A tick and a line of text."""
    return block.ink.height < 32 and block.rect.height < 48 and any(mark.kind == "icon" for mark in block.marks)


def _units(block: Block, depth: int = 0) -> list[Block]:
    """Itself, or what it holds if it is only a row or column of like things."""
    children = block.children
    if depth == _MAX_NESTING or len(children) < 2 or (len(children[0].marks) == 1 and children[0].marks[0].words):
        return [block]
    if not all(are_alike(children[0], child) for child in children[1:]) or not _repeats(children * 2):
        return [block]
    if len(children) == 2 and not are_alike(children[0], children[1], 0.75):
        return [block]
    return [unit for child in children for unit in _units(child, depth + 1)]


def _bundled(blocks: list[Block]) -> list[Block]:
    """Where titles and their texts alternate with no box round each pair, gives each pair one."""
    if len(blocks) < 6:
        return blocks
    styles = [(block.element.tag, block.marks[0].size_px, block.marks[0].is_bold) for block in blocks]
    for period in (2, 3):
        for start in range(min(3, len(blocks) - 3 * period + 1)):
            count = 1
            pattern = styles[start : start + period]
            while styles[start + count * period : start + (count + 1) * period] == pattern:
                count += 1
            end = start + count * period
            if count >= 3 and len(set(pattern)) > 1 and median(len(one.marks) for one in blocks[start:end]) <= 2:
                bundles = [_bundle(blocks[at : at + period]) for at in range(start, end, period)]
                return [*blocks[:start], *bundles, *blocks[end:]]
    return blocks


def _bundle(blocks: list[Block]) -> Block:
    return Block([blocks[0].element], around([block.ink for block in blocks]), marks_of(blocks), blocks)


def widest_row(blocks: list[Block], least_px: float) -> list[Block]:
    """Finds the tallest row of sizeable blocks that stand side by side, or none."""
    best: list[Block] = []
    best_px = 0.0
    waiting = [blocks]
    while waiting:
        for row in rows_of(waiting.pop()):
            sizeable = [block for block in row if block.rect.width >= least_px]
            apart = [
                block for at, block in enumerate(sizeable) if not at or block.ink.left >= sizeable[at - 1].ink.centre[0]
            ]
            if len(apart) < 2:
                waiting.extend(block.children for block in sizeable if block.children)
            elif (height_px := max(block.ink.height for block in apart)) > best_px:
                best, best_px = apart, height_px
    return best
