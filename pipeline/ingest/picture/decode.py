"""Opens a picture by its content, and gives it as a viewer sees it."""

import errno
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from ...core.errors import InputError
from ...source.content_kind import GZIP_MARK, SNIFFED_BYTES, is_markup, kind_of_content
from ...source.unread_formats import refuse_unread_format
from .color import code_points, to_srgb
from .limits import check_frames, check_size, too_large
from .long_chunks import open_image

_FORMATS = ["JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF"]
_MOVING_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")  # the further frames of the others are pages, depth maps or previews
_SHOWN_NAMES = {"MPO": "JPEG", "WEBP": "WebP", "HEIF": "HEIC"}
_DECODER_ERRORS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, IndexError, struct.error)


@dataclass(frozen=True)
class Decoded:
    image: Image.Image
    """Upright, in sRGB: RGB or RGBA. Of an animation, the first frame that shows something."""
    format: str
    animated: bool = False


def decode(path: Path, name: str, notes: list[str]) -> Decoded:
    with path.open("rb") as file:
        head = file.read(SNIFFED_BYTES)
        refuse_unread_format(file, name)
    if head.startswith(b"8BPS"):
        from .photoshop import read_composite

        return Decoded(read_composite(path, name, notes), "PSB" if head[5:6] == b"\2" else "PSD")
    if is_markup(head) and kind_of_content(head) == "site" and b"<html" in head.lower():
        raise InputError(f"{name} is a web page, perhaps a sign-in page, not a picture. Give the picture itself.")
    if head.startswith(GZIP_MARK) or is_markup(head):
        from .svg import render_svg

        return Decoded(render_svg(path, name, notes), "SVG")
    with opened(path, name) as image:
        format_name = image.format or ""
        several = getattr(image, "is_animated", False)
        if several and format_name in ("TIFF", "HEIF"):
            notes.append("The file holds several pictures; its main one was studied.")
        animated = several and format_name in _MOVING_FORMATS
        if animated:
            check_frames(name, getattr(image, "n_frames", 1), image.width * image.height)
            shown = _first_telling(frames(image, path, name, notes))
        else:
            shown = _as_seen(image, code_points(image, path), notes)
        return Decoded(shown, _SHOWN_NAMES.get(format_name, format_name), animated)


@contextmanager
def opened(path: Path, name: str) -> Iterator[Image.Image]:
    """Opens a picture with Pillow. Whatever a decoder raises inside the block becomes one clear line."""
    with path.open("rb") as file:
        head = file.read(SNIFFED_BYTES)
        try:
            image = _identified(file, head)
            check_size(name, *image.size)
            yield image
        except Image.DecompressionBombError as error:
            raise too_large(name) from error
        except _DECODER_ERRORS as error:
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise
            if not isinstance(error, UnidentifiedImageError):
                raise InputError(f"{name} is damaged or cut short. Download or export it again.") from error
            refuse_unread_format(file, name)
            cause = "damaged or in another format" if kind_of_content(head) == "picture" else "not a picture"
            raise InputError(
                f"{name} is {cause}. Give a whole JPEG, PNG, WebP, AVIF, HEIC, GIF, TIFF, BMP, PSD or SVG file."
            ) from error


def _identified(file: BinaryIO, head: bytes) -> Image.Image:
    try:
        return open_image(file, _FORMATS)
    except UnidentifiedImageError:
        from pi_heif import HeifImageFile, is_supported

        file.seek(0)
        if is_supported(head):
            with suppress(SyntaxError):
                return HeifImageFile(file)  # to register its opener would change Pillow for the whole process
        raise


def frames(image: Image.Image, path: Path, name: str, notes: list[str]) -> Iterator[tuple[Image.Image, float]]:
    """Each frame of an animation, with the milliseconds that it asks to be shown for."""
    points = code_points(image, path)
    number = int(image.info.get("default_image", False))  # an APNG's stand-in for viewers that cannot play it
    while True:
        try:
            image.seek(number)
        except EOFError:
            return
        check_size(name, *image.size)
        yield _as_seen(image.copy(), points, notes), image.info.get("duration", 0)
        number += 1


def _as_seen(image: Image.Image, points: tuple[int, int] | None, notes: list[str]) -> Image.Image:
    image.load()
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except (*_DECODER_ERRORS, TypeError):
        notes.append("The picture's EXIF data is damaged, so it may not be upright.")
    return to_srgb(image, points, notes)


def _first_telling(shown: Iterator[tuple[Image.Image, float]], most: int = 30) -> Image.Image:
    """Many animations open on a blank."""
    first = None
    for frame, _ in islice(shown, most):
        first = first or frame
        if frame.getcolors(1) is None:
            return frame
    if first is None:
        raise EOFError
    return first
