"""A promo made of graphics, from its frames to its brief."""

import random
import re

import cv2
import numpy as np
import pytest
from refstudy.pipeline import study_reference

from fixtures.media import write_video
from fixtures.promo import ACCENT, FPS, SCENE_S, promo_frames

NUMBER = re.compile(r"\d+(?:\.\d+)?")


@pytest.fixture(scope="module")
def frames():
    return list(promo_frames())


@pytest.fixture(scope="module")
def clip(frames, tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("promo") / "promo.mp4", frames, FPS)


@pytest.fixture(scope="module")
def brief(clip):
    return study_reference(clip, out=clip.parent / "job")


def conclusions(brief):
    return " ".join([brief.summary, *brief.traits, *(take.text for take in brief.take)])


def test_graphics_are_told_in_their_own_words(brief):
    video, traits = brief.video, " ".join(brief.traits)
    assert (brief.gaps, video.medium, {shot.subject for shot in video.shots}) == ([], "graphics", {"type"})
    assert [shot.start_s for shot in video.shots] == pytest.approx(SCENE_S * np.arange(4), abs=0.25)
    assert [part.role for part in video.story][-1] == "end_card"
    assert "navy background" in traits and "orange as an accent" in traits
    for said in ("flat", "Use 4 scenes: 2.5 s", "rise and fade in"):
        assert said in conclusions(brief)
    assert not re.search("footage|camera|hand-held|9:16|16:9", traits + " ".join(take.text for take in brief.take[1:]))


def test_a_small_accent_is_not_blended_into_brown(brief):
    wanted = np.array(list(bytes.fromhex(ACCENT[1:])))
    warm = [
        rgb for each in brief.video.palette if (rgb := np.array(list(bytes.fromhex(each.hex[1:]))))[0] > rgb[2] + 30
    ]
    assert len(warm) == 1 and np.abs(warm[0] - wanted).max() < 25


@pytest.mark.parametrize("seed", range(3))
def test_a_new_encoding_size_or_tail_leaves_the_traits_alone(brief, frames, tmp_path, seed):
    draw = random.Random(seed)
    width = draw.choice([480, 800, 960])
    tail = [frames[-1] * draw.choice([0, 1])] * 2
    copy = (cv2.resize(frame, (width, width * 9 // 32 * 2), interpolation=cv2.INTER_AREA) for frame in frames + tail)
    other = study_reference(write_video(tmp_path / "copy.mp4", copy, FPS, options={"crf": str(draw.randint(24, 30))}))
    assert [NUMBER.sub("", trait) for trait in other.traits] == [NUMBER.sub("", trait) for trait in brief.traits]
    figures = [[float(number) for number in NUMBER.findall(" ".join(each.traits))] for each in (other, brief)]
    assert figures[0] == pytest.approx(figures[1], rel=0.25)


def test_without_the_model_there_is_a_gap_and_no_medium_is_claimed(clip, tmp_path, monkeypatch):
    monkeypatch.setenv("REFSTUDY_MODELS_DIR", str(tmp_path))
    brief = study_reference(clip, fresh=True)
    assert [gap.stage for gap in brief.gaps] == ["content"]
    assert brief.video.medium is None and len(brief.video.shots) == 4
    assert not re.search("footage|filmed|graphics|animation|screen recording", conclusions(brief))
