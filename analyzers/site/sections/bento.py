"""Lists a site's bento grids among its effects."""

from collections.abc import Sequence

from ....briefs.models.site_effects import SiteEffect
from ....briefs.models.site_sections import Section


def with_bento(effects: list[SiteEffect], sections_by_page: Sequence[Sequence[Section]]) -> list[SiteEffect]:
    """The example is the grid with most cells on the first page that has one. Its section holds each cell's span."""
    grids = [
        (page, section, items)
        for page, sections in enumerate(sections_by_page)
        for section in sections
        for items in section.items
        if items.cells
    ]
    if not grids:
        return effects
    page, section, items = min(grids, key=lambda grid: (grid[0], -grid[2].count))
    css = f"display: grid; grid-template-columns: repeat({items.columns}, 1fr); gap: {items.gap_px}px;"
    bento = SiteEffect(
        kind="bento", selector=section.selector, css=css, count=len(grids), on="section", page=page, box=items.box
    )
    return [*effects, bento]
