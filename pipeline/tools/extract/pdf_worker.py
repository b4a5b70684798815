"""Reads a PDF from stdin and writes JSON. Run as a script, with the most seconds and megabytes that it may use."""

import json
import re
import sys
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium

from ....analyzers.document.reading_order import Line, PlacedWord, in_reading_order
from ...core.self_limit import limit_self

_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark where a word was broken


def _text(letters: pypdfium2.PdfTextPage) -> str:
    text = letters.get_text_range()
    drawn = _lines(letters, text)
    if (ordered := in_reading_order(drawn)) != drawn:
        text = "\n".join(" ".join(word.text for word in line) for line in ordered)
    return text.replace("\r\n", "\n").replace(_LINE_END_HYPHEN, "-").strip()


def _lines(letters: pypdfium2.PdfTextPage, text: str) -> list[Line]:
    lines: list[list[PlacedWord]] = []
    end, end_units = 0, 0  # PDFium counts in UTF-16
    for found in re.finditer(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?", text):
        before = text[end : found.start()]
        start_units, end = end_units + len(before), found.end()
        end_units = start_units + len(found[0].encode("utf-16-le")) // 2
        word = _placed(letters, found[0], start_units, end_units)
        if not lines or "\n" in before or lines[-1][-1].text.endswith(_LINE_END_HYPHEN):
            lines.append([])
        lines[-1].append(word)
    return list(lines)


def _placed(letters: pypdfium2.PdfTextPage, text: str, start_units: int, end_units: int) -> PlacedWord:
    first, last = (pdfium.FPDFText_GetCharIndexFromTextIndex(letters.raw, at) for at in (start_units, end_units - 1))
    pdfium.FPDFText_GetLooseCharBox(letters.raw, first, opening := pdfium.FS_RECTF())
    pdfium.FPDFText_GetLooseCharBox(letters.raw, last, closing := pdfium.FS_RECTF())
    left_pt, right_pt = min(opening.left, closing.left), max(opening.right, closing.right)
    return PlacedWord(text, left_pt, right_pt, opening.bottom, opening.top - opening.bottom)


def _read(content: bytes) -> dict[str, object]:
    try:
        pdf, pages = pypdfium2.PdfDocument(content), []
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as letters:
                pages.append(_text(letters))
        return {"title": pdf.get_metadata_value("Title"), "pages": pages}
    except pypdfium2.PdfiumError as error:
        return {"trouble": "password" if "password" in str(error) else "damage"}


if __name__ == "__main__":
    limit_self(float(sys.argv[1]), float(sys.argv[2]))
    print(json.dumps(_read(sys.stdin.buffer.read())))
