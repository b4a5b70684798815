"""Valid files that refstudy does not read: what each one is, and what to give in its place.

filetype names fonts, office files and archives. The tables hold what it does not know, or takes for something else.
"""

import re
import struct
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

import filetype

from ..core.endings import PAGE_ENDING
from ..core.errors import InputError
from .content_kind import SNIFFED_BYTES, is_text, kind_of_content, packing_of


class Unread(NamedTuple):
    what: str
    step: str


class UnreadFormatError(InputError):
    """The file is valid, and is no reference as it stands."""

    def __init__(self, name: str, found: Unread) -> None:
        super().__init__(f"{name} is {found.what}, which refstudy does not read. {found.step}.")
        self.found = found


_AS_PICTURE = "Export it as a PNG or a JPEG"
_AS_PAGES = "Export it as a PDF"
_AS_SCREENS = "Export its frames as a PDF or as PNGs"
_AS_VIDEO = "Export it as an MP4 or a GIF"
_AS_RENDER = "Render a picture or a video of it"
_RAW = Unread("a camera RAW file", "Develop it, and give a JPEG or a TIFF of the result")
_LOTTIE = Unread("a Lottie animation", _AS_VIDEO)
_FIGMA = Unread("a Figma file", _AS_SCREENS)
_MODEL = Unread("a 3D model", _AS_RENDER)
_FONT = Unread("a font", "Give a specimen of it, as a picture, a PDF or a page")
_SHEET = Unread("a spreadsheet", "To study its links, save it as CSV and give that to `refstudy batch`")
_POWERPOINT = Unread("a PowerPoint deck", _AS_PAGES)
_WORD = Unread("a Word document", _AS_PAGES)
_INDESIGN = Unread("an InDesign document", _AS_PAGES)
_KEYNOTE = Unread("a Keynote deck", _AS_PAGES)
_IWORK = Unread("a Pages, Numbers or Keynote document", _AS_PAGES)
_SKETCH = Unread("a Sketch file", _AS_SCREENS)
_XD = Unread("an Adobe XD file", _AS_SCREENS)
_EPUB = Unread("an EPUB book", _AS_PAGES)
_AFTER_EFFECTS = Unread("an After Effects project", "Render it as a video")

_BY_START = {
    # Canon's three, Fujifilm, Olympus, Panasonic, Minolta, Sigma and Phase One. The rest pass for TIFFs.
    rb"II\*\0....CR\x02|....ftypcrx |II.{4}HEAPCCDR|FUJIFILMCCD-RAW|IIR[OS]\x08\0|MMOR\0\0|IIU\0|\0MRM|FOVb|"
    rb"(II\*\0|MM\0\*)....(IIII|MMMM)": _RAW,
    rb"\xff\x0a|\0\0\0\x0cJXL ": Unread("a JPEG XL picture", _AS_PICTURE),
    rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51": Unread("a JPEG 2000 picture", _AS_PICTURE),
    rb"v/1\x01": Unread("an OpenEXR picture", _AS_PICTURE),
    rb"#\?(RADIANCE|RGBE)": Unread("a Radiance HDR picture", _AS_PICTURE),
    rb"(SDPX|XPDS)....V\d": Unread("a DPX picture", _AS_PICTURE),
    rb"DDS \x7c|\xabKTX ": Unread("a texture for a graphics card", _AS_PICTURE),
    rb"P[1-7Ff]\s+(#.*\n\s*)?(\d+\s+\d+\s|WIDTH )": Unread("a Netpbm picture", _AS_PICTURE),
    rb"....RED[12]": Unread("RED camera RAW footage", "Grade it, and export it as a video"),
    rb"qoif": Unread("a QOI picture", _AS_PICTURE),
    rb"icns\0|\0\0\x01\0[^\0]\0...\0[\0\x01]\0": Unread("an icon file", _AS_PICTURE),
    rb"gimp xcf": Unread("a GIMP file", _AS_PICTURE),
    rb"CSFCHUNK": Unread("a Clip Studio file", _AS_PICTURE),
    rb"\0\xffKA": Unread("an Affinity file", "Export it as a PDF or a PNG"),
    rb"RIFF....CDR": Unread("a CorelDRAW file", _AS_PAGES),
    rb"%!PS|\xc5\xd0\xd3\xc6": Unread("a PostScript file (EPS, or an early Illustrator file)", _AS_PAGES),
    rb"\x06\x06\xed\xf5\xd8\x1d\x46\xe5": _INDESIGN,
    rb"fig-(kiwi|jam|deck)": _FIGMA,
    rb"RIFX....Egg!|.{0,200}<AfterEffectsProject": _AFTER_EFFECTS,
    rb"RIVE[\x01-\x1f]": Unread("a Rive animation", _AS_VIDEO),
    rb"glTF[\x01\x02]\0|Kaydara FBX|PXR-USDC|#usda ": _MODEL,
    rb"BLENDER[-_\d]": Unread("a Blender file", _AS_RENDER),
    rb"(ttcf|true|\0\x01\0\0)\0[\x01-\x3f]\0|\x80\x01....%!PS-AdobeFont": _FONT,
    rb"ASEF\0": Unread("an Adobe swatch file", "Give a picture or a PDF of the palette"),
    rb"bplist00.*?Web(MainR|Subr)esource": Unread(
        "a page saved by Safari as a single file", 'Give its link, or save it again as "Web page, complete" or MHTML'
    ),
}
# A root that no page, drawing, stream or shortcut has. XML that names a style sheet is a page, and is not matched.
_XML_DATA = re.compile(
    rb"(\xef\xbb\xbf)?<\?xml [^>]*+>(?>\s+|<!--.*?-->|<!DOCTYPE(?! html)[^>\[]*+>)*+"
    rb"<(?!(\w+:)?(html|head|body|svg|MPD|plist)\b)[a-z][\w:.-]*+[\s/>]",
    re.IGNORECASE | re.DOTALL,
)
# JSON formats, by the keys that it has near its start. Their order is free.
_BY_KEYS = (
    ((rb'"fr"\s*:\s*\d', rb'"ip"\s*:\s*-?\d', rb'"op"\s*:\s*\d'), _LOTTIE),
    ((rb'"ddd"\s*:\s*[01]', rb'"(ks|ty)"\s*:'), _LOTTIE),
    ((rb'"(asset|accessors)"\s*:\s*[{[]', rb'"(scenes?|meshes|bufferViews?|generator)"\s*:'), _MODEL),
)
_BY_FILETYPE = {
    **dict.fromkeys(("woff", "woff2", "ttf", "otf", "eot"), _FONT),
    **dict.fromkeys(
        ("tar", "rar", "gz", "bz2", "7z", "xz", "zst"), Unread("an archive", "Unpack it, or zip its files")
    ),
    "doc": _WORD,
    "rtf": Unread("a rich text document", _AS_PAGES),
    "ppt": _POWERPOINT,
    "xls": _SHEET,
    "swf": Unread("a Flash animation", _AS_VIDEO),
    "dwg": Unread("an AutoCAD drawing", _AS_PAGES),
    "jxr": Unread("a JPEG XR picture", _AS_PICTURE),
    "dcm": Unread("a DICOM picture", _AS_PICTURE),
}
# The last resort: these have no mark of their own, or only that of a container, whose layout changes with the version.
_BY_ENDING = {
    "tga": Unread("a Targa picture", _AS_PICTURE),
    "raw|rwl|mef|mos|kdc|dcr|eip": _RAW,
    "[ot]tf": _FONT,
    "tgs|lottie": _LOTTIE,
    "prproj": Unread("a Premiere project", "Export it as a video"),
    "aseprite|ase": Unread("an Aseprite file", "Export it as a PNG or a GIF"),
    "blend|c4d|obj|stl|fbx|gltf|splinecode|spline": _MODEL,
    "ppt[xm]?|potx|ppsx": _POWERPOINT,
    "docx?": _WORD,
    "pages|numbers": _IWORK,
    "sketch": _SKETCH,
    "fig|jam|deck": _FIGMA,
    "penpot": Unread("a Penpot file", _AS_SCREENS),
    "xd": _XD,
    "epub": _EPUB,
}
# Zips that are one document, by the files that each has at its top.
_BY_MEMBERS = (
    ((r"ppt/presentation\.xml",), _POWERPOINT),
    ((r"word/document\d?\.xml",), _WORD),
    ((r"xl/workbook\.(xml|bin)",), _SHEET),
    ((r"Index/(Master|Template)?Slide[^/]*\.iwa|index\.apxl",), _KEYNOTE),
    ((r"Index/Document\.iwa|Index\.zip|buildVersionHistory\.plist",), _IWORK),
    ((r"document\.json", r"meta\.json", r"pages/.+\.json"), _SKETCH),
    ((r"canvas\.fig",), _FIGMA),
    (("mimetype", "manifest"), _XD),
    (("mimetype", r"designmap\.xml"), _INDESIGN),
    (("mimetype", r"content\.xml"), Unread("an OpenDocument file", _AS_PAGES)),
    (("mimetype", r"maindoc\.xml|stack\.xml"), Unread("a Krita or OpenRaster file", _AS_PICTURE)),
    (("mimetype", r"content/root\.dat|content/riffData\.cdr"), Unread("a CorelDRAW file", _AS_PAGES)),
    (("mimetype", r"META-INF/container\.xml"), _EPUB),
    ((r"manifest\.json", r"(animations|a)/[^/]+\.json"), _LOTTIE),
    ((r"Document\.archive",), Unread("a Procreate file", _AS_PICTURE)),
    ((r"definition\.json", r"project\.(ae|pr)graphic"), Unread("a motion graphics template", "Render it as a video")),
    ((r"[^/]+\.usd[ac]?",), _MODEL),
)
_NEW_SUBFILE_TYPE, _PHOTOMETRIC, _SUB_IFDS, _DNG_VERSION = 254, 262, 330, 50706
_SENSOR_DATA = (32803, 34892)  # a colour filter array, and linear raw


def refuse_unread_format(file: BinaryIO, name: str) -> None:
    """Raises UnreadFormatError if it is one. `file` may hold only the start. A zip is judged by its members instead."""
    file.seek(0)
    head = file.read(SNIFFED_BYTES)
    if found := _RAW if _is_raw_tiff(file, head) else next(_matches(head, name), None):
        raise UnreadFormatError(name, found)


def refuse_zipped_document(members: Collection[str], name: str) -> None:
    """Raises UnreadFormatError for a zip that is a program's own document."""
    held = (found for marks, found in _BY_MEMBERS if all(any(map(re.compile(m).fullmatch, members)) for m in marks))
    if found := next(held, _KEYNOTE if name.lower().endswith(".key") else _by_ending(name)):
        raise UnreadFormatError(name, found)


def _by_ending(name: str) -> Unread | None:
    return next((found for ending, found in _BY_ENDING.items() if re.search(rf"\.({ending})$", name, re.I)), None)


def _matches(head: bytes, name: str) -> Iterator[Unread]:
    yield from (found for start, found in _BY_START.items() if re.match(start, head, re.DOTALL))
    if re.match(rb"(\xef\xbb\xbf)?\s*{", head):
        yield from (found for keys, found in _BY_KEYS if all(re.search(key, head) for key in keys))
    if _XML_DATA.match(head) and not PAGE_ENDING.search(name):
        yield Unread("XML data", "Give a video, a picture or a page of what it describes")
    known = filetype.guess_extension(head) if head else None
    is_ours = kind_of_content(head, otherwise="repo") != "repo" and known not in ("dwg", "jxr", "dcm")
    if is_ours or not head or packing_of(head) or filetype.audio_match(head):
        return
    if found := _by_ending(name):
        yield found
    if known in _BY_FILETYPE and (known == "rtf" or not is_text(head)):  # two letters of a text can pass for a mark
        yield _BY_FILETYPE[known]


def _is_raw_tiff(file: BinaryIO, head: bytes) -> bool:
    """By TIFF/EP and DNG: the first picture is sensor data, or a thumbnail with the sensor's data beneath it."""
    if not (order := {b"II*\0": "<", b"MM\0*": ">"}.get(head[:4])):
        return False
    with suppress(struct.error):
        file.seek(struct.unpack_from(f"{order}I", head, 4)[0])
        entries = file.read(12 * struct.unpack(f"{order}H", file.read(2))[0])
        tags = {
            tag: struct.unpack_from(order + ("H" if field_type == 3 else "I"), value)[0]
            for tag, field_type, _, value in struct.iter_unpack(f"{order}HHI4s", entries)
        }
        is_thumbnail = _SUB_IFDS in tags and tags.get(_NEW_SUBFILE_TYPE, 0) & 1 == 1
        return is_thumbnail or _DNG_VERSION in tags or tags.get(_PHOTOMETRIC) in _SENSOR_DATA
    return False
