"""Lists of lines, with speech and shots, as the reader gives them for each usual way of putting words on screen."""

import csv
import math
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from refstudy.analyzers.video.words.context import Context
from refstudy.briefs.models.sound import SpeechLine
from refstudy.briefs.models.video import Shot
from refstudy.briefs.models.words import ScreenLine

from .material import wording

Range = tuple[float, float]


class Way(NamedTuple):
    role: str
    share: float
    size: Range
    """Of capitals, as a share of the shorter side."""
    down: Range
    words: Range
    words_per_s: Range
    gap_s: Range
    count: Range
    centred: float
    """The chance of that, as are the fields below."""
    on_graphics: float
    voiced: float
    verbatim: float
    """That the voice says these very words."""
    unshown_words: Range
    """Said between one block and the next."""
    with_second: float
    """The chance of a lesser line under each block."""


@cache
def ways() -> list[Way]:
    """The rows of ways.tsv, in which two numbers are the ends of a range."""

    def value(text: str) -> float | Range:
        low, *high = map(float, text.split())
        return (low, high[0]) if high else low

    with Path(__file__).with_name("ways.tsv").open(encoding="utf-8") as table:
        return [Way(row[1], *map(value, row[2:])) for row in list(csv.reader(table, delimiter="\t"))[1:]]


def timeline(seed: int) -> tuple[list[ScreenLine], Context]:
    """Each line has its true role."""
    dice = random.Random(seed)
    [way] = dice.choices(ways(), [way.share for way in ways()])

    def drawn(limits: Range) -> float:
        return math.exp(dice.uniform(*map(math.log, limits)))

    width, height = dice.choice(((1920, 1080), (1080, 1920)))
    cap_px, down, words, pace = (
        1080 * drawn(way.size),
        dice.uniform(*way.down),
        drawn(way.words),
        drawn(way.words_per_s),
    )
    is_centred, is_drawn, is_voiced, is_verbatim, has_second = (
        dice.random() < chance for chance in (way.centred, way.on_graphics, way.voiced, way.verbatim, way.with_second)
    )
    case, left = dice.choice((str.capitalize, str.capitalize, str.upper if words < 5 else str.lower)), drawn((60, 700))
    gap_s, unshown, missed = drawn(way.gap_s), drawn(way.unshown_words), dice.choice((0, 0, 0.1, 0.3))
    laid_over = dice.betavariate(*{"scene": (0.6, 5), "title": (5, 0.6), "caption": (1.5, 0.35)}[way.role])
    second_top = height * dice.choice((0, 0, dice.uniform(0.65, 0.88)))  # a slide explains itself at its foot
    lines, speech, at_s, varied = [], [], 0.0, dice.choice((0.04, 0.1, 0.1 if way.role == "caption" else 0.25))

    def block(text: str, size_px: float, top: float, end_s: float, role: str) -> float:
        """Lays the words in rows, and gives the bottom of the last."""
        pieces = text.split()
        rows = min(7, len(pieces), math.ceil(0.7 * size_px * len(text) / (0.8 * width)))
        for row in range(rows):
            own = " ".join(pieces[row * len(pieces) // rows : (row + 1) * len(pieces) // rows])
            wide = min(0.9 * width, 0.7 * size_px * len(own))
            box = (width - wide) / 2 if is_centred else left, top + 1.6 * size_px * row, wide, size_px
            look = {"height_share": size_px / height, "color": "#ffffff", "background": "#000000", "confidence": 1}
            look |= {"laid_over": laid_over, "on_plain_ground": is_drawn, "box": tuple(map(round, box))}
            lines.append(ScreenLine(text=own, role=role, start_s=at_s, end_s=end_s, **look))
        return top + 1.6 * size_px * rows

    for _ in range(round(drawn(way.count))):
        count = max(1, round(dice.gauss(words, 0.3 * words)))
        text, end_s = case(wording(dice, count)), at_s + max(0.25, count / pace * dice.uniform(0.7, 1.4))
        if not lines or dice.random() >= missed:
            size_px = cap_px * math.exp(dice.gauss(0, varied))
            bottom = block(text, size_px, down * height - size_px, end_s, way.role)
            if has_second and way.role != "caption":
                bottom = max(bottom, second_top)
                block(wording(dice, dice.randint(2, 10)), size_px / dice.uniform(1.7, 3), bottom, end_s, way.role)
            elif has_second or dice.random() < 0.1:
                block(wording(dice, 2), 70, (down + 0.5) % 1 * height, end_s, "title")
        next_s = end_s + gap_s * dice.uniform(0.3, 1.7)
        heard = text if is_verbatim and dice.random() < 0.85 else "zq " * count
        speech.append(SpeechLine(text=heard + " zq" * round(unshown), start_s=at_s, end_s=next_s))
        at_s = next_s
    medium = ("graphics" if is_drawn != (dice.random() < 0.06) else "filmed") if dice.random() < 0.8 else None
    shots = [Shot(first_frame=0, last_frame=1, start_s=0, end_s=at_s + 1, medium=medium)]
    return lines, Context(width, height, shots, speech if is_voiced else ())
