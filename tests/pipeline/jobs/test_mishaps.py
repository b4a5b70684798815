"""Whatever stops a study, its folder holds the earlier job or the new one, and nothing else is left."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest
from refstudy.pipeline import study_batch
from refstudy.pipeline.cli import main
from refstudy.pipeline.cli.interrupts import stopping_on_signals
from refstudy.pipeline.jobs.manifest import MANIFEST_NAME, digest_files, read_manifest

from fixtures.batches import write_clip, write_picture, write_repo, write_site
from fixtures.mishaps import fill_the_disk, struck
from fixtures.servers import Reply, serve

KINDS = {
    "video": (write_clip, "--only=palette", 4),
    "picture": (write_picture, "--only=palette", 6),
    "repo": (write_repo, "--offline", 12),
    "site": (write_site, "--pages=1", 1),
}
MISHAPS = [
    (fill_the_disk, 1, "The disk is full"),
    (partial(signal.raise_signal, signal.SIGINT), 130, "Stopped."),
    (partial(signal.raise_signal, signal.SIGTERM), 143, "Stopped."),
]
EVERY_STEP = bool(os.environ.get("EVERY_STEP"))  # takes some minutes


@pytest.fixture(autouse=True)
def scratch(monkeypatch):
    """Not under `tmp_path`, which is too long for a browser's socket."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore Ctrl-C
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield Path(folder)
    signal.signal(signal.SIGINT, before)


def held_by(job):
    """The closeness of a job that is whole, or None if there is no folder."""
    if not job.exists():
        return None
    manifest = read_manifest(job)
    assert manifest.files == [each for each in digest_files(job) if each[0] != MANIFEST_NAME]
    assert f"**{manifest.closeness}**" in (job / "brief.md").read_text(encoding="utf-8")
    return manifest.closeness


def litter(scratch, *folders):
    entries = [entry for folder in folders for entry in folder.glob("measurements/*")]
    unfinished = [entry for entry in entries if not (entry / "whole").exists()]
    return [*scratch.iterdir(), *unfinished, *(path for folder in folders for path in folder.rglob("*partial*"))]


def watcher_hosts(processes):
    """One is kept for the next study."""
    return set([each for each in processes if "watcher_host" in " ".join(each.cmdline())][:1])


def children():
    found = set()
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found |= {child} if child.status() != psutil.STATUS_ZOMBIE else set()
    return found


@pytest.mark.parametrize("kind", KINDS)
def test_a_signal_or_a_full_disk_at_any_step_loses_and_leaves_nothing(kind, tmp_path, home, scratch, capsys):
    write, option, points = KINDS[kind]
    job, earlier, others = tmp_path / "job", tmp_path / "earlier", children()
    study = ["study", str(write(tmp_path, 1)), option, "--fresh"]
    with struck(-1, fill_the_disk) as steps:
        assert main([*study, "--closeness=inspired", f"--out={earlier}"]) == 0
    count = next(steps)
    cases = [(step, mishap, replaces) for step in range(2 * count) for replaces in (0, 1) for mishap in MISHAPS]
    spread = [cases[6 * (count * (2 * at + 1) // (2 * points)) + (at + 4) % 6] for at in range(points)]
    for step, (strike, code, message), replaces in cases if EVERY_STEP else spread:
        shutil.rmtree(job, ignore_errors=True)
        if replaces:
            shutil.copytree(earlier, job)
        capsys.readouterr()
        with struck(step, strike):
            ended = main([*study, f"--out={job}"])
        said, before = capsys.readouterr().err, "inspired" if replaces else None
        if ended == 0:  # the step was one that can be done without
            assert held_by(job) == "close"
        else:
            assert (ended, said.count("\n"), message in said) == (code, 1, True), (step, said)
            assert held_by(job) in ((before,) if code == 1 else (before, "close")), step
        left = children() - others
        assert (litter(scratch, tmp_path, home), left - watcher_hosts(left)) == ([], set()), step


@pytest.mark.parametrize("step", [4, 14, 24])
def test_the_next_study_clears_up_after_a_kill(step, tmp_path, home, scratch):
    job = tmp_path / "job"
    study = ["study", str(write_picture(tmp_path, 1)), "--only=palette", f"--out={job}"]
    main([*study, "--closeness=inspired"])
    before = digest_files(job)
    command = [sys.executable, "-m", "fixtures.mishaps", str(step), *study, "--fresh"]
    assert subprocess.run(command, cwd=Path(__file__).parents[3]).returncode != 0
    assert {name for name, _ in before} <= {name for name, _ in digest_files(job)}
    assert main(study) == 0
    assert (held_by(job), litter(scratch, tmp_path, home)) == ("close", [])


def test_a_signal_that_comes_twice_does_not_cut_the_clearing_up_short():
    done = []
    with pytest.raises(KeyboardInterrupt), stopping_on_signals():
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            signal.raise_signal(signal.SIGINT)
            done.append("cleared up")
    assert done


def test_a_stopped_batch_leaves_nothing_of_the_study_under_way(tmp_path, home, scratch):
    asked, stopped = threading.Event(), threading.Event()

    def stop(task, done, total):
        if asked.is_set():
            assert litter(scratch, home)
            raise KeyboardInterrupt

    with serve({"*": lambda request: (asked.set(), stopped.wait(300), Reply(status=404))[2]}) as server:
        (links := tmp_path / "links.txt").write_text(server.url("/clip.mp4"))
        with pytest.raises(KeyboardInterrupt):
            study_batch(links, allow_host=f"127.0.0.1:{server.port}", progress=stop)
        stopped.set()
    assert [*litter(scratch, home), *home.glob("batches/*/scratch"), *home.glob("cache/downloads/*/")] == []


def test_two_commands_can_write_one_folder_at_once(tmp_path, home, scratch):
    study = [sys.executable, "-m", "refstudy.pipeline.cli", "study", write_repo(tmp_path, 1), "--out", tmp_path / "job"]
    with ThreadPoolExecutor() as pool:
        ended = pool.map(lambda closeness: subprocess.call([*study, "--closeness", closeness]), ["close", "faithful"])
    assert (list(ended), litter(scratch, tmp_path, home)) == ([0, 0], [])
    assert held_by(tmp_path / "job") in ("close", "faithful")
