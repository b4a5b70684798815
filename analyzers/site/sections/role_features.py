"""Describes a band by the numbers from which its role is told."""

import re
from collections import Counter
from collections.abc import Callable
from math import log1p
from statistics import median

from .. import controls
from ..figures import FIGURE
from .band import Band
from .blocks import Block, BlockTree
from .grids import columns_of
from .hints import HINTED_ROLES, named_roles, worded_roles
from .marks import Mark, nearest
from .parts import headline_of, is_figure, radius_of
from .repeats import typical, widest_row

Features = dict[str, float]

_PRICE = re.compile(r"[$€£¥₹₽₩]\s?\d|\d\s?(?:[$€£¥₹₽₩円元]|(?:USD|EUR|GBP|CHF|kr|zł)\b)|^[$€£¥₹]$")
_PERIOD = re.compile(
    r"(?:/|\bper )\s?(?:mo|month|yr|year|user|seat|mes)\b|^(?:monthly|yearly|annual|free|custom)$", re.I
)
_DATE = re.compile(
    r"\b\d{1,2}(?:st|nd|rd|th|\.)?,? (?:de )?[^\W\d]{3,10}\.?,? (?:de )?(?:19|20)\d\d\b"
    r"|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d"
    r"|\b(?:19|20)\d\d[-/.年]\d{1,2}[-/.月]\d|\b\d{1,2}[./]\d{1,2}[./](?:19|20)?\d\d\b|\bmin read\b|\bdays? ago\b"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_ORDINAL = re.compile(r"\W?(?:[^\W\d]+ )?0?(\d)(?:\W|$)")
_LEADING_FIGURE = re.compile(r"\W?\d")
_JOB = re.compile(r"\b(?:ceo|cto|coo|founder|director|manager|designer|engineer|developer|head of|owner)\b|^@\w", re.I)
_ADDRESS = re.compile(r"\S@\S|\+\d[\d ()-]{7}")
_ACTION = re.compile(r"start|sign|join|book|download|try|buy|contact|talk|get |install|order|request|touch", re.I)
_ONWARD = re.compile(r"more|view|explore|\ball\b|discover|about", re.I)
_RIGHTS = re.compile(r"©|\(c\)|copyright|rights reserved|privacy|made (?:with|by)", re.I)
_QUOTE_MARKS = tuple('"“„«「‘')
_MAX_ITEMS, _MAX_MARKS = 16, 300


def role_features(band: Band, body: list[Band], outline: BlockTree) -> Features:
    """`body` is all the page's bands but its bars and sidebars."""
    group = band.repeats[0] if band.repeats else []
    held = sum(block.ink.area for block in group) / max(1, sum(mark.rect.area for mark in band.marks))
    items = group[:_MAX_ITEMS] if held > 0.15 else []
    inside = {mark for block in group for mark in block.marks} if items else set()
    loose = [mark for mark in band.marks if mark not in inside][:_MAX_MARKS]
    tests = _tests(outline.body_px)
    found = {mark: [bool(test(mark)) for test in tests.values()] for mark in band.marks[:_MAX_MARKS]}
    features = _place(band, body, outline) | _shape(band, loose, outline) | _items(items, outline.body_px)
    features |= {"held": min(held, 2), "groups": min(len(band.repeats), 4)} | _hints(band, items, loose, outline)
    for at, name in enumerate(tests):
        marked = {mark for mark, passes in found.items() if passes[at]}
        features[f"count_{name}"] = log1p(len(marked))
        features[f"items_{name}"] = sum(not marked.isdisjoint(item.marks) for item in items) / max(1, len(items))
    return {name: float(value) for name, value in features.items()}


def _tests(body_px: float) -> dict[str, Callable[[Mark], object]]:
    def short(pattern: re.Pattern[str], most_words: int = 8) -> Callable[[Mark], object]:
        return lambda mark: 0 < mark.words <= most_words and pattern.search(mark.text)

    return {
        "button": lambda mark: mark.kind == "button",
        "field": lambda mark: mark.kind == "input",
        "listing": lambda mark: mark.kind == "code",
        "table": lambda mark: mark.kind == "table",
        "link": lambda mark: mark.kind == "text" and mark.linked,
        "icon": lambda mark: mark.kind == "icon" and not mark.linked,
        "linked_icon": lambda mark: mark.kind == "icon" and mark.linked,
        "logo": _could_be_logo,
        "large_picture": lambda mark: mark.is_media and mark.rect.width > 180 and mark.rect.height > 130,
        "linked_picture": lambda mark: mark.is_media and mark.linked,
        "mock_up": lambda mark: mark.is_mock_up,
        "avatar": lambda mark: mark.kind == "picture" and mark.rect.width <= 130 and _is_portrait(mark),
        "round": lambda mark: mark.kind == "picture" and radius_of(mark.element) > 0.4 * mark.rect.width,
        "portrait": lambda mark: mark.kind == "picture" and mark.rect.width > 90 and _is_portrait(mark),
        "sentence": lambda mark: mark.words >= 8,
        "paragraph": lambda mark: mark.words >= 30,
        "title": lambda mark: mark.kind == "text" and mark.words <= 12 and (mark.is_heading or mark.is_bold),
        "bullet": lambda mark: mark.kind == "text" and mark.element.tag == "li",
        "figure": lambda mark: is_figure(mark, body_px),
        "numeral": lambda mark: mark.words <= 3 and mark.size_px > 1.3 * body_px and _LEADING_FIGURE.match(mark.text),
        "price": short(_PRICE, 6),
        "period": short(_PERIOD),
        "date": lambda mark: mark.element.tag == "time" or (mark.words <= 16 and _DATE.search(mark.text)),
        "year": short(_YEAR, 4),
        "question": lambda mark: mark.text.endswith(("?", "？", "؟")),
        "fold": lambda mark: mark.words and _folds(mark),
        "quotation": lambda mark: mark.words >= 5 and _is_quotation(mark),
        "stars": _is_stars,
        "name": lambda mark: 0 < mark.words <= 8 and _is_name(mark.text),
        "job": short(_JOB),
        "address": short(_ADDRESS),
        "action": lambda mark: mark.linked and short(_ACTION)(mark),
        "onward": lambda mark: mark.linked and short(_ONWARD, 4)(mark),
        "rights": short(_RIGHTS, 24),
    }


def _place(band: Band, body: list[Band], outline: BlockTree) -> Features:
    at, (width_px, window_px) = body.index(band), outline.view.window_px
    return {
        "is_first": at == 0,
        "is_second": at == 1,
        "is_last": band is body[-1],
        "bands_after": min(len(body) - 1 - at, 4),
        "bands": min(len(body), 5),
        "way_down": at / len(body),
        "top": min(band.ink.top / window_px, 2),
        "in_footer": band.place == "footer",
        "footer_follows": any(other.place == "footer" for other in body[at + 1 :]),
        "height": log1p(band.ink.height / 100),
        "width": band.ink.width / width_px,
        "of_largest_type": band.largest_px / max(1, *(other.largest_px for other in body)),
    }


def _shape(band: Band, loose: list[Mark], outline: BlockTree) -> Features:
    body_px, marks = outline.body_px, band.marks[:_MAX_MARKS]
    headline, texts = headline_of(loose, body_px), [mark for mark in marks if mark.kind == "text"]
    longest = max(texts, key=lambda mark: mark.words, default=None)
    words, sides = sum(mark.words for mark in texts), widest_row(band.blocks, 200)
    after = texts[texts.index(longest) + 1 :] if longest else []
    return {
        "marks": log1p(len(marks)),
        "words": log1p(words),
        "loose_words": log1p(sum(mark.words for mark in loose)),
        "loose_buttons": min(3, sum(mark.kind == "button" for mark in loose)),
        "loose_titles": min(5, sum(mark.is_heading or (mark.is_bold and mark.kind == "text") for mark in loose)),
        "loose_icons": min(5, sum(mark.kind == "icon" for mark in loose)),
        "loose_picture": min(1, max((mark.rect.area for mark in loose if mark.is_media), default=0) / 400_000),
        "picture_share": min(1, sum(mark.rect.area for mark in marks if mark.is_media) / max(1, band.ink.area)),
        "linked_share": sum(mark.linked for mark in marks) / len(marks),
        "distinct_share": len({mark.text for mark in texts}) / max(1, len(texts)),
        "echoes": max(Counter(mark.text for mark in texts).values(), default=1) / max(4, len(texts)),
        "words_a_text": log1p(words / max(1, len(texts))),
        "largest": log1p(band.largest_px / body_px),
        "headline": log1p(headline.size_px / body_px) if headline else 0,
        "headline_words": log1p(headline.words) if headline else 0,
        "headline_asks": bool(headline and headline.text.endswith(("?", "!"))),
        "is_centred": bool(headline and abs(headline.rect.centre[0] - band.column.centre[0]) < 24),
        "longest_words": log1p(longest.words) if longest else 0,
        "longest_size": log1p(longest.size_px / body_px) if longest else 0,
        "is_signed": any(_is_name(mark.text) and not mark.linked for mark in after[:2] if mark.words <= 8),
        "is_split": bool(sides),
        "beside_picture": any(not side.words for side in sides),
        "is_prose": band.is_prose,
        "ends_in_button": marks[-1].linked,
    }


def _items(items: list[Block], body_px: float) -> Features:
    marks = typical(items).marks if items else []
    texts = [mark for mark in marks if mark.kind == "text"]
    title = max(texts, key=lambda mark: mark.size_px, default=None)
    ordinals = [
        next((found[1] for mark in item.marks[:4] if (found := _ORDINAL.match(mark.text))), "") for item in items
    ]
    area = typical(items).ink.area if items else 0
    return {
        "items": log1p(len(items)),
        "columns": min(6, columns_of(items)) if items else 0,
        "item_marks": log1p(len(marks)),
        "item_texts": log1p(len(texts)),
        "item_words": log1p(median(item.words for item in items)) if items else 0,
        "item_height": log1p(median(item.ink.height for item in items) / 50) if items else 0,
        "item_picture": min(1, sum(mark.rect.area for mark in marks if mark.is_media) / max(1, area)),
        "item_is_boxed": bool(items) and any(map(controls.is_boxed, items[0].elements)),
        "item_title": log1p(title.size_px / body_px) if title else 0,
        "item_title_words": log1p(title.words) if title else 0,
        "item_title_is_figure": bool(title and FIGURE.fullmatch(title.text)),
        "item_title_is_linked": bool(title and title.linked),
        "item_opens_with_sentence": bool(texts) and texts[0].words >= 10,
        "item_ends_with_sentence": bool(texts) and texts[-1].words >= 8,
        "counts_up": len(items) >= 2 and ordinals[:3] == list("123"[: len(items)]),
    }


def _hints(band: Band, items: list[Block], loose: list[Mark], outline: BlockTree) -> Features:
    holders = [one for one in band.blocks[0].lineage() if one.ink.height <= 1.5 * band.ink.height]
    blocks = [*holders[-2:], *band.blocks[:3], *items[:1], *(item.parent for item in items[:1] if item.parent)]
    named = named_roles(element for block in blocks for element in block.elements[-4:])
    titles = [mark for mark in loose if mark.kind == "text" and mark.words <= 12][:2]
    headline = headline_of(loose, outline.body_px)
    worded = worded_roles(mark.text for mark in (*titles, headline) if mark and mark.words <= 12)
    features: Features = {f"named_{role}": role in named for role in HINTED_ROLES}
    return features | {f"headed_{role}": role in worded for role in HINTED_ROLES}


def _could_be_logo(mark: Mark) -> bool:
    if mark.kind == "picture":
        return mark.rect.height <= 130 and mark.rect.width <= 320
    return mark.kind == "icon" and mark.rect.height >= 28 and not mark.lettering


def _is_stars(mark: Mark) -> bool:
    element = mark.element
    is_named = "star" in element.attributes.get("class", "")
    return mark.kind == "icon" and (is_named or any("★" in run.text for run in element.runs))


def _is_quotation(mark: Mark) -> bool:
    near = nearest(mark.element, 2)
    return mark.text.startswith(_QUOTE_MARKS) or any(element.tag in ("blockquote", "q") for element in near)


def _is_name(text: str) -> bool:
    words = text.lstrip("-–— ").split(",")[0].split()
    return 2 <= len(words) <= 3 and all(word[0].isupper() for word in words)


def _is_portrait(mark: Mark) -> bool:
    return 0.6 <= mark.rect.width / mark.rect.height <= 1.25


def _folds(mark: Mark) -> bool:
    near = nearest(mark.element, 2)
    return any(element.tag == "summary" or "aria-expanded" in element.attributes for element in near)
