"""The glyphs of the open typefaces, as training/fonts measured them."""

import json
import string
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...briefs.models.font import FaceClass

INDEX_FILE = Path(__file__).with_name("index.npz")
ALPHABET = string.ascii_letters + string.digits
SPREAD_STEP, PLACE_STEP_EM = 1 / 128, 1 / 150
"""The units of the 8-bit metrics: of the logarithm of a glyph's spread, and of advances and centres."""
LEAST_SPREAD_EM = 0.06

Floats = NDArray[np.float32]


class Family(NamedTuple):
    name: str
    face_class: FaceClass
    style: str
    licence: str


@dataclass(frozen=True)
class Index:
    """A face is one family at one weight, slant and optical size. A family's faces lie together."""

    families: list[Family]
    family_of: NDArray[np.intp]
    weight: NDArray[np.int16]
    italic: NDArray[np.bool_]
    log_prior: Floats
    """How often each face is met."""
    probes: NDArray[np.intp]
    """A few faces of every kind: enough to tell which letter a glyph is."""
    projection: Floats
    """(letter, shape, axis): to the axes that part faces best, in units of the noise of video."""
    origin: Floats
    codes: NDArray[np.int8]
    """(letter, face, axis), in units of `step`."""
    step: Floats
    spreads: NDArray[np.uint8]
    """(letter, face), as are `advances` and `centres`."""
    advances: NDArray[np.uint8]
    centres: NDArray[np.uint8]
    gate: Floats
    """A logistic regression for "the closest family is the true one": three weights and a bias."""

    @cached_property
    def first_faces(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.diff(self.family_of, prepend=-1))

    @cached_property
    def usual_advances_em(self) -> Floats:
        return (self.advances @ np.exp(self.log_prior) * PLACE_STEP_EM).astype(np.float32)

    @cached_property
    def _unpacked(self) -> dict[int, tuple[Floats, Floats]]:
        return {}

    def relative_height(self, face: int) -> float:
        """Of its letters at one font size, beside those of the most used face."""
        usual = self.spreads[:, self.log_prior.argmax()].mean()
        return float(np.exp((self.spreads[:, face].mean() - usual) * SPREAD_STEP))

    def distances(self, letter: int, vectors: Floats, faces: NDArray[np.intp] | slice | None = None) -> Floats:
        """From each shape to this letter of these faces, or else of the probes.

        A distance is a mean square, which is about 1 for the true face.
        """
        if letter not in self._unpacked:
            glyphs = self.codes[letter] * self.step[letter]
            table = (np.vstack([-2 * glyphs.T, (glyphs * glyphs).sum(axis=1)]) / glyphs.shape[1]).astype(np.float32)
            self._unpacked[letter] = table, np.ascontiguousarray(table[:, self.probes])
        table, probes = self._unpacked[letter]
        table = probes if faces is None else table[:, faces]
        seen = vectors @ self.projection[letter] - self.origin[letter]
        return seen @ table[:-1] + table[-1] + (seen * seen).sum(axis=1, keepdims=True) / np.float32(seen.shape[1])


@cache
def load_index() -> Index:
    with np.load(INDEX_FILE) as stored:
        return index_of(dict(stored))


def index_of(stored: dict[str, NDArray]) -> Index:
    arrays = dict(stored)
    families = [Family(*row) for row in json.loads(arrays.pop("families").tobytes())]
    projection = arrays.pop("projection") * arrays.pop("projection_step")
    return Index(families=families, projection=projection, **arrays)
