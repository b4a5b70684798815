"""A section in a few words, enough to build one like it without seeing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..models.site_sections import Background, Items, Part, PhoneChange, PictureFrame, PictureUse, Section
from ..models.words import Box
from ..phrasing import ALIGN_WORDS, corners, counted, px
from .terms import SiteWording

_SHOWN = ("logo", "icon", "picture", "video", "canvas")
_READ = ("eyebrow", "headline", "subhead", "text", "caption", "figure")
_ACROSS, _DOWN = 0, 1
_TOUCHING_PX = 8  # lines of large type overlap by about this much
_SAID_GAP_PX = 12

Thing = Part | Items
_RATIOS = ((1, 1), (5, 4), (4, 3), (3, 2), (16, 10), (16, 9), (2, 1), (21, 9), (3, 1), (4, 5), (3, 4), (2, 3), (9, 16))
_ALIGNMENTS = {"left": "left-aligned", "center": "centred", "right": "right-aligned"}
_SIDES = {"left": "left of", "right": "right of"}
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
            f"padding {'/'.join(map(str, padding))}",
            ALIGN_WORDS[layout.align],
        ]
    if panel := section.panel:
        edges = [
            f"{panel.box[2]}×{panel.box[3]}",
            corners(panel.radius_px),
            "border" * panel.bordered,
            "shadow" * panel.shadowed,
        ]
        frame.append(f"all in a panel {_background(panel.ground, terms)} ({', '.join(filter(None, edges))})")
    things: list[Thing] = [*section.parts, *section.items]
    phone = section.reflow if section.phone else ["hidden"]
    return Blueprint(", ".join(filter(None, frame)), _arranged(things, terms, detailed), phone)


def _background(background: Background, terms: SiteWording) -> str:
    if background.kind == "color":
        return f"on {terms.color(background.color)}"
    if background.kind == "gradient" and background.css:
        return f"on {terms.css(background.css)}"
    wash = f" under {terms.css(background.css)}" if background.css else ""
    return f"on a {'dark' if background.dark else 'light'} {background.kind}{wash}"


def _rect(thing: Thing) -> Box:
    return thing.extent if isinstance(thing, Part) else thing.box


def _arranged(things: Sequence[Thing], terms: SiteWording, detailed: bool) -> str:
    """Top to bottom; what stands side by side is joined by "beside", left first."""
    panels = [thing for thing in things if isinstance(thing, Part) and thing.kind == "panel"]
    held = {id(panel): [thing for thing in things if thing is not panel and _inside(thing, panel)] for panel in panels}
    on_panels = {id(thing) for inside in held.values() for thing in inside}

    def said(thing: Thing) -> str:
        if isinstance(thing, Items):
            return _items(thing, terms, detailed)
        inside = held.get(id(thing))
        return _part(thing, terms, detailed) + (f" [{_arranged(inside, terms, detailed)}]" if inside else "")

    def stacked(group: Sequence[Thing], *, may_split: bool) -> str:
        words, bottom = "", 0
        for row in _bands(group, _DOWN):
            columns = _bands(row, _ACROSS) if may_split else []
            if len(columns) > 1:
                sides = [stacked(column, may_split=len(column) < len(group)) for column in columns]
                text = " beside ".join(
                    f"({side})" if len(column) > 1 else side for side, column in zip(sides, columns, strict=True)
                )
            else:
                text = ", ".join(map(said, row))
            gap = _rect(row[0])[1] - bottom
            words += ((f" ↓{gap} " if detailed and gap >= _SAID_GAP_PX else ", ") if words else "") + text
            bottom = max(_rect(thing)[1] + _rect(thing)[3] for thing in row)
        return words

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


def _items(items: Items, terms: SiteWording, detailed: bool) -> str:
    boxed = items.fill or items.bordered or items.shadowed
    opening = counted(items.count, "card" if boxed else "item")
    opening += f" in {items.columns} columns" if items.columns > 1 else " stacked"
    look = [
        f"{items.width_px}×{items.height_px}",
        f"gap {items.gap_px}" * bool(items.gap_px),
        terms.color(items.fill) if items.fill else "",
        "border" * items.bordered,
        "shadow" * items.shadowed,
        corners(items.radius_px) if boxed else "",
        "sides alternate" if items.alternating else ALIGN_WORDS[items.align],
    ]
    details = f" ({', '.join(filter(None, look))})" if detailed else ""
    return f"{opening}{details} of [{_arranged(items.parts, terms, detailed)}]"


def _part(part: Part, terms: SiteWording, detailed: bool) -> str:
    name = part.kind if part.count == 1 else f"{part.count}× {part.kind}"
    if not detailed:
        return name
    _, _, width, height = part.box
    fill = f" on {terms.color(part.fill)}" if part.fill and part.kind != "input" else ""
    if part.kind == "panel":
        return f"{name} {width}×{height}{fill} with {corners(part.radius_px or 0)}"
    if part.kind == "button" and part.bordered and not part.fill:
        fill = " outlined"
    if part.kind in _SHOWN:
        round_ = part.radius_px is not None and 2 * part.radius_px >= min(width, height)
        tint = f" {terms.color(part.color, ink=True)}" if part.color and part.kind != "picture" else ""
        return f"{name} {width}×{height}{' round' * round_}{tint}{fill}"
    if part.kind not in _READ:
        return f"{name} {width}×{height}{fill}" if part.kind in ("input", "button", "table", "code") else name
    plain = part.color is None or terms.role_of(part.color, ink=True) in ("text", "heading")
    size = f" {part.size_px:.0f}px" if part.size_px else ""
    return f"{name}{size} {part.words}w" + ("" if plain else f" {terms.color(part.color or '', ink=True)}")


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
        said += [f"{px(frame.radius_px)} corners" if frame.radius_px else "square corners"] * with_corners
    said += ["full-bleed"] * frame.full_bleed
    if frame.side:
        said.append(f"{_SIDES.get(frame.side, frame.side)} the text")
    return ", ".join([*said, *(_FINISHES.get(finish, finish) for finish in frame.finishes)])


def _ratio(ratio: float) -> str:
    across, down = min(_RATIOS, key=lambda pair: abs(pair[0] / pair[1] / ratio - 1))
    return f"{across}:{down}" if abs(across / down / ratio - 1) < 0.04 else f"{ratio:.2g}:1"
