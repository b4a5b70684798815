"""Trains the scene network: python -m training.morphs FOLDER [--clips N] [--epochs N] [--out FILE]

Needs the `train` extra. Two networks are fitted to generated clips alone, and two to re-edits of the listed recordings
as well. Check the weights with benchmarks.clips, on other makers' clips.
"""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from refstudy.analyzers.video.morphs.finder import WEIGHTS_PATH

from ..sources import arguments, listed
from ..transitions.fitting import save
from .clips import Clip, measured, random_clip
from .fitting import fit
from .recorded import Recording, re_edited

_SEEDS = (0, 1)
_CLIPS_A_DEMO, _FIRST_DEMO_SEED = 11, 2000
_MOST_EDITS, _SECONDS_AN_EDIT = 14, 2.5


def _edits(path: Path) -> Iterator[Clip]:
    recording = Recording.load(path)
    for number in range(int(min(_MOST_EDITS, recording.edges_s[-1] / _SECONDS_AN_EDIT))):
        yield re_edited(recording, zlib.crc32(path.name.encode()) + number)


def main(folder: Path, clips: int, epochs: int, out: Path) -> None:
    recorded = [measured(clip) for path in listed("morphs", folder) for clip in _edits(path)]
    generated = [measured(random_clip(seed)) for seed in range(clips)]
    generated += [
        measured(random_clip(_FIRST_DEMO_SEED + seed, is_demo=True)) for seed in range(clips // _CLIPS_A_DEMO)
    ]
    members = []
    for examples in (generated, generated + recorded):
        order = np.random.default_rng(0).permutation(len(examples))
        features, kinds = (np.array(part)[order] for part in zip(*examples, strict=True))
        members += [fit(features, kinds, epochs, seed) for seed in _SEEDS]
    save(members, out)


if __name__ == "__main__":
    parser = arguments(__doc__, WEIGHTS_PATH)
    parser.add_argument("--clips", type=int, default=1100)
    parser.add_argument("--epochs", type=int, default=12)
    main(**vars(parser.parse_args()))
