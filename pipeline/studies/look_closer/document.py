"""A page of a document, or a part of one."""

from PIL import Image

from ....analyzers.document.drawn import View
from ....analyzers.image.rect import Rect
from ....briefs.drawing import SHEET_SIDE_PX
from ....briefs.models.document import Document, DocumentPage
from ...core.errors import InputError
from ...ingest.document.reader import PdfFile
from ...tools.saved import save
from .crops import clipped, cut, enlarged, png, spelt
from .part import Part
from .result import CloserLook, PixelBox, ShownPicture
from .studied import NoSourceError, StudiedJob, require_alike

_MOST_PX_PER_PT = 32


def look_at(studied: StudiedJob, document: Document, asked: Part) -> CloserLook:
    """A box is in points, and is drawn afresh at a sheet's size."""
    page = next((page for page in document.pages if page.number == asked.page), None)
    if not page:
        raise InputError(f"This job has no page {asked.page}. Its last is {document.pages[-1].number}.")
    notes: list[str] = []
    size = max(1, round(page.width_pt)), max(1, round(page.height_pt))
    box, stored = clipped(asked.box or (0, 0, *size), size, notes), studied.picture(page.picture)
    summary = f"Page {page.number}, which is {size[0]}×{size[1]} pt"
    try:
        image = _from_source(studied, page, box, stored)
        look = CloserLook(summary=f"{summary}, from the source.", read_from="source", notes=notes)
    except NoSourceError as reason:
        image = enlarged(cut(stored, box, size))
        look = CloserLook(summary=f"{summary}, from the job's copy.", read_from="job", notes=[*notes, str(reason)])
    scale = max(image.size) / max(box[2:])
    caption = f"Box {spelt(box)} at {scale:.3g} px a point"
    path = save(png(image), ".png", studied.settings)
    look.pictures = [ShownPicture(path=path, caption=caption, box=box, scale=round(scale, 4))]
    return look


def _from_source(studied: StudiedJob, page: DocumentPage, box: PixelBox, stored: Image.Image) -> Image.Image:
    whole = Rect(0, 0, page.width_pt, page.height_pt)
    views = [
        View(page.number, whole, min(SHEET_SIDE_PX, max(stored.size)) / max(whole)),
        View(page.number, Rect.of(*box), min(_MOST_PX_PER_PT, SHEET_SIDE_PX / max(box[2:]))),
    ]
    with studied.source_file() as path:
        try:
            now, part = map(Image.fromarray, PdfFile(path, "The source").rendered(views))
        except InputError as error:
            raise NoSourceError(str(error)) from error
    require_alike(now, stored)
    return part
