"""Plain names for colours."""

import colorsys
import math
from dataclasses import dataclass
from functools import cache

# Where each name ends on the HSV hue circle, in degrees.
_HUES = (
    (14, "red"),
    (40, "orange"),
    (68, "yellow"),
    (155, "green"),
    (195, "teal"),
    (255, "blue"),
    (290, "violet"),
    (342, "pink"),
    (360, "red"),
)
_GREYS = (
    (0.03, "black"),
    (0.14, "near-black"),
    (0.35, "dark grey"),
    (0.65, "mid grey"),
    (0.86, "light grey"),
    (0.96, "off-white"),
    (2, "white"),
)

# Where people centre each name and its variants, from the xkcd colour survey (CC0), with shades usual in interfaces.
_PROTOTYPES = {
    "red": "e50000 ff000d be0119 ff474c d9544d f10c45 e02a2a bc3122",
    "dark red": "840000 4a0100 7a2a2a",
    "burgundy": "610023 80013f 7b0323 910951",
    "coral": "fc5a50 ff796c fe7b7c",
    "red-orange": "fd3c06 f8481c ff4430",
    "orange": "f97306 ff9408 e17701 ffa756 cb7723 f58a4a",
    "rust": "c04e01 a83c09 a03623",
    "terracotta": "ca6641 b66a50 d97757",
    "peach": "ffb07c ffd8b1",
    "amber": "fcb001 f0a830",
    "gold": "dbb40c bf9005 c9a24a",
    "yellow": "ffff14 fac205 fdd835 ffd250",
    "pale yellow": "ffff84 fbeeac",
    "lime": "aaff32 c1f80a 89fe05 d6f870",
    "pale lime": "dce48c e4f4a8",
    "yellow-green": "9cb820 b4c424",
    "green": "15b01a 39ad48 01a049 1fa774 5ca904 76cd26 22c55e 4cc38a 137e3d",
    "neon green": "0cff0c 12e193 00e060",
    "mint": "9ffeb0 7af9ab 53fca1 c7fdb5 c8ecd8",
    "sage": "87ae73 789b73 96ae8d",
    "olive": "6e750e 4b5d16 6f7632 aaa662",
    "dark green": "033500 06470c 05472a 243a2a 3a5a3a",
    "teal": "029386 0a888a 137e6d 4f9a94 4a8594",
    "pale teal": "a8d4d8 84c4c8 90b8b8",
    "dark teal": "014d4e 05696b 1c3a3e",
    "turquoise": "06c2ac 13eac9 5ad0c0",
    "cyan": "00ffff 04d9ff 22c0e0 70e8f8",
    "blue": "0343df 0165fc 2c6fbb 069af3 448ee4 0485d1 5170d7 0504aa 047495 1e488f 60a5fa 1c04f0",
    "light blue": "95d0fc 75bbfd a2bffe d0fefe d6e6f8 a0bcd8",
    "slate blue": "5b7c99 607c8e 516572 8aa0b8",
    "navy": "01153e 00035b 1c2c4c 2c3a58",
    "indigo": "380282 4f46e5 312d72 6366f1",
    "deep violet": "301860 401c78",
    "violet": "9a0eea 703be7 5d06e9 8b5cf6",
    "purple": "7e1e9c 856798 a855f7 4b006e",
    "lavender": "c79fef 8e82fe b790d4 e0d8f8",
    "aubergine": "380835 580f41 3a2440",
    "magenta": "c20078 ed0dd9 d648d7",
    "pink": "ff81c0 ff028d cb416b f7879a ff5b8f ec4899",
    "pale pink": "ffd1df ffb7ce f4dcdc",
    "mauve": "ae7181 874c62",
    "brown": "653700 9c6d57 7f4a22 6a5240",
    "dark brown": "341c02 3c2c20",
    "tan": "d1b26f ad8150 b9a281 d0a080",
    "beige": "e6daa6 e8dcc8 d8c8b0",
    "cream": "ffffc2 fcf2dc",
}


def degrees_apart(one: float, other: float) -> float:
    """The shorter way round the hue circle."""
    return abs((one - other + 180) % 360 - 180)


@dataclass(frozen=True)
class Tint:
    hue_degrees: float
    chroma: float
    """Largest channel less the smallest, 0 to 1."""
    lightness: float
    """Luma, 0 to 1."""

    @classmethod
    def of(cls, hex_color: str) -> "Tint":
        red, green, blue = (channel / 255 for channel in bytes.fromhex(hex_color[1:]))
        hue = 360 * colorsys.rgb_to_hsv(red, green, blue)[0]
        return cls(hue, max(red, green, blue) - min(red, green, blue), colorsys.rgb_to_yiq(red, green, blue)[0])

    @property
    def neutral(self) -> bool:
        return self.chroma < 0.09

    @property
    def vivid(self) -> bool:
        return self.chroma >= 0.48

    @property
    def name(self) -> str:
        """Such as "near-black", "dark teal" or "vivid orange"."""
        if self.neutral:
            return next(name for end, name in _GREYS if self.lightness <= end)
        hue = self.hue_name
        # Warm hues change their name with their lightness.
        if 8 < self.hue_degrees < 55:
            if self.lightness < 0.45 and self.chroma < 0.65:
                return "rust" if self.vivid else "dark brown" if self.lightness < 0.3 else "brown"
            if self.hue_degrees < 20 and self.lightness > 0.55 and self.chroma > 0.35:
                return "coral"
            if not self.vivid:
                return "cream" if self.lightness > 0.8 else "tan"
        if hue == "yellow" and self.lightness < 0.55:
            return "olive"
        if self.vivid:
            return f"vivid {hue}"
        return f"{'dark' if self.lightness < 0.3 else 'pale' if self.lightness > 0.72 else 'muted'} {hue}"

    @property
    def hue_name(self) -> str:
        if 342 < self.hue_degrees < 355 and self.lightness > 0.5:  # a light crimson is called pink
            return "pink"
        return next(name for end, name in _HUES if self.hue_degrees <= end)

    @property
    def shade(self) -> str:
        """The name that a designer would give it: "navy", "charcoal", "coral"."""
        is_blue, is_warm = 195 < self.hue_degrees <= (260 if self.chroma < 0.2 else 250), 15 < self.hue_degrees <= 68
        if self.lightness < 0.2 and is_blue and self.chroma >= 0.055:
            return "navy" if self.lightness > 0.06 else "blue-black"
        if self.lightness < 0.1 and 0.055 <= self.chroma < 0.15:
            return f"{'brown' if is_warm else self.hue_name}-black"
        if not self.neutral or (self.lightness < 0.24 and self.chroma >= 0.065):
            return min(_prototypes(), key=lambda each: math.dist(each[1], self.place))[0]
        if self.lightness > 0.78 and self.chroma >= 0.05 and not is_warm:
            return f"pale {'pink' if self.hue_name == 'red' else self.hue_name}"
        if 0.1 < self.lightness < 0.24:
            return "charcoal"
        return "cream" if self.lightness > 0.86 and is_warm and self.chroma >= 0.035 else self.name

    @property
    def place(self) -> tuple[float, float, float]:
        """In a solid where hue still counts in pale and dark colours, as it does in their names."""
        radius, angle = math.sqrt(self.chroma), math.radians(self.hue_degrees)
        return radius * math.cos(angle), radius * math.sin(angle), self.lightness

    def degrees_from(self, hue_degrees: float) -> float:
        return degrees_apart(self.hue_degrees, hue_degrees)

    @property
    def role(self) -> str:
        """The same without the hue, for advice that leaves the hue to its reader."""
        if self.neutral:
            return {"black": "near-black", "white": "near-white", "off-white": "near-white"}.get(self.name, self.name)
        if self.vivid:
            return "saturated colour"
        return "deep colour" if self.lightness < 0.3 else "pale colour" if self.lightness > 0.72 else "muted colour"


@cache
def _prototypes() -> list[tuple[str, tuple[float, float, float]]]:
    return [(name, Tint.of(f"#{color}").place) for name, colors in _PROTOTYPES.items() for color in colors.split()]
