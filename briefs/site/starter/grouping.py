"""How pieces are read before they are laid out: what is a list, what is a row, and what only wraps others."""

from collections.abc import Sequence
from itertools import pairwise

from ...models.site_pieces import Piece
from .draft import Scope
from .geometry import (
    ACROSS,
    DOWN,
    abreast,
    area,
    bands,
    cell_of,
    end,
    extent,
    grouped,
    runs_off,
)
from .tracks import Track

ONE_LINE_PX = 76  # the tallest of buttons, logos and fields
BADGE_PX = 96


def is_plain(piece: Piece) -> bool:
    return bool(piece.children) and not (piece.frame or piece.transform or piece.is_item or isinstance(piece, Track))


def is_list(pieces: Sequence[Piece]) -> bool:
    return len(pieces) > 1 and all(piece.is_item or piece.kind in ("link", "list") for piece in pieces)


def items_in(piece: Piece) -> list[Piece]:
    """Its items, if it is one or holds nothing else."""
    if piece.is_item or not is_plain(piece):
        return [piece] * piece.is_item
    held = [items_in(child) for child in piece.children]
    return [item for items in held for item in items] if all(held) else []


def rows_of(pieces: Sequence[Piece]) -> list[Piece]:
    """One piece a row. Groups that only stack things are opened, and items that follow one another are gathered."""
    rows: list[Piece] = []
    for band in bands(pieces, DOWN):
        row = grouped(band)
        inner = bands(row.children, DOWN)
        if items := items_in(row):
            earlier = items_in(rows[-1]) if rows else []
            if earlier and abs(cell_of(earlier[-1])[2] - cell_of(items[0])[2]) <= 0.7 * cell_of(items[0])[2]:
                items = [*earlier, *items]
                rows.pop()
            rows.append(grouped(items))
        elif (
            len(band) == 1
            and is_plain(row)
            and (len(inner) > 1 or len(row.children) == 1)
            and not is_list(row.children)
        ):
            rows += rows_of(row.children)
        else:
            rows.append(row)
    return rows


def unpacked(piece: Piece) -> Piece:
    """A text or an icon in a frame much larger than itself is a card that holds it."""
    if (
        piece.kind == "panel"
        or piece.children
        or not piece.frame
        or min(piece.outer[2:]) <= BADGE_PX
        or area(piece.outer) < 2 * area(piece.box)
    ):
        return piece
    inner = piece.model_copy(update={"frame": None, "is_item": False, "transform": None})
    return piece.model_copy(update={"kind": "group", "lettering": None, "children": [inner]})


def is_compact(columns: Sequence[Piece], scope: Scope) -> bool:
    """Whether these keep their own widths in a row, unlike columns or the cells of a table."""
    gaps = [after.outer[0] - end(before.outer, ACROSS) for before, after in pairwise(columns)]
    if all(column.outer[3] <= ONE_LINE_PX and lines_of(column) <= 1 for column in columns):
        are_cells = max(gaps) <= 2 and all(
            column.frame and column.kind not in ("button", "input") for column in columns
        )
        is_uneven = scope.section.role != "nav" and max(gaps) > 2 * min(gaps)
        is_tabular = (scope.ordinal or is_uneven) and len(columns) > 2 and min(gaps) > 32
        return not (are_cells or is_tabular)
    on_phone = [column.phone_box for column in columns if column.phone_box]
    stacks_on_phone = len(on_phone) == 2 and abreast(on_phone) == 1
    return (
        len(columns) == 2
        and min(column.outer[2] for column in columns) <= BADGE_PX
        and not stacks_on_phone
        and gaps[0] <= 48
    )


def is_ticker(columns: Sequence[Piece], scope: Scope) -> bool:
    """Whether they are one line of words that runs off the page."""
    is_line = all(lines_of(column) <= 1 for column in columns) and sum(map(lines_of, columns)) > 1
    return is_line and runs_off(extent(columns), scope.draft.site.window_px[0])


def lines_of(piece: Piece) -> int:
    if piece.lettering:
        return piece.lettering.lines
    return 1 if piece.frame else sum(max(map(lines_of, band)) for band in bands(piece.children, DOWN))
