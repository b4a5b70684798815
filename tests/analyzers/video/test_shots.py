import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from refstudy.analyzers.video.camera.hand import without_stray_handheld
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.shots import ShotsAnalyser
from refstudy.briefs.models.camera import CameraMove
from refstudy.briefs.models.video import Shot

from benchmarks.scoring import score_camera
from fixtures.camera import film, with_subject
from fixtures.scenes import scene
from fixtures.transitions import dissolve

SIZE = (320, 180)


def analysed(frames, fps=24, first_frame=0):
    timeline = Timeline((first_frame + np.arange(len(frames) + 1)) / fps, first_frame)
    analyser = ShotsAnalyser()
    for position, pixels in enumerate(frames):
        analyser.feed(ArrayFrame(first_frame + position, timeline.edges_s[position], pixels))
    return analyser.finish(timeline)


@pytest.mark.parametrize("first_frame", [0, 240])
def test_each_shot_has_its_own_move_and_a_dissolve_is_split_at_its_middle(first_frame):
    moves = ["pan_left", "zoom_in", "static"]
    one, two, three = (film(scene(seed, 640, 360), move, 48, SIZE) for seed, move in enumerate(moves))
    findings = analysed(one + two[:36] + dissolve(two[36:], three[:12]) + three[12:], first_frame=first_frame)
    assert [shot.first_frame - first_frame for shot in findings.shots] == pytest.approx([0, 48, 90], abs=2)
    assert [[move.move for move in shot.camera] for shot in findings.shots] == [[move] for move in moves]
    assert findings.effects == []


@pytest.mark.filterwarnings("error")
@settings(max_examples=40)
@given(
    size=st.sampled_from([(1, 1), (2, 2), (16, 16), (300, 4), (5, 200), (90, 160), (64, 64)]),
    lengths=st.lists(st.integers(1, 14), min_size=1, max_size=3),
    contrast=st.sampled_from([1, 8, 256]),
    fps=st.sampled_from([0.2, 8, 30, 240]),
    is_moving=st.booleans(),
)
def test_shots_tile_any_clip_and_moves_cover_each_shot(size, lengths, contrast, fps, is_moving):
    rng = np.random.default_rng(0)
    pictures = [rng.integers(0, contrast, (*size[::-1], 3), np.uint8) for _ in lengths]
    frames = [
        np.roll(picture, step * is_moving, 1) for picture, n in zip(pictures, lengths, strict=True) for step in range(n)
    ]
    shots = analysed(frames, fps).shots
    assert [frame for shot in shots for frame in range(shot.first_frame, shot.last_frame + 1)] == [*range(len(frames))]
    for shot in shots:
        starts_s, ends_s = zip(*sorted({(move.start_s, move.end_s) for move in shot.camera}), strict=True)
        assert (*starts_s, shot.end_s) == (shot.start_s, *ends_s)


def test_the_benchmark_takes_the_move_that_covers_most_and_the_first_on_a_tie(tmp_path):
    spans = [("zoom_in", 0, 2), ("pan_left", 0, 2), ("handheld", 2, 5)]
    camera = [CameraMove(move=move, start_s=start_s, end_s=end_s) for move, start_s, end_s in spans]
    labels = [("zoom_in", 0, 3), ("pan_left", 0, 2), ("static", 1, 5)]
    label_file = tmp_path / "labels.json"
    label_file.write_text(json.dumps({"camera": [{"move": m, "start_s": a, "end_s": b} for m, a, b in labels]}))
    shot = Shot(first_frame=0, last_frame=119, start_s=0, end_s=5, camera=camera)
    assert [verdict.is_right for verdict in score_camera([shot], label_file)] == [True, False, True]


def test_an_effect_in_a_later_shot_has_the_sources_frame_numbers():
    moving = with_subject(film(scene(3, 640, 360), "pan_right", 36, SIZE, 0.1), share=0.2, travel=0.3)
    findings = analysed(film(scene(0, 640, 360), "static", 12, SIZE) + moving + moving[-1:] * 20, first_frame=100)
    assert [(effect.type, effect.first_frame, effect.last_frame) for effect in findings.effects] == [
        ("freeze", 147, 167)
    ]


@pytest.mark.parametrize(
    ("medium", "held_s", "named"), [("filmed", 4, "handheld"), ("filmed", 1.9, "static"), ("animation", 4, "static")]
)
def test_a_hand_held_camera_needs_more_than_a_moment_of_filmed_footage(medium, held_s, named):
    timeline = Timeline.steady(200, 10)
    shots = [Shot(medium=medium, **timeline.span(0, 99)), Shot(medium=medium, **timeline.span(100, 199))]
    moves = [[CameraMove(move="handheld", start_s=at_s, end_s=at_s + held_s / 2, confidence=0.7)] for at_s in (0, 10)]
    assert [move.move for (move,) in without_stray_handheld(moves, shots)] == [named] * 2
