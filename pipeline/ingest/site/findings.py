"""Runs a site's stages on what the visits to its pages captured."""

from collections import defaultdict
from pathlib import Path

from ....analyzers.site.assets import find_assets
from ....analyzers.site.sections.bands import MAX_BANDS
from ....analyzers.site.style import StyledPage
from ....analyzers.site.view import View
from ....briefs.models.brief import Findings
from ....briefs.models.site import Site
from ....briefs.models.site_sections import Asset
from ....briefs.models.site_style import Typography
from ....briefs.phrasing import listed
from ...browser.tab import DESKTOP_PX, PHONE_PX
from ...core.settings import Settings
from ...net.folder import without_disk_origin
from ...net.urls import public_form
from ..stages import StageRunner
from .pictures import PageAlbum
from .table import SITE_STAGES
from .visit import Visit


def findings_of(
    visits: list[Visit], runner: StageRunner, source: str, folder: Path, settings: Settings | None = None
) -> Findings:
    """Measures the site from its visits. There are none if the entry page did not arrive whole, and then no site.

    Without `settings`, which say where the models are, its pictures are not named.
    """
    runner.gaps[:] = {gap.stage: gap for gap in runner.gaps}.values()  # a step may have failed on every page
    if not visits:
        return runner.findings(kind="site", source=source, title=source)
    entry, pages = visits[0], [visit.page for visit in visits]
    runner.notes[:0] = _page_notes(visits)
    if any(len(page.sections) >= MAX_BANDS for page in pages):
        runner.notes.append(f"A page is told in at most {MAX_BANDS} sections; the last holds the rest.")
    site = Site.model_construct(window_px=DESKTOP_PX, phone_px=PHONE_PX, pages=pages)  # the vital stage gives the rest
    runner.run(
        SITE_STAGES,
        site,
        visits=visits,
        folder=folder,
        views=[visit.desktop for visit in visits],
        styled_pages=[StyledPage(visit.desktop, visit.phone, visit.style) for visit in visits],
        page_sections=[page.sections for page in pages],
        page_motion=[visit.motion for visit in visits],
        page_effects=[visit.effects for visit in visits],
        page_components=[visit.components for visit in visits],
        entry_style=entry.style,
        embeddings=entry.embeddings,
        **({"settings": settings} if settings else {}),
        **({"dark_views": [entry.dark]} if entry.dark else {}),
    )
    return runner.findings(
        kind="site", source=source, title=entry.page.title.strip() or source, site=Site(**dict(site))
    )


def public_assets(views: list[View]) -> list[Asset]:
    """Finds the logo and the pictures, under addresses that hold no credentials and no place on a disk."""
    by_place: dict[object, Asset] = {}  # a file on disk may have been drawn from both of its origins
    for at, asset in enumerate(find_assets(views)):
        place = asset.url and without_disk_origin(asset.url)
        by_place.setdefault(place or at, asset).url = place and public_form(place)
    return [*by_place.values()]


def finish_pictures(visits: list[Visit], typography: Typography, folder: Path) -> None:
    """Waits for the pages' last pictures, and writes a specimen of each type style."""
    for visit in visits:
        visit.pictured.result()
    for style in typography.styles:
        PageAlbum(folder, style.page + 1).write_specimen(style, visits[style.page].desktop)


def _page_notes(visits: list[Visit]) -> list[str]:
    """One note for each remark, naming its pages by their place in the brief."""
    numbers: dict[str, list[str]] = defaultdict(list)
    for number, visit in enumerate(visits, start=1):
        for remark in visit.remarks:
            numbers[remark].append(str(number))
    return [f"{_named(pages)} {remark}." for remark, pages in numbers.items()]


def _named(numbers: list[str]) -> str:
    if len(numbers) > 1:
        return f"Each of pages {listed(numbers)}"
    return "The entry page" if numbers == ["1"] else f"Page {numbers[0]}"
