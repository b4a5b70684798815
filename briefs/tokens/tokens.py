"""A design as named values. Names are kebab-case, and no value or note holds the reference's own words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ..color_math import COLORED_CHROMA, oklch
from ..models.brief import Take
from ..models.site_style import ShadowLayer

Bezier = tuple[float, float, float, float]


@dataclass(frozen=True)
class ColorToken:
    hex: str
    note: str


@dataclass(frozen=True)
class TextToken:
    font: str
    """A name in `Tokens.fonts`."""
    size_px: float
    weight: int
    line_height: float
    """Times the size."""
    tracking_em: float = 0


@dataclass(frozen=True)
class ComponentToken:
    """Each text field names a token."""

    fill: str | None = None
    color: str | None = None
    text: str | None = None
    radius_px: float | None = None
    padding_px: float | None = None
    height_px: float | None = None


@dataclass
class Tokens:
    note: str
    """Where the values come from."""
    overview: Sequence[str]
    takes: Sequence[Take]
    colors: dict[str, ColorToken] = field(default_factory=dict)
    dark_colors: dict[str, ColorToken] = field(default_factory=dict)
    fonts: dict[str, list[str]] = field(default_factory=dict)
    text: dict[str, TextToken] = field(default_factory=dict)
    spacing_px: dict[str, float] = field(default_factory=dict)
    containers_px: dict[str, float] = field(default_factory=dict)
    breakpoints_px: dict[str, float] = field(default_factory=dict)
    radii_px: dict[str, float] = field(default_factory=dict)
    shadows: dict[str, Sequence[ShadowLayer]] = field(default_factory=dict)
    durations_ms: dict[str, int] = field(default_factory=dict)
    easings: dict[str, Bezier] = field(default_factory=dict)
    components: dict[str, ComponentToken] = field(default_factory=dict)

    @property
    def lengths_px(self) -> dict[str, dict[str, float]]:
        names = ("spacing", "container", "breakpoint", "radius")
        return dict(zip(names, (self.spacing_px, self.containers_px, self.breakpoints_px, self.radii_px), strict=True))


def by_size(values: Sequence[float]) -> dict[str, float]:
    """Names the values sm, md, lg and on, smallest first, as Tailwind does."""
    rising = sorted(set(values))
    names = ["sm", "md", "lg", "xl", *(f"{times}xl" for times in range(2, len(rising)))]
    return dict(zip(["md"] if len(rising) == 1 else names, rising, strict=False))


def steps(values_px: Sequence[float]) -> dict[str, float]:
    """Names the spacing steps. Not sm, md, lg: in Tailwind 4 a spacing so named changes what `max-w-md` means."""
    return {f"step-{number}": value for number, value in enumerate(sorted(set(values_px)), 1)}


def brand_variables(colors: Mapping[str, str], fonts: Iterable[str]) -> list[str]:
    """Lists the CSS variables that carry a brand: the accent, the other colours with a hue, and the faces."""
    hued = [
        role for role, hex_color in colors.items() if role == "primary" or oklch(hex_color).chroma >= COLORED_CHROMA
    ]
    return [*(f"--color-{role.replace('_', '-')}" for role in hued), *(f"--font-{role}" for role in fonts)]
