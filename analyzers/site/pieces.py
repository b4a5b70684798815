"""Places all that a visitor sees in each section of the entry page, with its lettering and its frame."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...briefs.css_values import shadow_css, with_alpha
from ...briefs.models.site_pieces import Frame, Lettering, Piece, Sides, TextForm
from ...briefs.models.site_sections import Align, PartKind, Section
from ...briefs.models.site_style import Typography
from .. import css
from ..image.rect import Rect
from . import controls
from .figures import FIGURE
from .sections.band import Band
from .sections.blocks import Block, BlockTree, marks_of, outline_of
from .sections.logo import logo_of
from .sections.marks import Mark, around
from .sections.parts import Named, name_marks, radius_of
from .style import StyledPage
from .style.effects import Ramp, ramp_of, shadow_layers
from .style.typefaces import stack_of
from .view import Element, View

_MAX_MARKS = 160  # of a section; enough for four plans with their lists
_MAX_DEPTH = 10
_MAX_LOGO_PX = 100
_SHOWN_LEVELS = 40  # of 255
_NORMAL_LINE_HEIGHT = 1.2
_FORMS: dict[TextForm, re.Pattern[str]] = {
    "price": re.compile(r"^.{0,8}(?:[$€£¥₹]\s?\d|\d\s?[$€£¥₹]).{0,16}$"),
    "ordinal": re.compile(r"^\W?(?:0\d\b(?![.,:]\d)|\d\W?$|\d[.)] )"),
    "number": re.compile(rf"^(?:{FIGURE.pattern})$"),
    "date": re.compile(r"^(?=.{6,24}$).*\b\d{1,2}\b.*\b(?:19|20)\d\d$"),
    "question": re.compile(r"[?？؟]$"),
    "quotation": re.compile(r"^[\"“„«「‘].{20}"),
    "name": re.compile(r"^[A-Z][^\W\dA-Z]+ [A-Z][^\W\dA-Z]*\.?$"),
}


def place_pieces(
    pages: Sequence[StyledPage], page_sections: Sequence[Sequence[Section]], typography: Typography
) -> list[Piece]:
    """Gives one group for each section of the entry page, in their order."""
    entry, sections = pages[0], page_sections[0]
    outline = outline_of(entry.desktop)
    reader = _Reader(outline, entry.phone, typography)
    return [reader.section(*pair) for pair in zip(sections, _blocks_by_section(outline, sections), strict=True)]


def _blocks_by_section(outline: BlockTree, sections: Sequence[Section]) -> list[list[Block]]:
    """A block belongs to the smallest section that holds it, since a bar may lie over the hero."""
    rects = [Rect.of(*section.desktop.box) for section in sections]
    by_size = sorted(range(len(rects)), key=lambda at: rects[at].area)

    def holder(ink: Rect) -> int | None:
        return next((at for at in by_size if ink.share_in(rects[at]) >= 0.5), None)

    found: list[list[Block]] = [[] for _ in sections]
    waiting = [(block, block is not outline.root) for block in (outline.root, *outline.fixed) if block]
    while waiting:
        block, is_fixed = waiting.pop()
        holders = {at for mark in block.marks if (at := holder(mark.rect)) is not None}
        if len(holders) > 1:
            waiting += [(child, is_fixed) for child in reversed(block.children)]
        elif (at := min(holders, default=None)) is not None and (
            not is_fixed or sections[at].role in ("nav", "sidebar")
        ):
            found[at].append(block)
    return found


class _Reader:
    def __init__(self, outline: BlockTree, phone: View | None, typography: Typography) -> None:
        self.outline, self.view = outline, outline.view
        self.twins = {element.node_id: element for element in phone.elements if element.seen} if phone else {}
        roles = {family: role for role, family in reversed(typography.fonts.items())}
        self.fonts = {
            face.stack[0]: roles.get(face.family, f"other_{face.face_class}") for face in typography.faces if face.stack
        }
        self.kinds: dict[Mark, PartKind] = {}
        self.items: set[Block] = set()
        self.section_rect = self.view.rect

    def section(self, section: Section, blocks: list[Block]) -> Piece:
        if not blocks:
            return Piece(kind="group", box=section.desktop.box)
        self.section_rect = Rect.of(*section.desktop.box)
        place = section.role if section.role in ("nav", "sidebar", "footer") else None
        band = Band(blocks, self.section_rect, place)
        items = [block for group in band.repeats for block in group] if section.items else []
        self.items, inside = set(items), set(marks_of(items))
        loose = [mark for mark in band.marks if mark not in inside]
        named: Named = name_marks(loose, self.outline.body_px, titled=not place)
        for item in items:
            named.extend(
                ("text" if kind == "subhead" else kind, mark)
                for kind, mark in name_marks(item.marks, self.outline.body_px)
            )
        logo = logo_of([band], self.outline) if place else []
        kept = set(band.marks[:_MAX_MARKS])
        named.extend(("logo", mark) for mark in logo)
        self.kinds = {mark: kind for kind, mark in named if mark in kept}
        pieces = [piece for block in blocks for piece in self._pieces(block, 0)]
        return _group(pieces) if pieces else Piece(kind="group", box=section.desktop.box)

    def _pieces(self, block: Block, depth: int) -> list[Piece]:
        """One piece, unless it lies too deep to be a group of its own."""
        if block.children:
            children = [piece for child in block.children for piece in self._pieces(child, depth + 1)]
            if not children or depth >= _MAX_DEPTH:
                return children
            piece = _group(children)
        elif block.marks[0] in self.kinds:
            piece = self._leaf(block.marks[0])
        else:
            return []
        piece.is_item = block in self.items
        outermost = block.element
        if not piece.frame and (found := self._frame_round(block)):
            piece.frame, outermost = found
        elif (found := self._frame_round(block, beyond=piece.outer)) and piece.frame:
            piece = Piece(kind="group", box=piece.outer, frame=found[0], is_item=piece.is_item, children=[piece])
            piece.children[0].is_item, outermost = False, found[1]
        room = block.element.seen
        if room and room.box != piece.outer and Rect.of(*piece.outer).share_in(room) > 0.8:
            piece.room = room.box
        if (twin := self.twins.get(outermost.node_id)) and twin.seen and (piece.frame or not block.children):
            piece.phone_box = twin.seen.box
        return [piece]

    def _leaf(self, mark: Mark) -> Piece:
        piece = Piece(kind=self.kinds[mark], box=mark.rect.box)
        if mark.words and mark.lettering:
            piece.lettering = lettering = self._lettering(mark, mark.lettering)
            if mark.kind == "text":  # a face's ascent and descent need not fill its lines, and may stand out of them
                height = lettering.lines * lettering.line_height * lettering.size_px
                piece.box = mark.rect.padded(0, (height - mark.rect.height) / 2).box
        elif (pixels := self._pixels(mark.rect)) is not None:
            if mark.kind == "icon" or (mark.rect.height <= _MAX_LOGO_PX and mark.rect.width > 1.6 * mark.rect.height):
                apart = np.abs(pixels - pixels[0]).sum(axis=1)  # from its corner, which is what it is drawn on
                pixels = pixels[apart >= 0.8 * apart.max()]
            piece.tone = css.Color(*pixels.mean(axis=0)).hex
        if mark.kind in ("button", "input") or mark.is_media:
            face = mark.element if mark.is_media else controls.face_of(mark.element)
            piece.frame = self._frame(face, mark.rect) or Frame(box=piece.box, radius_px=radius_of(face))
        return piece

    def _pixels(self, rect: Rect) -> np.ndarray | None:
        """A sample of them, shape (count, 3); None where the page was not pictured."""
        if self.view.pixels is None or rect.top >= len(self.view.pixels):
            return None
        step = max(1, int(min(rect.width, rect.height)) // 24)
        return rect.cut(self.view.pixels)[::step, ::step].reshape(-1, 3).astype(int)

    def _lettering(self, mark: Mark, element: Element) -> Lettering:
        style, size_px = element.style, max(1, mark.size_px)
        line_px = css.px(style["line-height"]) or _NORMAL_LINE_HEIGHT * size_px
        first_px = element.runs[0].lines[0].height if element.runs else mark.rect.height
        lines = max(1, round((mark.rect.height - first_px) / line_px) + 1) if mark.kind == "text" else 1
        said = mark.element.style["text-align"]
        align: Align = "center" if "center" in said else "right" if said in ("right", "end") else "left"
        twin, ink = self.twins.get(element.node_id), css.color(style["color"])
        return Lettering(
            form=_form_of(mark.text),
            words=mark.words,
            characters=len(mark.text),
            lines=lines,
            font=self.fonts.get(next(iter(stack_of(style["font-family"])), "")),
            size_px=round(size_px, 1),
            phone_size_px=twin and round(css.px(twin.style["font-size"]), 1),
            line_height=round(line_px / size_px, 2),
            weight=round(float(style["font-weight"] or 400)),
            tracking_em=round(css.px(style["letter-spacing"]) / size_px, 3),
            uppercase=style["text-transform"] == "uppercase" or mark.text.isupper(),
            italic=style["font-style"] != "normal",
            linked=mark.linked,
            align=align,
            color=with_alpha(ink.hex, ink.alpha) if ink.alpha else None,
        )

    def _frame_round(
        self, block: Block, beyond: tuple[int, int, int, int] | None = None
    ) -> tuple[Frame, Element] | None:
        """Finds the outermost painted box that is not the section's own background."""
        section = self.section_rect
        least_area = 1.3 * Rect.of(*beyond).area if beyond else 0
        for element in reversed(block.elements):
            rect = element.seen
            if not rect or rect.area < least_area or block.ink.share_in(rect) < 0.6 or rect.share_in(section) < 0.8:
                continue
            is_background = rect.width >= 0.95 * section.width and rect.height >= 0.6 * section.height
            if not is_background and (frame := self._frame(element, rect)):
                return frame, element
        return None

    def _frame(self, element: Element, rect: Rect) -> Frame | None:
        style, frame = element.style, Frame(box=rect.box)
        if style["background-clip"] != "text":
            fill, ramp = css.color(style["background-color"]), ramp_of(style["background-image"])
            frame.fill = with_alpha(fill.hex, fill.alpha) if fill.alpha else None
            frame.gradient = ramp.written if ramp and self._shows(ramp, rect) else None
        sides: list[Sides] = [side for side in ("top", "bottom", "left") if css.px(style[f"border-{side}-width"])]
        line = css.color(style["border-bottom-color" if sides[:1] == ["bottom"] else "border-top-color"])
        if sides and line.alpha:
            frame.border_px = css.px(style[f"border-{sides[0]}-width"])
            frame.border_color = with_alpha(line.hex, line.alpha)
            frame.border_sides = "all" if len(sides) == 3 else sides[0]
        frame.shadow = shadow_css(shadow_layers(style["box-shadow"])) or None
        if not (frame.fill or frame.gradient or frame.border_px or frame.shadow):
            return None
        frame.radius_px = radius_of(element)
        return frame

    def _shows(self, ramp: Ramp, rect: Rect) -> bool:
        """A gradient that something covers, all but its rim, is a border and no fill."""
        if (pixels := self._pixels(rect)) is None or max(stop.alpha for stop in ramp.stops) < 0.9:
            return True
        usual = css.Color(*np.median(pixels, axis=0))
        stops = np.array([stop.over(usual)[:3] for stop in ramp.stops])
        along = np.concatenate([np.linspace(one, other, 8, endpoint=False)[1:] for one, other in pairwise(stops)])
        return bool(
            np.median(np.abs(along - usual[:3]).max(axis=1)) <= max(_SHOWN_LEVELS, 0.4 * np.ptp(stops, axis=0).max())
        )


def _form_of(text: str) -> TextForm:
    for form, pattern in _FORMS.items():
        if pattern.search(text[:400]):
            return form
    return "words"


def _group(children: list[Piece]) -> Piece:
    on_phone = [Rect.of(*child.phone_box) for child in children if child.phone_box]
    return Piece(
        kind="group",
        box=around([Rect.of(*child.outer) for child in children]).box,
        phone_box=around(on_phone).box if on_phone else None,
        children=children,
    )
