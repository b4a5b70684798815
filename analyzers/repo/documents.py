"""Parses a repository's JSON, TOML, YAML and XML within bounds, and finds the line on which something is written."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .tree import Tree, is_docs, is_example, is_generated, is_test, is_vendored

MAX_MANIFEST_CHARS = 500_000
MAX_LINE_CHARS = 500  # patterns see no more of a line, so none can take long
_MAX_YAML_DEPTH = 100  # libyaml's composer recurses without a check
# tomllib takes quadratic time over the parts of one key.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')[ \t]*+){100}""")


def is_product(path: str) -> bool:
    return not (is_vendored(path) or is_example(path) or is_test(path) or is_docs(path) or is_generated(path))


def parse(text: str, syntax: str) -> Any:
    """A mapping, or for XML the root element. Raises ValueError if the text is malformed or too large."""
    if len(text) > MAX_MANIFEST_CHARS:
        raise ValueError("too large")
    if syntax == "toml" and _ENDLESS_KEY.search(text):
        raise ValueError("too deep")
    if syntax == "xml":
        return _xml(text)
    try:
        data = {"json": json.loads, "toml": tomllib.loads, "yaml": _yaml}[syntax](text)
    except RecursionError as error:
        raise ValueError("too deep") from error
    if not isinstance(data, dict):
        raise ValueError("not a mapping")
    return data


def json_in(tree: Tree, path: str) -> dict[str, Any]:
    """A JSON manifest's fields, or none if it is malformed, which `read_stack` reports."""
    with suppress(ValueError):
        return parse(tree.text(path), "json")
    return {}


def pass_over(tree: Tree, path: str) -> None:
    """Records that a file could not be parsed, unless a deeper cause is known."""
    tree.unread.setdefault(path, "past a limit" if tree.sizes[path] > MAX_MANIFEST_CHARS else "malformed")


def _yaml(text: str) -> Any:
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # strings, lists and mappings only; no merging
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_YAML_DEPTH:
                raise ValueError("too deep")
        return yaml.load(text, loader)
    except yaml.YAMLError as error:
        raise ValueError("not YAML") from error


def _xml(text: str) -> Any:
    from xml.etree import ElementTree

    if "<!ENTITY" in text:
        raise ValueError("declares entities")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise ValueError("not XML") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def values_at(data: Any, keys: str) -> Iterator[Any]:
    """What stands at a path such as `target/*/dependencies`."""
    key, _, rest = keys.partition("/")
    if isinstance(data, dict):
        for value in data.values() if key == "*" else [data[key]] if key in data else []:
            yield from values_at(value, rest) if rest else [value]


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def line_of(text: str, name: str, after: str = "") -> int:
    """Where a key or list item is first written, past the heading `after`."""
    heading = re.search(rf"""(?<![\w-]){re.escape(after)}["']?(?: *[:=]|[\].])""", text) if after else None
    offset = heading.start() if heading else 0
    # A JSON key first, since a script's name may also stand in the body of another.
    for key in (f'"{name}":', f'"{name}" :'):
        if (start := text.find(key, offset)) >= 0:
            return line_at(text, start)
    for start in (offset, 0):
        while (start := text.find(name, start)) >= 0:
            end = start + len(name)
            if text[start - 1 : start] in "\"'\n\t >." and text[end : end + 1] in "\"'\n :=<>~![].;(":
                return line_at(text, start)
            start = end + 1
    return 1


def short_lines(text: str) -> Iterator[tuple[int, str]]:
    """A text's lines with their numbers, each cut to a limit, and without the empty ones."""
    return ((number, line[:MAX_LINE_CHARS]) for number, line in enumerate(text.split("\n"), 1) if line)
