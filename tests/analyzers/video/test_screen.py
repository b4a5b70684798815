import cv2
import numpy as np
import pytest
from refstudy.analyzers.video.elements import ElementTracker
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.screen.findings import screen_activity
from refstudy.analyzers.video.screen.watcher import ScreenWatcher
from refstudy.analyzers.video.screen.window import WindowFinder
from refstudy.briefs.advice import Advice
from refstudy.briefs.models.base import Span
from refstudy.briefs.models.brief import Wish
from refstudy.briefs.models.screen import ScreenActivity
from refstudy.briefs.models.video import Shot, Video
from refstudy.briefs.models.words import ScreenLine
from refstudy.briefs.video.advice import animation, screen
from refstudy.pipeline.ingest.video.decode import FramePass

from fixtures.camera import film_poses, wobble
from fixtures.elements import Label, animate, progress
from fixtures.findings import findings_of
from fixtures.media import write_video
from fixtures.scenes import scene
from fixtures.screens import HEIGHT, WIDTH, page, viewed, with_pointer, write

PAGE, LONG_PAGE = page(), page(1, screens=4)
STOPS = [(280, 60), (430, 160), (300, 300), (450, 230), (330, 90)]
WORDS = ["Launch day", "Your site", "Now a film", "Try it free"]


def recorded(picture_at, duration_s, medium="screen", fps=30, words=()):
    return studied([picture_at(index / fps) for index in range(round(duration_s * fps))], medium, fps, words)


def studied(pictures, medium="graphics", fps=30, words=()):
    frames = [ArrayFrame(index, index / fps, pixels) for index, pixels in enumerate(pictures)]
    return of_frames(frames, lambda: Timeline.steady(len(frames), fps), medium, words)[0]


def of_frames(frames, timeline_of, medium, words=()):
    """Gives the video, and the pointer that needs no medium."""
    watcher, window = ScreenWatcher(), WindowFinder()
    tracker = ElementTracker()
    for frame in frames:
        tracker.feed(frame)
        watcher.feed(frame)
        window.feed(frame)
    timeline = timeline_of()
    shot = Shot(medium=medium, **timeline.span(0, len(timeline) - 1))
    motion, (shot.element_moves,), traces = tracker.finish(timeline, [shot], [])
    signs, pointer = watcher.finish(window.finish(timeline))
    format = {"width": frame.width, "height": frame.height, "frames": len(timeline), "fps": timeline.fps}
    times = {"duration_s": shot.end_s, "studied": Span(start_s=0, end_s=shot.end_s)}
    video = Video(**format, **times, medium=medium, shots=[shot], element_motion=motion, words=list(words))
    video.screen = screen_activity(signs, traces, video) or ScreenActivity()
    return video, pointer


def advised(video):
    advice = Advice(findings_of(video), Wish())
    animation.advise(video, advice)
    screen.advise(video, advice)
    return " ".join(advice.traits()), " ".join(take.text for take in advice.takes)


def clicking(time_s):
    canvas = PAGE.copy()
    for top, at_s in ((20, 1.05), (200, 3.05)):
        if time_s >= at_s:
            canvas[top : top + 130, :240] = page(2)[top : top + 130, :240]
    return with_pointer(canvas, STOPS, time_s)


@pytest.mark.parametrize(("size", "fps", "crf"), [((640, 360), 30, 20), ((480, 270), 24, 30)])
def test_a_pointer_and_its_clicks_however_they_are_encoded(tmp_path, size, fps, crf):
    pictures = [cv2.resize(clicking(index / fps), size, interpolation=cv2.INTER_AREA) for index in range(4 * fps + 6)]
    frames = FramePass(write_video(tmp_path / "clip.mp4", pictures, fps, options={"crf": str(crf)}))
    video, sure = of_frames(frames, lambda: frames.timeline, "screen")
    pointer = video.screen.pointer
    assert [stroke.start_s for stroke in pointer.strokes] == pytest.approx([0.4, 1.4, 2.4, 3.4], abs=0.12)
    assert (sure.strokes, pointer.movement) == (pointer.strokes, "straight")
    assert pointer.clicks_s == pytest.approx([1.05, 3.05], abs=0.05)
    assert video.screen.typing == []
    traits, takes = advised(video)
    assert traits == "A pointer leads the eye about the screen; the frame stays fixed."
    assert "in straight glides to each thing in turn, and click" in takes


def test_an_enlarged_pointer():
    video = recorded(lambda time_s: with_pointer(PAGE, STOPS, time_s, scale=1.6), 2)
    assert video.screen.pointer.height == pytest.approx(30 / HEIGHT, rel=0.25)
    assert "a large pointer" in advised(video)[1]


def test_particles_are_no_pointer():
    def particles(time_s):
        canvas = PAGE.copy()
        for x, y, right in ((270, 40, 130), (480, 120, -130), (270, 330, 120)):
            cv2.circle(canvas, (round(x + right * time_s), round(y + (180 - y) / 3 * time_s)), 4, (0, 0, 0), -1)
        return canvas

    assert recorded(particles, 1.5).screen.pointer is None


def typed(time_s, keys_per_s):
    return write(PAGE.copy(), "wine that goes with lamb"[: max(0, int((time_s - 0.3) * keys_per_s))], (250, 200))


@pytest.mark.parametrize("keys_per_s", [9, 40])
def test_typing(keys_per_s):
    found = recorded(lambda time_s: typed(time_s, keys_per_s), 0.6 + 24 / keys_per_s).screen
    (line,) = found.typing
    assert (line.start_s, line.end_s) == pytest.approx((0.3 + 1 / keys_per_s, 0.3 + 24 / keys_per_s), abs=0.15)
    assert line.region[:2] == pytest.approx((250 / WIDTH, 190 / HEIGHT), abs=0.025)
    assert (found.pointer, found.bars) == (None, [])


def test_a_bar_that_grows_is_no_typing_and_a_line_that_slides_is_neither():
    def growing(time_s):
        return cv2.rectangle(PAGE.copy(), (250, 200), (250 + int(180 * min(time_s, 1)), 210), (40, 160, 90), -1)

    found = recorded(growing, 1.3).screen
    assert (len(found.bars), found.typing) == (1, [])
    found = recorded(lambda time_s: write(PAGE.copy(), "Go", (250 + int(150 * time_s), 200)), 1.3).screen
    assert (found.bars, found.typing) == ([], [])


def test_scrolls_under_a_sticky_header():
    def scrolling(time_s):
        done = progress(time_s, 0.2, 0.8, "ease_in_out") - progress(time_s, 1.5, 0.6) / 2
        canvas = LONG_PAGE[round(HEIGHT * done) :][:HEIGHT].copy()
        canvas[:45] = PAGE[:45]
        return canvas

    found = recorded(scrolling, 2.4).screen
    assert [scroll.direction for scroll in found.scrolls] == ["down", "up"]
    assert [scroll.distance for scroll in found.scrolls] == pytest.approx([1, 0.5], rel=0.2)
    assert (found.is_fixed, found.view_moves) == (True, [])


def test_a_zoom_in_a_pan_and_a_zoom_out():
    def zooming(time_s):
        zoom = 1.6 ** (progress(time_s, 0.2, 0.7) - progress(time_s, 2.2, 0.7))
        panned = progress(time_s, 1.2, 0.6, "ease_in_out")
        return viewed(LONG_PAGE, zoom, (200 - 60 * panned, 400 + 50 * panned))

    video = recorded(zooming, 3.1)
    found = video.screen
    assert [move.kind for move in found.view_moves] == ["zoom_in", "pan", "zoom_out"]
    assert (found.view_moves[0].amount, found.view_moves[0].easing) == (pytest.approx(1.6, rel=0.1), "ease_out")
    assert (found.is_fixed, found.scrolls) == (False, [])
    traits, takes = advised(video)
    assert traits == "The view zooms to follow the action." and "Zoom in and out" in takes and "pan by" in takes


@pytest.mark.parametrize(
    ("behind", "has_dialog", "count"), [(PAGE, True, 1), (PAGE, False, 0), (np.roll(page(5), 22, axis=0), True, 0)]
)
def test_a_page_dims_behind_a_dialog_but_a_fade_or_another_page_is_no_dimming(behind, has_dialog, count):
    dimmed = behind // 2
    if has_dialog:
        dimmed[100:260, 250:450] = 255
    found = recorded(lambda time_s: dimmed if 1 <= time_s < 2.5 else PAGE, 3, fps=10).screen
    assert [(round(span.start_s), round(span.end_s, 0)) for span in found.dimmed] == [(1, 2)] * count


@pytest.mark.parametrize(("left", "top", "is_inset"), [(500, 230, True), (260, 120, False)])
def test_live_footage_is_an_inset_only_near_a_corner(left, top, is_inset):
    pictures = []
    for footage in film_poses(scene(1, 640, 360), wobble(60, 0.03, 4), (120, 120)):
        pictures.append(PAGE.copy())
        pictures[-1][top : top + 120, left : left + 120] = footage
    video = studied(pictures, "screen", fps=10)
    assert ("a webcam's, at the bottom right" in advised(video)[1]) == is_inset
    assert bool(video.screen.inset) == is_inset


@pytest.mark.parametrize("is_plain", [True, False])
def test_a_window_on_a_backdrop(is_plain):
    canvas = np.full_like(PAGE, 40)
    if not is_plain:
        canvas[..., 2] = np.linspace(40, 250, WIDTH)
    canvas[36:-36, 64:-64] = cv2.resize(PAGE, (512, 288))
    window = recorded(lambda _: canvas, 1, fps=5).screen.window
    assert window.region == pytest.approx((0.1, 0.1, 0.9, 0.9), abs=0.015)
    assert (window.is_on_plain, window.backdrop == "#282828") == (is_plain, is_plain)


def test_bars_at_two_sides_are_no_window():
    canvas = PAGE.copy()
    canvas[:, :60] = canvas[:, -60:] = 0
    assert recorded(lambda _: canvas, 1, fps=5).screen.window is None


def test_footage_that_is_taken_for_a_screen_shows_none_of_this():
    found = studied(film_poses(scene(2, 640, 360), wobble(75, 0.01, 4), (320, 180)), "screen").screen
    assert found.model_copy(update={"is_fixed": False}) == ScreenActivity()


@pytest.mark.parametrize("counts", [True, False])
def test_a_number_that_counts_and_one_that_only_rises_in(counts):
    def labels_at(time_s):
        done = progress(time_s, 0.5, 1, "linear")
        return [Label(f"{round(100 + 772 * done)}") if counts else Label("872", y=0.6 - 0.1 * done, opacity=done)]

    line = ScreenLine.model_construct(text="872", box=(222, 130, 68, 28), start_s=1.5, end_s=2.5)
    found = studied(animate(labels_at, 2.5), words=[line]).screen.counting
    assert [(span.start_s, span.end_s) for span in found] == [pytest.approx((0.5, 1.5), abs=0.25)] * counts


def building(arrive, stagger_s):
    def labels_at(time_s):
        done = [progress(time_s, 0.3 + stagger_s * row, 0.5, "linear") for row in range(4)]
        return [arrive(word, 0.2 + 0.2 * row, done[row]) for row, word in enumerate(WORDS) if done[row]]

    return labels_at


ARRIVALS = {
    "fade": lambda word, y, done: Label(word, y=y, opacity=done),
    "rise": lambda word, y, done: Label(word, y=y + 0.04 * (1 - done), opacity=done),
    "scale": lambda word, y, done: Label(word, y=y, scale=done),
    "instant": lambda word, y, _: Label(word, y=y),
}


@pytest.mark.parametrize(("arrival", "stagger_s"), [("fade", 0.2), ("rise", 0.4), ("scale", 0.6), ("instant", 0.3)])
def test_a_scene_that_builds(arrival, stagger_s):
    (build,) = studied(animate(building(ARRIVALS[arrival], stagger_s), 1.4 + 3 * stagger_s)).element_motion.builds
    assert [step.arrival for step in build.steps] == [arrival] * 4
    assert build.stagger_s == pytest.approx(stagger_s, abs=0.05)


@pytest.mark.parametrize(
    "labels_at",
    [
        building(ARRIVALS["rise"], 0),
        lambda time_s: [Label(WORDS[min(int(time_s / 0.6), 3)], y=0.2 + 0.2 * min(int(time_s / 0.6), 3))],
        lambda time_s: [Label(WORDS[0], y=0.2 + 0.2 * sum(progress(time_s, at_s, 0.2) for at_s in (0.2, 0.9, 1.6)))],
    ],
    ids=["all at once", "each replaces the last", "one that moves in steps"],
)
def test_what_is_no_build(labels_at):
    assert studied(animate(labels_at, 2.5)).element_motion.builds == []


def test_scenes_that_build_again_and_again_are_a_trait_and_one_alone_is_not():
    pictures = animate(building(ARRIVALS["rise"], 0.4), 3, fps=15)
    traits, takes = advised(studied(pictures * 2, fps=15))
    assert "cenes build piece by piece" in traits and "rise and fade in one after another, about 0.4 s apart" in takes
    assert "Build a scene from bare background in about 4 steps" in takes
    assert "piece by piece" not in advised(studied(pictures, fps=15))[0]


@pytest.mark.parametrize(("fade_s", "is_slideshow"), [(0.001, True), (0.6, False)])
def test_still_cards_are_a_slideshow_unless_they_fade(fade_s, is_slideshow):
    def labels_at(time_s):
        return [Label(WORDS[int(time_s / 1.5)], opacity=progress(time_s % 1.5 + 0.01, 0, fade_s, "linear"))]

    traits, _ = advised(studied(animate(labels_at, 6, fps=10), fps=10))
    assert ("swap like a slideshow, each held for about 1.5 s" in traits) == is_slideshow
