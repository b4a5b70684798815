"""How a line stands against the picture round it, from look to look. Filmed writing moves and cuts with it."""

from typing import NamedTuple

import cv2
import numpy as np

from ...image.rect import Rect
from ...image.resize import Pixels

MEASURED_LOOKS = 12


class Texture:
    """The slopes of one picture's luma."""

    def __init__(self, luma: Pixels) -> None:
        self.luma = luma
        across, down = (np.abs(cv2.Sobel(luma, cv2.CV_32F, *way, scale=1 / 8)) for way in ((1, 0), (0, 1)))
        self.slope = across + down
        self.is_flat = self.slope < 0.3
        is_edge = self.slope > 2
        self.flat_share = np.count_nonzero(self.is_flat) / luma.size
        self.edge_share = np.count_nonzero(is_edge) / luma.size
        self.square_share = np.count_nonzero(is_edge & (np.minimum(across, down) < 0.1)) / (is_edge.sum() + 50)


class Standing(NamedTuple):
    """At one look. Shifts are in pixels of the small luma since the look before, as the change of edges implies."""

    own_shift: float
    near_shift: float
    picture_change: float
    carried: float
    """From -1 to 1: how much better its surroundings match when they are moved as it has moved."""
    near_flat_share: float
    near_edge_share: float
    flat_share: float
    edge_share: float
    square_share: float
    """Of the picture's edges, those that are exactly level or upright."""
    crowd: float


def standing(now: Texture, rect: Rect, before: Pixels, rect_before: Rect, crowd: float) -> Standing:
    """The rectangles are tight round the letters."""
    reach = max(1.5 * rect.height, 12)
    near = rect.padded(reach, reach).snapped(before.shape)
    is_own = np.zeros(near.box[:1:-1], bool)
    rect.padded(2, 2).moved(-near.left, -near.top).cut(is_own)[:] = True
    ring, slope, patch = ~is_own, near.cut(now.slope), near.cut(now.luma)
    change = cv2.absdiff(patch, near.cut(before))
    moved, energy = change * slope, slope * slope
    own_shift, near_shift = (moved[part].sum() / (energy[part].sum() + 0.5 * part.sum() + 1) for part in (is_own, ring))
    carried, count = 0.0, max(1, np.count_nonzero(ring))
    if rect.distance_to(rect_before) > 0.5:
        centre = np.add(near.centre, np.subtract(rect_before.centre, rect.centre)) - 0.5
        followed = cv2.absdiff(patch, cv2.getRectSubPix(before, near.box[2:], centre.tolist()))
        stayed, went = float(change[ring].sum()), float(followed[ring].sum())
        carried = (stayed - went) / (stayed + went + count)
    shares = (near.cut(now.is_flat)[ring].sum() / count, (slope[ring] > 2).sum() / count)
    picture = now.flat_share, now.edge_share, now.square_share
    return Standing(own_shift, near_shift, change_of(before, now.luma), carried, *shares, *picture, crowd)


def change_of(before: Pixels, after: Pixels) -> float:
    """The share of a picture that differs by more than noise."""
    return np.count_nonzero(cv2.absdiff(before, after) > 6) / after.size
