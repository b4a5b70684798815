from contextlib import closing

import numpy as np
import pytest
from PIL import Image
from refstudy.analyzers.image.rect import Rect
from refstudy.analyzers.ocr.detect import TextBox
from refstudy.analyzers.ocr.ink import measure_ink
from refstudy.analyzers.ocr.recognise import RecognisedLine
from refstudy.analyzers.ocr.spotter import PLAINLY, Spot
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.words import WordsReader, tracker
from refstudy.analyzers.video.words.entrance import Arrival
from refstudy.analyzers.video.words.findings import gather_findings
from refstudy.analyzers.video.words.surroundings import Texture, standing
from refstudy.analyzers.video.words.track import Sighting

from fixtures.words import SCRIPTS, Overlay, icon_row, overlaid

WIDTH, HEIGHT = 480, 270


def sighting(text, first, last, row=130, *, size=30, entrance="cut", confidence=1.0):
    overlay = Overlay(text, 0, 1, (240, row), size)
    picture = overlaid(np.zeros((HEIGHT, WIDTH, 3), np.uint8), 0.5, [overlay])
    outline = TextBox(Rect.of(*overlay.box).padded(4, 4), 0.0, 0.95)
    seen = Sighting(RecognisedLine(text, confidence, 0.0, outline, measure_ink(outline.cut(picture))), first)
    seen.last, seen.looks, seen.arrival = last, 1 + (last - first) // 8, Arrival(first, first, entrance)
    on_black = Texture(picture[..., 0])
    seen.standings = [standing(on_black, seen.rect, on_black.luma, seen.rect, 0)] * seen.looks
    return seen


def listed(*sightings):
    return [line.text for line in gather_findings(list(sightings), Timeline.steady(100, 25), (WIDTH, HEIGHT)).lines]


@pytest.mark.parametrize(("piece", "entrance"), [("ORTH SHO", "cut"), ("NOR", "slide")])
def test_a_piece_of_a_line_on_its_way_in_is_not_listed(piece, entrance):
    assert listed(sighting(piece, 10, 16, 60, entrance=entrance), sighting("NORTH SHORE", 17, 60)) == ["NORTH SHORE"]


@pytest.mark.parametrize(("word", "entrance"), [("NORTH", "slide"), ("HOR", "cut"), ("SOUTH", "slide")])
def test_a_brief_word_before_a_longer_line_is_listed(word, entrance):
    found = listed(sighting(word, 10, 16, 60, entrance=entrance), sighting("NORTH SHORE", 17, 60))
    assert found == [word, "NORTH SHORE"]


def test_a_line_misread_by_a_letter_as_it_arrives_is_listed_once():
    found = listed(sighting("an the north shore", 10, 40, confidence=0.97), sighting("on the north shore", 41, 90))
    assert found == ["on the north shore"]


def test_lines_a_digit_apart_are_both_listed():
    found = listed(sighting("Chapter 11", 10, 40, confidence=0.97), sighting("Chapter 12", 41, 90))
    assert found == ["Chapter 11", "Chapter 12"]


@pytest.mark.parametrize(("size", "expected"), [(16, []), (60, ["N"])])
def test_a_lone_letter_is_listed_only_when_large(size, expected):
    assert listed(sighting("N", 10, 50, size=size)) == expected


@pytest.mark.parametrize(("is_writing", "unread"), [(True, 1), (False, 0)])
def test_a_row_of_icons_is_not_unread_writing(monkeypatch, is_writing, unread):
    gray = np.asarray(Image.open(SCRIPTS / "korean.png").convert("L"))
    row, picture = np.dstack([gray] * 3) if is_writing else icon_row(4), np.full((HEIGHT, WIDTH, 3), 20, np.uint8)
    rect = Rect.of(100, 100, row.shape[1], len(row))
    rect.cut(picture)[:] = np.maximum(row, 20)
    # Few icons fool the spotter and the detector, so both are made to take these for writing.
    monkeypatch.setattr(tracker, "find_spots", lambda *_, **__: [Spot(rect, 30, 20, PLAINLY)])
    monkeypatch.setattr(tracker, "find_outlines", lambda *_: [TextBox(rect.padded(4, 4), 0.0, 0.95)])
    with closing(WordsReader()) as reader:
        for index in range(30):
            reader.feed(ArrayFrame(index, index / 25, picture))
        found = reader.finish(Timeline.steady(30, 25))
    assert (found.lines, len(found.unread)) == ([], unread)
