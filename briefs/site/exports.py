"""A site's design tokens: the measured values, at every closeness."""

import re
from collections import Counter
from statistics import median_low

from ..css_values import NAMED_EASINGS
from ..models.brief import Brief
from ..models.site_motion import Component
from ..models.site_style import Face, Scheme, TypeStyle
from ..phrasing import PILL_PX, listed
from ..tokens.tokens import Bezier, ColorToken, ComponentToken, TextToken, Tokens, by_size, steps
from .terms import SiteWording, free_family, token_name

GENERIC_FAMILIES = {"serif": "serif", "slab": "serif", "mono": "monospace", "script": "cursive"}
_BEZIER = re.compile(r"cubic-bezier\(" + ", ?".join([r"(-?[\d.]+)"] * 4) + r"\)")
_NOTE = "The values are the reference's own, except that a typeface which is not free has an open substitute."


def site_tokens(brief: Brief, terms: SiteWording) -> Tokens:
    site = terms.site
    tokens = Tokens(_NOTE, [f"The reference: {brief.summary}", *brief.traits], brief.take)
    tokens.colors = _colors(site.scheme)
    tokens.dark_colors = _colors(site.dark_scheme) if site.dark_scheme else {}
    narrow = {style.family for style in site.typography.styles if style.width == "condensed"}
    tokens.fonts = {role: _stack(terms.face(family), family in narrow) for role, family in site.fonts.items()}
    tokens.text = {style.role: _text(style, terms) for style in site.typography.styles if tokens.fonts}
    radii_px = [radius.px for radius in site.spacing.radii if 0 < radius.px < PILL_PX]
    tokens.radii_px = by_size(radii_px[:4])
    _add_measurements(tokens, terms)
    tokens.radii_px |= {"full": PILL_PX} if any(radius.px >= PILL_PX for radius in site.spacing.radii) else {}
    return tokens


def _colors(scheme: Scheme) -> dict[str, ColorToken]:
    return {token_name(use.role): ColorToken(use.hex, listed(use.used_for[:3]) or use.role) for use in scheme.uses}


def _stack(face: Face | None, is_condensed: bool) -> list[str]:
    face_class = face.face_class if face else "sans"
    named = [free_family(face), face.substitute] if face else []
    named += ["Arial Narrow", "Liberation Sans Narrow"] * (is_condensed and face_class in ("sans", "display"))
    return [*dict.fromkeys(filter(None, [*named, GENERIC_FAMILIES.get(face_class, "sans-serif")]))]


def _text(style: TypeStyle, terms: SiteWording) -> TextToken:
    fonts = terms.site.fonts
    usual = "heading" if style.role in ("display", "h1", "h2", "h3", "h4") else style.role
    font = next((role for role in (usual, "body", *fonts) if fonts.get(role) == style.family), next(iter(fonts)))
    return TextToken(
        font,
        round(style.size_px, 2),
        style.weight,
        round(style.line_height_px / style.size_px, 2),
        round(style.tracking_em, 3),
    )


def _add_measurements(tokens: Tokens, terms: SiteWording) -> None:
    site = terms.site
    tokens.spacing_px = steps(site.spacing.scale_px)
    if paddings_px := [section.desktop.padding_top_px for section in terms.sections if section.role != "hero"]:
        tokens.spacing_px["section"] = median_low(paddings_px)
    tokens.containers_px = dict(zip(("page", "page-2"), site.spacing.containers_px, strict=False))
    tokens.breakpoints_px = by_size(site.breakpoints_px)
    shadows = sorted(site.spacing.shadows[:3], key=lambda shadow: max(layer.blur_px for layer in shadow.layers))
    for name, shadow in zip(by_size(range(len(shadows))), shadows, strict=True):
        tokens.shadows[name] = shadow.layers
    for trigger in ("hover", "focus", "scroll", "load"):
        timed = Counter(
            (each.duration_ms, each.easing) for each in site.motion if each.trigger == trigger and each.duration_ms
        )
        for (duration_ms, easing), _ in timed.most_common(1):
            tokens.durations_ms[trigger] = duration_ms or 0
            if points := _bezier(easing or ""):
                tokens.easings[trigger] = points
    for component in site.components:
        name = component.kind + (f"-{component.variant}" if component.kind in ("button", "nav") else "")
        tokens.components.setdefault(name, _component(component, tokens, terms))


def _bezier(easing: str) -> Bezier | None:
    if match := _BEZIER.fullmatch(easing):
        return float(match[1]), float(match[2]), float(match[3]), float(match[4])
    return NAMED_EASINGS.get(easing)


def _component(component: Component, tokens: Tokens, terms: SiteWording) -> ComponentToken:
    def named(hex_color: str | None, *, ink: bool) -> str | None:
        role = hex_color and terms.role_of(hex_color, ink=ink)
        return token_name(role) if role else None

    control = component.kind in ("button", "input")
    return ComponentToken(
        fill=named(component.fill, ink=False),
        color=named(component.color, ink=True),
        text=component.kind if component.kind in tokens.text else None,
        radius_px=component.radius_px if control or component.kind == "card" else None,
        padding_px=component.padding_px[1] or None,
        height_px=component.height_px if control or component.variant == "bar" else None,
    )
