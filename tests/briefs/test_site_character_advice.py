"""What a brief says of a page with character, from the page to brief.md."""

import base64
import re

import cv2
import numpy as np
import pytest
from refstudy.briefs.advise import advise
from refstudy.briefs.models.brief import Wish
from refstudy.pipeline import study_reference

MOTTLED = cv2.resize(np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8), (400, 300))
PNG = base64.b64encode(cv2.imencode(".png", MOTTLED)[1]).decode()
PAGE = f"""<!doctype html><title>Rota</title><style>
body {{margin: 0; font: 18px/28px sans-serif; background: #f4430d; color: #111}}
section {{padding: 140px 80px; height: 560px}} h1 {{font: 900 160px/1 sans-serif; text-transform: uppercase; margin: 0}}
</style><section><h1>Sleep <em style="color: #fff">well</em></h1><p>Plan fair rotations in minutes.</p></section>
<section style="background: #111; color: #fff"><h2>Hand over calmly</h2><p>Swap a shift in two taps, at any hour.</p>
<img style="border-radius: 150px" src="data:image/png;base64,{PNG}">
</section><section><h2>Start today</h2><p>Your whole team can join in an afternoon.</p></section>"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Without the naming model."""
    folder = tmp_path_factory.mktemp("character")
    (folder / "index.html").write_text(PAGE, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REFSTUDY_MODELS_DIR", str(folder / "no-models"))
        return study_reference(folder / "index.html", pages=1, out=tmp_path_factory.mktemp("jobs") / "job")


def test_the_headlines_are_the_colour_and_the_type(study):
    assert study.summary.startswith("A colour-drenched page")
    assert "drenched in bright red-orange, giving way to near-black for about 30%" in study.traits[0]
    assert "giant hero headline of 160 px" in study.traits[1]
    assert "capitals" in study.traits[1]
    assert "no accent" not in " ".join(study.traits)


def reworded(study, **changes):
    brief = advise(study.model_copy(update={"site": study.site.model_copy(update=changes)}), Wish())
    return " ".join([brief.summary, *brief.traits])


def test_a_background_that_the_screenshot_does_not_show_is_not_named(study):
    assert "drenched in bright red-orange" in reworded(study, colors=study.site.colors | {"background": "#ffffff"})


def test_a_face_that_is_only_guessed_heads_nothing(study):
    guess = {"licence": "unknown", "shipped": False, "face_class": "serif", "style_words": None}
    faces = [face.model_copy(update=guess) for face in study.site.typography.faces]
    assert "serif" not in reworded(study, typography=study.site.typography.model_copy(update={"faces": faces}))


def test_letters_that_are_drawn_bold_are_bold_whatever_their_number(study):
    site = study.site.model_copy(deep=True)
    site.typography.opening.style.weight = 400
    waiting = [*site.pieces]
    for piece in waiting:
        waiting += piece.children
        if piece.lettering:
            piece.lettering.weight = 400
    assert re.search("160 px: a (bold|heavy)", reworded(study, typography=site.typography, pieces=site.pieces))


def test_an_effect_comes_with_its_recipe(study):
    text = (study.folder / "brief.md").read_text(encoding="utf-8")
    assert "picked out in white and italics. Give yours a span: `color: #ffffff; font-style: italic`" in text


def test_without_the_naming_model_only_the_kind_of_picture_is_missing(study):
    assert [gap.stage for gap in study.gaps] == ["imagery"]
    assert [(picture.kind, "pill" in picture.treatments) for picture in study.site.imagery] == [(None, True)]
