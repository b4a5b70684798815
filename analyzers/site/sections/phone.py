"""Finds each desktop section again in the phone's view, and what changes in it there."""

from collections import Counter
from collections.abc import Iterator

from ....briefs.models.site_sections import Layout, PhoneChange
from .. import controls
from ..view import Element
from .band import Band
from .bands import find_bands
from .blocks import Block, BlockTree
from .grids import columns_of
from .marks import Mark
from .pictures import picture_side


def match_bands(bands: list[Band], phone: BlockTree) -> dict[Band, Band]:
    """Finds each desktop band on the phone. Those that a phone does not show are left out."""
    owners = {block.element.node_id: band for band in bands for block in band.blocks}
    owner_of: dict[Element | None, Band | None] = {None: None}
    for element in phone.view.elements:
        owner_of[element] = owners.get(element.node_id) or owner_of[element.parent]
    found: dict[Band, list[Block]] = {}
    waiting = [*phone.fixed[::-1], *([phone.root] if phone.root else [])]
    while waiting:
        block = waiting.pop()
        inside = {owner_of[mark.element] for mark in block.marks}
        if len(inside) > 1:
            waiting.extend(block.children[::-1])
        elif owner := inside.pop():
            found.setdefault(owner, []).append(block)
    matched = {band: Band(_in_flow(blocks), phone.view.rect, band.place) for band, blocks in found.items()}
    if missing := [band for band in bands if band not in matched and band.place != "sidebar"]:
        matched |= _by_words(missing, phone, {mark for band in matched.values() for mark in band.marks})
    return matched


def _in_flow(blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if block.element.style["position"] != "fixed"] or blocks[:1]


def _by_words(missing: list[Band], phone: BlockTree, taken: set[Mark]) -> dict[Band, Band]:
    """For what a script built anew, or what has a separate copy for phones."""
    spare = [band for band in find_bands(phone) if not any(mark in taken for mark in band.marks)]
    matched = {}
    for band in missing:
        said = _contents(band)
        shared = Counter(
            {one: len(said & _contents(one)) + (bool(band.place) and one.place == band.place) for one in spare}
        )
        for best, count in shared.most_common(1):
            if count:
                matched[band] = best
                spare.remove(best)
    return matched


def _contents(band: Band) -> set[str]:
    return {mark.text or mark.element.attributes.get("src", "") for mark in band.marks[:50]} - {""}


def phone_changes(wide: Band, narrow: Band, desktop: Layout, phone: Layout) -> Iterator[PhoneChange]:
    """Compares one section at the two widths."""
    if wide.place == "nav":
        links = [sum(mark.linked and bool(mark.words) for mark in band.marks) for band in (wide, narrow)]
        if links[1] <= links[0] / 2 and links[0] >= 2:
            inside = (one for block in narrow.blocks for one in block.element.walk() if one.seen)
            has_toggle = any(
                (controls.is_clickable(one) and not controls.label_of(one)) or one.tag == "button" for one in inside
            )
            yield PhoneChange(kind="links_fold" if has_toggle else "links_hidden")
        elif narrow.ink.height > 1.6 * wide.ink.height:
            yield PhoneChange(kind="links_wrap")
        return
    if wide.place == "sidebar" and narrow.ink.width > 0.5 * narrow.column.width:
        yield PhoneChange(kind="full_width")
        return
    changes = [(desktop.columns, phone.columns)]
    if wide.repeats and narrow.repeats and len(wide.repeats[0]) == len(narrow.repeats[0]):
        changes.append((columns_of(wide.repeats[0]), columns_of(narrow.repeats[0])))
    for before, after in dict.fromkeys(changes):
        if after < before:
            yield PhoneChange(kind="columns", before=before, after=after)
    if any(
        mark.element.rect.right > narrow.column.right + 40 and mark.rect.width < mark.element.rect.width - 40
        for group in narrow.repeats[:1]
        for mark in group[-1].marks
    ):
        yield PhoneChange(kind="overflow")
    in_items = wide.repeats and narrow.repeats and any(mark.is_media for mark in wide.repeats[0][0].marks)
    before, after = (picture_side((band.repeats[0][0] if in_items else band).marks) for band in (wide, narrow))
    if before in ("left", "right") and after in ("above", "below"):
        yield PhoneChange(kind="item_picture_moves" if in_items else "picture_moves", to=after)
    shown = {mark.element.node_id for mark in narrow.marks}
    gone = sum(mark.is_media and mark.element.node_id not in shown for mark in wide.marks)
    fewer = sum(mark.is_pictorial for mark in wide.marks) - sum(mark.is_pictorial for mark in narrow.marks)
    if (hidden := min(gone, fewer)) > 0:
        yield PhoneChange(kind="pictures_hidden", before=hidden)
    if desktop.headline_px and phone.headline_px and phone.headline_px < 0.95 * desktop.headline_px:
        yield PhoneChange(kind="headline_shrinks", before=desktop.headline_px, after=phone.headline_px)
    if desktop.align != phone.align and desktop.headline_px:
        yield PhoneChange(kind="realigned", to=phone.align)
