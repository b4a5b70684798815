"""One element that has an effect."""

from itertools import islice
from typing import Any, NamedTuple

from ....briefs.css_values import with_alpha
from ....briefs.models.site_effects import SiteEffect, SiteEffectKind, Target
from ... import css
from ..style.paint import PaintedElement, Painting
from ..view import Element, selector_of

_MEDIA_TAGS = ("img", "video", "canvas", "picture")
_BAR_TOP_PX, _BAR_HEIGHT_PX = 120, 130


class Sighting(NamedTuple):
    prominence: float
    """Beside others of its kind."""
    effect: SiteEffect


def sighted(kind: SiteEffectKind, mark: PaintedElement, prominence: float, **measured: Any) -> Sighting:
    return Sighting(
        prominence, SiteEffect(kind=kind, selector=selector_of(mark.element), box=mark.seen.box, **measured)
    )


def written(color: css.Color, opacity: float = 1) -> str:
    return with_alpha(color.hex, color.alpha * opacity)


def inside(element: Element, most: int = 60) -> list[Element]:
    """Itself, and the first of what is seen in it."""
    return [part for part in islice(element.walk(), most) if part.seen]


def is_picture(element: Element) -> bool:
    return element.tag in _MEDIA_TAGS or element.style["background-image"].startswith("url(")


def target_of(mark: PaintedElement, painting: Painting) -> Target:
    """Says what wears an effect. Generated content stands for its owner."""
    element, seen, width_px = mark.element, mark.seen, painting.view.window_px[0]
    owner = element.parent if element.tag.startswith("::") and element.parent else element
    if mark.control == "button":
        return "button"
    if owner.tag in ("html", "body") or (element.style["position"] == "fixed" and seen.area > 0.5 * width_px**2):
        return "page"
    if seen.top < _BAR_TOP_PX and seen.height < _BAR_HEIGHT_PX and seen.width > 0.25 * width_px and not mark.heading:
        return "nav"
    if mark.heading:
        return "headline"
    parts = inside(owner)
    if seen.width < 0.95 * width_px and any(is_picture(part) and part.rect.area > 0.6 * seen.area for part in parts):
        return "picture"
    if seen.width >= 0.95 * width_px:
        return "section"
    if not any(part.runs for part in parts):
        return "shape"
    return "card" if seen.height >= 72 and sum(bool(part.runs) for part in parts) > 1 else "text"
