"""Short clips of designed screens: recordings, windows and cards, whose writing is scene, with titles round them."""

import cv2
import numpy as np
from PIL import Image, ImageDraw
from refstudy.briefs.models.video import Shot

from .footage import DARK, LIGHT, Clip, Ground, Layer, Written, any_color
from .material import sized, wording


class Layout(Clip):
    SIZES = (640, 360), (640, 360), (640, 360), (360, 640)
    SHOT_FRAMES, SHOTS, UNWRITTEN = (10, 16, 22), 2, "scene"

    def _compose(self) -> list[Ground]:
        dice = self._dice
        kind = dice.choice((self._recording, self._recording, self._inset, None, None, None, None, None))
        self._ground = dice.choice((LIGHT, (245, 243, 235), DARK, DARK, (0, 0, 0), any_color(dice)))
        self._ink = DARK if np.mean(self._ground) > 130 else LIGHT
        return [
            (kind or dice.choice((self._window, self._cards, self._cards, self._slide, self._feature)))(shot)
            for shot in self.shots
        ]

    def _plain(self, shot: Shot, subject: str) -> Ground:
        shot.medium = self._dice.choice(("graphics",) * 6 + ("screen" if subject == "interface" else "graphics", None))
        shot.subject = self._dice.choice((subject, subject, "graphic", None))
        world = np.full((self.size[1] * 5 // 4, self.size[0] * 5 // 4, 3), self._ground, np.uint8)
        return world, self._path(shot, 0, 0), None

    def _screenshot(self, size: tuple[int, int], zoom: float) -> np.ndarray:
        picture = self._dice.choice(self._material.interfaces)
        scale = zoom * max(size[0] / picture.shape[1], size[1] / len(picture))
        picture = cv2.resize(picture, None, None, 1.01 * scale, 1.01 * scale, cv2.INTER_AREA if scale < 1 else 2)
        return picture[: size[1], self._dice.randint(0, (picture.shape[1] - size[0]) // 2) :][:, : size[0]].copy()

    def _heading(self, shot: Shot, place: tuple[float, float], width: float = 0.85) -> None:
        dice, size = self._dice, np.exp(self._dice.uniform(np.log(0.04), np.log(0.11)))
        span = shot.start_s + dice.choice((0, 0.1)), shot.end_s
        more = {"dress": "none", "entrance": dice.choice(("cut", "fade", "slide")), "width": width, "rows": 1}
        self._overlay("title", dice.randint(2, 5), size, place, *span, self._ink, **more)
        if dice.random() < 0.5:
            lower = place[0], place[1] + dice.choice((1, 1, -1)) * 1.1 * size * self._side / self.size[1]
            color = dice.choice((self._ink, (130, 130, 130), (230, 100, 40)))
            self._overlay("title", dice.randint(2, 6), max(0.025, size / 2.2), lower, *span, color, **more)

    def _recording(self, shot: Shot) -> Ground:
        dice, size = self._dice, (self.size[0] * 5 // 4, self.size[1] * 5 // 4)
        shot.medium, shot.subject = dice.choice(("screen",) * 5 + ("graphics", None)), dice.choice(("interface", None))
        world = self._screenshot(size, dice.choice((1, 1, 1.5)))
        if dice.random() < 0.25:  # a page's own headline
            page = self._card(shot, (size[0], size[1] * 3 // 4), self._ground, 0.03, dice.uniform(1.5, 3.2), 0.2, 0)
            world[size[1] // 6 :][: len(page)] = page[..., :3]
        if dice.random() < 0.45:
            place = dice.choice((0.5, 0.5, 0.3)), dice.choice((0.88, 0.8, 0.1))
            span = shot.start_s + dice.choice((0, 0.3)), shot.end_s
            self._overlay("title", 4, dice.uniform(0.04, 0.07), place, *span, LIGHT, dress="box", rows=1)
        return world, self._path(shot, dice.choice((0, 0, 3)), 0) * (0, 1, dice.choice((0, 0, 0.5))), None

    def _window(self, shot: Shot) -> Ground:
        dice, (width, height) = self._dice, self.size
        is_beside = width > height and dice.random() < 0.35
        size = round(width * (0.45 if is_beside else dice.uniform(0.55, 0.85))), round(height * dice.uniform(0.5, 0.65))
        window = cv2.cvtColor(self._screenshot(size, dice.uniform(1, 2.2)), cv2.COLOR_RGB2RGBA)
        if dice.random() < 0.4:
            window = self._card(shot, size, dice.choice((LIGHT, (34, 36, 44))), 0.028, dice.uniform(1.3, 3), 0.1, 6)
        self._show(shot, window, (0.72, 0.5) if is_beside else (0.5, 0.6))
        if dice.random() < 0.75:
            self._heading(
                shot, (0.25, 0.45) if is_beside else (dice.choice((0.5, 0.3)), 0.12), 0.4 if is_beside else 0.85
            )
        return self._plain(shot, "interface")

    def _cards(self, shot: Shot) -> Ground:
        dice = self._dice
        count, size = dice.choice((1, 1, 2, 3)), dice.uniform(0.025, 0.055)
        fill = tuple(
            round(a + (b - a) * dice.uniform(0.05, 0.08) * 1.5) for a, b in zip(self._ground, self._ink, strict=True)
        )
        shape = (
            round(self.size[0] * dice.uniform(0.35, 0.75)),
            round(self._side * dice.choice((0.25, dice.uniform(0.25, 0.55))) / count**0.8),
        )
        for at in range(count):
            card = self._card(shot, shape, fill, size, dice.choice((1, 1, 1.4)), 0.06, dice.choice((4, 12)))
            down = 0.58 + (at - (count - 1) / 2) * 1.12 * shape[1] / self.size[1]
            self._show(shot, card, (0.5 + dice.choice((0, 0, 0.1, -0.1)), down))
        if dice.random() < 0.5:
            self._heading(shot, (dice.choice((0.5, 0.5, 0.3)), 0.14))
        return self._plain(shot, "interface")

    def _slide(self, shot: Shot) -> Ground:
        """A heading with labels, a list or figures, all set by the designer."""
        dice = self._dice
        self._heading(shot, (dice.choice((0.5, 0.3)), dice.uniform(0.12, 0.25)))
        count, size, is_row = dice.randint(2, 5), dice.uniform(0.035, 0.08), dice.random() < 0.4
        for at in range(count):
            place = ((at + 0.5) / count, 0.65) if is_row else (0.4, 0.42 + 0.11 * at)
            span = shot.start_s + at * dice.choice((0, 0.1)), shot.end_s
            more = {"dress": "none", "entrance": "slide", "rows": 1, "width": 0.75 / count if is_row else 0.7}
            self._overlay("title", 1 if is_row else dice.randint(1, 4), size, place, *span, self._ink, **more)
        return self._plain(shot, "type")

    def _feature(self, shot: Shot) -> Ground:
        """A heading and one or two smaller lines, flush left, now and then beside an icon."""
        dice = self._dice
        size, left, top = (
            dice.uniform(0.06, 0.14),
            dice.uniform(0.04, 0.4) * self.size[0],
            dice.uniform(0.3, 0.5) * self.size[1],
        )
        if left > 60:
            icon = self._card(shot, (44, 44), any_color(dice), 0.2, 1, 0.1, 10)
            self._show(shot, icon, ((left - 32) / self.size[0], (top + 12) / self.size[1]))
        for row in range(dice.randint(2, 3)):
            color = dice.choice((self._ink, (130, 130, 130) if row else self._ink, (60, 190, 180), (240, 150, 30)))
            rows = self._rows("title", dice.randint(4, 7) if row else dice.randint(1, 2), shot.start_s, shot.end_s, 1)
            sprite = self._sprite(
                rows, dice.uniform(0.024, 0.04) if row else size, color, "none", DARK, 0.9 - left / self.size[0]
            )
            self._show(shot, sprite, ((left + sprite.shape[1] / 2) / self.size[0], top / self.size[1]))
            top += 0.6 * len(sprite) + 8
        return self._plain(shot, "type")

    def _inset(self, shot: Shot) -> Ground:
        dice = self._dice
        shot.medium, shot.subject = dice.choice(("filmed",) * 5 + (None,)), "person"
        size = round(self._side * dice.uniform(0.6, 0.85)), round(self._side * dice.uniform(0.3, 0.5))
        inset = self._card(
            shot, size, dice.choice((LIGHT, DARK, any_color(dice))), 0.04, dice.choice((1, 2.5)), 0.05, 3
        )
        self._show(
            shot, inset, (dice.choice((0.3, 0.7)) if self.size[0] > self._side else 0.5, dice.uniform(0.25, 0.5))
        )
        world = cv2.resize(dice.choice(self._material.pictures), (self.size[0] * 5 // 4, self.size[1] * 5 // 4))
        return world, self._path(shot, 0, 0.2), None

    def _show(self, shot: Shot, sprite: np.ndarray, place: tuple[float, float]) -> None:
        centre, entrance = np.multiply(place, self.size).round(), self._dice.choice(("cut", "fade", "slide"))
        drift = 0, self._dice.choice((0, 0, 0, -12)), self._dice.choice((0, 0, 0.03))
        self._layers.append(Layer(sprite, tuple(centre), shot.start_s, shot.end_s, entrance, drift))

    def _card(
        self, shot: Shot, shape: tuple[int, int], fill: tuple, size: float, larger: float, margin: float, radius: int
    ) -> np.ndarray:
        """Rows of an interface's text, the first of them `larger` times the size of the rest."""
        dice, card = self._dice, Image.new("RGBA", shape, (*fill, 0))
        pen, face, ink = (
            ImageDraw.Draw(card),
            dice.choice(self._material.usual_faces),
            DARK if np.mean(fill) > 130 else LIGHT,
        )
        pen.rounded_rectangle((0, 0, shape[0] - 1, shape[1] - 1), radius, fill, dice.choice((fill, (110, 110, 110))))
        top, prompt = dice.uniform(0.1, 0.25) * shape[1], dice.choice(("", "", "", "$ ", "> "))
        for row in range(dice.choice((1, 2, 3, 6)) + 3 * (larger > 1.5)):
            font = sized(face, round(size * self._side * (1 if row else larger)))
            text = prompt + wording(dice, dice.randint(1, 7)).capitalize()
            while font.getlength(text) > (1 - 2 * margin) * shape[0]:
                text = text[:-1]
            if top + 1.3 * font.size < shape[1]:
                pen.text((margin * shape[0], top), text, dice.choice((ink, (135, 135, 135))) if row else ink, font)
                self.written.append(Written(text, "scene", shot.start_s, shot.end_s))
            top += dice.choice((1.3, 1.5, 2)) * font.size
        return np.asarray(card)
