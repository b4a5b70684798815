"""Letters against their ground, icons against writing, and lines that were read before."""

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFont
from refstudy.analyzers.image.rect import Rect
from refstudy.analyzers.ocr import recognise
from refstudy.analyzers.ocr.detect import TextBox
from refstudy.analyzers.ocr.ink import measure_ink
from refstudy.analyzers.ocr.memory import Memory

from fixtures.words import SCRIPTS, icon_row


def drawn(text, size_px=40, color="#ffffff"):
    font = ImageFont.load_default(size_px)
    picture = Image.new("RGB", (round(font.getlength(text)) + size_px // 2, round(1.3 * size_px)), "#182028")
    ImageDraw.Draw(picture).text((size_px // 4, 0), text, color, font)
    return picture


@pytest.mark.parametrize("count", [2, 3, 5])
def test_icons_in_a_row_are_told(count):
    assert measure_ink(icon_row(count)).is_row_of_icons


@pytest.mark.parametrize("language", ["korean", "thai", "arabic", "hebrew", "hindi", "russian"])
def test_writing_is_no_row_of_icons(language):
    gray = np.pad(np.asarray(Image.open(SCRIPTS / f"{language}.png").convert("L")), 4)
    assert not measure_ink(np.dstack([gray] * 3)).is_row_of_icons


def test_a_word_in_another_colour_is_in_the_bounds_and_not_in_the_colour():
    picture, font = drawn("Plan your voyage"), ImageFont.load_default(40)
    left = 10 + round(font.getlength("Plan your "))
    picture.paste(drawn("Plan your voyage", color="#3070ff").crop((left, 0, *picture.size)), (left, 0))
    ink = measure_ink(np.asarray(picture))
    assert ink.bounds.right > 0.94
    assert ImageColor.getrgb(ink.color) == pytest.approx((255, 255, 255), abs=12)


def test_a_line_is_recognised_once_and_a_changed_digit_again(monkeypatch):
    memory, runs, run = Memory(), [], recognise._recognise
    monkeypatch.setattr(recognise, "_recognise", lambda *given: runs.append(1) or run(*given))

    def read(picture):
        [line] = recognise.read_lines(np.asarray(picture), TextBox(Rect(0, 0, *picture.size), 0.0, 0.95), memory)
        return line.text

    first = drawn("Ferry sails at 6")
    assert read(first) == "Ferry sails at 6"
    before = len(runs)
    assert read(first.resize((round(1.2 * first.width), round(1.2 * first.height)))) == "Ferry sails at 6"
    assert read(drawn("Ferry sails at 6", color="#8090a0")) == "Ferry sails at 6"
    assert len(runs) == before
    for text in ("Ferry sails at 8", "Ferry sails at 5", "Ferry fails at 6", "Ferry sails at 0"):
        assert read(drawn(text)) == text
