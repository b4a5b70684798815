"""Containers, columns, spacing, and what changes on a phone."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, median_low

from ...advice import Advice
from ...color_math import distance
from ...models.site_sections import Items, Section
from ...phrasing import counted, listed, number, percent, px, some_of
from ..color_names import color_name
from ..terms import SiteWording
from .palette import is_hue

_AIRY_PX = 112  # section padding; 48 to 96 px is usual
_NARROW = 0.66  # of the window
_LARGE_PICTURE_PX = 240
_SENTENCE_WORDS = 8
_BOLD_FILL = 25  # in OKLab
_PHONE_SHAPE = 1.75  # height to width
_SLIVER_SHAPE = 2.5  # a phone is 2.2; a taller one is a picture that something cuts off
_ALTERNATE = "Set text beside a picture, and let them alternate left and right from one row to the next."


def advise(terms: SiteWording, advice: Advice) -> None:
    if terms.sections:
        _arrangements(terms, advice)
        _container(terms, advice)
        _filled_items(terms, advice)
        _grids(terms, advice)
        _phone(terms, advice)
        _padding(terms, advice)
    _unit(terms, advice)


def _container(terms: SiteWording, advice: Advice) -> None:
    sections, window_px = terms.sections, terms.site.window_px[0]
    width_px = terms.container_px
    count = sum(section.desktop.container_px == width_px for section in sections)
    centred = sum(section.desktop.align == "center" for section in sections)
    size = f"{percent(width_px / window_px)} of the window" if advice.loose else f"{width_px} px"
    if len(sections) == 1:
        setting = "centred" if centred else "flush left"
    else:
        setting = "flush left" if not centred else f"centred in {some_of(centred, len(sections))} sections"
    evidence = f"{count} of {counted(len(sections), 'section')} at {window_px} px"
    advice.take("layout", f"Keep content to a width of {size}, with the text {setting}.", evidence)
    if len(sections) >= 4 and centred >= 0.8 * len(sections):
        advice.trait("layout", 0.42, "Most sections are centred.")
    _column(terms, advice)


def _column(terms: SiteWording, advice: Advice) -> None:
    """By where things stand, as a container may be wider than anything in it."""
    window_px, spans = terms.site.window_px[0], []
    for section in terms.sections:
        if boxes := [*(part.extent for part in section.parts), *(items.box for items in section.items)]:
            spans.append((min(box[0] for box in boxes), max(box[0] + box[2] for box in boxes)))
    if not spans:
        return
    lefts, rights = (sorted(side) for side in zip(*spans, strict=True))
    left_px, right_px = lefts[len(spans) // 5], rights[-1 - len(spans) // 5]
    if any(one.role == "sidebar" for one in terms.site.pages[0].sections):
        return
    if right_px - left_px > _NARROW * window_px:
        leaning = sum(left < 0.2 * window_px and right < 0.7 * window_px for left, right in spans)
        if 2 * leaning > len(spans) > 2:
            text = "Keep most sections to one flush-left column, and leave the right side empty."
            advice.take("layout", text, f"{leaning} of {len(spans)} sections")
        return
    size, offset = f"{percent((right_px - left_px) / window_px)} of the window", (left_px + right_px) / window_px - 1
    if abs(offset) < 0.1:
        column = f"one narrow centred column, {size}, with empty space at both sides"
    elif offset < 0:
        column = f"one flush-left column, {size}, with the right side empty"
    else:
        return
    advice.take("layout", f"Keep to {column}.", f"{left_px} to {right_px} px of {window_px}")
    if len(spans) > 2:
        advice.trait("layout", 0.55, f"Most content keeps to {column.partition(',')[0]}.")


def _filled_items(terms: SiteWording, advice: Advice) -> None:
    """Items that stand out from their section, as cards in the accent do."""
    for section in terms.sections:
        for items in section.items:
            if items.fill and is_hue(items.fill) and distance(items.fill, section.ground.color) > _BOLD_FILL:
                shape = "rounded" if items.radius_px >= 6 else "square"
                text = f"Set the {section.role} in {shape} cards of solid colour. Theirs are {color_name(items.fill)}."
                return advice.take("layout", text, section.selector)
    return None


def _arrangements(terms: SiteWording, advice: Advice) -> None:
    groups = [(section, items) for section in terms.sections for items in section.items if section.role != "logos"]
    if bentos := [(section, items) for section, items in groups if items.cells]:
        _bento(*max(bentos, key=lambda pair: pair[1].count), advice)
    said: dict[str, tuple[str, str]] = {}
    for section, items in groups:
        for kind, text in _ways_of(section, items):
            said.setdefault(kind, (text, section.selector))
    frames = (one.pictures.frame if one.pictures and not one.items else None for one in terms.sections[1:])
    sides = [frame.side if frame and frame.height_px >= _LARGE_PICTURE_PX else None for frame in frames]
    if any({one, other} == {"left", "right"} for one, other in pairwise(sides)):
        said.setdefault("alternating", (_ALTERNATE, "neighbouring sections"))
    for text, evidence in said.values():
        advice.take("layout", text, evidence)


def _ways_of(section: Section, items: Items) -> Iterator[tuple[str, str]]:
    picture = max((part for part in items.parts if part.kind == "picture"), key=lambda part: part.box[2], default=None)
    is_pictured = picture and picture.box[3] >= _LARGE_PICTURE_PX
    if items.alternating and any(part.words >= _SENTENCE_WORDS for part in items.parts):
        yield "alternating", _ALTERNATE
    if is_pictured and items.staggered:
        columns = f" in {items.columns} columns" * (items.columns > 1)
        yield "staggered", f"Stagger a gallery of {items.count} large pictures{columns}, at different heights."
    if (
        picture
        and is_pictured
        and items.columns > 2
        and _PHONE_SHAPE < picture.box[3] / max(1, picture.box[2]) < _SLIVER_SHAPE
    ):
        captions = ", with captions" * any(part.words for part in items.parts)
        yield "phones", f"Show rows of {items.columns} tall pictures in the shape of a phone's screen{captions}."
    if section.role == "pricing" and items.highlighted is not None:
        which = "the middle one" if 2 * items.highlighted + 1 == items.count else "one"
        yield "plans", f"Of {items.count} price plans, highlight {which} with its own border or fill."


def _grids(terms: SiteWording, advice: Advice) -> None:
    if not (grids := terms.grids):
        return
    columns = [str(count) for count, _ in sorted(Counter(items.columns for _, items in grids).most_common(2))]
    gap_px = median_low(items.gap_px for _, items in grids)
    gap = f", {gap_px} px apart" if gap_px and not advice.loose else ""
    where = listed([*dict.fromkeys(section.role for section, _ in grids)], 4)
    advice.take("layout", f"Set repeated items in {listed(columns, joiner='or')} columns{gap}.", where)


def _bento(section: Section, items: Items, advice: Advice) -> None:
    spans = [f"{cell.column_span}×{cell.row_span}" for cell in items.cells]
    grid = f"bento grid of {items.count} cards of unequal size on {items.columns} columns"
    gap = f", {items.gap_px} px apart" if items.gap_px and not advice.loose else ""
    gap += ", one of them in a contrasting fill or border" * (items.highlighted is not None)
    advice.take("layout", f"Build a {grid}{gap}. Columns×rows of each: {', '.join(spans)}.", section.selector)
    advice.trait("layout", 0.68, "A bento grid of cards of unequal size.")


def _phone(terms: SiteWording, advice: Advice) -> None:
    site = terms.site
    pairs = [(section.desktop, section.phone) for section in terms.sections if section.phone]
    steps = []
    if site.breakpoints_px and not advice.loose:
        steps.append(f"Change the layout at {listed([f'{point:g}' for point in site.breakpoints_px])} px.")
    if pairs:
        wide = [(desktop, phone) for desktop, phone in pairs if desktop.columns > 1]
        stacked = sum(phone.columns == 1 for _, phone in wide)
        acts = [f"stack {some_of(stacked, len(wide))} sections that have columns"] if stacked and len(wide) > 1 else []
        acts += ["stack the columns"] if stacked == len(wide) == 1 else []
        acts.append(f"keep {median_low(phone.side_px for _, phone in pairs)} px at the sides")
        steps.append(f"On a phone, {listed(acts)}.")
    if steps:
        advice.take("layout", " ".join(steps), f"media queries; the page at {site.phone_px[0]} px")


def _padding(terms: SiteWording, advice: Advice) -> None:
    sections = [section for section in terms.sections if section.role != "hero"]
    if (padding_px := terms.padding_px) is None:
        return
    on_phone = [section.phone.padding_top_px for section in sections if section.phone]
    body = terms.style("body")
    if advice.loose and body:
        size = f"about {number(padding_px / body.line_height_px)} lines of body text"
    else:
        shrinks = on_phone and median(on_phone) < 0.85 * padding_px
        size = f"{padding_px} px" + (f" ({median_low(on_phone)} px on a phone)" if shrinks else "")
    if padding_px:
        airy = ", for much empty space" * (padding_px >= _AIRY_PX)
        advice.take(
            "spacing", f"Pad sections by {size} above and below{airy}.", f"the median of {len(sections)} sections"
        )
    if padding_px >= _AIRY_PX:
        advice.trait("spacing", min(0.5, padding_px / 280), f"Airy: about {padding_px} px above a section's content.")


def _steps(steps_px: list[float]) -> str:
    return listed([f"{round(step, 1):g}" for step in steps_px])


def _unit(terms: SiteWording, advice: Advice) -> None:
    spacing = terms.site.spacing
    off_base = [step for step in spacing.scale_px if spacing.base_px and step % spacing.base_px]
    scale = _steps([step for step in spacing.scale_px if step not in off_base])
    if spacing.base_px:
        text = f"Space in multiples of {px(spacing.base_px)}"
        if scale and not advice.loose:
            text += f": {scale}" + (f"; off that unit, also {_steps(off_base)}" if off_base else "")
        advice.take("spacing", f"{text}.", f"{percent(spacing.on_base_share)} of paddings, margins and gaps")
    elif scale and not advice.loose:
        advice.take(
            "spacing", f"Space with {scale} px.", "the commonest paddings, margins and gaps; they share no unit"
        )
