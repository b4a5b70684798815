"""Fits placeholder words to the lines that their text took."""

from copy import deepcopy
from math import ceil
from typing import NamedTuple

from ...models.site_pieces import Lettering, Piece
from .draft import Draft, Scope

# Helvetica's advances, which Arial and Liberation Sans share: the faces that show until theirs are loaded.
_EM_BY_LETTERS = {"ijl": 0.22, " ftI.,/": 0.28, "r": 0.33, "cksvxyzJ": 0.5, "FTZ": 0.61, "ABEKPSVXY": 0.67}
_EM_BY_LETTERS |= {"CDHNRUw": 0.72, "GOQ": 0.78, "mMW": 0.83}
_EM = {letter: em for letters, em in _EM_BY_LETTERS.items() for letter in letters}
_USUAL_EM, _MONO_EM = 0.556, 0.6
_BOLD_STEM_EM = 0.112  # Helvetica's stems are 0.09 em when regular, and 0.14 when bold
_SLACK = 1.03
_PHONE_LINE_PX = 340
_DISPLAY_PX = 28
_TRIES = 8


class Fit(NamedTuple):
    words: str
    measure_em: float | None
    """The width at which they break into as many lines as theirs, if the room is wider."""


def fit(piece: Piece, room_px: float, scope: Scope) -> Fit:
    """Takes as many characters as theirs, or fewer if those would need more lines."""
    lettering, draft = piece.lettering, scope.draft
    assert lettering
    if lettering.form == "name" and (scope.section.role not in ("team", "testimonials") or not scope.ordinal):
        lettering = lettering.model_copy(update={"form": "words"})
    own_em, room_em = piece.box[2] / lettering.size_px, room_px / lettering.size_px
    most_em = min(room_em, 1.12 * own_em + 0.5) if lettering.size_px >= _DISPLAY_PX or lettering.lines > 1 else room_em
    phone_em = _PHONE_LINE_PX / phone_size_px(lettering)
    longest = max(3, int(6 * min(most_em, phone_em) / width_em("tempor", lettering, draft)))
    characters = lettering.characters
    for _ in range(_TRIES):
        words = deepcopy(draft.placeholders).text(lettering, characters, longest)
        widths = [width_em(f"{word} ", lettering, draft) for word in words.split()]
        if _lines(widths, most_em) <= lettering.lines and sum(widths) <= lettering.lines * (most_em + 0.3):
            break
        if lettering.form in ("price", "date") or characters <= 2:
            break
        characters = max(2, int(min(0.94 * characters, characters * 1.02 * lettering.lines * most_em / sum(widths))))
    words = draft.placeholders.text(lettering, characters, longest)
    if lettering.lines == 1:
        return Fit(words, None)
    widths = [width_em(f"{word} ", lettering, draft) for word in words.split()]
    measures = [most_em * (1 - step / 30) for step in range(20) if most_em * (1 - step / 30) >= max(widths)]
    measure_em = min(
        measures,
        key=lambda em: (sum(abs(_lines(widths, em * by) - lettering.lines) for by in (1, 1.05)), abs(em - own_em)),
        default=room_em,
    )
    if lettering.size_px < _DISPLAY_PX:  # running text takes round figures, so that like paragraphs share a class
        fills = own_em > 0.75 * room_em and _lines(widths, room_em) >= lettering.lines - bool(scope.ordinal)
        return Fit(words, None if fills else ceil(measure_em))
    return Fit(words, round(measure_em, 1) if measure_em < 0.95 * room_em else None)


def weight_of(lettering: Lettering) -> int:
    """The weight that it looks, where that is bolder than its number."""
    return max(lettering.weight, 700 * (lettering.weight < 600 and (lettering.stem_em or 0) >= _BOLD_STEM_EM))


def phone_size_px(lettering: Lettering) -> float:
    return max(1, lettering.phone_size_px or min(lettering.size_px, 32 + lettering.size_px / 8))


def width_em(text: str, lettering: Lettering, draft: Draft) -> float:
    stack = draft.theme.tokens.fonts.get(lettering.font or "", [lettering.font or ""])
    tracking_em = max(-0.2, lettering.tracking_em) * len(text)
    if "mono" in stack[-1]:
        return _MONO_EM * len(text) + tracking_em
    em = sum(_EM.get(letter, _USUAL_EM) for letter in (text.upper() if lettering.uppercase else text))
    em *= 1 if weight_of(lettering) < 600 else 1.03 if lettering.uppercase else 1.09
    is_serif = stack[-1] in ("serif", "other_serif", "other_slab") and not lettering.uppercase
    return _SLACK * em * (0.82 if "Arial Narrow" in stack else 0.9 if is_serif else 1) + tracking_em


def _lines(widths_em: list[float], measure_em: float) -> int:
    """Each width includes the space after its word, which hangs at the end of a line."""
    lines, filled_em = 1, 0.0
    for width in widths_em:
        if filled_em and filled_em + width - 0.25 > measure_em:
            lines, filled_em = lines + 1, 0
        filled_em += width
    return lines
