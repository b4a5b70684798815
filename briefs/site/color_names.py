"""The names that a designer gives to a page's colours."""

from ..color_words import Tint

_BETTER_NAMES = (  # hues, the names there, the least chroma, and what is said instead
    ((33, 52), ("tan", "peach"), 0.25, "muted gold"),
    ((34, 48), ("orange",), 0, "amber"),
    ((215, 242), ("indigo", "blue", "violet"), 0.75, "electric blue"),
    ((246, 275), ("indigo", "blue", "violet"), 0.75, "electric violet"),
    ((75, 125), ("green", "lime", "neon green"), 0.55, "acid green"),
    ((70, 130), ("sage",), 0.2, "muted green"),
)


def color_name(hex_color: str) -> str:
    """On a page, a tint that a frame of video would lose is a choice, and tan is meant as gold."""
    tint = Tint.of(hex_color)
    name, hue = tint.shade, tint.hue_degrees
    if name.endswith("black") and hex_color != "#000000":
        return "deep navy" if name == "blue-black" and tint.chroma >= 0.12 else "near-black"
    if name in ("off-white", "light grey", "white") and 15 < hue <= 68 and tint.chroma >= 0.015:
        return "warm grey" if name == "light grey" else "warm off-white"
    if name in ("off-white", "light grey") and tint.chroma >= 0.04:
        cast = "pink" if tint.hue_name == "red" else tint.hue_name
        return f"pastel {cast}-grey" if name == "light grey" else f"{cast}-tinted off-white"
    for (start, end), names, least_chroma, better in _BETTER_NAMES:
        if start <= hue <= end and name in names and tint.chroma >= least_chroma:
            return better
    return f"bright {name}" if tint.chroma >= 0.8 and " " not in name else name


def color_names(hex_colors: list[str]) -> list[str]:
    """Each name once, in order."""
    return [*dict.fromkeys(map(color_name, hex_colors))]
