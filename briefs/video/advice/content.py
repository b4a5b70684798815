"""What is in the shots, how it is framed, and the set-ups that return."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median
from typing import TypeVar

from ...advice import Advice
from ...models.content import FrameLayout, LayoutKind, Medium, Place, ShotSize, Subject
from ...models.terms import TermGroup
from ...models.video import Shot, Video
from ...phrasing import counted, listed, percent, sentence, with_article
from ...terms import worded
from ..shown import MEDIA, SIZES, SUBJECTS, footage, is_designed, layout_words, shot_noun
from ..spans import total_s
from .imagery import named_shares, prevailing
from .terms import commonest, for_share, seen_in, stretches

Key = TypeVar("Key", Medium, Subject, ShotSize, Place, LayoutKind, int)

_MOST_SHARE = 0.6
_SOME_SHARE = 0.15
_TOLD_SHARE = 0.6  # of a subject's time, for its action, setting or kind to stand for all of it
_SURE_LAYOUT = 0.6
_MUCH_SPACE = 0.8
_MOST_SHOTS_OF_ONE = 9
_LEAST_LINE_S = 2.0  # a shot that someone speaks in is seldom shorter
_TERM_GROUPS: dict[Subject, TermGroup] = {
    "animal": "thing",
    "object": "thing",
    "place": "setting",
    "interface": "interface",
}
# How far each layout sets a clip apart: a split frame is rare, and a centred subject is not.
_TELLING: dict[LayoutKind, float] = {"split": 0.9, "inset": 0.85, "blurred_fill": 0.85, "window": 0.8, "grid": 0.6}
_SURELY_LAID_OUT, _NEARLY_ALL = 0.8, 0.8
_CERTAIN_TERM, _RECURRING_SHARE = 0.975, 0.25


def _by_time(shots: Sequence[Shot], key: Callable[[Shot], Key | None]) -> list[tuple[Key, list[Shot], float]]:
    """Each value with its shots and its share of their time, longest first."""
    groups: dict[Key, list[Shot]] = defaultdict(list)
    for shot in shots:
        if (value := key(shot)) is not None:
            groups[value].append(shot)
    shares = [(value, own, total_s(own) / total_s(shots)) for value, own in groups.items()]
    return sorted((each for each in shares if each[2] >= _SOME_SHARE), key=lambda each: -each[2])


def advise(video: Video, advice: Advice) -> None:
    shots = [shot for shot in video.shots if not shot.is_blank]
    if not (video.medium and shots):
        return
    if len(media := _by_time(shots, lambda shot: shot.medium)) > 1:
        mix = listed([f"{percent(share)} {MEDIA[medium]}" for medium, _, share in media])
        advice.take(
            "content", f"Mix two kinds of picture: about {mix}.", f"{MEDIA[media[1][0]]}: {stretches(media[1][1])}"
        )
    subject = _subjects(video, shots, advice)
    layout, weight = _layouts(video, shots, advice)
    setups = _setups(video, footage(video), advice)
    _presenter(video, shots, advice)
    style = prevailing(video, "style", _TOLD_SHARE) if video.medium == "animation" else ""
    if text := ", ".join(filter(None, [subject, layout])) if subject else "":
        is_telling = layout or any(shot.subject not in ("type", None) for shot in shots)  # words have their own trait
        is_telling = is_telling and (layout or video.medium != "screen" or "interface" not in subject)
        text = f"{style}: {text}" if style else text
        advice.trait("content", max(weight, 0.72) if is_telling else 0.3, sentence(text + setups))
    elif style:
        advice.trait("content", 0.72, f"Made as {style}.")
    elif layout and weight > 0.5:
        advice.trait("content", weight, f"The picture is set {layout}{setups}.")


def _subject(shot: Shot) -> Subject | None:
    """Type on footage is a title over something that was not made out."""
    return None if shot.subject == "type" and not shot.is_designed else shot.subject


def _subjects(video: Video, shots: list[Shot], advice: Advice) -> str:
    """Advises on them, and returns them in a few words."""
    found = [each for each in _by_time(shots, _subject) if len(each[1]) > 1 or each[2] > 0.25][:3]
    cards = [shot for shot in shots for part in video.story if (part.role, part.start_s) == ("end_card", shot.start_s)]
    told: list[tuple[Subject, list[Shot], float, str]] = []
    for subject, own, share in found:
        least, framing = _TOLD_SHARE * max(share, _MOST_SHARE), ""
        if subject == "person":
            name, framing = _people(video, own, least), _framing(own)
        elif subject == "interface" and video.medium != "graphics":
            name = _kinds(video, subject, least) or with_article(f"{_lightness(own)}interface")
        else:
            name = _kinds(video, subject, least) or SUBJECTS[subject][len(own) > 1]
        if own != cards or len(found) == 1:
            told.append((subject, own, share, name))
        count = f" ({counted(len(own), shot_noun(video))})" if len(shots) > 1 and not advice.loose else ""
        advice.take("content", f"Show {name}{framing} {for_share(share)}{count}.", seen_in(own))
    if sum(share for _, _, share, _ in told) < _MOST_SHARE:
        return ""
    if len(told) > 1:
        return f"scenes of {listed([name for *_, name in told])}"
    [(subject, own, share, name)] = told
    if subject == "person":
        return "chiefly " * (share <= 0.85) + name + _sure_details(video, own, name)
    if name == SUBJECTS["object"][1] and (thing := prevailing(video, "thing", _RECURRING_SHARE)):
        name += f", such as {thing}"
    return f"chiefly {'shots of ' * (len(shots) > 1 and subject in ('object', 'animal'))}{name}"


def _kinds(video: Video, subject: Subject, least_share: float) -> str:
    """Names what the subject is, where one term holds for most of its time."""
    group = _TERM_GROUPS.get(subject)
    name = (
        next((name for name, share in named_shares(video, group).items() if share >= least_share), "") if group else ""
    )
    return f"scenes {name}" if name and subject == "place" else name


def _lightness(shots: list[Shot]) -> str:
    tones = {
        "dark " if shot.look.brightness < 0.3 else "light " if shot.look.brightness > 0.7 else ""
        for shot in shots
        if shot.look
    }
    return tones.pop() if len(tones) == 1 else ""


def _people(video: Video, shots: list[Shot], least_share: float) -> str:
    counts = _by_time(shots, lambda shot: shot.people)
    is_alone = bool(counts) and counts[0][0] == 1 and counts[0][2] >= _MOST_SHARE and len(counts) == 1
    one, several = ("a character", "characters") if video.medium == "animation" else ("a person", "people")
    is_talking = is_alone and video.medium == "filmed" and _talks(video, shots)
    action = prevailing(video, "action", least_share) or ("talking" if is_talking else "")
    # People are not told apart, and a montage of lone figures is seldom of one.
    is_one = is_alone and (counts[0][2] > 0.85 or action == "talking") and len(shots) <= _MOST_SHOTS_OF_ONE
    who = one if is_one or (is_alone and _keeps_one_setup(shots)) else several
    return " ".join(filter(None, [who, action, prevailing(video, "setting", least_share)]))


def _sure_details(video: Video, shots: list[Shot], said: str) -> str:
    """Neighbouring shot sizes are confused, and so is a term that few stills bear out."""
    parts = [f"with {thing}"] if (thing := prevailing(video, "thing", _TOLD_SHARE)) else []
    recurring = [
        worded(term)
        for term in video.shows
        if term.group in ("action", "setting")
        and term.confidence >= _CERTAIN_TERM
        and term.share >= _RECURRING_SHARE
        and term.shots > 1
    ]
    parts += [f"often {name}" for name in recurring if name not in said][:1]
    if total_s(shot for shot in shots if shot.size in ("close", "medium")) >= _NEARLY_ALL * total_s(shots):
        parts.append("in close or medium shots")
    if total_s(shot for shot in shots if shot.place == "centre") >= _NEARLY_ALL * total_s(shots):
        parts.append("near the centre")
    return "".join(f", {part}" for part in parts)


def _keeps_one_setup(shots: list[Shot]) -> bool:
    return any(share > 0.7 for *_, share in _by_time(shots, lambda shot: shot.setup))


def _talks(video: Video, shots: list[Shot]) -> bool:
    """A voice over a montage is not the voice of those in it."""
    is_voiced = bool(video.voice and video.voice.share >= _MOST_SHARE)
    return is_voiced and (len(shots) == 1 or _keeps_one_setup(shots))


def _framing(shots: list[Shot]) -> str:
    sizes = [SIZES[size] for size, *_ in _by_time(shots, lambda shot: shot.size)]
    sized = with_article(sizes[0]) if len(sizes) == len(shots) == 1 else listed([f"{size}s" for size in sizes])
    place = next((place for place, _, share in _by_time(shots, lambda shot: shot.place) if share >= _MOST_SHARE), None)
    parts = [sized and f"in {sized}", place and ("centred" if place == "centre" else f"on the {place}")]
    return "".join(f", {part}" for part in parts if part) + "," * any(parts)


def _presenter(video: Video, shots: list[Shot], advice: Advice) -> None:
    """Advises on a talking head, or on doing without one."""
    heads = [shot for shot in shots if any(term.term == "talks_to_lens" for term in shot.shows)]
    alone = [shot for shot in shots if shot.subject == "person" and shot.people == 1]
    is_captioned = bool(video.captions) and total_s(alone) > _MOST_SHARE * total_s(shots)
    is_voiced = bool(video.voice and video.voice.share >= _MOST_SHARE) and total_s(alone) > 0.3 * total_s(shots)
    if total_s(heads) >= _SOME_SHARE * total_s(shots):
        advice.take("content", "Shoot it as a talking head, who speaks to the lens or just past it.", seen_in(heads))
    elif video.medium == "filmed" and (is_voiced or is_captioned) and total_s(alone) > _LEAST_LINE_S * len(alone):
        text = "Let one person on screen carry it, as a presenter does, while the words run."
        advice.take("content", text, seen_in(alone))
    has_people = any(shot.subject in ("person", "crowd") or not shot.is_designed for shot in shots)
    has_inset = (video.screen and video.screen.inset) or any(term.term == "webcam_inset" for term in video.shows)
    if video.medium == "screen" and not (has_people or has_inset):
        advice.take("content", "Walk through the product on its own screen; no presenter was seen.", seen_in(shots))


def _layouts(video: Video, shots: list[Shot], advice: Advice) -> tuple[str, float]:
    """Advises on them, and returns the most telling in a few words, with its weight as a trait."""
    found = _by_time(
        shots, lambda shot: shot.layout.kind if shot.layout and shot.layout.confidence >= _SURE_LAYOUT else None
    )
    told: list[tuple[float, str]] = []
    is_zoomed = bool(video.screen and video.screen.view_moves)
    for kind, own, share in found[:3]:
        is_copy_alone = kind in ("stacked", "side_by_side") and commonest(shot.subject for shot in own) == "type"
        if is_copy_alone or (kind == "centred" and _is_flush_left(video)):
            continue
        layouts = [shot.layout for shot in own if shot.layout]
        if (len(own) == 1 and share < 0.4) or (kind == "full" and (is_zoomed or not is_designed(video))):
            continue
        words = layout_words(layouts[0].model_copy(update={"side": commonest(each.side for each in layouts)}))
        areas = sorted(each.share for each in layouts if each.share)
        is_one_size = areas and areas[-1] < 2 * areas[0] and kind not in ("full", "split")
        size = f", its main block on about {percent(median(areas))} of the frame" if is_one_size else ""
        if kind == "side_by_side" and {"left", "right"} <= {each.side for each in layouts}:
            size += ", and swap the sides between scenes"
        advice.take("content", f"Lay the picture out {words} {for_share(share)}{size}.", seen_in(own))
        sure_s = total_s(shot for shot in own if shot.layout and shot.layout.confidence >= _SURELY_LAID_OUT)
        if kind in _TELLING and sure_s >= 0.4 * total_s(shots):
            told.append(
                (_TELLING[kind], "often " * (share < 0.85) + layout_words(FrameLayout(kind=kind, confidence=1)))
            )
    roles = video.color_roles
    if video.medium == "graphics" and roles and roles.open_share >= _MUCH_SPACE:
        text = f"Leave about {percent(roles.open_share)} of the frame as empty background."
        advice.take("content", text, seen_in(shots))
        weight, words = max(told, default=(0.5, ""))
        return f"{words}{',' * (' ' in words)} in a lot of empty space".strip(), weight
    weight, words = max(told, default=(0, ""))
    return words, weight


def _setups(video: Video, shots: list[Shot], advice: Advice) -> str:
    """Advises on them, and returns a clause."""
    found = [(own, share) for _, own, share in _by_time(shots, lambda shot: shot.setup) if len(own) > 1]
    if not found:
        return ""
    if found[0][1] > 0.85:
        advice.take(
            "content", f"Shoot the {len(found[0][0])} takes from one angle, in one set-up.", seen_in(found[0][0])
        )
        return ", mostly from one angle"
    pair = {own[0].setup for own, _ in found[:2]}
    turns = sum({before.setup, after.setup} == pair for before, after in pairwise(shots))
    if len(pair) == 2 and found[0][1] + found[1][1] > 0.7 and turns >= 3:
        evidence = f"{seen_in(found[0][0])}, against {seen_in(found[1][0])}"
        advice.take("content", f"Alternate between two set-ups, {turns} times.", evidence)
        return ", cut back and forth between set-ups"
    own, share = found[0]
    if len(own) >= 3:
        advice.take(
            "content", f"Keep coming back to one set-up: {len(own)} shots, {percent(share)} of the time.", seen_in(own)
        )
    return ""


def _is_flush_left(video: Video) -> bool:
    """Wide lines that start at one margin look centred as a block."""
    titles = [line.box for line in video.words if line.role == "title"]
    off_centre = [left for left, _, width, _ in titles if left + width / 2 < 0.46 * video.width]
    return len(off_centre) >= max(3, len(titles) / 2) and video.medium == "graphics"
