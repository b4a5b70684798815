import base64
import gzip
import io
import struct
import warnings
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, PngImagePlugin
from PIL.PngImagePlugin import PngInfo
from refstudy.briefs.color_math import distance
from refstudy.pipeline.core.errors import InputError
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.ingest.kinds import measure as measure_kind
from refstudy.pipeline.ingest.picture.decode import decode, opened
from refstudy.pipeline.ingest.request import StudyRequest
from refstudy.pipeline.ingest.scope import Scope
from refstudy.pipeline.source.recognise import recognise

from fixtures.servers import Reply, serve

SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}">'
    '<rect width="40" height="40" fill="#008000"/>{1}</svg>'
)


@pytest.fixture
def measure(tmp_path):
    def measured(source, stages=("palette",), kind=None):
        if isinstance(source, bytes):
            (tmp_path / "reference").write_bytes(source)
            source = tmp_path / "reference"
        settings = load_settings()
        request = StudyRequest(
            recognise(source, settings, kind, fresh=True), Scope(stages), settings, True, no_progress
        )
        found = measure_kind(request, tmp_path / "job")
        assert found.gaps == []
        return found

    return measured


def encoded(image, format_name="PNG", **options):
    file = io.BytesIO()
    image.save(file, format_name, **options)
    return file.getvalue()


def hexes(found):
    return [swatch.hex for swatch in found.picture.palette]


def texture(width=600, height=400):
    grain = np.random.default_rng(0).integers(0, 255, (height // 5, width // 5, 3), np.uint8)
    return Image.fromarray(grain).resize((width, height), Image.Resampling.NEAREST)


def screenshot():
    image = Image.new("RGB", (1200, 900), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 1199, 119), "#0b7a4b")
    image.paste(texture(400, 300).filter(ImageFilter.GaussianBlur(3)), (740, 200))
    for row in range(6):
        pen.text((60, 200 + 40 * row), "Plain words about what this page is for", "#333344", font_size=22)
    pen.rounded_rectangle((60, 480, 220, 528), 8, "#635bff")
    pen.text((140, 504), "Get started", "white", font_size=18, anchor="mm")
    pen.rectangle((60, 700, 75, 715), "#ff5a1f")
    return image


@pytest.mark.parametrize("format_name", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "TIFF", "BMP"])
def test_each_format_is_known_by_its_content(measure, format_name):
    found = measure(encoded(Image.new("RGB", (64, 48), "#2a9d8f"), format_name))
    assert (found.kind, found.picture.width, found.picture.height, found.video) == ("picture", 64, 48, None)
    assert distance(hexes(found)[0], "#2a9d8f") < 1


def test_a_picture_is_turned_upright_and_its_metadata_left_behind(measure, tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Private Name"
    exif.get_ifd(0x8825)[0x001B] = b"Private Place"
    still = measure(encoded(texture(), "JPEG", exif=exif, comment="Private note")).picture
    assert (still.width, still.height) == (400, 600)
    assert Image.open(tmp_path / "job" / still.preview).size == (400, 600)
    assert not any(b"Private" in path.read_bytes() for path in (tmp_path / "job").rglob("*.*"))


def test_deep_grey_is_scaled_and_code_points_are_applied(measure):
    assert hexes(measure(encoded(Image.fromarray(np.full((20, 20), 0x8080, np.uint16))))) == ["#808080"]
    display_p3 = PngInfo()
    display_p3.add(b"cICP", bytes([12, 13, 0, 1]))
    assert (
        distance(hexes(measure(encoded(Image.new("RGB", (20, 20), "#ea3323"), pnginfo=display_p3)))[0], "#ff0000") < 1
    )


def test_hidden_pixels_stay_out_of_the_palette(measure):
    image = Image.new("RGBA", (100, 100), (255, 0, 0, 0))
    image.paste((255, 255, 255, 255), (0, 0, 100, 25))
    found = measure(encoded(image))
    assert (hexes(found), found.picture.transparent_share) == (["#ffffff"], 0.75)
    assert hexes(measure(encoded(Image.new("RGBA", (9, 9))), ("palette", "layout"))) == []


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (2, 3000)])
def test_the_thinnest_pictures_are_measured(measure, size):
    assert hexes(measure(encoded(Image.new("RGB", size, "#264653")), ("palette", "layout"))) == ["#264653"]


def test_a_screenshot_gives_its_button_rather_than_its_header_or_photograph(measure):
    found = measure(encoded(screenshot()))
    colors = found.picture.colors
    assert found.picture.genre == "screenshot"
    assert (colors["background"], colors["primary"], colors["text"]) == ("#ffffff", "#635bff", "#333344")
    assert "#ff5a1f" in hexes(found)
    assert distance(measure(encoded(screenshot(), "JPEG", quality=80)).picture.colors["primary"], "#635bff") < 1


def test_links_keep_their_colour_in_a_jpeg(measure):
    image = Image.new("RGB", (1200, 900), "white")
    for row in range(12):
        ink = "#333344" if row % 2 else "#0d6efd"
        ImageDraw.Draw(image).text((60, 200 + 40 * row), "Plain words about this page", ink, font_size=20)
    assert distance(measure(encoded(image, "JPEG", quality=85)).picture.colors["primary"], "#0d6efd") < 3


@pytest.mark.parametrize("format_name", ["PNG", "JPEG"])
def test_white_is_in_the_palette_however_little_there_is(measure, format_name):
    image = Image.fromarray(np.linspace((255, 80, 0), (90, 0, 200), 900)[None].repeat(600, 0).astype(np.uint8))
    ImageDraw.Draw(image).ellipse((400, 250, 470, 320), "white")
    assert "#ffffff" in hexes(measure(encoded(image, format_name, quality=85)))
    image = Image.new("RGB", (900, 600), "#0a2540")
    ImageDraw.Draw(image).text((60, 200), "Small white words here", "white", font_size=20)
    assert hexes(measure(encoded(image, format_name, quality=85))) == ["#0a2540", "#ffffff"]


def test_files_as_editors_and_pages_leave_them(measure):
    history = PngInfo()
    history.add_itxt("XML:com.adobe.xmp", "<rdf:li/>" * 200_000, zip=True)
    assert hexes(measure(encoded(Image.new("RGB", (9, 9), "red"), pnginfo=history))) == ["#ff0000"]
    inline = '<svg viewBox="0 0 9 9"><defs><rect id="a" width="9" height="9" fill="red"/></defs><use xlink:href="#a"/>'
    assert hexes(measure(f"{inline}</svg>".encode())) == ["#ff0000"]
    declared = '<!DOCTYPE svg [<!ENTITY ink "red">]>' + SVG.format(40, '<rect width="40" height="40" fill="&ink;"/>')
    assert hexes(measure(declared.encode())) == ["#ff0000"]


def test_reading_pictures_leaves_pillow_and_the_warnings_as_they_were(measure):
    measure(encoded(Image.new("RGB", (9, 9), "red")))  # imports may add filters of their own
    filters = warnings.filters[:]
    with pytest.raises(InputError):
        measure(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100))
    assert (PngImagePlugin.MAX_TEXT_CHUNK, warnings.filters) == (1024 * 1024, filters)
    assert "HEIF" not in Image.OPEN


def test_pillow_and_the_warnings_are_untouched_while_a_picture_is_open(tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "red.png")
    filters = warnings.filters[:]
    with opened(tmp_path / "red.png", "red.png"):
        assert (PngImagePlugin.MAX_TEXT_CHUNK, warnings.filters) == (1024 * 1024, filters)


def test_a_png_keeps_its_long_profile_and_orientation(tmp_path):
    history, profile = PngInfo(), bytes(2_000_000)
    history.add_itxt("XML:com.adobe.xmp", '<x tiff:Orientation="6"/>' + "<rdf:li/>" * 200_000, zip=True)
    history.add_text("Comment", "edited " * 200_000, zip=True)
    Image.new("RGB", (9, 4), "red").save(tmp_path / "long.png", pnginfo=history, icc_profile=profile)
    with opened(tmp_path / "long.png", "long.png") as image:
        assert image.info["icc_profile"] == profile
    assert decode(tmp_path / "long.png", "long.png", []).image.size == (4, 9)


def test_a_png_whose_text_unpacks_past_the_limit_is_refused(measure):
    history = PngInfo()
    history.add_text("Comment", " " * 65_000_000, zip=True)
    with pytest.raises(InputError, match="damaged"):
        measure(encoded(Image.new("RGB", (9, 9), "red"), pnginfo=history))


def test_a_drawing_stops_at_its_memory_limit(measure, monkeypatch):
    monkeypatch.setattr("refstudy.pipeline.ingest.picture.svg.MAX_DRAWING_MB", 50)
    with pytest.raises(InputError, match="over 50 MB to draw"):
        measure(SVG.format(10_000, "").encode())


def test_words_give_contrast_pairs(measure):
    pair = measure(encoded(screenshot()), ("palette", "words", "layout")).picture.pairs[0]
    assert (pair.text, pair.background, pair.passes) == ("#333344", "#ffffff", True)


def test_a_grey_that_passes_on_one_ground_and_fails_on_the_next_gives_two_pairs(measure):
    image = Image.new("RGB", (900, 400), "white")
    image.paste("#f8f9fa", (0, 200, 900, 400))
    for top in (60, 260):
        ImageDraw.Draw(image).text((60, top), "Plain words in grey", "#6c757d", font_size=20, stroke_width=0.4)
    pairs = measure(encoded(image), ("palette", "words")).picture.pairs
    assert {pair.background: pair.passes for pair in pairs} == {"#ffffff": True, "#f8f9fa": False}


def test_the_ripples_of_a_jpeg_are_not_taken_for_its_letters(measure):
    image = Image.new("RGB", (900, 400), "#f8f9fa")
    for row in range(8):
        ImageDraw.Draw(image).text((60, 40 + 37 * row), "This will look great on any device", "#212529", font_size=19)
    still = measure(encoded(image, "JPEG", quality=75), ("palette", "words")).picture
    assert [distance(word.color, "#212529") < 15 for word in still.words] == [True] * 8


def test_smoothed_edges_are_not_colours(measure):
    discs = '<circle cx="100" cy="100" r="50" fill="#e07020"/><circle cx="140" cy="120" r="40" fill="#2060e0"/>'
    found = measure(gzip.compress(SVG.format(200, discs).encode()))
    assert sorted(hexes(found)) == ["#008000", "#2060e0", "#e07020"]


@pytest.mark.parametrize(
    ("colors", "scheme"),
    [(["gray", "white"], "neutral"), (["#e07020", "#2080e0"], "complementary"), (["red", "lime", "blue"], "triadic")],
)
def test_harmony(measure, colors, scheme):
    image = Image.new("RGB", (40 * len(colors), 40))
    for at, color in enumerate(colors):
        image.paste(color, (40 * at, 0, 40 * at + 40, 40))
    assert measure(encoded(image)).picture.harmony.scheme == scheme


@pytest.mark.parametrize("format_name", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_keeps_its_frame_times(measure, format_name):
    first, *rest = (Image.new("RGB", (64, 64), color) for color in ("#d62828", "#2a9d8f", "#264653"))
    video = measure(encoded(first, format_name, save_all=True, append_images=rest, duration=[200, 1200, 600])).video
    assert (video.frames, video.duration_s) == (3, 2.0)
    assert [swatch.share for swatch in video.palette] == pytest.approx([0.6, 0.3, 0.1], abs=0.01)


def test_an_svg_opens_no_other_file_or_address(measure, tmp_path):
    secret = tmp_path / "secret.png"
    Image.new("RGB", (40, 40), "red").save(secret)
    link = '<image width="40" height="40" href="{}"/>'.format
    nested = base64.b64encode(SVG.format(40, link(secret)).encode()).decode()
    with serve({"*": Reply(secret.read_bytes())}) as server:
        links = link(secret) + link(server.url("/a.png")) + link(f"data:image/svg+xml;base64,{nested}")
        found = measure(SVG.format(40, links).encode())
    assert (hexes(found), server.seen) == (["#008000"], [])
    assert "2 other pictures" in found.notes[0]


def claiming(width, height):
    png = encoded(Image.new("RGB", (8, 8)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def gif(side_px, frames):
    frame = b"!\xf9\4\0\2\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0"
    return b"GIF89a" + struct.pack("<HHBBB", side_px, side_px, 0x80, 0, 0) + bytes(6) + frame * frames + b";"


ENTITIES = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
BAD = {
    "absurd": (claiming(100_000, 100_000), "past the limit"),
    "long": (claiming(1_000_000, 2), "past the limit"),
    "absurd svg": (SVG.format("1e9", "").encode(), "past the limit"),
    "entities": (f'<!DOCTYPE svg [<!ENTITY e0 "laugh">{ENTITIES}]>{SVG.format(9, "&e9;")}'.encode(), "entities"),
    "deep svg": (SVG.format(9, "<g>" * 300 + "</g>" * 300).encode(), "200 deep"),
    "many frames": (gif(8, 20_001), "20,000 frames"),
    "large frames": (gif(8000, 200), "megapixels in all"),
    "cut svg": (SVG.format(9, "").encode()[:-4], "well-formed"),
    "text": (b"Just some words.", "not a picture"),
    "page": (b"<!doctype html><html><body><p>Sign in", "not a picture"),
    **{
        f"cut {name}": ((whole := encoded(texture(100, 100), name))[: len(whole) // 2], "damaged")
        for name in ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "TIFF", "BMP")
    },
}


@pytest.mark.parametrize("name", BAD)
def test_bad_input_gets_one_line(measure, name):
    with pytest.raises(InputError, match=BAD[name][1]) as raised:
        measure(BAD[name][0], kind="picture")
    assert "\n" not in str(raised.value)


def test_a_link_is_downloaded_under_the_cap(measure, monkeypatch):
    routes = {"/art": Reply(encoded(Image.new("RGB", (9, 9), "#264653"))), "/big": Reply(bytes(1_100_000))}
    monkeypatch.setenv("REFSTUDY_MAX_DOWNLOAD_MB", "1")
    with serve(routes) as server:
        found = measure(server.url("/art?token=secret"))
        assert (found.title, hexes(found)) == ("art", ["#264653"])
        for path, cause in (("/big", "download limit"), ("/gone", "HTTP 404")):
            with pytest.raises(InputError, match=cause):
                measure(server.url(path), kind="picture")
