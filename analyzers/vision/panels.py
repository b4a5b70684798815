"""Finds the cards, pills and buttons of a designed frame, and how their edges are drawn."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from ...briefs.models.styling import CardFeature
from ..image.resize import Pixels, to_gray
from .encoder import Floats

# Sizes suit a still of 768 px. All were chosen by eye on contact sheets.
_EDGE_LEVELS = (3, 9, 32)  # a white card on off-white needs the first; a small button's lettering, the last
_EDGE_PX = 4  # by which an edge widens a shape, seen from the ground
_LEAST_SIDE_PX, _LEAST_AREA_PX, _MOST_SHARE = 10, 350, 0.7
_CARD_SIDE_PX, _CARD_SHARE = 30, 0.012
_ICON_PX = 130
_REACH_PX = 22  # of a shadow or a glow
_LUMA = (0.299, 0.587, 0.114)
_TILT_DEGREES = 2.5
_PHONE_SHAPES = (0.42, 0.54)  # width over height


@dataclass(frozen=True, eq=False)
class Panel:
    """An even fill with four straight sides and something on it."""

    left: int
    top: int
    width: int
    height: int
    fill: Floats
    """RGB."""
    radius_px: float = 0
    is_tilted: bool = False
    is_nested: bool = False

    @property
    def is_pill(self) -> bool:
        return self.radius_px > 0.33 * self.height and self.width > 2 * self.height

    def holds(self, other: "Panel") -> bool:
        x, y = other.left + other.width / 2, other.top + other.height / 2
        return 0 < x - self.left < self.width and 0 < y - self.top < self.height


def find_panels(rgb: Pixels) -> list[Panel]:
    """The largest first."""
    red, green, blue = cv2.split(cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))
    steps = np.maximum(np.maximum(red, green), blue)
    found: list[tuple[float, Panel]] = []
    for level in _EDGE_LEVELS:
        even = (steps < level).astype(np.uint8)
        even = even if level == _EDGE_LEVELS[-1] else cv2.erode(even, np.ones((2, 2), np.uint8))
        for outline in cv2.findContours(even, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            area = cv2.contourArea(outline, oriented=True) if len(outline) > 3 else 0
            # A busy panel has no even fill, but leaves a hole in the ground. A fill of about its size is more exact.
            if abs(area) > _LEAST_AREA_PX and (panel := _panel(rgb, outline, is_hole=area > 0)):
                found.append((panel.width * panel.height * (0.55 if area > 0 else 1), panel))
    distinct: list[Panel] = []
    for _, panel in sorted(found, key=lambda each: -each[0]):
        holders = [other for other in distinct if other.holds(panel)]
        if all(panel.width < 0.85 * other.width or panel.height < 0.5 * other.height for other in holders):
            distinct.append(replace(panel, is_nested=bool(holders)))
    return distinct


def _panel(rgb: Pixels, outline: NDArray, *, is_hole: bool) -> Panel | None:
    left, top, width, height = cv2.boundingRect(outline)
    rows, columns, _ = rgb.shape
    is_clear = min(left, top, columns - left - width, rows - top - height) > 3
    if not is_clear or min(width, height) < _LEAST_SIDE_PX or width * height > _MOST_SHARE * rows * columns:
        return None
    hull = cv2.convexHull(outline)
    area = cv2.contourArea(hull)
    if (solidity := cv2.contourArea(outline) / area) < (0.965 if is_hole else 0.88):
        return None
    step = 1 + min(width, height) // 70
    inside = rgb[top : top + height : step, left : left + width : step]
    mask = cv2.fillConvexPoly(np.zeros(inside.shape[:2], np.uint8), (hull - (left, top)) // step, (1,))
    colors = inside[
        cv2.erode(mask, np.ones((3, 3), np.uint8), iterations=2 + 2 * is_hole, borderValue=(0,)) > 0
    ].astype(np.float32)
    if not len(colors):
        return None
    fill = np.median(colors, axis=0)
    if not 0.001 < np.mean(np.abs(colors - fill).max(axis=1) > 30) < 0.7:  # a bare shape, or a picture
        return None
    from_ground = math.dist(fill, _ground(rgb))
    if is_hole and min(width, height) < 2 * _CARD_SIDE_PX and math.dist(fill, rgb[top - 2, left + width // 2]) < 40:
        return None  # a line of words
    if is_hole and min(width, height) < 2 * _CARD_SIDE_PX and width < 2 * height:
        return None  # a few heavy letters
    if from_ground < 30 and solidity < 0.95:  # a cell of a grid that words cross
        return None
    corners = hull[:, 0].astype(np.float32)
    box = [(x, y) for x in (left, left + width - 1) for y in (top, top + height - 1)]
    gaps_px = np.array([-cv2.pointPolygonTest(hull, corner, measureDist=True) for corner in box])
    missing = max((width - 1) * (height - 1) - area, 0)
    radius_px = min(float(np.sort(gaps_px)[1]) / (math.sqrt(2) - 1), math.sqrt(missing / (4 - math.pi)))
    # Upright, it lacks nothing of its box but four like corners and a ragged pixel along the sides.
    if np.ptp(gaps_px) < 2.5 + 0.1 * radius_px and missing < 1.3 * radius_px**2 + 1.5 * (width + height):
        if radius_px > 0.3 * min(width, height) and width < 2 * height:  # a disc or a letter
            return None
        inset = _EDGE_PX * is_hole
        return Panel(left + inset, top + inset, width - 2 * inset, height - 2 * inset, fill, radius_px - inset)
    return (
        Panel(left, top, width, height, fill, is_tilted=True)
        if from_ground > 30 and _is_tilted(corners, area)
        else None
    )


def _ground(rgb: Pixels) -> Floats:
    return np.median(rgb[::32, ::32].reshape(-1, 3), axis=0).astype(np.float32)


def _is_tilted(hull: Floats, area: float) -> bool:
    """Four sides fit it closely, and two that face each other both lean."""
    if len(hull) < 4:
        return False
    quad = cv2.approxPolyN(hull, 4).reshape(-1, 2)
    sides = np.roll(quad, -1, axis=0) - quad
    if len(quad) < 4 or area < 0.95 * cv2.contourArea(quad) or np.hypot(*sides.T).min() < _CARD_SIDE_PX:
        return False
    degrees = np.degrees(np.arctan2(sides[:, 1], sides[:, 0]))
    leans = np.abs((degrees + 45) % 90 - 45) > _TILT_DEGREES
    is_boxy = np.abs((degrees[:2] - degrees[2:]) % 360 - 180).max() < 20
    return bool(is_boxy and (leans[:2] & leans[2:]).any())


def cards_among(panels: list[Panel], rgb: Pixels) -> list[Panel]:
    """Without pills, icons, a phone's screen and what lies on another panel."""
    least_px = _CARD_SHARE * rgb.shape[0] * rgb.shape[1]
    return [
        panel
        for panel in panels
        if min(panel.width, panel.height) >= _CARD_SIDE_PX
        and panel.width * panel.height >= least_px
        and not (panel.is_pill or panel.is_nested)
        and not _PHONE_SHAPES[0] < panel.width / panel.height < _PHONE_SHAPES[1]
        and not (panel.width < _ICON_PX and abs(panel.width - panel.height) < 0.1 * panel.width)
    ]


def card_features(panels: list[Panel], rgb: Pixels) -> set[CardFeature]:
    """What half of the cards or more have, and whether there are pills or bubbles."""
    gray, cards = to_gray(rgb), cards_among(panels, rgb)
    each = [_edge_features(card, gray) for card in cards]
    found: set[CardFeature] = {one for own in each for one in own if 2 * sum(one in it for it in each) >= len(each)}
    if any(panel.is_pill and not panel.is_nested and _is_lettered(panel, rgb) for panel in panels):
        found.add("pills")
    stack = sorted(
        (panel for panel in panels if panel.radius_px > 3 and _is_lettered(panel, rgb)), key=lambda panel: panel.top
    )
    if any(_is_reply(first, second) for first, second in pairwise(stack)):
        found.add("bubbles")
    return found


def _is_lettered(panel: Panel, rgb: Pixels) -> bool:
    """Several strokes cross its middle."""
    middle = panel.top + panel.height // 2
    rows = to_gray(rgb[middle - 2 : middle + 3, panel.left + 3 : panel.left + panel.width - 3]).astype(np.int16)
    inked = np.abs(rows - panel.fill @ _LUMA) > 35
    return not panel.is_tilted and np.sum(inked[:, 1:] & ~inked[:, :-1], axis=1).max() >= 4


def _is_reply(first: Panel, second: Panel) -> bool:
    shifts_px = second.left - first.left, second.left + second.width - first.left - first.width
    return (
        0 < second.top - first.top - first.height < 1.5 * min(first.height, second.height)
        and min(first.width / first.height, second.width / second.height) > 2
        and max(first.height, second.height) < 3 * min(first.height, second.height)
        and (min(shifts_px) > 15 or max(shifts_px) < -15)
        and math.dist(first.fill, second.fill) > 25
    )


def _profiles(panel: Panel, gray: Pixels) -> Floats:
    """Luma on the way out through the top, bottom, left and right, from just inside."""
    out = np.arange(-1, _REACH_PX)
    across = slice(panel.left + panel.width // 4, panel.left + 3 * panel.width // 4, 2)
    down = slice(panel.top + panel.height // 4, panel.top + 3 * panel.height // 4, 2)
    ys = (panel.top - out, panel.top + panel.height - 1 + out)
    xs = (panel.left - out, panel.left + panel.width - 1 + out)
    strips = [gray[:, across].take(y, 0, mode="clip") for y in ys] + [gray[down].take(x, 1, mode="clip").T for x in xs]
    return np.array([np.median(strip, axis=1) for strip in strips], np.float32)


def _edge_features(card: Panel, gray: Pixels) -> set[CardFeature]:
    if card.is_tilted:
        return {"tilted"}
    sides = _profiles(card, gray)
    inner = np.full(4, card.fill @ _LUMA)
    rim, near, far = sides[:, :7], sides[:, 7], sides[:, -1]
    line = np.maximum(rim.max(axis=1) - np.maximum(inner, near), np.minimum(inner, near) - rim.min(axis=1))
    line -= 2 * np.abs(sides[:, 10] - near)  # a shadow is darkest at the rim too, but goes on fading
    halo = sides[:, 6] - far
    fades = np.abs(np.diff(sides[:, 6:])).max(axis=1) <= np.maximum(0.35 * np.abs(halo), 1)
    ink_px = np.sum(sides[:, :16] < np.minimum(inner, far)[:, None] - 90, axis=1)
    is_hard = min(ink_px[1] - ink_px[0], ink_px[3] - ink_px[2]) >= 2 and abs(far[0] - far[1]) < 20
    has: dict[CardFeature, bool] = {
        "rounded": card.radius_px >= 4.5,
        "outline": np.sort(line)[1] >= 9 and not is_hard,
        "hard_shadow": is_hard,
        "soft_shadow": halo[1] <= -5 and fades[1] and halo[1] < halo[0] - 1 and halo[2:].max() < 0,
        "glow": np.sum((halo >= 6) & fades) >= 3,
    }
    return {feature for feature, holds in has.items() if holds}


def lone_button(panels: list[Panel], rgb: Pixels) -> Panel | None:
    """One wide, low fill with a label, which stands out from the ground and has no like neighbours."""
    short_px = min(rgb.shape[:2])
    low = [panel for panel in panels if panel.height < 0.17 * short_px and 2 < panel.width / panel.height < 14]
    low = [panel for panel in low if _is_lettered(panel, rgb)]
    bold = [panel for panel in low if math.dist(panel.fill, _ground(rgb)) > 110]
    if len(bold) != 1 or bold[0].top < 0.45 * len(rgb):  # above the copy it is a badge
        return None
    return bold[0] if sum(0.75 < panel.height / bold[0].height < 1.3 for panel in low) <= 2 else None
