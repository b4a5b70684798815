"""Names the marks of a section or an item by the part that each plays."""

from statistics import median_low

from ....briefs.models.site_sections import Part, PartKind
from ... import css
from .. import controls
from ..figures import FIGURE
from ..view import Element
from .marks import Mark, around, nearest

Named = list[tuple[PartKind, Mark]]

_MAX_PARTS = 8
_MAX_HEADLINE_WORDS = 30
_MAX_EYEBROW_WORDS = 8


def is_figure(mark: Mark, body_px: float) -> bool:
    return mark.kind == "text" and mark.size_px >= 1.2 * body_px and bool(FIGURE.fullmatch(mark.text))


def headline_of(marks: list[Mark], body_px: float) -> Mark | None:
    """Finds the largest text, if size, weight or tag sets it above the rest."""
    texts = [mark for mark in marks if mark.kind == "text" and mark.words <= _MAX_HEADLINE_WORDS]
    texts = [mark for mark in texts if not FIGURE.fullmatch(mark.text)]
    if not texts:
        return None
    first = max(texts, key=lambda mark: (round(mark.size_px), mark.is_heading, mark.is_bold))
    peers = sum(mark.size_px == first.size_px and mark.is_bold == first.is_bold for mark in texts)
    if first.is_heading or first.size_px >= 1.3 * body_px:
        return first
    stands_out = first.is_bold or first.size_px > 1.1 * body_px
    return first if stands_out and peers == 1 and first.words <= 14 and len(marks) > 1 else None


def name_marks(marks: list[Mark], body_px: float, *, titled: bool = True) -> Named:
    """Gives each mark its kind of part, in reading order. A bar or a footer is not `titled`."""
    headline = headline_of(marks, body_px) if titled else None
    kinds: dict[Mark, PartKind] = {}
    if headline:
        kinds[headline] = "headline"
        worded = [mark for mark in marks if mark.words]
        at = worded.index(headline)
        above, below = worded[at - 1] if at else None, worded[at + 1] if at + 1 < len(worded) else None
        if above and above.kind == "text" and above.words <= _MAX_EYEBROW_WORDS and _stacked(above, headline):
            kinds[above] = "eyebrow"
        if below and below.kind == "text" and below.words <= 60 and _stacked(headline, below) and not _listed(below):
            kinds[below] = "subhead"
    return [(_plain_kind(mark, body_px, kinds.get(mark)), mark) for mark in marks]


def parts_of(named: Named) -> list[Part]:
    """Merges like marks into one part, which stands where the first of them does."""
    runs: dict[tuple[PartKind, object], list[Mark]] = {}
    for fine in (True, False):
        runs = {}
        for kind, mark in named:
            runs.setdefault((kind, _look(mark) if fine else None), []).append(mark)
        if len(runs) <= _MAX_PARTS:
            break
    return [_part(kind, run) for (kind, _), run in runs.items()]


def radius_of(element: Element) -> float:
    """Measures its corner radius, or that of a frame of its size that clips it."""

    half = min(element.rect.width, element.rect.height) / 2
    for frame in nearest(element):
        clips = frame is element or frame.style["overflow-x"] != "visible"
        radius = css.length_px(frame.style["border-top-left-radius"], 2 * half)
        if radius and clips and frame.rect.area <= 1.3 * element.rect.area:
            return round(min(radius, half), 1)
    return 0


def _plain_kind(mark: Mark, body_px: float, slot: PartKind | None) -> PartKind:
    if mark.kind != "text":
        return mark.kind
    if is_figure(mark, body_px):
        return "figure"
    if slot == "headline":
        return slot
    if mark.linked and mark.words <= 8:
        return "link"
    if slot:
        return slot
    if _listed(mark):
        return "list"
    return "caption" if mark.size_px < 0.9 * body_px and mark.words <= 12 else "text"


def _listed(mark: Mark) -> bool:
    parent = mark.element.parent
    return mark.element.tag == "li" or bool(parent and parent.tag == "li" and parent.rect.height < 2 * mark.rect.height)


def _stacked(upper: Mark, lower: Mark) -> bool:
    gap_px = lower.rect.top - upper.rect.bottom
    overlap = upper.rect.left < lower.rect.right and lower.rect.left < upper.rect.right
    return overlap and -0.5 * lower.rect.height < gap_px < 72


def _look(mark: Mark) -> object:
    if mark.kind == "button":
        return controls.face_of(mark.element).style["background-color"]
    return round(mark.size_px) if mark.words else (mark.is_media and mark.rect.height > 100, mark.is_mock_up)


def _part(kind: PartKind, run: list[Mark]) -> Part:
    first = run[0]
    extent, words = around([mark.rect for mark in run]).box, median_low(mark.words for mark in run)
    part = Part(kind=kind, count=len(run), box=first.rect.box, extent=extent, words=words, mock_up=first.is_mock_up)
    if first.words:
        part.size_px = first.size_px
    if first.lettering or (kind == "icon" and first.element.tag != "img"):
        style = (first.lettering or first.element).style
        is_filled = first.element.tag == "svg" and css.color(style["fill"]).hex != "#000000"  # black is the default
        ink = css.color(style["fill" if is_filled else "color"])
        part.color = ink.over(controls.color_behind(first.element)).hex if ink.alpha else None
    if not first.words or kind == "button":
        frame = _badge_of(first) or controls.face_of(first.element)
        part.radius_px = radius_of(frame)
        part.bordered = controls.has_border(frame)
        if fill := controls.fill_of(frame):
            part.fill = fill.hex
        if kind == "icon":
            part.box = frame.rect.box
    return part


def _badge_of(mark: Mark) -> Element | None:
    """The small painted shape on which an icon sits."""
    if mark.kind != "icon":
        return None
    for above in nearest(mark.element):
        if max(above.rect.width, above.rect.height) <= 4 * mark.rect.height and controls.is_boxed(above):
            return above
    return None
