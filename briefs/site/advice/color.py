"""Backgrounds, the accent, inks, gradients and the dark scheme."""

import math

from ...advice import Advice
from ...color_math import contrast, distance, readable_on
from ...color_words import Tint
from ...models.site import Site
from ...models.site_style import ColorPair, ColorUse, Gradient
from ...phrasing import listed, number, percent, sentence, with_article
from ..color_names import color_name, color_names
from ..terms import HEX_COLOR, SiteWording, colored_wash, token_name
from .palette import accents, band_words, ground_words, is_colorless, shift_words

_GROUNDS = ("background", "surface", "inverse")
_INKS = {"heading": "headings", "text": "text", "muted": "lesser text", "link": "links"}
_BOLD_SHARE = 0.12  # of the area; past this an accent is a background
_NOTICED_SHARE = 0.02  # of the characters


def advise(terms: SiteWording, advice: Advice) -> None:
    _palette(terms, advice)
    _grounds(terms, advice)
    _accent(terms, advice)
    _inks(terms, advice)
    _gradients(terms, advice)
    _dark_scheme(terms, advice)
    _weak_contrast(terms, advice)


def _named(use: ColorUse, terms: SiteWording) -> str:
    return f"`{token_name(use.role)}` ({_theirs(use.hex, terms)})"


def _theirs(hex_color: str, terms: SiteWording) -> str:
    return color_name(hex_color) + f" {hex_color}" * (terms.closeness != "inspired")


def _area(share: float) -> str:
    return percent(share) if share >= 0.001 else "under 0.1%"


def _grounds(terms: SiteWording, advice: Advice) -> None:
    scheme = terms.site.scheme
    shares = [f"{_area(use.share)} {_named(use, terms)}" for role in _GROUNDS if (use := terms.use(role))]
    shares += [f"{percent(scheme.picture_share)} pictures"] if scheme.picture_share >= 0.02 else []
    text = f"Share the page out as {listed(shares)}."
    if shades := shift_words(terms.site):
        text += f" Let the background shift subtly down the page, between {shades}."
    advice.take("color", text, "pictures/palette.png")


def _palette(terms: SiteWording, advice: Advice) -> None:
    """The first thing that anyone says of a page."""
    site, others = terms.site, band_words(terms.site)
    text = ground_words(site) + f", giving way to {others}" * bool(others)
    if names := accents(site):
        text += f", with accents in {listed(names)}"
    elif is_colorless(site):
        text += ", and no accent colour in type or buttons"
    advice.trait("color", 0.95, sentence(text))


def _accent(terms: SiteWording, advice: Advice) -> None:
    if not (primary := terms.use("primary")):
        return
    tint, uses = Tint.of(primary.hex), listed(primary.used_for[:4]) or "the main actions"
    if tint.neutral:
        lead = "Use no hue for emphasis: keep" if is_colorless(terms.site) else "Keep"
        advice.take("color", f"{lead} to {_named(primary, terms)} for {uses}.{_secondary(terms)}", primary.selector)
        return
    what = primary.hex if advice.exact else f"a colour of yours as strong as their {_theirs(primary.hex, terms)}"
    text = f"Make `primary` {what}, for {uses}: {_area(primary.share)} of the area."
    washed = [
        (wash, section.desktop.box[3])
        for section in terms.sections
        if (wash := colored_wash(section)) and terms.role_of(wash[:7], ink=False) == "primary"
    ]
    washed_share = min(1, sum(height_px for _, height_px in washed) / terms.site.pages[0].height_px)
    if washed:
        text += f" On another {percent(washed_share)}, wash pictures with {terms.color(washed[0][0])}."
    advice.take("color", text + _secondary(terms), primary.selector)
    if washed_share >= _BOLD_SHARE:
        advice.trait("color", 0.8, f"Bold colour: {tint.shade} washes over {percent(washed_share)} of the page.")


def _secondary(terms: SiteWording) -> str:
    if not (secondary := terms.use("secondary")):
        return ""
    return f" Add {_named(secondary, terms)} for {listed(secondary.used_for[:2]) or 'lesser accents'}."


def _inks(terms: SiteWording, advice: Advice) -> None:
    background, said, inks = terms.site.colors["background"], [terms.site.colors["primary"]], []
    for role in ("text", "heading", "muted", "link"):
        if (use := terms.use(role)) and (role == "text" or all(distance(use.hex, other) > 1 for other in said)):
            said.append(use.hex)
            inks.append(f"{_INKS[role]} in {_named(use, terms)} at {number(contrast(use.hex, background))}:1")
    text = f"On `background`, set {listed(inks)}."
    if border := terms.use("border"):
        text += f" Draw lines in {_named(border, terms)}."
    if body := terms.use("text"):
        advice.take("color", text, body.selector)


def _gradients(terms: SiteWording, advice: Advice) -> None:
    gradients = [gradient for gradient in terms.site.scheme.gradients if gradient.on in ("section", "button", "card")]
    hazes = [each for each in gradients if each.on == "section" and _is_haze(each)]
    if hazes and all(effect.form != "blob" for effect in terms.site.effects):
        tints = listed(color_names([each.stops[0] for each in hazes])[:3])
        advice.take("color", f"Tint the background with a faint haze. Theirs is {tints}.", hazes[0].selector)
    others = {(each.on, *color_names(each.stops)): each for each in reversed(gradients) if each not in hazes}
    for gradient in sorted(others.values(), key=gradients.index)[: 1 if advice.loose else 2]:
        where = with_article(gradient.on)
        angle = "" if gradient.angle_deg is None or advice.loose else f" at {gradient.angle_deg:.0f}°"
        colors = HEX_COLOR.findall(gradient.css)  # unlike its stops, with their alpha
        way = colors[: len(colors) // 2 + 1] if colors[0] == colors[-1] else colors
        stops = f"{terms.color(way[0])} to {terms.color(way[-1])}{' and back' * (way is not colors)}"
        fill = f"`{gradient.css}`" if advice.exact else f"a gradient{angle} from {stops}"
        names = color_names([color[:7] for color in way if color[7:] != "00"])
        theirs = f" Theirs runs from {' to '.join(names[:3])}." * (len(names) > 1 and "`" in stops and not advice.exact)
        advice.take("color", f"Fill {where} with {fill}.{theirs}", gradient.selector)


def _is_haze(gradient: Gradient) -> bool:
    """A radial gradient that is thin at its strongest, and fades away."""
    alphas = [int(color[7:] or "ff", 16) for color in HEX_COLOR.findall(gradient.css)]
    return gradient.css.startswith("radial") and alphas[-1] == 0 and max(alphas) < 128


def dark_roles(site: Site) -> dict[str, str]:
    """Gives the main colours that the dark scheme changes, by role."""
    colors = site.dark_scheme.by_role if site.dark_scheme else {}
    roles = ("background", "surface", "text", "muted", "border", "primary")
    return {role: colors[role] for role in roles if role in colors and colors[role] != site.colors.get(role)}


def _dark_scheme(terms: SiteWording, advice: Advice) -> None:
    if terms.site.dark_scheme:
        changed = [f"`{role}` {terms.shade(color)}" for role, color in dark_roles(terms.site).items()]
        text = f"Offer a dark scheme, with {listed(changed)}."
        advice.take("color", text, terms.site.pages[0].dark_picture or "the page in its dark scheme")


def _weak_contrast(terms: SiteWording, advice: Advice) -> None:
    primary = terms.site.colors["primary"]
    failing = [
        pair
        for pair in terms.site.scheme.pairs
        if not pair.passes and (pair.share >= _NOTICED_SHARE or primary in (pair.text, pair.background))
    ]
    said = [_shortfall(pair, terms) for pair in failing[:3]]
    if said and advice.wants("color"):
        advice.warnings.append(
            f"Some of their text fails WCAG AA: {listed([*dict.fromkeys(said)])}. Keep yours at 4.5:1 or more."
        )


def _shortfall(pair: ColorPair, terms: SiteWording) -> str:
    ratio = math.floor(10 * pair.contrast) / 10  # 4.48 must not read as a pass
    fix = f" (use {readable_on(pair.background, pair.text)})" if terms.exact else ""
    return f"{terms.color(pair.text, ink=True)} on {terms.color(pair.background)} is {ratio:g}:1{fix}"
