"""The plain figures that a design is built from: discs, long rules and a keyline."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

import cv2
import numpy as np

from ...briefs.models.still_design import Disc
from ..color.palette import from_hex, to_hex, to_lab
from ..color.roles import Roles, strong_colors
from ..image.rect import Rect
from ..image.resize import Pixels
from ..numeric.runs import open_runs
from .canvas import Mask

_SAME_INK = 18  # CIE76
_LEAST_DISC_SHARE = 0.08  # of the shorter side: a bullet or an icon is less
_ROUND = 0.93  # of the enclosing circle that the hull covers; an octagon covers 0.90
_SOLID = 0.6  # words may be printed over it, where a letter O is mostly hole
_RULE_LENGTH, _RULE_THICKNESS, _RULE_STEP = 0.6, 0.012, 30  # shares of the side, and 8-bit levels
_KEYLINE_REACH = 0.09


def find_discs(rgb: Pixels, roles: Roles | None, written: Sequence[tuple[Rect, str]]) -> list[Disc]:
    """Largest first. `written` has each line's place in the pixels of `rgb`, and its colour."""
    lab, found = to_lab(rgb), list[Disc]()

    def like(color: str) -> Mask:
        return np.linalg.norm(lab - to_lab(from_hex(color)), axis=2) < _SAME_INK

    masks = [like(color) for color, _ in (roles.accents if roles else strong_colors(rgb))[:6]]
    for mask in masks + ([~like(roles.background)] if roles else []):
        for rect in _circles(mask):
            is_letter = any(rect.share_in(line) > 0.8 and rect.cut(like(ink)).mean() > 0.4 for line, ink in written)
            if not is_letter and not any(rect.share_in(Rect.of(*disc.box)) > 0.5 for disc in found):
                inside = rect.padded(-0.15 * rect.width, -0.15 * rect.height)
                color = to_hex(np.median(inside.cut(rgb).reshape(-1, 3), axis=0))
                found.append(Disc(box=rect.box, hex=color if inside.cut(like(color)).mean() > _SOLID else None))
    return sorted(found, key=lambda disc: -disc.box[2])


def _circles(mask: Mask) -> Iterator[Rect]:
    """As the mask stands, and with the cuts closed that overprinted lines leave."""
    whole = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    mended = cv2.morphologyEx(whole, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    outlines = (cv2.findContours(each, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0] for each in (whole, mended))
    for outline in chain(*outlines):
        rect = Rect.of(*cv2.boundingRect(outline))
        if min(rect.width, rect.height) >= _LEAST_DISC_SHARE * min(mask.shape):
            area = math.pi * cv2.minEnclosingCircle(outline)[1] ** 2
            if cv2.contourArea(cv2.convexHull(outline)) > _ROUND * area and rect.cut(mask).sum() > _SOLID * area:
                yield rect


def rules_across(gray: Pixels) -> list[float]:
    """How far down each thin line lies that runs most of the way across, as shares of the height."""
    height, width = gray.shape
    across = np.ones((round(_RULE_THICKNESS * max(gray.shape)) | 1, 1), np.uint8)
    along = np.ones((1, round(_RULE_LENGTH * width) | 1), np.uint8)
    ruled = np.zeros(height, bool)
    for operation in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT):
        # A line's ends are padded with nothing, so that one which merely touches the edge is not taken for long.
        thin = (cv2.morphologyEx(gray, operation, across) > _RULE_STEP).view(np.uint8)
        ruled |= cv2.erode(thin, along, borderValue=(0,)).any(axis=1)
    return [(top + bottom) / 2 / height for top, bottom in open_runs(ruled) if top and bottom < height]


def has_keyline(across: Sequence[float], down: Sequence[float]) -> bool:
    """A rule lies just inside each of the four edges."""
    return all(places and max(places[0], 1 - places[-1]) < _KEYLINE_REACH for places in (across, down))
