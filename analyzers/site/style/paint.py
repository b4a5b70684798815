"""Paints a page's boxes again on a coarse grid, to learn the exact colour of each and of what lies behind it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ....briefs.color_math import contrast
from ... import css
from ...image.rect import Rect
from ..controls import controls_of
from ..view import Element, View
from .effects import ramp_of
from .typefaces import is_icon_stack

_CELL_PX = 4
_MAX_ROWS = 8000  # a taller page gets taller cells
_PICTURE_TAGS = {"img", "video", "canvas", "iframe", "embed", "object", "image"}
_SHAPE_TAGS = {"path", "rect", "polygon", "circle", "ellipse"}
_MIN_BLOCK_AREA = 300 * 300
_FILLED_SHARE = 0.6  # a disc fills 0.79 of its box, and words cover some of a button
_VEIL_OPACITY = 0.25  # a fainter picture is a texture over the colour
_PICTURE = 0  # the grid's number for it
_MIN_DRAWING_PX = 96  # a smaller svg is an icon
_DARK_CANVAS = css.Color(18, 18, 18)  # Chromium's, under `color-scheme: dark`
_SAME_PIXEL = 6  # of 255: what JPEG does to a flat colour
_SAME_BACKGROUND = 24  # a gradient that strays less than this is as good as flat
_UNREADABLE_CONTRAST = 1.5
_SAMPLES = 12  # each way
_HEADINGS = {"h1": "h1", "h2": "h2", "h3": "h3", "h4": "h4", "h5": "h4", "h6": "h4"}
_CODE_TAGS = {"pre", "code", "kbd", "samp", "tt"}


@dataclass(slots=True)
class PaintedElement:
    """An element that is seen."""

    element: Element
    seen: Rect
    control: str
    """button, link, nav or input, if it is one or is inside one."""
    is_control: bool
    is_card: bool
    heading: str
    """h1 to h4, if it is inside one."""
    in_code: bool
    opacity: float
    letters: int = 0
    """Of its own text. An icon font's glyphs are none."""
    background: css.Color = css.WHITE
    """Behind its box."""
    fill: css.Color | None = None
    """Its background, where that changes anything."""
    ink: css.Color | None = None
    """Of its text or icon."""
    ink_background: css.Color = css.WHITE
    on_picture: bool = False


@dataclass
class Painting:
    view: View
    marks: list[PaintedElement]
    """In document order."""
    canvas: css.Color
    areas: dict[str, float]
    """Shares of the page, by hex."""
    margins: dict[str, float]
    """Shares of its left and right edges."""
    picture_share: float
    letters: int
    pictured: NDArray[np.bool_]
    """Where pictures lie, on a coarse grid over the page."""


def paint(view: View) -> Painting:
    marks = _marks(view)
    roots = [view.root, *(child for child in view.root.children if child.tag == "body")]
    # The window takes the root's background, or else the body's.
    backdrop = next((root for root in roots if css.color(root.style["background-color"]).alpha), None)
    canvas = _DARK_CANVAS if css.color(view.root.style["color"]) == css.WHITE and not backdrop else css.WHITE
    canvas = css.color(backdrop.style["background-color"]).over(canvas) if backdrop else canvas
    grid = _Grid(view, canvas)
    for mark in sorted(marks, key=lambda mark: mark.element.paint_order):
        mark.background = grid.color_at(mark.seen)
        if mark.element is not backdrop:
            _paint_color(mark, grid)
        _paint_image(mark, grid)
        _paint_shape(mark, grid)
        _find_ink(mark, grid)
    areas, picture_share = grid.shares(slice(None))
    margins, _ = grid.shares([2, -3])
    letters = sum(mark.letters for mark in marks)
    return Painting(view, marks, canvas, areas, margins, picture_share, letters, grid.cells == _PICTURE)


def _marks(view: View) -> list[PaintedElement]:
    controls = controls_of(view)
    inherited: dict[Element | None, tuple[str, str, bool, float]] = {None: ("", "", False, 1.0)}
    marks = []
    for element in view.elements:
        control, heading, in_code, opacity = inherited[element.parent]
        kind = controls.get(element, "")
        is_control = kind not in ("", "card")
        control = kind if is_control else control
        heading = _HEADINGS.get(element.tag, heading)
        in_code = in_code or element.tag in _CODE_TAGS
        opacity *= float(element.style["opacity"] or 1)
        inherited[element] = control, heading, in_code, opacity
        if element.seen and (seen := element.seen.overlap(view.rect)).area:
            marks.append(PaintedElement(element, seen, control, is_control, kind == "card", heading, in_code, opacity))
            if element.runs and not element.tag.startswith("::") and not is_icon_stack(element.style["font-family"]):
                runs = (run for run in element.runs if run.lines[0].right > 0 and run.lines[0].height > 1)
                marks[-1].letters = sum(len(" ".join(run.text.split())) for run in runs)
    return marks


class _Grid:
    def __init__(self, view: View, canvas: css.Color) -> None:
        self.pixels = view.pixels
        self.row_px = max(_CELL_PX, view.rect.height / _MAX_ROWS)
        self.colors = [canvas]
        self.numbers: dict[str, int] = {}
        shape = int(view.rect.height / self.row_px) + 1, int(view.rect.width / _CELL_PX) + 1
        self.cells = np.full(shape, self.number(canvas), np.int32)
        self.shaded = np.zeros(shape, bool)  # by a gradient or a texture

    def number(self, color: css.Color) -> int:
        if (name := color.hex) not in self.numbers:
            self.numbers[name] = len(self.colors)
            self.colors.append(css.Color(*bytes.fromhex(name[1:])))
        return self.numbers[name]

    def cells_of(self, rect: Rect) -> tuple[slice, slice]:
        rows = slice(round(rect.top / self.row_px), round(rect.bottom / self.row_px))
        return rows, slice(round(rect.left / _CELL_PX), round(rect.right / _CELL_PX))

    def cell_at(self, rect: Rect) -> tuple[int, int]:
        across, down = rect.centre
        return int(down / self.row_px), int(across / _CELL_PX)

    def under(self, rect: Rect) -> NDArray[np.int32]:
        return self.cells[self.cells_of(rect)]

    def number_at(self, rect: Rect) -> int:
        return self.cells.item(self.cell_at(rect))

    def shares(self, columns: slice | list[int]) -> tuple[dict[str, float], float]:
        """Measures the share of the area of each colour, and of pictures."""
        cells = self.cells[:, columns]
        shares = np.bincount(cells.ravel(), minlength=len(self.colors)) / cells.size
        return {name: float(shares[at]) for name, at in self.numbers.items() if shares[at]}, float(shares[_PICTURE])

    def color_at(self, rect: Rect) -> css.Color:
        return self.colors[self.number_at(rect)]

    def cover(self, rect: Rect, color: css.Color) -> None:
        cells = self.under(rect)
        if color.alpha > 0.98:
            cells[:] = self.number(color)
            self.shaded[self.cells_of(rect)] = False
        elif cells.size:
            mixed = np.zeros(len(self.colors), np.int32)  # a tinted picture is still a picture
            for number in np.flatnonzero(np.bincount(cells.ravel())[1:]) + 1:
                mixed[number] = self.number(color.over(self.colors[number]))
            cells[:] = mixed[cells]

    def samples(self, rect: Rect) -> NDArray[np.int16] | None:
        """Takes a few of the screenshot's pixels, or None where it does not reach."""
        if self.pixels is None or rect.top >= len(self.pixels):
            return None
        part = rect.cut(self.pixels)
        down, across = (max(1, length // _SAMPLES) for length in part.shape[:2])
        return part[down // 2 :: down, across // 2 :: across].reshape(-1, 3).astype(np.int16)


def _paint_color(mark: PaintedElement, grid: _Grid) -> None:
    style = mark.element.style
    own = css.color(style["background-color"])
    if not own.alpha or style["background-clip"] == "text":
        return
    own = own._replace(alpha=own.alpha * mark.opacity)
    if (fill := own.over(mark.background)).hex != mark.background.hex or grid.number_at(mark.seen) == _PICTURE:
        mark.fill = fill
    # A wrapped inline box is not its bounding rectangle, and a blurred one is a glow.
    wraps = style["display"] == "inline" and any(len(run.lines) > 1 for run in mark.element.runs)
    if not wraps and "blur" not in style["filter"]:
        grid.cover(mark.seen, own)


def _paint_image(mark: PaintedElement, grid: _Grid) -> None:
    element, seen = mark.element, mark.seen
    image = element.style["background-image"]
    if element.veil:
        grid.shaded[grid.cells_of(seen)] = True
        return
    if element.tag in _PICTURE_TAGS:
        grid.under(seen)[:] = _PICTURE
        return
    is_drawing = element.tag == "svg" and min(seen.width, seen.height) >= _MIN_DRAWING_PX
    if (image == "none" and not is_drawing) or element.style["background-clip"].startswith("text"):
        return
    ramp = None if "url(" in image else ramp_of(image)
    below = mark.fill or mark.background
    is_texture = mark.opacity < _VEIL_OPACITY or "feTurbulence" in image[:2000]
    if ramp and min(stop.alpha for stop in ramp.stops) * mark.opacity > 0.9:
        mark.fill = fill = ramp.stops[(len(ramp.stops) - 1) // 2].over(below)
        grid.cover(seen, fill)
    elif not (ramp or is_texture) and min(seen.width, seen.height) >= _MIN_DRAWING_PX:
        # A faint texture, or one small ornament, leaves the colour showing.
        samples = grid.samples(seen)
        if samples is None or (np.abs(samples - below[:3]).max(axis=1) <= _SAME_PIXEL).mean() < 0.4:
            grid.under(seen)[:] = _PICTURE
    grid.shaded[grid.cells_of(seen)] = True


def _paint_shape(mark: PaintedElement, grid: _Grid) -> None:
    """A shape in SVG that is a button's face or a large block, where the screenshot shows that it fills its box."""
    element, seen = mark.element, mark.seen
    is_face = mark.control == "button" and seen.width >= 64 and seen.height >= 28
    if element.tag not in _SHAPE_TAGS or not (is_face or seen.area >= _MIN_BLOCK_AREA):
        return
    fill, samples = css.color(element.style["fill"]), grid.samples(seen)
    shown = 0 if samples is None else (np.abs(samples - fill[:3]).max(axis=1) <= _SAME_PIXEL).mean()
    if fill.alpha > 0.98 and shown >= _FILLED_SHARE:
        mark.fill = fill
        grid.cover(seen, fill)


def own_ink(element: Element) -> css.Color:
    """Gives the text's colour before compositing. Text cut from a gradient has that gradient's first colour."""
    style = element.style
    if element.tag == "svg" and css.color(style["fill"])[:3] != (0, 0, 0):
        return css.color(style["fill"])
    ramp = ramp_of(style["background-image"]) if style["background-clip"].startswith("text") else None
    return ramp.stops[0] if ramp else css.color(style["-webkit-text-fill-color"])


def _find_ink(mark: PaintedElement, grid: _Grid) -> None:
    element = mark.element
    if not (element.runs or element.tag == "svg") or not (own := own_ink(element)).alpha:
        return
    line = element.runs[0].lines[0].overlap(mark.seen) if element.runs else mark.seen
    line = line if line.area else mark.seen
    mark.on_picture = grid.number_at(line) == _PICTURE
    mark.ink_background = mark.fill or grid.color_at(line)
    is_uneven = mark.on_picture or grid.shaded[grid.cell_at(line)]
    # The snapshot orders a layer with a negative z-index after the text that it lies behind.
    is_doubtful = contrast(own.hex, mark.ink_background.hex) < _UNREADABLE_CONTRAST
    if (is_uneven or is_doubtful) and mark.letters and (samples := grid.samples(line)) is not None:
        # Of the pixels least like the ink, the middle one.
        background = samples[np.argsort(np.abs(samples - own[:3]).sum(axis=1))[len(samples) * 2 // 3]]
        mark.on_picture = bool(np.abs(background - mark.ink_background[:3]).max() > _SAME_BACKGROUND) or mark.on_picture
        mark.ink_background = css.Color(*background.tolist()) if mark.on_picture else mark.ink_background
    mark.ink = _inked(own, mark.opacity, mark.ink_background)


@lru_cache(maxsize=4096)
def _inked(own: css.Color, opacity: float, background: css.Color) -> css.Color:
    return own._replace(alpha=own.alpha * opacity).over(background)
