"""Corners, lines and shadows."""

from ...advice import Advice
from ...color_math import oklch
from ...models.site_style import Shadow
from ...phrasing import PILL_PX, counted, listed, px, with_article
from ..color_names import color_name
from ..terms import SiteWording

_COLORED_CHROMA = 0.08


def advise(terms: SiteWording, advice: Advice) -> None:
    _corners(terms, advice)
    _depth(terms, advice)


def _corners(terms: SiteWording, advice: Advice) -> None:
    radii = [radius for radius in terms.site.spacing.radii if radius.px and radius.on != ["small shapes"]][
        : 2 if advice.loose else 3
    ]
    boxes = [component for component in terms.site.components if component.kind in ("button", "card", "input")]
    if not radii:
        if boxes:
            advice.take("shape", "Keep every corner square.", boxes[0].selector)
            if all(motif.kind != "cut_corners" for motif in terms.site.motifs):
                advice.trait("shape", 0.45, "Square corners on buttons and boxes.")
        return
    said = [
        ("into pills and circles" if radius.px >= PILL_PX else f"by {px(radius.px)}")
        + (f" on {listed(radius.on[:2])}" if radius.on else "")
        for radius in radii
    ]
    advice.take("shape", f"Round corners {'; '.join(said)}.", radii[0].selector)
    buttons = [box for box in boxes if box.kind == "button" and box.variant not in ("icon", "ghost")]
    pills = sum(button.count for button in buttons if button.radius_px >= PILL_PX)
    if pills >= max(3, 0.8 * sum(button.count for button in buttons)):
        advice.trait("shape", 0.48, "Pill-shaped buttons.")


def _is_colored(shadow: Shadow) -> bool:
    return oklch(max(shadow.layers, key=lambda layer: layer.blur_px).color).chroma >= _COLORED_CHROMA


def _depth(terms: SiteWording, advice: Advice) -> None:
    spacing = terms.site.spacing
    others = [more for more in spacing.shadows[1:] if _is_colored(more)] or [
        more for more in spacing.shadows[1:2] if more.count > 2
    ]
    for shadow in [*spacing.shadows[:1], *others[: not advice.loose]]:
        layer = max(shadow.layers, key=lambda layer: layer.blur_px)
        on = listed(shadow.on[:2]) or "raised boxes"
        is_ring = not (layer.blur_px or layer.x_px or layer.y_px)
        if advice.exact:
            look = f"`{shadow.css}`"
        elif is_ring:
            look = f"a ring of {px(abs(layer.spread_px))}, at {layer.alpha:.0%} strength"
        else:
            offset = f" {px(abs(layer.y_px))} {'down' if layer.y_px > 0 else 'up'}," if layer.y_px else ""
            noun = "glow" if _is_colored(shadow) and layer.blur_px >= 12 and terms.site.scheme.dark else "shadow"
            kind = f"{color_name(layer.color)} " * _is_colored(shadow) + "inner " * layer.inset + noun
            look = f"{with_article(kind)}{offset} blurred {px(layer.blur_px)}, at {layer.alpha:.0%} strength"
        verb = "Edge" if is_ring or layer.inset else "Lift"
        advice.take("shape", f"{verb} {on} with {look}.", f"{counted(shadow.count, 'time')}, {shadow.selector}")
        if layer.inset:
            continue
        if shadow.count >= 4 and layer.blur_px >= 16 and terms.site.tone == "light":
            advice.trait("shape", 0.46, f"{on.capitalize()} float on wide shadows, blurred {px(layer.blur_px)}.")
        elif shadow.count >= 3 and not layer.blur_px and abs(layer.y_px) >= 3:
            advice.trait("shape", 0.7, f"Hard shadows, offset {px(abs(layer.y_px))} with no blur.")
    if border := next(iter(spacing.borders), None):
        lines = f"{px(border.px)} {border.style} lines in {terms.color(border.color)}"
        text = (
            f"Edge {listed(border.on[:2]) or 'boxes'} with {lines}{'' if spacing.shadows else ', and use no shadows'}."
        )
        advice.take("shape", text, f"{counted(border.count, 'time')}, {border.selector}")
    elif not spacing.shadows:
        advice.take("shape", "Keep it flat: no shadows and no borders.", "none painted")
