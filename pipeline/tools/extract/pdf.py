"""The text of a PDF, read in a process of its own: a small file can unpack without end, and PDFium has no limits."""

import json
import subprocess
import sys

from ...core.errors import RefstudyError
from ...core.self_limit import OUT_OF_MEMORY, OUT_OF_TIME
from ...net.urls import public_form
from .document import Document

MAX_S = 30
MAX_MEMORY_MB = 1000


def read_pdf(content: bytes, url: str) -> Document:
    command = [sys.executable, "-P", "-m", f"{__package__}.pdf_worker", str(MAX_S), str(MAX_MEMORY_MB)]
    done = subprocess.run(command, input=content, capture_output=True, check=False)
    try:
        found = json.loads(done.stdout)
    except ValueError:
        found = {"trouble": {OUT_OF_TIME: "time", OUT_OF_MEMORY: "memory"}.get(done.returncode, "crash")}
    if not any(pages := found.get("pages", [])):
        troubles = {
            "time": f"takes over {MAX_S} s to read. Download it instead",
            "memory": f"takes over {MAX_MEMORY_MB:,} MB to read. Download it instead",
            "password": "needs a password. Look for another copy",
            "damage": "is damaged. Look for another copy",
            "crash": "stopped the reader. Look for another copy",
            None: "has no text, perhaps a scan. Look for another copy",
        }
        raise RefstudyError(f"{public_form(url)} is a PDF that {troubles[found.get('trouble')]}.")
    parts = (f"## Page {number}\n\n{text or '(No text.)'}" for number, text in enumerate(pages, 1))
    return Document(url, found["title"], "\n\n".join(parts))
