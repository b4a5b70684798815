"""Glows, gradient borders and frosted glass."""

import re
from collections.abc import Iterator

import numpy as np

from ....briefs.color_math import distance, luminance, oklch
from ....briefs.css_values import shadow_css
from ....briefs.models.site_effects import SiteEffect
from ... import css
from ..controls import navigation_bar
from ..style.effects import Ramp, ramp_of, shadow_layers
from ..style.facts import StyleFacts
from ..style.paint import PaintedElement, Painting
from ..view import Element, selector_of
from .sighting import Sighting, sighted, target_of, written

_BLUR = re.compile(r"blur\(([\d.]+)px\)")
_DROP_SHADOW = re.compile(r"drop-shadow\((\w+\([^()]*\)[^()]*)\)")
_LIGHT_NAME = re.compile(r"glow|flare|(?<![a-z])(blur|blurred|orb|aurora)(?![a-z])", re.IGNORECASE)
_LIGHT_CHROMA, _DARK_LIGHTNESS = 0.07, 0.45
_MIN_SHADOW_BLUR_PX, _MIN_TEXT_BLUR_PX, _MIN_BLOB_BLUR_PX = 18, 10, 10
_MIN_BLOB_PX = 150
_MIN_SHADOW_DISTANCE, _MIN_BLOB_DISTANCE = 12, 6  # in OKLab, from what lies behind to the light at its strongest
_MAX_BORDER_PX = 4.5
_MIN_GLASS_BLUR_PX, _MIN_GLASS_AREA = 4, 12_000  # a button or a badge is too small to show it
_MAX_GLASS_ALPHA = 0.93


def glow(painting: Painting) -> Iterator[Sighting]:
    """A lit button or two is how those buttons look, and no effect of the page."""
    found = [each for mark in painting.marks if (each := _blob(mark, painting) or _lit_shadow(mark, painting))]
    if len(found) > 2 or any(effect.on != "button" for _, effect in found):
        yield from found


def gradient_border(painting: Painting) -> Iterator[Sighting]:
    for mark in painting.marks:
        if mark.seen.width < 60 or mark.seen.height < 24 or not (edge := _gradient_edge(mark)):
            continue
        ramp, width_px = edge
        stops = [stop.over(mark.background).hex for stop in ramp.stops]
        if max(distance(stops[0], stop) for stop in stops) >= _MIN_BLOB_DISTANCE:
            fill = css.color(mark.element.style["background-color"]).over(mark.background).hex
            yield sighted(
                "gradient_border",
                mark,
                mark.seen.area,
                on="button" if mark.seen.height < 72 else "card",
                css=f"border: {round(width_px, 1):g}px solid transparent; "
                f"background: linear-gradient({fill}, {fill}) padding-box, {ramp.written} border-box",
                colors=stops,
                size_px=width_px,
                angle_deg=ramp.angle_deg,
            )


def glass(painting: Painting) -> Iterator[Sighting]:
    for mark in painting.marks:
        style = mark.element.style
        blur_px, tint = _blur_px(style["backdrop-filter"]), css.color(style["background-color"])
        if blur_px >= _MIN_GLASS_BLUR_PX and tint.alpha <= _MAX_GLASS_ALPHA and mark.seen.area >= _MIN_GLASS_AREA:
            on = target_of(mark, painting)
            if on != "page":
                yield sighted(
                    "glass",
                    mark,
                    mark.seen.area * (1 if on == "card" else 0.3),
                    on=on,
                    css=f"background: {written(tint)}; backdrop-filter: blur({round(blur_px):g}px)",
                    colors=[tint.hex],
                    opacity=tint.alpha,
                    size_px=blur_px,
                )


def glass_on_scroll(painting: Painting, facts: StyleFacts) -> Iterator[SiteEffect]:
    glass = facts.scrolled_glass
    if glass and glass.blur_px >= _MIN_GLASS_BLUR_PX and (bar := navigation_bar(painting.view)):
        tint = css.color(glass.tint)
        if tint.alpha <= _MAX_GLASS_ALPHA:
            fill = f"background: {written(tint)}; " if tint.alpha else ""
            yield SiteEffect(
                kind="glass",
                selector=selector_of(bar),
                on="nav",
                box=bar.rect.box,
                boxes=[bar.rect.box],
                css=f"{fill}backdrop-filter: blur({round(glass.blur_px):g}px)",
                size_px=glass.blur_px,
            )


def _blur_px(filters: str) -> float:
    return float(match[1]) if filters != "none" and (match := _BLUR.search(filters)) else 0


def _strength(color: css.Color, mark: PaintedElement) -> float:
    """How far a coloured light moves what is behind it. A grey or dark one is only a shadow."""
    lightness, chroma, _ = oklch(color.hex)
    if chroma < _LIGHT_CHROMA or lightness < min(_DARK_LIGHTNESS, oklch(mark.background.hex).lightness):
        return 0
    return distance(color._replace(alpha=color.alpha * mark.opacity).over(mark.background).hex, mark.background.hex)


def _lit_shadow(mark: PaintedElement, painting: Painting) -> Sighting | None:
    style = mark.element.style
    drops = ", ".join(f"{drop} 0px" for drop in _DROP_SHADOW.findall(style["filter"]))
    on_text = style["text-shadow"] if mark.letters and style["text-shadow"] != "none" else ""
    texts = ", ".join(f"{shadow} 0px" for shadow in css.split(on_text))
    for name, shadows, least_px in (
        ("box-shadow", style["box-shadow"], _MIN_SHADOW_BLUR_PX),
        ("box-shadow", drops, _MIN_TEXT_BLUR_PX),
        ("text-shadow", texts, _MIN_TEXT_BLUR_PX),
    ):
        for layer in shadow_layers(shadows) if mark.seen.width >= 60 else ():
            color = css.color(layer.color)._replace(alpha=layer.alpha)
            # On a light page, a tinted shadow that falls downwards reads as a shadow.
            is_cast = luminance(mark.background.hex) > 0.5 and abs(layer.y_px) > 0.2 * layer.blur_px
            strength = _strength(color, mark) if layer.blur_px >= least_px and not (layer.inset or is_cast) else 0
            if strength >= _MIN_SHADOW_DISTANCE:
                value = shadow_css([layer]) if name == "box-shadow" else f"0 0 {layer.blur_px:g}px {written(color)}"
                return sighted(
                    "glow",
                    mark,
                    strength * layer.blur_px * mark.seen.width,
                    on=target_of(mark, painting),
                    form="shadow",
                    css=f"{name}: {value}",
                    colors=[layer.color],
                    opacity=layer.alpha,
                    size_px=layer.blur_px,
                )
    return None


def _blob(mark: PaintedElement, painting: Painting) -> Sighting | None:
    """A blurred patch of colour, or a radial gradient that fades away."""
    element, seen = mark.element, mark.seen
    style = element.style
    if min(seen.width, seen.height) < _MIN_BLOB_PX or style["background-clip"].startswith("text"):
        return None
    ramps = [ramp for layer in css.split(style["background-image"]) if (ramp := ramp_of(layer))]
    blur_px = _blur_px(style["filter"])
    if element.veil:
        lights = [element.veil]
    elif blur_px >= _MIN_BLOB_BLUR_PX and not element.runs:
        painted = (css.color(part.style["background-color"]) for part in (element, *element.children[:6]))
        lights = [*painted, *(stop for ramp in ramps for stop in ramp.stops)]
    elif element.tag in ("g", "circle", "ellipse", "path") and style["filter"].startswith("url("):
        lights = [css.color(part.style["fill"]) for part in (element, *element.children[:3])]
        lights = lights if _is_soft(mark, painting) else []
    elif _LIGHT_NAME.search(_picture_names(element)):
        lights = _pictured_light(mark, painting)
    else:
        lights = [ramp.stops[0] for ramp in ramps if _fades_outwards(ramp, mark)]
    lights = sorted(lights, key=lambda light: -_strength(light, mark))
    if not (lights := [light for light in lights if _strength(light, mark) >= _MIN_BLOB_DISTANCE]):
        return None
    light, width_px, height_px = lights[0], element.rect.width + 2 * blur_px, element.rect.height + 2 * blur_px
    across = round(100 * seen.centre[0] / painting.view.rect.width)
    shape = f"{min(width_px, 1400) / 2:.0f}px {min(height_px, 900) / 2:.0f}px at {across}% 40%"
    return sighted(
        "glow",
        mark,
        _strength(light, mark) * min(seen.area, 1e6),
        on="section",
        form="blob",
        css=f"background-image: radial-gradient({shape}, {written(light, mark.opacity)}, transparent)",
        colors=[*dict.fromkeys(each.hex for each in lights)][:3],
        opacity=light.alpha * mark.opacity,
        size_px=blur_px or None,
    )


def _picture_names(element: Element) -> str:
    image = element.style["background-image"]
    address = element.attributes.get("src", "") if element.tag == "img" else image * image.startswith("url(")
    return (
        f"{address.rpartition('/')[2][-80:]} {element.attributes.get('class', '')[:200]}"
        if address and "data:" not in address[:12]
        else ""
    )


def _pictured_light(mark: PaintedElement, painting: Painting) -> list[css.Color]:
    """The colour of a picture that is named as light, where its pixels are soft and fade away."""
    if painting.view.pixels is None or not _is_soft(mark, painting):
        return []
    samples = mark.seen.cut(painting.view.pixels)[::16, ::16].reshape(-1, 3).astype(int)
    apart = np.abs(samples - mark.background[:3]).max(axis=1)
    fades = (apart <= 12).mean() >= 0.15
    return [css.Color(*samples[np.argsort(apart)[len(apart) * 9 // 10]].tolist())] if fades else []


def _fades_outwards(ramp: Ramp, mark: PaintedElement) -> bool:
    """A hard edge is a dot or a disc, and a small tile a pattern."""
    last, tile_px = ramp.stops[-1], css.px(mark.element.style["background-size"])
    is_gone = last.alpha < 0.05 or (luminance(last.hex) < 0.02 and luminance(ramp.stops[0].hex) > luminance(last.hex))
    is_dot = re.search(r"#\w+ [\d.]{1,3}px", ramp.written) and not re.search(r"\d{3}px", ramp.written)
    return ramp.written.startswith("radial") and is_gone and not is_dot and not 0 < tile_px < _MIN_BLOB_PX


def _is_soft(mark: PaintedElement, painting: Painting) -> bool:
    """An SVG filter may be a blur or a drop shadow: only the pixels tell."""
    if painting.view.pixels is None:
        return False
    steps = np.abs(np.diff(mark.seen.cut(painting.view.pixels)[::8, ::4].astype(np.int16), axis=1)).max(axis=2)
    return bool(steps.size and (steps > 0).mean() > 0.3 and ((steps > 24).any(axis=1)).mean() < 0.5)


def _gradient_edge(mark: PaintedElement) -> tuple[Ramp, float] | None:
    """Knows the usual ways to draw one, since CSS has no property for it that follows round corners."""
    element = mark.element
    style = element.style
    border_px, image = css.px(style["border-top-width"]), style["background-image"]
    is_boxed = border_px and css.px(style["border-left-width"])
    if is_boxed and (ramp := ramp_of(style["border-image-source"])):
        return ramp, border_px
    color = css.color(style["border-top-color"])
    if is_boxed and color.alpha and mark.seen.height >= 72 and len(css.split(style["mask-image"])) == 1:
        fade = ramp_of(style["mask-image"])
        if fade and not element.children:
            angle = 180 if fade.angle_deg is None else fade.angle_deg
            stops = (color, color._replace(alpha=0))
            return Ramp(f"linear-gradient({angle:g}deg, {written(color)}, transparent)", stops, angle), border_px
    if image == "none" or not (ramp := ramp_of(css.split(image)[-1])):
        return None
    clips = css.split(style["background-clip"])
    if is_boxed and color.alpha < 0.5 and clips[0] != "border-box" == clips[-1]:
        return ramp, border_px
    ring_px = border_px or css.px(style["padding-top"])
    if style["mask-image"].count("gradient(") >= 2 and 0 < ring_px <= _MAX_BORDER_PX:
        return ramp, ring_px
    if _blur_px(style["filter"]) > _MAX_BORDER_PX:
        return None
    owner = element.parent
    covers = [*element.children[:3], *([owner, *owner.children[:4]] if owner else [])]
    return next(((ramp, gap_px) for cover in covers if (gap_px := _rim_px(element, cover))), None)


def _rim_px(element: Element, cover: Element) -> float:
    """What an opaque box leaves showing all round the one behind it."""
    outer, inner = element.rect, cover.rect
    gaps = (inner.left - outer.left, inner.top - outer.top, outer.right - inner.right, outer.bottom - inner.bottom)
    ramp = ramp_of(cover.style["background-image"])
    is_opaque = css.color(cover.style["background-color"]).alpha > 0.7 or (ramp and ramp.stops[0].alpha > 0.7)
    is_rim = all(0.5 <= gap <= _MAX_BORDER_PX for gap in gaps) and not css.px(element.style["border-top-width"])
    return gaps[0] if is_rim and is_opaque and cover.seen else 0
