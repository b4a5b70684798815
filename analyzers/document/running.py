"""What stands in the same place on many pages: bands, rules, marks, running heads and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Literal

from ...briefs.models.document import PointBox, RunningElement
from ..image.rect import Rect
from .page import Page
from .text import Line, blocks_of

_LEAST_SHARE, _LEAST_PAGES = 0.4, 3
_PLACES = 100  # across a page
_WIDEST_BAND = 0.45
_EDGE = 0.16  # LaTeX's page numbers are 12% up
_SMALL_TYPE = 0.028  # of the shorter side: 11 pt on a 405 pt slide
_Kind = Literal["band", "rule", "mark", "text", "page_number"]


def box_of(rect: Rect) -> PointBox:
    return round(rect.left, 1), round(rect.top, 1), round(rect.width, 1), round(rect.height, 1)


def find_running(pages: list[Page]) -> list[RunningElement]:
    """Also takes them out of each page's own lines, shapes and bitmaps."""
    places: dict[tuple[_Kind, Hashable], list[tuple[Page, Rect, str | None, Line | None]]] = defaultdict(list)
    for page in pages:
        for kind, key, rect, color, line in _candidates(page):
            places[kind, key].append((page, rect, color, line))
    found: list[RunningElement] = []
    read = sum(not page.is_flattened for page in pages)
    for (kind, _), seen in sorted(places.items(), key=lambda place: -place[1][0][1].area):
        numbers = sorted({page.number for page, *_ in seen})
        if len(numbers) < max(_LEAST_PAGES, _LEAST_SHARE * read):
            continue
        if kind == "page_number" and len({line.text for *_, line in seen if line}) < 0.7 * len(numbers):
            kind = "text"
        for page, rect, _, line in seen:
            page.running_rects += (rect,)
            page.running_lines += (line,) if line else ()
        rect, ((color, _),) = seen[0][1], Counter(color for _, _, color, _ in seen).most_common(1)
        if not any(
            each.kind == kind == "mark" and rect.share_in(Rect.of(*each.box).padded(4, 4)) > 0.5 for each in found
        ):
            found.append(RunningElement(kind=kind, box=box_of(rect), color=color, pages=numbers))
    for page in pages:
        taken = set(page.running_rects)
        page.lines = [line for line in page.lines if line not in page.running_lines]
        page.shapes = [shape for shape in page.shapes if shape.rect not in taken]
        page.bitmaps = [bitmap for bitmap in page.bitmaps if bitmap.rect not in taken]
    return found


def bands_on(page: Page) -> set[Rect]:
    """Strips along an edge that run the page's whole length, in one piece or several."""
    strips: dict[tuple[int, int, int], set[Rect]] = defaultdict(set)
    for rect in (shape.rect for shape in page.shapes if shape.is_filled and shape.outline.form == "rectangle"):
        for axis, whole in enumerate(page.rect[2:]):
            start, end = rect[axis] / whole, rect[axis + 2] / whole
            if end < _WIDEST_BAND or start > 1 - _WIDEST_BAND:
                strips[axis, round(_PLACES * start), round(_PLACES * end)].add(rect)
    bands: set[Rect] = set()
    for (axis, start, end), rects in strips.items():
        along_pt = sum(rect[3 - axis] - rect[1 - axis] for rect in rects)
        if (start <= 1 or end >= _PLACES - 1) and along_pt > 0.95 * page.rect[3 - axis]:
            bands |= rects
    return bands


def _candidates(page: Page) -> Iterator[tuple[_Kind, Hashable, Rect, str | None, Line | None]]:
    width, height = page.rect.width, page.rect.height

    def place(rect: Rect) -> tuple[int, ...]:
        return tuple(map(round, rect.scaled(_PLACES / width, _PLACES / height)))

    def is_outer(rect: Rect) -> bool:
        return rect.bottom < _EDGE * height or rect.top > (1 - _EDGE) * height

    bands = bands_on(page)
    for rect, color, form in [
        *((shape.rect, shape.color, shape.outline.form if shape.is_filled else "stroke") for shape in page.shapes),
        *((bitmap.rect, None, "bitmap") for bitmap in page.bitmaps),
    ]:
        thin, long = sorted((rect.width / width, rect.height / height))
        if color and thin < 0.01 and long > 0.2:
            yield "rule", place(rect), rect, color, None
        elif form == "rectangle" and rect in bands:
            yield "band", (place(rect), color), rect, color, None
        elif is_outer(rect) and thin > 0.008 and 0.012 < long < 0.2:
            yield "mark", place(rect), rect, color, None
    largest_pt = max((line.size_pt for line in page.lines), default=0)
    for block in blocks_of(page.lines, page.number):
        line, rect = block.main, block.rect
        if len(block.lines) > 1 or not is_outer(rect):
            continue
        spot = int(3 * rect.centre[0] / width), round(line.baseline / height * _PLACES / 2)
        is_small = line.size_pt <= _SMALL_TYPE * min(width, height)
        if re.fullmatch(r"(?i)(page|p\.)?\W*\d{1,4}\W*((of|/)\W*\d+)?", line.text):
            yield "page_number", spot[1], rect, line.color, line
        elif is_small and (rect.bottom < _EDGE * height / 2.5 or rect.top > (1 - _EDGE / 2) * height):
            yield "text", (spot, None), rect, line.color, line
        elif is_small or line.size_pt < 0.6 * largest_pt:
            yield "text", (spot, re.sub(r"\d", "", line.text)), rect, line.color, line
