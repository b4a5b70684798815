"""How a brief speaks of a typeface that was matched by its glyphs."""

from .models.font import Font
from .phrasing import listed, with_article

_WEIGHTS = {100: "thin", 200: "extra-light", 300: "light", 500: "medium", 600: "semibold", 700: "bold"}
_WEIGHTS |= {800: "extra-bold", 900: "very heavy"}
_CLASSES = {"slab": "slab serif", "mono": "monospace", "display": "display face"}
_BROAD_CLASSES = {"slab": "serif", "mono": "monospace"}
_CASES = {"upper": "in capitals", "lower": "all in lower case", "title": "in title case"}
PLAIN_TRACKING_EM = 0.02


def broad_class(font: Font) -> str | None:
    """A class that is seldom mistaken: a slab is a serif, and a display face is none."""
    return None if font.face_class == "display" else _BROAD_CLASSES.get(font.face_class or "", font.face_class)


def class_words(font: Font) -> str:
    """As in "condensed sans" or "high-contrast serif"."""
    noun = _CLASSES.get(font.face_class, font.face_class) if font.face_class else "face"
    return " ".join(filter(None, (font.width, font.style, noun)))


def face_kind(font: Font) -> str:
    """As in "a bold condensed sans" or "an italic high-contrast serif"."""
    words = _WEIGHTS.get(font.weight or 400), "italic" * font.italic, class_words(font)
    return with_article(" ".join(filter(None, words)))


def face_name(font: Font) -> str | None:
    """As in "Poppins 700 italic"; None with no family."""
    parts = font.family, font.weight, font.italic and "italic"
    return " ".join(str(part) for part in parts if part) if font.family else None


def closest_face(font: Font, runners_up: bool = False) -> str | None:
    """As in "the closest open typeface is Poppins 700 (OFL-1.1)"; None with no family."""
    if not font.family:
        return None
    others = f", then {listed(font.runners_up)}" if runners_up and font.runners_up else ""
    return f"the closest open typeface is {face_name(font)} ({font.licence}){others}"


def face_setting(font: Font) -> str | None:
    """As in "in capitals, tracked +0.12 em"; None for sentence case at the face's own spacing."""
    tracking_em = font.tracking_em or 0
    tracked = f"tracked {tracking_em:+.2f} em" if abs(tracking_em) >= PLAIN_TRACKING_EM else None
    return ", ".join(filter(None, (_CASES.get(font.case or ""), tracked))) or None


def face_words(font: Font, runners_up: bool = False) -> str:
    """As in "a bold geometric sans, in capitals; the closest open typeface is Poppins 700 (OFL-1.1)"."""
    kind = ", ".join(filter(None, (face_kind(font), face_setting(font))))
    return "; ".join(filter(None, (kind, closest_face(font, runners_up))))
