"""A document's values for the facets that `compare` and boards go by."""

from collections.abc import Iterator
from statistics import median

from ..compare.facet import Family
from ..models.document import Document
from ..site.terms import kind_of_face, sayable_family
from .wording import ROLE_WORDS, Wording


def document_profile(document: Document) -> Iterator[tuple[str, object]]:
    terms = Wording(document, "close")
    yield from {"shape": terms.aspect, "palette": document.palette or None}.items()
    yield from ((role, document.colors.get(role)) for role in ("primary", "background", "text"))
    heading, body = terms.style("title", "statement", "divider", "cover"), terms.style("body")
    for role, style in (("heading", heading), ("body", body)):
        if face := terms.face(style):
            shown = sayable_family(face) or f"an unlisted {kind_of_face(face)}"
            yield f"{role} font", Family(face.family.casefold(), shown) if face.is_named else None
            yield f"{role} font kind", (face.face_class, kind_of_face(face))
    if heading:
        yield "heading weight", heading.weight
        yield "heading case", "capitals" if heading.uppercase else "mixed case"
    if body:
        yield "type contrast", heading and heading.size_pt / body.size_pt
        yield "line height", body.leading_pt and body.leading_pt / body.size_pt
    left_pt = document.grid.margins_pt.get("left")
    yield "page margin", left_pt and left_pt / document.width_pt
    if read := terms.read:
        roles = [ROLE_WORDS[page.role] for page in read]
        yield "page kinds", {role: roles.count(role) / len(roles) for role in dict.fromkeys(roles)}
        yield "page words", max(1, median(page.words for page in read))
        yield "pictured", min(1, sum(picture.share for picture in document.placed) / len(read))
