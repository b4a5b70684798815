"""Limits that a worker process puts on itself, so that they hold even when its parent has gone."""

import os
import time
from threading import Thread

import psutil

OUT_OF_TIME, OUT_OF_MEMORY = 71, 72
"""Exit statuses."""


def limit_self(max_s: float, max_mb: float) -> None:
    """Ends this process once it has run that long or holds that much."""

    def watch() -> None:
        end_s, process = time.monotonic() + max_s, psutil.Process()
        while (in_time := time.monotonic() < end_s) and process.memory_info().rss < max_mb * 1e6:
            time.sleep(0.02)
        os._exit(OUT_OF_MEMORY if in_time else OUT_OF_TIME)

    Thread(target=watch, daemon=True).start()
