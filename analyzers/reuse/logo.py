"""Finds the reference's logo in a piece of work, by its lettering or by its shape."""

import re

import cv2
import numpy as np
from cv2.typing import MatLike

from ...briefs.models.brief import Findings
from ...briefs.models.comparison import CopiedLogo
from .sentences import letters_of
from .shown import LARGE_PX, Shown, resized

_NO_NAME = re.compile(r"\b(?:logo|logotype|home|homepage|page|brand|site|icon|image|your|company|the|main)\b", re.I)
_MIN_NAME_LETTERS = 3
_LOGO_LIKENESS = 0.8
_FOUND_LIKENESS = 0.85  # higher, since a search tries every place and size
_SEARCH_PX = 480
_SEARCH_SIDES_PX = np.geomspace(32, 400, 36)
_END_FRAMES = 2


def reused_logo(theirs: Findings, originals: list[Shown], mine: Findings, shown: list[Shown]) -> list[CopiedLogo]:
    their_names, my_names = _names(theirs), _names(mine)
    if shared := [name for letters, name in their_names.items() if letters in my_names]:
        return [CopiedLogo("name", shared[0])]
    logo, my_logo = (next((one for one in side if one.is_logo), None) for side in (originals, shown))
    if my_logo:
        # A reference that is one picture may be the logo itself.
        candidates = [logo] if logo else originals if theirs.picture else []
        if any(_same_shape(one.large, my_logo.large) for one in candidates):
            return [CopiedLogo("shape")]
    if logo and not mine.site and _is_distinct(logo.large):
        # A film shows a logo as it opens or closes.
        for one in dict.fromkeys([*shown[:1], *shown[-_END_FRAMES:]]):
            if _same_shape(logo.large, one.large) or _holds(one.gray(_SEARCH_PX), logo.large):
                return [CopiedLogo("shown", first_s=one.time_s)]
    return []


def _names(findings: Findings) -> dict[str, str]:
    texts = [asset.text or "" for asset in findings.site.assets if asset.kind == "logo"] if findings.site else []
    texts += [line.text for line in findings.video.words if line.role == "watermark"] if findings.video else []
    names = {letters_of(_NO_NAME.sub("", text)): text for text in texts}
    return {letters: text for letters, text in names.items() if sum(map(str.isalpha, letters)) >= _MIN_NAME_LETTERS}


def _is_distinct(logo: MatLike) -> bool:
    """More than a plain blob, which anyone may use."""
    if np.ptp(logo) < 32:
        return False
    ink = cv2.threshold(logo, 0, 1, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
    edge = np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]])
    outlines = cv2.findContours(1 - ink if edge.mean() > 0.5 else ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    return len(outlines) > 1 or any(
        cv2.contourArea(outline) < 0.85 * cv2.contourArea(cv2.convexHull(outline)) for outline in outlines
    )


def _same_shape(logo: MatLike, other: MatLike) -> bool:
    """In any colour, light on dark or dark on light."""
    aspect = logo.shape[1] / logo.shape[0]
    if abs(np.log(aspect * other.shape[0] / other.shape[1])) > 0.15 or not (_is_distinct(logo) and _is_distinct(other)):
        return False
    size = min(LARGE_PX, max(1, round(24 * aspect))), 24
    first, second = (cv2.resize(each, size, interpolation=cv2.INTER_AREA) for each in (logo, other))
    return _likeness(first, second) >= _LOGO_LIKENESS


def _holds(picture: MatLike, logo: MatLike) -> bool:
    for side_px in _SEARCH_SIDES_PX:
        # The picture is shrunk rather than the logo enlarged, which is quicker and forgives the step between sizes.
        shrink = min(1, 64 / side_px)
        field, sought = resized(picture, shrink), resized(logo, shrink * side_px / max(logo.shape))
        fits = all(6 <= side <= room for side, room in zip(sought.shape, field.shape, strict=True))
        if fits and _likeness(field, sought) >= _FOUND_LIKENESS:
            return True
    return False


def _likeness(field: MatLike, sought: MatLike) -> float:
    return float(np.abs(cv2.matchTemplate(field, sought, cv2.TM_CCOEFF_NORMED)).max()) if np.ptp(sought) else 0
