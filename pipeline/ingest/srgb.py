"""From linear light to 8-bit sRGB (IEC 61966-2-1)."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...analyzers.image.resize import Pixels


@cache
def _table() -> Pixels:
    light = np.linspace(0, 1, 1 << 16)
    return np.rint(255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)).astype(
        np.uint8
    )


def srgb_encoded(light: NDArray[np.float32]) -> Pixels:
    """1 is white; what lies outside 0 to 1 is clipped."""
    return _table().take((light * 65535 + 0.5).astype(np.int32), mode="clip")
