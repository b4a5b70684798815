"""What pixels alone say of each part of a picture: whether it is plain, in focus, or mirrored."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ...color.palette import to_lab
from ...image.resize import Pixels, fitted_size, resized, shrunk, to_gray
from ...vision.encoder import Floats
from ..canvas import Mask

SIDE_CELLS = 96
_FOCUS_SIDE_PX = 768
_MIN_EDGE = 1.2  # steps of 255 a pixel, after smoothing: below it there is too little to judge focus by
_SHARP_RATIO = 1.75  # how much steeper an edge is before a blur of 2 px than after; a perfect step gives about 2.7
_PLAIN_DETAIL = 1.0


@dataclass(frozen=True)
class Surface:
    """Each map is the picture squeezed to a square of SIDE_CELLS."""

    lab: Floats
    detail: Floats
    """Steps of 255 a pixel, after a blur that removes grain."""
    sharp: Mask
    blurred: Mask

    @property
    def plain(self) -> Mask:
        return _opened(self.detail < _PLAIN_DETAIL, 9)

    @property
    def symmetry(self) -> float:
        return mirror_likeness(_smooth(self.lab, 1))


def read_surface(rgb: Pixels) -> Surface:
    """Blurring an edge again changes it only if it was sharp (Zhuo and Sim, 2011)."""
    width, height = fitted_size(rgb.shape[1], rgb.shape[0], _FOCUS_SIDE_PX)
    view, size = shrunk(rgb, (max(8, width), max(8, height))), (SIDE_CELLS, SIDE_CELLS)
    gray = to_gray(view)
    fine, coarse = (
        np.hypot(cv2.Sobel(field, -1, 1, 0), cv2.Sobel(field, -1, 0, 1), dtype=np.float32) / 8
        for field in (_smooth(gray, 0.5), _smooth(gray, 2))
    )
    window = np.ones((13, 13), np.uint8)
    steepest, smoothed = (resized(np.asarray(cv2.dilate(field, window), np.float32), size) for field in (fine, coarse))
    judged = smoothed > _MIN_EDGE
    sharp = judged & (steepest > _SHARP_RATIO * smoothed) & (steepest > 6)
    blurred = _opened(judged & (steepest < 0.85 * _SHARP_RATIO * smoothed), 3)
    return Surface(to_lab(resized(view, size)), resized(np.asarray(coarse, np.float32), size), sharp, blurred)


def mirror_likeness(field: Floats) -> float:
    """From 0 (chance) to 1. Each row's own mean is taken out, or any horizon would count as a mirror."""
    varied = field - field.mean(axis=1, keepdims=True)
    energy = float(np.square(varied).sum())
    return 1.0 if energy < 0.01 * varied.size else max(0.0, float((varied * varied[:, ::-1]).sum()) / energy)


def _smooth(field: NDArray[np.generic], sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(field.astype(np.float32), (0, 0), sigma), np.float32)


def _opened(mask: Mask, side: int) -> Mask:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((side, side), np.uint8)) > 0
