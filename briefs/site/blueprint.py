"""A section in a few plain words. Its sizes are in the starter."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..models.site_sections import Background, Items, Part, PhoneChange, PictureFrame, PictureUse, Section
from ..models.words import Box
from ..phrasing import ALIGN_WORDS, corners, counted, px
from .terms import SiteWording

_ACROSS, _DOWN = 0, 1
_TOUCHING_PX = 8  # lines of large type overlap by about this much

Thing = Part | Items
_RATIOS = ((1, 1), (5, 4), (4, 3), (3, 2), (16, 10), (16, 9), (2, 1), (21, 9), (3, 1), (4, 5), (3, 4), (2, 3), (9, 16))
_ALIGNMENTS = {"left": "left-aligned", "center": "centred", "right": "right-aligned"}
_SIDES = {"left": "left of", "right": "right of"}
_COUNTED_AS = {"list": "list item", "canvas": "drawing", "code": "code block", "input": "field"}
_FINISHES = {"shadow": "with a shadow", "border": "with a border"}


@dataclass(frozen=True)
class Blueprint:
    frame: str
    content: str
    phone: list[str]


def blueprint(section: Section, terms: SiteWording, *, detailed: bool = True) -> Blueprint:
    layout = section.desktop
    frame = [
        f"{layout.box[2]} px wide" if section.role == "sidebar" else f"{layout.box[3]} px high",
        "clear" if section.ground.clear else _background(section.ground, terms),
        "pinned" * section.pinned,
        "over the next section" * section.overlays_next,
    ]
    if detailed and section.role not in ("nav", "sidebar"):
        padding = {layout.padding_top_px: None, layout.padding_bottom_px: None}
        frame += [
            f"{layout.container_px} px wide",
            f"padding {' and '.join(map(str, padding))} px",
            ALIGN_WORDS[layout.align],
        ]
    if panel := section.panel:
        frame.append(f"all in a panel {_background(panel.ground, terms)} with {corners(panel.radius_px)}")
    things: list[Thing] = [*section.parts, *section.items]
    phone = section.reflow if section.phone else ["hidden"]
    return Blueprint(", ".join(filter(None, frame)), _arranged(things), phone)


def _background(background: Background, terms: SiteWording) -> str:
    if background.kind == "color":
        return f"on {terms.color(background.color)}"
    if background.kind == "gradient" and background.css:
        return f"on {terms.css(background.css)}"
    wash = f" under {terms.css(background.css)}" if background.css else ""
    return f"on a {'dark' if background.dark else 'light'} {background.kind}{wash}"


def _rect(thing: Thing) -> Box:
    return thing.extent if isinstance(thing, Part) else thing.box


def _arranged(things: Sequence[Thing]) -> str:
    """Top to bottom; what stands side by side is joined by "beside", left first."""
    panels = [thing for thing in things if isinstance(thing, Part) and thing.kind == "panel"]
    held = {id(panel): [thing for thing in things if thing is not panel and _inside(thing, panel)] for panel in panels}
    on_panels = {id(thing) for inside in held.values() for thing in inside}

    def said(thing: Thing) -> str:
        if isinstance(thing, Items):
            return _items(thing)
        inside = held.get(id(thing))
        return _part(thing) + (f" (holding {_arranged(inside)})" if inside else "")

    def stacked(group: Sequence[Thing], *, may_split: bool) -> str:
        rows = []
        for row in _bands(group, _DOWN):
            columns = _bands(row, _ACROSS) if may_split else []
            if len(columns) > 1:
                sides = [stacked(column, may_split=len(column) < len(group)) for column in columns]
                text = " beside ".join(
                    f"({side})" if len(column) > 1 else side for side, column in zip(sides, columns, strict=True)
                )
            else:
                text = ", ".join(map(said, row))
            rows.append(text)
        return ", ".join(rows)

    return stacked([thing for thing in things if id(thing) not in on_panels], may_split=True)


def _inside(thing: Thing, panel: Part) -> bool:
    (left, top, width, height), (panel_left, panel_top, panel_width, panel_height) = thing.box, panel.box
    within = 0 <= left + width / 2 - panel_left <= panel_width and 0 <= top + height / 2 - panel_top <= panel_height
    return within and width * height < panel_width * panel_height


def _bands(things: Sequence[Thing], axis: int) -> list[list[Thing]]:
    """Groups that follow one another along an axis, with clear space between them."""
    bands: list[list[Thing]] = []
    end = 0.0
    for thing in sorted(things, key=lambda thing: _rect(thing)[axis]):
        start, length = _rect(thing)[axis], _rect(thing)[axis + 2]
        if not bands or start >= end - _TOUCHING_PX:
            bands.append([])
        bands[-1].append(thing)
        end = max(end, start + length)
    return bands


def _items(items: Items) -> str:
    opening = counted(items.count, "card" if items.fill or items.bordered or items.shadowed else "item")
    opening += f" in {items.columns} columns" if items.columns > 1 else " stacked"
    return f"{opening}{' on alternate sides' * items.alternating} (each: {_arranged(items.parts)})"


def _part(part: Part) -> str:
    return part.kind if part.count == 1 else counted(part.count, _COUNTED_AS.get(part.kind, part.kind))


def picture_treatment(use: PictureUse, *, with_corners: bool = True) -> str:
    """Words a section's pictures, as in "3:2, square corners, right of the text"."""
    backdrop = f"full-bleed {use.backdrop}{' behind the text' * use.under_text}{', under a wash' * use.washed}"
    return "; ".join(filter(None, [use.backdrop and backdrop, use.frame and _frame(use.frame, with_corners)]))


def phone_change(change: PhoneChange) -> str:
    """Words one change, as in "3 columns stack into 1"."""
    before, after = change.before, change.after
    return {
        "links_fold": "the links fold behind a menu button",
        "links_hidden": "most links are hidden",
        "links_wrap": "the links wrap onto more rows",
        "full_width": "takes the full width",
        "columns": f"{before:g} columns {'stack into' if after == 1 else 'become'} {after:g}",
        "overflow": "the items run off the side",
        "picture_moves": f"the picture moves {change.to} the text",
        "item_picture_moves": f"each item's picture moves {change.to} the text",
        "pictures_hidden": f"{counted(round(before - after), 'picture')} hidden",
        "headline_shrinks": f"the headline shrinks from {px(before)} to {px(after)}",
        "realigned": f"the text becomes {_ALIGNMENTS.get(change.to or '')}",
    }[change.kind]


def _frame(frame: PictureFrame, with_corners: bool) -> str:
    said = [frame.kind] * (frame.kind != "picture")
    if frame.shape == "strip":
        said.append(f"about {px(frame.height_px)} tall")
    elif frame.shape == "circle":
        said.append(f"{'circles' if frame.in_item else 'a circle'} of {px(frame.width_px)}")
    else:
        said.append(_ratio(frame.width_px / frame.height_px))
        if with_corners and "frameless" not in frame.finishes:
            said.append(f"{px(frame.radius_px)} corners" if frame.radius_px else "square corners")
    said += ["full-bleed"] * frame.full_bleed
    if frame.side:
        said.append(f"{_SIDES.get(frame.side, frame.side)} the text")
    return ", ".join([*said, *(_FINISHES.get(finish, finish) for finish in frame.finishes)])


def _ratio(ratio: float) -> str:
    across, down = min(_RATIOS, key=lambda pair: abs(pair[0] / pair[1] / ratio - 1))
    return f"{across}:{down}" if abs(across / down / ratio - 1) < 0.04 else f"{ratio:.2g}:1"
