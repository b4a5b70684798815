"""What kind of picture it is, which decides what is worth measuring."""

from collections.abc import Sequence
from typing import Literal, get_args

import cv2
import numpy as np

from ...briefs.models.content import Medium
from ...briefs.models.still_layout import Word
from ..vision.encoder import Floats
from ..vision.naming import chance_of, contrast_scores
from .accents import has_button
from .canvas import Canvas
from .flat_colors import FlatColors

Genre = Literal["photograph", "illustration", "screenshot", "poster"]
_PIXEL_ODDS, _UNLETTERED_ODDS = 3, 0.15
_FLAT_SHARE = 0.25
_SCREEN_LINES = 4
_SMALL_TEXT_SHARE = 0.035  # of the longer side of a screen: interface text is under it, a poster's is mostly over
_POSTER_TEXT_SHARE = 0.04
_POSTER_TEXT_AREA = 0.05  # a photograph with fewer words on it than this is only captioned


def genre_of(
    canvas: Canvas,
    flats: FlatColors,
    words: Sequence[Word],
    drawn: bool = False,
    embedding: Floats | None = None,
    medium: Medium | None = None,
) -> Genre:
    """The pixels' verdict, unless the naming model is sure of another. `drawn` is for vector art."""
    own = _by_pixels(canvas, flats, words, drawn)
    if embedding is None or drawn or canvas.transparent_share >= 0.3 or len(flats.colors) == 1 == flats.fill_share:
        return own
    scores = contrast_scores(embedding, "form")
    odds = {genre: chance_of(scores.get(("form", genre), -9)) for genre in get_args(Genre)}
    odds[own] = _PIXEL_ODDS * odds[own] + 0.02
    written_share = sum(word.box[2] * word.box[3] for word in words) / canvas.rgb[..., 0].size
    is_window = own == "screenshot" and len(words) >= 3 * _SCREEN_LINES and canvas.rgb.shape[1] > len(canvas.rgb)
    if not words:
        odds["poster"] *= _UNLETTERED_ODDS
    elif any(word.height_share > _POSTER_TEXT_SHARE for word in words) and not is_window:
        odds["poster"] *= _PIXEL_ODDS
    if len(words) < _SCREEN_LINES:
        odds["screenshot"] *= _UNLETTERED_ODDS
    if written_share > _POSTER_TEXT_AREA or (words and own != "photograph"):  # type makes a poster of a picture
        odds["poster"] += odds.pop("illustration") + 0.5 * odds["photograph"]
    elif medium == "filmed":  # a dark room is flat too, and a clean photograph passes for a render
        odds["photograph"] += odds.pop("illustration")
    return max(odds, key=lambda genre: odds[genre])


def _by_pixels(canvas: Canvas, flats: FlatColors, words: Sequence[Word], drawn: bool) -> Genre:
    """From how flat the colours are and how the words are set."""
    height, width = canvas.rgb.shape[:2]
    side_px = max(width, min(height, 2 * width))
    heights_px = [word.box[3] for word in words] or _line_heights_px(flats)
    small = sum(line_px < _SMALL_TEXT_SHARE * side_px for line_px in heights_px)
    large = sum(line_px > _POSTER_TEXT_SHARE * side_px for line_px in heights_px)
    is_flat = drawn or flats.fill_share > _FLAT_SHARE
    # Signs in a photograph are lit unevenly; words that were set on it have one exact colour.
    typeset = is_flat or sum(_is_set(word, flats) for word in words) > len(words) / 2
    if canvas.transparent_share < 0.3:
        is_sheet = 1.2 < height / width < 1.55 and small < 15  # the shape of paper, with few words
        if typeset and small >= (_SCREEN_LINES if is_flat else 2 * _SCREEN_LINES) and not (is_sheet and large):
            return "screenshot"
        if not (is_sheet or drawn) and width >= 320 and has_button(flats):
            return "screenshot"
        written_share = sum(word.box[2] * word.box[3] for word in words) / (width * height)
        if typeset and large and (is_flat or written_share > _POSTER_TEXT_AREA):
            return "poster"
        if is_flat and small > 1 and not drawn:
            return "screenshot"
    # A photograph may have a blown sky, black bars or a cut-out background, but what is left of it is not flat.
    beside_background = flats.fill_share - max((color.fill_share for color in flats.colors), default=0)
    is_art = is_flat and (flats.pictured_share < 0.1 or beside_background > 0.3 * flats.pictured_share)
    return "illustration" if drawn or is_art else "photograph"


def _is_set(word: Word, flats: FlatColors) -> bool:
    left, top, width, height = (side // flats.step_px for side in word.box)
    inside = flats.labels[top : top + height, left : left + width]
    return int(np.count_nonzero(inside)) > 0.06 * inside.size


def _line_heights_px(flats: FlatColors) -> list[int]:
    """Runs of strokes on an even background, which stand in for the words where those were not read."""
    if flats.fill_share < _FLAT_SHARE:
        return []
    strokes = (cv2.absdiff(flats.gray, np.roll(flats.gray, 1, axis=1)) > 40) & ~flats.pictured
    joined = cv2.morphologyEx(strokes.view(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 15), np.uint8))
    _, _, widths, heights, areas = cv2.connectedComponentsWithStats(joined)[2][1:].T
    is_line = (heights >= 7) & (widths > 3 * heights) & (areas > 0.45 * widths * heights)
    return (heights[is_line] * flats.step_px).tolist()
