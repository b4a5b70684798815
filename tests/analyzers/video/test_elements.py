import cv2
import numpy as np
import pytest
from refstudy.analyzers.video.camera_stage import CameraAnalyser
from refstudy.analyzers.video.elements import ElementTracker
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.briefs.models.video import Shot
from refstudy.pipeline.ingest.video.decode import FramePass

from fixtures.camera import film_poses, wobble
from fixtures.elements import Label, animate, progress
from fixtures.media import write_video
from fixtures.scenes import scene

WORDS = ["Design", "Growth", "Content", "Brand", "Website", "Shoots", "Search", "Events", "Launch", "Studio"]


def measured(pictures, fps=30, medium="graphics"):
    frames = [ArrayFrame(index, index / fps, pixels) for index, pixels in enumerate(pictures)]
    return of_frames(frames, lambda: Timeline.steady(len(frames), fps), medium)


def of_frames(frames, timeline_of, medium="graphics"):
    tracker = ElementTracker()
    for frame in frames:
        tracker.feed(frame)
    timeline = timeline_of()
    found = tracker.finish(timeline, [Shot(medium=medium, **timeline.span(0, len(timeline) - 1))], [])
    return found and (found[0], found[1][0])


def only_move(labels_at, duration_s=1.5):
    _, moves = measured(animate(labels_at, duration_s))
    assert len(moves) == 1, moves
    (move,) = moves
    return move


def page(top=0.0, scale=1.0):
    places = [(0.25 + 0.5 * (row % 2), top + 0.12 * row - 0.1) for row in range(20)]
    return [
        Label(WORDS[row % 10], 0.5 + (x - 0.5) * scale, 0.5 + (y - 0.5) * scale, scale)
        for row, (x, y) in enumerate(places)
    ]


def picker(time_s):
    turned = time_s // 0.75 + progress(time_s % 0.75, 0.1, 0.35)
    rows = [Label(word, 0.4, 0.2 * (row - turned)) for row, word in enumerate(WORDS * 2) if -1 < row - turned < 6]
    return [*rows, Label("Logo", 0.88, 0.1, 0.7)]


@pytest.mark.parametrize(
    ("direction", "right", "down"), [("left", -0.2, 0), ("right", 0.2, 0), ("up", 0, -0.3), ("down", 0, 0.3)]
)
def test_a_slide_has_its_way_length_and_distance(direction, right, down):
    def labels_at(time_s):
        done = progress(time_s, 0.4, 0.6, "linear")
        return [Label("Launch day", 0.5 + right * done, 0.5 + down * done)]

    move = only_move(labels_at)
    assert (move.kind, move.direction, move.phase, move.whole_frame) == ("slide", direction, None, False)
    assert (move.start_s, move.end_s) == pytest.approx((0.4, 1), abs=0.05)
    assert move.amount == pytest.approx(abs(right + down), rel=0.1)
    assert 0.05 < move.share < 0.25


@pytest.mark.parametrize("curve", ["linear", "ease_in", "ease_out", "ease_in_out", "back_out"])
def test_easing_and_overshoot(curve):
    move = only_move(lambda time_s: [Label("Launch day", 0.3 + 0.2 * progress(time_s, 0.3, 0.8, curve))])
    assert (move.easing, move.overshoots) == (curve.replace("back", "ease"), curve == "back_out")


def test_a_line_that_rises_and_fades_in_under_one_that_stays():
    def labels_at(time_s):
        done = progress(time_s, 0.4, 0.5)
        return [Label("Your site", y=0.36), Label("now a film", y=0.58 - 0.08 * done, opacity=done)]

    move = only_move(labels_at)
    assert (move.kind, move.direction, move.phase, move.fades) == ("slide", "up", "enter", True)
    assert move.easing == "ease_out"


@pytest.mark.parametrize(("kind", "end"), [("scale_up", 1.5), ("scale_down", 0.7)])
def test_scaling(kind, end):
    move = only_move(lambda time_s: [Label("Launch day", scale=end ** progress(time_s, 0.4, 0.6))])
    assert (move.kind, move.amount) == (kind, pytest.approx(end, rel=0.1))


@pytest.mark.parametrize(("duration_s", "fades"), [(0.5, True), (0.001, False)])
def test_appearing_in_place(duration_s, fades):
    move = only_move(lambda time_s: [Label("Launch day", opacity=progress(time_s, 0.41, duration_s, "linear"))])
    assert (move.kind, move.fades) == ("appear", fades)


def test_typing_is_one_wipe():
    frames = animate(lambda _: [Label("Typed on slowly")], 1.6)
    for index, frame in enumerate(frames):
        frame[:, 130 + 16 * (index // 2) :] = 24
    _, (move,) = measured(frames)
    assert (move.kind, move.direction, move.phase) == ("wipe", "right", "enter")


def test_two_elements_that_move_at_once_are_two_moves():
    def labels_at(time_s):
        done = 0.2 * progress(time_s, 0.3, 0.6)
        return [Label("Design", 0.3 + done, 0.2), Label("Growth", 0.7 - done, 0.8)]

    assert {move.direction for move in measured(animate(labels_at, 1.2))[1]} == {"left", "right"}


def test_a_scroll_moves_the_whole_frame():
    move = only_move(lambda time_s: page(top=-0.5 * progress(time_s, 0.3, 0.9, "ease_in_out")))
    assert (move.kind, move.direction, move.whole_frame) == ("slide", "up", True)


def test_a_slow_push_is_a_drift_and_counts_as_rest():
    summary, (move,) = measured(animate(lambda time_s: page(scale=1.015**time_s), 3.3, fps=15), fps=15)
    assert (move.kind, move.whole_frame, move.is_drift) == ("scale_up", True, True)
    assert move.amount == pytest.approx(1.05, abs=0.015)
    assert summary.rest_share == 1
    assert summary.locked_share < 0.1


@pytest.mark.parametrize(
    ("size", "fps", "crf", "duration_s"), [((512, 288), 30, 18, 6), ((320, 180), 30, 30, 6.07), ((288, 512), 60, 23, 6)]
)
def test_regular_steps_in_a_locked_frame_however_they_are_encoded(tmp_path, size, fps, crf, duration_s):
    pictures = animate(picker, duration_s, fps, size)
    frames = FramePass(write_video(tmp_path / "clip.mp4", pictures, fps, options={"crf": str(crf)}))
    summary, _ = of_frames(frames, lambda: frames.timeline)
    group = summary.groups[0]
    assert (group.count, group.kind, group.direction, group.easing) == (8, "slide", "up", "ease_out")
    assert group.duration_s == pytest.approx(0.3, abs=0.06)
    assert summary.rhythm.period_s == pytest.approx(0.75, abs=0.02)
    assert summary.locked_share == 1
    (logo,) = summary.pinned
    assert logo.region[0] > 0.7
    assert logo.region[3] < 0.2


def test_unlike_moves_are_not_averaged_and_uneven_steps_have_no_period():
    def labels_at(time_s):
        quick = sum(progress(time_s, start_s, 0.25, "linear") for start_s in (0.2, 0.8, 2.1))
        slow = sum(progress(time_s, start_s, 1.2, "linear") for start_s in (3.0, 4.8))
        return [Label("Design", 0.15 + 0.12 * (quick + slow))]

    summary, _ = measured(animate(labels_at, 6.3))
    assert [(group.count, round(group.duration_s, 1)) for group in summary.groups] == [(3, 0.3), (2, 1.2)]
    assert summary.rhythm.period_s is None
    assert summary.cycle is None


def test_a_cycle_whose_words_differ_under_a_pinned_header():
    def labels_at(time_s):
        count, within_s = divmod(time_s, 2)
        rows = [
            Label(WORDS[2 * int(count) + row], y=0.5 + 0.3 * row, opacity=progress(within_s, 0.3 + 0.8 * row, 0.3))
            for row in range(2)
        ]
        return [Label("YOU GET", y=0.15), *rows]

    summary, _ = measured(animate(labels_at, 8, fps=10), fps=10)
    assert (summary.cycle.period_s, summary.cycle.count) == (2, 4)


def test_a_blinking_caret_is_no_move_and_no_cycle():
    frames = animate(lambda _: [Label("Launch day")], 5, fps=10)
    for index, frame in enumerate(frames):
        if index % 10 < 5:
            cv2.rectangle(frame, (400, 136), (403, 152), (255, 255, 255), -1)
    summary, moves = measured(frames, fps=10)
    assert (moves, summary.cycle, summary.pinned, summary.rest_share) == ([], None, [], 1)


def test_a_progress_bar_leaves_the_picture_at_rest():
    frames = animate(lambda _: [Label("Launch day")], 4)
    for index, frame in enumerate(frames):
        frame[-4:, :index] = 255
    assert measured(frames)[0].rest_share == 1


@pytest.mark.parametrize("medium", ["filmed", "animation", None])
def test_only_graphics_have_element_motion(medium):
    assert measured(animate(picker, 0.5), medium=medium) is None


@pytest.mark.parametrize(("count", "size"), [(1, (64, 64)), (2, (600, 20)), (12, (300, 300)), (12, (90, 70))])
def test_noise_of_any_shape_and_length_is_measured(count, size):
    frames = np.random.default_rng(0).integers(0, 256, (count, *size[::-1], 3), np.uint8)
    assert measured(list(frames))[0].duration_s == pytest.approx(count / 30, abs=1e-3)


def camera_of_graphics(pictures):
    frames = [ArrayFrame(index, index / 30, pixels) for index, pixels in enumerate(pictures)]
    timeline = Timeline.steady(len(frames), 30)
    shot = Shot(medium="graphics", element_moves=measured(pictures)[1], **timeline.span(0, len(frames) - 1))
    analyser = CameraAnalyser()
    for frame in frames:
        analyser.feed(frame)
    (moves,), effects = analyser.finish(timeline, [shot], [], [])
    return [move.move for move in moves], effects


def test_graphics_have_no_hand_held_camera_or_shake():
    assert camera_of_graphics(film_poses(scene(1, 640, 360), wobble(45, 0.01, 4), (320, 180))) == (["static"], [])


def test_a_wheel_of_words_beside_a_logo_is_no_tilt_but_a_scroll_is():
    assert camera_of_graphics(animate(picker, 3))[0] == ["static"]
    assert camera_of_graphics(animate(lambda time_s: page(top=-0.3 * time_s), 2))[0] == ["tilt_down"]
