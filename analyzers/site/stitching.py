"""Joins the screens that a visitor saw into one view of the page, with each element where it showed best."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..image.rect import Rect
from ..image.resize import Pixels
from .view import Element, TextRun, View

_LARGE_SHARE = 0.6  # of the window: a scene or a backdrop
_CLEARLY = 1.1  # a later screen must show an element this much better


class Screen(NamedTuple):
    top_px: int
    """Where the top of the window is on the page."""
    scrolled_px: float
    """And where it is in `view`. The two differ where a script carries the page."""
    view: View
    pixels: Pixels
    """Of the window."""


class _Sighting(NamedTuple):
    element: Element
    down_px: float
    """From its screen's view to the page."""
    window: Rect
    band: Rect
    """The rows of the page that are pictured from its screen."""

    @property
    def rect(self) -> Rect:
        return self.element.rect.moved(0, self.down_px)

    def seen_in(self, part: Rect) -> Rect | None:
        seen = self.element.seen and self.element.seen.moved(0, self.down_px).overlap(part)
        return seen if seen and seen.area else None

    @property
    def clarity(self) -> float:
        """What is pictured counts for far more than what lay under the next screen."""
        pictured, shown = (seen.area if (seen := self.seen_in(part)) else 0 for part in (self.band, self.window))
        return (pictured + shown / 20) * float(self.element.style["opacity"] or 1)


def stitch_screens(screens: Sequence[Screen]) -> View:
    """The first screen is kept whole, and each of the others down to where the next begins."""
    first = screens[0].view
    width_px, height_px = first.window_px
    page = Rect(0, 0, width_px, screens[-1].top_px + height_px)
    joints = [0, *(max(height_px, screen.top_px) for screen in screens[1:]), int(page.bottom)]
    sightings: dict[int, list[_Sighting]] = defaultdict(list)
    rows = []
    for screen, top, bottom in zip(screens, joints, joints[1:], strict=False):
        window, band = Rect.of(0, screen.top_px, width_px, height_px), Rect(0, top, width_px, bottom)
        rows.append(screen.pixels[top - screen.top_px : bottom - screen.top_px])
        for element in screen.view.elements:
            sightings[element.node_id].append(_Sighting(element, screen.top_px - screen.scrolled_px, window, band))
    placed = {node_id: _placed(seen, page) for node_id, seen in sightings.items()}
    root = _joined(screens, placed)
    return View(first.url, first.title, first.window_px, page, root, list(root.walk()), np.concatenate(rows))


def _placed(sightings: list[_Sighting], page: Rect) -> Element:
    shown = [(one, seen) for one in sightings if (seen := one.seen_in(one.window))]
    if not shown:  # it keeps the place that it had when the window was nearest
        best = min(sightings, key=lambda one: abs(one.rect.centre[1] - one.band.centre[1]))
        rect, seen = best.rect, None
    else:
        best = reduce(lambda best, one: one if one.clarity > _CLEARLY * best.clarity else best, (s for s, _ in shown))
        rect = best.rect
        seen = reduce(Rect.union, (seen for _, seen in shown))
    element, style = best.element, best.element.style
    is_large = rect.overlap(best.window).area > _LARGE_SHARE * best.window.area
    is_held = any(abs(one.rect.top - rect.top) > best.window.height / 2 for one, _ in shown)
    if element.tag in ("html", "body"):
        rect = seen = page
    elif seen and is_large and is_held and not element.runs:  # it is pictured on each of those screens
        rect = rect.union(seen)
        style = {**style, "position": "relative" if element.children else "absolute"}
    elif style["position"] == "fixed" and any(one.element.style["position"] != "fixed" for one in sightings):
        style = {**style, "position": "relative" if best.window.top else "fixed"}  # it was pinned for a while
    seen = seen and seen.overlap(rect)
    runs = [TextRun(run.text, [line.moved(0, best.down_px) for line in run.lines]) for run in element.runs]
    order = sightings[0].element.paint_order  # the numbers shift from screen to screen
    return replace(element, rect=rect, seen=seen, style=style, runs=runs, paint_order=order, parent=None, children=[])


def _joined(screens: Sequence[Screen], placed: dict[int, Element]) -> Element:
    """Links the elements into the first screen's tree, with those that later screens added."""
    root = placed[screens[0].view.root.node_id]
    for number, screen in enumerate(screens):
        for parent in screen.view.elements:
            holder, before = placed[parent.node_id], None
            for child in (placed[one.node_id] for one in parent.children):
                if not child.parent and child is not root:
                    child.parent = holder
                    at = holder.children.index(before) + 1 if number and before else 0 if number else None
                    holder.children.insert(len(holder.children) if at is None else at, child)
                    if number:
                        child.paint_order = max(child.paint_order, holder.paint_order)
                before = child if child.parent is holder else before
    return root
