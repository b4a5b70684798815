"""The light, grade and palette of footage."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import combinations

from ...advice import Advice
from ...color_words import Tint, degrees_apart
from ...look_words import LIGHT, lean_of, tone_words
from ...models.color import Look, Swatch
from ...models.video import Shot, Video
from ...phrasing import listed, percent, sentence
from ..shown import footage, is_overlay
from ..spans import total_s
from .color_course import mean_look
from .scheme import has_scheme
from .terms import for_share, named, shown_at, stretches

_MIN_SWATCH_SHARE = 0.015
_HUE_FAMILY_DEGREES = 40
_CAST = 0.02  # warmth at which grey no longer looks grey
_HUE_FAMILIES = ((75, "warm"), (150, "green"), (215, "teal"), (265, "blue"), (350, "violet"), (360, "warm"))
_LEAST_CHROMA, _STRONG_CHROMA = 0.05, 0.3
_MAIN_SHADE_SHARE, _STRONG_SHADE_SHARE, _TINTED_SHARE = 0.08, 0.004, 0.4
_SECOND_HUE, _LEADING_HUE = 0.02, 0.045  # area times chroma; the graded clips among 36 labelled ones pass these
_MUTED, _LOW_KEY, _DEEP_BLACKS_SHARE = 0.09, 0.18, 0.25
_LIGHT_SHARE, _TRAIT_LIGHT_SHARE = 0.4, 0.55
_PLAIN_TO_SEE = (
    "crushed_blacks",
    "silhouette",
)  # a bare wall passes for shallow focus, and a dark corner for a vignette


def _grade(video: Video) -> Look | None:
    """The look of the footage alone: black title cards do not make a film dark. None for flat graphics."""
    if is_overlay(video) or has_scheme(video):
        return None
    if not video.shots or not video.look:
        return video.look
    shots = footage(video)
    return Look(**{field: mean_look(shots, field) for field in Look.model_fields}) if shots else None


def _tone_words(video: Video) -> list[str]:
    if not (look := _grade(video)):
        return []
    is_grey = total_s(effect for effect in video.effects if effect.type == "black_and_white") > video.duration_s / 2
    return ["black and white" if is_grey and word == "low in colour" else word for word in tone_words(look)]


def advise(video: Video, advice: Advice) -> None:
    if not video.palette:
        return
    swatches = [each for each in video.palette if each.share >= _MIN_SWATCH_SHARE or Tint.of(each.hex).chroma > 0.2]
    if is_overlay(video):
        advice.take("color", _inks(swatches, advice), "pictures/palette.png")
        return
    if advice.exact:
        parts = [f"{swatch.hex} ({Tint.of(swatch.hex).name}) {percent(swatch.share)}" for swatch in swatches]
        advice.take("color", f"Use these colours, by share of the picture: {listed(parts)}.", "pictures/palette.png")
    light = _light(video, advice)
    if has_scheme(video):
        return
    tone, shots = _tone_words(video), footage(video)
    if look := _grade(video):
        _tone(look, tone, shots, advice)
    if greys := [effect for effect in video.effects if effect.type == "black_and_white"]:
        share = total_s(greys) / video.duration_s
        advice.take("color", f"Take all colour out of the picture {for_share(share)}.", stretches(greys))
        advice.trait("color", min(0.95, 0.3 + share), f"{'Mostly' if share > 0.6 else 'Partly'} black and white.")
        tone = [word for word in tone if word != "black and white"]
    if not advice.exact:
        _palette(_swatches(video, shots), advice)
    _trait(tone, _hues(_swatches(video, shots), advice), light, advice)


def _tone(look: Look, tone: list[str], shots: list[Shot], advice: Advice) -> None:
    lean = "warm" if look.warmth > _CAST else "cool" if look.warmth < -_CAST else "neutral"
    leans_s = [total_s(s for s in shots if s.look and side * s.look.warmth > _CAST) for side in (1, -1)]
    if lean not in tone and shots and min(leans_s) > 0.2 * total_s(shots):
        warm, cool = (percent(length_s / total_s(shots)) for length_s in leans_s)
        manner = ", ".join([*tone, f"warm for {warm} of the time and cool for {cool}"])
    else:
        cast = (
            ("natural in colour" if look.saturation >= _MUTED else "neutral")
            if lean == "neutral"
            else f"slightly {lean}"
        )
        manner = listed(tone) if lean in tone else listed([*tone, cast])
    black_s = sum(
        shot.duration_s * swatch.share
        for shot in shots
        for swatch in shot.palette
        if Tint.of(swatch.hex).lightness < 0.1
    )
    marks = {
        "low-key light": look.brightness < _LOW_KEY,
        "deep blacks": bool(shots) and black_s > _DEEP_BLACKS_SHARE * total_s(shots),
        "muted colour": 0.07 <= look.saturation < _MUTED,
    }
    manner += f", with {listed(own)}" if (own := [name for name, has in marks.items() if has]) else ""
    text = f"Keep the picture {manner}, at a mean lightness of {round(100 * look.brightness)} out of 100."
    advice.take("color", text, "pictures/palette.png")


def _light(video: Video, advice: Advice) -> list[str]:
    """Advises on the light, and returns its plainest qualities in a few words each."""
    names = []
    for found in video.lighting:
        is_habit = found.share >= _LIGHT_SHARE or (found.quality == "silhouette" and len(found.times_s) > 2)
        is_drawn_so = found.quality in ("lifted_blacks", "grain") and video.medium == "animation"
        if (
            is_habit
            and not is_drawn_so
            and found.quality in LIGHT
            and (found.quality == "grain" or not has_scheme(video))
        ):
            name, how = LIGHT[found.quality]
            advice.take("color", f"{how} {for_share(found.share)}.", shown_at(video, found.times_s))
            if found.quality in _PLAIN_TO_SEE and found.share >= _TRAIT_LIGHT_SHARE:
                names.append(name)
    if video.tints and not has_scheme(video):
        ends = {"shadows": video.tints.shadows, "highlights": video.tints.highlights}
        tints = [f"the {end} {lean_of(color)} (`{color}`)" for end, color in ends.items() if color]
        yours = "Grade to those" if advice.exact else "Tint yours as strongly"
        if not advice.loose:
            advice.take("color", f"Their grade leans {listed(tints)}. {yours}.", "pictures/sheet-1.jpg")
    return names


def _swatches(video: Video, shots: list[Shot]) -> list[tuple[float, str]]:
    """Each shot's colours, with their shares of the footage."""
    parts = [(shot, shot.duration_s / total_s(shots)) for shot in shots] or [(video, 1)]
    return [(weight * swatch.share, swatch.hex) for part, weight in parts for swatch in part.palette]


def _palette(swatches: list[tuple[float, str]], advice: Advice) -> None:
    """Advises on the colours that fill the picture, and those that stand out."""
    by_shade: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for share, color in swatches:
        by_shade[Tint.of(color).shade].append((share, color))
    shades = sorted(((sum(share for share, _ in own), max(own)[1]) for own in by_shade.values()), reverse=True)
    main = [(share, color) for share, color in shades[:3] if share >= _MAIN_SHADE_SHARE]
    strong = [
        named(color, advice)
        for share, color in sorted(shades, key=lambda each: -each[0] * Tint.of(each[1]).chroma ** 3)
        if (share, color) not in main and share >= _STRONG_SHADE_SHARE and Tint.of(color).chroma > _STRONG_CHROMA
    ][:3]
    names = [Tint.of(color).shade if Tint.of(color).neutral else named(color, advice) for _, color in main]
    if main and (strong or not all(Tint.of(color).neutral for _, color in main)):
        text = f"Their picture is mostly {listed(names)} ({percent(sum(share for share, _ in main))} of it)"
        text += f", with {listed(strong)} standing out" if strong else ""
        advice.take("color", f"{text}. Keep yours to as few colours, as light and as strong.", "pictures/palette.png")


def _hues(swatches: list[tuple[float, str]], advice: Advice) -> str:
    """Returns a clause where the grade keeps to one cool hue, or sets warm against teal."""
    families: dict[str, list[tuple[float, Tint]]] = defaultdict(list)
    for share, color in swatches:
        if (tint := Tint.of(color)).chroma > _LEAST_CHROMA:
            families[next(name for end, name in _HUE_FAMILIES if tint.hue_degrees <= end)].append((share, tint))
    weights = Counter({name: sum(share * tint.chroma for share, tint in own) for name, own in families.items()})
    warm, teal, total = weights["warm"], weights["teal"], weights.total()
    if min(warm, teal) >= max(_SECOND_HUE, 0.22 * total) and warm + teal >= 0.85 * total:
        text = f"Set warm orange against cool teal and blue, with {percent(warm / total)} of the colour warm."
        advice.take("color", text, "pictures/sheet-1.jpg")
        return "warm orange against teal and blue" if min(warm, teal) >= _LEADING_HUE else ""
    # Skin and wood put warm hues in most footage, and "warm" already says when they lead.
    for name, own in families.items():
        is_most = weights[name] >= max(_LEADING_HUE, 0.7 * total) and sum(share for share, _ in own) >= _TINTED_SHARE
        if is_most and name != "warm":
            return f"mostly {max(own, key=lambda each: each[0] * each[1].chroma)[1].hue_name}"
    return ""


def _shares(swatches: list[Swatch], key: Callable[[Tint], str]) -> list[tuple[str, float]]:
    shares: dict[str, float] = {}
    for swatch in swatches:
        name = key(Tint.of(swatch.hex))
        shares[name] = shares.get(name, 0) + swatch.share
    return sorted(shares.items(), key=lambda item: -item[1])


def _inks(swatches: list[Swatch], advice: Advice) -> str:
    shares = [(s.hex, s.share) for s in swatches] if advice.exact else _shares(swatches, lambda tint: tint.role)
    parts = [f"{name} ({percent(share)} of what is drawn)" if len(shares) > 1 else name for name, share in shares]
    return f"Draw in {listed(parts)}, with no background. {_harmony(swatches)}".strip()


def _harmony(swatches: list[Swatch]) -> str:
    families: dict[float, float] = {}
    for swatch in swatches:
        if not (tint := Tint.of(swatch.hex)).neutral:
            hue = next(
                (hue for hue in families if tint.degrees_from(hue) <= _HUE_FAMILY_DEGREES),
                tint.hue_degrees,
            )
            families[hue] = families.get(hue, 0) + swatch.share
    if len(families) < 2:
        return "Keep to one family of hues." if families else ""
    apart = round(max(degrees_apart(*pair) for pair in combinations(families, 2)), -1)
    if apart < 90:
        return f"Keep the hues within {apart:.0f}° of each other on the colour wheel."
    if len(families) == 2:
        one, other = (
            f"a {'cool' if 80 < hue < 300 else 'warm'} hue ({percent(share)})" for hue, share in families.items()
        )
        return f"Set {one} against {other}, about {apart:.0f}° apart on the colour wheel."
    return f"Spread the colour over {len(families)} families of hues."


def _trait(tone: list[str], hues: str, light: list[str], advice: Advice) -> None:
    tone = [word for word in tone if word != "high in contrast"]  # dark hair beside a pale wall measures so too
    text = ", ".join(filter(None, [f"the picture is {'mostly ' * (not hues)}{listed(tone)}" if tone else "", hues]))
    text = f"{text}, with {listed(light)}" if text and light else text or listed(light)
    if text:
        advice.trait("color", min(0.9, 0.42 + 0.1 * (len(tone) + 2 * bool(hues) + len(light))), sentence(text))
