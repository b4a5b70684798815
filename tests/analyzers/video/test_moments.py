from contextlib import closing

import cv2
import numpy as np
import pytest
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.analyzers.video.moments import StoryReader
from refstudy.analyzers.video.stills import StillKeeper

from fixtures.camera import film
from fixtures.scenes import scene


def story(frames):
    timeline = Timeline.steady(len(frames), 24)
    with closing(StillKeeper()) as keeper:
        for index, pixels in enumerate(frames):
            keeper.feed(ArrayFrame(index, index / 24, pixels))
        keeper.finish(timeline)
        return StoryReader(timeline, keeper.stills, keeper.rests, np.ones(len(frames), bool), []).read(
            0, len(frames) - 1
        )


def test_each_change_in_a_graphic_is_a_moment_with_a_keyframe_at_rest():
    page = np.full((180, 320, 3), 245, np.uint8)
    frames = [page] * 24
    for row in range(4):  # a bar grows for 12 frames, then rests for 24
        for step in range(1, 13):
            page = page.copy()
            page[20 + 40 * row : 40 + 40 * row, 20 : 20 + 10 * step] = 30
            frames.append(page)
        frames += [page] * 24
    found = story(frames)
    assert [moment.start_s for moment in found.moments] == pytest.approx([1, 2.5, 4, 5.5])
    for moment in found.moments:
        assert (moment.duration_s, moment.hold_s) == pytest.approx((0.5, 1), abs=0.05)
        assert moment.area == pytest.approx(20 * 120 / (320 * 180), rel=0.15)
    assert [still.position for still in found.stills] == pytest.approx([55, 91, 127, 163], abs=2)


def test_a_long_pan_has_no_moments_but_keyframes_all_along():
    found = story(film(scene(1, 960, 270), "pan_right", 240, (240, 136), 1.5))
    positions = [still.position for still in found.stills]
    assert found.moments == []
    assert np.diff([0, *positions, 240]).max() <= 84


def test_a_still_picture_has_one_keyframe():
    found = story([scene(2, 240, 136)] * 120)
    assert (len(found.stills), found.rest_share) == (1, 1)


def test_a_keyframe_is_taken_between_moves_that_never_quite_stop():
    frames, place = [], 0.0
    for number in range(120):  # a quick step every second, and a slow drift between
        place += 9 if number % 24 < 12 else 0.4
        matrix = np.float32([[1, 0, -place], [0, 1, 0]])
        frames.append(cv2.warpAffine(scene(1, 960, 136), matrix, (240, 136)))
    assert {still.position % 24 >= 12 for still in story(frames).stills} == {True}


def test_small_type_that_creeps_and_never_rests_has_a_keyframe():
    def card(word, step):
        page = np.full((360, 640, 3), 12, np.uint8)
        level = min(250, 12 + 25 * step, 12 + 25 * (48 - step))
        return cv2.putText(page, word, (200 + step, 190), cv2.FONT_HERSHEY_SIMPLEX, 1, (level,) * 3, 2)

    frames = [card(word, step) for word in ("First card", "Second one", "And a third") for step in range(48)]
    with closing(StillKeeper()) as keeper:
        for index, pixels in enumerate(frames):
            keeper.feed(ArrayFrame(index, index / 24, pixels))
        assert {still.position // 48 for still in keeper.stills if 10 <= still.position % 48 <= 38} == {0, 1, 2}
