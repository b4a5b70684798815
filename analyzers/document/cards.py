"""Boxes of one size that hold text, side by side or one under another."""

from collections import Counter
from itertools import pairwise

from ...briefs.models.document import Cards
from .content import Content

_MOST_KINDS = 4


def cards_of(contents: list[Content]) -> list[Cards]:
    """Commonest first. A set of several fills is given with its commonest."""
    pages: dict[tuple[str | None, int], list[int]] = {}
    for content in (content for content in contents if content.role not in ("palette", "chart")):
        places = {card.rect.box: card for card in sorted(content.cards, key=lambda card: card.is_filled)}
        for size in {(round(box[2] / 4), round(box[3] / 4)) for box in places}:
            alike = [card for box, card in places.items() if (round(box[2] / 4), round(box[3] / 4)) == size]
            is_table = any(one.rect.padded(1, 1).overlap(other.rect).area for one, other in pairwise(alike))
            if len(alike) >= 2 and not is_table:
                kinds = Counter(
                    (card.color if card.is_filled else None, round(card.outline.radius_pt)) for card in alike
                )
                pages.setdefault(kinds.most_common(1)[0][0], []).append(content.page.number)
    found = [Cards(fill=fill, radius_pt=radius_pt, pages=sorted(set(on))) for (fill, radius_pt), on in pages.items()]
    return sorted(found, key=lambda cards: -len(cards.pages))[:_MOST_KINDS]
