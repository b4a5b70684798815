"""The advice rules for a site: one module an aspect, each saying what sets the site apart and what to take."""

from ...advice import Advice
from ...phrasing import listed, number, with_article
from ..color_names import color_name
from ..terms import SiteWording
from . import color, components, copy, effects, layout, motifs, motion, ownership, palette, pictures, shape, structure
from . import type as type_

_RULES = (effects, pictures, motifs, structure, layout, color, type_, shape, components, motion, copy, ownership)


def advise_on_site(terms: SiteWording, advice: Advice) -> str:
    """Returns the summary. Within an aspect, what is said first is the last to be cut for room."""
    type_.advise_on_headlines(terms, advice)
    for rules in _RULES:
        rules.advise(terms, advice)
    site, accents = terms.site, palette.accents(terms.site)
    page = with_article(f"{palette.tone_words(site)} page".strip())
    length = f" {structure.screens(site.pages[0].height_px, terms)} long" * site.pages[0].is_whole
    summary = f"A{page[1:]}{length}"
    grounds = palette.ground_words(site)
    if site.tone == "mixed" and (bands := palette.bands(site)):
        grounds += f" that gives way to {(other := color_name(bands[0].color))}"
        accents = [name for name in accents if name != other]
    marks = [grounds, accents and f"{listed(accents)} accents", type_.heading_words(terms), pictures.lead(terms)]
    others = f" {number(len(site.pages))} pages were studied." if len(site.pages) > 1 else ""
    return f"{summary}, with {listed([*filter(None, marks)])}.{others}"
