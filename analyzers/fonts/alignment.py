"""Finds which ink is which letter of the text that was read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..image.rect import Rect
from .index import ALPHABET, Floats, Index
from .pieces import Piece, joined, parted
from .shape import Shape, shape_of

STRANGE = 25.0
"""A blot this far from its letter in every probe face may be several letters, or part of one."""
WORTHLESS = 150.0
"""Ink this far from a letter is no evidence of it."""
_LONGEST_RUN, _MOST_RUNS = 4, 56


class Glyph(NamedTuple):
    place: int
    """In the text."""
    letter: int
    """In the alphabet."""
    shape: Shape


class _Run(NamedTuple):
    start: int
    end: int
    shape: Shape


class Aligner:
    """Holds every run of pieces that might be a glyph, and matches them to the letters in order."""

    def __init__(self, pieces: list[Piece], text: str, letters: Rect, index: Index) -> None:
        self._index, self._box = index, letters
        every = np.array([ALPHABET.find(char) for char in text])
        self._places = np.flatnonzero(every >= 0)
        self._letters = every[self._places]
        others = [0.55 if char.isalpha() and char < "\u2e80" else 0.3 if char < "\u2e80" else 1.0 for char in text]
        advances = np.where(every >= 0, index.usual_advances_em[every], others)
        self._expected_x = (letters.left + letters.width * (advances.cumsum() - advances / 2) / advances.sum())[
            self._places
        ]
        self._runs = [_Run(at, at + 1, shape_of(piece.ink, piece.left)) for at, piece in enumerate(pieces)]
        self._piece_count = len(pieces)
        gains = self._gains()
        self._probed = self._path(gains)
        self._blots = pieces
        self._sure = {at for at, letter in self._probed if gains[at, letter] > np.log(WORTHLESS / STRANGE)}
        self.is_plain = len(self._sure) >= 0.85 * len(self._letters)
        """Nearly every letter is one blot."""
        self.gain = sum(float(gains[pair]) for pair in self._probed) / len(self._letters)
        """How well the blots go with the letters, for each letter."""

    def glyphs(self, faces: NDArray[np.intp] | None = None) -> list[Glyph]:
        """The glyphs, supposing that the line is set in something like one of these faces, or else in any."""
        path = self._probed if faces is None else self._path(self._gains(faces))
        return [Glyph(int(self._places[at]), int(self._letters[at]), self._runs[run].shape) for run, at in path]

    def recut(self) -> None:
        """Also tries the blots that are like no letter in parts, and joined with their neighbours."""
        blots, sure, size = self._blots, self._sure, self._box.height
        pieces: list[Piece] = []
        loose: list[bool] = []
        runs: list[_Run] = []
        for at, blot in enumerate(blots):
            parts = [blot] if at in sure or blot.ink.shape[1] < 0.5 * size else parted(blot, size)
            runs.append(_Run(len(pieces), len(pieces) + len(parts), self._runs[at].shape))
            pieces += parts
            loose += [at not in sure] * len(parts)
        whole = {run[:2] for run in runs}
        for start in range(len(pieces)):
            for end in range(start + 1, min(start + _LONGEST_RUN, len(pieces)) + 1):
                last = pieces[end - 1]
                apart = end > start + 1 and last.left > pieces[end - 2].right + 0.08 * size
                if not loose[end - 1] or apart or last.right - pieces[start].left > 1.5 * size:
                    break
                if (start, end) not in whole and len(runs) < len(blots) + _MOST_RUNS:
                    glyph = joined(pieces[start:end])
                    if len(glyph.ink) > 0.3 * size:
                        runs.append(_Run(start, end, shape_of(glyph.ink, glyph.left)))
        self._runs, self._piece_count = sorted(runs, key=lambda run: run.end), len(pieces)
        self._probed = self._path(self._gains())

    def _gains(self, faces: NDArray[np.intp] | None = None) -> Floats:
        """(run, letter of the text): how well they go together."""
        vectors = np.array([run.shape.vector for run in self._runs])
        centres = np.array([run.shape.centre_x for run in self._runs])
        astray = ((centres[:, None] - self._expected_x) / (self._box.height + 0.03 * self._box.width)) ** 2
        nearest = np.full(astray.shape, np.inf, np.float32)
        for letter in set(self._letters.tolist()):
            own = self._letters == letter
            near = np.flatnonzero(astray[:, own].min(axis=1) < 4)
            nearest[np.ix_(near, own)] = self._index.distances(letter, vectors[near], faces).min(axis=1)[:, None]
        return (np.log(WORTHLESS) - np.log(nearest + 1) - 0.5 * astray).astype(np.float32)

    def _path(self, gains: Floats) -> list[tuple[int, int]]:
        """The pairs of a run and a letter, both in order, that gain the most."""
        best = np.zeros((self._piece_count + 1, len(self._letters) + 1), np.float32)
        ending: list[list[int]] = [[] for _ in best]
        for at, run in enumerate(self._runs):
            ending[run.end].append(at)
        for end in range(1, len(best)):
            row = best[end - 1].copy()
            for at in ending[end]:
                np.maximum(row[1:], best[self._runs[at].start, :-1] + gains[at], out=row[1:])
            best[end] = np.maximum.accumulate(row)
        path, end, count = [], self._piece_count, len(self._letters)
        while end and count:
            if best[end, count] == best[end - 1, count]:
                end -= 1
            elif best[end, count] == best[end, count - 1]:
                count -= 1
            else:
                count -= 1
                at = max(ending[end], key=lambda at: best[self._runs[at].start, count] + gains[at, count])
                path.append((at, count))
                end = self._runs[at].start
        return path[::-1]
