"""The colours below and beside a face: what is worn, and what is behind."""

from typing import NamedTuple

import cv2
import numpy as np

from ..image.resize import Pixels, resized
from .encoder import Floats
from .faces import Face

_CELLS = 12
_SAME_COLOR = 14  # in CIELAB with lightness halved, since folds and shade change that most
_SKIN_REACH = 9
_WORN_SHARE, _BEHIND_SHARE, _PLAIN_SHARE = 0.5, 0.55, 0.9
_PLAIN_SPREAD = 0.07
_CROWN = 0.85  # face heights above the face's centre


class Portrait(NamedTuple):
    """Colours are RGB, and None where no one colour prevails or too little is in the frame."""

    wears: Floats | None
    backdrop: Floats | None
    is_plain: bool
    lightness: float | None
    headroom: float


def read_portrait(rgb: Pixels, face: Face) -> Portrait:
    def cells(left: float, top: float, right: float, bottom: float) -> Floats:
        """Of a box in face heights from the face's centre; none if most of it is out of the frame."""
        rows, columns, _ = rgb.shape
        size_px = face.height * rows
        x0, x1 = (round(np.clip(face.x * columns + x * size_px, 0, columns)) for x in (left, right))
        y0, y1 = (round(np.clip(face.y * rows + y * size_px, 0, rows)) for y in (top, bottom))
        if min(x1 - x0, y1 - y0) < max(0.3 * size_px, 2):
            return np.zeros((0, 3), np.float32)
        return resized(rgb[y0:y1, x0:x1], (_CELLS, _CELLS), cv2.INTER_NEAREST).reshape(-1, 3).astype(np.float32)

    cheeks, chest = cells(-0.2, -0.2, 0.2, 0.2), cells(-0.75, 1.1, 0.75, 2.4)
    wears = None
    if len(cheeks) and len(chest):
        from_skin = np.linalg.norm(_places(chest) - np.median(_places(cheeks), axis=0), axis=1)
        wears, share = main_color(chest[from_skin > _SKIN_REACH])
        wears = wears if share * np.mean(from_skin > _SKIN_REACH) >= _WORN_SHARE else None
    behind = np.concatenate([cells(-3, -1.2, -0.9, 0.5), cells(0.9, -1.2, 3, 0.5)])
    backdrop, share = main_color(behind)
    luma = behind @ [0.299, 0.587, 0.114] / 255
    return Portrait(
        wears,
        backdrop if share >= _BEHIND_SHARE else None,
        share >= _PLAIN_SHARE and bool(luma.std() < _PLAIN_SPREAD),
        float(np.median(luma)) if len(behind) else None,
        max(0.0, face.y - _CROWN * face.height),
    )


def main_color(colors: Floats) -> tuple[Floats | None, float]:
    """The middle of the largest group of like colours, and its share of them."""
    if not len(colors):
        return None, 0
    places = _places(colors)
    alike = np.linalg.norm(places[:, None] - places, axis=-1) < _SAME_COLOR
    group = alike[alike.sum(axis=1).argmax()]
    return np.median(colors[group], axis=0), float(group.mean())


def _places(colors: Floats) -> Floats:
    places = cv2.cvtColor(colors[None] / 255, cv2.COLOR_RGB2Lab)[0] * (0.5, 1, 1)
    places[:, 1:] /= 1 + np.linalg.norm(places[:, 1:], axis=1, keepdims=True) / 120  # vivid colours lie far apart
    return np.asarray(places, np.float32)
