"""What each page is for."""

import re
from itertools import islice
from statistics import median

from ...briefs.models.document import Document, PageRole
from ..image.rect import Rect
from .charts import chart_on
from .content import Content, content_of
from .grid import columns_on
from .page import Page
from .swatches import stated_colors

_ALPHABET = re.compile("abcdefgh|aabbccdd|quickbrownfox")
_DISPLAY_SIZE = 0.04  # of the shorter side: 22 pt on a 540 pt slide
_MOST_DIVIDER_WORDS, _MOST_STATEMENT_WORDS = 8, 45
_LEAST_ART_SHARE = 0.04
_MOST_PROSE = 400


def add_roles(document: Document, pages: list[Page]) -> tuple[list[Content], list[str], list[str]]:
    """Fills in the document's pages. Returns their contents, the colours that they state, and their prose."""
    contents, stated = [content_of(page) for page in pages], []
    usual_words = median(content.words for content in contents)
    for listed, content in zip(document.pages, contents, strict=True):
        swatches, listed.chart = stated_colors(content), chart_on(content.page)
        content.role = "palette" if len(swatches) >= 2 else "chart" if listed.chart else _role(content)
        if len(contents) > 1 and content.role not in ("blank", "unread", "palette", "chart"):
            if listed.number == 1 and content.words <= max(30, usual_words / 2) and _is_unlike(content, contents[1:]):
                content.role = "cover"
            elif content is contents[-1] and 0 < content.words <= 5:
                content.role = "closing"
        stated += swatches if content.role == "palette" else []
        listed.role, listed.words, listed.columns = content.role, content.words, len(columns_on(content)) or 1
        listed.bullets = content.page.bullets
        listed.headline = content.headline.text[:200] if content.headline else None
    prose = (block.text[:1000] for content in contents for block in content.blocks if block.words >= 5)
    return contents, [*dict.fromkeys(stated)], list(islice(prose, _MOST_PROSE))


def _is_unlike(first: Content, rest: list[Content]) -> bool:
    """An extract starts with a page like the others: one whose title is where theirs are, over more text."""
    if not (own := first.headline) or first.role == "divider":
        return True
    place = round(own.rect.top), own.main.size_pt
    return (
        sum(bool(other := each.headline) and (round(other.rect.top), other.main.size_pt) == place for each in rest)
        < len(rest) / 2
    )


def _is_behind(art: Rect, text: Rect) -> bool:
    x, y = text.centre
    return art.left < x < art.right and art.top < y < art.bottom


def _role(content: Content) -> PageRole:
    page, headline, words, art_share = content.page, content.headline, content.words, content.art_share
    if page.is_flattened:
        return "unread"
    if not words:
        return "picture" if content.art or content.has_backdrop or not page.background else "blank"
    if _ALPHABET.search(re.sub(r"\W", "", page.text.lower())):
        return "specimen"
    beside = [rect for rect in content.art if not headline or not _is_behind(rect, headline.rect)]
    is_bare = sum(map(page.share_of, beside)) < _LEAST_ART_SHARE
    if headline and is_bare and headline.main.size_pt >= _DISPLAY_SIZE * min(page.size) and len(content.blocks) <= 4:
        is_title = headline.rect.bottom < 0.25 * page.rect.height
        is_list = page.bullets + sum(bool(re.match(r"\d[.)]", line.text)) for line in headline.lines) >= 2
        if not is_title and not is_list:
            if words <= _MOST_DIVIDER_WORDS and headline.words <= 5:
                return "divider"
            if words <= _MOST_STATEMENT_WORDS and headline.words >= 0.4 * words:
                return "statement"
    if words <= 12 and (art_share >= 0.25 or (content.has_backdrop and not page.background)):
        return "picture"
    return "text_and_picture" if art_share >= _LEAST_ART_SHARE else "text"
