"""Measures how a section and its items are laid out."""

from collections import Counter
from itertools import combinations, pairwise
from statistics import median

from ....briefs.models.site_sections import Align, Items, Layout
from ... import css
from ...image.rect import Rect
from .. import controls
from ..view import Element
from .backgrounds import paints
from .band import Band
from .blocks import Block
from .grids import arrangement_of, bento_cells, columns_of, frame_of, gap_of
from .marks import Mark, around
from .parts import Named, name_marks, parts_of, radius_of
from .repeats import typical, widest_row

_MAX_OVERHANG_EM = 0.3  # the tallest faces span 1.5 em, so at a line height of 1 they overhang by 0.25
_MAX_MEASURED_ITEMS = 60
_MIN_STAGGER_PX = 64  # more than a reveal that was caught on its way
_FIRST_SCREEN_PX = 600
_ONE_SCREEN_PX = 1080


def set_boxes(bands: list[Band], page: Rect) -> None:
    """Gives each band its box: its column's width, with the margin between two shared."""
    for band in bands:
        own = around([_outer_rect(block) for block in band.blocks]).overlap(page)
        band.box = own if band.place == "sidebar" else own._replace(left=band.column.left, right=band.column.right)
        if not band.place and (frame := _painted_frame(band)):
            band.box = band.box._replace(top=max(0, min(own.top, frame.top)))
    if len(bands) == 1 and page.height <= _ONE_SCREEN_PX:
        bands[0].box = page  # a slide, or a page that is only a form
    stack = sorted((band for band in bands if band.place != "sidebar"), key=lambda band: band.ink.top)
    limits = [(band.box.top, band.box.bottom) for band in stack]
    for at, (upper, lower) in enumerate(pairwise(stack)):
        if upper.place == "nav" and lower.box.top < upper.box.bottom and upper.box.height < 240:
            continue
        upper_ends, lower_starts = _edge(upper, limits[at][1], "bottom"), _edge(lower, limits[at + 1][0], "top")
        if upper_ends is not None and upper_ends <= lower.ink.top:
            joint = upper_ends
        elif lower_starts is not None and lower_starts >= upper.ink.bottom:
            joint = lower_starts
        else:
            joint = (max(upper.ink.bottom, min(limits[at][1], lower.ink.top)) + limits[at + 1][0]) / 2
        if upper.box.top < joint < lower.box.bottom:
            upper.box, lower.box = upper.box._replace(bottom=joint), lower.box._replace(top=joint)


def _room_of(mark: Mark) -> Rect:
    """Under a tight line height a face's ascent and descent stand out of its box, yet take none of the padding."""
    ink, box, reach_px = mark.rect, mark.element.rect, _MAX_OVERHANG_EM * mark.size_px
    return ink._replace(
        top=box.top if 0 < box.top - ink.top < reach_px else ink.top,
        bottom=box.bottom if 0 < ink.bottom - box.bottom < reach_px else ink.bottom,
    )


def layout_of(band: Band, headline: Mark | None) -> Layout:
    box = band.box
    content = around([*map(_room_of, band.marks), *(_group_rect(group) for group in band.repeats[:3])]).overlap(box)
    container = _container(band, content)
    split = widest_row(band.blocks, 0.12 * box.width)
    is_split = split and max(block.ink.height for block in split) > 0.3 * content.height
    columns = len(split) if is_split and any(mark.kind not in ("button", "input") for mark in split[0].marks) else 1
    if band.repeats and _group_rect(band.repeats[0]).width > (0.7 if columns > 1 else 0.4) * content.width:
        columns = _columns(band.repeats[0])
    return Layout(
        box=box.box,
        columns=1 if band.place in ("nav", "sidebar") else columns,
        container_px=round(container.width),
        padding_top_px=max(0, round(content.top - box.top)),
        padding_bottom_px=max(0, round(box.bottom - content.bottom)),
        side_px=max(0, round(min(container.left - box.left, box.right - container.right))),
        align=_align([headline] if headline else band.marks, container),
        headline_px=headline.size_px if headline else None,
    )


def items_of(group: list[Block], body_px: float) -> Items:
    model = typical(group)
    sample = group[:_MAX_MEASURED_ITEMS]
    rects = [_item_rect(block) for block in sample]
    arrangement, cells, columns = arrangement_of(group), bento_cells(group), _columns(group)
    if columns > 1:
        gap_px = gap_of(rects)
    else:
        stack = sorted(rects, key=lambda rect: rect.top)
        gap_px = median(after.top - before.bottom for before, after in pairwise(stack))
    if cells:  # no average of unlike cells, but the smallest
        rects = [min(rects, key=lambda rect: rect.area)]
    frame = frame_of(model)
    fill = frame and controls.fill_of(frame)
    named: Named = [("text" if kind == "subhead" else kind, mark) for kind, mark in name_marks(model.marks, body_px)]
    return Items(
        count=len(group),
        columns=columns,
        box=_group_rect(group).box,
        width_px=round(median(rect.width for rect in rects)),
        height_px=round(median(rect.height for rect in rects)),
        gap_px=max(0, round(gap_px)),
        align=_align([mark for kind, mark in named if kind == "headline"] or model.marks, _item_rect(model)),
        parts=parts_of(named),
        fill=fill.hex if fill else None,
        bordered=bool(frame and controls.has_border(frame)),
        shadowed=bool(frame and controls.has_shadow(frame)),
        radius_px=radius_of(frame) if frame else 0,
        alternating=columns == 1 and _alternates(sample),
        arrangement=arrangement,
        staggered=arrangement in ("grid", "free") and _is_staggered(rects),
        highlighted=_odd_one(sample),
        cells=cells,
    )


def _is_staggered(rects: list[Rect]) -> bool:
    beside = [(one, other) for one, other in combinations(rects[:12], 2) if _are_abreast(one, other)]
    return len(beside) > 1 and median(abs(one.top - other.top) for one, other in beside) > _MIN_STAGGER_PX


def _are_abreast(one: Rect, other: Rect) -> bool:
    shared = one.overlap(other)
    return not shared.width and shared.height > 0.3 * min(one.height, other.height)


def _odd_one(items: list[Block]) -> int | None:
    frames = map(frame_of, items)
    looks = [frame and (controls.fill_of(frame), frame.style["border-top-color"]) for frame in frames]
    counts = Counter(looks)
    odd = min(counts, key=counts.__getitem__)
    return looks.index(odd) if odd and len(looks) > 2 and len(counts) == 2 and counts[odd] == 1 else None


def _columns(group: list[Block]) -> int:
    if cells := bento_cells(group):
        return max(cell.column + cell.column_span for cell in cells)
    return 1 if arrangement_of(group) == "free" else columns_of(group)


def _outer_rect(block: Block) -> Rect:
    return block.element.rect if block.element.style["position"] == "fixed" else block.rect


def _painted_frame(band: Band) -> Rect | None:
    """The painted box that ends with it, where that begins at the top of the page and so lies under the bar."""
    for holder in band.blocks[-1].lineage() if band.ink.top < _FIRST_SCREEN_PX else ():
        if holder.ink.bottom > band.ink.bottom + 1 or band.ink.top - holder.ink.top > _FIRST_SCREEN_PX:
            break
        above = [mark for mark in holder.marks if mark.rect.bottom <= band.ink.top]
        if any(mark.rect.bottom > 160 for mark in above):
            break
        if frame := holder.backdrop or _painter(holder, band):
            return frame.rect
    return None


def _painter(block: Block, band: Band) -> Element | None:
    wide = (
        one for one in block.elements if one.rect.width >= 0.97 * band.box.width and one.tag not in ("html", "body")
    )
    return next(filter(paints, wide), None)


def _edge(band: Band, at_px: float, side: str) -> float | None:
    """Where it ends, if paint across its width or its being a bar makes that plain."""
    block = band.blocks[0 if side == "top" else -1]
    for holder in block.lineage():
        if abs(getattr(holder.ink, side) - getattr(band.ink, side)) > 1:
            break
        if painter := _painter(holder, band):
            return getattr(painter.rect, side)
    return at_px if band.place == "nav" or block.backdrop else None


def _inside_padding(element: Element) -> Rect:
    rect, style = element.rect, element.style
    return rect._replace(
        left=rect.left + css.px(style["padding-left"]), right=rect.right - css.px(style["padding-right"])
    )


def _container(band: Band, content: Rect) -> Rect:
    """The outermost box round the content that stops short of the section's edges; one with a `max-width` if any."""
    # A centred heading's box may be wider than the container that holds the rest, so its ink is followed too.
    by_box = by_ink = max(band.blocks, key=lambda block: block.ink.width)
    for _ in range(3):
        by_box = max(by_box.children, key=lambda child: child.rect.width, default=by_box)
        by_ink = max(by_ink.children, key=lambda child: child.ink.width, default=by_ink)
    fitting = []
    for element in (one for block in (by_box, by_ink) for one in _from_the_root(block.elements[0])):
        rect = _inside_padding(element)
        if band.box.left + 4 < rect.left <= content.left + 16 and content.right - 16 <= rect.right < band.box.right - 4:
            fitting.append((element.style["max-width"].endswith("px"), rect))
    return max(fitting, key=lambda pair: pair[0])[1] if fitting else content


def _from_the_root(element: Element) -> list[Element]:
    return [element, *element.ancestors()][::-1]


def _align(marks: list[Mark], frame: Rect) -> Align:
    votes: Counter[Align] = Counter()
    for mark in [mark for mark in marks[:60] if mark.words] or marks[:1]:
        said = mark.element.style["text-align"] if mark.kind == "text" else ""
        before, after = mark.rect.left - frame.left, frame.right - mark.rect.right
        if "center" in said or (abs(before - after) < 6 and before > 0.1 * frame.width):
            votes["center"] += mark.words + 1
        else:
            votes["right" if said in ("right", "end") else "left"] += mark.words + 1
    return votes.most_common(1)[0][0]


def _item_rect(item: Block) -> Rect:
    if frame := frame_of(item):
        return frame.rect
    if len(item.marks) == 1:
        return item.ink
    inner = item.elements[0]
    return _inside_padding(inner).union(item.ink) if inner.rect.area else item.ink


def _group_rect(group: list[Block]) -> Rect:
    return around([*map(_item_rect, group[:_MAX_MEASURED_ITEMS]), *(block.ink for block in group)])


def _alternates(items: list[Block]) -> bool:
    sides = []
    for item in items:
        pictures = [mark.rect for mark in item.marks if mark.is_media]
        texts = [mark.rect for mark in item.marks if mark.words]
        if pictures and texts:
            sides.append(pictures[0].centre[0] < around(texts).centre[0])
    return len(sides) > 1 and all(one != other for one, other in pairwise(sides))
