"""Takes frames on the decoding thread, reads them on a second, and measures how their lines are set on a third."""

from collections.abc import Sequence
from functools import partial

from ....briefs.models.video import Shot
from ..frame import Frame, Timeline
from ..worker import Worker
from .findings import WordsFindings, gather_findings
from .track import Measurement, Sighting
from .tracker import Tracker
from .views import Glimpse

LOOK_EVERY_S = 0.235
"""Often enough to meet a title that lasts 0.3 s. Looking is cheap; reading happens only where something is new."""
QUEUED_PIXELS = 50_000_000
"""Frames that may wait for the worker: 24 at 1080p, which is six seconds of video."""
_QUEUED_LOOKS = 4  # each holds its frame, and pictures made from it


class WordsReader:
    """Feed every frame in order, then `finish`; always `close`. The result does not depend on thread timing."""

    def __init__(self) -> None:
        self._tracker = Tracker(self._measure_later)
        self._worker, self._measurer = Worker("words"), Worker("settings")
        self._latest: Frame | None = None
        self._look: Frame | None = None
        self._glimpses: list[Glimpse] = []
        """The frame to look at, and those after it."""

    def feed(self, frame: Frame) -> None:
        self._place_latest(frame.time_s)
        self._latest = frame

    def finish(self, timeline: Timeline, shots: Sequence[Shot] = ()) -> WordsFindings:
        sightings = self.sightings(timeline)
        if not self._latest:
            return WordsFindings([], [], [])
        return gather_findings(sightings, timeline, (self._latest.width, self._latest.height), shots)

    def sightings(self, timeline: Timeline) -> list[Sighting]:
        """In place of `finish`: the lines as they were tracked."""
        self._place_latest(float(timeline.edges_s[-1]))
        self._send()
        self._worker.wait()
        sightings = self._tracker.finish()
        self._measurer.wait()
        return sightings

    def close(self) -> None:
        self._worker.close()
        self._measurer.close()

    def _measure_later(self, measurements: list[Measurement]) -> None:
        def measure() -> None:
            for measurement in measurements:
                measurement()

        if measurements:
            self._measurer.send(measure, _QUEUED_LOOKS)

    def _place_latest(self, until_s: float) -> None:
        # A frame waits for the next, because at a variable rate one frame can stay up for seconds.
        frame = self._latest
        if frame is None:
            return
        if self._look is None or max(frame.time_s - self._look.time_s, until_s - frame.time_s) >= LOOK_EVERY_S:
            self._send()
            self._look = frame
        self._glimpses.append(Glimpse(frame.time_s, frame.luma))

    def _send(self) -> None:
        if self._look is None:
            return
        room = max(2, QUEUED_PIXELS // (self._look.width * self._look.height))
        self._worker.send(partial(self._tracker.look, self._look, self._glimpses), min(room, 100))
        self._look, self._glimpses = None, []
