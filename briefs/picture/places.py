"""Where something lies in a picture's first screen, in words."""

from bisect import bisect

from ..models.still import Still
from ..models.words import Box

_CENTRED, _NEAR_CENTRE = 0.06, 0.14  # of the width, either way
_LEVEL_ENDS = (0.22, 0.42, 0.58, 0.78)  # of the height
_DOWN_THE_CENTRE = (
    "centred at the top",
    "centred in the upper half",
    "in the middle",
    "centred in the lower half",
    "centred at the foot",
)
_DOWN_A_SIDE = ("at the top {}", "in the upper {}", "on the {}", "in the lower {}", "at the bottom {}")


def middle_of(box: Box, still: Still) -> tuple[float, float]:
    height_px = still.arrangement.height_px if still.arrangement else still.height
    return (box[0] + box[2] / 2) / still.width, (box[1] + box[3] / 2) / height_px


def is_centred(box: Box, still: Still) -> bool:
    return abs(middle_of(box, still)[0] - 0.5) < _CENTRED


def place_words(at: tuple[float, float]) -> str:
    """As in "at the top left" or "centred at the foot", from shares across and down."""
    offset, level = at[0] - 0.5, bisect(_LEVEL_ENDS, at[1])
    if abs(offset) < _CENTRED:
        return _DOWN_THE_CENTRE[level]
    words = "{} of the middle" if level == 2 and abs(offset) < _NEAR_CENTRE else _DOWN_A_SIDE[level]
    return words.format("left" if offset < 0 else "right")


def box_place(box: Box, still: Still) -> str:
    return place_words(middle_of(box, still))
