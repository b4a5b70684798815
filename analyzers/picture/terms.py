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
_CHARTS, _WIDGET_SHIFT = ("line_chart", "bar_chart", "gauges"), 0.6
# Added to the log odds of a photograph's terms. Chosen by eye on contact sheets of 190 photographs, ranked for each.
_SHIFTED = {
    2.0: "texture dramatic_sky",
    1.5: "blurred_ground silhouette geometry curves macro",
    1.2: "rays flare layers glowing_lights smoke head_on sunshine overcast lamplight studio_light",
    1.0: "mist repetition reflection leading_lines golden_hour window_light",
    0.4: "bokeh long_exposure aerial night",
    -1.0: "motion_blur tiny_figure high_angle",
    -2.0: "flash",
}
_SHIFTS = {term: shift for shift, terms in _SHIFTED.items() for term in terms.split()}


def terms_of(still: Still, canvas: Canvas, scene: Scene, embedding: Floats, embedder: Embedder) -> list[Term]:
    if scene.is_blank:
        return []
    scores = contrast_scores(embedding, "form")
    if still.genre == "photograph":
        scores |= _of_groups(term_scores(embedding, scene, "filmed"), *_OF_FOOTAGE)
        scores |= contrast_scores(embedding, *["pose"] * (still.subject == "person"))
        devices = contrast_scores(embedding, "optics", "lamp", "viewpoint", are_rivals=False)
        scores |= {key: score + _SHIFTS.get(key[1], 0) for key, score in devices.items()}
        scores |= _best_of(embedding, _corners(canvas.opening, embedder), "motif")
        return sure_terms(scores, _LIKELY_SCORE)
    scores |= contrast_scores(embedding, "ornament", are_rivals=False)
    if still.genre == "screenshot":
        corners = _corners(canvas.opening, embedder)
        scores |= _best_of(embedding, corners, "motif") | _widgets(embedding, corners)
    else:
        scores |= contrast_scores(embedding, "look", *["letters"] * (still.genre == "poster"))
    if (art := _wordless_art(still, canvas)) is not None:
        of_art = embedder.embed(art)
        scores |= contrast_scores(of_art, "artwork", "motif")
        if still.genre != "screenshot":
            scores |= _best_of(of_art, _corners(art, embedder), "motif")
    return sure_terms(scores, _LIKELY_SCORE)


def _corners(rgb: Pixels, embedder: Embedder) -> list[Floats]:
    """The whole picture is named for one thing alone, so its four corners are asked too."""
    rows, columns = (math.ceil(_CORNER_SHARE * side) for side in rgb.shape[:2])
    corners = product((slice(rows), slice(-rows, None)), (slice(columns), slice(-columns, None)))
    return [embedder.embed(rgb[corner]) for corner in corners]


def _best_of(whole: Floats, corners: list[Floats], contrast: str, *, are_rivals: bool = True) -> Scores:
    scores = contrast_scores(whole, contrast, are_rivals=are_rivals)
    for corner in corners:
        for key, score in contrast_scores(corner, contrast, are_rivals=are_rivals).items():
            scores[key] = max(scores.get(key, -math.inf), score - _CORNER_DOUBT)
    return scores


def _widgets(whole: Floats, corners: list[Floats]) -> Scores:
    """Any chart scores for every kind of chart, so only the likeliest is kept."""
    scores = _best_of(whole, corners, "widget", are_rivals=False)
    lesser = sorted((key for key in scores if key[1] in _CHARTS), key=lambda key: scores[key])[:-1]
    return {key: score + _WIDGET_SHIFT for key, score in scores.items() if key not in lesser}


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
