"""Settles the medium of a clip and of its shots together."""

from collections.abc import Sequence

import numpy as np

from ....briefs.models.content import Medium
from ...vision.encoder import Floats
from ...vision.scene import MEDIA

_SHOT_CHANCE = 0.55
_OWN_WEIGHT = 0.3
_MAX_LOG_ODDS = 4


def settled_media(
    chances: Sequence[Floats | None], durations_s: Sequence[float]
) -> tuple[Medium | None, float | None, list[Medium | None]]:
    """The medium of most of the time, its confidence, and each shot's. `chances` is None for a blank shot.

    Footage is told from a designed frame with ease. Filmed from animated, and graphics from a screen, is the hard part,
    and clips seldom mix those: so there a shot leans on the others of its kind.
    """
    known = [at for at, own in enumerate(chances) if own is not None]
    if not known:
        return None, None, [None] * len(chances)
    pairs = np.array([chances[at] for at in known]).reshape(-1, 2, 2) + 1e-6
    kinds, weights_s = pairs.sum(axis=2), np.array(durations_s)[known, None]
    log_odds = np.clip(np.log(pairs[..., 0] / pairs[..., 1]), -_MAX_LOG_ODDS, _MAX_LOG_ODDS)
    usual = np.average(log_odds, axis=0, weights=kinds * weights_s)
    firsts = 1 / (1 + np.exp(-2 * (_OWN_WEIGHT * log_odds + (1 - _OWN_WEIGHT) * usual)))
    settled = (kinds[..., None] * np.stack([firsts, 1 - firsts], axis=2)).reshape(-1, len(MEDIA))
    commonest = (settled * weights_s).sum(axis=0).argmax()
    media: list[Medium | None] = [None] * len(chances)
    for at, own in zip(known, settled, strict=True):
        media[at] = MEDIA[own.argmax()] if own.max() >= _SHOT_CHANCE or own.argmax() == commonest else None
    kind = commonest // 2
    confidence = 1 / (1 + np.exp(-2 * abs(usual[kind])))
    return MEDIA[commonest], float(confidence), media
