"""Puts numbered pictures into a clip. JPEGs and PNGs go in as they are, which takes no longer than copying them."""

from .video import bundled as bundled  # isort: skip

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import av

from ...briefs.models.brief import Findings
from ...briefs.phrasing import counted
from ..core.errors import InputError
from ..core.progress import Progress
from ..core.typed_paths import storable
from ..source.sequences import Sequence
from .picture.decode import decode, opened
from .request import StudyRequest
from .video.clip import Clip
from .video.files import MediaFiles
from .video.measure import measure_captured

MAX_SEQUENCE_FRAMES = 100_000  # over an hour at 24 a second
_SPARE_S = 2.0  # past the part that is studied, so that the clip is seen to go on


def measure_sequence(sequence: Sequence, request: StudyRequest, folder: Path) -> Findings:
    with captured_sequence(sequence, request, folder) as clip:
        return measure_captured(clip, request, folder)


@contextmanager
def captured_sequence(sequence: Sequence, request: StudyRequest, folder: Path) -> Iterator[Clip]:
    scope, fps = request.scope, request.settings.sequence_fps
    with TemporaryDirectory(dir=folder) as scratch:
        files = write_sequence(sequence, fps, Path(scratch, "frames"), scope.to_s, request.progress)
        yield Clip.opened(files, files.title, scope.from_s, scope.to_s)


def write_sequence(sequence: Sequence, fps: float, clip: Path, to_s: float | None, progress: Progress) -> MediaFiles:
    """Writes the clip as far as `to_s`. Raises InputError for a frame that cannot be read or has another size."""
    title = storable(f"{sequence.pattern.absolute().parent.name}/{sequence.pattern.name}")
    if len(sequence.frames) > MAX_SEQUENCE_FRAMES:
        raise InputError(f"{title} is past a sequence's limit of {MAX_SEQUENCE_FRAMES:,} frames. Export it as a video.")
    files, notes = _in_time(sequence)
    files = files if to_s is None else files[: math.ceil(min((to_s + _SPARE_S) * fps, len(files)))]
    rate = _exact(fps)
    with opened(_ordinary(files[0]), storable(files[0].name)) as first:
        size, stored_as = first.size, "JPEG" if first.format == "JPEG" else "PNG"
    with av.open(str(clip), "w", format="mov") as container:
        stream = container.add_stream("mjpeg" if stored_as == "JPEG" else "png", rate=rate)
        assert isinstance(stream, av.VideoStream)
        context = stream.codec_context
        (context.width, context.height), context.pix_fmt = size, "yuvj420p" if stored_as == "JPEG" else "rgba"
        for number, file in enumerate(files):
            progress("Reading frames", number, len(files))
            packet = av.Packet(_content(file, size, stored_as))
            packet.stream, packet.time_base, packet.is_keyframe = stream, 1 / rate, True
            packet.pts, packet.dts, packet.duration = number, number, 1
            container.mux(packet)
    rate_note = (
        f"Numbered pictures have no frame rate, so all times take them at {fps:g} a second. "
        "--fps or REFSTUDY_SEQUENCE_FPS sets another."
    )
    return MediaFiles(clip, clip, title, notes=(rate_note, *notes))


def _exact(fps: float) -> Fraction:
    """23.976 and 29.97 stand for 24000/1001 and 30000/1001."""
    ntsc = Fraction(round(fps) * 1000, 1001)
    return ntsc if fps != round(fps) and abs(ntsc - fps) < 0.006 else Fraction(fps).limit_denominator(1000)


def _in_time(sequence: Sequence) -> tuple[list[Path], list[str]]:
    """The file for each frame of the clip, and notes on the numbering."""
    numbers, files = [*sequence.frames], [*sequence.frames.values()]
    step = math.gcd(*(later - earlier for earlier, later in pairwise(numbers))) or 1
    lengths = [(later - earlier) // step for earlier, later in pairwise(numbers)] + [1]
    notes = [f"The pictures are numbered in steps of {step:,}; each is taken for one frame."] * (step > 1)
    if not (missing := sum(lengths) - len(files)):
        return files, notes
    after = next(number for number, length in zip(numbers, lengths, strict=True) if length > 1)
    lack = f"The numbering lacks {counted(missing, 'frame')}, the first after number {after}."
    if missing > len(files):
        return files, [*notes, f"{lack} That is most of them, so the rest are played one after another."]
    held = [file for file, length in zip(files, lengths, strict=True) for _ in range(length)]
    return held, [*notes, f"{lack} The frame before each gap is held, so that later times stay true."]


def _ordinary(file: Path) -> Path:
    if not file.is_file():
        raise InputError(f"{storable(file.name)} is a folder, a pipe or a broken link, not a frame. Move it away.")
    return file


def _content(file: Path, size: tuple[int, int], stored_as: str) -> bytes:
    name = storable(file.name)
    with opened(_ordinary(file), name) as image:
        if image.size != size:
            raise InputError(
                f"{name} is {image.width}×{image.height}, and the sequence starts at {size[0]}×{size[1]}. "
                "Give frames of one size, or give their folder to `refstudy batch`."
            )
        profile = image.info.get("icc_profile")  # FFmpeg applies none
        if image.format == stored_as and image.mode != "CMYK" and (not profile or b"sRGB" in profile):
            return file.read_bytes()
    shown = decode(file, name, []).image
    shown.info = {}
    (shown.convert("RGB") if stored_as == "JPEG" else shown).save(
        content := io.BytesIO(), stored_as, quality=95, compress_level=1
    )
    return content.getvalue()
