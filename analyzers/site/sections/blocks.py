"""A view reduced to its marks and the boxes that group them. Wrappers round a single thing fall away."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...image.rect import Rect
from ..mockups import find_mock_ups
from ..view import Element, TextRun, View
from . import marks as marking
from .marks import Mark, around

FULL_WIDTH = 0.9  # of the space that there is
_LEADING_PICTURE_PX = 280
_MIN_BACKGROUND_PICTURE_PX = 24


@dataclass(slots=True, eq=False)
class Block:
    elements: list[Element]
    """Those that hold just these marks, innermost first."""
    ink: Rect
    marks: list[Mark]
    children: list["Block"] = field(default_factory=list)
    parent: "Block | None" = None
    backdrop: Element | None = None
    """A picture as wide as the window that lies behind its words."""

    @property
    def element(self) -> Element:
        return self.elements[-1]

    @property
    def rect(self) -> Rect:
        return self.element.rect.union(self.ink) if self.element.rect.area else self.ink

    @property
    def body(self) -> Rect:
        """Its ink, less what a parallax or a tilt carries out of its box."""
        own = self.ink.overlap(self.element.rect)
        return own if own.height > 0.3 * self.ink.height and own.width else self.ink

    @property
    def words(self) -> int:
        return sum(mark.words for mark in self.marks)

    def has_tag(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self.elements)

    def lineage(self) -> Iterator["Block"]:
        """Yields itself, then its ancestors."""
        block = self
        while block:
            yield block
            block = block.parent


@dataclass
class BlockTree:
    view: View
    root: Block | None
    fixed: list[Block]
    """What is fixed to the window, and so no part of the root."""
    body_px: float
    """The size of most of the page's words."""


def marks_of(blocks: Iterable[Block]) -> list[Mark]:
    return [mark for block in blocks for mark in block.marks]


def names_of(element: Element) -> str:
    return " ".join(element.attributes.get(name, "") for name in ("id", "class"))


def outline_of(view: View) -> BlockTree:
    found = _find_marks(view)
    inside: dict[Element | None, list[Block]] = defaultdict(list)
    fixed = []
    for element in reversed(view.elements):
        children = inside.pop(element, [])[::-1]
        own = found.get(element)
        if not own and _shows_picture(element, view, children) and (picture := marking.picture_mark(element)):
            own = None if marking.is_glow(picture, view) else picture
        if own:
            children.insert(0, Block([element], own.rect, [own]))
        if not children:
            continue
        block = children[0] if len(children) == 1 else _group(element, children, view)
        if block.element is not element:
            block.elements.append(element)
        is_shell = element.rect.area > 0.8 * view.window_px[0] * view.window_px[1] and len(block.marks) > 1
        if element.style["position"] == "fixed" and not is_shell:
            fixed.append(block)
        else:
            inside[element.parent].append(block)
    sizes: Counter[float] = Counter()
    for mark in found.values():
        sizes[mark.size_px] += mark.words
    body_px = min(max(sizes.most_common(1)[0][0], 14), 20) if sizes else 16
    return BlockTree(view, next(iter(inside[None]), None), fixed[::-1], body_px)


def rows_of(blocks: list[Block]) -> list[list[Block]]:
    """Groups blocks that stand side by side into rows, from top to bottom."""
    rows: list[list[Block]] = []
    bottom = 0.0
    for block in sorted(blocks, key=lambda block: block.body.top):
        body = block.body
        if rows and bottom - body.top > min(0.4 * body.height, 0.4 * rows[-1][-1].body.height, 120):
            rows[-1].append(block)
            bottom = max(bottom, body.bottom)
        else:
            rows.append([block])
            bottom = body.bottom
    return [sorted(row, key=lambda block: block.ink.left) for row in rows]


def _find_marks(view: View) -> dict[Element, Mark]:
    found: dict[Element, Mark] = {}
    taken: set[Element | None] = set()
    flows: dict[Element | None, Element] = {}  # for each element, the one whose text its own is part of
    runs: dict[Element, list[tuple[Element, TextRun]]] = defaultdict(list)
    mock_ups = find_mock_ups(view)
    stacked: set[Element] = set()
    for element in view.elements:
        if element.parent in taken:
            taken.add(element)
            continue
        if element in mock_ups:
            mark = Mark("picture", element, element.seen or element.rect, is_mock_up=True)
        else:
            mark = element.seen and marking.whole_mark(element)
        if mark:
            if not marking.is_glow(mark, view):
                found[element] = mark
            taken.add(element)
            continue
        flow = flows.get(element.parent)
        if flow and flow not in stacked and not _continues(element, flow):
            flow = None
        if not flow and marking.is_stacked_headline(element):
            stacked.add(element)
        if flow or element in stacked or marking.flows_as_one(element):
            flows[element] = flow or element
        if not (element.runs and element.seen):
            continue
        if marking.is_glyph(element):
            found[element] = marking.glyph_mark(element)
        elif not element.tag.startswith("::") or element.runs[0].text.strip().isdigit():
            runs[flow or element].extend((element, run) for run in element.runs)
    for element, own in runs.items():
        if mark := marking.text_mark(element, own):
            found[element] = mark
    return found


def _continues(element: Element, flow: Element) -> bool:
    if element.style["display"].startswith("inline"):
        return True
    return flow.tag in marking.HEADING_TAGS and element.style["font-size"] == flow.style["font-size"]


def _shows_picture(element: Element, view: View, children: list[Block]) -> bool:
    """Whether its background is a picture in its own right, and not a section's backdrop."""
    if not element.seen or "url(" not in element.style["background-image"] or element.tag in ("html", "body"):
        return False
    if min(element.rect.width, element.rect.height) < _MIN_BACKGROUND_PICTURE_PX:
        return False
    return not children or (element.rect.width < 0.6 * view.window_px[0] and element.rect.height > 120)


def _group(element: Element, children: list[Block], view: View) -> Block:
    worded = [child for child in children if any(mark.words for mark in child.marks)]
    backdrop = None
    remaining = children
    if 0 < len(worded) < len(children):
        words = around([child.ink for child in worded])
        remaining = []
        for child in children:
            if len(child.marks) > 6 or not all(mark.is_pictorial for mark in child.marks):
                remaining.append(child)
            elif child.ink.width >= FULL_WIDTH * view.window_px[0] and words.share_in(child.ink) > 0.6:
                backdrop = child.marks[0].element
            elif not _is_ornament(child, element, view):
                remaining.append(child)
    elif not worded:
        remaining = _without_overlays(children)
    if len(remaining) == 1:
        remaining[0].backdrop = remaining[0].backdrop or backdrop
        return remaining[0]
    block = Block(
        [element], around([child.ink for child in remaining]), marks_of(remaining), remaining, backdrop=backdrop
    )
    for child in remaining:
        child.parent = block
    return block


def _without_overlays(children: list[Block]) -> list[Block]:
    """Of pictures piled on one another, such as a screen in a device's frame, the main one stands for all."""
    if not all(mark.is_pictorial for child in children for mark in child.marks):
        return children
    main = max(children, key=lambda child: child.ink.area * (0.3 if _floats(child) else 1))
    return [
        child
        for child in children
        if child is main
        or child.ink.overlap(main.ink).area < (0.05 if _floats(child) else 0.5) * min(child.ink.area, main.ink.area)
    ]


def _floats(block: Block) -> bool:
    has_room = block.element.style["position"] != "absolute" and block.ink.share_in(block.element.rect) > 0.8
    return not has_room and any(element.style["position"] == "absolute" for element in block.elements)


def _is_ornament(block: Block, holder: Element, view: View) -> bool:
    """A wave between two sections, or a shape that floats behind or beside the content."""
    mark = block.marks[0]
    source = mark.element.attributes.get("src", "")
    drawn = mark.element.tag not in ("img", "video", "canvas", "iframe") or ".svg" in source
    if drawn and mark.rect.width >= FULL_WIDTH * view.window_px[0] and mark.rect.height < 0.2 * mark.rect.width:
        return True
    if holder.rect.width < 0.6 * view.window_px[0] or mark.linked:
        return False
    is_leading = min(mark.rect.width, mark.rect.height) >= _LEADING_PICTURE_PX
    return _floats(block) and (drawn or block.ink.share_in(holder.rect) < (0.2 if is_leading else 0.6))
