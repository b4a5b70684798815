"""A PSD or a PSB, from the composite that Photoshop stores beside the layers. Pillow reads only 8-bit PSDs."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image
from psd_tools import PSDImage
from psd_tools.constants import Resource

from ...core.errors import InputError
from ..srgb import srgb_encoded
from .color import to_srgb
from .limits import MAX_PHOTOSHOP_MB, check_size

_HEADER = struct.Struct(">4sH6xHIIH")  # mark, version, channels, height, width, bits
_READER_ERRORS = (OSError, ValueError, EOFError, LookupError, TypeError, AssertionError, struct.error, zlib.error)


def read_composite(path: Path, name: str, notes: list[str]) -> Image.Image:
    """In sRGB. Layers are not composed here: type, effects and adjustments would come out wrong."""
    if path.stat().st_size > MAX_PHOTOSHOP_MB * 1_000_000:
        raise InputError(f"{name} is past a Photoshop file's limit of {MAX_PHOTOSHOP_MB:,} MB. Export it as a PNG.")
    with path.open("rb") as file:
        try:
            *_, height, width, bits = _HEADER.unpack(file.read(_HEADER.size))
            check_size(name, width, height)
            file.seek(0)
            document = PSDImage.open(file)
            image = _from_light(document) if bits == 32 and document.has_preview() else document.topil(apply_icc=False)
            is_stand_in = image is not None and _is_blank(image) and _has_drawn_layer(document)
        except _READER_ERRORS as error:
            raise InputError(f"{name} is damaged or cut short. Download or export it again.") from error
    if image is None or is_stand_in:
        raise InputError(
            f"{name} holds its layers but no picture of the whole. "
            'Save it again with "Maximize Compatibility", or export it as a PNG.'
        )
    if bits == 32:
        notes.append("The file is 32-bit HDR; it is taken for linear sRGB, and what is brighter than white is clipped.")
    else:
        image.info["icc_profile"] = document.image_resources.get_data(Resource.ICC_PROFILE)
    return to_srgb(image, None, notes)


def _from_light(document: PSDImage) -> Image.Image:
    """At 32 bits the values are linear, which psd-tools' own picture ignores."""
    values, colors = np.nan_to_num(np.asarray(document.numpy())).clip(0, 1), 1 if document.pil_mode[0] == "L" else 3
    alpha = np.rint(values[..., colors : colors + 1] * 255).astype(np.uint8)
    pixels = np.dstack([srgb_encoded(values[..., :colors]), alpha])
    return Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)


def _is_blank(image: Image.Image) -> bool:
    return image.getcolors(1) is not None


def _has_drawn_layer(document: PSDImage) -> bool:
    """Other programs leave the composite blank without saying so."""
    layers = (layer for layer in document.descendants() if layer.is_visible() and layer.has_pixels())
    return any(
        layer.size != document.size or not _is_blank(layer.topil(apply_icc=False) or Image.new("L", (1, 1)))
        for layer in layers
    )
