"""Variables in CSS, Sass and Less that hold for the whole page."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ....briefs.models.repo import Place
from ...css import split
from .declaration import ROOT_SIZE, STRING, Declaration
from .tailwind_defaults import version_4_defaults

MAX_DEPTH = 12
_COMMENT = re.compile(rf"({STRING}|url\([^)\n]{{0,500}}\))|/\*(?s:.*?)(?:\*/|\Z)|(?<!:)//.*")
_MARK = re.compile(rf"{STRING}|[#@$]\{{[^{{}}\n]*\}}|[{{}};]")
_VARIABLE = re.compile(r"(--[\w-]+|[$@][\w-]+)\s*:\s*(.+)", re.S)
_FLAG = re.compile(r"! ?(?:default|important|global)", re.I)
_NOT = re.compile(r":not\([^()]*\)")
_THEME = r"""(?:\.(?:theme-)?(?:light|dark)(?:-theme|-mode)?|\[[\w-]+[~*]?=["']?(?:light|dark|default)["']?\])"""
_WHOLE_PAGE = re.compile(rf"(?::root|html|body|:host|\*|&|::backdrop)?{_THEME}?(?: (?:body|&))?")
_WRAPPER = re.compile(
    r"@(?:theme|layer|supports|plugin|(?:variant|mixin|include) .*(?:dark|light|root|theme|var))|@variant dark"
    r"|@media\s*(?:(?:only )?screen(?: and)?\s*)?(?:\(\s*prefers-color-scheme[^)]*\))?$"
)
_DARK = re.compile(r"\bdark\b")
_USE_WITH = re.compile(r"@use\s+\S+(?:\s+as\s+\S+)?\s+with\s*\((.*)\)", re.S)


def _scope(heads: list[str]) -> list[bool]:
    """The schemes that a block sets for the whole page: False for light and True for dark."""
    schemes = [False]
    for head in heads:
        parts = [head] if head.startswith("@") else [_NOT.sub("", part).strip() for part in split(head)]
        parts = [re.sub(r":(?:where|is|global)\((.*)\)", r"\1", part) for part in parts]
        whole = [part for part in parts if _WRAPPER.match(part) or _WHOLE_PAGE.fullmatch(part)]
        if not whole:
            return []
        if schemes == [False]:
            schemes = sorted({bool(_DARK.search(part)) for part in whole})
    return schemes


def _entries(name: str, value: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    """A Sass map, flattened."""
    if not (value.startswith("(") and ":" in value and depth < MAX_DEPTH):
        yield name, value
        return
    for entry in split(value[1:-1]):
        key, _, inner = entry.partition(":")
        yield from _entries(name + "." + key.strip(" '\""), inner.strip(), depth + 1)


def in_sheet(path: str, text: str) -> Iterator[Declaration]:
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    if path.lower().endswith(".sass"):
        text = re.sub(r"(?m)^(\$.*)|^.+", lambda found: f"{found[1]};" if found[1] else "", text)
    heads: list[str] = []
    start, line, schemes = 0, 1, None
    for mark in _MARK.finditer(text + ";"):
        if len(mark[0]) > 1:
            continue
        raw, start = text[start : mark.start()], mark.end()
        statement = raw.strip()
        place = Place(path, line + raw.count("\n", 0, len(raw) - len(raw.lstrip())))
        line += raw.count("\n")
        if mark[0] == "{":
            heads.append(" ".join(statement[:500].lower().split()))
        elif used := _USE_WITH.match(statement):
            for found in filter(None, map(_VARIABLE.match, split(used[1]))):
                yield Declaration(found[1], found[2], place)
        elif (found := _VARIABLE.match(statement)) and len(heads) < MAX_DEPTH:
            if schemes is None:
                schemes = _scope(heads)
            if found[1].startswith("--") or not heads:
                for name, value in _entries(found[1], " ".join(_FLAG.sub("", found[2]).split())):
                    for is_dark in schemes:
                        yield Declaration(name, value, place, is_dark, "!default" in found[2])
        elif re.match(r"(?i)font-size\s*:", statement) and heads in (["html"], [":root"], ["@layer base", "html"]):
            yield Declaration(ROOT_SIZE, statement.partition(":")[2].strip(), place)
        elif heads and heads[-1].startswith("@plugin") and re.fullmatch(r"color-scheme:\W*dark\W*", statement):
            heads[-1], schemes = f"{heads[-1]} dark", None
        if mark[0] == "}" and heads:
            heads.pop()
        if mark[0] != ";":
            schemes = None
    yield from version_4_defaults(path, text)


def in_embedded_sheets(path: str, text: str) -> Iterator[Declaration]:
    """Reads the tokens in style elements and tagged templates, with the lines around them left blank."""
    parts = re.split(r"(<style\b[^<>]*>|</style>|`)", re.sub(r"(?i)</?style\b", lambda tag: tag[0].lower(), text))
    styles, is_inside = [], False
    for before, part in pairwise(["", *parts]):
        if is_a_start := before.startswith("<style") or before in ("</style>", "`"):
            is_inside = before.startswith("<style") or (before == "`" and not is_inside)
        styles.append(f";{part};" if is_a_start and is_inside else "\n" * part.count("\n"))
    return (found for found in in_sheet(path, "".join(styles)) if found.name.startswith("--"))
