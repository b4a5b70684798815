import json
import re

import numpy as np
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


def said(brief):
    return " ".join([brief.summary, *brief.traits, *(take.text for take in brief.take)])


def test_a_headline_of_three_lines_is_one_style_and_specks_of_colour_make_no_scheme(tmp_path):
    picture = Image.new("RGB", (1280, 800), "#f0eee6")
    pen = ImageDraw.Draw(picture)
    for row, line in enumerate(("Bread and cakes", "properly baked", "at the harbour")):
        pen.text((120, 120 + 76 * row), line, "#141413", ImageFont.load_default(68))
    for row in range(5):
        pen.text(
            (780, 170 + 26 * row), "We bake every loaf by hand each morning", "#141413", ImageFont.load_default(17)
        )
    pen.rounded_rectangle((120, 420, 1160, 760), 20, "#141413")
    pen.rectangle((600, 600, 612, 612), "#9f5620")
    pen.rectangle((700, 600, 712, 612), "#1f5599")
    picture.save(tmp_path / "page.png")
    brief = study_reference(tmp_path / "page.png", only=["palette", "words", "layout"])
    headline, body = brief.picture.text_styles
    assert (headline.role, headline.lines, headline.align, body.role) == ("headline", 3, "left", "text")
    assert brief.picture.harmony.scheme == "neutral"
    assert "Their background is cream, flat" in said(brief)
    assert "the headline on the left, a paragraph on the right" in said(brief)
    assert not re.search(r"\bL\d\d", read(brief, "brief.md"))


def test_a_faded_grainy_print_is_told_with_its_border(tmp_path):
    tones = np.pad(np.clip(np.linspace(320, -40, 600), 50, 205)[:, None].repeat(700, 1), 30, constant_values=235)
    scan = tones + np.random.default_rng(0).normal(0, 4, tones.shape)
    Image.fromarray(scan.clip(0, 255).astype(np.uint8)).save(tmp_path / "print.png")
    brief = study_reference(tmp_path / "print.png", only=["palette"])
    assert {"Black and white.", "Visible grain and lifted, milky blacks."} <= set(brief.traits)
    assert "white border" in said(brief)
    assert brief.picture.subject is None
    assert "content" not in {take.aspect for take in brief.take}


def test_a_sidebar_and_its_hairlines_are_told(tmp_path):
    picture = Image.new("RGB", (1280, 800), "#ffffff")
    pen = ImageDraw.Draw(picture)
    pen.line((240, 0, 240, 800), "#e4e4e7")
    for row, label in enumerate(("Orders", "Customers", "Products", "Reports", "Billing", "Settings")):
        pen.text((32, 90 + 44 * row), label, "#3f3f46", ImageFont.load_default(16))
        pen.text((280, 110 + 90 * row), f"{label} for this week", "#3f3f46", ImageFont.load_default(16))
        pen.line((280, 160 + 90 * row, 1240, 160 + 90 * row), "#e4e4e7")
    picture.save(tmp_path / "app.png")
    text = said(study_reference(tmp_path / "app.png", only=["palette", "words", "layout"]))
    assert "a sidebar down the left" in text
    assert "hairline rules" in text


def test_a_posters_disc_rules_and_keyline_are_told_and_its_letter_o_is_no_disc(tmp_path):
    picture = Image.new("RGB", (900, 1270), "#e9e6dc")
    pen = ImageDraw.Draw(picture)
    pen.text((70, 70), "Oo Moon", "#141413", ImageFont.load_default(170))
    pen.ellipse((400, 700, 800, 1100), "#e32126")
    for row in (400, 820):
        pen.line((70, row, 830, row), "#141413", 3)
    pen.rectangle((25, 25, 875, 1245), outline="#141413", width=3)
    picture.save(tmp_path / "poster.png")
    brief = study_reference(tmp_path / "poster.png", only=["palette", "words", "layout"])
    found = brief.picture.arrangement
    [disc] = found.discs
    assert (disc.hex, disc.box) == ("#e32126", pytest.approx((400, 700, 400, 400), abs=8))
    assert (found.has_keyline, found.rules) == (True, pytest.approx([400 / 1270, 820 / 1270], abs=0.01))
    assert "1 flat disc in red, in the lower right." in brief.traits
