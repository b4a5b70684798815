"""The sound stage: speech, beats and loudness from one decoding of the track."""

import math
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from time import perf_counter
from typing import IO

import av
from av.container import InputContainer
from av.stream import Disposition

from ....analyzers.sound.track import Track
from ....briefs.models.brief import Gap
from ....briefs.models.sound import Beats, Loudness, SpeechLine, Voice
from ...progress import Progress
from ...settings import Settings
from .container import open_media, picture_stream, states_length
from .limits import MAX_DURATION_S
from .probe import probe
from .sound_decode import SoundPass
from .sound_mixdown import Mixdown

_SILENT_PEAK = 10 ** (-66 / 20)  # a codec's noise and dither stay below this
_NOTICEABLE_LOSS_S = 0.2  # sound files often start or end with a partial packet
_CUT_SHORT_S = 1.0
_UNDECODABLE = Gap(stage="sound", reason="The sound cannot be decoded. Export it again as AAC, Opus or PCM.")


@dataclass
class SoundFindings:
    speech: list[SpeechLine] = field(default_factory=list)
    voice: Voice | None = None
    beats: Beats = field(default_factory=Beats)
    loudness: Loudness | None = None
    end_s: float | None = None
    """Where the sound that was read ends; None when there is no track."""
    is_silent: bool = False
    """Screen recorders and editors often write a track with nothing on it."""
    notes: list[str] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    timings_s: dict[str, float] = field(default_factory=dict)


def measure_sound(
    path: Path,
    *,
    zero_s: float | None,
    from_s: float | None,
    to_s: float | None,
    stages: Collection[str],
    settings: Settings,
    progress: Progress,
) -> SoundFindings:
    """Times are seconds from `zero_s`, the container time of the first video frame (None: of the first sample)."""
    found = SoundFindings()
    start_s = from_s or 0.0
    with ExitStack() as spools:
        with _timed(found, "sound"):
            reader = _Reader(path, zero_s, start_s, math.inf if to_s is None else to_s, stages, progress)
            track = reader.first_audible_track(found, spools)
        if track is not None and "beats" in stages:
            with _timed(found, "beats"):
                from ....analyzers.sound.beats import find_beats

                found.beats = find_beats(track, start_s, lambda done, total: progress("Finding beats", done, total))
        if track is not None and "speech" in stages:
            with _timed(found, "speech"):
                from .sound_speech import hear_speech

                found.speech, found.voice = hear_speech(track, start_s, settings, progress, found.notes, found.gaps)
    return found


@dataclass(frozen=True)
class _Reader:
    path: Path
    zero_s: float | None
    from_s: float
    to_s: float
    stages: Collection[str]
    progress: Progress

    def first_audible_track(self, found: SoundFindings, spools: ExitStack) -> Track | None:
        """None when there is nothing to analyse; `found` then says why."""
        with open_media(self.path) as container:
            count = len(container.streams.audio)
            numbers = _by_preference(container)
            is_heard = bool({"speech", "beats"} & set(self.stages))
            if numbers and (not is_heard or self._may_be_too_long(container)):
                skimmed = self._pass(container, numbers[0])
                skimmed.skim()
                found.end_s = skimmed.end_s
        if not is_heard:
            return None
        if not count:
            found.notes.append("There is no sound track.")
            return None
        for number in numbers:
            track = self._read(number, found, spools.enter_context(TemporaryFile()))  # noqa: SIM115
            if track is not None:
                if count > 1:
                    found.notes.append(f"There are {count} sound tracks; number {number + 1} was studied.")
                return track
        if not numbers:
            found.gaps.append(_UNDECODABLE)
        if not found.gaps:
            found.is_silent = True
            whole = self.from_s == 0 and self.to_s == math.inf
            found.notes.append("The sound track is silent." if whole else "The part that was studied is silent.")
        return None

    def _may_be_too_long(self, container: InputContainer) -> bool:
        stated_s = container.duration / av.time_base if container.duration and states_length(container) else math.inf
        return min(stated_s, self.to_s) - self.from_s > MAX_DURATION_S

    def _read(self, number: int, found: SoundFindings, spool: IO[bytes]) -> Track | None:
        """None for a silent track."""
        meter = None
        if "beats" in self.stages:
            from ....analyzers.sound.loudness import LoudnessMeter

            meter = LoudnessMeter()
        mixdown, peak = Mixdown(spool), 0.0
        with open_media(self.path) as container:
            sound = self._pass(container, number)
            for block in sound.blocks():
                peak = max(peak, float(block.samples.max()), -float(block.samples.min()))
                mixdown.add(block)
                if meter:
                    meter.add(block)
            alone = picture_stream(container) is None
        if sound.end_s is None:
            if sound.broken.total_s or sound.stopped:
                found.gaps.append(_UNDECODABLE)
            return None
        found.end_s = sound.end_s
        self._report_losses(sound, sound.end_s, alone, found)
        if peak < _SILENT_PEAK:
            return None
        found.loudness = meter.finish(self.from_s, peak) if meter else None
        return mixdown.finish()

    def _pass(self, container: InputContainer, number: int) -> SoundPass:
        total_s = min(self.to_s, container.duration / av.time_base if container.duration else math.inf)

        def on_time(time_s: float) -> None:
            self.progress("Reading the sound", max(0.0, min(time_s, total_s)), total_s if total_s < math.inf else None)

        stream = container.streams.audio[number]
        return SoundPass(container, stream, zero_s=self.zero_s, from_s=self.from_s, to_s=self.to_s, on_time=on_time)

    def _report_losses(self, sound: SoundPass, end_s: float, alone: bool, found: SoundFindings) -> None:
        faults = []
        if sound.broken.total_s > _NOTICEABLE_LOSS_S:
            lost_s = max(sound.broken.total_s, sound.holes.total_s)
            faults.append(f"is damaged from {sound.broken.first_s:.1f} s, and about {lost_s:.1f} s of it is lost")
        elif sound.holes.total_s > _NOTICEABLE_LOSS_S:
            found.notes.append(
                f"The sound track has holes from {sound.holes.first_s:.1f} s on, {sound.holes.total_s:.1f} s in all; "
                "they count as silence."
            )
        # Beside a picture, the pass over the frames is what notices a file that is cut short.
        header = probe(self.path) if alone else None
        stated_s = header.length_s if header and header.length_is_stated else None
        if sound.stopped or (stated_s and end_s < min(stated_s, self.to_s) - _CUT_SHORT_S):
            faults.append(f"breaks off at {end_s:.1f} s" + (f" of {stated_s:.1f} s" if stated_s else ""))
        found.gaps += [
            Gap(stage="sound", reason=f"The sound {fault}. Download or export it again.") for fault in faults
        ]


def _by_preference(container: InputContainer) -> list[int]:
    """The tracks that have a decoder, starting with the one that a player would choose."""
    streams = container.streams.audio
    usable = [number for number, stream in enumerate(streams) if stream.codec_context is not None]
    return sorted(usable, key=lambda number: not streams[number].disposition & Disposition.default)


@contextmanager
def _timed(found: SoundFindings, stage: str) -> Iterator[None]:
    started_s = perf_counter()
    yield
    found.timings_s[stage] = perf_counter() - started_s
