"""The frame rate that an editor would give a clip's sequence."""

import numpy as np

from .frame import Timeline

_STANDARD_FPS = np.array([25, 50, *(fps * slow for fps in (15, 24, 30, 48, 60, 120, 240) for slow in (1, 1000 / 1001))])
_SHORT_PART_S = 3.0  # in less, rounded stamps cannot tell 23.976 from 24
_STAMP_JITTER_S = 0.0011  # Matroska rounds to the millisecond
_ON_GRID_SHARE = 0.4  # dropping every third frame still leaves half of the steps at the camera's rate


def editing_rate(timeline: Timeline) -> tuple[bool, float]:
    """Whether the rate varies, and the rate to count timecodes in."""
    starts_s = timeline.edges_s[:-1] if len(timeline) > 1 else timeline.edges_s
    steps_s = np.diff(starts_s)
    fps = 1 / float(steps_s.mean())
    # Steady means that counting frames never puts a time half a frame out.
    variable = bool(np.abs((starts_s - starts_s[0]) * fps - np.arange(len(starts_s))).max() > 0.5)
    if variable:
        quick_s = float(np.percentile(steps_s, 20, method="lower"))
        on_grid = np.abs(steps_s - quick_s) < 0.03 * quick_s + _STAMP_JITTER_S
        if on_grid.mean() < _ON_GRID_SHARE or quick_s > 0.2:
            return True, 60.0 if quick_s < 1 / 40 else 30.0  # a screen recording, with no rate of its own
        fps = 1 / float(steps_s[on_grid].mean())
    elif timeline.first_frame and starts_s[0] > 0 and starts_s[-1] - starts_s[0] < _SHORT_PART_S:
        from_start = timeline.first_frame / float(starts_s[0])
        fps = from_start if abs(from_start / fps - 1) < 0.05 else fps
    nearest = float(_STANDARD_FPS[np.abs(np.log(_STANDARD_FPS / fps)).argmin()])
    if abs(nearest / fps - 1) < 0.005:
        return variable, nearest
    # Timecode counts whole frames a second, so 12.5 is edited at 25 and one frame in two seconds at 1.
    wholes = (round(fps * times) for times in range(1, 11) if abs(round(fps * times) / (fps * times) - 1) < 0.005)
    return variable, float(next(wholes, 30))
