"""How the elements of graphics arrive, move and rest."""

from collections import Counter
from itertools import pairwise
from statistics import median

from ...advice import Advice
from ...models.element_motion import Build, ElementMotion, MoveGroup, PinnedElement
from ...models.video import Video
from ...phrasing import between, clock, listed, percent, seconds, sentence
from ..shown import is_designed
from ..spans import total_s
from .motion_terms import EASINGS, about_seconds, place_of
from .terms import for_share, moments, times

_LEAST_MOVES = 3
_MOST_GROUPS, _MOST_PINNED = 4, 3
_LOCKED_SHARE, _MOSTLY_LOCKED_SHARE = 0.96, 0.9  # a few quick zooms take little of the time, but are seen
_STILL_SHARE = 0.02
_BUILT_SHARE = 0.5  # of the time, in scenes that build
_FADED_SHARE, _RISEN_SHARE, _LEAST_POPS = 0.55, 0.35, 3


def advise(video: Video, advice: Advice) -> None:
    if not (motion := video.element_motion) or motion.duration_s < 0.25 * video.duration_s:
        return
    whole = between(video.studied.start_s, video.studied.end_s)
    if pinned := [each for each in motion.pinned if each.duration_s >= 0.4 * video.duration_s][:_MOST_PINNED]:
        by_place = {place_of(each.region): _held(each, video) for each in reversed(pinned)}
        what = listed([f"{held} at the {place}" for place, held in reversed(by_place.items())])
        text = f"Pin {what} for {seconds(pinned[0].duration_s)}, while the rest changes."
        advice.take("animation", text, between(pinned[0].start_s, pinned[0].end_s))
    if _is_slideshow(video, motion):
        _swaps(video, motion, advice)
    elif video.medium == "screen":  # what moves there is the pointer, the page and the view
        if motion.rest_share > 0.5:
            advice.take("animation", f"Let the screen hold still {for_share(motion.rest_share)}.", whole)
    else:
        _moves(video, motion, whole, advice)


def _held(pinned: PinnedElement, video: Video) -> str:
    left, top, right, bottom = pinned.region
    roles = {
        line.role
        for line in video.words
        if left <= (line.box[0] + line.box[2] / 2) / video.width <= right
        and top <= (line.box[1] + line.box[3] / 2) / video.height <= bottom
        and min(line.end_s, pinned.end_s) - max(line.start_s, pinned.start_s) > pinned.duration_s / 2
    }
    return "a heading" if "title" in roles else "your name or mark" if "watermark" in roles else "one element"


def _is_slideshow(video: Video, motion: ElementMotion) -> bool:
    screen = video.screen
    if screen and (screen.pointer or total_s([*screen.typing, *screen.bars]) > 0.1 * motion.duration_s):
        return False  # these are too small to count as animation, but the picture is not still
    return len(motion.swaps_s) >= _LEAST_MOVES and (motion.animated_share or 0) <= _STILL_SHARE


def _swaps(video: Video, motion: ElementMotion, advice: Advice) -> None:
    often = about_seconds([later_s - time_s for time_s, later_s in pairwise(motion.swaps_s)])
    text = f"Hold each picture completely still for {often}, then swap it in one frame: no fades, slides or zooms."
    advice.take("animation", text, listed([clock(time_s) for time_s in motion.swaps_s], 4))
    if is_designed(video):
        what = "screens" if video.medium == "screen" else "layouts"
        text = f"Mostly still {what} swap like a slideshow, each held for {often}."
        advice.trait("animation", 0.82, text)


def _moves(video: Video, motion: ElementMotion, whole: str, advice: Advice) -> None:
    building = _building(video, motion.builds, advice) if len(motion.builds) > 1 else ""
    groups = [each for each in motion.groups if each.kind != "change" and each.count >= 2 and not _is_push(each)]
    if building:  # an entrance that was not followed closely may be several steps of a build, with their total length
        groups = [each for each in groups if each.phase != "enter" or each.easing or each.overshoots]
    groups = groups[:_MOST_GROUPS]
    for group in groups:
        extent = "" if group.whole_frame else f", on about {percent(group.share)} of the frame"
        often = "" if advice.loose else f"; do that {times(group.count)}"
        text = f"Let {_what(group)} {_verb(group)}{_manner(group)}{extent}{often}."
        advice.take("animation", text, listed([clock(time_s) for time_s in group.starts_s], 4))
    drifting = _drifting(video, motion, advice)
    rhythm = _rhythm(motion)
    keeps_time = bool(rhythm and motion.rhythm and motion.rhythm.period_s)
    if motion.rest_share < 0.2:
        advice.take(
            "animation", f"Keep something moving: rest for only {percent(motion.rest_share)} of the time.", whole
        )
    elif rhythm and (keeps_time or not building):
        advice.take("animation", f"Make the moves {rhythm}, and rest {for_share(motion.rest_share)}.", whole)
    locked_share = 0 if drifting else motion.locked_share
    is_locked = locked_share >= _LOCKED_SHARE
    if locked_share >= _MOSTLY_LOCKED_SHARE:
        how_long = f"all {seconds(motion.duration_s)}" if is_locked else "most of the time"
        advice.take("animation", f"Keep the frame locked for {how_long}: only the elements move.", whole)
    if not is_designed(video):
        return
    # Which way things move is left to the takes: a drifting backdrop passes for elements that slide.
    if building:  # a view that moves is noticed first
        lead, weight = building, 0.76 if locked_share >= _MOSTLY_LOCKED_SHARE else 0.55
    elif keeps_time:
        lead, weight = f"the picture changes {rhythm}", 0.85
    else:
        lead, weight = "a mostly fixed frame" if is_locked else "", 0.48
    if parts := [part for part in (lead, drifting or _rest(motion)) if part]:
        advice.trait("animation", weight, sentence("; ".join(parts)))


def _is_push(group: MoveGroup) -> bool:
    return group.is_drift and group.kind != "slide"


def _rest(motion: ElementMotion) -> str:
    if motion.rest_share < 0.2:
        return "something is nearly always moving"
    still_share = min(motion.rest_share, 1 - (motion.animated_share or 0))
    return "the picture rests for much of the time" if still_share > 0.6 else ""


def _building(video: Video, builds: list[Build], advice: Advice) -> str:
    """Advises on them, and returns a clause if most scenes build."""
    steps = [step for build in builds for step in build.steps]
    arrivals = Counter(step.arrival for step in steps)
    verb, length = "arrive", ""
    if arrivals["fade"] + arrivals["rise"] >= _FADED_SHARE * len(steps):
        verb = "rise and fade in" if arrivals["rise"] >= _RISEN_SHARE * len(steps) else "fade in"
        length = f", each over {about_seconds([step.duration_s for step in steps if step.arrival in ('fade', 'rise')])}"
    elif arrivals["scale"] >= len(steps) / 3:
        verb = "pop in"
    clause = f"{verb} one after another, {about_seconds([build.stagger_s for build in builds])} apart"
    count = "" if advice.loose else f" in about {round(median(len(build.steps) for build in builds))} steps"
    text = f"Build a scene from bare background{count}: let its lines and other elements {clause}{length}, and stay."
    advice.take("animation", text, moments(builds))
    if len(pops := [step for step in steps if step.arrival == "scale"]) >= _LEAST_POPS:
        text = f"Pop {'some elements' if verb != 'pop in' else 'them'} in, scaling up from a point"
        advice.take("animation", f"{text} over {about_seconds([step.duration_s for step in pops])}.", moments(pops))
    built = [shot for shot in video.shots if any(shot.start_s <= build.start_s + 0.1 < shot.end_s for build in builds)]
    # In a long scene, a build speaks only for the few seconds around it.
    built_s = min(total_s(built), total_s(builds) + 4 * len(builds))
    if built_s < _BUILT_SHARE * video.duration_s:
        return ""
    which = "scenes" if built_s > 0.75 * video.duration_s else "some scenes"
    return f"{which} build piece by piece, as elements arrive one after another"


def _drifting(video: Video, motion: ElementMotion, advice: Advice) -> str:
    """Advises on a slow push or drift of the whole picture, and returns a clause if it lasts."""
    drifts = [move for shot in video.shots for move in shot.element_moves if move.is_drift and move.whole_frame]
    pushes = max(([each for each in drifts if each.kind == kind] for kind in ("scale_up", "scale_down")), key=total_s)
    if (share := total_s(pushes) / motion.duration_s) < 0.2:
        return ""
    way = "in" if pushes[0].kind == "scale_up" else "out"
    speed = median(abs((each.amount or 1) - 1) / each.duration_s for each in pushes)
    text = f"Keep the picture zooming {way} slowly {for_share(share)}, by about {percent(speed)} a second."
    advice.take("animation", text, moments(pushes))
    return f"the picture often zooms {way} slowly" if share >= 0.4 else ""


def _rhythm(motion: ElementMotion) -> str:
    if not (rhythm := motion.rhythm) or rhythm.steps <= _LEAST_MOVES:
        return ""
    if rhythm.period_s:
        return f"in steps, one every {seconds(rhythm.period_s)}"
    return "one after another" + (f", about {seconds(rhythm.interval_s)} apart" if rhythm.regularity >= 0.3 else "")


def _what(group: MoveGroup) -> str:
    return "the whole frame" if group.whole_frame else "elements"


def _verb(group: MoveGroup) -> str:
    if group.whole_frame and group.kind in ("scale_up", "scale_down"):
        return "zoom in" if group.kind == "scale_up" else "zoom out"
    way = f" {group.direction}" if group.direction else ""
    if group.is_drift:
        return f"drift slowly{way}wards"
    phase = {"enter": " in", "exit": " out", None: ""}[group.phase]
    verb = {
        "slide": "rise"
        if group.direction == "up" and group.phase == "enter"
        else f"slide{phase}{way and way + 'wards'}",
        "scale_up": "scale up",
        "scale_down": "scale down",
        "rotate": "turn",
        "wipe": f"type or wipe {'off' if group.phase == 'exit' else 'on'}{way and way + 'wards'}",
        "appear": "fade in" if group.fades else "appear in place",
        "disappear": "fade out" if group.fades else "vanish in place",
        "change": "change in place",
    }[group.kind]
    return f"{verb} and fade{phase}" if group.fades and group.kind not in ("appear", "disappear", "change") else verb


def _manner(group: MoveGroup) -> str:
    if group.duration_s <= 0.05:
        return " in one frame"
    text = f" over {seconds(group.duration_s)}"
    return text + (
        " with a springy overshoot" if group.overshoots else f" {EASINGS[group.easing]}" if group.easing else ""
    )
