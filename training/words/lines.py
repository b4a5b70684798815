"""One line as the detector would crop it, in every dress that titles and captions come in."""

import random
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .material import wording


class Crop(NamedTuple):
    rgb: np.ndarray
    cover: np.ndarray
    """How much of each pixel the letters take, from 0 to 1."""
    color: np.ndarray
    """Of most of the letters."""
    text: str


def _color(dice: random.Random) -> np.ndarray:
    vivid = np.array(dice.sample([255, dice.uniform(0, 255), dice.uniform(0, 90)], 3))
    any_color = np.array([dice.uniform(0, 255) for _ in range(3)])
    greys = (
        np.full(3, level) for level in (255, 255, dice.uniform(200, 255), dice.uniform(0, 40), dice.uniform(0, 255))
    )
    return dice.choice([vivid, vivid, any_color, *greys]).astype(np.float32)


def _unlike(dice: random.Random, color: np.ndarray, least: float) -> np.ndarray:
    while abs(float(((other := _color(dice)) - color) @ (0.3, 0.59, 0.11))) < least:
        pass
    return other


def _letters(dice: random.Random, font: ImageFont.FreeTypeFont, text: str, bolder: int) -> tuple[np.ndarray, list[int]]:
    """The letters with a margin, and the column at which each word starts."""
    left, top, right, bottom = font.getbbox(text)
    above, below, before, after = (
        round((bottom - top) * dice.choice((dice.uniform(0, 0.3), dice.uniform(0.1, 0.5), dice.uniform(0.1, 0.8))))
        for _ in range(4)
    )
    sheet = Image.new("L", (right - left + before + after + 1, bottom - top + above + below + 1))
    pen = ImageDraw.Draw(sheet)
    pen.text((before - left, above - top), text, 255, font, stroke_width=dice.choice((0, 0, 0, 0, 0, bolder)))
    spaces = (at for at, each in enumerate(text) if each == " ")
    starts = [round(font.getlength(text[:at]) + before - left + 0.12 * font.size) for at in spaces]
    return np.asarray(sheet, np.float32) / 255, [0, *starts, sheet.width]


def _ground(dice: random.Random, pictures: list[np.ndarray], color: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    if dice.random() < 0.5 or not pictures:
        flat = _unlike(dice, color, dice.choice((15, 50, 50)))
        slope = np.linspace(-1, 1, shape[1], dtype=np.float32)[:, None] * dice.choice((0, 0, 0, 0.25)) * (color - flat)
        return np.tile(flat + slope, (shape[0], 1, 1))
    width = dice.randint(120, 640)
    height = min(640, max(2, width * shape[0] // shape[1]))
    left, top = dice.randint(0, 640 - width), dice.randint(0, 640 - height)
    return cv2.resize(dice.choice(pictures)[top : top + height, left : left + width], shape[::-1]).astype(np.float32)


def _paint(picture: np.ndarray, color: np.ndarray | float, cover: np.ndarray) -> None:
    picture += (color - picture) * cover[..., None]


def draw_line(
    dice: random.Random,
    font: ImageFont.FreeTypeFont,
    pictures: list[np.ndarray],
    words: int,
    zoom: float,
    reshaped: Callable[[random.Random, np.ndarray], np.ndarray] | None = None,
    bolder: int = 1,
    *,
    is_plain: bool = False,
) -> Crop:
    """Drawn at the font's size, then scaled by `zoom` and compressed."""
    text = dice.choice((str.upper, str.capitalize, str.lower, str.title))(wording(dice, words))
    cover, edges = _letters(dice, font, text, bolder)
    cover = reshaped(dice, cover) if reshaped else cover
    color, size_px = _color(dice), font.size
    picture = _ground(dice, [] if is_plain else pictures, color, cover.shape)
    is_lost = (np.abs(picture[::4, ::4] - color).max(axis=2) < 45).mean() > 0.3 and picture.std() > 0
    dress = "none" if is_plain else dice.choice(("outline", "shadow", "box", "glow") + ("none",) * 6 * (not is_lost))
    behind = np.zeros(3, np.float32) if color.mean() > 110 and dice.random() < 0.7 else _unlike(dice, color, 70)
    rows, columns = np.flatnonzero(cover.any(axis=1)), np.flatnonzero(cover.any(axis=0))

    def box(left: int, right: int, most: float) -> np.ndarray:
        area, spare = np.zeros_like(cover), round(size_px * dice.uniform(0.03, most))
        area[max(0, rows[0] - spare) : rows[-1] + spare + 1, max(0, left - spare) : right + spare + 1] = 1
        return area

    if dress == "outline":
        reach = 2 * max(1, round(size_px * dice.uniform(0.03, 0.14))) + 1
        _paint(picture, behind, cv2.dilate(cover, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach))))
    elif dress == "box":
        _paint(picture, behind, box(columns[0], columns[-1], 0.4) * dice.choice((1, 1, 0.7)))
    elif dress != "none":
        blurred = cv2.GaussianBlur(cover, (0, 0), size_px * dice.uniform(0.01, 0.12))
        if dress == "glow" and not is_lost:
            _paint(picture, dice.choice((color, behind)), blurred * 0.7)
        else:
            shift = [round(size_px * dice.uniform(0, 0.08)) for _ in range(2)]
            _paint(picture, behind, np.minimum(1, np.roll(blurred, shift, (0, 1)) * dice.uniform(0.6, 2)))
    paint = np.tile(color, (cover.shape[1], 1))
    if words > 1 and edges[-1] == cover.shape[1] and dice.random() < 0.3:
        left, right = edges[(at := dice.randrange(words)) : at + 2]
        marked = _unlike(dice, behind if dress in ("outline", "box") else picture[:, left:right].mean(axis=(0, 1)), 40)
        paint[left:right] = marked
        if dice.random() < 0.35:
            _paint(picture, marked, box(left + size_px // 6, right - size_px // 6, 0.2))
            paint[left:right] = color if np.abs(color - marked).mean() > 60 else _unlike(dice, marked, 70)
    elif dice.random() < 0.08:
        paint += np.linspace(-0.3, 0.3, len(paint), dtype=np.float32)[:, None] * (_color(dice) - color)
    for side in (-1, 1):
        if dice.random() < 0.2:  # a neighbouring row, or a rule
            shift = side * round((rows[-1] - rows[0]) * dice.uniform(1.08, 1.4))
            other = np.roll(cover, 17, 1) if dice.random() < 0.75 else box(0, len(paint), 0.04)
            _paint(picture, color, cv2.warpAffine(other, np.float32([[1, 0, 0], [0, 1, shift]]), cover.shape[::-1]))
    _paint(picture, paint, cover)
    size = [max(4, round(side * zoom)) for side in cover.shape[::-1]]
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    small = (
        cv2.GaussianBlur(small, (0, 0), 0.1 if is_plain else dice.choice((0.1, 0.1, 0.5, 0.8)))
        .clip(0, 255)
        .astype(np.uint8)
    )
    if dice.random() < 0.85:
        small = cv2.imdecode(
            cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(45 + 30 * is_plain, 98)])[1], 1
        )
    usual = paint[np.argsort(paint.sum(axis=1))]
    inked = np.cumsum(cover.sum(axis=0)[np.argsort(paint.sum(axis=1))])
    middle = usual[np.searchsorted(inked, inked[-1] / 2)]
    return Crop(small, cv2.resize(cover, size, interpolation=cv2.INTER_AREA), middle, text)
