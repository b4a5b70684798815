"""Captions, as someone would set them up in an editor."""

from ...advice import Advice
from ...color_words import Tint
from ...models.video import Video
from ...models.words import Captions, ScreenLine
from ...phrasing import counted, listed, percent, seconds, sentence, with_article
from ..entrances import lines_in
from .terms import commonest, named
from .typesetting import (
    NEARLY_ALL,
    movement_evidence,
    movement_words,
    row_words,
    rule_words,
    short_face,
    size_words,
    specimen,
    their_face,
)
from .words import set_style, telling_roles


def advise(video: Video, advice: Advice) -> None:
    captions = video.captions
    numbered = [(number, style) for number, style in enumerate(video.type_styles, 1) if style.kind == "caption"]
    if not (captions and numbered) or captions.count < 2:
        return
    (number, style), *others = sorted(numbered, key=lambda pair: (-pair[1].blocks, lines_in(video, pair[0])[0].start_s))
    lines = lines_in(video, number)
    words = counted(captions.words_at_a_time, "word")
    across = "centred" if abs(captions.across - 0.5) < 0.04 else f"{percent(captions.across)} of the way across"
    place = f"{across}, {percent(captions.down)} of the way down"
    look = f"Set yours {', '.join(filter(None, (size_words(style, video, advice), place, row_words(style, advice))))}."
    look += f" Their letters are {_colors(captions, advice)}."
    advice.take(
        "words",
        their_face(style, lines, f"{'main ' * bool(others)}captions are", advice) + look + rule_words(lines, advice),
        specimen(lines, advice),
    )
    for own_number, own in others[:1]:
        set_style(own, lines_in(video, own_number), "other captions", video, advice)

    rows = "one row" if captions.rows == 1 else f"up to {captions.rows} rows"
    timing = "Caption the speech" if captions.follows_speech else "Run captions"
    timing += f" about {words} at a time, on {rows}, {seconds(captions.hold_s)} each."
    timing += f" Let them {moves}." if (moves := movement_words(style, lines)) else ""
    advice.take("words", timing, movement_evidence(lines, video, advice))

    if "caption" not in telling_roles(video):
        return
    trait = _trait(captions, [line for line in video.words if line.role == "caption"], video)
    is_styled = bool(captions.highlight or captions.box) or captions.words_at_a_time <= 4
    advice.trait("words", (0.9 if is_styled else 0.7) if captions.count > 2 else 0.45, sentence(trait))


def _trait(captions: Captions, lines: list[ScreenLine], video: Video) -> str:
    """Says only what holds of nearly all captions, whatever their styles."""
    downs = [(line.box[1] + line.box[3] / 2) / video.height for line in lines]
    places = {"at the bottom": (0.78, 1), "near the middle": (0.38, 0.62), "in the lower half": (0.5, 1)}
    place = next(
        (name for name, (top, low) in places.items() if commonest((top <= at <= low for at in downs), NEARLY_ALL)), ""
    )
    is_white = commonest((Tint.of(line.color).lightness > 0.85 for line in lines), NEARLY_ALL)
    parts = [
        f"{'white ' if is_white else ''}captions{short_face(lines)}",
        place,
        "a few words at a time" if captions.words_at_a_time <= 4 else "",
        "with the spoken word marked" if captions.highlight_moves and captions.follows_speech else "",
    ]
    return ", ".join(filter(None, parts))


def _colors(captions: Captions, advice: Advice) -> str:
    def name(color: str) -> str:
        return named(color, advice)

    parts = [f"with {with_article(name(captions.outline))} outline"] if captions.outline else []
    parts += [f"in {with_article(name(captions.box))} box"] if captions.box else []
    parts += ["with a soft shadow"] if captions.shadow else []
    text = " ".join(filter(None, (name(captions.color), listed(parts) if parts else "")))
    if not captions.highlight:
        return text
    which = "the spoken word" if captions.follows_speech else "each word in turn"
    how = f"in {with_article(name(captions.highlight))} box" if captions.highlight_kind == "box" else None
    return (
        f"{text}, and {which if captions.highlight_moves else 'a key word'} {how or f'in {name(captions.highlight)}'}"
    )
