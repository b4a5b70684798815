"""Motifs of shape: cards, panels, rules, cut edges, icons."""

import re
from collections.abc import Iterator

import cv2
import numpy as np

from ....briefs.color_math import distance, oklch
from ....briefs.models.site_effects import Motif, MotifMark
from ... import css
from ...color.chroma import is_chromatic
from ...color.palette import to_hex
from ...image.resize import Pixels
from ..controls import has_border, is_boxed, is_clickable
from ..effects.sighting import inside, is_picture
from ..effects.textures import backdrop_pixels
from ..style.effects import shadow_layers
from ..style.paint import PaintedElement, Painting
from ..style.scheme import edge_of
from ..view import Element
from .group import commonest, motif_of

_APART_DISTANCE = 25  # in OKLab: a dark card among light ones
_PASTEL_CHROMA = 0.035
_ICON_PX = (20, 130)

_LARGE_TITLE_PX = 26
_SEEN_LEVELS = 20  # of 255
_SKEW_ACROSS = re.compile(r"matrix\(1, 0, (-?[\d.]+), 1,")
_POLYGON = re.compile(r"polygon\((.*)\)")


def shape_motifs(painting: Painting) -> Iterator[Motif | None]:
    for find in (
        _cards, _colour_cards, _rounded_panel, _floating_nav, _ruled_rows, _accent_rule, _cut_corners, _shaped_edge,
        _icons, _chips, _discs, _dot_pattern,
    ):  # fmt: skip
        yield find(painting)


def radius_px(element: Element) -> float:
    side_px = min(element.rect.width, element.rect.height)
    return min(css.length_px(element.style["border-top-left-radius"], side_px), side_px / 2)


def _fill(mark: PaintedElement) -> str:
    return (mark.fill or mark.background).hex


def _cards(painting: Painting) -> Motif | None:
    cards = [mark for mark in painting.marks if mark.is_card and mark.seen.width >= 200]
    group = commonest(cards, lambda mark: (round(radius_px(mark.element)), has_border(mark.element)))
    if len(group) < 3:
        return None
    mark = commonest(group, _fill)[0]
    style, edge = mark.element.style, edge_of(mark) if has_border(mark.element) else None
    shadows = [layer for layer in shadow_layers(style["box-shadow"]) if not layer.inset and layer.alpha >= 0.04]
    apart = [_fill(each) for each in group if distance(_fill(each), _fill(mark)) >= _APART_DISTANCE]
    has: dict[MotifMark, object] = {
        "bordered": edge,
        "filled": mark.fill,
        "shadowed": any(layer.blur_px >= 8 for layer in shadows),
        "hard_shadow": any(not layer.blur_px and abs(layer.y_px) >= 3 for layer in shadows),
        "translucent": 0.1 <= css.color(style["background-color"]).alpha < 0.9,
        "one_apart": len(apart) == 1,
        "striped": max(css.px(style[f"border-{side}-width"]) for side in ("left", "top"))
        >= css.px(style["border-bottom-width"]) + 2,
    }
    colors = [_fill(mark), *apart[: len(apart) == 1]]
    return motif_of("cards", group, has, size_px=edge and edge[0], radius_px=radius_px(mark.element), colors=colors)


def _colour_cards(painting: Painting) -> Motif | None:
    by_hue: dict[int, PaintedElement] = {}
    for mark in painting.marks:
        is_block = 180 <= mark.seen.width < 0.95 * painting.view.window_px[0] and mark.seen.height >= 120
        if is_block and mark.fill and mark.element.style["filter"] == "none" and mark.opacity > 0.9:
            _, chroma, hue_degrees = oklch(mark.fill.hex)
            if chroma >= _PASTEL_CHROMA and any(part.runs for part in inside(mark.element)):
                by_hue.setdefault(int(hue_degrees // 45), mark)
    group = [*by_hue.values()]
    return motif_of("colour_cards", group, colors=[*map(_fill, group)]) if len(group) >= 3 else None


def _rounded_panel(painting: Painting) -> Motif | None:
    panels = [
        mark
        for mark in painting.marks
        if mark.seen.width >= 0.65 * painting.view.window_px[0] and mark.seen.height >= 220 and mark.fill
        if radius_px(mark.element) >= 14 and distance(mark.fill.hex, mark.background.hex) >= 12
        if any(part.runs for part in inside(mark.element))
    ]
    if not panels:
        return None
    last = panels[-1]
    has: dict[MotifMark, object] = {"closing": last.seen.bottom > 0.8 * painting.view.rect.height}
    return motif_of("rounded_panel", panels[::-1], has, radius_px=radius_px(last.element), colors=[_fill(last)])


def _floating_nav(painting: Painting) -> Motif | None:
    for mark in painting.marks:
        seen, element = mark.seen, mark.element
        is_bar = 4 < seen.top < 80 and 36 <= seen.height <= 100 and 0.2 < seen.width / painting.view.window_px[0] < 0.97
        if is_bar and radius_px(element) >= 14 and is_boxed(element) and sum(map(is_clickable, inside(element))) >= 3:
            has: dict[MotifMark, object] = {
                "pill": radius_px(element) >= 0.45 * seen.height,
                "translucent": "blur" in element.style["backdrop-filter"],
            }
            return motif_of("floating_nav", [mark], has, radius_px=radius_px(element), colors=[_fill(mark)])
    return None


def _rule_of(mark: PaintedElement) -> tuple[float, str] | None:
    if mark.seen.width < 360 or mark.control in ("input", "button") or mark.in_code:
        return None
    if mark.seen.height <= 3 and mark.fill:
        return mark.seen.height, mark.fill.hex
    return None if css.px(mark.element.style["border-left-width"]) else edge_of(mark)


def _ruled_rows(painting: Painting) -> Motif | None:
    rules = [mark for mark in painting.marks if _rule_of(mark)]
    rows = commonest(rules, lambda mark: (round(mark.seen.width / 8), _rule_of(mark)))
    if len({round(mark.seen.top) for mark in rows}) < 4 or not (rule := _rule_of(rows[0])):
        return None
    low = [row for row in rows if row.seen.height <= 260]
    sizes = [[css.px(part.style["font-size"]) for part in inside(row.element, 16) if part.runs] for row in low]
    has: dict[MotifMark, object] = {
        "large_titles": sum(max(row, default=0) >= _LARGE_TITLE_PX for row in sizes) >= 3,
        "between_sections": 2 * len(low) < len(rows),
    }
    return motif_of("ruled_rows", rows, has, size_px=rule[0], colors=[rule[1]])


def _accent_rule(painting: Painting) -> Motif | None:
    short = (mark for mark in painting.marks if mark.seen.height <= 6 and 20 <= mark.seen.width <= 120 and mark.fill)
    group = commonest(
        (mark for mark in short if is_chromatic(_fill(mark)) and not mark.control),
        lambda mark: (round(mark.seen.width), _fill(mark)),
    )
    is_spread = len({round(mark.seen.top / 200) for mark in group}) >= 3
    return motif_of("accent_rule", group, size_px=group[0].seen.height, colors=[_fill(group[0])]) if is_spread else None


def cut_corner_count(element: Element) -> int:
    """The corners of its clipping polygon, if that has an edge which is neither level nor upright; else 0."""
    if not (match := _POLYGON.fullmatch(element.style["clip-path"])):
        return 0
    points = [point for part in css.split(match[1]) if len(point := css.split(part.replace("0px", "0%"), " ")) == 2]
    edges = zip(points, [*points[1:], *points[:1]], strict=True)
    return len(points) * any(start[0] != end[0] and start[1] != end[1] for start, end in edges)


def _is_skewed(mark: PaintedElement) -> bool:
    match = _SKEW_ACROSS.match(mark.element.style["transform"])
    return bool(match and mark.fill and abs(float(match[1])) >= 0.1)


def _cut_corners(painting: Painting) -> Motif | None:
    wide = (mark for mark in painting.marks if 60 <= mark.seen.width < 0.9 * painting.view.window_px[0])
    cut = [
        mark for mark in wide if mark.seen.height >= 24 and (cut_corner_count(mark.element) >= 4 or _is_skewed(mark))
    ]
    if len(cut) < 2:
        return None
    group = [mark for mark in cut if mark.control == "button"] or cut
    on = "button" if group[0].seen.height < 80 else "picture" if is_picture(group[0].element) else "card"
    return motif_of("cut_corners", group, {"slanted": cut_corner_count(group[0].element) <= 4}, on=on)


def _shaped_edge(painting: Painting) -> Motif | None:
    wide = [mark for mark in painting.marks if mark.seen.width >= 0.98 * painting.view.window_px[0]]
    if slanted := [mark for mark in wide if cut_corner_count(mark.element) and mark.fill]:
        return motif_of("shaped_edge", slanted, {"slanted": cut_corner_count(slanted[0].element) <= 5})
    paths = (mark for mark in wide if mark.element.tag == "path" and 16 <= mark.seen.height <= 320)
    filled = (mark for mark in paths if css.color(mark.element.style["fill"]).alpha > 0.9)
    waves = [mark for mark in filled if re.search("[CcQqSs]", mark.element.attributes.get("d", ""))]
    if (pixels := painting.view.pixels) is not None:  # white on off-white is not seen
        cuts = ((mark, mark.seen.cut(pixels)[::4, ::16]) for mark in waves)
        waves = [mark for mark, cut in cuts if cut.size and np.median(np.ptp(cut, axis=0).max(axis=1)) >= _SEEN_LEVELS]
    return motif_of("shaped_edge", waves, {"curved": True}) if waves else None


def _is_icon(mark: PaintedElement) -> bool:
    element, seen = mark.element, mark.seen
    is_glyph = bool(element.runs) and not mark.letters and not element.runs[0].text.strip().isascii()
    is_drawn = element.tag == "svg" or (element.tag == "img" and not radius_px(element))
    fits = _ICON_PX[0] <= seen.width <= _ICON_PX[1] and 0.75 <= seen.height / seen.width <= 1.4
    is_free = mark.control in ("", "link") and ".jp" not in element.attributes.get("src", "")
    return fits and (is_glyph or is_drawn) and is_free


def _icons(painting: Painting) -> Motif | None:
    icons = [*filter(_is_icon, painting.marks)]
    large = commonest((mark for mark in icons if mark.seen.width >= 32), lambda mark: round(mark.seen.width / 12))
    group = large if len(large) >= 3 else commonest(icons, lambda mark: round(mark.seen.width / 6))
    if len(group) < 3 or painting.view.pixels is None:
        return None
    element, pixels = group[0].element, group[0].seen.cut(painting.view.pixels).reshape(-1, 3).astype(int)
    apart = np.abs(pixels - pixels[0]).sum(axis=1)
    if apart.max() < 60:
        return None
    tiles = [each for each in [*element.ancestors()][:2] if max(each.rect.width, each.rect.height) <= 130]
    has: dict[MotifMark, object] = {
        "line": element.tag == "svg" and element.style["fill"] == "none" and "stroke" in element.attributes,
        "tiled": any(map(is_boxed, tiles)),
    }
    ink = to_hex(np.median(pixels[apart >= 0.8 * apart.max()], axis=0))
    return motif_of("icons", group, has, size_px=round(group[0].seen.width), colors=[ink])


def _chips(painting: Painting) -> Motif | None:
    small = (mark for mark in painting.marks if 18 <= mark.seen.height <= 44 and mark.letters and not mark.control)
    chips = [mark for mark in small if radius_px(mark.element) >= 0.45 * mark.seen.height and is_boxed(mark.element)]
    chips = [mark for mark in chips if mark.seen.width >= 1.5 * mark.seen.height]
    return motif_of("chips", chips) if len(chips) >= 6 else None


def _discs(painting: Painting) -> Motif | None:
    discs = [
        mark
        for mark in painting.marks
        if mark.seen.width >= 160 and mark.fill and mark.element.style["filter"] == "none"
        if abs(mark.element.rect.width - mark.element.rect.height) < 4 and not is_picture(mark.element)
        if mark.element.tag in ("circle", "path") or radius_px(mark.element) >= 0.49 * mark.element.rect.width
        if distance(mark.fill.hex, mark.background.hex) >= 12
        if not any(is_picture(part) for part in inside(mark.element))
    ]
    colors = [*dict.fromkeys(map(_fill, discs))][:3]
    return motif_of("discs", discs, size_px=round(discs[0].seen.width), colors=colors) if len(discs) >= 2 else None


def _dot_pattern(painting: Painting) -> Motif | None:
    for mark in painting.marks:
        style = mark.element.style
        pitch_px = css.px(style["background-size"])
        if style["background-image"].startswith("radial") and 6 <= pitch_px <= 80 and mark.seen.area >= 400_000:
            return motif_of("dot_pattern", [mark], size_px=pitch_px)
        if (pixels := backdrop_pixels(mark, painting)) is not None and (pitch_px := _dot_pitch_px(pixels)):
            return motif_of("dot_pattern", [mark], size_px=pitch_px)
    return None


def _dot_pitch_px(pixels: Pixels) -> int:
    """Of specks that stand at one pitch in the left margin, or 0."""
    margin = np.ascontiguousarray(pixels[:, :240, 1])
    specks = (cv2.absdiff(margin, cv2.medianBlur(margin, 9)) > 4).astype(np.uint8)
    _, _, stats, middles = cv2.connectedComponentsWithStats(specks)
    is_dot = stats[:, 2:4].max(axis=1) <= 5
    if is_dot.sum() < 24 or is_dot.mean() < 0.6:
        return 0
    gaps = np.diff(np.unique(np.rint(middles[is_dot, 1]))).astype(np.int64)
    gaps = gaps[gaps > 2]
    is_regular = len(gaps) >= 6 and (np.abs(gaps - np.median(gaps)) <= 1).mean() >= 0.75
    return round(np.median(gaps)) if is_regular and np.median(gaps) >= 8 else 0
