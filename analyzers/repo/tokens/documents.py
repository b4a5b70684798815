"""Tokens kept as data: DTCG and its forerunners, DESIGN.md and shadcn themes."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ....briefs.models.repo import Place
from ..documents import parse
from .declaration import STRING, Declaration

MAX_DEPTH = 10
MAX_NODES = 20_000  # YAML's aliases can repeat a node without end
_KINDS = {"color": "color", "fontFamily": "font", "fontFamilies": "font", "fontSize": "font_size"}
# Editors allow comments and trailing commas in JSON, so people write them.
_COMMENT = re.compile(rf"({STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_TRAILING_COMMA = re.compile(rf"({STRING})|,(?=\s*+[}}\]])")
_BARE_HEX = re.compile(r"(?m)(?<=: )(#[0-9a-fA-F]{3,8})(?=\s|$)")  # which YAML would take for a comment
_MAY_BE_BARE = re.compile(r"(?i)(?:tokens?|colou?rs|palette)\.json$")
_FUNCTIONS = ("lab", "lch", "oklab", "oklch")


def _css(value: Any) -> str:
    match value:
        case {"$ref": str(pointer)}:
            return "{" + pointer.removeprefix("#/").removesuffix("/$value").replace("/", ".") + "}"
        case {"colorSpace": str(space), "components": [first, second, third]}:
            unit = "%" if space in ("hsl", "hwb") else ""
            parts = f"{first} {second}{unit} {third}{unit} / {value.get('alpha', 1)}"
            if space == "srgb" and all(isinstance(part, int | float) for part in (first, second, third)):
                return f"rgb({first * 100}% {second * 100}% {third * 100}% / {value.get('alpha', 1)})"
            return f"{space}({parts})" if unit or space in _FUNCTIONS else f"color({space} {parts})"
        case {"value": int(number) | float(number), "unit": str(unit)}:
            return f"{number}{unit}"
        case [str(first), *_] | {"hex": str(first)}:
            return first
    return str(value) if isinstance(value, str | int | float) else ""


def _nodes(node: Any, keys: tuple[str, ...], kind: str, is_bare: bool) -> Iterator[tuple[str, str, str]]:
    """Name, value and kind. Bare tokens are plain values with no wrapper."""
    yield "", "", ""  # counts towards the limit
    if not isinstance(node, dict):
        if is_bare:
            yield ".".join(keys), _css(node), _KINDS.get(keys[-1], "") if keys else ""
        return
    kind = _KINDS.get(str(node.get("$type", node.get("type"))), kind)
    value = node.get("$value", node.get("value", node if "$ref" in node else None))
    if isinstance(value, dict) and value.keys() & {"fontFamily", "fontSize"}:
        for part in ("fontFamily", "fontSize"):
            yield ".".join((*keys, part)), _css(value.get(part)), _KINDS[part]
    elif value is not None:
        yield ".".join(keys), _css(value), kind
    elif len(keys) < MAX_DEPTH:
        for key, child in node.items():
            if key == "$root" or not str(key).startswith("$"):
                yield from _nodes(child, (*keys, str(key)), kind, is_bare)


def _declarations(path: str, document: Any, *, is_bare: bool) -> Iterator[Declaration]:
    for name, value, kind in islice(_nodes(document, (), "", is_bare), MAX_NODES):
        if name and value:
            # A group for one scheme, but not a last word such as `primary.dark`, which is a shade.
            scheme = re.search(r"(?i)(?:^|(?<=\.))(dark|light)\.|-(dark)(?=\.)", name)
            if scheme:
                name = name[: scheme.start()] + name[scheme.end() :]
            yield Declaration(_whole(name), value, Place(path), bool(scheme and "dark" in scheme[0].lower()), kind=kind)


def _whole(name: str) -> str:
    """JSON can spell half of a surrogate pair, which no file can hold."""
    return name.encode(errors="replace").decode()


def in_json(path: str, text: str) -> Iterator[Declaration]:
    """Reads the tokens in a JSON file. Raises ValueError for a malformed one."""
    if not text.strip():
        return
    try:
        document = json.loads(text)
    except ValueError:
        document = json.loads(_TRAILING_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)))
    match document:
        case {"cssVars": dict(schemes)}:
            for scheme, variables in schemes.items():
                for name, value in variables.items() if isinstance(variables, dict) else ():
                    yield Declaration(
                        f"--{_whole(name).removeprefix('--')}", _css(value), Place(path), scheme == "dark"
                    )
        case _:
            is_bare = bool(_MAY_BE_BARE.search(path)) and not re.search(r'"\$?value"', text)
            yield from _declarations(path, document, is_bare=is_bare)


def in_design_md(path: str, text: str) -> Iterator[Declaration]:
    """Reads the tokens in a DESIGN.md. Raises ValueError for a malformed one."""
    if front := re.match(r"\s*+---[ \t]*\n(.*?)\n---", text, re.S):
        document = parse(_BARE_HEX.sub(r'"\1"', front[1].expandtabs(2)), "yaml")
        groups = {key: group for key, group in document.items() if isinstance(group, dict) and key != "components"}
        yield from _declarations(path, groups, is_bare=True)
