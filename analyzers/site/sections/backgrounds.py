"""What is painted behind a section."""

import numpy as np

from ....briefs.css_values import with_alpha
from ....briefs.models.site_sections import Background, Panel, Part, Section
from ... import css
from ...image.rect import Rect
from .. import controls
from ..style.effects import ramp_of
from ..view import Element, View
from .band import Band
from .parts import radius_of
from .screenshot import is_soft, samples_of

_MEDIA = {"img": "picture", "video": "video", "canvas": "canvas", "iframe": "video"}
_MIN_INSET_PX = 200
_MAX_INSETS = 4
_DARK_LUMA = 128
_HIDING_ALPHA = 0.88  # a picture under such a wash can hardly be made out
_FLAT_SHARE = 0.85
_FLAT_LEVELS = 6  # of 255; a gradient that changes less across a section looks flat


def painters_of(view: View) -> list[Element]:
    """Finds the large elements that paint anything, lowest first."""
    least_px = 0.1 * view.rect.width
    found = [
        element
        for element in view.elements
        if (seen := element.seen)
        and seen.right - seen.left >= least_px
        and (paints(element) or element.tag in _MEDIA)
        and element.style["background-clip"] != "text"
        and not element.veil
    ]
    return sorted(found, key=lambda element: element.paint_order)


def is_painted(band: Band) -> bool:
    """Whether a box of its own paints behind all of it."""
    holders = (block for outer in band.blocks for block in (outer, *outer.children))
    return any(paints(one) and band.ink.share_in(one.rect) > 0.9 for block in holders for one in block.elements)


def paints(element: Element) -> bool:
    return element.style["background-image"] != "none" or css.color(element.style["background-color"]).alpha > 0


def background_of(box: Rect, band: Band, painters: list[Element], view: View) -> Background:
    marks = band.marks
    content = {mark.element for mark in marks} if any(mark.words for mark in marks) else set()
    top_order = max((mark.element.paint_order for mark in marks), default=0)
    kind, flat, wash, is_drawn = "color", css.WHITE, None, False
    for element in painters:
        seen = element.seen or element.rect
        is_canvas = element.tag in ("html", "body")  # their background fills the window
        if not is_canvas and (seen.bottom <= box.top or seen.top >= box.bottom or element in content):
            continue
        covers = seen.overlap(box).width >= 0.95 * box.width and box.share_in(seen) >= 0.6
        if not is_canvas and (not covers or element.paint_order > top_order):
            continue
        color, image = css.color(element.style["background-color"]), element.style["background-image"]
        color = color._replace(alpha=color.alpha * float(element.style["opacity"] or 1))
        flat = color.over(flat)
        if color.alpha > _HIDING_ALPHA:
            kind, wash = "color", None
        elif color.alpha and kind != "color" and not wash:
            wash = with_alpha(color.hex, color.alpha)
        if element.tag in _MEDIA or "url(" in image:
            kind, wash = _MEDIA.get(element.tag, "picture"), None
            is_drawn = "svg" in image + element.attributes.get("src", "") or float(element.style["opacity"] or 1) < 0.3
        if ramp := ramp_of(image):
            kind, wash = "gradient" if kind == "color" else kind, ramp.written
    cards = [block.rect for group in band.repeats for block in group]
    covered = cards + [mark.rect for mark in marks]
    if (painted := samples_of(box, covered, view)) is not None:
        usual = np.median(painted, axis=0)
        is_flat = (np.abs(painted - usual).max(axis=1) <= _FLAT_LEVELS / 2).mean() > _FLAT_SHARE
        is_as_styled = (np.abs(painted - flat[:3]).max(axis=1) <= _FLAT_LEVELS / 2).mean() >= 0.05
        if kind == "picture" and is_drawn and np.median(np.abs(painted - usual).max(axis=1)) <= _FLAT_LEVELS:
            kind = "gradient"  # a texture of dots, lines or grain
        if is_flat and (kind == "gradient" or (kind == "picture" and is_as_styled and not wash)):
            kind, wash, flat = "color", None, css.Color(*usual)  # it runs its course elsewhere, or hardly shows
        elif kind != "color":
            kind = "gradient" if kind == "picture" and is_soft(box, view, covered) else kind
            flat = css.Color(*(usual if kind == "gradient" else painted.mean(axis=0)))
        elif not is_as_styled and (is_soft(box, view, covered) or (painted == usual).all(axis=1).mean() > 0.5):
            # What the styles miss, such as a dark colour scheme's canvas, a blend mode or glows, the pixels show.
            flat = css.Color(*usual)
    dark = 0.299 * flat.red + 0.587 * flat.green + 0.114 * flat.blue < _DARK_LUMA
    return Background.model_validate({"kind": kind, "color": flat.hex, "dark": bool(dark), "css": wash})


def panel_of(band: Band, background: Background, painters: list[Element], view: View) -> Panel | None:
    """Finds a painted box that holds all of a section's content and stops short of its sides."""
    pictures = {mark.element for mark in band.marks}
    for element in painters:
        rect = element.rect
        if rect.width < 0.95 * band.box.width and band.ink.share_in(rect) > 0.95 and rect.share_in(band.box) > 0.8:
            if element in pictures:
                continue
            own = background_of(rect, band, painters, view)
            bordered, shadowed = controls.has_border(element), controls.has_shadow(element)
            if (own.kind, own.color) != (background.kind, background.color) or bordered or shadowed:
                return Panel(
                    box=rect.box, ground=own, radius_px=radius_of(element), bordered=bordered, shadowed=shadowed
                )
    return None


def insets_of(band: Band, section: Section, painters: list[Element]) -> list[Part]:
    """Finds large boxes of another colour that are neither its background nor its items."""
    taken = [Rect.of(*group.box) for group in section.items] + ([Rect.of(*section.panel.box)] if section.panel else [])
    own = {mark.element for mark in band.marks if mark.kind != "text"}
    words = {mark.element for mark in band.marks if mark.kind == "text" and mark.size_px >= _MIN_INSET_PX / 4}
    taken += [mark.rect for mark in band.marks if mark.is_mock_up]
    insets: list[Part] = []
    for element in painters:
        rect = element.seen or element.rect
        if (
            min(rect.width, rect.height) < _MIN_INSET_PX
            or rect.width > 0.95 * band.box.width
            or rect.share_in(band.box) < 0.9
        ):
            continue
        if "blur(" in element.style["filter"] or not words.isdisjoint(element.ancestors()):
            continue  # a glow, or the box behind a word of a headline
        fill = element not in own and controls.fill_of(element)
        if fill and fill.hex != section.ground.color and all(rect.share_in(other) < 0.9 for other in taken):
            taken.append(rect)
            insets.append(
                Part(kind="panel", box=rect.box, extent=rect.box, fill=fill.hex, radius_px=radius_of(element))
            )
    return insets[:_MAX_INSETS]
