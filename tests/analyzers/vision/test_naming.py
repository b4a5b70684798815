"""With the real models, on frames drawn here and not by the code that drew the training frames."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from refstudy.analyzers.vision.naming import FITTED, name_picture, sure_terms, term_scores, vocabulary
from refstudy.analyzers.vision.scene import read_scene
from refstudy.briefs.terms import wordings

from fixtures.scenes import scene


def frame(headline="", size_px=40, at=(320, 180)):
    picture = Image.new("RGB", (640, 360), "#14161f")
    ImageDraw.Draw(picture).text(at, headline, "white", ImageFont.load_default(size_px), "mm")
    return picture


def bars():
    draw = ImageDraw.Draw(picture := frame("A good year", 28, (320, 40)))
    for at, height in enumerate((60, 110, 90, 170, 220)):
        draw.rectangle((150 + 70 * at, 320 - height, 200 + 70 * at, 320), "#5b8cff")
        draw.text((160 + 70 * at, 326), str(2020 + at), "gray")
    return picture


def phone():
    draw = ImageDraw.Draw(picture := frame("Paid on time", 34, (170, 180)))
    draw.rounded_rectangle((398, 23, 552, 337), 26, "black", "#888888", 2)
    draw.rounded_rectangle((406, 31, 544, 329), 19, "white")
    draw.rounded_rectangle((450, 320, 500, 323), 2, "black")
    draw.text((418, 37), "9:41", "black")
    draw.rounded_rectangle((452, 37, 498, 49), 6, "black")
    for top in range(70, 300, 46):
        draw.rounded_rectangle((416, top, 534, top + 36), 6, "#e8ebf5")
        draw.text((424, top + 12), "Invoice sent", "black")
    return picture


@pytest.fixture
def named(encoder, embedder):
    def terms(picture):
        rgb = np.asarray(picture)
        return {term.term for term in name_picture(embedder.embed(rgb), read_scene(encoder, rgb))}

    return terms


@pytest.mark.parametrize("width_px", [640, 426])
def test_what_is_shown_is_named(named, width_px):
    assert "bar_chart" in named(bars().resize((width_px, width_px * 9 // 16)))


def test_a_phone_beside_a_headline_comes_first(encoder, embedder):
    rgb = np.asarray(phone())
    scores = term_scores(embedder.embed(rgb), read_scene(encoder, rgb), "graphics")
    assert max(scores, key=scores.get) == ("interface", "phone_mockup")


@pytest.mark.parametrize(
    "headline", ["Your dog, your car", "Live in the terminal", "No more bar charts", "In a kitchen"]
)
def test_what_is_only_written_is_not(named, headline):
    assert named(frame(headline)) == set()


@pytest.mark.parametrize(("seed", "settings"), [(2, {"mountains", "nature"}), (1, {"skyline", "city"})])
def test_the_setting_of_a_landscape_comes_first(encoder, embedder, seed, settings):
    rgb = scene(seed, 640, 360)
    scores = term_scores(embedder.embed(rgb), read_scene(encoder, rgb), "animation")
    ranked = [term for group, term in sorted(scores, key=scores.get) if group != "light"]
    assert set(ranked[-2:]) == settings


def test_a_broader_term_stands_in_only_for_parts_that_are_unsure_or_at_odds():
    def given(**scores):
        return [term.term for term in sure_terms({("interface", term): score for term, score in scores.items()})]

    assert given(code=5, terminal=3, chat=4) == ["chat", "terminal"]
    assert given(code=5, terminal=1) == given(code=5, terminal=3, code_editor=3) == ["code"]


def test_the_shipped_terms_are_those_of_the_source_and_each_is_worded():
    source = Path(__file__).parents[3] / "training" / "terms" / "contrasts.toml"
    contrasts, words = tomllib.loads(source.read_text(encoding="utf-8")).values(), vocabulary()
    listed = {(one["group"], term) for one in contrasts for term in (*one["terms"], *one.get("broader", ()))}
    shipped = {
        key for column in ("term", "broader") for key in zip(words["group"], words[column], strict=True) if key[1]
    }
    assert listed == shipped == {(group, term) for group, terms in wordings().items() for term in terms}
    assert shipped >= set(FITTED)
