"""Short clips with writing whose role is known: filmed signs and shirts, icons, and titles over footage or graphics."""

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from refstudy.analyzers.video.frame import ArrayFrame, Timeline
from refstudy.briefs.models.video import Shot

from .material import Material, sized, wording

FPS = 12
Ground = tuple[np.ndarray, np.ndarray, tuple | None]
"""The world, the camera's path through it, and something that moves in front with its own path."""
LIGHT, DARK = (255, 255, 255), (14, 14, 18)


class Written(NamedTuple):
    text: str
    role: str
    start_s: float
    end_s: float


class Layer(NamedTuple):
    sprite: np.ndarray
    centre: tuple[float, float]
    start_s: float
    end_s: float
    entrance: str = "cut"
    drift: tuple[float, float, float] = 0, 0, 0
    """Across and down in pixels, and in size, each second."""
    degrees: float = 0


def any_color(dice: random.Random) -> tuple[int, ...]:
    return tuple(dice.sample([dice.randint(150, 255), dice.randint(0, 255), dice.randint(0, 110)], 3))


def _paste(
    picture: np.ndarray, sprite: np.ndarray, centre: tuple, scale: float, degrees: float, opacity: float
) -> None:
    place = cv2.getRotationMatrix2D((sprite.shape[1] / 2, len(sprite) / 2), degrees, scale)
    place[:, 2] += np.subtract(centre, (sprite.shape[1] / 2, len(sprite) / 2))
    laid = cv2.warpAffine(sprite, place, picture.shape[1::-1])
    weight = laid[..., 3] * np.float32(opacity / 255)
    picture[:] = cv2.blendLinear(np.ascontiguousarray(laid[..., :3]), picture, weight, 1 - weight)


class Clip:
    SIZES = (448, 252), (448, 252), (252, 448)
    SHOT_FRAMES, SHOTS = (9, 14, 20, 28), 3
    UNWRITTEN: str | None = None
    """The role of what is read and was not drawn as a line."""

    def __init__(self, seed: int, material: Material) -> None:
        self._dice = dice = random.Random(seed)
        self._material, self.size = material, dice.choice(self.SIZES)
        self._side = min(self.size)
        self.written: list[Written] = []
        self._layers: list[Layer] = []
        counts = np.cumsum([0, *(dice.choice(self.SHOT_FRAMES) for _ in range(self.SHOTS))])
        self.timeline = Timeline.steady(int(counts[-1]), FPS)
        self.shots = [Shot(**self.timeline.span(first, after - 1)) for first, after in pairwise(counts)]
        self._grounds = self._compose()

    def _compose(self) -> list[Ground]:
        dice = self._dice
        is_drawn = dice.random() < 0.3
        for shot in self.shots:
            shot.medium = ("graphics" if is_drawn else "filmed") if dice.random() < 0.85 else None
        grounds = [self._graphic(shot) if is_drawn else self._filmed(shot) for shot in self.shots]
        end_s = self.shots[-1].end_s
        if dice.random() < 0.25:
            corner = dice.choice((0.1, 0.9, 0.9, 0.5)), dice.choice((0.07, 0.07, 0.85, 0.93))
            self._overlay("watermark", 1, dice.uniform(0.03, 0.06), corner, 0, end_s, dice.choice((LIGHT, (200,) * 3)))
        elif dice.random() < 0.12:
            self._overlay("title", 3, dice.uniform(0.06, 0.12), (0.5, dice.uniform(0.08, 0.3)), 0, end_s, LIGHT)
        if not is_drawn and dice.random() < 0.3:
            down, size, at_s = dice.uniform(0.25, 0.9), dice.uniform(0.04, 0.09), 0.0
            while (until_s := at_s + dice.uniform(0.4, 1.5)) < end_s:
                self._overlay("title", dice.randint(1, 5), size, (0.5, down), at_s, until_s, LIGHT)
                at_s = until_s
        return grounds

    def _sprite(
        self, rows: list[str], size: float, color: tuple, dress: str, behind: tuple, width: float = 0.85
    ) -> np.ndarray:
        dice, text = self._dice, "\n".join(rows)
        face, size_px = dice.choice(self._material.usual_faces), max(8, round(size * self._side))
        widest = max(map(sized(face, size_px).getlength, rows))
        font = sized(face, max(8, round(size_px * min(1, width * self.size[0] / widest))))
        box = ImageDraw.Draw(Image.new("L", (1, 1))).multiline_textbbox((0, 0), text, font)
        across, down = (round(font.size * dice.uniform(0.3, 2.5 if dress == "sign" else 0.6)) for _ in range(2))
        size_px = round(box[2] - box[0]) + 2 * across, round(box[3] - box[1]) + 2 * down
        sprite = Image.new("RGBA", size_px, (*(color if dress == "none" else behind), 0))
        corner = across - box[0], down - box[1]
        if dress in ("box", "sign"):
            radius = min(size_px) * dice.choice((0, 0.2, 0.45))
            ImageDraw.Draw(sprite).rounded_rectangle((0, 0, *size_px), radius, behind)
        elif dress != "none":
            ImageDraw.Draw(sprite).multiline_text(corner, text, behind, font, align="center", stroke_width=2)
            sprite = sprite.filter(ImageFilter.BoxBlur(2)) if dress == "shadow" else sprite
        ImageDraw.Draw(sprite).multiline_text(corner, text, color, font, align="center")
        return np.asarray(sprite)

    def _rows(self, role: str, words: int, start_s: float, end_s: float, count: int = 0) -> list[str]:
        dice = self._dice
        case = dice.choice((str.upper, str.upper, str.capitalize, str.title, str.lower))
        count = 1 if role == "watermark" else count or dice.choice((1, 1, 1, 2, 3))
        rows = [case(wording(dice, words)) + dice.choice(("",) * 7 + (".", ",", "!")) for _ in range(count)]
        if role == "title" and words <= 2 and dice.random() < 0.25:
            rows[0] = dice.choice(("{}", "{}%", "{}.5", "${}", "1.{}", "{}x")).format(dice.randint(2, 99))
        rows = ["@" + rows[0] + "tv"] if role == "watermark" and dice.random() < 0.5 else rows
        self.written += [Written(row, role, start_s, end_s) for row in rows]
        return rows

    def _overlay(
        self,
        role: str,
        words: int,
        size: float,
        place: tuple,
        start_s: float,
        end_s: float,
        color: tuple,
        **more: object,
    ) -> None:
        dress = more.pop("dress", None) or self._dice.choice(("none", "none", "shadow", "outline", "box"))
        inks = (DARK, LIGHT) if dress == "box" and self._dice.random() < 0.3 else (color, DARK)
        rows = self._rows(role, words, start_s, end_s, more.pop("rows", 0))
        sprite = self._sprite(rows, size, inks[0], dress, inks[1], more.pop("width", 0.85))
        margin = min(self.size[0] / 2, sprite.shape[1] / 2)
        centre = np.clip(place[0] * self.size[0], margin, self.size[0] - margin), place[1] * self.size[1]
        self._layers.append(Layer(sprite, tuple(map(round, centre)), start_s, end_s, **more))

    def _title(self, shot: Shot, color: tuple, lively: float, **more: object) -> None:
        dice = self._dice
        place = dice.choice((0.5, 0.5, 0.5, dice.uniform(0.1, 0.9))), dice.choice((0.5, dice.uniform(0.12, 0.88)))
        start_s = shot.start_s + dice.choice((0, 0.3)) * shot.duration_s
        end_s = shot.end_s + dice.choice((0, 0, 0, -0.1, 0.6)) * (lively < 0.5)
        drift = np.array([dice.gauss(0, 15), dice.gauss(0, 8), dice.gauss(0, 0.1)]) * (dice.random() < lively)
        more |= {"entrance": dice.choice(("cut", "cut", "fade", "slide", "scale", "type_on")), "drift": tuple(drift)}
        more |= {"degrees": dice.uniform(-9, 9) * (dice.random() < 0.06)}
        size = np.exp(dice.uniform(np.log(0.05), np.log(0.35)))
        self._overlay("title", dice.randint(1, 2 if size > 0.15 else 4), size, place, start_s, end_s, color, **more)

    def _graphic(self, shot: Shot) -> Ground:
        dice = self._dice
        ground = dice.choice((LIGHT, DARK, DARK, any_color(dice)))
        color = DARK if np.mean(ground) > 130 else dice.choice((LIGHT, LIGHT, (255, 210, 60)))
        world = np.full((self.size[1] * 5 // 4, self.size[0] * 5 // 4, 3), ground, np.uint8)
        soft = cv2.resize(cv2.resize(dice.choice(self._material.pictures), (3, 3)), world.shape[1::-1])
        world = cv2.addWeighted(world, 1 - (share := dice.choice((0, 0, 0.3))), soft, share, 0)
        for _ in range(dice.choice((0, 0, 3))):
            cv2.circle(world, [dice.randrange(side) for side in world.shape[1::-1]], 30, any_color(dice), -1, 16)
        if dice.random() < 0.35:
            mark = dice.choice(("AI", "N", "P", "in", "X", "O", "f", "G", "Ps", "H", "Q", "A"))
            sprite = self._sprite(
                [mark], dice.uniform(0.08, 0.3), LIGHT, dice.choice(("box", "box", "none")), (70,) * 3
            )
            self.written.append(Written(mark, "scene", shot.start_s, shot.end_s))
            centre = dice.uniform(0.2, 0.8) * self.size[0], dice.uniform(0.2, 0.6) * self.size[1]
            self._layers.append(Layer(sprite, centre, shot.start_s, shot.end_s, dice.choice(("cut", "scale"))))
        dress = dice.choice(("none", "none", "box", "sign"))
        self._title(shot, color if dress == "none" else LIGHT, 0.5, dress=dress)
        return world, self._path(shot, dice.choice((0, 0, 0.3)), 0), None

    def _filmed(self, shot: Shot) -> Ground:
        dice, size = self._dice, (self.size[0] * 5 // 4, self.size[1] * 5 // 4)
        picture, span = dice.choice(self._material.pictures), dice.choice((640, 640, 300, 120))
        world = cv2.resize(picture[: span * size[1] // max(size), : span * size[0] // max(size)], size)
        world = (world * dice.choice((1, 1, 1, 0.2))).astype(np.uint8)
        held = cv2.resize(dice.choice(self._material.pictures), (self._side // 2, self._side // 2))
        held = np.dstack([held, cv2.circle(np.zeros(held.shape[:2], np.uint8), (len(held) // 2,) * 2, 55, 255, -1)])
        for _ in range(dice.choice((0, 1, 1, 2))):
            surface = dice.choice(((235, 230, 220), (35, 35, 40), any_color(dice), any_color(dice)))
            paint = (
                dice.choice(((30, 25, 25), (90, 20, 20)))
                if np.mean(surface) > 105
                else dice.choice(((240, 235, 225), LIGHT, (250, 200, 80)))
            )
            rows = self._rows("scene", dice.randint(1, 2), shot.start_s, shot.end_s)
            size_share, dress = np.exp(dice.uniform(np.log(0.035), np.log(0.2))), dice.choice(("sign", "sign", "none"))
            sign = self._sprite(rows, size_share, paint, dress, surface).copy()
            if dress == "sign" and dice.random() < 0.6:  # a shirt or a can has no straight edge
                sign[[0, -1], :, 3] = sign[:, [0, -1], 3] = 0
                depth = cv2.distanceTransform(sign[..., 3].copy(), cv2.DIST_L2, 3)
                ragged = cv2.resize(np.random.default_rng(0).uniform(0, 7, (4, 6)), depth.shape[::-1])
                sign[..., 3] = np.clip((depth - ragged) * 40, 0, 255)
            light = np.random.default_rng(dice.randrange(999)).uniform(dice.uniform(0.6, 1), 1, (2, 3))
            sign[..., :3] = (
                sign[..., :3] * cv2.resize(light, sign.shape[1::-1])[..., None] * min(1, dice.uniform(0.6, 1.2))
            )
            sign = cv2.GaussianBlur(sign, (0, 0), dice.uniform(0.2, 0.9))
            if dice.random() < 0.35:
                held = sign
            else:
                centre = [dice.choice((0.5, dice.uniform(0.2, 0.8), dice.uniform(0.2, 0.8))) * side for side in size]
                _paste(world, sign, centre, 1, dice.gauss(0, dice.choice((0.7, 5))), 1)
        if dice.random() < 0.45:
            self._title(shot, dice.choice((LIGHT, LIGHT, LIGHT, (245, 238, 220), any_color(dice))), 0.06)
        start = [dice.uniform(0.25, 0.75) * side for side in self.size]
        path = self._path(shot, dice.choice((0, 0, 0.2, 1)), dice.choice((0, 0.05, 0.3, 1)))
        return world, path, (held, np.add(self._path(shot, dice.uniform(0, 1), dice.uniform(0.2, 1.5)), (*start, 0)))

    def _path(self, shot: Shot, speed: float, shake: float) -> np.ndarray:
        """Across, down and zoom in each frame."""
        noise, count = np.random.default_rng(self._dice.randrange(10**6)), shot.last_frame - shot.first_frame + 1
        steps = noise.normal(0, speed, 3) + noise.normal(0, shake, (count, 3))
        return np.cumsum(steps * (1.2, 0.7, 0.003), axis=0)

    def frames(self) -> Iterator[ArrayFrame]:
        grain = np.random.default_rng(0).integers(
            0, self._dice.randint(1, 5), (self.size[1] + 8, self.size[0], 3), "u1"
        )
        for shot, (world, path, held) in zip(self.shots, self._grounds, strict=True):
            for step, (across, down, zoom) in enumerate(path):
                view = cv2.getRotationMatrix2D((world.shape[1] / 2, len(world) / 2), 0, 1 + zoom)
                view[:, 2] += across - self.size[0] / 8, down - self.size[1] / 8
                picture = cv2.warpAffine(world, view, self.size, borderMode=cv2.BORDER_REFLECT)
                if held:
                    x, y, grown = held[1][step]
                    _paste(picture, held[0], (x + across, y + down), 1 + grown, 100 * grown, 1)
                    picture = cv2.add(picture, grain[step * 3 % 8 :][: self.size[1]])
                time_s = (shot.first_frame + step) / FPS
                for layer in (layer for layer in self._layers if layer.start_s <= time_s + 1e-6 < layer.end_s):
                    _lay(picture, layer, time_s - layer.start_s)
                yield ArrayFrame(shot.first_frame + step, time_s, picture)


def _lay(picture: np.ndarray, layer: Layer, age_s: float) -> None:
    left, sprite = max(0.0, 0.85 - age_s / 0.4), layer.sprite
    if layer.entrance == "type_on":
        sprite = sprite.copy()
        sprite[:, round(sprite.shape[1] * (0.15 + age_s / 0.7)) :] = 0
    across, down, grown = np.multiply(layer.drift, age_s)
    centre = np.add(layer.centre, (across, down + 30 * left**2 * (layer.entrance == "slide")))
    scale = (1 + grown) * (1 - 0.6 * left * (layer.entrance == "scale"))
    _paste(picture, sprite, centre, scale, layer.degrees, 1 - left * (layer.entrance in ("fade", "slide")))
