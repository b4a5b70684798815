"""Makes each code listing one plain `<pre>`, without line numbers, however its highlighter laid it out."""

import re
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .nesting import replace_by

# How Pygments, Chroma, Rouge, Prism, highlight.js, Hexo and GitHub mark numbers; or kept out of what is copied.
_GUTTER = re.compile(
    r"(?<![a-z])(?:ln[tr]?|line-?(?:nos?|nr|num\w*)|blob-num|gutter|select-none)(?![a-z])|user-select: ?none", re.I
)
_CODE_CELL = re.compile(r"(?<![a-z])code(?![a-z])", re.I)
_NUMBER = re.compile(r"\s*(\d{1,6})[.:|]?\s*")
_KEEPS_LINES = re.compile(r"white-?space(?:-|: ?)pre|display: ?block|(?<![\w-])block(?![\w-])")
_LINE = re.compile(r"(?<![a-z])line(?![a-z])|display: ?block", re.I)
_MOST_LEVELS = 5


def rewrite_listings(tree: LexborHTMLParser) -> None:
    """Rewrites code listings, inner elements first, so that none is looked at after its holder has been replaced."""
    for table in reversed(tree.tags("table")):
        _drop_gutter_cells(tree, table)
    for code in reversed(tree.tags("code")):
        if "\n" in code.text().strip() and _is_a_block(code):
            replace_by(tree, code, "pre", code)
    for listing in reversed(tree.tags("pre")):
        if len(listing.css("pre")) > 1:  # the inner one is the listing
            continue
        text = listing.text()
        if "\n" not in text.strip():
            _end_lines(listing)
        if _NUMBER.match(text):
            _drop_numbers(listing)


def _look(node: LexborNode) -> str:
    return f"{node.attrs.get('class') or ''!s:.300} {node.attrs.get('style') or ''!s:.500}"


def _holders(node: LexborNode) -> list[LexborNode]:
    holders = [node]
    while len(holders) <= _MOST_LEVELS and (parent := holders[-1].parent) is not None and parent.is_element_node:
        holders.append(parent)
    return holders[1:]


def _elements(node: LexborNode) -> list[LexborNode]:
    return [child for child in node.iter() if child.is_element_node]


def _counts_up(words: list[str]) -> bool:
    numbers = [int(found[1]) for word in words if (found := _NUMBER.fullmatch(word))]
    return len(numbers) == len(words) and all(after == before + 1 for before, after in pairwise(numbers))


def _drop_gutter_cells(tree: LexborHTMLParser, table: LexborNode) -> None:
    """One row of numbers beside code, or a row for each line."""
    if (first := table.css_first("td")) is None or first.parent is None or first.parent.parent is None:
        return
    if len(cells := _elements(first.parent)) != 2 or not _counts_up(first.text(separator=" ").split()):
        return
    rows = [_elements(row) for row in _elements(first.parent.parent)]
    has_pre, is_marked = cells[1].css_first("pre") is not None, bool(_GUTTER.search(_look(first)))
    if len(rows) == 1 and has_pre:
        first.decompose()
    elif is_marked and (has_pre or _CODE_CELL.search(_look(cells[1])) or cells[1].css_first("code") is not None):
        lines = [line for row in rows if row for line in row[-1].css("div.line") or row[-1:]]
        text = "\n".join(line.text().strip("\n").replace("\xa0", " ") for line in lines)
        replace_by(tree, table, "pre", text)


def _is_a_block(code: LexborNode) -> bool:
    """It keeps its lines by its own style, or is all that its holder has."""
    holders = _holders(code)
    if not holders or any(holder.tag in ("pre", "code") for holder in holders):
        return False
    is_alone = all(each is None or each.is_empty_text_node for each in (code.prev, code.next))
    is_listing = is_alone and holders[0].tag in ("div", "figure", "section") and code.css_first("div, p") is None
    return is_listing or bool(_KEEPS_LINES.search(_look(code)))


def _end_lines(listing: LexborNode) -> None:
    """Lines that a style sheet alone sets apart."""
    holder = listing
    while len(lines := _elements(holder)) == 1:
        holder = lines[0]
    if all(line.tag == "div" or _LINE.search(_look(line)) for line in lines):
        for line in lines:
            if line.css_first("br") is None:
                line.insert_child("\n")


def _drop_numbers(listing: LexborNode) -> None:
    """Those in elements like the first one's, if they count up and are marked as a gutter or run into the code."""
    texts = [node for node in listing.traverse(include_text=True) if node.is_text_node and node.text().strip()]
    holders = [node.parent for node in texts if node.parent is not None]
    kind = (holders[0].tag, _look(holders[0]))
    numbers = [node for node, holder in zip(texts, holders, strict=True) if (holder.tag, _look(holder)) == kind]
    if not _counts_up([word for node in numbers for word in node.text().split()]):
        return
    if len(numbers) == len(texts):  # a gutter of its own, or a program's output
        # A listing's own class, such as Prism's line-numbers, only says that it has a gutter.
        beside = [each for each in (listing, *_holders(listing)[:2]) if _GUTTER.search(_look(each))]
        if beside and (beside[0].next is not None and beside[0].parent and len(beside[0].parent.css("pre")) == 2):
            listing.decompose()
        return
    inner = [each for each in _holders(texts[0])[:2] if each.tag not in ("pre", "code")]
    is_marked = any(_GUTTER.search(_look(each)) or each.attrs.get("aria-hidden") == "true" for each in inner)
    is_run_in = len(numbers) > 1 and re.match(r"\s*\d+[^\d\s.,:)]", listing.text()) and _starts_lines(listing, numbers)
    if is_marked or is_run_in:
        for node in numbers:
            node.decompose()


def _starts_lines(listing: LexborNode, numbers: list[LexborNode]) -> bool:
    lines = listing.text().strip().split("\n")
    return len(lines) in (1, len(numbers)) and all(
        line.lstrip().startswith(number.text().strip()) for line, number in zip(lines, numbers, strict=False)
    )
