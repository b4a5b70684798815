"""Which differences are only the project's own tokens, and so no fault."""

from collections.abc import Sequence

from ..color_math import distance
from ..models.repo import ProjectLength, ProjectTokens
from .profile import Profile

_SAME_DISTANCE, _SAME_PX = 1.5, 0.6
_OF_THE_BACKGROUND = ("palette", "lightness", "contrast", "chroma", "warmth")


def excused(theirs: Profile, mine: Profile, own: ProjectTokens) -> set[str]:
    """The names of the work's values that are its project's tokens."""
    colors = [value for color in own.colors for value in (color.hex, color.dark_hex) if value]
    found = {
        role
        for role in ("primary", "background", "text", "heading")
        if role in mine and any(distance(mine[role], color) < _SAME_DISTANCE for color in colors)
    }
    found |= {*_OF_THE_BACKGROUND} if "background" in found else set()
    families = {font.family.casefold() for font in own.fonts}
    for name in (name for name in mine if name.endswith(" font") and mine[name].name in families):
        found |= {name, f"{name} kind"}
    scales = {"radius": own.radii, "body size": own.font_sizes, "padding": own.spacing, "gaps": own.spacing}
    found |= {name for name, scale in scales.items() if _is_the_nearest(mine.get(name), theirs.get(name), scale)}
    return found | {name for name, scale in (("scale", own.spacing), ("breakpoints", own.breakpoints)) if scale}


def _is_the_nearest(mine_px: float | None, theirs_px: float | None, scale: Sequence[ProjectLength]) -> bool:
    """To use one token where another of the project's is nearer to theirs is a choice, and can be mended."""
    if mine_px is None or theirs_px is None or not scale:
        return False
    return abs(min((each.px for each in scale), key=lambda px: abs(px - theirs_px)) - mine_px) < _SAME_PX
