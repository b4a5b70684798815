"""Measures a document: reads each page once, then runs its stages."""

from collections import Counter
from contextlib import closing, nullcontext
from pathlib import Path

from PIL import Image

from ....analyzers.document.page import Page, page_of
from ....briefs.models.brief import Findings, Gap
from ....briefs.models.document import Document, DocumentPage
from ....briefs.phrasing import counted
from ...core.errors import InputError
from ...core.typed_paths import storable
from ..request import StudyRequest
from ..stages import StageRunner
from . import limits
from .reader import PdfFile
from .table import STAGES

# All that Illustrator puts in the PDF part of a file that was saved without one.
_NO_CONTENT = "saved without PDF Content"


def measure_document(request: StudyRequest, folder: Path) -> Findings:
    """Studies a PDF's file or link, and writes only under `folder`/pictures.

    Raises InputError for a file that cannot be studied.
    """
    location, settings = request.source.location, request.settings
    if isinstance(location, Path):
        at_hand = nullcontext((location, storable(location.name)))
    else:
        from ...net.download import download_file

        at_hand = download_file(location, request.guard, settings, request.progress, fresh=request.fresh)
    runner = StageRunner(request.scope.stages, request.progress)
    with at_hand as (path, name):
        pdf = PdfFile(path, name)
        with runner.step("pages", is_vital=True):
            sheets, document = _read(pdf, request, runner, folder)
        runner.run(STAGES, document, render=pdf.rendered, sheets=sheets, folder=folder, settings=settings)
    return runner.findings(kind="document", source=request.source.label, title=name, document=document)


def _read(pdf: PdfFile, request: StudyRequest, runner: StageRunner, folder: Path) -> tuple[list[Page], Document]:
    pages: list[Page] = []
    with closing(pdf.replies()) as replies:
        if (count := next(replies)) > limits.MAX_PAGES:
            raise InputError(
                f"{pdf.name} has {count:,} pages, past the limit of {limits.MAX_PAGES:,}. Export a part and study that."
            )
        (folder / "pictures/pages").mkdir(parents=True, exist_ok=True)
        for done, reply in enumerate(replies, 1):
            if reply:
                drawn, rgb = reply
                pages.append(page_of(drawn, rgb))
                Image.fromarray(rgb).save(folder / _picture_path(drawn.number), quality=82)
            request.progress("Reading pages", done, count)
    if not pages:
        raise pdf.refusal("damaged")
    if "Illustrator" in (text := pages[0].text) and _NO_CONTENT.lower() in text.lower():
        raise InputError(f"{pdf.name} holds no PDF. Save it again with Create PDF Compatible File turned on.")
    if lost := count - len(pages):
        reason = f"{counted(lost, 'page')} of {count} could not be read: the file is damaged."
        runner.gaps.append(Gap(stage="pages", reason=reason))
    ((size, _),) = Counter(page.size for page in pages).most_common(1)
    usual = next(page.rect for page in pages if page.size == size)
    listed = [
        DocumentPage(
            number=page.number,
            width_pt=page.rect.width,
            height_pt=page.rect.height,
            picture=_picture_path(page.number),
            background=page.background,
            gradient=page.gradient,
        )
        for page in pages
    ]
    return pages, Document(width_pt=usual.width, height_pt=usual.height, pages=listed)


def _picture_path(number: int) -> str:
    return f"pictures/pages/{number:03d}.jpg"
