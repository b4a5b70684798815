"""Reads a PDF from stdin and writes JSON. Run as a script, with the most seconds and bytes that it may use."""

import json
import os
import sys
import time
from contextlib import closing
from threading import Thread

import psutil
import pypdfium2

_LINE_END_HYPHEN = "\ufffe"  # PDFium's mark where a word was broken


def _watch(max_s: float, max_bytes: int) -> None:
    """From within, so that the limits hold even when the parent has gone."""
    end_s, process = time.monotonic() + max_s, psutil.Process()
    while (in_time := time.monotonic() < end_s) and process.memory_info().rss < max_bytes:
        time.sleep(0.02)
    print(json.dumps({"trouble": "memory" if in_time else "time"}), flush=True)
    os._exit(0)


def _read(content: bytes) -> dict[str, object]:
    try:
        pdf, pages = pypdfium2.PdfDocument(content), []
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as letters:
                pages.append(letters.get_text_range().replace("\r\n", "\n").replace(_LINE_END_HYPHEN, "-").strip())
        return {"title": pdf.get_metadata_value("Title"), "pages": pages}
    except pypdfium2.PdfiumError as error:
        return {"trouble": "password" if "password" in str(error) else "damage"}


if __name__ == "__main__":
    Thread(target=_watch, args=(float(sys.argv[1]), int(sys.argv[2])), daemon=True).start()
    print(json.dumps(_read(sys.stdin.buffer.read())))
