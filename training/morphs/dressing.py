"""What stays through every scene of a clip: overlays, restless ornaments, and the window round a screen recording."""

from collections.abc import Callable

import cv2
import numpy as np

from ..transitions.material import Dice, Size
from . import artwork
from .artwork import Plane, Theme, sprite
from .scenes import Layer, Pose, back_from, progress, towards

CLIP_S = 16


def overlays(dice: Dice, size: Size, theme: Theme) -> Layer:
    """A logo, a border, a progress bar, particles, running captions."""
    layer = Layer(size)
    for x, y in ((0.1, 0.06), (0.9, 0.06), (0.15, 0.95)):
        if dice.chance(0.2):
            layer.add(sprite(artwork.lettering(dice, dice.scale(12, 50), dice.scale(2.5, 6)), theme.ink), x, y)
    if dice.chance(0.12):
        for x, y, width, height in ((0, 0.5, 12, 300), (1, 0.5, 12, 300), (0.5, 0, 300, 8), (0.5, 1, 300, 8))[
            : dice.pick(2, 4)
        ]:
            layer.add(sprite(np.ones((height, width)), 0 if theme.background > 60 else 120), x, y)
    if dice.chance(0.1):
        bar = layer.add(sprite(np.ones((2, size[0])), theme.accent), 0.5, 0.98)
        bar.animations.append(lambda time_s: Pose(revealed=time_s // 0.2 * 0.2 / CLIP_S))
    for _ in range(dice.count(3, 10) * dice.chance(0.1)):
        speck = layer.add(sprite(np.full((2, 2), dice.uniform(0.1, 0.6)), theme.ink), *dice.random(2))
        speck.animations.append(towards(Pose(shift=complex(*dice.normal(0, 3, 2))), lambda time_s: time_s))
    for _ in range(dice.count(1, 4) * dice.chance(0.15)):
        _ornament(dice, layer, theme)
    start_s, height_px = 0.0 if dice.chance(0.12) else CLIP_S, dice.scale(3, 6)
    while start_s < CLIP_S:
        end_s = start_s + dice.scale(0.6, 3)
        caption = layer.add(
            sprite(artwork.lettering(dice, size[0] * dice.uniform(0.2, 0.5), height_px), theme.ink), 0.5, 0.9
        )
        caption.animations += [
            back_from(Pose(0), progress(dice, start_s, 0.01)),
            towards(Pose(0), progress(dice, end_s, 0.01)),
        ]
        start_s = end_s
    return layer


def _ornament(dice: Dice, layer: Layer, theme: Theme) -> None:
    """A large, faint ring or shape that keeps moving."""
    side_px = dice.scale(20, 200)
    cover = artwork.shape(dice, side_px, side_px, dice.pick("disc", "disc", "icon")) * dice.scale(0.06, 0.4)
    softness_px = dice.pick(0.3, 1, 3)
    cover = cv2.GaussianBlur(np.pad(cover, 8), (0, 0), softness_px)
    pose, rate = Pose(1, complex(*dice.normal(0, 30, 2)), dice.scale(0.7, 1.5)), dice.scale(0.3, 2.5)
    layer.add(sprite(cover, theme.accent), *dice.random(2)).animations.append(
        towards(pose, lambda time_s: np.sin(rate * time_s))
    )


def window(dice: Dice, size: Size, theme: Theme) -> Callable[[Plane, float], Plane]:
    """Shows a page in a browser or an app, perhaps on a wallpaper, and zooms as screen recorders do."""
    width, height = size
    wallpaper = dice.pick(artwork.photograph(dice, size), 128 + 50 * dice.clouds(size, 3))
    x, y = (np.array(size) * dice.pick(0, dice.uniform(0.03, 0.14))).astype(int)
    chrome = Theme.random(dice) if dice.chance(0.5) else theme.on_panel()
    wallpaper[y : height - y, x : width - x] = artwork.interface(dice, width - 2 * x, height - 2 * y, chrome)
    page = np.s_[y + dice.count(5, 14) : height - y, x + dice.pick(0, 0, width // 7) : width - x]
    zooms = [
        (progress(dice, at_s, dice.scale(0.3, 1), 0, -3), progress(dice, at_s + dice.uniform(1.2, 3), 0.6, 0, -3))
        for at_s in np.array([1, 6, 11])[dice.random(3) < dice.pick(0, 0.7)] + dice.uniform(0, 1.5)
    ]
    gain, focus = dice.uniform(0.2, 1), dice.uniform(0.2, 0.8, 2) * size

    def shown(picture: Plane, time_s: float) -> Plane:
        whole = wallpaper.copy()
        whole[page] = cv2.resize(picture, whole[page].shape[::-1])
        scale = 1 + gain * sum(there(time_s) - back(time_s) for there, back in zooms)
        return whole if scale == 1 else cv2.warpAffine(whole, cv2.getRotationMatrix2D(tuple(focus), 0, scale), size)

    return shown
