"""Phrases about a type style that the rules for titles and for captions share."""

from collections.abc import Sequence

from ...advice import Advice
from ...font_words import broad_class, face_kind, face_setting, face_words
from ...lettering import LETTERING
from ...models.video import Video
from ...models.words import CAP_HEIGHT_EM, ScreenLine, TypeStyle
from ...phrasing import listed, percent, with_article
from ..entrances import ENTRANCE_STRIP, habit_numbers, habits, leaving, main_entrance
from .terms import commonest, moments, named

_CASES = {"upper": "capitals", "lower": "lower case"}
NEARLY_ALL = 0.8


def case_of(lines: Sequence[ScreenLine]) -> str | None:
    """ "capitals" or "lower case", where nearly all the lines are."""
    cases = ("upper" if line.text.isupper() else "lower" if line.text.islower() else "" for line in lines)
    case = commonest(cases, 0.7)
    # The later rows of a sentence have no capitals either, so only the top row of each screen tells.
    tops = {round(line.end_s): line for line in sorted(lines, key=lambda line: -line.box[1])}
    if case == "lower" and not commonest((line.text[0].islower() for line in tops.values()), 0.85):
        return None
    return _CASES.get(case or "")


def short_face(lines: Sequence[ScreenLine]) -> str:
    """As in " in a bold condensed sans, in capitals": only what nearly all the lines agree on, for a trait."""
    fonts = [line.font for line in lines if line.font and line.font.face_class]
    kind = commonest((line.font and broad_class(line.font) for line in lines), NEARLY_ALL)
    is_bold = commonest(((font.weight or 400) >= 600 for font in fonts), NEARLY_ALL)
    width = commonest((font.width for font in fonts), NEARLY_ALL)
    parts = [with_article(" ".join(filter(None, ("bold" * bool(is_bold), width, kind))))] if kind else []
    parts += ["capitals"] if commonest((line.text.isupper() for line in lines), NEARLY_ALL) else []
    return ",".join(f" in {part}" for part in parts)


def their_face(style: TypeStyle, lines: Sequence[ScreenLine], noun: str, advice: Advice) -> str:
    """A sentence, with a space after it, or nothing."""
    font, case = style.font, case_of(lines)
    if not font:
        return f"Their {noun} in {case}. " if case else ""
    font = font.model_copy(update={"case": next((key for key, name in _CASES.items() if name == case), None)})
    if advice.loose:
        return f"Their {noun} {' '.join(filter(None, (face_kind(font), face_setting(font))))}. "
    return f"Their {noun} {face_words(font, runners_up=advice.exact)}. "


def size_words(style: TypeStyle, video: Video, advice: Advice) -> str:
    text = f"with capitals {percent(style.height_share)} of the frame's height"
    if advice.loose:
        return text
    size_px = style.height_share * video.height / CAP_HEIGHT_EM
    return f"{text} (about {round(size_px)} px type at {video.width}×{video.height})"


def row_words(style: TypeStyle, advice: Advice) -> str | None:
    return f"with rows {style.line_spacing_em:.1f} em apart" if style.line_spacing_em and not advice.loose else None


def rule_words(lines: Sequence[ScreenLine], advice: Advice) -> str:
    """A sentence, with a space before it, where a rule goes with the lines again and again."""
    rules = [line.rule for line in lines if line.rule]
    rules = [rule for rule in rules if rule.side == commonest(each.side for each in rules)]
    if len(rules) < max(2, 0.4 * len(_first_of_each(lines))):
        return ""
    rule = sorted(rules, key=lambda rule: rule.thickness)[len(rules) // 2]
    text = f" They have {with_article(named(rule.color, advice))} rule {rule.side} them, as wide as the words"
    return (
        f"{text}, {percent(rule.thickness)} of the letters' height thick and {percent(rule.gap)} of it away: draw one."
    )


def specimen(lines: Sequence[ScreenLine], advice: Advice) -> str:
    has_sheet = any(picture.path == LETTERING for picture in advice.findings.pictures)
    return moments(_first_of_each(lines)) + (f"; see {LETTERING}" if has_sheet else "")


def _first_of_each(lines: Sequence[ScreenLine]) -> list[ScreenLine]:
    return list({round(line.start_s): line for line in reversed(lines)}.values())[::-1]


def movement_words(style: TypeStyle, lines: Sequence[ScreenLine]) -> str | None:
    """As in "rise and fade in (over 0.4 s, easing out), each row 1 s after the last, and cut off"."""
    ways = [habit.name + (f" ({numbers})" if (numbers := habit_numbers(habit)) else "") for habit in habits(lines)]
    if not ways:
        return None
    in_rows = style.row_stagger_s and not all("word by word" in way for way in ways)
    rows = f", each row {style.row_stagger_s:.1f} s after the last" if in_rows else ""
    text = listed(ways, joiner="or") + rows + (f", and {way}" if (way := leaving(lines)) else "")
    return text.replace("cut on, and cut off", "cut on and off")


def movement_evidence(lines: Sequence[ScreenLine], video: Video, advice: Advice) -> str:
    has_strip = any(picture.path == ENTRANCE_STRIP for picture in advice.findings.pictures)
    shown = has_strip and main_entrance(video) in lines
    return moments(_first_of_each(lines)) + (f"; see how in {ENTRANCE_STRIP}" if shown else "")
