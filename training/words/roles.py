"""Fits analyzers/video/words/roles.npz: python -m training.words.roles FONTS PICTURES CLIPS

It learns from generated clips, and from the lines in benchmarks/labels/roles.tsv of those clips in the folder CLIPS
whose licence allows it. clips.tsv and type_clips.tsv there give their origins. It takes about ten minutes.
"""

import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz
from refstudy.analyzers.ocr.recognise import text_key
from refstudy.analyzers.video.frame import Frame, Timeline
from refstudy.analyzers.video.words import WordsReader
from refstudy.analyzers.video.words.blocks import blocks_of
from refstudy.analyzers.video.words.context import Context
from refstudy.analyzers.video.words.findings import whole_lines
from refstudy.analyzers.video.words.role_features import Features, role_features
from refstudy.analyzers.video.words.roles import ROLES, WEIGHTS
from refstudy.analyzers.video.words.track import Sighting
from refstudy.briefs.models.video import Shot
from refstudy.briefs.models.words import ScreenLine
from refstudy.pipeline import study_reference
from refstudy.pipeline.ingest.video.decode import FramePass

from .fitting import committee
from .footage import Clip, Written
from .layouts import Layout
from .material import Material, arguments

FOOTAGE_SEEDS, LAYOUT_SEEDS = range(460), range(1000, 1180)
LABELLED_S, SMALLEST_LABELLED = 30.0, 0.013
PERMISSIVE = ("MIT", "Apache-2.0", "BSD-3-Clause")
NOT_THEIRS = ("lingo_talk.mp4",)
"""Its footage is not its repository's own."""
REAL_SHARE, SMALL_SHARE, SHOTLESS_SHARE = 3, 0.4, 0.3
_LABELS = Path(__file__).parents[2] / "benchmarks" / "labels"


class Example(NamedTuple):
    features: Features
    role: int
    share: float


def examples(
    sightings: list[Sighting],
    timeline: Timeline,
    size: tuple[int, int],
    shots: Sequence[Shot],
    written: list[Written],
    unwritten: str | None,
    share: float = 1,
) -> Iterator[Example]:
    """Each line with its shots and without, as a study of the words alone has none."""
    screen, seen, lines = whole_lines(sightings, timeline, size)
    for known, own_share in ((shots, share), ((), share * SHOTLESS_SHARE)):
        rows = role_features(lines, seen, blocks_of(lines), screen, Context(*size, known))
        for line, row in zip(lines, rows, strict=True):
            role = _true_role(line, written) or ("scene" if row["size"] < math.log(SMALLEST_LABELLED) else unwritten)
            if role:
                is_small = share > 1 and row["size"] < math.log(0.02)
                yield Example(row, ROLES.index(role), own_share * (SMALL_SHARE if is_small else 1))


def _true_role(line: ScreenLine, written: list[Written]) -> str | None:
    key, time_s = text_key(line.text), (line.start_s + line.end_s) / 2
    shown = ((text_key(each.text), each.role) for each in written if each.start_s - 0.1 <= time_s <= each.end_s + 0.1)
    scores = ((fuzz.ratio(key, other) + fuzz.partial_ratio(key, other) / 2, role) for other, role in shown)
    score, role = max(scores, default=(0, None))
    return role if score >= 95 else None


def sightings_in(frames: Iterable[Frame], source: Clip | FramePass) -> list[Sighting]:
    with closing(WordsReader()) as reader:
        for frame in frames:
            reader.feed(frame)
        return reader.sightings(source.timeline)


def generated(material: Material) -> Iterator[Clip]:
    yield from (Clip(seed, material) for seed in FOOTAGE_SEEDS)
    yield from (Layout(seed, material) for seed in LAYOUT_SEEDS)


def _table(name: str) -> list[dict[str, str]]:
    with (_LABELS / name).open(encoding="utf-8") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def labelled() -> dict[str, list[Written]]:
    """The lines of each clip that may be learnt from. Captions are titles to this model."""
    origins = _table("clips.tsv") + _table("type_clips.tsv")
    free = {row["file"] for row in origins if row["licence"] in PERMISSIVE} - set(NOT_THEIRS)
    clips: dict[str, list[Written]] = {}
    for row in (row for row in _table("roles.tsv") if row["clip"] in free):
        role, at_s = row["role"] if row["role"] in ROLES else "title", float(row["at_s"])
        clips.setdefault(row["clip"], []).append(Written(row["text"], role, at_s - 0.5, at_s + 0.5))
    return clips


def fit(found: list[Example], out: Path) -> None:
    np.savez_compressed(out, **committee(*zip(*found, strict=True), members=6, dropped=0.2))


def main(fonts: Path, pictures: Path, clips: Path, out: Path) -> None:
    material, found = Material(fonts, pictures), []
    for name, written in labelled().items():
        shots = study_reference(clips / name, only=["content"]).video.shots
        frames = FramePass(clips / name, to_s=LABELLED_S)
        sightings, size = sightings_in(frames, frames), (frames.track.display.width, frames.track.display.height)
        found += examples(sightings, frames.timeline, size, shots, written, None, REAL_SHARE)
    for clip in generated(material):
        sightings = sightings_in(clip.frames(), clip)
        found += examples(sightings, clip.timeline, clip.size, clip.shots, clip.written, clip.UNWRITTEN)
    fit(found, out)


if __name__ == "__main__":
    parser = arguments(__doc__, WEIGHTS)
    parser.add_argument("clips", type=Path, help="holds the clips of benchmarks/labels/roles.tsv")
    main(**vars(parser.parse_args()))
