"""What the tracker sees: every recent frame in small, and a few frames in full."""

import math
from collections import deque
from functools import cached_property
from typing import NamedTuple

import cv2

from ...image.resize import Pixels
from ..frame import Frame
from .panels import Edges
from .surroundings import Texture

WORKING_PIXELS = 640 * 360
"""Letters are spotted down to 6 px at this size: a sixtieth of a wide picture's height."""
HISTORY_S, HISTORY_FRAMES = 5.0, 1200
READING_LETTER_PX = 20


class Glimpse(NamedTuple):
    time_s: float
    luma: Pixels


class History:
    """The last few seconds, by position among the frames fed."""

    def __init__(self, glimpses: tuple[Glimpse, ...] = (), first: int = 0) -> None:
        self._glimpses, self.first = glimpses, first

    @property
    def last(self) -> int:
        return self.first + len(self._glimpses) - 1

    def __getitem__(self, position: int) -> Glimpse:
        return self._glimpses[position - self.first]

    def extended(self, glimpses: list[Glimpse]) -> "History":
        """Gives a later one. This stays as it is, so that another thread may go on reading it."""
        history, first = deque(self._glimpses), self.first
        while len(history) > HISTORY_FRAMES or (
            len(history) > 60 and history[-1].time_s - history[0].time_s > HISTORY_S
        ):
            history.popleft()
            first += 1
        return History((*history, *glimpses), first)


class SampledFrame:
    """A frame that is looked at closely. Tracks are kept in the pixels of `gray`."""

    def __init__(self, frame: Frame, position: int, luma: Pixels) -> None:
        self._frame = frame
        self._pictures: dict[float, Pixels] = {}
        self.position, self.time_s, self.luma = position, frame.time_s, luma
        self.gray = frame.gray(working_size(frame.width, frame.height))
        self.to_luma = luma.shape[1] / self.gray.shape[1], luma.shape[0] / self.gray.shape[0]

    @cached_property
    def edges(self) -> Edges:
        return Edges(self.luma)

    @cached_property
    def texture(self) -> Texture:
        return Texture(self.luma)

    def whole_picture(self) -> tuple[Pixels, float]:
        """RGB at the source's size, and how many times larger than `gray` it is."""
        return self._whole, self._frame.width / self.gray.shape[1]

    @cached_property
    def _whole(self) -> Pixels:
        return self._frame.rgb((self._frame.width, self._frame.height))

    def picture_for(self, letter_px: float) -> tuple[Pixels, float]:
        """RGB just large enough to read letters of this height, and how many times larger than `gray` it is."""
        height, width = self.gray.shape
        zoom = min(math.ceil(READING_LETTER_PX / letter_px), self._frame.width / width)
        zoom = max([zoom, *self._pictures])
        if zoom not in self._pictures:
            self._pictures[zoom] = self._frame.rgb((round(width * zoom), round(height * zoom)))
        return self._pictures[zoom], zoom


def is_unchanged(patch: Pixels, before: Pixels | None) -> bool:
    """Whether two cuts of a picture differ by no more than compression makes them."""
    return before is not None and patch.shape == before.shape and cv2.norm(patch, before, cv2.NORM_INF) < 10


def working_size(width: int, height: int) -> tuple[int, int]:
    """Gives the size to work at: up to half as large again above 1080p, where screen recordings have small type."""
    fit = math.sqrt(WORKING_PIXELS / (width * height))
    scale = min(1.0, max(fit, min(1 / 3, 1.5 * fit)))
    return max(1, round(width * scale)), max(1, round(height * scale))
