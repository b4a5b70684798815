"""Names for the tokens that a project has to add, in the manner of those that it has."""

import re
from collections.abc import Sequence
from itertools import takewhile

from ..models.direction import Match
from ..models.repo import ProjectToken, ProjectTokens

_PREFIX = re.compile(r"[\w$@.-]{0,30}[-_.$@]", re.ASCII)
_USUAL_PREFIXES = {"colors": "--color-", "fonts": "--font-", "font_sizes": "--text-", "spacing": "--spacing-"}


def name_additions(mapping: Sequence[Match], own: ProjectTokens) -> None:
    taken = {token.name for scale in (*_USUAL_PREFIXES, "radii") for token in getattr(own, scale)}
    for match in (match for match in mapping if match.action == "add"):
        stem, _, noun = match.role.partition(" ")
        scale = {"color": "colors", "spacing": "spacing", "shape": "radii"}.get(match.aspect)
        scale = scale or ("fonts" if noun == "font" else "font_sizes")
        prefix = _prefix(getattr(own, scale))
        prefix = (
            prefix if prefix and (scale == "colors" or len(prefix) > 2) else _USUAL_PREFIXES.get(scale, "--radius-")
        )
        name = prefix + (f"step-{noun}" if scale == "spacing" else stem)
        while name in taken:
            name += "-2"
        match.token = name
        taken.add(name)


def _prefix(tokens: Sequence[ProjectToken]) -> str | None:
    names = [token.name for token in tokens if not getattr(token, "is_supplied", False)]
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    shared = _PREFIX.match("".join(letters[0] for letters in alike)) if len(names) > 1 else None
    return shared[0] if shared else None
