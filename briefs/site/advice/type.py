"""Faces, the scale, and how headings and body text are set."""

import re
from collections.abc import Iterator

from ...advice import Advice
from ...models.site_pieces import Piece
from ...models.site_style import Face, TypeStyle
from ...phrasing import counted, listed, number, px, sentence, with_article
from ..color_names import color_name
from ..terms import SiteWording, class_of_face, free_family, kind_of_face, sayable_family

_WEIGHT_WORDS = ((350, "light"), (450, "regular"), (550, "medium"), (650, "semibold"), (750, "bold"), (1001, "heavy"))
_STEM_WORDS = ((0.19, "heavy"), (0.135, "bold"))  # Inter is 0.146 at 700, and Roboto 0.117 at 500
_SIZE_WORDS = ((150, "giant "), (90, "huge "), (56, "large "), (0, ""))
_PLACES = {"left": ", at the left", "center": ", centred", "right": ", at the right", "across": ", from edge to edge"}
_LEADING_RATIO, _LEADING_PX = 2.5, 48
_LARGE_BODY_PX = 24
_LEVELS = ("display", "h1", "h2", "h3")
# Families whose one weight is numbered 400 and drawn black.
_HEAVY_FAMILY = re.compile(
    r"black|heavy|fat|bold|^(anton|impact|bebas|bowlby|dela gothic|alfa slab|lilita)", re.IGNORECASE
)
_FALLBACKS = {"mono": "Mono|Courier|Menlo|Consolas", "serif": "(?<!Sans )Serif|Times|Georgia|Tinos"}
_ROLE_WORDS = {
    "display": "the main headline",
    "heading": "headings",
    "body": "body text",
    "button": "buttons",
    "code": "code",
}


def advise(terms: SiteWording, advice: Advice) -> None:
    _faces(terms, advice)
    if body := terms.style("body"):
        size = "" if advice.loose else f" at {px(body.size_px)}"
        measure = f", in lines of about {body.line_characters} characters" if body.line_characters else ""
        size = " very large" * (body.size_px >= _LARGE_BODY_PX) + size
        text = f"Set body text{size} with a line height of {body.line_height_px / body.size_px:.3g}{measure}."
        advice.take("type", text, body.selector)
        if body.size_px >= 19:
            advice.trait("type", 0.5, f"Large reading text, at {px(body.size_px)}.")


def _faces(terms: SiteWording, advice: Advice) -> None:
    jobs: dict[str, list[str]] = {}
    for role, words in _ROLE_WORDS.items():
        if (family := terms.site.fonts.get(role)) and terms.face(family):
            jobs.setdefault(family, []).append(words)
    faces = [(face, uses) for family, uses in jobs.items() if (face := terms.face(family))]
    if not faces:
        return
    if len(faces) == 1:
        text = f"Set everything in {_face_words(faces[0][0], advice)}."
    else:
        text = f"Set {'; '.join(f'{listed(uses)} in {_face_words(face, advice)}' for face, uses in faces)}."
    unshipped = any(not face.shipped and face.rendered not in (None, face.family) for face, _ in faces)
    advice.take("type", text, "the faces painted" + "; one is not shipped, so the pictures show a fallback" * unshipped)
    heading, body = (terms.face(terms.site.fonts.get(role)) for role in ("heading", "body"))
    if not (heading and body and _sure_kind(heading) and _sure_kind(body)):
        return
    if heading.face_class != body.face_class:
        advice.trait("type", 0.6, f"Two voices: {_sure_kind(heading)} headings over {_sure_kind(body)} text.")
    else:
        weight = {"sans": 0.3, "mono": 0.85}.get(heading.face_class, 0.65)
        kind = _sure_kind(heading) if _sure_kind(heading) == _sure_kind(body) else class_of_face(heading)
        advice.trait("type", weight, f"A{with_article(kind)[1:]} for both headings and text.")


def _face_words(face: Face, advice: Advice) -> str:
    kind, name, free = with_article(kind_of_face(face)), sayable_family(face), free_family(face)
    weights = "/".join(map(str, face.weights))
    if not advice.exact:
        return kind if advice.loose else f"{kind} ({weights})"
    if free and free == name:
        return f"{name} {weights}" + (f" (a system face; {face.substitute} is an open one)" if face.substitute else "")
    return f"{free} {weights}, an open stand-in for {name or 'their ' + kind_of_face(face)}" if free else kind


def heading_words(terms: SiteWording) -> str:
    """As in "condensed serif headings"."""
    face, opening = terms.face(terms.site.fonts.get("heading")), terms.site.typography.opening
    styles = (style for style in terms.site.typography.styles if face and style.family == face.family)
    if not face or not _sure_kind(face):
        return ""
    first = terms.face(opening.style.family) if opening and opening.style.size_px >= _LEADING_PX else None
    kind = _with_width(_sure_kind(face), next(styles, None))
    if first and first.face_class != face.face_class:
        return f"some headings in {with_article(kind)}"
    return f"{kind} headings"


def _sure_kind(face: Face) -> str:
    """As far as the screenshots bear it out. A match of glyphs, or a fallback, is sure of the class at most."""
    if face.shipped or face.rendered in (None, face.family):
        return kind_of_face(face) if face.licence != "unknown" else class_of_face(face) * face.shipped
    drawn = next((name for name, pattern in _FALLBACKS.items() if re.search(pattern, face.rendered or "")), "sans")
    return class_of_face(face) * (drawn == face.face_class)


def _with_width(kind: str, style: TypeStyle | None) -> str:
    is_said = not style or not style.width or "condensed" in kind or "wide" in kind
    return kind if is_said or not style else f"{style.width} {kind}"


def advise_on_headlines(terms: SiteWording, advice: Advice) -> None:
    body, opening = terms.style("body"), terms.site.typography.opening
    levels = [style for role in _LEVELS if (style := terms.style(role))]
    if not body or not levels:
        return
    least_px = min(_LEADING_RATIO * body.size_px, _LEADING_PX)
    usual = next((style for style in levels if style.family == terms.site.fonts.get("heading")), levels[0])
    lead = opening.style if opening and opening.style.size_px >= least_px else usual
    times, look = lead.size_px / body.size_px, _look(lead, terms)
    is_opening = bool(opening and lead is opening.style)
    if opening and is_opening:
        look += f", on {counted(opening.lines, 'line')}" * (opening.lines > 2) + _PLACES.get(opening.place or "", "")
    text = (
        f"Make the {'hero headline' if is_opening else 'largest heading'} {number(times)} times the body size: {look}"
    )
    text += f", with a line height of {round(lead.line_height_px / lead.size_px, 2):g}."
    others = {_look(style, terms): style for style in levels[2::-1] if style.size_px >= 1.5 * body.size_px}
    for other_look, style in [(key, style) for key, style in others.items() if style.size_px != lead.size_px][:-3:-1]:
        size = f"{number(style.size_px / body.size_px)} times" if advice.loose else px(style.size_px)
        text += f" Make {style.role} headings {size}: {other_look}."
    ratio = terms.site.typography.scale.ratio
    advice.take("type", text + (f" Step the sizes by about {ratio:.2f}." if ratio else ""), lead.selector)
    if lead.size_px >= least_px:
        size = next(word for least_px, word in _SIZE_WORDS if lead.size_px >= least_px)
        what = f"A {size}hero headline of" if is_opening else f"{size}headlines of"
        trait = f"{what} {px(lead.size_px)}: {_look(lead, terms, is_headline=True, is_inked=is_opening)}"
        advice.trait("type", min(0.92, 0.6 + 0.045 * times), sentence(trait))
    elif times <= 1.8 and levels[0].size_px < 40:
        advice.trait("type", 0.38, f"Quiet type: headings of {px(levels[0].size_px)} over {px(body.size_px)} text.")


def _stems_em(pieces: list[Piece], style: TypeStyle) -> Iterator[float]:
    """The widths of a style's strokes, as the screenshot shows them."""
    for piece in pieces:
        drawn = piece.lettering
        if drawn and drawn.stem_em and drawn.weight == style.weight and abs(drawn.size_px - style.size_px) < 1:
            yield drawn.stem_em
        yield from _stems_em(piece.children, style)


def _look(style: TypeStyle, terms: SiteWording, *, is_headline: bool = False, is_inked: bool = True) -> str:
    """As in "a heavy condensed sans in white capitals, tightly tracked"."""
    face = terms.face(style.family)
    weight = next(words for end, words in _WEIGHT_WORDS if style.weight < end)
    if face and face.shipped and _HEAVY_FAMILY.search(face.family):
        weight = "heavy"
    # A file that a site names itself is often a bold cut, declared as 400.
    if weight in ("light", "regular", "medium") and (stems := [*_stems_em(terms.site.pieces, style)]):
        weight = next((words for least_em, words in _STEM_WORDS if min(stems) >= least_em), weight)
    if is_headline and (weight in ("regular", "medium") or (weight == "light" and face and face.licence == "unknown")):
        weight = ""
    name = (face and (_sure_kind(face) if is_headline else kind_of_face(face))) or "face"
    kind = " ".join(filter(None, [weight, "italic" * style.italic, _with_width(name, style)]))
    is_lower = any(slot.slot == "headline" and slot.case == "lower" and slot.count > 1 for slot in terms.site.slots)
    if is_headline:  # the first may be the exception
        first = next((one.text for section in terms.sections for one in section.wording if one.slot == "headline"), "")
        is_lower = is_lower and first.islower()
    case = "capitals" if style.uppercase else "lower case" * is_lower
    is_cut_out = any(each.kind in ("gradient_text", "outline_text") for each in terms.site.effects)
    ink = color_name(style.color) * (is_inked and not is_cut_out)
    setting = " ".join(filter(None, [ink, case]))
    tracking = ", tightly tracked" if style.tracking_em <= -0.015 else ", widely tracked" * (style.tracking_em >= 0.05)
    return f"{with_article(kind)}{' in ' * bool(setting)}{setting}{tracking}"
