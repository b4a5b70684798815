"""Buttons, cards and pictures: boxes with straight sides and, perhaps, round corners."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Literal

import cv2
import numpy as np

from ....briefs.color_math import distance as color_distance
from ....briefs.models.still_layout import Shape
from ....briefs.phrasing import PILL_PX
from ...color.palette import to_hex
from ...image.rect import Rect
from ...image.resize import resized
from .mockups import is_within
from .outlines import Edges, Outline, lying_outlines, standing_outlines
from .surface import FLAT_STEP, INK_STEP, Surface, commonest, sampled

Kind = Literal["button", "card", "picture"]
SHAPES_OF_A_KIND = 3
# In CSS pixels.
BUTTON_HEIGHTS_PX, MIN_BUTTON_SIDE_PX, MIN_CARD_PX, MIN_CARD_SIDE_PX = (24, 80), 20, (110, 80), 40
SAME_RADIUS_PX = 2
PILL_SHARE = 0.43
"""Of its height. A rounder end cannot be told from a half circle."""


@dataclass(frozen=True)
class Panel:
    kind: Kind
    rect: Rect
    fill: str | None
    radius_px: float
    is_outlined: bool = False


def find_panels(surface: Surface, written: Sequence[Rect], mockups: Sequence[Rect]) -> list[Panel]:
    """Finds the boxes on a page: buttons, cards and pictures. They are traced at one pixel to a CSS pixel."""
    scale = surface.scale
    height, width = (max(1, side // scale) for side in surface.steps.shape)
    page = (
        surface
        if scale == 1
        else Surface.of(resized(surface.rgb[: height * scale, : width * scale], (width, height)), 1)
    )
    lines = [rect.scaled(1 / scale) for rect in written]
    edges = Edges.of(page.rgb)
    # The stems of large letters face each other too.
    lying = lying_outlines(edges, BUTTON_HEIGHTS_PX, MIN_BUTTON_SIDE_PX, lines)
    standing = standing_outlines(edges, (MIN_CARD_PX[0], width), MIN_CARD_SIDE_PX, lines)
    buttons, cards = (_button(page, each) for each in lying), (_card(page, each, lines) for each in standing)
    found: list[Panel] = []
    for panel in filter(None, (*buttons, *cards)):
        cuts_writing = any(0.15 < line.share_in(panel.rect) < 0.85 for line in lines)
        if not cuts_writing and not any(_same_place(panel.rect, known.rect) for known in found):
            found.append(panel)
    drawn = [rect.scaled(1 / scale) for rect in mockups]
    framed = (panel for panel in found if any(_frames(panel.rect, rect) for rect in drawn))
    frames = [replace(panel, kind="picture", fill=None) for panel in framed]
    found = frames + [panel for panel in found if not is_within(panel.rect, drawn + [each.rect for each in frames])]
    pictures = [panel.rect for panel in found if panel.kind == "picture"]
    return [
        replace(panel, rect=panel.rect.scaled(scale), radius_px=min(PILL_PX, panel.radius_px * scale))
        for panel in found
        if not any(rect is not panel.rect and panel.rect.share_in(rect) > 0.95 for rect in pictures)
    ]


def alike(panels: Sequence[Panel], scale: int) -> list[Shape]:
    """Groups panels that look alike. Within a kind, those with its commonest corners come first."""
    shapes = []
    for kind in ("button", "card", "picture"):
        own = sorted((panel for panel in panels if panel.kind == kind), key=lambda panel: panel.rect[1::-1])
        of_kind = []
        while own and len(of_kind) < SHAPES_OF_A_KIND:
            leader = max(own, key=lambda panel: sum(_same_corners(panel, other, scale) for other in own))
            cornered = [panel for panel in own if _same_corners(leader, panel, scale)]
            own = [panel for panel in own if panel not in cornered]
            radius_px = round(median(panel.radius_px for panel in cornered) / scale) * scale
            of_kind += [
                Shape(
                    kind=kind,
                    box=group[0].rect.box,
                    count=len(group),
                    fill=group[0].fill,
                    radius_px=min(PILL_PX, radius_px),
                    is_outlined=group[0].is_outlined,
                )
                for group in _by_look(cornered, scale)
            ]
        shapes += of_kind[:SHAPES_OF_A_KIND]
    return shapes


def _by_look(panels: Sequence[Panel], scale: int) -> list[list[Panel]]:
    """Commonest first."""
    groups: list[list[Panel]] = []
    for panel in panels:
        if group := next((group for group in groups if _look_alike(group[0], panel, scale)), None):
            group.append(panel)
        else:
            groups.append([panel])
    return sorted(groups, key=len, reverse=True)


def _same_corners(one: Panel, other: Panel, scale: int) -> bool:
    return abs(one.radius_px - other.radius_px) <= SAME_RADIUS_PX * scale


def _look_alike(one: Panel, other: Panel, scale: int) -> bool:
    """A button's width follows its label, and a card's height its content."""
    apart_px = one.rect.height - other.rect.height if one.kind == "button" else one.rect.width - other.rect.width
    same_fill = color_distance(one.fill, other.fill) < 2 if one.fill and other.fill else one.fill == other.fill
    return same_fill and abs(apart_px) <= 3 * scale


def _frames(rect: Rect, mockup: Rect) -> bool:
    return mockup.share_in(rect) > 0.7 and rect.share_in(mockup) > 0.3


def _same_place(one: Rect, other: Rect) -> bool:
    return one.overlap(other).area > 0.75 * one.union(other).area


def _button(page: Surface, outline: Outline) -> Panel | None:
    """A button's label is in its middle with room all round; a field's is to one side."""
    rect = outline.rect
    if not (outline.is_closed and 1.3 * rect.height < rect.width < 14 * rect.height):
        return None
    inner = rect.padded(-5 - 0.12 * rect.height, -0.2 * rect.height)
    ink = inner.cut(page.steps) > 2 * INK_STEP
    left, _, across, down = cv2.boundingRect(ink.view(np.uint8))
    is_centred = abs(2 * left + across - inner.width) < 0.15 * rect.width
    rim = Rect(rect.left + rect.height / 2, rect.top + 0.12 * rect.height, rect.right - rect.height / 2, inner.top)
    if not (is_centred and across > 1.5 * down > 7 and (rim.cut(page.steps) > INK_STEP).mean() < 0.15):
        return None
    body = rect.padded(-0.25 * rect.height, -3)
    calm = body.cut(page.rgb)[body.cut(page.steps) <= INK_STEP // 2]
    fill = to_hex(np.median(calm, axis=0)) if len(calm) else None
    above = rect._replace(top=rect.top - 6, bottom=rect.top - 3).cut(page.rgb).reshape(-1, 3)
    is_outlined = fill is not None and color_distance(fill, to_hex(np.median(above, axis=0))) < 1
    radius_px = PILL_PX if outline.radius_px > PILL_SHARE * rect.height else outline.radius_px
    return Panel("button", rect, fill, radius_px, is_outlined)


def _card(page: Surface, outline: Outline, lines: Sequence[Rect]) -> Panel | None:
    """A card has writing on an even fill. One with a single end counts only if that is round, as a gap's is not."""
    rect = outline.rect
    if rect.height < MIN_CARD_PX[1] or not (outline.is_closed or outline.radius_px >= 3):
        return None
    # Windows and walls in a photograph have straight sides too, but no plain ground beside them.
    sides = (rect._replace(left=x - 2, right=x + 2) for x in (rect.left - 7, rect.right + 7))
    if min((side.cut(page.steps) > 2 * FLAT_STEP).mean() for side in sides) > 0.25:
        return None
    fill, evenness = commonest(sampled(rect.cut(page.rgb)))
    steps = sampled(rect.padded(-5, -5).cut(page.steps), 96)
    is_written = any(line.share_in(rect) > 0.9 for line in lines) if lines else (steps > INK_STEP).any()
    is_pictured = evenness < 0.3 and (steps > FLAT_STEP).mean() > 0.25
    if is_written and not (is_pictured and evenness < 0.1):
        return Panel("card", rect, to_hex(fill) if evenness > 0.3 else None, outline.radius_px)
    return Panel("picture", rect, None, outline.radius_px) if (steps > INK_STEP // 2).mean() > 0.05 else None
