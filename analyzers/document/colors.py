"""A document's colours, and the role of each."""

from collections import Counter, defaultdict
from typing import Literal

from ...briefs.color_math import contrast, distance
from ...briefs.models.color import Swatch
from ...briefs.models.document import Document, DocumentColor
from ..color.chroma import is_chromatic, is_shade
from .background import flat_colors
from .content import Content

_Use = Literal["backgrounds", "shapes", "text"]
_SAME_DISTANCE = 2
_LEAST_SHAPE_SHARE = 0.0006  # of a page: a bullet is less
_INK_SHARE = 0.2  # of a line's box
_MOST_COLORS = 24
_LEAST_ACCENT_PAGES = 0.25
_DARK_AGAINST_LIGHT = 4.5


def colors_of(document: Document, contents: list[Content]) -> tuple[dict[str, str], list[DocumentColor], list[Swatch]]:
    uses = _uses(contents)
    by_area = sorted(uses, key=lambda use: -use.share)[:8]
    whole = sum(use.share for use in by_area)
    palette = [Swatch(hex=use.hex, share=use.share / whole) for use in by_area if use.share > 0.002 * whole]
    return _roles(document, uses), uses, palette


def _uses(contents: list[Content]) -> list[DocumentColor]:
    """On most pages first."""
    shares: dict[str, float] = defaultdict(float)
    seen: dict[str, set[tuple[int, _Use]]] = defaultdict(set)
    for content in contents:
        for color, use, share in _on_page(content):
            shares[color] += share / len(contents)
            seen[color].add((content.page.number, use))
    kept: list[str] = []
    for color in sorted(seen, key=lambda color: (-len(seen[color]), -shares[color]))[: 4 * _MOST_COLORS]:
        if same := next((other for other in kept if distance(color, other) < _SAME_DISTANCE), None):
            shares[same] += shares[color]
            seen[same] |= seen[color]
        else:
            kept.append(color)
    uses = [
        DocumentColor(
            hex=color,
            share=shares[color],
            pages=sorted({number for number, _ in seen[color]}),
            used_on=sorted({use for _, use in seen[color]}),
        )
        for color in kept
    ]
    return sorted(uses, key=lambda use: (-len(use.pages), -use.share))[:_MOST_COLORS]


def _on_page(content: Content) -> list[tuple[str, _Use, float]]:
    page = content.page
    found: list[tuple[str, _Use, float]] = [
        (color, "text", _INK_SHARE * page.share_of(line.rect) * letters / line.colors.total())
        for line in page.lines
        for color, letters in line.colors.items()
    ]
    if page.gradient and page.background:
        return [*found, (page.background, "backgrounds", 1)]
    bare = ~page.mask_of([*(bitmap.rect for bitmap in page.bitmaps), *(line.rect for line in page.lines)])
    if page.background:
        found.append((page.background, "backgrounds", 0))
        for color, share in flat_colors(page.small, bare).items():
            if share >= _LEAST_SHAPE_SHARE:
                found.append((color, "backgrounds" if color == page.background else "shapes", share))
    rules = (shape for shape in page.shapes if max(shape.rect.width, shape.rect.height) > 0.05 * page.rect.width)
    return found + [(shape.color, "shapes", 0) for shape in rules]


def _roles(document: Document, uses: list[DocumentColor]) -> dict[str, str]:
    roles: dict[str, str] = {}
    grounds = Counter(page.background for page in document.pages if page.background and not page.gradient)
    if grounds:
        roles["background"] = ground = grounds.most_common(1)[0][0]
        others = (color for color, _ in grounds.most_common() if not is_chromatic(color))
        if inverse := next((color for color in others if contrast(color, ground) >= _DARK_AGAINST_LIGHT), None):
            roles["inverse"] = inverse
    if fill := next((cards.fill for cards in document.cards if cards.fill and not is_chromatic(cards.fill)), None):
        roles["surface"] = fill
    styles = {style.role: style.color for style in document.styles}
    heading = next((styles[role] for role in ("title", "statement", "divider", "cover") if role in styles), None)
    roles |= {role: color for role, color in (("text", styles.get("body", heading)), ("heading", heading)) if color}
    least = max(min(2, len(document.pages)), _LEAST_ACCENT_PAGES * min(len(document.pages), 24))
    accents = [
        use
        for use in uses
        if is_chromatic(use.hex)
        and len(use.pages) >= least
        and distance(use.hex, roles.get("background", "#ffffff")) >= _SAME_DISTANCE
    ]
    if accents:
        roles["primary"] = accents[0].hex
        if second := next((use for use in accents if not is_shade(use.hex, accents[0].hex)), None):
            roles["secondary"] = second.hex
    return roles
