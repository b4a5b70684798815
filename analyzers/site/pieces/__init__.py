"""Places all that a visitor sees in each section of the entry page, with its lettering and its frame."""

from collections.abc import Sequence

from ....briefs.models.site_pieces import Backdrop, Frame, Piece
from ....briefs.models.site_sections import PartKind, Section
from ....briefs.models.site_style import Typography
from ....briefs.models.words import Box
from ...image.rect import Rect
from .. import controls
from ..effects.tilt import turn_of
from ..sections.backgrounds import painters_of
from ..sections.band import Band
from ..sections.blocks import Block, BlockTree, marks_of, outline_of
from ..sections.logo import logo_of
from ..sections.marks import Mark, around
from ..sections.parts import Named, name_marks, radius_of
from ..sections.screenshot import drawn_radius_px, is_soft, samples_of
from ..style import StyledPage
from ..view import Element, View
from .frames import frame_of
from .furniture import add_panels, attach_rules, clear_of, edge_rules, empty_boxes, rules_of
from .lettering import font_roles, lettering_of
from .tones import hex_of, ink_of, palette_of, pixels_in, shades_of, stem_px, tones_of
from .upright import upright

_MAX_MARKS = 160  # of a section; enough for four plans with their lists
_MAX_DEPTH = 10
_MIN_LOOSE_PX = 240
_MIN_STEM_SIZE_PX = 36  # below it, a pixel is the whole difference between two weights


def place_pieces(
    pages: Sequence[StyledPage], page_sections: Sequence[Sequence[Section]], typography: Typography
) -> list[Piece]:
    """Gives one group for each section of the entry page, in their order."""
    entry, sections = pages[0], page_sections[0]
    outline = outline_of(entry.desktop)
    reader = _Reader(outline, entry.phone, typography)
    bars = [Rect.of(*section.desktop.box) for section in sections if section.role == "nav"]
    reader.panels = [one for one in reader.panels if not any(Rect.of(*one.box).overlap(bar).area for bar in bars)]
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
        self.fonts, self.rules = font_roles(typography), rules_of(self.view)
        self.painters = painters_of(self.view)
        self.panels = [
            Piece(kind="panel", box=frame.box, frame=frame, phone_box=self._phone_box(element))
            for element, frame in empty_boxes(self.view)
        ]
        self.kinds: dict[Mark, PartKind] = {}
        self.items: set[Block] = set()
        self.section_rect = self.view.rect

    def section(self, section: Section, blocks: list[Block]) -> Piece:
        self.section_rect = rect = Rect.of(*section.desktop.box)
        pieces = self._content(section, blocks) if blocks else []
        root = _group(pieces) if pieces else Piece(kind="group", box=rect.box)
        if pieces and section.role != "nav":
            add_panels(root, [*self._loose_pictures(root, section), *self.panels], rect)
            attach_rules(root, self.rules, rect)
        covered = [Rect.of(*piece.outer) for piece in root.walk() if piece.frame or piece.kind != "group"]
        root.backdrop = backdrop = Backdrop(rules=edge_rules(self.rules, rect))
        sheets = (one for one in self.painters if min(one.rect.share_in(rect), rect.share_in(one.rect)) > 0.85)
        backdrop.radius_px = max(map(radius_of, sheets), default=0) * (section.role != "nav")
        if section.ground.kind in ("color", "gradient"):
            backdrop.shades = shades_of(rect, covered, section.ground, self.view)
        elif (samples := samples_of(rect, covered, self.view)) is not None:
            backdrop.tones = palette_of(samples.astype(int))
        return root

    def _content(self, section: Section, blocks: list[Block]) -> list[Piece]:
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
        return [piece for block in blocks for piece in self._pieces(block, 0)]

    def _pieces(self, block: Block, depth: int) -> list[Piece]:
        """One piece, unless it lies too deep to be a group of its own."""
        if block.children:
            children = _run_on([piece for child in block.children for piece in self._pieces(child, depth + 1)])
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
        piece.transform = next((turn[2] for one in block.elements if (turn := turn_of(one.style))), None)
        room = block.element.seen and upright(block.element.seen, block.element)
        if room and room.box != piece.outer and Rect.of(*piece.outer).share_in(room) > 0.8:
            piece.room = room.box
        if piece.frame or not block.children:
            piece.phone_box = self._phone_box(outermost) or piece.phone_box
        return [piece]

    def _loose_pictures(self, root: Piece, section: Section) -> list[Piece]:
        """Large pictures that the outline took for ornaments, cut to what is drawn and lies clear of the words."""
        leaves = [Rect.of(*piece.outer) for piece in root.walk() if not piece.children]
        pieces = []
        for element in self.painters:
            whole = (element.seen or element.rect).overlap(self.section_rect)
            is_picture = element.tag in ("img", "video", "iframe") or "url(" in element.style["background-image"]
            if not is_picture or whole.area < 0.6 * element.rect.area or is_soft(whole, self.view):
                continue
            rect = clear_of(whole, leaves)
            if min(rect.width, rect.height) < _MIN_LOOSE_PX or (pixels := pixels_in(rect, self.view)) is None:
                continue
            tones = tones_of(rect, pixels, self.view)
            if whole.width > 0.9 * self.section_rect.width:  # a backdrop, unless it is a figure on the flat ground
                if section.ground.kind != "color" or not tones.drawn or tones.drawn[2] > 0.7 * whole.width:
                    continue
                rect, tones.is_clear = Rect.of(*tones.drawn).overlap(rect), True
            if min(rect.width, rect.height) >= _MIN_LOOSE_PX:
                piece = Piece(kind="picture", box=rect.box, phone_box=self._phone_box(element), tones=tones)
                piece.tone = hex_of(pixels.mean(axis=(0, 1)))
                pieces.append(piece)
        return pieces

    def _phone_box(self, element: Element) -> Box | None:
        twin = self.twins.get(element.node_id)
        return twin.seen.box if twin and twin.seen else None

    def _leaf(self, mark: Mark) -> Piece:
        rect = upright(mark.rect, mark.element)
        piece = Piece(kind=self.kinds[mark], box=rect.box, mock_up=mark.is_mock_up)
        if mark.words and mark.lettering:
            twin = self.twins.get(mark.lettering.node_id)
            piece.lettering = lettering = lettering_of(mark, mark.lettering, twin, self.fonts)
            if mark.kind == "text":  # a face's ascent and descent need not fill its lines, and may stand out of them
                height = lettering.lines * lettering.line_height * lettering.size_px
                piece.box = rect.padded(0, (height - rect.height) / 2).box
            is_plain = lettering.size_px >= _MIN_STEM_SIZE_PX and len(lettering.color or "") == len("#rrggbb")
            if is_plain and (stem := stem_px(mark.rect, lettering.color or "", self.view)):
                lettering.stem_em = round(stem / lettering.size_px, 3)
        elif (pixels := pixels_in(rect, self.view)) is not None:
            if mark.kind in ("icon", "code", "table"):
                piece.tone = ink_of(pixels, controls.fill_of(controls.face_of(mark.element)))
            elif mark.is_media:
                piece.tone, piece.tones = hex_of(pixels.mean(axis=(0, 1))), tones_of(rect, pixels, self.view)
        if mark.kind in ("button", "input") or mark.is_media:
            face = mark.element if mark.is_media else controls.face_of(mark.element)
            piece.frame = frame_of(face, mark.rect, self.view) or Frame(box=piece.box, radius_px=radius_of(face))
            if mark.is_media and not piece.frame.radius_px:
                piece.frame.radius_px = drawn_radius_px(mark.rect, self.view)
        return piece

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
            if not is_background and (frame := frame_of(element, rect, self.view)):
                for inner in reversed(block.elements):  # a card in a bezel shows the card's fill
                    is_close = inner.seen and 0.77 * rect.area < inner.seen.area < rect.area
                    if is_close and (face := frame_of(inner, inner.rect, self.view)) and (face.fill or face.gradient):
                        frame.fill, frame.gradient = face.fill or frame.fill, face.gradient
                return frame, element
        return None


def _run_on(pieces: list[Piece]) -> list[Piece]:
    """Joins the spans of one paragraph, which share a size and lie in one another's lines."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else piece
        before, after = last.lettering, piece.lettering
        if last is not piece and before and after and not (last.frame or piece.frame or piece.transform):
            one, other = Rect.of(*last.box), Rect.of(*piece.box)
            is_wrapped = max(before.lines, after.lines) > 1 and before.size_px == after.size_px
            if is_wrapped and one.overlap(other).area and one.overlap(other).height > 0.8 * after.size_px:
                last.box = one.union(other).box
                before.words, before.characters = before.words + after.words, before.characters + after.characters + 1
                before.lines = max(1, round(last.box[3] / max(1, before.line_height * before.size_px)))
                continue
        joined.append(piece)
    return joined


def _group(children: list[Piece]) -> Piece:
    on_phone = [Rect.of(*child.phone_box) for child in children if child.phone_box]
    return Piece(
        kind="group",
        box=around([Rect.of(*child.outer) for child in children]).box,
        phone_box=around(on_phone).box if on_phone else None,
        children=children,
    )
