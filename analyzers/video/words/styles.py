"""Groups titles and captions into the few type styles that a clip is set in."""

import math
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from ....briefs.models.font import FaceClass
from ....briefs.models.words import CAP_HEIGHT_EM, Alignment, Emphasis, ScreenLine, StyleKind, TypeStyle
from ...ocr.dressing import differ, rgb_of
from .blocks import Block, are_together, blocks_of, cap_px

SIZE_STEP, SIZE_STEP_IN_ONE_FACE = 1.4, 1.55
"""Type scales step by at least about this much between styles; one style fitted to its lines varies by less."""
ALWAYS_HEADLINE, SMALLEST_HEADLINE = 0.052, 0.03
"""Heights of capitals as shares of the shorter side. Between the two, the largest type on screen is the headline."""
CAPTION_RUN = 3
_SAME_COLOR = 45


def usual_color(colors: list[str]) -> str:
    """The one that most others are near, never a mix of unlike ones."""
    values = [list(bytes.fromhex(color[1:])) for color in colors[:: len(colors) // 100 + 1]]
    best = min(values, key=lambda one: sum(min(_SAME_COLOR, math.dist(one, other)) for other in values))
    return "#" + bytes(best).hex()


def group_styles(lines: list[ScreenLine], width: int, height: int) -> list[TypeStyle]:
    """Sets each line's `style` and `style_number`, and gives the styles, the most prominent first."""
    titles = blocks_of([line for line in lines if line.role == "title"])
    side_px, sets = min(width, height), dict[tuple[bool, bool], list[list[Block]]]()
    kinds, standing = dict[Block, StyleKind](), set[Block]()
    for at, block in sorted(enumerate(titles), key=lambda pair: -_prominence([pair[1]])):
        near = [other for other in titles[max(0, at - 30) : at + 30] if are_together(block, other)]
        kinds[block] = _kind(block, near, side_px)
        if _stands(block, near):
            standing.add(block)
        own = sets.setdefault((kinds[block] == "numeral", block in standing), [])
        like = (group for group in own if _are_alike(group[0], block))
        if group := min(like, key=lambda group: abs(math.log(group[0].cap_px / block.cap_px)), default=None):
            group.append(block)
        else:
            own.append([block])
    # Lines that are set alike do one job, though one of them may be a little larger or have the screen to itself.
    groups: list[tuple[StyleKind, list[Block]]] = []
    for group in (group for own in sets.values() for group in own):
        groups.append((Counter[StyleKind](kinds[block] for block in group).most_common(1)[0][0], group))
    groups.extend(("caption", blocks) for blocks in caption_sets(lines))
    groups.sort(key=lambda group: -_prominence(group[1]))
    for number, (kind, blocks) in enumerate(groups, 1):
        for line in (line for block in blocks for line in block.lines):
            line.style, line.style_number = kind, number
    for block in titles:
        _mark_rows(block)
    return [_style(kind, blocks, width, height, stands=blocks[0] in standing) for kind, blocks in groups]


def caption_sets(lines: list[ScreenLine]) -> list[list[Block]]:
    """The captions of each style, the commonest first. A look is a style once several captions in a row have it."""
    blocks = blocks_of([line for line in lines if line.role == "caption"])
    looks: list[Block] = []
    look_of: dict[Block, int] = {}
    # The longest in a known face go first, as they are measured best.
    for block in sorted(blocks, key=lambda block: (not _class_of(block), -len(block.text))):
        look_of[block] = next((at for at, look in enumerate(looks) if _look_alike(look, block)), len(looks))
        if look_of[block] == len(looks):
            looks.append(block)
    runs = {look for look, run in groupby(blocks, look_of.get) if len(list(run)) >= CAPTION_RUN}
    counts = Counter(look_of.values())
    styles = [look for look, _ in counts.most_common() if look in runs] or [0]
    sets = {look: list[Block]() for look in styles}
    look = next((look_of[block] for block in blocks if look_of[block] in sets), 0)
    for block in blocks:
        look = look_of[block] if look_of[block] in sets else look  # an odd one goes with the caption before it
        sets[look].append(block)
    return sorted(filter(None, sets.values()), key=lambda own: (-len(own), own[0].start_s))


def _class_of(block: Block) -> FaceClass | None:
    return next((line.font.face_class for line in block.lines if line.font and line.font.face_class), None)


def _look_alike(one: Block, other: Block) -> bool:
    classes, (small, large) = {_class_of(one), _class_of(other)} - {None}, sorted((one.cap_px, other.cap_px))
    colors = (rgb_of(max(block.lines, key=lambda line: len(line.text)).color) for block in (one, other))
    is_level = abs(one.rect.centre[1] - other.rect.centre[1]) < 4 * large
    return len(classes) < 2 and is_level and large < SIZE_STEP_IN_ONE_FACE * small and not differ(*colors)


def _mark_rows(block: Block) -> None:
    """A row in italics or another colour, under one that is not, is the emphasis of its block."""
    top, *rest = block.lines
    for line in (line for line in rest if min(len(top.text), len(line.text)) > 2):
        if not 0.8 < cap_px(line) / cap_px(top) < 1.4:
            continue
        kinds = {mark.kind for mark in line.emphasis}
        if line.font and top.font and line.font.italic and not top.font.italic and "italic" not in kinds:
            line.emphasis.append(Emphasis(kind="italic", text=line.text))
        if line.box_color and not top.box_color:
            line.emphasis.append(Emphasis(kind="box", text=line.text, color=line.box_color))
        elif not kinds and differ(rgb_of(line.color), rgb_of(top.color), by_tint_alone=True):
            line.emphasis.append(Emphasis(kind="color", text=line.text, color=line.color))


def _prominence(blocks: list[Block]) -> float:
    return sum(block.cap_px * math.sqrt(len(block.text)) * min(block.duration_s, 4) for block in blocks)


def _stands(block: Block, beside: list[Block]) -> bool:
    """Whether it outlasts other titles that come one after another."""
    passing = [other for other in beside if other.duration_s < 0.4 * block.duration_s]
    return block.duration_s > 5 and len({round(other.end_s / 2) for other in passing}) >= 3


def _kind(block: Block, beside: list[Block], side_px: int) -> StyleKind:
    size, is_figure = block.cap_px / side_px, sum(map(str.isdigit, block.text)) > sum(map(str.isalpha, block.text))
    if size < SMALLEST_HEADLINE:
        return "label"
    if is_figure:
        return "numeral"
    largest = max((other.cap_px for other in beside), default=block.cap_px)
    is_lesser = largest > SIZE_STEP * block.cap_px and (size < ALWAYS_HEADLINE or largest > 3 * block.cap_px)
    return "label" if is_lesser else "headline"


def _are_alike(one: Block, other: Block) -> bool:
    a, b = (max(block.lines, key=lambda line: len(line.text)).font for block in (one, other))
    step = SIZE_STEP
    if a and b and a.face_class and b.face_class:
        other_weight = a.weight and b.weight and abs(a.weight - b.weight) > 250
        if a.face_class != b.face_class or other_weight or (a.family and b.family and a.width != b.width):
            return False
        step = SIZE_STEP_IN_ONE_FACE if a.family and a.family == b.family else step
    return max(one.cap_px, other.cap_px) < step * min(one.cap_px, other.cap_px) and (
        one.text.isupper() == other.text.isupper()
    )


def _style(kind: StyleKind, blocks: list[Block], width: int, height: int, *, stands: bool) -> TypeStyle:
    lines = [line for block in blocks for line in block.lines]
    faces = Counter[int | None]()
    for line in lines:
        # Where both occur, the italic is the emphasis and the upright is the style.
        faces[line.font and line.font.face] += len(line.text) * (0 if not line.font else 1 if line.font.italic else 3)
    face = faces.most_common(1)[0][0]
    fonts = [line for line in lines if line.font and line.font.face == face]
    color = usual_color([line.color for line in lines])
    inked = [line for line in lines if math.dist(rgb_of(line.color), rgb_of(color)) < _SAME_COLOR]
    align, across = _alignment(blocks, width)
    downs = [block.rect.centre[1] / height for block in blocks]
    rows = [(block, *pair) for block in blocks for pair in pairwise(block.lines)]
    delays_s = [lower.start_s - upper.start_s for _, upper, lower in rows]
    late_s = [delay_s for delay_s in delays_s if delay_s > 0.06]
    pitches = [(b.box[1] + b.box[3] / 2 - a.box[1] - a.box[3] / 2) / block.cap_px for block, a, b in rows]
    return TypeStyle(
        kind=kind,
        lines=len(lines),
        blocks=len(blocks),
        font=max(fonts, key=lambda line: len(line.text)).font if fonts else None,
        height_share=median(block.cap_px for block in blocks) / height,
        align=align,
        across=across,
        down=_common(downs, 0.08),
        rows=round(median(len(block.lines) for block in blocks)),
        line_spacing_em=CAP_HEIGHT_EM * median(pitches) if pitches else None,
        row_stagger_s=median(late_s) if len(late_s) >= max(2, 0.4 * len(delays_s)) else None,
        words_at_a_time=max(1, round(median(block.words for block in blocks))),
        hold_s=median(block.duration_s for block in blocks),
        stands=stands,
        color=color,
        background=usual_color([line.background for line in inked]),
    )


def _near(values: list[float], within: float) -> list[float]:
    """The most of the values that lie close to one of them."""
    tried = values[:: len(values) // 50 + 1]
    return max(([value for value in values if abs(value - one) <= within] for one in tried), key=len)


def _common(values: list[float], within: float) -> float | None:
    return median(near) if len(near := _near(values, within)) >= 0.6 * len(values) else None


def _alignment(blocks: list[Block], width: int) -> tuple[Alignment | None, float | None]:
    boxes = [line.box for block in blocks for line in block.lines]
    edges: dict[Alignment, list[float]] = {
        "centre": [middle for left, _, wide, _ in boxes if abs((middle := (left + wide / 2) / width) - 0.5) < 0.025],
        "left": _near([left / width for left, *_ in boxes], 0.015),
        "right": _near([(left + wide) / width for left, _, wide, _ in boxes], 0.015),
    }
    align = max(edges, key=lambda name: len(edges[name]))
    if len(edges[align]) < 0.55 * len(boxes) or (len(boxes) == 1 and align == "left" and boxes[0][0] > 0.25 * width):
        return None, None
    return align, median(edges[align])
