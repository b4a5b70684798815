"""`Stage`, the record of one step of a study, and the one runner that times, threads and reports them all."""

import pkgutil
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal

from ...briefs.models.base import Model
from ...briefs.models.brief import Findings, Gap, Picture
from ..core.errors import InputError, RefstudyError
from ..core.progress import Progress
from ..core.threads import started
from ..net.urls import public_text
from .watcher_process import WatcherProcess, WatchersLostError, watcher_process


@dataclass(frozen=True)
class Stage:
    """One step of a study. Lists of names are written with spaces between them."""

    name: str
    """What timings and gaps call it. Several steps may share one."""
    runs: str
    """A function, as `module:name` within refstudy. It is imported only if the stage runs."""
    needs: str = ""
    """Its arguments: fields of the kind's block, or what capture or an earlier stage gave.

    It is skipped if one was never given, unless that name ends in `?` and so may be None.
    """
    fills: str = ""
    """Where its result goes, or each part of a tuple. A result of None fills nothing.

    A field of the block is set, and `shots.look` takes a value for each of `shots`. `notes`, `gaps` and `pictures`
    are added to the brief's. Any other name is kept for later stages.
    """
    asked_by: str = ""
    """The names for `--only` that turn it on. It belongs to the first, which the others thus cover.

    With none, it always runs.
    """
    watches: Literal["", "here", "apart"] = ""
    """`runs` is a class: it is given each item that is passed to `feed` for that place, and `finish` is the function.

    Apart is in a second process, so what it is given and what it gives are pickled.
    """
    thread: str = ""
    """Such stages run in order on this thread from the start. Those below them in the table wait for it."""
    is_aside: bool = False
    """Later stages go on while it runs, up to the first that needs what it fills."""
    task: str = ""
    """What progress shows as it starts."""
    is_vital: bool = False
    """Its failure ends the study, since a brief without it would mislead."""


class PastLimitError(InputError):
    """The source is too large. That ends the study, whichever stage finds it out."""


class _Stopped(BaseException):
    """Ends a stage that was cancelled. It is no Exception, so nothing on the way takes it for a failure."""


@dataclass
class _Report:
    notes: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)


class StageRunner(_Report):
    """Runs the stages of one study. Each is timed, and one that fails costs only its own findings."""

    def __init__(self, asked: Collection[str], progress: Progress) -> None:
        super().__init__()
        self.asked, self._progress = asked, progress
        self.timings_s: dict[str, float] = defaultdict(float)

    def run(self, stages: Sequence[Stage], block: Model, **captured: Any) -> dict[str, Any]:
        """Fills `block`, and returns the other values that were given.

        Besides `captured`, a stage may need `block`, `asked`, `progress`, `feed`, or `gaps`: those of the stages above.
        """
        run = _TableRun(self, _wanted(stages, self.asked), block, captured, self._progress)
        try:
            run.all()
        except _Stopped as stopped:
            raise stopped.__cause__ or stopped from None
        for report in run.reports.values():  # in the table's order, whichever thread was first
            self.notes += report.notes
            self.gaps += [gap for gap in report.gaps if gap not in self.gaps]
            self.pictures += report.pictures
        return run.values

    @contextmanager
    def step(self, name: str, *, is_vital: bool = False, gaps: list[Gap] | None = None) -> Iterator[None]:
        """Times a block, and turns its failure into a gap. For capture, whose steps wait on the outside world."""
        started_s = time.perf_counter()
        try:
            yield
        except (OSError, MemoryError, PastLimitError, WatchersLostError):
            raise  # no fault of this stage: the others would meet it too
        except Exception as error:
            if is_vital and isinstance(error, RefstudyError):
                raise
            reason = f"It failed ({public_text(f'{type(error).__name__}: {error}')}). Run `refstudy doctor`."
            if is_vital:
                raise RefstudyError(f"No brief can be written without the {name} stage. {reason}") from error
            (self.gaps if gaps is None else gaps).append(Gap(stage=name, reason=reason))
        finally:
            self.timings_s[name] += time.perf_counter() - started_s

    def findings(self, **fields: Any) -> Findings:
        """With the kind, source, title and block in `fields`."""
        return Findings(
            measured_at=datetime.now(UTC).replace(microsecond=0),
            stages=list(self.asked),
            gaps=self.gaps,
            notes=list(dict.fromkeys(self.notes)),
            pictures=self.pictures,
            timings_s=dict(self.timings_s),
            **fields,
        )


def _wanted(stages: Sequence[Stage], asked: Collection[str]) -> list[Stage]:
    return [stage for stage in stages if not stage.asked_by or set(stage.asked_by.split()) & set(asked)]


def _apart(stages: Sequence[Stage]) -> list[str]:
    return [stage.runs for stage in stages if stage.watches == "apart"]


def start_watchers(stages: Sequence[Stage], asked: Collection[str]) -> None:
    """Has the second process do its imports while this one does its own."""
    if classes := _apart(_wanted(stages, asked)):
        with watcher_process() as process:
            process.make(classes)


class _TableRun:
    def __init__(
        self, runner: StageRunner, stages: list[Stage], block: Model, captured: dict[str, Any], progress: Progress
    ) -> None:
        self._runner, self._stages, self._block, self._progress = runner, stages, block, progress
        self.values = captured | {"block": block, "asked": runner.asked, "progress": self._report}
        self.reports = {stage: _Report() for stage in stages}
        self._watchers: dict[Stage, Any] | None = None
        self._process: WatcherProcess | None = None
        self._held, self._is_over, self._filling = ExitStack(), threading.Event(), threading.Lock()

    def all(self) -> None:
        with self._held:
            threads: dict[str | Stage, Future[None]] = {}
            try:
                for name in dict.fromkeys(stage.thread for stage in self._stages if stage.thread):
                    threads[name] = started(lambda name=name: self._all_on(name))
                for stage in self._stages:
                    for aside, thread in threads.items():
                        if isinstance(aside, Stage) and not stage.thread and self._feeds_into(aside, stage):
                            thread.result()
                    if stage.thread:
                        threads[stage.thread].result()
                    elif stage.is_aside:
                        threads[stage] = started(lambda stage=stage: self._one(stage))
                    else:
                        self._one(stage)
                for thread in threads.values():
                    thread.result()
            finally:
                self._is_over.set()
                for thread in threads.values():
                    thread.exception()  # waits, so that none outlives the files that it reads

    def _feeds_into(self, earlier: Stage, later: Stage) -> bool:
        filled = {name.partition(".")[0] for name in earlier.fills.split()}
        filled |= {"block"} if filled & type(self._block).model_fields.keys() else set()
        return any(name.rstrip("?") in filled for name in later.needs.split())

    def _all_on(self, thread: str) -> None:
        for stage in self._stages:
            if stage.thread == thread and not self._is_over.is_set():
                self._one(stage)

    def _one(self, stage: Stage) -> None:
        names = stage.needs.split()
        values = self.values | {"feed": partial(self._feed, stage), "gaps": self._gaps_above(stage)}
        values = dict(self._block) | values
        if any(name not in values for name in names if name[-1] != "?"):
            return
        if stage.watches and not (self._process if stage.watches == "apart" else stage in (self._watchers or {})):
            return
        if stage.task:
            self._report(stage.task, 0, None)
        with self._step(stage):
            result = self._result(stage, [values.get(name.rstrip("?")) for name in names])
            if result is not None and (fills := stage.fills.split()):
                for name, value in zip(fills, result if len(fills) > 1 else [result], strict=True):
                    self._fill(name, value, self.reports[stage])

    def _result(self, stage: Stage, arguments: list[Any]) -> Any:
        if stage.watches == "apart" and self._process:
            result, fed_s = self._process.finish(stage.runs, *arguments)
            self._runner.timings_s[stage.name] += fed_s
            return result
        return ((self._watchers or {})[stage].finish if stage.watches else _imported(stage))(*arguments)

    def _fill(self, name: str, value: Any, report: _Report) -> None:
        holders, _, own = name.rpartition(".")
        if name in vars(report):
            vars(report)[name] += value
        elif holders:
            for holder, each in zip(getattr(self._block, holders), value, strict=True):
                setattr(holder, own, each)
        elif name in type(self._block).model_fields:
            with self._filling:  # pydantic replaces all of the block's fields, and would lose another thread's
                self._block.__pydantic_validator__.validate_assignment(self._block, name, value)  # which rounds
        else:
            self.values[name] = value

    def _feed(self, feeder: Stage, place: str, items: Sequence[object]) -> None:
        started_s = time.perf_counter()
        if self._watchers is None:
            self._watchers = self._made_watchers()
        if place == "apart" and self._process:
            self._process.feed(items)
        for stage in list(self._watchers) if place == "here" else ():
            watcher = self._watchers.pop(stage)
            with self._step(stage):
                for item in items:
                    watcher.feed(item)
                self._watchers[stage] = watcher  # unless it failed
        self._runner.timings_s[feeder.name] -= time.perf_counter() - started_s

    def _made_watchers(self) -> dict[Stage, Any]:
        """Gives those that watch here."""
        if classes := _apart(self._stages):
            self._process = self._held.enter_context(watcher_process())
            self._process.make(classes)
        watchers = {}
        for stage in reversed(self._stages):  # later ones load larger models, and do so while the rest start
            if stage.watches == "here":
                with self._step(stage):
                    watcher = watchers[stage] = _imported(stage)()
                    if hasattr(watcher, "close"):
                        self._held.enter_context(closing(watcher))
        return watchers

    def _step(self, stage: Stage) -> Any:
        return self._runner.step(stage.name, is_vital=stage.is_vital, gaps=self.reports[stage].gaps)

    def _gaps_above(self, stage: Stage) -> list[Gap]:
        return [gap for above in self._stages[: self._stages.index(stage)] for gap in self.reports[above].gaps]

    def _report(self, task: str, done: float, total: float | None) -> None:
        if self._is_over.is_set():
            raise _Stopped
        try:
            self._progress(task, done, total)
        except Exception as cancellation:
            raise _Stopped from cancellation


def _imported(stage: Stage) -> Callable[..., Any]:
    return pkgutil.resolve_name(f"refstudy.{stage.runs}")
