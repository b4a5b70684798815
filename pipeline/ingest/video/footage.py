"""A small copy of the studied part that any browser plays: H.264 and AAC in MP4, starting at time 0."""

from . import bundled as bundled  # isort: skip

import heapq
from collections.abc import Iterator
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import Colorspace

from ....analyzers.sound.track import FULL_RATE_HZ
from ....briefs.models.base import Span
from ...core.progress import Progress
from .clip import Clip
from .container import open_media
from .decode import FramePass
from .sound_decode import SoundPass
from .sound_tracks import labels_by_preference

_LONG_SIDE_PX = 854  # the page's player is 700 px wide
_TICK_S = Fraction(1, 90_000)
_BT_709 = 1  # FFmpeg's number for it, as a matrix, as primaries and as a transfer curve
_Timed = Iterator[tuple[float, av.Packet]]


def write_footage(clip: Clip, part: Span, target: Path, progress: Progress) -> None:
    """The frames are those that were measured: upright, with square pixels, in ordinary range."""
    with av.open(str(target), "w", format="mp4", options={"movflags": "+faststart"}) as copy, ExitStack() as sources:
        tracks = [_picture(clip, part, copy, progress), _sound(clip, part, copy, sources)]
        for _, packet in heapq.merge(*tracks, key=lambda timed: timed[0]):
            copy.mux(packet)


def _picture(clip: Clip, part: Span, copy: OutputContainer, progress: Progress) -> _Timed:
    if (track := clip.header.picture) is None:
        return iter(())
    shown = (track.display.width, track.display.height)
    width, height = (max(2, round(side * min(1, _LONG_SIDE_PX / max(shown)) / 2) * 2) for side in shown)
    rate = Fraction(1 / track.frame_s).limit_denominator(1001)
    # A keyframe every 24 frames keeps scrubbing quick.
    stream = copy.add_stream("libx264", rate, {"preset": "veryfast", "crf": "27", "g": "24", "bf": "0"})
    assert isinstance(stream, av.VideoStream)
    coder = stream.codec_context
    coder.width, coder.height, coder.pix_fmt, coder.time_base = width, height, "yuv420p", _TICK_S
    coder.colorspace = coder.color_primaries = coder.color_trc = _BT_709

    def packets() -> _Timed:
        tick = -1
        for frame in FramePass(clip.files.picture, track, clip.from_s, clip.to_s):
            time_s = frame.time_s - part.start_s
            progress("Copying the footage", min(time_s, part.duration_s), part.duration_s)
            rgb = av.VideoFrame.from_ndarray(np.ascontiguousarray(frame.rgb((width, height))), "rgb24")
            coded = rgb.reformat(format="yuv420p", dst_colorspace=Colorspace.ITU709)
            tick = max(tick + 1, round(time_s / _TICK_S))
            coded.pts, coded.time_base = tick, _TICK_S
            yield from ((time_s, packet) for packet in stream.encode(coded))
        yield from ((part.duration_s, packet) for packet in stream.encode())

    return packets()


def _sound(clip: Clip, part: Span, copy: OutputContainer, sources: ExitStack) -> _Timed:
    source = sources.enter_context(open_media(clip.files.sound))
    if not (labels := labels_by_preference(source)):
        return iter(())
    track = source.streams.audio[labels[0].number]
    sound = SoundPass(source, track, zero_s=clip.zero_s, from_s=part.start_s, to_s=part.end_s, on_time=lambda _: None)
    stream = copy.add_stream("aac", FULL_RATE_HZ, {"b": "96k"}, layout="stereo")
    assert isinstance(stream, av.AudioStream)

    def packets() -> _Timed:
        given = 0
        for block in sound.blocks():
            sides = block.samples if len(block.channels) == 2 else np.tile(block.samples.mean(axis=0), (2, 1))
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(sides, np.float32), "fltp", "stereo")
            frame.sample_rate, frame.pts, frame.time_base = FULL_RATE_HZ, given, Fraction(1, FULL_RATE_HZ)
            given += frame.samples
            yield from ((given / FULL_RATE_HZ, packet) for packet in stream.encode(frame))
        yield from ((part.duration_s, packet) for packet in stream.encode())

    return packets()
