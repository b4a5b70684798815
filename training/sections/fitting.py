"""Fits the two models. The labelled pages are few, so together they are given a fixed share of the weight."""

from collections.abc import Sequence

import numpy as np
from refstudy.analyzers.numeric.committee import chances
from refstudy.analyzers.site.sections.hints import HINTED_ROLES
from sklearn.model_selection import GroupKFold

from ..words.fitting import committee
from .examples import Examples, Row

_FOLDS = 4
_REAL_SHARE = 0.3
_MEMBERS, _DROPPED = 6, 0.15


def fit(generated: Sequence[Examples], real: Sequence[Examples]) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """Gives the weights for joints and for roles. A label of `a/b` counts half for each."""
    joints, roles = [], []
    for pages, share in ((generated, 1 - _REAL_SHARE), (real, _REAL_SHARE)):
        for page in pages:
            joints += [(row, int(begins), share / len(pages)) for row, begins in page.joints]
            for row, label in page.roles:
                accepted = label.split("/")
                roles += [(row, HINTED_ROLES.index(role), share / len(pages) / len(accepted)) for role in accepted]
    return _fitted(joints), _fitted(roles)


def _fitted(examples: list[tuple[Row, int, float]]) -> dict[str, np.ndarray]:
    rows, classes, shares = zip(*examples, strict=True)
    return committee(rows, classes, shares, _MEMBERS, _DROPPED)


def validate(generated: Sequence[Examples], real: Sequence[Examples], makers: Sequence[str]) -> str:
    """Scores each labelled page by models that saw no page of its maker."""
    joints, roles = [], []
    for fitted, left_out in GroupKFold(_FOLDS).split(np.zeros(len(real)), groups=makers):
        joint_weights, role_weights = fit(generated, [real[at] for at in fitted])
        for page in (real[at] for at in left_out):
            joints += [(chances([row], joint_weights)[0, 1] > 0.5) == begins for row, begins in page.joints]
            roles += [
                HINTED_ROLES[chances([row], role_weights).argmax()] in label.split("/") for row, label in page.roles
            ]
    return f"Right on {np.mean(joints):.1%} of {len(joints)} joints and {np.mean(roles):.1%} of {len(roles)} roles."
