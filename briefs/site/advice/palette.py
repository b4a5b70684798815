"""A site's colours as a person would name them: its backgrounds, and the accents on them."""

from ...color_math import distance
from ...color_words import Tint
from ...models.site import Site
from ...models.site_effects import Ground
from ...phrasing import listed, percent, with_article

_BETTER_NAMES = (  # hues, the names there, the least chroma, and what is said instead
    ((33, 52), ("tan", "peach"), 0.25, "muted gold"),
    ((34, 48), ("orange",), 0, "amber"),
    ((215, 242), ("indigo", "blue", "violet"), 0.75, "electric blue"),
    ((246, 275), ("indigo", "blue", "violet"), 0.75, "electric violet"),
    ((75, 125), ("green", "lime", "neon green"), 0.55, "acid green"),
    ((70, 130), ("sage",), 0.2, "muted green"),
)
_BAND_SHARE = 0.05
_BACKDROP_SHARE = 0.7


def color_name(hex_color: str) -> str:
    """On a page, a tint that a frame of video would lose is a choice, and tan is meant as gold."""
    tint = Tint.of(hex_color)
    name, hue = tint.shade, tint.hue_degrees
    if name.endswith("black") and hex_color != "#000000":
        return "deep navy" if name == "blue-black" and tint.chroma >= 0.12 else "near-black"
    if name in ("off-white", "light grey", "white") and 15 < hue <= 68 and tint.chroma >= 0.015:
        return "warm grey" if name == "light grey" else "warm off-white"
    if name in ("off-white", "light grey") and tint.chroma >= 0.04:
        return f"pastel {'pink' if tint.hue_name == 'red' else tint.hue_name}-grey"
    for (start, end), names, least_chroma, better in _BETTER_NAMES:
        if start <= hue <= end and name in names and tint.chroma >= least_chroma:
            return better
    return f"bright {name}" if tint.chroma >= 0.8 and " " not in name else name


def is_hue(hex_color: str) -> bool:
    return not Tint.of(hex_color).neutral


def bands(site: Site) -> list[Ground]:
    """The flat grounds that stand apart from the page's own, one for each name."""
    own = site.colors["background"]
    flat = [ground for ground in site.grounds if not ground.is_picture and ground.share >= _BAND_SHARE]
    painted = [
        ground
        for ground in flat
        if distance(ground.color, own) > 10
        and any(distance(ground.color, section.ground.color) < 12 for section in site.pages[0].sections)
        and any(distance(ground.color, swatch.hex) < 5 and swatch.share > 0.02 for swatch in site.scheme.palette)
    ]
    return [*{color_name(ground.color): ground for ground in painted[::-1]}.values()][::-1][:3]


def accents(site: Site) -> list[str]:
    """The primary and secondary colours, where they are hues and not the page's background."""
    uses = [use for use in site.scheme.uses if use.role == "primary" or (use.role == "secondary" and use.used_for[1:])]
    hues = [use.hex for use in uses if is_hue(use.hex) and distance(use.hex, site.colors["background"]) > 10]
    return [*{color_name(color): color for color in hues}.values()]


def ground_words(site: Site) -> str:
    """As in "a near-black background" or "a background drenched in orange"."""
    name = color_name(own := site.colors["background"])
    if sum(ground.share for ground in site.grounds if ground.is_picture) >= _BACKDROP_SHARE:
        return f"{'dark' if site.scheme.dark else 'light'} full-screen pictures as the background"
    ramps = [
        each for each in site.scheme.gradients if each.on == "section" and each.share >= 0.6 and len(each.stops) > 1
    ]
    if ramps and distance(*(ends := (ramps[0].stops[0], ramps[0].stops[-1]))) > 4 and distance(own, ends[0]) < 15:
        return f"one continuous {' to '.join(dict.fromkeys(map(color_name, ends)))} gradient as the background"
    if site.tone == "colour":
        return f"a background drenched in {name}"
    return with_article(f"{'pure ' * (own == '#000000')}{name} background")


def band_words(site: Site) -> str:
    """As in "one near-black band (17% of the height)". Empty where there are none."""
    said = [
        f"one {color_name(band.color)} band" if band.bands == 1 else f"{color_name(band.color)} bands"
        for band in bands(site)
    ]
    return f"{listed(said)} ({percent(sum(band.share for band in bands(site)))} of the height)" if said else ""


def accent_words(site: Site) -> str:
    names = [color_name(color) for color in accents(site)]
    if not names:
        return ""
    return f"{with_article(names[0])} accent" if len(names) == 1 else f"{listed(names)} accents"
