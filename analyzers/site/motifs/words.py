"""Motifs of type: eyebrows, labels, giant and faint words, numbers."""

import re
from collections.abc import Iterator
from itertools import islice

from ....briefs.color_math import contrast
from ....briefs.models.site_effects import Motif, MotifKind, MotifMark
from ... import css
from ...color.chroma import is_chromatic
from ..controls import is_boxed
from ..figures import FIGURE
from ..style.effects import shadow_layers
from ..style.facts import StyleFacts
from ..style.headlines import Headline, headlines_of, size_px, text_of
from ..style.paint import PaintedElement, Painting
from ..style.typefaces import typeface_of
from .group import commonest, motif_of

_ORDINAL = re.compile(r"\W{0,3}0\d(?![\d:,]|[./-]\d)")
_MAX_LABEL_PX, _MAX_EYEBROW_PX, _MAX_EYEBROW_LETTERS = 15, 20, 56
_MAX_EYEBROW_GAP_PX = 64
_TRACKED_EM = 0.06
_GIANT_PX, _GHOST_PX, _FIGURE_PX = 130, 72, 32
_GHOST_CONTRAST = 1.5


def word_motifs(painting: Painting, facts: StyleFacts) -> Iterator[Motif | None]:
    texts = [mark for mark in painting.marks if mark.letters and mark.ink]
    headlines = headlines_of(painting)
    yield _eyebrow(texts, headlines, facts)
    yield _mono_labels(texts, facts)
    yield from _large_words(headlines, painting)
    yield from _numbers(texts)
    yield _picture_in_headline(headlines)
    yield _headline_shadow(headlines)
    blocks = [mark for mark in painting.marks if mark.in_code and mark.seen.height >= 36 and mark.seen.width >= 240]
    prompts = [mark for mark in texts if text_of(mark)[:2] in ("$", "$ ") and _setting(mark, facts)["mono"]]
    if code := prompts or [mark for mark in blocks if mark.element.tag == "pre"]:
        yield motif_of("code", code, {"prompt": prompts})


def _setting(mark: PaintedElement, facts: StyleFacts) -> dict[MotifMark, bool]:
    style = mark.element.style
    face_class = typeface_of(style["font-family"], facts).face_class
    return {
        "mono": face_class == "mono",
        "script": face_class == "script",
        "italic": style["font-style"] != "normal",
        "capitals": style["text-transform"] == "uppercase" or text_of(mark).isupper(),
        "tracked": css.px(style["letter-spacing"]) >= _TRACKED_EM * size_px(mark),
    }


def _ink(mark: PaintedElement) -> list[str]:
    return [mark.ink.hex] if mark.ink else []


def _eyebrow(texts: list[PaintedElement], headlines: list[Headline], facts: StyleFacts) -> Motif | None:
    before = dict(zip((mark.element for mark in texts[1:]), texts, strict=False))
    found = []
    for headline in headlines:
        mark, block = before.get(headline.marks[0].element), headline.block.rect
        if not mark or mark.control in ("nav", "button") or mark.letters > _MAX_EYEBROW_LETTERS:
            continue
        is_above = -8 <= block.top - mark.seen.bottom <= _MAX_EYEBROW_GAP_PX
        is_over = mark.seen.left < block.right and block.left < mark.seen.right
        is_marked = any(_setting(mark, facts).values()) or is_chromatic(_ink(mark)[0]) or _is_pill(mark)
        if is_above and is_over and is_marked and size_px(mark) <= min(_MAX_EYEBROW_PX, 0.62 * headline.size_px):
            found.append(mark)
    group = commonest(found, lambda mark: (*_setting(mark, facts).values(), _is_pill(mark)))
    if len(group := group if len(group) > 1 else [mark for mark in found[:1] if _is_pill(mark)]) == 0:
        return None
    mark, words = commonest(group, lambda mark: _ink(mark)[0])[0], [text_of(mark) for mark in group]
    ornaments = [part for part in mark.element.children if part.seen and part.rect.width > 3 * part.rect.height]
    has: dict[MotifMark, bool] = {
        **_setting(mark, facts),
        "pill": _is_pill(mark),
        "bracketed": 2 * sum(word[0] in "[(/{<" for word in words) > len(words),
        "numbered": 2 * sum(bool(_ORDINAL.match(word)) for word in words) > len(words),
        "dashed": any(part.rect.height <= 3 for part in ornaments) or words[0][0] in "—–",
    }
    return motif_of("eyebrow", group, has, size_px=size_px(mark), colors=_ink(mark))


def _is_pill(mark: PaintedElement) -> bool:
    holders = (mark.element, *islice(mark.element.ancestors(), 1))
    return any(
        each.rect.height <= 48 and css.px(each.style["border-top-left-radius"]) >= 10 and is_boxed(each)
        for each in holders
    )


def _mono_labels(texts: list[PaintedElement], facts: StyleFacts) -> Motif | None:
    small = [mark for mark in texts if size_px(mark) <= _MAX_LABEL_PX and not mark.in_code and mark.letters > 2]
    labels = [mark for mark in small if mark.letters <= _MAX_EYEBROW_LETTERS and _setting(mark, facts)["mono"]]
    if len(labels) < 5:
        return None
    usual = commonest(labels, lambda mark: tuple(_setting(mark, facts).values()))[0]
    has: dict[MotifMark, bool] = {
        **_setting(usual, facts),
        "bracketed": sum(text_of(mark)[0] == "[" for mark in labels) >= 3,
        "in_controls": sum(mark.control in ("button", "nav") for mark in labels) >= 2,
    }
    return motif_of("mono_labels", labels, has, size_px=size_px(usual))


def _large_words(headlines: list[Headline], painting: Painting) -> Iterator[Motif]:
    height_px = painting.view.window_px[1]
    numerals, wordmarks, ghosts = [], [], []
    for headline in (each for each in headlines if each.size_px >= _GHOST_PX):
        mark, is_short = max(headline.marks, key=size_px), len(headline.text.split()) <= 3
        inks = [contrast(each.ink.hex, each.ink_background.hex) for each in headline.marks if each.ink]
        if is_short and inks and 1.02 < max(inks) < _GHOST_CONTRAST and not mark.on_picture:
            ghosts.append(mark)
        elif headline.size_px >= _GIANT_PX and FIGURE.fullmatch(text_of(mark)):
            numerals.append(mark)
        is_last = mark.seen.bottom > max(2 * height_px, painting.view.rect.height - 0.45 * height_px)
        if headline.size_px >= _GIANT_PX and is_short and is_last:
            wordmarks.append(mark)
    groups: dict[MotifKind, list[PaintedElement]] = {
        "giant_numeral": numerals,
        "giant_wordmark": wordmarks,
        "ghost_words": ghosts,
    }
    for kind, group in groups.items():
        if group:
            mark = max(group, key=size_px)
            has: dict[MotifMark, object] = {"opening": mark.seen.top < height_px}
            yield motif_of(kind, group, has, size_px=size_px(mark), colors=_ink(mark))


def _numbers(texts: list[PaintedElement]) -> Iterator[Motif]:
    ordinals = commonest((mark for mark in texts if _ORDINAL.match(text_of(mark))), size_px)
    if len({text_of(mark)[:5] for mark in ordinals}) >= 3:
        yield motif_of("numbering", ordinals, size_px=size_px(ordinals[0]), colors=_ink(ordinals[0]))
    large = (mark for mark in texts if size_px(mark) >= _FIGURE_PX and not _ORDINAL.match(text_of(mark)))
    figures = commonest((mark for mark in large if FIGURE.fullmatch(text_of(mark))), size_px)
    if sum(text_of(mark)[0].isdigit() and mark.letters > 1 for mark in figures) >= 3:
        yield motif_of("big_figures", figures, size_px=size_px(figures[0]), colors=_ink(figures[0]))


def _picture_in_headline(headlines: list[Headline]) -> Motif | None:
    for headline in (each for each in headlines if each.size_px >= 48):
        for part in islice(headline.block.walk(), 120):
            is_picture = part.tag in ("img", "video") or part.style["background-image"].startswith("url(")
            if is_picture and part.seen and not part.runs and 0.5 <= part.seen.height / headline.size_px <= 1.8:
                return motif_of("picture_in_headline", headline.marks[:1], size_px=headline.size_px)
    return None


def _headline_shadow(headlines: list[Headline]) -> Motif | None:
    for headline in sorted(headlines, key=lambda headline: -headline.size_px)[:3]:
        mark = headline.marks[0]
        style = mark.element.style
        shadows = css.split(style["text-shadow"]) if style["text-shadow"] != "none" else ()
        layers = shadow_layers(", ".join(f"{shadow} 0px" for shadow in shadows))
        hard = [one.color for one in layers if one.blur_px <= 1 and abs(one.x_px) + abs(one.y_px) >= 3]
        stroke = css.color(style["-webkit-text-stroke-color"])
        is_stroked = css.px(style["-webkit-text-stroke-width"]) and mark.ink and contrast(stroke.hex, mark.ink.hex) > 2
        if hard or is_stroked:
            has: dict[MotifMark, object] = {"hard_shadow": hard, "bordered": is_stroked}
            return motif_of("headline_shadow", [mark], has, colors=hard[:1] or [stroke.hex])
    return None
