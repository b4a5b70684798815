"""Copies of real references whose likeness is known by construction, on which `compare` is fitted and scored."""

import csv
from pathlib import Path

_LIST = Path(__file__).parents[1] / "labels" / "compare.tsv"


def references(sort: str, split: str | None = None) -> list[str]:
    """The names of the clips or pages. One that is held back is so with all of its copies."""
    rows = csv.DictReader(_LIST.read_text("utf-8").splitlines(), delimiter="\t")
    return [row["name"] for row in rows if row["sort"] == sort and split in (None, row["split"])]
