import multiprocessing
import os
import subprocess
import sys

import numpy as np
import psutil
import pytest
from refstudy.analyzers.video.cuts import CutsAnalyser
from refstudy.analyzers.video.frame import ArrayFrame, Miniature, Timeline
from refstudy.pipeline import RefstudyError
from refstudy.pipeline.ingest.watcher_process import watcher_process

CUTS, SCREEN = "analyzers.video.cuts:CutsAnalyser", "analyzers.video.screen.watcher:ScreenWatcher"
PICTURES = np.random.default_rng(0).integers(0, 255, (2, 9, 16, 3), np.uint8)
FRAMES = [Miniature(ArrayFrame(at, at / 25, PICTURES[at // 30], (256, 144))) for at in range(60)]
TIMELINE = Timeline.steady(len(FRAMES), 25)


def edits_apart():
    with watcher_process() as process:
        process.make([CUTS])
        process.feed(FRAMES[:7])
        process.feed(FRAMES[7:])
        return process.finish(CUTS, TIMELINE)[0]


def hosts(parent=None):
    children = psutil.Process(parent).children()
    return [child for child in children if child.status() != "zombie" and "watcher_host" in " ".join(child.cmdline())]


def test_it_finds_what_one_process_finds_and_is_kept_for_the_next_study():
    here = CutsAnalyser()
    for frame in FRAMES:
        here.feed(frame)
    first, kept = edits_apart(), hosts()
    assert [join.first_frame for join in first.transitions] == [30]
    assert first == edits_apart() == here.finish(TIMELINE)
    assert hosts() == kept


def test_a_watcher_that_fails_costs_no_other_its_result():
    with watcher_process() as process:
        process.make([SCREEN, "analyzers.video.cuts:Missing", CUTS])
        process.feed(FRAMES)
        with pytest.raises(AttributeError, match="Missing"):
            process.finish("analyzers.video.cuts:Missing")
        with pytest.raises(TypeError, match="window"):
            process.finish(SCREEN)
        assert process.finish(CUTS, TIMELINE)[0].transitions


def test_a_failure_while_being_fed_is_raised_at_the_end():
    with watcher_process() as process:
        process.make([CUTS])
        process.feed([None, *FRAMES])
        with pytest.raises(TypeError):
            process.finish(CUTS, TIMELINE)


def kill_hosts():
    for host in hosts():
        host.kill()
        os.waitid(os.P_PID, host.pid, os.WEXITED | os.WNOWAIT)


@pytest.mark.skipif(not hasattr(os, "waitid"), reason="it waits for a child without reaping it")
def test_one_that_is_killed_is_named_and_replaced():
    edits_apart()
    with pytest.raises(RefstudyError, match="measures frames was ended"), watcher_process() as process:
        kill_hosts()
        process.make([CUTS])
        process.finish(CUTS, TIMELINE)
    assert edits_apart().transitions
    kill_hosts()
    assert edits_apart().transitions


def has_a_host_of_its_own():
    sys.exit(not (edits_apart().transitions and hosts()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_program_does_not_share_its_parent_s():
    edits_apart()
    child = multiprocessing.get_context("fork").Process(target=has_a_host_of_its_own)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert edits_apart().transitions


def test_it_ends_with_a_parent_that_is_killed():
    program = (
        "from refstudy.pipeline.ingest.watcher_process import WatcherProcess; own = WatcherProcess(); print(); input()"
    )
    with subprocess.Popen([sys.executable, "-uc", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        (host,) = hosts(parent.pid)
        parent.kill()
    _, alive = psutil.wait_procs([host], 2)
    assert all(each.status() == "zombie" for each in psutil.wait_procs(alive, 3)[1])
