"""A page's own content, apart from what runs through the document."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...briefs.models.document import PageRole
from ..color.palette import from_hex
from ..image.rect import Rect
from .drawn import Shape
from .page import Page
from .running import bands_on
from .text import Block, blocks_of

_INK_LEVELS = 10
_LEAST_ART_SHARE = 0.004
_LEAST_CARD_SHARE = 0.006
_BACKDROP_SHARE = 0.85
_MOST_BOXES = 60


@dataclass(eq=False)
class Content:
    page: Page
    blocks: list[Block]
    cards: list[Shape]
    """Boxes that hold text."""
    art: list[Rect]
    """Bitmaps and drawings, largest first."""
    has_backdrop: bool
    role: PageRole = "unread"

    @property
    def words(self) -> int:
        return sum(block.words for block in self.blocks)

    @property
    def art_share(self) -> float:
        return min(1, sum(map(self.page.share_of, self.art)))

    @property
    def headline(self) -> Block | None:
        """The largest that is words and no figure; of equals, the highest."""
        worded = [block for block in self.blocks if sum(map(str.isalpha, block.main.text)) >= 2]
        return max(worded, key=lambda block: round(block.main.size_pt), default=None)


def content_of(page: Page) -> Content:
    blocks = blocks_of(page.lines, page.number)
    boxes = [shape for shape in page.shapes if shape.outline.form == "rectangle" and page.share_of(shape.rect) < 0.6]
    boxes = sorted(boxes, key=lambda box: -box.rect.area)[:_MOST_BOXES]
    holders = [box for box in boxes if any(block.rect.share_in(box.rect) > 0.9 for block in blocks[:_MOST_BOXES])]
    cards = [box for box in holders if page.share_of(box.rect) > _LEAST_CARD_SHARE]
    bitmaps = [bitmap.rect for bitmap in page.bitmaps]
    has_backdrop = any(page.share_of(rect) > _BACKDROP_SHARE for rect in bitmaps)
    art = [rect for rect in bitmaps if _LEAST_ART_SHARE < page.share_of(rect) <= _BACKDROP_SHARE]
    if page.background and not page.gradient and not has_backdrop:
        art += _drawings(page, holders, bitmaps)
    return Content(page, blocks, cards, sorted(art, key=lambda rect: -rect.area), has_backdrop)


def _drawings(page: Page, holders: list[Shape], bitmaps: list[Rect]) -> list[Rect]:
    """From the pixels that nothing else explains, which takes in shadings, outlines and flattened pages alike."""
    assert page.background
    pixels = page.small.astype(np.int16)
    ink = np.abs(pixels - from_hex(page.background)).max(axis=2) > _INK_LEVELS
    bands = bands_on(page)
    boxes = [shape for shape in page.shapes if shape.rect in bands] + holders
    for box in (box for box in boxes if box.is_filled):
        inside = page.under(box.rect, ink)
        inside &= np.abs(page.under(box.rect, pixels) - from_hex(box.color)).max(axis=2) > _INK_LEVELS
    rims = [rim for box in boxes for rim in _rims(box.rect)]
    rims += [shape.rect for shape in page.shapes if shape.rect.width > 20 * shape.rect.height]  # rules
    words = [line.rect.padded(0.3 * line.size_pt, 0.15 * line.size_pt) for line in page.lines]
    ink &= ~page.mask_of([*words, *bitmaps, *rims, *page.running_rects])
    joined = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    parts = cv2.connectedComponentsWithStats(joined)[2][1:]
    rects = [Rect.of(*map(float, box[:4])).scaled(page.rect.width / ink.shape[1]) for box in parts if min(box[2:4]) > 6]
    return [rect for rect in rects if page.share_of(rect) > _LEAST_ART_SHARE]


def _rims(rect: Rect) -> list[Rect]:
    left, top, right, bottom = rect
    return [rect._replace(right=left), rect._replace(left=right), rect._replace(bottom=top), rect._replace(top=bottom)]
