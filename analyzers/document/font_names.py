"""From a font's PostScript name to its family, weight and slant."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..fonts.catalogue import known_typeface
from .drawn import Cut

# OpenType's usWeightClass names, the compound ones first.
_WEIGHTS = {
    "(?:extra|ultra) ?light": 200, "(?:semi|demi) ?(?:bold)?(?!cond|exp)": 600, "(?:extra|ultra) ?bold": 800,
    "thin|hairline": 100, "light": 300, "medium": 500, "bold|bd$|medi": 700, "black|heavy": 900,
}  # fmt: skip
_STYLE = re.compile(
    r"(?:[ _]?(?:PS)?MT|[ _]?PS|[ _]?(?:Semi|Demi|Extra|Ultra)?(?i:bold|light|thin|medium|regular|italic|oblique))+$"
)
_TEX = re.compile(r"(?:CM|SF)([A-Z]+)\d+")
# What exporters put in a name's place: F1, T3Font_0, CIDFont+F2, TT1A2t00, font0000000028.
_NO_NAME = re.compile(r"(?i)(?:CIDFont\+)?[A-Z]{0,2}\d.*|(?:type3|font|unnamed|untitled|glyphless).*|.{0,2}")


class NamedCut(NamedTuple):
    family: str
    weight: int
    italic: bool


@lru_cache(maxsize=1024)
def named_cut(cut: Cut) -> NamedCut | None:
    """None where the file gives no real name."""
    if tex := _TEX.fullmatch(cut.name):
        family = "Computer Modern" + (" Typewriter" if "TT" in tex[1] else " Sans" if "SS" in tex[1] else "")
        return NamedCut(family, 700 if "B" in tex[1] else 400, tex[1].endswith(("I", "SL")))
    stem, *rest = re.split("[-,]", re.sub(r"[_-]\d+wght.*", "", cut.name), maxsplit=1)
    if _NO_NAME.fullmatch(cut.name) and not known_typeface(stem):
        return None
    plain = _STYLE.sub("", stem) or stem
    style = (stem[len(plain) :] + "".join(rest)).lower()
    known = known_typeface(plain)
    family = known.family if known else re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).replace("_", " ")[:64]
    weight = next((weight for words, weight in _WEIGHTS.items() if re.search(words, style)), 400)
    return NamedCut(family, weight, cut.is_italic or bool(re.search("ital|obli|it$", style)))
