"""Times a whole process, start-up included. Needs Linux or macOS, for the peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float
    """Of its largest process."""


def script(name: str) -> str:
    """A command that is installed beside this Python."""
    return str(Path(sys.executable).with_name(name))


def run_timed(command: Sequence[str | Path]) -> Cost:
    with tempfile.TemporaryFile() as errors:
        started_s = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall_s = time.perf_counter() - started_s
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise SystemExit(f"{command} ended with {process.returncode}:\n{errors.read().decode(errors='replace')}")
    return Cost(wall_s, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def tree_peak_mb(command: Sequence[str | Path]) -> float:
    """Of a process and all that it starts, sampled. Linux counts a shared page once (PSS); macOS leaves it out."""
    import psutil

    peak_bytes = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            total_bytes = 0
            for member in [process, *process.children(recursive=True)]:
                with suppress(psutil.Error):
                    memory = member.memory_full_info()
                    total_bytes += getattr(memory, "pss", memory.uss)
            peak_bytes = max(peak_bytes, total_bytes)
            time.sleep(0.05)
    return peak_bytes / 1e6
