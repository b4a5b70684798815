"""Turns sightings into the list of lines: joins what is one line, and drops what is no line at all."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from ....briefs.models.video import Shot
from ....briefs.models.words import ScreenLine, UnreadText
from ...fonts import Lettering, set_fonts
from ...ocr.dressing import differ, emphasis_of, plain_color, rgb_of
from ...ocr.ink import hex_color
from ...ocr.lookalikes import without_lookalikes
from ...ocr.recognise import BEYOND_DOUBT, SURE
from ...ocr.wording import surely_differ
from ..frame import Timeline
from .context import Context
from .fragments import without_fragments
from .movement import Movement
from .role_features import is_box
from .roles import assign_roles
from .screen import Screen
from .styles import usual_color
from .surroundings import MEASURED_LOOKS
from .track import STOOD_S, Sighting
from .views import working_size

BLINK_S = 0.6
"""A line that is back in its place within this time never left: a flash, a glitch or bright footage hid it."""
MAY_BE_SET = 0.05
"""From this chance of having been laid over the picture, a line is measured as a title is."""
MIN_SHOWN_S, DISPLAY = 0.15, 0.1
MIN_UNREAD_S, SMALLEST_UNREAD = 0.45, 0.03
"""Briefer or smaller writing that is not read is more likely blurred than foreign."""


class WordsFindings(NamedTuple):
    lines: list[ScreenLine]
    """In order of appearance, then from the top down."""
    unread: list[UnreadText]
    letterings: list[Lettering | None]
    """The crop of each line."""


def whole_lines(
    sightings: list[Sighting], timeline: Timeline, size: tuple[int, int]
) -> tuple[Screen, list[Sighting], list[ScreenLine]]:
    """Each line that was read, once: as it was sighted, and as it is listed before it has a role."""
    screen = Screen(*working_size(*size), timeline)
    # Twice, as a line made whole by the first pass can turn out to continue another.
    read = _joined(_joined([seen for seen in sightings if seen.reading.legible], screen), screen)
    whole = without_fragments([seen for seen in read if screen.duration_s(seen) >= MIN_SHOWN_S], screen)
    return screen, whole, [_as_line(seen, screen, (size[0] / screen.width, size[1] / screen.height)) for seen in whole]


def gather_findings(
    sightings: list[Sighting], timeline: Timeline, size: tuple[int, int], shots: Sequence[Shot] = ()
) -> WordsFindings:
    screen, whole, lines = whole_lines(sightings, timeline, size)
    zoom = size[0] / screen.width, size[1] / screen.height
    foreign = [seen for seen in sightings if not seen.reading.legible and _is_unread(seen, whole, screen)]
    texts = without_lookalikes([seen.reading for seen in whole], unread_lines=len(foreign))
    assign_roles(lines, whole, screen, Context(*size, shots))
    kept: list[tuple[ScreenLine, Lettering | None]] = []
    for seen, line, text in zip(whole, lines, texts, strict=True):
        if text != seen.reading.text and (line.role != "scene" or screen.duration_s(seen) >= MIN_UNREAD_S):
            foreign.append(seen)
        may_be_title = line.role != "scene" or (not line.has_sure_role and seen.reading.confidence >= BEYOND_DOUBT)
        if text and (not _is_stray_letter(seen, screen) if may_be_title else _is_solid(seen, screen)):
            # What is surely filmed does not come on: the camera finds it.
            is_filmed = line.role == "scene" and not line.on_plain_ground and (line.laid_over or 0) < MAY_BE_SET
            fields = {} if is_filmed else _dress_and_movement(seen, line, screen)
            kept.append((ScreenLine.model_validate(dict(line) | fields | {"text": text}), seen.setting.lettering))
    kept.sort(key=lambda pair: (pair[0].start_s, pair[0].box[1], pair[0].box[0]))
    lines, letterings = [line for line, _ in kept], [lettering for _, lettering in kept]
    set_fonts(lines, letterings)
    unread = [
        UnreadText(start_s=screen.span_s(seen)[0], end_s=screen.span_s(seen)[1], box=seen.rect.scaled(*zoom).box)
        for seen in sorted(foreign, key=lambda seen: seen.first)
    ]
    return WordsFindings(lines, unread, letterings)


def _as_line(seen: Sighting, screen: Screen, zoom: tuple[float, float]) -> ScreenLine:
    start_s, end_s = screen.span_s(seen)
    fields: dict[str, Any] = dict(seen.reading.as_line(screen.height)) | {"box": seen.rect.scaled(*zoom).box}
    in_box = any(is_box(panel, seen) for panel in seen.setting.panels[:1])
    is_flat = seen.reading.ink.on_plain_background and not in_box and seen.looks_over_change < 0.4 * seen.looks
    return ScreenLine(**fields, start_s=start_s, end_s=end_s, role="title", on_plain_ground=is_flat)


def _dress_and_movement(seen: Sighting, line: ScreenLine, screen: Screen) -> dict[str, Any]:
    dress = _dress(seen)
    highlight_moves = any(mark.moves for mark in dress.get("emphasis", ()))
    return dress | _movement(seen, screen, highlight_moves=highlight_moves, is_caption=line.role == "caption")


def _dress(seen: Sighting) -> dict[str, Any]:
    """The fields that say what a line is dressed in."""
    samples, ink = seen.setting.dressings, seen.reading.ink
    boxes = [word.box for sample in samples[-2:] for word in sample.words]
    in_box = any(is_box(panel, seen) for panel in seen.setting.panels[:1])
    outlines = [sample.outline for sample in samples if sample.outline is not None]
    if boxes and sum(box is not None for box in boxes) > 0.7 * len(boxes):
        color = np.median([word.color for sample in samples for word in sample.words if word.box is not None], axis=0)
        box = usual_color([hex_color(box) for box in boxes if box is not None])
        fields = {"box_color": box}
        if not differ(rgb_of(box), rgb_of(ink.color)):  # the box was taken for the letters
            fields |= {"color": hex_color(color), "background": box}
    elif outlines and len(outlines) >= len(samples) / 2:
        fields = {"outline": hex_color(np.median(outlines, axis=0))}
    else:
        shadow = sum(sample.shadow for sample in samples) > len(samples) / 2
        fields = {"box_color": ink.background} if in_box else {"shadow": shadow}
    behind = rgb_of(str(fields.get("box_color") or fields.get("outline") or ink.background))
    emphasis = emphasis_of(samples, behind) if samples else []
    if emphasis or "outline" in fields:
        # The line's own colour is measured more exactly, unless it was taken from the outline or the marked word.
        color = plain_color(samples)
        if differ(color, rgb_of(ink.color)) and differ(color, behind):
            fields |= {"color": hex_color(color)}
    rules = [sample.rule for sample in samples if sample.rule]
    return fields | {"emphasis": emphasis, "rule": rules[-1] if len(rules) >= len(samples) / 2 > 0 else None}


def _movement(seen: Sighting, screen: Screen, *, highlight_moves: bool, is_caption: bool) -> dict[str, Any]:
    """The fields that say how a line comes and goes. Where the network names nothing, the tracker's trace stands."""
    coming, leaving, traced = seen.setting.coming, seen.setting.leaving, seen.arrival.entrance
    # A highlight that passes along a line changes its words one by one, as an entrance would.
    is_highlight = highlight_moves and coming and (coming.unit != "line" or coming.entrance in ("fade", "wipe"))
    was_there = seen.first == 0 and coming and coming.entrance == "cut"
    if was_there or not (coming and coming.entrance) or (is_highlight and traced in ("cut", None)):
        # A rolling credit seems to cut in on the frame where it is first whole.
        is_gradual = coming is not None and not (coming.entrance or seen.replaces or highlight_moves or is_caption)
        entrance = None if traced == "cut" and (is_gradual or not seen.is_steady) else traced
        settled_s = float(screen.timeline.edges_s[min(max(seen.arrival.settled, seen.first), seen.last)])
        unit = "letter" if entrance == "type_on" else "line"
        coming = Movement(entrance, settled_s - screen.span_s(seen)[0], unit) if entrance else Movement(None)
    return asdict(coming) | ({"exit": leaving.entrance, "exit_s": leaving.entrance_s} if leaving else {})


def _joined(sightings: list[Sighting], screen: Screen) -> list[Sighting]:
    lines: list[Sighting] = []
    recent: list[Sighting] = []
    for seen in sorted(sightings, key=lambda seen: seen.first):
        recent = [line for line in recent if screen.gap_s(line, seen) <= _patience_s(line, screen)]
        line = next((line for line in reversed(recent) if _continues(line, seen, screen)), None)
        if line is None:
            lines.append(seen)
            recent.append(seen)
            continue
        if _worth(seen, screen) > _worth(line, screen):
            # It came on as it was first seen to, unless that was only a glimpse or a piece of it.
            was_whole = line.looks > 1 and len(line.reading.key) >= len(seen.reading.key)
            coming = line.setting.coming if was_whole else seen.setting.coming
            line.reading, line.setting = seen.reading, replace(seen.setting, coming=coming)
        if seen.last > line.last:
            line.last, line.change_on_going = seen.last, seen.change_on_going
        line.standings = (line.standings + seen.standings)[:MEASURED_LOOKS]
        line.looks += seen.looks
        line.looks_moving += seen.looks_moving
        line.looks_over_change += seen.looks_over_change
        line.rest_looks += seen.rest_looks
        line.counts |= seen.counts
    return lines


def _patience_s(line: Sighting, screen: Screen) -> float:
    """A small mark at the edge can be lost for whole shots against footage of its own colour."""
    return max(BLINK_S, min(2 * screen.duration_s(line), 10.0)) if screen.is_marginal(line) else BLINK_S


def _worth(seen: Sighting, screen: Screen) -> float:
    return min(screen.duration_s(seen), 1.0) * len(seen.reading.key) * seen.reading.confidence**8


def _continues(line: Sighting, seen: Sighting, screen: Screen) -> bool:
    one, other = line.reading, seen.reading
    if max(line.rect.share_in(seen.rect), seen.rect.share_in(line.rect)) < 0.5:
        return one.key == other.key and 0 <= screen.gap_s(line, seen) <= BLINK_S and line.looks_moving > 0
    if line.is_steady and seen.is_steady and not 0.4 < one.letter_px / other.letter_px < 2.5:
        return False
    follows = line.last < seen.first and surely_differ(one, other)
    if follows and seen.replaces:
        # What does not stay was a glitch or the start of an exit.
        return screen.duration_s(seen) < 0.75 * STOOD_S and fuzz.partial_ratio(one.key, other.key) >= 72
    if one.key == other.key or (line.counts and seen.counts):
        return True
    if one.outline.runs_beside(other.outline):
        return False
    if not (line.is_steady and seen.is_steady):
        return fuzz.ratio(one.key, other.key) >= 85  # moving lines pass through the same places
    # A letter that was only missed leaves the line as wide as it was.
    reset = len(one.key) == len(other.key) or abs(line.rect.width - seen.rect.width) > 0.25 * one.letter_px
    if follows and reset and min(screen.duration_s(line), screen.duration_s(seen)) >= BLINK_S:
        return False
    if min(one.confidence, other.confidence) < 0.98 and _one_letter_apart(one.key, other.key):
        return True
    brief = min(screen.duration_s(line), screen.duration_s(seen)) < BLINK_S
    together = -screen.gap_s(line, seen) > 0.5 * min(screen.duration_s(line), screen.duration_s(seen))
    doubtful = min(one.confidence, other.confidence) < SURE
    # A line that has moved is listed at one of its places only, and others may have stood there.
    stays = brief or not (line.looks_moving or seen.looks_moving)
    if together and stays and 0.5 < one.letter_px / other.letter_px < 2 and seen.last <= line.last + 2:
        return True  # two lines cannot share a place, so one is a piece of the other
    if together or screen.gap_s(line, seen) < -BLINK_S or (brief and doubtful):
        return fuzz.partial_ratio(one.key, other.key) >= 65
    return (doubtful or (brief and min(one.confidence, other.confidence) < 0.99)) and fuzz.ratio(
        one.key, other.key
    ) >= 75


def _one_letter_apart(one: str, other: str) -> bool:
    """In a line of some length, that is a misreading. A digit may well have changed."""
    same_digits = list(filter(str.isdigit, one)) == list(filter(str.isdigit, other))
    return len(one) >= 8 and same_digits and Levenshtein.distance(one, other) == 1


def _is_solid(seen: Sighting, screen: Screen) -> bool:
    """Writing in the scene is slanted, blurred and half hidden, so only the clearest of it is listed."""
    reading = seen.reading
    whole = reading.outline.rect.left > 0 and reading.outline.rect.right < screen.width
    sure = reading.confidence >= (0.98 if seen.looks_moving else SURE)
    fewest = 2 if screen.size(seen) >= DISPLAY and seen.is_steady else 3
    return len(reading.key) >= fewest and sure and (whole or not seen.looks_moving) and screen.duration_s(seen) >= 0.4


def _is_stray_letter(seen: Sighting, screen: Screen) -> bool:
    """A lone small letter is as often a piece of a logo or an icon."""
    return len(seen.reading.key) == 1 and seen.reading.key in ascii_lowercase and screen.size(seen) < DISPLAY


def _is_unread(seen: Sighting, read: list[Sighting], screen: Screen) -> bool:
    steady = screen.duration_s(seen) >= MIN_UNREAD_S and not seen.looks_moving and not seen.reading.outline.tilt_degrees
    plain = screen.size(seen) >= SMALLEST_UNREAD and seen.looks >= 2
    return steady and plain and not any(
        line.first <= seen.last + 1 and seen.first <= line.last + 1 and seen.rect.share_in(line.rect) > 0.5
        and min(line.last, seen.last) - max(line.first, seen.first) > (seen.last - seen.first) / 2
        for line in read
    )  # fmt: skip
