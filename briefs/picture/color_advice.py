"""The advice on a picture's colours, by name: its ground, inks and accents."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from ..advice import Advice
from ..color_math import distance
from ..color_words import Tint
from ..look_words import finish_words
from ..models.still import Still
from ..models.still_design import Ground, Patch
from ..phrasing import listed, number, percent, sentence, with_article
from .places import place_words

CUT_OUT_SHARE = 0.25
_LAYERED = 20  # OKLab × 100
_PALETTE = "pictures/palette.png"
_HARMONY_WORDS = {
    "monochrome": "Keep to one hue",
    "analogous": "Keep to neighbouring hues",
    "complementary": "Set two opposite hues against each other",
    "split-complementary": "Set one hue against the two beside its opposite",
    "triadic": "Use three hues evenly spread",
}
_MAIN_SHARE, _SEEN_SHARE, _SPECK_SHARE = 0.15, 0.004, 0.0004
_GREY_SATURATION = 0.025  # a scan's paper and a camera's cast stay under it
_PLAIN_CHROMA = 0.45  # under it, people do not agree on a small patch's name
_SURE_GROUND_SHARE = 0.45
_SAME_HUE_DEGREES = 22
_TINTED_CHROMA, _SIDE_SHARE, _TINTED_SHARE = 0.09, 0.05, 0.25
_BURNT = ("terracotta", "rust", "brown")
_BLOCKS_SHARE = 0.8
_SHADED = 5  # a glow nearer than this to its ground is not seen as one


def named(color: str, advice: Advice) -> str:
    """By name, with its value where exact ones were asked for."""
    return Tint.of(color).shade + f" {color}" * advice.exact


def _accent_name(patch: Patch) -> str:
    """An orange in shade, or among duller colours, is still seen as orange."""
    channels, shade = bytes.fromhex(patch.hex[1:]), Tint.of(patch.hex).shade
    return "burnt orange" if shade in _BURNT and min(channels) < 0.4 * max(channels) and max(channels) > 140 else shade


def _shares(still: Still) -> dict[str, float]:
    """By shade, commonest first."""
    shares: dict[str, float] = defaultdict(float)
    for swatch in still.palette:
        shares[Tint.of(swatch.hex).shade] += swatch.share
    return dict(sorted(shares.items(), key=lambda each: -each[1]))


def _main_shades(still: Still) -> list[str]:
    return [name for at, (name, share) in enumerate([*_shares(still).items()][:3]) if not at or share >= _MAIN_SHARE]


def _mostly(still: Still) -> str:
    """As in "mostly navy and black", or "in sage, navy and teal among others" where no few colours lead."""
    names, shares = _main_shades(still), _shares(still)
    if sum(shares[name] for name in names) >= 0.5 * sum(shares.values()):
        return f"mostly {listed(names)}"
    return f"in {listed([*shares][:3])} among other colours"


def summary_words(still: Still) -> str:
    if is_grey(still) and still.genre != "screenshot":
        return "in black and white"
    return _mostly(still) if still.palette else ""


def is_grey(still: Still) -> bool:
    """Black and white, but for specks."""
    is_plain = still.look is not None and still.look.saturation < _GREY_SATURATION
    tints = (Tint.of(swatch.hex) for swatch in still.palette if swatch.share >= _SPECK_SHARE)
    return is_plain and not _accents(still, _SPECK_SHARE) and all(tint.neutral for tint in tints)


def _accents(still: Still, least_share: float) -> list[Patch]:
    """The largest of each hue."""
    found: list[Patch] = []
    for patch in still.accents:
        hue = Tint.of(patch.hex).hue_degrees
        if patch.share >= least_share and all(Tint.of(one.hex).degrees_from(hue) > _SAME_HUE_DEGREES for one in found):
            found.append(patch)
    return found


def _shades(colors: Iterable[str]) -> list[str]:
    return [*dict.fromkeys(Tint.of(color).shade for color in colors)]


def advise(still: Still, advice: Advice) -> None:
    if not still.palette:
        return
    if still.ground:
        _ground(still, still.ground, advice)
    _areas(still, advice)
    _strong_colors(still, advice)
    _hues(still, advice)
    if still.genre != "photograph":
        _inks(still, advice)
    advice.trait("color", 0.9, sentence(_headline(still)))


def _ground(still: Still, ground: Ground, advice: Advice) -> None:
    name, glows = named(ground.hex, advice), _shades(ground.glows)
    is_shaded = any(distance(glow, ground.hex) > _SHADED for glow in ground.glows)
    if still.genre == "photograph":
        to = f", shading to {glows[0]}," if is_shaded and glows[0] != Tint.of(ground.hex).shade else ""
        text = f"A plain, smooth field of {name}{to} fills {percent(ground.open_share)} of theirs. Keep as much clear."
        advice.take("color", text, _PALETTE)
        return
    finish = finish_words(ground.finish, ground.glows) if is_shaded or not ground.glows else "faintly shaded"
    if is_shaded and ground.finish != "vignette":
        if ground.finish == "gradient" and " from " not in finish:
            finish += f" between {listed(glows)}" if len(glows) > 1 else ""
        elif ground.finish == "glow":
            finish += f", as a gradient to {glows[0]}"
        finish += f", strongest {place_words(ground.lit_at).removeprefix('centred ')}" if ground.lit_at else ""
    yours = "Use it" if advice.exact else f"Use a {Tint.of(ground.hex).role} of yours"
    advice.take("color", f"Their background is {name}, {finish}. {yours}.", _PALETTE)


def _areas(still: Still, advice: Advice) -> None:
    parts = [f"{percent(share)} {name}" for name, share in [*_shares(still).items()][:6] if share >= _SEEN_SHARE]
    if advice.exact:
        parts = [
            f"{percent(one.share)} {f'`{one.role}` ' * bool(one.role)}{one.hex} ({Tint.of(one.hex).shade})"
            for at, one in enumerate(still.palette)
            if at < 6 or one.role
        ]
    yours = "Use them" if advice.exact else "Keep yours to as few colours, as light and as strong"
    advice.take("color", f"By area, theirs is {listed(parts)}. {yours}.", _PALETTE)
    blocks = [share for _, share in [*_shares(still).items()][:4] if share >= _MAIN_SHARE]
    is_graphic = still.genre == "poster" and (still.subject == "type" or still.medium == "graphics")
    if is_graphic and len(blocks) > 2 and sum(blocks) >= _BLOCKS_SHARE:
        advice.take("color", "Lay the colours down in a few large, flat blocks.", _PALETTE)
    strips = [Tint.of(color).shade if color else None for color in still.strips]
    is_layered = any(distance(*pair) > _LAYERED for pair in combinations(filter(None, still.strips), 2))
    if is_layered and not (still.ground and still.genre != "photograph") and len(set(strips) - {None}) > 1:
        places = ("at the top", "across the middle", "at the foot")
        runs = [f"{name} {place}" for name, place in zip(strips, places, strict=True) if name]
        advice.take("color", f"Theirs runs {listed(runs)}. Layer yours likewise.", "the main colour of each third")


def _strong_colors(still: Still, advice: Advice) -> None:
    accents = _accents(still, _SPECK_SHARE)
    if is_grey(still):
        advice.take("color", "Keep to black, white and greys, with no accent colour.", _PALETTE)
    elif still.look and still.look.saturation < _GREY_SATURATION and still.genre == "photograph":
        text = "Keep it nearly black and white, with colour left in only a few places."
        advice.take("color", text, _PALETTE)
    elif not accents and still.ground and still.genre != "photograph" and not _interface_colors(still):
        advice.take("color", "Add no accent in another hue: theirs has none.", _PALETTE)
    if not accents:
        return
    parts = []
    for patch in accents[:5]:
        place = f", {place_words(patch.at)}" if patch.at and still.genre != "screenshot" else ""
        parts.append(f"{_accent_name(patch)}{f' {patch.hex}' * advice.exact} ({percent(patch.share)}{place})")
    is_accent = sum(patch.share for patch in accents) < 0.2
    noun = ("one accent is" if len(parts) == 1 else "accents are") if is_accent else "bold, saturated colour is"
    if len(parts) > 2 and still.genre == "screenshot":
        noun = "small touches of colour are"
    yours = "Use the same" if advice.exact else "Use yours as sparingly" if is_accent else "Be as bold"
    advice.take("color", f"Their {noun} {listed(parts)}. {yours}.", _PALETTE)


def _hues(still: Still, advice: Advice) -> None:
    seen = [(swatch.hex, swatch.share) for swatch in (*still.accents, *still.palette) if swatch.share >= _SEEN_SHARE]
    tinted = [(color, share, tint) for color, share in seen if (tint := Tint.of(color)).chroma >= _TINTED_CHROMA]
    tinted.sort(key=lambda each: -each[1] * each[2].chroma)
    warm, cool = ([each for each in tinted if each[2].degrees_from(hue) < 45] for hue in (20, 205))
    if min(sum(share for _, share, _ in side) for side in (warm, cool)) >= _SIDE_SHARE and still.genre != "screenshot":
        one, other = (listed(_shades(color for color, *_ in side)[:2]) for side in (warm, cool))
        advice.take("color", f"Set warm against cool, as theirs sets {one} against {other}.", _PALETTE)
    elif still.harmony and sum(one.share for one in still.palette if not Tint.of(one.hex).neutral) >= _TINTED_SHARE:
        hues, scheme = [*dict.fromkeys(tint.hue_name for *_, tint in tinted)], still.harmony.scheme
        if hues and scheme in _HARMONY_WORDS and (scheme == "monochrome") == (len(hues) == 1):
            advice.take("color", f"{_HARMONY_WORDS[scheme]}: theirs is in {listed(hues[:3])}.", _PALETTE)


def _interface_colors(still: Still) -> list[str]:
    """The colours of a page's buttons, links and marked words, as against those of its pictures."""
    colors = [still.colors.get("primary"), *(style.color for style in still.text_styles)]
    colors += [mark.color for style in still.text_styles for mark in style.emphasis]
    return [color for color in colors if color and Tint.of(color).chroma > _PLAIN_CHROMA / 2]


def _inks(still: Still, advice: Advice) -> None:
    pairs = {
        f"{named(pair.text, advice)} on {named(pair.background, advice)}": pair
        for pair in still.pairs[::-1]
        if pair.contrast >= 2
    }
    said = [f"{name} ({number(pair.contrast)}:1)" for name, pair in pairs.items() if pair.share >= 0.05][::-1][:3]
    if said:
        advice.take("color", f"They write in {listed(said)}. Pair yours likewise.", "the contrast of its letters")
    if (weak := sum(pair.share for pair in still.pairs if not pair.passes)) >= 0.05:
        text = f"About {percent(weak)} of its letters fail WCAG AA contrast. Keep yours at 4.5:1 or more."
        advice.warnings.append(text)


def _sure_accents(still: Still) -> list[str]:
    """Those that are large and strong enough to be named alike by anyone."""
    least_share = _SPECK_SHARE if still.genre == "screenshot" else _SEEN_SHARE * 2
    accents = [patch for patch in _accents(still, least_share) if Tint.of(patch.hex).chroma > _PLAIN_CHROMA]
    if still.genre == "screenshot":
        hues = [Tint.of(color).hue_degrees for color in _interface_colors(still)]
        accents = [
            one for one in accents[:1] if any(Tint.of(one.hex).degrees_from(h) < _SAME_HUE_DEGREES for h in hues)
        ]
    return [*dict.fromkeys(_accent_name(patch) for patch in accents[:3] if patch.share >= 0.1 * accents[0].share)]


def _headline(still: Still) -> str:
    main, accents = _main_shades(still), _sure_accents(still)
    if still.transparent_share >= CUT_OUT_SHARE and len(_shades(swatch.hex for swatch in still.palette)) == 1:
        return f"drawn in {main[0]} alone, with no background"
    if is_grey(still) and still.genre != "screenshot":
        return "black and white"
    ground = still.ground if still.genre != "photograph" else None
    if ground and ground.open_share >= _SURE_GROUND_SHARE:
        name = Tint.of(ground.hex).shade
        others = [shade for shade in accents if shade != name]
        text = with_article(f"{'mostly ' * (ground.finish != 'flat')}{name} background")
        return text + (
            f", with {listed(others)} standing out" if others else ", and next to no colour" * is_grey(still)
        )
    others = [shade for shade in accents if shade not in main]
    return _mostly(still) + (f", with {listed(others)} standing out" if others else "")
