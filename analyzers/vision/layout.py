"""How a frame is laid out."""

from typing import get_args

import cv2
import numpy as np

from ...briefs.models.content import FrameLayout, LayoutKind, Side
from ..image.resize import resized
from .encoder import Floats
from .regions import COPY, PICTURE, Block, main_block
from .seams import SIDE_PX, Seams

LAYOUTS: tuple[LayoutKind, ...] = get_args(LayoutKind)
_CELLS, _STRIPS = 6, 16
_OFF_CENTRE = 0.1  # of the frame, between its middle and the block's
_INK_REACH, _EDGE_REACH = 0.03, 0.08  # of the frame: how far off patches may put the side of a block
_EDGE_SHARE = 0.4
_SEAM_SHARE = 0.6  # two pictures are alike along some of their seam
_SURE_SEAM_SHARE = 0.85  # a door or a horizon reaches that too, but hardly ever in the very middle
_PIXELS_CONFIDENCE = 0.8
_SIDES: tuple[tuple[Side | None, ...], ...] = (
    ("top_left", "top", "top_right"),
    ("left", None, "right"),
    ("bottom_left", "bottom", "bottom_right"),
)


def layout_features(maps: Floats, seams: Seams) -> Floats:
    """Only where things are, so that what was learnt on composed frames holds for real ones."""
    parts = []
    for cover in (
        maps[..., COPY],
        maps[..., PICTURE],
        np.sqrt(resized(seams.detail.astype(np.float32), (_STRIPS, _STRIPS))),
    ):
        cover = resized(np.ascontiguousarray(cover), (3 * _STRIPS, 3 * _STRIPS))
        parts += [resized(cover, (_CELLS, _CELLS)).ravel(), [np.sqrt(cover.mean())]]
        for axis in (0, 1):
            parts += [cover.max(axis).reshape(_STRIPS, -1).mean(1), _moments(np.square(cover).mean(axis))]
    for shares in (seams.upright, seams.level):
        paired = np.minimum(shares, shares[::-1])[SIDE_PX // 32 : SIDE_PX // 2 - SIDE_PX // 16]
        parts += [shares.reshape(_STRIPS, -1).max(1), [paired.max(), shares[SIDE_PX // 4 : -SIDE_PX // 4].max()]]
    return np.concatenate([*parts, [maps.shape[0] > maps.shape[1]]]).astype(np.float32)


def _moments(profile: Floats) -> list[float]:
    """Where its weight lies from the middle, how far from it, and how widely."""
    places, weights = np.linspace(-1, 1, len(profile)), profile + 1e-4
    middle = float(np.average(places, weights=weights))
    return [middle, abs(middle), float(np.sqrt(np.average((places - middle) ** 2, weights=weights)))]


def joined_footage(seams: Seams) -> FrameLayout | None:
    """An even split or an inset in a corner. In footage pixels show these best; a designed frame is full of lines."""
    middle = slice(SIDE_PX // 2 - 2, SIDE_PX // 2 + 2)
    if (seam := max(seams.upright[middle].max(), seams.level[middle].max())) >= _SURE_SEAM_SHARE:
        side = "left" if seams.upright[middle].max() == seam else "top"
        return FrameLayout(kind="split", confidence=_PIXELS_CONFIDENCE, side=side, share=0.5)
    if box := seams.corner_box:
        return FrameLayout(kind="inset", confidence=_PIXELS_CONFIDENCE, side=_side(*box.offset), share=box.share)
    return None


def described(kind: LayoutKind, confidence: float, maps: Floats, seams: Seams) -> FrameLayout | None:
    """The layout with its main block's side and share. None where the frame does not bear the kind out."""
    if kind == "split":
        return _split(confidence, seams)
    if kind == "blurred_fill":
        return _blurred_fill(confidence, seams)
    is_one_block = kind in ("centred", "off_centre")
    block = main_block(maps[..., COPY] + maps[..., PICTURE] if is_one_block else maps[..., PICTURE].copy())
    if block is None:  # a small word or mark covers no patch
        return FrameLayout(kind=kind, confidence=confidence) if kind == "centred" else None
    if is_one_block and maps[..., COPY].sum() > maps[..., PICTURE].sum():
        block = _round_its_ink(block, seams)
    else:
        block = _on_its_edges(block, seams)
    across, down = block.offset
    if kind in ("side_by_side", "stacked"):
        copy = maps[..., COPY] ** 4  # so that one small line outweighs the doubt that is spread over the rest
        across, down = across - _moments(copy.sum(axis=0))[0] / 2, down - _moments(copy.sum(axis=1))[0] / 2
        side = _side(across, 0) if kind == "side_by_side" else _side(0, down)
    else:
        side = _side(across, down) if kind in ("off_centre", "inset") else None
    if side is None and kind in ("side_by_side", "stacked", "off_centre"):
        return None
    return FrameLayout(kind=kind, confidence=confidence, side=side, share=block.share)


def _round_its_ink(block: Block, seams: Seams) -> Block:
    """Lettering is sharp, so pixels place it better than patches do."""
    left, top, right, bottom = (max(0, round(edge * SIDE_PX)) for edge in block + _INK_REACH * np.array([-1, -1, 1, 1]))
    x, y, width, height = cv2.boundingRect(seams.detail[top:bottom, left:right].copy())
    return Block(*np.array([left + x, top + y, left + x + width, top + y + height]) / SIDE_PX) if width else block


def _on_its_edges(block: Block, seams: Seams) -> Block:
    """Moves each side to a straight edge nearby that runs along much of it."""

    def snapped(at: float, shares: Floats, length: float) -> float:
        low, high = (max(0, round((at + reach) * SIDE_PX)) for reach in (-_EDGE_REACH, _EDGE_REACH))
        near = shares[low:high]
        return (low + int(near.argmax()) + 0.5) / SIDE_PX if near.max() >= _EDGE_SHARE * length else at

    left, right = (snapped(at, seams.upright, block.bottom - block.top) for at in (block.left, block.right))
    top, bottom = (snapped(at, seams.level, block.right - block.left) for at in (block.top, block.bottom))
    return Block(left, top, right, bottom) if left < right and top < bottom else block


def _blurred_fill(confidence: float, seams: Seams) -> FrameLayout:
    """The sharp picture lies between two seams, equally far from the middle."""
    paired = np.maximum(*(shares + shares[::-1] for shares in (seams.upright, seams.level)))[: SIDE_PX * 7 // 16]
    share = round(1 - (2 * int(paired.argmax()) + 1) / SIDE_PX, 2) if paired.max() >= _SEAM_SHARE else None
    return FrameLayout(kind="blurred_fill", confidence=confidence, share=share)


def _split(confidence: float, seams: Seams) -> FrameLayout | None:
    margin = SIDE_PX // 4
    upright, level = seams.upright[margin:-margin], seams.level[margin:-margin]
    shares, side = (upright, "left") if upright.max() > level.max() else (level, "top")
    if shares.max() < _SEAM_SHARE:
        return None
    share = (margin + int(shares.argmax()) + 0.5) / SIDE_PX
    return FrameLayout(kind="split", confidence=confidence, side=side, share=round(share, 2))


def _side(across: float, down: float) -> Side | None:
    column, row = (0 if abs(offset) < _OFF_CENTRE else 1 if offset > 0 else -1 for offset in (across, down))
    return _SIDES[row + 1][column + 1]
