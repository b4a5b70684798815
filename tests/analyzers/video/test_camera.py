import cv2
import numpy as np
import pytest
from refstudy.analyzers.video.camera import CameraTracker, camera_moves
from refstudy.analyzers.video.camera.hand import without_stray_handheld
from refstudy.analyzers.video.camera.sway import wanders
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.motion import MotionMeter
from refstudy.briefs.models.video import Shot

from benchmarks.camera import find_shots
from fixtures.camera import EASINGS, Pose, film, film_poses, poses, with_subject, wobble
from fixtures.elements import Label, animate
from fixtures.media import write_video
from fixtures.scenes import scene

SIZE = (320, 180)
FPS = 24
MOVES = {
    "pan_left": 0.3,
    "pan_right": 0.2,
    "tilt_up": 0.25,
    "tilt_down": 0.4,
    "zoom_in": 1.3,
    "zoom_out": 0.8,
    "roll": -12,
}


def shot_of(frames, times_s=None):
    times_s = np.arange(len(frames)) / FPS if times_s is None else times_s
    timeline = Timeline(np.append(times_s, times_s[-1] + 1 / FPS))
    fed = [ArrayFrame(index, times_s[index], pixels) for index, pixels in enumerate(frames)]
    meter, tracker, last = MotionMeter(), CameraTracker(fed[0]), len(fed) - 1
    for frame in fed:
        tracker.feed(frame, meter.measure(frame))
    camera = camera_moves(tracker.finish([0]), timeline, 0, last, usable=np.arange(len(fed)) > 0)
    shot = Shot(**timeline.span(0, last))
    (shot.camera,) = without_stray_handheld([camera], [shot])
    return shot


def picture(seed=1):
    return scene(seed, 640, 360)


def by_hand(frames, deviation, seed):
    shifts, turns = wobble(frames, deviation, 24, seed), wobble(frames, 0.5, 24, seed + 10)
    return [Pose(shift.right, shift.down, roll_deg=turn.right) for shift, turn in zip(shifts, turns, strict=True)]


def names(shot):
    return [move.move for move in shot.camera]


def assert_only_move(shot, name, amount):
    assert names(shot) == [name]
    travel = np.log if name.startswith("zoom") else float
    assert travel(shot.camera[0].amount) == pytest.approx(travel(amount), rel=0.15)
    assert shot.camera[0].speed_per_s == pytest.approx(abs(travel(amount)) / shot.duration_s, rel=0.15)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(MOVES)))
def test_a_move_is_measured_behind_a_large_subject_in_an_encoded_clip(tmp_path, seed, name):
    frames = with_subject(film(picture(seed), name, 48, SIZE, MOVES[name]), share=0.3, travel=0.5)
    (shot,) = find_shots(write_video(tmp_path / "clip.mp4", frames)).shots
    assert_only_move(shot, name, MOVES[name])


@pytest.mark.parametrize("easing", EASINGS)
@pytest.mark.parametrize("name", ["pan_left", "zoom_in"])
def test_easing(name, easing):
    shot = shot_of(film(picture(), name, 60, SIZE, MOVES[name], easing))
    assert [(move.move, move.easing) for move in shot.camera] == [(name, easing)]


@pytest.mark.parametrize(("name", "amount"), [("pan_right", 0.04), ("zoom_in", 1.04), ("zoom_out", 0.96)])
def test_a_drift_of_one_percent_a_second(name, amount):
    assert_only_move(shot_of(film(picture(), name, 96, SIZE, amount)), name, amount)


@pytest.mark.parametrize("share", [0.2, 0.45])
def test_a_large_moving_subject_is_not_a_move(share):
    assert names(shot_of(with_subject(film(picture(), "static", 48, SIZE), share))) == ["static"]


def test_a_subject_that_the_camera_follows_does_not_hide_the_pan():
    assert_only_move(shot_of(with_subject(film(picture(), "pan_left", 48, SIZE, 0.4), 0.4, travel=0)), "pan_left", 0.4)


def test_bars_and_captions_do_not_hold_a_slow_tilt_still():
    frames = film(picture(2), "tilt_up", 72, SIZE, 0.12)
    for frame in frames:
        frame[:22] = frame[-22:] = 0
        for text, corner in (("HOME 1-0 AWAY", (8, 42)), ("LOGO", (265, 42)), ("A caption that stays", (70, 145))):
            cv2.putText(frame, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 0.55, (255, 255, 255), 2)
    assert_only_move(shot_of(frames), "tilt_up", 0.12)


def test_an_upright_clip_between_wide_bars():
    frames = [
        np.pad(frame, ((0, 0), (109, 109), (0, 0))) for frame in film(picture(), "tilt_down", 48, (102, 180), 0.3)
    ]
    assert_only_move(shot_of(frames), "tilt_down", 0.3)


@pytest.mark.parametrize(("background", "ink"), [((10, 10, 30), (255, 255, 255)), ((250, 240, 230), (30, 30, 30))])
def test_a_title_sliding_over_a_flat_background_is_not_a_pan(background, ink):
    frames = [np.full((180, 320, 3), background, np.uint8) for _ in range(48)]
    for left, frame in enumerate(frames):
        for line, text in enumerate(["COMING", "THIS FALL"]):
            cv2.putText(frame, text, (10 + 2 * left, 80 + 45 * line), cv2.FONT_HERSHEY_SIMPLEX, 1.3, ink, 3)
    assert names(shot_of(frames)) == ["static"]


def test_a_figure_crossing_a_flat_background_is_not_a_pan():
    assert names(shot_of(with_subject([np.full((180, 320, 3), 200, np.uint8)] * 48, 0.25, 0.5))) == ["static"]


@pytest.mark.parametrize("held", [2, 3])
def test_repeated_frames_do_not_break_up_a_move(held):
    frames = [frame for frame in film(picture(), "pan_right", 72 // held, SIZE, 0.3) for _ in range(held)]
    assert_only_move(shot_of(frames), "pan_right", 0.3)


def test_uneven_frame_times_do_not_bend_a_steady_move():
    kept = np.array([*range(0, 24), *range(24, 48, 4), *range(48, 72, 2), 71])
    frames = film(picture(), "pan_right", 72, SIZE, 0.3)
    shot = shot_of([frames[index] for index in kept], kept / FPS)
    assert_only_move(shot, "pan_right", 0.3)
    assert shot.camera[0].easing == "linear"


def test_a_hold_a_pan_and_a_hold_tile_the_shot_with_the_pan_first():
    pan = poses("pan_right", 48, 0.3, "ease_in_out")
    shot = shot_of(film_poses(picture(), [pan[0]] * 36 + pan + [pan[-1]] * 36, SIZE))
    assert names(shot) == ["pan_right", "static", "static"]
    assert shot.camera[0].easing == "ease_in_out"
    before, during, after = sorted(shot.camera, key=lambda move: move.start_s)
    assert (during.start_s, during.end_s) == pytest.approx((1.5, 3.5), abs=0.3)
    assert (before.start_s, before.end_s, after.start_s, after.end_s) == (0, during.start_s, during.end_s, 5)


def test_moves_made_together_overlap_with_the_stronger_first():
    shot = shot_of(film_poses(picture(), [Pose(right=0.3 * t, down=-0.35 * t) for t in np.linspace(0, 1, 48)], SIZE))
    assert [(move.move, move.start_s, move.end_s) for move in shot.camera] == [("pan_right", 0, 2), ("tilt_up", 0, 2)]


def test_a_zoom_towards_a_corner_is_only_a_zoom():
    path = [Pose(0.3 * (1 - 1 / scale), 0.3 * (1 - 1 / scale), scale) for scale in np.geomspace(1, 1.3, 48)]
    assert_only_move(shot_of(film_poses(picture(), path, SIZE)), "zoom_in", 1.3)


@pytest.mark.parametrize("seed", range(3))
def test_sway_is_one_handheld_stretch(seed):
    assert names(shot_of(film_poses(picture(), by_hand(96, 0.008, seed), SIZE))) == ["handheld"]


@pytest.mark.parametrize("seed", range(2))
def test_a_picture_that_bounces_up_and_down_is_not_hand_held(seed):
    path = [Pose(down=sway.down) for sway in wobble(96, 0.02, 16, seed)]
    assert "handheld" not in names(shot_of(film_poses(picture(), path, SIZE)))


def test_a_slow_crooked_drift_wanders_and_a_push_by_hand_does_not():
    sway = np.random.default_rng(0).normal(0, 0.004, (20, 4))
    assert wanders(sway + np.array([0, 0, 0.006, 0]), np.full(20, 0.2))
    assert not wanders(sway + np.array([0, 0, 0.06, 0]), np.full(20, 0.2))


@pytest.mark.parametrize(
    ("heading", "steps", "is_wander"), [((1, 0, 0, 0), 16, True), ((1, 0, 0, 0), 48, False), ((0, 0, 2, 0), 16, False)]
)
def test_a_nearly_straight_drift_wanders_only_if_it_is_a_short_turn(heading, steps, is_wander):
    sway = np.resize([1, -1], steps)[:, None] * np.array([0.003, 0.003, 0.003, 0.008])
    assert wanders(sway + 0.01 * np.array(heading), np.full(steps, 0.2)) == is_wander


def test_zooms_in_and_out_of_one_take_are_each_found():
    steps = np.tile(np.repeat([0, 1, 0, -1], [24, 36, 24, 36]), 2) * 0.005
    shot = shot_of(film_poses(picture(), [Pose(scale=scale) for scale in np.exp(np.cumsum(steps))], SIZE))
    assert (names(shot).count("zoom_in"), names(shot).count("zoom_out")) == (2, 2)


def test_a_pan_by_hand_is_one_pan():
    path = [Pose(sway.right + index / 200, sway.down) for index, sway in enumerate(wobble(96, 0.005))]
    assert_only_move(shot_of(film_poses(picture(), path, SIZE)), "pan_right", 95 / 200)


@pytest.mark.parametrize("size", [(180, 320), (96, 54), (400, 100)])
def test_other_shapes(size):
    assert_only_move(shot_of(film(picture(), "pan_left", 48, size, 0.3)), "pan_left", 0.3)


def test_nothing_to_follow_is_unknown():
    assert names(shot_of([np.full((180, 320, 3), 90, np.uint8)] * 24)) == ["unknown"]


def test_a_pan_is_not_carried_on_through_seconds_of_blank_sky():
    wide = scene(1, 2200, 200).astype(float)
    haze = np.clip((np.arange(2200) - 700) / 300, 0, 1)[:, None]
    shot = shot_of(film((wide + (wide.mean() - wide) * haze).astype(np.uint8), "pan_right", 168, SIZE, 5.5))
    assert names(shot) == ["pan_right", "unknown"]
    assert shot.camera[1].duration_s > 3


@pytest.mark.parametrize(("easing", "expected"), [("linear", "linear"), ("ease_in", None)])
def test_half_a_second_shows_an_even_speed_but_no_curve(easing, expected):
    assert shot_of(film(picture(), "pan_right", 12, SIZE, 0.1, easing)).camera[0].easing == expected


def _over_foreground(foreground, backdrop):
    return [np.vstack([far[:110], near[110:]]) for far, near in zip(backdrop, foreground, strict=True)]


@pytest.mark.parametrize(("name", "near", "far"), [("zoom_in", 1.6, 1.005), ("pan_left", 0.4, 0.015)])
def test_travelling_before_a_far_backdrop_shows_in_the_foreground(name, near, far):
    frames = _over_foreground(film(picture(2), name, 60, SIZE, near), film(picture(), name, 60, SIZE, far))
    assert names(shot_of(frames))[0] == name


def test_a_river_below_a_locked_camera_is_not_a_pan():
    frames = _over_foreground(film(picture(2), "pan_left", 60, SIZE, 0.4), film(picture(), "static", 60, SIZE))
    assert names(shot_of(frames)) == ["static"]


def test_a_tilt_down_to_a_figure_against_the_sky():
    sky = np.full((300, 320, 3), 200, np.uint8)
    sky[130:, 110:210] = picture()[:170, :100]
    assert names(shot_of([sky[top : top + 180] for top in range(40, 112, 2)])) == ["tilt_down"]


def test_a_creep_of_three_percent_in_eight_seconds_is_not_a_pan():
    assert names(shot_of(film(picture(), "pan_right", 192, SIZE, 0.03))) == ["static"]


@pytest.mark.parametrize("name", ["pan_right", "zoom_in"])
def test_credits_over_half_the_picture_do_not_hold_a_dim_scene_still(name):
    dim = cv2.GaussianBlur(picture(3), (0, 0), 3) // 5
    frames = film(dim, name, 48, SIZE, MOVES[name])
    for frame in frames:
        for line, text in enumerate(["EXECUTIVE PRODUCERS", "MARGARET WHITLOCK", "AND THE NORTH SHORE"]):
            cv2.putText(frame, text, (4, 105 + 30 * line), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (255, 255, 255), 2)
    assert names(shot_of(frames))[0] == name


@pytest.mark.parametrize(("right", "expected"), [(0.16, "zoom_in"), (0.4, "pan_right")])
def test_a_push_on_a_subject_at_the_side_is_a_zoom_until_the_pan_far_outruns_it(right, expected):
    path = [Pose(right * t, 0, 1.3**t) for t in np.linspace(0, 1, 48)]
    assert names(shot_of(film_poses(picture(), path, SIZE)))[0] == expected


def test_a_nudge_of_under_three_percent_is_not_a_pan():
    assert names(shot_of(film(picture(), "pan_right", 24, SIZE, 0.028))) == ["static"]


def test_a_push_into_a_pool_of_light_is_not_taken_for_a_graphic():
    frames = film(picture(), "zoom_in", 48, SIZE, 1.3)
    light = np.zeros((*SIZE[::-1], 1))
    light[10:-35, 90:-90] = 1
    light = cv2.GaussianBlur(light, (0, 0), 6)[..., None]
    assert names(shot_of([(frame * light).astype(np.uint8) for frame in frames])) == ["zoom_in"]


def test_a_bump_at_the_start_does_not_hide_a_short_push():
    push = poses("zoom_in", 30, 1.3)
    assert names(shot_of(film_poses(picture(), [Pose(down=-0.08), Pose(down=-0.03), *push], SIZE)))[0] == "zoom_in"


def test_a_push_is_found_under_a_sway_that_is_faster_than_it():
    path = [Pose(sway.right, sway.down, 1.002**index) for index, sway in enumerate(wobble(120, 0.01, 30))]
    assert names(shot_of(film_poses(picture(), path, SIZE))) == ["zoom_in"]


def test_a_pan_ends_where_only_a_creep_is_left():
    path = [Pose(0.1 * min(time_s, 1.5) + 0.002 * time_s) for time_s in np.arange(120) / FPS]
    pan, rest = shot_of(film_poses(picture(), path, SIZE)).camera
    assert (pan.move, rest.move, pan.end_s) == ("pan_right", "static", pytest.approx(1.5, abs=0.4))


@pytest.mark.parametrize("seed", range(3))
def test_a_near_subject_that_sways_and_fills_an_upright_frame_is_not_a_hand_held_camera(seed):
    room = cv2.GaussianBlur(film(picture(seed), "static", 1, (180, 320))[0], (0, 0), 2) // 2
    sitter = np.zeros((320, 180, 4), np.uint8)
    sitter[..., :3] = scene(seed + 5, 180, 320)
    outline = cv2.ellipse(np.zeros((320, 180), np.uint8), ((90, 130), (130, 190), 0), 255, -1)
    sitter[..., 3] = cv2.ellipse(outline, ((90, 320), (300, 240), 0), 255, -1)
    frames = []
    for sway in wobble(72, 0.015, 30, seed):
        drawn = cv2.warpAffine(sitter, np.array([[1, 0, 180 * sway.right], [0, 1, 90 * sway.down]]), (180, 320))
        cover = drawn[..., 3:] / 255
        frames.append((room * (1 - cover) + drawn[..., :3] * cover).astype(np.uint8))
    assert names(shot_of(frames)) == ["static"]


def test_light_that_chases_outwards_along_a_row_of_lamps_is_not_a_push():
    x, y = np.arange(320) - 160, np.arange(180)[:, None] - 90
    glow = 110 * np.exp(-((y / 2) ** 2)) * (1 + np.cos(x)) + 60 * np.exp(-np.abs(y) / 25)
    frames = [glow * (0.5 + 0.5 * np.sin((np.abs(x) - 4 * index) / 14)) for index in range(48)]
    assert names(shot_of([np.dstack([frame.clip(0, 255).astype(np.uint8)] * 3) for frame in frames])) == ["static"]


def test_a_push_on_a_small_thing_in_the_dark_lasts_until_it_has_eased_out():
    stage = np.zeros((720, 1280, 3), np.uint8)
    stage[300:420, 580:700] = scene(1, 120, 120) // 2
    (move,) = shot_of(film(stage, "zoom_in", 72, SIZE, 2.2, "ease_out")).camera
    assert (move.move, move.easing) == ("zoom_in", "ease_out")


def test_type_that_jitters_on_a_flat_background_is_not_hand_held():
    path = wobble(60, 0.008, 12)
    frames = animate(lambda time_s: [Label("Launch day", 0.5 + path[round(time_s * FPS)].right, 0.5)], 2.5, FPS)
    assert names(shot_of(frames)) == ["static"]


def test_a_plain_move_is_sure_and_a_long_take_is_one_move():
    (move,) = shot_of(film(scene(1, 1400, 200), "pan_right", 300, SIZE, 3), np.arange(300) / 5).camera
    assert move.move == "pan_right"
    assert move.confidence > 0.8


def test_a_picture_that_steps_and_rests_again_and_again_is_not_a_tilt():
    path = [Pose(down=0.1 * (index // 24 + min(index % 24 / 6, 1))) for index in range(120)]
    assert "tilt_down" not in names(shot_of(film_poses(picture(), path, SIZE)))
