"""Scenes of motion graphics and screen recordings, with everything in them that is not a change of scene."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np

from ..transitions.material import Dice, Size
from . import artwork
from .artwork import Plane, Theme, sprite


class Pose(NamedTuple):
    """A departure from how an element or a whole scene rests. Places are complex numbers, in pixels."""

    opacity: float = 1
    shift: complex = 0
    scale: complex = 1
    """Its angle turns."""
    revealed: float = 1

    def then(self, other: "Pose") -> "Pose":
        return Pose(
            self.opacity * other.opacity,
            self.shift + other.shift,
            self.scale * other.scale,
            self.revealed * other.revealed,
        )

    def part(self, share: float) -> "Pose":
        """That share of the way from rest to this pose."""
        if share in (0, 1):
            return self if share else _REST
        opacity, revealed = (1 + (end - 1) * min(1, max(0, share)) for end in (self.opacity, self.revealed))
        return Pose(opacity, self.shift * share, self.scale**share, revealed)


_REST = Pose()
Animation = Callable[[float], Pose]


def progress(dice: Dice, start_s: float, length_s: float, *powers: float) -> Callable[[float], float]:
    """Goes from 0 to 1. A power over 1 eases in, one under -1 eases out, and 0 does both."""
    power = dice.pick(*(powers or (1, 0, 0, 2, -2, -3)))

    def at(time_s: float) -> float:
        share = (time_s - start_s) / length_s
        if not 0 < share < 1:
            return float(share > 0)
        return share**power if power > 0 else 1 - (1 - share) ** -power if power else share**2 * (3 - 2 * share)

    return at


def towards(pose: Pose, share: Callable[[float], float]) -> Animation:
    return lambda time_s: pose.part(share(time_s))


def back_from(pose: Pose, share: Callable[[float], float]) -> Animation:
    return lambda time_s: pose.part(1 - share(time_s))


def heading(dice: Dice) -> complex:
    return dice.pick(1, -1, 1j, 1j, -1j)


def hidden(dice: Dice) -> Pose:
    """Where an element comes from, or goes to."""
    return dice.pick(
        Pose(0),
        Pose(0, heading(dice) * dice.scale(2, 12)),
        Pose(0, heading(dice) * dice.scale(2, 60)),
        Pose(0, scale=dice.uniform(0.5, 1.2)),
        dice.pick(Pose(revealed=0), Pose(revealed=0), Pose(scale=0.01), Pose(shift=heading(dice) * 300)),
    )


@dataclass
class Element:
    art: Plane
    centre: complex
    animations: list[Animation] = field(default_factory=list)

    @property
    def ink(self) -> float:
        """How much it weighs in the layout."""
        return float(self.art[..., 1].size) ** 0.8


def _posed(animations: list[Animation], time_s: float) -> Pose:
    pose = _REST
    for animation in animations:
        if (own := animation(time_s)) is not _REST:
            pose = pose.then(own)
    return pose


def _draw(canvas: Plane, art: Plane, centre: complex, pose: Pose) -> None:
    height, width = art.shape[:2]
    if pose.opacity < 0.004 or pose.revealed <= 0 or abs(pose.scale) < 0.02:
        return
    turn = complex(pose.scale)
    cos, sin = abs(turn.real) / 2, abs(turn.imag) / 2
    reach = cos * width + sin * height, sin * width + cos * height
    left, top = max(0, int(centre.real - reach[0])), max(0, int(centre.imag - reach[1]))
    part = canvas[top : max(0, int(centre.imag + reach[1] + 1)), left : max(0, int(centre.real + reach[0] + 1))]
    if not part.size:
        return
    if pose.revealed < 1:
        art = art * (np.arange(width) < pose.revealed * width)[:, None]
    origin = centre - turn * complex(width // 2, height // 2) - complex(left, top)
    matrix = np.array([[turn.real, -turn.imag, origin.real], [turn.imag, turn.real, origin.imag]])
    paint, cover = cv2.split(cv2.warpAffine(art, matrix, part.shape[::-1]))
    part += np.float32(pose.opacity) * (paint - part * cover)


class Layer:
    """Elements under one camera."""

    def __init__(self, size: Size) -> None:
        self.size, self.middle = size, complex(size[0] // 2, size[1] // 2)
        self.elements: list[Element] = []
        self.camera: list[Animation] = []

    def poses(self, time_s: float) -> list[Pose]:
        """Each element's pose on screen, in which the shift is its place."""
        view = _posed(self.camera, time_s)
        poses = [_posed(element.animations, time_s) for element in self.elements]
        return [
            pose.then(view)._replace(
                shift=self.middle + view.shift + view.scale * (own.centre + pose.shift - self.middle)
            )
            for own, pose in zip(self.elements, poses, strict=True)
        ]

    def over(self, backdrop: Plane, poses: list[Pose]) -> Plane:
        canvas = backdrop.copy()
        for element, pose in zip(self.elements, poses, strict=True):
            _draw(canvas, element.art, pose.shift, pose)
        return canvas

    def add(self, art: Plane, x: float, y: float) -> Element:
        """Places art by shares of the frame."""
        self.elements.append(Element(art, complex(round(x * self.size[0]), round(y * self.size[1]))))
        return self.elements[-1]


class Scene(Layer):
    def __init__(
        self, dice: Dice, size: Size, theme: Theme, backdrop: Plane, is_screen: bool, like: "Scene | None" = None
    ) -> None:
        """A scene that is `like` another has its layout, with other words and pictures."""
        super().__init__(size)
        self._dice, self.theme, self.backdrop, self.is_screen = dice, theme, backdrop, is_screen
        self._drawn: tuple[list[Pose], Plane] | None = None
        layouts = (self._title, self._title, self._logo, self._cards, self._beside, self._window, self._list)
        if like:
            self.elements = [Element(self._another(own), own.centre) for own in like.elements[: like.laid_out]]
        elif is_screen:
            dice.pick(self._screen, self._screen, self._site, dice.pick(self._title, self._list, self._cards))()
        else:
            dice.pick(*layouts, *layouts, self._line, self._line, self._device, self._picture)()
        self.laid_out = len(self.elements)

    def __call__(self, time_s: float) -> Plane:
        poses = self.poses(time_s)
        if self._drawn is None or self._drawn[0] != poses:
            self._drawn = poses, self.over(self.backdrop, poses)
        return self._drawn[1]

    def _text(self, x: float, y: float, width: float, height_px: float, lines: int = 1) -> None:
        dice, is_flush = self._dice, self._dice.chance(0.4)
        for line in range(lines):
            own = width * dice.uniform(0.55, 1)
            level = dice.pick(*[self.theme.ink] * 4, self.theme.accent, (self.theme.ink + self.theme.background) / 2)
            art = sprite(artwork.lettering(dice, own * self.size[0], height_px), level)
            self.add(
                art, x - is_flush * (width - own) / 2, y + (line - (lines - 1) / 2) * 1.3 * height_px / self.size[1]
            )

    def _card(self, x: float, y: float, width: float, height: float) -> None:
        self.add(artwork.card(self._dice, width * self.size[0], height * self.size[1], self.theme), x, y)

    def _icon(self, x: float, y: float, side_px: float) -> None:
        cover = artwork.shape(self._dice, side_px, side_px, self._dice.pick("box", "disc", "icon", "icon"))
        self.add(sprite(cover, self._dice.pick(self.theme.accent, self.theme.ink)), x, y)

    def _title(self) -> None:
        dice, height_px = self._dice, self._dice.scale(5, 28)
        x, width = dice.pick(0.5, 0.5, dice.uniform(0.3, 0.5)), min(0.9, height_px * dice.uniform(5, 14) / self.size[0])
        self._text(x, dice.normal(0.47, 0.03), width, height_px, dice.pick(1, 1, 2, 3))
        if dice.chance(0.5):
            self._text(x, dice.uniform(0.62, 0.8), dice.uniform(0.2, 0.5), dice.scale(2.5, 6), dice.pick(1, 2))

    def _line(self) -> None:
        """A few words, perhaps beside a mark."""
        dice, height_px = self._dice, self._dice.scale(6, 22)
        width = min(0.85, height_px * dice.uniform(3, 10) / self.size[0])
        self._text(0.5, 0.5, width, height_px)
        if dice.chance(0.4):
            self._icon(0.5 + dice.pick(-0.6, 0.6) * width, 0.5, 1.5 * height_px)

    def _device(self) -> None:
        """A bold phone or panel, with copy on it and beside it."""
        dice, x = self._dice, self._dice.pick(0.3, 0.5, 0.7)
        width, height = dice.uniform(0.16, 0.35), dice.uniform(0.35, 0.85)
        self.add(sprite(artwork.shape(dice, width * self.size[0], height * self.size[1]), self.theme.ink), x, 0.5)
        self._card(x, 0.5, width * dice.uniform(0.5, 0.92), height * dice.uniform(0.5, 0.92))
        if x != 0.5:
            self._text(1 - x, 0.48, 0.3, dice.scale(3, 9), dice.count(1, 3))

    def _logo(self) -> None:
        dice = self._dice
        self._icon(0.5, dice.uniform(0.33, 0.5), dice.scale(10, 80))
        if dice.chance(0.7):
            self._text(0.5, dice.uniform(0.55, 0.75), dice.uniform(0.2, 0.5), dice.scale(4, 14), dice.pick(1, 2))

    def _heading(self) -> None:
        dice = self._dice
        self._text(dice.pick(0.5, 0.3), dice.pick(0.12, 0.12, 0.2, 0.88), dice.uniform(0.25, 0.55), dice.scale(4, 11))

    def _cards(self) -> None:
        dice = self._dice
        self._heading()
        columns, rows, width, height = (
            dice.count(2, 4),
            dice.pick(1, 1, 2),
            dice.uniform(0.5, 0.9),
            dice.uniform(0.2, 0.6),
        )
        for row, column in np.ndindex(rows, columns):
            x, y = 0.5 + width * ((column + 0.5) / columns - 0.5), 0.55 + height * ((row + 0.5) / rows - 0.5)
            self._card(x, y, 0.9 * width / columns, 0.9 * height / rows)

    def _beside(self) -> None:
        dice, x = self._dice, self._dice.pick(0.28, 0.28, 0.72)
        self._text(x, 0.48, 0.38, dice.scale(5, 14), dice.count(1, 4))
        self._card(1 - x, 0.5, dice.uniform(0.16, 0.42), dice.uniform(0.35, 0.85))

    def _window(self) -> None:
        dice = self._dice
        if dice.chance(0.6):
            self._heading()
        self._card(0.5, 0.53, dice.uniform(0.35, 0.9), dice.uniform(0.2, 0.7))
        if dice.chance(0.4):
            self._text(0.5, 0.55, 0.35, dice.scale(2.5, 5), dice.count(2, 5))

    def _list(self) -> None:
        self._heading()
        self._text(self._dice.uniform(0.3, 0.5), 0.52, 0.5, self._dice.scale(3, 10), self._dice.count(3, 6))

    def _picture(self) -> None:
        paint = artwork.photograph(self._dice, (int(self.size[0] * 1.3), int(self.size[1] * 1.3)))
        self.add(sprite(np.ones_like(paint), paint), 0.5, 0.5)
        self._title()

    def _screen(self) -> None:
        """A page that is taller than the frame, under bars that stay."""
        dice, (width, height) = self._dice, self.size
        paint = artwork.interface(dice, width * dice.uniform(0.6, 1), height * 3, self.theme)
        self.add(sprite(np.ones_like(paint), paint), 0.5, 1.5)
        for bar in ((0.08, 0.5, 0.16, 1), (0.5, 0.04, 1, 0.09), (0.88, 0.5, 0.24, 1)):
            if dice.chance(0.5):
                self._card(*bar)

    def _site(self) -> None:
        """A long page of roomy sections, perhaps under a bar that stays."""
        dice, count = self._dice, self._dice.count(4, 7)
        sections = (
            Scene(dice, self.size, self.theme, self.backdrop + dice.pick(0, 0, -12), False) for _ in range(count)
        )
        paint = np.vstack([section(0)[self.size[1] // 10 : -self.size[1] // 10] for section in sections])
        self.add(sprite(np.ones_like(paint), paint), 0.5, len(paint) / self.size[1] / 2)
        if dice.chance(0.6):
            self._card(0.5, 0.04, 1, 0.09)

    def enter(self, start_s: float, length_s: float) -> None:
        """Brings the elements on one after another."""
        dice = self._dice
        pose, stagger_s = hidden(dice), dice.scale(0.03, 0.9) * min(1, length_s / len(self.elements))
        for number, element in enumerate(self.elements):
            pose = hidden(dice) if dice.chance(0.3) else pose
            ramp_s = dice.pick(*[dice.scale(0.2, 0.9)] * 6, 0.001)
            element.animations.append(
                back_from(pose, progress(dice, start_s + number * stagger_s, ramp_s, 1, 0, -2, -3))
            )

    def simplify(self) -> None:
        """Makes it one device or a few words, between which real changes and swaps differ least."""
        self.elements = []
        self._dice.pick(self._device, self._device, self._line, self._line, self._logo)()
        self.laid_out = len(self.elements)

    def demonstrate(self, start_s: float, end_s: float) -> None:
        """Steps through the states of a device; a mark beats."""
        dice = self._dice
        if self.elements[0].art[..., 1].mean() > 0.6:
            for time_s in np.arange(start_s + 1, end_s - 0.8, dice.uniform(0.9, 2)):
                self._refill(time_s)
        elif dice.chance(0.5):
            beat, rate = Pose(scale=dice.uniform(1.03, 1.2)), dice.scale(2, 9)
            self.elements[-1].animations.append(towards(beat, lambda time_s: np.sin(rate * time_s)))

    def embolden(self, start_s: float) -> None:
        """Makes it oversized and restless, as brand films are."""
        dice = self._dice
        for _ in range(dice.pick(0, 1, 2, 4)):
            self._icon(*dice.uniform(0.25, 0.75, 2), dice.scale(20, 90))
        closer = Pose(scale=dice.scale(0.8, 1.9))
        drift = Pose(shift=heading(dice) * dice.scale(2, 35), scale=np.exp(dice.normal(0, 0.1)))
        self.camera.append(lambda time_s: closer.then(drift.part(min(2.5, time_s - start_s))))
        for _ in range(dice.pick(0, 1, 2)):
            dice.pick(self._tumble, self._rearrange, self._loop, self._zoom)(start_s + dice.uniform(0, 1.5))

    def live(self, start_s: float, end_s: float) -> None:
        """Adds what happens while the scene stays."""
        dice = self._dice
        if not self.is_screen and dice.chance(0.25):
            drift = Pose(shift=heading(dice) * dice.pick(0, dice.scale(1, 8)), scale=1 + dice.normal(0.015, 0.02))
            self.camera.append(lambda time_s: drift.part(time_s - start_s))
        events = [
            self._swap,
            self._swap,
            self._arrival,
            self._arrival,
            self._rearrange,
            self._loop,
            self._zoom,
            self._leave,
        ]
        events += [self._refill] * 2 + [self._inset] * dice.chance(0.3) + [self._tumble] * dice.chance(0.4)
        events += (
            [self._dialog, self._scroll, self._scroll, self._zoom] * 3
            if self.is_screen
            else [dice.pick(self._dialog, self._scroll)]
        )
        for _ in range(dice.poisson(max(0, end_s - start_s - 1) * dice.pick(0.2, 0.7, 1.5))):
            dice.pick(*events)(dice.uniform(start_s + 0.6, end_s - 0.4))

    def _minor(self, time_s: float) -> Element | None:
        """An element that is under half of what is on screen."""
        inks = [
            own.ink * pose.opacity * pose.revealed for own, pose in zip(self.elements, self.poses(time_s), strict=True)
        ]
        minor = [own for own, ink in zip(self.elements, inks, strict=True) if 0 < ink < 0.45 * sum(inks)]
        return self._dice.pick(*minor) if minor else None

    def _length_s(self) -> float:
        return self._dice.pick(0.001, self._dice.scale(0.1, 0.6), self._dice.scale(0.2, 0.6))

    def _leave(self, time_s: float) -> Element | None:
        if element := self._minor(time_s):
            element.animations.append(towards(hidden(self._dice), progress(self._dice, time_s, self._length_s())))
        return element

    def _another(self, old: Element) -> Plane:
        """Other art of the same kind, and about the same size."""
        dice, (height, width) = self._dice, old.art.shape[:2]
        if old.art[..., 1].mean() > 0.6:
            return artwork.card(dice, width, height, self.theme)
        if width < 1.5 * height:
            return sprite(artwork.shape(dice, width, height, "icon"), self.theme.accent)
        return sprite(artwork.lettering(dice, width * dice.uniform(0.7, 1.3), max(2, height - 3) / 1.3), self.theme.ink)

    def _swap(self, time_s: float) -> None:
        if old := self._leave(time_s):
            share = progress(self._dice, time_s + self._dice.pick(0, 0, 0.2), self._length_s())
            self.elements.append(Element(self._another(old), old.centre, [back_from(hidden(self._dice), share)]))

    def _refill(self, time_s: float) -> None:
        """The boldest element stays, and what is on it or beside it is replaced."""
        dice = self._dice
        shown = [own for own, pose in zip(self.elements, self.poses(time_s), strict=True) if pose.opacity > 0.9]
        weights = [np.abs(own.art[..., 0] - self.theme.background * own.art[..., 1]).sum() for own in shown]
        if self.is_screen or len(shown) < 2 or max(weights) < 0.55 * sum(weights):
            return
        leaves, pose = progress(dice, time_s, dice.pick(0.001, self._length_s())), hidden(dice)
        comes = progress(dice, time_s + dice.pick(0, 0, 0.15), self._length_s())
        for old in shown[: np.argmax(weights)] + shown[np.argmax(weights) + 1 :]:
            old.animations.append(towards(Pose(0), leaves))
            self.elements.append(Element(self._another(old), old.centre, [back_from(pose, comes)]))

    def _arrival(self, time_s: float) -> None:
        dice, place = self._dice, self._dice.uniform(0.2, 0.8, 2)
        dice.pick(
            lambda: self._card(*place, *dice.uniform(0.1, 0.4, 2)),
            lambda: self._text(*place, dice.uniform(0.2, 0.6), dice.scale(3, 16)),
            lambda: self._icon(*place, dice.scale(6, 50)),
        )()
        self.elements[-1].animations.append(back_from(hidden(dice), progress(dice, time_s, self._length_s())))

    def _rearrange(self, time_s: float) -> None:
        dice = self._dice
        pose = Pose(dice.pick(1, 1, 1, 0.4), heading(dice) * dice.scale(4, 45), dice.pick(1, dice.uniform(0.6, 1.3)))
        animation = towards(pose, progress(dice, time_s, dice.scale(0.2, 0.9)))
        for element in self.elements if dice.chance(0.5) else [dice.pick(*self.elements)]:
            element.animations.append(animation)

    def _loop(self, time_s: float) -> None:
        dice = self._dice
        self._icon(*dice.uniform(0.2, 0.8, 2), dice.scale(4, 40))
        pose = dice.pick(Pose(shift=heading(dice) * dice.scale(3, 80)), Pose(scale=1.4), Pose(scale=1j), Pose(0))
        rate, period_s = dice.scale(1, 8), dice.scale(0.5, 2)
        wave = dice.pick(lambda now_s: np.sin(rate * now_s), lambda now_s: now_s / period_s % 1)
        self.elements[-1].animations += [towards(pose, wave), back_from(Pose(0), progress(dice, time_s - 1, 0.3))]

    def _inset(self, time_s: float) -> None:
        """Footage with cuts of its own plays in a part of the frame."""
        dice = self._dice
        place, size = dice.uniform(0.25, 0.75, 2), (dice.uniform(0.15, 0.4, 2) * self.size).astype(int)
        for _ in range(dice.count(2, 5)):
            end_s, rate = time_s + dice.scale(0.4, 2), dice.scale(2, 10)
            comes, goes = progress(dice, time_s, 0.001), progress(dice, end_s, 0.001)
            for shown in (lambda _: 1, lambda now_s, rate=rate: np.sin(rate * now_s) ** 2):
                paint = artwork.photograph(dice, tuple(size))
                self.add(sprite(np.ones_like(paint), paint), *place).animations.append(
                    lambda now_s, shown=shown, comes=comes, goes=goes: Pose((comes(now_s) - goes(now_s)) * shown(now_s))
                )
            time_s = end_s

    def _tumble(self, time_s: float) -> None:
        """Each element travels, turns and grows in its own way, and stays in view."""
        dice = self._dice
        for element in self.elements[self.is_screen * 4 :]:
            pose = Pose(1, complex(*dice.normal(0, 18, 2)), dice.scale(0.7, 1.4) * np.exp(1j * dice.normal(0, 0.3)))
            element.animations.append(
                towards(pose, progress(dice, time_s + dice.uniform(0, 0.3), dice.scale(0.4, 1.5)))
            )

    def _zoom(self, time_s: float) -> None:
        dice, scale = self._dice, self._dice.scale(1.1, 2.2 if self.is_screen else 1.5)
        pose = Pose(shift=complex(*dice.uniform(-0.35, 0.35, 2) * self.size) * (scale - 1), scale=scale)
        there = progress(dice, time_s, dice.scale(0.25, 1.2), 0, -3)
        back = progress(dice, time_s + dice.uniform(1.2, 3), dice.scale(0.25, 1), 0, -3)
        self.camera.append(towards(pose, lambda now_s: there(now_s) - back(now_s)))

    def _scroll(self, time_s: float) -> None:
        dice, page = self._dice, self.elements[0]
        spare_px = max(0, len(page.art) - self.size[1])
        if not spare_px:
            pose = Pose(shift=-1j * dice.scale(0.08, 0.25) * self.size[1])
            for element in self.elements:
                element.animations.append(towards(pose, progress(dice, time_s, dice.scale(0.15, 1), 1, 0, -3)))
            return
        reach_px = dice.scale(0.1, 3) * self.size[1] * dice.pick(1, 1, 1, -1)
        scrolled_px = -_posed(page.animations, np.inf).shift.imag
        reach_px = np.clip(scrolled_px + reach_px, 0, spare_px) - scrolled_px
        pages = abs(reach_px) / self.size[1]
        length_s = dice.pick(dice.scale(0.2, 1.5), dice.scale(0.2, 0.7), 0.001 if pages < 0.3 else 0.3) + 0.1 * (
            pages > 1
        )
        page.animations.append(towards(Pose(shift=-1j * reach_px), progress(dice, time_s, length_s, 1, 0, 0, -3)))

    def _dialog(self, time_s: float) -> None:
        """A dialog or a drawer opens over a dimmed page, and closes."""
        dice = self._dice
        opens, closes = (
            progress(dice, at_s, dice.pick(0.001, 0.15, 0.3)) for at_s in (time_s, time_s + dice.scale(0.5, 3))
        )
        shade = sprite(np.full((self.size[1] * 2, self.size[0] * 2), dice.pick(0, 0.3, 0.5, 0.6)), 0)
        self.add(shade[::8, ::8], 0.5, 0.5).animations.append(lambda _: Pose(scale=12))
        self._card(*dice.pick((0.5, 0.5, *dice.uniform(0.25, 0.55, 2)), (0.87, 0.5, 0.26, 1), (0.5, 0.8, 0.6, 0.4)))
        for element in self.elements[-2:]:
            element.animations.append(back_from(Pose(0), lambda now_s: opens(now_s) - closes(now_s)))
