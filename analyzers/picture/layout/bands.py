"""Cuts a page into bands, and finds the content and the columns of each, and the gaps that they repeat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.still_layout import Band
from ...color.palette import to_hex
from ...image.rect import Rect
from ...numeric.runs import open_runs
from ..canvas import Mask
from .columns import MAX_CELL_SHARE, Columns, find_columns
from .levels import Align, shared_edge
from .shapes import Panel
from .surface import FLAT_STEP, INK_STEP, Surface, commonest, sampled, strongest

Span = tuple[int, int]
# In CSS pixels.
MIN_BAND_PX, SECTION_GAP_PX, MIN_SECTION_PX = 32, 110, 160
MAX_GAPS = 6
GAP_RANGE_PX = (6, 160)
UNITS_PX = (8, 10, 6, 5, 4)


@dataclass(frozen=True)
class BandContent:
    band: Band
    rows: list[Rect]
    """Its content, cut wherever a blank row runs right across."""


def find_sections(
    surface: Surface, panels: Sequence[Panel], written: Sequence[Rect], mockups: Sequence[Rect]
) -> list[BandContent]:
    width, scale = surface.rgb.shape[1], surface.scale
    placed = np.zeros(surface.steps.shape, bool)
    for rect in (*written, *(panel.rect for panel in panels)):
        rect.cut(placed)[:] = True
    boxes = [*mockups, *(panel.rect for panel in panels if panel.rect.width < MAX_CELL_SHARE * width)]
    boxes += [panel.rect for panel in panels if panel.kind == "picture"]
    sections = []
    for top, bottom in _backgrounds(surface):
        color, pictured = _background(surface.rgb[top:bottom])
        steps = surface.steps[top:bottom]
        is_smooth = not pictured or (sampled(steps[:, : 1 + width // 30]) > FLAT_STEP).mean() < 0.03
        ink = _ink(steps, scale) if is_smooth else np.zeros(steps.shape, bool)
        content = placed[top:bottom] | ink
        for first, last in _parts(content, scale):
            rect = Rect(0, top + first, width, top + last)
            columns = find_columns(surface, rect, ink[first:last], boxes, written)
            sections.append(_section(rect, content[first:last], columns, color, pictured, scale))
    return sections


def margins_px(sections: Sequence[BandContent], width_px: int) -> tuple[int, int]:
    """The outermost edges that a fair part of the content reaches. What bleeds off the page is left out."""
    rows = [row for section in sections for row in section.rows]
    rows = [row for row in rows if row.left > 2 and row.right < width_px - 2 and row.width > 0.03 * width_px]
    if not rows:
        return 0, 0
    heights = np.sqrt([row.height for row in rows])
    left, right = (
        int(np.quantile(edges, 0.15, weights=heights, method="inverted_cdf"))
        for edges in ([row.left for row in rows], [width_px - row.right for row in rows])
    )
    # Ragged lines stop short of the margin that their page keeps.
    least = min(left, right)
    centred = sum(section.band.align == "center" for section in sections) > len(sections) / 2
    return (least, least) if centred or abs(left - right) < 0.03 * width_px else (left, right)


def _backgrounds(surface: Surface) -> list[Span]:
    """Parted where the colour steps at both sides of the page and along most of the way between."""
    height, width = surface.steps.shape
    if min(height, width) < MIN_BAND_PX:
        return [(0, height)]
    columns = np.ascontiguousarray(surface.rgb[:, np.linspace(0.004 * width, 0.985 * width, 96).astype(int)])
    jumps = strongest(cv2.absdiff(columns[1:], columns[:-1])).astype(np.int16)
    beside = np.pad(jumps, ((2, 2), (0, 0)))
    stepped = (jumps > FLAT_STEP) & (jumps > 2 * np.minimum(beside[:-4], beside[4:]))
    shares = stepped.mean(axis=1)
    at_sides = stepped[:, :2].all(axis=1) & stepped[:, -2:].all(axis=1) & (shares > 0.2)
    still = (beside[:-4, [0, -1]] + beside[4:, [0, -1]] == 0).all(axis=1)
    # A row of cards steps along most of the page too, but not at its sides.
    across = (shares > 0.85) & (stepped[:, 0] | stepped[:, -1])
    rows = np.flatnonzero(across | (at_sides & (still | (shares > 0.65)))) + 1
    cuts = [0]
    for row in rows[~_ruled(rows, columns, surface.scale)]:
        if min(row - cuts[-1], height - row) >= MIN_BAND_PX * surface.scale:
            cuts.append(int(row))
    return list(pairwise([*cuts, height]))


def _ruled(rows: NDArray[np.intp], columns: NDArray, scale: int) -> Mask:
    """Which rows are close-set rules on one background, as in a table or on squared paper."""
    above, below = (columns[np.clip(rows + step * scale, 0, len(columns) - 1)].astype(np.int16) for step in (-4, 3))
    is_rule = (np.abs(above - below).max(axis=2) <= FLAT_STEP).mean(axis=1) > 0.6
    rules = rows[is_rule]
    reaches = np.array([-SECTION_GAP_PX, -4, 4, SECTION_GAP_PX]) * scale
    far_above, near_above, near_below, far_below = np.searchsorted(rules, reaches[:, None] + rows)
    return is_rule & ((near_above > far_above) | (far_below > near_below))


def _background(rgb: NDArray) -> tuple[str, bool]:
    """The colour of a band's background, and whether it is a photograph or a gradient."""
    whole = sampled(rgb)
    sides = rgb[:: 1 + len(rgb) // 100, [0, -1]]
    side, side_share = commonest(sides)
    color, share = commonest(whole)
    if side_share > 0.8 or (share > 0.45 and (sides[1:] == sides[:-1]).mean() > 0.7):
        return to_hex(side if side_share > 0.8 else color), False
    return to_hex(np.median(whole, axis=(0, 1))), True


def _ink(steps: NDArray, scale: int) -> Mask:
    """Sharp marks, less the band's own edges and the side of a sidebar."""
    ink = steps > INK_STEP
    ink[: 3 * scale] = ink[-3 * scale :] = False
    ink[:, ink[:: 1 + len(ink) // 100].mean(axis=0) > 0.95] = False
    # A step marks one pixel beyond each edge.
    return cv2.erode(ink.view(np.uint8), np.ones((2, 2), np.uint8)) > 0


def _parts(content: Mask, scale: int) -> list[Span]:
    """Sections on one background are parted by their wide blank spaces."""
    cuts = [0]
    for (_, above), (below, _) in pairwise(open_runs(np.asarray(content.any(axis=1)))):
        middle = (above + below) // 2
        roomy = min(middle - cuts[-1], len(content) - middle) >= MIN_SECTION_PX * scale
        if below - above >= SECTION_GAP_PX * scale and roomy:
            cuts.append(middle)
    return list(pairwise([*cuts, len(content)]))


def _section(rect: Rect, content: Mask, columns: Columns, color: str, pictured: bool, scale: int) -> BandContent:
    spans = open_runs(np.asarray(content.any(axis=1)))
    filled = [np.asarray(content[top:bottom].any(axis=0)) for top, bottom in spans]
    rows = [
        Rect(int(across.argmax()), rect.top + top, len(across) - int(across[::-1].argmax()), rect.top + bottom)
        for (top, bottom), across in zip(spans, filled, strict=True)
    ]
    band = Band(
        box=rect.box,
        color=color,
        pictured=pictured,
        columns=columns.number,
        gutter_px=columns.gutter_px,
        padding_px=(spans[0][0], len(content) - spans[-1][1]) if spans else (0, 0),
        align=_align(rows, rect, scale),
    )
    return BandContent(band, rows)


def _align(rows: Sequence[Rect], band: Rect, scale: int) -> Align:
    votes: Counter[Align] = Counter(
        edge for one, other in pairwise(rows) if (edge := shared_edge(one, other, 5 * scale))
    )
    offset = (median_low(row.centre[0] for row in rows) - band.centre[0]) / band.width if rows else 0
    if offset < 0.1:
        del votes["right"]
    if votes:
        return votes.most_common(1)[0][0]
    return "center" if abs(offset) < 0.02 else "right" if offset > 0.2 else "left"


def spacing_rhythm(
    sections: Sequence[BandContent], panels: Sequence[Panel], scale: int
) -> tuple[int | None, list[int]]:
    """The base unit, and the gaps that recur.

    Only gaps between boxes speak for a unit: one beside writing includes the line's own leading.
    """
    least, most = (px * scale for px in GAP_RANGE_PX)
    exact = [gap for gap in _between(panels) if least <= gap <= most]
    seen = [round(below.top - above.bottom) for section in sections for above, below in pairwise(section.rows)]
    seen += [px for section in sections for px in section.band.padding_px]
    votes = Counter(exact * 2 + [gap for gap in seen if 2 * least <= gap <= most])
    gaps: list[int] = []
    for gap, count in votes.most_common():
        if count > 1 and all(abs(gap - other) > max(2 * scale, 0.15 * other) for other in gaps):
            gaps.append(gap)
    return _base_px(exact, scale), sorted(gaps[:MAX_GAPS])


def _between(panels: Sequence[Panel]) -> Iterator[int]:
    """From each box to the next that lines up with it, across and down."""
    edges = np.array([panel.rect for panel in panels]).reshape(-1, 4)
    for own in edges:
        for along, side in ((0, 1), (1, 0)):
            gaps = edges[np.abs(edges[:, side] - own[side]) <= 1, along] - own[along + 2]
            if (gaps > 0).any():
                yield round(gaps[gaps > 0].min())


def _base_px(gaps: Sequence[int], scale: int) -> int | None:
    """One gap fits some unit by chance, however often it recurs."""
    for unit in (px * scale for px in UNITS_PX):
        fitting = [gap for gap in gaps if gap % unit == 0]
        if len(set(fitting)) > 1 and len(fitting) >= max(3, 0.75 * len(gaps)):
            return unit
    return None
