"""Tells the letters of a line from what is behind them, with a network that training/words/ink.py trains."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..image.rect import Rect
from ..image.resize import Pixels, resized
from . import networks

Mask = NDArray[np.bool_]
MAX_HEIGHT_PX, SEEN_HEIGHT_PX = 48, 32
_ONE_COLOR, _SURE_SHARE = 50, 0.5


@dataclass(frozen=True)
class Ink:
    mask: Mask
    """The letters' pixels over the whole crop, which may have been shrunk."""
    bounds: Rect
    """Tight round the letters, in shares of the crop's width and height."""
    color: str
    background: str
    clutter: float
    """Median distance of the background from its own colour, in 8-bit levels: near 0 on a card or a plain bar."""

    @property
    def on_plain_background(self) -> bool:
        return self.clutter < 1.5

    @property
    def is_pure_white(self) -> bool:
        """Filmed paint seldom is; an editor's type very often."""
        return min(bytes.fromhex(self.color[1:])) >= 245

    @property
    def shade(self) -> float:
        """The letters' luma."""
        return float(np.dot(list(bytes.fromhex(self.color[1:])), (0.3, 0.59, 0.11)))

    @property
    def is_row_of_icons(self) -> bool:
        """Squarish shapes with gaps between all of them that are far wider than letters have."""
        ends = np.flatnonzero(np.diff(self.mask.any(axis=0), prepend=False, append=False))
        lengths = np.diff(ends) / max(1.0, self.bounds.height * len(self.mask))
        wide = lengths[1::2] > 0.5
        groups = np.diff(ends[np.r_[True, np.repeat(wide, 2), True]])[::2] if len(ends) else ends
        return bool(wide.any() and groups.max() < 1.4 * self.bounds.height * len(self.mask))

    def row_gap(self, depth: float) -> float | None:
        """Where a row with under `depth` of their ink runs between two bands of letters, as a share of the crop."""
        per_row = self.mask.sum(axis=1)
        top, height = self.bounds.top * len(per_row), self.bounds.height * len(per_row)
        first, last = round(top + 0.35 * height), round(top + 0.65 * height)
        # Two rows of condensed capitals are taller than they are wide; a column of two characters is half as wide.
        if height < 16 or self.bounds.width * self.mask.shape[1] < 0.6 * height:
            return None
        row = first + int(per_row[first:last].argmin())
        parted = per_row[row] < depth * min(per_row[:row].max(), per_row[row:].max())
        return (row + 0.5) / len(per_row) if parted else None


def measure_ink(crop: Pixels) -> Ink:
    """Measures the letters and their background in an RGB crop that holds one level line with a margin round it."""
    if crop.shape[0] > MAX_HEIGHT_PX:
        crop = resized(crop, (max(1, round(crop.shape[1] * MAX_HEIGHT_PX / crop.shape[0])), MAX_HEIGHT_PX))
    logits = networks.run(networks.inker(), ink_planes(crop))[0]
    logits = np.asarray(cv2.resize(logits, crop.shape[1::-1]))
    mask = _sure_blots(logits)
    near = _grown(mask, max(4, len(mask) // 6))
    behind = crop[near & ~_grown(mask, 2)][::2]
    behind = behind if len(behind) else crop.reshape(-1, 3)
    background = np.median(behind, axis=0)
    clutter = float(np.median(np.abs(behind - background)))
    return Ink(mask, _bounds(mask), hex_color(_color(crop, mask, background)), hex_color(background), clutter)


def ink_planes(crop: Pixels) -> NDArray[np.float32]:
    """What the network is given: the crop at one height and contrast, so that a fade makes no difference."""
    width = min(4 * max(2, round(crop.shape[1] * SEEN_HEIGHT_PX / len(crop) / 4)), 2400)
    sized = resized(crop, (width, SEEN_HEIGHT_PX), cv2.INTER_AREA if len(crop) > SEEN_HEIGHT_PX else cv2.INTER_LINEAR)
    mean, spread = cv2.meanStdDev(sized)
    planes = sized.transpose(2, 0, 1) - mean[..., None].astype(np.float32)
    return np.ascontiguousarray(planes / np.float32(np.linalg.norm(spread) + 3) * 1.7, np.float32)


def _sure_blots(logits: NDArray[np.float32]) -> Mask:
    """The marked blots that have a core of which the network is about as sure as of the line's other letters."""
    marked = logits >= min(0, logits.max() - 1)
    count, blots = cv2.connectedComponents(marked.view(np.uint8))
    blots, is_kept = np.asarray(blots, np.int32), np.zeros(count, bool)
    is_kept[blots[marked & (logits >= min(logits.max(), _SURE_SHARE * float(np.quantile(logits[marked], 0.75))))]] = (
        True
    )
    return is_kept[blots]


def _color(crop: Pixels, mask: Mask, background: NDArray) -> NDArray:
    """The colour of most of the letters, never a mix of two words' colours."""
    # Edges are blends with the background; in thin strokes only the spine is the letters' own colour.
    body = crop[cv2.erode(mask.view(np.uint8), np.ones((3, 3), np.uint8)) > 0]
    if len(body) < 0.2 * np.count_nonzero(mask):
        body = crop[mask]
        body = body[np.argsort(np.abs(body - background).sum(axis=1))[int(0.7 * len(body)) :]]
    body = body[:: len(body) // 500 + 1].astype(np.int16)
    tried = body[:: len(body) // 13 + 1]
    is_alike = np.abs(tried[:, None] - body).max(axis=2) < _ONE_COLOR
    # Of two colours that are about as common, the vivid one is the accent.
    votes = is_alike.mean(axis=1) * (1 - 0.6 * np.ptp(tried, axis=1) / 255)
    return np.median(body[is_alike[votes.argmax()]], axis=0)


def hex_color(rgb: NDArray) -> str:
    return "#" + bytes(np.rint(rgb).astype(np.uint8)).hex()


def _grown(mask: Mask, by_px: int) -> Mask:
    return cv2.dilate(mask.astype(np.uint8), np.ones((2 * by_px + 1,) * 2, np.uint8)) > 0


def _bounds(mask: Mask) -> Rect:
    """Round the main band of rows."""
    per_row = mask.sum(axis=1)
    rows = np.flatnonzero(per_row >= 0.03 * per_row.max())
    bands = np.split(rows, np.flatnonzero(np.diff(rows) > max(2, 0.07 * len(mask))) + 1)
    most = max(per_row[band].sum() for band in bands)
    rows = np.concatenate([band for band in bands if per_row[band].sum() > 0.25 * most])
    columns = np.flatnonzero(mask[rows[0] : rows[-1] + 1].any(axis=0))
    height, width = mask.shape
    return Rect(columns[0] / width, rows[0] / height, (columns[-1] + 1) / width, (rows[-1] + 1) / height)
