"""Measures a clip: its frames in one pass, with its sound alongside."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from ....analyzers.video.pacing import measure_beat_sync, measure_pacing
from ....briefs.models.base import Span
from ....briefs.models.brief import Findings
from ....briefs.models.video import Video
from ....briefs.phrasing import clock
from ....briefs.video.sheets import draw_pictures
from ...errors import InputError
from ...progress import Progress
from ...settings import Settings
from ..stages import StageLog
from .completeness import reading_faults
from .decode import FramePass
from .files import MediaFiles
from .pictures import measure_pictures
from .probe import Probe, probe
from .sound import SoundFindings, measure_sound

MAX_DURATION_S = 6 * 3600  # above any film or talk; a longer recording is studied in parts
_NOTICEABLE_OVERRUN_S = 1.0
_LARGEST_KEPT_BYTES = 30_000_000  # glibc's threshold rises no further than 32 MiB


def measure_video(
    files: MediaFiles,
    *,
    source: str,
    stages: Sequence[str],
    from_s: float | None,
    to_s: float | None,
    folder: Path,
    settings: Settings,
    progress: Progress,
) -> Findings:
    """Writes only under `folder`/pictures. Raises InputError for a file or a part that cannot be studied."""
    found = probe(files.picture)
    part_s = _part_length_s(files.title, found, from_s, to_s)
    log = StageLog()
    _keep_freed_memory()
    zero_s = found.picture.zero_s if found.picture else None
    listen = partial(
        measure_sound, files.sound, zero_s=zero_s, from_s=from_s, to_s=to_s, stages=stages, settings=settings
    )
    with _one_thread_each(), log.alongside("sound", lambda report: listen(progress=report), progress) as hearing:
        seen = _watch(files, found, stages, from_s, to_s, part_s, log, folder, progress)
        heard = hearing() or SoundFindings()

    video = seen or _sound_only(files.title, heard, from_s or 0.0, log)
    _hold_last_frame(video, heard.end_s, log)
    log.gaps += heard.gaps
    video.has_sound = heard.end_s is not None or any(gap.stage == "sound" for gap in log.gaps)
    video.speech, video.voice, video.beats, video.loudness = heard.speech, heard.voice, heard.beats, heard.loudness
    video.pacing = measure_pacing(video)
    video.cuts_on_beat = measure_beat_sync(video.transitions, video.beats.times_s)
    pictures = log.run("sheets", draw_pictures, video, folder) or []
    return Findings(
        kind="video",
        source=source,
        title=files.title,
        author=files.author,
        measured_at=datetime.now(UTC).replace(microsecond=0),
        stages=list(stages),
        gaps=log.gaps,
        notes=[*files.notes, *log.notes, *heard.notes],
        pictures=pictures,
        timings_s={**log.timings_s, **heard.timings_s},
        video=video,
    )


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """The stages fill the cores. On thumbnails, OpenCV's and BLAS's own threads only spin: a quarter of all CPU."""
    before = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with threadpool_limits(1, "blas"):
            yield
    finally:
        cv2.setNumThreads(before)


def _keep_freed_memory() -> None:
    """glibc hands large freed blocks back to the system until it has seen a larger one freed (see mallopt(3)).

    Fetching their pages anew for each block of frames was an eighth of all CPU time.
    """
    np.empty(_LARGEST_KEPT_BYTES, np.uint8)


def _part_length_s(title: str, found: Probe, from_s: float | None, to_s: float | None) -> float | None:
    end_s = min((end for end in (found.length_s, to_s) if end is not None), default=None)
    if from_s and found.length_is_stated and found.length_s is not None and from_s >= found.length_s:
        raise _past_the_end(title, found.length_s)
    if end_s is not None and end_s - (from_s or 0) > MAX_DURATION_S:
        raise _too_long(title)
    return None if end_s is None else end_s - (from_s or 0)


def _watch(
    files: MediaFiles,
    found: Probe,
    stages: Sequence[str],
    from_s: float | None,
    to_s: float | None,
    part_s: float | None,
    log: StageLog,
    folder: Path,
    progress: Progress,
) -> Video | None:
    if found.picture is None:
        return None
    frames = FramePass(files.picture, found.picture, from_s, to_s)
    shown_s = -1.0

    def reached(time_s: float) -> None:
        nonlocal shown_s
        done_s = time_s - (from_s or 0)
        if done_s > MAX_DURATION_S:
            raise _too_long(files.title)
        if done_s - shown_s >= 0.2:
            shown_s = done_s
            progress("frames", min(done_s, part_s or done_s), part_s)

    seen = measure_pictures(frames, stages, log, folder, reached)
    if seen is None and frames.reached_end:
        raise _past_the_end(files.title, float(frames.timeline.edges_s[-1]))
    if seen is None:
        raise InputError(f"No frame of {files.title} starts between --from and --to. Choose a longer part.")
    progress("frames", seen.duration_s, seen.duration_s)
    gaps, notes = reading_faults(frames, found)
    log.gaps += gaps
    log.notes += notes
    seen.starts_inside = seen.studied.start_s > 0
    seen.ends_inside = not frames.reached_end or (bool(gaps) and seen.studied.end_s < (found.length_s or 0) - 1)
    if found.picture.hdr:
        log.notes.append("The picture is HDR; its colours and keyframes are tone-mapped to sRGB.")
    return seen


def _hold_last_frame(video: Video, sound_end_s: float | None, log: StageLog) -> None:
    """Sound may outlast the picture, as with a cover picture and a song. Players then keep the last frame up."""
    if sound_end_s is None or video.ends_inside or sound_end_s < video.studied.end_s + _NOTICEABLE_OVERRUN_S:
        return
    log.notes.append(f"The picture ends at {clock(video.studied.end_s)}; its last frame is held until the sound does.")
    for span in (video.studied, *video.shots[-1:]):
        span.end_s = round(sound_end_s, 4)
    video.duration_s = round(video.studied.duration_s, 4)


def _sound_only(title: str, heard: SoundFindings, from_s: float, log: StageLog) -> Video:
    if heard.end_s is None or heard.end_s <= from_s:
        part = f" after {clock(from_s)}" if from_s else ""
        raise InputError(f"{title} has no picture, and no sound that can be read{part}. Check that it plays.")
    log.notes.append("The file has sound only, so nothing about the picture was measured.")
    studied = Span(start_s=from_s, end_s=heard.end_s)
    return Video(width=0, height=0, frames=0, fps=0, duration_s=studied.duration_s, studied=studied)


def _past_the_end(title: str, end_s: float) -> InputError:
    return InputError(
        f"--from is past the last frame of {title}, which ends at {clock(end_s)}. Choose an earlier time."
    )


def _too_long(title: str) -> InputError:
    hours = MAX_DURATION_S // 3600
    return InputError(f"{title} is longer than the limit of {hours} hours. Study a part with --from and --to.")
