"""From a stream's Y'CbCr, in any range, gamut or dynamic range, to full-range sRGB."""

from . import bundled as bundled  # isort: skip

from dataclasses import dataclass
from functools import cache

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from ....analyzers.image.resize import Pixels
from ..srgb import srgb_encoded

Floats = NDArray[np.float32]

# Code points are those of ITU-T H.273.
_PQ, _HLG = 16, 18
_FULL_RANGE = 2
_BT601, _BT709, _BT2020 = (0.299, 0.114), (0.2126, 0.0722), (0.2627, 0.0593)
_RED_AND_BLUE_WEIGHTS = {1: _BT709, 5: _BT601, 6: _BT601, 9: _BT2020, 10: _BT2020}
_WIDE_GAMUT_TO_SRGB = {
    9: np.array([[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]),  # BT.2020
    12: np.array([[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]]),  # Display P3
}
_HDR_WHITE_NITS = 203  # reference white in ITU-R BT.2408
_KNEE = 0.5  # light below this share of white is left as it is; brighter light is rolled off
_STEPS = 4095


@dataclass(frozen=True)
class ColorSpace:
    bits: int
    full_range: bool
    red_and_blue_weights: tuple[float, float]
    primaries: int
    transfer: int

    @classmethod
    def of(cls, frame: av.VideoFrame) -> "ColorSpace":
        # Players take an untagged picture for BT.709 when it is larger than standard definition.
        untagged = _BT709 if frame.width >= 1280 or frame.height > 576 else _BT601
        return cls(
            frame.format.components[0].bits,
            frame.color_range == _FULL_RANGE,
            _RED_AND_BLUE_WEIGHTS.get(frame.colorspace, untagged),
            frame.color_primaries,
            frame.color_trc,
        )

    @property
    def hdr(self) -> bool:
        return self.transfer in (_PQ, _HLG)

    def gray(self, luma: NDArray[np.unsignedinteger]) -> Pixels:
        table = _gray_table(self)
        return np.asarray(cv2.LUT(luma, table), np.uint8) if self.bits == 8 else table.take(luma, mode="clip")

    def rgb(self, planes: list[NDArray[np.unsignedinteger]]) -> Pixels:
        gamut = _WIDE_GAMUT_TO_SRGB.get(self.primaries)
        merged = cv2.merge(planes)
        if self.bits == 8 and gamut is None and not self.hdr:
            return np.asarray(cv2.transform(merged, _signal_matrix(self, 255)), np.uint8)
        signal = cv2.transform(merged.astype(np.uint16), _signal_matrix(self, _STEPS))
        light = _light_table(self.transfer).take(signal.astype(np.uint16, copy=False), mode="clip")
        if gamut is not None:
            light = np.asarray(cv2.transform(light, gamut), np.float32)
        if self.hdr:
            # One factor for all three channels, so that highlights keep their hue.
            peak = np.maximum(np.maximum(light[..., :1], light[..., 1:2]), np.maximum(light[..., 2:], 1e-6))
            light *= _rolled_off(peak) / peak
        return srgb_encoded(light)


@cache
def _signal_matrix(space: ColorSpace, white: int) -> NDArray[np.float64]:
    """Maps (Y', Cb, Cr, 1) to R'G'B' from 0 to `white`."""
    unit = 1 << (space.bits - 8)
    top = (1 << space.bits) - 1
    black, luma_span, chroma_span = (0, top, top) if space.full_range else (16 * unit, 219 * unit, 224 * unit)
    red, blue = space.red_and_blue_weights
    to_red, to_blue, green = 2 * (1 - red), 2 * (1 - blue), 1 - red - blue
    chroma = np.array([[0, to_red], [-to_blue * blue / green, -to_red * red / green], [to_blue, 0]]) / chroma_span
    offset = -black / luma_span - 128 * unit * chroma.sum(axis=1)
    return white * np.column_stack([np.full(3, 1 / luma_span), chroma, offset])


@cache
def _gray_table(space: ColorSpace) -> Pixels:
    luma = np.arange(1 << space.bits, dtype=np.uint8 if space.bits == 8 else np.uint16)[None]
    neutral = np.full_like(luma, 1 << (space.bits - 1))
    return np.ascontiguousarray(space.rgb([luma, neutral, neutral])[0, :, 1])


@cache
def _light_table(transfer: int) -> Floats:
    """Linear light for each signal step, with 1 as the white of a page (formulas of ITU-R BT.2100 and sRGB)."""
    signal = np.linspace(0, 1, _STEPS + 1)
    if transfer == _PQ:
        power = signal ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578)
        light = nits / _HDR_WHITE_NITS
    elif transfer == _HLG:
        scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        light = 1000 * scene**1.2 / _HDR_WHITE_NITS
    else:
        light = np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    return light.astype(np.float32)


def _rolled_off(light: Floats) -> Floats:
    over = np.maximum(light - _KNEE, 0)
    return (np.minimum(light, _KNEE) + (1 - _KNEE) * over / (over + 1 - _KNEE)).astype(np.float32, copy=False)
