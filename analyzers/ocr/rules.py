"""Finds a rule over or under a line."""

import numpy as np

from ...briefs.models.words import Rule
from ..image.rect import Rect
from ..image.resize import Pixels
from .ink import hex_color

_EVEN, _PLAIN_STEP = 24, 70
"""In 8-bit levels: how much a row of one colour varies, and how much more a rule stands out than a card's border."""
THICKEST = 0.35


def rule_beside(crop: Pixels, letters: Rect) -> Rule | None:
    """None also where there is one on each side, which is a frame."""
    column = Rect(letters.left, 0, letters.right, len(crop)).cut(crop)[:, ::2].astype(np.int16)
    colors = np.median(column, axis=1)
    is_even = (np.abs(column - colors[:, None]).max(axis=2) < _EVEN).mean(axis=1) > 0.85
    outward = {"above": np.arange(int(letters.top))[::-1], "below": np.arange(int(letters.bottom), len(crop))}
    found = []
    for side, rows in outward.items():
        if not is_even[rows].any():
            continue
        rows = rows[(skipped := int(is_even[rows].argmax())) :]
        apart = np.abs(colors[rows] - colors[rows[0]]).max(axis=1)
        peak = int((apart > _PLAIN_STEP).argmax())
        start = int((apart > apart[peak : peak + 3].max() / 2).argmax())
        count = int((apart[start:] < apart[peak : peak + 3].max() / 2).argmax())
        middle = rows[start + count // 2]
        if peak and 0 < count < THICKEST * letters.height and is_even[middle]:
            sizes = {"thickness": count / letters.height, "gap": (skipped + start) / letters.height}
            found.append(Rule.model_validate({"side": side, "color": hex_color(colors[middle])} | sizes))
    return found[0] if len(found) == 1 else None
