"""The stages that read a clip's frames, and say what was read."""

from collections.abc import Callable, Sequence

from ....analyzers.video.frame import Frame, Miniature, Timeline
from ....analyzers.video.rate import editing_rate
from ....briefs.models.base import Span
from ....briefs.models.brief import Gap
from ....briefs.models.video import Video
from ....briefs.phrasing import clock, percent
from ...core.errors import InputError
from ...core.progress import Progress
from .clip import Clip
from .completeness import reading_faults
from .decode import FramePass
from .extent import FrameCounter, past_the_end

_REPORT_EVERY_S = 0.2
_BATCH_FRAMES = 16


def read_frames(
    clip: Clip, feed: Callable[[str, Sequence[Frame]], None], progress: Progress
) -> tuple[FramePass, Timeline] | None:
    """Decodes each frame of the part once, for all who watch. None for sound alone."""
    if clip.header.picture is None:
        return None
    frames = FramePass(clip.files.picture, clip.header.picture, clip.from_s, clip.to_s)
    counter, shown_s = FrameCounter(clip.name, clip.from_s or 0.0), -1.0
    miniatures: list[Frame] = []
    for frame in frames:
        feed("here", [frame])
        miniatures.append(Miniature(frame))
        if len(miniatures) == _BATCH_FRAMES:
            feed("apart", miniatures)
            miniatures = []
        counter.count_decoded(frame.time_s)
        if (done_s := frame.time_s - counter.from_s) - shown_s >= _REPORT_EVERY_S:
            shown_s = done_s
            progress("frames", min(done_s, clip.part_s or done_s), clip.part_s)
    feed("apart", miniatures)
    timeline = frames.timeline
    if not len(timeline) and frames.reached_end:
        raise past_the_end(clip.name, float(timeline.edges_s[-1]))
    if not len(timeline):
        raise InputError(f"No frame of {clip.name} starts between --from and --to. Choose a longer part.")
    length_s = float(timeline.edges_s[-1] - timeline.edges_s[0])
    progress("frames", length_s, length_s)
    return frames, timeline


def picture_format(frames: FramePass) -> tuple[int, int, int, float, bool, float, str | None, float, Span]:
    """Size, frames, rates, timecode, length and the part that was read."""
    timeline, display = frames.timeline, frames.track.display
    studied = Span(start_s=float(timeline.edges_s[0]), end_s=float(timeline.edges_s[-1]))
    rates = (timeline.fps, *editing_rate(timeline))
    return (
        display.width,
        display.height,
        len(timeline),
        *rates,
        frames.track.start_timecode,
        studied.duration_s,
        studied,
    )


def reading_report(clip: Clip, frames: FramePass, video: Video) -> tuple[bool, bool, list[Gap], list[str]]:
    """Whether the source goes on before and after the part, and what was odd about it."""
    gaps, notes = reading_faults(frames, clip.header)
    ends_inside = not frames.reached_end or (bool(gaps) and video.studied.end_s < (clip.header.length_s or 0) - 1)
    if frames.track.hdr:
        notes.append("The picture is HDR; its colours and keyframes are tone-mapped to sRGB.")
    if video.matte:
        notes.append(
            f"The picture has an alpha channel: {percent(video.transparent_share)} of it is transparent. It was laid "
            "on a plain grey to measure it and in the keyframes. "
            "That grey is not theirs, and is not in the palette."
        )
    if frames.resized_s is not None:
        size = f"{video.width}×{video.height}"
        notes.append(f"The picture changes size at {clock(frames.resized_s)}; all of it is measured at {size}.")
    if frames.damage.joins:
        notes.append("The file's clock jumps, as where recordings are joined; times run on, as in a player.")
    return video.studied.start_s > 0, ends_inside, gaps, notes
