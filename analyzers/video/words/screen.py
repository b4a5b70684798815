"""The picture and the clip's times, as the sightings know them."""

from dataclasses import dataclass

from ..frame import Timeline
from .track import Sighting

# Letter heights are shares of the picture's shorter side, so that one rule serves wide and upright clips.
LARGEST_SUBTITLE = 0.075
NEIGHBOURS = 150
"""How many lines before and after one may share the screen with it."""


@dataclass(frozen=True)
class Screen:
    """The picture, in working pixels, and the clip's times."""

    width: int
    height: int
    timeline: Timeline

    def span_s(self, seen: Sighting) -> tuple[float, float]:
        return float(self.timeline.edges_s[seen.first]), float(self.timeline.edges_s[seen.last + 1])

    def duration_s(self, seen: Sighting) -> float:
        start_s, end_s = self.span_s(seen)
        return end_s - start_s

    def gap_s(self, earlier: Sighting, later: Sighting) -> float:
        return self.span_s(later)[0] - self.span_s(earlier)[1]

    def size(self, seen: Sighting) -> float:
        return seen.reading.letter_px / min(self.width, self.height)

    def place(self, seen: Sighting) -> tuple[float, float]:
        x, y = seen.rect.centre
        return x / self.width, y / self.height

    def is_centred(self, seen: Sighting) -> bool:
        return abs(self.place(seen)[0] - 0.5) < 0.04

    def is_marginal(self, seen: Sighting) -> bool:
        """Whether a line is small, near an edge, and not where subtitles go."""
        x, y = self.place(seen)
        at_edge = min(x, 1 - x) < 0.2 or min(y, 1 - y) < 0.15
        return at_edge and self.size(seen) < LARGEST_SUBTITLE and not (self.is_centred(seen) and y > 0.5)
