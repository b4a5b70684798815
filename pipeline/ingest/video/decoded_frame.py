"""Turns a decoder's frame into what a viewer sees."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

import av
import cv2
import numpy as np
from av.video.plane import VideoPlane
from numpy.typing import NDArray

from ....analyzers.image.resize import Depth, Pixels, halved, shrunk
from ....analyzers.video.frame import ArrayFrame, Frame, MattedFrame
from .color_space import ColorSpace

_PLANAR_YUV = re.compile(r"yuv[aj]?4\d\dp(1[026]le)?")
_OPAQUE_ALPHA = 250  # lossy coding leaves opaque pixels a few levels short
_NEW_SHAPE = 1.4  # a change of pixel shape, as from 1920×1080 to 1440×1080, alters the stored shape by less


@dataclass(frozen=True)
class Display:
    """How a stream is shown."""

    width: int
    height: int
    quarter_turns: int
    """Anticlockwise."""
    mirrored: bool
    """Left to right, before it is turned."""
    stored_aspect: float
    matte: Callable[[], int]
    """The grey behind whatever is transparent. Finding it reads the clip, so it is asked for only when needed."""

    @classmethod
    def of(cls, frame: av.VideoFrame, pixel_aspect: Fraction | None, matte: Callable[[], int]) -> "Display":
        turns, mirrored = 0, False
        if matrix := frame.side_data.get("DISPLAYMATRIX"):
            a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
            mirrored = a * d < b * c
            # (c, d) is where the picture's downward axis points, which a left-right mirror leaves alone.
            turns = round(math.atan2(c, d) / (math.pi / 2)) % 4
        size = (max(1, round(frame.width * (pixel_aspect or 1))), frame.height)
        width, height = size[::-1] if turns % 2 else size
        return cls(width, height, turns, mirrored, frame.width / frame.height, matte)

    def upright(self, pixels: NDArray[Depth]) -> NDArray[Depth]:
        if not (self.quarter_turns or self.mirrored):
            return pixels
        return np.ascontiguousarray(np.rot90(pixels[:, ::-1] if self.mirrored else pixels, self.quarter_turns))

    def show(self, frame: av.VideoFrame, index: int, time_s: float) -> Frame:
        if not 1 / _NEW_SHAPE < frame.width / frame.height / self.stored_aspect < _NEW_SHAPE:
            return self._between_bars(frame, index, time_s)
        own, alpha = self._layers(frame, index, time_s)
        if alpha is None or alpha.min() >= _OPAQUE_ALPHA:
            return own
        return MattedFrame(own, self.upright(np.ascontiguousarray(alpha)), self.matte())

    def _layers(self, frame: av.VideoFrame, index: int, time_s: float) -> tuple[Frame, Pixels | None]:
        """The colours, and the alpha as it is stored."""
        if frame.format.is_rgb or frame.format.has_palette or frame.format.name.startswith("ya"):
            rgba = np.asarray(frame.to_ndarray(format="rgba"), np.uint8)
            rgb = self.upright(np.ascontiguousarray(rgba[..., :3]))
            return ArrayFrame(index, time_s, rgb, (self.width, self.height)), rgba[..., 3]
        if not _PLANAR_YUV.fullmatch(frame.format.name):
            has_alpha = any(component.is_alpha for component in frame.format.components)
            frame = frame.reformat(format="yuva444p10le" if has_alpha else "yuv444p10le")
        alpha = None
        if len(frame.planes) == 4:
            spare_bits = frame.format.components[0].bits - 8
            stored = _samples(frame.planes[3], np.dtype(np.uint16 if spare_bits else np.uint8))
            alpha = (stored >> spare_bits).astype(np.uint8)
        return _PlanarFrame(index, time_s, frame, self), alpha

    def _between_bars(self, frame: av.VideoFrame, index: int, time_s: float) -> Frame:
        """As a player shows a call in which the phone was turned."""
        size = (frame.height, frame.width) if self.quarter_turns % 2 else (frame.width, frame.height)
        scale = min(self.width / size[0], self.height / size[1])
        width, height = (max(1, round(side * scale)) for side in size)
        own = replace(self, width=width, height=height, stored_aspect=frame.width / frame.height)
        screen = np.zeros((self.height, self.width, 3), np.uint8)
        left, top = (self.width - width) // 2, (self.height - height) // 2
        screen[top : top + height, left : left + width] = own.show(frame, index, time_s).rgb((width, height))
        return ArrayFrame(index, time_s, screen)


def _samples(plane: VideoPlane, depth: np.dtype[np.unsignedinteger]) -> NDArray[np.unsignedinteger]:
    # PyAV's stubs leave out that a plane is a buffer.
    padded = np.frombuffer(plane, depth)  # pyright: ignore[reportCallIssue, reportArgumentType]
    return padded.reshape(-1, plane.line_size // depth.itemsize)[: plane.height, : plane.width]


class _PlanarFrame(Frame):
    """Shrinks the decoder's planes first and converts only what is left."""

    def __init__(self, index: int, time_s: float, frame: av.VideoFrame, display: Display) -> None:
        super().__init__(index, time_s, display.width, display.height)
        self._display = display
        self._space = ColorSpace.of(frame)
        depth = np.dtype(np.uint8 if self._space.bits == 8 else np.uint16)
        # For each plane, its halvings so far: every view starts from the smallest that is still large enough.
        self._pyramids = [[_samples(plane, depth)] for plane in frame.planes]

    def _plane(self, number: int, size: tuple[int, int]) -> NDArray[np.unsignedinteger]:
        width, height = size[::-1] if self._display.quarter_turns % 2 else size
        pyramid = self._pyramids[number]
        level = 0
        while pyramid[level].shape[1] >= 2 * width and pyramid[level].shape[0] >= 2 * height:
            level += 1
            if level == len(pyramid):
                if level == 1:
                    # Halving reads two rows at once, which the processor does not prefetch: on a frame that is not
                    # in its cache, reading straight through first makes the two together nearly twice as fast.
                    cv2.countNonZero(pyramid[0])
                pyramid[level : level + 1] = [halved(pyramid[level - 1])]  # not append: two threads may be here
        return self._display.upright(shrunk(pyramid[level], (width, height)))

    def gray(self, size: tuple[int, int]) -> Pixels:
        return self._space.gray(self._plane(0, size))

    def rgb(self, size: tuple[int, int]) -> Pixels:
        return self._space.rgb([self._plane(number, size) for number in range(3)])
