"""Reads the colourful backdrop that a recorded window is shown on, at any tilt or size of the window."""

import cv2
import numpy as np

from ..image.resize import Pixels, resized
from .encoder import Floats
from .portrait import main_color

_SIZE = 64, 36
_COLORFUL = 51  # the largest channel less the smallest
# In six recordings, four had 83% or more of the rim colourful when zoomed out, and two under 2%; no middle passed 4%.
_RIM_SHARE, _MIDDLE_SHARE = 0.7, 0.25
_LEAST_SHARE, _SAME_RGB, _MOST_COLORS = 0.12, 70, 3


def wallpaper_colors(rgb: Pixels) -> list[Floats]:
    """The main colours of a colourful rim round a plain middle, the commonest first."""
    small = resized(rgb, _SIZE, cv2.INTER_AREA).astype(np.float32)
    rim = np.concatenate([small[0], small[-1], small[1:-1, 0], small[1:-1, -1]])
    rest = rim[np.ptp(rim, axis=1) > _COLORFUL]
    middle = small[_SIZE[1] // 4 : -_SIZE[1] // 4, _SIZE[0] // 4 : -_SIZE[0] // 4]
    if len(rest) < _RIM_SHARE * len(rim) or np.mean(np.ptp(middle, axis=2) > _COLORFUL) > _MIDDLE_SHARE:
        return []
    colors: list[Floats] = []
    while len(colors) < _MOST_COLORS:
        color, share = main_color(rest)
        if color is None or share * len(rest) < _LEAST_SHARE * len(rim):
            break
        colors.append(color)
        rest = rest[np.linalg.norm(rest - color, axis=1) > _SAME_RGB]
    return colors
