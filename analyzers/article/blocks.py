"""Cuts a page into blocks (the runs of text between line-breaking elements) and the boxes that hold them."""

import re
from dataclasses import dataclass, field
from itertools import islice, pairwise

from selectolax.lexbor import LexborNode

from ...briefs.quoting import one_line
from .formulas import rewrite_formulas
from .listings import rewrite_listings
from .nesting import parsed

# The bits of a piece's style.
LINKED, CODE, STRONG, SLANTED, LINE_BREAK, _IN_PRE = (1 << bit for bit in range(6))
HEADINGS = {f"h{level}": level for level in range(1, 7)}
CELLS = ("td", "th")  # kept even when empty, so that columns line up

_NEVER_TEXT = (
    "script style svg template iframe select textarea canvas video audio object noembed noframes title datalist "
    "rp input link meta source -comment"
)
_SKIPPED = frozenset([*_NEVER_TEXT.split(), ""])
_PLAIN_IN_LINE = (
    "abbr acronym bdi bdo big cite data del dfn font ins mark nobr q rt ruby s small span strike sub sup time u var "
    "wbr picture"
)
_STYLED_IN_LINE = {0: _PLAIN_IN_LINE, LINKED: "a", CODE: "code kbd samp tt", STRONG: "b strong", SLANTED: "em i"}
_INLINE = {tag: style for style, tags in _STYLED_IN_LINE.items() for tag in tags.split()}
_MARKS = {"sup": "^({})"} | dict.fromkeys(("s", "del", "strike"), "(struck out: {})")
_IN_A_MARK = frozenset([*_INLINE, "-text"])
_MOST_MARKED_NODES = 16  # looking deeper at each of many nested ones would be quadratic
_NOT_POWERS = ("st", "nd", "rd", "th", "®", "™", "©", "*")
_PREFORMATTED = frozenset(["pre", "xmp", "listing", "plaintext"])
_NOT_BOXES = frozenset([*_SKIPPED, *_INLINE, "img", "br"])
# Skipped unread to save time, unless a missing end tag has let the text fall inside.
_FURNITURE = frozenset(["nav", "footer", "ul"])
_MENU = re.compile(r"menu|(?<![a-z])nav(?![a-z])|navbar|navigation")  # the lists that are furniture, given links
_SIGNS_OF_TEXT = "h1, main, article, pre, p + p + p"
_MOST_VAIN_SEARCHES = 8  # searching each of many nested ones would be quadratic
_LEAST_CHARS = 20
_MOST_TITLE_CHARS = 300
_MOST_DECLARED_CHARS = 20_000
_OPEN_GRAPH_TYPE = 'meta[property="og:type"]'


@dataclass(frozen=True)
class Boxes:
    """The elements that break the line, in columns. Each holds blocks[first:end]; the body is 0, and its own parent."""

    tag: list[str] = field(default_factory=lambda: ["body"])
    attributes: list[dict[str, str | None]] = field(default_factory=lambda: [{}])
    parent: list[int] = field(default_factory=lambda: [0])
    first: list[int] = field(default_factory=lambda: [0])
    end: list[int] = field(default_factory=lambda: [0])


@dataclass(frozen=True)
class Pieces:
    """The text nodes, in columns."""

    text: list[str] = field(default_factory=list)
    style: list[int] = field(default_factory=list)
    href: list[str | None] = field(default_factory=list)


@dataclass(frozen=True)
class Blocks:
    """In columns. Block n is made of pieces[edges[n]:edges[n + 1]]."""

    box: list[int] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    edges: list[int] = field(default_factory=lambda: [0])
    pieces: Pieces = field(default_factory=Pieces)
    picture_depth: dict[int, int] = field(default_factory=dict)  # for a block just after a picture

    def __len__(self) -> int:
        return len(self.box)


@dataclass(frozen=True)
class ParsedPage:
    title: str
    description: str
    base: str
    declared: str  # what it tells search engines: its Open Graph type and JSON-LD, unparsed
    boxes: Boxes
    blocks: Blocks


def read_page(html: str) -> ParsedPage:
    tree = parsed(html)
    scripts = tree.tags("script")
    linked_data = [script.text() for script in scripts if script.attrs.get("type") == "application/ld+json"]
    rewrite_formulas(tree, scripts)
    rewrite_listings(tree)
    boxes, blocks = _walk(tree.body, _FURNITURE) if tree.body else (Boxes(), Blocks())
    if tree.body and sum(map(len, blocks.text)) < _LEAST_CHARS:  # the menu may be all that it has
        boxes, blocks = _walk(tree.body, frozenset())
    named = tree.css_first("head > title, body > title")
    headlines = (text for box, text in zip(blocks.box, blocks.text, strict=True) if boxes.tag[box] == "h1")
    title = (named.text().strip() if named else "") or next(headlines, "")
    declared = [f'"og:{_attribute(tree.head, _OPEN_GRAPH_TYPE, "content")}"', *linked_data]
    return ParsedPage(
        one_line(title[: 10 * _MOST_TITLE_CHARS], _MOST_TITLE_CHARS),
        _attribute(tree.head, 'meta[name="description"], meta[property="og:description"]', "content"),
        _attribute(tree.head, "base[href]", "href"),
        " ".join(declared)[:_MOST_DECLARED_CHARS],
        boxes,
        blocks,
    )


def _attribute(head: LexborNode | None, selector: str, name: str) -> str:
    node = head.css_first(selector) if head else None
    return (node.attributes.get(name) if node else None) or ""


def _walk(body: LexborNode, furniture: frozenset[str]) -> tuple[Boxes, Blocks]:
    """One loop with its own stack: it is most of the time taken, and pages nest deeper than Python recurses."""
    boxes, blocks = Boxes(), Blocks()
    tags, attributes, parents, firsts, ends = boxes.tag, boxes.attributes, boxes.parent, boxes.first, boxes.end
    texts, styles, hrefs = blocks.pieces.text, blocks.pieces.style, blocks.pieces.href
    owners, edges = blocks.box, blocks.edges
    stack: list[tuple[LexborNode, int, str | None, int]] = []
    at, href, style, has_text, vain_searches = 0, None, 0, False, 0
    node = body.first_child
    while True:
        text = None
        if node is None:
            if not stack:
                break
            node, outer, href, style = stack.pop()
            if outer != at:
                if has_text:
                    owners.append(at)
                    edges.append(len(texts))
                    has_text = False
                ends[at] = end = len(owners)
                if end == firsts[at] and at == len(tags) - 1 and tags[at] not in CELLS:
                    del tags[at], attributes[at], parents[at], firsts[at], ends[at]
                at = outer
            elif style >= _IN_PRE and has_text and node.tag in ("div", "p", "li", "tr") and texts[-1][-1] != "\n":
                text = "\n"
        elif node.is_text_node:
            if has_text or style >= _IN_PRE or not node.is_empty_text_node:
                text = node.text_content
        # Word's <st1:place> and a site's own <relative-time> stand within a sentence.
        elif (
            (tag := node.tag or "") not in _NOT_BOXES
            and style < _IN_PRE
            and (tag.isalnum() or not (has_text or ":" in tag))
        ):
            if has_text:
                owners.append(at)
                edges.append(len(texts))
                has_text = False
            child = node.first_child
            if tag in furniture and (tag != "ul" or _MENU.search(node.attrs.get("class") or "")):
                if node.css_first(_SIGNS_OF_TEXT) is None and (tag != "ul" or node.css_first("a, button")):
                    child = None
                elif (vain_searches := vain_searches + 1) > _MOST_VAIN_SEARCHES:
                    furniture = frozenset()
            if child is not None or tag in CELLS:
                stack.append((node, at, href, style))
                found = node.attributes
                if tag in _PREFORMATTED:  # its language is usually named on the <code> inside
                    found["class"] = f"{found.get('class') or ''} {_attribute(node, 'code', 'class')}"
                    style, tag = style | _IN_PRE, "pre"
                tags.append(tag)
                attributes.append(found)
                parents.append(at)
                firsts.append(len(owners))
                ends.append(0)
                at, node = len(tags) - 1, child
                continue
        elif tag in _SKIPPED or tag == "button":
            pass
        elif tag == "img":
            blocks.picture_depth[len(owners)] = len(stack)
        elif tag == "br":
            if has_text or style >= _IN_PRE:
                texts.append("\n")
                styles.append(LINE_BREAK)
                hrefs.append(None)
        elif tag in _MARKS and style < _IN_PRE and (text := _marked(node, tag)):
            pass
        elif (child := node.first_child) is not None:
            stack.append((node, at, href, style))
            if tag != "a":
                style |= _INLINE.get(tag, 0)
            elif (href := node.attrs.get("href")) is not None:
                style |= LINKED
            node = child
            continue
        if text:
            texts.append(text)
            styles.append(style)
            hrefs.append(href)
            has_text = has_text or not text.isspace()
        node = node.next
    if has_text:
        owners.append(at)
        edges.append(len(texts))
    ends[0] = len(owners)
    blocks.text.extend([squeezed(texts[a] if b - a == 1 else "".join(texts[a:b])) for a, b in pairwise(edges)])
    return boxes, blocks


def _marked(node: LexborNode, tag: str) -> str | None:
    """Run together with its neighbours, a power or a struck-out price would say something else."""
    parts = [part.tag for part in islice(node.traverse(include_text=True), 1, _MOST_MARKED_NODES + 2)]
    if len(parts) > _MOST_MARKED_NODES or (len(parts) > 2 and any(part not in _IN_A_MARK for part in parts)):
        return None
    text = node.text().strip()
    is_plain = not text or (tag == "sup" and ("a" in parts or text in _NOT_POWERS or text[0] == "["))
    return None if is_plain else _MARKS[tag].format(text)


def squeezed(text: str) -> str:
    """Collapses white space to single spaces. Most text has them already, and checking is quicker than splitting."""
    text = text.strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())
