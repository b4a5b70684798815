"""The painted box round a piece."""

from itertools import pairwise

import numpy as np

from ....briefs.css_values import shadow_css, with_alpha
from ....briefs.models.site_pieces import Frame, Sides
from ... import css
from ...image.rect import Rect
from ..sections.parts import radius_of
from ..style.effects import Ramp, ramp_of, shadow_layers
from ..view import Element, View
from .tones import pixels_in
from .upright import upright

_SHOWN_LEVELS = 40  # of 255


def frame_of(element: Element, rect: Rect, view: View) -> Frame | None:
    """None if it paints nothing."""
    style, frame = element.style, Frame(box=upright(rect, element).box)
    if style["background-clip"] != "text":
        fill, ramp = css.color(style["background-color"]), ramp_of(style["background-image"])
        frame.fill = with_alpha(fill.hex, fill.alpha) if fill.alpha else None
        frame.gradient = ramp.written if ramp and _shows(ramp, rect, view) else None
    sides: list[Sides] = [side for side in ("top", "bottom", "left", "right") if line_of(element, side)]
    if sides and (line := line_of(element, sides[0])):
        frame.border_px, frame.border_color = line
        frame.border_sides = "all" if len(sides) >= 3 else "block" if sides == ["top", "bottom"] else sides[0]
    frame.shadow = shadow_css(shadow_layers(style["box-shadow"])) or None
    if not (frame.fill or frame.gradient or frame.border_px or frame.shadow):
        return None
    frame.radius_px = radius_of(element)
    return frame


def line_of(element: Element, side: str) -> tuple[float, str] | None:
    """The width and colour of one of its borders."""
    if not (width_px := css.px(element.style[f"border-{side}-width"])):
        return None
    color = css.color(element.style[f"border-{side}-color"])
    return (width_px, with_alpha(color.hex, color.alpha)) if color.alpha else None


def _shows(ramp: Ramp, rect: Rect, view: View) -> bool:
    """A gradient that something covers, all but its rim, is a border and no fill."""
    if (pixels := pixels_in(rect, view)) is None or max(stop.alpha for stop in ramp.stops) < 0.9:
        return True
    usual = css.Color(*np.median(pixels, axis=(0, 1)))
    stops = np.array([stop.over(usual)[:3] for stop in ramp.stops])
    along = np.concatenate([np.linspace(one, other, 8, endpoint=False)[1:] for one, other in pairwise(stops)])
    return bool(
        np.median(np.abs(along - usual[:3]).max(axis=1)) <= max(_SHOWN_LEVELS, 0.4 * np.ptp(stops, axis=0).max())
    )
