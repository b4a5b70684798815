"""How likely each thing is that a brief could say of a picture's framing. training/composition fits the heads."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from ...image.resize import resized
from ...vision.encoder import Floats
from ...vision.heads import gist, outputs, softmax, summary
from ...vision.scene import Scene
from ...vision.standout import unit_vectors
from .maps import Maps, Weights
from .surface import SIDE_CELLS, Surface, mirror_likeness

Side = Literal["left", "right", "top", "bottom"]

WEIGHTS_PATH = Path(__file__).with_name("heads.npz")
SHOWS = ("one", "several", "none", "mixed")
_STRIP = round(0.3 * SIDE_CELLS)
STRIPS: dict[Side, tuple[slice, slice]] = {
    "left": np.s_[:, :_STRIP],
    "right": np.s_[:, -_STRIP:],
    "top": np.s_[:_STRIP, :],
    "bottom": np.s_[-_STRIP:, :],
}


@dataclass(frozen=True)
class Evidence:
    scene: Scene
    surface: Surface
    maps: Maps

    def chances(self, head: str, weights: Weights) -> Floats:
        """For `shows`, in the order of SHOWS. For `empty`, no and yes for each of STRIPS. For the rest, no and yes."""
        return softmax(outputs(head, FEATURES[head](self), weights))


def _shows(seen: Evidence) -> Floats:
    """The whole picture and its subject, then the subject's shape, and what the content heads count."""
    scene, subject = seen.scene, seen.maps.subject
    patches = scene.encoding.patches
    cover = resized(subject, (patches.shape[1], patches.shape[0])) + 1e-3
    own = np.tensordot(cover, patches, 2) / cover.sum()
    cues = [subject.max(), subject.mean(), np.minimum(subject, 1 - subject).mean(), seen.maps.box_doubt]
    for least in (0.5, 0.75):
        areas = np.asarray(cv2.connectedComponentsWithStats((subject > least).view(np.uint8))[2])[1:, 4]
        cues += [areas.max(initial=0) / max(areas.sum(), 1), np.log1p(len(areas))]
    box = seen.maps.box()
    cues += [box.right - box.left, box.bottom - box.top, subject.mean() / max(box.share, 0.01)] if box else [0, 0, 0]
    cues += [len(scene.faces) == 1, len(scene.faces) > 1, *_repetition(unit_vectors(patches), cover)]
    return np.concatenate([gist(scene.encoding), own, cues], dtype=np.float32)


def _repetition(units: Floats, cover: Floats) -> list[float]:
    """How like each patch of the subject is to the likest one that is some way off: a repeated thing has twins."""
    places = np.indices(cover.shape).reshape(2, -1).T
    apart, flat = np.linalg.norm(places[:, None] - places, axis=-1), units.reshape(len(places), -1)
    likeness, weights = flat @ flat.T, cover.ravel() ** 2
    near, far, distant = (
        float(np.average((likeness * (apart > reach)).max(axis=1), weights=weights)) for reach in (0, 2.5, 5)
    )
    return [near - far, near - distant, float(weights @ likeness @ weights / weights.sum() ** 2)]


def _empty(seen: Evidence) -> Floats:
    surface, maps = seen.surface, seen.maps
    fields = surface.plain, surface.sharp, maps.subject, maps.sky
    return np.array(
        [
            [
                *(field[strip].mean() for field in fields),
                *np.log(np.percentile(surface.detail[strip], (50, 75, 90, 97)) + 0.3),
                np.log(surface.lab[strip].std(axis=(0, 1)).sum() + 3),
                np.log(surface.detail.mean() + 0.3),
                side == "top",
                side == "bottom",
            ]
            for side, strip in STRIPS.items()
        ],
        np.float32,
    )


def _symmetric(seen: Evidence) -> Floats:
    patches, box = seen.scene.encoding.patches, seen.maps.box()
    fields = patches, np.sqrt(seen.surface.detail) * 5, seen.surface.lab[..., 0]
    cues = [seen.surface.symmetry, *map(mirror_likeness, fields), min(abs(box.offset[0]), 0.1) if box else 0.02]
    return np.array(cues, np.float32)


def _shallow(seen: Evidence) -> Floats:
    surface, behind = seen.surface, seen.maps.subject < 0.5
    cues = [np.sqrt(mask.mean()) for each in (surface.sharp, surface.blurred) for mask in (each, each & behind)]
    return np.concatenate([summary(seen.scene.encoding), cues], dtype=np.float32)


FEATURES: dict[str, Callable[[Evidence], Floats]] = {
    "shows": _shows,
    "empty": _empty,
    "symmetric": _symmetric,
    "shallow": _shallow,
}
