"""The program of a `WatcherProcess`. It reads pickled messages, and answers only `finish`."""

import os
import pickle
import pkgutil
import sys
import time
from collections.abc import Sequence
from typing import Any

from ..core.warmup import imports_without_gc


class _Watcher:
    """Once it has failed, it holds only its error."""

    def __init__(self, name: str) -> None:
        self._fed_s = 0.0
        try:
            self._own: Any = pkgutil.resolve_name(f"refstudy.{name}")()
        except Exception as error:
            self._own = error

    def feed(self, items: Sequence[object]) -> None:
        if isinstance(self._own, Exception):
            return
        started_s = time.perf_counter()
        try:
            for item in items:
                self._own.feed(item)
        except Exception as error:
            self._own = error
        self._fed_s += time.perf_counter() - started_s

    def finish(self, arguments: Sequence[object]) -> tuple[object, float]:
        try:
            return self._own if isinstance(self._own, Exception) else self._own.finish(*arguments), self._fed_s
        except Exception as error:
            return error, self._fed_s


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints is taken for a reply
    with imports_without_gc():
        import cv2

        cv2.setNumThreads(1)
    watchers: dict[str, _Watcher] = {}
    try:
        while True:
            match pickle.load(sys.stdin.buffer):
                case "make", names:
                    watchers = {name: _Watcher(name) for name in names}
                case "feed", items:
                    for watcher in watchers.values():
                        watcher.feed(items)
                case "finish", name, arguments:
                    pickle.dump(watchers.pop(name).finish(arguments), replies, pickle.HIGHEST_PROTOCOL)
                    replies.flush()
    except (EOFError, pickle.UnpicklingError, BrokenPipeError):  # the study has ended
        os._exit(0)


if __name__ == "__main__":
    main()
