"""An editor gives all the captions of a style one preset, so what most of them do settles what one cannot show."""

from collections import Counter
from dataclasses import asdict

from ....briefs.models.words import Entrance, ScreenLine
from .blocks import Block, word_count
from .movement import Movement

FEWEST_LINES, AGREEING = 4, 0.75


def share_preset(captions: list[Block]) -> None:
    """Brings the entrances and units of one style's lines into line with its habit, where it has one."""
    lines = [line for block in captions for line in block.lines]
    timed = [line for line in lines if line.entrance]
    if len(timed) < FEWEST_LINES:
        return
    by_word = _come_by_word(lines)
    [(usual, count)] = Counter[Entrance | None](line.entrance for line in timed).most_common(1)
    for line in lines:
        # Short words in quick succession look like typing.
        is_odd = count >= AGREEING * len(timed) or (by_word and line.entrance == "type_on")
        if is_odd and line.entrance != usual and line.start_s > 0:
            unit = "letter" if usual == "type_on" else "word" if line.unit == "word" else "line"
            for field, value in asdict(Movement(usual, unit=unit)).items():
                setattr(line, field, value)
        if by_word and line.entrance not in (None, "type_on", "wipe"):
            line.unit = "word"


def _come_by_word(lines: list[ScreenLine]) -> bool:
    """A lone word cannot show its unit, unless lone words that come one after another are the rule."""
    longer = [line.unit == "word" for line in lines if line.entrance and word_count(line.text) > 1]
    lone_s = {line.start_s for line in lines if word_count(line.text) <= 1}
    return len(lone_s) >= AGREEING * len(lines) or (sum(longer) >= max(2, 0.6 * len(longer)))
