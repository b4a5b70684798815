"""One page as it is seen: what the file draws, held against its pixels."""

from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np

from ..color.palette import from_hex, to_hex
from ..image.rect import Rect
from ..image.resize import Pixels
from .background import background_of, flat_colors
from .drawn import DrawnPage, Outline, Placed, Shape
from .text import Line, lines_of

_STEP_PX = 4
_SAME_LEVELS = 12  # of 255, in any channel
_LEAST_INK_LEVELS = 20
_CHECKED_LINES = 60  # the largest
_WHOLE = 0.9
_BULLETS = frozenset("•●○◦▪■‣➢✓-–\uf0b7\uf0a7")  # the last two are Symbol's and Wingdings'


@dataclass(eq=False)
class Page:
    number: int
    rect: Rect
    lines: list[Line]
    shapes: list[Shape]
    """Those that can be seen, without the background and letters' outlines."""
    bitmaps: list[Placed]
    """Without a background that is one."""
    small: Pixels
    """Every fourth pixel, so that its colours are the page's own."""
    background: str | None
    gradient: list[str]
    is_flattened: bool
    """It has no live text, and may have words as pixels or outlines."""
    bullets: int = 0
    running_lines: tuple[Line, ...] = ()
    running_rects: tuple[Rect, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        return round(self.rect.width), round(self.rect.height)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def share_of(self, rect: Rect) -> float:
        return rect.area / self.rect.area

    def under(self, rect: Rect, pixels: np.ndarray) -> np.ndarray:
        """A view of an array that covers the page."""
        return rect.scaled(pixels.shape[1] / self.rect.width, len(pixels) / self.rect.height).cut(pixels)

    def mask_of(self, rects: list[Rect]) -> np.ndarray:
        """Of the shape of `small`, with a pixel to spare round each."""
        mask = np.zeros(self.small.shape[:2], np.uint8)
        for rect in rects:
            self.under(rect, mask)[:] = 1
        return cv2.dilate(mask, np.ones((3, 3), np.uint8)) > 0


def page_of(drawn: DrawnPage, rgb: Pixels) -> Page:
    small = rgb[::_STEP_PX, ::_STEP_PX].copy()
    background, gradient = background_of(small)
    page = Page(drawn.number, drawn.rect, [], [], [], small, background, gradient, is_flattened=False)
    lines = [line for line in lines_of(drawn.runs) if line.rect.share_in(page.rect) > 0.5]
    shapes = _without_letters(drawn.shapes, [line for line in lines if not line.cut.name][:_CHECKED_LINES])
    checked = set(sorted(lines, key=lambda line: -line.size_pt)[:_CHECKED_LINES])
    page.lines = [line for line in lines if (line.colors and line not in checked) or _shows(line, page, rgb)]
    page.shapes = [shape for shape in shapes if page.share_of(shape.rect) < _WHOLE and _is_seen(shape, page, rgb)]
    is_plain = bool(gradient) or (background is not None and flat_colors(small).get(background, 0) > 0.4)
    page.bitmaps = [
        _trimmed(bitmap, page)
        for bitmap in dict.fromkeys(drawn.bitmaps)
        if not (is_plain and page.share_of(bitmap.rect) > _WHOLE)
        and np.ptp(page.under(bitmap.rect, small), (0, 1)).any()
    ]
    page.bullets = sum(
        run.text in _BULLETS and (not before or abs(before.baseline - run.baseline) > run.size_pt / 2)
        for before, run in zip([None, *drawn.runs], drawn.runs, strict=False)
    )
    page.is_flattened = not page.lines and bool(np.ptp(small, (0, 1)).max() > _LEAST_INK_LEVELS)
    return page


def _trimmed(bitmap: Placed, page: Page) -> Placed:
    """Without a rim that is transparent, or the background's own colour."""
    if not page.background or page.gradient or page.share_of(bitmap.rect) > _WHOLE:
        return bitmap
    is_ink = np.abs(page.small - from_hex(page.background)).max(axis=2) > _SAME_LEVELS / 2
    inside = page.under(bitmap.rect, is_ink & ~page.mask_of([line.rect for line in page.lines]))
    seen = Rect.of(*cv2.boundingRect(inside.astype(np.uint8)))
    if not 0 < seen.area < 0.8 * inside.size:
        return bitmap
    return Placed(seen.scaled(page.rect.width / page.small.shape[1]).moved(*bitmap.rect[:2]), Outline())


def _without_letters(shapes: list[Shape], unnamed: list[Line]) -> list[Shape]:
    """Some programs draw letters as paths, under text that paints nothing. The paths then have the text's colour."""
    letters: set[Shape] = set()
    for line in unnamed:
        reach = line.rect.padded(0.3 * line.size_pt, 0.2 * line.size_pt)
        own = [
            each
            for each in shapes
            if each.is_filled and each.outline.form == "other" and each.rect.share_in(reach) > _WHOLE
        ]
        if sum(shape.rect.width for shape in own) > 0.5 * line.rect.width:
            line.colors = Counter()
            for shape in own:
                line.colors[shape.color] += max(1, round(len(line.text) * shape.rect.width / line.rect.width))
            letters.update(own)
    return [shape for shape in shapes if shape not in letters]


def _shows(line: Line, page: Page, rgb: Pixels) -> bool:
    """False for text that is covered. Text that is not painted in its stated colour gets that of its pixels."""
    pixels = page.under(line.rect, rgb)
    pixels = pixels[:, :: max(1, pixels.shape[1] // 200)].reshape(-1, 3).astype(np.int16)
    apart = np.abs(pixels - (behind := np.median(pixels, axis=0))).max(axis=1)
    if apart.max() < _LEAST_INK_LEVELS / 2:
        return False
    is_solid = line.size_pt * len(rgb) / page.rect.height >= 24  # smaller stems only tint their pixels
    if line.colors:
        stated = from_hex(line.color)
        nearest = np.abs(pixels - stated).max(axis=1).min()
        contrast = np.abs(behind - stated).max()
        if contrast > _SAME_LEVELS and nearest <= (2 * _SAME_LEVELS if is_solid else 0.9 * contrast):
            return True
    line.colors = Counter({to_hex(np.median(pixels[apart >= 0.9 * apart.max()], axis=0)): len(line.text)})
    return True


def _is_seen(shape: Shape, page: Page, rgb: Pixels) -> bool:
    pixels = page.under(shape.rect.padded(0.5, 0.5), rgb)
    if shape.is_filled and min(pixels.shape[:2]) > 4:
        pixels = pixels[:: max(1, len(pixels) // 16), :: max(1, pixels.shape[1] // 16)]
        if shape.color == page.background and shape.outline.form == "rectangle":
            return False
        return bool((np.abs(pixels - from_hex(shape.color)).max(axis=2) <= _SAME_LEVELS / 4).mean() > 0.1)
    edge = page.under(shape.rect.padded(2, 2)._replace(bottom=shape.rect.top + 4), rgb)
    return shape.color != page.background and bool(np.ptp(edge, axis=0).any())
