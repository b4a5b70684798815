"""Pieces worked out from a section's parts and items, for a brief that has none of its own."""

from math import ceil

from ...models.site_pieces import Frame, Lettering, Piece, TextForm
from ...models.site_sections import Items, Part, Section
from ...models.words import Box
from ..terms import SiteWording
from .geometry import area, extent, shared_area

_CHARACTERS_A_WORD = 6
_MAX_COPIES = 24
_FIGURES: dict[str, TextForm] = {"pricing": "price", "steps": "ordinal"}


def pieces_from_parts(section: Section, terms: SiteWording) -> Piece:
    loose = [piece for part in section.parts if part.kind != "panel" for piece in _copies(part, section, terms, (0, 0))]
    lists = [_items(items, section, terms) for items in section.items if items.parts]
    # Parts that were merged can be spread over the items between them.
    pieces = [piece for piece in loose if all(shared_area(piece.box, one.box) < area(piece.box) / 2 for one in lists)]
    pieces += lists
    root = Piece(kind="group", box=extent(pieces) if pieces else section.desktop.box, children=pieces)
    if pieces and (panel := section.panel):
        root.frame = _frame(panel.box, panel.ground.color, panel.radius_px, panel.bordered, terms)
    return root


def _frame(box: Box, fill: str | None, radius_px: float | None, bordered: bool, terms: SiteWording) -> Frame:
    line = terms.site.colors.get("border", "#80808040")
    return Frame(box=box, fill=fill, radius_px=radius_px or 0, border_px=int(bordered), border_color=line)


def _items(items: Items, section: Section, terms: SiteWording) -> Piece:
    """The parts are those of one typical item, which may be any of them."""
    columns, (left, top, width, height) = max(1, items.columns), items.box
    rows = ceil(items.count / columns)
    pitch = (
        max(1, (width - items.width_px) // max(1, columns - 1)),
        max(1, (height - items.height_px) // max(1, rows - 1)),
    )
    first = items.parts[0].box
    column = min(columns - 1, max(0, (first[0] - left + 2) // pitch[0]))
    row = min(rows - 1, max(0, (first[1] - top + 2) // pitch[1]))
    cards = []
    for at in range(min(items.count, _MAX_COPIES)):
        down, across = divmod(at, columns)
        shift = (across - column) * pitch[0], (down - row) * pitch[1]
        children = [piece for part in items.parts for piece in _copies(part, section, terms, shift)]
        cell = left + across * pitch[0], top + down * pitch[1], items.width_px, items.height_px
        card = Piece(kind="group", box=extent(children), room=cell, is_item=True, children=children)
        if items.fill or items.bordered or items.shadowed:
            card.frame = _frame(cell, items.fill, items.radius_px, items.bordered or not items.fill, terms)
        cards.append(card)
    return Piece(kind="group", box=extent(cards), children=cards)


def _copies(part: Part, section: Section, terms: SiteWording, shift: tuple[int, int]) -> list[Piece]:
    """Spreads a run of like parts evenly over its extent."""
    count, (width, height) = min(part.count, _MAX_COPIES), part.box[2:]
    left, top, across_px, down_px = part.extent if count > 1 else part.box
    rows = max(1, min(count, round(down_px / (1.3 * height)))) if across_px < 1.6 * width * count else 1
    columns = max(1, min(ceil(count / rows), across_px // width))
    rows = min(ceil(count / columns), max(1, down_px // height))
    pieces = []
    for at in range(min(count, rows * columns)):
        down, across = divmod(at, columns)
        x = left + shift[0] + across * (across_px - width) // max(1, columns - 1)
        y = top + shift[1] + down * (down_px - height) // max(1, rows - 1)
        piece = Piece(kind=part.kind, box=(x, y, width, height), lettering=_lettering(part, section, terms))
        piece.tone = None if part.words else part.color
        if part.fill or part.bordered or part.radius_px:
            piece.frame = _frame(piece.box, part.fill, part.radius_px, part.bordered, terms)
        pieces.append(piece)
    return pieces


def _in_items(section: Section) -> list[Part]:
    return [part for items in section.items for part in items.parts] or section.parts


def _lettering(part: Part, section: Section, terms: SiteWording) -> Lettering | None:
    if not part.words or not (size_px := part.size_px):
        return None
    holders = [items for items in section.items if part in items.parts]
    lettering = Lettering(
        form="words" if part.kind != "figure" else _FIGURES.get(section.role, "number"),
        words=part.words,
        characters=3 if part.kind == "figure" else part.words * _CHARACTERS_A_WORD,
        size_px=size_px,
        align=(holders[0] if holders else section.desktop).align,
        color=part.color,
    )
    styles = terms.site.typography.styles
    if style := min(styles, key=lambda style: abs(style.size_px - size_px), default=None):
        lettering.weight, lettering.uppercase = style.weight, style.uppercase and style.size_px == size_px
        lettering.line_height = round(style.line_height_px / style.size_px, 2) or 1
    if (
        section.role == "pricing"
        and part.words <= 3
        and part not in section.parts
        and size_px == max(one.size_px or 0 for one in _in_items(section))
    ):
        lettering.form = "price"
    if part.kind != "button":
        lettering.lines = max(1, round(part.box[3] / (lettering.line_height * size_px)))
    return lettering
