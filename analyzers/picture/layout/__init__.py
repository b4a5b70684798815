"""The layout of a screenshot or a poster, from its pixels. Every length is in the picture's own pixels."""

from collections.abc import Sequence

import numpy as np

from ....briefs.models.still_layout import PageLayout, Word
from ...image.rect import Rect
from ...image.resize import Pixels
from ..canvas import Canvas
from .bands import find_sections, margins_px, spacing_rhythm
from .letters import Letters, measure_letters
from .levels import body_px, set_type, text_levels
from .mockups import find_mockups
from .shapes import alike, find_panels
from .surface import Surface

PHONE_WIDTHS_PX, DESKTOP_WIDTHS_PX = range(320, 441), range(1024, 2561)
PLAIN_WIDTHS_PX = (768, 800, 1024, 1200, 1280)
"""Common windows that are also two or three times a phone's width."""
WIDEST_PLAIN_PX, WIDE_MONITORS_PX = 2560, (3440, 3840)
"""Any other screen wider than the first has two pixels to a CSS pixel."""
USUAL_BODY_PX = 15
SLANTED_RATIO = 1.25
"""Of the height of a line's box to that of its letters."""


def layout_of(canvas: Canvas, genre: str, words: Sequence[Word]) -> PageLayout | None:
    """The layout of a screenshot or a poster. Other pictures have none."""
    return measure_layout(canvas.rgb, words) if genre in ("screenshot", "poster") else None


def measure_layout(rgb: Pixels, words: Sequence[Word] = ()) -> PageLayout:
    """Finds the bands, shapes, spacing and type levels of upright RGB of shape (height, width, 3).

    Sets each word's `level`, and its exact colour on a flat background.
    """
    # A slanting line is mostly writing in a photograph, and its box says nothing of its size.
    level = [word for word in words if word.box[3] <= SLANTED_RATIO * word.height_share * len(rgb) + 2] or words
    lines = [letters for word in level if (letters := measure_letters(rgb, word))]
    for line in lines:
        line.word.color = line.color
    surface = Surface.of(rgb, _scale(rgb, lines))
    written = [Rect.of(*word.box) for word in level if len(word.text) > 1]
    mockups = find_mockups(lines, rgb.shape, surface.scale)
    panels = find_panels(surface, written, mockups)
    pictures = [*mockups, *(panel.rect for panel in panels if panel.kind == "picture")]
    sections = find_sections(surface, panels, written, mockups)
    base_px, gaps_px = spacing_rhythm(sections, panels, surface.scale)
    return PageLayout(
        scale=surface.scale,
        bands=[section.band for section in sections],
        margins_px=margins_px(sections, rgb.shape[1]),
        base_px=base_px,
        gaps_px=gaps_px,
        shapes=alike(panels, surface.scale),
        levels=text_levels(set_type(lines, pictures, surface.scale), rgb.shape[1], surface.scale),
    )


def _scale(rgb: Pixels, lines: Sequence[Letters]) -> int:
    height, width = rgb.shape[:2]
    phones = [scale for scale in (2, 3) if round(width / scale) in PHONE_WIDTHS_PX and height > 1.6 * width]
    desktops = [2] if round(width / 2) in DESKTOP_WIDTHS_PX else []
    if desktops and width > WIDEST_PLAIN_PX and width not in WIDE_MONITORS_PX:
        return 2
    if desktops and len(lines) >= 6:
        # The small writing in a mock-up may outnumber the page's own.
        return 2 if np.quantile([line.size_px for line in lines], 0.7) > 1.4 * USUAL_BODY_PX else 1
    if len(lines) >= 6:
        body = body_px(lines)
        return min([1, *phones], key=lambda scale: abs(np.log(body / scale / USUAL_BODY_PX)))
    return 1 if width in PLAIN_WIDTHS_PX else [*phones, *desktops, 1][0]
