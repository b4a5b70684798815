"""Lays the chosen blocks out as Markdown: headings, lists, quotations, tables and code."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from .blocks import CELLS, HEADINGS, Boxes, ParsedPage
from .inline import absolute, code_text, fence_for, inline_text

_MOST_INDENTS = 10
_MOST_SPAN = 20
_MOST_BASE_CHARS = 300  # it is written out again in every link
# A table whose cells hold more than this lays out a page, and is written as paragraphs.
_MOST_CELL_BLOCKS = 8
_MOST_CELL_CHARS = 1000
_LEAST_TABLE_SHARE = 0.25
_LISTS = ("ul", "ol")
_PLACING = frozenset(["li", "blockquote", "table", "caption", *_LISTS, *HEADINGS])
_KEEPS_LINES = re.compile(r"white-?space(?:-|: ?)(?:pre|break-spaces)")  # as a style, or as Tailwind's class
_LONGEST_PARAGRAPH_CHARS = 3000  # a longer block is a document whose lines an unread style sheet keeps
# Word saves a list as paragraphs that begin with a letter of a symbol font.
_WORD_LIST = re.compile(r"mso-list: ?l\d+ level(\d)|MsoList")
_WORD_MARKER = re.compile(r"(?:(\d{1,8})\\[.)]|[·•o§Øüv\uf000-\uf0ff]|\\-) ")
_LANGUAGE = re.compile(r"\b(?:language|lang|highlight-source|highlight)-([\w+#]{1,20})")


class _Place(NamedTuple):
    """What a box lies in: list items and quotations (outermost first), a heading and a table."""

    indents: tuple[int, ...] = ()
    heading: str = ""
    table: int = 0


def write_markdown(page: ParsedPage, chosen: Sequence[bool], url: str | None) -> str:
    base = (absolute(page.base, url or "") if 0 < len(page.base) <= _MOST_BASE_CHARS else "") or url or ""
    places, markers = _places(page.boxes, chosen)
    begun: set[int] = set()
    parts: list[str] = []
    last_list = None
    for indents, text in _paragraphs(page, chosen, places, base):
        if not indents:
            parts += ("\n\n", text) if parts else (text,)
            last_list = None
            continue
        first = rest = ""
        for box in indents:
            hanging = "> " if markers[box] == "> " else " " * len(markers[box])
            first += hanging if box in begun else markers[box]
            rest += hanging
        this_list = page.boxes.parent[indents[0]] if markers[indents[0]] != "> " else None
        if parts:
            next_item = this_list is not None and this_list == last_list and indents[-1] not in begun
            shared = rest[: sum(len(markers[box]) for box in indents if box in begun)]
            parts.append("\n" if next_item else f"\n{shared.rstrip()}\n")
        parts.append(first + text.replace("\n", "\n" + rest))
        begun.update(indents)
        last_list = this_list
    return "".join(parts)


def _places(boxes: Boxes, chosen: Sequence[bool]) -> tuple[list[_Place], dict[int, str]]:
    places = [_Place()]
    markers: dict[int, str] = {}
    numbers: dict[int, int] = {}
    last_items: dict[int, int] = {}
    reversed_sizes = Counter(
        at for at in (boxes.parent if "ol" in boxes.tag else ()) if "reversed" in boxes.attributes[at]
    )
    chosen_before = [0, *accumulate(chosen)]
    for tag, parent in zip(boxes.tag[1:], boxes.parent[1:], strict=True):
        place = places[parent]
        if tag in _PLACING and (place.table or chosen_before[boxes.end[parent]] > chosen_before[boxes.first[parent]]):
            at, (indents, heading, table) = len(places), place
            if tag in HEADINGS:
                heading = "#" * HEADINGS[tag] + " "
            elif tag in ("table", "caption"):
                table = at if tag == "table" else 0
            elif tag in _LISTS:  # editors put an inner list beside its item, not in it
                indents = places[last_items.get(parent, parent)].indents
            elif len(indents) < _MOST_INDENTS:
                indents, markers[at] = (*indents, at), "- " if tag == "li" else "> "
                if tag == "li":
                    last_items[parent] = at
                if tag == "li" and boxes.tag[parent] == "ol":
                    first = _number(boxes.attributes[parent], "start", reversed_sizes[parent] or 1)
                    number = _number(boxes.attributes[at], "value", numbers.get(parent, first))
                    markers[at], numbers[parent] = f"{number}. ", max(0, number + (-1 if reversed_sizes[parent] else 1))
            place = _Place(indents, heading, table)
        places.append(place)
    return places, markers


def _number(attributes: dict[str, str | None], name: str, default: int = 1) -> int:
    value = attributes.get(name) or ""
    return int(value) if value.isdecimal() and len(value) < 9 else default


def _paragraphs(
    page: ParsedPage, chosen: Sequence[bool], places: list[_Place], base: str
) -> Iterator[tuple[tuple[int, ...], str]]:
    boxes, blocks = page.boxes, page.blocks
    found = _data_tables(page, places) if "table" in boxes.tag else {}
    tables = {table: rows for table, rows in found.items() if _is_wanted(page, table, chosen)}
    written: set[int] = set()
    looks: dict[tuple[str | None, str | None], tuple[bool, int | None]] = {}
    for at, box in compress(enumerate(blocks.box), chosen):
        indents, heading, table = places[box]
        if table in tables:
            if table not in written:  # whole, because a table with holes in it misleads
                written.add(table)
                yield places[table].indents, _table(page, tables[table], base)
        elif boxes.tag[box] == "pre":
            code = code_text(blocks, at)
            fence = fence_for(code, 3)
            holders = (box, boxes.parent[box], boxes.parent[boxes.parent[box]])
            language = _LANGUAGE.search(" ".join((boxes.attributes[each].get("class") or "")[:200] for each in holders))
            yield indents, f"{fence}{language[1] if language else ''}\n{code}\n{fence}"
        else:
            look = (boxes.attributes[box].get("style"), boxes.attributes[box].get("class"))
            keeps_lines, word_level = looks.get(look) or looks.setdefault(look, _read_look(*look))
            keeps_lines = keeps_lines or len(blocks.text[at]) > _LONGEST_PARAGRAPH_CHARS
            if text := inline_text(blocks, at, base, keeps_lines=keeps_lines):
                yield indents, heading + " ".join(text.split()) if heading else _with_words_marker(text, word_level)


def _read_look(style: str | None, classes: str | None) -> tuple[bool, int | None]:
    """Whether a box keeps its source's lines, and its level if it is an item of one of Word's lists."""
    look = f"{style!s:.1000} {classes!s:.1000}"
    item = _WORD_LIST.search(look)
    return bool(_KEEPS_LINES.search(look)), item and int(item[1] or 1)


def _with_words_marker(text: str, level: int | None) -> str:
    if level is None or not (marker := _WORD_MARKER.match(text)):
        return text
    return f"{'   ' * (level - 1)}{f'{marker[1]}.' if marker[1] else '-'} {text[marker.end() :]}"


def _is_wanted(page: ParsedPage, table: int, chosen: Sequence[bool]) -> bool:
    own = slice(page.boxes.first[table], page.boxes.end[table])
    chars = list(map(len, page.blocks.text[own]))
    return sum(compress(chars, chosen[own])) >= _LEAST_TABLE_SHARE * sum(chars)


def _data_tables(page: ParsedPage, places: list[_Place]) -> dict[int, list[list[int]]]:
    """The rows of cells of each table that holds data."""
    boxes = page.boxes
    rows: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    layouts = {0}
    for at, tag in enumerate(boxes.tag):
        if tag in CELLS:
            rows[places[at].table][boxes.parent[at]].append(at)
            first, end = boxes.first[at], boxes.end[at]
            if end - first > _MOST_CELL_BLOCKS or sum(map(len, page.blocks.text[first:end])) > _MOST_CELL_CHARS:
                layouts.add(places[at].table)
        elif tag in ("table", "pre"):
            layouts.add(places[boxes.parent[at]].table)
    return {
        table: list(cells.values())
        for table, cells in rows.items()
        if table not in layouts and len(cells) > 1 and max(map(len, cells.values())) > 1
    }


def _table(page: ParsedPage, rows: list[list[int]], base: str) -> str:
    boxes = page.boxes
    lines: list[list[str]] = []
    covered_until: dict[int, int] = {}  # by column, the first row that a cell above no longer spans
    for at, row in enumerate(rows):
        line: list[str] = []
        for cell in row:
            while covered_until.get(len(line), 0) > at:
                line.append("")
            text = " ".join(
                "• " * (boxes.tag[page.blocks.box[block]] == "li") + inline_text(page.blocks, block, base)
                for block in range(boxes.first[cell], boxes.end[cell])
            )
            for column in range(max(1, min(_number(boxes.attributes[cell], "colspan"), _MOST_SPAN))):
                if len(line) < _MOST_SPAN:
                    covered_until[len(line)] = at + _number(boxes.attributes[cell], "rowspan")
                line.append("" if column else " ".join(text.split()).replace("|", "\\|"))
        if any(line):
            lines.append(line)
    if not lines:
        return ""
    width = max(map(len, lines))
    lines[:1] = [lines[0] + [""] * (width - len(lines[0])), ["---"] * width]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
