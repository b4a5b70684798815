"""Follows each region of the picture that is changing, from one frame to the next."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ...image.resize import Pixels, halved
from ..corners import Similarity
from .follower import Change, Follower

CELL_PX = 8  # of `Frame.luma`
_CODEC_NOISE = 4  # grey levels
_MIN_ENERGY = 40  # grey levels beyond the noise, summed over pixels: less is a caret or codec shimmer
_MEMORY_S = 0.13  # a region outlives the repeated frames of animation on threes
_MOST_REGIONS = 3
_LEFT_BEHIND_SHARE = 0.25
DETAILED_GREY = 6  # mean Laplacian of a cell that holds an edge
_JOIN = np.ones((1, 3), np.uint8)  # the words of a line are one element
_BITS = np.array([byte.bit_count() for byte in range(256)], np.uint8)

_STEP = np.dtype(
    [
        ("track", np.int32),
        ("before", np.int32),  # the positions of the two frames
        ("now", np.int32),
        ("energy", np.float32),
        ("peak_grey", np.float32),
        ("centre_px", np.float32, 2),  # of the change
        ("detail", np.float32, 2),  # within the region, before and now
        ("still_cells", np.int32),  # that hold detail and did not change, anywhere in the frame
        ("motion", np.float32, len(Similarity._fields)),
        ("cells", np.uint8, 128),  # one bit each
    ]
)
Steps = NDArray[np.void]
"""Rows of `_STEP`: how one region changed between two frames."""


def cell_means(picture: Pixels) -> NDArray[np.float32]:
    size = picture.shape[1] // CELL_PX, picture.shape[0] // CELL_PX
    sums = halved(halved(halved(np.multiply(picture, CELL_PX**2, dtype=np.uint16))))
    return np.divide(sums[: size[1], : size[0]], CELL_PX**2, dtype=np.float32)


@dataclass(frozen=True)
class View:
    position: int
    time_s: float
    luma: Pixels
    detail: NDArray[np.float32]
    """For each cell, the mean size of the Laplacian."""


class RegionTracker:
    """Keeps under 200 bytes for each region of each frame that changes."""

    def __init__(self, position: int, time_s: float, luma: Pixels) -> None:
        self.latest = View(position, time_s, luma, _detail(luma))
        self.changed_share = 0.0
        self._owners = np.zeros(self.latest.detail.shape, np.int32)
        self._owned_s = np.full(self.latest.detail.shape, -np.inf)
        self._tracks = 0
        self._steps = bytearray()
        self._followers: dict[int, Follower] = {}

    def feed(self, position: int, time_s: float, luma: Pixels) -> None:
        before = self.latest
        change = np.asarray(
            cv2.threshold(cv2.absdiff(luma, before.luma), _CODEC_NOISE, 0, cv2.THRESH_TOZERO)[1], np.uint8
        )
        if cv2.sumElems(change)[0] < _MIN_ENERGY:
            self.latest, self.changed_share = View(position, time_s, luma, before.detail), 0.0
            return
        self.latest = View(position, time_s, luma, _detail(luma))
        energy = cell_means(change) * CELL_PX**2
        changed = energy > 3 * _CODEC_NOISE
        self.changed_share = np.count_nonzero(changed) / changed.size
        still_cells = int(np.count_nonzero((before.detail > DETAILED_GREY) & ~changed))
        is_all = still_cells < _LEFT_BEHIND_SHARE * int(np.count_nonzero(changed))
        self._followers = {track: each for track, each in self._followers.items() if time_s - each.followed_s < 1}
        for track, cells in self._regions(energy * changed, before.time_s, is_all):
            self._owners[cells], self._owned_s[cells] = track, time_s
            self._steps += self._step(track, cells, change, before, still_cells).tobytes()

    @property
    def steps(self) -> Steps:
        """In order of time."""
        return np.frombuffer(self._steps, _STEP)

    def tracks(self) -> list[Steps]:
        steps = self.steps[np.argsort(self.steps["track"], kind="stable")]
        return np.split(steps, np.flatnonzero(np.diff(steps["track"])) + 1) if len(steps) else []

    def _regions(self, energy: NDArray[np.float32], time_s: float, is_all: bool) -> list[tuple[int, NDArray[np.bool_]]]:
        """Gives the strongest connected regions of change, each with the track that it carries on or starts.

        `is_all` says that nearly everything on screen changed. Many such regions are one canvas.
        """
        changed = energy > 0
        owners = self._owners * (self._owned_s > time_s - _MEMORY_S)
        count, labels = cv2.connectedComponents(cv2.dilate((changed | (owners > 0)).astype(np.uint8), _JOIN))
        if is_all and count - 1 > _MOST_REGIONS:
            labels = np.minimum(labels, 1)
        energies = np.bincount(labels.ravel(), energy.ravel())
        regions: dict[int, NDArray[np.bool_]] = {}
        for label in np.argsort(-energies)[: 2 * _MOST_REGIONS]:
            if energies[label] < _MIN_ENERGY or len(regions) == _MOST_REGIONS:
                break
            cells = labels == label
            earlier = owners[cells & (owners > 0)]
            if len(earlier):
                track = int(earlier.min() + np.bincount(earlier - earlier.min()).argmax())
            else:
                track = self._tracks = self._tracks + 1
            regions[track] = regions.get(track, False) | (cells & changed)
        return list(regions.items())

    def _step(self, track: int, cells: NDArray[np.bool_], change: Pixels, before: View, still_cells: int) -> Steps:
        now = self.latest
        left, top, width, height = (CELL_PX * side for side in cv2.boundingRect(cells.view(np.uint8)))
        crop = np.s_[max(top - CELL_PX, 0) : top + height + CELL_PX, max(left - CELL_PX, 0) : left + width + CELL_PX]
        inside = cv2.resize(cells.view(np.uint8), change.shape[::-1], interpolation=cv2.INTER_NEAREST)
        own = np.multiply(change[crop], inside[crop], dtype=np.uint8)
        sums = cv2.moments(own)
        energy = sums["m00"] + 1e-6
        follower = self._followers.setdefault(track, Follower(now.time_s))
        change_seen = Change(before.luma[crop], now.luma[crop], own, energy, int(np.count_nonzero(cells)))
        motion = follower.motion(change_seen, before.time_s, now.time_s)
        bits = np.zeros(_STEP["cells"].shape, np.uint8)
        bits[: -(-cells.size // 8)] = np.packbits(cells)
        row = (
            track,
            before.position,
            now.position,
            energy,
            own.max(),
            (crop[1].start + sums["m10"] / energy, crop[0].start + sums["m01"] / energy),
            (before.detail[cells].sum(), now.detail[cells].sum()),
            still_cells,
            motion,
            bits,
        )
        return np.array([row], _STEP)


def cell_counts(steps: Steps) -> NDArray[np.intp]:
    """Gives how many cells changed in each step."""
    return _BITS[steps["cells"]].sum(axis=1, dtype=np.intp)


def swept_cells(steps: Steps, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """Marks every cell that changed in these steps."""
    return np.unpackbits(np.bitwise_or.reduce(steps["cells"]), count=shape[0] * shape[1]).reshape(shape) > 0


def _detail(luma: Pixels) -> NDArray[np.float32]:
    return cell_means(np.asarray(cv2.convertScaleAbs(cv2.Laplacian(luma, cv2.CV_16S)), np.uint8))
