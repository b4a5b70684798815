"""Which patches are subject and which are sky, and the box round the subject."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from ...image.resize import resized
from ...vision.encoder import Encoding, Floats
from ...vision.heads import outputs, softmax
from ...vision.regions import Block, main_block
from ...vision.standout import unit_vectors, unlikeness
from .surface import SIDE_CELLS

Weights = Mapping[str, Floats]

_KINSHIP = 12  # how fast a patch's say in another's answer falls with their cosine distance


@dataclass(frozen=True)
class Maps:
    """Chances, of the picture squeezed to a square of SIDE_CELLS."""

    subject: Floats
    sky: Floats

    def box(self, least: float = 0.35) -> Block | None:
        """The default gave the truest sizes on photographs left out of the fit."""
        return main_block(self.subject + np.float32(0.5 - least))

    @property
    def box_doubt(self) -> float:
        """How far an edge of the box moves between a lax and a strict reading, as a share of the frame."""
        lax, strict = self.box(0.25), self.box(0.55)
        return float(np.abs(np.subtract(lax, strict)).max()) if lax and strict else 1


def read_maps(encoding: Encoding, weights: Weights) -> Maps:
    units = unit_vectors(encoding.patches).reshape(-1, encoding.patches.shape[-1])
    kin = softmax(_KINSHIP * units @ units.T)  # like patches share an answer, which fills holes and drops specks

    def spread(head: str, features: Floats) -> Floats:
        chances = softmax(outputs(head, features, weights))[..., 1]
        agreed = (chances + (kin @ chances.ravel()).reshape(chances.shape)) / 2
        return resized(agreed.astype(np.float32), (SIDE_CELLS, SIDE_CELLS), cv2.INTER_LINEAR)

    return Maps(spread("subject", patch_features(encoding)), spread("sky", encoding.patches))


def patch_features(encoding: Encoding) -> Floats:
    """Each patch, then how it stands to the whole picture and to each of its edges."""
    units = unit_vectors(encoding.patches)
    whole = units @ unit_vectors(np.stack([encoding.token, units.mean(axis=(0, 1))])).T
    edges = np.stack([unlikeness(units, edge) for edge in (units[:, 0], units[:, -1], units[0], units[-1])], -1)
    cues = np.dstack([whole, np.sort(edges[..., :2]), edges[..., 2:], edges[..., :3].min(axis=-1)])
    return np.dstack([encoding.patches, cues, cues - cues.mean(axis=(0, 1))])
