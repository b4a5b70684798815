"""What is painted in a section and holds no words or pictures: rules, and empty boxes such as dots and bars."""

from collections.abc import Sequence

from ....briefs.css_values import with_alpha
from ....briefs.models.site_pieces import Frame, Piece
from ... import css
from ...image.rect import Rect
from ..view import Element, View
from .frames import frame_of, line_of
from .tones import pixels_in

_MAX_RULE_PX, _MIN_RULE_LENGTH_PX = 4, 160
_RULE_REACH_PX = 72  # from a rule to the row that it belongs to
_EDGE_PX = 6
_MIN_SHOWN_LEVELS = 8  # of 255
_MAX_PANELS = 24  # of a section


def rules_of(view: View) -> list[Frame]:
    """Finds the level lines that are no part of a box. Each is the top border of a frame with no height."""
    found: dict[tuple[int, ...], Frame] = {}
    for element in view.elements:
        if not (seen := element.seen) or seen.width < _MIN_RULE_LENGTH_PX:
            continue
        fill, lines = css.color(element.style["background-color"]), {}
        if seen.height <= _MAX_RULE_PX and fill.alpha:
            lines = {seen.top: (max(1, round(seen.height)), with_alpha(fill.hex, fill.alpha))}
        elif seen.height <= _MAX_RULE_PX or not line_of(element, "left"):
            lines = {element.rect.top: line_of(element, "top"), element.rect.bottom: line_of(element, "bottom")}
        for top, line in lines.items():
            if line:
                box = (round(seen.left), round(top), round(seen.width), 0)
                rule = Frame(box=box, border_px=line[0], border_color=line[1], border_sides="top")
                found.setdefault((box[0], round(top / _MAX_RULE_PX), box[2]), rule)
    return [*found.values()]


def edge_rules(rules: Sequence[Frame], section: Rect) -> list[Frame]:
    return [
        rule.model_copy(update={"border_sides": side})
        for rule in rules
        for side, edge in (("top", section.top), ("bottom", section.bottom))
        if abs(rule.box[1] - edge) <= _EDGE_PX and rule.box[2] >= 0.9 * section.width
    ]


def attach_rules(root: Piece, rules: Sequence[Frame], section: Rect) -> None:
    """Makes each rule the border of the row under it, or else over it. A rule that crosses something is left out."""
    pieces = root.walk()
    leaves = [Rect.of(*piece.outer) for piece in pieces if not piece.children]
    for rule in rules:
        left, top, width, _ = rule.box
        line = Rect.of(left, top - 1, width, 2)
        frames = (Rect.of(*piece.outer) for piece in pieces if piece.frame and piece.frame.border_px)
        is_drawn = any(
            min(abs(one.top - top), abs(one.bottom - top)) <= 3 and one.width > 0.9 * width for one in frames
        )
        if is_drawn or not section.top + _EDGE_PX < top < section.bottom - _EDGE_PX:
            continue
        rows = []
        for piece in pieces:
            own = Rect.of(*piece.outer)
            gap_px = max(own.top - top, top - own.bottom)
            if piece.frame or not -2 <= gap_px <= _RULE_REACH_PX or own.left < left - 4 or own.right > left + width + 4:
                continue
            ruled = own.union(line)
            if all(leaf.share_in(own) > 0.9 or leaf.share_in(ruled) < 0.1 for leaf in leaves):
                rows.append((not piece.is_item, own.top < top, -own.area, len(rows), piece, ruled))
        if rows:
            _, is_above, _, _, piece, ruled = min(rows)
            piece.frame = rule.model_copy(update={"box": ruled.box, "border_sides": "bottom" if is_above else "top"})


def empty_boxes(view: View) -> list[tuple[Element, Frame]]:
    """Finds the painted boxes that hold nothing and stand in the flow, and short dashes anywhere."""
    holders: set[Element | None] = set()
    found = []
    for element in reversed(view.elements):
        seen, style = element.seen, element.style
        is_filled = element.runs or element.tag in ("img", "svg", "video", "canvas", "input", "textarea")
        if element in holders or (seen and is_filled):
            holders.add(element.parent)
        elif seen and style["filter"] == "none":
            if style["position"] in ("absolute", "fixed") and not seen.height <= _MAX_RULE_PX < seen.width:
                continue
            is_rule = seen.height <= _MAX_RULE_PX and seen.width >= _MIN_RULE_LENGTH_PX
            frame = None if is_rule or min(seen.width, seen.height) < 1 else frame_of(element, seen, view)
            if frame and (frame.fill or frame.gradient) and _stands_out(seen, view):
                found.append((element, frame))
    return found[::-1]


def add_panels(root: Piece, panels: Sequence[Piece], section: Rect) -> None:
    """Puts each box that overlaps nothing into the smallest group that has room for it."""
    leaves = [Rect.of(*piece.outer) for piece in root.walk() if not piece.children]
    inside = [panel for panel in panels if Rect.of(*panel.box).share_in(section) > 0.9]
    for panel in inside[:_MAX_PANELS]:
        rect = Rect.of(*panel.box)
        if rect.area > 0.6 * section.area or any(rect.overlap(leaf).area for leaf in leaves):
            continue
        leaves.append(rect)
        path = [root]
        while inner := next((one for one in path[-1].children if _has_room(one, rect)), None):
            if not inner.children:
                held = inner.model_copy(update={"is_item": False, "room": None, "transform": None})
                inner.kind, inner.lettering, inner.frame, inner.children = "group", None, None, [held]
                path.append(inner)
                break
            path.append(inner)
        if all(child.is_item for child in path[-1].children):
            continue  # it would be taken for one of the list
        path[-1].children.append(panel)
        for group in path:
            group.box = Rect.of(*group.box).union(rect).box


def clear_of(rect: Rect, leaves: Sequence[Rect]) -> Rect:
    """Cuts off as much of its top or its bottom as others lie on."""
    for leaf in leaves:
        if rect.overlap(leaf).area:
            is_low = leaf.centre[1] > rect.centre[1]
            rect = rect._replace(bottom=leaf.top - 1) if is_low else rect._replace(top=leaf.bottom + 1)
    return rect


def _has_room(piece: Piece, rect: Rect) -> bool:
    return any(box and rect.share_in(Rect.of(*box)) > 0.9 for box in (piece.outer, piece.room))


def _stands_out(rect: Rect, view: View) -> bool:
    inside, around = pixels_in(rect, view), pixels_in(rect.padded(3, 3), view)
    if inside is None or around is None:
        return False
    return bool(abs(inside[len(inside) // 2, inside.shape[1] // 2] - around[0, 0]).max() >= _MIN_SHOWN_LEVELS)
