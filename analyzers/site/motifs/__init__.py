"""The devices of type and shape that make a page recognisable without being effects."""

from collections.abc import Sequence

from ....briefs.models.site_effects import Motif
from ..style.facts import StyleFacts
from ..style.paint import Painting
from .shapes import shape_motifs
from .words import word_motifs


def find_motifs(paintings: Sequence[Painting], facts: StyleFacts) -> list[Motif]:
    """Of the entry page, which is first and whose facts these are. A kind is listed once."""
    return [motif for motif in (*word_motifs(paintings[0], facts), *shape_motifs(paintings[0])) if motif]
