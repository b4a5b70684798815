"""Fits analyzers/picture/framing/heads.npz, which reads how a picture is framed: python -m training.composition FOLDER

Needs the `train` extra. FOLDER/photographs holds the `train` files of
benchmarks/labels/photographs.tsv, which gives the origin and licence of each. It prints how the claims fare on
photographs left out of the fit: choose the thresholds in framing/verdict.py by that, never by the `held` files.
"""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from refstudy.analyzers.picture.canvas import Canvas
from refstudy.analyzers.picture.composition import described
from refstudy.analyzers.picture.framing.chances import WEIGHTS_PATH, Evidence
from refstudy.analyzers.picture.framing.surface import read_surface
from refstudy.analyzers.picture.framing.verdict import framing_of
from refstudy.analyzers.vision.scene import read_scene
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.models.picture_model import picture_encoder
from sklearn.exceptions import ConvergenceWarning

from benchmarks.composition import Answer, report
from benchmarks.photographs import photographs

from .. import sources
from .fitting import FOLDS, Example, fit_claims, fit_maps, unseen_evidence
from .views import further_views


def examples_in(folder: Path) -> Iterator[Example]:
    encoder = picture_encoder(load_settings(), no_progress)
    for labels in photographs("train"):
        rgb, dice = labels.pixels(folder), np.random.default_rng(int(labels.file[:6], 16))
        for view, its_labels in [(rgb, labels), *further_views(rgb, labels, dice)]:
            yield Example(its_labels, read_scene(encoder, view), read_surface(view), is_whole=view is rgb)


def left_out_answers(examples: list[Example], evidence: list[Evidence]) -> Iterator[Answer]:
    canvas = Canvas.of(Image.new("RGB", (200, 200)))  # only its size bears on what is scored
    for fold in range(FOLDS):
        kept = [at for at, each in enumerate(examples) if each.fold != fold]
        weights = fit_claims([examples[at] for at in kept], [evidence[at] for at in kept])
        for each, seen in zip(examples, evidence, strict=True):
            if each.is_whole and each.fold == fold:
                yield each.labels, described(canvas, each.surface, framing_of(seen, weights)), canvas.rgb.shape


def fit(examples: list[Example], out: Path) -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # they are stopped early on purpose
    evidence = unseen_evidence(examples)
    report(left_out_answers(examples, evidence))
    np.savez_compressed(out, allow_pickle=False, **fit_maps(examples), **fit_claims(examples, evidence))


if __name__ == "__main__":
    given = sources.arguments(__doc__, WEIGHTS_PATH).parse_args()
    fit(list(examples_in(given.folder)), given.out)
