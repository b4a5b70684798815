"""Names how a line comes on or leaves, with a small network that training/entrances fits to generated clips."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import numpy as np

from ....briefs.models.camera import Easing
from ....briefs.models.words import Edge, Entrance, Unit
from ...image.rect import Rect
from ...numeric.weights import onnx_network
from ...ocr import networks
from .course import Course, Route, Values
from .score import arrival_score

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

NETWORK_PATH = Path(__file__).with_name("movement.onnx")
ENTRANCES: tuple[Entrance, ...] = get_args(Entrance)
UNITS: tuple[Unit, ...] = get_args(Unit)
SURE = 0.45
"""The least chance at which a kind is named."""
PLAINLY = 0.75
"""The chance from which a blur is told, or a unit that the letters' own times do not bear out."""
TRACED_ODDS = 2
"""How much the tracker's own trace counts for."""
SHORTEST_SLIDE, LEAST_GROWTH = 0.4, 0.1
"""A line that fades in is seen as a fade unless it travels this share of its letters' height, or grows this much."""
NUDGE = 0.15
"""A shift of less than this share of the letters' height is within the error of following them."""


@dataclass(frozen=True)
class Movement:
    """The fields are those of a ScreenLine."""

    entrance: Entrance | None
    entrance_s: float | None = None
    unit: Unit | None = None
    stagger_s: float | None = None
    comes_from: Edge | None = None
    travel: float | None = None
    start_scale: float | None = None
    fades_in: bool = False
    blurs_in: bool = False
    masked: bool = False
    easing: Easing | None = None
    overshoots: bool = False


@cache
def _network() -> "InferenceSession":
    return onnx_network(NETWORK_PATH)


def _chances(course: Course, text: str, rect: Rect) -> list[Values]:
    """Of each entrance, of each unit, of a blur or none, and of a mask or none."""
    odds = np.exp(networks.run(_network(), arrival_score(course.glimpses, rect, text, course.shade)).astype(float))
    return [head / head.sum() for head in np.split(odds, np.cumsum([len(ENTRANCES), len(UNITS), 2]))]


def name_movement(course: Course, text: str, rect: Rect, traced: Entrance | None = None) -> Movement:
    """The entrance is None for a line that was there from the first frame, or whose coming is unclear.

    `traced` is what the tracker took it for, which follows a line further and saw it being read.
    """
    if np.median(course.reached_s[2]) == course.times_s[0]:
        return Movement(None)
    of_entrance, of_unit, (_, blurred), (_, masked) = _chances(course, text, rect)
    by_word = " " in text and of_unit[UNITS.index("word")] > PLAINLY
    # The tracker takes any line that grows for typing, also one that grows by words.
    hinted = ("cut", "fade") if by_word and traced == "type_on" else (traced,)
    of_entrance *= [0 if by_word and name == "type_on" else TRACED_ODDS if name in hinted else 1 for name in ENTRANCES]
    if of_entrance.max() < SURE * of_entrance.sum() and not by_word:
        return Movement(None)
    entrance = ENTRANCES[int(of_entrance.argmax())]
    of_unit *= [name != ("word" if " " not in text else "letter" if entrance == "cut" else None) for name in UNITS]
    unit = "letter" if entrance == "type_on" else "line" if entrance == "wipe" else UNITS[int(of_unit.argmax())]
    begun, half, done = course.reached_s
    parts = course.word_of if unit == "word" else np.arange(len(half))
    arrivals_s = np.array([np.median(half[parts == part]) for part in np.unique(parts)])
    if entrance != "type_on" and np.ptp(arrivals_s) < 1.5 * course.frame_s and of_unit.max() < PLAINLY:
        unit = "line"
    gaps_s = np.abs(np.diff(arrivals_s))
    stagger_s = (
        None if unit == "line" or not len(gaps_s) else float(np.median(gaps_s) if unit == "word" else gaps_s.mean())
    )
    if entrance in ("cut", "type_on"):
        return Movement(entrance, 0.0 if unit == "line" else float(np.ptp(arrivals_s)), unit, stagger_s)
    if entrance == "wipe":
        side = "left" if np.polyfit(parts, half, 1)[0] > 0 else "right"
        return Movement(entrance, float(done.max() - begun.min()) + course.frame_s, unit, comes_from=side)

    path = course.route(course.line_area if unit == "line" else course.word_area)
    start_s, end_s = np.quantile(begun, 0.1), np.quantile(done, 0.9)
    moving = np.flatnonzero((path.away > NUDGE / 2) | (np.abs(path.growth) > 0.02))
    if entrance != "fade" and len(moving):
        start_s, end_s = min(start_s, path.times_s[moving[0]]), max(end_s, path.times_s[moving[-1]])
    # The levels leave out the first and last 15% of a fade.
    length_s = float(end_s - start_s) * (1.3 if entrance == "fade" and unit == "line" else 1) + course.frame_s
    first = int(np.argmax(path.gain > 0.15))
    travels = entrance != "scale" and unit != "letter" and path.away[first] >= NUDGE and len(moving) > 0
    scales = entrance == "scale" and abs(path.growth[first]) > 0.05
    fades_in = entrance == "fade" or bool((path.gain < 0.65).sum() > (length_s > 0.2))
    is_masked = entrance == "slide" and bool(masked > SURE)
    is_slight = path.away.max() < SHORTEST_SLIDE and np.abs(path.growth).max() < LEAST_GROWTH
    if is_slight and path.gain[0] < 0.5 and fades_in and not is_masked and blurred < PLAINLY and traced != entrance:
        entrance = "fade"
    left = path.growth if scales else _along(path, first) if travels else 1 - path.gain
    is_seen = scales or travels or (entrance == "fade" and unit == "line")
    return Movement(
        entrance,
        length_s,
        unit,
        stagger_s,
        comes_from=_edge(path.across[first], path.down[first]) if travels else None,
        travel=float(path.away[first]) if travels else None,
        start_scale=float(np.exp(path.growth[first])) if scales else None,
        fades_in=fades_in,
        blurs_in=bool(blurred > PLAINLY),
        masked=is_masked,
        easing=_easing(path.times_s[first:], left[first:]) if is_seen else None,
        overshoots=bool((scales or travels) and (left * np.sign(left[first]) < (-0.025 if scales else -0.1)).sum() > 1),
    )


def _along(path: Route, first: int) -> Values:
    """How far the piece is from its place, towards where it came from."""
    return (path.across * path.across[first] + path.down * path.down[first]) / path.away[first]


def _edge(across: float, down: float) -> Edge:
    if abs(across) > abs(down):
        return "right" if across > 0 else "left"
    return "below" if down > 0 else "above"


def _easing(times_s: Values, left: Values) -> Easing | None:
    """The curve nearest to the share of the way that is left at each time. Too few frames tell none."""
    if abs(left[0]) < 0.05 or (end := int(np.argmax(np.r_[left / left[0], 0] < 0.04))) < 4:
        return None
    end = min(end, len(left) - 1)
    time, done = (times_s[: end + 1] - times_s[0]) / (times_s[end] - times_s[0]), 1 - left[: end + 1] / left[0]
    curves: dict[Easing, Values] = {
        "linear": time,
        "ease_out": 1 - (1 - time) ** 1.7,
        "ease_in": time**2,
        "ease_in_out": time**2 * (3 - 2 * time),
    }
    return min(curves, key=lambda name: float(np.abs(curves[name] - done).sum()))
