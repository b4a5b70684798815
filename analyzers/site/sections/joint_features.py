"""Describes each joint between two slices of a page by the numbers that tell whether a section begins there."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import log1p
from typing import NamedTuple

from ... import css
from .. import controls
from .band import Band
from .blocks import FULL_WIDTH, Block, BlockTree, marks_of
from .hints import named_roles, worded_roles
from .marks import Mark
from .parts import is_figure
from .repeats import are_alike

_HEADING_STEP = 1.25  # times the body size
_SECTION_TAGS = ("section", "header", "main", "footer")
_MAX_MARKS = 60


class Joint(NamedTuple):
    before: Band
    after: Band
    closing: list[Block]
    """The outermost block that ends here, or else the row above."""
    opening: list[Block]
    holder: Block | None
    """The smallest that holds both sides."""

    @property
    def gap_px(self) -> float:
        return min(one.body.top for one in self.after.blocks) - max(one.body.bottom for one in self.before.blocks)


def joint_of(before: Band, after: Band) -> Joint:
    closing, opening = (list(one.blocks[0].lineage())[len(one.blocks) > 1 :] for one in (before, after))
    holder = None
    while closing and opening and closing[-1] is opening[-1]:
        holder = closing.pop()
        opening.pop()
    return Joint(before, after, closing[-1:] or before.blocks, opening[-1:] or after.blocks, holder)


def joint_features(slices: list[Band], outline: BlockTree) -> list[dict[str, float]]:
    """Gives a row for each slice but the first."""
    joints = [joint_of(before, after) for before, after in pairwise(slices)]
    body_px, width_px = outline.body_px, outline.view.rect.width
    leads = [_lead_px(joint, body_px) for joint in joints]
    sizes = Counter(lead for lead, joint in zip(leads, joints, strict=True) if lead and joint.gap_px > 60)
    usual_px = max(sizes, key=lambda size: size * sizes[size], default=2 * body_px)
    gaps = sorted(joint.gap_px for joint in joints)
    wide_gap_px = max(32, gaps[int(0.85 * len(gaps))]) if gaps else 0
    paint = cache(lambda block: block and (block.backdrop or _paint_of(block, width_px) or paint(block.parent)))
    tall = cache(lambda block: sum(_is_stripe(child, width_px) for child in block.children))
    rows, title_px, since = [], slices[0].largest_px if slices else 0, 0
    for at, (joint, lead_px) in enumerate(zip(joints, leads, strict=True)):
        before, after, closing, opening, holder = joint
        since += len(before.marks)
        near = [other.gap_px for other in joints[max(0, at - 2) : at + 3] if other is not joint]
        names = [
            named_roles(element for block in side[:1] for element in block.elements) for side in (closing, opening)
        ]
        ends, begins = max(one.element.rect.bottom for one in closing), min(one.element.rect.top for one in opening)
        row = {
            "gap": log1p(max(0, joint.gap_px) / 16),
            "gap_on_page": min(2, max(0, joint.gap_px) / wide_gap_px),
            "gap_nearby": min(3, max(0, joint.gap_px) / max([16, *near])),
            "padding_below": log1p(max(0, ends - before.ink.bottom) / 16),
            "padding_above": log1p(max(0, after.ink.top - begins) / 16),
            "paint_changes": paint(before.blocks[0]) != paint(after.blocks[0]),
            "lead": log1p(lead_px / body_px),
            "lead_on_page": min(2, lead_px / usual_px),
            "lead_to_last": min(2, lead_px / max(body_px, title_px)),
            "lead_is_known": bool(worded_roles(mark.text for mark in marks_of(opening)[:2] if mark.words <= 12)),
            "marks_since_title": log1p(since),
            "names_differ": bool(names[1] - names[0]),
            "names_agree": bool(names[1] & names[0]),
            "are_alike": are_alike(closing[0], opening[0], 0.7),
            "rows_are_alike": are_alike(before.blocks[0], after.blocks[0], 0.7),
            "same_class": _class_of(closing[0]) == _class_of(opening[0]) != "",
            "holder_share": holder.ink.height / outline.view.rect.height if holder else 1,
            "holder_height": log1p(holder.ink.height / 300) if holder else 3,
            "holder_is_wide": not holder or holder.elements[0].rect.width >= FULL_WIDTH * width_px,
            "holder_is_section": bool(holder and holder.has_tag("section", "header", "footer")),
            "holder_stripes": min(5, tall(holder)) if holder else 0,
            "holder_is_root": not holder or not holder.parent,
            "top": min(2, after.ink.top / outline.view.window_px[1]),
            "slices_after": min(4, len(joints) - 1 - at),
            "in_footer": after.place == "footer",
        }
        for side, blocks in (("closing", closing), ("opening", opening)):
            row |= {f"{side}_{name}": value for name, value in _box_features(blocks, width_px).items()}
        sides = {"before": before.blocks, "after": after.blocks, "closing": closing, "opening": opening}
        for side, blocks in sides.items():
            row |= {f"{side}_{name}": value for name, value in _content_features(blocks, body_px).items()}
        rows.append({name: float(value) for name, value in row.items()})
        if after.largest_px >= 0.75 * usual_px:
            title_px, since = after.largest_px, 0
    return rows


def _lead_px(joint: Joint, body_px: float) -> int:
    """The size of the heading with which what follows begins, or 0."""
    blocks = joint.after.blocks
    texts = [mark for mark in marks_of(joint.opening)[:6] if mark.kind == "text"][:3]
    if len(blocks) > 1 and are_alike(blocks[0], blocks[1]):
        return 0
    size_px = max((mark.size_px for mark in texts if not is_figure(mark, body_px)), default=0)
    return round(size_px) if size_px >= _HEADING_STEP * body_px else 0


def _box_features(blocks: list[Block], width_px: float) -> dict[str, float]:
    block = blocks[0]
    return {
        "is_tagged": block.has_tag(*_SECTION_TAGS),
        "has_id": any("id" in element.attributes for element in block.elements[-2:]),
        "is_wide": len(blocks) == 1 and block.rect.width >= FULL_WIDTH * width_px,
        "is_panel": block.rect.width > 0.5 * width_px and any(map(controls.is_boxed, block.elements)),
        "height": log1p(max(one.rect.height for one in blocks) / 50),
    }


def _content_features(blocks: list[Block], body_px: float) -> dict[str, float]:
    marks = marks_of(blocks)[:_MAX_MARKS]

    def share(*kinds: str) -> float:
        return sum(mark.kind in kinds for mark in marks) / len(marks)

    texts = [mark.text for mark in marks if mark.words]
    return {
        "abreast": min(6, len(blocks)),
        "marks": log1p(len(marks)),
        "words": log1p(sum(mark.words for mark in marks)),
        "largest": log1p(max(mark.size_px for mark in marks) / body_px),
        "buttons": share("button"),
        "fields": share("input"),
        "icons": share("icon"),
        "logos": sum(map(_is_low_picture, marks)) / len(marks),
        "picture": log1p(max((mark.rect.height for mark in marks if mark.is_media), default=0) / 50),
        "figures": min(3, sum(is_figure(mark, body_px) for mark in marks)),
        "echoes": 1 - len(set(texts)) / len(texts) if texts else 0,
    }


def _is_low_picture(mark: Mark) -> bool:
    return mark.kind == "picture" and mark.rect.height <= 130


def _is_stripe(block: Block, width_px: float) -> bool:
    return block.rect.width >= FULL_WIDTH * width_px and block.rect.height > 300


def _class_of(block: Block) -> str:
    return block.element.attributes.get("class", "")


def _paint_of(block: Block, width_px: float) -> object:
    """Something that is equal for two blocks on the same background."""
    for element in block.elements:
        if element.rect.width >= 0.97 * width_px and element.tag not in ("pre", "table", "img", "tr"):
            if element.style["background-image"] != "none":
                return element
            if (color := css.color(element.style["background-color"])).alpha > 0.02:
                return color
    return None
