"""Which of a screenshot's colours are its own: those of its buttons and links, before those of its bands."""

import math
from collections import defaultdict
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from ...briefs.color_math import contrast, distance
from ...briefs.models.still_layout import PageLayout
from ..color.chroma import is_chromatic
from ..color.palette import from_hex
from ..image.resize import Pixels
from .canvas import Mask
from .chroma_bleed import calm_fills, core_color, inks
from .flat_colors import FlatColors

# What the first use of each kind counts for. Further uses add by their logarithm.
_USE_WEIGHTS = {"button": 5.0, "outline": 2.5, "lettering": 2.5, "shape": 1.0, "band": 1.2}
_GREY_BUTTON_FACTOR = 0.4
_BUTTON_HEIGHTS_PX = (22, 84)
_LETTERS_IN_A_LINK = 12
_INK_STEPS = 12
_ECHO_DISTANCE = 8  # compression surrounds a colour with near copies of itself
_SURE_DISTANCE, _SAME_FILL_DISTANCE = 4, 2.5
_EARLY_FACTOR = 1.5  # for a button on the first screen
_RINGING_STEPS = 20  # of 255: how far compression moves a fill beside its label


def ranked_accents(flats: FlatColors, background: str, layout: PageLayout | None) -> list[tuple[str, float]]:
    """Colours with their claim to be the brand's, strongest first."""
    css_px = flats.step_px / (layout.scale if layout else 1)
    eligible = {
        color.hex: number
        for number, color in enumerate(flats.colors, 1)
        if is_chromatic(color.hex) or (color.fill_share and contrast(color.hex, background) >= 3)
    }
    if flats.lossy:
        fills = [color.hex for color in flats.colors if color.hex in eligible and color.fill_share]
        found = _lossy_uses(flats, [*fills, *filter(is_chromatic, calm_fills(flats))], css_px)
    else:
        found = {color: _uses(flats, flats.labels == number, css_px) for color, number in eligible.items()}
    # A button that is traced by its outline may have a gradient, or lie on a ground of its own hue.
    for shape in layout.shapes if layout else ():
        if shape.kind == "button" and (fill := shape.fill) and is_chromatic(fill):
            known = min(found, key=partial(distance, fill), default=fill)
            uses = found.setdefault(known if distance(known, fill) < _SAME_FILL_DISTANCE else fill, {})
            uses["button"] = max(uses.get("button", 0), _EARLY_FACTOR * shape.count)
    claims = []
    for color, uses in found.items():
        scores = {use: _USE_WEIGHTS[use] * (n if n < 1 else 1 + 0.35 * math.log(n)) for use, n in uses.items()}
        claim = sum(scores.values()) if is_chromatic(color) else _GREY_BUTTON_FACTOR * min(scores.get("button", 0), 7)
        if claim:
            claims.append((color, claim))
    return sorted(claims, key=lambda claim: -claim[1])


def has_button(flats: FlatColors) -> bool:
    filled = [(number, one) for number, one in enumerate(flats.colors, 1) if one.fill_share and is_chromatic(one.hex)]
    masks = (near(flats, one.hex) if flats.lossy else flats.labels == number for number, one in filled[:8])
    return any("button" in _uses(flats, mask, flats.step_px) for mask in masks)


def near(flats: FlatColors, color: str) -> Mask:
    """The pixels that may have had this colour before compression."""
    own = from_hex(color)
    return cv2.inRange(flats.rgb, own - _RINGING_STEPS, own + _RINGING_STEPS) > 0


def _lossy_uses(flats: FlatColors, fills: list[str], css_px: float) -> dict[str, dict[str, float]]:
    """Of colours that may be one, a button or band keeps its value best, then lettering, then a small shape."""
    found: dict[str, dict[str, float]] = {}
    even = {color.hex for color in flats.colors}
    for color in fills:
        if any(distance(color, larger) < _ECHO_DISTANCE for larger in found):
            continue
        painted = near(flats, color)
        if (core := core_color(flats, painted)) and (uses := _uses(flats, painted, css_px)):
            uses.pop("lettering", None)
            is_known = not is_chromatic(color) or (color in even and distance(core, color) < _SURE_DISTANCE)
            found[color if is_known else core] = uses
    for ink, letters in inks(flats, css_px):
        like = next((color for color in found if distance(color, ink) < _ECHO_DISTANCE), ink)
        uses = found.pop(like, defaultdict(float))
        is_sure = "lettering" in uses or "button" in uses or ("band" in uses and distance(like, ink) < _SURE_DISTANCE)
        uses["lettering"] += letters / _LETTERS_IN_A_LINK
        found[like if is_sure else ink] = uses
    return found


def _uses(flats: FlatColors, painted: Mask, css_px: float) -> dict[str, float]:
    mask = painted.view(np.uint8)
    uses: dict[str, float] = defaultdict(float)
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(outline)
        wide_px, high_px = width * css_px, height * css_px
        if high_px < 5:
            continue
        box = np.s_[top : top + height, left : left + width]
        filled = int(np.count_nonzero(mask[box])) / (width * height)
        is_button_sized = _BUTTON_HEIGHTS_PX[0] <= high_px <= _BUTTON_HEIGHTS_PX[1] and 1.4 * high_px <= wide_px < 640
        is_box = cv2.contourArea(outline) > 0.75 * width * height
        if is_button_sized and is_box and width < 0.97 * mask.shape[1] and _is_labelled(flats.gray[box], mask[box]):
            early = _EARLY_FACTOR if top * css_px < 900 else 1
            uses["button" if filled > 0.5 else "outline"] += early * min(1, high_px / 36) ** 2
        elif wide_px * high_px > 200 * 200 or width > 0.8 * mask.shape[1]:
            uses["band"] += filled * math.sqrt(wide_px * high_px) / 400
        elif high_px <= 24 and wide_px <= 24:
            around = flats.gray[max(0, top - 8) : top + height + 8, max(0, left - 8) : left + width + 8]
            if abs(np.median(around) - flats.gray[outline[0, 0, 1], outline[0, 0, 0]]) > _INK_STEPS:  # not noise
                uses["lettering"] += 1 / _LETTERS_IN_A_LINK
        else:
            uses["shape"] += min(1, filled * wide_px * high_px / 800)
    return uses


def _is_labelled(gray: Pixels, own: NDArray[np.integer]) -> bool:
    """Letters across its middle, with about as much room on either side, and an even margin above or below them."""
    height, width = gray.shape
    inset = height // 6
    middle = gray[height // 3 : -height // 3, inset : width - inset].astype(np.int16)
    edges = np.abs(np.diff(middle, axis=1)) > 20
    if np.count_nonzero(edges) < 6 * len(middle):
        return False
    columns = np.flatnonzero(edges.any(axis=0))
    is_centred = abs(columns[0] + columns[-1] - edges.shape[1]) < 0.3 * width
    return bool(is_centred and own[:, height // 2 : width - height // 2].mean(axis=1).max() > 0.95)
