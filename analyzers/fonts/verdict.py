"""Decides what can be said of each line's typeface."""

from bisect import bisect
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ...briefs.models.font import FaceWidth, Font, LetterCase
from ...briefs.models.words import TextLine
from ..image.rect import Rect
from ..image.resize import Pixels
from .ideographs import ideograph_class, is_ideographic
from .index import PLACE_STEP_EM, Floats, Index, load_index
from .lettering import MAX_LETTER_PX, Lettering, cut_lettering
from .match import Match, match_line
from .pooling import log_sum_exp, pools

SHARPNESS = 7.0
"""Turns misfit into log likelihood. It gave the true family the best odds on generated lines."""
MIN_NAMED_PX = 14
LENIENT_PX = (26, MAX_LETTER_PX)
"""Smaller letters are allowed no worse a fit, as crisp ones in a screenshot would then pass for any look-alike."""
CONDENSED, WIDE = 0.86, 1.22
"""Of the usual advance."""
PLAINLY_TRACKED_EM = 0.08
"""Another family's spacing can differ by nearly this much."""
TIGHTEST_EM = -0.12
"""Letters set tighter would overlap, so they are narrower than the family's."""


class _Line(NamedTuple):
    line: TextLine
    match: Match
    evidence: Floats
    """The log likelihood of each face."""


def set_fonts(lines: Sequence[TextLine], letterings: Sequence[Lettering | None]) -> None:
    """Fills in `font` for the lines of one reference, from the crop of each, and numbers their faces."""
    matched: list[_Line] = []
    ideographic: dict[str, list[TextLine]] = {}
    for line, lettering in zip(lines, letterings, strict=True):
        if lettering is None:
            continue
        if is_ideographic(line.text):
            if face_class := ideograph_class(lettering, line.color):
                line.font = Font.model_validate({"class": face_class})
                ideographic.setdefault(face_class, []).append(line)
        elif match := match_line(lettering, line.text, line.color, load_index()):
            matched.append(_Line(line, match, _evidence(match)))
    faces = [*ideographic.values(), *(_set_matched(matched, load_index()) if matched else ())]
    _doubt_lower_case([font for line in lines if (font := line.font)])
    faces.sort(key=lambda face: -sum(line.box[2] * line.box[3] ** 2 for line in face))
    for number, face in enumerate(faces, 1):
        for font in filter(None, (line.font for line in face)):
            font.face = number


def font_of_specimen(gray: Pixels, text: str) -> Font | None:
    """The font of one line, drawn white on black."""
    rect = Rect.of(*cv2.boundingRect(gray))
    line = TextLine(text=text, box=rect.box, height_share=1, color="#ffffff", background="#000000", confidence=1)
    set_fonts([line], [cut_lettering(np.dstack([gray] * 3), rect)])
    return line.font


def _evidence(match: Match) -> Floats:
    return np.float32(-SHARPNESS * match.variety**0.5) * (match.misfits - match.misfits.min())


def _by_family(values: Floats, index: Index) -> Floats:
    return np.logaddexp.reduceat(values, index.first_faces)


def _set_matched(matched: list[_Line], index: Index) -> list[list[TextLine]]:
    """Pools the lines by family, and each family's by weight and slant. Gives the lines of each face."""
    family_prior = _by_family(index.log_prior, index)
    by_family = np.array([_by_family(each.evidence + index.log_prior, index) - family_prior for each in matched])
    faces: dict[Hashable, list[TextLine]] = {}
    for members in pools(by_family, family_prior):
        pool = [matched[at] for at in members]
        belief = by_family[members].sum(axis=0) / np.sqrt(len(pool)) + family_prior
        shared, family = _family_font(pool, belief - log_sum_exp(belief), index)
        own = np.flatnonzero(index.family_of == family)
        evidence, prior = np.array([each.evidence[own] for each in pool]), index.log_prior[own]
        for group in pools(evidence, prior - log_sum_exp(prior)):
            face = int(own[(evidence[group].sum(axis=0) + prior).argmax()])
            for line, match, _ in (pool[at] for at in group):
                line.font = _line_font(shared, face, line.text, match, index)
                faces.setdefault(_face_key(line.font), []).append(line)
    return list(faces.values())


def _face_key(font: Font) -> Hashable:
    """A face that is not indexed is nearest to another family in each line, so it is known only by its kind."""
    if font.family:
        return font.family, font.weight, font.italic
    return font.face_class, font.width, bisect((350, 550), font.weight or 400), font.italic


def _family_font(pool: list[_Line], belief: Floats, index: Index) -> tuple[Font, int]:
    """What the lines of a pool share, and the closest family."""
    ranked = np.argsort(-belief)[:40]
    near, chances = [index.families[at] for at in ranked], np.exp(belief[ranked])
    if _is_sure(pool, belief, int(ranked[0]), index):
        name, face_class, style, licence = near[0]
        said = {"family": name, "licence": licence, "runners_up": [each.name for each in near[1:3]]}
    else:
        face_class = _likeliest([each.face_class for each in near], chances, 0.5)
        style = _likeliest([each.style for each in near], chances, 0.8)
        said = {"runners_up": [each.name for each in near if each.face_class == face_class][:2]}
    return Font.model_validate(said | {"class": face_class, "style": style or None}), int(ranked[0])


def _is_sure(pool: list[_Line], belief: Floats, family: int, index: Index) -> bool:
    legible = [each.match for each in pool if each.match.letter_px >= MIN_NAMED_PX]
    if not legible:
        return False
    odds = [_signs(match, belief, family, index) @ index.gate[:-1] + index.gate[-1] for match in legible]
    # A letter or two can fit closely by chance, so lines count by how many they have.
    return bool(np.quantile(np.repeat(odds, [match.variety for match in legible]), 0.7) > 0)


def _signs(match: Match, belief: Floats, family: int, index: Index) -> Floats:
    """What the gate weighs: the family's lead, its misfit, and the size, as large letters must fit more closely."""
    lead = belief[family] - log_sum_exp(np.delete(belief, family))
    misfit = match.misfits[index.family_of == family].min()
    return np.array([np.arcsinh(lead), misfit, np.log(np.clip(match.letter_px, *LENIENT_PX))], np.float32)


def closest_family(match: Match, index: Index) -> tuple[int, Floats]:
    """Of one line alone, with what the gate would weigh."""
    belief = _by_family(_evidence(match) + index.log_prior, index)
    return int(belief.argmax()), _signs(match, belief, int(belief.argmax()), index)


def _likeliest(labels: Sequence[str], chances: Floats, least: float) -> str | None:
    sums: Counter[str] = Counter()
    for label, chance in zip(labels, chances.tolist(), strict=True):
        sums[label] += chance
    [(label, chance)] = sums.most_common(1)
    return label if chance > least else None


def _line_font(shared: Font, face: int, text: str, match: Match, index: Index) -> Font:
    tracking_em = match.tracking_em(face, index)
    if tracking_em is not None and tracking_em < (TIGHTEST_EM if shared.family else PLAINLY_TRACKED_EM):
        tracking_em = None
    own = {
        "weight": int(index.weight[face]),
        "italic": bool(index.italic[face]),
        "width": _width(face, index) if shared.face_class in ("sans", "serif", "slab") else None,
        "case": _case(text),
        "tracking_em": None if tracking_em is None else round(100 * tracking_em) / 100,
        "size_px": round(match.size_px(face, index), 1) if shared.family else None,
    }
    return shared.model_copy(update=own)


def _width(face: int, index: Index) -> FaceWidth | None:
    ratio = index.advances[:, face].sum() * PLACE_STEP_EM / index.usual_advances_em.sum()
    # Faces differ in how much of the em their letters fill.
    ratio /= index.relative_height(face)
    return "condensed" if ratio < CONDENSED else "wide" if ratio > WIDE else None


def _doubt_lower_case(fonts: list[Font]) -> None:
    """Among lines with capitals, one that has none is only the rest of a sentence."""
    cases = Counter(font.case for font in fonts)
    if cases["lower"] < 2 * (cases["sentence"] + cases["title"]):
        for font in fonts:
            font.case = "sentence" if font.case == "lower" else font.case


def _case(text: str) -> LetterCase | None:
    words = [word for word in text.split() if word[0].lower() != word[0].upper()]
    if sum(map(len, words)) < 3:
        return None
    if text.isupper() or text.islower():
        return "upper" if text.isupper() else "lower"
    return "title" if len(words) > 1 and all(word[0].isupper() for word in words) else "sentence"
