"""What may be said of a picture's framing: each thing only where it was right nine times in ten."""

from typing import Literal, NamedTuple

from ....briefs.picture.notes import placement_words
from ...vision.regions import Block
from .chances import SHOWS, STRIPS, Evidence, Side
from .maps import Weights

# The least chances, chosen on photographs left out of the fit (python -m training.composition prints that score).
_SHOWS_CHANCE: dict[Literal["one", "several", "none"], float] = {"one": 0.8, "several": 0.7, "none": 0.9}
_EMPTY_CHANCE, _SYMMETRIC_CHANCE, _SHALLOW_CHANCE, _DEEP_CHANCE = 0.95, 0.95, 0.75, 0.9
_BOX_DOUBT = 0.15
_DEEP_SHARP_SHARE = 0.4  # a sharp thing on a plain background says nothing of the lens
# From the middle, as shares of the frame. Between the first two, a subject is neither centred nor on a third.
_CENTRE_REACH, _THIRD_FROM, _EDGE_FROM = 0.07, 0.1, 0.26


class Framing(NamedTuple):
    subjects: Literal["one", "several", "none"] | None = None
    box: Block | None = None
    empty_sides: tuple[Side, ...] = ()
    is_symmetric: bool | None = None
    depth: Literal["shallow", "deep"] | None = None


def framing_of(seen: Evidence, weights: Weights) -> Framing:
    def chance(head: str) -> float:
        return float(seen.chances(head, weights)[1])

    shows, empty = seen.chances("shows", weights), seen.chances("empty", weights)[:, 1]
    subjects = next(filter(lambda name: shows[SHOWS.index(name)] >= _SHOWS_CHANCE[name], _SHOWS_CHANCE), None)
    sides: list[Side] = list(STRIPS)
    shallow = chance("shallow")
    is_deep = 1 - shallow >= _DEEP_CHANCE and seen.surface.sharp.mean() > _DEEP_SHARP_SHARE
    return Framing(
        subjects,
        seen.maps.box() if subjects == "one" and seen.maps.box_doubt <= _BOX_DOUBT else None,
        tuple(sides[at] for at in (-empty).argsort() if empty[at] >= _EMPTY_CHANCE),
        chance("symmetric") >= _SYMMETRIC_CHANCE or None,
        "shallow" if shallow >= _SHALLOW_CHANCE else "deep" if is_deep else None,
    )


def placement_of(box: Block) -> str | None:
    """Only a subject that stays in one half is high or low: a bust that stands on the bottom edge is neither."""
    across, _ = box.offset
    if _CENTRE_REACH < abs(across) < _THIRD_FROM:
        return None
    side = None if abs(across) <= _CENTRE_REACH else "left" if across < 0 else "right"
    level = "upper" if box.bottom < 0.55 else "lower" if box.top > 0.45 else None
    return placement_words(side, level, is_at_edge=abs(across) > _EDGE_FROM)
