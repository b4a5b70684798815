"""How a photograph is composed: its key, its focus, its subject and its empty space."""

import numpy as np

from ...briefs.models.still import Composition
from ...briefs.models.still_layout import PageLayout
from ...briefs.models.words import Box
from ..color.palette import to_lab
from ..numeric.weights import stored_weights
from ..vision.regions import Block
from ..vision.scene import Scene
from .canvas import Canvas
from .flat_colors import FlatColors
from .framing.chances import WEIGHTS_PATH, Evidence
from .framing.maps import read_maps
from .framing.surface import Surface, read_surface
from .framing.verdict import Framing, framing_of, placement_of

_SHADOW_LIGHTNESS, _HIGHLIGHT_LIGHTNESS = 25, 75  # L*
_LEAST_SIDE_PX = 200  # a smaller picture is enlarged for the model, and would pass for blurred


def composition_of(
    canvas: Canvas, flats: FlatColors, genre: str, layout: PageLayout | None, scene: Scene | None
) -> Composition | None:
    """A layout has none, unless it is a pictured poster. Only a photograph that the model saw whole has a framing."""
    if not len(canvas.samples) or (layout and not (genre == "poster" and flats.pictured_share > 0.5)):
        return None
    surface, framing = read_surface(canvas.rgb), Framing()
    is_legible = canvas.opening_px == len(canvas.rgb) and max(canvas.rgb.shape) >= _LEAST_SIDE_PX
    if scene and genre == "photograph" and is_legible and not scene.is_blank:
        weights = stored_weights(WEIGHTS_PATH)
        framing = framing_of(Evidence(scene, surface, read_maps(scene.encoding, weights)), weights)
    return described(canvas, surface, framing)


def described(canvas: Canvas, surface: Surface, framing: Framing) -> Composition:
    lightness = to_lab(canvas.samples)[:, 0]
    shadows = float(np.mean(lightness < _SHADOW_LIGHTNESS))
    highlights = float(np.mean(lightness > _HIGHLIGHT_LIGHTNESS))
    sides = list(framing.empty_sides)
    return Composition(
        key="low" if shadows > 0.55 else "high" if highlights > 0.55 and shadows < 0.15 else "mid",
        shadow_share=shadows,
        highlight_share=highlights,
        depth=framing.depth,
        sharp_share=float(surface.sharp.mean()),
        subjects=framing.subjects,
        subject=framing.box and _in_pixels(framing.box, canvas),
        placement=framing.box and placement_of(framing.box),
        empty_share=float(surface.plain.mean()),
        empty_side="around" if {"left", "right", "top"} <= set(sides) else next(iter(sides), None),
        empty_sides=sides,
        symmetry=surface.symmetry,
        is_symmetric=framing.is_symmetric,
    )


def _in_pixels(block: Block, canvas: Canvas) -> Box:
    height, width = canvas.rgb.shape[:2]
    left, top = int(block.left * width), int(block.top * height)
    return left, top, max(1, int(block.right * width) - left), max(1, int(block.bottom * height) - top)
