"""The straight lines that frame or divide a picture: a border, a sidebar's edge and thin rules."""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np

from ...briefs.models.still_layout import Word
from ..color.palette import to_hex, to_lab
from ..image.resize import Pixels, fitted_size, shrunk, to_gray

_SAME_FILL = 7.0  # CIE76; the paper of a scan stays under it
_BORDER_SHARES = (0.012, 0.16)  # of the shorter side
_FINE_SIDE_PX = 1440
_FAINT_STEP = 4  # of 255
_RULE_PX, _RULE_SHARE = 3, 0.08  # the thickest, and the shortest as a share of the width
_SIDEBAR_SHARES = (0.08, 0.3)
_SIDEBAR_LABELS = 5


def border_of(rgb: Pixels) -> str | None:
    """The colour of an even margin on all four sides, where the picture inside it ends on straight edges."""
    least_px, most_px = (max(1, round(share * min(rgb.shape[:2]))) for share in _BORDER_SHARES)
    views = [np.rot90(rgb, turns)[: most_px + 2 * least_px, ::2] for turns in range(4)]
    color = np.median(np.concatenate([view[least_px // 2] for view in views]), axis=0).astype(np.uint8)
    straight = 0
    for view in views:
        apart = np.linalg.norm(to_lab(np.ascontiguousarray(view)) - to_lab(color[None]), axis=2)
        alike = (apart < _SAME_FILL).mean(axis=1)[least_px // 2 :]
        depth_px = int(np.argmax(alike < 0.75))
        if not least_px // 2 <= depth_px <= most_px - least_px:
            return None
        straight += alike[depth_px : depth_px + 2 * least_px].min() < 0.35
    return to_hex(color) if straight >= 3 else None


def fine_gray(rgb: Pixels) -> Pixels:
    """Small enough to be quick, and large enough to keep a hairline."""
    return to_gray(shrunk(rgb, fitted_size(rgb.shape[1], len(rgb), _FINE_SIDE_PX)))


def ruled_widths(gray: Pixels) -> float:
    """The length of all thin level and upright lines, in widths of the picture."""
    length_px = max(24, round(_RULE_SHARE * gray.shape[1]))
    across, along = np.ones((_RULE_PX + 2, 1), np.uint8), np.ones((1, length_px), np.uint8)
    total_px = 0
    for view in (gray, np.ascontiguousarray(gray.T)):
        # The gap between two lines of type is thin and long too, but has no even ground on either side.
        sides = cv2.absdiff(view, cv2.blur(view, (9, 1))) < _FAINT_STEP
        even = cv2.erode(sides.view(np.uint8), np.ones((2 * _RULE_PX + 1, 1), np.uint8))
        for operation in (cv2.MORPH_TOPHAT, cv2.MORPH_BLACKHAT):
            thin = cv2.bitwise_and((cv2.morphologyEx(view, operation, across) > _FAINT_STEP).view(np.uint8), even)
            lines = cv2.morphologyEx(thin, cv2.MORPH_OPEN, along)
            total_px += np.count_nonzero(lines[1:] > lines[:-1])
    return total_px / gray.shape[1]


def sidebar_of(gray: Pixels, words: Sequence[Word], width_px: int) -> Literal["left", "right"] | None:
    """A narrow column of labels, with an edge beside it that runs nearly the whole height."""
    steps = cv2.absdiff(gray[:, 2:], gray[:, :-2])[len(gray) // 8 :]
    edges = (1 + np.flatnonzero((steps >= _FAINT_STEP).mean(axis=0) > 0.9)) / gray.shape[1]
    least, most = _SIDEBAR_SHARES
    left, right = edges[(edges > least) & (edges < most)], edges[(edges < 1 - least) & (edges > 1 - most)]
    if len(left) and sum(word.box[0] + word.box[2] < left.max() * width_px for word in words) >= _SIDEBAR_LABELS:
        return "left"
    is_right = len(right) and sum(word.box[0] > right.min() * width_px for word in words) >= _SIDEBAR_LABELS
    return "right" if is_right else None
