"""The advice on how a design is arranged: its artwork, empty space, navigation, rules and cards."""

from ..advice import Advice
from ..color_words import Tint
from ..look_words import CARD_DEVICES, card_words
from ..models.still import Still
from ..models.still_design import Arrangement, Artwork, Disc
from ..phrasing import counted, listed, percent, sentence
from .content_advice import artwork_words
from .layout_advice import MEASURED
from .places import box_place, is_centred, middle_of
from .type_advice import headline_of

_HALVES = {"top": "upper", "bottom": "lower", "left": "left", "right": "right"}
_TELLING_SHARE, _LARGE_SHARE, _FILLING_SHARE, _WHOLE_SHARE = 0.08, 0.16, 0.45, 0.8
_BARE_TOP_SHARE = 0.2
_AIRY_SHARE, _FEW_LINES, _DENSE_LINES = 0.5, 30, 45
_RULED_WIDTHS, _MOST_RULES = 3, 6
_APART = 0.25  # of the width or height, between the middles of two things


def advise(still: Still, arrangement: Arrangement, advice: Advice) -> None:
    is_page, artwork = still.genre == "screenshot", arrangement.artwork
    if artwork and artwork.share >= _TELLING_SHARE:
        _artwork(still, artwork, arrangement.height_px, advice)
    elif not (is_page or still.ground or still.transparent_share) and still.palette and still.genre == "poster":
        advice.take("layout", "Let the artwork and lettering fill most of the sheet.", MEASURED)
    bands = still.layout.bands if still.layout and is_page and not still.ground else []
    if any(band.pictured and band.box[1] < arrangement.height_px / 2 < band.box[3] for band in bands):
        advice.take("layout", "Lay the first screen over a picture or gradient that runs from edge to edge.", MEASURED)
    if half := _HALVES.get(arrangement.emptiest or ""):
        advice.take("layout", f"Leave the {half} half nearly empty.", MEASURED)
        advice.trait("layout", 0.55, f"The {half} half is mostly bare background.")
    elif arrangement.bare_top_share >= _BARE_TOP_SHARE:
        advice.take("layout", f"Leave the top {percent(arrangement.bare_top_share)} of it empty.", MEASURED)
    _discs(still, arrangement.discs, advice)
    lines = sum(word.box[1] < arrangement.height_px for word in still.words)
    if is_page and lines >= _DENSE_LINES:
        advice.take("spacing", f"Pack it densely with small text: {lines} lines on one screen.", MEASURED)
        advice.trait("spacing", 0.4, "Many lines of small text.")
    elif still.ground and still.ground.open_share >= _AIRY_SHARE and lines < _FEW_LINES:
        text = f"Keep it airy, with much empty space: {percent(still.ground.open_share)} is bare background."
        advice.take("spacing", text, MEASURED)
        if not half:
            advice.trait("spacing", 0.3, "Much of it is bare background.")
    _text_places(still, advice)
    if arrangement.sidebar == "left":
        advice.take("layout", "Put a sidebar down the left, beside the main pane.", MEASURED)
        advice.trait("layout", 0.6, "A narrow column down the left, beside the main pane.")
    elif arrangement.sidebar:
        advice.take("layout", "Put a narrow column down the right, beside the main pane.", MEASURED)
    if arrangement.has_navigation:
        advice.take("layout", "Run a slim navigation bar of small links along the top.", MEASURED)
    if arrangement.has_keyline:
        advice.take("shape", "Draw a thin keyline as a frame, just inside the edges.", MEASURED)
        advice.trait("shape", 0.6, "A thin frame just inside the edges.")
    elif 0 < len(rules := arrangement.rules) <= _MOST_RULES and (is_page or still.subject in ("type", "graphic")):
        downs = listed([percent(share) for share in rules])
        bands = ", which divide it into bands" * (len(rules) > 2)
        advice.take("shape", f"Run {counted(len(rules), 'thin rule')} across it, at {downs} down{bands}.", MEASURED)
    elif arrangement.ruled_widths >= _RULED_WIDTHS and still.ground:
        advice.take("shape", "Divide and outline things with hairline rules and borders.", MEASURED)
    for text in (card_words(arrangement.cards, None), *(CARD_DEVICES.get(each) for each in arrangement.cards)):
        if text:
            advice.take("shape", text, MEASURED)


def _discs(still: Still, discs: list[Disc], advice: Advice) -> None:
    if not (discs := [disc for disc in discs if not (disc.hex and still.genre == "screenshot")]):  # a round button
        return
    first = discs[0]
    alike = [disc for disc in discs if disc.box[2] > 0.8 * first.box[2] and bool(disc.hex) == bool(first.hex)]
    colors = listed([*dict.fromkeys(Tint.of(disc.hex).shade for disc in alike if disc.hex)])
    what = f"{counted(len(alike), 'flat disc')} in {colors}" if colors else counted(len(alike), "round picture")
    where = f", {box_place(first.box, still)}" * (len(alike) == 1)
    size = f"{percent(first.box[2] / still.width)} of the width across"
    advice.take("shape", f"Use circles: theirs has {what}, {size}{where}.", MEASURED)
    if colors:
        advice.trait("shape", 0.7, sentence(what + where))


def _text_places(still: Still, advice: Advice) -> None:
    headline = headline_of(still)
    body = next((style for style in still.text_styles if style.role == "text" and style.lines > 1), None)
    if not (headline and body):
        return
    (x, y), (body_x, body_y) = middle_of(headline.box, still), middle_of(body.box, still)
    if abs(x - body_x) > _APART and abs(y - body_y) < _APART / 2:
        sides = ("left", "right") if x < body_x else ("right", "left")
        text = f"Set the words in two columns: the headline on the {sides[0]}, a paragraph on the {sides[1]}."
        advice.take("layout", text, MEASURED)
    elif is_centred(headline.box, still) and is_centred(body.box, still) and body.align == "center":
        advice.take("layout", "Stack the headline and the text on the centre line.", MEASURED)


def _artwork(still: Still, artwork: Artwork, height_px: int, advice: Advice) -> None:
    wide, high = artwork.box[2] / still.width, min(1, artwork.box[3] / height_px)
    noun = "panel" if artwork.is_panel else "picture"
    if min(wide, high) > _WHOLE_SHARE:
        if artwork.share > _FILLING_SHARE:
            advice.take("layout", f"Let the artwork fill the frame: it covers {percent(artwork.share)}.", MEASURED)
        return
    is_colourless = artwork.is_grey and still.genre == "poster" and still.subject != "type"
    color = "black and white" if is_colourless and artwork_words(still) else f"mostly {Tint.of(artwork.color).shade}"
    text = f"Place the main {noun} {box_place(artwork.box, still)}, {percent(wide)} wide and {percent(high)} high"
    if artwork.bleeds:
        text += f", running off the {listed(artwork.bleeds)} edge{'s' * (len(artwork.bleeds) > 1)}"
    advice.take("layout", f"{text}. Theirs is {color}.", MEASURED)
    if artwork.is_panel and artwork.share > _LARGE_SHARE:
        advice.trait("layout", 0.45, f"A large rectangular panel or picture {box_place(artwork.box, still)}.")
    if not (headline := headline_of(still)):
        return
    (x, y), (art_x, art_y) = middle_of(headline.box, still), middle_of(artwork.box, still)
    if abs(x - art_x) > _APART + 0.05:
        sides = ("left", "right") if x < art_x else ("right", "left")
        advice.take(
            "layout", f"Split it in two: the headline on the {sides[0]}, the {noun} on the {sides[1]}.", MEASURED
        )
    elif abs(y - art_y) > _APART:
        axis = ", both centred on one axis" * (is_centred(headline.box, still) and is_centred(artwork.box, still))
        advice.take("layout", f"Set the headline {'above' if y < art_y else 'below'} the {noun}{axis}.", MEASURED)
