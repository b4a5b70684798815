"""A document's design tokens: the measured values, at every closeness."""

from ..models.brief import Brief
from ..models.document import Document, DocumentFace
from ..site.terms import sayable_family
from ..tokens.tokens import ColorToken, TextToken, Tokens, by_size
from .wording import Wording, pages_at

_PX_PER_PT = 4 / 3  # CSS's
_USUAL_LINE_HEIGHT = 1.2  # CSS's `normal`, for a style that never wraps
_GENERIC = {"serif": "serif", "slab": "serif", "mono": "monospace", "script": "cursive"}


def document_tokens(brief: Brief, document: Document) -> Tokens:
    def px(length_pt: float) -> float:
        return round(length_pt * _PX_PER_PT, 1)

    size = f"{px(document.width_pt):g}×{px(document.height_pt):g} px"
    note = f"The values are the document's, for a page of {size} (1 pt is 4/3 px)."
    tokens, terms = Tokens(note, [brief.summary, *brief.traits], brief.take), Wording(document, brief.closeness)
    tokens.colors = _colors(document)
    fonts = {
        "heading": terms.face(terms.style("title", "statement", "divider", "cover")),
        "body": terms.face(terms.style("body")),
    }
    for style in document.styles:
        face, usual = terms.face(style), "body" if style.role in ("body", "caption", "running") else "heading"
        font = next((name for name in (usual, *fonts) if fonts[name] == face), style.role)
        fonts[font] = face
        tokens.fonts[font] = _stack(face)
        line_height = round(style.leading_pt / style.size_pt, 2) if style.leading_pt else _USUAL_LINE_HEIGHT
        tokens.text[style.role] = TextToken(font, px(style.size_pt), style.weight or 400, line_height)
    tokens.spacing_px = {f"margin-{side}": px(each) for side, each in document.grid.margins_pt.items() if each}
    tokens.containers_px = {"page": px(document.width_pt)}
    tokens.radii_px = by_size([px(cards.radius_pt) for cards in document.cards if cards.radius_pt])
    return tokens


def _stack(face: DocumentFace | None) -> list[str]:
    """A name that is in no catalogue is the document's own text, so it stays out."""
    if not face:
        return ["sans-serif"]
    return [*filter(None, (sayable_family(face), face.substitute)), _GENERIC.get(face.face_class, "sans-serif")]


def _colors(document: Document) -> dict[str, ColorToken]:
    """DESIGN.md needs a primary: a document with no accent gives its headings' colour."""
    pages = {use.hex: pages_at(use.pages) for use in document.color_uses}
    named = dict(document.colors)
    if named:
        named = {"primary": named.get("heading") or next(iter(named.values()))} | named
    colors = {role: ColorToken(color, pages.get(color, "lettering")) for role, color in named.items()}
    stated = enumerate(document.stated_colors[:24], 1)
    return colors | {f"swatch-{number}": ColorToken(color, "a labelled swatch") for number, color in stated}
