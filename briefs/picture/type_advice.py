"""The advice on a picture's type: its styles, and the typefaces that they are set in."""

from collections import Counter

from ..advice import Advice
from ..color_math import contrast
from ..color_words import Tint
from ..font_words import PLAIN_TRACKING_EM, broad_class, closest_face, face_kind, face_setting
from ..lettering import LETTERING
from ..models.still import Still
from ..models.still_design import TextStyle
from ..phrasing import ALIGN_WORDS, counted, listed, number, percent, px, sentence, with_article
from .color_advice import named
from .content_advice import named as named_terms
from .places import box_place, middle_of

_ALIGN_WORDS = ALIGN_WORDS | {"staggered": "staggered"}
_NOUNS = {"headline": "headline", "title": "other large type", "text": "running text", "label": "small labels"}
_HEADLINE_SHARES = {"screenshot": 0.022, "poster": 0.035, "illustration": 0.035}  # of the width
_HUGE_SHARE, _LARGE_SHARE, _SMALL_SHARE = 0.1, 0.042, 0.016
_TIGHT_LEADING, _FULL_SHARE = 1.02, 0.88
_MOST_BLOCKS = 3  # a style that recurs more often heads cards or rows
_SOME, _ENOUGH_LETTERS = 0.12, 40


def headline_of(still: Still) -> TextStyle | None:
    """The most prominent style, where it is large and set once or twice."""
    first = still.text_styles[0] if still.text_styles and still.genre in _HEADLINE_SHARES else None
    is_one = (
        first
        and not first.is_numeric
        and first.blocks <= _MOST_BLOCKS
        and first.size_px >= _HEADLINE_SHARES[still.genre] * still.width
    )
    return first if is_one else None


def advise(still: Still, advice: Advice) -> None:
    headline = headline_of(still)
    styles = still.text_styles[:1] if still.genre == "photograph" else still.text_styles[: 3 if advice.loose else 5]
    has_sheet = any(picture.path == LETTERING for picture in advice.findings.pictures)
    # A lesser style says little without its typeface, and no more where a larger one has the same role and class.
    kinds = {
        (_noun(style, still), style.font and style.font.face_class): style
        for style in reversed(styles)
        if style is styles[0] or (style.font and style.font.face_class)
    }
    for style in (style for style in styles if any(style is kept for kept in kinds.values())):
        evidence = f"at {style.box[0]},{style.box[1]}" + f"; see {LETTERING}" * has_sheet
        advice.take("type", _instruction(style, still, advice), evidence)
    if still.genre == "photograph":
        return
    if manners := named_terms(still, "letters"):
        advice.take("type", f"Make the largest letters {listed(manners[:2])}.", "as the picture model sees it")
    if headline:
        advice.trait("type", 0.82, _trait(headline, still))
        body = next((style for style in still.text_styles if style.role == "text"), None)
        if body and (times := headline.size_px / body.size_px) >= 2:
            advice.take("type", f"Make the headline {number(times)} times the size of the text.", "their font sizes")
    _classes(still, advice)


def _noun(style: TextStyle, still: Still) -> str:
    if still.genre == "photograph":
        return "any writing"
    if style.is_numeric and style.role in ("headline", "title") and style.blocks > 1:
        return "key figures as big numerals"
    if style.role == "headline" and style is not headline_of(still):
        return "the most prominent text"
    is_small = style.size_px < _SMALL_SHARE * still.width
    if style.role == "title" and style.size_px < _LARGE_SHARE / 2 * still.width:
        return "subheadings"
    if style.role == "label" and style.size_px > 2 * _SMALL_SHARE * still.width:
        return "the short secondary lines"
    return f"the {'small ' * (is_small and style.role == 'text')}{_NOUNS[style.role]}"


def _instruction(style: TextStyle, still: Still, advice: Advice) -> str:
    font, share = style.font, style.size_px / still.width
    face = f"in {face_kind(font)}" if font and font.face_class else ""
    setting = font and face_setting(font.model_copy(update={"case": None} if font.case in ("upper", "title") else {}))
    tracking_em = (font and font.tracking_em) or 0
    is_spaced = style.is_spaced or tracking_em >= 4 * PLAIN_TRACKING_EM
    leading = style.line_height_px and style.line_height_px / style.size_px
    is_large = style.role in ("headline", "title")
    is_tight = is_large and (tracking_em <= -PLAIN_TRACKING_EM or (leading or 9) < _TIGHT_LEADING)
    is_exact = not advice.loose and (still.genre == "screenshot" or advice.exact)
    size = (
        px(style.size_px / (still.layout.scale if still.layout else 1))
        if is_exact
        else f"{percent(share)} of the width"
    )
    scale = "huge, " if share >= _HUGE_SHARE else "large, " if share >= _LARGE_SHARE else ""
    parts = [
        face,
        "in capitals" * style.uppercase,
        "widely spaced" if is_spaced else "tightly set" * is_tight,
        None if advice.loose else setting,
        {"level": "", "slanted": "on a slant", "vertical": "turned upright"}[style.direction],
        f"{scale * is_large}at about {size}",
        f"with a line height of {number(leading)}" if leading and not advice.loose else "",
    ]
    text = f"Set {_noun(style, still)} {', '.join(filter(None, parts))}."
    place = box_place(style.box, still)
    align = None if style.align == "center" and place.startswith("centred") else _ALIGN_WORDS.get(style.align or "")
    span = "across the full width" * (is_large and style.box[2] >= _FULL_SHARE * still.width)
    shape = ", ".join(filter(None, (counted(style.lines, "line"), align, place, span)))
    if style.blocks > _MOST_BLOCKS:
        text += f" Theirs is {named(style.color, advice)}, and recurs in {style.blocks} places"
    else:
        text += f" Theirs is {named(style.color, advice)}: {shape}"
        text += f", with {listed(marks)}" if (marks := _marks(style, advice)) else ""
    closest = font and closest_face(font, runners_up=advice.exact)
    return f"{text}; {closest}." if closest else f"{text}."


def _marks(style: TextStyle, advice: Advice) -> list[str]:
    marks = ["underlined words"] * style.underlined + ["bold words among lighter ones"] * style.mixes_weights
    for mark in style.emphasis:
        words = "one word" if len(style.emphasis) == 1 == len(mark.text.split()) else "some words"
        if mark.kind == "italic":
            marks.append(f"{words} in italics")
        elif mark.color and Tint.of(mark.color).shade != Tint.of(style.color).shade:
            marks.append(f"{words} {'in' if mark.kind == 'color' else 'on a box of'} {named(mark.color, advice)}")
    return [*dict.fromkeys(marks + ([f"an outline of {named(style.outline, advice)}"] if style.outline else []))]


def _trait(headline: TextStyle, still: Still) -> str:
    """Only what a small error leaves standing: the broad class, and a weight that is plainly bold."""
    font = headline.font
    face = " ".join(filter(None, ("bold" * ((font.weight or 400) >= 700), broad_class(font)))) if font else ""
    is_plain = not (headline.emphasis or headline.outline) and contrast(headline.color, headline.background) >= 3
    ink = Tint.of(headline.color).shade * is_plain
    is_large = headline.size_px >= 1.3 * _LARGE_SHARE * still.width
    text = with_article(" ".join(filter(None, ("large" * is_large, face, "headline"))))
    text += f" in {ink}" * bool(ink)
    text += (" capitals" if ink else " in capitals") * headline.uppercase
    # A lone line lies near the middle by chance more often than several that share an axis do.
    is_on_axis = abs(middle_of(headline.box, still)[0] - 0.5) < (0.06 if headline.align else 0.02)
    align = headline.align or "center"
    return sentence(f"{text}, {ALIGN_WORDS[align]}" if align in ("left", "right", "center" * is_on_axis) else text)


def _classes(still: Still, advice: Advice) -> None:
    letters: Counter[str] = Counter()
    for word in still.words:
        if word.font and (kind := broad_class(word.font)):
            letters[kind] += len(word.text)
    if letters.total() < _ENOUGH_LETTERS:
        return
    classes = [kind for kind, count in letters.most_common() if count >= _SOME * letters.total()]
    evidence = f"{percent(letters[classes[0]] / letters.total())} of the letters are {classes[0]}"
    if len(classes) > 1:
        advice.take("type", f"Pair {classes[0]} with {classes[1]} type.", evidence)
    else:
        advice.take("type", f"Keep nearly all the type {classes[0]}.", evidence)
        advice.trait("type", 0.8 if classes[0] != "sans" else 0.3, f"Mostly {classes[0]} type.")
