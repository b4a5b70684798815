"""Knows captions by what they do: they take turns in one place, and follow the speech or narrate."""

from bisect import bisect_left
from collections import Counter
from pathlib import Path
from statistics import mean, median

from ....briefs.models.words import SURE_ROLE, Captions, ScreenLine
from ...numeric.committee import chances
from ...numeric.weights import stored_weights
from ...ocr.dressing import differ, rgb_of
from ...ocr.recognise import text_key
from .blocks import Block, are_together, shared_s
from .context import Context
from .slots import SIZE_RANGE, described_slots
from .styles import caption_sets, usual_color

WEIGHTS = Path(__file__).with_name("captions.npz")
"""Fitted by training/words/captions.py."""
LONGEST_HANDOVER_S, LONGEST_BREATH_S, FEWEST_TO_RELAY = 2.0, 1.0, 5
_LEAST_CHANCE = {1: 0.9, 2: SURE_ROLE}
"""By the number of blocks in a slot: one or two show little of taking turns."""


def mark_captions(lines: list[ScreenLine], context: Context) -> None:
    """Decides afresh which lines are captions, and how sure the role of each is then."""
    slots = described_slots([line for line in lines if line.role != "watermark"], context)
    odds = chances([features for _, features in slots], stored_weights(WEIGHTS))[:, 1].tolist()
    chance_of = {block: chance for (slot, _), chance in zip(slots, odds, strict=True) for block in slot}
    found = [block for slot, _ in slots for block in slot if chance_of[block] > _LEAST_CHANCE.get(len(slot), 0.5)]
    found.sort(key=lambda block: block.start_s)
    known, follow_speech = set(found), sum(map(context.is_spoken, found[:50])) >= 3
    relayed = _relayed(sorted(chance_of, key=lambda block: block.start_s), found, context)
    for block, chance in chance_of.items():
        laid_over = block.laid_over
        if block in known:
            role, confidence = "caption", chance
        elif block in relayed or _fills_a_gap(block, found) or (follow_speech and _takes_over(block, found, context)):
            role, confidence = "caption", max(0.5, chance, laid_over * SURE_ROLE)
        else:
            role, confidence = ("title", laid_over) if laid_over >= 0.5 else ("scene", 1 - laid_over)
            confidence *= 1 - chance
        for line in block.lines:
            line.role, line.role_confidence = role, round(confidence, 2)


def _fills_a_gap(block: Block, captions: list[Block]) -> bool:
    """Whether it takes its turn in the captions' place. A box or bright footage can spoil the size of any one."""
    at = bisect_left(captions, block.start_s, key=lambda caption: caption.start_s)
    near = captions[max(0, at - 1) : at + 1]
    adjoining = [
        each for each in near if -0.15 < shared_s(each, block) < 0.15 and block.duration_s < 3 * each.duration_s
    ]
    return not any(are_together(each, block) for each in near) and any(
        abs(each.rect.centre[1] - block.rect.centre[1]) < each.cap_px and each.rect.overlap(block.rect).area
        for each in adjoining
    )


def _relayed(blocks: list[Block], captions: list[Block], context: Context) -> set[Block]:
    """Those that carry on from a caption on footage, at its size and pace, though in another place."""
    if len(captions) < FEWEST_TO_RELAY:
        return set()
    known, relayed, last = set(captions), set[Block](), None
    cap_px, hold_s = median(each.cap_px for each in captions), median(each.duration_s for each in captions)
    for block in blocks:
        if block in known:
            last = block
        elif last and block.laid_over >= SURE_ROLE and -0.15 < block.start_s - last.end_s < LONGEST_BREATH_S:
            shot, is_alike = context.shot_of(block), 1 / SIZE_RANGE < block.cap_px / cap_px < SIZE_RANGE
            if shot and shot.medium == "filmed" and is_alike and block.duration_s < 2 * hold_s:
                relayed.add(last := block)
    return relayed


def _takes_over(block: Block, captions: list[Block], context: Context) -> bool:
    """Whether it carries spoken words that the captions round it leave out, in another place or style."""
    at = bisect_left(captions, block.start_s, key=lambda caption: caption.start_s)
    near, shot = captions[max(0, at - 3) : at + 3], context.shot_of(block)
    is_repeat = any(text_key(block.text) in text_key(each.text) for each in near)
    adjoins = any(shared_s(each, block) > -LONGEST_HANDOVER_S for each in near)
    on_footage = shot is not None and not shot.is_designed
    is_brief = block.duration_s < 3 * max((each.duration_s for each in near), default=0)
    return block.laid_over >= 0.5 and on_footage and adjoins and is_brief and not is_repeat and context.is_spoken(block)


def _is_like(color: str, others: list[str]) -> bool:
    return any(not differ(rgb_of(color), rgb_of(other)) for other in others[:3])


def describe_captions(lines: list[ScreenLine], context: Context) -> Captions | None:
    """How the captions are set up. Of several styles, it is the commonest."""
    if not (sets := caption_sets(lines)):
        return None
    blocks = sets[0]
    lines = [line for block in blocks for line in block.lines]
    outlines, boxes = [line.outline for line in lines if line.outline], [x.box_color for x in lines if x.box_color]
    marks = [mark for line in lines for mark in line.emphasis if mark.color and not _is_like(mark.color, outlines)]
    kind = Counter(mark.kind for mark in marks).most_common(1)[0][0] if marks else None
    marks = [mark for mark in marks if mark.kind == kind]
    marked = len(marks) >= max(3, (0.4 if kind == "box" else 0.25) * len(blocks))
    # An outline or a box cannot be seen against footage of its own colour, so a minority that shows one is enough.
    outlined = len(outlines) >= max(0.25 * len(lines), len(boxes))
    unboxed = [line for line in lines if not _is_like(line.background, boxes)]
    boxed = not outlined and (len(boxes) >= 0.4 * len(lines) or (len(boxes) > 1 and len(unboxed) < 0.3 * len(lines)))
    rows = sorted(len(block.lines) for block in blocks)
    return Captions(
        words_at_a_time=max(1, round(median(block.words for block in blocks))),
        color=usual_color([line.color for line in lines if not _is_like(line.color, outlines)] or [lines[0].color]),
        outline=usual_color(outlines) if outlined else None,
        box=usual_color(boxes + [x.background for x in lines if _is_like(x.background, boxes)]) if boxed else None,
        shadow=not (outlined or boxed) and mean(line.shadow for line in lines) >= 0.4,
        highlight=usual_color([mark.color for mark in marks if mark.color]) if marked else None,
        highlight_kind=("box" if kind == "box" else "color") if marked else None,
        highlight_moves=marked and mean(mark.moves for mark in marks) >= 0.3,
        follows_speech=mean(map(context.is_spoken, blocks)) >= 0.5,
        rows=rows[int(0.8 * len(rows))],
        across=median(block.rect.centre[0] for block in blocks) / context.width,
        down=median(block.rect.centre[1] for block in blocks) / context.height,
        height_share=median(block.cap_px for block in blocks) / context.height,
        count=len(blocks),
        hold_s=median(block.duration_s for block in blocks),
    )
