"""Runs as a script: PDFium is not thread-safe and has no limits, and a small file can unpack without end.

It reads a request from stdin and writes its replies to stdout, all pickled.
"""

import math
import pickle
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray
from pypdfium2 import PdfBitmap, PdfDocument, PdfiumError, PdfPage

from ....analyzers.document.drawn import View
from ...core.self_limit import limit_self
from .objects import drawn_page

_PAGE_SIDE_PX = 960
_PAGES_AN_OPENING = 10  # PDFium keeps all that it has parsed until the file is closed
_LOCKED = (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)


def _rendered(page: PdfPage, view: View) -> NDArray[np.uint8]:
    if not view.has_text:
        for text in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
            pdfium.FPDFPageObj_SetIsActive(text, False)
    left, top, width, height = view.rect.scaled(view.px_per_pt).box
    whole = (max(1, math.ceil(side * view.px_per_pt - 0.5)) for side in page.get_size())
    with closing(PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGRx, rev_byteorder=True)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        pdfium.FPDF_RenderPageBitmap(bitmap, page, -left, -top, *whole, 0, pdfium.FPDF_REVERSE_BYTE_ORDER)
        return bitmap.to_numpy()[..., :3].copy()


def _pages(path: Path) -> Iterator[object]:
    """The number of pages, then each page with its pixels, or None if it cannot be loaded."""
    with closing(PdfDocument(path)) as pdf:
        count = len(pdf)
        yield count
    for start in range(0, count, _PAGES_AN_OPENING):
        with closing(PdfDocument(path)) as pdf:
            for at in range(start, min(count, start + _PAGES_AN_OPENING)):
                try:
                    with closing(pdf[at]) as page:
                        drawn = drawn_page(page, at + 1)
                        yield drawn, _rendered(page, View(at + 1, drawn.rect, _PAGE_SIDE_PX / max(drawn.rect)))
                except PdfiumError:
                    yield None


def _views(path: Path, views: list[View]) -> Iterator[object]:
    with closing(PdfDocument(path)) as pdf:
        for view in views:
            with closing(pdf[view.number - 1]) as page:
                yield _rendered(page, view)


def _serve() -> None:
    path, views, max_s, max_mb = pickle.load(sys.stdin.buffer)
    limit_self(max_s, max_mb)
    try:
        for reply in _views(path, views) if views else _pages(path):
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except PdfiumError as error:
        pickle.dump("locked" if error.err_code in _LOCKED else "damaged", sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
