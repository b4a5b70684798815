"""Pieces side by side or over one another: grids, rows, columns and layers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product

from ...models.site_pieces import Piece
from ...models.words import Box
from ...tokens.css import rem
from .draft import Padding, Scope, insets
from .geometry import (
    ACROSS,
    DOWN,
    Grid,
    Span,
    abreast,
    area,
    around,
    bands,
    cell_of,
    end,
    extent,
    grid_of,
    grouped,
    least_gap,
    shared_area,
)
from .grouping import BADGE_PX, ONE_LINE_PX, is_list, is_ticker, lines_of
from .leaves import question
from .markup import Tag
from .pictures import PICTURES, icon, icon_name

_STICKING_PX = 400
_WIDEST_GAP_PX = 96
_PADDED_GAP_PX, _STACKED_GAP_PX = 24, 32


def aligned(tag: Tag, box: Box, room: Span) -> Tag:
    side = room.side_of(box)
    indent = f"{100 * (box[0] - room.left) / room.width:.0f}%" if side == "indented" else None
    margin = "auto" if side == "end" else indent
    return tag.style("block", {"margin-inline": "auto" * (side == "center")}, {"margin-left": margin})


def padding_of(cards: Sequence[Piece]) -> Padding:
    """What these cards share: a short one is stretched, and its words need not reach its side."""
    measured = [insets(card.frame, card.box) for card in cards if card.frame and card.children] or [(0, 0, 0)]
    above, side, below = (min(lengths) for lengths in zip(*measured, strict=True))
    return above, min(side, 64), below


def listed(pieces: Sequence[Piece], room: Span, scope: Scope) -> Tag | None:
    """Writes like things as a list in one column or a grid, if they stand in one."""
    rows = bands(pieces, DOWN)
    if len(rows) == len(pieces):
        items = [row[0] for row in rows]
        gap_px = sum(max(0, lower.outer[1] - end(upper.outer, DOWN)) for upper, lower in pairwise(items))
        grid = Grid(1, 0, gap_px / (len(items) - 1), 0, [(1, 1)] * len(items))
        left, _, width_px, _ = around(map(cell_of, items))
        if not all(item.is_item for item in items):
            left, width_px = round(room.left), round(room.width)
        cells = [(left, item.outer[1], width_px, item.outer[3]) for item in items]
    else:
        items = sorted(pieces, key=lambda piece: (round(cell_of(piece)[1] / 40), cell_of(piece)[0]))
        if len(rows) == 1 and all(item.outer[3] <= ONE_LINE_PX and lines_of(item) <= 1 for item in items):
            return None
        if len(rows) == 1 and all(cell_of(item)[3] > extent(items)[3] / 2 for item in items):
            items.sort(key=lambda piece: piece.outer[0])
        cells = [cell_of(item) for item in items]
        if _ends_centred(rows) and (grid := grid_of([cell_of(item) for row in rows[:-1] for item in row])):
            tag = _grid(items, cells, grid._replace(spans=[(1, 1)] * len(items)), room, scope)
            gap = scope.draft.theme.space(max(grid.gap_px, 8), min(max(grid.gap_px, 8), 32))
            return tag.wear("centered").style("grid", {"--gap": gap, "column-gap": "var(--gap)"})
        if not (grid := grid_of(cells)):
            return None
    return _grid(items, cells, grid, room, scope)


def _ends_centred(rows: Sequence[Sequence[Piece]]) -> bool:
    """Whether a short last row stands in the middle, under full rows of cells like its own."""
    first, last = (around(map(cell_of, row)) for row in (rows[0], rows[-1]))
    widths = [cell_of(piece)[2] for row in rows for piece in row]
    return len(rows[-1]) < len(rows[0]) and Span.of(first).side_of(last) == "center" and max(widths) < 1.1 * min(widths)


def _grid(items: Sequence[Piece], cells: Sequence[Box], grid: Grid, room: Span, scope: Scope) -> Tag:
    theme, padding = scope.draft.theme, padding_of(items)
    tag = Tag("ol" if scope.section.role == "steps" and not scope.ordinal else "ul", ["grid"])
    for number, (item, cell, (across, down)) in enumerate(zip(items, cells, grid.spans, strict=True), 1):
        inner = replace(scope, ordinal=scope.ordinal or number) if item.is_item else scope
        if item.frame and item.children and item.outer[2] > 0.9 * cell[2]:
            entry = scope.draft.pen.drawn(item, Span.of(cell), inner, padding if grid.columns > 1 else None)
        else:
            entry = question(item, inner) or scope.draft.pen.placed(item, Span.of(cell), inner)
            if entry.always.keys() & {"max-width", "margin-inline", "width"} and entry.name == "div":
                entry = Tag("div", [], [entry])
        spans = {"grid-column": f"span {across}" * (across > 1), "grid-row": f"span {down}" * (down > 1)}
        tag.children.append(as_entry(entry).style("item", {}, spans))
    if not any(item.frame for item in items):  # their cells' padding is all that keeps them apart
        across_px, down_px = (least_gap([item.outer for item in items], axis) for axis in (ACROSS, DOWN))
        across_px, down_px = across_px or 0, _STACKED_GAP_PX if down_px is None else down_px
        grid = grid._replace(
            gap_px=max(grid.gap_px, min(across_px, _PADDED_GAP_PX)), row_gap_px=max(grid.row_gap_px, down_px)
        )
    phone_columns = min(_phone_columns(items, scope) or 1 + (cells[0][2] < 170), grid.columns)
    gaps = dict.fromkeys(theme.space(gap, min(gap, 32)) for gap in (grid.row_gap_px, grid.gap_px or grid.row_gap_px))
    has_cards = grid.columns > 1 and all(item.frame for item in items)
    tag.style(
        "grid" if grid.columns > 1 else "list",
        {"--columns": str(phone_columns) * (phone_columns > 1), "gap": " ".join(gaps)},
        {
            "--columns": str(grid.columns) * (grid.columns > phone_columns),
            "grid-auto-rows": f"minmax({rem(round(grid.row_px))}, auto)" * has_cards,
        },
    )
    return _narrowed(tag, around(cells), room)


def _phone_columns(pieces: Sequence[Piece], scope: Scope) -> int | None:
    """Those that a phone cuts off at its sides do not count."""
    boxes = [piece.phone_box for piece in pieces if piece.phone_box]
    whole = [box for box in boxes if box[0] > 0 and end(box, ACROSS) < scope.draft.site.phone_px[0]]
    return abreast(whole) if whole else 1 if boxes else None


def as_entry(tag: Tag) -> Tag:
    if tag.name in ("div", "p"):
        tag.name = "li"
        return tag
    entry = Tag("li", [name for name in tag.classes if name == "wide-only"], [tag])
    tag.classes = [name for name in tag.classes if name != "wide-only"]
    return entry


def _narrowed(tag: Tag, box: Box, room: Span) -> Tag:
    if box[2] >= room.width or room.side_of(box) == "full":
        return tag
    return aligned(tag.style("block", {"max-width": rem(box[2])}), box, room)


def in_a_row(columns: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    """Things that keep their own widths, such as buttons, links, or an icon and its words."""
    whole, theme = extent(columns), scope.draft.theme
    gaps = [max(0, after.outer[0] - end(before.outer, ACROSS)) for before, after in pairwise(columns)]
    side, as_list = room.side_of(whole), is_list(columns)
    is_spread = side == "full" and min(gaps) > 32
    tag = Tag("ul" if as_list else "div", ["row"])
    slack_px = max(0, room.width - whole[2]) + (sum(gaps) - 16 * len(gaps)) * is_spread
    worded_px = sum(column.outer[2] for column in columns if lines_of(column)) or 1
    for number, (column, gap_px) in enumerate(zip(columns, [0, *gaps], strict=True), 1):
        box = column.outer
        extra_px = slack_px * box[2] / worded_px if column.lettering else 0
        inner = replace(scope, ordinal=scope.ordinal or number) if column.is_item else scope
        if name := icon_name(columns, number - 1, scope):
            child = icon(column, inner, name)
        else:
            child = scope.draft.pen.drawn(column, Span(box[0], end(box, ACROSS) + extra_px), inner)
        if any(
            one.always.get("justify-content") == "space-between" or "margin-left" in one.wide for one in child.walk()
        ):
            child.style("block", {}, {"flex": f"0 1 {rem(box[2])}"})
        child = as_entry(child) if as_list else child
        if not is_spread and gap_px > min(gaps) + 24:
            child.style("block", {}, {"margin-left": "auto" if side == "full" else theme.space(gap_px - min(gaps))})
        if column.kind == "input" or (box[3] > ONE_LINE_PX and box[2] > BADGE_PX):
            child.style("block", {"flex": f"0 1 {rem(box[2])}"})
        tag.children.append(child)
    is_level = max(abs(2 * column.outer[1] + column.outer[3] - 2 * whole[1] - whole[3]) for column in columns) <= 16
    gap_px = 16 if is_spread else min(gaps)
    wraps = len(columns) > 2 or all(column.kind == "button" for column in columns)
    if is_ticker(columns, scope):
        return tag.wear("bleeding", "nowrap").style("row", {"gap": theme.space(max(24, min(gaps)))})
    tag.style(
        "row",
        {
            "gap": f"{theme.space(min(gap_px, 16))} {theme.space(gap_px, min(gap_px, 24))}"
            if gap_px > 16
            else theme.space(gap_px),
            "justify-content": "space-between" if is_spread else {"center": "center", "end": "end"}.get(side),
            "align-items": "start" * (not is_level),
            "flex-wrap": "wrap" * wraps,
        },
        {"flex-wrap": "nowrap" * wraps},
    )
    return aligned(tag, whole, room) if side == "indented" else tag


def in_columns(columns: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    whole, theme = extent(columns), scope.draft.theme
    cells = [cell_of(column) for column in columns]
    if any(after[0] < end(before, ACROSS) - 2 for before, after in pairwise(cells)):
        cells = [column.outer for column in columns]
    gap_px = max(0, min(_WIDEST_GAP_PX, *(after[0] - end(before, ACROSS) for before, after in pairwise(cells))))
    apart_px = least_gap([column.outer for column in columns], ACROSS) or 0
    if gap_px <= 2 and apart_px > 2:  # their cells' padding is all that keeps them apart
        gap_px = min(apart_px, _PADDED_GAP_PX)
        cells = [(left + gap_px // 2, top, max(1, width - gap_px), height) for left, top, width, height in cells]
    all_cells = around(cells)
    outer = Span.of(all_cells) if room.side_of(all_cells) == "center" else room
    lefts = [min(outer.left, cells[0][0]), *(cell[0] for cell in cells[1:])]
    tracks = [
        Span(*pair)
        for pair in zip(
            lefts, [*(left - gap_px for left in lefts[1:]), max(outer.right, end(whole, ACROSS))], strict=True
        )
    ]
    is_level = all(abs(2 * column.outer[1] + column.outer[3] - 2 * whole[1] - whole[3]) <= 24 for column in columns)
    tag = Tag("div", ["columns"])
    for number, (column, track) in enumerate(zip(columns, tracks, strict=True), 1):
        child = scope.draft.pen.placed(
            column, track, replace(scope, ordinal=scope.ordinal or number) if column.is_item else scope
        )
        child = (
            Tag("div", [], [child])
            if child.always.keys() & {"max-width", "margin-inline"} or "margin-left" in child.wide
            else child
        )
        drop_px = column.outer[1] - whole[1]
        if whole[3] - column.outer[3] > _STICKING_PX:
            scope.draft.short_columns.append((column.outer, child))
        tag.children.append(
            child.style("column", {}, {"margin-top": theme.space(drop_px) * (drop_px > 6 and not is_level)})
        )
    shares = [max(1, round(100 * track.width / sum(track.width for track in tracks))) for track in tracks]
    template = (
        f"repeat({len(shares)}, 1fr)" if max(shares) - min(shares) <= 2 else " ".join(f"{share}fr" for share in shares)
    )
    shown = [column.phone_box for column in columns if column.phone_box]
    stays = len(shown) > 1 and abreast(shown) == len(shown) and (scope.on_phone or len(shown) == len(columns))
    phone_columns = len(shown) if stays and len(shown) <= 4 else _phone_columns(columns, scope) or 1
    kept = f"repeat({phone_columns}, 1fr)" * (phone_columns > 1)
    if phone_columns == len(shown) > 1:
        widths = [box[2] for box in shown]
        kept = " ".join(f"minmax(min-content, {max(1, round(100 * width / sum(widths)))}fr)" for width in widths)
    elif phone_columns == 1:
        _in_phone_order(columns, tag)
    tag.style(
        "columns",
        {
            "grid-template-columns": kept,
            "column-gap": theme.space(gap_px, min(gap_px, 16) if kept else None),
            "align-items": "center" * is_level,
        },
        {"grid-template-columns": template * (kept != template)},
    )
    return _narrowed(tag, all_cells, room) if outer is not room else tag


def _in_phone_order(pieces: Sequence[Piece], parent: Tag) -> None:
    tops = [piece.phone_box[1] for piece in pieces if piece.phone_box]
    if len(tops) == len(pieces) and tops != sorted(tops):
        for top, child in zip(tops, parent.children, strict=True):
            assert isinstance(child, Tag)
            child.style("column", {}, narrow={"order": str(sorted(tops).index(top))})


def _collide(layers: Sequence[Piece]) -> bool:
    """Whether words would lie on words of their own size, as when they were seen at different moments of a scene."""
    texts = [[(one.box, one.lettering.size_px) for one in layer.walk() if one.lettering] for layer in layers]
    return any(
        shared_area(box, other) > 0.3 * min(area(box), area(other)) and 0.5 < size_px / other_px < 2
        for lower, upper in combinations(texts, 2)
        for (box, size_px), (other, other_px) in product(lower, upper)
    )


def in_layers(pieces: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    """What overlaps shares one cell. On a phone it stacks, but for a picture that lies behind the rest."""
    whole, theme = extent(pieces), scope.draft.theme
    back, *rest = sorted(pieces, key=lambda piece: (piece.kind not in PICTURES, -area(piece.outer)))
    is_behind = all(shared_area(back.outer, piece.outer) > 0.7 * area(piece.outer) for piece in rest)
    tag = Tag("div", ["layers", *["overlaid"] * (is_behind and back.kind in PICTURES)])
    fronts = [grouped(rest)] if len(rest) == 1 or max(len(bands(rest, axis)) for axis in (ACROSS, DOWN)) > 1 else rest
    if _collide([back, *fronts]):
        rows = [
            scope.draft.pen.placed(piece, room, scope) for piece in sorted(pieces, key=lambda piece: piece.outer[1])
        ]
        return Tag("div", ["grid"], [*rows]).style("stack", {"gap": "1rem"})
    scope = replace(scope, behind=(back.tone if back.kind in PICTURES else None) if is_behind else scope.behind)
    for piece in (back, *fronts):
        drop_px = piece.outer[1] - whole[1]
        layer = Tag("div", [], [inner := scope.draft.pen.placed(piece, room, scope)])
        if end(whole, DOWN) - end(piece.outer, DOWN) > _STICKING_PX:
            scope.draft.short_columns.append((piece.outer, inner))
        offset = f"{100 * drop_px / room.width:.0f}%" * (drop_px > 0.005 * room.width)
        if "overlaid" in tag.classes:
            layer.style("layer", {"padding-top": offset})
        else:
            layer.style("layer", {}, {"padding-top": theme.space(drop_px) * (drop_px > 2)})
        tag.children.append(layer)
    if "overlaid" not in tag.classes:
        _in_phone_order([back, *fronts], tag)
    return tag
