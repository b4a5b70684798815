"""Advice on a document's typefaces and type styles."""

from ..advice import Advice
from ..color_math import distance
from ..models.document import DocumentFace, DocumentStyle
from ..phrasing import listed, number, percent, sentence, with_article
from ..site.color_names import color_name
from ..site.terms import kind_of_face, sayable_family
from .wording import ALIGNS, STYLE_NOUNS, Wording, pages_at, pt


def advise_on_type(terms: Wording, advice: Advice) -> None:
    styles = terms.document.styles
    for face in terms.document.faces:
        if own := [style for style in styles if style.family == face.family and style.role != "running"]:
            pages = sorted({page for style in own for page in style.pages})
            advice.take("type", _face(face, [STYLE_NOUNS[style.role] for style in own], advice), pages_at(pages))
    for style in styles:
        advice.take("type", _setting(style, terms), pages_at(style.pages))
    _traits(terms, advice)


def _face(face: DocumentFace, jobs: list[str], advice: Advice) -> str:
    kind, family = with_article(kind_of_face(face)), sayable_family(face)
    if not family:
        unknown = "Its name is in brief.json" if face.is_named else "The file does not name it"
        return f"Use {kind} for {listed(jobs, 4)}. {unknown}; {face.substitute} is an open face of that kind."
    stand_in = f"; {face.substitute} is an open stand-in" if face.substitute else ", which is open"
    if advice.exact:
        return f"Use {family} for {listed(jobs, 4)}{stand_in}."
    return f"Use {kind} of yours for {listed(jobs, 4)}. Theirs is {family}{stand_in}."


def _setting(style: DocumentStyle, terms: Wording) -> str:
    body, height_pt = terms.style("body"), terms.document.height_pt
    if terms.closeness != "inspired":
        size = "about " * style.is_estimated + pt(style.size_pt)
        size += f" on {pt(style.leading_pt)} lines" if style.leading_pt else ""
    elif body and style is not body:
        size = f"{number(style.size_pt / body.size_pt)} times the body size"
    else:
        size = f"{percent(style.size_pt / height_pt)} of the {terms.noun}'s height"
    face = terms.face(style)
    is_measured = not (face and face.is_named)
    parts = [
        size,
        style.weight and f"weight {'about ' * is_measured}{style.weight}",
        "italic" * style.italic,
        "in capitals" * style.uppercase,
        style.align and style.role != "running" and ALIGNS[style.align],
        style.top_pt and style.role in ("title", "label", "divider") and f"{percent(style.top_pt / height_pt)} down",
    ]
    theirs = f" Theirs: {terms.color(style.color)}" + (
        f", with a part in {terms.color(style.emphasis)}" if style.emphasis else ""
    )
    return f"Set {STYLE_NOUNS[style.role]} at {', '.join(part for part in parts if part)}.{theirs}."


def _traits(terms: Wording, advice: Advice) -> None:
    document, body = terms.document, terms.style("body")
    heads = [
        style
        for style in document.styles
        if style.role in ("title", "statement", "divider") and len(style.pages) >= min(2, len(terms.read))
    ]
    head = max(
        heads, key=lambda style: (style.role == "title" and len(style.pages) >= 3, len(style.pages)), default=None
    )
    head = head or (terms.style("cover") if len(terms.read) <= 2 else None)
    if head and head.role != "divider":
        scale = head.size_pt / min(document.width_pt, document.height_pt)
        size = "large " if scale >= 0.075 else "small " if scale <= 0.03 and terms.noun == "slide" else ""
        noun = STYLE_NOUNS[head.role].replace("the ", "")
        is_top = head.top_pt is not None and head.top_pt < 0.25 * document.height_pt
        place = ", ".join([ALIGNS[head.align] + " at the top" * is_top] if head.align else [])
        text = f"{size}{color_name(head.color)} {noun} in {terms.lettering(head)}{', ' * bool(place)}{place}"
        if body and body.family and body.family == head.family:
            text += "; the text is in the same face"
        elif body and body.family:
            text += f", over text in {terms.lettering(body)}"
        advice.trait("type", 0.84, sentence(text)[:-1])
    elif body and body.family:
        advice.trait("type", 0.5 if head else 0.8, f"Text in {terms.lettering(body)}")
    if (label := terms.style("label")) and (share := terms.share_of(label.pages)) >= 0.3:
        is_set_apart = label.uppercase or (
            head and (label.family != head.family or distance(label.color, head.color) > 15)
        )
        look = f"{color_name(label.color)} label in {terms.lettering(label)}"
        text = f"A small {look} above the main text, on {terms.how_many(label.pages)}"
        advice.trait("type", (0.65 if is_set_apart else 0.3) + 0.3 * share, text)
