"""Valid files that are not read are named, by their content."""

import gzip
import io
import json
import plistlib
import struct
import zipfile

import pytest
from PIL import Image
from refstudy.pipeline import InputError, study_reference
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.source.recognise import recognise
from refstudy.pipeline.studies.batch.inputs.find import find_references

from fixtures.batches import write_picture
from fixtures.servers import Reply, serve


def saved(format_name, **options):
    Image.new("RGB", (32, 32), "teal").save(content := io.BytesIO(), format_name, **options)
    return content.getvalue()


def tiff(order, *tags, at=8):
    entries = b"".join(struct.pack(f"{order}HHII", tag, 4, 1, value) for tag, value in tags)
    head = (b"II*\0" if order == "<" else b"MM\0*") + struct.pack(f"{order}I", at)
    return head.ljust(at, b"\0") + struct.pack(f"{order}H", len(tags)) + entries + bytes(4)


def zipped(*names):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return content.getvalue()


LOTTIE = json.dumps({"v": "5.7.4", "fr": 30, "ip": 0, "op": 60, "w": 64, "h": 64, "layers": []}).encode()
FILES = {
    "dng": (saved("TIFF", tiffinfo={50706: b"\1\4\0\0"}), "camera RAW"),
    "late-dng": (tiff("<", (50706, 1), at=20_000), "camera RAW"),
    "nef": (tiff(">", (254, 1), (330, 99)), "camera RAW"),
    "arw": (tiff("<", (254, 1), (259, 6), (330, 99)), "camera RAW"),
    "pef": (tiff(">", (262, 32803)), "camera RAW"),
    "cr2": (b"II*\0\x10\0\0\0CR\2\0", "camera RAW"),
    "cr3": (b"\0\0\0\x18ftypcrx \0\0\0\1crx isom", "camera RAW"),
    "raf": (b"FUJIFILMCCD-RAW 0201", "camera RAW"),
    "orf": (b"IIRO\x08\0\0\0", "camera RAW"),
    "rw2": (b"IIU\0\x18\0\0\0", "camera RAW"),
    "jxl": (b"\xff\x0a\xfa\x1f", "JPEG XL"),
    "jp2": (saved("JPEG2000"), "JPEG 2000"),
    "ico": (saved("ICO"), "icon"),
    "eps": (saved("EPS"), "PostScript"),
    "exr": (b"v/1\1\2\0\0\0", "OpenEXR"),
    "json": (LOTTIE, "Lottie"),
    "gltf": (b'{"asset": {"version": "2.0"}, "scenes": []}', "3D model"),
    "glb": (b"glTF\2\0\0\0", "3D model"),
    "riv": (b"RIVE\7\0", "Rive"),
    "aep": (b"RIFX\0\0\1\0Egg!", "After Effects"),
    "indd": (bytes.fromhex("0606edf5d81d46e5bd31efe7fe74b71d"), "InDesign"),
    "otf": (b"OTTO\0\x0a\0\x80\0\3", "font"),
    "woff2": (b"wOF2\0\1\0\0\0\1", "font"),
    "tgz": (gzip.compress(bytes(range(256)), mtime=0), "archive"),
    "webarchive": (plistlib.dumps({"WebMainResource": {}}, fmt=plistlib.FMT_BINARY), "Safari"),
    "pptx": (zipped("[Content_Types].xml", "ppt/presentation.xml"), "PowerPoint.*PDF"),
    "docx": (zipped("word/document.xml"), "Word.*PDF"),
    "key": (zipped("Index/Document.iwa", "Index/Slide-1.iwa", "preview.jpg"), "Keynote deck.*PDF"),
    "sketch": (zipped("document.json", "meta.json", "pages/A.json"), "Sketch"),
    "fig": (zipped("canvas.fig", "thumbnail.png"), "Figma"),
    "xd": (zipped("mimetype", "manifest"), "Adobe XD"),
    "epub": (zipped("mimetype", "META-INF/container.xml", "index.html"), "EPUB"),
    "lottie": (zipped("manifest.json", "animations/a.json"), "Lottie"),
}


@pytest.mark.parametrize("ending", FILES)
def test_it_is_named_whatever_it_is_called_and_skipped_by_a_batch(tmp_path, ending):
    content, what = FILES[ending]
    (path := tmp_path / "brought.png").write_bytes(content)
    for kind in (None, "picture", "video"):
        with pytest.raises(InputError, match=rf"brought\.png is an? .*{what}") as error:
            recognise(path, load_settings(), kind)
        assert "damaged" not in str(error.value)
    write_picture(tmp_path, 1)
    (skipped,) = find_references(tmp_path, load_settings()).skipped
    assert what.partition(".")[0] in skipped.reason


@pytest.mark.parametrize("ending", ["late-dng", "cr3", "json", "exr", "pptx"])
def test_it_is_named_behind_a_link(ending):
    content, what = FILES[ending]
    with serve({"/get": Reply(content)}) as server, pytest.raises(InputError, match=what):
        study_reference(server.url("/get"))


def test_a_tiff_from_a_camera_is_a_picture(tmp_path):
    (path := tmp_path / "developed.nef").write_bytes(saved("TIFF", tiffinfo={271: "NIKON CORPORATION", 254: 0}))
    assert recognise(path, load_settings()).kind == "picture"


@pytest.mark.parametrize(
    ("name", "content", "what"),
    [
        ("a.key", zipped("new"), "a Keynote deck"),
        ("a.tga", saved("TGA"), "a Targa"),
        ("a.pcx", b"\n\5\1", "in no format"),
        ("a.fcpxml", b'<?xml version="1.0"?>\n<!DOCTYPE fcpxml>\n<fcpxml version="1.9"/>', "XML data"),
    ],
)
def test_one_with_no_known_mark_is_not_called_damaged(tmp_path, name, content, what):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name} is {what}") as error:
        study_reference(tmp_path / name)
    assert "is damaged" not in str(error.value)
