"""The one store for downloads and measurements: folders under a size cap, shared safely between processes.

An entry is a folder that never changes once it is whole. Whoever fills or reads one holds a lease in it: a file lock,
which the system lets go of even when the process is killed.
"""

import math
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from typing import ClassVar, Self
from uuid import uuid4

from filelock import BaseFileLock, FileLock, Timeout

from .hashing import KEY_DIGITS, short_hash
from .settings import Settings
from .signals import uninterrupted

MAX_AGE_S = 24 * 60 * 60

_CONTENT = "content"
_WHOLE = "whole"  # holds the size in bytes; its modification time is when the entry was made
_USED = "used"  # a marker; its modification time is when the entry was last asked for


@dataclass(frozen=True)
class Store:
    folder: Path
    max_bytes: int
    lock_file: Path | None = None
    """By default, one in the folder."""
    max_age_s: ClassVar[float] = math.inf
    prunes_eagerly: ClassVar[bool] = False
    """For few, large entries. Otherwise it is pruned once for each new entry, since pruning visits them all."""

    @contextmanager
    def entry(
        self,
        key: str,
        fill: Callable[[Path], object],
        *,
        reuse: bool = True,
        keep: bool | Callable[[], bool] = True,
        suffices: Callable[[Path], bool] = lambda _: True,
    ) -> Iterator[Path]:
        """Give a folder that `fill` filled, now or earlier, and that stays until the block ends.

        An earlier folder that does not suffice is superseded. A callable `keep` is asked after `fill`. Only the key's
        `short_hash` is stored.
        """
        digest = short_hash(key)
        with self._lock():
            earlier = self._entries(digest)
            found = self._newest(earlier).get(digest) if reuse else None
            found = found if found and suffices(found / _CONTENT) else None
            entry = found or Path(mkdtemp(prefix=f"{digest}-", dir=self.folder))  # readable by its owner alone
            (entry / _USED).touch()
            lease = FileLock(entry / f"{uuid4().hex}.lease", thread_local=False)
            lease.acquire()
        try:
            if found is None:
                if self.prunes_eagerly:
                    self.prune()
                (entry / _CONTENT).mkdir()
                fill(entry / _CONTENT)
                if keep() if callable(keep) else keep:
                    (entry / _WHOLE).write_text(str(_content_bytes(entry)))
                if self.prunes_eagerly:
                    self.prune()
            yield entry / _CONTENT
        finally:
            lease.release()
            if earlier != [found] or self.prunes_eagerly:  # a killed process may have left one beside it
                self.prune()

    def prune(self, unused_since_s: float = -math.inf) -> int:
        """Remove what is expired, superseded, unfinished or unused since a time, then the least used past the cap.

        Returns the bytes freed.
        """
        return self._shrink_to(self.max_bytes, unused_since_s)

    def clear(self, digest: str | None = None) -> int:
        """Remove every entry that is not in use, or only those of one key's `short_hash`. Returns the bytes freed."""
        return self._shrink_to(-1, digest=digest)

    def size_bytes(self) -> int:
        return sum(map(_size_bytes, self._entries()))

    def _shrink_to(self, max_bytes: int, unused_since_s: float = -math.inf, digest: str | None = None) -> int:
        if not self.folder.is_dir():
            return 0
        with self._lock():
            entries = self._entries(digest)
            whole = {entry for entry in entries if (entry / _WHOLE).exists()}
            sizes = {entry: _size_bytes(entry) for entry in entries}
            wanted = {entry for entry in self._newest([*whole]).values() if sizes[entry] <= max_bytes}
            before = left = sum(sizes.values())
            is_roomy = before <= max_bytes and unused_since_s == -math.inf
            used_at = {entry: _marked_at(entry / _USED) for entry in entries if not (is_roomy and entry in wanted)}
            for entry in sorted(used_at, key=lambda entry: (entry in wanted, used_at[entry])):
                is_due = entry not in wanted or left > max_bytes or used_at[entry] <= unused_since_s
                # An entry may have turned whole while we looked; once it is found idle, it no longer can.
                if is_due and not _is_leased(entry) and (entry / _WHOLE).exists() == (entry in whole):
                    left -= sizes[entry]
                    with uninterrupted():
                        (entry / _WHOLE).unlink(missing_ok=True)  # first, so that a half-removed entry is never served
                        shutil.rmtree(entry, ignore_errors=True)
            return before - left

    def _lock(self) -> BaseFileLock:
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.lock_file or self.folder / "cache.lock")

    def _entries(self, digest: str | None = None) -> list[Path]:
        return [path for path in self.folder.glob(f"{digest or '[0-9a-f]' * KEY_DIGITS}*") if path.is_dir()]

    def _newest(self, entries: list[Path]) -> dict[str, Path]:
        """For each key, its newest entry that is whole and has not expired."""
        by_age = sorted((made_at, entry) for entry in entries if (made_at := _marked_at(entry / _WHOLE)))
        return {entry.name[:KEY_DIGITS]: entry for made_at, entry in by_age if time.time() - made_at < self.max_age_s}


class DownloadCache(Store):
    max_age_s = MAX_AGE_S
    prunes_eagerly = True

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(settings.cache_dir / "downloads", settings.cache_mb * 1_000_000)

    def value(self, key: str, make: Callable[[], bytes], *, reuse: bool = True) -> bytes:
        """Give what `make` returned, now or earlier."""
        with self.entry(f"value {key}", lambda folder: (folder / "value").write_bytes(make()), reuse=reuse) as folder:
            return (folder / "value").read_bytes()


def measurement_store(settings: Settings) -> Store:
    return Store(settings.measurements_dir, settings.measurements_mb * 1_000_000, settings.locks_dir / "store.lock")


def is_intact(content: Path) -> bool:
    """Tell whether an entry's folder is as large as when it was filled, and so has lost no file."""
    return _size_bytes(content.parent) == _content_bytes(content.parent)


def _marked_at(marker: Path) -> float:
    return marker.stat().st_mtime if marker.exists() else 0


def _is_leased(entry: Path) -> bool:
    for lease in entry.glob("*.lease"):
        try:
            with FileLock(lease, timeout=0):
                pass
        except Timeout:
            return True
        with suppress(OSError):
            lease.unlink()
    return False


def _size_bytes(entry: Path) -> int:
    with suppress(OSError, ValueError):
        return int((entry / _WHOLE).read_text())
    return _content_bytes(entry)


def _content_bytes(entry: Path) -> int:
    total = 0
    for path in (entry / _CONTENT).rglob("*"):
        with suppress(FileNotFoundError):  # a download in another process renames its parts
            status = path.lstat()
            total += 0 if stat.S_ISDIR(status.st_mode) else status.st_size
    return total
