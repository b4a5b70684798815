"""The camera's movement through a whole clip."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .grid import Grid, Points

RIGHT, DOWN, ZOOM, ROLL = range(4)
"""The columns of a movement: long sides of the frame, long sides, log scale, and radians clockwise."""

EDGE_TRAVEL = np.array([1, 1, 0.5, 0.35])
"""Makes the columns comparable: about how far, in long sides, one unit of each carries the picture's edge."""


ESTIMATES = 5
BY_CELLS, BY_CORNERS = 0, 3
"""Two of the estimates that rest on different evidence."""


@dataclass(frozen=True)
class Cells:
    """What each cell of the grid showed. Arrays have shape (steps, cells); all but `shifts` run from 0 to 1."""

    grid: Grid
    shifts: Points
    crispness: NDArray[np.floating]
    trust: NDArray[np.floating]
    """Whether it has texture, and that was found again."""
    lettering: NDArray[np.floating]


@dataclass(frozen=True)
class Steps:
    """Movement between frames about a fifth of a second apart: slow drifts show only over such a stretch."""

    first: NDArray[np.intp]
    """Position of the frame that each step starts from."""
    last: NDArray[np.intp]
    estimates: NDArray[np.float64]
    """Shape (steps, ESTIMATES, 4): the movement by each of several methods, which fail in different scenes."""
    merits: NDArray[np.floating]
    """Shape (steps, ESTIMATES, 3): how much of the picture bears each out, and how widely that is spread."""
    known: NDArray[np.bool_]
    """Whether there was anything to follow."""
    cells: Cells
    textured_share: NDArray[np.floating]
    """Of the picture: near 1 for footage, low for titles and interfaces."""
    lettered_share: NDArray[np.floating]
    """Of the picture: how much is as thin and bold as lettering."""
    rigid_share: NDArray[np.floating]
    """Of the textured part, how much moved as one: near 1 for a still picture, however it is panned."""


@dataclass(frozen=True)
class CameraPath:
    size: tuple[float, float]
    """The frame's width and height, in long sides."""
    moved: NDArray[np.float64]
    """Shape (frames, 4): the movement into each frame. Coarse, but quick enough to show a shake."""
    known: NDArray[np.bool_]
    """For each frame, whether a background was found."""
    support: NDArray[np.floating]
    """For each frame, the share of the picture that moved as that background."""
    steps: Steps
