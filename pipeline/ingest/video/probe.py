"""What a media file holds, from its header and first frame."""

from dataclasses import dataclass
from pathlib import Path

import av
from av.container import InputContainer

from ...errors import InputError
from .color_space import ColorSpace
from .container import frame_pixels, open_media, picture_stream
from .decoded_frame import Display
from .reading import Damage, decoded, packets

MAX_FRAME_PIXELS = 8192 * 8192  # above 8K video and any screen
# These state no length, so FFmpeg estimates one from the bit rate or from timestamps that may restart.
_UNSTATED_LENGTH = {"mpeg", "mpegts", "mpegvideo", "h264", "hevc", "m4v", "obu", "av1", "mp3", "aac", "ac3"}
_AVI_UNKNOWN_FRAMES = 1 << 30  # what a writer that cannot go back, such as a pipe, leaves in the header


@dataclass(frozen=True)
class PictureTrack:
    display: Display
    zero_s: float
    """The container's timestamp of the first frame."""
    frame_s: float
    """The usual length of a frame, for frames that carry no time."""
    hdr: bool


@dataclass(frozen=True)
class Probe:
    picture: PictureTrack | None
    has_sound: bool
    length_s: float | None
    """By the header, from the first frame."""
    length_is_stated: bool


def probe(path: Path) -> Probe:
    with open_media(path) as container:
        stream = picture_stream(container)
        has_sound = bool(container.streams.audio)
        if stream is None and not has_sound:
            raise InputError(f"{path.name} holds neither picture nor sound that can be decoded. Check that it plays.")
        picture = _picture_track(container, stream, path.name) if stream else None
        start_s = picture.zero_s if picture else (container.start_time or 0) / av.time_base
        end_s = _header_end_s(container, stream)
        stated = container.format.name not in _UNSTATED_LENGTH
        return Probe(picture, has_sound, end_s - start_s if end_s and end_s > start_s else None, stated)


def _picture_track(container: InputContainer, stream: av.VideoStream, name: str) -> PictureTrack:
    if frame_pixels(stream) > MAX_FRAME_PIXELS:
        size = f"{stream.codec_context.width}×{stream.codec_context.height}"
        raise InputError(f"{name} is {size}, past the limit of 8192×8192. Study a smaller copy.")
    damage = Damage()
    first = next(decoded(stream, packets(container, stream, damage), damage), None)
    if first is None:
        raise InputError(f"{name} is damaged or cut short: no frame can be decoded. Download or export it again.")
    return PictureTrack(
        Display.of(first, stream.sample_aspect_ratio),
        first.time or 0.0,
        float(1 / (stream.guessed_rate or 25)),
        ColorSpace.of(first).hdr,
    )


def _header_end_s(container: InputContainer, stream: av.VideoStream | None) -> float | None:
    if stream and stream.time_base and container.format.name == "avi":
        if stream.frames >= _AVI_UNKNOWN_FRAMES:
            return None
        # FFmpeg scales an AVI's duration to the bytes that are there; the frame count stays the header's.
        return float(stream.frames * stream.time_base)
    if stream and stream.time_base and stream.duration:
        return float(((stream.start_time or 0) + stream.duration) * stream.time_base)
    if not container.duration:
        return None
    # Matroska and FLV count their length from 0, the others from their first timestamp.
    from_zero = container.format.name.startswith(("matroska", "flv"))
    return (container.duration + (0 if from_zero else container.start_time or 0)) / av.time_base
