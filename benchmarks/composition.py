"""Scores what is claimed of photographs' composition: python -m benchmarks.composition FOLDER [--split train]

FOLDER/photographs holds the files of labels/photographs.tsv. The heads were fitted on `train`; `held` comes from other
files, and nothing was tuned on it. A place is right if the subject's middle is within a tenth of the frame of where
the words put it, and a size if its width and height are each within 0.15 of the frame's.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image
from refstudy.analyzers.picture.canvas import Canvas
from refstudy.analyzers.picture.composition import composition_of
from refstudy.analyzers.picture.content import see
from refstudy.analyzers.picture.flat_colors import find_flat_colors
from refstudy.analyzers.vision.regions import Block
from refstudy.briefs.models.still import Composition
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.models.picture_model import picture_encoder

from .photographs import Photograph, photographs

Answer = tuple[Photograph, Composition, tuple[int, ...]]
"""With the picture's height and width."""
_PLACE_SLACK, _SIZE_SLACK = 0.1, 0.15


def _is_placed(words: str, true: Block) -> bool:
    across, down = true.offset
    said = (("right" in words) - ("left" in words)) * (1 / 3 if "edge" in words else 1 / 6)
    level = any(word in words for word in ("low", "bottom")) - any(word in words for word in ("upper", "high"))
    return abs(across - said) <= _PLACE_SLACK and (not level or level * down > _PLACE_SLACK)


def claims(labels: Photograph, found: Composition, shape: tuple[int, ...]) -> Iterator[tuple[str, bool]]:
    """Each claim that was made, and whether it is right."""
    true = labels.box if labels.shows == "one" else None
    if found.subjects:
        yield found.subjects, found.subjects == labels.shows
    if found.placement:
        yield "place", true is not None and _is_placed(found.placement, true)
    if box := found.subject:
        errors = true and (box[2] / shape[1] - true.right + true.left, box[3] / shape[0] - true.bottom + true.top)
        yield "size", errors is not None and max(map(abs, errors)) <= _SIZE_SLACK
    yield from (("empty side", side in labels.empty) for side in found.empty_sides)
    if found.is_symmetric:
        yield "symmetric", labels.is_symmetric
    if found.depth:
        yield found.depth, labels.is_shallow == (found.depth == "shallow")


def _true_claims(labels: Photograph) -> list[str]:
    names = [labels.shows, "shallow" if labels.is_shallow else "deep", *["empty side"] * len(labels.empty)]
    names += ["place", "size"] * (labels.shows == "one")
    return names + ["symmetric"] * labels.is_symmetric


def report(answers: Iterable[Answer]) -> None:
    made, right, there = Counter[str](), Counter[str](), Counter[str]()
    for labels, found, shape in answers:
        there.update(_true_claims(labels))
        for name, is_right in claims(labels, found, shape):
            made[name] += 1
            right[name] += is_right
    del there["mixed"]
    for name in sorted(there):
        print(f"{name:12} {right[name]:3} right of {made[name]:3} claimed; true of {there[name]}")
    print(f"{'all':12} {right.total():3} right of {made.total():3} claimed; true of {there.total()}")


def answers(folder: Path, split: str) -> Iterator[Answer]:
    encoder = picture_encoder(load_settings(), no_progress)
    for labels in photographs(split):
        canvas = Canvas.of(Image.fromarray(labels.pixels(folder)))
        scene, _ = see(canvas, encoder, None)
        if found := composition_of(canvas, find_flat_colors(canvas, True), "photograph", None, scene):
            yield labels, found, canvas.rgb.shape


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=("held", "train"), default="held")
    report(answers(**vars(parser.parse_args())))
