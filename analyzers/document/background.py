"""A page's background and flat colours, from its pixels."""

import numpy as np
from numpy.typing import NDArray

from ..color.palette import from_hex, to_hex
from ..image.resize import Pixels

_NOISE_LEVELS = 3  # of 255: JPEG's, on a flat colour
_LEAST_FLAT_SHARE = 0.25
_MOST_FIT_LEVELS = 8
_LEAST_GRADIENT_LEVELS = 20
_MOST_COLORS = 24


def flat_colors(small: Pixels, counted: NDArray[np.bool_] | None = None) -> dict[str, float]:
    """Each colour's share of the page, without edges, and with its noise. Commonest first."""
    codes = small.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    is_flat = (codes == np.roll(codes, 1, 0)) | (codes == np.roll(codes, 1, 1))
    values, counts = np.unique(codes[is_flat if counted is None else is_flat & counted], return_counts=True)
    shares: dict[str, float] = {}
    kept: list[tuple[str, bytes]] = []
    for at in np.argsort(-counts)[:_MOST_COLORS]:
        rgb = int(values[at]).to_bytes(3)
        near = (
            name for name, other in kept if all(abs(a - b) <= _NOISE_LEVELS for a, b in zip(rgb, other, strict=True))
        )
        if (name := next(near, None)) is None:
            kept.append((name := f"#{rgb.hex()}", rgb))
        shares[name] = shares.get(name, 0) + float(counts[at] / codes.size)
    return dict(sorted(shares.items(), key=lambda each: -each[1]))


def background_of(small: Pixels) -> tuple[str | None, list[str]]:
    """Its colour, and its two ends if it is a gradient. Neither, where a picture fills the page."""
    shares = flat_colors(small)
    rim = np.concatenate([small[0], small[-1], small[:, 0], small[:, -1]])

    def claim(color: str) -> float:
        return shares[color] + 0.5 * float((np.abs(rim - from_hex(color)).max(axis=1) <= _NOISE_LEVELS).mean())

    color = max((color for color, share in shares.items() if share >= _LEAST_FLAT_SHARE), key=claim, default=None)
    if color and shares[color] >= 0.5:
        return color, []
    return _gradient(small) or (color, [])


def _gradient(small: Pixels) -> tuple[str, list[str]] | None:
    """A quadratic surface fits most of the page."""
    coarse = small[::4, ::4]
    y, x = (axis.ravel() / max(coarse.shape) for axis in np.indices(coarse.shape[:2]))
    terms, rgb = np.column_stack([np.ones_like(x), x, y, x * x, x * y, y * y]), coarse.reshape(-1, 3).astype(float)
    errors = np.zeros(len(rgb))
    for _ in range(3):  # each fit leaves out more of what lies on the background
        fits = errors <= np.percentile(errors, 75)
        errors = np.abs(terms @ np.linalg.lstsq(terms[fits], rgb[fits])[0] - rgb).max(axis=1)
    if np.percentile(errors, 75) > _MOST_FIT_LEVELS:
        return None
    ground = rgb[errors <= _MOST_FIT_LEVELS]
    order = np.argsort(ground[:, ground.std(axis=0).argmax()])
    start, middle, end = (ground[order[int(share * len(order))]] for share in (0.02, 0.5, 0.98))
    return to_hex(middle), [to_hex(start), to_hex(end)] if np.abs(start - end).max() >= _LEAST_GRADIENT_LEVELS else []
