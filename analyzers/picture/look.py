"""A picture's ground, light and texture, by the measures that a video's keyframes get."""

from typing import NamedTuple

import numpy as np

from ...briefs.models.color import LightQuality, Swatch, Tints
from ...briefs.models.content import Subject
from ...briefs.models.still_design import Ground
from ..color.light import agreed_tints, light_qualities, shadows_and_highlights
from ..color.palette import to_hex
from ..color.roles import Roles, color_roles
from ..image.resize import resized
from ..vision.portrait import main_color
from .canvas import Canvas

_LEAST_SIDE_PX = 64
_CUT_OUT_SHARE = 0.1
_STRIP_SHARE = 0.5


class Light(NamedTuple):
    ground: Ground | None = None
    lighting: list[LightQuality] = []
    tints: Tints | None = None
    strips: list[str | None] = []


def roles_of(canvas: Canvas, genre: str) -> Roles | None:
    """The background and accents of a design. A photograph's sky or wall is neither."""
    return color_roles(canvas.opening) if genre != "photograph" and _is_measurable(canvas) else None


def light_of(canvas: Canvas, genre: str, roles: Roles | None, subject: Subject | None) -> Light:
    if not _is_measurable(canvas):
        return Light()
    rgb, is_photograph = canvas.opening, genre == "photograph"
    qualities = light_qualities(rgb, is_designed=not is_photograph)
    if subject not in ("person", "crowd", "animal"):
        qualities.discard("silhouette")
    if is_photograph:
        return Light(None, sorted(qualities), agreed_tints(shadows_and_highlights(rgb)[None], [1]), _strips(canvas))
    ground = roles and Ground(
        hex=roles.background,
        finish=roles.finish,
        glows=roles.glows,
        open_share=roles.open_share,
        accents=[Swatch(hex=color, share=share) for color, share in roles.accents],
    )
    return Light(ground, sorted(qualities))


def _is_measurable(canvas: Canvas) -> bool:
    """What lies behind a cut-out is our matte, and not its ground."""
    return canvas.transparent_share < _CUT_OUT_SHARE and min(canvas.opening.shape[:2]) >= _LEAST_SIDE_PX


def _strips(canvas: Canvas) -> list[str | None]:
    thirds = resized(canvas.opening, (24, 24)).astype(np.float32).reshape(3, -1, 3)
    mains = map(main_color, thirds)
    return [to_hex(color) if color is not None and share >= _STRIP_SHARE else None for color, share in mains]
