"""Remakes the index of open typefaces, analyzers/fonts/index.npz, from the families in families.tsv.

    python -m training.fonts FONTS PICTURES

Needs npm, which downloads the listed packages into FONTS. The gate that decides whether a family is named is fitted
on lines drawn over the pictures. It all takes about a minute.
"""

from pathlib import Path

import numpy as np
from refstudy.analyzers.fonts.index import INDEX_FILE, index_of

from ..words.material import Material, arguments
from . import glyphs
from .faces import Face
from .fitting import pack, priors
from .gate import fitted_gate

WORN_FACES, WEARINGS = 300, 3


def measured(every: list[Face]) -> tuple[np.ndarray, np.ndarray]:
    shapes, metrics = zip(*(glyphs.measure(glyphs.draw(face)) for face in every), strict=True)
    return np.array(shapes), np.array(metrics)


def errors(every: list[Face], shapes: np.ndarray) -> np.ndarray:
    rng, found = np.random.default_rng(0), []
    for at in rng.choice(len(every), WORN_FACES, p=priors(every), replace=False):
        drawn = glyphs.draw(every[at])
        found += [glyphs.worn(drawn, rng) - shapes[at] for _ in range(WEARINGS)]
    return np.array(found)


def main(fonts: Path, pictures: Path, out: Path) -> None:
    material = Material(fonts, pictures)
    every = material.faces
    shapes, metrics = measured(every)
    arrays = pack(every, shapes, metrics, errors(every, shapes)) | {"gate": np.zeros(4, np.float32)}
    arrays["gate"] = fitted_gate(every, material.pictures, index_of(arrays))
    np.savez_compressed(out, **arrays)
    print(f"{len(every)} faces, {out.stat().st_size / 1e6:.1f} MB; gate {arrays['gate'].round(2)}")


if __name__ == "__main__":
    main(**vars(arguments(__doc__, INDEX_FILE).parse_args()))
