"""Contrast and OKLCH for sRGB hex colours, by coloraide."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from coloraide import Color

AA_CONTRAST = 4.5
COLORED_CHROMA = 0.045
_VIVID_CHROMA = 0.11
_LIGHTNESS_WORDS = ((0.28, "very dark"), (0.48, "dark"), (0.72, "mid-toned"), (0.92, "light"), (2, "very light"))


class Oklch(NamedTuple):
    lightness: float
    """0 to 1."""
    chroma: float
    """0 is grey; sRGB reaches about 0.3."""
    hue_degrees: float


def _color(color_or_space: str, channels: tuple[float, ...] | None = None) -> "Color":
    from coloraide import Color  # 60 ms, for which a page would otherwise wait before it starts to load

    return Color(color_or_space, channels)


@lru_cache(maxsize=4096)
def _oklab(hex_color: str) -> list[float]:
    return _color(hex_color).convert("oklab").coords(nans=False)


@lru_cache(maxsize=4096)
def oklch(hex_color: str) -> Oklch:
    return Oklch(*_color(hex_color).convert("oklch").coords(nans=False))


@lru_cache(maxsize=4096)
def luminance(hex_color: str) -> float:
    return _color(hex_color).luminance()


def contrast(one: str, other: str) -> float:
    """The WCAG 2 ratio, from 1 to 21."""
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def with_luminance(hex_color: str, wanted: float) -> str:
    """The colour made as light as asked, with as much of its chroma as fits."""
    _, chroma, hue = oklch(hex_color)
    color = _color("oklch", (wanted ** (1 / 3), chroma, hue))
    for _ in range(4):  # OKLab's lightness is close to the cube root of luminance, so this converges at once
        color["lightness"] *= (wanted / max(color.clone().fit("srgb").luminance(), 1e-9)) ** (1 / 3)
    return color.convert("srgb").to_string(hex=True)


def readable_on(background: str, text: str) -> str:
    """The text colour if it meets WCAG AA on that background, else the nearest of its hue that does."""
    if contrast(background, text) >= AA_CONTRAST:
        return text
    base, margin = luminance(background) + 0.05, AA_CONTRAST + 0.15  # rounding to hex must not undo it
    reachable = [wanted for wanted in (base * margin - 0.05, base / margin - 0.05) if 0 <= wanted <= 1]
    if not reachable:
        return max("#000000", "#ffffff", key=lambda extreme: contrast(background, extreme))
    return with_luminance(text, min(reachable, key=lambda wanted: abs(wanted - luminance(text))))


def kind_of_color(hex_color: str) -> str:
    """Describes a colour without its hue, as in "a dark, muted colour", so that one of any hue can match it."""
    lightness, chroma, _ = oklch(hex_color)
    tone = next(name for end, name in _LIGHTNESS_WORDS if lightness < end)
    if chroma >= COLORED_CHROMA:
        return f"a {tone}, {'vivid' if chroma >= _VIVID_CHROMA else 'muted'} colour"
    return {"very dark": "near-black", "very light": "near-white", "mid-toned": "mid grey"}.get(tone, f"{tone} grey")


def distance(one: str, other: str) -> float:
    """Measures the distance in OKLab, times 100: about 2 is just noticeable, and black to white is 100."""
    return 100 * math.dist(_oklab(one), _oklab(other))
