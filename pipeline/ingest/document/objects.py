"""Reads a page's letters, paths and bitmaps through PDFium."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import addressof, c_double, c_float, c_int, c_uint, create_string_buffer
from itertools import groupby, islice
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix, PdfPage

from ....analyzers.document.drawn import Cut, DrawnPage, Outline, Placed, Run, Shape
from ....analyzers.document.outlines import Anchor, bounds_of, outline_of
from ....analyzers.image.rect import Rect

_MAX_OBJECTS = 3000  # past them it is a map or a drawing, which its pixels tell
_MAX_SEGMENTS = 60  # a rounded box has 17
_LEAST_NAMED_SHARE = 0.01  # of the page's longer side: smaller paths' forms are not asked
_DEVICE_PX = 1_000_000
_HAIRLINE_PT = 1
_ITALIC_FLAG = 1 << 6  # ISO 32000-1, table 123
_WORD = re.compile(r"[^\s\x00-\x1f\ufffe]+")


class _Style(NamedTuple):
    size_pt: float
    cut: Cut
    color: str | None


def drawn_page(page: PdfPage, number: int) -> DrawnPage:
    rect = Rect(0, 0, *page.get_size())
    shown = _as_shown(page, rect)
    drawn = DrawnPage(number, rect, [], [], [])
    with closing(page.get_textpage()) as letters:
        drawn.runs = list(_Letters(letters.raw, shown).runs())
    objects = (pdfium.FPDFPage_GetObject(page, at) for at in range(pdfium.FPDFPage_CountObjects(page)))
    for found in islice(
        _painted(objects, shown, Placed(rect, Outline()), max(rect) * _LEAST_NAMED_SHARE), _MAX_OBJECTS
    ):
        if isinstance(found, Shape):
            drawn.shapes.append(found)
        else:
            drawn.bitmaps.append(found)
    return drawn


def _as_shown(page: PdfPage, rect: Rect) -> PdfMatrix:
    """From the page's own coordinates, through its crop box and rotation."""

    def place(x: float, y: float) -> tuple[float, float]:
        pdfium.FPDF_PageToDevice(page, 0, 0, _DEVICE_PX, _DEVICE_PX, 0, x, y, across := c_int(), down := c_int())
        return across.value * rect.width / _DEVICE_PX, down.value * rect.height / _DEVICE_PX

    step = max(rect)
    (e, f), (a, b), (c, d) = place(0, 0), place(step, 0), place(0, step)
    a, b, c, d = (round(length / step) for length in (a - e, b - f, c - e, d - f))
    return PdfMatrix(a, b, c, d, e, f)  # pyright: ignore[reportArgumentType]  # its defaults are ints


class _Letters:
    def __init__(self, letters: Any, shown: PdfMatrix) -> None:
        self._letters, self._shown = letters, shown
        self._styles: dict[int, _Style | None] = {}
        self._cuts: dict[int, Cut] = {}

    def runs(self) -> Iterator[Run]:
        """Only a word's ends are asked, unless they differ: a long report has a million letters."""
        codes = (
            pdfium.FPDFText_GetUnicode(self._letters, at) for at in range(pdfium.FPDFText_CountChars(self._letters))
        )
        text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        for word in _WORD.finditer(text):
            span = range(*word.span())
            style = self._style(span[0])
            for own, part in [(style, span)] if style == self._style(span[-1]) else groupby(span, self._style):
                places = list(part)
                if own:
                    yield self._run(text, places[0], places[-1], own, places[0] == span[0])

    def _run(self, text: str, first: int, last: int, style: _Style, follows_space: bool) -> Run:
        pdfium.FPDFText_GetCharOrigin(self._letters, first, x := c_double(), y := c_double())
        pdfium.FPDFText_GetLooseCharBox(self._letters, last, end := pdfium.FS_RECTF())
        left, baseline = self._shown.on_point(x.value, y.value)
        right = max(self._shown.on_point(end.left, end.top)[0], self._shown.on_point(end.right, end.bottom)[0])
        if right < left:  # written from right to left
            left, right = right - style.size_pt / 2, left + style.size_pt / 2
        whole = text[first : last + 1].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Run(whole, left, right, baseline, *style, follows_space)

    def _style(self, at: int) -> _Style | None:
        """None for letters that are turned."""
        if not (holder := pdfium.FPDFText_GetTextObject(self._letters, at)):
            return None
        if (key := addressof(holder.contents)) not in self._styles:
            pdfium.FPDFText_GetMatrix(self._letters, at, own := pdfium.FS_MATRIX())
            matrix = PdfMatrix.from_raw(own).multiply(self._shown)
            size_pt = round(abs(pdfium.FPDFText_GetFontSize(self._letters, at) * matrix.d), 1)
            mode = pdfium.FPDFTextObj_GetTextRenderMode(holder)
            is_filled = mode != pdfium.FPDF_TEXTRENDERMODE_STROKE
            color = None if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE else _color(holder, is_filled=is_filled)
            is_level = abs(matrix.b) < 0.05 * abs(matrix.a) and 0 < size_pt < math.inf
            cut = self._cut(pdfium.FPDFTextObj_GetFont(holder))
            if abs(matrix.c) > 0.1 * abs(matrix.d):  # slanted by the program that set it
                cut = cut._replace(is_italic=True)
            self._styles[key] = _Style(size_pt, cut if color else Cut(), color) if is_level else None
        return self._styles[key]

    def _cut(self, font: Any) -> Cut:
        if (key := addressof(font.contents)) not in self._cuts:
            pdfium.FPDFFont_GetBaseFontName(font, name := create_string_buffer(128), len(name))
            self._cuts[key] = Cut(
                re.sub(r"^[A-Z]{6}\+", "", name.value.decode(errors="replace")),
                max(0, pdfium.FPDFFont_GetWeight(font)),
                bool(max(0, pdfium.FPDFFont_GetFlags(font)) & _ITALIC_FLAG),
                pdfium.FPDFFont_GetIsEmbedded(font) == 1,
            )
        return self._cuts[key]


def _painted(objects: Iterator[Any], outer: PdfMatrix, window: Placed, least_pt: float) -> Iterator[Shape | Placed]:
    """A form's objects, and their clipping paths, are in the form's own coordinates."""
    for each in objects:
        kind = pdfium.FPDFPageObj_GetType(each)
        if kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM):
            continue
        pdfium.FPDFPageObj_GetBounds(each, *(bounds := [c_float() for _ in range(4)]))
        rect = Rect(*outer.on_rect(*(edge.value for edge in bounds)))
        is_large = max(rect.width, rect.height) >= least_pt
        clip = _clipped(each, outer, window) if is_large else window
        if not (rect := rect.overlap(clip.rect)).area or not math.isfinite(rect.area):
            continue
        pdfium.FPDFPageObj_GetMatrix(each, own := pdfium.FS_MATRIX())
        matrix = PdfMatrix.from_raw(own).multiply(outer)
        cut_to = clip.outline if clip.rect.share_in(rect) > 0.9 else Outline()
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            inner = (pdfium.FPDFFormObj_GetObject(each, at) for at in range(pdfium.FPDFFormObj_CountObjects(each)))
            yield from _painted(inner, matrix, clip, least_pt)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            yield Placed(rect, cut_to)
        else:
            pdfium.FPDFPath_GetDrawMode(each, fills := c_int(), strokes := c_int())
            count = pdfium.FPDFPath_CountSegments(each)
            segments = [
                pdfium.FPDFPath_GetPathSegment(each, at) for at in range(count * (count <= _MAX_SEGMENTS and is_large))
            ]
            outline = outline_of(anchors := _anchors(segments, matrix))
            if strokes.value and anchors and (outline.form != "other" or not any(each.ends_curve for each in anchors)):
                # PDFium's bounds of a stroke are far too wide where the path's own units are small.
                rect = bounds_of(anchors).padded(_HAIRLINE_PT / 2, _HAIRLINE_PT / 2).overlap(clip.rect)
            if outline == Outline("rectangle") and cut_to.form != "other":
                outline = cut_to
            for is_filled, is_painted in ((True, fills.value), (False, strokes.value)):
                if is_painted and (color := _color(each, is_filled=is_filled)):
                    yield Shape(rect, color, is_filled, outline)


def _clipped(painted: Any, outer: PdfMatrix, window: Placed) -> Placed:
    clip = pdfium.FPDFPageObj_GetClipPath(painted)
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        if 0 < (count := pdfium.FPDFClipPath_CountPathSegments(clip, path)) <= _MAX_SEGMENTS:
            anchors = _anchors([pdfium.FPDFClipPath_GetPathSegment(clip, path, at) for at in range(count)], outer)
            if (outline := outline_of(anchors)).form in ("rectangle", "ellipse"):
                rect = bounds_of(anchors)
                keeps_form = outline == Outline("rectangle") and window.rect.share_in(rect) > 0.9
                window = Placed(window.rect.overlap(rect), window.outline if keeps_form else outline)
    return window


def _anchors(segments: list[Any], matrix: PdfMatrix) -> list[Anchor]:
    anchors, controls, x, y = [], 0, c_float(), c_float()
    for segment in segments:
        is_curve = pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_BEZIERTO
        if not (controls := (controls + 1) % 3 if is_curve else 0):  # a curve's first two points only steer it
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            anchors.append(Anchor(*matrix.on_point(x.value, y.value), is_curve))
    return anchors


def _color(painted: Any, *, is_filled: bool) -> str | None:
    *rgb, alpha = channels = [c_uint() for _ in range(4)]
    read = pdfium.FPDFPageObj_GetFillColor if is_filled else pdfium.FPDFPageObj_GetStrokeColor
    return "#" + bytes(channel.value for channel in rgb).hex() if read(painted, *channels) and alpha.value else None
