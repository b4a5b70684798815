"""How a document's pages, lengths, colours and type are said, at one closeness."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ..models.brief import Closeness
from ..models.document import Document, DocumentFace, DocumentPage, DocumentStyle, PageRole, PointBox, StyleRole
from ..phrasing import ALIGN_WORDS, listed, percent, ratio_name, with_article
from ..site.color_names import color_name
from ..site.terms import kind_of_face, sayable_family

ROLE_WORDS: dict[PageRole, str] = {
    "cover": "cover", "divider": "divider", "statement": "statement", "text": "text",
    "text_and_picture": "text and picture", "picture": "picture", "chart": "chart", "palette": "swatches",
    "specimen": "type specimen", "closing": "closing", "blank": "blank", "unread": "not read",
}  # fmt: skip
STYLE_NOUNS: dict[StyleRole, str] = {
    "cover": "the cover title", "divider": "divider titles", "title": "titles", "statement": "statements",
    "subheading": "subheadings", "body": "body text", "label": "the label over each title", "caption": "small text",
    "running": "running heads and page numbers",
}  # fmt: skip
ALIGNS = ALIGN_WORDS | {"justify": "justified"}
_PAPERS_PT = {
    "A2": (1191, 1684), "A3": (842, 1191), "A4": (595, 842), "A5": (420, 595), "A6": (298, 420),
    "US Letter": (612, 792), "US Legal": (612, 1008), "Tabloid": (792, 1224),
}  # fmt: skip
_WEIGHTS = {100: "thin", 200: "extra-light", 300: "light", 400: "regular", 500: "medium", 600: "semibold"}
_WEIGHTS |= {700: "bold", 800: "extra-bold", 900: "black-weight"}


def pages_at(numbers: Sequence[int]) -> str:
    """As in "pages 2–5 and 9"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"page{'s' * (len(numbers) > 1)} " + (listed(spans) if len(spans) <= 6 else ", ".join(spans[:6]) + " and on")


def pt(length_pt: float) -> str:
    return f"{round(length_pt, 1 if length_pt < 20 else None):g} pt"


@dataclass(frozen=True)
class Wording:
    document: Document
    closeness: Closeness

    @property
    def paper(self) -> str | None:
        short, long = sorted((self.document.width_pt, self.document.height_pt))
        return next((name for name, size in _PAPERS_PT.items() if abs(short - size[0]) + abs(long - size[1]) < 5), None)

    @property
    def aspect(self) -> float:
        return self.document.width_pt / self.document.height_pt

    @property
    def noun(self) -> str:
        is_deck = not self.paper and 1.3 < self.aspect < 1.8 and len(self.document.pages) > 1
        return "slide" if is_deck else "page"

    @property
    def shape(self) -> str:
        turn = "landscape" if self.aspect > 1 else "portrait"
        if self.paper:
            return f"{turn} {self.paper}"
        name = "16:10" if abs(self.aspect - 1.6) < 0.01 else ratio_name(self.aspect)
        return "square" if name == "1:1" else name if self.noun == "slide" else f"{turn} {name}"

    @property
    def read(self) -> list[DocumentPage]:
        return [page for page in self.document.pages if page.role not in ("unread", "blank")]

    @property
    def is_all_read(self) -> bool:
        return all(page.role != "unread" for page in self.document.pages)

    def share_of(self, numbers: Sequence[int]) -> float:
        """Of the pages that were read."""
        return min(1, len(numbers) / max(1, len(self.read)))

    def how_many(self, numbers: Sequence[int]) -> str:
        whole = len(self.document.pages)
        if not self.is_all_read and set(numbers) <= {page.number for page in self.read}:
            return f"{len(numbers)} of the {len(self.read)} {self.noun}s that were read"
        if len(numbers) == whole:
            return f"every {self.noun}" if whole > 1 else "the page"
        return f"{len(numbers)} of {whole} {self.noun}s"

    def length(self, length_pt: float, *, is_across: bool) -> str:
        whole_pt, side = (self.document.width_pt, "width") if is_across else (self.document.height_pt, "height")
        share = f"{percent(length_pt / whole_pt)} of the {side}"
        return share if self.closeness == "inspired" else f"{pt(length_pt)} ({share})"

    def extent(self, box: PointBox, page: DocumentPage) -> str:
        left, top, width, height = box

        def span(start: float, length: float, whole: float) -> str:
            return f"{100 * max(0, start) / whole:.0f}–{100 * min(1, (start + length) / whole):.0f}%"

        return f"{span(left, width, page.width_pt)} across and {span(top, height, page.height_pt)} down"

    def place(self, box: PointBox) -> str:
        """As in "bottom right"."""
        across, down = (box[0] + box[2] / 2) / self.document.width_pt, (box[1] + box[3] / 2) / self.document.height_pt
        side = "left" if across < 0.4 else "right" if across > 0.6 else "centre"
        return f"{'top' if down < 0.5 else 'bottom'} {side}"

    def color(self, hex_color: str) -> str:
        return color_name(hex_color) + (f" `{hex_color}`" if self.closeness != "inspired" else "")

    def style(self, *roles: StyleRole) -> DocumentStyle | None:
        """The first of these that there is."""
        return next((style for role in roles for style in self.document.styles if style.role == role), None)

    def face(self, style: DocumentStyle | None) -> DocumentFace | None:
        return next((face for face in self.document.faces if style and face.family == style.family), None)

    def lettering(self, style: DocumentStyle) -> str:
        """As in "bold geometric sans (Outfit) in capitals"."""
        face = self.face(style)
        family = face and sayable_family(face)
        weight = _WEIGHTS.get(style.weight or 0)
        if face and style.weight == 400 and (face.face_class == "display" or "condensed" in kind_of_face(face)):
            weight = None  # a poster face's only cut is called regular, however heavy
        words = [weight, "italic" * style.italic, kind_of_face(face) if face else "type", family and f"({family})"]
        return " ".join(filter(None, [*words, "in capitals" * style.uppercase]))


def a_color(hex_color: str) -> str:
    return with_article(color_name(hex_color))
