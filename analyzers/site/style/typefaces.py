"""From a `font-family` stack to the typeface that it means, and what is known of that."""

import re
from functools import lru_cache

from ....briefs.font_words import class_words
from ....briefs.models.font import FaceClass
from ... import css
from ...fonts.catalogue import Typeface, class_in_name, is_icons, known_typeface, substitute_for
from .facts import StyleFacts

_GENERIC = {"system-ui", "sans-serif", "serif", "monospace", "cursive", "fantasy", "ui-monospace", "ui-serif"}
_SYSTEM_UI = {"-apple-system", "blinkmacsystemfont", "ui-sans-serif", "-system-ui", "system", "-apple-system-body"}
# Next.js gives __Inter_a1b2c3 and "Inter Fallback"; Astro gives Inter-0123456789abcdef.
_MANGLING = re.compile(r"^_+|[ _-]+fallback.*|[_-](?=[a-f]*\d)[0-9a-f]{6,}$", re.IGNORECASE)
_VARIABLE = re.compile(r"(?:[ _-](?i:variable|var|vf)|(?<=[a-z])(?:Variable|Var|VF))$")
_MAX_NAME_LETTERS = 64


@lru_cache(maxsize=1024)
def stack_of(font_family: str) -> tuple[str, ...]:
    names = (name.strip("\"'")[:_MAX_NAME_LETTERS] for name in css.split(font_family))
    return tuple(filter(None, names)) or ("serif",)


@lru_cache(maxsize=1024)
def is_icon_stack(font_family: str) -> bool:
    return all(is_icons(name) or name in _GENERIC for name in stack_of(font_family)) and is_icons(
        stack_of(font_family)[0]
    )


def meant_name(font_family: str, facts: StyleFacts) -> str:
    """Names the declared family: the first of the stack that the page sent for, else the first.

    CSS matches family names in any letter case, so one that was sent for is spelt as its `@font-face` has it.
    """
    names = [name for name in stack_of(font_family) if not is_icons(name)] or ["serif"]
    asked = {name.lower(): name for name in sorted(facts.web_fonts, key=facts.web_fonts.__getitem__)}
    for name in names:
        if name.lower() in asked:
            return asked[name.lower()]
        if name.lower() in _SYSTEM_UI or name in _GENERIC:
            break
    return names[0]


def typeface_of(font_family: str, facts: StyleFacts) -> Typeface:
    declared = meant_name(font_family, facts)
    name = "system-ui" if declared.lower() in _SYSTEM_UI else _unmangled(declared)
    if known := known_typeface(name):
        return known
    # A site may call its font file anything, but the file knows its own name.
    is_shipped = declared in facts.font_hosts and facts.web_fonts.get(declared)
    if is_shipped and (known := known_typeface(_unmangled(facts.rendered.get(font_family, "")))):
        return known
    if (font := facts.drawn.get(font_family)) and font.face_class:
        closest = font.family or next(iter(font.runners_up), substitute_for(font.face_class))
        return Typeface(name, font.face_class, "unknown", class_words(font), closest)
    face_class = _guessed_class(name, stack_of(font_family))
    return Typeface(name, face_class, "unknown", substitute=substitute_for(face_class))


def is_unknown_web_font(font_family: str, facts: StyleFacts) -> bool:
    is_loaded = facts.web_fonts.get(meant_name(font_family, facts), False)
    return is_loaded and typeface_of(font_family, facts).licence == "unknown"


def _guessed_class(name: str, stack: tuple[str, ...]) -> FaceClass:
    fallback = next(filter(None, map(known_typeface, reversed(stack))), None)
    return class_in_name(name) or (fallback.face_class if fallback else "sans")


def rendered_name(font_family: str, facts: StyleFacts) -> str | None:
    """Names the family drawn. A variable font's file is named after its first cut, such as "Montserrat Thin"."""
    name = facts.rendered.get(font_family)
    return name and (known.family if (known := known_typeface(_unmangled(name))) else name[:_MAX_NAME_LETTERS])


def _unmangled(name: str) -> str:
    plain = _MANGLING.sub("", re.sub(r"_[0-9a-f]{6}$", "", name))
    return _VARIABLE.sub("", plain.replace("_", " ").strip()) or name
