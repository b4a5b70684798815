"""The ways in which one scene of graphics gives way to the next."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from ..transitions.material import Dice
from .artwork import Plane
from .scenes import Pose, Scene, back_from, heading, hidden, progress, towards


@dataclass(frozen=True)
class Join:
    kind: str
    start_s: float
    end_s: float
    draw: Callable[[float], Plane]


def _mixed(old: Plane, new: Plane, share: float | Plane) -> Plane:
    return old + (new - old) * np.float32(share)


def _crossed(old: Scene, new: Scene, share: Callable[[float], float]) -> Callable[[float], Plane]:
    return lambda time_s: _mixed(old(time_s), new(time_s), share(time_s))


def _drift(dice: Dice, old: Scene, new: Scene, start_s: float, length_s: float) -> None:
    """A slight move, which leaves a dissolve or a fade what it is."""
    if dice.chance(0.5):
        pose = dice.pick(Pose(shift=heading(dice) * dice.scale(2, 14)), Pose(scale=dice.uniform(0.88, 1.12)))
        old.camera.append(towards(pose.part(dice.pick(0, 1, 1)), progress(dice, start_s, length_s * dice.pick(0.5, 1))))
        new.camera.append(back_from(pose.part(-1), progress(dice, start_s, length_s * dice.uniform(1, 1.5))))


def cut(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    if not new.is_screen and dice.chance(0.6):
        new.enter(start_s + dice.pick(-0.05, 0, 0, dice.uniform(0, 0.4)), 2)
    if dice.chance(0.2):  # on a move
        pose = dice.pick(Pose(shift=heading(dice) * dice.scale(10, 70)), Pose(scale=dice.scale(0.6, 2.2)))
        old.camera.append(towards(pose, progress(dice, start_s - 0.3, 0.3, 3)))
        new.camera.append(back_from(pose.part(-1), progress(dice, start_s, 0.4, -3)))
    return Join("cut", start_s, start_s, new)


def dissolve(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    length_s = dice.scale(0.12, 0.4) if new.is_screen else dice.scale(0.15, 1.1)
    _drift(dice, old, new, start_s, length_s)
    if not new.is_screen and dice.chance(0.5):
        new.enter(start_s - dice.uniform(0, 0.3), 2)
    if dice.chance(0.45):  # each has its own curve, so that both are bright at once, or both dim
        lag = dice.uniform(0.1, 0.35)
        delays = dice.permutation([lag, 0])
        leaves, comes = (progress(dice, start_s + delay * length_s, (1 - lag) * length_s, 1, 0) for delay in delays)

        def draw(time_s: float) -> Plane:
            ink = (old(time_s) - old.backdrop) * (1 - leaves(time_s)) + (new(time_s) - new.backdrop) * comes(time_s)
            return _mixed(old.backdrop, new.backdrop, comes(time_s)) + ink

        return Join("dissolve", start_s, start_s + length_s, draw)
    return Join(
        "dissolve", start_s, start_s + length_s, _crossed(old, new, progress(dice, start_s, length_s, 1, 0, -2))
    )


def fade(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    out_s, hold_s, in_s = dice.scale(0.15, 0.7), dice.pick(0.03, dice.scale(0.05, 0.6)), dice.scale(0.1, 0.5)
    if dice.chance(0.7 if new.is_screen else 0.15):  # an app's, whose old page may go at once
        out_s, hold_s, in_s = dice.pick(0.1, 0.15, 0.001 if new.is_screen else 0.1), 0.03, dice.scale(0.12, 0.3)
    _drift(dice, old, new, start_s, out_s + hold_s + in_s)
    leaves, comes = progress(dice, start_s, out_s, 1, 0, 2), progress(dice, start_s + out_s + hold_s, in_s, 1, 0, -2)
    if not new.is_screen and dice.chance(0.6):
        new.enter(start_s + out_s + hold_s, 2)
    empty = dice.pick(old.backdrop, new.backdrop, new.backdrop, np.full_like(old.backdrop, dice.pick(0, 0, 255)))

    def draw(time_s: float) -> Plane:
        return (
            _mixed(empty, new(time_s), comes(time_s)) if comes(time_s) else _mixed(old(time_s), empty, leaves(time_s))
        )

    return Join("fade", start_s, start_s + out_s + hold_s + in_s, draw)


def _masked(dice: Dice, old: Scene, new: Scene, order: np.ndarray, start_s: float, kind: str) -> Join:
    """Pixels turn in the rising order of `order`, perhaps behind a band of flat colour."""
    length_s, band = dice.scale(0.25, 0.9), dice.pick(0, 0, dice.scale(0.05, 1.5))
    order = ((order - order.min()) / np.ptp(order)).astype(np.float32)
    share, sharpness = progress(dice, start_s, length_s), dice.pick(200, 200, 15)
    paint = np.full_like(order, dice.pick(new.theme.accent, new.theme.ink))
    if not new.is_screen and dice.chance(0.5):
        new.enter(start_s + length_s * dice.random(), 2)

    def draw(time_s: float) -> Plane:
        passed = share(time_s) * (1 + band + 1 / sharpness) - order
        covered = _mixed(old(time_s), paint, np.clip(passed * sharpness, 0, 1)) if band else old(time_s)
        return _mixed(covered, new(time_s), np.clip((passed - band) * sharpness, 0, 1))

    return Join(kind, start_s, start_s + length_s, draw)


def wipe(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    y, x = np.indices(old.backdrop.shape)
    way = heading(dice) * dice.pick(1, 1, 1, np.exp(1j * dice.normal(0, 0.5)))
    return _masked(dice, old, new, x * way.real + y * way.imag, start_s, "wipe")


def push(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    length_s, axis, way = dice.scale(0.25, 0.8), dice.pick(int(old.is_screen), 1, 1), dice.pick(1, 1, -1)
    share, moves_old = progress(dice, start_s, length_s, 0, 0, -3), dice.chance(0.7)

    def draw(time_s: float) -> Plane:
        leaving, coming = (np.moveaxis(scene(time_s), axis, 0)[::way] for scene in (old, new))
        shown = round(share(time_s) * len(leaving))
        left = leaving[shown:] if moves_old else leaving[: len(leaving) - shown]
        return np.moveaxis(np.concatenate([left, coming[:shown]])[::way], 0, axis)

    return Join("wipe", start_s, start_s + length_s, draw)


def growing_shape(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    y, x = np.indices(old.backdrop.shape)
    centre = dice.pick(*old.poses(start_s)).shift
    across, down = abs(x - centre.real), abs(y - centre.imag)
    order = dice.pick(np.hypot(across, down), np.maximum(across, down * dice.uniform(1, 3)))
    return _masked(dice, old, new, order * dice.pick(1, 1, 1, -1), start_s, "morph")


def zoom_through(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    length_s = dice.scale(0.35, 1.1)
    scale = dice.pick(dice.scale(2, 20), dice.scale(2, 20), dice.scale(0.05, 0.5)) * np.exp(1j * dice.pick(0, 0, 0, 1))
    old.camera.append(towards(Pose(scale=scale), progress(dice, start_s, 0.7 * length_s, 2, 3)))
    arrives = progress(dice, start_s + 0.45 * length_s, 0.55 * length_s, -2, -3)
    new.camera.append(back_from(Pose(scale=dice.pick(1, dice.scale(0.1, 0.7), dice.scale(0.1, 3))), arrives))
    if dice.chance(0.4):
        new.enter(start_s + 0.6 * length_s, 2)
    crossed = _crossed(old, new, progress(dice, start_s + 0.4 * length_s, 0.3 * length_s))
    blur_px = dice.pick(0, 0, 3)

    def draw(time_s: float) -> Plane:
        sigma = blur_px * np.sin(np.pi * (time_s - start_s) / length_s)
        return cv2.GaussianBlur(crossed(time_s), (0, 0), sigma) if sigma > 0.3 else crossed(time_s)

    return Join("morph", start_s, start_s + length_s, draw)


def zoom_into_shape(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    """The camera dives in while a shape opens on the next scene."""
    join = growing_shape(dice, old, new, start_s)
    length_s = join.end_s - start_s
    old.camera.append(towards(Pose(scale=dice.scale(2, 8)), progress(dice, start_s - 0.2, length_s + 0.2, 2)))
    new.camera.append(back_from(Pose(scale=dice.scale(0.2, 1)), progress(dice, start_s, length_s + 0.2, -2)))
    return join


def exchange(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    """Everything leaves as new things arrive."""
    out_s, way = dice.scale(0.2, 0.7), heading(dice)
    pose = dice.pick(
        Pose(0, way * dice.scale(35, 150)),
        Pose(shift=way * 300),
        Pose(dice.pick(0, 1), scale=0.01),
        Pose(0, scale=0.4),
        Pose(revealed=0),
        None,
    )
    stagger_s = dice.pick(0, dice.uniform(0, 0.3))
    # A small mark may lead into the next scene.
    leader = old.elements[-1] if len(old.elements) > 1 and dice.chance(0.3) else None
    if leader:
        moved = Pose(1, complex(*dice.normal(0, 30, 2)), dice.scale(0.5, 2))
        leader.animations.append(towards(moved, progress(dice, start_s, out_s + stagger_s)))
        leader.animations.append(towards(Pose(0), progress(dice, start_s + out_s + stagger_s, 0.15)))
    for element in old.elements[: -1 if leader else None]:
        own = pose or Pose(0, (element.centre - old.middle) * 2 + heading(dice) * 40, dice.scale(0.3, 2))
        element.animations.append(towards(own, progress(dice, start_s + stagger_s * dice.random(), out_s, 0, 2, 3)))
    length_s, arrives_s = out_s + stagger_s + 0.15, start_s + (out_s + stagger_s) * dice.uniform(0.3, 1.1)
    if dice.chance(0.5):
        new.enter(arrives_s, 2)
    else:
        origin = (pose or hidden(dice))._replace(opacity=0)
        new.camera.append(back_from(origin._replace(shift=-origin.shift), progress(dice, arrives_s, out_s, -2, -3)))
    repainted = progress(dice, start_s, length_s)

    def draw(time_s: float) -> Plane:
        under = old.over(_mixed(old.backdrop, new.backdrop, repainted(time_s)), old.poses(time_s))
        return new.over(under, new.poses(time_s))

    return Join("morph", start_s, start_s + length_s, draw)


def travel(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    """The camera flies over one canvas to the next scene."""
    length_s = dice.scale(0.3, 1.0)
    way = heading(dice) * np.exp(1j * dice.normal(0, 0.5))
    pose = Pose(shift=complex(way.real * old.size[0], way.imag * old.size[1]) * dice.uniform(0.8, 1.3))
    pose = pose._replace(scale=dice.scale(0.6, 1.6) * np.exp(1j * dice.pick(0, 0, dice.normal(0, 0.5))))
    share = progress(dice, start_s, length_s, 0, 0, -3)
    old.camera += [towards(pose, share), towards(Pose(0), progress(dice, start_s + 0.7 * length_s, 0.3 * length_s))]
    new.camera += [back_from(pose.part(-1), share), back_from(Pose(0), progress(dice, start_s, 0.3 * length_s))]

    def draw(time_s: float) -> Plane:
        under = old.over(_mixed(old.backdrop, new.backdrop, share(time_s)), old.poses(time_s))
        return new.over(under, new.poses(time_s))

    return Join("morph", start_s, start_s + length_s, draw)


def growing_dissolve(dice: Dice, old: Scene, new: Scene, start_s: float) -> Join:
    """The next scene grows as it comes through."""
    length_s = dice.scale(0.4, 0.9)
    new.camera.append(back_from(Pose(scale=dice.uniform(0.3, 0.8)), progress(dice, start_s, length_s, 0, -2)))
    return Join("dissolve", start_s, start_s + length_s, _crossed(old, new, progress(dice, start_s, length_s, 1, 0)))


JOINS = (
    *[cut] * 8,
    *[dissolve] * 4,
    *[fade] * 4,
    growing_dissolve,
    travel,
    push,
    wipe,
    push,
    growing_shape,
    zoom_through,
    zoom_through,
    *[exchange] * 3,
)
"""Each as often as it is used."""
SCREEN_JOINS = (*[cut] * 7, dissolve, dissolve, fade, fade, push)
BOLD_JOINS = (
    travel,
    cut,
    cut,
    cut,
    wipe,
    push,
    growing_shape,
    zoom_through,
    zoom_into_shape,
    zoom_into_shape,
    exchange,
    exchange,
)
