"""A site's logo, pictures and videos: what stays theirs."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import urljoin, urlsplit

from ...briefs.models.site_sections import Asset
from ...briefs.quoting import one_line
from .sections.bands import find_bands
from .sections.blocks import outline_of
from .sections.logo import logo_of
from .sections.marks import around
from .view import Element, View, selector_of

MAX_ASSETS = 40
_MIN_PICTURE_PX = 48  # its longer side; anything smaller is an icon
_MIN_DRAWING_PX = 160
_MAX_TEXT_LETTERS = 120
_MAX_URL_LETTERS = 500
_BACKGROUND_URL = re.compile(r'url\("((?:[^"\\]|\\.)*)"\)')


def find_assets(views: Sequence[View]) -> list[Asset]:
    """Finds the logo, then the largest of the rest, each once."""
    logo = next(filter(None, map(_logo, views, range(len(views)))), None)
    found: dict[object, Asset] = {}
    for page, view in enumerate(views):
        pictures = sorted(_pictures(view), key=lambda element: -element.rect.area)
        for element in pictures[: 10 * MAX_ASSETS]:
            asset = _asset(element, view, page)
            found.setdefault(_identity(asset), asset)
    if logo:
        found.pop(_identity(logo), None)
    largest = sorted(found.values(), key=lambda asset: -asset.width_px * asset.height_px)
    return [*([logo] if logo else []), *largest][:MAX_ASSETS]


def _identity(asset: Asset) -> object:
    return asset.url or (asset.selector, asset.width_px, asset.height_px)


def _logo(view: View, page: int) -> Asset | None:
    outline = outline_of(view)
    bands = find_bands(outline)
    frames = [band for band in bands if band.place in ("nav", "sidebar")]
    if not (marks := logo_of(frames or bands[:1], outline)):
        return None
    asset = _asset(marks[0].element, view, page)
    asset.kind, asset.box = "logo", around([mark.rect for mark in marks]).box
    _, _, asset.width_px, asset.height_px = asset.box
    asset.text = one_line(marks[-1].text, _MAX_TEXT_LETTERS) or asset.text
    return asset


def _pictures(view: View) -> Iterator[Element]:
    for element in view.elements:
        if not element.seen:
            continue
        if element.tag in ("img", "video") or "url(" in element.style["background-image"]:
            is_field = element.tag in ("input", "select", "button")
            if max(element.rect.width, element.rect.height) >= _MIN_PICTURE_PX and not is_field:
                yield element
        elif element.tag == "svg" and min(element.rect.width, element.rect.height) >= _MIN_DRAWING_PX:
            yield element


def _asset(element: Element, view: View, page: int) -> Asset:
    attributes = element.attributes
    _, _, width_px, height_px = element.rect.box
    return Asset(
        kind="video" if element.tag == "video" else "picture",
        selector=selector_of(element),
        width_px=width_px,
        height_px=height_px,
        url=next(filter(None, (_web_address(source, view) for source in _sources(element))), None),
        text=one_line(attributes.get("alt") or attributes.get("aria-label", ""), _MAX_TEXT_LETTERS) or None,
        page=page,
        box=(element.seen or element.rect).box,
    )


def _sources(element: Element) -> list[str]:
    attributes = element.attributes
    named = [attributes.get("src", ""), *attributes.get("srcset", "").split()[:1], attributes.get("poster", "")]
    return [*filter(None, named), *_BACKGROUND_URL.findall(element.style["background-image"])]


def _web_address(source: str, view: View) -> str | None:
    """Without a user name or password. A data: or blob: address is none."""
    if len(source) > _MAX_URL_LETTERS:
        return None
    try:
        address = urlsplit(urljoin(view.url, source.strip().rstrip(",")))
    except ValueError:
        return None
    if address.scheme not in ("http", "https"):
        return None
    return address._replace(netloc=address.netloc.rpartition("@")[2], fragment="").geturl()
