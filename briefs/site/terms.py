"""How a site's colours, faces, lengths and changes are named in its brief, at the closeness that was asked for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import median_low

from ..color_math import COLORED_CHROMA, distance, oklch
from ..color_words import degrees_apart
from ..models.brief import Closeness
from ..models.site import Site
from ..models.site_motion import Change
from ..models.site_sections import Items, Section
from ..models.site_style import ColorUse, Face, TypeStyle
from ..phrasing import percent
from .color_names import color_name

FURNITURE = ("nav", "sidebar", "footer")
BACKGROUND_ROLES = ("background", "surface", "inverse", "primary", "secondary", "border")
HEX_COLOR = re.compile(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?\b")
_INK_ROLES = ("text", "heading", "muted", "primary", "link", "secondary", "on_inverse", "on_primary")
_SAME_COLOR_DISTANCE = 1.0
_SAME_HUE_DEGREES = 15
_MAX_GAP_PX = 200  # things further apart are not read as columns
_MAX_VALUE_LETTERS = 60  # layers of shadows and gradients say little in a sentence
# A site can call a font anything, so only a short, plain name of a face that we know may stand in our sentences.
_PLAIN_FAMILY = re.compile(r"[A-Za-z0-9-]{1,16}( [A-Za-z0-9]{1,12}){0,3}")
_CLASS_WORDS = {
    "sans": "sans",
    "slab": "slab serif",
    "mono": "monospace",
    "script": "script",
    "display": "display face",
}
_distance = lru_cache(maxsize=4096)(distance)  # a brief names the same few colours hundreds of times
_NAMES = {"background-color": "fill", "color": "text", "border-color": "border", "box-shadow": "shadow"}
_PLAIN = {
    ("outline", "auto"): "the browser's focus ring",
    ("text-decoration-line", "underline"): "underline",
    ("text-decoration-line", "none"): "no underline",
    ("box-shadow", "none"): "no shadow",
}


@dataclass(frozen=True)
class SiteWording:
    site: Site
    closeness: Closeness
    named_roles: set[str] = field(default_factory=set, compare=False)
    """The colour roles that it has named so far."""

    @property
    def exact(self) -> bool:
        return self.closeness == "faithful"

    @property
    def sections(self) -> list[Section]:
        """The entry page's, without its bars."""
        return [section for section in self.site.pages[0].sections if section.role not in FURNITURE]

    @property
    def container_px(self) -> int:
        """The width that most sections keep their content to, or else the widest."""
        widths_px = [section.desktop.container_px for section in self.sections]
        width_px, count = Counter(widths_px).most_common(1)[0]
        return width_px if count > 1 else max(widths_px)

    @property
    def padding_px(self) -> int | None:
        """The usual space above a section's content. None where too few sections show one."""
        paddings_px = [section.desktop.padding_top_px for section in self.sections if section.role != "hero"]
        return median_low(paddings_px) if len(paddings_px) > 1 else None

    @property
    def grids(self) -> list[tuple[Section, Items]]:
        """The repeated items that stand in columns."""
        groups = ((section, items) for section in self.sections for items in section.items if section.role != "logos")
        return [(section, items) for section, items in groups if is_in_columns(items)]

    def use(self, role: str) -> ColorUse | None:
        return next((use for use in self.site.scheme.uses if use.role == role), None)

    def style(self, *roles: str) -> TypeStyle | None:
        """Gives the type style of the first of these roles which the site has."""
        return next((style for role in roles for style in self.site.typography.styles if style.role == role), None)

    def face(self, family: str | None) -> Face | None:
        return next((face for face in self.site.typography.faces if face.family == family), None)

    def role_of(self, hex_color: str, *, ink: bool) -> str | None:
        by_role = self.site.colors
        roles = [role for role in (_INK_ROLES if ink else BACKGROUND_ROLES) if role in by_role]
        nearest = min(roles, key=lambda role: _distance(by_role[role], hex_color), default=None)
        return nearest if nearest and _distance(by_role[nearest], hex_color) <= _SAME_COLOR_DISTANCE else None

    def draft(self) -> "SiteWording":
        """Gives a copy for words that may not be said, whose roles do not count as named."""
        return SiteWording(self.site, self.closeness)

    def token(self, role: str) -> str:
        """Names a colour role as advice cites it."""
        self.named_roles.add(role)
        return f"`{token_name(role)}`"

    def color(self, hex_color: str, *, ink: bool = False) -> str:
        """Names a colour by its role, where it has one. An alpha pair is said as a percentage."""
        solid, alpha = hex_color[:7], hex_color[7:]
        if alpha == "00":
            return "clear"
        role = self.role_of(solid, ink=ink)
        name = self.token(role) if role and not role.startswith("on_") else self.shade(solid)
        (lightness, chroma, hue), accent = oklch(solid), oklch(self.site.colors["primary"])
        is_a_shade = degrees_apart(hue, accent.hue_degrees) < _SAME_HUE_DEGREES
        if not role and not self.exact and is_a_shade and min(chroma, accent.chroma) >= COLORED_CHROMA:
            name = f"{'lighter' if lightness > accent.lightness else 'darker'} {self.token('primary')}"
        return f"{round(int(alpha, 16) / 2.55)}% {name}" if alpha else name

    def shade(self, hex_color: str) -> str:
        """Gives the value itself when that is to be taken, else its name."""
        return hex_color if self.exact else color_name(hex_color)

    def css(self, value: str) -> str:
        """Words a rebuilt CSS value, with its colours named as they are everywhere else."""
        return value if self.exact else HEX_COLOR.sub(lambda hex_: self.color(hex_[0]), value)


def is_in_columns(items: Items) -> bool:
    return items.arrangement == "grid" and items.columns > 1 and items.gap_px <= _MAX_GAP_PX


def colored_wash(section: Section) -> str | None:
    """Finds the one colour, with its alpha, that is laid over a section's picture. Black and grey only dim it."""
    wash = section.ground.css or ""
    return wash if HEX_COLOR.fullmatch(wash) and oklch(wash[:7]).chroma >= COLORED_CHROMA else None


def area_of(use: ColorUse) -> str:
    """Words a colour's share of the area. Empty for an ink: that of white text would be the page's."""
    return percent(use.share) if use.role in BACKGROUND_ROLES else ""


def token_name(role: str) -> str:
    return role.replace("_", "-")


def kind_of_face(face: Face) -> str:
    return face.style_words or class_of_face(face)


def class_of_face(face: Face) -> str:
    return _CLASS_WORDS.get(face.face_class, face.face_class)


def sayable_family(face: Face) -> str | None:
    return face.family if face.licence != "unknown" and _PLAIN_FAMILY.fullmatch(face.family) else None


def free_family(face: Face) -> str | None:
    """Names the face itself where anyone may use it, else its open substitute."""
    return (sayable_family(face) if face.licence in ("open", "system") else None) or face.substitute


def changes_in_words(changes: Sequence[Change], terms: SiteWording, *, entering: bool = False, most: int = 3) -> str:
    """Words CSS changes. What enters is told by where it starts, since the brief describes how it ends."""
    return ", ".join(_change(change, terms, entering) for change in changes[:most])


def _change(change: Change, terms: SiteWording, entering: bool) -> str:
    name, before, after = _NAMES.get(change.property, change.property), change.before, change.after
    if plain := _PLAIN.get((change.property, after)):
        return plain
    if len(after) > _MAX_VALUE_LETTERS and change.property != "transform" and not terms.exact:
        return f"another {name}"
    if _is_solid(before) and _is_solid(after) and not terms.exact:
        ink = change.property == "color"
        step = round(100 * (oklch(after).lightness - oklch(before).lightness))
        if step and not terms.role_of(after, ink=ink) and distance(before, after) < 25:
            return f"{name} {abs(step)}% {'lighter' if step > 0 else 'darker'}"
        return f"{name} to {terms.color(after, ink=ink)}"
    if entering and after in ("none", "1"):
        return f"from {'' if name == 'transform' else name + ' '}{terms.css(before)}"
    start = f" {terms.css(before)}" if entering and before != "none" else ""
    return after if name == "transform" and not start and after != "none" else f"{name}{start} to {terms.css(after)}"


def _is_solid(value: str) -> bool:
    return value.startswith("#") and len(value) == 7
