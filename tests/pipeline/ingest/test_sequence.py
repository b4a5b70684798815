"""Numbered pictures as a video."""

import numpy as np
import pytest
from PIL import Image
from refstudy.pipeline import InputError, look_closer, study_batch, study_reference
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.source.recognise import recognise


def scene(seed):
    blocks = np.random.default_rng(seed).integers(0, 255, (6, 14, 3), np.uint8)
    return Image.fromarray(blocks).resize((420, 180), Image.Resampling.BICUBIC)


def write(folder, name="frame_{:04}.png", numbers=range(1, 49), draw=None):
    """A slow pan, with a cut before number 25."""
    folder.mkdir(exist_ok=True)
    for number in numbers:
        image = draw(number) if draw else scene(number // 25).crop((number % 25, 0, number % 25 + 320, 180))
        image.save(folder / name.format(number))
    return folder


def cuts_s(study):
    return [round(shot.start_s, 3) for shot in study.video.shots[1:]]


@pytest.mark.parametrize("name", ["frame_{:04}.png", "shot.{}.jpg", "{:03}.webp"])
def test_a_folder_of_frames_is_a_video_at_a_stated_rate(tmp_path, name):
    study = study_reference(write(tmp_path / "intro", name), only=["cuts"])
    assert (study.kind, study.video.frames, study.video.duration_s, study.gaps) == ("video", 48, 2, [])
    assert cuts_s(study) == [1]
    assert study.title.startswith("intro/")
    assert "24 a second" in study.notes[0]


def test_a_pattern_and_a_rate_are_taken_and_a_changed_frame_is_noticed(tmp_path):
    pattern = write(tmp_path) / "frame_%04d.png"
    assert cuts_s(study_reference(pattern, only=["cuts"])) == [1]
    assert cuts_s(study_reference(tmp_path / "frame_####.png", only=["cuts"], fps=12)) == [2]
    assert cuts_s(study_reference(pattern, only=["cuts"], fps=29.97)) == [0.801]
    assert study_reference(tmp_path, only=["cuts"]).reused
    write(tmp_path, numbers=[30])
    assert not study_reference(tmp_path, only=["cuts"]).reused
    with pytest.raises(InputError, match="Leave out --fps"):
        study_reference(tmp_path / "frame_0001.png", fps=12)


def test_a_gap_in_the_numbers_keeps_later_times_true(tmp_path):
    study = study_reference(write(tmp_path, numbers=[*range(1, 10), *range(14, 49)]), only=["cuts"])
    assert (cuts_s(study), study.video.duration_s) == ([1], 2)
    assert "lacks 4 frames, the first after number 9" in study.notes[1]


def test_a_stray_high_number_does_not_stretch_it(tmp_path):
    study = study_reference(write(tmp_path, numbers=[*range(1, 24), 9_000_000_000]), only=["cuts"])
    assert study.video.frames == 24


@pytest.mark.parametrize("fps", [None, 23.976])
def test_its_frames_can_be_looked_at(tmp_path, fps):
    study = study_reference(write(tmp_path), only=["shots"], fps=fps)
    look = look_closer(study.folder, from_=1.01, to=1.1)
    assert (look.read_from, look.frames[0].frame) == ("source", 24)
    assert Image.open(look.frames[0].path).convert("RGB").tobytes() == Image.open(tmp_path / "frame_0025.png").tobytes()


@pytest.mark.parametrize(
    ("name", "draw"),
    [
        ("IMG_{:04}.jpg", None),
        ("slide-{}.png", None),
        ("Frame {}.png", scene),
        ("{:02}.jpg", scene),
        ("frame_{:04}.png", lambda number: scene(1).resize((100 + number, 100))),
    ],
)
def test_numbered_stills_are_a_moodboard_unless_a_video_is_asked_for(tmp_path, name, draw):
    write(tmp_path, name, range(1, 21), draw)
    with pytest.raises(InputError, match="refstudy batch"):
        recognise(tmp_path, load_settings())
    assert recognise(tmp_path, load_settings(), "video").kind == "video"


def test_a_frame_that_does_not_fit_is_named(tmp_path):
    write(write(tmp_path), numbers=[7], draw=scene)
    with pytest.raises(InputError, match=r"frame_0007\.png is 420×180"):
        study_reference(tmp_path, only=["cuts"])
    (tmp_path / "frame_0003.png").write_bytes(b"v/1\1\2\0\0\0")
    with pytest.raises(InputError, match=r"frame_0003\.png is an OpenEXR"):
        study_reference(tmp_path, only=["cuts"])


def test_a_batch_takes_it_as_one_reference_among_others(tmp_path):
    scene(9).save(write(tmp_path) / "poster.png")
    with pytest.raises(InputError, match=r"refstudy batch.*give .*frame_%04d\.png"):
        study_reference(tmp_path)
    batch = study_batch(tmp_path, only=["palette"], workers=1)
    assert ([job.source for job in batch.jobs], batch.failed) == (["frame_%04d.png", "poster.png"], [])
    assert study_batch(tmp_path, only=["palette"], workers=1).reused == 2
