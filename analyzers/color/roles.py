"""The colours of a designed picture by role: its background, how that is finished, and its accents."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from ...briefs.models.color import Finish
from ..image.resize import Pixels, fitted_size, shrunk
from .palette import to_hex, to_lab

_SIDE_PX = 192
_SMOOTH_STEP = 2.2  # CIE76 across three pixels: a glow stays under it, and the edge of a dark card on black does not
_MARGIN_SHARE = 0.06  # clear of a thin border
_CORNER_SHARE = 0.17
_LEAST_BACKGROUND_SHARE = 0.2
_SAME_FILL = 4.0
_PATTERN_FILL_SHARE = 0.55
_FLAT_SPREAD = 3.0  # banding and compression stay under it
_ACCENT_CHROMA = 28  # C*; tinted greys and pale cards stay under it
_HUE_BINS = 36
_HUE_REACH_BINS = 2
_LEAST_ACCENT_SHARE = 0.00015  # one small word


@dataclass(frozen=True)
class Roles:
    background: str
    bare: NDArray[np.bool_]
    """Where the background shows, in a small copy of the picture."""
    finish: Finish
    glows: list[str]
    """The two ends of a gradient, or else the background where it departs most from its own colour."""
    accents: list[tuple[str, float]]
    """Each at its purest, with its share of the picture. Largest first."""

    @property
    def open_share(self) -> float:
        return float(self.bare.mean())


def color_roles(rgb: Pixels) -> Roles | None:
    """Finds the background that reaches the margins, and the strong colours on it. None where there is no such one."""
    small = shrunk(rgb, fitted_size(rgb.shape[1], rgb.shape[0], _SIDE_PX))
    lab = to_lab(small)
    bare = _bare(lab)
    if is_patterned := bare.mean() < _LEAST_BACKGROUND_SHARE:
        bare = _between_lines(lab)
    if bare.mean() < _LEAST_BACKGROUND_SHARE:
        return None
    usual = np.median(lab[bare], axis=0)
    apart = np.linalg.norm(lab[bare] - usual, axis=1)
    background = np.median(small[bare][apart <= np.percentile(apart, 30)], axis=0)
    finish = "pattern" if is_patterned else _finish(lab, bare, apart)
    glows = [to_hex(np.median(small[bare][own], axis=0)) for own in _departures(lab[bare] - usual, apart, finish)]
    drawn = cv2.resize((~bare).astype(np.uint8), rgb.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0
    rows, columns = (round(_CORNER_SHARE * side) for side in drawn.shape)
    for down, across in product((slice(rows), slice(-rows, None)), (slice(columns), slice(-columns, None))):
        drawn[down, across] = False  # a logo there is not the piece's accent
    return Roles(to_hex(background), bare, finish, glows, _accents(rgb, drawn, usual))


def strong_colors(rgb: Pixels) -> list[tuple[str, float]]:
    """The accents of a picture that has no background."""
    return _accents(rgb, np.ones(rgb.shape[:2], bool), np.zeros(3, np.float32))


def _bare(lab: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The smooth region that has most of the margin, and the pieces of the same fill that lines cut off from it."""
    steps = cv2.morphologyEx(cv2.blur(lab, (2, 2)), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    count, regions = cv2.connectedComponents((np.linalg.norm(steps, axis=2) < _SMOOTH_STEP).astype(np.uint8), None, 4)
    held = np.bincount(regions[_margin(regions.shape)], minlength=count)
    held[0] = 0
    if not held.any():
        return np.zeros(regions.shape, bool)
    sizes = np.maximum(np.bincount(regions.ravel()), 1)
    means = np.column_stack([np.bincount(regions.ravel(), lab[..., axis].ravel()) / sizes for axis in range(3)])
    same = (np.linalg.norm(means - means[held.argmax()], axis=1) < _SAME_FILL) & (held > 0)
    return same[regions]


def _margin(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    inset = 2 * max(1, round(_MARGIN_SHARE * min(shape[:2])))
    margin = np.ones(shape[:2], bool)
    margin[inset:-inset, inset:-inset] = False
    return margin


def _between_lines(lab: NDArray[np.float32]) -> NDArray[np.bool_]:
    """A grid or dots leave no smooth region, but most of the margin is still one colour."""
    margin = _margin(lab.shape)
    alike = np.linalg.norm(lab - np.median(lab[margin], axis=0), axis=2) < 2 * _SAME_FILL
    return alike & (alike[margin].mean() > _PATTERN_FILL_SHARE)


def _departures(offsets: NDArray[np.float32], apart: NDArray[np.float32], finish: Finish) -> list[NDArray[np.bool_]]:
    if finish in ("flat", "pattern"):
        return []
    farthest = apart >= np.percentile(apart, 98)
    if finish != "gradient":
        return [farthest]
    along = offsets @ offsets[apart.argmax()]
    return [along >= np.percentile(along, 95), along <= np.percentile(along, 5)]


def _finish(lab: NDArray[np.float32], bare: NDArray[np.bool_], apart: NDArray[np.float32]) -> Finish:
    if np.percentile(apart, 96) < _FLAT_SPREAD:
        return "flat"
    down, across = (2 * at / size - 1 for at, size in zip(np.nonzero(bare), bare.shape, strict=True))
    offsets = lab[bare] - lab[bare].mean(axis=0)

    def explained(*terms: NDArray[np.float64]) -> float:
        basis = np.column_stack([term - term.mean() for term in terms])
        return float(np.square(basis @ np.linalg.lstsq(basis, offsets)[0]).sum() / np.square(offsets).sum())

    if explained(across, down) > 0.75:
        return "gradient"
    radius = np.hypot(across, down)
    is_darker_outside = offsets[radius > 1, 0].sum() < 0
    return "vignette" if is_darker_outside and explained(across**2, down**2, radius) > 0.75 else "glow"


def _accents(rgb: Pixels, drawn: NDArray[np.bool_], background: NDArray[np.float32]) -> list[tuple[str, float]]:
    """Thin letters and lines are mostly blends with what is behind them, so each hue is named by its purest pixels."""
    red, green, blue = cv2.split(rgb)
    spread = cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue)
    pixels = rgb[drawn & (spread > 40)][::2]
    if not len(pixels):
        return []
    lab = to_lab(pixels)
    chroma = np.hypot(lab[:, 1], lab[:, 2])
    bins = (np.arctan2(lab[:, 2], lab[:, 1]) / (2 * np.pi) * _HUE_BINS).astype(int) % _HUE_BINS
    free = (chroma > _ACCENT_CHROMA) & (np.linalg.norm(lab[:, 1:] - background[1:], axis=1) > _ACCENT_CHROMA)
    if np.hypot(*background[1:]) > _ACCENT_CHROMA:  # the edges of white or black letters keep its hue
        free &= lab[:, 1:] @ background[1:] < 0.9 * chroma * np.hypot(*background[1:])
    accents = []
    while free.any():
        peak = np.bincount(bins[free], chroma[free]).argmax()
        own = free & (np.abs((bins - peak + _HUE_BINS // 2) % _HUE_BINS - _HUE_BINS // 2) <= _HUE_REACH_BINS)
        if (share := 2 * int(own.sum()) / drawn.size) >= _LEAST_ACCENT_SHARE:
            accents.append((to_hex(np.median(pixels[own & (chroma >= np.percentile(chroma[own], 80))], axis=0)), share))
        free &= ~own
    return sorted(accents, key=lambda accent: -accent[1])
