"""Measures a clip: its frames in one pass, with its sound alongside."""

from . import bundled as bundled  # isort: skip

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

import cv2
from threadpoolctl import threadpool_limits

from ....briefs.models.base import Span
from ....briefs.models.brief import Findings, Gap
from ....briefs.models.video import Video
from ....briefs.phrasing import clock
from ....briefs.write import prepare_brief
from ...core.errors import InputError
from ...core.settings import Settings
from ...core.threads import shared, started
from ...core.typed_paths import storable
from ..request import StudyRequest
from ..stages import StageRunner
from .clip import Clip
from .files import MediaFiles
from .sound import Sound
from .table import STAGES

_NOTICEABLE_OVERRUN_S = 1.0


def measure_video(request: StudyRequest, folder: Path) -> Findings:
    """Writes only under `folder`/pictures. Raises InputError for a file or a part that cannot be studied."""
    with captured(request) as clip:
        return measure_captured(clip, request, folder)


def measure_captured(clip: Clip, request: StudyRequest, folder: Path) -> Findings:
    runner = StageRunner(request.scope.stages, request.progress)
    runner.notes += clip.files.notes
    video = measure_clip(clip, runner, folder, request.settings)
    source, files = request.source.label, clip.files
    return runner.findings(kind="video", source=source, title=files.title, author=files.author, video=video)


def measure_clip(clip: Clip, runner: StageRunner, folder: Path, settings: Settings) -> Video:
    """Runs the stages that `runner` was asked for."""
    video = Video(width=0, height=0, frames=0, fps=0, duration_s=0, studied=Span(start_s=0, end_s=0))
    with _one_thread_each(), ExitStack() as spools:
        runner.run(STAGES, video, clip=clip, folder=folder, settings=settings, spools=spools)
    return video


@contextmanager
def captured(request: StudyRequest) -> Iterator[Clip]:
    location, scope = request.source.location, request.scope
    if isinstance(location, Path):
        name = storable(location.name)
        yield Clip.opened(MediaFiles(location, location, title=name), name, scope.from_s, scope.to_s)
        return
    from .download import download_video
    from .link.marks import marked_part, part_to_study
    from .link.part import lasts_to

    marked, part_s = marked_part(location), (scope.from_s, scope.to_s)
    with download_video(
        location,
        settings=request.settings,
        guard=request.guard,
        progress=request.progress,
        fresh=request.fresh,
        to_s=part_to_study(scope, marked)[0][1],
    ) as files:
        if any(marked := marked if any(marked) else files.marked_s):
            part_s, notes = part_to_study(scope, marked, partial(lasts_to, files.picture))
            files = replace(files, notes=(*notes, *files.notes))
        yield Clip.opened(files, request.source.label, *part_s)  # a link's title is the site's own words


@shared
@contextmanager
def _one_thread_each() -> Iterator[None]:
    """The stages fill the cores. On thumbnails, OpenCV's and BLAS's own threads only spin: a quarter of all CPU."""
    before, limited, over = cv2.getNumThreads(), Event(), Event()

    def limit_blas() -> None:  # threadpoolctl lets only the thread that set a limit lift it
        with threadpool_limits(1, "blas"):
            limited.set()
            over.wait()

    cv2.setNumThreads(1)
    limiting = started(limit_blas)
    limiting.add_done_callback(lambda _: limited.set())
    try:
        limited.wait()
        yield
    finally:
        over.set()
        cv2.setNumThreads(before)
        limiting.result()


def prepare_writing(settings: Settings) -> None:
    """Done while the second process works through the last frames."""
    prepare_brief("video", Video, settings.templates_dir)


def join_sound(clip: Clip, video: Video, sound: Sound | None, end_s: float | None, gaps: list[Gap]) -> list[str]:
    """Sets how long the clip lasts and whether it has sound, now that both have been read. Returns notes."""
    from_s, is_silent = clip.from_s or 0.0, sound is not None and sound.is_silent
    is_mute = end_s is None or (is_silent and video.frames > 0)
    video.has_sound = not is_mute or any(gap.stage == "sound" for gap in gaps)
    if not video.frames:
        if end_s is None or end_s <= from_s:
            part = f" after {clock(from_s)}" if from_s else ""
            raise InputError(f"{clip.name} has no picture, and no sound that can be read{part}. Check that it plays.")
        video.studied = Span(start_s=from_s, end_s=end_s)
        video.duration_s = video.studied.duration_s
        return ["The file has sound only, so nothing about the picture was measured."]
    if end_s is None or video.ends_inside or end_s < video.studied.end_s + _NOTICEABLE_OVERRUN_S:
        return []
    # Sound may outlast the picture, as with a cover picture and a song. Players then keep the last frame up.
    note = f"The picture ends at {clock(video.studied.end_s)}; its last frame is held until the sound does."
    for span in (video.studied, *video.shots[-1:]):
        span.end_s = round(end_s, 4)
    video.duration_s = round(video.studied.duration_s, 4)
    return [note]
