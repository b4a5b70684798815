"""Cards and portraits whose make is known, read through a JPEG as a clip's stills are."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from refstudy.analyzers.vision.faces import Face
from refstudy.analyzers.vision.panels import card_features, find_panels, lone_button
from refstudy.analyzers.vision.portrait import read_portrait
from refstudy.analyzers.vision.wallpaper import wallpaper_colors
from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.styling import CardSighting, LonePerson, Styling

from fixtures.findings import findings_of, video_of
from fixtures.scenes import scene

SIZE, CARD = (768, 432), (230, 120, 540, 310)


def still(picture, width_px=768):
    picture.resize((width_px, width_px * 9 // 16)).save(stored := BytesIO(), "JPEG", quality=85)
    return np.asarray(Image.open(stored))


def label(picture, box, fill, radius_px, ink="black", outline=None):
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle(box, radius_px, fill, outline, 2)
    draw.text(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2), "Invoice sent", ink, ImageFont.load_default(18), "mm")
    return picture


def ground(color="#d8dce8", shadow=None, offset=(0, 0), blur_px=0):
    picture = Image.new("RGB", SIZE, color)
    if shadow:
        ImageDraw.Draw(picture).rectangle(np.add(CARD, offset * 2).tolist(), shadow)
    return picture.filter(ImageFilter.GaussianBlur(blur_px))


def chat(second_left):
    picture = label(ground(), (200, 130, 420, 180), "white", 10)
    return label(picture, (second_left, 200, second_left + 220, 250), "#2060f0", 10, "white")


@pytest.mark.parametrize(
    ("draw", "features"),
    [
        (lambda: label(ground(), CARD, "white", 0), set()),
        (lambda: label(ground(), CARD, "white", 18), {"rounded"}),
        (lambda: label(ground(), CARD, "white", 0, outline="#606060"), {"outline"}),
        (lambda: label(ground(shadow="#9094a0", offset=(0, 8), blur_px=12), CARD, "white", 0), {"soft_shadow"}),
        (lambda: label(ground(shadow="black", offset=(8, 8)), CARD, "white", 0), {"hard_shadow"}),
        (lambda: label(ground("#080810", "#4060ff", blur_px=12), CARD, "#101018", 0, "white"), {"glow"}),
        (lambda: label(ground(), CARD, "white", 0).rotate(9, Image.BICUBIC, fillcolor="#d8dce8"), {"tilted"}),
        (lambda: label(ground(), (300, 200, 470, 244), "white", 22), {"pills"}),
        (lambda: chat(340), {"rounded", "bubbles"}),
        (lambda: chat(200), {"rounded"}),
    ],
)
@pytest.mark.parametrize("width_px", [768, 640])
def test_how_a_card_is_drawn(draw, features, width_px):
    rgb = still(draw(), width_px)
    assert card_features(find_panels(rgb), rgb) == features


@pytest.mark.parametrize("size_px", [20, 60, 200])
def test_words_and_bare_shapes_are_no_panels(size_px):
    draw = ImageDraw.Draw(picture := ground())
    draw.text((384, 150), "BOLD 80", "black", ImageFont.load_default(size_px), "mm", stroke_width=size_px // 30)
    draw.rounded_rectangle((300, 330, 470, 374), 22, "#2060f0")
    assert find_panels(still(picture)) == []


def test_a_button_is_alone_and_below_the_copy():
    def button(*boxes):
        picture = ground()
        for box in boxes:
            label(picture, box, "#e02020", 8, "white")
        return lone_button(find_panels(rgb := still(picture)), rgb)

    assert button((300, 280, 470, 324)).fill == pytest.approx([224, 32, 32], abs=6)
    assert button((300, 60, 470, 104)) is button((150, 280, 320, 324), (400, 280, 570, 324)) is None


def test_what_is_worn_and_what_is_behind():
    def portrait(picture, top):
        draw = ImageDraw.Draw(picture)
        draw.rectangle((280, 220, 490, 432), top)
        draw.ellipse((344, 100, 424, 210), "#c08868")
        return read_portrait(still(picture), Face(0.5, 0.37, 0.22, 1))

    found = portrait(ground("#207060"), "#c02030")
    assert [*found.wears, *found.backdrop] == pytest.approx([192, 32, 48, 32, 112, 96], abs=6) and found.is_plain
    bare = portrait(Image.fromarray(scene(1, *SIZE)), "#c08868")
    assert bare.wears is None and not bare.is_plain


@pytest.mark.parametrize("shape", [(1, 1), (2, 768), (768, 3)])
def test_any_shape_is_read(shape):
    rgb = np.zeros((*shape, 3), np.uint8)
    assert find_panels(rgb) == [] and read_portrait(rgb, Face(0.5, 0.99, 0.5, 1)).wears is None


def test_it_is_told_as_takes_and_a_lone_sighting_is_left_out():
    video = video_of([3, 3])
    video.styling = Styling(
        person=LonePerson(share=1, times_s=[1], wears="#101010", backdrop="#d67e70", is_backdrop_plain=True),
        cards=[CardSighting(feature="soft_shadow", times_s=[1, 4]), CardSighting(feature="tilted", times_s=[4])],
        end_button="#f97306",
    )
    brief = advise(findings_of(video), Wish())
    takes = " ".join(take.text for take in brief.take)
    for words in ("a black top", "a plain coral background", "cards with soft drop shadows", "one orange call-to"):
        assert words in takes and words not in " ".join(brief.traits)
    assert "Tilt" not in takes


def test_a_tilted_recording_is_told_as_a_window():
    video = video_of([3, 3])
    video.medium, video.styling = "screen", Styling(cards=[CardSighting(feature="tilted", times_s=[1, 4])])
    assert any("Tilt the recorded window" in take.text for take in advise(findings_of(video), Wish()).take)


def test_a_wallpaper_is_a_colourful_rim_round_a_plain_window():
    rgb = np.full((432, 768, 3), (240, 120, 30), np.uint8)
    rgb[:, 500:] = 120, 40, 220
    assert wallpaper_colors(rgb) == []
    rgb[40:-40, 60:-60] = 30
    assert np.array(wallpaper_colors(rgb)).tolist() == [[240, 120, 30], [120, 40, 220]]
    rgb[:, :500] = 30
    assert wallpaper_colors(rgb) == wallpaper_colors(rgb[:1, :1]) == []
