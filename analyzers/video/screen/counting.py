"""Finds numbers that count: where a numeral was read, the glyphs kept changing in place."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ....briefs.models.base import Span
from ....briefs.models.words import ScreenLine
from ..elements.history import RATE_HZ, DetailHistory

_NUMERAL = re.compile(r"(?!(19|20)\d\d$)\W{0,2}\d[\d.,]* ?[^\d:]{0,3}")  # not a year or a time
_BEFORE_S, _AFTER_S = 1.5, 3.0  # its first reading
_MIN_CHURN = 0.03  # of its detail, both gained and lost in one sample
_MOST_AROUND = 0.3  # of the change within, just above and below: what moves or scales changes there too
_MIN_CHANGES, _WITHIN = 4, RATE_HZ


def find_counting(words: Sequence[ScreenLine], history: DetailHistory, width_px: int) -> list[Span]:
    """Gives the times when any number counts. `width_px` is the clip's."""
    found = [
        span
        for line in words
        if _NUMERAL.fullmatch(line.text) and (span := _counting(line, history, width_px)) is not None
    ]
    merged: list[Span] = []
    for span in sorted(found, key=lambda span: span.start_s):
        if merged and span.start_s <= merged[-1].end_s:
            merged[-1].end_s = max(merged[-1].end_s, span.end_s)
        else:
            merged.append(span)
    return merged


def _counting(line: ScreenLine, history: DetailHistory, width_px: int) -> Span | None:
    near = Span(start_s=line.start_s - _BEFORE_S, end_s=min(line.end_s, line.start_s + _AFTER_S))
    for maps, start_s in history.maps(near):
        left, top, width, height = (side * maps.shape[2] / width_px for side in line.box)
        top, bottom = max(int(top), 0), math.ceil(top + height)
        strip = maps[:, :, max(int(left), 0) : math.ceil(left + width)].astype(np.float32)
        own = strip[:, top:bottom].reshape(len(maps), -1)
        steps, detail = np.diff(own, axis=0), own.sum(axis=1)[1:]
        size = np.abs(steps).sum(axis=1)
        around = np.abs(np.diff(strip[:, max(top - 2, 0) : bottom + 2], axis=0)).sum(axis=(1, 2)) - size
        changes = (size - np.abs(steps.sum(axis=1))) / 2 > _MIN_CHURN * detail + 1
        changes &= (around < _MOST_AROUND * size) & (detail > detail[-len(detail) // 4 :].max(initial=0) / 3)
        # A slide or a fade goes on the way that it went; new digits do not.
        changes[1:] &= (steps[1:] * steps[:-1]).sum(axis=1) <= 0
        at = np.flatnonzero(changes[1:]) + 1
        if len(dense := np.flatnonzero(at[_MIN_CHANGES - 1 :] - at[: 1 - _MIN_CHANGES] <= _WITHIN)):
            first, last = int(at[dense[0]]), int(at[dense[-1] + _MIN_CHANGES - 1])
            return Span(start_s=start_s + first / RATE_HZ, end_s=start_s + (last + 1) / RATE_HZ)
    return None
