"""Reduces a brief to its card."""

from pydantic_core import to_jsonable_python

from ..color_math import COLORED_CHROMA, oklch
from ..compare.facet import Family
from ..compare.profile import Profile, profile_of
from ..models.board import Card
from ..models.brief import Brief
from ..models.color import Swatch
from ..quoting import one_line

_MAX_COLORS = 6
_ROLE_SHARES = {"background": 0.5, "text": 0.25, "primary": 0.25}
_ACCENT_SHARE = 0.08  # enough of the strip to be seen


def card_of(brief: Brief, folder_name: str) -> Card:
    profile = profile_of(brief)
    if brief.video and (brief.video.starts_inside or brief.video.ends_inside):
        profile.pop("length", None)  # that of the part asked for, which all would seem to share
    colors = _colors(profile)
    return Card(
        folder=folder_name,
        kind=brief.kind,
        title=one_line(brief.title, 160),
        source=one_line(brief.source, 500),
        measured_at=brief.measured_at,
        summary=brief.summary,
        traits=brief.traits,
        gaps=[gap.stage for gap in brief.gaps],
        thumbnail=_thumbnail(brief),
        thumbnail_is_page=brief.picture.genre == "screenshot" if brief.picture else brief.kind == "site",
        colors=colors,
        sort_keys=_color_keys(colors) | {name: profile[name] for name in ("length", "shot length") if name in profile},
        # Converting and pairing every swatch would take longer than all the rest of a board.
        profile=to_jsonable_python({name: value for name, value in profile.items() if name != "palette"}),
    )


def profile_on(card: Card) -> Profile:
    """Gives a card's profile, with the fonts that JSON stored as mappings restored."""
    profile: Profile = dict(card.profile)
    return profile | {name: Family(**value) for name, value in profile.items() if name.endswith(" font")}


def _thumbnail(brief: Brief) -> str | None:
    if brief.kind == "video" and brief.video and (keyframes := brief.video.all_keyframes):
        return keyframes[len(keyframes) // 2].path
    if brief.repo and brief.repo.screenshots:
        return brief.repo.screenshots[0].path
    return next((picture.path for picture in brief.pictures if "palette" not in picture.path), None)


def _colors(profile: Profile) -> list[Swatch]:
    colors = profile.get("palette", [])[:_MAX_COLORS] or [
        Swatch(hex=profile[role], share=share) for role, share in _ROLE_SHARES.items() if role in profile
    ]
    if (accent := profile.get("primary")) and all(swatch.hex != accent for swatch in colors):
        return [*colors[: _MAX_COLORS - 1], Swatch(hex=accent, share=_ACCENT_SHARE)]
    return colors


def _color_keys(colors: list[Swatch]) -> dict[str, float]:
    if not (whole := sum(swatch.share for swatch in colors)):
        return {}
    tones = [(oklch(swatch.hex), swatch.share / whole) for swatch in colors]
    keys = {
        "lightness": sum(tone.lightness * share for tone, share in tones),
        "chroma": sum(tone.chroma * share for tone, share in tones),
    }
    colored = [
        (tone.chroma * share, tone.hue_degrees)
        for tone, share in tones
        if tone.chroma >= COLORED_CHROMA * (1 if share >= _ACCENT_SHARE else 2)  # a small patch must be vivid
    ]
    return keys | ({"hue": max(colored)[1]} if colored else {})
