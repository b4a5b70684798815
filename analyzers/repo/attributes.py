"""The linguist attributes that a repository's .gitattributes files give to its paths."""

import re
from collections import defaultdict

from .tree import Tree, folders_above

Attributes = dict[str, str | None]
"""By name, less `linguist-`. "true", "false" or a value."""

_LINE = re.compile(r'^[ \t]*(?:"([^"\n]+)"|([^#\s]\S*))[ \t]+(.*linguist-.*)$', re.MULTILINE)
_SETTING = re.compile(r"([-!]?)linguist-(\w+)(?:=(\S+))?")
_GLOB_PART = re.compile(r"(?<![^/])\*\*/|(?<=/)\*\*$|\*+|\?|\[\[:space:\]\]|\[[!^]?[\w-]+\]|\\?.")
_MAX_STARS = 4  # each more multiplies the time that a name which nearly matches can take
_MAX_RULES = 500  # in one file


class AttributeRules:
    def __init__(self, tree: Tree) -> None:
        self._by_folder: dict[str, list[tuple[re.Pattern[str], bool, Attributes]]] = defaultdict(list)
        for path in tree.by_name.get(".gitattributes", []):
            for quoted, bare, settings in _LINE.findall(tree.text(path))[:_MAX_RULES]:
                glob = quoted or bare
                if pattern := _pattern(glob.removeprefix("/")):
                    self._by_folder[path[: -len(".gitattributes")]].append((pattern, "/" in glob, _read(settings)))

    def of(self, path: str) -> Attributes:
        """The git attributes of a path. Later lines and deeper files win."""
        found: Attributes = {}
        for folder in reversed(folders_above(path)) if self._by_folder else ():
            for pattern, is_anchored, attributes in self._by_folder.get(folder, ()):
                if pattern.fullmatch(path[len(folder) :] if is_anchored else path.rpartition("/")[2]):
                    found |= attributes
        return found


def _read(settings: str) -> Attributes:
    return {
        name: {"-": "false", "!": None, "": value or "true"}[sign] for sign, name, value in _SETTING.findall(settings)
    }


def _pattern(glob: str) -> re.Pattern[str] | None:
    parts = _GLOB_PART.findall(glob)
    if sum(part.startswith("*") for part in parts) > _MAX_STARS:
        return None
    known = {"**/": "(?:.*/)?", "?": "[^/]", "[[:space:]]": r"\s"}
    pieces = []
    for at, part in enumerate(parts, start=1):
        if part in known:
            pieces.append(known[part])
        elif part.startswith("*"):
            pieces.append(".*" if at == len(parts) and glob.endswith("/**") else "[^/]*")
        else:
            is_a_set = part.startswith("[") and len(part) > 1
            pieces.append(part.replace("[!", "[^") if is_a_set else re.escape(part[-1]))
    try:
        return re.compile("".join(pieces), re.DOTALL)
    except re.error:  # a range that runs backwards
        return None
