"""What a section is for, by the model that training/sections fits."""

from math import log1p
from pathlib import Path

from ....briefs.models.site_sections import SectionRole
from ...numeric.committee import chances
from ...numeric.weights import stored_weights
from .. import controls
from .band import Band, joined
from .blocks import FULL_WIDTH, BlockTree
from .hints import HINTED_ROLES
from .parts import is_figure
from .role_features import Features, role_features

WEIGHTS = Path(__file__).with_name("roles.npz")
_SURE = 0.4
# A role is not given without one of these features, whatever the model says.
_NEEDS: dict[SectionRole, tuple[str, ...]] = {
    "hero": ("is_first",),
    "footer": ("is_last",),
    "form": ("count_field",),
    "stats": ("count_figure", "count_numeral"),
    "pricing": ("count_price", "count_period", "count_figure", "headed_pricing"),
    "faq": ("count_question", "count_fold", "headed_faq", "named_faq"),
}
_NEAR_PX = 88  # two sections' padding together; gaps inside a section are seldom over 64 px


def roles_of(bands: list[Band], outline: BlockTree) -> dict[Band, SectionRole]:
    """Classifies the bands, in order. Neighbours that read as one content or one footer come back as one band."""
    body = [band for band in bands if band.place in (None, "footer")]
    is_dashboard = _is_dashboard(body, outline.body_px)
    features = {band: role_features(band, body, outline) for band in body}
    odds = dict(zip(body, chances([*features.values()], stored_weights(WEIGHTS)), strict=True))
    roles: dict[Band, SectionRole] = {}
    for band in bands:
        role: SectionRole = band.place or "content"
        if band in body:
            ruled_out = {role for role, signs in _NEEDS.items() if not any(features[band][sign] for sign in signs)}
            ruled_out |= set() if _may_be_logos(features[band]) else {"logos"}
            role = _likeliest(band, dict(zip(HINTED_ROLES, odds[band], strict=True)), ruled_out, body)
            is_manual = band.column.width < FULL_WIDTH * outline.view.rect.width and len(body) <= 2
            role = "content" if (is_dashboard or is_manual) and role != "footer" else role
            band.place = "footer" if role == "footer" else None
        last = next(reversed(roles), None)
        if last and role == roles[last] in ("content", "footer") and (is_dashboard or _runs_on(last, band)):
            del roles[last]
            band = joined([last, band])
        roles[band] = role
    return roles


def _may_be_logos(features: Features) -> bool:
    """A name set in type is one text. Items of several, with no mark among them, are a timeline or a list."""
    is_shown = any(features[sign] for sign in ("count_logo", "named_logos", "headed_logos"))
    return is_shown or features["item_texts"] <= log1p(1)


def _likeliest(band: Band, odds: dict[SectionRole, float], ruled_out: set[str], body: list[Band]) -> SectionRole:
    """An unsure role is content."""
    if band.place == "footer":
        is_call = band is not body[-1] and odds["cta"] + odds["form"] > odds["footer"]
        return "footer" if not is_call else "form" if odds["form"] > odds["cta"] and "form" not in ruled_out else "cta"
    if band is body[0]:
        ruled_out = ruled_out | {"footer"}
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
