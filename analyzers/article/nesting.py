"""Keeps parsing linear: HTML's tree builder looks through every open element for most tags that it meets."""

import re
from collections import Counter

import numpy as np

_MOST_DEPTH = 512  # where Chromium stops nesting
_MOST_OPEN_FORMATTING = 16  # the parser copies each unclosed one into every later paragraph
_FEW_LOOKS = 200_000_000  # the parser makes these in a fraction of a second
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/<>]*)[^<>]*>?", re.I | re.S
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


def limit_nesting(html: str) -> bytes:
    """As UTF-8 for the parser, less the tags that nest too deeply. Their text stays."""
    html = html.removeprefix("\ufeff")
    encoded = html.encode(errors="ignore")
    return encoded if _is_harmless(encoded) else _flattened(html).encode(errors="ignore")


def _is_harmless(html: bytes) -> bool:
    """Whether it would parse quickly even if no element were ever closed."""
    raw = np.frombuffer(html, np.uint8)
    starts = np.flatnonzero(raw[:-2] == ord("<"))
    tags, first = len(starts), raw[starts + 1]
    if tags * np.count_nonzero(first != ord("/")) > _FEW_LOOKS:
        return False
    might_format = int(_FORMATTING_STARTS[first | _LOWER_CASE, raw[starts + 2] | _LOWER_CASE].sum())
    return tags * might_format <= _FEW_COPIES or tags * len(_FORMATTING_TAG.findall(html)) <= _FEW_COPIES


def _flattened(html: str) -> str:
    stack: list[str] = []
    opened: Counter[str] = Counter()

    def limited(match: re.Match[str]) -> str:
        name = (match[3] or "").lower()
        if not name or name in _UNCOUNTED or (name in _SHAPES and match[0].endswith("/>")):
            return match[0]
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
        elif len(stack) >= _MOST_DEPTH:
            return "<br>"
        else:
            stack.append(name)
            opened[name] += 1
        return match[0]

    return _MARKUP.sub(limited, html)
