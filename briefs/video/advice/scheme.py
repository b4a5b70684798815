"""The colours of graphics, by role: background, type and accent."""

from collections import Counter, defaultdict

from ...advice import Advice
from ...color_words import Tint
from ...look_words import GLOW, finish_words
from ...models.color import Accent, Background, ColorRoles
from ...models.video import Video
from ...phrasing import listed, percent, sentence, with_article
from ..shown import TEXTURES, footage, is_overlay, term_words
from ..spans import total_s
from .terms import for_share, named, shown_at, stretches, times

_LEAST_SHARE = 0.12
_SAME_HUE_DEGREES = 20
_MOST_ACCENTS = 3
_LASTING_SHARE = 0.45
_SPECK_AREA, _SHAPE_AREA = 0.0005, 0.01
_PLAIN_CHROMA = 0.47  # under it, people do not agree on a small patch's name
_INK_SHARE = 0.7
_ORANGES = ("red-orange", "terracotta", "rust")  # a softer encoding turns one into another
_GREY = 0.04


def has_scheme(video: Video) -> bool:
    """Tells whether plain backgrounds hold most of the clip, so that roles say more of it than a grade does."""
    roles = video.color_roles
    is_plain = roles is not None and sum(each.share for each in roles.backgrounds) >= 0.5
    return is_plain and not is_overlay(video) and (video.medium in ("graphics", "screen") or not footage(video))


def advise(video: Video, advice: Advice) -> None:
    if not (has_scheme(video) and (roles := video.color_roles)):
        return
    backgrounds = [each for each in roles.backgrounds if each.share >= _LEAST_SHARE][:3] or roles.backgrounds[:1]
    accents, ink = _accents(roles, backgrounds), _ink(video, backgrounds[0])
    swaps = len(backgrounds) > 1 and roles.swaps >= 3
    for each in backgrounds:
        yours = "Use it" if advice.exact else f"Use a {Tint.of(each.hex).role} of yours"
        text = (
            f"Their background is {named(each.hex, advice)}, {_finish(each, video)}. {yours} {for_share(each.share)}."
        )
        advice.take("color", text, shown_at(video, each.times_s))
    if swaps:
        advice.take("color", f"Swap the background between scenes, {times(roles.swaps)}.", "pictures/palette.png")
    if accents:
        theirs = listed([named(each.hex, advice) for each in accents[:_MOST_ACCENTS]])
        own = "Use it" if advice.exact else "Use one accent of yours, as strong,"
        text = f"Their accent is {theirs}. {own}"
        if len(accents) > 1:
            text = f"Their accents are {theirs}. Use {'them' if advice.exact else 'as many of yours'}, the first"
        advice.take(
            "color",
            f"{text} on about {percent(max(accents[0].area, 0.001))} of the frame.",
            shown_at(video, accents[0].times_s),
        )
    greys = [shot for shot in video.shots if shot.palette and all(Tint.of(s.hex).chroma < _GREY for s in shot.palette)]
    if (share := total_s(greys) / video.duration_s) >= 0.6:
        advice.take("color", f"Keep to black, white and greys {for_share(share)}.", stretches(greys))
    glow = next((each for each in video.lighting if each.quality == "glow" and each.share >= 0.3), None)
    if glow:
        text = f"{GLOW}, {for_share(glow.share)}."
        advice.take("color", text, shown_at(video, glow.times_s))
    lasting = _sure_accents(accents, roles.accents[0], video) if accents else []
    if video.medium == "screen":
        _pages(backgrounds, lasting, advice)
    else:
        _trait(backgrounds, lasting, ink, swaps, advice)


def _accents(roles: ColorRoles, backgrounds: list[Background]) -> list[Accent]:
    """Those that recur, and are not also a background."""
    hues = [tint.hue_degrees for each in backgrounds if (tint := Tint.of(each.hex)).vivid]
    shades: defaultdict[str, list[Accent]] = defaultdict(list)
    for each in roles.accents:
        tint = Tint.of(each.hex)
        if all(tint.degrees_from(hue) > _SAME_HUE_DEGREES for hue in hues) and (tint.vivid or tint.lightness > 0.3):
            shades[tint.hue_name].append(each)
    # Two shades of blue, each seen once, are one accent that recurs.
    own = [
        alike[0]
        for alike in shades.values()
        if alike[0].share >= 0.5
        or (alike[0].share >= _LEAST_SHARE and len({time_s for each in alike for time_s in each.times_s}) > 1)
    ]
    return [each for each in own if each.share >= 0.4 * own[0].share]


def _sure_accents(accents: list[Accent], leading: Accent, video: Video) -> list[Accent]:
    """A product's photograph has strong colours too. An accent is also in the type, or has no rival, or is a shape."""
    inks = [
        tint
        for line in video.words
        if line.role != "scene"
        for color in (line.color, line.box_color, *(mark.color for mark in line.emphasis))
        if color and (tint := Tint.of(color)).chroma > _PLAIN_CHROMA / 2
    ]
    lasting = [each for each in accents if each.share >= _LASTING_SHARE]

    def is_sure(accent: Accent) -> bool:
        tint, is_alone = Tint.of(accent.hex), lasting == [accent] and accent.area >= _SPECK_AREA
        if video.medium == "screen":  # where a large patch is a picture on the page
            return is_alone and accent.area < 2 * _SHAPE_AREA
        if any(tint.degrees_from(ink.hue_degrees) < _SAME_HUE_DEGREES for ink in inks):
            return accent in lasting or accent is accents[0]
        return is_alone or (accent in lasting and accent.area >= _SHAPE_AREA)

    sure = [each for each in accents if Tint.of(each.hex).chroma > _PLAIN_CHROMA and is_sure(each)]
    return sure if leading in sure else []  # the lesser ones alone would mislead


def _ink(video: Video, background: Background) -> str:
    """The colour of most of the type, if that is on this background."""
    lightness = Tint.of(background.hex).lightness
    inks: Counter[str] = Counter()
    for line in video.words:
        tint = Tint.of(line.color)
        is_on_it = abs(Tint.of(line.background).lightness - lightness) < 0.15 < abs(tint.lightness - lightness)
        name = "white" if tint.lightness > 0.8 and tint.chroma < 0.2 else "near-black" if tint.lightness < 0.2 else ""
        if not tint.vivid:  # that is the accent
            inks[name * is_on_it] += round(1000 * line.height_share * line.duration_s)
    name, weight = inks.most_common(1)[0] if inks else ("", 0)
    return name if weight > _INK_SHARE * inks.total() else ""


def _finish(background: Background, video: Video) -> str:
    backdrops = [term for term in video.shows if term.term in TEXTURES and term.share >= 0.6]
    if background.finish in ("flat", "pattern") and (names := term_words(backdrops, "graphic")):
        return f"with {listed(names)} behind everything"
    if background.finish == "pattern" and video.medium == "screen":
        return "dense with small detail"
    return finish_words(background.finish, background.glows)


def _accent_words(accents: list[Accent]) -> list[str]:
    shades = (Tint.of(each.hex).shade for each in accents[:2])
    hues = [*dict.fromkeys("orange" if shade in _ORANGES else shade for shade in shades)]
    return [f"accents of {listed(hues)}"] if len(hues) > 1 else [f"{hue} as an accent" for hue in hues]


def _pages(backgrounds: list[Background], accents: list[Accent], advice: Advice) -> None:
    """A recording's wallpaper, pictures and dimmed pages all pass for backgrounds, so only their tone is told."""
    tones = {"dark": 0.0, "light": 0.0}
    for each in backgrounds:
        if not 0.35 < (lightness := Tint.of(each.hex).lightness) < 0.75:
            tones["light" if lightness > 0.5 else "dark"] += each.share
    if min(tones.values()) >= 0.2:
        advice.trait("color", 0.7, "Both dark and light screens.")
    elif tones[tone := max(tones, key=lambda name: tones[name])] >= 0.6:
        advice.trait("color", 0.8, sentence(", with ".join([f"mostly {tone} screens", *_accent_words(accents)])))


def _trait(backgrounds: list[Background], accents: list[Accent], ink: str, swaps: bool, advice: Advice) -> None:
    """A finish is left to the takes: a faint glow or grid is often missed, and small detail passes for a pattern."""
    names = [*dict.fromkeys(Tint.of(each.hex).shade for each in backgrounds)]
    if len(names) > 1:
        text, ink = f"backgrounds of {listed(names)}{' that take turns' if swaps else ''}", ""
    else:
        text = with_article(f"{'mostly ' * (sum(each.share for each in backgrounds) < 0.97)}{names[0]} background")
    parts = [f"{ink} type"] * bool(ink) + _accent_words(accents)
    advice.trait("color", 0.8 + 0.1 * swaps, sentence(text + (f", with {listed(parts)}" if parts else "")))
