"""Carousels, marquees and rows that scroll sideways."""

from copy import deepcopy
from dataclasses import replace
from itertools import cycle, islice, pairwise
from math import ceil

from ...models.site_motion import Movement
from ...models.site_pieces import Piece
from ...tokens.css import rem
from .containers import as_entry
from .draft import Draft, Scope
from .geometry import (
    ACROSS,
    DOWN,
    Span,
    bands,
    end,
    grouped,
)
from .grouping import is_plain
from .markup import Tag
from .sheet import COMPONENTS, MAY_MOVE, MOTION
from .tracks import Track

_MAX_SLIDES = 12
_USUAL_MARQUEE_PX_PER_S = 60


def on_a_track(track: Track, room: Span, scope: Scope) -> Tag:
    """Slides that ran out of sight were not measured, so those that showed are repeated."""
    draft, effect, movement = scope.draft, track.effect, track.effect.movement or Movement()
    pieces = track.children
    while len(pieces) == 1 and is_plain(pieces[0]) and len(bands(pieces[0].children, DOWN)) == 1:
        pieces = pieces[0].children
    shown = [grouped(band) for band in bands(pieces, ACROSS)]
    if (movement.slides_shown == 1 and not any(piece.is_item for piece in pieces)) or len(bands(pieces, DOWN)) > 1:
        shown = [grouped(pieces)]
    if effect.kind == "marquee":
        shown = _on_one_line(track) or shown
    gap_px = min((max(0, after.outer[0] - end(before.outer, ACROSS)) for before, after in pairwise(shown)), default=32)
    if effect.kind == "marquee":
        gap_px = max(gap_px, 16, *(slide.lettering.size_px / 4 for slide in shown if slide.lettering))
    widest_px = max(slide.outer[2] for slide in shown)
    whole = [slide for at, slide in enumerate(shown) if 0 < at < len(shown) - 1 or slide.outer[2] > 0.8 * widest_px]
    pitch_px = sum(slide.outer[2] + gap_px for slide in whole) / len(whole)
    filling = ceil(draft.site.window_px[0] / pitch_px)
    if effect.kind == "marquee":
        count = min(filling, 2 * _MAX_SLIDES)
    else:
        count = min(
            max(
                movement.slides or 0,
                3,
                filling + 1 + (effect.kind == "horizontal_scroll") + ceil((movement.distance_px or 0) / pitch_px),
            ),
            _MAX_SLIDES,
        )
    slides = []
    for number, slide in enumerate(islice(cycle(whole), count), 1):
        inner = replace(scope, ordinal=number if len(shown) > 1 or number > 1 else None, on_phone=False)
        is_alone = len(shown) == 1 and effect.kind != "marquee" and slide.outer[2] > 0.4 * room.width
        if effect.kind == "marquee" and slide.lettering:
            entry = scope.draft.pen.drawn(slide, Span(0, max(slide.outer[2], 2 * slide.lettering.size_px) * 1.3), inner)
            slides.append(as_entry(entry).style("slide", {"white-space": "nowrap"}))
        else:
            entry = (
                Tag("div", [], [scope.draft.pen.placed(slide, room, inner)])
                if is_alone
                else scope.draft.pen.drawn(slide, Span.of(slide.outer), inner)
            )
            width = (
                f"min({rem(round(room.width))}, 100vw - 2.5rem)" if is_alone else f"min({rem(slide.outer[2])}, 80vw)"
            )
            slides.append(as_entry(entry).style("slide", {"width": width}))
    row = Tag("ul", ["track"], [*slides]).style("track", {"--gap": draft.theme.space(gap_px) if gap_px > 1 else "0px"})
    draft.sheet.add(COMPONENTS, ".track", {"display": "flex", "gap": "var(--gap)"})
    draft.sheet.add(COMPONENTS, ".track > *", {"flex": "none", "scroll-snap-align": "start"})
    if effect.kind == "marquee":
        return _marquee(row, count * pitch_px, movement, draft)
    snapping = {"overflow": "auto hidden", "scroll-snap-type": "x mandatory", "scrollbar-width": "thin"}
    draft.sheet.add(COMPONENTS, ".carousel", snapping)
    row.attributes = {"tabindex": "0", "aria-label": "Slides"}
    return row.wear("carousel", "sideways" * (effect.kind == "horizontal_scroll"))


def _on_one_line(track: Track) -> list[Piece]:
    """Its smallest parts from left to right, if they all stand level: a ticker's copies are grouped by chance."""

    def opened(piece: Piece) -> list[Piece]:
        is_whole = piece.frame or not piece.children
        return [piece] if is_whole else [part for child in piece.children for part in opened(child)]

    parts = [part for child in track.children for part in opened(child)]
    is_level = max(part.outer[1] for part in parts) < min(end(part.outer, DOWN) for part in parts)
    return sorted(parts, key=lambda part: part.outer[0]) if is_level else []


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
