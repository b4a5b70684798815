"""The effects that show in a still page: what each is, and the CSS that rebuilds it."""

import re
from collections.abc import Callable

from ...advice import Advice
from ...models.site_effects import SiteEffect
from ...phrasing import counted, listed, number, px, sentence, with_article
from ..color_names import color_name, color_names
from ..terms import HEX_COLOR, SiteWording

_MAX_RECIPE_LETTERS = 200
_TARGETS = {
    "page": "the whole page", "section": "sections", "nav": "the navigation bar", "headline": "headlines",
    "text": "lines of text", "button": "buttons", "card": "cards", "picture": "pictures", "shape": "shapes",
}  # fmt: skip
_FACES = {"serif": "a serif", "sans": "a sans", "mono": "a monospace", "script": "a handwritten script"}
_EMPHASES = {
    "italic": "in italics", "face": "in another typeface", "lighter": "in a lighter weight", "bolder": "in bold",
    "underline": "underlined", "outline": "in outline", "gradient": "in a gradient",
}  # fmt: skip


def advise(terms: SiteWording, advice: Advice) -> None:
    for effect in terms.site.effects:
        if effect.kind not in _RULES:
            continue
        aspect, words = _RULES[effect.kind]
        weight, theirs, instruction = words(effect)
        recipe = "" if advice.loose or not effect.css else _recipe(effect.css, terms)
        evidence = f"{counted(effect.count, 'time')}, {effect.selector}"
        advice.take(aspect, f"{sentence(theirs)} {instruction}{recipe}.", evidence)
        is_opening = bool(effect.box and effect.box[1] < terms.site.window_px[1])
        if weight and (is_opening or effect.count >= 3):
            advice.trait(aspect, weight, sentence(_many_tilted(effect) or theirs))


def _many_tilted(effect: SiteEffect) -> str:
    """The angle of one is not that of the others."""
    return f"some {_tilted(effect)} are set at a tilt" * (effect.kind == "tilt" and effect.count > 1)


def _tilted(effect: SiteEffect) -> str:
    return "strips of text" if effect.on == "text" and effect.count > 1 else _on(effect)


def _recipe(css: str, terms: SiteWording) -> str:
    """Below `faithful`, a colour that has a role is written as its token."""

    def token(match: re.Match[str]) -> str:
        solid, alpha = match[0][:7], match[0][7:]
        role = terms.role_of(solid, ink=False) or terms.role_of(solid, ink=True)
        if terms.exact or not role or alpha == "00" or solid in ("#000000", "#ffffff"):
            return match[0]
        name = f"var(--color-{terms.token(role).strip('`')})"
        return f"rgb(from {name} r g b / {int(alpha, 16) / 255:.0%})" if alpha else name

    fitting = (recipe for recipe in (HEX_COLOR.sub(token, css), css) if len(recipe) <= _MAX_RECIPE_LETTERS)
    return next((f": `{recipe}`" for recipe in fitting), ", with the CSS under `site.effects` in brief.json")


def _on(effect: SiteEffect) -> str:
    words = _TARGETS[effect.on or "section"]
    return (
        with_article(words.replace("lines", "line").removesuffix("s"))
        if effect.count == 1 and words[:3] != "the"
        else words
    )


def _ramp(effect: SiteEffect) -> str:
    names = color_names(effect.colors)
    return " to ".join([*names[:-1][:2], *names[-1:]])


def _gradient_text(effect: SiteEffect) -> tuple[float, str, str]:
    where = "headline words" if effect.on == "headline" else "some words or figures"
    weight = 0.82 * (effect.on == "headline")
    return weight, f"gradient text: {where} are filled with {with_article(_ramp(effect))} gradient", "Fill yours alike"


def _outline_text(effect: SiteEffect) -> tuple[float, str, str]:
    theirs = f"outlined text: large hollow letters, drawn with a {px(effect.size_px or 1)} {_ramp(effect)} stroke"
    return 0.8, theirs, "Outline a few large words"


def _inline_emphasis(effect: SiteEffect) -> tuple[float, str, str]:
    own = {
        "color": f"in {re.sub(r'^(dark|mid|light) grey', 'grey', color_name(effect.colors[0]))}",
        "box": f"on {with_article(color_name(effect.colors[-1]))} box",
    }
    own |= {"face": f"in {_FACES[effect.face_class]}"} if effect.face_class in _FACES else {}
    ways = listed([(_EMPHASES | own)[way] for way in effect.emphasis]).replace("and in ", "and ").replace(", in ", ", ")
    where = "a headline" if effect.count == 1 else "headlines"
    weight = 0.82 if set(effect.emphasis) - {"lighter", "bolder"} else 0.6
    return weight, f"inside {where}, a key word or phrase is picked out {ways}", "Give yours a span"


def _glow(effect: SiteEffect) -> tuple[float, str, str]:
    colors = listed(color_names(effect.colors))
    if effect.form == "shadow":
        return 0.62 * (effect.on != "button"), f"a soft {colors} glow lies round {_on(effect)}", "Light yours"
    is_strong = (effect.opacity or 0) >= 0.2
    shape = "big blurred blobs" if effect.size_px and (effect.opacity or 0) > 0.7 else "soft glows"
    return 0.76 * is_strong, f"{shape} of {colors} light the background behind the content", "Lay one behind yours"


def _gradient_border(effect: SiteEffect) -> tuple[float, str, str]:
    theirs = f"a {px(effect.size_px or 1)} gradient border, {_ramp(effect)}, edges {_on(effect)}"
    return 0.62 * (effect.count >= 3), theirs, "Edge yours"


def _glass(effect: SiteEffect) -> tuple[float, str, str]:
    theirs = f"frosted glass on {_on(effect)}: translucent, with what is behind blurred {px(effect.size_px or 0)}"
    return 0.58 * (effect.on == "card" and effect.count >= 3), theirs, "Frost yours"


def _grain(effect: SiteEffect) -> tuple[float, str, str]:
    theirs = f"a {'faint ' * ((effect.opacity or 0) < 0.1)}film grain lies over {_on(effect)}"
    return 0.56, theirs, "Lay noise over yours"


def _grid_lines(effect: SiteEffect) -> tuple[float, str, str]:
    if effect.form == "pattern":
        return 0.56, f"a faint grid of lines, {px(effect.size_px or 0)} apart, lies behind {_on(effect)}", "Draw it"
    theirs = f"a visible grid: {px(effect.size_px or 1)} rules part the page into columns or cells"
    return 0.66, theirs, "Rule yours"


def _tilt(effect: SiteEffect) -> tuple[float, str, str]:
    angle = f"{number(abs(effect.angle_deg or 0))}°"
    how = {"perspective": f"tilted {angle} in perspective", "skew": f"slanted {angle}"}.get(effect.form or "")
    where = " in the first screen" * bool(effect.count == 1 and effect.box and effect.box[1] < 900)
    subject = _tilted(effect)
    return 0.74, f"{subject}{where} {'is' if effect.count == 1 else 'are'} {how or f'tilted {angle}'}", "Turn yours"


# Each gives its weight as a trait, what the site does, and what to do.
_RULES: dict[str, tuple[str, Callable[[SiteEffect], tuple[float, str, str]]]] = {
    "gradient_text": ("type", _gradient_text),
    "outline_text": ("type", _outline_text),
    "inline_emphasis": ("type", _inline_emphasis),
    "glow": ("color", _glow),
    "gradient_border": ("shape", _gradient_border),
    "glass": ("shape", _glass),
    "grain": ("color", _grain),
    "grid_lines": ("layout", _grid_lines),
    "tilt": ("layout", _tilt),
}
