"""Measured colours and lengths as CSS that follows the tokens: changing one changes all that hangs on it."""

import re
from collections.abc import Mapping

from coloraide import Color

from ...color_math import COLORED_CHROMA, distance, oklch
from ...color_words import degrees_apart
from ...phrasing import PILL_PX
from ...tokens.css import rem
from ...tokens.tokens import Tokens
from ..terms import HEX_COLOR, SiteWording, token_name

_SAME_HUE_DEGREES = 18
_NEAR_MIX_DISTANCE = 1.5
_FLUID_FROM_PX = 6
# Numbers, keywords, functions and hex colours. No string, address, escape or comment, and no way out of a declaration.
_PLAIN_VALUE = re.compile(r"(?!.*(?:url|image|src|image-set)\(|.*/\*)[\w\s#%(),./*+-]+", re.I | re.S | re.A)


class Theme:
    def __init__(self, terms: SiteWording, tokens: Tokens) -> None:
        self.terms, self.tokens = terms, tokens
        self.variables: dict[str, str] = {}
        """What the page needs beyond the tokens."""
        self._others: dict[str, str] = {}

    def color(self, hex_color: str, *, ink: bool = False) -> str:
        solid, alpha = hex_color[:7], int(hex_color[7:] or "ff", 16) / 255
        if not alpha:
            return "transparent"
        role = self.terms.role_of(solid, ink=ink) or self.terms.role_of(solid, ink=not ink)
        role = None if role and role.startswith("on_") and not ink else role
        role = None if role == "link" and self._shade(solid) else role  # so that one variable changes the accent
        name = f"--color-{token_name(role)}" if role and token_name(role) in self.tokens.colors else self._other(solid)
        return f"var({name})" if alpha == 1 else f"color-mix(in srgb, var({name}) {100 * alpha:.0f}%, transparent)"

    def value(self, css: str | None, *, ink: bool = False) -> str | None:
        """Gives a measured value with its colours as variables; None for one that is more than a plain value."""
        if not css or not _PLAIN_VALUE.fullmatch(css) or css.count("(") != css.count(")"):
            return None
        return HEX_COLOR.sub(lambda found: self.color(found[0], ink=ink), css)

    def space(self, wide_px: float, phone_px: float | None = None) -> str:
        """Writes a gap, which grows with the window if it differs on a phone."""
        if phone_px is not None and abs(wide_px - phone_px) >= max(_FLUID_FROM_PX, 0.2 * abs(wide_px)):
            return self.fluid(wide_px, phone_px, rem(round(wide_px)))
        return _named("spacing", self.tokens.spacing_px, wide_px) or _even(wide_px)

    def fluid(self, wide_px: float, phone_px: float, wide: str) -> str:
        site = self.terms.site
        slope = (wide_px - phone_px) / (site.window_px[0] - site.phone_px[0])
        between = f"{(phone_px - slope * site.phone_px[0]) / 16:.2f}rem {'-+'[slope > 0]} {abs(100 * slope):.2f}vw"
        least, most = (rem(round(phone_px)), wide)[:: 1 if slope > 0 else -1]
        return f"clamp({least}, {between}, {most})"

    def radius(self, radius_px: float, side_px: float) -> str | None:
        if radius_px and 2 * radius_px >= side_px - 1:
            return "var(--radius-full)" if "full" in self.tokens.radii_px else f"{PILL_PX}px"
        return (_named("radius", self.tokens.radii_px, radius_px) or rem(round(radius_px))) if radius_px else None

    def container(self, width_px: float) -> str:
        return _named("container", self.tokens.containers_px, width_px) or rem(round(width_px))

    def _other(self, solid: str) -> str:
        """Declares a colour that has no token: as a mix or a shade of those that have, where it is one."""
        if known := next((name for other, name in self._others.items() if distance(other, solid) <= 1), None):
            return known
        family, value = self._mix(solid) or self._shade(solid) or ("extra", solid)
        number = sum(name.startswith(f"--color-{family}-") for name in self.variables) + 1
        name = self._others[solid] = f"--color-{family}-{number}"
        self.variables[name] = value
        return name

    def _mix(self, solid: str) -> tuple[str, str] | None:
        if not {"text", "background"} <= self.tokens.colors.keys():
            return None
        text, background = (self.tokens.colors[name].hex for name in ("text", "background"))
        span = oklch(text).lightness - oklch(background).lightness
        share = (oklch(solid).lightness - oklch(background).lightness) / span if span else -1
        if not 0 <= share <= 1:
            return None
        if distance(Color(background).mix(text, share, space="oklab").to_string(), solid) > _NEAR_MIX_DISTANCE:
            return None
        return "neutral", f"color-mix(in oklab, var(--color-text) {100 * share:.0f}%, var(--color-background))"

    def _shade(self, solid: str) -> tuple[str, str] | None:
        lightness, chroma, hue = oklch(solid)
        for name in ("primary", "background", "secondary"):
            brand = oklch(self.tokens.colors[name].hex) if name in self.tokens.colors else None
            if not brand or brand.chroma < COLORED_CHROMA or chroma < COLORED_CHROMA / 3:
                continue
            if degrees_apart(hue, brand.hue_degrees) < _SAME_HUE_DEGREES:
                turn = (hue - brand.hue_degrees + 180) % 360 - 180
                channels = f"calc(c * {chroma / brand.chroma:.2f}) calc(h {'-+'[turn >= 0]} {abs(turn):.0f})"
                return name, f"oklch(from var(--color-{name}) {lightness:.3f} {channels})"
        return None


def _named(namespace: str, lengths_px: Mapping[str, float], length_px: float) -> str | None:
    name = min(lengths_px, key=lambda name: abs(lengths_px[name] - length_px), default=None)
    return f"var(--{namespace}-{name})" if name and length_px and abs(lengths_px[name] - length_px) <= 1.5 else None


def _even(length_px: float) -> str:
    """Boxes are rounded to whole pixels, so one gap measures 23, 24 or 25."""
    return rem(even) if (even := 2 * round(length_px / 2)) else "0"
