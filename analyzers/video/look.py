"""A clip's colour roles, light and texture, from its keyframes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from ...briefs.models.color import Accent, Background, ColorRoles, Finish, Lighting, LightQuality, Swatch, Tints
from ...briefs.models.video import Shot, Video
from ..color.light import agreed_tints, light_qualities, shadows_and_highlights
from ..color.palette import from_hex, to_lab
from ..color.roles import Roles, color_roles
from ..image.resize import Pixels
from ..numeric.cores import on_all_cores
from .frame import Timeline
from .stills import CandidateFrame, StillKeeper

Item = TypeVar("Item")

_MOST_SAMPLES = 40
_DESIGNED_OPEN_SHARE = 0.6  # with no medium to go by: a wall or a sky is seldom so even
_SAME_BACKGROUND = 11  # CIE76
_SAME_HUE_DEGREES = 24
_BLEND_SHARE = 0.12
_MOST_TIMES = 6


@dataclass(frozen=True)
class _Sample:
    time_s: float
    weight_s: float
    is_designed: bool
    roles: Roles | None
    qualities: set[LightQuality]
    tints: NDArray[np.float32]


class LookFindings(NamedTuple):
    roles: ColorRoles | None
    lighting: list[Lighting]
    tints: Tints | None
    palette: list[Swatch]
    shot_palettes: list[list[Swatch]]


def measure_look(
    video: Video, keeper: StillKeeper, chosen: Sequence[list[CandidateFrame] | int], timeline: Timeline
) -> LookFindings:
    """Measures up to 40 keyframes. In the palettes, an accent replaces its blends with the background."""
    samples = list(on_all_cores(lambda each: _sample(video, keeper, timeline, *each), _weighted(video, chosen)))
    designed = [sample for sample in samples if sample.is_designed]
    footage = [sample for sample in samples if not sample.is_designed]
    roles = _roles([sample for sample in designed if sample.roles], _total_s(samples))
    lighting = [
        Lighting(quality=quality, share=_total_s(having) / _total_s(among), times_s=_times_s(having))
        for quality in get_args(LightQuality)
        for among in [{"glow": designed, "grain": samples}.get(quality, footage)]
        if (having := [sample for sample in among if quality in sample.qualities])
    ]
    is_graphics = roles is not None and _total_s(designed) > _total_s(footage)
    palettes = [
        _unblended(each.palette, roles) if roles and is_graphics else each.palette for each in (video, *video.shots)
    ]
    return LookFindings(roles, lighting, _tints(footage), palettes[0], palettes[1:])


def _weighted(
    video: Video, chosen: Sequence[list[CandidateFrame] | int]
) -> list[tuple[Shot | None, CandidateFrame, float]]:
    shots: Sequence[Shot | None] = video.shots or [None]
    stills = [
        (shot, still, (shot or video.studied).duration_s / len(own))
        for shot, own in zip(shots, chosen, strict=True)
        if isinstance(own, list) and not (shot or video).transparent_share
        for still in own
    ]
    weights_s = np.array([weight_s for *_, weight_s in stills])
    if len(stills) > _MOST_SAMPLES:  # evenly in time, so that each stands for as much
        step_s = weights_s.sum() / _MOST_SAMPLES
        picks = np.searchsorted(weights_s.cumsum(), step_s * (np.arange(_MOST_SAMPLES) + 0.5))
        weights_s = step_s * np.bincount(picks, minlength=len(stills))
    return [(shot, still, float(own_s)) for (shot, still, _), own_s in zip(stills, weights_s, strict=True) if own_s]


def _sample(
    video: Video, keeper: StillKeeper, timeline: Timeline, shot: Shot | None, still: CandidateFrame, weight_s: float
) -> _Sample:
    time_s, medium = float(timeline.edges_s[still.position]), shot and shot.medium
    rgb = _inside_bars(keeper.picture(still), video, time_s)
    roles = None if medium in ("filmed", "animation") else color_roles(rgb)
    is_flat = roles is not None and roles.open_share > _DESIGNED_OPEN_SHARE
    is_designed = medium in ("graphics", "screen") if medium else is_flat
    qualities = light_qualities(rgb, is_designed=is_designed)
    if shot and shot.subject not in (None, "person", "crowd", "animal"):
        qualities.discard("silhouette")
    return _Sample(time_s, weight_s, is_designed, roles, qualities, shadows_and_highlights(rgb))


def _inside_bars(rgb: Pixels, video: Video, time_s: float) -> Pixels:
    height, width = rgb.shape[:2]
    for bars in video.effects:
        if bars.type == "letterbox" and bars.amount and bars.start_s <= time_s < bars.end_s:
            top, left = (
                max(0, round(spare / 2)) for spare in (height - width / bars.amount, width - height * bars.amount)
            )
            return np.ascontiguousarray(rgb[top : height - top, left : width - left])
    return rgb


def _total_s(samples: Sequence[_Sample]) -> float:
    return sum(sample.weight_s for sample in samples)


def _times_s(samples: Sequence[_Sample]) -> list[float]:
    return sorted(sample.time_s for sample in sorted(samples, key=lambda sample: -sample.weight_s)[:_MOST_TIMES])


def _lab(color: str) -> NDArray[np.float32]:
    return to_lab(from_hex(color))


def _chroma(color: str) -> float:
    return float(np.hypot(*_lab(color)[1:]))


def _same_background(one: str, other: str) -> bool:
    return bool(np.linalg.norm(_lab(one) - _lab(other)) < _SAME_BACKGROUND)


def _same_hue(one: str, other: str) -> bool:
    return _lab(one)[1:] @ _lab(other)[1:] > np.cos(np.radians(_SAME_HUE_DEGREES)) * _chroma(one) * _chroma(other)


def _grouped(items: Sequence[tuple[str, Item]], alike: Callable[[str, str], bool]) -> dict[str, list[Item]]:
    """Under the first colour of each group."""
    groups: dict[str, list[Item]] = {}
    for color, item in items:
        groups.setdefault(next((first for first in groups if alike(first, color)), color), []).append(item)
    return groups


def _roles(samples: list[_Sample], whole_s: float) -> ColorRoles | None:
    if not (read := [(sample, sample.roles) for sample in samples if sample.roles]):
        return None
    longest_first = sorted(read, key=lambda pair: -pair[0].weight_s)
    backgrounds = []
    for color, own in _grouped(
        [(roles.background, (each, roles)) for each, roles in longest_first], _same_background
    ).items():
        finishes: list[Finish] = [roles.finish for _, roles in own]
        finish = max(finishes, key=finishes.count)
        glows = _grouped(
            [(each, None) for _, roles in own if roles.finish == finish for each in roles.glows], _same_hue
        )
        showing = [sample for sample, _ in own]
        backgrounds.append(
            Background(
                hex=color,
                share=_total_s(showing) / whole_s,
                finish=finish,
                glows=[*glows][:3],
                times_s=_times_s(showing),
            )
        )
    spots = [(color, (sample, area)) for sample, roles in read for color, area in roles.accents]
    accents = []
    for color, own in _grouped(
        sorted(spots, key=lambda spot: -_chroma(spot[0]) * spot[1][1] ** 0.1), _same_hue
    ).items():
        showing = [*{sample.time_s: sample for sample, _ in own}.values()]
        area, share = median(area for _, area in own), _total_s(showing) / whole_s
        accents.append(Accent(hex=color, area=area, share=share, times_s=_times_s(showing)))
    return ColorRoles(
        backgrounds=sorted(backgrounds, key=lambda each: -each.share),
        swaps=sum(not _same_background(a.background, b.background) for (_, a), (_, b) in pairwise(read)),
        accents=sorted(accents, key=lambda each: -each.share * each.area**0.25),
        open_share=median_low(roles.open_share for _, roles in read),
    )


def _tints(footage: Sequence[_Sample]) -> Tints | None:
    if not footage:
        return None
    return agreed_tints(np.array([sample.tints for sample in footage]), [sample.weight_s for sample in footage])


def _unblended(palette: Sequence[Swatch], roles: ColorRoles) -> list[Swatch]:
    shares: dict[str, float] = {}
    for swatch in palette:
        color = swatch.hex
        if swatch.share < _BLEND_SHARE and not any(_same_background(color, each.hex) for each in roles.backgrounds):
            purer = (each.hex for each in roles.accents if _chroma(each.hex) > _chroma(color) > 12)
            color = next((accent for accent in purer if _same_hue(accent, color)), color)
        shares[color] = shares.get(color, 0) + swatch.share
    return sorted((Swatch(hex=color, share=share) for color, share in shares.items()), key=lambda each: -each.share)
