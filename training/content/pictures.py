"""Reads the pictures that pictures.tsv lists."""

import csv
from pathlib import Path

from PIL import Image

from .example import Example, Face

_SIDE_PX = 640


def listed_pictures(folder: Path) -> list[Example]:
    with Path(__file__).with_name("pictures.tsv").open(encoding="utf-8") as table:
        return [_example(row, folder) for row in csv.DictReader(table, delimiter="\t")]


def _example(row: dict[str, str], folder: Path) -> Example:
    if not (path := folder / row["file"]).exists():
        raise SystemExit(f"{path} is missing. Get it from {row['origin']}.")
    picture = Image.open(path).convert("RGB")
    picture.thumbnail((_SIDE_PX, _SIDE_PX))
    people, faces = int(row["people"]), tuple(map(_face, row["faces"].split()))
    labels = (row["origin"], row["medium"], row["subject"], people, row["size"], row["layout"])
    # Where the detector found another number of faces than there are people, what it left out is no negative.
    terms = frozenset(row["terms"].split()) if row["medium"] in ("graphics", "screen") else None
    return Example(picture, *labels, faces=faces if len(faces) == people < 5 else None, terms=terms)


def _face(text: str) -> Face:
    x, y, height = map(float, text.split(","))
    return x, y, height
