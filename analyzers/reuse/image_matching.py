"""Tells which pictures are copies of which: thumbnails propose pairs, and their fine detail decides."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from ...briefs.models.brief import Findings
from ...briefs.models.comparison import CopiedPictures
from ..image.rect import Rect
from .shown import Shown

# How a copy may be framed: the share of each side kept, and the shape that it was cut to about its centre.
_FRAMINGS = ((1, None), (0.9, None), (0.8, None), (1, 1), (1, 9 / 16), (1, 16 / 9), (1, 2.39))
_THUMB_PX = 12
_CANDIDATES = 3
_LIKELY = 0.8
_MAX_ALIGNMENTS = 60  # each costs up to 5 ms
_MIN_CORNERS = 10
_TILES = 8
_LEAST_DETAIL = 1.0  # of 255; compression leaves less than this on a flat fill
_MIN_TILES = 10
_TILE_LIKENESS = 0.7
# The share of detailed tiles that must agree. Part of a photograph may move or be written over, but two different
# screens of one layout share their bars and boxes, so flat art has to agree nearly everywhere.
_PHOTO_SHARE = 0.5
_FLAT_ART_SHARE = 0.85
_MIN_FLAT_SHARE = 0.4
_MIN_OVERLAP = 0.4


def reused_pictures(
    theirs: Findings, originals: list[Shown], mine: Findings, shown: list[Shown]
) -> list[CopiedPictures]:
    """Counts how much of a piece of work is the reference's pictures or footage."""
    found = copies([one for one in originals if not one.is_logo], [one for one in shown if not one.is_logo])
    if not found:
        return []
    if mine.video:
        unit, total = ("shot", len(mine.video.shots)) if mine.video.shots else ("keyframe", len(shown))
    else:
        unit, total = "picture", sum(not one.is_logo for one in shown)
    first_s = min((one.time_s for one in found if one.time_s is not None), default=None)
    return [CopiedPictures("footage" if theirs.video else "pictures", unit, len(found), total, first_s)]


def copies(theirs: Sequence[Shown], mine: Sequence[Shown]) -> list[Shown]:
    """Finds those of mine that are one of theirs, at most one a shot."""
    if not theirs or not mine:
        return []
    their_thumbs = np.concatenate([_thumbs(one) for one in theirs]).T
    found: dict[object, Shown] = {}
    doubtful: list[tuple[float, Shown, Shown]] = []
    for one in mine:
        if _unit(one) in found:
            continue
        scores = (_thumbs(one) @ their_thumbs).reshape(len(_FRAMINGS), len(theirs), len(_FRAMINGS))
        best = scores.max(axis=(0, 2))
        ranked = np.argsort(-best, kind="stable")[: max(_CANDIDATES, _MAX_ALIGNMENTS // len(mine))]
        doubtful += [(best[at] - 0.1 * rank, theirs[at], one) for rank, at in enumerate(ranked) if best[at]]
        if best[at := ranked[0]] >= _LIKELY:
            my_framing, their_framing = divmod(int(scores[:, at].argmax()), len(_FRAMINGS))
            if _same_as_framed(theirs[at], their_framing, one, my_framing):
                found[_unit(one)] = one
    # A pair that is found costs nothing from the allowance, so a long copy is followed to its end.
    failures = 0
    for _, original, one in sorted(doubtful, key=lambda pair: -pair[0]):
        if _unit(one) not in found and failures < _MAX_ALIGNMENTS:
            if _same_once_aligned(original, one):
                found[_unit(one)] = one
            else:
                failures += 1
    return list(found.values())


def _unit(one: Shown) -> object:
    return one if one.shot is None else one.shot


def _framed(pixels: MatLike, framing: int) -> MatLike:
    (side_share, aspect), (height, width) = _FRAMINGS[framing], pixels.shape
    across, down = (min(width, height * aspect), min(height, width / aspect)) if aspect else (width, height)
    left, top = int((width - side_share * across) / 2), int((height - side_share * down) / 2)
    return pixels[top : height - top, left : width - left]


def _thumbs(one: Shown) -> MatLike:
    """One row of unit length for each framing: the slopes of its thumbnail, which a grade leaves alone."""
    soft = cv2.blur(one.small, (max(1, max(one.small.shape) // (_THUMB_PX + 4)) | 1,) * 2)
    size = (_THUMB_PX, _THUMB_PX)
    thumbs = np.array([cv2.resize(_framed(soft, at), size) for at in range(len(_FRAMINGS))], np.float32)
    slopes = np.hstack([np.diff(thumbs, axis=axis).reshape(len(thumbs), -1) for axis in (1, 2)])
    slopes = np.sign(slopes) * np.sqrt(np.abs(slopes))
    return slopes / np.maximum(np.linalg.norm(slopes, axis=1, keepdims=True), 1e-6)


def _are_flat_art(*pictures: Shown) -> bool:
    """What lies under a page's words is a backdrop, however plain, and no screen of an interface."""
    return all(not one.covered and one.flat_share >= _MIN_FLAT_SHARE for one in pictures)


def _same_as_framed(theirs: Shown, their_framing: int, mine: Shown, my_framing: int) -> bool:
    is_flat = _are_flat_art(theirs, mine)
    first, second = (theirs.large, mine.large) if is_flat else (theirs.small, mine.small)
    return _agree(_framed(first, their_framing), _framed(second, my_framing), theirs, mine)


def _same_once_aligned(theirs: Shown, mine: Shown) -> bool:
    (their_corners, their_marks), (my_corners, my_marks) = theirs.features, mine.features
    if their_marks is None or my_marks is None:
        return False
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(their_marks, my_marks)
    if len(pairs) < _MIN_CORNERS:
        return False
    sources, targets = their_corners[[one.queryIdx for one in pairs]], my_corners[[one.trainIdx for one in pairs]]
    move, fits = cv2.estimateAffinePartial2D(sources, targets, method=cv2.RANSAC, maxIters=400)
    if move is None or fits.sum() < _MIN_CORNERS or not 0.2 < np.hypot(*move[0, :2]) < 5:
        return False
    (height, width), (down, across) = mine.large.shape, theirs.large.shape
    outline = move @ np.array([[0, across, 0, across], [0, 0, down, down], [1, 1, 1, 1]])
    placed = Rect(*outline.min(axis=1), *outline.max(axis=1))
    whole = Rect(0, 0, width, height)
    if max(placed.share_in(whole), whole.share_in(placed)) < _MIN_OVERLAP:
        return False
    moved = cv2.warpAffine(theirs.large, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
    first, second = placed.cut(moved), placed.cut(mine.large)
    if not _are_flat_art(theirs, mine):
        first = cv2.pyrDown(first)
    return _agree(first, second, theirs, mine)


def _agree(first: MatLike, second: MatLike, theirs: Shown, mine: Shown) -> bool:
    """Whether the fine detail of two aligned pictures is the same, tile by tile."""
    is_flat = _are_flat_art(theirs, mine)
    height, width = (min(sides) // _TILES * _TILES for sides in zip(first.shape, second.shape, strict=True))
    if min(height, width) < 4 * _TILES:
        return False
    one, other = (_detail(cv2.resize(each, (width, height), interpolation=cv2.INTER_AREA)) for each in (first, second))
    power, other_power, shared = (
        cv2.resize(product, (_TILES, _TILES), interpolation=cv2.INTER_AREA)
        for product in (one * one, other * other, one * other)
    )
    detailed = np.maximum(power, other_power) >= _LEAST_DETAIL**2
    agreeing = int(np.sum(detailed & (shared > _TILE_LIKENESS * np.sqrt(power * other_power))))
    return agreeing >= max(_MIN_TILES, (_FLAT_ART_SHARE if is_flat else _PHOTO_SHARE) * int(detailed.sum()))


def _detail(pixels: MatLike) -> MatLike:
    soft = cv2.GaussianBlur(pixels.astype(np.float32), (3, 3), 0)
    return soft - cv2.blur(soft, (5, 5))
