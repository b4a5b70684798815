"""Cards, pictures and words that are turned out of the page's square."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Literal

from ... import css
from ..style.paint import Painting
from .sighting import Sighting, inside, is_picture, sighted, target_of

_NUMBER = re.compile(r"-?[\d.]+(?:e[+-]?\d+)?")
_FLAT_DEGREES = (1.4, 35)  # further round, it is a diamond, a label on its side or something that spins
_DEEP_DEGREES = (3, 65)
_MIN_AREA = 15_000
_USUAL_PERSPECTIVE_PX = 1200


def tilt(painting: Painting) -> Iterator[Sighting]:
    for mark in painting.marks:
        element = mark.element
        if mark.seen.area < _MIN_AREA or not (turn := turn_of(element.style)):
            continue
        parts = inside(element)
        is_round = css.length_px(element.style["border-top-left-radius"], element.rect.width) > element.rect.width / 3
        is_worded = any(part.runs and part.tag not in ("text", "textpath") for part in parts)
        is_framed = any(is_picture(part) for part in parts) and element.rect.width >= 200
        # A square picture with no words is as likely an ornament caught while it spins.
        spins = not is_worded and abs(element.rect.width / element.rect.height - 1) < 0.02
        (form, angle_deg, transform), on = turn, target_of(mark, painting)
        flips_in = (
            on in ("text", "headline") and form == "perspective" and ("rotateY" not in transform or abs(angle_deg) > 35)
        )
        if (is_worded or is_framed) and not (is_round or spins or flips_in):
            yield sighted(
                "tilt",
                mark,
                mark.seen.area * (3 if mark.seen.top < painting.view.window_px[1] else 1),
                on="text" if on in ("section", "nav") and is_worded else on,
                form=form,
                css=f"transform: {transform}",
                angle_deg=round(angle_deg, 1),
            )


def turn_of(style: Mapping[str, str]) -> tuple[Literal["flat", "perspective", "skew"], float, str] | None:
    transform, rotate = style["transform"], style["rotate"]
    if transform == rotate == "none":
        return None
    cells = [float(cell) for cell in _NUMBER.findall(transform.partition("(")[2])] or [1, 0, 0, 1, 0, 0]
    if len(cells) == 16:
        about_x = math.degrees(math.atan2(cells[6], cells[5]))
        about_y = math.degrees(math.atan2(-cells[2], math.hypot(cells[0], cells[1])))
        if _DEEP_DEGREES[0] <= abs(most := max(about_x, about_y, key=abs)) <= _DEEP_DEGREES[1]:
            depth_px = abs(cells[10] / cells[11]) if abs(cells[11]) > 1e-5 else _USUAL_PERSPECTIVE_PX
            turns = (
                f"rotate{axis}({angle:.0f}deg)" for axis, angle in (("X", about_x), ("Y", about_y)) if round(angle)
            )
            return "perspective", most, f"perspective({depth_px:.0f}px) {' '.join(turns)}"
        cells = [cells[0], cells[1], cells[4], cells[5]]
    level = math.degrees(math.atan2(cells[1], cells[0]))
    upright = math.degrees(math.atan2(-cells[2], cells[3]))
    own = float(rotate.removesuffix("deg")) if _NUMBER.fullmatch(rotate.removesuffix("deg")) else 0
    if not _FLAT_DEGREES[0] <= abs(angle := (level + own + 180) % 360 - 180) <= _FLAT_DEGREES[1]:
        return None
    if abs(upright) < abs(level) / 2:
        return "skew", angle, f"skewY({round(angle, 1):g}deg)"
    return "flat", angle, f"rotate({round(angle, 1):g}deg)"
