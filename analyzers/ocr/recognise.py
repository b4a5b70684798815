"""Reads one outlined line, and tells when it could not."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from ...briefs.models.words import TextLine
from ..image.rect import Rect
from ..image.resize import Pixels, resized
from . import networks
from .detect import TextBox
from .ink import Ink, measure_ink
from .memory import Letters, Memory, print_of

HEIGHT_PX = 48
STROKE_PX, SQUEEZE = 11, (0.62, 1.0)
"""Cost goes with width, so a line is squeezed until its strokes are this far apart, within these limits."""
SURE, BEYOND_DOUBT = 0.95, 0.98
MIN_CONFIDENCE = 0.85
DOUBTFUL_ACCENT = 0.7
"""A line's only accent, read less surely than this, is a speck of what is behind it."""
MAX_SKIPPED = 0.25
"""The model passes over letters of a script that it does not know, and is confident about the few that it keeps."""


@dataclass(frozen=True)
class RecognisedLine:
    text: str
    confidence: float
    skipped: float
    """The share of the line's inked columns that no character accounts for."""
    outline: TextBox
    ink: Ink
    letter_confidences: tuple[float, ...] = ()
    """One for each character but the spaces."""

    @cached_property
    def key(self) -> str:
        return text_key(self.text)

    @property
    def legible(self) -> bool:
        # Any round or upright shape reads as one character, so short readings must be surer.
        needed = {1: 0.97, 2: 0.88}.get(len(self.key), MIN_CONFIDENCE)
        return bool(self.key) and self.confidence >= needed and self.skipped <= MAX_SKIPPED

    @property
    def foreign(self) -> bool:
        """Plainly a line of writing, and large enough to read, yet not read."""
        plain = (
            abs(self.outline.tilt_degrees) < 45
            and self.outline.score >= 0.85
            and self.outline.level.width >= 1.4 * self.outline.level.height
        )
        return plain and not self.legible and self.ink.mask.shape[0] * self.ink.bounds.height >= 9

    @property
    def letter_px(self) -> float:
        return self.ink.bounds.height * self.outline.level.height

    @property
    def rect(self) -> Rect:
        """Tight round the letters."""
        whole = self.outline.rect
        if self.outline.tilt_degrees:
            return whole
        return self.ink.bounds.scaled(whole.width, whole.height).moved(whole.left, whole.top)

    def restyled(self, rgb: Pixels, level: Rect, zoom: float) -> "RecognisedLine":
        """The same words, with their look measured afresh at `level` in a picture `zoom` times as large."""
        outline = TextBox(level.scaled(zoom).snapped(rgb.shape), 0.0, self.outline.score)
        return replace(self, outline=outline.scaled(1 / zoom), ink=measure_ink(outline.cut(rgb)))

    def as_line(self, picture_height_px: float) -> TextLine:
        return TextLine(
            text=self.text,
            box=self.rect.box,
            height_share=self.letter_px / picture_height_px,
            color=self.ink.color,
            background=self.ink.background,
            confidence=self.confidence,
        )


def text_key(text: str) -> str:
    """Text with case, spaces and punctuation left out, for comparing."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def read_lines(rgb: Pixels, outline: TextBox, memory: Memory | None = None) -> list[RecognisedLine]:
    """Reads an outline's text: one line, or several where they are set too tight for the detector to part."""
    whole = _read_line(rgb, outline, memory)
    width, height = outline.level.width, outline.level.height
    if not whole.legible and height > 2.5 * width and outline.score > 0.85:
        # The model reads columns of Chinese and Japanese, like sideways Latin, when they are turned to the left.
        lying = outline.level.padded((height - width) / 2, (width - height) / 2)
        return [_read_line(rgb, TextBox(lying, 90.0, outline.score))]
    jumbled = whole.confidence < 0.97 and outline.score > 0.88 and outline.level.height > HEIGHT_PX
    gap = None if outline.tilt_degrees else whole.ink.row_gap(0.8 if jumbled else 0.3)
    if gap is None or whole.confidence > 0.99:
        return [whole]
    left, top, right, bottom = whole.outline.level
    middle, margin = top + gap * (bottom - top), 0.04 * (bottom - top)
    first, last = whole.rect.top - 2 * margin, whole.rect.bottom + 2 * margin
    halves = Rect(left, first, right, middle + margin), Rect(left, middle - margin, right, last)
    parts = [_read_line(rgb, TextBox(half, 0.0, outline.score)) for half in halves]
    parts = [part for part in parts if part.legible]
    # Each half of a single line reads as much the same text, or as nothing.
    apart = len(parts) == 2 and fuzz.ratio(parts[0].key, parts[1].key) < 80
    surer = any(part.confidence > whole.confidence for part in parts)
    half_will_do = not whole.legible and whole.rect.width >= whole.rect.height  # half a tall shape is often a scrap
    return parts if surer and (apart or half_will_do) else [whole]


def _read_line(rgb: Pixels, outline: TextBox, memory: Memory | None = None) -> RecognisedLine:
    if not outline.tilt_degrees:
        outline = TextBox(outline.level.snapped(rgb.shape), 0.0, outline.score)
    crop = outline.cut(rgb)
    ink = measure_ink(crop)
    seen = memory and print_of(crop, ink)
    if not (letters := memory and seen and memory.recall(seen)):
        letters = _letters_in(crop, _squeeze(ink), outline.score)
        if memory and seen and letters.confidence >= BEYOND_DOUBT:
            memory.keep(seen, letters)
    text, confidence, places, each = letters
    return RecognisedLine(_spaced(text, places, ink), confidence, _skipped_share(ink, places), outline, ink, each)


def _letters_in(crop: Pixels, squeeze: float, outline_score: float) -> Letters:
    letters = _recognise(crop, squeeze)
    # Squeezing spoils accents first, then narrow letters.
    accented = any(map(_has_accent, letters.text)) and MIN_CONFIDENCE < letters.confidence < 0.995
    if accented or (0.6 < letters.confidence < 0.97 and squeeze < 0.95 and outline_score > 0.88):
        letters = max(letters, _recognise(crop, 1.1), key=lambda each: each.confidence)
    marked = [
        pair for pair in zip(letters.text.replace(" ", ""), letters.confidences, strict=False) if _has_accent(pair[0])
    ]
    if len(marked) == 1 and marked[0][1] < DOUBTFUL_ACCENT:
        return letters._replace(text=letters.text.replace(marked[0][0], unicodedata.normalize("NFD", marked[0][0])[0]))
    return letters


def _has_accent(letter: str) -> bool:
    return "À" <= letter <= "ɏ"


def _squeeze(ink: Ink) -> float:
    height, width = ink.mask.shape
    strokes = np.quantile(np.count_nonzero(ink.mask[:, 1:] > ink.mask[:, :-1], axis=1), 0.9)
    if strokes < 8 or height < 20:
        return SQUEEZE[1]  # cheap anyway, or too small or unclear to count strokes in
    return float(np.clip(STROKE_PX * strokes / (ink.bounds.width * width * HEIGHT_PX / height), *SQUEEZE))


def _recognise(crop: Pixels, squeeze: float) -> Letters:
    width = max(HEIGHT_PX // 2, round(crop.shape[1] * HEIGHT_PX / crop.shape[0] * squeeze))
    sized = resized(crop, (width, HEIGHT_PX), cv2.INTER_AREA if len(crop) > 2 * HEIGHT_PX else cv2.INTER_LINEAR)
    chances = networks.run(networks.recogniser(), networks.ocr_planes(sized))
    classes, alphabet = chances.argmax(axis=1), networks.alphabet()
    # A space is often the runner-up to the blank where letters are squeezed.
    classes[(classes == 0) & (chances[:, -1] > 0.15)] = len(alphabet) - 1
    steps = np.flatnonzero((classes > 0) & (np.diff(classes, prepend=0) != 0))
    text = " ".join("".join(alphabet[index] for index in classes[steps]).split())
    steps = steps[classes[steps] != len(alphabet) - 1]
    each = chances[steps, classes[steps]]
    return Letters(text, float(each.mean()) if text else 0.0, (steps + 0.5) / len(classes), tuple(each.tolist()))


def _spaced(text: str, places: NDArray[np.float64], ink: Ink) -> str:
    """Puts back the space between a number and a word, which the model tends to drop, where the ink shows one."""
    height, width = ink.mask.shape
    for joint in reversed(list(re.finditer(r"(?<=\d)(?=[A-Za-z]{2})|(?<=[A-Za-z]{2})(?=\d)", text))):
        index = len(text[: joint.start()].replace(" ", ""))
        columns = ink.mask[:, round(places[index - 1] * width) : round(places[index] * width) + 1].any(axis=0)
        if (~columns).sum() > 0.3 * ink.bounds.height * height:
            text = f"{text[: joint.start()]} {text[joint.start() :]}"
    return text


def _skipped_share(ink: Ink, places: NDArray[np.float64]) -> float:
    if not len(places):
        return 1.0
    height, width = ink.mask.shape
    inked = np.flatnonzero(ink.mask[height // 3 : height - height // 3].any(axis=0))
    distances = np.abs(inked[:, None] - places * width).min(axis=1)
    return float((distances > max(0.8 * ink.bounds.height, 0.45) * height).mean()) if len(inked) else 0.0
