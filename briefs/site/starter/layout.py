"""Pieces as flowing layout: stacks, rows, columns, grids and layers, told apart by where the pieces stand."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import cycle, islice, pairwise
from math import ceil

from ...models.site_motion import Movement
from ...models.site_pieces import Piece
from ...models.words import Box
from ...tokens.css import rem
from .draft import Draft, Scope, insets, paint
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
    shared_area,
)
from .leaves import PICTURES, leaf
from .lettering import character_px, ink, set_in
from .markup import Tag
from .sheet import COMPONENTS, MAY_MOVE, MOTION
from .tracks import Track

Padding = tuple[float, float, float]
_ONE_LINE_PX = 76  # the tallest of buttons, logos and fields
_BADGE_PX = 96
_STICKING_PX = 400
_MAX_SLIDES = 12
_USUAL_MARQUEE_PX_PER_S = 60
_WIDEST_GAP_PX = 96
_PHONE_GAP_PX = 48  # at most, where a phone's was not measured


def stack(pieces: Sequence[Piece], room: Span, scope: Scope, top_px: float | None = None) -> list[Tag | str]:
    """Writes pieces from top to bottom, each with its gap to the one above."""
    tags: list[Tag | str] = []
    above: Piece | None = None
    for piece in _rows(pieces):
        tag = _placed(piece, room, scope)
        gap_px = piece.outer[1] - (end(above.outer, DOWN) if above else piece.outer[1] if top_px is None else top_px)
        phone_px = min(gap_px, _PHONE_GAP_PX)
        if gap_px > _PHONE_GAP_PX and above and above.phone_box and piece.phone_box:
            phone_px = min(gap_px, max(16, piece.phone_box[1] - end(above.phone_box, DOWN)))
        if abs(gap_px) >= 3:
            tag.style("block", {"margin-top": scope.draft.theme.space(gap_px, phone_px)})
        tags.append(tag)
        above = piece
    return tags


def _is_plain(piece: Piece) -> bool:
    return bool(piece.children) and not (piece.frame or piece.is_item or isinstance(piece, Track))


def _is_list(pieces: Sequence[Piece]) -> bool:
    return len(pieces) > 1 and all(piece.is_item or piece.kind in ("link", "list") for piece in pieces)


def _items_in(piece: Piece) -> list[Piece]:
    """Its items, if it is one or holds nothing else."""
    if piece.is_item or not _is_plain(piece):
        return [piece] * piece.is_item
    held = [_items_in(child) for child in piece.children]
    return [item for items in held for item in items] if all(held) else []


def _rows(pieces: Sequence[Piece]) -> list[Piece]:
    """One piece a row. Groups that only stack things are opened, and items that follow one another are gathered."""
    rows: list[Piece] = []
    for band in bands(pieces, DOWN):
        row = grouped(band)
        inner = bands(row.children, DOWN)
        if items := _items_in(row):
            earlier = _items_in(rows[-1]) if rows else []
            if earlier and abs(cell_of(earlier[-1])[2] - cell_of(items[0])[2]) <= 0.7 * cell_of(items[0])[2]:
                items = [*earlier, *items]
                rows.pop()
            rows.append(grouped(items))
        elif (
            len(band) == 1
            and _is_plain(row)
            and (len(inner) > 1 or len(row.children) == 1)
            and not _is_list(row.children)
        ):
            rows += _rows(row.children)
        else:
            rows.append(row)
    return rows


def _placed(piece: Piece, room: Span, scope: Scope) -> Tag:
    """Writes a piece with its width and its place across the room."""
    piece = _unpacked(piece)
    box, side = piece.outer, room.side_of(piece.outer)
    if piece.children and not piece.frame:
        return _drawn(piece, room, scope)
    if piece.lettering and not piece.frame and piece.kind != "button":
        return _placed_text(piece, room, scope)
    tag = _drawn(piece, Span.of(box) if piece.children else room, scope)
    if side == "full":
        return tag.style("block", {"width": "100%" * (not piece.children and piece.kind != "icon")})
    if piece.lettering:
        tag.style("block", {"width": "fit-content" * (piece.kind != "button")})
    elif tag.name not in ("img", "svg"):
        tag.style("block", {"max-width": rem(box[2])})
    return _aligned(tag, box, room)


def _unpacked(piece: Piece) -> Piece:
    """A text or an icon in a frame much larger than itself is a card that holds it."""
    if (
        piece.children
        or not piece.frame
        or min(piece.outer[2:]) <= _BADGE_PX
        or area(piece.outer) < 2 * area(piece.box)
    ):
        return piece
    inner = piece.model_copy(update={"frame": None, "is_item": False})
    return piece.model_copy(update={"kind": "group", "lettering": None, "children": [inner]})


def _aligned(tag: Tag, box: Box, room: Span) -> Tag:
    side = room.side_of(box)
    indent = f"{100 * (box[0] - room.left) / room.width:.0f}%" if side == "indented" else None
    return tag.style("block", {"margin-inline": {"center": "auto", "end": "auto 0"}.get(side)}, {"margin-left": indent})


def _placed_text(piece: Piece, room: Span, scope: Scope) -> Tag:
    lettering, box, side = piece.lettering, piece.box, room.side_of(piece.box)
    assert lettering
    if lettering.align == "center" and side == "indented":
        reach = min(box[0] - room.left, room.right - end(box, ACROSS))
        box = (round(box[0] - reach), box[1], round(box[2] + 2 * reach), box[3])
    left = box[0] if room.side_of(box) == "indented" or (side == "indented" and box[0] > room.left + 12) else room.left
    tag = _drawn(piece, Span(left, room.right if box is piece.box else end(box, ACROSS)), scope)
    align = (
        lettering.align
        if lettering.lines > 1 or box is not piece.box
        else {"center": "center", "end": "right"}.get(side)
    )
    tag.style("text", {"text-align": align if align != "left" else None})
    if box is not piece.box:
        return _aligned(tag.style("text", {}, {"max-width": rem(box[2])}), box, room)
    if lettering.lines > 1 and box[2] < 0.8 * room.width:
        # In `ch`, a measure keeps its number of lines whichever face is installed.
        per_line = lettering.characters / (lettering.lines - 0.25) + 2
        digit_px = lettering.size_px * (0.7 if lettering.weight >= 600 else 0.64)
        tag.style("text", {"max-width": f"{per_line * character_px(lettering) / digit_px:.0f}ch"})
        return _aligned(tag, box, room)
    return _aligned(tag, box, room) if side == "indented" else tag


def _drawn(piece: Piece, room: Span, scope: Scope, padding: Padding | None = None) -> Tag:
    """Writes a piece to fill the room."""
    piece = _unpacked(piece)
    if isinstance(piece, Track):
        tag = _track(piece, room, scope)
    else:
        tag = _group(piece, room, scope, padding) if piece.children else leaf(piece, room, scope)
    if scope.on_phone and not any(one.phone_box for one in piece.walk()):
        for inner in tag.walk():
            inner.classes = [name for name in inner.classes if name != "wide-only"]
        tag.wear("wide-only")
    scope.draft.drawn.append((piece, tag))
    return tag


def _group(piece: Piece, room: Span, scope: Scope, padding: Padding | None) -> Tag:
    draft, frame = scope.draft, piece.frame
    if not frame:
        return _arranged(piece.children, room, scope)
    above, side, below = padding or _padding([piece])
    inside = Span(frame.box[0] + side, end(frame.box, ACROSS) - side)
    if question := _question(piece, scope):
        tag = question
    else:
        tag = Tag("div", [], stack(piece.children, inside, scope, frame.box[1] + frame.border_px + above))
    spaces = [draft.theme.space(length, min(length, most)) for length, most in ((above, 48), (side, 24), (below, 48))]
    spaces = spaces[: 3 if spaces[0] != spaces[2] else 2 if spaces[0] != spaces[1] else 1]
    name = "card" if frame.border_sides == "all" or frame.fill else "ruled"
    tag.wear(draft.sheet.class_for(COMPONENTS, name, paint(frame, draft.theme)))
    is_filled_by_picture = frame.radius_px and side < 2
    return tag.style(
        "item" if piece.is_item else "panel",
        {"padding": " ".join(spaces), "overflow": "clip" * bool(is_filled_by_picture)},
    )


def _padding(cards: Sequence[Piece]) -> Padding:
    """What these cards share: a short one is stretched, and its words need not reach its side."""
    measured = [insets(card.frame, card.box) for card in cards if card.frame and card.children] or [(0, 0, 0)]
    above, side, below = (min(lengths) for lengths in zip(*measured, strict=True))
    return above, min(side, 64), below


def _question(piece: Piece, scope: Scope) -> Tag | None:
    texts = [one.lettering for one in piece.walk() if one.lettering]
    if scope.section.role != "faq" or not piece.is_item or not 1 <= len(texts) <= 2:
        return None
    draft, asked = scope.draft, texts[0].model_copy(update={"form": "question"})
    summary = Tag("summary", [], [draft.placeholders.text(asked, asked.characters)])
    set_in(summary, "question", asked, draft).style("question", {"color": ink(asked, draft)})
    answer = draft.placeholders.words(*((texts[1].words, texts[1].characters) if texts[1:] else (24, 150)))
    if not piece.children and piece.frame:  # the question is itself a button
        summary.style("question", {"min-height": rem(piece.outer[3]), "align-items": "center"})
    details = Tag("details", [], [summary, Tag("p", [], [answer + "."])], {"open": ""} if texts[1:] else {})
    return Tag("div", [], [details])


def _arranged(pieces: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    """Chooses the layout that these pieces stand in."""
    if _is_list(pieces) and (listed := _list(pieces, room, scope)):
        return listed
    if len(pieces) == 1 or (len(bands(pieces, DOWN)) > 1 and not all(map(_items_in, pieces))):
        return Tag("div", [], stack(pieces, room, scope))
    if len(rows := bands(pieces, DOWN)) > 1:
        return _uneven_rows(rows, room, scope)
    columns = [grouped(band) for band in bands(pieces, ACROSS)]
    if len(columns) > 1:
        is_low = all(column.outer[3] <= _ONE_LINE_PX and _lines(column) <= 1 for column in columns)
        has_badge = len(columns) == 2 and min(column.outer[2] for column in columns) <= _BADGE_PX
        return _row(columns, room, scope) if is_low or has_badge else _columns(columns, room, scope)
    opened = [one for piece in pieces for one in (piece.children if _is_plain(piece) else [piece])]
    if len(opened) > len(pieces) and max(len(bands(opened, axis)) for axis in (ACROSS, DOWN)) > 1:
        return _arranged(opened, room, scope)
    return _layers(pieces, room, scope)


def _lines(piece: Piece) -> int:
    if piece.lettering:
        return piece.lettering.lines
    return 1 if piece.frame else sum(max(map(_lines, band)) for band in bands(piece.children, DOWN))


def _uneven_rows(rows: Sequence[Sequence[Piece]], room: Span, scope: Scope) -> Tag:
    tags = [_placed(grouped(row), room, scope) for row in rows]
    for tag, (upper, lower) in zip(tags[1:], pairwise(map(extent, rows)), strict=True):
        gap_px = lower[1] - end(upper, DOWN)
        tag.style("block", {"margin-top": scope.draft.theme.space(gap_px, min(gap_px, _PHONE_GAP_PX))})
    return Tag("div", [], [*tags])


def _list(pieces: Sequence[Piece], room: Span, scope: Scope) -> Tag | None:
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
        if len(rows) == 1 and all(item.outer[3] <= _ONE_LINE_PX and _lines(item) <= 1 for item in items):
            return None
        if len(rows) == 1 and all(cell_of(item)[3] > extent(items)[3] / 2 for item in items):
            items.sort(key=lambda piece: piece.outer[0])
        cells = [cell_of(item) for item in items]
        if not (grid := grid_of(cells)):
            return None
    return _grid(items, cells, grid, room, scope)


def _grid(items: Sequence[Piece], cells: Sequence[Box], grid: Grid, room: Span, scope: Scope) -> Tag:
    theme, padding = scope.draft.theme, _padding(items)
    tag = Tag("ol" if scope.section.role == "steps" and not scope.ordinal else "ul", ["grid"])
    for number, (item, cell, (across, down)) in enumerate(zip(items, cells, grid.spans, strict=True), 1):
        inner = replace(scope, ordinal=scope.ordinal or number) if item.is_item else scope
        if item.frame and item.children and item.outer[2] > 0.9 * cell[2]:
            entry = _drawn(item, Span.of(cell), inner, padding if grid.columns > 1 else None)
        else:
            entry = _question(item, inner) or _placed(item, Span.of(cell), inner)
            if entry.always.keys() & {"max-width", "margin-inline", "width"} and entry.name == "div":
                entry = Tag("div", [], [entry])
        spans = {"grid-column": f"span {across}" * (across > 1), "grid-row": f"span {down}" * (down > 1)}
        tag.children.append(_as_entry(entry).style("item", {}, spans))
    on_phone = [item.phone_box for item in items if item.phone_box]
    phone_columns = min(abreast(on_phone), grid.columns) if on_phone else 1 + (cells[0][2] < 170 and grid.columns > 1)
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


def _as_entry(tag: Tag) -> Tag:
    if tag.name in ("div", "p"):
        tag.name = "li"
        return tag
    entry = Tag("li", [name for name in tag.classes if name == "wide-only"], [tag])
    tag.classes = [name for name in tag.classes if name != "wide-only"]
    return entry


def _narrowed(tag: Tag, box: Box, room: Span) -> Tag:
    if box[2] >= room.width or room.side_of(box) == "full":
        return tag
    return _aligned(tag.style("block", {"max-width": rem(box[2])}), box, room)


def _row(columns: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    """Things that keep their own widths, such as buttons, links, or an icon and its words."""
    whole, theme = extent(columns), scope.draft.theme
    gaps = [max(0, after.outer[0] - end(before.outer, ACROSS)) for before, after in pairwise(columns)]
    side, is_list = room.side_of(whole), _is_list(columns)
    is_spread = side == "full" and min(gaps) > 32
    tag = Tag("ul" if is_list else "div", ["row"])
    slack_px = max(0, room.width - whole[2]) + (sum(gaps) - 16 * len(gaps)) * is_spread
    worded_px = sum(column.outer[2] for column in columns if _lines(column)) or 1
    for number, (column, gap_px) in enumerate(zip(columns, [0, *gaps], strict=True), 1):
        box = column.outer
        extra_px = slack_px * box[2] / worded_px if column.lettering else 0
        inner = replace(scope, ordinal=scope.ordinal or number) if column.is_item else scope
        child = _drawn(column, Span(box[0], end(box, ACROSS) + extra_px), inner)
        child = _as_entry(child) if is_list else child
        if not is_spread and gap_px > min(gaps) + 24:
            child.style("block", {}, {"margin-left": "auto" if side == "full" else theme.space(gap_px - min(gaps))})
        if column.kind == "input" or (box[3] > _ONE_LINE_PX and box[2] > _BADGE_PX):
            child.style("block", {"flex": f"0 1 {rem(box[2])}"})
        tag.children.append(child)
    is_level = max(abs(2 * column.outer[1] + column.outer[3] - 2 * whole[1] - whole[3]) for column in columns) <= 16
    gap_px = 16 if is_spread else min(gaps)
    wraps = len(columns) > 2 or all(column.kind == "button" for column in columns)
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
    return _aligned(tag, whole, room) if side == "indented" else tag


def _columns(columns: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    whole, theme = extent(columns), scope.draft.theme
    cells = [cell_of(column) for column in columns]
    if any(after[0] < end(before, ACROSS) - 2 for before, after in pairwise(cells)):
        cells = [column.outer for column in columns]
    gap_px = max(0, min(_WIDEST_GAP_PX, *(after[0] - end(before, ACROSS) for before, after in pairwise(cells))))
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
        child = _placed(column, track, replace(scope, ordinal=scope.ordinal or number) if column.is_item else scope)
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
    on_phone = [column.phone_box for column in columns if column.phone_box]
    phone_columns = abreast(on_phone) if on_phone else 1
    kept = template if phone_columns == len(columns) else f"repeat({phone_columns}, 1fr)" * (phone_columns > 1)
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


def _track(track: Track, room: Span, scope: Scope) -> Tag:
    """Slides that ran out of sight were not measured, so those that showed are repeated."""
    draft, effect, movement = scope.draft, track.effect, track.effect.movement or Movement()
    pieces = track.children
    while len(pieces) == 1 and _is_plain(pieces[0]) and len(bands(pieces[0].children, DOWN)) == 1:
        pieces = pieces[0].children
    shown = [grouped(band) for band in bands(pieces, ACROSS)]
    if (movement.slides_shown == 1 and not any(piece.is_item for piece in pieces)) or len(bands(pieces, DOWN)) > 1:
        shown = [grouped(pieces)]
    gap_px = min((max(0, after.outer[0] - end(before.outer, ACROSS)) for before, after in pairwise(shown)), default=32)
    widest_px = max(slide.outer[2] for slide in shown)
    whole = [slide for at, slide in enumerate(shown) if 0 < at < len(shown) - 1 or slide.outer[2] > 0.8 * widest_px]
    pitch_px = sum(slide.outer[2] + gap_px for slide in whole) / len(whole)
    filling = ceil(draft.site.window_px[0] / pitch_px)
    if effect.kind == "marquee":
        count = min(filling, 2 * _MAX_SLIDES)
    else:
        count = min(
            max(movement.slides or 0, 3, filling + 1 + ceil((movement.distance_px or 0) / pitch_px)), _MAX_SLIDES
        )
    slides = []
    for number, slide in enumerate(islice(cycle(whole), count), 1):
        inner = replace(scope, ordinal=number if len(shown) > 1 or number > 1 else None, on_phone=False)
        is_alone = len(shown) == 1 and effect.kind != "marquee" and slide.outer[2] > 0.4 * room.width
        if effect.kind == "marquee" and slide.lettering:
            entry = _drawn(slide, Span(0, max(slide.outer[2], 2 * slide.lettering.size_px) * 1.3), inner)
            slides.append(_as_entry(entry).style("slide", {"white-space": "nowrap"}))
        else:
            entry = (
                Tag("div", [], [_placed(slide, room, inner)])
                if is_alone
                else _drawn(slide, Span.of(slide.outer), inner)
            )
            width = (
                f"min({rem(round(room.width))}, 100vw - 2.5rem)" if is_alone else f"min({rem(slide.outer[2])}, 80vw)"
            )
            slides.append(_as_entry(entry).style("slide", {"width": width}))
    row = Tag("ul", ["track"], [*slides]).style("track", {"--gap": draft.theme.space(gap_px) if gap_px > 1 else "0px"})
    draft.sheet.add(COMPONENTS, ".track", {"display": "flex", "gap": "var(--gap)"})
    draft.sheet.add(COMPONENTS, ".track > *", {"flex": "none", "scroll-snap-align": "start"})
    if effect.kind == "marquee":
        return _marquee(row, count * pitch_px, movement, draft)
    snapping = {"overflow": "auto hidden", "scroll-snap-type": "x mandatory", "scrollbar-width": "thin"}
    draft.sheet.add(COMPONENTS, ".carousel", snapping)
    row.attributes = {"tabindex": "0", "aria-label": "Slides"}
    return row.wear("carousel", "sideways" * (effect.kind == "horizontal_scroll"))


def _marquee(row: Tag, length_px: float, movement: Movement, draft: Draft) -> Tag:
    """The row runs twice, so that it can slide by half its length without a seam."""
    copies = deepcopy([slide for slide in row.children if isinstance(slide, Tag)])
    for copy in copies:
        copy.attributes |= {"aria-hidden": "true", "inert": ""}
    row.children += copies
    seconds = length_px / (movement.speed_px_per_s or _USUAL_MARQUEE_PX_PER_S)
    row.style("track", {"--turn": f"{max(1, seconds):.0f}s", "--way": "reverse" * (movement.direction == "right")})
    draft.sheet.add(COMPONENTS, ".marquee", {"overflow-x": "clip"})
    draft.sheet.add(
        COMPONENTS,
        ".marquee > .track",
        {"width": "max-content", "align-items": "center", "padding-right": "var(--gap)"},
    )
    draft.sheet.add_text(MOTION, "@keyframes marquee { to { transform: translateX(-50%); } }")
    playing = {"animation": "marquee var(--turn) linear infinite var(--way, normal)"}
    draft.sheet.add(MOTION, ".marquee > .track", playing, MAY_MOVE)
    return Tag("div", ["marquee"], [row])


def _layers(pieces: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    """What overlaps shares one cell. On a phone it stacks, but for a picture that lies behind the rest."""
    whole, theme = extent(pieces), scope.draft.theme
    back, *rest = sorted(pieces, key=lambda piece: (piece.kind not in PICTURES, -area(piece.outer)))
    is_behind = all(shared_area(back.outer, piece.outer) > 0.7 * area(piece.outer) for piece in rest)
    tag = Tag("div", ["layers", *["overlaid"] * (is_behind and back.kind in PICTURES)])
    fronts = [grouped(rest)] if len(rest) == 1 or max(len(bands(rest, axis)) for axis in (ACROSS, DOWN)) > 1 else rest
    for piece in (back, *fronts):
        drop_px = piece.outer[1] - whole[1]
        layer = Tag("div", [], [_placed(piece, room, scope)])
        offset = f"{100 * drop_px / room.width:.0f}%" * (drop_px > 0.005 * room.width)
        if "overlaid" in tag.classes:
            layer.style("layer", {"padding-top": offset})
        else:
            layer.style("layer", {}, {"padding-top": theme.space(drop_px) * (drop_px > 2)})
        tag.children.append(layer)
    return tag
