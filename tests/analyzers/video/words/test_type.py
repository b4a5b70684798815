"""How captions are set up and how titles move, on clips drawn word by word."""

from contextlib import closing

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from refstudy.analyzers.ocr.dressing import Dressing, WordLook, emphasis_of
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.words import WordsReader
from refstudy.analyzers.video.words.captions import describe_captions, mark_captions
from refstudy.analyzers.video.words.context import Context
from refstudy.briefs.models.video import Shot
from refstudy.briefs.models.words import ScreenLine

from fixtures.scenes import scene

FPS, WIDTH, HEIGHT = 25, 640, 360
FOOTAGE = (scene(3, WIDTH + 200, HEIGHT) * 0.6 + 50).astype(np.uint8)
SAID = ["take the north", "road past town", "until you find", "open blue water"]


def read(length_s, draw, ground=None):
    timeline = Timeline.steady(round(length_s * FPS), FPS)
    with closing(WordsReader()) as reader:
        for index, time_s in enumerate(timeline.edges_s[:-1]):
            footage = FOOTAGE[:, 2 * index :][:, :WIDTH]
            picture = Image.new("RGB", (WIDTH, HEIGHT), ground) if ground else Image.fromarray(footage)
            draw(ImageDraw.Draw(picture, "RGBA"), time_s)
            reader.feed(ArrayFrame(index, float(time_s), np.asarray(picture)))
        return reader.finish(timeline)


def pieces(text, font, by):
    """Each word or letter of a centred line, with its left edge."""
    starts = [at for at, each in enumerate(text) if each != " " and (by == "letter" or not at or text[at - 1] == " ")]
    left = (WIDTH - font.getlength(text)) / 2
    return [(text[at] if by == "letter" else text[at:].split()[0], left + font.getlength(text[:at])) for at in starts]


def near(found, expected):
    if not (found and expected):
        return found == expected
    return np.abs(np.subtract(*(list(bytes.fromhex(each[1:])) for each in (found, expected)))).max() < 40


@pytest.mark.parametrize(
    ("row", "outline", "box", "highlight", "kind"),
    [
        (310, "#000000", None, None, None),
        (200, "#000000", None, "#ffe000", "color"),
        (230, "#000000", None, "#e02020", "color"),
        (300, None, "#101010", "#30e060", "color"),
        (220, None, None, "#7020e0", "box"),
    ],
)
def test_captions_are_described_as_they_were_set_up(row, outline, box, highlight, kind):
    font = ImageFont.load_default(32)

    def draw(pen, time_s):
        text = SAID[min(3, int(time_s / 0.96))].upper()
        if box:
            half = font.getlength(text) / 2 + 12
            pen.rectangle((WIDTH / 2 - half, row - 24, WIDTH / 2 + half, row + 24), box)
        for at, (word, left) in enumerate(pieces(text, font, "word")):
            marked = kind if at == int(time_s / 0.32) % 3 else None
            if marked == "box":
                pen.rounded_rectangle((left - 5, row - 20, left + font.getlength(word) + 5, row + 20), 5, highlight)
            color = highlight if marked == "color" else "#ffffff"
            if outline:
                pen.text((left, row), word, outline, font, "lm", stroke_width=4)
            pen.text((left, row), word, color, font, "lm", stroke_width=1)

    lines = read(3.8, draw).lines
    assert [(line.text.lower().replace(" ", ""), line.role) for line in lines] == [
        (text.replace(" ", ""), "caption") for text in SAID
    ]
    found = describe_captions(lines, Context(WIDTH, HEIGHT))
    assert (found.words_at_a_time, found.rows, found.follows_speech, found.highlight_kind) == (3, 1, False, kind)
    colors = (found.color, found.outline, found.box, found.highlight)
    assert all(map(near, colors, ("#ffffff", outline, box, highlight))), colors
    assert (found.down, found.highlight_moves) == (pytest.approx(row / HEIGHT, abs=0.02), bool(kind))


@pytest.mark.parametrize(
    ("by", "step_s", "length_s", "rise_px", "expected"),
    [
        ("word", 0.24, 0.001, 0, ("cut", "word", None)),
        ("word", 0.2, 0.3, 0, ("fade", "word", None)),
        ("word", 0.16, 0.4, 30, ("slide", "word", "below")),
        ("word", 0, 0.5, -40, ("slide", "line", "above")),
        ("letter", 0.06, 0.001, 0, ("type_on", "letter", None)),
    ],
)
def test_what_arrives_at_a_time_and_from_where(by, step_s, length_s, rise_px, expected):
    font = ImageFont.load_default(44)

    def draw(pen, time_s):
        for at, (piece, left) in enumerate(pieces("Made for slow mornings", font, by)):
            if done := np.clip((time_s - 0.41 - at * step_s) / length_s, 0, 1):
                level = round(20 + 235 * done)
                pen.text((left, 170 + rise_px * (1 - done) ** 2), piece, (level,) * 3, font, "lm")

    [line] = read(2.8, draw, "#141414").lines
    assert (line.role, line.entrance, line.unit, line.comes_from) == ("title", *expected)
    assert line.stagger_s == (pytest.approx(step_s, rel=0.3) if step_s else None)


def test_a_wipe_is_named_with_its_side_and_a_fade_out_with_its_length():
    def draw(pen, time_s):
        level = round(20 + 235 * np.clip((2.2 - time_s) / 0.4, 0, 1))
        pen.text((320, 170), "HARBOUR", (level,) * 3, ImageFont.load_default(90), "mm", stroke_width=2)
        pen.rectangle((min(WIDTH, 100 + 440 * max(0, time_s - 0.3) / 0.6), 0, WIDTH, HEIGHT), "#141414")

    [line] = read(2.6, draw, "#141414").lines
    assert (line.entrance, line.comes_from, line.exit) == ("wipe", "left", "fade")
    assert line.exit_s == pytest.approx(0.4, abs=0.12)


def test_a_window_holds_scene_and_a_key_word_is_named():
    def draw(pen, _):
        font = ImageFont.load_default(40)
        for word, left in pieces("Plan every voyage", font, "word"):
            pen.text((left, 60), word, "#ff7020" if word == "every" else "#ffffff", font, "lm")
        pen.rounded_rectangle((140, 130, 500, 330), 8, "#30343c")
        for row, text in enumerate(["Departures today", "North shore ferry", "Book a cabin"]):
            pen.text((170, 170 + 55 * row), text, "#ffffff", ImageFont.load_default(17))

    title, *rest = read(1.5, draw, "#141414").lines
    assert [line.role for line in (title, *rest)] == ["title", "scene", "scene", "scene"]
    assert [(mark.kind, mark.text, near(mark.color, "#ff7020")) for mark in title.emphasis] == [
        ("color", "every", True)
    ]


@pytest.mark.parametrize(("rows", "side"), [((143,), "above"), ((196,), "below"), ((143, 196), None), ((), None)])
def test_a_rule_is_told_and_a_frame_is_not(rows, side):
    def draw(pen, _):
        pen.text((320, 170), "NORTH SHORE", "#101010", ImageFont.load_default(44), "mm")
        for row in rows:
            pen.rectangle((160, row - 2, 480, row + 1), "#d01010")

    [line] = read(1, draw, "#ffffff").lines
    assert (line.rule and line.rule.side) == side
    assert not side or (near(line.rule.color, "#d01010") and line.rule.thickness == pytest.approx(4 / 31, abs=0.05))


@pytest.mark.parametrize("way", ["plain", "blur", "mask"])
def test_a_blur_and_a_mask_are_told_from_a_plain_rise(way):
    def draw(pen, time_s):
        left = (1 - float(np.clip((time_s - 0.4) / 0.6, 0, 1))) ** 2
        letters = Image.new("L", (WIDTH, HEIGHT))
        place, level = (320, 170 + {"plain": 25, "blur": 0, "mask": 56}[way] * left), round(255 * (1 - left))
        ImageDraw.Draw(letters).text(
            place, "Slow mornings", 255 if way == "mask" else level, ImageFont.load_default(56), "mm"
        )
        if way == "mask":
            ImageDraw.Draw(letters).rectangle((0, 203, WIDTH, HEIGHT), 0)
        pen.bitmap((0, 0), letters.filter(ImageFilter.GaussianBlur(16 * left * (way == "blur"))), "#ffffff")

    [line] = read(2, draw, "#141414").lines
    assert (line.entrance, line.blurs_in, line.masked) == (
        "fade" if way == "blur" else "slide",
        way == "blur",
        way == "mask",
    )


def test_of_a_screen_full_of_small_print_a_sample_is_read_and_the_heading_always():
    def draw(pen, _):
        pen.text((320, 40), "Every ferry, live", "#ffffff", ImageFont.load_default(36), "mm")
        for at in range(40):
            place = 30 + 150 * (at % 4), 100 + 22 * (at // 4)
            pen.text(place, f"{SAID[at % 4].title()} {at}", "#ffffff", ImageFont.load_default(8))

    heading, *rest = read(1.2, draw, "#141414").lines
    assert heading.text == "Every ferry, live"
    assert 0 < len(rest) < 20
    assert {line.role for line in rest} == {"scene"}


@pytest.mark.parametrize(
    ("looks", "moves"),
    [
        ([(0,), (1,), (3,)], [True]),
        ([(2,), (2,), (2,)], [False]),
        ([(3,), (0,), (2,)], []),
        ([(0, 3), (0, 3), (0,)], []),
    ],
)
def test_a_box_that_jumps_about_or_is_in_pieces_is_only_what_passes_behind_the_words(looks, moves):
    white, red = np.full(3, 255.0), np.array([220.0, 30, 30])
    samples = [
        Dressing(
            [
                WordLook(word, white, red if at in boxed else None, 1)
                for at, word in enumerate(("take", "the", "north", "road"))
            ],
            None,
            False,
        )
        for boxed in looks
    ]
    assert [mark.moves for mark in emphasis_of(samples, np.zeros(3))] == moves


@pytest.mark.parametrize(("medium", "role"), [("filmed", "caption"), ("graphics", "title")])
def test_on_footage_captions_may_carry_on_in_another_place(medium, role):
    look = {"height_share": 0.06, "color": "#ffffff", "background": "#303030", "confidence": 1, "role": "title"}
    texts = [*SAID, "hire a small boat", "row it out far", "then go home"]
    lines = [
        ScreenLine(text=text, start_s=at, end_s=at + 1, box=(220, 310 if at < 6 else 60, 200, 22), **look)
        for at, text in enumerate(texts)
    ]
    shot = Shot(**Timeline.steady(7 * FPS, FPS).span(0, 7 * FPS - 1), medium=medium)
    mark_captions(lines, Context(WIDTH, HEIGHT, [shot]))
    assert [line.role for line in lines] == ["caption"] * 6 + [role]


def test_a_line_that_is_first_read_through_a_cross_fade_is_listed_as_it_settles():
    texts = "the last turn quotes the checks", "live progress at a glance"

    def draw(pen, time_s):
        done = float(np.clip((time_s - 0.9) / 0.6, 0, 1))
        for text, share, row in zip(texts, (1 - done, done), (250, 253), strict=True):
            letters = Image.new("L", (WIDTH, HEIGHT))
            ImageDraw.Draw(letters).text((320, row), text, round(255 * share), ImageFont.load_default(24), "mm")
            pen.bitmap((0, 0), letters, "#202020")

    assert tuple(line.text for line in read(2.6, draw, "#f4f0e8").lines if line.duration_s > 0.8) == texts
