"""Lays out a line's arrival like a musical score: time down, the line across, and a plane for each way to be astray."""

import cv2
import numpy as np
from numpy.typing import NDArray

from ...image.rect import Rect
from ...image.resize import resized
from ...ocr.spacing import word_places
from .views import Glimpse

STEPS, CELLS = 44, 32
_ROWS, _COLUMNS, _LETTER_ROWS, _MARGIN = 32, 192, 8, 12
_SHIFTS = (
    (0, 0),
    (0, 1),
    (0, 2),
    (0, 4),
    (0, 6),
    (0, 9),
    (0, -1),
    (0, -3),
    (0, -6),
    (1.5, 0),
    (4, 0),
    (-1.5, 0),
    (-4, 0),
)
_SCALES = 0.75, 0.88, 0.96, 1.04, 1.13
_BANDS = 0, 6, 11, 16, 21, 26
PLANES = len(_SHIFTS) + len(_SCALES) + len(_BANDS) + 10
Floats = NDArray[np.float32]


def arrival_score(glimpses: list[Glimpse], rect: Rect, text: str, shade: float) -> Floats:
    """Of shape (PLANES, STEPS, CELLS). `glimpses` end on the line at rest, tight within `rect`, in luma `shade`."""
    picks = np.linspace(0, len(glimpses) - 1, min(STEPS, len(glimpses))).round().astype(int)
    stack = _stack([glimpses[at] for at in picks], rect)
    slopes, letters = _slopes(stack), _letters(stack[-1], shade)
    own = slopes[:, -1] * letters
    strongest = max(2.0, float(np.quantile(np.abs(own).max(axis=0)[letters], 0.9)))
    slopes, own = np.clip(slopes / strongest, -1.3, 1.3), np.clip(own / strongest, -1.3, 1.3)
    matches = _by_cell(slopes) @ _by_cell(_poses(own)).transpose(0, 2, 1)
    energy = matches[:, -1, 0]
    matches /= (np.maximum(energy, 0.4 * energy.mean()) + 1e-3)[:, None, None]
    # Every pose matches the line at rest fairly well, so what tells is how much better it matches than that.
    matches[..., 1:] = 3 * (
        matches[..., 1:] - matches[..., :1] * matches[:, -1:, 1:] / np.maximum(matches[:, -1:, :1], 0.2)
    )

    strokes = np.abs(slopes[0])
    change = np.minimum(np.abs(np.diff(stack, axis=0, prepend=stack[:1])) / (2 * strongest), 1)
    bands = np.add.reduceat(_cells(strokes), _BANDS, axis=1) / 2
    row = slice(_BANDS[2], _BANDS[4])
    rest = [
        _cells(np.abs(slopes[1][:, row])).mean(axis=1),
        _cells(change[:, row]).mean(axis=1),
        _cells(change).mean(axis=1),
    ]
    gaps, words = np.zeros(CELLS), word_places(text, strokes[-1, row, _MARGIN:-_MARGIN].mean(axis=0))
    gaps[[(word.left + _MARGIN) * CELLS // _COLUMNS for word in words[1:]]] = 1
    step_s = (glimpses[-1].time_s - glimpses[0].time_s) / (len(picks) - 1)
    constants = gaps, energy / (energy.max() + 1e-3), *np.log([step_s / 0.035, rect.height / 10, len(text) / 12])
    planes = np.empty((PLANES, len(picks), CELLS), np.float32)
    for plane, values in zip(planes, [*matches.T, *bands.transpose(1, 0, 2), *rest, *constants], strict=True):
        plane[:] = values
    return np.pad(planes.clip(-2, 2), ((0, 0), (STEPS - len(picks), 0), (0, 0)), "edge")


def _stack(glimpses: list[Glimpse], rect: Rect) -> Floats:
    """The line and its margins in each frame, always at one size."""
    across, down = rect.width * _MARGIN / (_COLUMNS - 2 * _MARGIN), rect.height * (_ROWS / _LETTER_ROWS - 1) / 2
    area = rect.padded(across, down)
    size, centre = (max(2, round(area.width)), max(2, round(area.height))), np.subtract(area.centre, 0.5).tolist()
    way = cv2.INTER_AREA if size[1] > 2 * _ROWS else cv2.INTER_LINEAR
    cuts = (cv2.getRectSubPix(glimpse.luma, size, centre) for glimpse in glimpses)
    return np.array([resized(cut, (_COLUMNS, _ROWS), way) for cut in cuts], np.float32)


def _slopes(stack: Floats) -> Floats:
    """Across and down, of shape (2, frames, rows, columns)."""
    slopes = np.zeros((2, *stack.shape), np.float32)
    np.subtract(stack[..., 2:], stack[..., :-2], out=slopes[0, ..., 1:-1])
    np.subtract(stack[:, 2:], stack[:, :-2], out=slopes[1, :, 1:-1])
    slopes[1] *= 0.5  # all lines in one place share their top and bottom edges
    return slopes


def _letters(rest: Floats, shade: float) -> NDArray[np.bool_]:
    """The pixels on and beside the letters."""
    inside = np.s_[(_ROWS - _LETTER_ROWS) // 2 : (_ROWS + _LETTER_ROWS) // 2, _MARGIN:-_MARGIN]
    apart, letters = np.abs(rest[inside] - shade), np.zeros(rest.shape, np.uint8)
    letters[inside] = apart <= np.median(apart)
    return cv2.dilate(letters, np.ones((3, 5), np.uint8)) > 0


def _poses(own: Floats) -> Floats:
    """The slopes of the line at rest, then moved, scaled and blurred."""
    picture, size = cv2.merge(list(own)), (_COLUMNS, _ROWS)
    places = [np.array([[1.0, 0, across], [0, 1, down]]) for across, down in _SHIFTS]
    places += [cv2.getRotationMatrix2D((_COLUMNS / 2 - 0.5, _ROWS / 2 - 0.5), 0, scale) for scale in _SCALES]
    poses = [cv2.warpAffine(picture, place, size) for place in places]
    poses += [cv2.GaussianBlur(picture, (0, 0), blur) * (1 + blur) for blur in (1.2, 3)]
    return np.array(poses, np.float32).transpose(3, 0, 1, 2)


def _by_cell(slopes: Floats) -> Floats:
    """Of shape (CELLS, frames, the values in one cell)."""
    count = slopes.shape[1]
    return slopes.reshape(2, count, _ROWS, CELLS, -1).transpose(3, 1, 0, 2, 4).reshape(CELLS, count, -1)


def _cells(values: Floats) -> Floats:
    width = _COLUMNS // CELLS
    return values.reshape(*values.shape[:-1], CELLS, width) @ np.full(width, 1 / width, np.float32)
