"""Times a whole study of local repositories beside gitingest, with its token counting off.

python -m benchmarks.repo_speed --gitingest-python OTHER_VENV/bin/python FOLDER…
python -m benchmarks.repo_speed --scale 10000 100000
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from .timing import Cost, run_timed, script

_GITINGEST = (
    "import sys, gitingest, gitingest.output_formatter as formatter;"
    "formatter._format_token_count = lambda text: None;"
    "gitingest.ingest(sys.argv[1], output=sys.argv[2])"
)


def made_repository(folder: Path, files: int) -> Path:
    for number in range(files):
        path = (
            folder / f"packages/p{number // 1000}/src/m{number // 20}/f{number}.{('ts', 'py', 'h', 'md')[number % 4]}"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"value = {number}\n" * 40, encoding="ascii")
    return folder


def study(folder: Path, scratch: Path) -> Cost:
    return run_timed([script("refstudy"), "study", folder, "--offline", "--out", tempfile.mkdtemp(dir=scratch)])


def middle(costs: Sequence[Cost]) -> Cost:
    return Cost(*(median(getattr(each, field) for each in costs) for field in ("wall_s", "cpu_s", "peak_mb")))


def beside_gitingest(folder: Path, gitingest_python: str, scratch: Path, runs: int) -> tuple[Cost, Cost]:
    """Ours and theirs: medians of interleaved runs."""
    peer = [gitingest_python, "-c", _GITINGEST, folder, scratch / "digest.txt"]
    ours, theirs = zip(*((study(folder, scratch), run_timed(peer)) for _ in range(runs)), strict=True)
    return middle(ours), middle(theirs)


def report(name: str, cost: Cost) -> None:
    print(f"  {name:10} {cost.wall_s:6.2f} s  {cost.cpu_s:6.2f} CPU s  {cost.peak_mb:5.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--gitingest-python", default=sys.executable, help="a Python that has gitingest")
    parser.add_argument("--scale", nargs="*", type=int, default=[], help="file counts of made repositories")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for folder in options.folders:
            print(folder.name)
            ours, theirs = beside_gitingest(folder, options.gitingest_python, scratch, options.runs)
            report("refstudy", ours)
            report("gitingest", theirs)
            print(f"  {theirs.wall_s / ours.wall_s:.1f} times as fast, {theirs.cpu_s / ours.cpu_s:.1f} by CPU time")
        for files in options.scale:
            folder = made_repository(scratch / str(files), files)
            report(f"{files:,}", middle([study(folder, scratch) for _ in range(options.runs)]))


if __name__ == "__main__":
    main()
