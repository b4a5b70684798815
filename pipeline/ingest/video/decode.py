"""The one pass over a clip's frames."""

from . import bundled as bundled  # isort: skip

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import av
import numpy as np
from av.error import FFmpegError

from ....analyzers.video.frame import Frame, Timeline
from ...core.errors import InputError
from .container import open_media, picture_stream
from .demux import Damage, decoded, packets, timed
from .probe import PictureTrack, probe

STAMP_SLACK_S = 6e-4  # containers round timestamps, Matroska to the millisecond
# A screen recorder holds one frame while nothing moves. Such a frame is cut to the part; ordinary ones stay whole.
_HELD_FRAME_S = 0.1
_REORDER_S = 0.5  # some files stamp frames in decoding order, which is out by four frames at most


class FramePass:
    """Iterate once for the frames; `timeline` and `damage` are complete afterwards."""

    def __init__(
        self, path: Path, track: PictureTrack | None = None, from_s: float | None = None, to_s: float | None = None
    ) -> None:
        track = track or probe(path).picture
        if track is None:
            raise InputError(f"{path.name} has no picture. Choose a file with a video track.")
        self.track = track
        self.damage = Damage()
        self.reached_end = False
        self.resized_s: float | None = None
        """When the frames first change size."""
        self.path = path
        self._from_s = from_s or 0.0
        self._to_s = to_s if to_s is not None else float("inf")
        self._edges_s = array("d")
        self._first_frame = 0
        self._skipped = 0
        self._resume_s = -float("inf")

    def __iter__(self) -> Iterator[Frame]:
        end_s, first_size = 0.0, None
        for frame, index, start_s, end_s in self._showings():
            if start_s >= self._to_s - STAMP_SLACK_S:
                self._edges_s.append(min(start_s, self._to_s + _HELD_FRAME_S))
                return
            if start_s < self._from_s - STAMP_SLACK_S:
                if end_s < self._from_s + _HELD_FRAME_S:
                    continue
                start_s = self._from_s
            if not self._edges_s:
                self._first_frame, first_size = index, (frame.width, frame.height)
            if self.resized_s is None and (frame.width, frame.height) != first_size:
                self.resized_s = start_s
            self._edges_s.append(start_s)
            yield self.track.display.show(frame, index, start_s)
        self._edges_s.append(min(end_s, self._to_s + _HELD_FRAME_S))
        self.reached_end = True

    def on_screen(self) -> Iterator[tuple[Callable[[], Frame], int, float]]:
        """In place of iterating: each frame that is seen in the part, uncut, with its number and when it goes."""
        for frame, index, start_s, end_s in self._showings():
            if start_s >= self._to_s - STAMP_SLACK_S:
                return
            if end_s > self._from_s + STAMP_SLACK_S:
                yield partial(self.track.display.show, frame, index, start_s), index, end_s

    def _showings(self) -> Iterator[tuple[av.VideoFrame, int, float, float]]:
        """Each frame with its number, and the times at which it comes and goes."""
        track = self.track
        with open_media(self.path) as container:
            stream = picture_stream(container)
            assert stream is not None  # the probe found it
            stream.codec_context.thread_type = "AUTO"
            wanted = self._from_last_keyframe(packets(container, stream, self.damage))
            shown: av.VideoFrame | None = None
            count, since_s = 0, 0.0
            for frame, stamp_s in timed(decoded(stream, wanted, self.damage), track.frame_s):
                if stamp_s < self._resume_s - STAMP_SLACK_S:
                    continue
                time_s = max(0.0, stamp_s - track.zero_s)
                if shown is not None:
                    yield shown, self._skipped + count, since_s, time_s
                    count += 1
                shown, since_s = frame, time_s
            if shown is not None:
                stated_s = float(shown.duration * shown.time_base) if shown.duration and shown.time_base else 0.0
                yield shown, self._skipped + count, since_s, since_s + (stated_s or track.frame_s)

    @property
    def timeline(self) -> Timeline:
        return Timeline(np.array(self._edges_s), self._first_frame)

    def _from_last_keyframe(self, source: Iterator[av.Packet]) -> Iterable[av.Packet]:
        """Pass over packets rather than seek: that works in every container, and the frames can be counted."""
        zero_s = self.track.zero_s
        held: list[av.Packet] = []
        shown_s = array("d")
        latest_s = -float("inf")
        for packet in source:
            held.append(packet)
            if packet.pts is None or not packet.time_base:
                break
            stamp_s = float(packet.pts * packet.time_base)
            if packet.is_keyframe and stamp_s < latest_s:
                break  # the clock has restarted, and only decoding on keeps count
            if not packet.is_discard and stamp_s >= zero_s:
                shown_s.append(stamp_s)
            if stamp_s > zero_s + self._from_s:
                break
            latest_s = stamp_s if packet.is_keyframe else latest_s
            # A keyframe right at the start would be followed by frames that are shown before it and not yet counted.
            if packet.is_keyframe and zero_s < stamp_s < zero_s + self._from_s - 1:
                held, self._resume_s = [packet], stamp_s
        self._skipped = int(np.count_nonzero(np.array(shown_s) < self._resume_s))
        yield from held
        held.clear()
        yield from source


def frame_on_screen(path: Path, track: PictureTrack, time_s: float) -> Frame | None:
    return next((show() for show, _, _ in FramePass(path, track, time_s).on_screen()), None)


def frame_at(path: Path, track: PictureTrack, time_s: float, index: int) -> Frame | None:
    """Decodes one frame again, by its time in a finished pass."""
    # A seek can land past the keyframe that is needed, and a held frame that was cut to a part has no stamp there.
    return next(frames_at(path, track, [(time_s, index)]), None) or frame_on_screen(path, track, time_s)


def frames_at(path: Path, track: PictureTrack, wanted: Sequence[tuple[float, int]]) -> Iterator[Frame]:
    """Decodes frames that lie close together, by their rising times and numbers, with one seek. It may miss some."""
    if not track.can_seek:
        return
    waiting, damage = deque(wanted), Damage()
    with open_media(path) as container:
        stream = picture_stream(container)
        assert stream is not None  # the probe found it
        try:
            container.seek(round((track.zero_s + waiting[0][0]) * av.time_base))
        except FFmpegError:
            return
        stream.codec_context.thread_type = "AUTO"
        source = _hurried_to(track.zero_s + waiting[0][0], packets(container, stream, damage), stream)
        for frame, found_s in timed(decoded(stream, source, damage), track.frame_s):
            while waiting and found_s > track.zero_s + waiting[0][0] - STAMP_SLACK_S:
                time_s, index = waiting.popleft()
                if found_s < track.zero_s + time_s + STAMP_SLACK_S:
                    yield track.display.show(frame, index, time_s)
            if not waiting:
                return


def _hurried_to(stamp_s: float, source: Iterator[av.Packet], stream: av.VideoStream) -> Iterator[av.Packet]:
    """Until shortly before that container time, the decoder drops the frames that no other is made from."""
    for packet in source:
        is_early = packet.pts is not None and packet.pts * (packet.time_base or 0) < stamp_s - _REORDER_S
        stream.codec_context.skip_frame = "NONREF" if is_early else "DEFAULT"
        yield packet
