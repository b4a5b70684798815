"""A site's findings in the project's colours, from which its starter is written."""

from collections.abc import Mapping
from functools import cache

from coloraide import Color

from ..color_math import COLORED_CHROMA, contrast, distance, oklch, readable_on
from ..models.site import Site
from ..models.site_pieces import Piece
from ..site.terms import HEX_COLOR

_FIRST_SERVED = ("background", "primary", "text", "surface", "heading", "inverse")  # where two roles have one value
_SAME_DISTANCE, _NEAR_DISTANCE = 1.0, 22
_HUE_SPREAD = 0.4  # a green and a blue go together, where the violet and red that they would turn into do not
_LEAST_CONTRAST = 3.0  # WCAG's, for large text


def recolored(site: Site, yours: Mapping[str, str]) -> Site:
    """`yours` has the colours by role. Every other colour follows the one that it is akin to."""
    theirs = site.colors
    roles = [role for role in dict.fromkeys((*_FIRST_SERVED, *theirs)) if role in theirs and role in yours]

    @cache
    def swapped(color: str) -> str:
        if role := next((role for role in roles if distance(theirs[role], color) <= _SAME_DISTANCE), None):
            return yours[role]
        return _akin(color, theirs, yours)

    text = HEX_COLOR.sub(lambda found: swapped(found[0][:7]) + found[0][7:], site.model_dump_json())
    copy = Site.model_validate_json(text)
    copy.dark_scheme = None
    copy.colors |= {role: yours[role] for role in roles}
    for use in copy.scheme.uses:
        use.hex = copy.colors.get(use.role, use.hex)
    inks = [yours[role] for role in ("text", "background", "on_primary") if role in yours]
    sides = ((each.pieces, each.pages[0].sections) for each in (copy, site))
    for root, section, original, its_section in zip(*(part for side in sides for part in side), strict=False):
        _keep_legible(root, section.ground.color, original, its_section.ground.color, inks)
    return copy


def _akin(color: str, theirs: Mapping[str, str], yours: Mapping[str, str]) -> str:
    """Its hue turns as the accent's does, and a tone of the background or text keeps its step from that."""
    lightness, chroma, hue = oklch(color)
    if "primary" in theirs and "primary" in yours and (accent := oklch(theirs["primary"])).chroma >= COLORED_CHROMA:
        own = oklch(yours["primary"])
        if distance(color, theirs["primary"]) < _NEAR_DISTANCE:
            lightness, chroma = lightness + own.lightness - accent.lightness, chroma * own.chroma / accent.chroma
        else:
            chroma *= min(1, own.chroma / accent.chroma)
        hue = own.hue_degrees + _HUE_SPREAD * ((hue - accent.hue_degrees + 180) % 360 - 180)
    if {"background", "text"} <= theirs.keys() & yours.keys():
        before, after = (oklch(side["background"]).lightness for side in (theirs, yours))
        is_flipped = (before < 0.5) != (after < 0.5)
        for role in ("background", "text") if is_flipped else ("background",):
            if distance(color, theirs[role]) < _NEAR_DISTANCE:
                step = oklch(color).lightness - oklch(theirs[role]).lightness
                lightness = oklch(yours[role]).lightness + step * (-0.5 if is_flipped else 1)
                if oklch(color).chroma < COLORED_CHROMA:
                    _, chroma, hue = oklch(yours[role])
    return Color("oklch", (min(1, max(0, lightness)), chroma, hue % 360)).convert("srgb").to_string(hex=True)


def _keep_legible(piece: Piece, behind: str, original: Piece, its_behind: str, inks: list[str]) -> None:
    """Words that were plain to read stay so. Those that were faint on purpose are left."""
    if piece.frame and original.frame and len(piece.frame.fill or "") == len("#rrggbb"):
        behind, its_behind = piece.frame.fill or behind, original.frame.fill or its_behind
    if (lettering := piece.lettering) and lettering.color and original.lettering and original.lettering.color:
        wanted = min(_LEAST_CONTRAST, contrast(original.lettering.color[:7], its_behind))
        if contrast(lettering.color[:7], behind) < 0.9 * wanted:
            best = max(inks, key=lambda ink: contrast(ink, behind), default=lettering.color[:7])
            lettering.color = readable_on(behind, best) + lettering.color[7:]
    for child, its_child in zip(piece.children, original.children, strict=True):
        _keep_legible(child, behind, its_child, its_behind, inks)
