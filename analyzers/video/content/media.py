"""Settles the medium of a clip and of its shots together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.content import Medium
from ...vision.scene import MEDIA
from ...vision.verdicts import Verdict

_SHOT_CHANCE = 0.55
_OWN_WEIGHT = 0.3
_MAX_LOG_ODDS = 4
_MAX_PRIOR = 2  # log odds: enough for a dark or abstract frame, and too little for a title card in a film
_POINTER_ODDS = 200  # it was found in half of the screen recordings tried, and in none of 83 other clips
_BARE_INTERFACE_ODDS, _BARE_SHARE = 4, 0.95  # a promo has a title or a logo somewhere


class Media(NamedTuple):
    medium: Medium | None
    """Of most of the time."""
    confidence: float | None
    shots: list[Medium | None]


def settled_media(verdicts: Sequence[Verdict], durations_s: Sequence[float], has_pointer: bool) -> Media:
    """Footage is mostly told from a designed frame with ease, so there the clip only tips a doubtful shot.

    Filmed from animated, and graphics from a screen, is the hard part, and clips seldom mix those: so there a shot
    leans on the others of its kind.
    """
    known = [at for at, verdict in enumerate(verdicts) if verdict.medium is not None]
    if not known:
        return Media(None, None, [None] * len(verdicts))
    pairs = np.array([verdicts[at].medium for at in known]).reshape(-1, 2, 2) + 1e-6
    weights_s = np.array(durations_s)[known, None]
    kinds = _with_prior(pairs.sum(axis=2), weights_s)
    log_odds = np.clip(np.log(pairs[..., 0] / pairs[..., 1]), -_MAX_LOG_ODDS, _MAX_LOG_ODDS)
    is_interface = np.array([verdicts[at].subject == "interface" for at in known])
    is_bare = np.average(is_interface, weights=weights_s[:, 0]) >= _BARE_SHARE
    log_odds[is_interface, 1] -= np.log(_POINTER_ODDS if has_pointer else _BARE_INTERFACE_ODDS if is_bare else 1)
    usual = np.average(log_odds, axis=0, weights=kinds * weights_s)
    firsts = _chance(2 * (_OWN_WEIGHT * log_odds + (1 - _OWN_WEIGHT) * usual))
    settled = (kinds[..., None] * np.stack([firsts, 1 - firsts], axis=2)).reshape(-1, len(MEDIA))
    commonest = (settled * weights_s).sum(axis=0).argmax()
    # In motion graphics, a shot with next to nothing in it is their bare ground.
    media: list[Medium | None] = ["graphics" if MEDIA[commonest] == "graphics" else None] * len(verdicts)
    for at, own in zip(known, settled, strict=True):
        media[at] = MEDIA[own.argmax()] if own.max() >= _SHOT_CHANCE or own.argmax() == commonest else None
    return Media(MEDIA[commonest], float(_chance(np.abs(usual))[commonest // 2]), media)


def _with_prior(kinds: NDArray, weights_s: NDArray) -> NDArray:
    footage_s, designed_s = (kinds * weights_s).sum(axis=0)
    prior = np.clip(np.log(footage_s / designed_s), -_MAX_PRIOR, _MAX_PRIOR)
    footage = _chance(np.log(kinds[:, 0] / kinds[:, 1]) + prior)
    return np.stack([footage, 1 - footage], axis=1) + 1e-6


def _chance(log_odds: NDArray) -> NDArray:
    return 1 / (1 + np.exp(-log_odds))
