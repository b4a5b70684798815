"""Copies of a clip: some that keep its style, and some that spoil it in one way."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

import av
import cv2
import numpy as np
from numpy.typing import NDArray
from refstudy.analyzers.image.resize import Pixels, fitted_size, resized
from refstudy.briefs.models.video import Video

from fixtures.media import SOUND_RATE_HZ, write_video

MOST_S, SIDE_PX, MOST_FPS = 24, 800, 30


@dataclass(frozen=True)
class Clip:
    frames: list[Pixels]
    fps: int
    sound: NDArray[np.float32] | None

    @classmethod
    def read(cls, path: Path) -> Self:
        with av.open(path) as container:
            rate = float(container.streams.video[0].average_rate or MOST_FPS)
            step = max(1, round(rate / MOST_FPS))
            decoded = islice(container.decode(video=0), 0, round(MOST_S * rate), step)
            frames = [_fitted(frame.to_ndarray(format="rgb24"), SIDE_PX) for frame in decoded]
        with av.open(path) as container:
            mono = av.AudioResampler("flt", "mono", SOUND_RATE_HZ)
            heard = container.decode(audio=0) if container.streams.audio else ()
            samples = [part.to_ndarray()[0] for frame in heard for part in mono.resample(frame)]
        return cls(frames, round(rate / step), np.concatenate(samples, dtype=np.float32) if samples else None)

    def write(self, path: Path) -> Path:
        sound = None if self.sound is None else self.sound[: len(self.frames) * SOUND_RATE_HZ // self.fps]
        return write_video(path, self.frames, self.fps, sound=sound)

    def part(self, start: float, end: float) -> Self:
        first, last = (round(share * len(self.frames)) for share in (start, end))
        sound = None if self.sound is None else self.sound[first * SOUND_RATE_HZ // self.fps :]
        return replace(self, frames=self.frames[first:last], sound=sound)

    def each(self, change: Callable[[Pixels, int], NDArray]) -> Self:
        return replace(self, frames=[np.asarray(change(rgb, at), np.uint8) for at, rgb in enumerate(self.frames)])


def _fitted(rgb: Pixels, side_px: int) -> Pixels:
    width, height = fitted_size(rgb.shape[1], len(rgb), side_px)
    return resized(rgb, (width // 2 * 2, height // 2 * 2))


def _other_hues(rgb: Pixels, degrees: float) -> NDArray:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([[1, 0, 0, 0], [0, cosine, -sine, 0], [0, sine, cosine, 0]])
    turn[1:, 3] = 128 - 128 * turn[1:, :3].sum(axis=1)
    return cv2.cvtColor(cv2.transform(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb), turn), cv2.COLOR_YCrCb2RGB)


def _shaken(rgb: Pixels, at: int) -> NDArray:
    height, width = rgb.shape[:2]
    move = cv2.getRotationMatrix2D((width / 2, height / 2), 5 * np.sin(at / 3.1), 1.3 + 0.2 * np.sin(at / 7))
    move[:, 2] += 0.04 * width * np.sin([at / 1.7, at / 2.3])
    return cv2.warpAffine(rgb, move, (width, height), borderMode=cv2.BORDER_REFLECT)


def _lettered(rgb: Pixels, at: int, size: float, color: tuple[int, ...], font: int) -> NDArray:
    words = ("Wow so cool", "Buy it now", "Super deal", "Look at this")[at // 40 % 4]
    scale = size * rgb.shape[1] / 200
    place = round(0.5 * (1 - size) * rgb.shape[1]), round(0.85 * len(rgb))
    return cv2.putText(rgb.copy(), words, place, font, scale, color, max(2, round(2 * scale)), cv2.LINE_AA)


def _junk(clip: Clip, video: Video) -> Clip:
    """A smiley and a slogan in each shot's own two main colours, cut at its times."""
    height, width = clip.frames[0].shape[:2]
    frames: list[Pixels] = []
    for number, shot in enumerate(video.shots):
        ground, *others = [tuple(bytes.fromhex(swatch.hex[1:])) for swatch in shot.palette] or [(0, 0, 0)]
        ink = max(others or [(255, 255, 255)], key=lambda color: np.abs(np.subtract(color, ground)).sum())
        card, radius = np.full((height, width, 3), ground, np.uint8), min(width, height) // (3 + number % 3)
        x, y = round(width * (0.35 + 0.3 * (number % 2))), round(0.4 * height)
        cv2.circle(card, (x, y), radius, ink, -1, cv2.LINE_AA)
        cv2.ellipse(card, (x, y), (radius // 2, radius // 2), 0, 20, 160, ground, radius // 10, cv2.LINE_AA)
        for side in (-1, 1):
            cv2.circle(card, (x + side * radius // 3, y - radius // 3), radius // 8, ground, -1, cv2.LINE_AA)
        card = _lettered(card, 40 * number, 0.6, ink, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX)
        frames += [card] * round(shot.duration_s * clip.fps)
    return replace(clip, frames=frames)


def copies_of(clip: Clip, video: Video) -> Iterator[tuple[str, Callable[[], Clip]]]:
    """`video` is the clip as it was measured."""
    seed = len(clip.frames)
    black, chunks = np.zeros_like(clip.frames[0]), np.array_split(np.arange(seed), max(2, 3 * seed // clip.fps))
    jumbled = np.concatenate([chunks[at] for at in np.random.default_rng(seed).permutation(len(chunks))])
    yield from {
        "black tail": lambda: replace(clip, frames=clip.frames + [black] * (2, clip.fps // 2, clip.fps)[seed % 3]),
        "other hues": lambda: clip.each(lambda rgb, _: _other_hues(rgb, (90, 150, 220)[seed % 3])),
        "smaller": lambda: clip.each(lambda rgb, _: _fitted(rgb, 0.7 * max(rgb.shape))),
        "first part": lambda: clip.part(0, 0.6),
        "last part": lambda: clip.part(0.55, 1),
        "junk": lambda: _junk(clip, video),
        "chopped": lambda: replace(clip, frames=[clip.frames[at] for at in jumbled]),
        "shaken": lambda: clip.each(_shaken),
        "negative": lambda: clip.each(lambda rgb, _: 255 - rgb),
        "shouting": lambda: clip.each(
            lambda rgb, at: _lettered(rgb, at, 0.95, (255, 0, 200), cv2.FONT_HERSHEY_TRIPLEX)
        ),
        "slides": lambda: replace(clip.each(lambda _, at: clip.frames[at - at % (5 * clip.fps)]), sound=None),
    }.items()
