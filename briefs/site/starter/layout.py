"""Pieces as flowing layout, from top to bottom, each with its place and its frame."""

from collections.abc import Sequence
from itertools import pairwise

from ...models.site_pieces import Piece
from ...tokens.css import rem
from .containers import aligned, in_a_row, in_columns, in_layers, listed, padding_of
from .draft import Padding, Pen, Scope, paint
from .geometry import (
    ACROSS,
    DOWN,
    Span,
    bands,
    end,
    extent,
    grouped,
    runs_off,
)
from .grouping import is_compact, is_list, is_plain, is_ticker, items_in, rows_of, unpacked
from .leaves import leaf, question
from .markup import Tag
from .sheet import COMPONENTS, EFFECTS
from .slides import on_a_track
from .tracks import Track

_ALIGNED = {"start": "left", "center": "center", "end": "right"}
_PADDING_PX = 32  # a smaller indent is a card's, and a phone keeps it
_PHONE_GAP_PX = 48  # at most, where a phone's was not measured


def stack(pieces: Sequence[Piece], room: Span, scope: Scope, top_px: float | None = None) -> list[Tag | str]:
    """Writes pieces from top to bottom, each with its gap to the one above."""
    tags: list[Tag | str] = []
    above: Piece | None = None
    for piece in rows_of(pieces):
        tag = _placed(piece, room, scope)
        gap_px = piece.outer[1] - (end(above.outer, DOWN) if above else piece.outer[1] if top_px is None else top_px)
        phone_px = min(gap_px, _PHONE_GAP_PX)
        if gap_px > _PHONE_GAP_PX and above and above.phone_box and piece.phone_box:
            phone_px = min(gap_px, max(16, piece.phone_box[1] - end(above.phone_box, DOWN)))
        if abs(gap_px) >= 3:
            tag.style("block", {"margin-top": scope.draft.theme.space(gap_px, phone_px)})
        scope.draft.gaps_px[tag] = gap_px
        tags.append(tag)
        above = piece
    return tags


def _placed(piece: Piece, room: Span, scope: Scope) -> Tag:
    """Writes a piece with its width and its place across the room."""
    piece = unpacked(piece)
    box, side = piece.outer, room.side_of(piece.outer)
    if piece.children and not (piece.frame or piece.transform):
        return _drawn(piece, room, scope)
    if piece.lettering and not piece.frame and piece.kind != "button":
        return _placed_text(piece, room, scope)
    tag = _drawn(
        piece, Span.of(box) if piece.children or (piece.lettering and piece.lettering.lines > 1) else room, scope
    )
    if side == "full":
        return tag.style("block", {"width": "100%" * (not piece.children and piece.kind != "icon")})
    if piece.lettering:
        is_snug = piece.outer[2] - piece.box[2] < 5 * piece.lettering.size_px and piece.lettering.lines == 1
        if piece.kind != "button":
            tag.style("block", {"width": "fit-content"} if is_snug else {"max-width": rem(box[2])})
    elif tag.name not in ("img", "svg") and piece.kind != "panel":
        tag.style("block", {"max-width": rem(box[2])})
    return aligned(tag, box, room)


def _placed_text(piece: Piece, room: Span, scope: Scope) -> Tag:
    lettering, box, side = piece.lettering, piece.box, room.side_of(piece.box)
    assert lettering
    if lettering.lines == 1 and runs_off(box, scope.draft.site.window_px[0]):
        indent = f"{100 * (box[0] - room.left) / room.width:.0f}%"
        return _drawn(piece, room, scope).style("text", {}, {"margin-left": indent})
    if side != "indented" and (lettering.lines == 1 or side == "full" or _ALIGNED[side] == lettering.align):
        align = lettering.align if side == "full" else _ALIGNED[side]
        return _drawn(piece, room, scope).style("text", {"text-align": align * (align != "left")})
    # It keeps its place by margins: at the side that its lines start from, or at both if they are centred.
    before, after = max(0, box[0] - room.left), max(0, room.right - end(box, ACROSS))
    if lettering.align == "left" and before <= _PADDING_PX:
        tag = _drawn(piece, Span(room.left + before, room.right - min(before, after)), scope)
        return tag.style("text", {"margin-inline": scope.draft.theme.space(before)})
    spare = {"left": (0, after), "right": (before, 0), "center": (min(before, after),) * 2}[lettering.align]
    before, after = before - spare[0], after - spare[1]
    tag = _drawn(piece, Span(room.left + before, room.right - after), scope)
    tag.style("text", {"text-align": lettering.align * (lettering.align != "left")})
    margins = {
        f"margin-{name}": f"{100 * length / room.width:.0f}%" * (length > 0.005 * room.width)
        for name, length in (("left", before), ("right", after))
    }
    return (Tag("div", [], [tag]) if "margin-inline" in tag.always else tag).style("text", {}, margins)


def _drawn(piece: Piece, room: Span, scope: Scope, padding: Padding | None = None) -> Tag:
    """Writes a piece to fill the room."""
    piece = unpacked(piece)
    if isinstance(piece, Track):
        tag = on_a_track(piece, room, scope)
    else:
        tag = _group(piece, room, scope, padding) if piece.children else leaf(piece, room, scope)
    if scope.on_phone and not any(one.phone_box for one in piece.walk()):
        for inner in tag.walk():
            inner.classes = [name for name in inner.classes if name != "wide-only"]
        tag.wear("wide-only")
    if (transform := scope.draft.theme.value(piece.transform)) and any(
        one.kind == "tilt" for one in scope.draft.effects
    ):
        scope.draft.counts["tilt"] += 1
        origin = piece.lettering and not piece.frame and room.side_of(piece.box) in ("start", "indented")
        tag.wear("tilt").style("block", {"--tilt": transform, "transform-origin": "left" if origin else None})
        scope.draft.sheet.add(EFFECTS, ".tilt", {"transform": "var(--tilt)"})
    if piece.lettering and piece.phone_box and scope.on_phone and piece.kind != "button" and not piece.frame:
        align = piece.lettering.phone_align
        margin = (
            {"left": "0", "center": "auto", "right": "auto 0"}.get(align or "") if "max-width" in tag.always else None
        )
        tag.style("text", {}, narrow={"text-align": align, "margin-inline": margin})
    scope.draft.drawn.append((piece, tag))
    return tag


def _group(piece: Piece, room: Span, scope: Scope, padding: Padding | None) -> Tag:
    draft, frame = scope.draft, piece.frame
    if not frame:
        return _arranged(piece.children, room, scope)
    scope = scope.on(frame)
    above, side, below = padding or padding_of([piece])
    inside = Span(frame.box[0] + side, end(frame.box, ACROSS) - side)
    if folded := question(piece, scope):
        tag = folded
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


def _arranged(pieces: Sequence[Piece], room: Span, scope: Scope) -> Tag:
    """Chooses the layout that these pieces stand in."""
    if is_list(pieces) and (tag := listed(pieces, room, scope)):
        return tag
    if len(pieces) == 1 or (len(bands(pieces, DOWN)) > 1 and not all(map(items_in, pieces))):
        return Tag("div", [], stack(pieces, room, scope))
    if len(rows := bands(pieces, DOWN)) > 1:
        return _uneven_rows(rows, room, scope)
    columns = [grouped(band) for band in bands(pieces, ACROSS)]
    if len(columns) > 1:
        is_row = is_compact(columns, scope) or is_ticker(columns, scope)
        return in_a_row(columns, room, scope) if is_row else in_columns(columns, room, scope)
    opened = [one for piece in pieces for one in (piece.children if is_plain(piece) else [piece])]
    if len(opened) > len(pieces) and max(len(bands(opened, axis)) for axis in (ACROSS, DOWN)) > 1:
        return _arranged(opened, room, scope)
    return in_layers(pieces, room, scope)


def _uneven_rows(rows: Sequence[Sequence[Piece]], room: Span, scope: Scope) -> Tag:
    tags = [_placed(grouped(row), room, scope) for row in rows]
    for tag, (upper, lower) in zip(tags[1:], pairwise(map(extent, rows)), strict=True):
        gap_px = lower[1] - end(upper, DOWN)
        tag.style("block", {"margin-top": scope.draft.theme.space(gap_px, min(gap_px, _PHONE_GAP_PX))})
    return Tag("div", [], [*tags])


PEN = Pen(_drawn, _placed)
