"""What each licence lets someone who takes the code do."""

import re
from collections.abc import Collection
from typing import NamedTuple, get_args

from ....briefs.models.repo import ConditionKind, Family
from ....briefs.repo.license_terms import Term
from ..tables import table


class Rights(NamedTuple):
    family: Family
    allows: tuple[Term, ...] = ()
    requires: tuple[Term, ...] = ()
    forbids: tuple[Term, ...] = ()


def _rights(section: str) -> dict[str, Rights]:
    return {
        key: Rights(row["family"], *(tuple(Term[name.upper()] for name in row.get(verb, ())) for verb in _VERBS))
        for key, row in table("license/terms")[section].items()
    }


_VERBS = ("allows", "requires", "forbids")
_TERMS, _ADDED = _rights("licenses"), _rights("conditions")
NONE = Rights("none", requires=(Term.PERMISSION,), forbids=(Term.ANY_REUSE,))
UNREAD = Rights("custom", requires=(Term.READING,))
UNLISTED = UNREAD._replace(family="source-available")
DEDICATED = Rights("public-domain", (Term.COMMERCIAL_USE, Term.CHANGING, Term.SHARING, Term.CLOSED_SOURCE_USE))


def _strictness(terms: Rights) -> int:
    return get_args(Family).index(terms.family)


def _together(parts: list[Rights]) -> Rights:
    strictest = max(parts, key=_strictness)
    requires = tuple(dict.fromkeys(duty for part in parts for duty in part.requires))
    forbids = tuple(dict.fromkeys(ban for part in parts for ban in part.forbids))
    return Rights(strictest.family, tuple(use for use in strictest.allows if use not in forbids), requires, forbids)


def _read(tokens: list[str]) -> Rights:
    choices: list[list[Rights]] = [[]]
    while tokens and (token := tokens.pop()) != ")":
        if token == "OR":
            choices.append([])
        elif token == "(":
            choices[-1].append(_read(tokens))
        elif token == "WITH":
            tokens.pop()
            last = choices[-1].pop()
            choices[-1].append(last._replace(allows=(*last.allows, Term.EXCEPTION)))
        elif token != "AND":
            choices[-1].append(next((terms for start, terms in _TERMS.items() if re.match(start, token)), UNREAD))
    return min(map(_together, choices), key=lambda terms: (_strictness(terms), len(terms.requires)))


def with_conditions(kinds: Collection[ConditionKind]) -> Rights:
    """The terms of a licence with conditions added.

    Such a licence promises nothing. The Commons Clause covers selling and paid services.
    """
    covered = ("selling", "hosting") if "commons clause" in kinds else ()
    parts = [terms for kind, terms in _ADDED.items() if kind in kinds and kind not in covered]
    is_a_limit_on_trade = any(part.family == "source-available" for part in parts)
    return _together([UNREAD, *parts])._replace(family="source-available" if is_a_limit_on_trade else "custom")


def terms_of(expression: str) -> Rights:
    """The terms of an SPDX expression: the freest of a choice, and all of a combination."""
    return _read(re.findall(r"[()]|[^\s()]+", expression)[::-1])
