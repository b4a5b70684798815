"""Finds a patch near a corner that keeps moving while the screen rests, as a webcam's picture does."""

import cv2
import numpy as np

from ....briefs.models.screen import LiveInset
from ..elements.moves import Canvas, region_of
from ..elements.regions import Steps, swept_cells

_BIN_S = 0.5
_BUSY_SHARE = 0.3  # of the cells: the whole screen is changing, which says nothing
_MIN_TIME_SHARE, _MIN_S = 0.55, 5.0
_SHARES = 0.015, 0.16  # of the frame: a spinner is smaller, and a video that plays is larger
_MIN_FILL, _MOST_OBLONG = 0.55, 2.0
_MIN_OFF_CENTRE = 0.17


def live_inset(steps: Steps, canvas: Canvas, duration_s: float) -> LiveInset | None:
    times_s = canvas.edges_s[steps["now"]]
    starts = np.unique(times_s // _BIN_S, return_index=True)[1]
    if len(starts) * _BIN_S < _MIN_S:
        return None
    swept = np.array([swept_cells(each, canvas.cells) for each in np.split(steps, starts[1:])])
    calm = swept.mean(axis=(1, 2)) < _BUSY_SHARE
    calm_s = duration_s - np.count_nonzero(~calm) * _BIN_S
    live = swept[calm].sum(axis=0) * _BIN_S >= max(_MIN_S, _MIN_TIME_SHARE * calm_s)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(live.view(np.uint8))
    if count < 2:
        return None
    label = 1 + int(stats[1:, cv2.CC_STAT_AREA].argmax())
    width, height, cells = stats[label, 2:]
    left, top, right, bottom = region = region_of(labels == label)
    is_patch = cells >= _MIN_FILL * width * height and max(width, height) <= _MOST_OBLONG * min(width, height)
    is_in_corner = min(abs(left + right - 1), abs(top + bottom - 1)) / 2 >= _MIN_OFF_CENTRE
    is_alone = cells >= 0.7 * np.count_nonzero(live)
    if not (is_patch and is_in_corner and is_alone and _SHARES[0] <= cells / live.size <= _SHARES[1]):
        return None
    seen_s = times_s[starts][calm & (swept[:, labels == label].mean(axis=1) > 0.3)]
    return LiveInset(start_s=seen_s[0], end_s=seen_s[-1], region=region)
