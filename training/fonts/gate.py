"""Fits the gate that decides whether the closest family is named, on drawn lines with and without theirs indexed."""

import random

import numpy as np
from refstudy.analyzers.fonts.index import Index
from refstudy.analyzers.fonts.lettering import cut_lettering
from refstudy.analyzers.fonts.match import Match, match_line
from refstudy.analyzers.fonts.verdict import MIN_NAMED_PX, closest_family
from refstudy.analyzers.image.rect import Rect
from refstudy.analyzers.ocr.ink import hex_color
from sklearn.linear_model import LogisticRegression

from ..words.lines import draw_line
from .faces import Face
from .fitting import priors

LINES, PLAIN_SHARE = 900, 0.75
ABSENT_WEIGHT = 0.4
"""About two lines in seven are set in a commercial or system face."""


def _match(seed: int, face: Face, pictures: list[np.ndarray], index: Index) -> Match | None:
    dice = random.Random(seed)
    zoom, is_plain = np.exp(dice.uniform(np.log(0.25), 0)), dice.random() < PLAIN_SHARE
    crop = draw_line(dice, face.font(90), pictures, dice.randint(1, 4), zoom, bolder=0, is_plain=is_plain)
    rows, columns = (np.flatnonzero((crop.cover > 0.3).any(axis=axis)) for axis in (1, 0))
    lettering = len(rows) and cut_lettering(crop.rgb, Rect(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1))
    return match_line(lettering, crop.text, hex_color(crop.color.clip(0, 255)), index) if lettering else None


def fitted_gate(faces: list[Face], pictures: list[np.ndarray], index: Index) -> np.ndarray:
    """The weights of the lead, the misfit and the size, and then the bias."""
    rows, rights, weights = [], [], []
    for seed, face in enumerate(random.Random(0).choices(faces, priors(faces).tolist(), k=LINES)):
        if not (match := _match(seed, face, pictures, index)) or match.letter_px < MIN_NAMED_PX:
            continue
        absent = match._replace(misfits=match.misfits + np.float32(9) * (index.family_of == face.family))
        for each, weight in ((match, 1), (absent, ABSENT_WEIGHT)):
            family, signs = closest_family(each, index)
            rows.append(signs)
            rights.append(family == face.family)
            weights.append(weight)
    model = LogisticRegression(C=10).fit(rows, rights, sample_weight=weights)
    return np.r_[model.coef_[0], model.intercept_].astype(np.float32)
