"""One decoded frame, and the times of all of them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

import cv2
import numpy as np
from numpy.typing import NDArray

from ..image.resize import Pixels, fitted_size, halved, shrunk, to_gray

LUMA_SIDE_PX = 256
THUMB_SIDE_PX = 64
_CLEAR_ALPHA = 8  # lossy coding leaves a few levels where there is nothing


def thumb_size(width: int, height: int) -> tuple[int, int]:
    """Long side THUMB_SIDE_PX; the short side stays large enough for optical flow however thin the clip."""
    scale = THUMB_SIDE_PX / max(width, height)
    return max(16, round(width * scale)), max(16, round(height * scale))


class Frame(ABC):
    """A frame as a viewer sees it: upright, square pixels, full-range sRGB.

    Views are made on first use and shared by all analysers, and have the same size all through a clip.
    A frame holds its full-size pixels, so keep only a few.
    """

    transparent_share: float = 0
    drawn: Pixels | None = None
    """Where the frame is partly transparent and was laid on a matte: samples of the rest, of shape (count, 3)."""

    def __init__(self, index: int, time_s: float, width: int, height: int) -> None:
        self.index = index
        """The source's frame number: not 0 at first when only a part is studied."""
        self.time_s = time_s
        self.width = width
        self.height = height

    @abstractmethod
    def gray(self, size: tuple[int, int]) -> Pixels:
        """Luma at (width, height), shape (height, width)."""

    @abstractmethod
    def rgb(self, size: tuple[int, int]) -> Pixels:
        """RGB at (width, height), shape (height, width, 3)."""

    def picture(self, max_side_px: int) -> Pixels:
        """RGB, no larger than `max_side_px`. Too dear for every frame."""
        return self.rgb(fitted_size(self.width, self.height, max_side_px))

    @cached_property
    def luma(self) -> Pixels:
        """Luma at four times the size of `thumb`."""
        width, height = thumb_size(self.width, self.height)
        factor = LUMA_SIDE_PX // THUMB_SIDE_PX
        return self.gray((width * factor, height * factor))

    @cached_property
    def half_luma(self) -> Pixels:
        """Luma at twice the size of `thumb`."""
        return halved(self.luma)

    @cached_property
    def thumb_luma(self) -> Pixels:
        return halved(self.half_luma)

    @cached_property
    def thumb(self) -> Pixels:
        """RGB with a long side of THUMB_SIDE_PX."""
        return self.rgb(thumb_size(self.width, self.height))


class ArrayFrame(Frame):
    """A frame from an RGB array."""

    def __init__(self, index: int, time_s: float, pixels: Pixels, size: tuple[int, int] | None = None) -> None:
        super().__init__(index, time_s, *(size or (pixels.shape[1], pixels.shape[0])))
        self._pixels = pixels

    def gray(self, size: tuple[int, int]) -> Pixels:
        return to_gray(self.rgb(size))

    def rgb(self, size: tuple[int, int]) -> Pixels:
        return shrunk(self._pixels, size)


class MattedFrame(ArrayFrame):
    """A partly transparent frame, laid on a grey."""

    def __init__(self, own: Frame, alpha: Pixels, matte: int) -> None:
        rgb = own.rgb((alpha.shape[1], alpha.shape[0]))
        weights = alpha * np.float32(1 / 255)
        laid = np.asarray(cv2.blendLinear(rgb, np.full_like(rgb, matte), weights, 1 - weights), np.uint8)
        super().__init__(own.index, own.time_s, laid, (own.width, own.height))
        self.matte = matte
        self.transparent_share = 1 - cv2.mean(alpha)[0] / 255
        step = max(1, max(alpha.shape) // LUMA_SIDE_PX)
        self.drawn = rgb[::step, ::step][alpha[::step, ::step] > max(alpha.max() // 2, _CLEAR_ALPHA)]


class Miniature(Frame):
    """A frame's small views without its full-size pixels, so that hundreds may wait their turn."""

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame.index, frame.time_s, frame.width, frame.height)
        self.luma, self.thumb = frame.luma, frame.thumb
        self.transparent_share, self.drawn = frame.transparent_share, frame.drawn

    def gray(self, size: tuple[int, int]) -> Pixels:
        return shrunk(self.luma, size)

    def rgb(self, size: tuple[int, int]) -> Pixels:
        return shrunk(self.thumb, size)


class SpanFields(TypedDict):
    first_frame: int
    last_frame: int
    start_s: float
    end_s: float


@dataclass(frozen=True)
class Timeline:
    """When each fed frame was on screen. A position counts fed frames from 0; a frame number is the source's."""

    edges_s: NDArray[np.float64]
    """Each frame's start, then the end of the last: one more than there are frames."""
    first_frame: int = 0

    @classmethod
    def steady(cls, frames: int, fps: float) -> "Timeline":
        return cls(np.arange(frames + 1) / fps)

    def __len__(self) -> int:
        return len(self.edges_s) - 1

    @property
    def fps(self) -> float:
        """Mean rate."""
        return len(self) / float(self.edges_s[-1] - self.edges_s[0])

    def span(self, first: int, last: int) -> SpanFields:
        """The fields of a FrameSpan over these positions, both included."""
        return SpanFields(
            first_frame=self.first_frame + int(first),
            last_frame=self.first_frame + int(last),
            start_s=float(self.edges_s[first]),
            end_s=float(self.edges_s[last + 1]),
        )
