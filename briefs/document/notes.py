"""What a reader should know of how a document was read."""

from ..models.document import Document
from ..phrasing import counted
from .wording import pages_at


def notes_on(document: Document, sampled: list[int] | None) -> list[str]:
    notes = []
    if sampled:
        notes.append(f"Read from pixels, for want of live text: {pages_at(sampled)}. Sizes from there are estimates.")
    if unread := sum(page.role == "unread" for page in document.pages):
        notes.append(f"{counted(unread, 'page')} with no live text gave only colours: such pages are sampled.")
    sizes = {(round(page.width_pt), round(page.height_pt)) for page in document.pages}
    if len(sizes) > 1:
        notes.append(f"The pages are of {len(sizes)} sizes. The margins are those of the commonest.")
    return notes
