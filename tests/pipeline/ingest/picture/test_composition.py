"""The photograph is scikit-learn's sample of a flower, which the heads were not fitted on."""

import numpy as np
import pytest
from PIL import Image, ImageOps
from refstudy.analyzers.picture.framing.verdict import placement_of
from refstudy.analyzers.vision.regions import Block
from refstudy.briefs.models.still import Composition
from refstudy.pipeline import study_reference
from sklearn.datasets import load_sample_image

FLOWER = Image.fromarray(load_sample_image("flower.jpg"))
CLAIMS = ("subjects", "subject", "placement", "depth", "empty_side", "empty_sides", "is_symmetric")


@pytest.fixture
def study(tmp_path):
    def studied(image, only="palette,layout,content"):
        image.save(tmp_path / "photograph.png")
        brief = study_reference(tmp_path / "photograph.png", only=only)
        assert brief.gaps == []
        return brief.picture.composition, " ".join(take.text for take in brief.take if take.aspect == "composition")

    return studied


def test_one_sharp_subject_before_a_blur(study):
    found, advice = study(FLOWER)
    assert (found.subjects, found.placement, found.depth) == ("one", "centred", "shallow")
    left, _, width, _ = found.subject
    assert (left, left + width) == pytest.approx((168, 450), abs=0.1 * FLOWER.width)
    assert "one subject centred" in advice


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_empty_side_is_named(study, side):
    image = Image.fromarray(np.pad(FLOWER, ((60, 60), (0, 320), (0, 0)), "edge"))
    found, advice = study(image if side == "right" else ImageOps.mirror(image))
    assert (found.empty_side, found.empty_sides) == (side, [side])
    assert f"empty space at the {side}" in advice


@pytest.mark.parametrize(
    ("box", "words"),
    [
        ((0.2, 0.3, 0.45, 1), "on the left third"),
        ((0.55, 0.6, 0.75, 0.9), "in the lower right"),
        ((0.8, 0.2, 1, 0.8), "near the right edge"),
        ((0.4, 0.2, 0.77, 0.8), None),
    ],
)
def test_a_place_is_worded_unless_it_lies_between_two(box, words):
    assert placement_of(Block(*box)) == words


def test_six_like_things_are_not_one_subject(study):
    image = Image.new("RGB", (900, 600))
    for at in range(6):
        image.paste(FLOWER.crop((110, 20, 510, 420)).resize((300, 300)), (at % 3 * 300, at // 3 * 300))
    found, advice = study(image)
    assert (found.subjects, found.subject, found.placement) == ("several", None, None)
    assert "several subjects" in advice


@pytest.mark.parametrize(
    ("image", "only"),
    [(FLOWER, "palette,layout"), (FLOWER.resize((120, 80)), "palette,layout,content")],
    ids=["without the model", "too small"],
)
def test_nothing_is_claimed(study, image, only):
    found, advice = study(image, only)
    assert not any(getattr(found, name) for name in CLAIMS)
    assert advice == ""
    assert found.shadow_share > 0.3


def test_a_composition_of_the_first_release_is_read_whole():
    stored = {"key": "low", "shadow_share": 0.6, "highlight_share": 0.1, "depth": "soft", "sharp_share": 0.01}
    stored |= {"subject": [1, 2, 30, 40], "placement": "centred", "empty_share": 0.5, "empty_side": "around"}
    stored |= {"symmetry": 0.2}
    assert Composition.model_validate(stored).model_dump(mode="json").items() >= stored.items()
