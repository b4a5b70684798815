"""A page as a stack of sections, found from geometry and repetition."""

from itertools import pairwise
from math import inf
from typing import get_args

from ....briefs.models.site_sections import Layout, Section, SectionRole, Slot, Wording
from ....briefs.quoting import one_line
from ....briefs.site.blueprint import phone_change, picture_treatment
from ..view import Element, View, selector_of
from .backgrounds import background_of, insets_of, is_painted, painters_of, panel_of
from .band import Band
from .bands import find_bands
from .blocks import Block, BlockTree, outline_of
from .layouts import items_of, layout_of, set_boxes
from .logo import logo_of
from .parts import Named, name_marks, parts_of
from .phone import match_bands, phone_changes
from .pictures import picture_use
from .roles import roles_of
from .screenshot import edge_at

_MAX_GROUPS = 3
_MAX_BUTTONS_QUOTED = 3
_MAX_QUOTED_LETTERS = 300


def find_sections(desktop: View, phone: View | None) -> list[Section]:
    """Segments a page into sections, in reading order. A page with nothing on it has none."""
    outline = outline_of(desktop)
    bands = find_bands(outline)
    roles = roles_of(bands, outline)
    bands = list(roles)
    set_boxes(bands, desktop.rect)
    painters = painters_of(desktop)
    sections = [_section(band, role, outline, painters) for band, role in roles.items()]
    for band, section in zip(bands, sections, strict=True):
        below = next((other for other in bands if not other.place), None)
        if band.place == "nav" and below:
            section.overlays_next = band.box.share_in(below.box) > 0.5
            section.ground.clear = section.overlays_next and not section.panel and not is_painted(band)
    stack = [(band, section) for band, section in zip(bands, sections, strict=True) if band.place != "sidebar"]
    for (upper, _), (band, section) in pairwise(stack):
        between = band.box._replace(top=upper.ink.bottom, bottom=band.ink.top)
        section.edge = edge_at(band.box.top, between, desktop)
    if phone:
        narrow = outline_of(phone)
        matched = match_bands(bands, narrow)
        # What lies past the end of a view that was cut has no picture, but it has its size.
        bottom = max([phone.rect.bottom, *(twin.ink.bottom for twin in matched.values())])
        set_boxes(list(matched.values()), phone.rect._replace(bottom=bottom))
        for band, section in zip(bands, sections, strict=True):
            if twin := matched.get(band):
                section.phone = _layout(twin, _named(twin, section.role, outline))
                section.phone_changes = [*phone_changes(band, twin, section.desktop, section.phone)]
                section.reflow = [*map(phone_change, section.phone_changes)]
    return sections


def _groups(band: Band, role: SectionRole) -> list[list[Block]]:
    if role == "nav" or (role == "content" and band.is_prose):
        return []
    # The lines of a hero's headline are no items, however alike.
    most_px = band.largest_px if role == "hero" and band.largest_px else inf
    return [group for group in band.repeats if all(mark.size_px < most_px for mark in group[0].marks)][:_MAX_GROUPS]


def _named(band: Band, role: SectionRole, outline: BlockTree) -> Named:
    inside = {mark for group in _groups(band, role) for block in group for mark in block.marks}
    loose = [mark for mark in band.marks if mark not in inside]
    logo = logo_of([band], outline) if band.place else []
    named = name_marks(loose, outline.body_px, titled=role not in ("nav", "footer", "sidebar"))
    return [("logo" if mark in logo else kind, mark) for kind, mark in named]


def _layout(band: Band, named: Named) -> Layout:
    return layout_of(band, next((mark for kind, mark in named if kind == "headline"), None))


def _section(band: Band, role: SectionRole, outline: BlockTree, painters: list[Element]) -> Section:
    named = _named(band, role, outline)
    background = background_of(band.box, band, painters, outline.view)
    pictures = picture_use(band, background, outline.view)
    items = [items_of(group, outline.body_px) for group in _groups(band, role)]
    if role == "logos":
        for part in (part for group in items for part in group.parts if part.kind in ("picture", "icon")):
            part.kind = "logo"
    holder = band.blocks[0].parent if len(band.blocks) > 1 and band.blocks[0].element.tag != "section" else None
    elements = [element for element in (holder or band.blocks[0]).elements if element.tag not in ("html", "body")]
    section = Section(
        role=role,
        selector=selector_of(elements[-1] if elements else band.blocks[0].element),
        desktop=_layout(band, named),
        ground=background,
        panel=panel_of(band, background, painters, outline.view),
        pinned=bool(band.place) and any(one.style["position"] in ("fixed", "sticky") for one in elements),
        parts=parts_of(named),
        items=sorted(items, key=lambda group: group.box[1]),
        pictures=pictures,
        picture_treatment=pictures and picture_treatment(pictures),
        wording=_wording(named, band),
    )
    if not band.place:
        section.parts += insets_of(band, section, painters)
    return section


def _wording(named: Named, band: Band) -> list[Wording]:
    said = [(slot, mark.text) for kind, mark in named for slot in get_args(Slot) if slot == kind != "button"]
    labels = dict.fromkeys(mark.text for mark in band.marks if mark.kind == "button")
    said += [("button", label) for label in list(labels)[:_MAX_BUTTONS_QUOTED]]
    return [Wording(slot=slot, text=one_line(text, _MAX_QUOTED_LETTERS)) for slot, text in said]
