"""Reads a sample of the pages that have no live text: scans, slides saved as pictures, and outlines."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from ..image.rect import Rect
from .drawn import CAP_HEIGHT_EM, Cut, Render, View
from .page import Page
from .text import Line

Item = TypeVar("Item")

MOST_READ = 8
_MOST_LINES = 150  # reading takes time by the line, so dense pages use the sample up sooner
_SIDE_PX = 1400


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """Evenly, from the first."""
    return [items[at * len(items) // most] for at in range(most)] if len(items) > most else list(items)


def read_flattened(
    pages: list[Page], render: Render, progress: Callable[[str, float, float | None], None]
) -> list[int]:
    """Gives those pages their lines, and returns their numbers."""
    sample = spread([page for page in pages if page.is_flattened], MOST_READ)
    if not sample:
        return []
    from ..fonts import cut_lettering, set_fonts
    from ..ocr.page import read_words

    views = [View(page.number, page.rect, _SIDE_PX / max(page.rect)) for page in sample]
    read, crops = [], []
    for done, (page, view, rgb) in enumerate(zip(sample, views, render(views), strict=True)):
        progress("Reading words", done, len(sample))
        words = read_words(rgb).lines
        page.is_flattened = False
        read += [(page, view.px_per_pt, word) for word in words]
        largest = sorted(words, key=lambda word: -word.box[3] * len(word.text) ** 0.2)[:12]
        crops += [cut_lettering(rgb, Rect.of(*word.box)) if word in largest else None for word in words]
        if len(read) > _MOST_LINES:
            break
    set_fonts([word for *_, word in read], crops)
    for page, px_per_pt, word in read:
        rect = Rect.of(*word.box).scaled(1 / px_per_pt)
        descends = any(letter in "gjpqy" for letter in word.text)
        size_pt = rect.height / (CAP_HEIGHT_EM + 0.2 * descends)
        baseline = rect.top + CAP_HEIGHT_EM * size_pt
        if word.font and word.font.size_px:
            size_pt = word.font.size_px / px_per_pt
        line = Line(word.text, rect, baseline, size_pt, Cut(), Counter({word.color: len(word.text)}), True, word.font)
        if line.words and not any(rect.share_in(each.rect) > 0.9 > page.share_of(each.rect) for each in page.bitmaps):
            page.lines.append(line)
    return [page.number for page in sample if not page.is_flattened]
