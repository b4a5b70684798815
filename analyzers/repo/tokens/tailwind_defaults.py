"""The scales that Tailwind gives a project which does not replace them."""

import re
from collections.abc import Iterator

from ....briefs.models.repo import Place
from ..documents import line_at
from .declaration import Declaration

# In rem, as Tailwind's documentation gives them.
_TEXT = {
    "xs": 0.75, "sm": 0.875, "base": 1, "lg": 1.125, "xl": 1.25, "2xl": 1.5, "3xl": 1.875, "4xl": 2.25, "5xl": 3,
    "6xl": 3.75, "7xl": 4.5, "8xl": 6, "9xl": 8,
}  # fmt: skip
_RADII = {"md": 0.375, "lg": 0.5, "xl": 0.75, "2xl": 1, "3xl": 1.5}
_SCREENS = {"sm": 40, "md": 48, "lg": 64, "xl": 80, "2xl": 96}
_STEPS = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 28, 32, 36, 40, 48)
_SPACING = 0.25
_PILL = 9999 / 16
_VERSION_3 = {
    "fontSize": ("font_size", _TEXT),
    "borderRadius": ("radius", {"sm": 0.125, "DEFAULT": 0.25, **_RADII, "full": _PILL}),
    "screens": ("breakpoint", _SCREENS),
    "spacing": ("spacing", {f"{step:g}": step * _SPACING for step in _STEPS}),
}
_VERSION_4 = {
    "--text": ("font_size", _TEXT),
    "--radius": ("radius", {"xs": 0.125, "sm": 0.25, **_RADII, "4xl": 2}),
    "--breakpoint": ("breakpoint", _SCREENS),
}
_IMPORT = re.compile(r"""@import\s+["']tailwindcss(?:/theme(?:\.css)?)?["']""")
_CLEARED = re.compile(r"(--[a-z]*)-?\*\s*:\s*initial")


def version_3_defaults(path: str, replaced: set[str]) -> Iterator[Declaration]:
    for group, (kind, scale) in _VERSION_3.items():
        for step, rem in scale.items() if group not in replaced else ():
            yield _supplied(f"{group}.{step}", f"{rem}rem", Place(path), kind)


def version_4_defaults(path: str, sheet: str) -> Iterator[Declaration]:
    cleared = set(_CLEARED.findall(sheet))
    if not (imported := _IMPORT.search(sheet)) or "--" in cleared:
        return
    place = Place(path, line_at(sheet, imported.start()))
    for group, (kind, scale) in _VERSION_4.items():
        for step, rem in scale.items() if group not in cleared else ():
            yield _supplied(f"{group}-{step}", f"{rem}rem", place, kind)
    yield _supplied("rounded-full", f"{_PILL}rem", place, "radius")  # a utility, with no variable
    for step in _STEPS if "--spacing" not in cleared else ():
        yield _supplied(f"--spacing({step:g})", f"calc(var(--spacing, {_SPACING}rem) * {step})", place, "spacing")


def _supplied(name: str, value: str, place: Place, kind: str) -> Declaration:
    return Declaration(name, value, place, is_default=True, kind=kind, is_supplied=True)
