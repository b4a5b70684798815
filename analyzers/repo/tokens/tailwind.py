"""The literal parts of a Tailwind 3 configuration."""

import re
from collections.abc import Iterator

from ....briefs.models.repo import Place
from .declaration import STRING, Declaration
from .tailwind_defaults import version_3_defaults

MAX_DEPTH = 12
_TOKEN = re.compile(rf"//.*|/\*(?s:.*?)(?:\*/|\Z)|{STRING}|`[^`]*`|\.\.\.|[\w$]+(?:\.[\w$]+)*|\S")
_KINDS = {
    "colors": "color", "fontFamily": "font", "fontSize": "font_size", "spacing": "spacing", "borderRadius": "radius",
    "screens": "breakpoint",
}  # fmt: skip
Leaf = tuple[tuple[str, ...], str, int]


def _leaves(text: str) -> Iterator[Leaf]:
    """Each string or bare name that is a whole value, or first in a list: its keys, itself and its line."""
    tokens = [token for token in _TOKEN.finditer(text) if not token[0].startswith(("//", "/*"))]
    words = ["", "", "", *(token[0] for token in tokens), ""]
    keys: list[str] = []
    line, counted = 1, 0
    for at, token in enumerate(tokens, 3):
        word, before = words[at], at - 1 - (words[at - 1] == "[")
        key = words[before - 1].strip("'\"") if words[before] in (":", "=") else ""
        if word in "{(":
            keys.append(key if word == "{" else "(")
        elif word in "})":
            del keys[-1:]
        elif key and word != "[" and words[at + 1] in (",", "}", "]", ";", "const") and len(keys) < MAX_DEPTH:
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            yield (*filter(None, keys), key), word, line


def in_tailwind_config(path: str, text: str) -> Iterator[Declaration]:
    leaves = list(_leaves(text))
    passed_by_name = set(re.findall(r"[{,]\s*(\w+)\s*(?=[,}])", text))
    constants: dict[str, list[Leaf]] = {}
    replaced: set[str] = set()
    for keys, word, line in leaves:
        for depth in range(1, len(keys) + 1) if _is_literal(word) else ():
            constants.setdefault(".".join(keys[:depth]), []).append((keys[depth:], word, line))
    for keys, word, line in leaves:
        if "theme" in keys:
            replaced.update(keys[keys.index("theme") + 1 :][:1])
            keys = tuple(key for key in keys[keys.index("theme") + 1 :] if key != "extend")
        elif keys[0] not in passed_by_name:
            continue
        group = next(iter(keys), "")
        if group not in _KINDS or "(" in keys or (group == "fontSize" and len(keys) > 2):
            continue
        for inner, value, at in constants.get(word, [((), word, line)]):
            if _is_literal(value):
                yield Declaration(".".join(keys + inner), value[1:-1], Place(path, at), kind=_KINDS[group])
    if not re.search(r"\bpresets\s*:", text):  # a preset may replace any of them
        yield from version_3_defaults(path, replaced)


def _is_literal(word: str) -> bool:
    return word[0] in "'\"`" and "${" not in word
