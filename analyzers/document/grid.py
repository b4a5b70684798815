"""The margins and columns that a document's pages keep."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from ...briefs.models.document import Document, PageGrid, Side
from .content import Content
from .text import Block, bounds

DISPLAY_ROLES = ("cover", "divider", "closing", "blank", "unread")
_SLACK = 0.006  # of the page's width
_BLEED = 0.01


def shared_value(values: Sequence[float], slack: float, least_share: float) -> float | None:
    """The value that most are near, if they are enough and more than one."""
    near = max(
        ([other for other in values if abs(other - value) <= slack] for value in set(values)), key=len, default=[]
    )
    return round(median_low(near), 1) if len(near) >= max(2, least_share * len(values)) else None


def columns_on(content: Content) -> list[float]:
    """The left edges of the longest row of like blocks that are evenly spaced."""
    rows: dict[tuple[int, int], list[Block]] = {}
    for block in content.blocks:
        if len(block.lines) >= 2 and block.words >= 4:
            rows.setdefault((round(block.main.size_pt), round(block.rect.top / block.main.size_pt / 3)), []).append(
                block
            )
    best: list[float] = []
    for row in rows.values():
        row.sort(key=lambda block: block.rect.left)
        for places in ([block.rect.left for block in row], [block.rect.centre[0] for block in row]):
            steps = [right - left for left, right in pairwise(places)]
            is_apart = all(one.rect.right < other.rect.left for one, other in pairwise(row))
            if steps and is_apart and min(steps) > 0.9 * max(steps) and len(row) > len(best):
                best = places
    return best


def grid_of(document: Document, contents: list[Content]) -> PageGrid:
    size = round(document.width_pt), round(document.height_pt)
    inner = [each for each in contents if each.page.size == size and each.role not in DISPLAY_ROLES and each.blocks]
    gaps: dict[Side, list[float]] = {"left": [], "right": [], "top": [], "bottom": []}
    for content in inner:
        page = content.page.rect
        inside = page.padded(-_BLEED * page.width, -_BLEED * page.height)
        boxes = [
            rect for rect in [*content.art, *(card.rect for card in content.cards)] if rect.share_in(inside) > 0.999
        ]
        text = bounds(block.rect for block in content.blocks)
        whole = bounds([text, *boxes])
        for side, gap_pt in zip(
            gaps, (text.left, page.right - whole.right, text.top, page.bottom - whole.bottom), strict=True
        ):
            gaps[side].append(gap_pt)
    margins: dict[Side, float | None] = {}
    for side, values in gaps.items():
        margin_pt = shared_value(values, _SLACK * size[0], 0.4)
        is_kept = margin_pt is not None and sum(value < 0.8 * margin_pt for value in values) <= 0.25 * len(values)
        margins[side] = margin_pt if is_kept and 0 < (margin_pt or 0) < 0.3 * size[side in ("top", "bottom")] else None
    if margins["left"] is None:  # the far ends of ragged text agree only by chance
        margins["right"] = margins["bottom"] = None
    grid = PageGrid(margins_pt=margins, usual_end=1 - median_low(gaps["bottom"]) / size[1] if len(inner) >= 3 else None)
    rows = {content.page.number: row for content in inner if (row := columns_on(content))}
    if rows:
        ((grid.columns, _),) = Counter(map(len, rows.values())).most_common(1)
        grid.column_pages = [number for number, row in rows.items() if len(row) == grid.columns]
        steps = [rows[number][1] - rows[number][0] for number in grid.column_pages]
        grid.column_step_pt = shared_value(steps, _SLACK * size[0], 0.5)
    return grid
