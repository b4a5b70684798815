"""A picture's pixels as the analysers take them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...briefs.models.words import Box
from ..image.matte import best_matte
from ..image.rect import Rect
from ..image.resize import Pixels, fitted_size, shrunk

Mask = NDArray[np.bool_]

_SAMPLES = 1 << 17
_COVERED_SHARE = 0.85
_OPENING_SIDE_PX = 768  # of a video's stills, on which the shared measures were set
_LONG_PAGE, _PHONE_WIDTH_PX = 2.4, 800


@dataclass(frozen=True)
class Canvas:
    rgb: Pixels
    """Upright sRGB, laid on the matte."""
    own: Pixels
    """The same before it was laid on anything."""
    shown: Mask | None = None
    """The pixels that are more there than not. None when all are."""
    transparent_share: float = 0
    matte: int = 255
    """The grey behind a transparent picture: white, unless some of the art would be lost on it."""

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        own = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
        if image.mode == "RGB" or (alpha := np.asarray(image.getchannel("A"))).min() == 255:
            return cls(own, own)
        shown = alpha > alpha.max() // 2
        matte = best_matte([(own, alpha)])
        return cls(np.asarray(flattened(image, matte)), own, shown, 1 - np.count_nonzero(alpha) / alpha.size, matte)

    def is_clear_in(self, box: Box) -> bool:
        """Whether a good part of the box is transparent, as it is between the letters of a line with no background."""
        return self.shown is not None and bool(Rect.of(*box).cut(self.shown).mean() < _COVERED_SHARE)

    @property
    def opening_px(self) -> int:
        """The height that is taken in at a glance: all of it, or the first screen of a long page."""
        height, width = self.rgb.shape[:2]
        if height <= _LONG_PAGE * width:
            return height
        return 2 * width if width <= _PHONE_WIDTH_PX else 2 * width // 3

    @cached_property
    def opening(self) -> Pixels:
        """That part, no longer than 768 px."""
        rgb = self.rgb[: self.opening_px]
        return shrunk(rgb, fitted_size(rgb.shape[1], len(rgb), _OPENING_SIDE_PX))

    @cached_property
    def samples(self) -> Pixels:
        """Pixels that show, unblended, from all over the picture. Shape (count, 3)."""
        return sampled(self.own, self.shown)


def sampled(rgb: Pixels, where: Mask | None) -> Pixels:
    count = rgb.shape[0] * rgb.shape[1] if where is None else np.count_nonzero(where)
    if count > _SAMPLES:  # at random, as a grid would beat against stripes and dithering
        wanted = math.ceil(_SAMPLES * rgb.shape[0] * rgb.shape[1] / count)
        chance = np.random.default_rng(0)
        rows, columns = (chance.integers(side, size=min(wanted, 16 * _SAMPLES)) for side in rgb.shape[:2])
        return rgb[rows, columns] if where is None else rgb[rows, columns][where[rows, columns]]
    return rgb.reshape(-1, 3) if where is None else rgb[where]


def flattened(image: Image.Image, matte: int) -> Image.Image:
    if image.mode == "RGB":
        return image
    background = Image.new("RGB", image.size, (matte,) * 3)
    background.paste(image, mask=image)
    return background
