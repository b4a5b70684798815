"""Scores main text beside trafilatura: python -m benchmarks.main_text FOLDER dev|test|news

FOLDER is a copy of WCXB or, for `news`, of github.com/scrapinghub/article-extraction-benchmark.
"""

import gzip
import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from time import process_time

import trafilatura
from refstudy.analyzers import main_text

from training.main_text.wcxb import Sample, samples, without_link_targets, word_f1

EXTRACTORS: dict[str, Callable[[str, str], str | None]] = {
    "refstudy": main_text,
    "trafilatura": lambda html, url: trafilatura.extract(html, url),
    "trafilatura, no comments": lambda html, url: trafilatura.extract(html, url, include_comments=False),
}


@dataclass(frozen=True)
class Comparison:
    pages: dict[str, int]  # by kind of page, and for "all"
    f1: dict[str, dict[str, float]]  # by kind of page, then by extractor
    cpu_ms: dict[str, float]  # for one page, by extractor


def score(text: str, page: Sample) -> float:
    return word_f1(without_link_targets(text), page.truth)


def news_samples(folder: Path) -> Iterator[Sample]:
    for name, record in json.loads((folder / "ground-truth.json").read_bytes()).items():
        html = gzip.decompress((folder / "html" / f"{name}.html.gz").read_bytes()).decode(errors="replace")
        yield Sample(name, record["url"], "news", html, record["articleBody"])


def compare(pages: Iterable[Sample]) -> Comparison:
    """The extractors take turns on each page, so that other load on the machine falls on them alike."""
    scores: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    cpu_ms: defaultdict[str, list[float]] = defaultdict(list)
    for page in pages:
        for name, extract in EXTRACTORS.items():
            started_s = process_time()
            text = extract(page.html, page.url) or ""
            cpu_ms[name].append(1000 * (process_time() - started_s))
            f1 = score(text, page)
            for kind in ("all", page.kind):
                scores[kind][name].append(f1)
    return Comparison(
        {kind: len(found["refstudy"]) for kind, found in scores.items()},
        {kind: {name: fmean(each) for name, each in found.items()} for kind, found in scores.items()},
        {name: fmean(each) for name, each in cpu_ms.items()},
    )


def table(found: Comparison) -> str:
    lines = [f"| Word F1 | Pages | {' | '.join(EXTRACTORS)} |", f"|{'---|' * (len(EXTRACTORS) + 2)}"]
    for kind, f1 in sorted(found.f1.items()):
        lines.append(f"| {kind} | {found.pages[kind]} | {' | '.join(f'{each:.3f}' for each in f1.values())} |")
    lines.append(f"| CPU ms a page | | {' | '.join(f'{each:.1f}' for each in found.cpu_ms.values())} |")
    return "\n".join(lines)


if __name__ == "__main__":
    folder, split = Path(sys.argv[1]), sys.argv[2]
    print(table(compare(news_samples(folder) if split == "news" else samples(folder, split))))
