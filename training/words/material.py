"""The pictures, typefaces and wording that generated lines are made of."""

import argparse
import csv
import random
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from PIL import Image, ImageFont

from ..fonts.faces import Face, faces
from ..fonts.fitting import priors

_PROSE = """the a to of we you it is in your now new one all and for with made just ship build faster every morning
north harbour little things matter simple quiet light design studio launch today meet better together work everything
answers minutes without limits why how 24 100% 2031 free start journey summer kitchen people I that this was so but
going know really never bakery open coffee street market garage hotel fresh club city don't it's""".split()  # noqa: SIM905


def arguments(description: str | None, shipped: Path) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fonts", type=Path, help="where the packages of training/fonts/families.tsv are kept")
    parser.add_argument("pictures", type=Path, help="holds the files that training/words/pictures.tsv lists")
    parser.add_argument("--out", type=Path, default=shipped, help="where to write (default: over the shipped model)")
    return parser


def wording(dice: random.Random, words: int) -> str:
    return " ".join(dice.choices(_PROSE, k=words))


@cache
def sized(face: Face, size_px: int) -> ImageFont.FreeTypeFont:
    return face.font(size_px)


class Material:
    def __init__(self, fonts: Path, pictures: Path) -> None:
        self._fonts, self._pictures = fonts, pictures

    @cached_property
    def faces(self) -> list[Face]:
        return faces(self._fonts)

    @cached_property
    def usual_faces(self) -> list[Face]:
        """A sample in which each is about as common as in use."""
        return random.Random(0).choices(self.faces, np.sqrt(priors(self.faces)).tolist(), k=150)

    @cached_property
    def pictures(self) -> list[np.ndarray]:
        """RGB, 640 px square."""
        return [np.asarray(each.resize((640, 640), Image.Resampling.BILINEAR)) for each in self._listed("photograph")]

    @cached_property
    def interfaces(self) -> list[np.ndarray]:
        return [np.asarray(each) for each in self._listed("interface")]

    def _listed(self, use: str) -> Iterator[Image.Image]:
        with Path(__file__).with_name("pictures.tsv").open(encoding="utf-8") as table:
            for row in (row for row in csv.DictReader(table, delimiter="\t") if row["use"] == use):
                if not (path := self._pictures / row["file"]).exists():
                    raise SystemExit(f"{path} is missing. Get it from {row['origin']}.")
                yield Image.open(path).convert("RGB")
