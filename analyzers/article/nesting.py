"""Keeps parsing linear: HTML's tree builder looks through every open element for most tags that it meets."""

import re
from collections import Counter

import numpy as np
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

_MOST_DEPTH = 512  # where Chromium stops nesting
_MOST_MEANINGFUL_DEPTH = _MOST_DEPTH + 32  # under a pile of unclosed <div>s, a list is still a list
_MEANINGFUL = re.compile("h[1-6]|[uod]l|li|d[dt]|pre|table|blockquote")
_MOST_OPEN_FORMATTING = 16  # the parser copies each unclosed one into every later paragraph
_FEW_LOOKS = 200_000_000  # the parser makes these in a fraction of a second
_MARKUP = re.compile(
    r"<(?:!--.*?(?:-->|\Z)|(script|style|textarea)\b[^<]*+(?:<(?!/\1)[^<]*+)*+(?:</\1|\Z)"
    r"|(/?)([a-z][^\s/<>]*)[^<>]*>?)",
    re.I | re.S,
)
_NEVER_NESTED = "area base br col embed hr img input link meta source track wbr a p td th tr tbody thead option"
_UNCOUNTED = frozenset(_NEVER_NESTED.split())
_SHAPES = ("path", "circle", "ellipse", "line", "polygon", "polyline", "rect", "stop", "use")
_CLOSED_BY = {"li": ("li",), "dd": ("dd", "dt"), "dt": ("dd", "dt")}
_FORMATTING = frozenset(["b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u"])
_FORMATTING_TAG = re.compile(rf"<(?:{'|'.join(sorted(_FORMATTING))})[\s/]".encode(), re.I)  # bare ones do not pile up
_LOWER_CASE = 0x20
_FORMATTING_STARTS = np.zeros((256, 256), bool)  # by a tag's first two bytes
for _start in (f"{name}{gap}" for name in _FORMATTING for gap in " \t\n\r\f\v/"):
    _FORMATTING_STARTS[ord(_start[0]), ord(_start[1]) | _LOWER_CASE] = True
_FEW_COPIES = 2_000_000
# The parser compares each attribute with those before it, and copies them all with an unclosed link.
_LONGEST_TAG_CHARS, _MOST_ATTRIBUTES = 4096, 1000
_LONG_COPIED_TAG = re.compile(rf"<(?:a|{'|'.join(sorted(_FORMATTING))})\s[^<>]{{{_LONGEST_TAG_CHARS}}}".encode(), re.I)


def parsed(html: str) -> LexborHTMLParser:
    """Parses HTML without the events of a live page, for which each <option> looks through all the others."""
    return LexborHTMLParser(_limited(html), options=LexborDocumentOptions.WO_EVENTS)


def _limited(html: str) -> bytes:
    """As UTF-8 for the parser, less the tags that nest too deeply. Their text stays."""
    html = html.removeprefix("\ufeff")
    encoded = html.encode(errors="ignore")
    return encoded if _is_harmless(encoded) else _flattened(html).encode(errors="ignore")


def _is_harmless(html: bytes) -> bool:
    """Whether it would parse quickly even if no element were ever closed."""
    raw = np.frombuffer(html, np.uint8)
    starts = np.flatnonzero(raw[:-2] == ord("<"))
    tags = len(starts)
    if tags**2 > _FEW_LOOKS and tags * np.count_nonzero(raw[starts + 1] != ord("/")) > _FEW_LOOKS:
        return False
    ends = np.append(starts, len(html))[1:]
    for at in np.flatnonzero(ends - starts > _LONGEST_TAG_CHARS):
        if _LONG_COPIED_TAG.match(html, starts[at]) or _is_crowded(html[starts[at] : ends[at]].partition(b">")[0]):
            return False
    if tags**2 <= _FEW_COPIES:
        return True
    might_format = int(_FORMATTING_STARTS[raw[starts + 1] | _LOWER_CASE, raw[starts + 2] | _LOWER_CASE].sum())
    return tags * might_format <= _FEW_COPIES or tags * len(_FORMATTING_TAG.findall(html)) <= _FEW_COPIES


def _is_crowded(tag: bytes) -> bool:
    return tag.count(b"=") > _MOST_ATTRIBUTES


def _flattened(html: str) -> str:
    stack: list[str] = []
    opened: Counter[str] = Counter()

    def limited(match: re.Match[str]) -> str:
        name = (match[3] or "").lower()
        if not name:
            return match[0]
        if len(tag := match[0]) > _LONGEST_TAG_CHARS and (
            name == "a" or name in _FORMATTING or _is_crowded(tag.encode(errors="ignore"))
        ):
            tag = f"<{match[2]}{name}>"
        in_drawing = "svg" in opened and opened["svg"]  # there a link nests, and a shape can close itself
        if (name in _UNCOUNTED and not (in_drawing and name == "a")) or (
            in_drawing and name in _SHAPES and tag.endswith("/>")
        ):
            return tag
        if match[2]:
            if name in _FORMATTING:
                opened[name] = max(0, opened[name] - 1)
            elif opened[name]:
                closed = [stack.pop()]
                while closed[-1] != name:
                    closed.append(stack.pop())
                opened.subtract(closed)
                return "".join(f"</{inner}>" for inner in closed)  # so that the parser agrees on what is open
        elif name in _FORMATTING:
            if opened[name] >= _MOST_OPEN_FORMATTING:
                return ""
            opened[name] += 1
        elif stack and stack[-1] in _CLOSED_BY.get(name, ()):
            opened[stack[-1]] -= 1
            opened[name] += 1
            stack[-1] = name
        elif len(stack) >= (_MOST_MEANINGFUL_DEPTH if _MEANINGFUL.fullmatch(name) else _MOST_DEPTH):
            return "" if name == "span" else "<br>"
        else:
            stack.append(name)
            opened[name] += 1
        return tag

    return _MARKUP.sub(limited, html)


def replace_by(tree: LexborHTMLParser, node: LexborNode, tag: str, content: str | LexborNode) -> None:
    """Puts a new element, which holds a text or a copy of a node, in the node's place."""
    element = tree.create_node(tag)
    element.insert_child(content)
    node.replace_with(element)
