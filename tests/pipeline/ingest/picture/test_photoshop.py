"""Photoshop files, written here byte by byte."""

import struct

import numpy as np
import pytest
from PIL import Image
from psd_tools import PSDImage
from refstudy.pipeline import InputError, study_reference
from refstudy.pipeline.ingest.picture.decode import decode

ORANGE, NAVY = (232, 89, 12), (16, 42, 67)


def poster():
    image = Image.new("RGB", (60, 40), NAVY)
    image.paste(ORANGE, (0, 0, 30, 40))
    return image


def flat(image, bits=8, version=1, has_composite=True):
    planes = np.asarray(image).transpose(2, 0, 1)
    planes = 255 - planes if image.mode == "CMYK" else planes
    mode = {"RGB": 3, "CMYK": 4}[image.mode]
    header = struct.pack(">4sH6xHIIHH", b"8BPS", version, len(planes), image.height, image.width, bits, mode)
    version_info = b"8BIM" + struct.pack(">HHIIBIIIx", 1057, 0, 17, 1, has_composite, 0, 0, 1)
    sections = bytes(4) + struct.pack(">I", len(version_info)) + version_info + bytes(4 * version)
    return header + sections + bytes(2) + np.repeat(planes, bits // 8, axis=2).tobytes()


@pytest.mark.parametrize(
    ("mode", "bits", "version", "name"), [("RGB", 8, 1, "PSD"), ("RGB", 16, 1, "PSD"), ("CMYK", 8, 2, "PSB")]
)
def test_the_composite_is_what_is_seen(tmp_path, mode, bits, version, name):
    (path := tmp_path / "a").write_bytes(flat(poster().convert(mode), bits, version))
    decoded = decode(path, "a", [])
    assert (decoded.format, decoded.image.tobytes()) == (name, poster().tobytes())


def test_it_is_studied(tmp_path):
    (path := tmp_path / "poster.psd").write_bytes(flat(poster()))
    assert "#e8590c" in study_reference(path, only=["palette"]).picture.model_dump_json()


def test_a_blank_stand_in_for_the_layers_is_not_studied(tmp_path):
    document = PSDImage.new("RGB", (60, 40))
    document.create_pixel_layer(poster())
    document.save(path := tmp_path / "a.psd")
    assert decode(path, "a", []).image.getpixel((0, 0))[:3] == ORANGE
    document.low_level.image_data.set_data([b"\xff" * 2400] * 3, document.low_level.header)
    with path.open("wb") as file:
        document.low_level.write(file)
    for content in (path.read_bytes(), flat(poster(), has_composite=False)):
        path.write_bytes(content)
        with pytest.raises(InputError, match="Maximize Compatibility"):
            decode(path, "a", [])


@pytest.mark.parametrize("length", [10, 40, 70, 3000])
def test_one_that_is_cut_short_is_called_so(tmp_path, length):
    (path := tmp_path / "a.psd").write_bytes(flat(poster())[:length])
    with pytest.raises(InputError, match="damaged or cut short"):
        decode(path, "a", [])


def test_32_bits_are_linear_light(tmp_path):
    header = flat(Image.new("RGB", (1, 1)), bits=32)[:-12]
    (path := tmp_path / "a.psd").write_bytes(header + struct.pack(">3f", 0.2159, 0, 4))
    assert decode(path, "a", notes := []).image.getpixel((0, 0)) == (128, 0, 255)
    assert "32-bit" in notes[0]
