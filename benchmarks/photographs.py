"""Reads labels/photographs.tsv: how each photograph is composed. The labels are model-labelled.

`shows` is one (subject), several (like things, people too), none (a scene or a texture) or mixed (unlike things).
`box` (left, top, right, bottom) holds the one or the several, and `horizon` is the median height of the skyline, both
in percent; it is `uneven` where no one height describes it. `empty` names the sides whose outer third is plain enough
to write on. `shallow` is a blurred background.
"""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from refstudy.analyzers.image.resize import Pixels
from refstudy.analyzers.vision.regions import Block

from .material import LABELS

_SIDE_PX = 1024


@dataclass(frozen=True)
class Photograph:
    file: str
    shows: str
    box: Block | None
    empty: list[str]
    horizon: float | None
    has_sky: bool
    is_symmetric: bool
    is_shallow: bool

    def pixels(self, folder: Path) -> Pixels:
        if not (path := folder / "photographs" / self.file).exists():
            raise SystemExit(f"{path} is missing. `python -m benchmarks.material {folder}` says how to get it.")
        with Image.open(path) as picture:
            picture.thumbnail((_SIDE_PX, _SIDE_PX), reducing_gap=1)
            return np.asarray((ImageOps.exif_transpose(picture) or picture).convert("RGB"))


def photographs(split: str) -> list[Photograph]:
    with (LABELS / "photographs.tsv").open(encoding="utf-8") as table:
        return [
            Photograph(
                row["file"],
                row["shows"],
                Block(*(int(edge) / 100 for edge in row["box"].split(","))) if row["box"] else None,
                row["empty"].split(),
                int(row["horizon"]) / 100 if row["horizon"].isdigit() else None,
                bool(row["horizon"]),
                row["symmetric"] == "1",
                row["shallow"] == "1",
            )
            for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
            if row["split"] == split
        ]
