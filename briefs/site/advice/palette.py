"""A site's backgrounds and accents, in words that its screenshot bears out."""

from ...color_math import distance
from ...color_words import Tint
from ...models.site import Site
from ...models.site_effects import Ground
from ...models.site_sections import Section
from ...phrasing import listed, percent, with_article
from ..color_names import color_name, color_names
from ..terms import HEX_COLOR

_BAND_SHARE = 0.05
_BACKDROP_SHARE, _PICTURED_SHARE = 0.7, 0.25
_WHOLE_SHARE = 0.8
_OTHER_DISTANCE = 10  # in OKLab
_PLAIN_CHROMA = 0.2  # slate and cream are no accents


def is_hue(hex_color: str) -> bool:
    return not Tint.of(hex_color).neutral


def own_color(site: Site) -> str:
    """The page's declared background, unless the screenshot shows mostly another."""
    declared, has_pictures = site.colors["background"], _pictured_share(site) >= _PICTURED_SHARE
    flat = [ground for ground in site.grounds if not (ground.is_picture and (has_pictures or ground.share < 0.5))]
    leading = next((ground for ground in flat if site.tone in (ground.tone, "mixed")), None)
    shown = sum(ground.share for ground in flat if distance(ground.color, declared) <= _OTHER_DISTANCE)
    if not leading or distance(leading.color, declared) <= _OTHER_DISTANCE:
        return declared
    return declared if site.tone == "mixed" and shown >= 0.6 * leading.share else leading.color


def bands(site: Site) -> list[Ground]:
    """The flat grounds that stand apart from the page's own, one for each name."""
    own = own_color(site)
    flat = [ground for ground in site.grounds if not ground.is_picture and ground.share >= _BAND_SHARE]
    painted = [
        ground
        for ground in flat
        if distance(ground.color, own) > _OTHER_DISTANCE and color_name(ground.color) != color_name(own)
        if any(distance(ground.color, section.ground.color) < 12 for section in site.pages[0].sections)
        if any(distance(ground.color, swatch.hex) < 5 and swatch.share > 0.02 for swatch in site.scheme.palette)
    ]
    return [*{color_name(ground.color): ground for ground in painted[::-1]}.values()][::-1][:3]


def accents(site: Site) -> list[str]:
    """The names of the primary and secondary colours, where they are hues and not the page's background."""
    uses = [use for use in site.scheme.uses if use.role == "primary" or (use.role == "secondary" and use.used_for[1:])]
    return color_names([use.hex for use in uses if is_hue(use.hex) and distance(use.hex, own_color(site)) > 10])


def is_colorless(site: Site) -> bool:
    """Whether no hue was found anywhere but in pictures."""
    painted = [
        *(use.hex for use in site.scheme.uses),
        *(swatch.hex for swatch in site.scheme.palette),
        *(pair.text for pair in site.scheme.pairs),
        *(stop for gradient in site.scheme.gradients for stop in gradient.stops),
        *(color for device in (*site.effects, *site.motifs) for color in device.colors),
        *(color[:7] for one in site.components for color in HEX_COLOR.findall(f"{one.fill} {one.gradient}")),
    ]
    grounds = [own_color(site), *(band.color for band in bands(site))]
    return not any(map(is_hue, grounds)) and all(Tint.of(color).chroma < _PLAIN_CHROMA for color in painted)


def tone_words(site: Site) -> str:
    """As in "mostly dark". Empty for a page of mixed tones."""
    tone = site.tone or ("dark" if site.scheme.dark else "light")
    if tone in ("colour", "mixed"):
        return "colour-drenched" * (tone == "colour")
    others = sum(ground.share for ground in site.grounds if ground.tone != tone)
    return f"mostly {tone}" if others > 1 - _WHOLE_SHARE else tone


def _pictured_share(site: Site) -> float:
    """Of the height. A texture is a picture to the browser, and a colour to the eye: it is not among `imagery`."""
    shown_px = sum(picture.box[3] for picture in site.imagery if "full_bleed" in picture.treatments)
    return min(shown_px / site.pages[0].height_px, sum(ground.share for ground in site.grounds if ground.is_picture))


def ground_words(site: Site) -> str:
    """As in "a near-black background" or "a background drenched in orange"."""
    name = color_name(own := own_color(site))
    if _pictured_share(site) >= _BACKDROP_SHARE:
        return "full-width pictures as the background"
    ramps = [
        each for each in site.scheme.gradients if each.on == "section" and each.share >= 0.6 and len(each.stops) > 1
    ]
    if ramps and distance(*(ends := [ramps[0].stops[0], ramps[0].stops[-1]])) > 4 and distance(own, ends[0]) < 15:
        return f"{with_article(' to '.join(color_names(ends)))} gradient as the background"
    if site.tone == "colour":
        return f"a background drenched in {name}"
    return with_article(f"{'pure ' * (own == '#000000')}{name} background")


def ramp_words(section: Section) -> str:
    """As in "orange to pink", for a section that one opaque gradient fills. Else empty."""
    css = section.ground.css or ""
    stops = HEX_COLOR.findall(css) if section.ground.kind == "gradient" and css.count("gradient(") == 1 else []
    names = color_names(stops) if all(len(stop) == 7 for stop in stops) else []
    return " to ".join([*names[:-1][:2], *names[-1:]]) if len(names) > 1 else ""


def _bold_ramps(site: Site) -> list[Section]:
    """Those whose mean is far from the page's colour, and that are not told as a band."""
    known = [own_color(site), *(band.color for band in bands(site))]
    return [
        section
        for section in site.pages[0].sections
        if section.desktop.box[3] >= site.window_px[1] / 4 and section.role != "sidebar"
        if all(distance(section.ground.color, color) > 2 * _OTHER_DISTANCE for color in known)
    ]


def band_words(site: Site) -> str:
    """As in "near-black for about 20% of the height". Bands are not counted: a card or a picture may part one."""
    said, share = color_names([band.color for band in bands(site)]), sum(band.share for band in bands(site))
    others = [with_article(f"{name} gradient") for name in filter(None, map(ramp_words, _bold_ramps(site)))][:1]
    others += ["full-width pictures"] * (_PICTURED_SHARE <= _pictured_share(site) < _BACKDROP_SHARE)
    if others:
        return listed([*said, *others])
    return f"{listed(said)} for about {percent(max(0.05, round(share, 1)))} of the height" if said else ""


def shift_words(site: Site) -> str:
    """The shades that the main ground passes through, as in "white and off-white". Empty where it keeps to one."""
    names = color_names(next((ground.shades for ground in site.grounds[:1]), []))
    return listed(names[:4]) if len(names) != 1 else f"shades of {names[0]}"
