"""The scene network never saw these slides: they come from another generator than its training clips."""

import cv2
import numpy as np
import pytest
from refstudy.analyzers.video.cuts import CutsAnalyser
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.morphs.finder import SceneChangeFinder
from refstudy.analyzers.video.morphs.revision import revise_edits

from fixtures import transitions as make
from fixtures.camera import film
from fixtures.scenes import scene

SIZE, FPS, NAVY = (384, 216), 25, (14, 18, 40)
HOLD = 40


def slide(*lines, size=SIZE):
    picture = np.full((size[1], size[0], 3), NAVY, np.uint8)
    for text, x, y, scale in lines:
        cv2.putText(
            picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, (235, 235, 245), 1 + (scale > 0.7), cv2.LINE_AA
        )
    return picture


TITLE = slide(("Ship it today", 85, 105, 1), ("no set-up, no waiting", 110, 135, 0.5))
ROWS = [("What you get", 30, 45, 0.8), *((f"{row}. a feature of note", 40, 60 + 28 * row, 0.5) for row in range(1, 5))]
LIST = slide(*ROWS)


def moved(picture, scale=1.0, x=0.0, y=0.0):
    matrix = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), 0, scale)
    matrix[:, 2] += x, y
    return cv2.warpAffine(picture, matrix, SIZE, borderValue=NAVY)


def eased(frames):
    return [make.ease_in_out(share) for share in np.linspace(0, 1, frames)]


def revised(frames, fps=FPS, first_frame=0):
    timeline = Timeline((first_frame + np.arange(len(frames) + 1)) / fps, first_frame)
    cuts, scenes = CutsAnalyser(), SceneChangeFinder()
    for position, pixels in enumerate(frames):
        frame = ArrayFrame(first_frame + position, timeline.edges_s[position], pixels)
        cuts.feed(frame)
        scenes.feed(frame)
    return revise_edits(cuts.finish(timeline), scenes.finish(timeline), timeline, None)


JOINS = {
    "cut": [],
    "dissolve": make.dissolve([TITLE] * 12, [LIST] * 12),
    "fade": make.fade([TITLE] * 20, [LIST] * 20, NAVY, hold=4),
    "morph": [moved(TITLE, 14**share**2) for share in np.linspace(0, 1, 12)]
    + [moved(LIST, 0.2 + 0.8 * share) for share in eased(8)],
}


@pytest.mark.parametrize("kind", JOINS)
def test_scenes_on_one_background_are_told_apart(kind):
    (found,) = revised([TITLE] * HOLD + JOINS[kind] + [LIST] * HOLD, first_frame=100).transitions
    assert (found.type, found.jump) == (kind, False)
    assert (found.first_frame + found.last_frame) / 2 == pytest.approx(100 + HOLD + len(JOINS[kind]) / 2, abs=FPS / 4)
    assert found.color == ("#0e1228" if kind == "fade" else None)


def test_a_cut_to_the_empty_background_falls_on_its_frame():
    coming = [make.mixed(slide(), LIST, share) for share in eased(15)]
    (found,) = revised([TITLE] * 41 + coming + [LIST] * HOLD).transitions
    assert (found.type, found.first_frame) == ("cut", 41)


PAGE = slide(
    *((f"{row * 7919} line {row} of a long page of text"[row % 5 :], 20, 16 * row, 0.45) for row in range(1, 40)),
    size=(384, 640),
)
LONG_PAGE = np.vstack([PAGE, TITLE, PAGE[::-1], LIST])


def device(*lines):
    return cv2.rectangle(slide(*lines), (70, 50), (150, 170), (225, 225, 235), -1)


WITHIN_A_SCENE = {
    "fast scroll": [
        np.vstack([LIST[30:50], LONG_PAGE[round(600 * share) :][:196]]) for share in [0] * HOLD + eased(14) + [1] * HOLD
    ],
    "a device's label changes": [device(("Turn left", 190, 110, 0.6))] * HOLD
    + [make.mixed(device(), device(("Arrived", 190, 110, 0.6)), share) for share in eased(8) + [1] * HOLD],
    "one line changes": [LIST] * HOLD + [slide(*ROWS[:-1], ("something else", 40, 172, 0.5))] * HOLD,
    "lines arrive": [slide(*ROWS[: 1 + number // 15]) for number in range(90)],
    "scroll": [PAGE[round(300 * share) :][:216] for share in [0] * HOLD + eased(25) + [1] * HOLD],
    "zoom": [moved(PAGE[:216], 1 + share) for share in [0] * HOLD + eased(12) + [1] * HOLD],
    "dimmed": [PAGE[:216]] * HOLD + [cv2.rectangle(PAGE[:216] // 2, (130, 70), (250, 140), (240,) * 3, -1)] * HOLD,
}


@pytest.mark.parametrize("name", WITHIN_A_SCENE)
def test_what_happens_within_a_scene_is_no_change(name):
    assert revised(WITHIN_A_SCENE[name]).transitions == []


@pytest.mark.parametrize("hold", [12, HOLD])
@pytest.mark.parametrize("color", [(200, 40, 40), (20, 90, 60), (150, 150, 150)])
def test_a_cut_that_repaints_the_background_under_the_same_words_stays(color, hold):
    repainted = np.where((TITLE == NAVY).all(axis=2, keepdims=True), np.uint8(color), TITLE)
    (found,) = revised([TITLE] * hold + [repainted] * hold).transitions
    assert (found.type, found.first_frame) == ("cut", hold)


@pytest.mark.parametrize("frames", [4, 6])
def test_a_quick_dissolve_is_no_cut(frames):
    (found,) = revised(
        [PAGE[:216]] * HOLD + make.dissolve([PAGE[:216]] * frames, [LIST] * frames) + [LIST] * HOLD
    ).transitions
    assert found.type == "dissolve"


def test_a_cut_between_two_lone_lines_is_found():
    lines = [slide((text, 110, 115, 0.9)) for text in ("Made by us", "Try it now")]
    assert [found.type for found in revised([lines[0]] * HOLD + [lines[1]] * HOLD).transitions] == ["cut"]


def test_a_title_that_comes_on_over_an_empty_opening_is_no_change():
    assert revised([slide()] * 8 + [TITLE] * HOLD).transitions == []


def test_graphics_have_no_whip():
    edits = revised([TITLE] * HOLD + make.whip([TITLE] * 9, [255 - LIST] * 9) + [255 - LIST] * HOLD)
    assert [found.type for found in edits.transitions + edits.effects] in (["wipe"], ["morph"])


def test_footage_keeps_its_own_transitions():
    a, b = (film(scene(seed, 640, 360), "pan_right", 60, (256, 144)) for seed in (1, 2))
    assert [found.type for found in revised(a[:50] + make.whip(a[50:], b[:10]) + b[10:]).transitions] == ["whip"]


def test_footage_that_comes_to_rest_starts_no_scene():
    frames = film(scene(1, 640, 360), "pan_right", 110, (256, 144))
    scenes = SceneChangeFinder()
    for position, pixels in enumerate(frames + frames[-1:] * HOLD):
        scenes.feed(ArrayFrame(position, position / FPS, pixels))
    assert scenes.finish(Timeline.steady(len(frames) + HOLD, FPS)).candidates == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("size", "frames", "fps"), [((1, 1), 1, 240), ((300, 4), 3, 0.2), ((5, 200), 30, 8), ((64, 64), 0, 30)]
)
def test_any_clip_can_be_revised(size, frames, fps):
    noise = np.random.default_rng(0).integers(0, 256, (frames, *size[::-1], 3), np.uint8)
    spans = [(found.first_frame, found.last_frame) for found in revised(list(noise), fps).transitions]
    assert all(0 < first <= last < frames for first, last in spans)
