"""Opens a media file so that it cannot lead to another file or address."""

from . import bundled as bundled  # isort: skip

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
import filetype
from av.container import InputContainer
from av.error import FFmpegError
from av.stream import Disposition

from ...core.endings import has_media_name
from ...core.errors import InputError
from ...source.content_kind import SNIFFED_BYTES, kind_of_content
from .limits import MAX_FRAME_PIXELS

# Self-contained formats only. Playlists and scripts (hls, dash, concat, imf, image2) name other files.
_FORMATS = (
    "mov,matroska,avi,mpegts,mpeg,mpegvideo,flv,live_flv,asf,ogg,mxf,dv,rm,nut,ivf,yuv4mpegpipe,wtv,gif,apng,"
    "h264,hevc,m4v,obu,av1,mp3,aac,ac3,eac3,dts,flac,wav,w64,aiff,caf,amr,au,ape,wv"
)
# Old files have tags in legacy encodings. From version 19, which needs Python 3.12, PyAV bears them unasked.
_LENIENT_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
# A decoder refuses a larger frame before it makes room for one. It counts each row's padding too.
DECODER_OPTIONS = {"max_pixels": str(MAX_FRAME_PIXELS * 33 // 32)}
# These state no length, so FFmpeg estimates one from the bit rate or from timestamps that may restart.
_UNSTATED_LENGTH = {"mpeg", "mpegts", "mpegvideo", "h264", "hevc", "m4v", "obu", "av1", "mp3", "aac", "ac3"}


@contextmanager
def open_media(path: Path, name: str = "") -> Iterator[InputContainer]:
    """Open by content: the file's name plays no part. An error calls it `name`, if one is given."""
    with path.open("rb") as file, open(file.fileno(), "rb", closefd=False) as nameless:
        try:
            container = av.open(
                nameless,
                "r",
                options=DECODER_OPTIONS,
                container_options={"format_whitelist": _FORMATS, "protocol_whitelist": "none"},
                buffer_size=1 << 18,
                **_LENIENT_TAGS,
            )
        except (FFmpegError, OSError) as error:
            if not _claims_media(path, name or path.name):
                raise InputError(
                    f"{name or path.name} is in no format that refstudy reads. "
                    "Export it as a video, a picture or a PDF."
                ) from error
            raise InputError(
                f"{name or path.name} is not a video or sound file that can be read: it is damaged, cut short or "
                "something else. Check that it plays, or download it again."
            ) from error
        with container:
            yield container


def _claims_media(path: Path, name: str) -> bool:
    """Only then can it be called damaged."""
    with path.open("rb") as file:
        head = file.read(SNIFFED_BYTES)
    is_known = kind_of_content(head, otherwise="repo") == "video" or filetype.audio_match(head)
    return bool(is_known or has_media_name(name) or not Path(name).suffix)


def states_length(container: InputContainer) -> bool:
    return container.format.name not in _UNSTATED_LENGTH


def picture_stream(container: InputContainer) -> av.VideoStream | None:
    """The main moving picture; cover art is not one."""
    moving = [
        stream
        for stream in container.streams.video
        if stream.codec_context is not None and not stream.disposition & Disposition.attached_pic
    ]
    return max(moving, key=frame_pixels, default=None)


def frame_pixels(stream: av.VideoStream) -> int:
    return stream.codec_context.width * stream.codec_context.height
