"""Frames from a range of a video or an animation."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image

from ....analyzers.video.frame import Frame
from ....briefs.drawing import SHEET_SIDE_PX
from ....briefs.models.video import Keyframe, Video
from ....briefs.phrasing import between, clock
from ...core.errors import InputError
from ...ingest.scope import read_scope
from ...ingest.video.decode import STAMP_SLACK_S, FramePass, frame_at, frame_on_screen
from ...ingest.video.probe import PictureTrack, probe
from ...source.sequences import sequence_named
from ...tools.saved import save
from .crops import MAX_PICTURES, clipped, corners, cut, draw_sheets, enlarged, png, spelt
from .part import Part
from .result import CloserLook, PixelBox, ShownFrame
from .studied import CHANGED, NoSourceError, StudiedJob, checked_picture, require_alike

Item = TypeVar("Item")

_SHORT_FRAMES = 24
_FAR_APART_S = 10  # the longest usual run between keyframes: past it, starting afresh beats decoding on
_CHECKED_KEYFRAMES = 3


class _Seen(NamedTuple):
    frame: int
    time_s: float
    image: Image.Image


def look_at(studied: StudiedJob, video: Video, asked: Part) -> CloserLook:
    """Shows frames from the source, or the job's keyframes if the source cannot be had."""
    from_, to, count, box = asked.from_, asked.to, asked.frames, asked.box
    if not video.width:
        raise InputError("This job's source has sound only, so it has no frames. Read its brief.md.")
    scope, part, notes = read_scope("video", None, from_, to), video.studied, []
    from_s = scope.from_s or 0.0
    if from_ is None and (scope.to_s or math.inf) > part.start_s:
        from_s = part.start_s
    to_s = scope.to_s or (part.end_s if from_s < part.end_s else math.inf)
    if from_s >= part.end_s and not video.ends_inside:
        raise InputError(f"The source ends at {clock(part.end_s, 3)}, before that range. Choose an earlier time.")
    if not video.ends_inside:
        to_s = min(to_s, part.end_s)
    box = box and clipped(box, (video.width, video.height), notes)
    try:
        with _clip(studied, video, to_s) as path:
            track, length_s = _checked_track(studied, video, path, from_s, to_s)
            if video.ends_inside:
                to_s = min(to_s, max(length_s or to_s, part.end_s))
            seen = _read(studied, path, track, from_s, to_s, count, box)
        if not seen:
            raise InputError(f"The source has no frame from {clock(from_s, 3)} on. Choose an earlier time.")
        is_run = len(seen) > 1 and seen[-1].frame - seen[0].frame == len(seen) - 1
        kind, read_from = "consecutive frame" if is_run else "frame", "source"
    except NoSourceError as reason:
        stored = _spread(_keyframes_in(video, from_s, to_s), count or _SHORT_FRAMES)
        seen = [_Seen(each.frame, each.time_s, _stored_part(studied.picture(each.path), video, box)) for each in stored]
        kind, read_from = "keyframe", "job"
        notes.append(str(reason))
        if not stored and video.all_keyframes:
            nearest = min(video.all_keyframes, key=lambda each: max(from_s - each.time_s, each.time_s - to_s))
            notes.append(f"The job's nearest keyframe is at {clock(nearest.time_s, 3)}.")
    if box:
        notes.append(f"Each shows the box {spelt(box)}.")
    frames = [
        (ShownFrame(frame=frame, time_s=time_s, path=save(png(image), ".png", studied.settings)), image)
        for frame, time_s, image in seen
    ]
    span = between(from_s, to_s, 3) if to_s < math.inf else f"{clock(from_s, 3)} onwards"
    origin = "read from the source" if read_from == "source" else "from the job's own pictures"
    return CloserLook(
        summary=f"{len(seen) or 'No'} {kind}{'' if len(seen) == 1 else 's'} in {span}, {origin}.",
        read_from=read_from,
        pictures=draw_sheets(frames, studied.settings),
        frames=[frame for frame, _ in frames],
        notes=notes,
    )


@contextmanager
def _clip(studied: StudiedJob, video: Video, to_s: float) -> Iterator[Path]:
    """The file that the study decoded."""
    still = studied.brief.picture
    # A part was downloaded only as far as its end, and its keyframes up to there are checked.
    needed_s = max(to_s, video.studied.end_s) if video.ends_inside and to_s < math.inf else None
    with studied.source_file(needed_s) as path:
        if still:
            checked_picture(studied, still, path)
        sequence = sequence_named(path)
        if not sequence and (still is None or still.format == "GIF"):
            yield path
            return
        from ...ingest.picture.animation import write_clip
        from ...ingest.sequence import write_sequence

        with TemporaryDirectory(prefix="refstudy-") as scratch:
            clip = Path(scratch, "animation")
            try:
                if sequence:
                    write_sequence(sequence, video.fps, clip, needed_s, studied.progress)
                else:
                    write_clip(path, "The source", clip, studied.request(path, to_s))
            except InputError as error:
                raise NoSourceError(str(error)) from error
            yield clip


def _checked_track(
    studied: StudiedJob, video: Video, path: Path, from_s: float, to_s: float
) -> tuple[PictureTrack, float | None]:
    """The source's picture and length, once it has been held against the job's keyframes in and round the range."""
    try:
        found = probe(path)
    except InputError as error:
        raise NoSourceError(CHANGED) from error
    track = found.picture
    if track is None or (track.display.width, track.display.height) != (video.width, video.height):
        raise NoSourceError(CHANGED)
    checked = _keyframes_in(video, 0, from_s)[-1:] + _spread(_keyframes_in(video, from_s, to_s), _CHECKED_KEYFRAMES)
    if not studied.brief.picture:  # an animation's clip stops with the range
        checked += _keyframes_in(video, to_s, math.inf)[:1]
    for keyframe in checked:
        frame = frame_at(path, track, keyframe.time_s, keyframe.frame)
        if frame is None:
            raise NoSourceError(CHANGED)
        stored = studied.picture(keyframe.path)
        require_alike(Image.fromarray(frame.rgb(stored.size)), stored)
    return track, found.length_s if found.length_is_stated or to_s == math.inf else None


def _read(
    studied: StudiedJob,
    path: Path,
    track: PictureTrack,
    from_s: float,
    to_s: float,
    count: int | None,
    box: PixelBox | None,
) -> list[_Seen]:
    """Every frame of a short range, or else those on screen at evenly spaced times."""
    if to_s == math.inf:
        raise InputError("The source does not state its length. Give a time to stop at.")
    times_s = np.linspace(from_s, max(from_s, to_s - 3 * STAMP_SLACK_S), count or MAX_PICTURES).tolist()
    spaced: dict[int, _Seen] = {}
    if count == 1 or times_s[1] - times_s[0] > _FAR_APART_S:
        for done, time_s in enumerate(times_s):
            studied.progress("frames", done, len(times_s))
            if frame := frame_on_screen(path, track, time_s):
                spaced[frame.index] = _seen(frame, box)
        return list(spaced.values())
    run: list[Frame] | None = []
    for show, index, end_s in FramePass(path, track, from_s, to_s).on_screen():
        studied.progress("frames", min(end_s, to_s) - from_s, to_s - from_s)
        run = [*run, show()] if run is not None and len(run) < (count or _SHORT_FRAMES) else None
        if times_s and times_s[0] < end_s - STAMP_SLACK_S:
            spaced[index] = _seen(show(), box)
            times_s = [time_s for time_s in times_s if time_s >= end_s - STAMP_SLACK_S]
    return list(spaced.values()) if run is None else [spaced.get(frame.index) or _seen(frame, box) for frame in run]


def _seen(frame: Frame, box: PixelBox | None) -> _Seen:
    if box is None:
        return _Seen(frame.index, frame.time_s, Image.fromarray(frame.picture(SHEET_SIDE_PX)))
    crop = Image.fromarray(frame.rgb((frame.width, frame.height))).crop(corners(box))
    crop.thumbnail((SHEET_SIDE_PX, SHEET_SIDE_PX), Image.Resampling.LANCZOS)
    return _Seen(frame.index, frame.time_s, enlarged(crop))


def _stored_part(image: Image.Image, video: Video, box: PixelBox | None) -> Image.Image:
    return image if box is None else enlarged(cut(image, box, (video.width, video.height)))


def _keyframes_in(video: Video, from_s: float, to_s: float) -> list[Keyframe]:
    return [each for each in video.all_keyframes if from_s <= each.time_s + STAMP_SLACK_S < to_s]


def _spread(items: Sequence[Item], most: int) -> list[Item]:
    return [items[round(at)] for at in np.linspace(0, len(items) - 1, min(most, len(items)))]
