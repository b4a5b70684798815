"""A batch against separate commands, its second run against its first, and its memory over a large folder.

python -m benchmarks.batch [--count 200] [--only speed|memory]
"""

import argparse
import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from refstudy.pipeline.core.settings import load_settings

from benchmarks.timing import run_timed, script
from fixtures.batches import write_mixed

_SMALL_BATCH = 20
_DONE_IN_PART = 3


def speed(scratch: Path) -> None:
    references = write_mixed(scratch / "small", _SMALL_BATCH)
    command = [script("refstudy"), "batch", scratch / "small"]
    first, second = run_timed(command), run_timed(command)
    apart_s = sum(run_timed([script("refstudy"), "study", each, "--fresh"]).wall_s for each in references)
    print(f"{_SMALL_BATCH} separate commands: {apart_s:.1f} s. One batch: {first.wall_s:.1f} s", end="")
    print(f" ({apart_s / first.wall_s:.1f}×). Again: {second.wall_s:.2f} s ({second.wall_s / first.wall_s:.1%}).")


def memory(scratch: Path, count: int) -> None:
    """Each kind is spread over the run, so that the quarters can be compared."""
    references = write_mixed(folder := scratch / "large", count, broken_every=20)
    for number, path in enumerate(references):
        path.rename(folder / f"{number:04}-{path.name}")
    command = [script("refstudy"), "batch", folder, "--out", scratch / "board"]
    (first_s, samples), (second_s, _) = _sampled(command), _sampled(command)
    print(f"{count} references: {first_s:.1f} s. Again: {second_s:.2f} s ({second_s / first_s:.1%}).")
    board = json.loads((scratch / "board" / "index.json").read_bytes())
    print(*(f"{name}: {len(board[name])}." for name in ("cards", "failed", "skipped")))
    quarters = [samples[len(samples) * at // 4 : len(samples) * (at + 1) // 4] for at in range(4)]
    for column, name in enumerate(("The command", "With its workers and browsers")):
        print(f"{name}, peak MB by quarter:", *(f"{max(row[column] for row in each):.0f}" for each in quarters))


def _sampled(command: list[str | Path]) -> tuple[float, list[tuple[float, float]]]:
    samples, started_s = [], time.perf_counter()
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        code = None
        while code is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes_mb = [getattr(used := each.memory_full_info(), "pss", used.uss) / 1e6 for each in family]
                samples.append((sizes_mb[0], sum(sizes_mb)))
            with suppress(psutil.TimeoutExpired):
                code = process.wait(1)
        if code != _DONE_IN_PART:
            raise SystemExit(f"The batch ended with {code}.")
    return time.perf_counter() - started_s, samples


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--only", choices=["speed", "memory"])
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        os.environ["REFSTUDY_MODELS_DIR"] = str(load_settings().models_dir)
        os.environ.update(REFSTUDY_HOME=str(Path(temporary, "home")), REFSTUDY_OFFLINE="1")
        if arguments.only != "memory":
            speed(Path(temporary))
        if arguments.only != "speed":
            memory(Path(temporary), arguments.count)
