"""Finds the blocks of one size that take turns in one place, and what the model of captions is told of them."""

import math
from bisect import bisect_left
from itertools import pairwise
from statistics import mean, median, pstdev

from ....briefs.models.words import ScreenLine
from ...ocr.recognise import text_key
from .blocks import Block, are_together, blocks_of
from .context import Context

LONGEST_PAUSE_S, MOST_ROWS, SIZE_RANGE = 30, 7, 1.7
_SAMPLED, _NEAR = 40, 8


def described_slots(lines: list[ScreenLine], context: Context) -> list[tuple[list[Block], dict[str, float]]]:
    blocks = [block for block in blocks_of(lines) if len(block.lines) <= MOST_ROWS]
    titles = [block for block in blocks if block.laid_over >= 0.5]
    return [(slot, _features(slot, titles, context)) for slot in _slots(blocks, context)]


def _slots(blocks: list[Block], context: Context) -> list[list[Block]]:
    slots: list[list[Block]] = []
    recent: list[list[Block]] = []
    for block in blocks:
        recent = [slot for slot in recent if block.start_s - slot[-1].end_s < LONGEST_PAUSE_S][-200:]
        fitting = (slot for slot in recent if any(_take_turns(each, block, context) for each in slot[-3:]))
        if slot := max((slot for slot in fitting if block.start_s > slot[-1].start_s), key=len, default=None):
            slot.append(block)
        else:
            slots.append([block])
            recent.append(slots[-1])
    return slots


def _take_turns(one: Block, other: Block, context: Context) -> bool:
    small, large = sorted((one.cap_px, other.cap_px))
    a, b = one.rect, other.rect
    level = min(abs(a.top - b.top), abs(a.centre[1] - b.centre[1]), abs(a.bottom - b.bottom)) < 0.7 * large
    in_line = min(abs(a.left - b.left), abs(a.centre[0] - b.centre[0])) < max(0.03 * context.width, large)
    return large < SIZE_RANGE * small and level and in_line


def _features(slot: list[Block], titles: list[Block], context: Context) -> dict[str, float]:
    """`titles` are all the blocks that seem laid over the picture, in order of appearance."""
    sample = slot[:: len(slot) // _SAMPLED + 1]
    hold_s, words = median(block.duration_s for block in slot), mean(block.words for block in slot)
    gap_s = median([max(0, later.start_s - earlier.end_s) for earlier, later in pairwise(slot)] or [hold_s])
    said = context.spoken_words(slot[0].start_s, slot[-1].end_s)
    beside = [_beside(block, titles) for block in sample]
    return {
        "count": min(len({text_key(block.text) for block in slot}), 10),
        "size": math.log(median(block.cap_px for block in slot) / min(context.width, context.height)),
        "size_spread": pstdev(math.log(block.cap_px) for block in sample),
        "down": median(block.rect.centre[1] for block in slot) / context.height,
        "off_centre": abs(median(block.rect.centre[0] for block in slot) / context.width - 0.5),
        "words": words,
        "rows": mean(len(block.lines) for block in sample),
        "hold_s": hold_s,
        "gap_share": gap_s / (hold_s + gap_s),
        "words_per_s": words / (hold_s + gap_s),
        "lettered": mean(sum(map(str.isalpha, block.text)) >= 2 for block in sample),
        "upper": mean(block.text.isupper() for block in sample),
        "laid_over": mean(block.laid_over for block in sample),
        "has_speech": said > 0,
        "spoken": mean(map(context.is_spoken, sample)),
        "share_of_speech": min(1.0, words * len(slot) / said) if said else 0,
        "on_graphics": mean(_is_on_graphics(block, context) for block in sample),
        "under_larger": mean(
            any(other.cap_px > 1.3 * block.cap_px and _is_just_over(other, block) for other in others)
            for block, others in zip(sample, beside, strict=True)
        ),
        "accompanied": mean(map(bool, beside)),
    }


def _is_on_graphics(block: Block, context: Context) -> bool:
    shot = context.shot_of(block)
    return shot.is_designed if shot and shot.medium else block.lines[0].on_plain_ground


def _beside(block: Block, titles: list[Block]) -> list[Block]:
    """The other titles that share its screen and go when it goes."""
    at = bisect_left(titles, block.start_s, key=lambda title: title.start_s)
    near = (title for title in titles[max(0, at - _NEAR) : at + _NEAR] if title is not block)
    return [title for title in near if are_together(title, block) and abs(title.end_s - block.end_s) < 0.5]


def _is_just_over(title: Block, block: Block) -> bool:
    return 0 < block.rect.centre[1] - title.rect.bottom < 3 * title.cap_px
