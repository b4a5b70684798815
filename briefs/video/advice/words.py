"""Titles and watermarks, style by style: their face, size, place, colours and movement, never their wording."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...advice import Advice
from ...color_words import Tint
from ...font_words import face_kind, face_words
from ...models.video import Video
from ...models.words import ScreenLine, TypeStyle
from ...phrasing import between, counted, listed, percent, seconds, sentence, with_article
from ..entrances import habits, lines_in
from ..spans import joined, total_s
from .terms import commonest, moments, named
from .typesetting import (
    movement_evidence,
    movement_words,
    row_words,
    rule_words,
    short_face,
    size_words,
    specimen,
    their_face,
)

MOST_STYLES, SMALLEST_HEADING = 4, 0.035
MOST_AGREE = 0.7
"""A trait says of a style only what holds for this share of its lines."""
_LEAST_TITLED_SHARE = 0.1  # of the time; lettering on a passing shirt or sign is up for less
_NOUNS = {"headline": "headline", "label": "label", "numeral": "figure"}
Told = tuple[TypeStyle, list[ScreenLine]]


def telling_roles(video: Video) -> list[str]:
    """Of titles and captions, those that surely recur or stay long enough to be part of the style."""
    titles = [line for line in video.words if line.role == "title" and line.has_sure_role]
    has_titles = len({round(line.start_s) for line in titles}) > 1 or _share(titles, video) >= _LEAST_TITLED_SHARE
    has_captions = video.captions and video.captions.count > 1
    has_captions = has_captions and _are_sure([line for line in video.words if line.role == "caption"])
    return ["title"] * has_titles + ["caption"] * bool(has_captions)


def _are_sure(lines: Sequence[ScreenLine]) -> bool:
    return sum(line.has_sure_role for line in lines) >= len(lines) / 2


def _share(lines: Sequence[ScreenLine], video: Video) -> float:
    return total_s(joined(((line.start_s, line.end_s) for line in lines), 0)) / video.duration_s if lines else 0


def advise(video: Video, advice: Advice) -> None:
    styles = [(style, lines_in(video, at)) for at, style in enumerate(video.type_styles, 1) if style.kind != "caption"]
    styles = [(style, lines) for style, lines in styles if _are_sure(lines) or style.blocks > 3]
    # A style that is seen once is worth telling only if it leads, stays, or is a call-out.
    told = [
        (style, lines)
        for rank, (style, lines) in enumerate(styles)
        if style.blocks > 1 or _share(lines, video) >= (0.3 if rank and style.kind != "numeral" else 0.1)
    ][:MOST_STYLES]
    nouns = [_noun(style, [earlier for earlier, _ in told[:at]]) for at, (style, _) in enumerate(told)]
    ways = [[habit.name for habit in habits(lines)] for _, lines in told]
    for at, (style, lines) in enumerate(told):
        set_style(style, lines, nouns[at], video, advice)
        if (moves := movement_words(style, lines)) and ways[at] not in ways[:at]:
            text = f"Let {listed([noun for noun, way in zip(nouns, ways, strict=True) if way == ways[at]])} {moves}."
            text += f" Show about {counted(style.words_at_a_time, 'word')} at a time, for {seconds(style.hold_s)}."
            advice.take("words", text, movement_evidence(lines, video, advice))
    if sure := [(style, lines) for style, lines in told if _are_sure(lines) and _is_writing(style, lines)]:
        _trait(sure, video, advice)
    _interface_headings(video, advice)
    if marks := [line for line in video.words if line.role == "watermark"]:
        mark = max(marks, key=lambda line: line.duration_s)
        text = (
            f"If you carry a mark of your own, keep it {_corner(mark, video)}, "
            f"{percent(mark.height_share)} of the frame's height."
        )
        advice.take("words", text, between(mark.start_s, mark.end_s))
    is_bare = not video.unread_words and all(line.role == "scene" for line in video.words) and _are_sure(video.words)
    if is_bare and video.frames and advice.measured("words", "decode"):
        text = f"Set no titles or captions in all {seconds(video.duration_s)}."
        advice.take("words", text, f"none found in {between(video.studied.start_s, video.studied.end_s)}")
        if video.medium == "filmed" and not video.words:  # a bubble or sticker can pass for the scene's own writing
            advice.trait("words", 0.42 if video.voice else 0.3, "No titles or captions are laid over the picture.")


def _noun(style: TypeStyle, earlier: list[TypeStyle]) -> str:
    """Tells a style from those of its kind that have been spoken of."""
    if style.stands:
        return "standing header" + "s" * (style.blocks > 1)
    sizes = [each.height_share for each in earlier if each.kind == style.kind and not each.stands]
    noun = _NOUNS[style.kind] + "s" * (style.blocks > 1)
    if not sizes:
        return noun
    if style.height_share < min(sizes):
        return f"{'smallest' if len(sizes) > 1 else 'smaller'} {noun}"
    return f"{'larger' if style.height_share > max(sizes) and len(sizes) == 1 else 'other'} {noun}"


def set_style(style: TypeStyle, lines: list[ScreenLine], noun: str, video: Video, advice: Advice) -> None:
    parts = [size_words(style, video, advice), _place(style), row_words(style, advice)]
    text = their_face(style, lines, f"{noun} {'are' if style.blocks > 1 else 'is'}", advice)
    text += (
        f"Set {'yours' if text else noun} {', '.join(filter(None, parts))}. Their letters are {_colors(lines, advice)}."
    )
    if marks := _emphasis(lines, advice):
        text += f" Set the key word {marks}."
    if style.stands:
        text += f" Keep it up for {seconds(style.hold_s)} while the rest changes."
    advice.take("words", text + rule_words(lines, advice), specimen(lines, advice))


def _interface_headings(video: Video, advice: Advice) -> None:
    least_px = SMALLEST_HEADING * min(video.width, video.height)
    lines = [line for line in video.words if line.role == "scene" and line.box[3] >= least_px and line.font]
    face = commonest(line.font and line.font.face for line in lines)
    lines = [line for line in lines if line.font and line.font.face == face]
    if video.medium == "screen" and len({line.text for line in lines}) > 1 and (font := lines[0].font):
        said = face_kind(font) if advice.loose else face_words(font)
        text = f"Their interface's largest text is {said}. Its letters are {_colors(lines, advice)}. Set yours alike."
        advice.take("words", text, moments(lines))


def _is_writing(style: TypeStyle, lines: list[ScreenLine]) -> bool:
    """Icons are read as digits, or as a letter or two; but their shapes match no typeface, and they make no words."""
    return bool(style.font) if style.kind == "numeral" else any(len(line.text) > 2 for line in lines)


def _trait(told: list[Told], video: Video, advice: Advice) -> None:
    blocks = Counter(style.kind for style, _ in told for _ in range(style.blocks))

    def rank(style: TypeStyle) -> tuple[bool, ...]:
        return style.kind != "headline" or blocks["headline"] < 2, style.blocks < 2, blocks[style.kind] < 2

    style, lines = min(told, key=lambda each: rank(each[0]))
    if not (recurs := blocks[style.kind] > 1) and (style.kind != "headline" or _share(lines, video) < 0.5):
        return
    # Doubtful lines of the kind count too: they found no trait, but they can contradict one.
    kin = [line for line in video.words if line.style == style.kind]
    if _share(kin, video) < _LEAST_TITLED_SHARE:
        return
    side_px = min(video.width, video.height)
    noun = commonest((_grade(line.box[3] / side_px) for line in kin), MOST_AGREE) or ""
    noun += "titles" if style.kind == "label" else _NOUNS[style.kind] + "s"  # a small headline passes for a label
    place = _shared_place(style, kin, video)
    parts = [(noun if recurs else with_article(noun.removesuffix("s"))) + short_face(kin)]
    parts += [f"mostly {place}"] if place else []
    is_marked = _scenes([line for line in lines if line.emphasis]) >= max(2, style.blocks / 2)
    text = ", ".join([*parts, *["with key words picked out"] * is_marked])
    if text == "titles":  # true of nearly any clip
        return
    share = _share([line for _, own in told for line in own], video)
    weight = 0.35 + 0.4 * share + min(0.15, style.height_share * video.height / side_px) + 0.05 * is_marked
    advice.trait("words", weight if recurs else weight / 2, sentence(text))


def _scenes(lines: Sequence[ScreenLine]) -> int:
    return len({round(line.end_s) for line in lines})


def _grade(size: float) -> str:
    return "very large " if size >= 0.15 else "large " if size >= 0.075 else ""


def _shared_place(style: TypeStyle, lines: list[ScreenLine], video: Video) -> str | None:
    """Where a style sits, if it is seen there more than once and most lines of its kind sit there too."""
    if style.align is None or style.across is None or (style.blocks < 2 and style.align != "centre"):
        return None
    share = {"left": 0, "centre": 0.5, "right": 1}[style.align]
    held = sum(abs((line.box[0] + share * line.box[2]) / video.width - style.across) < 0.03 for line in lines)
    downs = ((line.box[1] + line.box[3] / 2) / video.height for line in lines)
    row = commonest(("at the top" if down < 0.3 else "low down" if down > 0.7 else "" for down in downs), MOST_AGREE)
    return " ".join(filter(None, (_alignment(style), row))) if held >= MOST_AGREE * len(lines) else None


def _alignment(style: TypeStyle) -> str | None:
    return style.align and ("centred" if style.align == "centre" else f"flush {style.align}")


def _place(style: TypeStyle) -> str | None:
    align = _alignment(style)
    if align and style.align != "centre" and style.across is not None:
        align += f" {percent(style.across if style.align == 'left' else 1 - style.across)} in"
    down = None if style.down is None else f"{percent(style.down)} of the way down"
    return ", ".join(filter(None, (align, down))) or None


def _corner(line: ScreenLine, video: Video) -> str:
    left, top, width, height = line.box
    across, down = (left + width / 2) / video.width, (top + height / 2) / video.height
    row = "top" if down < 0.3 else "bottom" if down > 0.7 else "middle"
    return f"{row} {'left' if across < 0.42 else 'right' if across > 0.58 else 'centre'}"


def _colors(lines: list[ScreenLine], advice: Advice) -> str:
    """The one or two usual pairs of ink and ground, each as it was seen together."""
    pairs: defaultdict[tuple[str, bool], list[ScreenLine]] = defaultdict(list)
    for line in lines:
        if not any(mark.color and mark.text == line.text for mark in line.emphasis):
            ink, ground = Tint.of(line.color), Tint.of(line.background)
            pairs[ink.role if not ink.vivid else ink.hue_name, ink.lightness > ground.lightness].append(line)
    usual = sorted(pairs.values(), key=len, reverse=True)[:2] or [lines]
    kept = [own for own in usual if own is usual[0] or len(own) >= 0.2 * len(lines)]
    by_shade = {Tint.of(own[0].color).shade: own for own in reversed(kept)}
    return listed([_pair(own, advice) for own in kept if own in by_shade.values()], joiner="or")


def _pair(lines: list[ScreenLine], advice: Advice) -> str:
    dress = commonest(("outline" if each.outline else "box" if each.box_color else "" for each in lines), 0.5)
    lines = [line for line in lines if not dress or line.outline or line.box_color]
    line = sorted(lines, key=lambda line: Tint.of(line.color).lightness)[len(lines) // 2]
    ink, ground = named(line.color, advice), Tint.of(line.background).shade
    if dress and line.outline:
        return f"{ink} with {with_article(named(line.outline, advice))} outline"
    if dress and line.box_color:
        return f"{ink} in {with_article(named(line.box_color, advice))} box"
    if line.on_transparency:
        return f"{ink} on transparency"
    if line.on_plain_ground or commonest(Tint.of(each.background).shade for each in lines) == ground:
        return f"{ink} on {ground}"
    is_light = Tint.of(line.color).lightness > Tint.of(line.background).lightness
    return f"{ink} on a {'darker' if is_light else 'lighter'} background"


def _emphasis(lines: list[ScreenLine], advice: Advice) -> str | None:
    """As in "in italics or in a box", where that happens more than once."""
    marked = [line for line in lines if line.emphasis]
    if _scenes(marked) < 2:
        return None
    ways = []
    for kind, count in Counter(mark.kind for line in marked for mark in line.emphasis).most_common():
        colors = [mark.color for line in marked for mark in line.emphasis if mark.kind == kind and mark.color]
        shade = commonest(Tint.of(color).shade for color in colors)
        color = next((color for color in colors if Tint.of(color).shade == shade), None)
        name = color and named(color, advice)
        words = {"italic": "italics", "color": name or "another colour", "box": with_article(f"{name or 'filled'} box")}
        if count > 1 or not ways or len(marked) > 2:
            ways.append(f"in {words[kind]}")
    return listed(ways, joiner="or")
