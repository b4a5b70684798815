"""Measures the course of a line's arrival: when each letter is in place, and the path by which it came."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ...image.rect import Rect
from ...image.resize import Pixels, resized
from ...ocr.spacing import WordPlace, letter_edges, word_places
from .template import FOLLOWED, NOISE, Template
from .views import Glimpse

Values = NDArray[np.float64]
LEVELS = (0.15, 0.5, 0.85)
"""Shares of its final contrast at which a letter has begun, is half there and is done."""
_TALLEST_PX, _MOST_STEPS = 16, 24
_ZOOMS = (0.97, 1.03, 0.92, 1.09, 0.84, 1.2, 0.72)


class Route(NamedTuple):
    """A piece of the line in each frame in which it was found, ending at rest. Shifts are in heights of its letters."""

    times_s: Values
    across: Values
    down: Values
    growth: Values
    """The logarithm of its size."""
    gain: Values

    @property
    def away(self) -> Values:
        return np.hypot(self.across, self.down)


@dataclass(frozen=True)
class Course:
    times_s: Values
    shown: Values
    """The contrast of each letter in its final place, one row a frame."""
    reached_s: Values
    """When each letter passed each of LEVELS for good, one row a level."""
    word_of: NDArray[np.int64]
    glimpses: list[Glimpse]
    line_area: Rect
    word_area: Rect
    """Of the widest word, or the start of a line that is one word."""
    shade: float
    letter_px: float

    def route(self, area: Rect) -> Route:
        """The path by which this part of the line came."""
        return _path(self.glimpses, area, self.shade, self.letter_px, self.shown.min(axis=1))

    @property
    def frame_s(self) -> float:
        return float(np.median(np.diff(self.times_s)))


def measure_course(glimpses: list[Glimpse], rect: Rect, text: str, shade: float) -> Course:
    """`glimpses`, two or more, end on the line at rest, tight within `rect`, with letters of luma `shade`."""
    times_s, rest = np.array([glimpse.time_s for glimpse in glimpses]), glimpses[-1].luma
    area = rect.padded(1, max(1, 0.12 * rect.height)).snapped(rest.shape)
    size = area.scaled(min(1.0, _TALLEST_PX / area.height)).box[2:]
    size = max(3, size[0]), max(3, size[1])
    stack = np.array([resized(area.cut(glimpse.luma), size) for glimpse in glimpses], np.float32)
    letters = _letters(stack[-1], shade)
    columns = letters.mean(axis=0)
    words = word_places(text, columns)
    slopes = np.gradient(stack, axis=2) + 0.6j * np.gradient(stack, axis=1)
    drawn = np.gradient(letters * 1.0, axis=1) + 0.6j * np.gradient(letters * 1.0, axis=0)
    own = slopes[-1] * (np.abs(drawn) > 0) / (np.abs(slopes[-1]) + NOISE)
    by_column = (slopes * own.conj()).real.sum(axis=1)
    starts, word_of = _cells(words, by_column[-1])
    sums = np.add.reduceat(by_column, starts, axis=1)
    shown = sums / (sums[-1] + 1e-6)
    reached_s = np.array([_reached_s(times_s, shown, level) for level in LEVELS])

    widest = max(words, key=lambda word: word.right - word.left)
    left, right = (widest.left, widest.right) if len(words) > 1 else (0, max(0.35 * size[0], min(size)))
    piece = area._replace(left=area.left + area.width * left / size[0], right=area.left + area.width * right / size[0])
    return Course(times_s, shown, reached_s, word_of, glimpses, area, piece, shade, rect.height)


def _letters(patch: NDArray, shade: float) -> NDArray[np.bool_]:
    apart = np.abs(patch - shade).astype(np.uint8)
    return apart <= cv2.threshold(apart, 0, 1, cv2.THRESH_OTSU)[0]


def _cells(words: list[WordPlace], ink: Values) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The first column and the word of each letter. A letter with little ink goes with the one before it."""
    word_at = {
        min(round(edge), len(ink) - 1): index
        for index, word in enumerate(words)
        for edge in letter_edges(word.text, word.left, word.right)[:-1]
    }
    starts = np.array(sorted(word_at))
    sums = np.add.reduceat(ink, starts)
    starts = starts[sums >= min(0.35 * np.median(sums), sums.max())]
    return starts, np.array([word_at[start] for start in starts])


def _reached_s(times_s: Values, shown: Values, level: float) -> Values:
    """The time of the frame from which each letter stays over a level, measured from what was there before it."""
    floor = np.clip(np.quantile(shown[: max(1, len(shown) // 4)], 0.5, axis=0), 0, 0.4)
    under = shown < floor + level * (1 - floor)
    return times_s[np.minimum((under * np.arange(1, len(shown) + 1)[:, None]).max(axis=0), len(shown) - 1)]


def _path(glimpses: list[Glimpse], area: Rect, shade: float, letter_px: float, least_shown: Values) -> Route:
    """Follows a piece back in time from its place of rest, for as long as it can be told from what is behind it."""
    rest: Pixels = glimpses[-1].luma
    area = area.snapped(rest.shape)
    pattern = Template(rest, area, _letters(area.cut(rest).astype(np.float32), shade))
    # Frames in which every letter is already in place hold nothing to follow.
    last = min(len(glimpses) - 1, int(np.flatnonzero(np.r_[True, least_shown < 0.93])[-1]) + 1)
    rows, rect, zoom, speed, searches = [(glimpses[last].time_s, 0.0, 0.0, 0.0, 1.0)], area, 1.0, 0.0, 0
    for time_s, luma in reversed(glimpses[:last]):
        found, match = rect, pattern.compare(luma, rect)
        if match.agreement < 0.95 or speed > 0 or zoom != 1:
            searches += 1
            tries = [(found, match), pattern.follow(luma, rect, 1.2 * letter_px + 2 * speed + 2, (zoom,))]
            if tries[-1][1].agreement < 0.93:
                zooms = tuple(zoom * change for change in _ZOOMS)
                tries.append(pattern.follow(luma, rect, 0.3 * letter_px + 0.1 * rect.width, zooms))
            # A change of size must earn its place, as it can stand in for blur.
            found, match = max(tries, key=lambda one: one[1].agreement - 0.03 * (abs(one[0].width - rect.width) > 0.01))
        if match.agreement < (FOLLOWED - 0.15 if found.distance_to(rect) > 1 else 0.4) or searches > _MOST_STEPS:
            break
        rect, zoom, speed = found, round(found.width / rect.width, 3), found.distance_to(rect)
        across, down = np.subtract(rect.centre, area.centre) / letter_px
        rows.append((time_s, across, down, np.log(rect.width / area.width), match.gain))
    return Route(*np.array(rows[::-1]).T)
