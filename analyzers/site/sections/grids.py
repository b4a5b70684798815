"""How a group of things is arranged: in columns, as a bento grid, on a track or freely."""

from collections.abc import Sequence
from itertools import combinations
from math import ceil
from statistics import median

from ....briefs.models.site_sections import Arrangement, Cell
from ...image.rect import Rect
from .. import controls
from ..view import Element
from .blocks import Block
from .marks import around

_SLACK_PX = 12
_MAX_CELLS = 16
_MAX_TRACKS = 12
_MIN_CELL_PX = 90
_MAX_GAP_PX = 48
_UNEQUAL = 1.25  # a plan that is set a little larger than its neighbours is under this


def frame_of(item: Block) -> Element | None:
    """Finds the painted box of a card."""
    return next((one for one in reversed(item.elements) if one.rect.area and controls.is_boxed(one)), None)


def columns_of(blocks: list[Block]) -> int:
    """Counts the most that stand side by side."""
    rects = [block.rect for block in blocks[:60]]
    return max(sum(other.top <= rect.centre[1] < other.bottom for other in rects) for rect in rects[:12]) or 1


def arrangement_of(group: list[Block]) -> Arrangement:
    if bento_cells(group):
        return "bento"
    if _runs_off(group):
        return "carousel"
    rects, columns = [block.rect for block in group[:24]], columns_of(group)
    across = min(len(_stops([getattr(rect, side) for rect in rects])) for side in ("left", "right"))
    across = min(across, len(_stops([rect.centre[0] for rect in rects])))
    down = min(len(_stops([rect.top for rect in rects])), len(_stops([rect.centre[1] for rect in rects])))
    is_placed = all(block.element.style["position"] == "absolute" for block in group)
    is_piled = sum(one.share_in(other) > 0.3 for one, other in combinations(rects, 2)) >= len(rects) / 2
    has_rows = columns > 1 and down <= (1 if is_placed else ceil(len(rects) / columns))
    return "free" if is_piled or (across > columns and not has_rows) else "grid"


def bento_cells(blocks: list[Block]) -> list[Cell]:
    """Gives each one's place if they are boxes of unlike sizes that fill a rectangle, in several rows and columns."""
    if not 3 <= len(blocks) <= _MAX_CELLS or 2 * sum(bool(block.words) for block in blocks) < len(blocks):
        return []
    rects = [rect for block in blocks if (rect := _tile_of(block))]
    if len(rects) < len(blocks) or min(min(rect.width, rect.height) for rect in rects) < _MIN_CELL_PX:
        return []
    whole, gap_px = around(rects), gap_of(rects)
    filled = sum(rect.padded(gap_px / 2, gap_px / 2).area for rect in rects) / whole.padded(gap_px / 2, gap_px / 2).area
    tops = _stops([rect.top for rect in rects])
    if gap_px > _MAX_GAP_PX or not 0.8 <= filled <= 1.05 or len(tops) < 2 or columns_of(blocks) < 2:
        return []
    lefts = _tracks(rects, whole, gap_px)
    cells = []
    for rect in rects:
        (column, columns), (row, rows) = _span(lefts, rect.left, rect.right), _span(tops, rect.top, rect.bottom)
        cells.append(Cell(box=rect.box, column=column, row=row, column_span=columns, row_span=rows))
    widths = [rect.width for rect in rects]
    is_wide = max(widths) > _UNEQUAL * min(widths) and len({cell.column_span for cell in cells}) > 1
    # Masonry has cells that pass a row too, but they end where no other does.
    ends = _stops([rect.bottom for rect in rects])
    is_stacked = len({cell.column for cell in cells}) < len(cells) and len({cell.row_span for cell in cells}) > 1
    is_tall = is_stacked and len(ends) <= len(tops) <= 2 * len(cells) / 3
    # One odd card that is stretched over the last row makes no bento.
    is_leftover = rects[-1].width > 0.95 * whole.width and max(widths[:-1]) < _UNEQUAL * min(widths[:-1])
    return cells if is_tall or (is_wide and len(cells) > 3 and not is_leftover) else []


def gap_of(rects: Sequence[Rect]) -> float:
    """Measures the usual room between neighbours in a row."""
    gaps = []
    for rect in rects[:12]:
        level = [other for other in rects if other.overlap(rect).height > 0.4 * min(other.height, rect.height)]
        gaps += sorted(other.left - rect.right for other in level if other.left > rect.centre[0])[:1]
    return max(0, median(gaps or [0]))


def _tile_of(block: Block) -> Rect | None:
    if frame := frame_of(block):
        return frame.rect
    fills = any(mark.is_media and mark.rect.area > 0.9 * block.rect.area for mark in block.marks[:3])
    return block.rect if fills else None


def _stops(places: list[float]) -> list[float]:
    stops: list[float] = []
    for place in sorted(places):
        if not stops or place - stops[-1] > _SLACK_PX:
            stops.append(place)
    return stops


def _tracks(rects: list[Rect], whole: Rect, gap_px: float) -> list[float]:
    """The left edges of the fewest equal columns on which every cell begins; else of the cells themselves."""
    lefts = _stops([rect.left for rect in rects])
    edges = lefts + [rect.right + gap_px for rect in rects if rect.right < whole.right - _SLACK_PX]
    for count in range(len(lefts), _MAX_TRACKS + 1):
        tracks = [whole.left + at * (whole.width + gap_px) / count for at in range(count)]
        if all(any(abs(left - track) <= _SLACK_PX for track in tracks) for left in edges):
            return tracks
    return lefts


def _span(stops: list[float], start: float, end: float) -> tuple[int, int]:
    first = sum(stop < start - _SLACK_PX for stop in stops)
    return first, max(1, sum(stop < end - _SLACK_PX for stop in stops) - first)


def _runs_off(group: list[Block]) -> bool:
    """Whether they are part of a row that goes on out of sight."""
    first = group[0].element
    row = [one for one in (first.parent.children if first.parent else ()) if one.tag == first.tag]
    level = [
        one for one in row if one.rect.area and abs(one.rect.centre[1] - first.rect.centre[1]) < first.rect.height / 2
    ]
    is_cut = (
        (one.seen.width if one.seen else 0) < 0.9 * one.rect.width and one.rect.share_in(first.rect) < 0.5
        for one in level
    )
    return len(level) >= len(group) and any(is_cut)
