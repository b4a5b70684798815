import inspect
import itertools
import pkgutil
import threading
from typing import Annotated

import pytest
from pydantic import AfterValidator
from refstudy.briefs.models.base import Model
from refstudy.pipeline import RefstudyError, study_reference
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.ingest import stages
from refstudy.pipeline.ingest.stages import Stage, StageRunner
from refstudy.pipeline.ingest.video.table import STAGES

from fixtures.batches import write_picture
from fixtures.sound import beat_track, sound_file


class Block(Model):
    total: int = 0
    double: int = 0


class Adder:
    def __init__(self):
        self.total = 0

    def feed(self, number):
        self.total += 12 // number

    def finish(self):
        return self.total


FUNCTIONS = {
    "count": lambda numbers, feed: [feed("here", [number]) for number in numbers] and None,
    "add": Adder,
    "double": lambda total: (2 * total, ["Doubled."]),
    "fail": lambda: 1 / 0,
    "report": lambda progress: progress("a", 0, 1),
    "endless": lambda progress: any(progress("a", n, None) for n in itertools.count()),
}


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr(stages, "_imported", lambda stage: FUNCTIONS[stage.runs])

    def run(*table, asked=(), progress=no_progress, **captured):
        runner, block = StageRunner(asked, progress), Block()
        runner.run(table, block, **captured)
        return block, runner

    return run


@pytest.mark.parametrize(("numbers", "total", "failed"), [([1, 2], 18, []), ([1, 0, 0], 0, ["sum"])])
def test_stages_fill_their_fields_and_a_watcher_that_fails_is_one_gap(run, numbers, total, failed):
    block, runner = run(
        Stage("read", "count", "numbers feed"),
        Stage("sum", "add", fills="total", watches="here"),
        Stage("double", "double", "total", "double notes"),
        numbers=numbers,
    )
    assert (block.total, block.double, runner.notes) == (total, 2 * total, ["Doubled."])
    assert [gap.stage for gap in runner.gaps] == failed
    assert set(runner.timings_s) == {"read", "sum", "double"}


def test_a_stage_is_skipped_when_it_is_not_asked_for_or_lacks_what_it_needs(run):
    _, runner = run(
        Stage("first", "fail", fills="half", thread="side"),
        Stage("second", "double", "half", "double notes"),
        Stage("third", "fail", asked_by="words"),
        asked=["shots"],
    )
    assert [gap.stage for gap in runner.gaps] == list(runner.timings_s) == ["first"]


@pytest.mark.parametrize("thread", ["", "side"])
def test_cancelling_from_progress_is_not_a_gap(run, thread):
    def cancel(*_):
        raise LookupError("stop")

    with pytest.raises(LookupError):
        run(Stage("sound", "report", "progress", thread=thread), progress=cancel)


def test_a_vital_stage_ends_the_study_and_stops_an_endless_one(run):
    with pytest.raises(RefstudyError, match="without the decode stage"):
        run(Stage("decode", "fail", is_vital=True), Stage("sound", "endless", "progress", thread="side"))


def test_a_failure_in_beats_costs_no_other_finding(tmp_path, monkeypatch):
    monkeypatch.setattr("refstudy.analyzers.sound.beats.find_beats", lambda *_: 1 / 0)
    brief = study_reference(sound_file(tmp_path / "a.wav", beat_track(6, 120, 16_000), 16_000), only="beats")
    assert [gap.stage for gap in brief.gaps] == ["beats"]
    assert brief.video.loudness


@pytest.mark.parametrize("stage", STAGES, ids=lambda stage: stage.runs)
def test_each_stage_takes_what_it_needs(stage):
    runs = pkgutil.resolve_name(f"refstudy.{stage.runs}")
    needs = ["self"] * bool(stage.watches) + stage.needs.split()
    assert len(inspect.signature(runs.finish if stage.watches else runs).parameters) == len(needs)


def test_a_stage_waits_for_the_aside_whose_result_it_needs_and_no_other_does(run, monkeypatch):
    has_gone_on = threading.Event()
    monkeypatch.setitem(FUNCTIONS, "slow", lambda: 21 * has_gone_on.wait(10))
    monkeypatch.setitem(FUNCTIONS, "go on", has_gone_on.set)
    block, _ = run(
        Stage("sum", "slow", fills="total", is_aside=True),
        Stage("other", "go on"),
        Stage("double", "double", "total", "double notes"),
    )
    assert block.double == 42


def test_fields_that_are_filled_at_once_are_both_kept(monkeypatch):
    is_validating, is_other_filled = threading.Event(), threading.Event()

    def slowly(value):
        is_validating.set()
        is_other_filled.wait(0.2)
        return value

    class Slow(Block):
        total: Annotated[int, AfterValidator(slowly)] = 0

    functions = {"first": lambda: 1, "second": lambda: 2 * is_validating.wait(10), "third": is_other_filled.set}
    monkeypatch.setattr(stages, "_imported", lambda stage: functions[stage.runs])
    table = Stage("a", "first", fills="total", is_aside=True), Stage("b", "second", fills="double"), Stage("c", "third")
    StageRunner((), no_progress).run(table, block := Slow())
    assert (block.total, block.double) == (1, 2)


def test_a_picture_without_the_model_has_one_gap_that_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("REFSTUDY_MODELS_DIR", str(tmp_path / "none"))
    (gap,) = study_reference(write_picture(tmp_path, 1), only="content", offline=True).gaps
    assert (gap.stage, "has not been downloaded" in gap.reason) == ("content", True)
