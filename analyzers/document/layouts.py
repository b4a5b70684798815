"""Groups the pages that are laid out alike."""

import re
from typing import Literal

from ...briefs.models.document import Align, PageRole, RecurringLayout, Side
from ..image.rect import Rect
from .content import Content
from .running import box_of
from .text import align_of, bounds

_Place = Side | Literal["behind"] | None


def recurring_layouts(contents: list[Content]) -> list[RecurringLayout]:
    groups: dict[tuple[PageRole, _Place], list[Content]] = {}
    for content in contents:
        groups.setdefault((content.role, _picture_side(content)), []).append(content)
    return [_layout(role, side, group) for (role, side), group in groups.items() if role not in ("blank", "unread")]


def _layout(role: PageRole, side: _Place, group: list[Content]) -> RecurringLayout:
    """Its example is the page with the middle share of pictures, or failing those, of words."""
    example = sorted(group, key=lambda content: (round(content.art_share, 2), content.words))[len(group) // 2]
    text, art = _text_rect(example), _art_rect(example)
    return RecurringLayout(
        role=role,
        pages=[content.page.number for content in group],
        example=example.page.number,
        picture_side=side,
        align=_align(group),
        is_numbered=role == "divider" and sum(map(_is_numbered, group)) >= 0.7 * len(group),
        text_box=text and box_of(text),
        picture_box=box_of(art) if art and role in ("picture", "text_and_picture", "chart") else None,
    )


def _align(group: list[Content]) -> Align | None:
    headlines = [headline for content in group if (headline := content.headline)]
    return align_of(headlines, {content.page.number: content.page.rect for content in group}) if headlines else None


def _is_numbered(content: Content) -> bool:
    return any(re.fullmatch(r"\d{1,2}\.?", line.text) for line in content.page.lines)


def _art_rect(content: Content) -> Rect | None:
    return bounds(rect for rect in content.art if rect.area >= 0.15 * content.art[0].area) if content.art else None


def _text_rect(content: Content) -> Rect | None:
    """Without the labels among the pictures."""
    art = _art_rect(content) if content.role in ("text_and_picture", "picture", "chart") else None
    own = [
        block.rect for block in content.blocks if not art or block.rect.share_in(art.padded(0, 0.15 * art.height)) < 0.7
    ]
    return bounds(own) if own else None


def _picture_side(content: Content) -> _Place:
    if content.has_backdrop and content.role in ("cover", "divider", "statement", "text", "closing"):
        return "behind"
    if content.role != "text_and_picture" or not (art := _art_rect(content)):
        return None
    clear: dict[Side, int] = {"right": 0, "left": 0, "bottom": 0, "top": 0}
    outside = [block for block in content.blocks if block.rect.share_in(art.padded(0, 0.15 * art.height)) < 0.7]
    slack = 0.04 * content.page.rect.width
    for block in outside:
        is_level = block.rect.bottom > art.top and block.rect.top < art.bottom
        clear["right"] += block.words * (
            block.rect.right <= art.left + slack or (not is_level and block.rect.centre[0] < art.left)
        )
        clear["left"] += block.words * (block.rect.left >= art.right - slack)
        clear["bottom"] += block.words * (block.rect.bottom <= art.top)
        clear["top"] += block.words * (block.rect.top >= art.bottom)
    side = max(clear, key=lambda side: clear[side])
    return side if clear[side] >= max(0.75 * sum(block.words for block in outside), 0.3 * content.words) else None
