"""The fonts that a Next.js project loads in code."""

import re
from collections.abc import Iterator

from ....briefs.models.repo import Place
from ..documents import line_at
from .declaration import Declaration

_IMPORT = re.compile(
    r"""import\s++(?:\{(?P<names>[^{}]{0,2000})\}|(?P<default>\w++))\s*+from\s*+["']"""
    r"""(?:@?next/font/(?:google|local)|(?P<geist>geist/font(?:/\w+)?))["']"""
)
_CALL = re.compile(r"\b(?:const|let|var)\s++(\w++)\s*+=\s*+(\w++)\(([^()]{0,3000}+)\)")
_VARIABLE = re.compile(r"""\bvariable\s*:\s*["'`](--[\w-]+)""")
# A font file is named for its family, and then for its weight or its axes.
_FILE_FAMILY = re.compile(r"""["'`/]([A-Za-z]\w{1,60}?)(?:VF|Variable)?(?:[-.\[][^/"'`]{0,60})?\.(?:woff2?|[ot]tf)\b""")
_GEIST = {"GeistSans": ("--font-geist-sans", "Geist"), "GeistMono": ("--font-geist-mono", "Geist Mono")}


def in_next_module(path: str, text: str) -> Iterator[Declaration]:
    families: dict[str, str | None] = {}  # by the name that the module calls it; a local font's is not known yet
    for imported in _IMPORT.finditer(text):
        if imported["default"]:
            families[imported["default"]] = None
        for name, alias in re.findall(r"(\w+)(?:\s+as\s+(\w+))?", imported["names"] or ""):
            if not imported["geist"]:
                families[alias or name] = name.replace("_", " ")
            elif name in _GEIST:
                yield Declaration(*_GEIST[name], Place(path, line_at(text, imported.start())), kind="font")
    for call in _CALL.finditer(text):
        constant, function, options = call.groups()
        if function in families and (family := families[function] or _named_by_file(options)):
            name = variable[1] if (variable := _VARIABLE.search(options)) else constant
            yield Declaration(name, family, Place(path, line_at(text, call.start())), kind="font")


def _named_by_file(options: str) -> str | None:
    found = _FILE_FAMILY.search(options)
    return found and re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", found[1])
