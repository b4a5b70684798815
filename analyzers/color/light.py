"""Light and texture of one picture, where pixels can show them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from ...briefs.models.color import LightQuality, Tints
from ..image.resize import Pixels, fitted_size, resized, shrunk, to_gray
from .palette import to_hex, to_lab

_SMALL_PX = 192
_CELL_PX = 24
_BLACK_LUMA = 8
# Set between the model-labelled frames of 64 clips that have each quality and those that lack it.
_CRUSHED_SHARE = 0.22
_LIFTED_LUMA = (20, 70)
_VIGNETTE_FALLOFF = 0.45
_GLOW_SHARE = 0.025
_SILHOUETTE_SHARE = 0.12
_BLURRED_SHARE = 0.22
_GRAIN_LUMA = 1.4  # clean footage leaves 0.5 at most
_TINT_CHROMA = 4.5
_TINT_AGREEMENT = 0.8


def light_qualities(rgb: Pixels, *, is_designed: bool) -> set[LightQuality]:
    """Names what sets apart the light of a picture that is about 768 px long.

    A designed picture has no blacks to crush or lens to focus, and a camera's blur is no glow.
    """
    if not is_designed:
        is_black = to_gray(rgb) < 2 * _BLACK_LUMA
        rgb = np.ascontiguousarray(rgb[_between_bars(is_black.mean(axis=1)), _between_bars(is_black.mean(axis=0))])
    gray, small_rgb = to_gray(rgb), _small(rgb)
    found: dict[LightQuality, object] = {"grain": _noise(gray) > _GRAIN_LUMA}
    if is_designed:
        found["glow"] = _glow_share(small_rgb) > _GLOW_SHARE
    else:
        small = to_gray(small_rgb).astype(np.float32)
        darkest, dark, light = np.percentile(small, [0.5, 8, 95])
        found |= {
            "crushed_blacks": (small_rgb.max(axis=2) < _BLACK_LUMA).mean() > _CRUSHED_SHARE and light > 40,
            "lifted_blacks": _LIFTED_LUMA[0] < darkest < _LIFTED_LUMA[1] and dark - darkest < 12 < light - dark,
            "vignette": _falloff(small) < _VIGNETTE_FALLOFF and darkest > 2,
            "silhouette": _silhouette_share(small) > _SILHOUETTE_SHARE,
            "shallow_focus": _blurred_share(gray) > _BLURRED_SHARE,
        }
    return {quality for quality, has in found.items() if has}


def shadows_and_highlights(rgb: Pixels) -> NDArray[np.float32]:
    """Gives the mean CIELAB of the darkest quarter that is not black, and of the lightest 15%, as two rows."""
    lab = to_lab(_small(rgb)).reshape(-1, 3)
    lit = lab[lab[:, 0] >= min(4, lab[:, 0].max())]
    low, high = np.percentile(lit[:, 0], [25, 85])
    return np.array([lit[lit[:, 0] <= low].mean(axis=0), lit[lit[:, 0] >= high].mean(axis=0)])


def agreed_tints(labs: NDArray[np.float32], weights: Sequence[float]) -> Tints | None:
    """The tints that nearly all of some pictures have, from each one's `shadows_and_highlights`."""
    means = np.average(labs, axis=0, weights=weights).astype(np.float32)
    chromas, each = np.hypot(*means[:, 1:].T), np.average(np.hypot(labs[..., 1], labs[..., 2]), 0, weights)
    colors = 255 * cv2.cvtColor(means[None], cv2.COLOR_Lab2RGB)[0]
    is_tinted = (chromas > _TINT_CHROMA) & (chromas > _TINT_AGREEMENT * each)
    shadows, highlights = (to_hex(color) if tinted else None for color, tinted in zip(colors, is_tinted, strict=True))
    return Tints(shadows=shadows, highlights=highlights) if is_tinted.any() else None


def _between_bars(black_shares: NDArray[np.floating]) -> slice:
    """A bar that carries a title is no letterbox, but it too ends on a straight edge, which no shadow does."""
    before, after = black_shares[:-3], black_shares[3:]
    count, reach = len(black_shares), 2 * len(black_shares) // 5
    starts = np.flatnonzero((before > 0.98) & (after < 0.5)) + 3
    ends = np.flatnonzero((after > 0.98) & (before < 0.5)) + 1
    return slice(starts[starts < reach].max(initial=0), ends[ends > count - reach].min(initial=count))


def _small(rgb: Pixels) -> Pixels:
    return shrunk(rgb, fitted_size(rgb.shape[1], rgb.shape[0], _SMALL_PX))


def _falloff(small: NDArray[np.float32]) -> float:
    """The lightest corner over the middle."""
    grid = resized(small, (8, 8))
    return float((grid[::7, ::7].max() + 4) / (np.median(grid[1:7, 1:7]) + 4))


def _glow_share(small_rgb: Pixels) -> float:
    """A glow slopes gently and evenly, where a flat fill does not slope and an edge does so at once."""
    value = small_rgb.max(axis=2).astype(np.float32)
    floor = np.percentile(value, 30)
    if floor > 45:
        return 0.0
    slope = cv2.morphologyEx(value, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    curve = cv2.dilate(np.abs(value - cv2.blur(value, (5, 5))), np.ones((3, 3), np.uint8))
    soft = (value > floor + 12) & (slope > 3) & (curve < 0.12 * slope + 0.5)
    is_grey = value - small_rgb.min(axis=2) < 0.2 * value  # as blurred white letters are too, so it counts for less
    return float((soft * np.where(is_grey, 0.3, 1)).mean())


def _silhouette_share(small: NDArray[np.float32]) -> float:
    """The share of rows in which a dark shape stands in the middle with light on both sides.

    Dark clothes do that too, so it counts only if nothing below the shape's top, such as a face, is lit.
    """
    height, width = small.shape
    grid = resized(small, (12, min(height, 24)))
    middle, sides = grid[:, 5:7].max(axis=1), np.minimum(grid[:, :5].max(axis=1), grid[:, 7:].max(axis=1))
    outlined = (middle < 36) & (sides > 3 * middle + 25)
    if not outlined.any():
        return 0.0
    below = small[outlined.argmax() * height // len(grid) :, 2 * width // 5 : 3 * width // 5]
    above = middle[: outlined.argmax()] < 0.85 * sides[: outlined.argmax()]
    return float(outlined.mean()) if (below > 70).mean() < 0.03 and above.sum() <= 2 else 0.0


def _cells(values: NDArray[np.float32]) -> NDArray[np.float32]:
    return resized(values, (max(1, values.shape[1] // _CELL_PX), max(1, values.shape[0] // _CELL_PX))).ravel()


def _blurred_share(gray: Pixels) -> float:
    """Sharpness is fine detail over coarse, which does not depend on a part's contrast."""
    picture = gray.astype(np.float32)
    once = cv2.GaussianBlur(picture, (0, 0), 1.2)
    fine, coarse = (np.sqrt(_cells(np.square(band))) for band in (picture - once, once - cv2.blur(once, (13, 13))))
    sharpness = (fine / (coarse + 0.1))[coarse > 1.5]
    if len(sharpness) < len(coarse) / 5:
        return 0.0
    sharpest = np.percentile(sharpness, 95)
    return float((sharpness < min(0.3, 0.55 * sharpest)).mean())


def _noise(gray: Pixels) -> float:
    picture = gray.astype(np.float32)
    levels, spread = _cells(picture), np.sqrt(_cells(np.square(picture - cv2.blur(picture, (3, 3)))))
    middling = spread[(levels > 20) & (levels < 250)]
    if len(middling) < len(levels) / 2:
        return 0.0
    least, usual = np.percentile(middling, [5, 40])
    return float(least) if usual < 1.6 * least else 0.0  # grain is even, and a textured subject is not
