"""A picture's palette, how its hues stand to one another, the role of each colour, and the contrast of its words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import median

import numpy as np

from ...briefs.color_math import AA_CONTRAST, contrast, distance, oklch
from ...briefs.color_words import degrees_apart
from ...briefs.models.color import Swatch
from ...briefs.models.site_style import ColorPair
from ...briefs.models.still import Harmony, RoleSwatch, Still
from ...briefs.models.still_layout import Word
from ...briefs.picture.notes import line_at
from ..color.chroma import is_chromatic, is_shade
from ..color.palette import LUMA, ColorCounts, from_hex, to_lab
from ..color.tone import look_of
from ..image.resize import Pixels
from .accents import near, ranked_accents
from .canvas import Canvas, sampled
from .flat_colors import FlatColors

_PHOTO_COLORS, _FLAT_COLORS, _PICTURED_COLORS, _PAIRS = 8, 12, 4, 8
_MIN_SHARE, _MIN_ACCENT_SHARE, _MIN_BACKGROUND_SHARE = 0.001, 0.0001, 0.02
_SAME_INK_DISTANCE = 6
_VIVID_STEPS = 80  # of 255, between the strongest and the weakest channel
_NOISE_STEPS = 2
_WHITE_LUMA = 245
_MIN_CLAIM = 1.0  # one icon, or one short link
_SURE_CLAIM = 2.0
_LARGE_TEXT_PX, _LARGE_TEXT_CONTRAST = 24, 3.0  # WCAG 2
_MIN_CHROMA = 0.035
_FAMILY_DEGREES = 25
_ANALOGOUS_DEGREES = 90
_OPPOSITE_DEGREES = 135
_MIN_HUE_WEIGHT = 0.005  # a vivid button passes it, and the specks of a small photograph do not
_MIN_FAMILY_WEIGHT = 0.1  # of the strongest family's


def add_colors(still: Still, canvas: Canvas, flats: FlatColors) -> None:
    if not len(canvas.samples):
        return
    if still.genre == "photograph" or not flats.colors:
        swatches = _clustered(canvas.samples, _PHOTO_COLORS)
        still.colors = _photograph_roles(swatches)
    else:
        swatches = _flat_palette(still, flats)
    roles = {color: role for role, color in reversed(still.colors.items())}
    still.palette = [RoleSwatch(hex=one.hex, share=one.share, role=roles.get(one.hex)) for one in swatches]
    still.harmony = _harmony_of(swatches)
    still.look = look_of(canvas.samples)
    still.pairs = _pairs(still)


def _clustered(pixels: Pixels, most: int) -> list[Swatch]:
    swatches = ColorCounts.of(pixels, np.ones(len(pixels))).palette(most) if len(pixels) else []
    return [Swatch(hex=_denoised(swatch.hex), share=swatch.share) for swatch in swatches]


def _denoised(color: str) -> str:
    """Noise can only darken white and lighten black, so their means fall just short of them."""
    channels = bytes.fromhex(color[1:])
    return "#ffffff" if min(channels) >= 255 - _NOISE_STEPS else "#000000" if max(channels) <= _NOISE_STEPS else color


def _photograph_roles(swatches: list[Swatch]) -> dict[str, str]:
    dominant, *others = (swatch.hex for swatch in swatches)
    roles = {"dominant": dominant}
    if supporting := next((color for color in others if distance(color, dominant) > 10), None):
        roles["supporting"] = supporting
    tints = {color: to_lab(from_hex(color))[1:] for color in (dominant, *others)}

    def strangeness(color: str) -> float:
        return min(float(np.hypot(*(tints[color] - tints[main]))) for main in roles.values())

    accent = max(filter(is_chromatic, others), key=strangeness, default=None)
    return roles | {"accent": accent} if accent and strangeness(accent) > 15 else roles


def _flat_palette(still: Still, flats: FlatColors) -> list[Swatch]:
    """Also sets the roles, and gives the words the exact colours that they were set in."""
    shares = {color.hex: color.share for color in flats.colors}
    for word in still.words:
        _snap(word, flats)
    pictured = [
        Swatch(hex=swatch.hex, share=swatch.share * flats.pictured_share)
        for swatch in _clustered(sampled(flats.rgb, flats.pictured), _PICTURED_COLORS)
    ]
    still.colors = _flat_roles(still, flats, pictured)
    inks = set(still.colors.values()) - shares.keys()
    for word in still.words:
        if word.color in inks:
            inked_share = 0.15 * word.box[2] * word.box[3] / still.width / still.height
            shares[word.color] = shares.get(word.color, 0) + inked_share
    for color in set(still.colors.values()) - shares.keys() - {swatch.hex for swatch in pictured}:
        shares[color] = max(_MIN_ACCENT_SHARE, float(near(flats, color).mean()))  # worked out from its chroma bleed
    for swatch in pictured:
        if swatch.share >= _MIN_BACKGROUND_SHARE / 2 or swatch.hex in still.colors.values():
            shares[swatch.hex] = shares.get(swatch.hex, 0) + swatch.share
    shares |= _stray_accents(flats, [color for color, share in shares.items() if share >= _MIN_ACCENT_SHARE])
    chosen = list(dict.fromkeys(still.colors.values()))
    # Colours unlike any so far come before further shades, so that a small accent is not crowded out.
    for least_distance in (10, 0):
        for color in sorted(shares, key=lambda color: -shares[color]):
            stands_out = least_distance and (is_chromatic(color) or color in ("#ffffff", "#000000"))
            is_wanted = shares[color] >= (_MIN_ACCENT_SHARE if stands_out else _MIN_SHARE)
            is_new = shares[color] >= _MIN_BACKGROUND_SHARE or all(
                distance(color, old) > least_distance for old in chosen
            )
            if is_wanted and color not in chosen and len(chosen) < _FLAT_COLORS and is_new:
                chosen.append(color)
    return sorted((Swatch(hex=color, share=shares[color]) for color in chosen), key=lambda swatch: -swatch.share)


def _stray_accents(flats: FlatColors, known: list[str]) -> dict[str, float]:
    """Small things with no one exact colour, such as a gradient or compressed lettering, in white or a new hue."""
    pixels = sampled(flats.rgb, flats.stray)
    found: dict[str, float] = {}
    if flats.lossy and len(pixels) and all(distance(color, "#ffffff") > _SAME_INK_DISTANCE for color in known):
        found["#ffffff"] = float(np.mean(pixels @ LUMA >= _WHITE_LUMA) * flats.stray.mean())
    pixels, count = pixels[np.ptp(pixels, axis=1) > _VIVID_STEPS], len(pixels)
    hues = [oklch(color).hue_degrees for color in known if is_chromatic(color)]
    # Edges are paler than what they bound, so the most vivid of each hue speaks for it.
    for swatch in sorted(_clustered(pixels, _PICTURED_COLORS), key=lambda swatch: -oklch(swatch.hex).chroma):
        hue = oklch(swatch.hex).hue_degrees
        if all(degrees_apart(hue, other) > 30 for other in hues):
            hues.append(hue)
            found[swatch.hex] = swatch.share * len(pixels) / count * float(flats.stray.mean())
    return found


def _snap(word: Word, flats: FlatColors) -> None:
    left, top, width, height = (side // flats.step_px for side in word.box)
    counts = np.bincount(flats.labels[top : top + height, left : left + width].ravel())[1:]
    present = [flats.colors[at].hex for at in np.argsort(-counts)[:4] if counts[at] > 0.01 * width * height]
    word.background = next((one for one in present if distance(one, word.background) < 2), word.background)
    inks = (one for one in present if one != word.background and distance(one, word.color) < _SAME_INK_DISTANCE)
    word.color = next(inks, _denoised(word.color))


def _flat_roles(still: Still, flats: FlatColors, pictured: list[Swatch]) -> dict[str, str]:
    fills = sorted(flats.colors, key=lambda color: -color.fill_share)
    backdrops = [color.hex for color in fills if color.fill_share >= _MIN_BACKGROUND_SHARE]
    if still.genre == "screenshot":  # a page is its plain colour, even where a coloured band is larger
        backdrops.sort(key=is_chromatic)
    background = backdrops[0] if backdrops else pictured[0].hex if pictured else fills[0].hex
    is_cut_out = still.transparent_share > 0.2 and still.genre == "illustration"
    roles = {} if is_cut_out else {"background": background}
    if still.genre == "screenshot":
        claims = ranked_accents(flats, background, still.layout)
        accents = [color for color, claim in claims if claim >= min(_MIN_CLAIM, claims[0][1])]
        if not claims or claims[0][1] < _SURE_CLAIM:  # compression leaves small links no one exact colour
            accents = _word_accents(still.words) or accents
    else:
        by_area = [color.hex for color in fills if color.share >= _MIN_ACCENT_SHARE and color.hex not in roles.values()]
        accents = list(filter(is_chromatic, by_area)) or (by_area[:1] if is_cut_out else [])
    if accents:
        roles["primary"] = accents[0]
        # After compression, a colour that is nowhere even may be a photograph's.
        sure = [color for color in accents[1:] if not flats.lossy or any(color == one.hex for one in fills)]
        if others := [color for color in sure if is_chromatic(color) and not is_shade(color, accents[0])]:
            roles["secondary"] = others[0]
    for color in backdrops[1:] if not is_cut_out else ():
        if contrast(color, background) < 1.5 and oklch(color).chroma < 0.08:
            roles.setdefault("surface", color)
        elif contrast(color, background) >= AA_CONTRAST and color not in accents[:1]:
            roles.setdefault("inverse", color)
    letters: Counter[str] = Counter()
    for word in still.words:
        on_page = word.background in (background, roles.get("surface"))
        alike = (ink for ink in list(letters)[:_FLAT_COLORS] if distance(ink, word.color) < _SAME_INK_DISTANCE)
        letters[next(alike, word.color) if flats.lossy else word.color] += len(word.text) * (20 if on_page else 1)
    strokes = [one for one in flats.colors if one.fill_share < one.share / 3 and contrast(one.hex, background) >= 3]
    if letters:
        roles["text"] = letters.most_common(1)[0][0]
    elif strokes and still.genre == "screenshot":
        roles["text"] = max(strokes, key=lambda color: color.share).hex
    return roles


def _word_accents(words: list[Word]) -> list[str]:
    inks = [word.color for word in words if is_chromatic(word.color)][:100]
    return [max(inks, key=lambda ink: (sum(is_shade(ink, other) for other in inks), oklch(ink).chroma))] if inks else []


def _pairs(still: Still) -> list[ColorPair]:
    groups: dict[tuple[str, str], list[Word]] = defaultdict(list)
    letters: Counter[tuple[str, str]] = Counter()
    backed = [word for word in still.words if not word.on_transparency]
    for word in backed:
        letters[word.color, word.background] += len(word.text)
    for word in sorted(backed, key=lambda word: -letters[word.color, word.background]):
        own = word.color, word.background
        alike = (pair for pair in list(groups)[: 4 * _PAIRS] if _is_one_pair(pair, own))
        groups[own if own in groups else next(alike, own)].append(word)
    total = sum(len(word.text) for word in still.words) or 1
    pairs = []
    for (ink, background), words in groups.items():
        size_px, ratio = median(_size_px(word, still) for word in words), contrast(ink, background)
        pairs.append(
            ColorPair(
                text=ink,
                background=background,
                contrast=round(ratio, 2),
                share=sum(len(word.text) for word in words) / total,
                size_px=round(size_px, 1),
                passes=ratio >= (_LARGE_TEXT_CONTRAST if size_px >= _LARGE_TEXT_PX else AA_CONTRAST),
                selector=line_at(words[0].box),
            )
        )
    return sorted(pairs, key=lambda pair: -pair.share)[:_PAIRS]


def _is_one_pair(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """A grey may pass on white and fail on off-white."""
    is_alike = all(distance(*two) < 3 for two in zip(one, other, strict=True))
    return is_alike and (contrast(*one) >= AA_CONTRAST) == (contrast(*other) >= AA_CONTRAST)


def _size_px(word: Word, still: Still) -> float:
    """In CSS pixels."""
    if still.layout and word.level is not None:
        return still.layout.levels[word.level].size_px / still.layout.scale
    return word.box[3]


def _harmony_of(palette: Sequence[Swatch]) -> Harmony:
    families: dict[int, float] = {}
    # The root of the share lets a small, vivid accent count.
    weighed = [(color.chroma * swatch.share**0.5, color) for swatch in palette if (color := oklch(swatch.hex))]
    weighed = [(weight, color) for weight, color in weighed if weight >= _MIN_HUE_WEIGHT]
    for weight, color in sorted(weighed, reverse=True):
        if color.chroma >= _MIN_CHROMA:
            own = round(color.hue_degrees) % 360
            hue = next((hue for hue in families if degrees_apart(hue, own) <= _FAMILY_DEGREES), own)
            families[hue] = families.get(hue, 0) + weight
    least = _MIN_FAMILY_WEIGHT * max(families.values(), default=0)
    hues = sorted((hue for hue in families if families[hue] >= least), key=lambda hue: -families[hue])
    gaps = sorted(degrees_apart(*pair) for pair in combinations(hues, 2))
    if not gaps:
        scheme = "monochrome" if hues else "neutral"
    elif gaps[-1] <= _ANALOGOUS_DEGREES:
        scheme = "analogous"
    elif len(hues) == 3 and gaps[0] > _ANALOGOUS_DEGREES:
        scheme = "triadic"
    elif len(hues) == 3 and gaps[0] > 2 * _FAMILY_DEGREES and gaps[1] >= _OPPOSITE_DEGREES:
        scheme = "split-complementary"
    elif all(gap <= 2 * _FAMILY_DEGREES or gap >= _OPPOSITE_DEGREES - _FAMILY_DEGREES for gap in gaps):
        scheme = "complementary" if gaps[-1] >= _OPPOSITE_DEGREES else "varied"
    else:
        scheme = "varied"
    return Harmony(scheme=scheme, hues_degrees=hues)
