"""Finds the pieces that a carousel, a marquee or a sideways scroll moves along."""

from collections.abc import Sequence

from ...models.site_effects import SiteEffect
from ...models.site_pieces import Piece
from ...models.words import Box
from .geometry import area, extent, phone_extent, shared_area

TRACK_KINDS = ("horizontal_scroll", "marquee", "carousel")


class Track(Piece):
    effect: SiteEffect


def places_of(effect: SiteEffect) -> list[Box]:
    return effect.boxes or ([effect.box] if effect.box else [])


def lay_tracks(roots: Sequence[Piece], effects: Sequence[SiteEffect]) -> None:
    """Gathers what lies in each such effect's window into a `Track`, in the section that has most of it."""
    for kind in TRACK_KINDS:
        for effect in (one for one in effects if one.kind == kind):
            windows = [box for box in places_of(effect) if any(_within(root, box) for root in roots)]
            for window in windows or [box for place in places_of(effect)[:1] if (box := _nearest_row(roots, place))]:
                root = max(roots, key=lambda root: sum(area(leaf.box) for leaf in _within(root, window)))
                _gather(root, effect, window)


def _nearest_row(roots: Sequence[Piece], window: Box) -> Box | None:
    """What moves may have been measured at another point of its way than its window was."""
    wide = [leaf.box for root in roots for leaf in root.walk() if not leaf.children and leaf.box[2] > window[2] / 6]
    nearest = min(wide, key=lambda box: abs(box[1] - window[1]) + abs(box[3] - window[3]), default=None)
    return nearest and (window[0], nearest[1], window[2], nearest[3])


def _within(piece: Piece, window: Box) -> list[Piece]:
    if isinstance(piece, Track):
        return []
    if piece.kind != "group":
        # A slide at either end is cut by the window.
        level = (min(piece.box[0], window[0]), window[1], 2 * piece.box[2] + window[2], window[3])
        return [piece] * (shared_area(piece.box, window) > 0 and shared_area(piece.box, level) > 0.5 * area(piece.box))
    return [leaf for child in piece.children for leaf in _within(child, window)]


def _gather(group: Piece, effect: SiteEffect, window: Box) -> None:
    held = [child for child in group.children if _within(child, window)]
    if len(held) == 1 and held[0].children and not held[0].is_item:
        _gather(held[0], effect, window)
    elif held:
        track = Track(kind="group", box=extent(held), phone_box=phone_extent(held), children=held, effect=effect)
        group.children = [track, *(child for child in group.children if all(child is not one for one in held))]
