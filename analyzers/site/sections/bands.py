"""Cuts a page into bands. It is first sliced as finely as its rows allow; then each joint is judged."""

import re

from ...image.rect import Rect
from .band import Band, joined
from .blocks import Block, BlockTree, names_of, rows_of
from .boundaries import section_starts
from .grids import frame_of

MAX_BANDS = 40  # the rest of a longer page stays in one band
_BAR_ZONE_PX = 260  # an announcement, a masthead and a row of links
_MAX_BAR_PX = 130
_MAX_SIDEBAR_SHARE = 0.3
_MIN_SIDEBAR_REACH = 0.4  # of the page's height
_MIN_SLICED_SHARE = 0.3  # of the column; a narrower block is a card or a caption

_FOOTER_NAME = re.compile(r"(?:^|[\s_-])(?:footer|colophon)(?:$|[\s_-])", re.I)
_RIGHTS = re.compile(r"©|\(c\)|copyright|rights reserved", re.I)
_SIDEBAR_NAME = re.compile(r"side-?(?:bar|nav)|\btoc\b", re.I)


def find_bands(outline: BlockTree) -> list[Band]:
    """Cuts a page into horizontal bands, in reading order."""
    slices, sidebars = find_slices(outline)
    bands = _join(slices, outline)
    for sidebar in sidebars[:4]:
        leads = sidebar.ink.centre[0] < outline.view.rect.centre[0]
        edge = sidebar.blocks[0].rect
        if leads:
            at = sum(band.place == "nav" or band.ink.bottom <= edge.top for band in bands)
        else:
            at = sum(band.place != "footer" and band.ink.top < edge.bottom for band in bands)
        bands.insert(at, sidebar)
    return bands


def find_slices(outline: BlockTree) -> tuple[list[Band], list[Band]]:
    """Gives the page's rows, with its bars and footer marked, and its sidebars."""
    page = outline.view.rect
    slices, sidebars = _slice(outline)
    bars = []
    for block in outline.fixed:
        rect = block.element.rect
        if rect.top < _BAR_ZONE_PX and rect.height <= _BAR_ZONE_PX and rect.width > 0.3 * page.width:
            bars.append(Band([block], page, "nav"))
        elif _is_fixed_sidebar(block, outline):
            sidebars.append(Band([block], rect, "sidebar"))
    corners = [block for block in outline.fixed if block.element.rect.bottom < _MAX_BAR_PX]
    for sidebar in sidebars:
        for one in slices:
            one.column = _beside(one, sidebar.blocks[0])
    _place_bars(slices, outline, has_bar=bool(bars))
    if not bars and sum(len(block.marks) for block in corners) > 1 and not any(one.place for one in slices):
        bars.append(Band(corners, page, "nav"))  # a logo, a menu button or a pill of links, each fixed on its own
    _place_footer(slices, outline)
    return sorted(bars, key=lambda bar: bar.ink.top) + slices, sidebars


def _slice(outline: BlockTree) -> tuple[list[Band], list[Band]]:
    page = outline.view.rect
    slices, sidebars = [], []
    waiting = [[outline.root]] if outline.root else []
    while waiting:
        row = waiting.pop()
        if len(row) > 1:
            main = max(row, key=lambda block: block.ink.area)
            if bars := [block for block in row if block is not main and _floats_on_top(block, page)]:
                waiting += [[block for block in row if block not in bars], bars]
                continue
            if beside := [block for block in row if block is not main and _is_sidebar(block, main, outline)]:
                sidebars += [Band([block], block.rect, "sidebar") for block in beside]
                waiting += rows_of([block for block in row if block not in beside])[::-1]
                continue
            if main.ink.height > 1.5 * outline.view.window_px[1] and main.ink.width > 0.6 * page.width:
                others = [block for block in row if block is not main]
                if sum(len(block.marks) for block in others) < 0.1 * len(main.marks):
                    waiting.append([main])  # the others float over it
                    continue
        elif row[0].children and row[0].rect.width >= _MIN_SLICED_SHARE * page.width:
            waiting += rows_of(row[0].children)[::-1]
            continue
        slices.append(Band(row, page))
    return slices, sidebars


def _is_fixed_sidebar(block: Block, outline: BlockTree) -> bool:
    """Unlike a rail of dots or social icons, it has words or a background."""
    rect, (width, height) = block.element.rect, outline.view.window_px
    if rect.height <= 0.5 * height or rect.width >= 0.4 * width or len(block.marks) < 3:
        return False
    return (rect.width > 120 and sum(bool(mark.words) for mark in block.marks) > 2) or bool(frame_of(block))


def _floats_on_top(block: Block, page: Rect) -> bool:
    rect = block.element.rect
    return block.ink.bottom < _MAX_BAR_PX and rect.height <= _BAR_ZONE_PX and rect.width > 0.6 * page.width


def _is_sidebar(block: Block, main: Block, outline: BlockTree) -> bool:
    width, height = outline.view.window_px
    rect = block.rect
    if rect.width > _MAX_SIDEBAR_SHARE * width or main.rect.width < 1.7 * rect.width or len(block.marks) < 3:
        return False
    if main.rect.left < block.ink.centre[0] < main.rect.right and main.ink.left < block.ink.centre[0] < main.ink.right:
        return False
    if rect.top > height or max(main.rect.height, rect.height) < 0.5 * height:
        return False
    if block.parent and block.parent.rect.height < _MIN_SIDEBAR_REACH * outline.view.rect.height:
        return False  # it stands beside one section, and not the page
    if sum(mark.rect.area for mark in block.marks if mark.is_media) > 0.4 * rect.area:
        return False
    named = block.has_tag("aside", "nav") or any(_SIDEBAR_NAME.search(names_of(one)) for one in block.elements)
    links = sum(mark.linked for mark in block.marks)
    return named or (links >= 4 and links >= 0.4 * len(block.marks)) or main.ink.height > 1.5 * height


def _beside(one: Band, sidebar: Block) -> Rect:
    rect, column = sidebar.rect, one.column
    is_fixed = sidebar.element.style["position"] == "fixed"
    reach = sidebar.parent.rect if sidebar.parent and not is_fixed else column
    if not reach.top <= one.ink.centre[1] <= reach.bottom or (one.ink.bottom <= rect.top):
        return column
    if one.ink.left >= rect.right - 2:
        return column._replace(left=max(column.left, rect.right))
    return column._replace(right=min(column.right, rect.left)) if one.ink.right <= rect.left + 2 else column


def _place_bars(slices: list[Band], outline: BlockTree, *, has_bar: bool) -> None:
    last = -1
    for at, one in enumerate(slices[:6]):
        if one.ink.top > _BAR_ZONE_PX:
            break
        if one.ink.height > _MAX_BAR_PX or (last >= 0 and all(mark.kind == "button" for mark in one.marks)):
            continue
        links = sum(mark.linked for mark in one.marks)
        holders = [block for block in one.blocks[0].lineage() if block.rect.height <= _BAR_ZONE_PX]
        tagged = any(block.has_tag("nav", "header") for block in holders)
        is_first = last < 0 and not has_bar
        is_menu = links >= 3 and links >= 0.5 * len(one.marks) and one.ink.height < 0.3 * one.ink.width
        if (is_menu and (is_first or tagged or one.ink.top < 140)) or (
            is_first
            and one.ink.top < 100
            and (links >= 2 or (tagged and links) or _is_lone_logo(one) or _is_masthead(one))
        ):
            last = at
        elif one.largest_px > 2.6 * outline.body_px and has_bar:
            break
    for one in slices[: last + 1]:
        one.place = "nav"
    if last < 0 and (later := next((one for one in slices[1:-2] if _is_bar_below_hero(one, outline)), None)):
        later.place = "nav"


def _is_bar_below_hero(one: Band, outline: BlockTree) -> bool:
    if one.ink.top > 1.2 * outline.view.window_px[1] or one.ink.height > _MAX_BAR_PX / 2:
        return False
    is_menu = sum(mark.linked and mark.words > 0 for mark in one.marks) >= 3 and all(mark.linked for mark in one.marks)
    return is_menu and any(block.has_tag("nav") for block in one.blocks[0].lineage())


def _is_masthead(one: Band) -> bool:
    """A low line of small things from side to side."""
    return (
        len(one.marks) > 1 and one.ink.height <= 80 and one.ink.width > 0.7 * one.column.width and one.largest_px <= 32
    )


def _is_lone_logo(one: Band) -> bool:
    return len(one.marks) <= 2 and one.ink.height <= 80 and one.ink.width < 340 and one.marks[0].linked


def _place_footer(slices: list[Band], outline: BlockTree) -> None:
    """By its tag or name, or else by its notice of rights or its links."""
    total = sum(len(one.marks) for one in slices)
    footer = None
    for one in slices[-3:]:
        for block in one.blocks[0].lineage():
            named = any(
                element.tag == "footer"
                or element.attributes.get("role") == "contentinfo"
                or _FOOTER_NAME.search(names_of(element))
                for element in block.elements
            )
            is_last = block.ink.bottom > slices[-1].ink.top - 120 and block.ink.top > slices[0].ink.bottom
            in_item = any(above.has_tag("article", "blockquote") for above in block.lineage())
            if named and is_last and not in_item and len(block.marks) < total and block.rect.width > 300:
                footer = block if not footer or block.ink.top < footer.ink.top else footer
    footer = footer or _unnamed_footer(slices, outline)
    for one in reversed(slices) if footer else ():
        links = sum(mark.linked for mark in one.marks)
        is_bar = one.ink.height < 40 and one.ink.width > 0.9 * outline.view.rect.width and links > 0.5 * len(one.marks)
        if one.place or not (footer and (one.ink.bottom > footer.ink.top or is_bar)):
            break
        one.place = "footer"


def _unnamed_footer(slices: list[Band], outline: BlockTree) -> Block | None:
    if len(slices) < 3 or slices[-1].place:
        return None
    last = slices[-1]
    claims_rights = any(_RIGHTS.search(mark.text) for mark in last.marks)
    footer = min(last.blocks, key=lambda block: block.ink.top) if claims_rights else None
    for block in last.blocks[0].lineage():
        if block.ink.height > 0.7 * outline.view.window_px[1] or block.ink.top <= slices[1].ink.top:
            break
        links = sum(mark.linked and mark.kind != "button" and mark.words <= 4 for mark in block.marks)
        is_quiet = all(mark.size_px <= 1.25 * outline.body_px for mark in block.marks) and len(block.marks) <= 12
        is_directory = links >= max(6, 0.6 * len(block.marks)) and sum(mark.is_media for mark in block.marks) <= 2
        if is_directory or (claims_rights and (is_quiet or links >= 0.4 * len(block.marks))):
            footer = block
    return footer


def _join(slices: list[Band], outline: BlockTree) -> list[Band]:
    sections: list[list[Band]] = []
    starts = section_starts([one for one in slices if one.place != "nav"], outline)
    for one in slices:
        if not sections or one.place != sections[-1][-1].place or (one in starts and len(sections) < MAX_BANDS):
            sections.append([])
        sections[-1].append(one)
    return [joined(section) for section in sections]
