import json

import pytest
from PIL import Image, ImageDraw, ImageFont
from refstudy.pipeline import study_reference


@pytest.fixture
def screenshot(tmp_path):
    picture = Image.new("RGB", (1280, 800), "#ffffff")
    pen = ImageDraw.Draw(picture)
    pen.text((120, 100), "Bread at your door", "#0a2540", ImageFont.load_default(64))
    for line in range(4):
        pen.text(
            (120, 210 + 26 * line), "We bake every loaf by hand each morning", "#425466", ImageFont.load_default(17)
        )
    pen.rounded_rectangle((120, 340, 300, 388), 10, "#635bff")
    pen.text((165, 354), "Order now", "#ffffff", ImageFont.load_default(17))
    pen.rectangle((0, 520, 1280, 800), "#f1f5f9")
    pen.text((120, 640), "Made in one small room", "#425466", ImageFont.load_default(17))
    picture.save(tmp_path / "page.png")
    return tmp_path / "page.png"


def read(brief, name):
    return (brief.folder / name).read_text(encoding="utf-8")


def test_only_faithful_takes_the_colours_and_the_exports_always_hold_them(screenshot):
    close, faithful = (study_reference(screenshot, closeness=closeness) for closeness in ("close", "faithful"))
    assert "`primary` #635bff" in read(faithful, "brief.md")
    assert json.loads(read(faithful, "exports/design.tokens.json"))["color"]["primary"]["$value"]["hex"] == "#635bff"
    assert "#635bff" not in read(close, "brief.md")
    assert read(close, "exports/tokens.css") == read(faithful, "exports/tokens.css")
    assert {"color", "layout", "shape", "type"} <= {take.aspect for take in close.take}
    assert "Bread" not in " ".join(take.text for take in close.take)


def test_the_annotated_picture_marks_the_join_of_two_bands(screenshot):
    brief = study_reference(screenshot, only=["layout"])
    with Image.open(brief.folder / "pictures" / "measured.jpg") as measured:
        red, green, _ = measured.getpixel((900, 520))
    assert red > 200 > 120 > green


def test_a_stage_that_was_not_asked_for_gives_no_advice(screenshot):
    brief = study_reference(screenshot, only=["palette"])
    assert {take.aspect for take in brief.take} == {"format", "color"}
