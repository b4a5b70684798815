"""Decides, a few times a second, what on screen is already known and what must be read."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from ...image.rect import Rect
from ...image.resize import Pixels
from ...ocr.detect import LETTER_PX, TextBox, find_outlines
from ...ocr.memory import Memory
from ...ocr.recognise import HEIGHT_PX, SURE, RecognisedLine, read_lines
from ...ocr.spotter import CERTAIN, LIKELY, PLAINLY, Spot, find_spots
from ..frame import Frame
from .crowd import Crowd
from .template import Template, stroke_likeness
from .track import Measurement, Sighting, Track
from .views import WORKING_PIXELS, Glimpse, History, SampledFrame, is_unchanged

MIN_STRENGTH = 2.0
PINNED_FOR_S = 0.12
RETRY_S = 1.0
LARGE_SHARE = 0.06
LETTERS_IN_OUTLINE = 0.65
"""The share of an outline's height that its letters usually fill."""
MIN_SCORE, READABLE_SCORE = 0.65, 0.8
"""The detector scores most lines that can be read at 0.8 and over."""
ALLOWANCE_PER_S, ALLOWANCE_SAVED = 0.1, 1.2
"""Shirts, hoardings and look-alikes never end, so reading them is rationed, in whole pictures' worth of work."""


@dataclass(frozen=True)
class DeadEnd:
    """A spot where reading found nothing new."""

    spot: Spot
    pattern: Template
    time_s: float


class Tracker:
    def __init__(self, later: Callable[[list[Measurement]], None]) -> None:
        """`later` is given each look's measurements that tracking does not wait for. It must make them in order."""
        self._later, self._history = later, History()
        self._tracks: list[Track] = []
        self._sightings: list[Sighting] = []
        self._dead_ends: list[DeadEnd] = []
        self._changes: list[tuple[Rect, int]] = []
        """Where, and from which position, this look found one wording in place of another."""
        self._spotted: Pixels | None = None
        """The last picture in which everything was dealt with."""
        self._allowance = ALLOWANCE_SAVED
        self._time_s = 0.0
        self._memory, self._crowd = Memory(), Crowd()

    def look(self, frame: Frame, glimpses: list[Glimpse]) -> None:
        """Follows known lines into a frame and reads new ones. `glimpses` run from it up to the next look."""
        look = SampledFrame(frame, self._history.last + 1, glimpses[0].luma)
        self._history = self._history.extended(glimpses)
        passed_s, self._time_s = max(0.0, look.time_s - self._time_s), look.time_s
        self._allowance = min(ALLOWANCE_SAVED, self._allowance + ALLOWANCE_PER_S * passed_s)
        self._crowd.wait(passed_s)
        for track in self._tracks:
            track.check(look)
        self._changes = []
        new = self._search(look)
        for track in self._tracks:
            if track.doubted:
                self._settle_doubt(track, look, new)
        lost = [track for track in self._tracks if track.seen_at < look.position]
        self._tracks = [track for track in self._tracks if track.seen_at == look.position]
        closing = self._close(lost, look.position)
        self._tracks += [self._start(reading, look) for reading in new]
        self._later(closing + [track.watch(look, self._history, self._crowd.lines) for track in self._tracks])

    def _close(self, tracks: list[Track], gone_at: int) -> list[Measurement]:
        self._sightings += [track.seen for track in tracks]
        return [track.close(self._history, gone_at) for track in tracks]

    def _start(self, reading: RecognisedLine, look: SampledFrame) -> Track:
        changed_at = [position for rect, position in self._changes if _same_place(rect, reading.rect)]
        track = Track(reading, look, self._history, max([self._vacant_from(reading), *changed_at]))
        track.seen.replaces = bool(changed_at)
        track.is_minor = self._crowd.holds(reading.rect, reading.letter_px, look.gray.shape)
        return track

    def _settle_doubt(self, track: Track, look: SampledFrame, new: list[RecognisedLine]) -> None:
        rgb, zoom = look.picture_for(track.seen.reading.letter_px)
        for outline in find_outlines(rgb, track.letters_rect.scaled(zoom), 0.55 * track.rect.height * zoom):
            if _same_place(outline.scaled(1 / zoom).rect, track.rect):
                for reading in read_lines(rgb, outline, self._memory):
                    reading = replace(reading, outline=reading.outline.scaled(1 / zoom))
                    if track.doubted and (track.is_replaced_by(reading, look) or track.is_changing_to(reading, look)):
                        self._file(reading, look, new)
        if track.doubted:
            track.dismiss_doubt(look)

    def finish(self) -> list[Sighting]:
        """Their settings are whole once the last measurements have been made."""
        self._later(self._close(self._tracks, self._history.last + 1))
        return self._sightings

    def _vacant_from(self, reading: RecognisedLine) -> int:
        before = (old for old in self._sightings[-50:] if old.reading.legible and old.reading.key not in reading.key)
        return max((old.last + 1 for old in before if _same_place(old.rect, reading.rect)), default=0)

    def _held(self, look: SampledFrame) -> list[Track]:
        return [track for track in self._tracks if track.seen_at == look.position and not track.stale]

    def _search(self, look: SampledFrame) -> list[RecognisedLine]:
        """Reads what no track accounts for, and returns the lines that are new."""
        held = self._held(look)
        if is_unchanged(look.gray, self._spotted) and len(held) == len(self._tracks):
            return []
        # Small print is never flashed up, so every other look will do, unless a line has just gone.
        small_print = self._spotted is None or len(held) < len(self._tracks)
        self._spotted = look.gray if small_print else None
        self._dead_ends = [end for end in self._dead_ends if self._still_dead(end, look)]
        new: list[RecognisedLine] = []
        spots = find_spots(look.gray, [track.letters_rect for track in held], small_print=small_print)
        spots = [spot for spot in spots if spot.strength >= MIN_STRENGTH]
        if small_print:
            self._crowd.count([track.seen.reading.letter_px for track in held], spots, look.gray.shape)
        for spot in spots:
            is_minor = self._crowd.holds(spot.rect, 1.1 * spot.letter_px, look.gray.shape)
            if (is_minor and self._crowd.is_sampled) or self._is_spent(spot, look, new):
                continue
            pinned = self._is_pinned(spot, look)
            if self._allowance < _allowance_needed(spot, pinned, look):
                self._spotted = None
                continue
            before = self._wording(look, new)
            readings = self._read(spot, look, new)
            if self._wording(look, new) == before:
                self._dead_ends.append(DeadEnd(spot, Template(look.gray, spot.rect), look.time_s))
            if not any(_is_graphic(reading, pinned, look) for reading in readings):
                self._allowance = max(-2 * ALLOWANCE_SAVED, self._allowance - _work(spot, readings, look))
        for track in self._tracks:
            if track.stale:
                self._read(Spot(track.letters_rect, 0.55 * track.rect.height, MIN_STRENGTH, CERTAIN), look, new)
        return new

    def _wording(self, look: SampledFrame, new: list[RecognisedLine]) -> list[str]:
        return [each.key for each in [*(track.seen.reading for track in self._held(look)), *new] if each.legible]

    def _known(self, look: SampledFrame, new: list[RecognisedLine]) -> list[tuple[Rect, TextBox]]:
        """Where each line is now, and how it lay when read."""
        held = [(track.rect, track.seen.reading.outline) for track in self._held(look)]
        return held + [(reading.outline.rect, reading.outline) for reading in new if reading.legible]

    def _is_spent(self, spot: Spot, look: SampledFrame, new: list[RecognisedLine]) -> bool:
        """Whether the spot has just been read, or was tried in vain when it looked no worse."""
        known = [rect for rect, _ in self._known(look, new) if rect.height < 5 * spot.letter_px]
        return sum(spot.rect.share_in(rect) for rect in known) > 0.8 or any(
            spot.rect.share_in(end.spot.surroundings) > 0.7 and spot.strength < 1.5 * end.spot.strength + 1
            for end in self._dead_ends
        )

    def _still_dead(self, end: DeadEnd, look: SampledFrame) -> bool:
        match = end.pattern.compare(look.gray, end.pattern.rect)
        vacated = (track.rect for track in self._tracks if track.seen_at < look.position)
        if match.gain > 1.4 or any(_same_place(end.spot.rect, rect) for rect in vacated):
            return False
        # Plain writing gets another try once the footage behind it has changed.
        same = match.agreement > 0.95 if end.spot.certainty >= PLAINLY else match.intact
        return same or (look.time_s - end.time_s < RETRY_S and match.agreement > 0.3)

    def _is_pinned(self, spot: Spot, look: SampledFrame) -> bool:
        """Whether the spot's upright strokes are in the very same place a moment before or after."""
        history = self._history
        rect = spot.rect.scaled(*look.to_luma)
        for positions in (range(look.position, history.last + 1), range(look.position, history.first - 1, -1)):
            other = next((p for p in positions if abs(history[p].time_s - look.time_s) >= PINNED_FOR_S), None)
            if other is not None and stroke_likeness(rect.cut(look.luma), rect.cut(history[other].luma)) > 0.7:
                return True
        return history.last == look.position

    def _read(self, spot: Spot, look: SampledFrame, new: list[RecognisedLine]) -> list[RecognisedLine]:
        """Reads the lines at a spot, and gives each to its track or adds it to `new`."""
        target = spot.rect
        for track in self._tracks:
            # The spot may be more of a known line.
            rect = track.letters_rect
            beside = spot.surroundings.overlap(rect).area > 0 and rect.top < spot.rect.centre[1] < rect.bottom
            if beside and rect.height < 3 * spot.letter_px:
                target = target.union(rect)
        rgb, zoom = look.picture_for(spot.letter_px)
        readings, min_score = [], MIN_SCORE if spot.certainty >= CERTAIN else READABLE_SCORE
        outlines = find_outlines(rgb, target.scaled(zoom), spot.finest_px * zoom)
        if not outlines and spot.certainty >= PLAINLY:
            # Seen from further off, busy footage blurs and the letters stand out.
            outlines = find_outlines(rgb, target.scaled(zoom), 1.4 * spot.letter_px * zoom)
        for outline in outlines:
            small = outline.scaled(1 / zoom)
            if outline.score < min_score or _is_known(small, self._known(look, new)):
                continue
            if self._crowd.holds(small.rect, LETTERS_IN_OUTLINE * small.level.height, look.gray.shape):
                if self._crowd.is_sampled:
                    continue
                self._crowd.pay()
            for reading in read_lines(rgb, outline, self._memory):
                readings.append(replace(reading, outline=reading.outline.scaled(1 / zoom)))
                if reading.legible or spot.certainty >= PLAINLY:
                    self._file(readings[-1], look, new)
        return readings

    def _file(self, reading: RecognisedLine, look: SampledFrame, new: list[RecognisedLine]) -> None:
        nearest = sorted(self._tracks, key=lambda track: track.rect.distance_to(reading.rect))
        nearest = [track for track in nearest if not track.is_replaced]
        if old := next((track for track in nearest if track.is_replaced_by(reading, look)), None):
            self._changes.append((reading.rect, old.give_way(look, self._history)))
            nearest = []
        if track := next((track for track in nearest if track.is_same_line(reading, look)), None):
            track.reread(reading, look, self._history)
        elif reading.legible or (reading.foreign and not reading.ink.is_row_of_icons):
            near = (other for other in new if _same_place(other.rect, reading.rect))
            rivals = [other for other in near if not other.outline.runs_beside(reading.outline)]
            if all(_fullness(other) < _fullness(reading) for other in rivals):
                new[:] = [*(other for other in new if not any(other is rival for rival in rivals)), reading]


def _fullness(reading: RecognisedLine) -> float:
    return reading.legible * len(reading.key) * reading.confidence**4


def _allowance_needed(spot: Spot, pinned: bool, look: SampledFrame) -> float:
    """Whatever looks like a title or a caption is read even in debt; the unlikeliest spots only from savings."""
    large = spot.letter_px > LARGE_SHARE * min(look.gray.shape)
    if spot.certainty >= CERTAIN:
        return -math.inf if pinned else -ALLOWANCE_SAVED * large
    return ALLOWANCE_SAVED * (0.9 - 0.5 * pinned - 0.5 * (spot.certainty >= LIKELY) - 0.2 * large)


def _work(spot: Spot, readings: list[RecognisedLine], look: SampledFrame) -> float:
    """What a read cost, where running the detector on the whole picture is 1. Counted, as timing would not repeat."""
    detected_px = 2 * spot.surroundings.area * (LETTER_PX / spot.letter_px) ** 2
    recognised_px = sum(HEIGHT_PX**2 * (1 + r.outline.level.width / r.outline.level.height) for r in readings)
    return (detected_px + 3.5 * recognised_px) / max(look.gray.size, WORKING_PIXELS / 2)


def _same_place(one: Rect, other: Rect) -> bool:
    return max(one.share_in(other), other.share_in(one)) > 0.5


def _is_known(outline: TextBox, known: list[tuple[Rect, TextBox]]) -> bool:
    """Whether the outline is a known line, a piece of it, or the same line seen at too coarse a scale."""
    rect = outline.rect
    for other in (place for place, line in known if not line.runs_beside(outline)):
        beyond_px = rect.width - rect.overlap(other).width
        if rect.share_in(other) > 0.55 and other.height < 3 * rect.height and beyond_px < 0.3 * rect.height:
            return True
        if other.share_in(rect) > 0.8 and rect.height > 1.4 * other.height and beyond_px < 0.6 * rect.height:
            return True
    return False


def _is_graphic(reading: RecognisedLine, pinned: bool, look: SampledFrame) -> bool:
    """Level, surely read, and fixed, large, white or on a plain background: a title, caption or credit."""
    large = reading.letter_px > LARGE_SHARE * min(look.gray.shape)
    sure = reading.legible and reading.confidence >= SURE and not reading.outline.tilt_degrees
    return sure and (pinned or large or reading.ink.on_plain_background or reading.ink.is_pure_white)
