"""Motifs that adorn a page: things that float free of its layout, and small habits of its text."""

import math
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ....briefs.color_math import contrast, distance
from ....briefs.models.site_effects import Motif, MotifMark
from ... import css
from ..controls import has_border, is_boxed, label_of
from ..effects.sighting import inside, is_picture
from ..style.headlines import headlines_of, size_px, text_of
from ..style.paint import PaintedElement, Painting
from ..view import Element
from .group import commonest, motif_of
from .shapes import radius_px

_ARROW = re.compile("[←-⇿➔-➾⟵-⟿⬅-⬏›»]\\W?$")
_ARROW_NAME = re.compile(r"arrow|chevron-?right|angle-right", re.IGNORECASE)
_EMOJI = re.compile("[\U0001f300-\U0001faff✨⚡⭐]")
_ORNAMENT_PX, _AVATAR_PX = (28, 380), (36, 200)
_LARGE_PX = 260  # of what a badge floats over
_STATEMENT_PX, _STATEMENT_WORDS = 30, 16
_MAX_DOT_PX = 18
_RING_LETTERS = 12


def ornament_motifs(painting: Painting) -> Iterator[Motif | None]:
    for find in (
        _ornaments, _floating_badges, _arrows, _upright_text, _ring_text, _lit_phrases, _statement, _emoji, _avatars,
        _pager, _dashed_lines, _flourishes,
    ):  # fmt: skip
        yield find(painting)


def _floats(element: Element) -> bool:
    """By itself, or in a holder of its own size."""
    holders = (each for each in islice(element.ancestors(), 2) if each.rect.area <= 1.3 * element.rect.area)
    return [element, *holders][-1].style["position"] == "absolute"


def _in_opening(group: list[PaintedElement], painting: Painting) -> dict[MotifMark, object]:
    return {"opening": group[0].seen.top < painting.view.window_px[1]}


def _ornaments(painting: Painting) -> Motif | None:
    """Small pictures and drawings that are placed by hand, and belong to no card or control."""
    cards = {mark.element for mark in painting.marks if mark.is_card}
    found: dict[tuple[int, int], PaintedElement] = {}
    for mark in painting.marks:
        element, rect = mark.element, mark.element.rect
        fits = _ORNAMENT_PX[0] <= min(rect.width, rect.height) and max(rect.width, rect.height) <= _ORNAMENT_PX[1]
        if not fits or mark.control or mark.opacity < 0.15 or not (element.tag == "svg" or is_picture(element)):
            continue
        holder = next((each.rect for each in element.ancestors() if each.rect.area > 1.3 * rect.area), rect)
        is_free = holder.area > 4 * rect.area and math.dist(holder.centre, rect.centre) > 8
        is_button = element.style["cursor"] == "pointer"
        is_framed = ".jp" in element.attributes.get("src", "")[-80:] or radius_px(element) > 0
        if _floats(element) and is_free and not (is_button or is_framed) and cards.isdisjoint(element.ancestors()):
            found.setdefault((round(rect.width), round(rect.left)), mark)  # a row's own icons stand alike
    if len(group := [*found.values()]) < 3:
        return None
    return motif_of("ornaments", group, _in_opening(group, painting), size_px=round(group[0].seen.width))


def _flourishes(painting: Painting) -> Motif | None:
    """A small, wide drawing that heading after heading has over or under it."""
    drawn = [
        mark
        for mark in painting.marks
        if 50 <= mark.seen.width <= 320 and 7 <= mark.seen.height <= mark.seen.width / 3 and not mark.control
        if mark.element.tag == "svg" or is_picture(mark.element) or _is_drawn_content(mark, painting)
    ]
    blocks = [headline.block.rect.padded(0, 48) for headline in headlines_of(painting)] if drawn[2:] else []
    near = (mark for mark in drawn if any(mark.seen.share_in(block) > 0.5 for block in blocks))
    group = commonest(near, lambda mark: (round(mark.seen.width), round(mark.seen.height)))
    return motif_of("flourishes", group) if len({round(mark.seen.top / 400) for mark in group}) >= 3 else None


def _is_drawn_content(mark: PaintedElement, painting: Painting) -> bool:
    """`content: url()`, which shows only in the pixels."""
    if mark.element.tag[:2] != "::" or mark.element.runs or is_boxed(mark.element) or painting.view.pixels is None:
        return False
    green = mark.seen.cut(painting.view.pixels)[..., 1]
    return bool(green.size and np.ptp(green, axis=1).max() > 40)


def _floating_badges(painting: Painting) -> Motif | None:
    """Small worded boxes that hang over the edge of a picture or a mock-up."""
    badges = [
        mark
        for mark in painting.marks
        if 70 <= mark.seen.width <= 340 and 40 <= mark.seen.height <= 200 and not mark.control
        if _floats(mark.element) and is_boxed(mark.element) and any(part.runs for part in inside(mark.element))
    ]
    large = [
        mark
        for mark in painting.marks
        if badges and min(mark.seen.width, mark.seen.height) >= _LARGE_PX
        if mark.seen.width < 0.9 * painting.view.window_px[0] and (is_picture(mark.element) or mark.fill)
    ]
    group = [badge for badge in badges if any(0.08 < badge.seen.share_in(each.seen) < 0.92 for each in large)]
    return motif_of("floating_badges", group, _in_opening(group, painting)) if group else None


def _has_arrow(control: Element) -> bool:
    names = (part.attributes.get(name, "")[-120:] for part in inside(control, 12) for name in ("class", "src", "name"))
    return bool(_ARROW.search(label_of(control)) or _ARROW_NAME.search(" ".join(names)))


def _arrows(painting: Painting) -> Motif | None:
    controls = (mark for mark in painting.marks if mark.is_control and mark.control in ("button", "link"))
    group = [mark for mark in controls if len(label_of(mark.element)) > 3 and _has_arrow(mark.element)]
    buttons = [mark for mark in group if mark.control == "button"]
    return motif_of("arrows", buttons or group, on="button" if buttons else "text") if buttons or group[2:] else None


def _upright_text(painting: Painting) -> Motif | None:
    group = [
        mark
        for mark in painting.marks
        if mark.letters >= 4 and (lines := [line for run in mark.element.runs for line in run.lines])
        if all(line.height > 2.2 * max(line.width, size_px(mark)) for line in lines)
    ]
    return motif_of("upright_text", group, size_px=size_px(group[0])) if group else None


def _ring_text(painting: Painting) -> Motif | None:
    paths = (mark for mark in painting.marks if mark.element.tag == "textpath" and mark.seen.height >= 60)
    group = [mark for mark in paths if 0.75 <= mark.seen.width / mark.seen.height <= 1.33]
    if group:
        return motif_of("ring_text", group, size_px=round(group[0].seen.width))
    turned = (mark for mark in painting.marks if mark.letters == 1 and mark.element.style["transform"] != "none")
    letters = commonest(turned, lambda mark: mark.element.parent)
    if len({mark.element.style["transform"] for mark in letters}) < _RING_LETTERS:
        return None
    middles = np.array([line.centre for mark in letters for run in mark.element.runs for line in run.lines])
    radii = np.linalg.norm(middles - (middles.min(axis=0) + middles.max(axis=0)) / 2, axis=1)
    return motif_of("ring_text", letters, size_px=round(2 * radii.max())) if radii.min() > 0.75 * radii.max() else None


def _lit_phrases(painting: Painting) -> Motif | None:
    """Words of a paragraph that are bolder or stronger than the rest, and are no link."""
    by_element = {mark.element: mark for mark in painting.marks if mark.letters and mark.ink}
    bold, lit = [], []
    for element, mark in by_element.items():
        around = by_element.get(element.parent) if element.parent else None
        if not (around and around.ink and mark.ink) or around.letters < 40 or mark.control or mark.heading:
            continue
        gain = contrast(mark.ink.hex, mark.ink_background.hex) / contrast(around.ink.hex, mark.ink_background.hex)
        if gain > 1 and distance(mark.ink.hex, around.ink.hex) >= 15 and not mark.in_code:
            lit.append(mark)
        elif float(element.style["font-weight"]) >= float(around.element.style["font-weight"]) + 200:
            bold.append(mark)
    group = max(lit, bold, key=len)
    colors = [mark.ink.hex for mark in group[:1] if mark.ink and group is lit]
    return motif_of("lit_phrases", group, colors=colors) if len(group) >= 3 else None


def _statement(painting: Painting) -> Motif | None:
    long = [
        headline
        for headline in headlines_of(painting)
        if headline.size_px >= _STATEMENT_PX and len(headline.text.split()) >= _STATEMENT_WORDS
        if headline.line_count >= 3 and len(headline.text) > 3 * len(headline.text.split())  # not split into letters
    ]
    return motif_of("statement", [each.marks[0] for each in long], size_px=long[0].size_px) if long else None


def _emoji(painting: Painting) -> Motif | None:
    group = [mark for mark in painting.marks if mark.element.runs and _EMOJI.search(text_of(mark))]
    return motif_of("emoji", group) if len(group) >= 4 else None


def _avatars(painting: Painting) -> Motif | None:
    small = (
        mark
        for mark in painting.marks
        if mark.element.tag == "img" and _AVATAR_PX[0] <= mark.seen.width <= _AVATAR_PX[1]
        if abs(mark.seen.width - mark.seen.height) < 3 and ".svg" not in mark.element.attributes.get("src", "")
    )
    frames = ((mark, (mark.element, *islice(mark.element.ancestors(), 1))) for mark in small)
    discs = (mark for mark, own in frames if any(0.48 <= radius_px(each) / mark.seen.width <= 0.6 for each in own))
    group = commonest(discs, lambda mark: round(mark.seen.width))
    return motif_of("avatars", group, size_px=round(group[0].seen.width)) if len(group) >= 3 else None


def _pager(painting: Painting) -> Motif | None:
    """A column of dots that is fixed at one side of the window."""
    width_px = painting.view.window_px[0]
    dots = (
        mark
        for mark in painting.marks
        if 3 <= mark.seen.width <= _MAX_DOT_PX and abs(mark.seen.width - mark.seen.height) < 2
        if min(mark.seen.left, width_px - mark.seen.right) < 0.06 * width_px
        if radius_px(mark.element) >= 0.4 * mark.seen.width and (mark.fill or has_border(mark.element))
        if any(each.style["position"] == "fixed" and each.rect.width < 240 for each in mark.element.ancestors())
    )
    group = commonest(dots, lambda mark: round(mark.seen.centre[0] / 8))
    return motif_of("pager", group) if len({round(mark.seen.top / 10) for mark in group}) >= 3 else None


def _dashed_lines(painting: Painting) -> Motif | None:
    group = [
        mark
        for mark in painting.marks
        if mark.element.style["border-top-style"] in ("dashed", "dotted") and mark.seen.width >= 100
        if css.px(mark.element.style["border-top-width"]) and css.color(mark.element.style["border-top-color"]).alpha
    ]
    return motif_of("dashed_lines", group, {"bordered": has_border(group[0].element)}) if len(group) >= 3 else None
