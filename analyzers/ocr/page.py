"""All the writing in a still picture, however tall."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...briefs.models.still_layout import Word
from ...briefs.models.words import Box
from ..image.rect import Rect
from ..image.resize import Pixels, fitted_size, shrunk, to_gray
from .detect import find_outlines
from .lookalikes import without_lookalikes
from .recognise import RecognisedLine, read_lines
from .spotter import PLAINLY, Spot, find_spots

SPOTTER_SIDE_PX = 1920
TILE_OVERLAP = 0.1
SAME_LINE = 0.6
"""An outline with this much of itself inside another is that line again."""


class PictureWords(NamedTuple):
    lines: list[Word]
    """From the top down."""
    unread: list[Box]
    """Writing that was seen but not read."""


def read_words(rgb: Pixels) -> PictureWords:
    """Reads all the writing in upright RGB of shape (height, width, 3).

    Tiles only say where to look. Lines are outlined and read in the whole picture, so a seam cuts none.
    """
    settled: list[RecognisedLine] = []
    nearby: list[RecognisedLine] = []
    for tile in _tiles(rgb):
        reach = tile.padded(tile.width / 2, tile.height / 2)
        settled += [reading for reading in nearby if not reading.rect.overlap(reach).area]
        nearby = [reading for reading in nearby if reading.rect.overlap(reach).area]
        for spot in _spots(rgb, tile):
            nearby = _with_spot(nearby, rgb, spot)
    readings = sorted(settled + nearby, key=lambda reading: (reading.rect.top, reading.rect.left))
    legible = [reading for reading in readings if reading.legible]
    unread = [reading.rect.box for reading in readings if reading.foreign]
    texts = without_lookalikes(legible, unread_lines=len(unread))
    read = list(zip(legible, texts, strict=True))
    unread += [reading.rect.box for reading, text in read if text != reading.text]
    return PictureWords(
        lines=[Word(**dict(replace(reading, text=text).as_line(len(rgb)))) for reading, text in read if text],
        unread=sorted(unread, key=lambda box: (box[1], box[0])),
    )


def _tiles(rgb: Pixels) -> Iterator[Rect]:
    """Overlapping pieces along the longer side. A picture of ordinary proportions is one piece."""
    height, width = rgb.shape[:2]
    short, long = sorted((height, width))
    length = long if long <= 2.4 * short else max(short, SPOTTER_SIDE_PX)
    overlap = round(TILE_OVERLAP * length)
    for start in range(0, max(1, long - overlap), length - overlap):
        end = min(long, start + length)
        yield Rect(0, start, width, end) if height > width else Rect(start, 0, end, height)


def _spots(rgb: Pixels, tile: Rect) -> list[Spot]:
    piece = tile.cut(rgb)
    gray = to_gray(shrunk(piece, fitted_size(piece.shape[1], len(piece), SPOTTER_SIDE_PX)))
    zoom = piece.shape[1] / gray.shape[1]
    return [
        replace(spot, rect=spot.rect.scaled(zoom).moved(tile.left, tile.top), letter_px=spot.letter_px * zoom)
        for spot in find_spots(gray)
    ]


def _with_spot(readings: list[RecognisedLine], rgb: Pixels, spot: Spot) -> list[RecognisedLine]:
    """The readings, with those of the lines at this spot that they lack."""
    for outline in find_outlines(rgb, spot.rect, spot.finest_px):
        rect = outline.rect
        if any(known.legible and rect.share_in(known.outline.rect) > SAME_LINE for known in readings):
            continue
        for new in read_lines(rgb, outline):
            parts = [known for known in readings if known.rect.share_in(new.outline.rect) > SAME_LINE]
            read_before = sum(len(part.key) for part in parts if part.legible)
            if len(new.key) > read_before if new.legible else spot.certainty >= PLAINLY and not parts:
                readings = [known for known in readings if not any(known is part for part in parts)] + [new]
    return readings
