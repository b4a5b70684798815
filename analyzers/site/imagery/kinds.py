"""Cuts a page's pictures out for the naming model, and gives each its kind."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from ....briefs.models.site_effects import SitePicture
from ....briefs.models.words import Box
from ... import css
from ...image.rect import Rect
from ...image.resize import Pixels, resized
from ...vision.picture_kinds import kind_of
from ..view import View

if TYPE_CHECKING:
    from ...vision.embedder import Embedder

Embeddings = dict[Box, NDArray[np.float32]]

_MAX_NAMED = 5  # each takes 66 ms
_SIDE_PX = 224
_MOST_COVERED = 0.35


def embed_pictures(pictures: Sequence[SitePicture], view: View, embedder: "Embedder", known: Embeddings) -> Embeddings:
    """Of the most prominent, which are first. Of several of one size, two stand for the rest."""
    found: Embeddings = {}
    for box, picture in ((picture.box, picture) for picture in pictures):
        if len(found) < _MAX_NAMED and sum(other[2:] == box[2:] for other in found) < 2:
            if box in known:
                found[box] = known[box]
            elif (bare := bare_picture(picture, view)) is not None:
                found[box] = embedder.embed(bare)
    return found


def name_pictures(pictures: Sequence[SitePicture], embeddings: Embeddings) -> None:
    for picture in (picture for picture in pictures if picture.box in embeddings):
        kind, subject = kind_of(embeddings[picture.box])
        if not ("behind_text" in picture.treatments and kind in ("interface", "diagram")):
            picture.kind, picture.subject = kind, subject


def bare_picture(picture: SitePicture, view: View) -> Pixels | None:
    """Lifted if it is dark, and with the page's words painted out: the model would take them for an interface.

    None where they hide too much of it.
    """
    if view.pixels is None:
        return None
    rect = Rect.of(*picture.box)
    small = resized(rect.cut(view.pixels), (_SIDE_PX, _SIDE_PX))
    covered = np.zeros(small.shape[:2], np.uint8)
    for cover in _covers(picture, view):
        if (part := cover.padded(4, 0).overlap(rect).moved(-rect.left, -rect.top)).area:
            part.scaled(_SIDE_PX / rect.width, _SIDE_PX / rect.height).cut(covered)[:] = 1
    if covered.mean() > _MOST_COVERED:
        return None
    if covered.any():
        small = np.asarray(cv2.inpaint(small, covered, 2, cv2.INPAINT_TELEA), np.uint8)
    gain = min(3.0, 220 / max(1.0, float(np.percentile(small, 99))))
    return np.clip(small * gain, 0, 255).astype(np.uint8) if gain > 1 else small


def _covers(picture: SitePicture, view: View) -> Iterator[Rect]:
    """The words and boxes that lie on it. Those of a drawing or a mock-up are its own."""
    rect, is_backdrop = Rect.of(*picture.box), "full_bleed" in picture.treatments
    own = next((one for one in view.elements if one.tag == "img" and one.seen and one.seen.box == picture.box), None)
    under = own.paint_order if own and "cut_out" in picture.treatments else -1  # it may float before a headline
    for element in () if picture.medium in ("drawing", "mock_up") else view.elements:
        if element.seen and element.paint_order >= under and element.seen.overlap(rect).area:
            is_solid = css.color(element.style["background-color"]).alpha > 0.5 or (
                is_backdrop and element.tag == "img"
            )
            if is_solid and element.seen.area < 0.5 * rect.area:
                yield element.seen
            else:
                yield from (line for run in element.runs for line in run.lines)
