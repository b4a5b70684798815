"""Colours and tone."""

from typing import Literal

from .base import Hex, Instant, Measure, Model


class Swatch(Model):
    hex: Hex
    share: Measure
    """Share of the picture's area."""


class Look(Model):
    """Tone of the picture inside any black bars, from CIELAB."""

    brightness: Measure
    """Mean L*, 0 (black) to 1 (white)."""
    contrast: Measure
    """L* from a frame's darkest 5% to its lightest 5%, 0 to 1."""
    saturation: Measure
    """Mean chroma over 100: 0 is grey, 0.4 is vivid."""
    warmth: Measure
    """Mean lean to orange (positive) or blue (negative), on the same scale."""


Finish = Literal["flat", "gradient", "vignette", "glow", "pattern"]
"""pattern: ruled with a grid, dots or lines."""


class Background(Model):
    hex: Hex
    share: Measure
    """Share of the time."""
    finish: Finish
    glows: list[Hex] = []
    """The colours that it is lit with, or runs to."""
    times_s: list[Instant]
    """Keyframes that show it."""


class Accent(Model):
    hex: Hex
    """At its purest."""
    area: Measure
    """Its usual share of the frame, where it shows."""
    share: Measure
    """Share of the time."""
    times_s: list[Instant]


class ColorRoles(Model):
    """The colours of graphics. Those of their type are in `words`."""

    backgrounds: list[Background]
    """Longest on screen first."""
    swaps: int
    """How often the background becomes another."""
    accents: list[Accent]
    open_share: Measure
    """The usual share of the frame that is bare background."""


LightQuality = Literal["silhouette", "vignette", "glow", "grain", "shallow_focus", "lifted_blacks", "crushed_blacks"]


class Lighting(Model):
    quality: LightQuality
    share: Measure
    """Share of the time: of the graphics for a glow, of all for grain, and of the footage for the rest."""
    times_s: list[Instant]
    """Keyframes that show it."""


class Tints(Model):
    """The colours that footage leans to, where nearly all its shots agree."""

    shadows: Hex | None
    highlights: Hex | None
