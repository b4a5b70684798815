"""One line of writing, from the look that found it to the look that lost it."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from ....briefs.models.words import Entrance
from ...image.rect import Rect
from ...image.resize import Pixels
from ...numeric.committee import chances
from ...numeric.weights import stored_weights
from ...ocr.recognise import BEYOND_DOUBT, SURE, RecognisedLine
from ...ocr.wording import surely_differ
from .crowd import CROWD
from .entrance import Arrival, trace, trace_arrival
from .rest import RestWatcher, Setting
from .stencil import InkChange, Stencil
from .surroundings import MEASURED_LOOKS, Standing, change_of, standing
from .template import FOLLOWED, Template, TemplateMatch
from .views import HISTORY_S, History, SampledFrame, is_unchanged

SAMENESS = Path(__file__).with_name("sameness.npz")
SETTLE_S = 2.0
"""A line that grows clearer within this time of being found is read again; after it, its entrance is over."""
SLOW_ZOOMS = (1.0, 0.988, 1.012, 0.97, 1.03)
STYLE_LOOKS = (1, 4)
"""Colour and size are measured again at these looks, as a glitch or bright footage can spoil any one."""
RETRY_LOOKS, MOST_REREADS = (2, 12, 60), 3
STOOD_S, STOOD_BEFORE_MORE_S = 0.4, 0.7
"""Wording that stays this long is a line of its own. Letters added or taken sooner are its entrance or exit."""
SMALL_SHARE = 0.06
"""Small digits that tick as a clock, or spin without standing, are listed once."""
FREE_DOUBTS = 1
"""After this many needless readings, a line must change by more than the footage behind it has made it seem to."""
_CLOCK = re.compile(r"(\d+):(\d\d)(?!.*\d:\d\d)")

Measurement = Callable[[], None]
"""Fills in part of a line's setting."""


class Sighting:
    """What is kept of a line once it has gone: no pixels. Rectangles are in working pixels, times in positions."""

    def __init__(self, reading: RecognisedLine, position: int) -> None:
        self.reading = reading
        self.first = self.last = position
        self.arrival = Arrival(position, position, None)
        self.looks = 1
        self.looks_moving = 0
        self.rest_looks = 0
        """The longest run of looks at which it kept its place."""
        self.looks_over_change = 0
        """Looks at which it kept its place while the picture round it changed."""
        self.came_alone = False
        """It came on while the rest of the picture stayed."""
        self.change_on_coming = self.change_on_going = 1.0
        """The share of the picture that changed on the frame on which it came, and on which it went."""
        self.standings: list[Standing] = []
        self.counts = False
        """A clock or a spinning counter: its digits change."""
        self.replaces = False
        """Its letters were seen to take the place of others."""
        self.setting = Setting()

    @property
    def rect(self) -> Rect:
        return self.reading.rect

    @property
    def is_steady(self) -> bool:
        """It holds its place, but for coming on and going off."""
        return self.looks_moving <= 0.15 * self.looks or self.rest_looks >= max(2, 0.4 * self.looks)


class Track:
    def __init__(self, reading: RecognisedLine, look: SampledFrame, history: History, earliest: int) -> None:
        """`earliest` is the position after the last line in this place went."""
        self.seen = Sighting(reading, look.position)
        self.seen_at = look.position
        self.stale = False
        """Still there, but worth reading again."""
        self.doubted = False
        """Still there as a whole, but a letter may have changed."""
        self.is_minor = False
        """Small print among much else: it is followed, and never looked at again."""
        self._doubts, self._noise = 0, InkChange(1, math.inf, 1)
        self._replaced_at: int | None = None
        self._earliest = earliest
        self.found_s = self._grown_s = self._spun_s = look.time_s
        self._rereads = self._looks_at_rest = self._resting = 0
        self._votes = Counter({reading.key: _weight(reading)})
        self._styles, self._styled = [reading], reading.outline.rect.cut(look.gray).copy()
        self._luma, self._rest = look.luma, RestWatcher(self.seen.setting)
        self._watched: tuple[Pixels, Rect] | None = None
        self._learn(reading, look)
        self._trace_arrival(history)
        self._unsettled = (
            self.seen.arrival.entrance not in ("cut", None) and self.seen.arrival.settled >= look.position - 2
        )
        """It was last read while still coming on."""

    def _learn(self, reading: RecognisedLine, look: SampledFrame) -> None:
        self._learnt_at, self._bounds = look.position, reading.ink.bounds
        self.rect = reading.outline.rect.snapped(look.gray.shape)
        letters = None if reading.outline.tilt_degrees else reading.ink.mask
        self._learnt_flanks = self._flanks(look)
        self._to_luma = look.to_luma
        self._pattern = Template(look.gray, self.rect, letters)
        self._small_pattern = Template(look.luma, self.rect.scaled(*self._to_luma), letters)
        self._letters = letters
        self._cut_stencil(look)

    def _cut_stencil(self, look: SampledFrame) -> None:
        letters, self.doubted = self._letters, False
        self._stencil = None if letters is None else Stencil(look, self.rect, self.letters_rect, letters)

    @property
    def letters_rect(self) -> Rect:
        return self._bounds.scaled(self.rect.width, self.rect.height).moved(self.rect.left, self.rect.top)

    @property
    def is_replaced(self) -> bool:
        return self._replaced_at is not None

    def _is_young(self, look: SampledFrame) -> bool:
        return look.time_s - self.found_s < SETTLE_S and self._looks_at_rest < 3

    def check(self, look: SampledFrame) -> None:
        """Sets `seen_at` if the same letters are still there, or near."""
        match = self._pattern.compare(look.gray, self.rect)
        moved = drifted = self.stale = self.doubted = False
        if match.agreement < 0.75 or not self._is_whole(match):
            # Titles that drift or swell slowly are common, and must not be read again at every look.
            if match.agreement > 0.2:
                rect, found = self._pattern.follow(look.gray, self.rect, 0.2 * self.rect.height, SLOW_ZOOMS)
            else:
                rect, found = self.rect, match
            if not found.present:
                rect, found = self._pattern.follow(look.gray, self.rect, 0.08 * max(look.gray.shape), (1.0,))
            if found.intact and found.agreement > max(FOLLOWED, match.agreement + 0.02):
                drifted = rect.distance_to(self.rect) > max(0.9, 0.06 * rect.height)
                moved = drifted or abs(rect.width / self.rect.width - 1) > 0.02
                self.rect, match = rect, found
        reading = self.seen.reading
        if not self._is_whole(match):
            return
        if self.is_minor:
            self._mark_seen(look, drifted)
            return
        doubtful = (reading.confidence < 0.98 or reading.skipped > 0.12) and self._rereads == 0
        self.stale = not moved and self._is_young(look) and (match.gain > 1.25 or self._unsettled or doubtful)
        if not reading.legible:
            self.stale = self.seen.looks in RETRY_LOOKS
        elif not moved and self._rereads < MOST_REREADS and look.time_s - self._grown_s < SETTLE_S:
            self.stale |= bool((self._flanks(look) > self._learnt_flanks + 0.08).any())
        self._unsettled |= moved
        if self._stencil and reading.legible and not (moved or self.seen.counts):
            changed = np.greater_equal(self._stencil.change(look.gray), self._noise).any()
            self.doubted = bool(changed) and match.gain > 0.5
            if not changed:
                self._stencil.confirm(look)
        elif self._stencil and self.seen.counts and not _CLOCK.search(reading.text):
            if max(self._stencil.change(look.gray)[::2]) >= 1:
                self._spun_s = look.time_s
                self._cut_stencil(look)
            self.stale |= look.time_s - self._spun_s >= STOOD_S
        self._mark_seen(look, drifted)
        self._looks_at_rest += not (moved or self.stale)
        if not (moved or self.stale) and self._looks_at_rest in STYLE_LOOKS and match.gain > 0.6:
            self._sample_style(look)

    def _is_whole(self, match: TemplateMatch) -> bool:
        if self.seen.counts:
            return match.agreement > 0.45
        # With nothing behind the letters to blame, a small difference is a changed letter.
        strict = self.seen.reading.ink.on_plain_background
        return match.intact and not (strict and match.cells.min() < 0.78 * match.agreement)

    def _flanks(self, look: SampledFrame) -> NDArray[np.float64]:
        """How much of the place of one more letter, at each end, has the letters' shade."""
        left, top, right, bottom = rect = self.letters_rect
        shade = self.seen.reading.ink.shade
        ends = Rect(left - rect.height, top, left - 1, bottom), Rect(right + 1, top, right + rect.height, bottom)
        return np.array([(np.abs(end.cut(look.gray) - shade) < 30).mean() for end in ends])

    def _sample_style(self, look: SampledFrame) -> None:
        reading = self.seen.reading
        if not reading.outline.tilt_degrees and abs(self.rect.width / reading.outline.level.width - 1) < 0.2:
            if self._looks_at_rest == 1:  # what was measured on the way in does not count
                self._styles = [style for style in self._styles if style.outline.rect.share_in(self.rect) > 0.8]
            patch = self.rect.cut(look.gray).copy()
            if self._styles and is_unchanged(patch, self._styled):
                self._styles.append(self._styles[-1])
            else:
                rgb, zoom = look.picture_for(reading.letter_px)
                self._styles.append(reading.restyled(rgb, self.rect, zoom))
                self._styled = patch

    def _mark_seen(self, look: SampledFrame, moved: bool) -> None:
        self.seen_at = look.position
        self.seen.looks += 1
        self.seen.looks_moving += moved
        self._resting = 0 if moved else self._resting + 1
        self.seen.rest_looks = max(self.seen.rest_looks, self._resting)
        rect = self.rect.scaled(*self._to_luma)
        self.seen.looks_over_change += not moved and _change_round(rect, self._luma, look.luma) > 0.3
        self._luma = look.luma

    def watch(self, look: SampledFrame, history: History, crowd: float) -> Measurement:
        """Called once at each look that found the line, with the number of lines of small print round it."""
        rect = self.letters_rect.scaled(*look.to_luma)
        if len(self.seen.standings) < MEASURED_LOOKS:
            self.seen.standings.append(standing(look.texture, rect, *(self._watched or (look.luma, rect)), crowd))
        self._watched = look.luma, rect
        seen = self.seen
        return partial(self._rest.watch, look, self.letters_rect, seen.reading, history, seen.arrival, crowd >= CROWD)

    def dismiss_doubt(self, look: SampledFrame) -> None:
        self._doubts += 1
        if self._stencil and self._doubts > FREE_DOUBTS:
            self._noise = InkChange(*np.maximum(self._noise, 1.3 * np.array(self._stencil.change(look.gray))))
        self._cut_stencil(look)

    def is_replaced_by(self, reading: RecognisedLine, look: SampledFrame) -> bool:
        """Whether other wording, however alike, now stands in its place. The reading and the ink must both say so."""
        old, rect, stood_s = self.seen.reading, reading.rect, look.time_s - self._grown_s
        if not (self._stencil and old.legible and reading.legible and self.seen.is_steady) or stood_s < STOOD_S:
            return False
        own = self._stencil.letters_rect
        in_row = own.overlap(rect).height > 0.6 * max(own.height, rect.height)
        in_place = in_row and max(own.share_in(rect), rect.share_in(own)) > 0.5
        is_whole = own.width > 0.8 * old.rect.width  # else the stencil was cut from a scrap of the line
        if not (in_place and is_whole) or self._counted_on(reading, look) or not surely_differ(old, reading):
            return False
        lost, gained, gained_alone = self._stencil.change(look.gray)
        short, long = sorted((old.key, reading.key), key=len)
        if len(short) < len(long) and short in long:
            typed = self.seen.arrival.entrance == "type_on" or self._grown_s > self.found_s
            # Filmed writing is often partly covered and uncovered where it stands.
            stayed = min(abs(rect.left - own.left), abs(rect.right - own.right)) < 0.15 * own.height
            laid_over = old.ink.is_pure_white or (old.ink.on_plain_background and reading.ink.on_plain_background)
            if stood_s < STOOD_BEFORE_MORE_S * (stayed + typed) or (stayed and not laid_over):
                return False
        # Footage of the letters' own shade hides a letter without taking ink, and shows it again without adding any.
        more = len(reading.key) - len(old.key)
        return (gained if more > 0 else lost if more < 0 else max(lost, gained_alone)) >= 1

    def is_changing_to(self, reading: RecognisedLine, look: SampledFrame) -> bool:
        """Whether the line has not stood yet, or runs as a clock, and now reads otherwise."""
        is_early = look.time_s - self._grown_s < STOOD_S and surely_differ(self.seen.reading, reading)
        return reading.legible and (self._counted_on(reading, look) or (is_early and self.is_same_line(reading, look)))

    def give_way(self, look: SampledFrame, history: History) -> int:
        """Ends the line where its letters changed, and returns the first position of those that follow."""
        assert self._stencil is not None
        self._replaced_at = self._stencil.changed_at(look, history)
        self.seen_at = min(self.seen_at, self._stencil.position)
        self.stale = self.doubted = False
        return self._replaced_at

    def is_same_line(self, reading: RecognisedLine, look: SampledFrame) -> bool:
        """Whether a new reading is this line again: misread, moved, typed further, partly hidden or counted on."""
        old, rect = self.seen.reading, reading.outline.rect
        inside = max(rect.share_in(self.rect), self.rect.share_in(rect))
        if not (old.legible and reading.legible):
            return inside > 0.6 and (
                self.seen_at == look.position or (old.legible and fuzz.ratio(old.key, reading.key) > 70)
            )
        if old.key == reading.key:
            growth = rect.height / self.rect.height
            if self._looks_at_rest > 2 and (growth < 0.4 or (growth > 1.6 and not inside)):
                return False  # the name of a title card, as small print in the next scene or the last
            near = rect.distance_to(self.rect) < 0.5 * max(look.gray.shape)
            return inside > 0.3 or (near and self.seen_at < look.position)
        if not rect.overlap(self.rect).area:
            return False
        if inside >= 0.6 and self._counted_on(reading, look):
            return True
        return bool(chances([self.pair_features(reading, look)], stored_weights(SAMENESS))[0, 1] > 0.5)

    def _is_crossed_by(self, reading: RecognisedLine, look: SampledFrame) -> bool:
        """Whether it is fading under the next title, with which it reads as one longer line."""
        old = self.seen.reading
        has_stood = self._looks_at_rest > 2 and old.confidence >= SURE and old.ink.on_plain_background
        is_longer = len(reading.key) > len(old.key) and self.seen_at == look.position
        return has_stood and is_longer and self._pattern.compare(look.gray, self.rect).gain < 0.92

    def pair_features(self, reading: RecognisedLine, look: SampledFrame) -> dict[str, float]:
        """What the model that training/words/sameness.py fits is told of this line and another wording in its place."""
        seen, own, rect = self.seen, self.rect, reading.outline.rect
        short, long = sorted((seen.reading.key, reading.key), key=len)
        match = self._pattern.compare(look.gray, own)
        return {
            "new_inside": rect.share_in(own),
            "old_inside": own.share_in(rect),
            "taller": math.log(rect.height / own.height),
            "wider": math.log(rect.width / own.width),
            "away": math.log1p(rect.distance_to(own) / own.height),
            "left_away": math.log1p(abs(rect.left - own.left) / own.height),
            "right_away": math.log1p(abs(rect.right - own.right) / own.height),
            "likeness": fuzz.ratio(short, long),
            "likeness_of_part": fuzz.partial_ratio(short, long),
            "starts_alike": long.startswith(short),
            "more_letters": math.asinh(len(reading.key) - len(seen.reading.key)),
            "letters": math.log(len(short)),
            "old_confidence": seen.reading.confidence,
            "new_confidence": reading.confidence,
            "is_held": self.seen_at == look.position,
            "looks": math.log1p(min(seen.looks, 10)),
            "looks_moving": math.log1p(min(seen.looks_moving, 10)),
            "looks_at_rest": math.log1p(min(self._looks_at_rest, 10)),
            "agreement": match.agreement,
            "gain": min(2, max(0, match.gain)),
            "stood_s": min(2, look.time_s - self._grown_s),
        }

    def _counted_on(self, reading: RecognisedLine, look: SampledFrame) -> bool:
        old = self.seen.reading
        words, digits = zip(*(re.subn(r"\d", "", each.key) for each in (old, reading)), strict=True)
        small = old.letter_px < SMALL_SHARE * min(look.gray.shape)
        shown_s = look.time_s - self.found_s
        ticking = self.seen.counts or shown_s < STOOD_S or _ticked(old.text, reading.text, shown_s)
        return small and ticking and words[0] == words[1] and min(digits) > len(words[0]) / 2 and old.key != reading.key

    def reread(self, reading: RecognisedLine, look: SampledFrame, history: History) -> None:
        """Takes a new reading of this line."""
        if self._is_crossed_by(reading, look):
            self.stale = False
            return
        seen, old, rect = self.seen, self.seen.reading, reading.outline.rect
        if (
            self.seen_at == look.position
            and old.legible
            and reading.confidence * reading.legible < old.confidence - 0.05
        ):
            self._rereads, self._unsettled, self.stale = self._rereads + 1, False, False
            return
        growth = (rect.width - self.rect.width) / rect.height
        longer = reading.legible and len(reading.key) > len(old.key)
        wider = reading.rect.width > self.letters_rect.width + 0.25 * reading.letter_px
        longer = longer and (wider or (old.key in reading.key and reading.confidence > 0.99))
        shorter = len(reading.key) < len(old.key) and rect.width < old.outline.rect.width - rect.height / 3
        zoomed = reading.key == old.key and abs(growth) > 0.5 and abs(rect.width / self.rect.width - 1) > 0.12
        shifted = not zoomed and min(abs(np.subtract(rect, self.rect)[::2])) > 0.5 * rect.height
        shifted |= not zoomed and abs(rect.centre[1] - self.rect.centre[1]) > 0.4 * rect.height
        # What was read through a cross-fade has letters of both titles, so the true line is the shorter.
        if (
            shorter
            and self._is_young(look)
            and old.confidence < 0.99
            and reading.confidence > max(BEYOND_DOUBT, old.confidence)
        ):
            shorter = False
            self._votes.clear()
        fading = not (shifted or zoomed) and self._pattern.compare(look.gray, self.rect).gain < 0.8
        settling = self._is_young(look) and not (shorter or fading or self._looks_at_rest > 1)
        if self.seen_at < look.position:
            self._mark_seen(look, rect.distance_to(self.rect) > 0.25 * rect.height and not (longer or shorter))
        self._rereads += 1
        self._unsettled, self.stale = longer or shifted or zoomed, False
        if seen.counts and look.time_s - self._spun_s >= STOOD_S and not _CLOCK.search(old.text):
            # A counter is listed with the value that it comes to rest on.
            seen.counts, seen.reading, old, shorter = False, reading, reading, False
            self._votes.clear()
        elif self._counted_on(reading, look) and not longer:
            seen.counts, self._spun_s = True, look.time_s
        if longer:
            self._votes.clear()
            self._rereads, self._looks_at_rest, self._grown_s = 0, 0, look.time_s
        if not shorter and not seen.counts:
            self._votes[reading.key] += _weight(reading)
            leads = self._votes[reading.key] >= self._votes[old.key] and reading.legible >= old.legible
            surer = old.confidence < SURE <= reading.confidence
            if leads and (reading.key != old.key or settling or surer or not old.legible):
                seen.reading, self._styled = reading, rect.cut(look.gray).copy()
                self._styles = [reading] if longer or settling else [*self._styles[-4:], reading]
        self._learn(reading, look)
        if seen.reading is reading and (settling or longer) and look.time_s - self.found_s < HISTORY_S - 1:
            self._trace_again(history, "slide" if shifted else "scale" if zoomed else "type_on" if longer else None)

    def _trace_arrival(self, history: History) -> None:
        seen = self.seen
        seen.arrival = trace_arrival(self._small_pattern, history, self._learnt_at, self._earliest)
        first = seen.first = seen.arrival.first
        if first > history.first:
            seen.change_on_coming = change_of(history[first - 1].luma, history[first].luma)
            seen.came_alone = (
                _change_round(self._small_pattern.rect, history[first - 1].luma, history[first].luma) < 0.3
            )

    def _trace_again(self, history: History, change: Entrance | None) -> None:
        """The finished line shows its entrance best; `change` is what the readings alone suggest."""
        seen, old = self.seen, self.seen.arrival
        new = trace_arrival(self._small_pattern, history, self._learnt_at, self._earliest)
        if new.first <= old.first + 2 and new.entrance not in ("cut", None):
            entrance = new.entrance
        elif old.entrance in ("cut", None):
            entrance = new.entrance if new.entrance not in ("cut", None) else change or old.entrance
        else:
            entrance = old.entrance
        seen.first = min(old.first, new.first)
        seen.arrival = Arrival(seen.first, seen.first if entrance == "cut" else max(old.settled, new.settled), entrance)

    def close(self, history: History, gone_at: int) -> Measurement:
        """Ends the track. `gone_at` is the position of the first look that did not find it."""
        typical = min(self._styles, key=lambda style: sum(_unlikeness(style, other) for other in self._styles))
        ink = replace(typical.ink, mask=np.zeros((0, 0), bool))
        self.seen.reading = replace(self.seen.reading, outline=typical.outline, ink=ink)
        gone_at = self._replaced_at or gone_at
        positions = range(max(self.seen_at + 1, history.first), gone_at)
        pattern = self._small_pattern
        rect = pattern.rect if self.rect == self._pattern.rect else self.rect.scaled(*self._to_luma)
        steps = trace(pattern, history, rect, positions)
        self.seen.last = gone_at - 1 if self.seen.counts else steps[-1].position if steps else self.seen_at
        if history.first <= (last := self.seen.last) < history.last:
            self.seen.change_on_going = change_of(history[last].luma, history[last + 1].luma)
        return partial(self._rest.finish, history, self.seen.arrival, self.seen.last)


def _ticked(before: str, after: str, shown_s: float) -> bool:
    """Whether both are times on a clock that ran, up or down, for about `shown_s`."""
    one, other = (int(time[1]) * 60 + int(time[2]) if (time := _CLOCK.search(t)) else math.inf for t in (before, after))
    return abs(one - other) <= shown_s + 1.5


def _unlikeness(one: RecognisedLine, other: RecognisedLine) -> float:
    colors = [list(bytes.fromhex(reading.ink.color[1:])) for reading in (one, other)]
    return math.dist(*colors) / 255 + math.dist(one.rect, other.rect) / (one.letter_px + other.letter_px)


def _weight(reading: RecognisedLine) -> int:
    """One sure reading outvotes several doubtful ones."""
    return round(1 / (1.01 - reading.confidence)) if reading.legible else 0


def _change_round(rect: Rect, before: Pixels, after: Pixels) -> float:
    """The share of the pixels round a line, not counting its own, that differ by more than noise."""
    changed = np.abs(before.astype(np.int16) - after) > 6
    wide = rect.padded(*(2 * (max(rect.height, 12),))).cut(changed)
    own = rect.cut(changed)
    return float(wide.sum() - own.sum()) / max(1, wide.size - own.size)
