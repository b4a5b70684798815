"""How pieces stand to one another: in bands, in a grid, centred or to one side."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ...models.site_pieces import Piece
from ...models.words import Box

ACROSS, DOWN = 0, 1
_TOUCHING_PX = 8
_MAX_TRACKS = 12


class Span(NamedTuple):
    """The width that something may take, in the page's coordinates."""

    left: float
    right: float

    @classmethod
    def of(cls, box: Box) -> "Span":
        return cls(box[0], box[0] + box[2])

    @property
    def width(self) -> float:
        return max(1, self.right - self.left)

    def side_of(self, box: Box) -> Literal["full", "start", "center", "end", "indented"]:
        before, after = box[0] - self.left, self.right - box[0] - box[2]
        if before + after <= max(6, 0.03 * self.width):
            return "full"
        if abs(before - after) <= max(8, 0.02 * self.width) and before > 4:
            return "center"
        return "start" if before <= 12 else "end" if after <= 12 else "indented"


class Grid(NamedTuple):
    columns: int
    gap_px: float
    row_gap_px: float
    row_px: float
    """The height of the lowest row."""
    spans: list[tuple[int, int]]
    """Each cell's columns and rows."""


def end(box: Box, axis: int) -> int:
    return box[axis] + box[axis + 2]


def around(boxes: Iterable[Box]) -> Box:
    boxes = list(boxes)
    left, top = (min(box[axis] for box in boxes) for axis in (ACROSS, DOWN))
    return left, top, max(end(box, ACROSS) for box in boxes) - left, max(end(box, DOWN) for box in boxes) - top


def shared_area(one: Box, other: Box) -> int:
    across, down = (min(end(one, axis), end(other, axis)) - max(one[axis], other[axis]) for axis in (ACROSS, DOWN))
    return max(0, across) * max(0, down)


def runs_off(box: Box, window_px: int) -> bool:
    return box[0] < -_TOUCHING_PX or end(box, ACROSS) > window_px + _TOUCHING_PX


def area(box: Box) -> int:
    return max(1, box[2] * box[3])


def extent(pieces: Iterable[Piece]) -> Box:
    return around(piece.outer for piece in pieces)


def phone_extent(pieces: Iterable[Piece]) -> Box | None:
    boxes = [piece.phone_box for piece in pieces if piece.phone_box]
    return around(boxes) if boxes else None


def grouped(pieces: Sequence[Piece]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    return Piece(kind="group", box=extent(pieces), phone_box=phone_extent(pieces), children=list(pieces))


def bands(pieces: Sequence[Piece], axis: int) -> list[list[Piece]]:
    """Groups the pieces into bands that follow one another along an axis, with clear space between them."""
    found: list[list[Piece]] = []
    reach = 0
    for piece in sorted(pieces, key=lambda piece: piece.outer[axis]):
        slack_px = min(
            piece.outer[axis + 2] / 3, _TOUCHING_PX + (piece.lettering.size_px / 4 if piece.lettering else 0)
        )
        if not found or piece.outer[axis] >= reach - slack_px:
            found.append([])
            reach = piece.outer[axis]
        found[-1].append(piece)
        reach = max(reach, end(piece.outer, axis))
    return found


def abreast(boxes: Sequence[Box]) -> int:
    """Counts the most that stand side by side."""
    return max(sum(other[1] <= box[1] + box[3] / 2 < end(other, DOWN) for other in boxes) for box in boxes)


def cell_of(piece: Piece) -> Box:
    return piece.frame.box if piece.frame and piece.children else piece.room or piece.outer


def grid_of(cells: Sequence[Box]) -> Grid | None:
    """Finds the fewest equal columns that these cells, in reading order, begin and end on."""
    whole = around(cells)
    gap_px, row_gap_px = least_gap(cells, ACROSS), least_gap(cells, DOWN)
    if gap_px is None:
        return None
    tops = sorted({cell[1] for cell in cells})
    tops = [top for at, top in enumerate(tops) if not at or top - tops[at - 1] > 40]
    for columns in range(2, _MAX_TRACKS + 1):
        pitch = (whole[2] + gap_px) / columns
        edges = [((cell[0] - whole[0]) / pitch, (cell[2] + gap_px) / pitch) for cell in cells]
        if all(abs(value - round(value)) <= 0.1 and width > 0.5 for start, width in edges for value in (start, width)):
            rows = [max(1, sum(cell[1] - 40 <= top < end(cell, DOWN) - 40 for top in tops)) for cell in cells]
            widths = {round(width) for _, width in edges}
            is_masonry = widths == {1} and max(rows) > 1 and sum(rows) != columns * len(tops)
            rows = [1] * len(cells) if is_masonry else rows
            spans = [(round(width), down) for (_, width), down in zip(edges, rows, strict=True)]
            if not is_masonry and sum(across * down for across, down in spans) <= columns * (len(tops) - 1):
                return None  # it has holes, which flowing the cells would close
            row_px = min((cell[3] for cell, down in zip(cells, rows, strict=True) if down == 1), default=0)
            return Grid(columns, gap_px, gap_px if row_gap_px is None else row_gap_px, row_px, spans)
    return None


def least_gap(cells: Sequence[Box], axis: int) -> int | None:
    cross = 1 - axis
    return min(
        (
            max(0, after[axis] - end(before, axis))
            for before in cells
            for after in cells
            if after is not before
            and after[axis] >= end(before, axis) - _TOUCHING_PX
            and min(end(before, cross), end(after, cross)) > max(before[cross], after[cross])
        ),
        default=None,
    )
