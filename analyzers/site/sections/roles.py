"""What a section is for, by the model that training/sections fits."""

from pathlib import Path

from ....briefs.models.site_sections import SectionRole
from ...numeric.committee import chances
from ...numeric.weights import stored_weights
from .. import controls
from .band import Band, joined
from .blocks import FULL_WIDTH, BlockTree
from .hints import HINTED_ROLES
from .parts import is_figure
from .role_features import role_features

WEIGHTS = Path(__file__).with_name("roles.npz")
_SURE = 0.4
_NEAR_PX = 88  # two sections' padding together; gaps inside a section are seldom over 64 px


def roles_of(bands: list[Band], outline: BlockTree) -> dict[Band, SectionRole]:
    """Classifies the bands, in order. Neighbours that read as one content or one footer come back as one band."""
    body = [band for band in bands if band.place in (None, "footer")]
    is_dashboard = _is_dashboard(body, outline.body_px)
    odds = chances([role_features(band, body, outline) for band in body], stored_weights(WEIGHTS))
    roles: dict[Band, SectionRole] = {}
    for band in bands:
        role: SectionRole = band.place or "content"
        if band in body:
            role = _likeliest(band, dict(zip(HINTED_ROLES, odds[body.index(band)], strict=True)), body)
            is_manual = band.column.width < FULL_WIDTH * outline.view.rect.width and len(body) <= 2
            role = "content" if (is_dashboard or is_manual) and role != "footer" else role
            band.place = "footer" if role == "footer" else None
        last = next(reversed(roles), None)
        if last and role == roles[last] in ("content", "footer") and (is_dashboard or _runs_on(last, band)):
            del roles[last]
            band = joined([last, band])
        roles[band] = role
    return roles


def _likeliest(band: Band, odds: dict[SectionRole, float], body: list[Band]) -> SectionRole:
    """An unsure role is content."""
    if band.place == "footer":
        is_call = band is not body[-1] and odds["cta"] + odds["form"] > odds["footer"]
        return "footer" if not is_call else "form" if odds["form"] > odds["cta"] else "cta"
    ruled_out = {"hero"} if band is not body[0] else set()
    ruled_out |= {"footer"} if band is body[0] or band is not body[-1] else set()
    ruled_out |= set() if any(mark.kind == "input" for mark in band.marks) else {"form"}
    odds = {role: chance for role, chance in odds.items() if role not in ruled_out}
    role = max(odds, key=odds.__getitem__)
    return role if odds[role] >= _SURE * sum(odds.values()) else "content"


def _runs_on(upper: Band, lower: Band) -> bool:
    if upper.place == "footer":
        return True
    is_near = lower.ink.top - upper.ink.bottom < _NEAR_PX or (upper.is_prose and lower.is_prose)
    behind = {controls.color_behind(band.marks[0].element) for band in (upper, lower)}
    return is_near and upper.column == lower.column and len(behind) == 1


def _is_dashboard(body: list[Band], body_px: float) -> bool:
    """Charts, tables and figures, with no headline of the size that a page for reading has."""
    marks = [mark for band in body for mark in band.marks]
    figures = {mark for mark in marks if is_figure(mark, body_px)}
    displays = sum(mark.kind in ("canvas", "table") for mark in marks)
    largest_px = max((mark.size_px for mark in marks if mark not in figures), default=0)
    return displays >= 1 and displays + len(figures) >= 4 and largest_px <= 2 * body_px
