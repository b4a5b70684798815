"""The devices of type and shape that make a page recognisable without being effects."""

from collections.abc import Sequence

from ....briefs.models.site_effects import Motif
from ..style.facts import StyleFacts
from ..style.paint import Painting
from .ornaments import ornament_motifs
from .shapes import shape_motifs
from .words import word_motifs


def find_motifs(paintings: Sequence[Painting], facts: StyleFacts) -> list[Motif]:
    """Of the entry page, which is first and whose facts these are. A kind is listed once."""
    painting = paintings[0]
    return [*filter(None, (*word_motifs(painting, facts), *shape_motifs(painting), *ornament_motifs(painting)))]
