"""What is in the shots, how it is framed, and the set-ups that return."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median
from typing import TypeVar

from ...advice import Advice
from ...models.content import LayoutKind, Medium, ShotSize, Subject
from ...models.terms import TermGroup
from ...models.video import Shot, Video
from ...phrasing import counted, listed, percent, sentence, with_article
from ..shown import MEDIA, SIZES, SUBJECTS, footage, is_designed, layout_words, people_words, shot_noun
from ..spans import total_s
from .imagery import named_shares, prevailing
from .terms import commonest, for_share, seen_in, stretches

Key = TypeVar("Key", Medium, Subject, ShotSize, LayoutKind, int)

_MOST_SHARE = 0.6
_SOME_SHARE = 0.15
_TOLD_SHARE = 0.6  # of a subject's time, for its action, setting or kind to stand for all of it
_SURE_LAYOUT = 0.6
_MUCH_SPACE = 0.8
_TERM_GROUPS: dict[Subject, TermGroup] = {
    "animal": "thing",
    "object": "thing",
    "place": "setting",
    "interface": "interface",
}
# How far each layout sets a clip apart: a split frame is rare, and a centred subject is not.
_TELLING: dict[LayoutKind, float] = {"split": 0.9, "inset": 0.85, "blurred_fill": 0.85, "window": 0.8, "grid": 0.6}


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
    style = prevailing(video, "style", _TOLD_SHARE) if video.medium == "animation" else ""
    if text := ", ".join(filter(None, [subject, layout])) if subject else "":
        is_telling = layout or any(shot.subject not in ("type", None) for shot in shots)  # words have their own trait
        text = f"{style}: {text}" if style else text
        advice.trait("content", max(weight, 0.72) if is_telling else 0.3, sentence(text + setups))
    elif style:
        advice.trait("content", 0.72, f"Made as {style}.")
    elif layout and weight > 0.5:
        advice.trait("content", weight, f"The picture is set {layout}{setups}.")


def _subjects(video: Video, shots: list[Shot], advice: Advice) -> str:
    """Advises on them, and returns them in a few words."""
    found = [each for each in _by_time(shots, lambda shot: shot.subject) if len(each[1]) > 1 or each[2] > 0.25][:3]
    if sum(share for *_, share in found) < _MOST_SHARE:
        return ""
    names = []
    for subject, own, share in found:
        if subject == "person":
            name = _people(video, own, least_share=math.inf)  # the terms have takes of their own
        elif subject == "interface" and video.medium != "graphics":
            name = with_article(f"{_lightness(own)}interface on a screen")
        else:
            name = SUBJECTS[subject][len(own) > 1]
        least = _TOLD_SHARE * share
        names.append(_people(video, own, least) if subject == "person" else _kinds(video, subject, least) or name)
        count = f" ({counted(len(own), shot_noun(video))})" if len(shots) > 1 and not advice.loose else ""
        advice.take("content", f"Show {name} {for_share(share)}{count}.", seen_in(own))
    if len(names) == 1:
        name = f"shots of {names[0]}" if len(shots) > 1 and found[0][0] in ("object", "animal") else names[0]
        return name if found[0][2] > 0.85 else f"chiefly {name}"
    return f"{names[0]}, intercut with {listed(names[1:])}" if not is_designed(video) else f"scenes of {listed(names)}"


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
    sizes: list[ShotSize] = [size for size, *_ in _by_time(shots, lambda shot: shot.size)]
    counts = _by_time(shots, lambda shot: shot.people)
    is_alike = (
        (len(shots) == 1 or total_s(s for s in shots if s.setup == shots[0].setup and s.setup) > 0.7 * total_s(shots))
        and bool(counts)
        and counts[0][2] >= _MOST_SHARE
    )
    who = (
        people_words(counts[0][0], video.medium)
        if is_alike
        else "characters"
        if video.medium == "animation"
        else "people"
    )
    action = prevailing(video, "action", least_share)
    is_voiced = video.voice and video.voice.share >= _MOST_SHARE and video.medium == "filmed"
    action = action or ("talking" if is_alike and counts[0][0] == 1 and is_voiced else "")
    who = " ".join(filter(None, [who, action, setting := prevailing(video, "setting", least_share)]))
    if len(sizes) == 1 and is_alike:
        return f"{who}{',' * bool(setting)} in a {SIZES[sizes[0]]}"
    return f"{who}{',' * bool(setting)} in {listed([f'{SIZES[size]}s' for size in sizes])}" if sizes else who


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
        advice.take("content", f"Lay the picture out {words} {for_share(share)}{size}.", seen_in(own))
        if share >= _MOST_SHARE or (kind in _TELLING and share >= 0.3):
            told.append(
                (_TELLING.get(kind, 0.5), words if share > 0.85 else f"{'mostly' if share > 0.5 else 'often'} {words}")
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
            "content", f"Shoot all {len(found[0][0])} takes from one angle, in one set-up.", seen_in(found[0][0])
        )
        return ", all from one angle"
    pair = {own[0].setup for own, _ in found[:2]}
    turns = sum({before.setup, after.setup} == pair for before, after in pairwise(shots))
    if len(pair) == 2 and found[0][1] + found[1][1] > 0.7 and turns >= 3:
        evidence = f"{seen_in(found[0][0])}, against {seen_in(found[1][0])}"
        advice.take("content", f"Alternate between two set-ups, {turns} times.", evidence)
        return f", alternating between two {'angles' if video.medium == 'filmed' else 'set-ups'}"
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
