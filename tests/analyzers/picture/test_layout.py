import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from refstudy.analyzers.ocr.page import read_words
from refstudy.analyzers.picture.layout import measure_layout
from refstudy.briefs.models.still_layout import Word

BODY = ["Bread baked each night by hand", "and brought to your door by eight", "while the crust is still warm inside"]


class Page:
    """Drawn in CSS pixels, knowing its own words."""

    def __init__(self, width, height, ground="#ffffff", scale=1):
        self.image, self.scale, self.words = Image.new("RGB", (width * scale, height * scale), ground), scale, []

    def box(self, left, top, width, height, fill, radius=0):
        size = (width * self.scale, height * self.scale)
        mask = Image.new("L", (size[0] * 4, size[1] * 4))
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * 4 * self.scale, 255)
        self.image.paste(fill, (left * self.scale, top * self.scale), mask.reduce(4))

    def write(self, text, x, y, size, color, anchor="ls", stroke=0):
        draw, at = ImageDraw.Draw(self.image), (x * self.scale, y * self.scale)
        style = {"font": ImageFont.load_default(size * self.scale), "anchor": anchor, "stroke_width": stroke}
        left, top, right, bottom = draw.textbbox(at, text, **style)
        ground = "#" + bytes(self.image.getpixel((left, top))).hex()
        draw.text(at, text, color, **style)
        box = (left, top, right - left, bottom - top)
        self.words.append(Word(text=text, box=box, height_share=0, color=color, background=ground, confidence=1))

    @property
    def rgb(self):
        return np.asarray(self.image)


def landing(scale=1, radius=12):
    page = Page(1280, 800, scale=scale)
    page.box(0, 0, 1280, 400, "#0a2540")
    page.write("Fresh bread daily", 640, 170, 64, "#ffffff", "ms", stroke=2 * scale)
    page.box(560, 250, 160, 48, "#635bff", 24)
    page.write("Order a loaf", 640, 280, 16, "#ffffff", "ms")
    for left in (104, 472, 840):
        page.box(left, 480, 336, 240, "#eef2f7", radius)
        page.write("Baked tonight", left + 24, 540, 28, "#0a2540")
        for row, text in enumerate(BODY):
            page.write(text, left + 24, 590 + 24 * row, 16, "#425466")
    return page


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("worded", [True, False])
def test_finds_bands_columns_margins_and_shapes(scale, worded):
    page = landing(scale)
    layout = measure_layout(page.rgb, page.words if worded else [])
    hero, cards = layout.bands
    assert layout.scale == scale
    assert (hero.color, hero.columns, hero.align, hero.box[3]) == ("#0a2540", 1, "center", 400 * scale)
    assert (cards.color, cards.columns, cards.gutter_px) == ("#ffffff", 3, 32 * scale)
    assert (cards.padding_px, layout.margins_px) == ((80 * scale,) * 2, (104 * scale,) * 2)
    assert 32 * scale in layout.gaps_px
    button, card = layout.shapes
    assert (card.kind, card.count, card.fill) == ("card", 3, "#eef2f7")
    assert (button.kind, button.fill, button.radius_px) == ("button", "#635bff", 9999)
    assert bool(layout.levels) == worded


@pytest.mark.parametrize("radius", [0, 4, 8, 16, 32])
def test_measures_corner_radii(radius):
    assert measure_layout(landing(radius=radius).rgb).shapes[-1].radius_px == pytest.approx(radius, abs=1)


def test_jpeg_keeps_the_layout():
    packed = io.BytesIO()
    landing().image.save(packed, "JPEG", quality=80)
    layout = measure_layout(np.asarray(Image.open(packed)))
    assert [(band.columns, band.pictured) for band in layout.bands] == [(1, False), (3, False)]
    assert layout.margins_px == pytest.approx((104, 104), abs=4)


def test_sorts_read_words_into_levels_with_exact_colours():
    page = landing()
    words = read_words(page.rgb).lines
    display, heading, body = measure_layout(page.rgb, words).levels
    assert [level.size_px for level in (display, heading, body)] == pytest.approx([66, 28, 16], rel=0.08)
    assert (display.role, display.weight, display.align, display.color) == ("display", "bold", "center", "#ffffff")
    assert (body.role, body.weight, body.align, body.color) == ("body", "regular", "left", "#425466")
    assert body.line_height_px == 24
    assert {word.level for word in words if word.text in BODY} == {2}


def test_a_posters_long_headline_is_not_its_body():
    page = Page(900, 1200, "#f2c200")
    for row, text in enumerate(["MIDNIGHT", "HARBOUR", "FESTIVAL"]):
        page.write(text, 80, 300 + 150 * row, 140, "#111111")
    page.write("Doors at nine", 80, 1000, 40, "#111111")
    layout = measure_layout(page.rgb, page.words)
    assert [(level.role, level.uppercase) for level in layout.levels] == [("display", True), ("body", False)]
    assert layout.shapes == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (300, 400)])
@pytest.mark.parametrize("most", [1, 256])
def test_blank_and_noise_are_one_band_with_nothing_in_it(shape, most):
    layout = measure_layout(np.random.default_rng(0).integers(0, most, (*shape, 3), np.uint8))
    assert (len(layout.bands), layout.shapes, layout.levels) == (1, [], [])


@pytest.mark.parametrize("size", [11, 14])
def test_a_tall_page_loses_and_doubles_no_small_line_at_a_seam(size):
    page = Page(390, 4000)
    for y in (40, *range(1690, 1960, 22), *range(3430, 3680, 31), 3990):
        page.write(f"Order number {y}", 20, y, size, "#425466")
    assert [word.text for word in read_words(page.rgb).lines] == [word.text for word in page.words]
