"""Edits scenes into labelled clips, and measures them as the product would."""

from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from refstudy.analyzers.image.resize import Pixels
from refstudy.analyzers.video.morphs.features import features
from refstudy.analyzers.video.morphs.finder import KINDS
from refstudy.analyzers.video.morphs.meter import STEP_S, LayoutMeter

from ..transitions.clips import UNKNOWN
from ..transitions.material import Dice, Size
from . import artwork
from .artwork import Theme
from .dressing import CLIP_S, overlays, window
from .joins import BOLD_JOINS, JOINS, SCREEN_JOINS, Join
from .scenes import Pose, Scene, progress, towards

Change = tuple[str | None, float, float]
"""The kind, or None where people would disagree; the start; the end."""
Clip = tuple[Iterable[tuple[Pixels, float]], Sequence[Change]]
"""Each frame's luma with its time, and the changes of scene."""


def _edited(dice: Dice, size: Size, theme: Theme, genre: str) -> tuple[list[Scene], list[Join]]:
    repaints, screens, pace_s = dice.pick(0, 0, 0.3, 1), dice.pick(0, 0, 0.2), dice.pick(1.5, 2.5, 3, 4)
    if genre == "bold":
        repaints, screens, pace_s = dice.pick(0, 0.7, 1), 0, dice.pick(1.3, 2)
    if genre == "screen":
        repaints, screens = dice.pick(0, 0, 0.3), 1
    if genre == "demo":
        repaints, screens = 0, 0
    backdrop = artwork.background(dice, size, theme)
    scenes, joins = [Scene(dice, size, theme, backdrop, dice.chance(screens))], []
    if genre == "demo":
        scenes[0].simplify()
    if genre != "screen" and dice.chance(0.6):
        scenes[0].enter(dice.uniform(-0.1, 0.4), 2)
    start_s = 0.0
    while True:
        old = scenes[-1]
        end_s = start_s + pace_s * dice.scale(0.5, 1.6) * (2 if old.is_screen else 1)
        (old.demonstrate if genre == "demo" else old.live)(start_s, end_s)
        if end_s > CLIP_S - 1.5:
            if dice.chance(0.3):
                old.camera.append(
                    towards(Pose(0), progress(dice, CLIP_S - dice.uniform(0.3, 0.9), dice.scale(0.2, 0.8)))
                )
            return scenes, joins
        if dice.chance(repaints):
            theme = Theme.random(dice)
            backdrop = artwork.background(dice, size, theme)
        like = old if not old.is_screen and dice.chance(0.25) else None
        scenes.append(Scene(dice, size, theme, backdrop, not like and dice.chance(screens), like))
        if genre == "demo" and not like:
            scenes[-1].simplify()
        if genre == "bold":
            scenes[-1].embolden(end_s)
        joins.append(
            dice.pick(*{"bold": BOLD_JOINS, "screen": SCREEN_JOINS}.get(genre, JOINS))(dice, old, scenes[-1], end_s)
        )
        start_s = joins[-1].end_s


def random_clip(seed: int, is_demo: bool = False) -> Clip:
    dice, genre = (
        Dice(np.random.PCG64(seed)),
        "demo" if is_demo else ("plain", "plain", "plain", "screen", "bold")[seed % 5],
    )
    size, theme = dice.pick(*[(256, 144)] * 4, (144, 256)), Theme.random(dice)
    (scenes, joins), lasting = _edited(dice, size, theme, genre), overlays(dice, size, theme)
    framed = window(dice, size, theme) if genre == "screen" and dice.chance(0.5) else None
    fps, softness_px = dice.pick(15, 24, 25, 30, 30, 30), dice.pick(0, 0.5, 0.7)
    dropped = dice.pick(0, 0.2, 0.5) if genre == "screen" else 0
    grain = dice.normal(0, dice.pick(0.3, 0.6, 1.2), (5, size[1], size[0])).astype(np.float32) * dice.chance(0.25)
    glow = dice.clouds(size, dice.count(3, 6)) * dice.scale(2, 14) if dice.chance(0.15) else None

    def frames() -> Iterator[tuple[Pixels, float]]:
        for number in range(CLIP_S * fps):
            if number % 3 and dice.chance(dropped):
                continue
            time_s = number / fps
            begun = sum(join.start_s <= time_s for join in joins)
            draw = joins[begun - 1].draw if begun and time_s < joins[begun - 1].end_s else scenes[begun]
            picture = lasting.over(framed(draw(time_s), time_s) if framed else draw(time_s), lasting.poses(time_s))
            if softness_px:
                picture = cv2.GaussianBlur(picture, (3, 3), softness_px)
            if glow is not None:
                picture += glow * np.float32(np.sin(1.5 * time_s))
            yield np.asarray(cv2.add(picture, grain[number // 4 % 5], dtype=cv2.CV_8U), np.uint8), time_s

    # An eased change is hardly seen at its ends.
    slacks_s = (0.1 * (join.end_s - join.start_s) for join in joins)
    return frames(), [
        (own.kind, own.start_s + by_s, own.end_s - by_s) for own, by_s in zip(joins, slacks_s, strict=True)
    ]


def measured(clip: Clip) -> tuple[NDArray[np.float16], NDArray[np.int8]]:
    """Gives a clip's features, and the kind of each step."""
    frames, changes = clip
    meter = LayoutMeter()
    steps = [step for luma, time_s in frames for step in meter.feed(luma, time_s)[0]] + meter.steps_until(CLIP_S)
    kinds = np.zeros(len(steps), np.int8)
    for kind, *span_s in changes:
        first, last = (int(np.ceil(time_s / STEP_S - 0.01)) for time_s in span_s)
        kinds[max(0, first - 1) : max(0, last + 2)] = UNKNOWN
        kinds[max(0, first) : max(0, last + 1)] = KINDS.index(kind) if kind else UNKNOWN
    return features(steps).astype(np.float16), kinds
