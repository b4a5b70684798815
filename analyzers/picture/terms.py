"""Names what a picture shows and how it is made. Its genre decides which questions are put to it."""

import math
from itertools import product

import numpy as np

from ...briefs.models.still import Still
from ...briefs.models.terms import Term
from ..color.palette import from_hex
from ..image.rect import Rect
from ..image.resize import Pixels, fitted_size, shrunk
from ..vision.embedder import Embedder
from ..vision.encoder import Floats
from ..vision.naming import Scores, contrast_scores, sure_terms, term_scores
from ..vision.scene import Scene
from .canvas import Canvas

_LIKELY_SCORE = 0.0  # evens. The advice asks more of a term the more prominently it says it
_OF_FOOTAGE = ("setting", "action", "view", "wardrobe")
_ART_SIDE_PX = 448
_CORNER_SHARE, _CORNER_DOUBT = 0.6, 0.5  # of each side; in log odds


def terms_of(still: Still, canvas: Canvas, scene: Scene, embedding: Floats, embedder: Embedder) -> list[Term]:
    if scene.is_blank:
        return []
    scores = contrast_scores(embedding, "form")
    if still.genre == "photograph":
        scores |= _of_groups(term_scores(embedding, scene, "filmed"), *_OF_FOOTAGE)
        scores |= contrast_scores(embedding, "viewpoint", *["pose"] * (still.subject == "person"))
        scores |= contrast_scores(embedding, "optics", "lamp", are_rivals=False)
        scores |= _with_corners(canvas.opening, embedding, embedder, "motif")
        return sure_terms(scores, _LIKELY_SCORE)
    scores |= contrast_scores(embedding, "ornament", are_rivals=False)
    if still.genre == "screenshot":
        scores |= _with_corners(canvas.opening, embedding, embedder, "widget", "motif")
    else:
        scores |= contrast_scores(embedding, "look", *["letters"] * (still.genre == "poster"))
    if (art := _wordless_art(still, canvas)) is not None:
        of_art = embedder.embed(art)
        scores |= contrast_scores(of_art, "artwork", "motif")
        if still.genre != "screenshot":
            scores |= _with_corners(art, of_art, embedder, "motif")
    return sure_terms(scores, _LIKELY_SCORE)


def _with_corners(rgb: Pixels, embedding: Floats, embedder: Embedder, *contrasts: str) -> Scores:
    """The whole picture is named for one thing alone, so its four corners are asked too."""
    scores = contrast_scores(embedding, *contrasts)
    rows, columns = (math.ceil(_CORNER_SHARE * side) for side in rgb.shape[:2])
    for down, across in product((slice(rows), slice(-rows, None)), (slice(columns), slice(-columns, None))):
        for key, score in contrast_scores(embedder.embed(rgb[down, across]), *contrasts).items():
            scores[key] = max(scores.get(key, -math.inf), score - _CORNER_DOUBT)
    return scores


def _of_groups(scores: Scores, *groups: str) -> Scores:
    return {key: score for key, score in scores.items() if key[0] in groups}


def _wordless_art(still: Still, canvas: Canvas) -> Pixels | None:
    """The artwork with the large words painted out, since the naming model would read them instead of looking."""
    artwork = still.arrangement.artwork if still.arrangement else None
    if still.ground and not artwork:
        return None
    rect = Rect.of(*artwork.box) if artwork else Rect(0, 0, still.width, canvas.opening_px)
    whole = rect.cut(canvas.rgb)
    art = np.array(shrunk(whole, fitted_size(whole.shape[1], len(whole), _ART_SIDE_PX)))
    zoom = len(art) / len(whole)
    for word in still.words:
        line = Rect.of(*word.box)
        if line.height > 0.025 * rect.height and line.overlap(rect).area:
            line.moved(-rect.left, -rect.top).scaled(zoom).padded(2, 2).cut(art)[:] = from_hex(word.background)
    return art
