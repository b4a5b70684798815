"""The backgrounds that a visitor scrolls past, read from the screenshot, and the tone that they give the page."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ....briefs.color_math import distance, oklch
from ....briefs.models.site_effects import Ground, SiteTone
from ...color.palette import to_hex, to_lab
from .paint import Painting

_STEP_PX = 20
_COLUMNS = 48
_SAME_GROUND = 14  # in CIELAB: white and off-white are one ground, and so are black and charcoal
_MIN_BAND_PX = 120
_BOXED_SHARE = 0.6  # of the rows: the page is a sheet that lies on another colour
_SEEN_DISTANCE = 1.5  # in OKLab: white against #f8f9fa is 1.8
_MIN_SHARE = 0.03
_DARK_LIGHTNESS = 0.56
_LEADING_SHARES = {True: 0.64, False: 0.74}  # by whether the page opens on that tone


def measure_tone(paintings: Sequence[Painting]) -> tuple[SiteTone | None, list[Ground]]:
    """Of the entry page, which is first. The grounds come largest first."""
    painting = paintings[0]
    if painting.view.pixels is None:
        return None, []
    colors, pictured = _rows(painting.view.pixels, painting)
    numbers = _clusters(to_lab(colors), pictured)
    grounds = []
    for number in range(numbers.max() + 1):
        rows = numbers == number
        runs = [list(run) for is_in, run in groupby(range(len(rows)), rows.__getitem__) if is_in]
        bands = [run for run in runs if len(run) * _STEP_PX >= _MIN_BAND_PX]
        if bands and rows.mean() >= _MIN_SHARE:
            color, is_picture = _typical(colors[rows]), bool(pictured[rows][0])
            grounds.append(
                Ground(
                    color=color,
                    tone=_tone_of(color, is_picture=is_picture),
                    is_picture=is_picture,
                    share=rows.mean(),
                    bands=len(bands),
                    first_px=bands[0][0] * _STEP_PX,
                    shades=[] if is_picture else _shades(colors[rows]),
                )
            )
    grounds.sort(key=lambda ground: -ground.share)
    return _page_tone(grounds), grounds


def _rows(pixels: NDArray[np.uint8], painting: Painting) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Each row's ground is what both of its ends show, and else what most of it does."""
    downs = np.arange(min(_STEP_PX // 2, len(pixels) - 1), len(pixels), _STEP_PX)
    acrosses = np.linspace(5, pixels.shape[1] - 6, _COLUMNS).astype(int)
    samples = pixels[np.ix_(downs, acrosses)].astype(float)
    pictured, height_px = painting.pictured, max(len(pixels), int(painting.view.rect.height))
    cells = pictured[np.ix_(downs * len(pictured) // height_px, acrosses * pictured.shape[1] // pixels.shape[1])]
    is_picture = cells[:, 0] & cells[:, -1] & (cells.mean(axis=1) > 0.5)
    ends_agree = (np.abs(samples[:, 0] - samples[:, -1]).max(axis=1) <= 12) & ~is_picture
    middles = np.median(samples, axis=1)
    is_flat = (np.abs(samples - middles[:, None]).max(axis=2) <= 6).mean(axis=1) >= 0.5
    is_boxed = (is_flat & (np.abs(middles - samples[:, 0]).max(axis=1) > 40)).mean() >= _BOXED_SHARE
    return np.where(ends_agree[:, None] & ~is_boxed, samples[:, 0], middles), is_picture


def _clusters(lab: NDArray[np.float32], pictured: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Numbers the rows by their ground. Pictures are only told apart as dark or light."""
    numbers = np.where(pictured, (lab[:, 0] > 50).astype(np.intp), -1)
    while (free := numbers < 0).any():
        places, counts = np.unique(np.rint(lab[free] / 4), axis=0, return_counts=True)
        is_near = np.linalg.norm(lab - 4 * places[counts.argmax()], axis=1) <= _SAME_GROUND
        numbers[free & is_near] = max(1, numbers.max()) + 1
    return numbers


def _typical(colors: NDArray[np.float64]) -> str:
    """The flat colour, where one fills a good part; else the mean."""
    color, count = Counter(map(to_hex, colors)).most_common(1)[0]
    mean = to_hex(colors.mean(axis=0))
    return color if count >= 0.25 * len(colors) or distance(color, mean) < 1 else mean


def _shades(colors: NDArray[np.float64]) -> list[str]:
    counts: Counter[str] = Counter()
    for color, count in Counter(map(to_hex, colors)).items():
        counts[next((known for known in counts if distance(known, color) < _SEEN_DISTANCE), color)] += count
    shades = [color for color, count in counts.items() if count >= 0.08 * len(colors)]
    return shades if len(shades) > 1 else []


def _tone_of(color: str, *, is_picture: bool) -> Literal["light", "dark", "colour"]:
    """Navy is dark and cream is light: the nearer to black or white, the more chroma it takes to be a colour."""
    lightness, chroma, _ = oklch(color)
    least_chroma = np.interp(lightness, (0.25, 0.42, 0.85, 0.95), (0.16, 0.06, 0.06, 0.09)) + 0.04 * is_picture
    return "colour" if chroma >= least_chroma else "dark" if lightness < _DARK_LIGHTNESS else "light"


def _page_tone(grounds: list[Ground]) -> SiteTone | None:
    """A picture counts for less, unless flat grounds share its tone. A colour that opens and leads is enough."""
    shares: Counter[SiteTone] = Counter()
    for ground in grounds:
        flat = sum(other.share for other in grounds if other.tone == ground.tone and not other.is_picture)
        shares[ground.tone] += round(1000 * ground.share * (0.4 if ground.is_picture and flat < 0.2 else 1))
    if not shares:
        return None
    tone, share = shares.most_common(1)[0]
    opens_on_it = min(grounds, key=lambda ground: ground.first_px).tone == tone
    leads = share >= _LEADING_SHARES[opens_on_it] * shares.total()
    return tone if leads or (tone == "colour" and opens_on_it) else "mixed"
