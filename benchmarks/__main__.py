"""Prints every target beside its peer, as a Markdown table. docs/benchmarks.md says where the material comes from."""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from . import targets

_PARTS = "labels, beats, video, references, sites, scrolling, wcxb, news, repository"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("corpus", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("--footage", type=Path, action="append", default=[], help="more clips, laid out as the corpus")
    parser.add_argument("--scrolling", type=Path, help="the folder of the prepared sites with character")
    parser.add_argument("--wcxb", type=Path, help="a copy of WCXB")
    parser.add_argument("--news", type=Path, help="a copy of Scrapinghub's article extraction benchmark")
    parser.add_argument("--repository", type=Path, help="a checkout to time beside gitingest")
    parser.add_argument("--gitingest-python", default=sys.executable, help="a Python that has gitingest")
    parser.add_argument(
        "--only",
        nargs="+",
        metavar="PART",
        help=_PARTS,
    )
    options = parser.parse_args()
    parts: list[tuple[str, Callable[[Path], Iterator[targets.Row]], Path | None]] = [
        ("video", targets.video_times, options.corpus),
        ("references", targets.video_times, options.corpus / "references"),
        ("sites", targets.site_times, options.corpus),
        ("scrolling", partial(targets.scrolling_times, corpus=options.corpus), options.scrolling),
        ("repository", partial(targets.repository, gitingest_python=options.gitingest_python), options.repository),
        *(("labels", targets.video_accuracy, folder) for folder in [options.corpus, *options.footage]),
        ("beats", targets.beats, options.corpus),
        ("wcxb", targets.wcxb, options.wcxb),
        ("news", targets.news, options.news),
    ]
    if unknown := set(options.only or ()) - {name for name, _, _ in parts}:
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    print(targets.HEADING)
    for name, measure, material in parts:
        if not options.only or name in options.only:
            for row in measure(material) if material else [f"| Not measured: give --{name} | | | | | |"]:
                print(row, flush=True)


if __name__ == "__main__":
    main()
