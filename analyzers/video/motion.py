"""How the picture moves from one frame to the next. Measured once, for transitions, camera and effects."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary, ref

import cv2
import numpy as np
from numpy.typing import NDArray

from .frame import Frame

# Re-encoding a repeated frame moves hardly any pixel of `Frame.half_luma` by more than this many grey levels.
_CODEC_NOISE = 3
_REPEAT_CHANGED_SHARE = 0.002


@dataclass(frozen=True, slots=True)
class OpticalFlow:
    flow: NDArray[np.float32]
    """Shape (height, width, 2) of `Frame.thumb`: from each pixel to where it was in the frame before, in pixels."""
    changed_share: float = 1.0
    """Share of the picture that differs from the frame before by more than codec noise."""

    @property
    def repeats(self) -> bool:
        """The frame looks the same as the one before."""
        return self.changed_share < _REPEAT_CHANGED_SHARE


_MEASURED: WeakKeyDictionary[Frame, tuple[ref[Frame], OpticalFlow]] = WeakKeyDictionary()
"""For each frame, the one before it, and the motion between them."""


class MotionMeter:
    def __init__(self) -> None:
        self._dis = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._dis.setFinestScale(0)
        # Half the cost of the preset. The transition network is trained on this flow.
        self._dis.setPatchStride(6)
        self._dis.setGradientDescentIterations(8)
        self._previous: Frame | None = None

    def measure(self, frame: Frame) -> OpticalFlow:
        """The motion into `frame`; none for the first. Meters that are fed the same frames share the work."""
        previous, self._previous = self._previous or frame, frame
        measured = _MEASURED.get(frame)
        if measured is None or measured[0]() is not previous:
            measured = _MEASURED[frame] = ref(previous), self._between(previous, frame)
        return measured[1]

    def _between(self, previous: Frame, frame: Frame) -> OpticalFlow:
        difference = cv2.absdiff(frame.half_luma, previous.half_luma)
        changed = np.count_nonzero(difference > _CODEC_NOISE)
        if not changed:
            return OpticalFlow(np.zeros((*frame.thumb_luma.shape, 2), np.float32), 0.0)
        flow = self._dis.calc(frame.thumb_luma, previous.thumb_luma, np.empty(0))
        return OpticalFlow(np.asarray(flow, np.float32), float(changed / difference.size))
