import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFont
from refstudy.analyzers.ocr.page import read_words
from refstudy.pipeline import study_reference

from fixtures.scenes import scene
from fixtures.words import SCRIPTS, Overlay, overlaid

DUSK = scene(2, 480, 270) // 2


def read(*overlays, ground=DUSK):
    return read_words(overlaid(ground, 0.9, list(overlays)))


def drawing(language):
    return Overlay("", 0, 1, (240, 200), 28, drawing=SCRIPTS / f"{language}.png")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("french", "Crème brûlée à Noël"),
        ("polish", "Żółta łódź płynie"),
        ("chinese", "今天的天气很好"),
        ("japanese", "東京の夜とコーヒー"),
        ("japanese_column", "東京の夜景"),
    ],
)
def test_reads_accents_chinese_and_japanese(language, text):
    words = read(drawing(language))
    assert ([line.text for line in words.lines], words.unread) == ([text], [])


@pytest.mark.parametrize("language", ["korean", "russian", "arabic", "thai", "hebrew", "hindi"])
def test_an_unknown_script_is_reported_and_not_misread(language):
    words = read(drawing(language))
    assert words.lines == []
    [(left, top, width, height)] = words.unread
    assert left < 240 < left + width and top < 200 < top + height


@pytest.mark.parametrize(
    "style",
    [
        {"color": "#ffe135"},
        {"color": "#ffffff", "outline": "#000000"},
        {"color": "#102040", "bar": "#f4f0e6"},
        {"color": "#ffffff", "bar": "#c01030"},
    ],
)
def test_measures_the_letters_and_not_their_outline_or_bar(style):
    overlay = Overlay("OPEN LATE", 0, 1, (240, 120), 44, **style)
    [line] = read(overlay).lines
    assert line.text == "OPEN LATE"
    assert line.box == pytest.approx(overlay.box, abs=3)
    assert line.height_share == pytest.approx(overlay.box[3] / 270, abs=3 / 270)
    assert ImageColor.getrgb(line.color) == pytest.approx(ImageColor.getrgb(overlay.color), abs=12)
    if overlay.bar:
        assert line.background == overlay.bar


def test_reads_lines_of_very_different_sizes_from_the_top_down():
    words = read(Overlay("terms apply in all stores", 0, 1, (240, 240), 13), Overlay("SALE", 0, 1, (240, 100), 150))
    assert [line.text for line in words.lines] == ["SALE", "terms apply in all stores"]


def test_reads_a_tilted_line():
    level = overlaid(np.zeros((270, 480, 3), np.uint8), 0.9, [Overlay("Fresh bread daily", 0, 1, (240, 135), 32)])
    tilted = np.asarray(Image.fromarray(level).rotate(12, Image.Resampling.BICUBIC))
    assert [line.text for line in read_words(tilted).lines] == ["Fresh bread daily"]


@pytest.mark.parametrize(
    "picture",
    [
        *(scene(seed, 480, 270) for seed in range(4)),
        np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8),
        np.zeros((1, 1, 3), np.uint8),
        np.zeros((3, 900, 3), np.uint8),
    ],
)
def test_texture_is_neither_words_nor_unread_writing(picture):
    words = read_words(picture)
    assert (words.lines, words.unread) == ([], [])


@pytest.mark.parametrize("words", [("THIS", "FALL"), ("NEXT", "YEAR")])
def test_two_tight_rows_of_condensed_capitals_that_fill_the_frame(words):
    ground = Image.new("L", (426, 240))
    for row, word in enumerate(words):
        drawn = Image.new("L", (500, 200))
        ImageDraw.Draw(drawn).text((10, 10), word, 225, ImageFont.load_default(120), stroke_width=7)
        ground.paste(drawn.crop(drawn.getbbox()).resize((160, 114)), (130, 4 + 117 * row))
    assert tuple(line.text for line in read_words(np.asarray(ground.convert("RGB"))).lines) == words


@pytest.mark.parametrize("shapes", ["KPACOTA", "TEATP OKEAH", "caxap", "TABEPNA KPHTH", "NEA TIMH"])
def test_cyrillic_and_greek_in_letters_that_look_latin_are_unread(shapes):
    words = read(Overlay(shapes, 0, 1, (240, 120), 40))
    assert (words.lines, len(words.unread)) == ([], 1)


@pytest.mark.parametrize("text", ["COMPACT BOX", "TOKYO EXPO", "CTO", "MAKE A BOT", "NOKIA", "HE HAS A HEPA MASK"])
def test_latin_in_the_same_letters_is_read(text):
    words = read(Overlay(text, 0, 1, (240, 120), 36))
    assert ([line.text for line in words.lines], words.unread) == ([text], [])


def test_latin_beside_cyrillic_on_one_line_is_kept():
    words = read(Overlay("GRAND HOTEL MOCKBA", 0, 1, (240, 120), 32))
    assert ([line.text for line in words.lines], len(words.unread)) == (["GRAND HOTEL …"], 1)


def test_a_picture_has_a_note_for_writing_that_was_not_read(tmp_path):
    Image.fromarray(overlaid(DUSK, 0.9, [drawing("korean")])).save(tmp_path / "a.png")
    assert any("could not be read" in note for note in study_reference(tmp_path / "a.png", only="words").notes)
