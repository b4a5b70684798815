"""Finds the pictures of an interface that a page shows. Their boxes and writing are not the page's own."""

from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np

from ...image.rect import Rect
from .letters import Letters

# In CSS pixels.
TINY_PX, READABLE_PX = 10.5, (13, 28)
CELL_PX, REACH_PX = 16, 64
MIN_LINES = 5


def find_mockups(lines: Sequence[Letters], shape: tuple[int, ...], scale: int) -> list[Rect]:
    """A mock-up is drawn small, so it shows as a crowd of lines too tiny to be meant for reading."""
    tiny = [line.rect for line in lines if line.size_px < TINY_PX * scale]
    zoom, reach_px = 1 / (CELL_PX * scale), REACH_PX * scale
    reached = np.zeros((1 + int(shape[0] * zoom), 1 + int(shape[1] * zoom)), np.uint8)
    for rect in tiny:
        rect.padded(reach_px, reach_px).scaled(zoom).cut(reached)[:] = 1
    labels = cv2.connectedComponents(reached)[1]
    crowds: dict[int, list[Rect]] = {}
    for rect in tiny:
        crowds.setdefault(int(rect.scaled(zoom).cut(labels)[0, 0]), []).append(rect)
    mockups = []
    for crowd in (crowd for crowd in crowds.values() if len(crowd) >= MIN_LINES):
        around = reduce(Rect.union, crowd).padded(CELL_PX * scale, CELL_PX * scale)
        if 2 * len(crowd) > sum(line.rect.share_in(around) > 0.5 for line in lines):
            mockups.append(around)
    # In a screenshot that was itself made smaller, all running text is tiny.
    readable = [line for line in lines if READABLE_PX[0] <= line.size_px / scale <= READABLE_PX[1]]
    letters = sum(len(line.word.text) for line in readable if not is_within(line.rect, mockups))
    return mockups if letters >= 60 else []


def is_within(rect: Rect, pictures: Sequence[Rect]) -> bool:
    return any(rect.share_in(picture) > 0.5 for picture in pictures)
