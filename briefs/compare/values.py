"""What the profiles of the kinds share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ..font_words import broad_class, class_words
from ..models.color import Look
from ..models.font import Font
from .facet import Family

Values = Iterator[tuple[str, Any]]
"""Each facet's name with its value. None is for what was not measured, is in doubt or does not apply."""
SUBJECT_WORDS = {
    "person": "people", "crowd": "crowds", "animal": "animals", "object": "objects", "place": "places",
    "interface": "interfaces", "type": "lettering", "graphic": "drawn shapes",
}  # fmt: skip
MEDIUM_WORDS = {
    "filmed": "photography", "animation": "animation", "graphics": "graphics", "screen": "screen capture",
}  # fmt: skip
LIGHT_WORDS = {
    "silhouette": "silhouettes", "vignette": "a vignette", "glow": "glows", "grain": "grain",
    "shallow_focus": "shallow focus", "lifted_blacks": "lifted blacks", "crushed_blacks": "crushed blacks",
}  # fmt: skip


def shares_of(amounts: Iterable[tuple[str | None, float]], least: float = 0) -> dict[str, float] | None:
    """None where what has a name comes to no more than `least`."""
    totals: dict[str, float] = defaultdict(float)
    for name, amount in amounts:
        if name and amount > 0:
            totals[name] += amount
    whole = sum(totals.values())
    return {name: amount / whole for name, amount in totals.items()} if whole > least else None


def look_values(look: Look | None) -> Values:
    if look:
        yield from {"lightness": look.brightness, "contrast": look.contrast}.items()
        yield from {"chroma": look.saturation, "warmth": look.warmth}.items()


def matched_face_values(role: str, font: Font | None) -> Values:
    """Of a face that is known by its glyphs, whose kind within its class is sure only with a family."""
    if font and (kind := broad_class(font)):
        yield f"{role} font", font.family and Family(font.family.casefold(), font.family)
        yield f"{role} font kind", (font.face_class, class_words(font) if font.family else kind)
