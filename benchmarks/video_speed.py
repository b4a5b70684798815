"""Whole-process time and memory beside the peers: python -m benchmarks.video_speed CLIP_OR_FOLDER..."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.models.whisper import speech_model_folder

from .timing import Cost, run_timed, script

_BARE_DECODE = """import av, sys
container = av.open(sys.argv[1])
container.streams.video[0].codec_context.thread_type = "AUTO"
for _ in container.decode(video=0): pass"""


def costs(clip: Path, whisper: Path) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        study = [script("refstudy"), "study", clip, "--out", Path(scratch, "job")]
        return {
            "full brief": run_timed([*study, "--fresh"]),
            "asked again": run_timed([*study, "--closeness", "faithful"]),
            "plain script": run_timed([sys.executable, "-m", "benchmarks.plain_script", clip, whisper]),
            "--only shots": run_timed([*study, "--fresh", "--only", "shots", "--kind", "video"]),
            "--only cuts": run_timed([*study, "--fresh", "--only", "cuts", "--kind", "video"]),
            "scenedetect": run_timed([script("scenedetect"), "-q", "-i", clip, "detect-adaptive"]),
            "bare decode": run_timed([sys.executable, "-c", _BARE_DECODE, clip]),
        }


def clips_in(path: Path) -> list[Path]:
    return [path] if path.is_file() else sorted(clip for clip in path.glob("*.*") if clip.suffix != ".tsv")


def each_cost(clips: list[Path]) -> Iterator[tuple[Path, dict[str, Cost]]]:
    whisper = speech_model_folder(load_settings(), no_progress)
    costs(min(clips, key=lambda clip: clip.stat().st_size), whisper)  # warms every cache
    for clip in clips:
        yield clip, costs(clip, whisper)


def totals_s(rows: list[dict[str, Cost]]) -> dict[str, float]:
    return {name: sum(row[name].wall_s for row in rows) for name in rows[0]}


def report_speed(clips: list[Path]) -> None:
    rows = []
    for clip, row in each_cost(clips):
        if not rows:
            print(f"{'seconds':26}", *(f"{name:>13}" for name in [*row, "times faster", "peak MB"]))
        rows.append(row)
        _print_row(clip.name, {name: cost.wall_s for name, cost in row.items()}, row["full brief"].peak_mb)
    _print_row("all", totals_s(rows), max(row["full brief"].peak_mb for row in rows))


def _print_row(name: str, times_s: dict[str, float], peak_mb: float) -> None:
    figures = [*times_s.values(), times_s["plain script"] / times_s["full brief"]]
    print(f"{name[:26]:26}", *(f"{figure:13.2f}" for figure in figures), f"{peak_mb:13.0f}", flush=True)


if __name__ == "__main__":
    report_speed([clip for argument in sys.argv[1:] for clip in clips_in(Path(argument))])
