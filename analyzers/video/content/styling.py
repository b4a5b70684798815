"""Gathers how a lone person is dressed and placed, and how cards are drawn, from a few of a clip's stills."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from ....briefs.models.content import Medium
from ....briefs.models.styling import CardFeature, CardSighting, LonePerson, ProgressBar, Styling, Wallpaper
from ...color.palette import to_hex
from ...image.resize import Pixels
from ...vision.encoder import Floats
from ...vision.panels import Panel, card_features, cards_among, find_panels, lone_button
from ...vision.portrait import Portrait, main_color, read_portrait
from ...vision.verdicts import Verdict
from ...vision.wallpaper import wallpaper_colors
from ..frame import Timeline
from ..stills import StillKeeper
from .samples import Sample

Item = TypeVar("Item")

_PERSON_SHARE = 0.4  # of the clip
_AGREEING = 0.6
_MOST_READ = 20  # stills of each run of shots, at about 7 ms each
_LAST_S = 2
_MOST_KEPT = 200  # of each kind of reading, since all pairs of them are compared
_EDGE_ROWS, _BAR_STEP, _BAR_STILLS = 16, 30, 4


class _Edge(NamedTuple):
    """For each row near the top or bottom, where its sharpest step lies and the colour before it."""

    time_s: float
    ends: Floats
    """As shares of the width; NaN where there is none."""
    colors: Pixels


class StylingReader:
    def __init__(self, keeper: StillKeeper, timeline: Timeline) -> None:
        self._keeper, self._edges_s = keeper, timeline.edges_s
        self._portraits: list[tuple[float, Portrait]] = []
        self._alone_s = 0.0
        self._features: dict[CardFeature, list[float]] = defaultdict(list)
        self._fills: list[Floats] = []
        self._button: Floats | None = None
        self._wallpaper: Wallpaper | None = None
        self._edges: dict[Literal["top", "bottom"], list[_Edge]] = {"top": [], "bottom": []}

    def add(
        self, shots: Sequence[Sequence[Sample]], verdicts: Sequence[Verdict], media: Sequence[Medium | None]
    ) -> None:
        """Takes some neighbouring shots."""
        wanted: list[tuple[Sample, str]] = []
        for samples, verdict, medium in zip(shots, verdicts, media, strict=True):
            if medium in ("graphics", "screen"):
                wanted += [(sample, medium) for sample in samples]
            elif medium == "filmed" and verdict.people == 1:
                self._alone_s += sum(sample.end_s - sample.start_s for sample in samples)
                wanted += [(sample, medium) for sample in samples if len(sample.scene.faces) == 1]
        for sample, medium in reversed(wanted[:: -1 - len(wanted) // _MOST_READ]):
            rgb, time_s = self._keeper.picture(sample.still), float(self._edges_s[sample.still.position])
            if medium == "graphics":
                self._add_graphic(rgb, time_s, is_last=sample.end_s > self._edges_s[-1] - _LAST_S)
            elif medium == "screen":  # its buttons and bars are the product's, not the editor's
                self._add_cards(find_panels(rgb), rgb, time_s)
                if not self._wallpaper and (colors := wallpaper_colors(rgb)):
                    self._wallpaper = Wallpaper(colors=[to_hex(color) for color in colors], time_s=time_s)
            else:
                self._portraits.append((time_s, read_portrait(rgb, sample.scene.faces[0])))

    def _add_cards(self, panels: list[Panel], rgb: Pixels, time_s: float) -> None:
        for feature in card_features(panels, rgb):
            self._features[feature].append(time_s)

    def _add_graphic(self, rgb: Pixels, time_s: float, *, is_last: bool) -> None:
        panels = find_panels(rgb)
        self._add_cards(panels, rgb, time_s)
        self._fills += [card.fill for card in cards_among(panels, rgb)[:1]]
        if is_last and (button := lone_button(panels, rgb)):
            self._button = button.fill
        if min(rgb.shape[:2]) > 4 * _EDGE_ROWS:
            self._edges["top"].append(_edge(rgb, time_s))
            self._edges["bottom"].append(_edge(rgb[::-1], time_s))

    def styling(self) -> Styling | None:
        duration_s = float(self._edges_s[-1] - self._edges_s[0])
        bars = (_progress_bar(edge, _thinned(stills), duration_s) for edge, stills in self._edges.items())
        found = Styling(
            person=self._person(min(1, self._alone_s / duration_s)),
            cards=[CardSighting(feature=name, times_s=times_s) for name, times_s in sorted(self._features.items())],
            card_color=_agreed_color(self._fills) if len(self._fills) > 1 else None,
            end_button=_agreed_color([self._button]),
            progress_bar=next(filter(None, bars), None),
            wallpaper=self._wallpaper,
        )
        return None if found == Styling() else found

    def _person(self, share: float) -> LonePerson | None:
        if share < _PERSON_SHARE or not self._portraits:
            return None
        times_s, portraits = zip(*_thinned(self._portraits), strict=True)
        backdrop = _agreed_color([each.backdrop for each in portraits])
        return LonePerson(
            share=share,
            times_s=list(times_s),
            wears=_agreed_color([each.wears for each in portraits]),
            backdrop=backdrop,
            is_backdrop_plain=bool(backdrop and np.mean([each.is_plain for each in portraits]) >= _AGREEING),
            backdrop_lightness=_agreed([each.lightness for each in portraits], 0.12),
            headroom=_agreed([each.headroom for each in portraits], 0.06),
        )


def _thinned(items: list[Item]) -> list[Item]:
    return items[:: 1 + len(items) // _MOST_KEPT]


def _agreed_color(colors: Sequence[Floats | None]) -> str | None:
    """A still that gave none counts half against."""
    known = [color for color in colors if color is not None]
    color, share = main_color(np.array(_thinned(known), np.float32))
    if color is None or share * len(known) < _AGREEING * (len(known) + len(colors)) / 2:
        return None
    return to_hex(color)


def _agreed(values: Sequence[float | None], reach: float) -> float | None:
    known = np.array([value for value in values if value is not None])
    if not len(known):
        return None
    middle = float(np.median(known))
    return middle if np.sum(np.abs(known - middle) <= reach) >= _AGREEING * len(values) else None


def _edge(rgb: Pixels, time_s: float) -> _Edge:
    rows = rgb[: _EDGE_ROWS + 8].astype(np.int16)
    steps = np.abs(rows[:, 4:] - rows[:, :-4]).max(axis=2)
    steps = (steps - steps[-1])[:_EDGE_ROWS]  # what goes on into the picture is no thin bar
    at = steps.argmax(axis=1)
    ends = np.where(steps.max(axis=1) >= _BAR_STEP, at / rgb.shape[1], np.nan).astype(np.float32)
    return _Edge(time_s, ends, rgb[np.arange(_EDGE_ROWS), np.maximum(at - 3, 0)])


def _progress_bar(edge: Literal["top", "bottom"], stills: list[_Edge], duration_s: float) -> ProgressBar | None:
    """In one row, the step moves right in proportion to time, at about a width for the clip's length."""
    times_s = np.array([still.time_s for still in stills])
    for row in range(_EDGE_ROWS):
        ends = np.array([still.ends[row] for still in stills])
        seen = ~np.isnan(ends)
        if seen.sum() < _BAR_STILLS or np.ptp(ends[seen]) < 0.3:
            continue
        first, second = np.triu_indices(seen.sum(), 1)
        speed = np.median((ends[seen][second] - ends[seen][first]) / (times_s[seen][second] - times_s[seen][first]))
        starts = ends - speed * times_s
        fits = np.abs(starts - np.nanmedian(starts)) < 0.05
        if 0.5 < speed * duration_s < 1.3 and fits.sum() >= max(_BAR_STILLS, _AGREEING * len(stills)):
            color = np.median([still.colors[row] for still, fit in zip(stills, fits, strict=True) if fit], axis=0)
            return ProgressBar(edge=edge, color=to_hex(color))
    return None
