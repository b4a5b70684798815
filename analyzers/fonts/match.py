"""How far one line's glyphs are from those of every face."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ..image.rect import Rect
from ..image.resize import Pixels, resized
from .alignment import WORTHLESS, Aligner, Glyph
from .coverage import coverages
from .index import ALPHABET, LEAST_SPREAD_EM, PLACE_STEP_EM, SPREAD_STEP, Floats, Index
from .lettering import Lettering
from .pieces import Piece, pieces_of

WORKING_LETTER_PX = 40
"""Smaller letters are enlarged, which opens the gaps between them."""
FLOOR = 0.5
"""Distances under this are all noise."""
HEIGHT_NOISE, HEIGHT_WEIGHT = 0.02, 0.15
NO_MATCH = 4.0
"""Ink that fits no better than this is not the text that was read."""
GOOD_GAIN = 2.9
"""No other way of finding the letters is tried after one that fits this well."""
CLEARLY_BETTER = 0.2
_SHORTLIST, _MOST_CHARACTERS = 24, 20


class Match(NamedTuple):
    misfits: Floats
    """For each face, the mean over the glyphs of the logarithm of their distance."""
    found_share: float
    """Of the text's letters and digits."""
    letter_px: float
    places: NDArray[np.intp]
    """Each glyph's place in the text. The fields below are also by glyph."""
    alphabet: NDArray[np.intp]
    centres_px: Floats
    spreads_px: Floats

    @property
    def variety(self) -> int:
        """How many different letters were found."""
        return len(set(self.alphabet.tolist()))

    @property
    def whole_misfit(self) -> float:
        """Of the best face, counting the letters that were not found."""
        return self.found_share * float(self.misfits.min()) + (1 - self.found_share) * float(np.log(WORTHLESS))

    def size_px(self, face: int, index: Index) -> float:
        spreads_em = LEAST_SPREAD_EM * np.exp(index.spreads[self.alphabet, face] * SPREAD_STEP)
        return float(np.median(self.spreads_px / spreads_em))

    def tracking_em(self, face: int, index: Index) -> float | None:
        """The median of what neighbours stand further apart than the face sets them; the median ignores kerning."""
        advances, centres = (table[self.alphabet, face] * PLACE_STEP_EM for table in (index.advances, index.centres))
        extra = np.diff(self.centres_px) / self.size_px(face, index) - advances[:-1] - np.diff(centres)
        extra = extra[np.diff(self.places) == 1]
        return float(np.median(extra)) if len(extra) >= 3 else None


def match_line(lettering: Lettering, text: str, color: str, index: Index) -> Match | None:
    """None if no letter or digit of the Latin alphabet is found."""
    rgb, box = lettering.rgb(), lettering.letters
    if len(text) > _MOST_CHARACTERS:
        # The start of a long line tells as much as all of it.
        box = box._replace(right=box.left + box.width * _MOST_CHARACTERS / len(text))
        rgb, text = rgb[:, : round(box.right + box.height)], text[:_MOST_CHARACTERS]
    count = sum(char in ALPHABET for char in text)
    if not count:
        return None
    rgb, box = enlarged(rgb, box)
    aligners = []
    for pieces in _likeliest_pieces(rgb, box, color, count):
        aligners.append(Aligner(pieces, text, box, index))
        if aligners[-1].is_plain and aligners[-1].gain > GOOD_GAIN:
            break
    if not aligners:
        return None
    # Cutting blots into letters is the dearest step, so it is done once.
    aligner = aligners[-1] if aligners[-1].gain > aligners[0].gain + CLEARLY_BETTER else aligners[0]
    if not aligner.is_plain:
        aligner.recut()
    if not (glyphs := aligner.glyphs()):
        return None
    misfits = _misfits(glyphs, index)
    if not aligner.is_plain:
        again = aligner.glyphs(np.argpartition(misfits, _SHORTLIST)[:_SHORTLIST])
        if again and [glyph.shape.centre_x for glyph in again] != [glyph.shape.centre_x for glyph in glyphs]:
            glyphs, misfits = again, _misfits(again, index)
    places, alphabet, shapes = zip(*glyphs, strict=True)
    sizes = np.array([shape[1:] for shape in shapes], np.float32) * (lettering.letter_px / box.height)
    match = Match(misfits, len(glyphs) / count, lettering.letter_px, np.array(places), np.array(alphabet), *sizes.T)
    return match if match.whole_misfit < NO_MATCH else None


def _likeliest_pieces(rgb: Pixels, box: Rect, color: str, count: int) -> Iterator[list[Piece]]:
    """Matching is dear, so of the ways to find the letters only two are tried: those that best fill the line."""

    def lack(pieces: list[Piece]) -> float:
        tall = [piece.ink.shape[1] for piece in pieces if len(piece.ink) > 0.4 * box.height]
        # Too few blots may be a joined script, so that counts for less than too many.
        excess = np.log((len(tall) + 0.5) / (count + 0.5))
        unfilled = abs(np.log((sum(tall) + 1) / (0.85 * box.width)))
        # Letters are solid, while their shadows and outlines are mostly edge.
        inks = [piece.ink for piece in pieces]
        soft = 1 - sum(float((ink * ink).sum()) for ink in inks) / sum(float(ink.sum()) for ink in inks)
        return max(excess, -0.25 * excess) + unfilled + 2 * max(0, soft - 0.1)

    ways = filter(None, (pieces_of(coverage, box) for coverage in coverages(rgb, box, color)))
    first = list(islice(ways, 1))
    if first and lack(first[0]) < 0.5:
        yield first[0]
        yield from sorted(ways, key=lack)[:1]
    else:
        yield from sorted([*first, *ways], key=lack)[:2]


def enlarged(rgb: Pixels, letters: Rect) -> tuple[Pixels, Rect]:
    zoom = WORKING_LETTER_PX / letters.height
    if zoom <= 1:
        return rgb, letters
    return resized(rgb, (round(rgb.shape[1] * zoom), round(len(rgb) * zoom)), cv2.INTER_CUBIC), letters.scaled(zoom)


def _misfits(glyphs: list[Glyph], index: Index) -> Floats:
    alphabet = np.array([glyph.letter for glyph in glyphs])
    vectors = np.array([glyph.shape.vector for glyph in glyphs])
    distances = np.empty((len(glyphs), len(index.weight)), np.float32)
    for letter in set(alphabet.tolist()):
        distances[alphabet == letter] = index.distances(letter, vectors[alphabet == letter], slice(None))
    # A glyph that is like no face is damaged or misread, and a letter's repeats say little that is new.
    weights = 1 / (distances.min(axis=1) + 3) / np.sqrt(np.bincount(alphabet)[alphabet], dtype=np.float32)
    weights /= weights.sum()
    # In the true face all letters give one font size, which checks the height of small letters against tall ones.
    spreads = np.log(np.array([glyph.shape.spread_y for glyph in glyphs], np.float32))
    sizes = spreads[:, None] - index.spreads[alphabet] * np.float32(SPREAD_STEP)
    distances += HEIGHT_WEIGHT * np.minimum(((sizes - weights @ sizes) / HEIGHT_NOISE) ** 2, 60)
    return weights @ np.log(distances + FLOOR)
