from itertools import pairwise

import numpy as np
import pytest
from refstudy.analyzers.color.palette import ColorCounts
from refstudy.analyzers.video.colors import ColorMeter
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.briefs.models.video import Shot

from fixtures.demo import titled
from fixtures.scenes import scene


def measure(frames, cuts=(), times_s=None):
    timeline = Timeline(np.array(times_s, float)) if times_s else Timeline.steady(len(frames), 24)
    meter = ColorMeter()
    for index, pixels in enumerate(frames):
        meter.feed(ArrayFrame(index, timeline.edges_s[index], pixels))
    edges = [0, *cuts, len(frames)]
    shots = [Shot(**timeline.span(first, after - 1)) for first, after in pairwise(edges)]
    return meter.finish(timeline, shots, np.ones(len(frames), bool), [])


def flat(color):
    return np.full((180, 320, 3), color, np.uint8)


def shares(palette):
    return {swatch.hex: swatch.share for swatch in palette}


def test_flat_colours_are_exact_and_a_small_accent_is_kept():
    pixels = np.repeat([[255, 255, 255], [10, 37, 64], [99, 91, 255]], [7000, 2900, 100], axis=0)
    palette = ColorCounts.of(pixels, np.ones(len(pixels))).palette(5)
    assert [(swatch.hex, swatch.share) for swatch in palette] == [
        ("#ffffff", 0.7),
        ("#0a2540", 0.29),
        ("#635bff", 0.01),
    ]


def test_each_shot_has_its_own_palette_and_the_clip_weighs_them_by_time():
    found = measure([flat((200, 60, 20)), *[flat((20, 60, 200))] * 24], [1], [0, *np.linspace(3, 4, 25)])
    assert [shares(palette) for palette in found.shot_palettes] == [{"#c83c14": 1}, {"#143cc8": 1}]
    assert shares(found.palette) == {"#c83c14": 0.75, "#143cc8": 0.25}
    assert found.shot_looks[0].warmth > 0.2 > -0.2 > found.shot_looks[1].warmth


@pytest.mark.parametrize(("rows", "columns", "aspect"), [(22, 0, 320 / 136), (0, 40, 4 / 3)])
def test_bars_are_reported_and_left_out_of_the_palette(rows, columns, aspect):
    boxed = flat(0)
    boxed[rows : 180 - rows, columns : 320 - columns] = (40, 160, 120)
    found = measure([boxed] * 24)
    assert shares(found.palette) == {"#28a078": 1}
    assert [(effect.type, effect.amount) for effect in found.effects] == [
        ("letterbox", pytest.approx(aspect, abs=0.04))
    ]


def test_bars_hold_through_a_subtitle_and_a_dark_shot_and_end_with_a_full_frame():
    boxed = flat(0)
    boxed[22:158] = scene(2, 320, 136)
    frames = [boxed] * 12 + [flat(0)] * 12 + [titled(boxed, "A subtitle in the bar", 0.07, 0.94)] * 12
    (bars,) = measure(frames + [scene(3, 320, 180)] * 12).effects
    assert (bars.first_frame, bars.last_frame) == (0, 35)


def test_white_type_on_black_is_neither_bars_nor_black_and_white():
    found = measure([titled(flat(0), "THE END", 0.3)] * 24)
    assert found.effects == []
    assert found.palette[0].hex == "#000000"


def test_grey_footage_is_black_and_white():
    color = scene(4, 320, 180)
    grey = np.repeat(color.mean(axis=2, keepdims=True), 3, axis=2).astype(np.uint8)
    effects = measure([color] * 24 + [grey] * 24).effects
    assert [(effect.type, effect.first_frame, effect.last_frame) for effect in effects] == [("black_and_white", 24, 47)]


def test_bars_are_found_under_a_bold_title():
    boxed = flat(0)
    boxed[32:148] = scene(2, 320, 116)
    boxed[6:13, 40:280] = boxed[18:25, 20:300] = 255
    (bars,) = measure([boxed] * 24).effects
    assert (bars.type, bars.amount) == ("letterbox", pytest.approx(320 / 116, abs=0.06))
