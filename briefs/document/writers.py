"""A document's part in its brief."""

from ..models.brief import Brief, Findings
from ..models.document import Document
from ..quoting import quoted
from ..tokens import token_exports
from ..video.markdown import sampled_lines
from ..writers import Writers
from .advice import advise_on_document
from .exports import document_tokens
from .profile import document_profile
from .wording import ALIGNS, ROLE_WORDS, Wording, pages_at, pt

_MOST_LISTED_CHARACTERS = 2500


def _document(findings: Findings) -> Document:
    assert findings.document is not None
    return findings.document


def _page_list(brief: Brief, room: int) -> str:
    lines = [
        f"- {page.number} {ROLE_WORDS[page.role]}" + (f": {quoted(page.headline, 50)}" if page.headline else "")
        for page in _document(brief).pages
        if page.role != "unread"
    ]
    return sampled_lines("Pages", lines, "brief.json", min(room, _MOST_LISTED_CHARACTERS))


def _page(brief: Brief) -> dict[str, object]:
    terms = Wording(_document(brief), brief.closeness)
    return {"terms": terms, "roles": ROLE_WORDS, "aligns": ALIGNS, "pages_at": pages_at, "pt": pt}


def _exports(brief: Brief) -> list[tuple[str, str]]:
    tokens = document_tokens(brief, _document(brief))
    return token_exports(tokens) if tokens.colors else []


WRITERS = Writers(
    advise=lambda advice: advise_on_document(_document(advice.findings), advice),
    markdown=_page_list,
    page=_page,
    exports=_exports,
    profile=lambda findings: document_profile(_document(findings)),
    colors=lambda findings: _document(findings).colors,
)
