"""Where a design's artwork lies on its ground, and what is left bare."""

from collections.abc import Sequence

import cv2
import numpy as np

from ...briefs.models.still_design import Arrangement, Artwork, Border
from ...briefs.models.still_layout import Word
from ..color.palette import to_hex, to_lab
from ..color.roles import Roles
from ..image.rect import Rect
from ..image.resize import Pixels, resized
from ..vision.panels import card_features, find_panels
from ..vision.portrait import main_color
from .canvas import Canvas, Mask
from .figures import find_discs, has_keyline, rules_across
from .frames import fine_gray, ruled_widths, sidebar_of

_THIN_CELLS = 5  # of the ground's 192: rules, icons and small print are thinner
_RIM_SHARE = 0.05
_LEAST_SHARE = 0.025
_MINOR_PART = 0.3  # of the largest part
_BLEED_SHARE = 0.2  # of an edge
_PANEL_FILL = 0.92
_GREY_CHROMA, _GREY_SHARE = 9, 0.7
_BARE_ROW, _BARE_HALF, _FULLER_BY = 0.95, 0.8, 0.3
_NAVIGATION_LABELS = 3


def arrangement_of(canvas: Canvas, genre: str, roles: Roles | None, words: Sequence[Word]) -> Arrangement | None:
    """A photograph has a composition instead."""
    if genre == "photograph":
        return None
    rgb, width = canvas.opening, canvas.rgb.shape[1]
    gray = fine_gray(canvas.rgb[: canvas.opening_px])
    found = Arrangement(height_px=canvas.opening_px, ruled_widths=ruled_widths(gray))
    found.rules = rules_across(gray)
    found.has_keyline = has_keyline(found.rules, rules_across(np.ascontiguousarray(gray.T)))
    if found.has_keyline:
        found.rules = found.rules[1:-1]
    if genre == "screenshot":
        found.sidebar = sidebar_of(gray, words, width)
        found.has_navigation = _has_navigation(words, width)
        found.cards = sorted(card_features(find_panels(rgb), rgb))
    if roles:
        zoom = roles.bare.shape[1] / width
        written = np.zeros_like(roles.bare)
        for word in words:
            if word.box[1] < canvas.opening_px:
                Rect.of(*word.box).scaled(zoom).padded(2, 2).cut(written)[:] = True
        found.artwork = _artwork(resized(rgb, written.shape[::-1]), roles, written, zoom)
        found.emptiest = _emptiest(bare := roles.bare & ~written)
        found.bare_top_share = _bare_top_share(bare)
    shrink = rgb.shape[1] / width
    found.discs = find_discs(rgb, roles, [(Rect.of(*word.box).scaled(shrink), word.color) for word in words])
    for disc in found.discs:
        disc.box = Rect.of(*disc.box).scaled(1 / shrink).box
    return found


def _has_navigation(words: Sequence[Word], width_px: int) -> bool:
    """Links that lie close together are read as one line."""
    top = [word for word in words if word.box[1] < 0.07 * width_px and word.box[3] < 0.02 * width_px]
    rows = ([other for other in top if abs(other.box[1] - word.box[1]) < word.box[3]] for word in top[:20])
    return any(len(row) >= _NAVIGATION_LABELS for row in rows)


def _artwork(small: Pixels, roles: Roles, written: Mask, zoom: float) -> Artwork | None:
    window = np.ones((_THIN_CELLS, _THIN_CELLS), np.uint8)
    drawn = cv2.morphologyEx((~roles.bare & ~written).view(np.uint8), cv2.MORPH_OPEN, window)
    count, parts, stats, _ = cv2.connectedComponentsWithStats(drawn)
    areas = np.asarray(stats)[1:, 4]
    if count < 2 or areas.max() < _LEAST_SHARE * drawn.size:
        return None
    own = np.isin(parts, 1 + np.flatnonzero(areas >= _MINOR_PART * areas.max()))
    rect = Rect.of(*cv2.boundingRect(own.view(np.uint8)))
    pixels = small[own][:: 1 + int(own.sum()) // 400]
    lab, (color, _) = to_lab(pixels), main_color(pixels.astype(np.float32))
    assert color is not None
    edges: dict[Border, Mask] = {"top": own[0], "bottom": own[-1], "left": own[:, 0], "right": own[:, -1]}
    return Artwork(
        box=rect.scaled(1 / zoom).box,
        share=float(own.mean()),
        color=to_hex(color),
        bleeds=[edge for edge, along in edges.items() if along.mean() > _BLEED_SHARE],
        is_grey=bool(np.mean(np.hypot(lab[:, 1], lab[:, 2]) < _GREY_CHROMA) > _GREY_SHARE),
        is_panel=bool(rect.cut(~roles.bare).mean() > _PANEL_FILL),
    )


def _bare_top_share(bare: Mask) -> float:
    """A scan's edge is passed over."""
    rows, columns = (round(_RIM_SHARE * side) for side in bare.shape)
    is_clear = bare[rows:, columns : bare.shape[1] - columns].mean(axis=1) > _BARE_ROW
    return float((rows + np.argmin(is_clear)) / len(bare)) if is_clear[0] else 0


def _emptiest(bare: Mask) -> Border | None:
    rows, columns = (max(1, side // 2) for side in bare.shape)
    pairs: list[tuple[Border, Mask, Mask]] = [
        ("top", bare[:rows], bare[-rows:]),
        ("bottom", bare[-rows:], bare[:rows]),
        ("left", bare[:, :columns], bare[:, -columns:]),
        ("right", bare[:, -columns:], bare[:, :columns]),
    ]
    side, half, other = max(pairs, key=lambda pair: pair[1].mean() - pair[2].mean())
    return side if half.mean() > _BARE_HALF and half.mean() - other.mean() > _FULLER_BY else None
