"""Scores a brief's camera moves against labels, for benchmarks.clips."""

import json
from pathlib import Path
from typing import NamedTuple

from refstudy.analyzers.video.shots import ShotFindings, ShotsAnalyser
from refstudy.briefs.models.brief import Brief
from refstudy.pipeline.ingest.video.decode import FramePass

from .scoring import Verdict, score_camera

_NOTICED_S = 1.0


class CameraScore(NamedTuple):
    verdicts: list[Verdict]
    """One for each labelled span."""
    invents_handheld: bool
    """False where the label does not say whether the clip has a hand-held camera."""


def score_camera_of(brief: Brief, label_file: Path) -> CameraScore:
    """Scores one finished brief against its label."""
    assert brief.video is not None
    moves = [move for shot in brief.video.shots for move in shot.camera]
    claims = any(move.move == "handheld" and move.duration_s > _NOTICED_S for move in moves)
    has = json.loads(label_file.read_bytes()).get("has", ["handheld"])
    return CameraScore(score_camera(brief.video.shots, label_file), claims and "handheld" not in has)


def find_shots(clip: Path) -> ShotFindings:
    frames, analyser = FramePass(clip), ShotsAnalyser()
    for frame in frames:
        analyser.feed(frame)
    return analyser.finish(frames.timeline)
