"""The advice rules for a site: one module an aspect, each saying what sets the site apart and what to take."""

from ...advice import Advice
from ...phrasing import counted, listed, number
from ..terms import SiteWording
from . import color, components, copy, effects, layout, motifs, motion, ownership, palette, pictures, shape, structure
from . import type as type_

_RULES = (effects, pictures, motifs, structure, layout, color, type_, shape, components, motion, copy, ownership)
_TONE_WORDS = {"light": "light", "dark": "dark", "colour": "colour-drenched", "mixed": "two-tone"}


def advise_on_site(terms: SiteWording, advice: Advice) -> str:
    """Returns the summary. Within an aspect, what is said first is the last to be cut for room."""
    type_.advise_on_headlines(terms, advice)
    for rules in _RULES:
        rules.advise(terms, advice)
    site, entry = terms.site, terms.site.pages[0]
    tone = _TONE_WORDS[site.tone or ("dark" if site.scheme.dark else "light")]
    summary = f"A {tone} page of {counted(len(entry.sections), 'section')}"
    summary += f", {structure.screens(entry.height_px, terms)} long"
    marks = [palette.ground_words(site), palette.accent_words(site), type_.heading_words(terms), pictures.lead(terms)]
    others = f" {number(len(site.pages))} pages were studied." if len(site.pages) > 1 else ""
    return f"{summary}, with {listed([*filter(None, marks)])}.{others}"
