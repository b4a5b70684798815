"""The colours of a picture, an icon or a section's background, from the screenshot."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ....briefs.models.site_pieces import Tones
from ....briefs.models.site_sections import Background
from ... import css
from ...image.rect import Rect
from ..sections.screenshot import samples_of
from ..view import View

Colors = NDArray[np.int_]

_SAMPLES = 48  # a side
_COLORS = 3
_SAME_LEVELS, _INK_LEVELS = 10, 28  # of 255
_FLAT_SHARE, _CLEAR_SHARE = 0.45, 0.75
_RIM_PX, _INSET = 3, 0.1
_LOGO_PX = 64
_STRIPS = 13
_SMOOTH_LEVELS, _SHIFT_LEVELS = 24, 7


def pixels_in(rect: Rect, view: View) -> Colors | None:
    """A sample of them, shape (rows, columns, 3); None where the page was not pictured."""
    if view.pixels is None or rect.overlap(Rect(0, 0, view.pixels.shape[1], len(view.pixels))).area < 1:
        return None
    cut = rect.cut(view.pixels)
    return cut[:: max(1, cut.shape[0] // _SAMPLES), :: max(1, cut.shape[1] // _SAMPLES)].astype(int)


def hex_of(color: Sequence[float] | NDArray) -> str:
    return css.Color(*map(float, color)).hex


def ink_of(pixels: Colors, ground: css.Color | None = None) -> str:
    """The colour that is furthest from what it is drawn on: by default, its corner."""
    flat = pixels.reshape(-1, 3)
    apart = np.abs(flat - (ground[:3] if ground else flat[0])).sum(axis=1)
    return hex_of(flat[apart >= 0.8 * apart.max()].mean(axis=0))


def tones_of(rect: Rect, pixels: Colors, view: View) -> Tones:
    outer = pixels_in(rect.padded(_RIM_PX, _RIM_PX), view)
    assert outer is not None
    rim = np.concatenate([outer[0], outer[:, 0]])  # the sample's last row and column may lie inside
    is_clear = _has_no_edge(rect, view)
    inner = pixels if is_clear else _inner(pixels)
    ground = np.median(rim if is_clear else inner.reshape(-1, 3), axis=0)
    apart = np.abs(inner - ground).max(axis=2)
    is_ink = apart > min(_INK_LEVELS, apart.max() / 2)
    if not is_ink.any() or not (is_clear or (apart <= _SAME_LEVELS).mean() >= _FLAT_SHARE):
        return palette_of(inner.reshape(-1, 3))
    if not is_clear:
        rect = rect.padded(-_INSET * rect.width, -_INSET * rect.height)
    rows, columns = (np.flatnonzero(is_ink.any(axis=axis)) for axis in (1, 0))
    down, across = rect.height / len(inner), rect.width / inner.shape[1]
    drawn = Rect(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1).scaled(across, down).moved(rect.left, rect.top)
    inks = inner[is_ink & (apart >= np.percentile(apart[is_ink], 50))]  # without the soft edges of thin lines
    tones = palette_of(inks, by_share=True)
    tones.ground, tones.is_clear, tones.drawn = hex_of(ground), is_clear, drawn.box
    return tones


def _inner(pixels: Colors) -> Colors:
    """The page shows in round or turned corners."""
    down, across = (int(_INSET * side) for side in pixels.shape[:2])
    return pixels[down : len(pixels) - down, across : pixels.shape[1] - across]


def palette_of(colors: Colors, *, by_share: bool = False) -> Tones:
    """`colors` run from the top down, shape (count, 3)."""
    if by_share:
        labels = np.asarray(Image.fromarray(colors.astype(np.uint8)[None]).quantize(_COLORS, kmeans=2))[0]
        groups = sorted((np.flatnonzero(labels == label) for label in np.unique(labels)), key=len, reverse=True)
    else:  # its dark, middle and light thirds, which together keep its tone
        groups = sorted(np.array_split(np.argsort(colors.sum(axis=1)), min(_COLORS, len(colors))), key=np.mean)
    striking = np.ptp(colors, axis=1) + np.abs(colors - np.median(colors, axis=0)).mean(axis=1) / 3
    accent = colors[np.argsort(striking)[len(colors) * 97 // 100]]
    return Tones(colors=[hex_of(np.median(colors[group], axis=0)) for group in groups], accent=hex_of(accent))


def stem_px(rect: Rect, ink: str, view: View) -> float | None:
    """The usual length of a level run of ink, which is the width of an upright stroke."""
    if view.pixels is None or pixels_in(rect, view) is None:
        return None
    rows = rect.cut(view.pixels)[:: max(1, int(rect.height) // _SAMPLES)].astype(int)
    apart = np.abs(rows - css.color(ink)[:3]).max(axis=2)
    ground = np.percentile(apart, 75)
    edges = np.flatnonzero(np.diff(np.pad(apart < ground / 2, ((0, 0), (1, 1))).ravel()))
    return float(np.percentile(np.diff(edges)[::2], 40)) if ground > 2 * _INK_LEVELS and len(edges) > 40 else None


def shades_of(rect: Rect, covered: Sequence[Rect], ground: Background, view: View) -> list[str]:
    """The background's colour at even steps down a section. Empty if it is as stated, or is flat colours with edges."""
    height = rect.height / _STRIPS
    strips = [Rect.of(rect.left, rect.top + at * height, rect.width, height) for at in range(_STRIPS)]
    samples = [samples_of(strip, covered, view) for strip in strips] if height >= 2 else []
    usual = np.array([np.median(sample, axis=0) for sample in samples if sample is not None])
    if len(usual) < _STRIPS:
        return []
    for end, inward in ((0, 1), (-1, -1)):  # the margin over or under a panel
        steps = np.abs(np.diff(usual[::inward][:3], axis=0)).max(axis=1)
        usual[end] = usual[end + inward] if steps[0] > _SMOOTH_LEVELS >= 3 * steps[1] else usual[end]
    is_off = np.abs(usual - css.color(ground.color)[:3]).max(axis=1) > _SHIFT_LEVELS
    if is_off.mean() < 0.3:
        return []
    if np.abs(np.diff(usual, axis=0)).max() <= _SMOOTH_LEVELS:
        return [hex_of(color) for color in usual[::3]]
    if ground.kind == "gradient":
        return [hex_of(color) for color in usual]
    return [hex_of(np.median(usual, axis=0))] if is_off.all() else []


def _has_no_edge(rect: Rect, view: View) -> bool:
    assert view.pixels is not None
    outer = rect.padded(_RIM_PX, _RIM_PX).cut(view.pixels)
    if min(outer.shape[:2]) <= 4 * _RIM_PX:
        return True
    sides = [np.rot90(outer, turns)[[0, _RIM_PX + 1]].astype(int) for turns in range(4)]
    is_same = [np.abs(outside - inside).max(axis=1) <= _SAME_LEVELS / 2 for outside, inside in sides]
    least_share = _CLEAR_SHARE / (2 if rect.height <= _LOGO_PX else 1)  # a logo is cropped to its ink
    is_whole = rect.left > _RIM_PX and rect.right < view.pixels.shape[1] - _RIM_PX
    return bool(np.concatenate(is_same if is_whole else is_same[::2]).mean() >= least_share)
