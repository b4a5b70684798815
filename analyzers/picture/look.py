"""A picture's ground, accents, light and texture, by the measures that a video's keyframes get."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...briefs.models.color import LightQuality, Tints
from ...briefs.models.content import Subject
from ...briefs.models.still_design import Ground, Patch
from ..color.light import agreed_tints, light_qualities, shadows_and_highlights
from ..color.palette import from_hex, to_hex, to_lab
from ..color.roles import Roles, color_roles, strong_colors
from ..image.resize import Pixels, fitted_size, resized, shrunk
from ..vision.portrait import main_color
from .canvas import Canvas, Mask
from .frames import border_of

_LEAST_SIDE_PX = 64
_CUT_OUT_SHARE = 0.1
_STRIP_SHARE = 0.5
_BACKDROP_SHARE = 0.4
_SMALL_PX = 256
_SAME_COLOR = 22  # CIE76
_GATHERED = 0.2  # a colour that is strewn evenly lies 0.38 of the picture from its own middle


class Light(NamedTuple):
    ground: Ground | None = None
    accents: list[Patch] = []
    border: str | None = None
    lighting: list[LightQuality] = []
    tints: Tints | None = None
    strips: list[str | None] = []


def roles_of(canvas: Canvas) -> Roles | None:
    return color_roles(canvas.opening) if _is_measurable(canvas) else None


def light_of(canvas: Canvas, genre: str, roles: Roles | None, subject: Subject | None) -> Light:
    if not _is_measurable(canvas):
        return Light()
    rgb, is_photograph = canvas.opening, genre == "photograph"
    qualities = light_qualities(rgb, is_designed=not is_photograph)
    if subject not in ("person", "crowd", "animal"):
        qualities.discard("silhouette")
    if is_photograph and roles and (roles.open_share < _BACKDROP_SHARE or roles.finish == "pattern"):
        roles = None
    small = shrunk(rgb, fitted_size(rgb.shape[1], len(rgb), _SMALL_PX))
    strong = roles.accents if roles and not is_photograph else strong_colors(rgb)
    return Light(
        ground=roles and _ground(roles, rgb),
        accents=[
            Patch(hex=color, share=share, at=_middle(_apart(small, color) < _SAME_COLOR)) for color, share in strong
        ],
        border=None if genre == "screenshot" else border_of(rgb),
        lighting=sorted(qualities),
        tints=agreed_tints(shadows_and_highlights(rgb)[None], [1]) if is_photograph else None,
        strips=[] if genre == "screenshot" else _strips(rgb),
    )


def _is_measurable(canvas: Canvas) -> bool:
    """What lies behind a cut-out is our matte, and not its ground."""
    return canvas.transparent_share < _CUT_OUT_SHARE and min(canvas.opening.shape[:2]) >= _LEAST_SIDE_PX


def _ground(roles: Roles, rgb: Pixels) -> Ground:
    found = Ground(hex=roles.background, finish=roles.finish, glows=roles.glows, open_share=roles.open_share)
    if roles.glows:
        apart = _apart(resized(rgb, roles.bare.shape[::-1]), roles.glows[0])
        found.lit_at = _middle(roles.bare & (apart <= np.percentile(apart[roles.bare], 5)), within=0.33)
    return found


def _apart(rgb: Pixels, color: str) -> NDArray[np.float32]:
    return np.linalg.norm(to_lab(rgb) - to_lab(from_hex(color)), axis=2)


def _middle(where: Mask, within: float = _GATHERED) -> tuple[float, float] | None:
    """Across and down, as shares. None where it is strewn about."""
    points = (np.argwhere(where) + 0.5) / where.shape
    if not len(points) or np.linalg.norm(points - (middle := points.mean(axis=0)), axis=1).mean() > within:
        return None
    return float(middle[1]), float(middle[0])


def _strips(rgb: Pixels) -> list[str | None]:
    thirds = resized(rgb, (24, 24)).astype(np.float32).reshape(3, -1, 3)
    mains = map(main_color, thirds)
    return [to_hex(color) if color is not None and share >= _STRIP_SHARE else None for color, share in mains]
