"""The advice on a picture's light, tone and texture."""

from ..advice import Advice
from ..look_words import GLOW, LIGHT, lean_of, tone_words
from ..models.color import Look
from ..models.still import Still
from ..phrasing import listed, sentence
from .color_advice import CUT_OUT_SHARE, is_grey
from .content_advice import named as named_terms

_LOW_KEY, _HIGH_KEY, _SOFT, _MUTED = 0.28, 0.74, 0.5, 0.11
_PLAIN_TO_SEE = ("grain", "lifted_blacks", "crushed_blacks")  # a bare wall passes for shallow focus


def advise(still: Still, advice: Advice) -> None:
    has_light = still.genre == "photograph" or (still.genre != "screenshot" and still.transparent_share < CUT_OUT_SHARE)
    is_flat = still.genre != "photograph" and (still.subject == "type" or still.medium == "graphics")
    if still.look and has_light and not is_flat and len(still.palette) > 1:
        _tone(still, still.look, advice)
    for light in named_terms(still, "light", least=0.55)[:1]:
        advice.take("tone", f"Shoot it {light}.", "as the picture model sees it")
    for quality in still.lighting:
        how = LIGHT[quality][1].rstrip(",") if quality in LIGHT else GLOW
        advice.take("tone", f"{how}.", still.preview)
    if still.genre == "photograph" and (plain := [LIGHT[each][0] for each in still.lighting if each in _PLAIN_TO_SEE]):
        advice.trait("tone", 0.85, sentence(listed(plain)))
    if still.tints and not is_grey(still):
        ends = {"shadows": still.tints.shadows, "highlights": still.tints.highlights}
        ends = {end: color for end, color in ends.items() if color}
        tints = [f"the {end} {lean_of(color)}" + f" ({color})" * advice.exact for end, color in ends.items()]
        is_split = len(ends) == 2 and sum(lean_of(color) == "warm" for color in ends.values()) == 1
        split = ", a split tone" * is_split
        advice.take("tone", f"Their grade leans {listed(tints)}{split}. Tint yours as strongly.", still.preview)


def _tone(still: Still, look: Look, advice: Advice) -> None:
    tone = tone_words(look)
    tone = [word for word in tone if word != "low in colour"]
    is_soft = look.contrast < _SOFT and look.brightness > _LOW_KEY
    is_muted = look.saturation < _MUTED and not is_grey(still) and sum(one.share for one in still.accents) < 0.05
    marks = {
        "low-key light and deep shadows": look.brightness < _LOW_KEY,
        "high-key light": look.brightness > _HIGH_KEY,
        "soft, low contrast": is_soft,
        "pastel colour" if look.brightness > _HIGH_KEY else "muted colour": is_muted,
    }
    manner = listed(tone) or "natural in tone"
    manner += f", with {listed(own)}" if (own := [name for name, has in marks.items() if has]) else ""
    figures = f", at a mean lightness of {round(100 * look.brightness)} out of 100" * (not advice.loose)
    advice.take("tone", f"Keep the picture {manner}{figures}.", still.preview)
    # A small subject on a plain ground leaves the tone to that ground, so contrast and colour are left to the take.
    plain = [word for word in tone if word in ("dark", "bright", "saturated")]
    if "bright" in plain and look.brightness < _HIGH_KEY:
        plain.remove("bright")
    if plain:
        advice.trait("tone", 0.75 if still.genre == "photograph" else 0.5, f"The picture is mostly {listed(plain)}.")
