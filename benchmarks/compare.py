"""Scores `compare` on the copies that benchmarks.copies studied: python -m benchmarks.compare JOBS [--split train]

A triple is a reference, a copy that keeps its style, and one that spoils it or another reference altogether. Those of
labels/compare-ranked.tsv were ranked by eye instead, and name their jobs under JOBS.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from refstudy.briefs.compare.scoring import Judgement, overall
from refstudy.briefs.models.brief import Closeness
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.studies.compare.judging import verdict_on
from refstudy.pipeline.studies.study_or_job import read_job

from benchmarks.copies import references

RANKED = Path(__file__).with_name("labels") / "compare-ranked.tsv"
UNRELATED, HALVES = "another reference", "its two halves"
KEPT = {
    "clips": {"black tail": 0.96, "other hues": 0.88, "smaller": 0.9, "first part": 0.8, "last part": 0.8, HALVES: 0.6},
    "pages": {"other words": 0.92, "other hues": 0.88, "screenshot": 0.7, "starter": 0.7}
    | dict.fromkeys(("shorter", "longer"), 0.85),
}
"""The least that each copy should score at `close`."""
SPOILED = {
    "clips": {"junk": 0.55, UNRELATED: 0.5, "negative": 0.7}
    | dict.fromkeys(("chopped", "shaken", "shouting", "slides"), 0.75),
    "pages": {"ruined": 0.65, "defaced": 0.65, UNRELATED: 0.5, "flattened": 0.7, "negative": 0.7}
    | dict.fromkeys(("other face", "cramped", "small headings", "reversed", "plain"), 0.75),
}
"""And the most."""


class Pair(NamedTuple):
    reference: Path
    work: Path
    closeness: Closeness = "close"


@cache
def judged(pair: Pair) -> Judgement:
    theirs, mine = read_job(pair.reference), read_job(pair.work)
    return verdict_on(theirs, mine, pair.closeness, [], None, load_settings(), no_progress).judged


def copies(jobs: Path, sort: str, split: str) -> Iterator[dict[str, Pair]]:
    """For each reference, its pairs by the name of the copy."""
    folders = [jobs / sort / name for name in references(sort, split)]
    for at, folder in enumerate(folders):
        pairs = {job.name: Pair(folder / "original", job) for job in folder.iterdir() if job.name != "original"}
        pairs[UNRELATED] = Pair(folder / "original", folders[at - len(folders) // 2] / "original")
        yield pairs | ({HALVES: Pair(folder / "first part", folder / "last part")} if sort == "clips" else {})


def triples(pairs: dict[str, Pair], sort: str) -> Iterator[tuple[str, str]]:
    """The names of the nearer and the further. The halves have another reference, and so stand apart."""
    return product(
        (name for name in KEPT[sort] if name in pairs and name != HALVES), SPOILED[sort].keys() & pairs.keys()
    )


def ranked(jobs: Path, split: str) -> Iterator[tuple[Pair, Pair]]:
    for row in csv.DictReader(RANKED.read_text("utf-8").splitlines(), delimiter="\t"):
        sort, name, _ = row["reference"].split("/")
        if name in references(sort, split):
            yield (
                Pair(jobs / row["reference"], jobs / row["nearer"]),
                Pair(jobs / row["reference"], jobs / row["further"]),
            )


def report(jobs: Path, split: str) -> None:
    for sort in KEPT:
        scores: dict[str, list[tuple[float, str]]] = defaultdict(list)
        orders: list[bool] = []
        for pairs in copies(jobs, sort, split):
            own = {name: overall(judged(pair)) for name, pair in pairs.items()}
            orders += [own[nearer] > own[further] for nearer, further in triples(pairs, sort)]
            for name, score in own.items():
                scores[name].append((score, pairs[name].reference.parent.name))
        for name, bound in (KEPT[sort] | SPOILED[sort]).items():
            worst, where = (min if name in KEPT[sort] else max)(scores[name])
            met = sum((score >= bound) == (name in KEPT[sort]) for score, _ in scores[name])
            middle = median(score for score, _ in scores[name])
            print(
                f"{name:18} median {middle:.2f}, worst {worst:.2f} ({where}); {met} of {len(scores[name])} meet {bound}"
            )
        print(f"{sort}: {sum(orders)} of {len(orders)} triples are ordered rightly\n")
    by_eye = [overall(judged(nearer)) > overall(judged(further)) for nearer, further in ranked(jobs, split)]
    print(f"By eye: {sum(by_eye)} of {len(by_eye)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jobs", type=Path)
    parser.add_argument("--split", choices=("held", "train"), default="held")
    asked = parser.parse_args()
    report(asked.jobs, asked.split)
