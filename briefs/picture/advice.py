"""The advice rules for any picture: its format, colour, tone, composition and animation."""

from collections import Counter, defaultdict

from ..advice import Advice
from ..color_math import kind_of_color
from ..color_words import Tint, degrees_apart
from ..models.brief import Boundary
from ..models.color import Look
from ..models.still import Composition, Still
from ..models.video import Video
from ..phrasing import counted, listed, number, percent, seconds, shape_words, with_article
from . import composition_advice, layout_advice, type_advice

_HARMONY_WORDS = {
    "neutral": "Use no hue at all",
    "monochrome": "Keep to one hue",
    "analogous": "Keep to neighbouring hues",
    "complementary": "Set two opposite hues against each other",
    "split-complementary": "Set one hue against the two beside its opposite",
    "triadic": "Use three hues evenly spread",
    "varied": "Spread the hues freely",
}
_BACKGROUND_ROLES = ("background", "surface", "inverse")
_LEAN = 0.04  # of CIELAB's a* and b* over 100; less is not seen as a cast
_CUT_OUT_SHARE = 0.25
_MAX_QUOTES = 4


def advise_on_picture(still: Still, advice: Advice) -> str:
    """Gives a picture's advice its takes, traits and boundaries, and returns the summary."""
    shape = shape_words(still.width / still.height)
    _format(still, shape, advice)
    _colors(still, advice)
    is_cut_out_art = still.transparent_share >= _CUT_OUT_SHARE and still.genre != "photograph"  # it has no light
    if still.composition and still.look and not is_cut_out_art:
        _tone(still.look, still.composition, advice)
    if still.composition and len(still.palette) > 1:
        composition_advice.advise(still, still.composition, advice)
    if still.layout:
        layout_advice.advise(still, still.layout, advice)
    type_advice.advise(still, advice)
    if video := advice.findings.video:
        _animation(video, advice)
    _ownership(still, advice)
    genre = with_article(f"animated {still.genre}" if video else still.genre)
    summary = f"{genre.capitalize()} of {still.width}×{still.height}"
    names = [*dict.fromkeys(Tint.of(swatch.hex).name for swatch in still.palette)][:3]
    summary += f" in {listed(names)}" if names else ""
    return summary + (f", with {counted(len(still.words), 'line')} of writing." if still.words else ".")


def _named(still: Still, hex_color: str, advice: Advice, *, ink: bool) -> str:
    roles = (role for role, value in still.colors.items() if value == hex_color)
    role = next((role for role in roles if role not in (_BACKGROUND_ROLES if ink else ("text",))), None)
    return f"`{role}`" if role else _shade(hex_color, advice)


def _shade(hex_color: str, advice: Advice) -> str:
    return hex_color if advice.exact else kind_of_color(hex_color)


def _format(still: Still, shape: str, advice: Advice) -> None:
    if still.layout and still.genre == "screenshot":
        text = f"Design for a window {round(still.width / still.layout.scale)} px wide"
    else:
        text = f"Compose for a {shape} frame" + f" of {still.width}×{still.height}" * advice.exact
    share = percent(still.transparent_share)
    clear = f", and leave {share} of it transparent" if still.transparent_share >= 0.01 else ""
    advice.take("format", f"{text}{clear}.", f"{still.width}×{still.height} {still.format}")
    advice.trait("format", 0.05, f"A {shape} frame.")
    if clear:
        advice.trait("format", 0.5, f"Cut out: {share} of it is transparent.")


def _colors(still: Still, advice: Advice) -> None:
    if not still.palette:
        return
    shares = [
        f"{percent(swatch.share)} {f'`{swatch.role}` ' * bool(swatch.role)}{_shade(swatch.hex, advice)}"
        for at, swatch in enumerate(still.palette)
        if at < (4 if advice.loose else 6) or swatch.role
    ]
    evidence = "pictures/palette.png" + "; L is OKLCH lightness, of 100" * (not advice.exact)
    advice.take("color", f"Share the area out as {listed(shares)}.", evidence)
    names: dict[str, float] = defaultdict(float)
    for swatch in still.palette:
        names[Tint.of(swatch.hex).name] += swatch.share
    largest = [f"{percent(names[name])} {name}" for name in sorted(names, key=lambda name: -names[name])[:3]]
    if still.transparent_share >= _CUT_OUT_SHARE and len(names) == 1:
        advice.trait("color", 0.55, f"Drawn in {next(iter(names))} alone, with no background.")
    else:
        advice.trait("color", 0.55, f"A palette of {listed(largest)}.")
    accent = next((swatch for swatch in still.palette if swatch.role in ("primary", "accent")), None)
    if accent and accent.share < 0.1 and not Tint.of(accent.hex).neutral:
        advice.trait("color", 0.7, f"An accent of {Tint.of(accent.hex).name} on {percent(accent.share)} of the area.")
    if harmony := still.harmony:
        hues = harmony.hues_degrees
        turns = [f"{degrees_apart(hue, hues[0])}°" for hue in hues[1:3]]
        apart = f", {listed(turns)} from the leading one" if turns else ""
        evidence = f"OKLCH hues {', '.join(map(str, hues))}" if hues else "no chroma"
        advice.take("color", f"{_HARMONY_WORDS[harmony.scheme]}{apart}.", evidence)
        if harmony.scheme in ("neutral", "complementary", "triadic"):
            advice.trait("color", 0.6, f"{harmony.scheme.capitalize()} hues{apart}." if hues else "No colour at all.")
    if readable := [pair for pair in still.pairs if pair.passes][:2]:
        said = [
            f"{_named(still, pair.text, advice, ink=True)} on {_named(still, pair.background, advice, ink=False)} "
            f"({number(pair.contrast)}:1)"
            for pair in readable
        ]
        advice.take(
            "color", f"Write in {listed(said)}.", f"{percent(sum(pair.share for pair in readable))} of the letters"
        )
    if (weak := sum(pair.share for pair in still.pairs if not pair.passes)) >= 0.05:
        advice.warnings.append(
            f"About {percent(weak)} of its letters fail WCAG AA contrast. Keep yours at 4.5:1 or more."
        )


def _tone(look: Look, composition: Composition, advice: Advice) -> None:
    cast = "warm" if look.warmth > _LEAN else "cool" if look.warmth < -_LEAN else "neutral in cast"
    punch = "hard" if look.contrast > 0.75 else "soft" if look.contrast < 0.4 else "moderate"
    richness = "vivid" if look.saturation > 0.3 else "subdued" if look.saturation < 0.12 else "natural"
    text = f"Light it {composition.key}-key, {cast}, with {punch} contrast and {richness} colour"
    text += f": {percent(composition.shadow_share)} shadows and {percent(composition.highlight_share)} highlights."
    if not advice.loose:
        mean, spread, chroma = (round(100 * each) for each in (look.brightness, look.contrast, look.saturation))
        text += f" Aim at a mean lightness of {mean}, {spread} points from shadows to highlights, and chroma {chroma}."
    advice.take("tone", text, "CIELAB L* and C*, of 100")
    unusual = (composition.key != "mid") + (cast != "neutral in cast") + (punch != "moderate")
    trait = f"{composition.key.capitalize()}-key and {cast}, with {punch} contrast."
    advice.trait("tone", 0.35 + 0.15 * unusual, trait)


def _animation(video: Video, advice: Advice) -> None:
    length = f"{counted(video.frames, 'frame')} over {seconds(video.duration_s)}"
    step = f", about {1000 * video.duration_s / video.frames:.0f} ms each" if video.frames else ""
    advice.take("motion", f"Animate it in {length}{step}.", "its own frame times")
    advice.trait("motion", 0.8, f"Animated: {length}.")
    if video.pacing and video.transitions:
        joins = [counted(count, name) for name, count in Counter(each.type for each in video.transitions).most_common()]
        text = f"Change the picture about every {seconds(video.pacing.median_s)}, with {listed(joins)}."
        advice.take("motion", text, "the shot list")
    if any(effect.type == "strobe" for effect in video.effects):
        advice.warnings.append("It flashes more than three times a second, which can cause seizures. Do not copy that.")


def _ownership(still: Still, advice: Advice) -> None:
    advice.theirs.append(
        Boundary(text="The picture itself, with the people, products and logos in it. Its copies here are for study.")
    )
    if still.words:
        largest = sorted(still.words, key=lambda word: -word.height_share)[:_MAX_QUOTES]
        text = "Its wording, and its typefaces unless you license them."
        advice.theirs.append(Boundary(text=text, quotes=[word.text for word in largest]))
    advice.yours.append(Boundary(text=f"Your subject{' and wording' * bool(still.words)}: yours to make or license."))
    brand = "Your brand. Where a colour above conflicts with it, yours wins."
    own = (
        "Your own hues and typefaces. The exports hold the picture's: replace their `--color-*` and `--font-*` tokens."
    )
    advice.yours.append(Boundary(text=brand if advice.exact else own))
