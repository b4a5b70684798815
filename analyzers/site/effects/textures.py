"""Film grain, and grids of visible lines."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ....briefs.color_math import distance
from ... import css
from ...image.resize import Pixels
from ..controls import has_border
from ..style.effects import ramp_of
from ..style.paint import PaintedElement, Painting
from ..style.scheme import edge_of
from ..view import Element
from .sighting import Sighting, sighted, target_of, written

_NOISE_NAME = re.compile(r"turbulence|(?<![a-z])(noise|grain)", re.IGNORECASE)
_TILE_PX = 16
_NOISE_LEVELS = (0.9, 14)  # of 255. Chromium's dither of a gradient is 0.5
_NOISY_SHARE = 0.3
_NOISE_SVG = (
    "%3Csvg xmlns='http://www.w3.org/2000/svg' width='200' height='200'%3E%3Cfilter id='n'%3E"
    "%3CfeTurbulence type='fractalNoise' baseFrequency='.8' stitchTiles='stitch'/%3E%3C/filter%3E"
    "%3Crect width='200' height='200' filter='url(%23n)' opacity='{:.2f}'/%3E%3C/svg%3E"
)
_STOP_PX = re.compile(r"#\w+((?: [\d.]+px)+)")
_MIN_PITCH_PX = 14  # finer lines are scan lines or hatching
_MAX_LINE_PX = 3
_BAND_PX, _MIN_LINES = 150, 7
_NO_GRID_TAGS = ("img", "textarea", "iframe", "blockquote", "aside", "nav", "td", "th")
_MIN_RULE_PX = 80
_RULED_SCREENS = 2.5  # the upright rules' length together
_CROSSED_SCREENS, _CROSSINGS = 0.6, 8


def grain(painting: Painting) -> Iterator[Sighting]:
    """A layer that is named as noise, or that is a picture and whose pixels are noise."""
    width_px, height_px = painting.view.window_px
    for mark in painting.marks:
        element = mark.element
        image = element.style["background-image"]
        is_layer = "url(" in image or element.tag in ("canvas", "svg", "img") or "url(" in element.style["filter"]
        if not is_layer or mark.seen.area < 0.3 * width_px * height_px:
            continue
        names = (element.attributes.get(name, "")[:200] for name in ("class", "id", "src"))
        address = "" if ";base64," in image[:40] else image[:2000]
        is_named = _NOISE_NAME.search(" ".join([address, element.style["filter"], *names]))
        level = _noise_level(mark, painting) if is_named or element.tag != "img" else 0
        # A patch of speckles may have the name too, but grain lies from side to side.
        if level or (is_named and mark.seen.width >= 0.9 * width_px):
            opacity = round(min(mark.opacity, max(0.04, level / 25)), 2)
            recipe = f'background-image: url("data:image/svg+xml,{_NOISE_SVG.format(opacity)}")'
            on = "page" if target_of(mark, painting) == "page" else "section"
            yield sighted("grain", mark, mark.seen.area, on=on, css=recipe, opacity=opacity)


def _noise_level(mark: PaintedElement, painting: Painting) -> float:
    """The strength of noise in which a pixel says nothing of its neighbour, as it does in a photograph; else 0."""
    if painting.view.pixels is None:
        return 0
    green = mark.seen.cut(painting.view.pixels)[:1800, :, 1]
    rows, columns = (side // _TILE_PX for side in green.shape)
    if not rows or not columns:
        return 0
    tiles = green[: rows * _TILE_PX, : columns * _TILE_PX].reshape(rows, _TILE_PX, columns, _TILE_PX)[::3, :, ::3]
    tiles = tiles.swapaxes(1, 2).reshape(-1, _TILE_PX, _TILE_PX).astype(np.float32)
    levels = tiles.std(axis=(1, 2))
    steps = np.minimum(*(np.diff(tiles, axis=axis).std(axis=(1, 2)) for axis in (1, 2)))
    noisy = (levels > _NOISE_LEVELS[0]) & (levels < _NOISE_LEVELS[1]) & (steps > 1.1 * levels)
    return float(np.median(levels[noisy])) if noisy.mean() >= _NOISY_SHARE else 0


def grid_lines(painting: Painting) -> Iterator[Sighting]:
    patterns = [sighting for mark in painting.marks if (sighting := _pattern(mark, painting))]
    patterns = patterns or [sighting for mark in painting.marks if (sighting := _pictured_pattern(mark, painting))]
    yield from patterns or _rules(painting)


def _pattern(mark: PaintedElement, painting: Painting) -> Sighting | None:
    """Upright hairlines that a background repeats, with or without level ones."""
    style = mark.element.style
    if "linear-gradient" not in style["background-image"] or mark.seen.area < 0.2 * painting.view.window_px[0] ** 2:
        return None
    sizes = css.split(style["background-size"])
    for at, layer in enumerate(css.split(style["background-image"])):
        if not (ramp := ramp_of(layer)) or ramp.angle_deg not in (90, 270):
            continue
        places = sorted({0.0, *(css.px(each) for stop in _STOP_PX.findall(ramp.written) for each in stop.split())})
        tile_px = css.length_px(sizes[at % len(sizes)], mark.element.rect.width)
        pitch_px = places[-1] if ramp.written.startswith("repeating") else tile_px
        color = max(ramp.stops, key=lambda stop: stop.alpha)
        is_fine = len(places) > 1 and np.diff(places).min() <= _MAX_LINE_PX
        if is_fine and pitch_px >= _MIN_PITCH_PX and _shows(color, mark):
            is_crossed = style["background-image"].count("linear-gradient") > 1
            return _grid(mark, painting, color._replace(alpha=color.alpha * mark.opacity), pitch_px, is_crossed)
    return None


def _grid(mark: PaintedElement, painting: Painting, color: css.Color, pitch_px: float, is_crossed: bool) -> Sighting:
    ways = ("90deg", "180deg")[: 1 + is_crossed]
    layers = ", ".join(f"linear-gradient({way}, {written(color)} 1px, transparent 1px)" for way in ways)
    return sighted(
        "grid_lines",
        mark,
        mark.seen.area,
        on="page" if target_of(mark, painting) == "page" else "section",
        form="pattern",
        css=f"background-image: {layers}; background-size: {pitch_px:.0f}px {pitch_px:.0f}px",
        colors=[color.hex],
        opacity=color.alpha,
        size_px=round(pitch_px),
    )


def backdrop_pixels(mark: PaintedElement, painting: Painting) -> Pixels | None:
    """The first screen of a picture or drawing that lies behind a section."""
    element, (width_px, height_px) = mark.element, painting.view.window_px
    is_laid = element.tag in ("svg", "img", "canvas") and element.style["position"] in ("absolute", "fixed")
    is_wide = mark.seen.width >= 0.6 * width_px and mark.seen.height >= 2 * _BAND_PX
    if painting.view.pixels is None or not is_wide or not (is_laid or "url(" in element.style["background-image"]):
        return None
    return mark.seen.cut(painting.view.pixels)[:height_px]


def _pictured_pattern(mark: PaintedElement, painting: Painting) -> Sighting | None:
    """Upright hairlines at one pitch in the pixels. A grid often fades away, so each band is tried."""
    if (pixels := backdrop_pixels(mark, painting)) is None:
        return None
    for top in range(0, len(pixels) - _BAND_PX, _BAND_PX):
        band = pixels[top : top + _BAND_PX : 5].astype(np.int16)
        before, middle, after = band[:, :-4, 1], band[:, 2:-2, 1], band[:, 4:, 1]
        is_ridge = (np.abs(2 * middle - before - after) >= 6) & (np.abs(before - after) <= 2)
        gaps = np.diff(places := np.flatnonzero(is_ridge.mean(axis=0) >= 0.7))
        if len(gaps := gaps[gaps > _MAX_LINE_PX]) >= _MIN_LINES:
            pitch_px = float(np.median(gaps))
            if pitch_px >= _MIN_PITCH_PX and (np.abs(gaps - pitch_px) <= 1.5).sum() >= max(_MIN_LINES, 0.6 * len(gaps)):
                color = css.Color(*np.median(band[:, places + 2], axis=(0, 1)).tolist())
                return _grid(mark, painting, color, pitch_px, is_crossed=True)
    return None


def _shows(color: css.Color, mark: PaintedElement) -> bool:
    behind = mark.fill or mark.background
    return distance(color._replace(alpha=color.alpha * mark.opacity).over(behind).hex, behind.hex) >= 1


def _rules(painting: Painting) -> Iterator[Sighting]:
    """Long upright lines that part the page into columns or cells, and are no card's outline."""
    width_px, height_px = painting.view.window_px
    lines: dict[int, set[int]] = defaultdict(set)  # the stretches of 20 px that are ruled, by where they stand
    ruled = []
    for mark in painting.marks:
        if mark.seen.height >= _MIN_RULE_PX and not mark.in_code and (found := _upright_lines(mark)):
            color, line_px, places = found
            if _shows(color, mark) or mark.seen.width <= _MAX_LINE_PX:
                ruled.append((mark, color, line_px))
                for across in (each for each in places if 4 < each < width_px - 4):
                    lines[round(across / 6)] |= set(range(int(mark.seen.top / 20), int(mark.seen.bottom / 20)))
    screens = 20 * sum(map(len, lines.values())) / height_px
    if (len(lines) >= 2 and screens >= _RULED_SCREENS) or (screens >= _CROSSED_SCREENS and _is_crossed(painting)):
        for mark, color, line_px in ruled:
            yield sighted(
                "grid_lines",
                mark,
                mark.seen.height,
                on="section",
                form="rules",
                css=f"border-inline: {round(line_px, 1):g}px solid {written(color)}",
                colors=[color.hex],
                opacity=color.alpha,
                size_px=line_px,
            )


def _is_crossed(painting: Painting) -> bool:
    """Whether strong level rules run across the page again and again."""
    wide = (mark for mark in painting.marks if mark.seen.width >= 0.85 * painting.view.window_px[0])
    edges = ((mark, edge_of(mark)) for mark in wide)
    return sum(bool(edge and distance(edge[1], mark.background.hex) >= 30) for mark, edge in edges) >= _CROSSINGS


def _abuts_its_like(cell: Element) -> bool:
    others = cell.parent.children[:24] if cell.parent else []
    gaps = (min(abs(one.rect.left - cell.rect.right), abs(one.rect.right - cell.rect.left)) for one in others)
    return any(gap <= _MAX_LINE_PX and has_border(one) for gap, one in zip(gaps, others, strict=True))


def _upright_lines(mark: PaintedElement) -> tuple[css.Color, float, list[float]] | None:
    style, rect = mark.element.style, mark.element.rect
    fill = css.color(style["background-color"])
    if rect.width <= _MAX_LINE_PX and fill.alpha:
        return fill, rect.width, [rect.left]
    if css.px(style["border-top-left-radius"]) > 2 or mark.element.tag in _NO_GRID_TAGS:
        return None
    if 0 < (gap_px := css.px(style["column-gap"])) <= _MAX_LINE_PX and mark.fill:  # the ground shows between cells
        return fill, gap_px, [child.rect.left for child in mark.element.children[1:12]]
    sides = {
        across: line_px
        for across, side in ((rect.left, "left"), (rect.right, "right"))
        if 0 < (line_px := css.px(style[f"border-{side}-width"])) <= _MAX_LINE_PX
    }
    if not sides or (len(sides) == 2 and has_border(mark.element) and not _abuts_its_like(mark.element)):
        return None
    side = "left" if rect.left in sides else "right"
    return css.color(style[f"border-{side}-color"]), max(sides.values()), [*sides]
