"""Joins a picture's lines into blocks, and tells the headline from the rest."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from statistics import median
from typing import Literal

import cv2
import numpy as np

from ...briefs.color_math import distance
from ...briefs.models.font import Font
from ...briefs.models.still_design import TextStyle
from ...briefs.models.still_layout import PageLayout, Word
from ...briefs.models.words import Emphasis
from ..color.palette import from_hex, to_hex
from ..image.rect import Rect
from ..image.resize import Pixels
from ..ocr.dressing import emphasis_of, measure_dressing, rgb_of
from .canvas import Canvas

Block = list[Word]
_MOST_LINES, _MOST_STYLES = 120, 5
_SAME_SIZE = 1.3  # as a ratio: an underline or a missing descender moves a line's height by a fifth
_LINE_GAP_EM = 1.0
_TALL_EM, _SHORT_EM, _TAIL_EM = 0.74, 0.54, 0.21
_SLANTED = 1.5  # of the height of a line's box to that of its letters
_DRESSED_PX = 20  # smaller letters are mostly edge, so their words have no one colour
_OTHER_INK = 20  # OKLab × 100: white and slate, but not the two ends of a sheen
_SURELY_READ = 0.8
_SPACED_EM = 1.1  # for each letter; wide capitals take 0.8
_WEIGHT_STEP = 300
_LOWER_COST = 0.45


def text_styles_of(canvas: Canvas, genre: str, words: Sequence[Word], layout: PageLayout | None) -> list[TextStyle]:
    """The headline first, then the other styles by prominence."""
    sizes = _Sizes(len(canvas.rgb), layout)
    lines = [word for word in words if word.box[1] < canvas.opening_px and _is_wording(word)]
    blocks = _blocks(sorted(lines, key=lambda word: -word.height_share)[:_MOST_LINES], sizes)
    styles: list[TextStyle] = []

    def prominence(block: Block) -> float:
        """A page is read from the top, where a poster's title may lie anywhere."""
        down = block[0].box[1] / canvas.opening_px if genre == "screenshot" else 0
        return sizes.of(block) * min(_letters(block), 30) ** 0.35 * (1 - _LOWER_COST * down)

    for block in sorted(blocks, key=prominence, reverse=True):
        style = _style(block, sizes, styles[0] if styles else None)
        if like := next((other for other in styles if _is_one_style(style, other)), None):
            like.blocks += 1
        elif len(styles) < _MOST_STYLES:
            if style.role in ("headline", "title") and style.direction == "level":
                _dress(style, block, canvas.rgb)
            styles.append(style)
    return styles


class _Sizes:
    def __init__(self, height_px: int, layout: PageLayout | None) -> None:
        self.height_px, self._levels = height_px, layout.levels if layout else []

    def of(self, lines: Sequence[Word]) -> float:
        return median(map(self._one, lines))

    def _one(self, word: Word) -> float:
        """The layout's own figure, unless that level had to take in other sizes."""
        is_short = all(letter in "acegmnopqrsuvwxyz .," for letter in word.text)
        span_em = (_SHORT_EM if is_short else _TALL_EM) + _TAIL_EM * any(letter in "gjpqy" for letter in word.text)
        rough_px = word.height_share * self.height_px / span_em
        level_px = rough_px if word.level is None else self._levels[word.level].size_px
        return level_px if _is_near(level_px, rough_px) else rough_px


def _is_near(one_px: float, other_px: float) -> bool:
    return max(one_px, other_px) < _SAME_SIZE * min(one_px, other_px)


def _is_wording(word: Word) -> bool:
    """Icons and the detail of a drawing are read as a letter or two."""
    count = sum(map(str.isalnum, word.text))
    return word.confidence >= _SURELY_READ and (count > 2 or (count == 2 and word.confidence > 0.98))


def _letters(block: Block) -> int:
    return sum(len(word.text) for word in block)


def _blocks(lines: list[Word], sizes: _Sizes) -> list[Block]:
    blocks: list[Block] = []
    for line in sorted(lines, key=lambda word: word.box[1]):
        if own := next((block for block in blocks if _follows(line, block[-1], sizes)), None):
            own.append(line)
        else:
            blocks.append([line])
    return blocks


def _follows(line: Word, last: Word, sizes: _Sizes) -> bool:
    one, other, size_px = Rect.of(*line.box), Rect.of(*last.box), sizes.of([last])
    is_below = one.overlap(other).width > 0.3 * min(one.width, other.width)
    is_close = one.top - other.bottom < _LINE_GAP_EM * size_px
    is_beside = one.overlap(other).height > 0.6 * one.height and one.padded(0.7 * size_px, 0).overlap(other).width > 0
    return _is_near(sizes.of([line]), size_px) and ((is_below and is_close) or is_beside)


def _style(block: Block, sizes: _Sizes, headline: TextStyle | None) -> TextStyle:
    rects, size_px = [Rect.of(*word.box) for word in block], sizes.of(block)
    steps_px = [step for one, next_ in pairwise(rects) if (step := next_.centre[1] - one.centre[1]) > size_px / 2]
    main = max(block, key=lambda word: sum(len(each.text) for each in block if distance(each.color, word.color) < 12))
    if headline is None:
        role = "headline"
    elif size_px > 0.6 * headline.size_px and _letters(block) < 60:
        role = "title"
    else:
        role = "text" if _letters(block) > 24 else "label"
    is_level = main.box[3] < _SLANTED * main.height_share * sizes.height_px + 2
    weights = [word.font.weight for word in block if word.font and word.font.family and word.font.weight]
    return TextStyle(
        role=role,
        box=reduce(Rect.union, rects).box,
        lines=1 + len(steps_px),
        size_px=round(size_px),
        line_height_px=round(median(steps_px)) if steps_px else None,
        font=_font(block),
        color=main.color,
        background=main.background,
        align=_shared_edge(rects, size_px) if len(steps_px) == len(rects) - 1 > 0 else None,
        is_spaced=is_level and main.text.isascii() and main.box[2] > _SPACED_EM * size_px * len(main.text),
        is_numeric=sum(map(str.isdigit, main.text)) > sum(map(str.isalpha, main.text)),
        mixes_weights=bool(weights) and max(weights) - min(weights) >= _WEIGHT_STEP,
        uppercase=all(word.text.isupper() for word in block if any(map(str.isalpha, word.text)))
        and any(word.text.isupper() for word in block),
        direction="level" if is_level else "vertical" if main.box[3] > 2.5 * main.box[2] else "slanted",
    )


def _font(block: Block) -> Font | None:
    """That of the longest line in the class which sets most of the letters."""
    classes: Counter[str] = Counter()
    for word in block:
        if word.font and word.font.face_class:
            classes[word.font.face_class] += len(word.text)
    own = [word for word in block if word.font and classes and word.font.face_class == classes.most_common(1)[0][0]]
    return max(own, key=lambda word: (bool(word.font and word.font.family), len(word.text))).font if own else None


def _shared_edge(rects: list[Rect], size_px: float) -> Literal["left", "center", "right", "staggered"] | None:
    spreads: dict[Literal["left", "center", "right"], float] = {
        "left": np.ptp([rect.left for rect in rects]),
        "center": np.ptp([rect.centre[0] for rect in rects]),
        "right": np.ptp([rect.right for rect in rects]),
    }
    shared = [pair for pair in spreads.items() if pair[1] < 2 + 0.2 * size_px]
    if len(rects) > 2 and min(spreads.values()) > 0.6 * size_px:
        return "staggered"
    return shared[0][0] if len(shared) == 1 else None


def _is_one_style(one: TextStyle, other: TextStyle) -> bool:
    classes = {style.font.face_class for style in (one, other) if style.font}
    return _is_near(one.size_px, other.size_px) and len(classes) < 2 and one.uppercase == other.uppercase


def _dress(style: TextStyle, block: Block, rgb: Pixels) -> None:
    """Sets what marks out some of the headline's words, or one of its lines."""
    lines = [word for word in block if word.box[3] >= _DRESSED_PX][:6]
    outlines = []
    for word in lines:
        dressing = measure_dressing(rgb, Rect.of(*word.box), word.text, word.color)
        marks = emphasis_of([dressing], rgb_of(word.background))
        if not marks and distance(word.color, style.color) > _OTHER_INK:
            marks = [Emphasis(kind="color", text=word.text, color=word.color)]
        if word.font and style.font and word.font.italic and not style.font.italic:
            marks.append(Emphasis(kind="italic", text=word.text))
        style.emphasis += marks
        outlines += [] if dressing.outline is None else [to_hex(dressing.outline)]
    style.outline = outlines[0] if len(outlines) > len(lines) / 2 else None
    is_joined = style.font is not None and style.font.face_class == "script"
    style.underlined = not is_joined and any(_is_underlined(word, rgb, style.size_px) for word in lines)


def _is_underlined(word: Word, rgb: Pixels, size_px: float) -> bool:
    """A thin stroke of the letters' colour, longer than any letter, that ends where the line does or sooner."""
    line = Rect.of(*word.box)
    foot = Rect(line.left - size_px, line.bottom - 0.3 * size_px, line.right + size_px, line.bottom + 0.25 * size_px)
    ink, ground = from_hex(word.color), from_hex(word.background)
    inked = np.abs(foot.cut(rgb) - ink).sum(axis=2) < 0.4 * np.abs(ink - ground).sum()
    strokes = cv2.morphologyEx(inked.view(np.uint8), cv2.MORPH_OPEN, np.ones((1, round(2 * size_px) | 1), np.uint8))
    rows = np.count_nonzero(strokes.any(axis=1))
    is_inside = not (strokes[:, [0, -1]].any() or strokes[[0, -1]].any())
    return bool(0 < rows < 0.15 * size_px and is_inside)
