"""One page at one width, as the browser laid it out: a tree of the elements that have a box."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..css import Color
from ..image.rect import Rect

# The computed properties that every element carries. Each costs time on every element of every view.
STYLES = (
    "display", "position", "visibility", "opacity", "overflow-x", "overflow-y", "clip", "clip-path", "cursor",
    "color", "-webkit-text-fill-color", "fill", "background-color", "background-image", "background-clip",
    "font-family", "font-size", "font-weight", "font-style", "line-height", "letter-spacing",
    "text-transform", "text-align", "text-decoration-line",
    "padding-top", "padding-right", "padding-bottom", "padding-left", "margin-top", "margin-bottom",
    "row-gap", "column-gap", "max-width",
    "border-top-width", "border-bottom-width", "border-left-width", "border-top-style", "border-top-color",
    "border-bottom-color", "border-top-left-radius", "box-shadow", "filter",
    "border-right-width", "border-left-color", "border-right-color",
    "border-image-source", "background-size", "backdrop-filter", "mask-image", "mix-blend-mode",
    "transform", "rotate", "text-shadow", "-webkit-text-stroke-width", "-webkit-text-stroke-color",
)  # fmt: skip
# A selector stands inside our own sentences, so a name long enough to say something is left out.
_PLAIN_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_]{1,2}[A-Za-z0-9]+){0,2}")
_MAX_NAME_LETTERS = 24


@dataclass(slots=True)
class TextRun:
    """A text node."""

    text: str
    """As in the document: `text-transform` is not applied."""
    lines: list[Rect]


@dataclass(slots=True, eq=False)
class Element:
    node_id: int
    """The browser's backendNodeId. It stays the same in every view of one visit."""
    tag: str
    """Lower case; `::before` and the like for generated content."""
    attributes: Mapping[str, str]
    rect: Rect
    """Its border box on the page, in CSS pixels."""
    style: Mapping[str, str]
    paint_order: int
    parent: "Element | None" = None
    children: list["Element"] = field(default_factory=list)
    runs: list[TextRun] = field(default_factory=list)
    """Its own text, not its children's."""
    seen: Rect | None = None
    """What clipping leaves of its box; None when it is invisible or clipped away. Its children may still be seen."""
    veil: Color | None = None
    """The colour of a picture that is only translucent light or haze, and so shows nothing."""

    def walk(self) -> Iterator["Element"]:
        """Yields itself and all inside it, in document order."""
        waiting: list[Element] = [self]
        while waiting:
            element = waiting.pop()
            yield element
            waiting.extend(reversed(element.children))

    def ancestors(self) -> Iterator["Element"]:
        element = self.parent
        while element:
            yield element
            element = element.parent


@dataclass
class View:
    url: str
    title: str
    window_px: tuple[int, int]
    rect: Rect
    """The whole page, or as much as was taken of it."""
    root: Element
    elements: list[Element]
    """In document order. Shadow trees are part of it, as rendered."""
    pixels: NDArray[np.uint8] | None = None
    """Shape (height, width, 3), RGB, one pixel a CSS pixel from the page's top left."""


def selector_of(element: Element) -> str:
    """Writes a short CSS selector for the element, to cite as evidence. It may match its like too."""
    own = _step(element)
    if "#" in own or "." in own:
        return own
    named = next((step for step in map(_step, element.ancestors()) if "#" in step or "." in step), "")
    return f"{named} {own}".strip()


def _step(element: Element) -> str:
    if element.tag.startswith("::") and element.parent:
        return _step(element.parent) + element.tag
    tag = element.tag if _is_plain(element.tag) else "*"
    if _is_plain(name := element.attributes.get("id", "")):
        return f"{tag}#{name}"
    classes = [name for name in element.attributes.get("class", "").split() if _is_plain(name)]
    return ".".join([tag, *classes[:2]])


def _is_plain(name: str) -> bool:
    return len(name) <= _MAX_NAME_LETTERS and bool(_PLAIN_NAME.fullmatch(name))
