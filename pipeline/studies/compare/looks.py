"""Sets two studies' frames or screens before the picture model."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import ImageOps

from ....analyzers.vision.encoder import Encoder, Floats
from ....analyzers.vision.resemblance import SIDE_PX, Signature, resemblances, signature_of
from ....briefs.compare.views import View, views_of
from ..study import Study

_MOST_VIEWS = 24


@dataclass(frozen=True)
class Resemblance:
    likeness: float
    unmatched: tuple[View, View]
    """Their view that the work is least like, and the work's that comes nearest to it."""


def resemblance(theirs: Study, mine: Study, encoder: Encoder, *, with_hue: bool, negative: bool) -> Resemblance | None:
    """Each view is matched with its nearest on the other side, and counts by its time or height.

    `negative` turns the work over, for a project whose own background is of the opposite tone.
    """
    ones, others = (_sampled(views_of(study)) for study in (theirs, mine))
    if not (ones and others):
        return None
    alike = resemblances(
        [_signature(encoder, view, theirs.folder, with_hue, False) for view in ones],
        [_signature(encoder, view, mine.folder, with_hue, negative) for view in others],
    )
    length = min(views[-1].end - views[0].start for views in (ones, others))
    likeness = min(_best_stretch(alike.max(axis=1), ones, length), _best_stretch(alike.max(axis=0), others, length))
    worst = int(np.argmax((1 - alike.max(axis=1)) * [view.end - view.start for view in ones]))
    return Resemblance(likeness, (ones[worst], others[int(alike[worst].argmax())]))


def _sampled(views: list[View]) -> list[View]:
    """Of many, those at even steps, each standing for its step."""
    if len(views) <= _MOST_VIEWS:
        return views
    edges = np.linspace(views[0].start, views[-1].end, _MOST_VIEWS + 1)
    chosen = np.searchsorted([view.end for view in views], (edges[:-1] + edges[1:]) / 2).clip(max=len(views) - 1)
    return [views[at]._replace(start=edges[step], end=edges[step + 1]) for step, at in enumerate(chosen)]


def _best_stretch(matches: Floats, views: list[View], length: float) -> float:
    """The mean of the best stretch as long as the shorter side, since that cannot show the rest."""
    starts, ends = np.array([(view.start, view.end) for view in views]).T
    firsts = np.linspace(starts[0], max(starts[0], ends[-1] - length), 9)[:, None]
    weights = (np.minimum(ends, firsts + length) - np.maximum(starts, firsts)).clip(0) + 1e-9
    return float(np.clip((weights @ matches / weights.sum(axis=1)).max(), 0, 1))


def _signature(encoder: Encoder, view: View, folder: Path, with_hue: bool, negative: bool) -> Signature:
    image = view.opened(folder, SIDE_PX)
    image = image if with_hue else image.convert("L").convert("RGB")
    return _encoded(encoder, (ImageOps.invert(image) if negative else image).tobytes(), image.size)


@lru_cache(maxsize=2 * _MOST_VIEWS)
def _encoded(encoder: Encoder, pixels: bytes, size: tuple[int, int]) -> Signature:
    """Each round of changes is compared with the same reference."""
    return signature_of(encoder, np.frombuffer(pixels, np.uint8).reshape(*size[::-1], 3))
