"""Cuts a line's ink into pieces, of which each glyph is one or a short run."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from ..image.rect import Rect
from .coverage import Coverage

_INKED = 0.45
_SLANTS = (0.0, 0.2, 0.4)
_MAX_PIECES = 200


class Piece(NamedTuple):
    left: int
    top: int
    ink: Coverage

    @property
    def right(self) -> int:
        return self.left + self.ink.shape[1]

    @property
    def bottom(self) -> int:
        return self.top + len(self.ink)


def pieces_of(coverage: Coverage, letters: Rect) -> list[Piece]:
    """The connected blots within the line, each with its dot, from the left."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((coverage > _INKED).view(np.uint8), connectivity=8)
    left, top, width, height, area = stats.T
    size, middle = letters.height, top + height / 2
    kept = (middle > letters.top - 0.15 * size) & (middle < letters.bottom) & (area > 0.002 * size**2)
    kept &= (height < 1.5 * size) & (left + width > letters.left) & (left < letters.right)
    kept[0] = False
    small = kept & (height < 0.3 * size)
    bodies = np.flatnonzero(kept & ~small)
    bodies = bodies[np.argsort(-area[bodies], kind="stable")[:_MAX_PIECES]]
    if not len(bodies):
        return []
    members = {int(body): [int(body)] for body in bodies}
    for dot in np.flatnonzero(small)[:_MAX_PIECES]:
        # Measured from the body's right half, as an italic's dot leans that way.
        centre = left[dot] + width[dot] / 2
        beside = np.maximum(left[bodies] - centre, centre - (left + width)[bodies])
        beside = np.where(middle[dot] < (top + 0.8 * height)[bodies], beside, np.inf)
        if beside.min() < 0.06 * size:
            members[int(bodies[beside.argmin()])].append(int(dot))
    # The soft edge of a blot belongs to it.
    owners = np.where(labels > 0, labels, cv2.dilate(labels.astype(np.uint16), np.ones((3, 3), np.uint8)))
    boxes = np.column_stack([np.maximum(left - 1, 0), np.maximum(top - 1, 0), left + width + 1, top + height + 1])
    pieces = []
    for body in bodies[np.argsort((2 * left + width)[bodies], kind="stable")]:
        own = members[body]
        (x0, y0), (x1, y1) = boxes[own, :2].min(axis=0), boxes[own, 2:].max(axis=0)
        window = owners[y0:y1, x0:x1]
        mask = window == body if len(own) == 1 else np.logical_or.reduce([window == each for each in own])
        pieces.append(Piece(int(x0), int(y0), coverage[y0:y1, x0:x1] * mask))
    return pieces


def parted(piece: Piece, letter_px: float) -> list[Piece]:
    """Cuts a blot that may be several touching letters, wherever its ink is thinnest along their slant."""
    rows, columns = np.indices(piece.ink.shape)
    lanes = [columns + np.rint(slant * rows).astype(int) for slant in _SLANTS]
    profiles = [np.bincount(lane.ravel(), piece.ink.ravel()) for lane in lanes]
    best = int(np.argmax([profile @ profile for profile in profiles]))
    lane, profile = lanes[best], np.convolve(profiles[best], (0.25, 0.5, 0.25), "same")
    gap = max(2, round(0.14 * letter_px))
    before, after = np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1]
    lowest = cv2.erode(profile.astype(np.float32)[None], np.ones((1, 2 * gap + 1), np.uint8))[0]
    valleys = np.flatnonzero((profile <= lowest + 1e-3) & (profile < 0.6 * np.minimum(before, after)))
    cuts = [0]
    for valley in valleys:
        if valley - cuts[-1] >= gap:
            cuts.append(int(valley))
    parts = []
    for start, end in pairwise([*cuts, len(profile)]):
        first = max(0, start - round(_SLANTS[best] * len(lane)) - 1)
        within = lane[:, first:end]
        ink = piece.ink[:, first:end] * ((within >= start) & (within < end))
        x, y, width, height = cv2.boundingRect((ink > 0).view(np.uint8))
        if width:
            parts.append(Piece(piece.left + first + x, piece.top + y, ink[y : y + height, x : x + width]))
    return parts


def joined(pieces: list[Piece]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    left, top = min(piece.left for piece in pieces), min(piece.top for piece in pieces)
    right, bottom = max(piece.right for piece in pieces), max(piece.bottom for piece in pieces)
    ink = np.zeros((bottom - top, right - left), np.float32)
    for piece in pieces:
        ink[piece.top - top : piece.bottom - top, piece.left - left : piece.right - left] += piece.ink
    return Piece(left, top, ink)
