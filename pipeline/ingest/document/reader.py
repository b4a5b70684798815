"""Asks the worker for a PDF's pages, or for parts of them."""

import pickle
import subprocess
import sys
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ....analyzers.document.drawn import View
from ....analyzers.image.resize import Pixels
from ...core.errors import InputError
from ...core.self_limit import OUT_OF_MEMORY, OUT_OF_TIME
from . import limits

_EXPORT_AGAIN = "Export or download it again."


@dataclass(frozen=True)
class PdfFile:
    path: Path
    name: str
    """What errors call it."""

    def rendered(self, views: Sequence[View]) -> Iterator[Pixels]:
        return self.replies(views) if views else iter(())

    def replies(self, views: Sequence[View] = ()) -> Generator[Any, None, None]:
        """Raises InputError for a file that is locked, damaged or past a limit."""
        command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as worker:
            assert worker.stdin and worker.stdout
            try:
                with worker.stdin:
                    pickle.dump((self.path, list(views), limits.MAX_S, limits.MAX_MEMORY_MB), worker.stdin)
                while not isinstance(reply := pickle.load(worker.stdout), str):
                    yield reply
                raise self.refusal(reply)
            except (EOFError, pickle.UnpicklingError):
                if status := worker.wait():
                    raise self.refusal(status) from None
            finally:
                worker.kill()

    def refusal(self, trouble: str | int) -> InputError:
        lighter = "Export fewer pages, or smaller pictures."
        reasons = {
            "locked": "is encrypted and needs a password. Study a copy saved without one.",
            "damaged": f"is a damaged PDF. {_EXPORT_AGAIN}",
            OUT_OF_TIME: f"is past the limit of {limits.MAX_S} s to read. {lighter}",
            OUT_OF_MEMORY: f"is past the limit of {limits.MAX_MEMORY_MB} MB of memory to read. {lighter}",
        }
        return InputError(f"{self.name} {reasons.get(trouble, f'stopped the PDF reader. {_EXPORT_AGAIN}')}")
