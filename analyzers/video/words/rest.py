"""What is measured of a line once it has come to rest: how it came and left, its dressing and its lettering."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ....briefs.models.words import Entrance
from ...fonts import Lettering, cut_lettering
from ...fonts.index import load_index
from ...image.rect import Rect
from ...image.resize import Pixels
from ...ocr.dressing import Dressing, measure_dressing
from ...ocr.recognise import RecognisedLine
from .course import measure_course
from .entrance import Arrival
from .movement import Movement, name_movement
from .views import Glimpse, History, SampledFrame, is_unchanged

# Heights of letters, as shares of the picture's shorter side, from which each thing is worth measuring.
LETTERED, DRESSED, SEEN_OUT = 0.018, 0.028, 0.035
DRESSED_AT_RESTS = (1, 2, 4, 7, 11, 16)
"""A highlight passes from word to word, and a box may come on seconds after its line."""
LEAD_S = 0.7
"""How long before the whole line could first be followed its first letters are looked for."""
MOST_FPS = 35


@dataclass
class Setting:
    """How a line is set. Rectangles are in working pixels."""

    panels: list[Rect] = field(default_factory=list)
    """The boxes, cards or windows round it, from the inside out."""
    panels_at: int = 0
    lettering: Lettering | None = None
    dressings: list[Dressing] = field(default_factory=list)
    coming: Movement | None = None
    leaving: Movement | None = None


class _Stop(NamedTuple):
    position: int
    rect: Rect
    """In the pixels of the small luma."""
    contrast: float


class RestWatcher:
    """Is shown a line at every look, and measures each thing once, at the look that suits it."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._reading: RecognisedLine | None = None
        self._rect: Rect | None = None
        self._is_crowded = False
        self._size = 0.0
        self._dressed: Pixels | None = None
        self._rests = 0
        self._stops: deque[_Stop] = deque(maxlen=5)
        self._clearest: tuple[SampledFrame, Rect, _Stop] | None = None
        """Of a line that has not rested yet, and may never."""

    def watch(
        self,
        look: SampledFrame,
        rect: Rect,
        reading: RecognisedLine,
        history: History,
        arrival: Arrival,
        is_crowded: bool,
    ) -> None:
        """`rect` is tight round the letters, and `arrival` is as far as they have been traced."""
        self._is_crowded = is_crowded
        if not reading.legible or reading.outline.tilt_degrees:
            return
        if self._reading and self._reading.text != reading.text:
            self._setting.dressings = []
            self._rests, self._clearest = 0, None
            self._stops.clear()
            if len(reading.key) > len(self._reading.key):
                self._setting.coming = None
        if self._rests and self._rect and rect.share_in(self._rect) > 0.95:
            rect = self._rect  # a word that changes colour drops out of the tracker's ink, but is still there
        self._rect = rect
        self._reading, self._size = reading, rect.height / min(look.gray.shape)
        small = rect.scaled(*look.to_luma)
        stop = _Stop(look.position, small, float(small.cut(look.luma).std()))
        before = self._stops[-1] if self._stops else None
        self._stops.append(stop)
        if not (before and _is_still(before, stop)):
            if not self._rests and (not self._clearest or stop.contrast > 0.9 * self._clearest[2].contrast):
                self._clearest = look, rect, stop
            return
        self._rests += 1
        if self._rests == 1:
            self._clearest = None
            self._portray(look, rect)
            self._measure_coming(stop, history, arrival)
        if self._rests in DRESSED_AT_RESTS:
            self._dress(look, rect)

    def finish(self, history: History, arrival: Arrival, last: int) -> None:
        """Measures what is left, when the line has gone after position `last`."""
        first = arrival.first
        stops = [stop for stop in self._stops if history.first <= stop.position <= last]
        if self._clearest and not self._rests:
            self._portray(*self._clearest[:2])
            self._dress(*self._clearest[:2])
        if stops:
            clearest = max(stop.contrast for stop in stops)
            clear = [stop for stop in stops if stop.contrast >= 0.93 * clearest]
            self._measure_coming(_clearest_near(clear[min(1, len(clear) - 1)], history, first, last), history, arrival)
            if self._size >= SEEN_OUT:
                stop = _clearest_near(clear[max(0, len(clear) - 2)], history, first, last)
                after = [history[at] for at in range(min(history.last, last + 8), stop.position - 1, -1)]
                self._setting.leaving = self._movement([Glimpse(-time_s, luma) for time_s, luma in after], stop)

    def _portray(self, look: SampledFrame, rect: Rect) -> None:
        across, down = look.to_luma
        panels = look.edges.panels_round(rect.scaled(across, down))
        self._setting.panels = [panel.scaled(1 / across, 1 / down) for panel in panels]
        self._setting.panels_at = look.position
        if self._size >= LETTERED:
            rgb, zoom = look.whole_picture()
            self._setting.lettering = cut_lettering(rgb, rect.scaled(zoom))
            load_index()  # now, beside other work, rather than alone at the end

    def _dress(self, look: SampledFrame, rect: Rect) -> None:
        if self._reading and self._size >= DRESSED:
            patch, dressings = rect.padded(rect.height, rect.height / 2).cut(look.gray), self._setting.dressings
            if dressings and is_unchanged(patch, self._dressed):
                dressings.append(dressings[-1])
                return
            self._dressed = patch.copy()
            rgb, zoom = look.picture_for(0.8 * rect.height)
            text, color = self._reading.text, self._reading.ink.color
            dressings.append(measure_dressing(rgb, rect.scaled(zoom), text, color))

    def _measure_coming(self, stop: _Stop, history: History, arrival: Arrival) -> None:
        first = arrival.first
        is_large = self._size >= (DRESSED if self._is_crowded else LETTERED)
        if self._setting.coming is None and is_large and history.first <= first <= stop.position:
            from_s = history[first].time_s - LEAD_S
            glimpses = (history[at] for at in range(history.first, stop.position + 1))
            self._setting.coming = self._movement(
                [each for each in glimpses if each.time_s >= from_s], stop, arrival.entrance
            )

    def _movement(self, glimpses: list[Glimpse], stop: _Stop, traced: Entrance | None = None) -> Movement | None:
        if self._reading is None or len(glimpses) < 3 or stop.rect.height < 3:
            return None
        step = int(len(glimpses) / (glimpses[-1].time_s - glimpses[0].time_s + 0.1) / MOST_FPS) + 1
        kept = glimpses[::-step][::-1] if len(glimpses) > 3 * step else glimpses
        text, shade = self._reading.text, self._reading.ink.shade
        return name_movement(measure_course(kept, stop.rect, text, shade), text, stop.rect, traced)


def _clearest_near(stop: _Stop, history: History, first: int, last: int) -> _Stop:
    """A brief line may be looked at only while it fades in and out, and be whole in the frames between."""
    positions = range(max(first, history.first, stop.position - 5), min(last, history.last, stop.position + 5) + 1)
    near = (_Stop(at, stop.rect, float(stop.rect.cut(history[at].luma).std())) for at in positions)
    best = max(near, key=lambda each: each.contrast, default=stop)
    return best if best.contrast > 1.1 * stop.contrast else stop


def _is_still(before: _Stop, now: _Stop) -> bool:
    """In the same place, and neither gaining contrast nor losing more than passing footage would take."""
    moved = np.abs(np.subtract(before.rect, now.rect)).max() > max(1.0, 0.2 * now.rect.height)
    return not moved and 0.8 * before.contrast <= now.contrast <= 1.1 * before.contrast
