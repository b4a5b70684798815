"""A board's folder while a batch fills it, and the records that let a later run carry on."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from ....analyzers import VERSION
from ....briefs.models.base import Model
from ....briefs.models.board import Card, Failure
from ...core.cache import DownloadCache, measurement_store
from ...core.caller import Caller, current_caller
from ...core.files import read_model
from ...core.hashing import short_hash
from ...core.progress import Progress
from ...core.settings import Settings
from ...core.signals import uninterrupted
from ...core.typed_paths import storable
from ...jobs.boards import BOARD_KIND, part_folders, part_name, records_folder
from ...jobs.fingerprint import fingerprint
from ...jobs.library import remove_job_files
from ...jobs.locks import locked
from ...jobs.manifest import Manifest, Place, main_files, new_manifest, read_manifest, untouched_files
from ...jobs.publish import checked_destination, publish, remove_staging, replace_manifest
from ...jobs.write import slug_of
from ...net.guard import Guard
from ...source.sequences import sequence_named
from ..measurements import REMOTE_LIFETIME
from .inputs import Reference, find_references, find_start
from .options import Options
from .places import Places
from .task import Outcome, Task


class _UnfinishedBatch(Model):
    """Stored until the run ends, so that one which was stopped is known."""

    name: str
    fresh: bool


class _Record(Model):
    question: str
    """A hash of the reference's fingerprint, and of all that shapes its brief."""
    run: str
    at_s: float
    outcome: Outcome


@dataclass
class BoardFolder:
    folder: Path
    source: Path
    options: Options
    settings: Settings
    run: _UnfinishedBatch
    tasks: list[Task]
    skipped: list[Failure]
    source_keys: list[str]
    places: dict[str, Place]
    """Of every job that is or will be on the board."""
    away: list[Path]
    """The jobs of references that were not found, but have not left the batch."""
    reused: int = 0
    earlier_cards: list[Card] = field(default_factory=list)
    _questions: dict[Path, str] = field(default_factory=dict)
    _records: dict[Path, _Record] = field(default_factory=dict)

    @classmethod
    @contextmanager
    def opened(
        cls,
        source: str | Path,
        out: str | Path | None,
        options: Options,
        settings: Settings,
        *,
        fresh: bool,
        progress: Progress,
    ) -> Iterator[Self]:
        """A second batch into the same folder waits for the first."""
        place = find_start(source, settings)
        name = f"{slug_of(storable(place.name), 'references')}-board-{short_hash(repr((place, options)))[:8]}"
        folder = checked_destination(settings.jobs_dir / name if out is None else out, settings, BOARD_KIND)
        found = find_references(place, settings, skip=folder, takes_names=options.kind == "product")
        skipped = [
            Failure(label=each.label, reason=each.reason + (f" as {each.same_as}" if each.same_as else ""))
            for each in found.skipped
        ]
        caller = _workers_caller(settings)
        places = Places(place, folder, found)
        records = records_folder(folder, settings)
        with locked(records, settings, progress):
            remove_staging([folder, *part_folders(folder)], settings)
            before = places.before(held := read_manifest(folder))
            names = {place.key: name for name, place in before.items()}
            tasks, now = list[Task](), dict[str, Place]()
            for reference, where in zip(found.references, places.now, strict=True):
                part = names.get(where.key) or part_name(_slug(reference), where.key)
                tasks.append(_task(reference, folder / part, options, fresh, caller))
                now[part] = where
            away = [folder / part for part in sorted(before.keys() - now.keys()) if places.is_away(before[part])]
            records.mkdir(parents=True, exist_ok=True)
            run = read_model(_UnfinishedBatch, records / "run")
            if not run or (fresh and not run.fresh):
                _write(run := _UnfinishedBatch(name=secrets.token_hex(8), fresh=fresh), records / "run")
            board = cls(folder, place, options, settings, run, tasks, skipped, places.source_keys, before | now, away)
            board._claim(held)
            yield board
            (records / "run").unlink(missing_ok=True)

    def unstudied(self) -> list[Task]:
        """Fingerprints are taken before any study, so a file that changes meanwhile is studied again next time."""
        settings = self.settings
        shaping = (
            settings.speech_model,
            settings.picture_model,
            settings.naming_model,
            settings.browser,
            settings.offline,
            sorted(settings.allow_hosts),
        )
        for task in self.tasks:
            is_local = isinstance(task.source, Path)
            content = fingerprint(task.source) if isinstance(task.source, Path) else None
            cookies = settings.cookies and not is_local and fingerprint(settings.cookies)
            rate = [settings.sequence_fps] if isinstance(task.source, Path) and sequence_named(task.source) else []
            self._questions[task.folder] = short_hash(
                repr((VERSION, content, task.label, task.options, shaping, cookies, *rate))
            )
            if (record := read_model(_Record, self._record_file(task.folder))) and self._holds(record, task):
                self._records[task.folder] = record
                self.reused += bool(record.outcome.card)
            else:  # after a kill, it would vouch for a job that answers another question
                self._record_file(task.folder).unlink(missing_ok=True)
        return [task for task in self.tasks if task.folder not in self._records]

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for the workers' temporary files. Afterwards, all that a killed worker can leave is removed."""
        scratch = records_folder(self.folder, self.settings) / "scratch"
        try:
            scratch.mkdir(mode=0o700, exist_ok=True)
            yield scratch
        finally:
            with uninterrupted(), suppress(OSError):
                shutil.rmtree(scratch, ignore_errors=True)
                remove_staging([task.folder for task in self.tasks], self.settings)
                measurement_store(self.settings).prune()
                DownloadCache.from_settings(self.settings).prune()

    def record(self, task: Task, outcome: Outcome) -> None:
        record = _Record(question=self._questions[task.folder], run=self.run.name, at_s=time.time(), outcome=outcome)
        _write(record, self._record_file(task.folder))
        self._records[task.folder] = record

    def outcomes(self) -> list[tuple[Task, Outcome]]:
        return [(task, self._records[task.folder].outcome) for task in self.tasks]

    def publish(self) -> None:
        outcomes = self.outcomes()
        self.earlier_cards = self._earlier_cards()
        cards = [outcome.card for _, outcome in outcomes if outcome.card] + self.earlier_cards
        failed = [Failure(label=task.label, reason=outcome.failure) for task, outcome in outcomes if outcome.failure]
        contents = [each.model_dump_json() for each in (*cards, *failed, *self.skipped)]
        left = set(part_folders(self.folder)) - self._records.keys() - set(self.away)
        manifest = self._manifest(short_hash(repr((VERSION, self.source.name, self.options, contents))))

        def fill(staging: Path) -> None:
            from ....briefs.board.write import write_board

            write_board(manifest.title, cards, failed, self.skipped, self.options.board_closeness, staging)

        held = read_manifest(self.folder)
        is_whole = untouched_files(self.folder).keys() >= set(main_files(BOARD_KIND))
        if not (held and held.measurement == manifest.measurement and is_whole):
            publish(self.folder, manifest, fill, self.settings)
        for part in left:
            remove_job_files(part, self.settings)
            self._record_file(part).unlink(missing_ok=True)

    def _claim(self, held: Manifest | None) -> None:
        """Before any study, so that a stopped batch can be listed and deleted, and its jobs' places are known."""
        if not held:
            publish(self.folder, self._manifest(""), lambda staging: None, self.settings)
        elif (held.source_keys, held.places) != (self.source_keys, self.places):
            manifest = self._manifest(held.measurement).model_copy(update={"files": held.files})
            replace_manifest(self.folder, manifest, self.settings)

    def _earlier_cards(self) -> list[Card]:
        reasons = {task.folder: outcome.failure for task, outcome in self.outcomes() if outcome.failure}
        reasons |= dict.fromkeys(self.away, "Its file, folder or list is away or cannot be read.")
        if not (finished := [job for job in reasons if read_manifest(job)]):
            return []
        from .missing_sources import earlier_card  # a run with nothing to study is mostly imports

        return [card for job in finished if (card := earlier_card(job, reasons[job], self.settings))]

    def _holds(self, record: _Record, task: Task) -> bool:
        outcome = record.outcome
        if record.question != self._questions[task.folder] or (outcome.card and not _is_whole(task.folder)):
            return False
        is_recent = 0 <= time.time() - record.at_s < REMOTE_LIFETIME.total_seconds()
        if record.run == self.run.name and outcome.card and is_recent:
            return True
        if (task.fresh and record.run != self.run.name) or not outcome.is_settled:
            return False
        return isinstance(task.source, Path) or (
            is_recent
            and (task.options.kind == "product" or not Guard.from_settings(self.settings).is_local(task.source))
        )

    def _record_file(self, part: Path) -> Path:
        return records_folder(self.folder, self.settings) / f"{part.name}.json"

    def _manifest(self, contents: str) -> Manifest:
        name = storable(self.source.name)
        manifest = new_manifest(BOARD_KIND, name, name, self.options.board_closeness, contents)
        return manifest.model_copy(update={"source_keys": self.source_keys, "places": self.places})


def _workers_caller(settings: Settings) -> Caller:
    """The hook hears of the batch, not of each study. Nobody typed the links, so a local one stays closed."""
    flags = {"allow_host": settings.allow_hosts, "offline": settings.offline or None, "cookies": settings.cookies}
    caller = current_caller()
    return replace(caller, flags={**caller.flags, **flags, "after_call": ""}, typed_the_source=False, agrees=None)


def _task(reference: Reference, job: Path, options: Options, fresh: bool, caller: Caller) -> Task:
    if options.kind == "product" and reference.kind != "product":  # a link or a file among the names
        options = replace(options, kind=None)
    return Task(reference.path or reference.source, reference.label, job, options, fresh, caller)


def _slug(reference: Reference) -> str:
    title = storable(reference.path.name) if reference.path else reference.label.split("://")[-1].removeprefix("www.")
    return slug_of(title, "reference")


def _is_whole(job: Path) -> bool:
    manifest = read_manifest(job)
    return manifest is not None and all((job / name).is_file() for name, _ in manifest.files)


def _write(value: Model, file: Path) -> None:
    file.write_text(value.model_dump_json(), encoding="utf-8")
