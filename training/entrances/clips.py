"""Short luma clips of one line coming on in a known way, at the size at which the product watches them."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from refstudy.analyzers.image.rect import Rect
from refstudy.analyzers.video.words.views import Glimpse

from ..words.material import Material, sized, wording

# fmt: off
KINDS = {
    ("cut", "line"): 15, ("fade", "line"): 16, ("slide", "line"): 17, ("scale", "line"): 10, ("wipe", "line"): 6,
    ("type_on", "letter"): 10, ("cut", "word"): 5, ("fade", "word"): 5, ("slide", "word"): 7, ("scale", "word"): 3,
    ("fade", "letter"): 3, ("slide", "letter"): 3, ("scale", "letter"): 1.5,
}
"""Each entrance and unit, with how often it is drawn."""
# fmt: on
_EASINGS: list[Callable[[float], float]] = [
    lambda t: t,
    lambda t: 1 - (1 - t) ** 2,
    lambda t: 1 - (1 - t) ** 3,
    lambda t: 1 - (1 - t) ** 5,
    lambda t: t * t * (3 - 2 * t),
    lambda t: 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2,
]
_DRAWN_PX, _WIDTH, _TALLEST = 40, 256, 144


@cache
def _footage(material: Material, at: int) -> np.ndarray:
    gray = cv2.cvtColor(material.pictures[at], cv2.COLOR_RGB2GRAY)
    return cv2.resize(gray, (2 * _WIDTH, 320), interpolation=cv2.INTER_AREA).astype(np.float32)


@dataclass
class Clip:
    glimpses: list[Glimpse]
    rect: Rect
    text: str
    shade: float
    blurs: bool
    masked: bool


class _Line:
    """A line with its way of coming on."""

    def __init__(
        self, dice: random.Random, font: ImageFont.FreeTypeFont, size_px: float, kind: tuple[str, str], start_s: float
    ) -> None:
        self.entrance, self.unit = kind
        text = wording(dice, dice.choice((2, 2, 3, 3, 4, 6) if self.unit == "word" else (1, 1, 2, 2, 3, 4, 6)))
        text += "ing" * (len(text) < 4 and self.unit == "letter")
        self.text = text = dice.choice((str.upper, str.capitalize, str.lower, str.title))(text)
        left, top, right, bottom = font.getbbox(text)
        zoom = min(size_px / _DRAWN_PX, 230 / (right - left))
        self.width, self.height = (right - left) * zoom, (bottom - top) * zoom
        margin = round(3 / zoom + 0.3 * (bottom - top))
        sprite = Image.new("L", (int(right - left) + 2 * margin, int(bottom - top) + 2 * margin))
        ImageDraw.Draw(sprite).text((margin - left, margin - top), text, 255, font)
        self.sprite = cv2.resize(np.asarray(sprite, np.float32) / 255, None, None, zoom, zoom, cv2.INTER_AREA)

        def column(at: int) -> int:
            return round((font.getlength(text[:at]) + margin - left + 5 * (text[at] == " ")) * zoom)

        spaces = [column(at) for at, each in enumerate(text) if each == " "]
        if spaces and dice.random() < 0.25:  # an accent colour is another shade
            self.sprite[:, dice.choice(spaces) :] *= dice.uniform(0.35, 0.85)
        cuts = [] if self.unit == "line" else spaces if self.unit == "word" else list(map(column, range(1, len(text))))
        self.edges = [0, *cuts, self.sprite.shape[1]]
        self._time(dice, start_s)
        self._move(dice)

    def _time(self, dice: random.Random, start_s: float) -> None:
        count = len(self.edges) - 1
        step_s = np.exp(dice.uniform(*np.log((0.05, 0.5) if self.unit == "word" else (0.015, 0.11))))
        step_s, jitter = min(step_s, 1.7 / count), dice.choice((0, 0, 0.5))
        self.starts_s = start_s + np.cumsum(
            [0, *(step_s * (1 + dice.uniform(-jitter, jitter)) for _ in range(1, count))]
        )
        self.length_s = np.exp(dice.uniform(np.log(0.14), np.log(1.2 if self.unit == "line" else 0.7)))
        if self.entrance in ("cut", "type_on"):
            self.length_s = dice.uniform(0.04, 0.1) if self.entrance == "type_on" and dice.random() < 0.3 else 1e-6
        self.end_s = self.starts_s[-1] + self.length_s
        self.ease = dice.choice(_EASINGS if self.entrance in ("slide", "scale") else _EASINGS[:-1])
        if self.ease is _EASINGS[3]:
            self.length_s, self.end_s = 1.6 * self.length_s, self.end_s + 0.1 * self.length_s

    def _move(self, dice: random.Random) -> None:
        self.fades = self.entrance in ("fade", "type_on") or (self.entrance != "wipe" and dice.random() < 0.6)
        is_soft = self.fades and self.entrance not in ("cut", "type_on") and dice.random() < 0.25
        self.blur = max(1.5, dice.uniform(0.2, 0.5) * self.height) * is_soft
        self.shift, self.scale, self.masked = np.zeros(2), 1.0, False
        if self.entrance == "slide":
            way = dice.choice(((0, 1),) * (4 if self.unit == "line" else 8) + ((0, -1), (1, 0), (-1, 0)))
            far = dice.random() < (0.2 if way[1] else 0.5) * (1 if self.unit == "line" else 0.3)
            self.masked = bool(way[1]) and not far and not is_soft and dice.random() < 0.35
            self.fades &= not self.masked or dice.random() < 0.3
            near = dice.uniform(*((1.1, 1.6) if self.masked else (0.45, 1.5) if self.fades else (0.8, 3)))
            self.shift = np.array(way) * (dice.uniform(40, 220) if far else near * self.height * (1 + abs(way[0])))
            self.scale = dice.choice((1, 1, 1, 1, dice.uniform(0.94, 1.04)))
        elif self.entrance == "fade" and dice.random() < 0.6:
            nudges = (0, dice.uniform(-0.1, 0.33)), (0, dice.uniform(0.1, 0.33)), (dice.uniform(-0.5, 0.5), 0), (0, 0)
            self.shift = np.array(dice.choice(nudges)) * self.height
            self.scale = dice.choice((1, 1, dice.uniform(0.94, 1.05)))
        elif self.entrance == "scale":
            self.scale = dice.choice(
                (0.02, *(dice.uniform(*span) for span in ((0.2, 0.8), (0.6, 0.88), (1.14, 1.5), (1.5, 4))))
            )
        self.recentres = self.unit != "line" and dice.random() < (0.25 if self.entrance in ("type_on", "cut") else 0.1)
        self.haste = dice.choice((1, 1, 1, 2)) if self.entrance != "fade" else 1
        """How many times sooner than it settles it is opaque."""
        self.has_caret = self.entrance == "type_on" and dice.random() < 0.3
        self.wipe_way, self.feather = dice.choice("lllr"), dice.choice((0.7, 0.7, 0.7, 4.0))
        self.drift = dice.uniform(-0.03, 0.05) * (dice.random() < 0.2)

    def cover(self, time_s: float, centre: tuple[float, float], height: int) -> np.ndarray:
        """Its opacity over the whole frame."""
        cover, (rows, columns) = np.zeros((height, _WIDTH), np.float32), self.sprite.shape
        dones = np.clip((time_s - self.starts_s) / self.length_s, 0, 1)
        whole, begun = int((dones >= 1).sum()), int((dones > 0).sum())
        pieces = [(0, self.edges[whole], 1.0)] + [(*self.edges[at : at + 2], dones[at]) for at in range(whole, begun)]
        grown = 1 + self.drift * time_s
        shown = self.edges[begun] if self.length_s < 0.11 else np.diff(self.edges) @ (1 - (1 - dones) ** 3)
        aside = self.recentres * (columns - shown) / 2
        for left, right, done in pieces:
            if right <= left or left >= columns:
                continue
            eased, piece = self.ease(float(done)), self.sprite[:, left:right]
            if self.entrance == "wipe" and done < 1:
                along = np.arange(columns)[:: 1 if self.wipe_way == "l" else -1]
                piece = piece * np.clip((eased * columns - along) / self.feather, 0, 1).astype(np.float32)
            if self.blur and eased < 0.95:
                piece = cv2.GaussianBlur(piece, (0, 0), self.blur * (1 - eased))
            scale = grown * (self.scale + (1 - self.scale) * eased)
            x, y = np.add(centre, ((left + right - columns) / 2 * grown + aside, 0)) + self.shift * (1 - eased)
            x, y = x - scale * (right - left) / 2, y - scale * rows / 2
            first, last = max(0, int(x)), min(_WIDTH, int(x + scale * (right - left)) + 2)
            if first < last:
                place, opacity = (
                    np.array([[scale, 0, x - first], [0, scale, y]]),
                    min(1.0, self.haste * eased) if self.fades else 1,
                )
                cover[:, first:last] += cv2.warpAffine(piece * opacity, place, (last - first, height))
        if self.masked:
            cover[np.abs(np.arange(height) - centre[1]) > 0.62 * self.height + 0.5] = 0
        if self.has_caret:
            left = centre[0] + min(shown - columns / 2, self.width / 2) + aside
            Rect.of(left + 1, centre[1] - 0.6 * self.height, 0.2 * self.height, 1.2 * self.height).cut(cover)[:] = 0.8
        return cover


def draw_clip(seed: int, material: Material, kind: tuple[str, str]) -> Clip:
    """The line among what goes on round real ones: footage, cuts, a box, its neighbours and the line before it."""
    dice = random.Random(seed)
    font = sized(dice.choice(material.usual_faces), _DRAWN_PX)
    size_px, start_s = (
        float(np.exp(dice.uniform(np.log(5), np.log(36)))),
        dice.choice((0.6, 0.6, dice.uniform(0.1, 0.7))),
    )
    line = _Line(dice, font, size_px, kind, start_s)
    height = min(_TALLEST, round(4.3 * line.height) + 3)
    centre = _WIDTH / 2 + dice.uniform(-0.45, 0.45) * (_WIDTH - line.width), height / 2 + dice.random()
    others = [
        (_Line(dice, font, size_px, kind, start_s + side * dice.choice((0, dice.uniform(0, 0.4)))), (centre[0], row))
        for side in (-1, 1)
        if dice.random() < 0.25 and (row := centre[1] + side * dice.uniform(1.15, 1.8) * line.height)
    ]
    earlier, earlier_place = None, np.add(centre, (0, dice.choice((0, 0, dice.uniform(-1, 1) * line.height))))
    if dice.random() < 0.45:
        earlier = _Line(dice, font, size_px * dice.choice((1, 1, dice.uniform(0.6, 1.8))), ("cut", "line"), -1)
        earlier = earlier.cover(0, tuple(earlier_place), height)
    leaving_s = 1e-6 if kind[0] == "cut" or dice.random() < 0.35 else dice.uniform(0.1, 0.5)
    gone_s = start_s + dice.choice((0, 0, 0, -0.1, -0.25, leaving_s / 2, leaving_s))
    if kind[0] in ("fade", "slide") and dice.random() < 0.2:  # the two cross
        leaving_s = dice.choice((line.length_s, 0.2))
        gone_s = line.end_s + dice.uniform(-0.05, 0.15)
        line.end_s = max(line.end_s, gone_s)
    leaves_by = dice.choice((0, 0, 1.5)) * line.height * (kind[0] == "slide")
    # A highlight dims one stretch of the line after another, or turns a word into its negative in a box.
    marked_s, mark = line.end_s + dice.uniform(0.1, 0.3), dice.choice((None,) * 8 + ("dim", "box"))
    left_px, marked_px = centre[0] - line.width / 2, line.width * dice.uniform(0.2, 0.45)
    rest_s = dice.uniform(0.04, 0.45) + 0.35 * bool(mark)
    shade, filmed = dice.choice((255, 255, 235, 190, 140, 20, 20)), dice.random() < 0.45
    edged, boxed = filmed and dice.random() < 0.45, dice.random() < 0.12
    shots = [
        _footage(material, dice.randrange(len(material.pictures)))[dice.randrange(170) :][:height] for _ in range(2)
    ]
    grounds = [dice.uniform(0, shade - 60) if shade > 100 else dice.uniform(90, 255) for _ in shots]
    contrast, speed = dice.uniform(0.4, 1.0) if filmed else dice.choice((0, 0, 0.1)), dice.choice((0, 3, 15, 50))
    levels = [0.5 * ground + 45 + 50 * (shade < 100) if filmed else ground for ground in grounds]
    shots = [(shot - 128) * contrast + level for shot, level in zip(shots, levels, strict=True)]
    cut_s = dice.choice((9, 9, 9, start_s, start_s - 0.15, dice.uniform(0, 2)))
    dissolve_s = line.length_s if kind[0] == "fade" and dice.random() < 0.6 else 1e-6
    noise = (
        np.random.default_rng(seed).standard_normal((height + 8, _WIDTH), np.float32) * dice.uniform(0, 2.5) * filmed
    )
    rect = Rect.of(centre[0] - line.width / 2, centre[1] - line.height / 2, line.width, line.height)
    glimpses, frame_s = [], 1 / dice.choice((15, 24, 25, 30, 30, 30))
    for time_s in np.arange(dice.uniform(0, frame_s), line.end_s + rest_s + frame_s, frame_s).tolist():
        before, after = (shot[:, int(time_s * speed) :][:, :_WIDTH] for shot in shots)
        picture = cv2.addWeighted(before, 1 - (share := min(1, max(0, time_s - cut_s) / dissolve_s)), after, share, 0)
        cover = line.cover(time_s, centre, height) + sum(other.cover(time_s, place, height) for other, place in others)
        if earlier is not None and time_s < gone_s:
            left = min(1.0, (gone_s - time_s) / leaving_s)
            cover += np.roll(earlier, -round(leaves_by * (1 - left)), 0) * left
        cover = np.minimum(cover, 1)
        if boxed or edged:
            reach = (3, 3) if not boxed else (int(line.height) | 1, int(1.5 * line.height) | 1)
            picture += (255 * (shade < 100) - picture) * cv2.dilate(cover, np.ones(reach, np.uint8)) * 0.8
        ground = picture.copy()
        picture += (shade - picture) * cover
        if mark == "dim":
            word = rect._replace(left=(at := left_px + marked_px * int(3 * time_s) % line.width), right=at + marked_px)
            word.cut(picture)[:] += 0.3 * (word.cut(ground) - word.cut(picture))
        elif mark == "box" and time_s > marked_s:
            word = rect._replace(left=rect.right - marked_px).padded(1, 1)
            word.cut(picture)[:] = shade + word.cut(ground) - word.cut(picture)
        picture += noise[dice.randrange(8) :][:height]
        glimpses.append(Glimpse(time_s, picture.clip(0, 255).astype(np.uint8)))
    rect = rect.padded(line.drift * line.end_s * line.width / 2, 0).padded(*(dice.uniform(-0.3, 0.6) for _ in range(2)))
    return Clip(
        glimpses, rect.moved(0, dice.gauss(0, 0.06) * line.height), line.text, shade, line.blur > 0, line.masked
    )
