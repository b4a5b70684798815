"""Times a long document's whole brief: python -m benchmarks.documents PDF... [--pages 200]

The pages of the given files are repeated in turn until there are enough. Each time round, a file is opened again,
so that its fonts and pictures are not shared with the round before.
"""

import argparse
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from pypdfium2 import PdfDocument

from benchmarks.timing import run_timed, script, tree_peak_mb


def joined(paths: list[Path], pages: int, out: Path) -> None:
    whole = PdfDocument.new()
    for path in cycle(paths):
        part = PdfDocument(path)
        whole.import_pages(part, list(range(min(len(part), pages - len(whole)))))
        if len(whole) >= pages:
            break
    whole.save(out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", type=Path, nargs="+", metavar="PDF")
    parser.add_argument("--pages", type=int, default=200)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        joined(asked.paths, asked.pages, long := Path(folder, "long.pdf"))
        command = [script("refstudy"), "study", long, "--fresh", "--out", Path(folder, "job")]
        cost = f"{run_timed(command).wall_s:.1f} s, {tree_peak_mb(command):.0f} MB in all processes"
        print(f"{asked.pages} pages, a file of {long.stat().st_size / 1e6:.0f} MB: {cost}")
