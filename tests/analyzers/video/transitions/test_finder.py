"""The network never saw these scenes: they come from another generator than its training clips."""

import tracemalloc
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
import pytest
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.motion import MotionMeter
from refstudy.analyzers.video.transitions import TransitionFinder
from refstudy.analyzers.video.transitions.bursts import Bursts

from benchmarks.transition_types import encode, trials
from benchmarks.transitions import find_transitions
from fixtures import transitions as make
from fixtures.scenes import scene

WIDTH, HEIGHT = 128, 72


@cache
def backdrop(seed):
    return scene(seed, 640, 360)


def view(seed, left=0.0, zoom=1.0):
    matrix = cv2.getRotationMatrix2D((0, 0), 0, 2 * WIDTH / 480 * zoom)
    matrix[:, 2] = np.array([WIDTH, HEIGHT]) - matrix[:, :2] @ (260 + left, 200)
    large = cv2.warpAffine(backdrop(seed), matrix, (2 * WIDTH, 2 * HEIGHT), borderMode=cv2.BORDER_REFLECT)
    return cv2.resize(large, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def shot(seed, frames, speed=1.0):
    return [view(seed, speed * number) for number in range(frames)]


def joined(join, length, *args, clear=20, speed=1.0):
    a, b = shot(1, clear + length, speed), shot(2, clear + length, speed)
    return a[:clear] + join(a[clear:], b[:length], *args) + b[length:]


def find(frames, fps=25, edges_s=None, first_frame=0):
    timeline = Timeline(np.arange(len(frames) + 1) / fps if edges_s is None else edges_s, first_frame)
    meter, finder = MotionMeter(), TransitionFinder()
    for number, pixels in enumerate(frames):
        frame = ArrayFrame(first_frame + number, timeline.edges_s[number], pixels)
        finder.feed(frame, meter.measure(frame))
    return finder.finish(timeline)


def starts(found):
    return [(item.type, item.first_frame) for item in found]


def types(found):
    return [item.type for item in found]


def flat(frames, level=0):
    return [np.full((HEIGHT, WIDTH, 3), level, np.uint8)] * frames


def test_types_are_right_on_nine_in_ten_encoded_transitions(tmp_path):
    shots = [shot(seed, 50, speed=seed % 4) for seed in range(12)]
    right = [
        types(trial.answer(find_transitions(encode(trial.frames, tmp_path / "trial.mp4")))) == [trial.type]
        for trial in trials(shots, each=10)
    ]
    assert np.mean(right) >= 0.9


@pytest.mark.parametrize("fps", [8, 24, 60, 120])
def test_a_cut_falls_on_its_frame_and_a_dissolve_keeps_its_length(fps):
    speed = 25 / fps
    frames = joined(make.dissolve, fps, clear=fps, speed=speed)
    cut, dissolve = find(shot(3, fps + 1, speed) + frames, fps).transitions
    assert (cut.type, cut.first_frame, cut.last_frame) == ("cut", fps + 1, fps + 1)
    assert dissolve.type == "dissolve"
    assert dissolve.duration_s == pytest.approx(1, abs=0.25)


def test_a_shot_may_be_one_frame_long():
    assert starts(find(shot(1, 20) + shot(2, 1) + shot(3, 20)).transitions) == [("cut", 20), ("cut", 21)]


@pytest.mark.parametrize(("fps", "repeats"), [(24, 2), (24, 3), (30, 1.25), (60, 2.5)])
def test_repeated_frames_are_not_cuts(fps, repeats):
    source = shot(1, 30, speed=5) + shot(2, 30, speed=5)
    frames = [source[int(number / repeats)] for number in range(int(60 * repeats))]
    assert starts(find(frames, fps).transitions) == [("cut", np.ceil(30 * repeats))]


def test_times_and_numbers_are_the_sources():
    edges_s = 7 + np.cumsum(np.random.default_rng(0).choice([0.01, 0.04, 0.3], 41))
    (cut,) = find(shot(1, 20) + shot(2, 20), edges_s=edges_s, first_frame=500).transitions
    assert (cut.first_frame, cut.start_s) == (520, pytest.approx(edges_s[20], abs=1e-4))


@pytest.mark.parametrize("frames", [[], flat(1), flat(2), flat(60), flat(60, 255), shot(1, 1), shot(1, 2)], ids=len)
def test_nothing_happens_in_a_tiny_or_blank_clip(frames):
    edits = find(frames)
    assert edits.transitions == edits.effects == []


def _captioned(frame):
    return cv2.putText(frame.copy(), "BREAKING NEWS", (4, 64), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255), 2)


@pytest.mark.parametrize(
    "finish",
    [
        lambda frame: frame // 7,
        lambda frame: np.pad(frame, ((30, 30), (0, 0), (0, 0))),
        lambda frame: np.pad(frame[:, 44:84], ((0, 0), (44, 44), (0, 0))),
        lambda frame: np.ascontiguousarray(frame[:, 44:84]),
        _captioned,
    ],
    ids=["dark", "letterbox", "pillarbox", "upright", "captioned"],
)
def test_presentation_hides_no_transition(finish):
    frames = shot(3, 20) + joined(make.dissolve, 12)
    assert types(find([finish(frame) for frame in frames]).transitions) == ["cut", "dissolve"]


@pytest.mark.parametrize("direction", ["left", "right", "up", "down"])
@pytest.mark.parametrize(("join", "kind"), [(make.wipe, "wipe"), (make.push, "wipe"), (make.whip, "whip")])
def test_directions(join, kind, direction):
    (found,) = find(joined(join, 10, direction)).transitions
    assert (found.type, found.direction) == (kind, direction)


@pytest.mark.parametrize(
    ("join", "length", "color", "kind"),
    [
        (make.fade, 20, (0, 0, 0), "fade"),
        (make.fade, 30, (255, 255, 255), "fade"),
        (make.flash, 6, (255, 255, 255), "flash"),
    ],
)
def test_colors(join, length, color, kind):
    (found,) = find(joined(join, length, color)).transitions
    assert (found.type, found.color) == (kind, "#" + bytes(color).hex())


def test_a_dip_that_rests_on_black_is_one_fade():
    (found,) = find(joined(make.fade, 70, make.BLACK, make.linear, 45)).transitions
    assert found.type == "fade"
    assert found.frame_count == pytest.approx(70, abs=6)


def test_fades_at_the_ends_are_effects():
    frames = [make.tinted(frame, make.BLACK, max(0, 1 - i / 15, (i - 54) / 15)) for i, frame in enumerate(shot(1, 70))]
    edits = find(frames)
    assert edits.transitions == []
    assert [(effect.type, effect.color) for effect in edits.effects] == [
        ("fade_in", "#000000"),
        ("fade_out", "#000000"),
    ]
    assert [effect.frame_count for effect in edits.effects] == pytest.approx([15, 15], abs=2)


def test_a_long_blank_screen_is_a_shot():
    assert starts(find(flat(30) + shot(1, 30) + flat(30)).transitions) == [("cut", 30), ("cut", 60)]


@pytest.mark.parametrize("share", [0.5, 1])
def test_a_camera_flash_is_an_effect(share):
    frames = shot(1, 50)
    frames[24:26] = [make.tinted(frame, make.WHITE, share) for frame in frames[24:26]]
    edits = find(frames)
    assert (edits.transitions, starts(edits.effects)) == ([], [("flash", 24)])


@pytest.mark.parametrize(("period", "rates"), [(4, [6]), (6, [4]), (8, []), (12, [])])
def test_a_strobe_is_more_than_three_flashes_a_second(period, rates):
    frames = [make.tinted(frame, make.WHITE, 0.7 * (i % period < 2)) for i, frame in enumerate(shot(1, 96))]
    edits = find(frames, fps=24)
    assert [effect.amount for effect in edits.effects if effect.type == "strobe"] == pytest.approx(rates, rel=0.06)
    assert edits.transitions == []


def test_cutting_between_bright_and_dark_shots_is_a_strobe():
    frames = [frame // (1 + 5 * (seed % 2)) for seed in range(12) for frame in shot(seed, 3)]
    assert "strobe" in types(find(frames).effects)


def test_a_fast_pan_is_not_a_boundary():
    travelled = np.cumsum([0] * 20 + list(np.hanning(12) * 75) + [0] * 20)
    edits = find([make.motion_blurred(view(1, b), "right", (b - a) / 960) for a, b in pairwise(travelled)])
    assert edits.transitions == []
    assert [(effect.type, effect.direction) for effect in edits.effects] == [("whip", "right")]


def test_a_title_appearing_is_not_a_boundary():
    frames = shot(1, 30) + flat(40, 230)
    frames[15:30], frames[50:] = map(_captioned, frames[15:30]), map(_captioned, flat(20, 230))
    assert starts(find(frames).transitions) == [("cut", 30)]


@pytest.mark.parametrize("seed", range(4))
def test_a_keyframe_that_freshens_a_worn_picture_is_not_a_cut(seed):
    _, squeezed = cv2.imencode(".jpg", view(seed), [cv2.IMWRITE_JPEG_QUALITY, 15])
    assert find([cv2.imdecode(squeezed, cv2.IMREAD_COLOR)] * 25 + [view(seed)] * 25).transitions == []


def test_flat_cards_dissolve():
    a, b = ([_captioned(frame) for frame in flat(30, color)] for color in ((25, 35, 55), (220, 120, 90)))
    assert types(find(a[:20] + make.dissolve(a[:8], b[:8]) + b[:20]).transitions) == ["dissolve"]


def test_a_blank_first_frame_is_not_a_shot():
    assert find(flat(1) + shot(1, 30)).transitions == []


def test_a_jump_cut_keeps_the_framing():
    frames = shot(1, 40, speed=0) + shot(2, 20)
    for number, frame in enumerate(frames[:40]):
        left = 10 + number // 2 + 60 * (number >= 20)
        frame[25:65, left : left + 28] = view(5)[25:65, 50:78]
    assert [(cut.first_frame, cut.jump) for cut in find(frames).transitions] == [(20, True), (40, False)]


@pytest.mark.parametrize("scale", [1.2, 1.6, 0.75])
def test_a_cut_that_only_rescales_is_a_punch_in(scale):
    edits = find([view(1)] * 20 + [view(1, zoom=scale)] * 20)
    assert [(cut.type, cut.jump) for cut in edits.transitions] == [("cut", True)]
    assert [(effect.type, effect.amount) for effect in edits.effects] == [("punch_in", pytest.approx(scale, rel=0.05))]


def test_a_long_clip_loses_no_cut_between_blocks_and_keeps_no_pixels():
    shots = [shot(seed, 32) for seed in range(5)]

    def peak_bytes(count):
        tracemalloc.start()
        edits = find([frame for number in range(count) for frame in shots[number % 5]])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert starts(edits.transitions) == [("cut", 32 * number) for number in range(1, count)]
        return peak

    thumb_bytes = 64 * 36 * 3
    assert peak_bytes(70) - peak_bytes(35) < 35 * 32 * thumb_bytes / 10


def tinted(seed, frames):
    tint = np.roll([1, 0.7, 0.35], seed) if seed % 2 else np.roll([0.35, 0.7, 1], seed)
    return [(frame * tint).astype(np.uint8) for frame in shot(seed, frames)]


@pytest.mark.parametrize("length", [2, 3])
def test_every_cut_in_a_run_of_very_short_shots_is_found(length):
    burst = [frame for seed in range(2, 10) for frame in tinted(seed, length)]
    found = find(tinted(1, 20) + burst + tinted(10, 20)).transitions
    assert starts(found) == [("cut", 20 + number * length) for number in range(9)]


def test_lightning_that_turns_a_picture_over_is_not_a_run_of_shots():
    bursts = Bursts()
    for number, frame in enumerate(shot(1, 24, speed=0.2)):
        bursts.feed(255 - frame if number % 4 < 2 else frame // 3)
    assert bursts.cuts() == []


def talking(frames, left=40, speed=0.0, seed=5):
    """A figure that sways before a locked-off background."""
    cover = cv2.ellipse(np.zeros((HEIGHT, WIDTH), np.float32), (64, 45), (22, 36), 0, 0, 360, 1, -1)
    for number in range(frames):
        matrix = np.float32([[1, 0, left - 64 + speed * number], [0, 1, 0]])
        figure, shown = (cv2.warpAffine(layer, matrix, (WIDTH, HEIGHT)) for layer in (view(seed), cover))
        yield cv2.blendLinear(view(1), figure, 1 - shown, shown)


@pytest.mark.parametrize("length", [5, 7, 10])
def test_a_short_dissolve_between_like_takes_is_found(length):
    a, b = list(talking(20 + length, 60, 0.05)), list(talking(20 + length, 63, -0.05))
    (found,) = find(a[:20] + make.dissolve(a[20:], b[:length]) + b[length:]).transitions
    assert found.type == "dissolve"
    assert (found.first_frame + found.last_frame) / 2 == pytest.approx(20 + length / 2, abs=2)


@pytest.mark.parametrize("speed", [0.2, 0.5, 1, 2])
def test_a_figure_that_moves_is_no_dissolve(speed):
    assert find(list(talking(40, 30, speed))).transitions == []


def test_an_inset_that_swaps_is_no_cut():
    frames = list(talking(60, 30, 0.1))
    for number, frame in enumerate(frames):
        frame[4:42, 66:124] = cv2.resize(tinted(2 + number // 20, 1)[0], (58, 38))
    assert find(frames).transitions == []


@pytest.mark.parametrize("repeats", [2, 4])
def test_repeated_frames_that_catch_up_are_no_cut(repeats):
    frames = list(talking(50, 30, 1))
    frames[25 : 25 + repeats] = [frames[24]] * repeats
    assert find(frames).transitions == []


def test_blank_last_frames_are_not_a_shot():
    assert find(shot(1, 30) + flat(3)).transitions == []


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_picture_that_blinks_to_its_negative_is_one_shot(seed):
    frames = [255 - frame if number in (20, 22) else frame for number, frame in enumerate(shot(seed, 45, 0.1))]
    assert find(frames).transitions == []


def test_a_negative_frame_on_a_cut_is_part_of_one_transition():
    dark = [frame // 3 for frame in shot(1, 21)]
    assert starts(find([*dark[:20], 255 - dark[20], *shot(2, 20)]).transitions) == [("flash", 20)]


@pytest.mark.parametrize("seed", range(3))
def test_a_speed_ramp_into_a_cut_is_no_whip(seed):
    ramp = [cv2.GaussianBlur(view(seed, zoom=1 + 0.01 * step**2), (0, 0), 0.4 * step) for step in range(1, 6)]
    edits = find([view(seed)] * 20 + ramp + shot(seed + 3, 20))
    assert len(edits.transitions) == 1
    assert "whip" not in types([*edits.transitions, *edits.effects])


@pytest.mark.parametrize("logo", ["", "BREAKING"])
def test_a_swing_that_a_cut_breaks_is_one_whip(logo):
    def swung(seed, speeds):
        places = np.cumsum(speeds)
        return [
            make.motion_blurred(view(seed, place), "right", speed / 400)
            for place, speed in zip(places, speeds, strict=True)
        ]

    speeds = [0] * 20 + [10, 25, 40, 50, 50]
    frames = swung(1, speeds) + [255 - frame for frame in swung(2, speeds[::-1])]
    for frame in frames:
        cv2.putText(frame, logo, (4, 64), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255), 2)
    assert types(find(frames).transitions) == ["whip"]


def test_a_fast_push_with_no_blur_is_no_whip():
    assert types(find(joined(make.push, 5, "left")).transitions) == ["wipe"]


def test_type_that_comes_on_over_its_background_is_no_fade_in():
    (background,) = flat(1, (200, 60, 30))
    frames = [make.mixed(background, _captioned(background), min(1, number / 12)) for number in range(40)]
    assert find(frames).effects == []


def test_a_plain_cut_is_sure():
    (cut,) = find(shot(1, 20) + shot(2, 20)).transitions
    assert 0.95 < cut.confidence <= 1


def _leaked(frame, levels):
    glow = np.linspace(0.3, 1, WIDTH)[:, None] * (1, 0.8, 0.6) * levels
    return np.clip(frame + glow, 0, 255).astype(np.uint8)


@pytest.mark.parametrize("levels", [(70, 70), (250, 200, 120, 60), (200, 60, 220)])
@pytest.mark.parametrize(("seed", "count"), [(1, 0), (2, 1)])
def test_a_light_leak_is_a_change_only_if_it_hides_one(levels, seed, count):
    frames = [frame // 2 for frame in shot(1, 21, 0.3) + shot(seed, 45, 0.3)[21:]]
    frames[20 : 20 + len(levels)] = map(_leaked, frames[20:], levels)
    assert len(find(frames).transitions) == count


def test_one_black_frame_on_a_cut_is_no_fade():
    assert types(find(shot(1, 20) + flat(1) + shot(2, 20)).transitions) == ["cut"]


def test_a_frame_dropped_in_a_quick_gesture_is_no_jump_cut():
    frames = list(talking(41, 10, 2.5))
    assert find(frames[:20] + frames[21:]).transitions == []
