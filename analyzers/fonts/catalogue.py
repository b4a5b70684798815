"""What is known of a typeface from its name: its kind, its licence and an open stand-in."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from ...briefs.models.font import FaceClass

_NAME_CLASSES: dict[str, FaceClass] = {
    "mono|code|console|typewriter": "mono", "slab": "slab", "sans|grotes|gothic": "sans",
    "serif|antiqua|roman|garamond|mincho": "serif", "script|hand|brush": "script",
}  # fmt: skip
_ICONS = re.compile(
    r"(?<!lex)(?<!sil)icon|awesome|glyph|icomoon|fontello|material ?symbols|feather|themify|phosphor|lucide|entypo"
    r"|^slick$|^fa-|dingbat|wingdings|emoji|^katex_|^mjx",
    re.IGNORECASE,
)
_CUT = re.compile(
    r"(?:regular|(?:semi|demi|extra|ultra)?(?:bold|light)|medium|thin|black|book|italic|web(?:font)?|var|variable|pro|std|lt|mt|w\d\d|\d+(?:pt)?)$"
)


class Typeface(NamedTuple):
    family: str
    face_class: FaceClass
    licence: Literal["open", "system", "commercial", "unknown"]
    style_words: str | None = None
    substitute: str | None = None


def class_in_name(name: str) -> FaceClass | None:
    return next((kind for words, kind in _NAME_CLASSES.items() if re.search(words, name.lower())), None)


def substitute_for(face_class: FaceClass) -> str:
    return _table("typefaces")["substitutes"][face_class]


def is_icons(name: str) -> bool:
    return bool(_ICONS.search(name)) and _key(name) not in _known()


def known_typeface(name: str) -> Typeface | None:
    """Webfont kits name each cut: OpenSans-SemiboldItalic."""
    key = _key(name)
    while key not in _known() and (shorter := _CUT.sub("", key)) != key:
        key = shorter
    return _known().get(key)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@cache
def _table(name: str) -> dict:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


@cache
def _known() -> dict[str, Typeface]:
    faces = [
        Typeface(family, face_class, "open")
        for face_class, families in _table("google_fonts").items()
        for family in _listed(families)
    ]
    for kind in _table("typefaces")["kinds"]:
        for licence in ("open", "system", "commercial"):
            substitute = None if licence == "open" else kind["substitute"]
            families = _listed(kind.get(licence, ""))
            faces += [Typeface(family, kind["class"], licence, kind["words"], substitute) for family in families]
    return {_key(face.family): face for face in faces}


def _listed(families: str) -> list[str]:
    return [" ".join(family.split()) for family in families.split(",") if family.strip()]
