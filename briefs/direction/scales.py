"""A reference's faces and lengths, as the nearest of the project's own."""

from collections.abc import Iterator, Sequence
from typing import Literal

from ..models.brief import Brief
from ..models.direction import Match
from ..models.repo import ProjectFont, ProjectLength, ProjectTokens
from ..models.site_style import Face
from ..site.terms import SiteWording, free_family, kind_of_face

# How far off a token may be and still serve, as a share of their length. Neighbouring steps are about 25% apart.
_TOLERANCES = {"inspired": 0.25, "close": 0.13, "faithful": 0.01}
_PILL_PX = 500
_MOST_STEPS = 12
_SIZED_ROLES = ("display", "h1", "h2", "h3", "lead", "body", "caption")


def match_scales(aspect: str, brief: Brief, tokens: ProjectTokens) -> list[Match]:
    if aspect == "type":
        return [*_fonts(brief, tokens.fonts), *_nearest("type", _sizes(brief), tokens.font_sizes, brief)]
    if aspect == "spacing":
        return list(_nearest("spacing", _gaps(brief), tokens.spacing, brief))
    return list(_nearest("shape", _radii(brief), tokens.radii, brief)) if aspect == "shape" else []


def _fonts(brief: Brief, own: Sequence[ProjectFont]) -> Iterator[Match]:
    if not brief.site:
        return
    terms, by_role = SiteWording(brief.site, brief.closeness), {font.role: font for font in own}
    for role in ("heading", "body", "code"):
        if not (face := terms.face(brief.site.fonts.get(role))):
            continue
        match = Match(aspect="type", role=f"{role} font", theirs=kind_of_face(face), action="choose")
        token = by_role.get(role)
        if terms.exact and (family := free_family(face)):
            match.token, match.value, match.action = token and token.name, family, "change" if token else "add"
            match.face_class = face.face_class
        elif (
            token := _alike(face, token, own)
            or token
            or (role != "code" and (by_role.get("body") or by_role.get(None)))
        ):
            match.face_class = token.face_class
            match.token, match.value, match.action = token.name, token.family, "keep" if token.role == role else "reuse"
        yield match


def _alike(face: Face, named: ProjectFont | None, own: Sequence[ProjectFont]) -> ProjectFont | None:
    """Another of the project's faces that is of their class, where none is named for the role."""
    return None if named else next((font for font in own if font.face_class == face.face_class), None)


def _sizes(brief: Brief) -> dict[str, float]:
    if brief.site:
        sizes = {style.role: style.size_px for style in reversed(brief.site.typography.styles)}
        return {f"{role} size": sizes[role] for role in _SIZED_ROLES if role in sizes}
    layout = brief.picture.layout if brief.picture and brief.picture.genre == "screenshot" else None
    return {f"{level.role} size": level.size_px / layout.scale for level in layout.levels} if layout else {}


def _gaps(brief: Brief) -> dict[str, float]:
    layout = brief.picture and brief.picture.layout
    steps = [gap / layout.scale for gap in layout.gaps_px] if layout else []
    steps = sorted(brief.site.spacing.scale_px if brief.site else steps)
    return {f"space {number}": step for number, step in enumerate(steps[:_MOST_STEPS], 1)}


def _radii(brief: Brief) -> dict[str, float]:
    if brief.site:
        found = [(each.kind, each.radius_px) for each in brief.site.components]
    else:
        layout = brief.picture and brief.picture.layout
        found = [(each.kind, each.radius_px / layout.scale) for each in layout.shapes] if layout else []
    return {f"{kind} corners": px for kind, px in reversed(found) if kind in ("button", "card", "input")}


def _nearest(
    aspect: Literal["type", "spacing", "shape"], theirs: dict[str, float], own: Sequence[ProjectLength], brief: Brief
) -> Iterator[Match]:
    served: dict[str, float] = {}
    for role, px in theirs.items():
        match = Match(
            aspect=aspect, role=role, theirs=_length(px), value=_length(px), action="add", px=px, theirs_px=px
        )
        slack_px = max(_TOLERANCES[brief.closeness] * px, 0 if brief.closeness == "faithful" or not px else 2)
        near = [each for each in own if abs(each.px - px) <= slack_px or min(each.px, px) >= _PILL_PX]
        if aspect == "type":  # two levels that differ must still differ
            near = [each for each in near if abs(served.get(each.name, px) - px) < 1]
        if token := min(near, key=lambda each: (each.is_supplied, abs(each.px - px)), default=None):
            match.token, match.value, match.action = token.name, _length(token.px), "keep"
            match.px, served[token.name] = token.px, px
        elif not px:
            match.action = "none"
        yield match


def _length(px: float) -> str:
    return "a pill" if px >= _PILL_PX else f"{round(px, 1):g} px"
