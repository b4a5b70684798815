"""Scores camera moves against a corpus's labels: python -m benchmarks.camera CORPUS_FOLDER"""

import json
import sys
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from refstudy.analyzers.video.shots import ShotFindings, ShotsAnalyser
from refstudy.briefs.models.video import Shot
from refstudy.pipeline.ingest.video.decode import FramePass


@dataclass(frozen=True)
class Verdict:
    start_s: float
    end_s: float
    labelled: str
    found: str

    @property
    def is_right(self) -> bool:
        return self.found == self.labelled


def main_move(shots: list[Shot], start_s: float, end_s: float) -> str:
    """The move that covers most of a span. Handheld counts as static, and a tie goes to the one listed first."""
    covered_ms: Counter[str] = Counter()
    for shot in shots:
        for move in shot.camera:
            if (overlap_s := min(move.end_s, end_s) - max(move.start_s, start_s)) > 0:
                covered_ms[_scored_as(move.move)] += round(overlap_s * 1000)
    return max(covered_ms, key=covered_ms.__getitem__, default="unknown")


def score_camera(shots: list[Shot], label_file: Path) -> list[Verdict]:
    """One verdict for each labelled span."""
    return [
        Verdict(
            span["start_s"], span["end_s"], _scored_as(span["move"]), main_move(shots, span["start_s"], span["end_s"])
        )
        for span in json.loads(label_file.read_bytes()).get("camera", [])
    ]


def find_shots(clip: Path) -> ShotFindings:
    frames = FramePass(clip)
    with closing(ShotsAnalyser()) as analyser:
        for frame in frames:
            analyser.feed(frame)
        return analyser.finish(frames.timeline)


def _scored_as(move: str) -> str:
    return "static" if move == "handheld" else move


def main(corpus: Path) -> None:
    verdicts: list[Verdict] = []
    for label_file in sorted((corpus / "video" / "labels").glob("*.json")):
        if not score_camera([], label_file):
            continue
        for verdict in score_camera(find_shots(corpus / "video" / label_file.stem).shots, label_file):
            verdicts.append(verdict)
            if not verdict.is_right:
                print(f"{label_file.stem} {verdict.start_s}-{verdict.end_s} s: {verdict.found}, not {verdict.labelled}")
    print(f"Camera moves right: {sum(verdict.is_right for verdict in verdicts)} of {len(verdicts)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
