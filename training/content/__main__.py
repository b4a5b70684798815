"""Fits the heads on the two vision models, analyzers/vision/heads.npz: python -m training.content FOLDER

Needs the `train` extra and Playwright's Chromium, and takes about twelve minutes. Run training.terms first if the
vocabulary has changed. FOLDER holds the files that pictures.tsv names and credits: each is its origin at `time_s`, cut
to `crop` (left, top, right, bottom). The labels are model-labelled; `faces` (x, y, height) are BlazeFace's. FOLDER also
holds the typefaces and icons for drawn frames, which training/sources.tsv lists.
"""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from refstudy.analyzers.video.content.seen import GLANCE_PATCHES
from refstudy.analyzers.vision.embedder import Embedder
from refstudy.analyzers.vision.encoder import Encoder
from refstudy.analyzers.vision.heads import WEIGHTS_PATH, summary
from refstudy.analyzers.vision.naming import term_features
from refstudy.analyzers.vision.scene import PATCHES
from refstudy.analyzers.vision.seams import find_seams
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.models.naming_model import picture_embedder
from refstudy.pipeline.models.picture_model import picture_encoder
from sklearn.exceptions import ConvergenceWarning

from .. import sources
from .example import Example
from .fitting import REGION_SAMPLES, Encoded, as_arrays, fit_all
from .frames import training_frames
from .pictures import listed_pictures
from .slides import slides
from .terms import Embedded, fit_on_embeddings

_GLANCE_EVERY, _SLIDES = 3, 1300


def encoded(example: Example, encoder: Encoder, has_glance: bool) -> Encoded:
    rgb = np.asarray(example.picture)
    encoding = encoder.encode(rgb, PATCHES)
    rows, columns, _ = encoding.patches.shape
    samples = (columns * REGION_SAMPLES, rows * REGION_SAMPLES)
    return Encoded(
        replace(example, picture=Image.new("L", (1, 1)), regions=None),  # these and half precision save gigabytes
        replace(encoding, token=encoding.token.copy(), patches=encoding.patches.astype(np.float16)),
        summary(encoder.encode(rgb, GLANCE_PATCHES)) if has_glance else None,
        find_seams(rgb),
        np.asarray(example.regions.resize(samples, Image.Resampling.NEAREST)) if example.regions else None,
    )


def embedded(example: Example, encoder: Encoder, embedder: Embedder) -> Embedded:
    rgb = np.asarray(example.picture)
    embedding = embedder.embed(rgb)
    features = None if example.terms is None else term_features(embedding, encoder.encode(rgb, PATCHES))
    return Embedded(replace(example, picture=Image.new("L", (1, 1)), regions=None), embedding, features)


def main(folder: Path, out: Path) -> None:
    encoder, embedder = (load(load_settings(), no_progress) for load in (picture_encoder, picture_embedder))
    pictures, fonts = listed_pictures(folder), sorted(sources.listed("content", folder))
    views = training_frames(pictures, [font for font in fonts if font.suffix == ".woff"])
    frames = [encoded(one, encoder, at % _GLANCE_EVERY == 0) for at, one in enumerate(views)]
    named = [embedded(one, encoder, embedder) for one in pictures]
    for slide in slides(_SLIDES, fonts):
        frames.append(encoded(slide, encoder, has_glance=False))
        named.append(embedded(slide, encoder, embedder))
    warnings.simplefilter("ignore", ConvergenceWarning)  # they are stopped early on purpose
    np.savez_compressed(out, allow_pickle=False, **as_arrays(fit_all(frames) | fit_on_embeddings(named)))


if __name__ == "__main__":
    main(**vars(sources.arguments(__doc__, WEIGHTS_PATH).parse_args()))
