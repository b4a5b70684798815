"""Writes a block's text, links and code as Markdown, in which the page's own characters stay characters."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import groupby
from operator import itemgetter, or_
from urllib.parse import quote, urljoin, urlsplit

from .blocks import CODE, LINE_BREAK, LINKED, Blocks, squeezed

_LINK_SCHEMES = ("http", "https", "mailto", "")
# Only marks that could open something: snake_case, "a < b" and "R&D" are left as they are.
_INLINE_MARKS = re.compile(r"[\\`*\[\]<&~_](?<!<(?=\s))(?<!&(?!#?\w{1,32};))(?<!~(?!~))(?<![^\W_]_(?=[^\W_]))")
_LINE_MARK = re.compile(r"\d{1,9}(?=[.)](?: |$))|(?=#{1,6}(?: |$)|>|[-+](?: |$)|[-=|: ]+$)")
# TeX that a script would have drawn. Dollar signs open it only before TeX's own signs, unlike prices.
_TEX = re.compile(
    r"(\\\((?:(?!\\[()])[^`])+\\\)|\\\[(?:(?!\\[][])[^`])+\\\]|\\begin\{\w+\*?\}(?:(?!\\begin\{)[^`])+?\\end\{\w+\*?\}|"
    r"\$\$(?=[^$]*[\\^_])[^$`]+\$\$|\$(?=[^$]*[\\^_])[^\s$`](?:[^$`]*[^\s$`])?\$(?!\d))"
)
_PLAIN_ADDRESS = re.compile(r"https?://[\w%/:?#@!$&'*+,;=~.-]+", re.A)
_PLAIN_PATH = re.compile(r"(?:/[\w%:@!$&'*+,=~-][\w%:@!$&'*+,=~.-]*)+/?(?:#[\w-]+)?", re.A)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\ufeff\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_BLANK_LINES = re.compile(r"\n\n\n+")
_MOST_ADDRESS_CHARS = 2048  # one address may be written out again for each of many links
_PERMALINK_SIGNS = ("¶", "#", "§", "🔗", "")


def absolute(href: str, base: str) -> str:
    """Resolves a link against `base`. Gives "" for one that is broken or is not a place, such as javascript:."""
    if len(href) > _MOST_ADDRESS_CHARS:
        return ""
    if _PLAIN_ADDRESS.fullmatch(href):
        return href
    if _PLAIN_PATH.fullmatch(href) and (root := _root(base)):  # joining is slow, and most links are of this form
        return root[:-1] + href
    return _joined(href, base)


@lru_cache(maxsize=16)
def _root(base: str) -> str:
    return _joined("/", base)


def _joined(href: str, base: str) -> str:
    try:
        address = urljoin(base, href.strip())
        return quote(address, safe="%/:?#@!$&'*+,;=~[]") if urlsplit(address).scheme in _LINK_SCHEMES else ""
    except ValueError:
        return ""


def fence_for(code: str, least: int) -> str:
    return "`" * max(least, max(map(len, re.findall("`+", code)), default=0) + 1)


def code_text(blocks: Blocks, at: int) -> str:
    return _CONTROLS.sub("", "".join(blocks.pieces.text[blocks.edges[at] : blocks.edges[at + 1]])).strip("\n").rstrip()


def inline_text(blocks: Blocks, at: int, base: str, *, keeps_lines: bool = False) -> str:
    """Renders inline text, with a new line at each <br>, and with `keeps_lines` wherever its source has one."""
    pieces, own = blocks.pieces, slice(blocks.edges[at], blocks.edges[at + 1])
    styles = [style | LINE_BREAK for style in pieces.style[own]] if keeps_lines else pieces.style[own]
    used = reduce(or_, styles)
    if not used & (LINKED | CODE | LINE_BREAK) and blocks.text[at].isprintable():
        return _as_plain_line(_escaped(blocks.text[at]))
    parts: list[str] = []
    for href, linked in groupby(zip(pieces.text[own], styles, pieces.href[own], strict=True), itemgetter(2)):
        if used & CODE:
            text = "".join([_written(run, code) for code, run in groupby(linked, lambda piece: piece[1] & CODE > 0)])
        else:
            text = _written(linked, False)
        if href and href.startswith("#") and text.strip() in _PERMALINK_SIGNS:
            text = " " if text.isspace() else ""
        elif href and text.strip() and (address := absolute(href, base)):
            text = _wrapped(text, "[", f"]({address})")
            if parts and parts[-1].endswith("!"):  # or the link would become a picture
                parts[-1] = parts[-1][:-1] + "\\!"
        if text:
            parts.append(text)
    if "\n" not in (whole := "".join(parts)):
        return _as_plain_line(squeezed(whole))
    lines = "\n".join([_as_plain_line(squeezed(line)) for line in whole.split("\n")])
    return _BLANK_LINES.sub("\n\n", lines).strip()


def _written(run: Iterable[tuple[str, int, str | None]], code: bool) -> str:
    words = "".join([text if style & LINE_BREAK else text.replace("\n", " ") for text, style, _ in run])
    if not words.isprintable():
        words = _CONTROLS.sub("", words)
    return "\n".join(map(_code_span, words.split("\n"))) if code else _escaped(words)


def _escaped(words: str) -> str:
    if ("\\" in words or "$" in words) and len(parts := _TEX.split(words)) > 1:
        runs = groupby([(at % 2, part) for at, part in enumerate(parts) if part], itemgetter(0))
        return "".join(
            (_code_span if is_tex else _marks_escaped)("".join(text for _, text in run)) for is_tex, run in runs
        )
    return _marks_escaped(words)


def _marks_escaped(words: str) -> str:
    return _INLINE_MARKS.sub(lambda mark: "\\" + mark[0], words)


def _as_plain_line(line: str) -> str:
    mark = _LINE_MARK.match(line)
    return f"{mark[0]}\\{line[mark.end() :]}" if mark else line


def _code_span(code: str) -> str:
    if not code.strip():
        return code
    fence, gap = fence_for(code, 1), " " if "`" in code else ""
    return _wrapped(code, fence + gap, gap + fence)


def _wrapped(text: str, opening: str, closing: str) -> str:
    """Spaces at either end stay outside the marks."""
    return f"{' ' * text[0].isspace()}{opening}{squeezed(text)}{closing}{' ' * text[-1].isspace()}"
