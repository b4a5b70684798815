"""Opens a PNG that packs more than Pillow will unpack, without raising Pillow's limit for the whole process.

That limit is 1 MB, which Photoshop's editing history or a calibrated display's colour profile can pass.
"""

import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import SEEK_CUR, BytesIO
from typing import BinaryIO

from PIL import Image, PngImagePlugin

_MAX_UNPACKED_BYTES = 64_000_000  # in all its chunks, as in Pillow
# What stands before the packed data: a keyword, flags, and in iTXt a language and the keyword's translation.
_HEADS = {b"iCCP": rb"[^\0]*\0\0", b"zTXt": rb"[^\0]*\0\0", b"iTXt": rb"[^\0]*\0\x01\0[^\0]*\0[^\0]*\0"}


def open_image(file: BinaryIO, formats: Sequence[str]) -> Image.Image:
    """Opens a picture as `Image.open` does. Of long chunks it keeps the profile, and XMP for its orientation."""
    file.seek(0)
    chunks = list(_long_chunks(file)) if file.read(8) == b"\x89PNG\r\n\x1a\n" else []
    file.seek(0)
    if chunks:
        content = bytearray(file.read())
        for place, _, _ in reversed(chunks):
            del content[place]
        file = BytesIO(content)
    image = Image.open(file, formats=list(formats))
    image.info.update({key: unpacked for _, key, unpacked in chunks if key})
    return image


def _long_chunks(file: BinaryIO) -> Iterator[tuple[slice, str | None, bytes]]:
    """Each with its place in the file and its key in `info`. What is damaged or past our limit is left to Pillow."""
    room_bytes = _MAX_UNPACKED_BYTES
    while len(start := file.read(8)) == 8:
        length, kind = struct.unpack(">I4s", start)
        data = file.read(min(length, room_bytes)) if kind in _HEADS else b""
        end = file.seek(length - len(data) + 4, SEEK_CUR)
        if data and (head := re.match(_HEADS[kind], data)):
            with suppress(zlib.error):
                unpacked = zlib.decompressobj().decompress(data[head.end() :], room_bytes)
                if not (room_bytes := room_bytes - len(unpacked)):
                    return
                if len(unpacked) >= PngImagePlugin.MAX_TEXT_CHUNK:
                    key = "icc_profile" if kind == b"iCCP" else "xmp" if data.startswith(b"XML:com.adobe.xmp") else None
                    yield slice(end - length - 12, end), key, unpacked
