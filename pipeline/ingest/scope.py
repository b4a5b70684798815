"""How much of a source to measure: which stages, which part of its time, and how many pages."""

import math
import pkgutil
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator

from ...briefs.models.brief import Kind
from ..core.errors import InputError
from ..core.settings import comma_separated
from ..source.kinds import KINDS
from .stages import Stage

Listed = Annotated[Sequence[str] | None, BeforeValidator(comma_separated)]

DEFAULT_PAGES, MAX_PAGES = 5, 30
_NUMBER = r"(\d+(?:\.\d*)?|\.\d+)"
_CLOCK = re.compile(r"(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]?\d(?:\.\d*)?)", re.ASCII)
# A bare number may follow minutes but not hours: "1h30" would mean 30 minutes to most people.
_UNITS = re.compile(rf"(?:{_NUMBER} ?h ?(?![\d. ]+$))?(?:{_NUMBER} ?m(?:in)? ?)?(?:{_NUMBER} ?(?:s|sec)?)?", re.ASCII)


@dataclass(frozen=True)
class Scope:
    stages: tuple[str, ...]
    from_s: float | None = None
    to_s: float | None = None
    pages: int = 1
    from_is_given: bool = field(default=False, compare=False, repr=False)
    """`--from 0` differs from no --from only for a link that marks a time."""


def read_scope(
    kind: Kind, only: Sequence[str] | None, from_: str | float | None, to: str | float | None, pages: int | None = None
) -> Scope:
    """Checks a study's options. Calls that mean the same give equal scopes, and so share their measurements."""
    record, names = KINDS[kind], stage_names(kind)
    if only and not names:
        raise InputError(f"A {kind} is measured whole. Leave out --only; --focus narrows the advice.")
    if not record.takes_times and (from_, to) != (None, None):
        raise InputError(f"A {kind} has no times. Leave out --from and --to, or give --kind video.")
    if pages is not None and not 1 <= pages <= MAX_PAGES:
        raise InputError(f"--pages cannot be {pages}. Give a number from 1 to {MAX_PAGES}.")
    asked = {name.lower() for name in comma_separated(only or [])}
    if unknown := sorted(asked - set(names)):
        raise InputError(f"A {kind} has no stage {unknown[0]!r}. Give --only some of: {', '.join(names)}.")
    if only and not asked:
        raise InputError(f"--only names no stage. Give it some of: {', '.join(names)}.")
    from_s = None if from_ is None else parse_time_s(from_, "--from")
    to_s = None if to is None else parse_time_s(to, "--to")
    if to_s is not None and to_s <= (from_s or 0):
        raise InputError(f"--to ({to_s:g} s) is not after the start ({from_s or 0:g} s). Give a later --to.")
    stages = covered_names(stages_of(kind), asked or names)
    pages = (pages or DEFAULT_PAGES) if record.takes_pages else 1
    return Scope(stages, from_s or None, to_s, pages, from_is_given=from_s is not None)


def stage_names(kind: Kind) -> tuple[str, ...]:
    """The names that `--only` takes for a kind, in its table's order."""
    return _names_in(stages_of(kind))


def covered_names(table: Sequence[Stage], asked: Collection[str]) -> tuple[str, ...]:
    """The names that were asked for, and those whose stages all run with them, in the table's order.

    A stage belongs to the first name in its `asked_by`: with "cuts shots", asking for shots covers cuts.
    """
    askers = [stage.asked_by.split() for stage in table if stage.asked_by]
    owners = {names[0] for names in askers}
    left_out = {names[0] for names in askers if not any(name in asked for name in names)}
    return tuple(name for name in _names_in(table) if name in asked or name in owners - left_out)


def stages_of(kind: Kind) -> Sequence[Stage]:
    """Empty for a kind whose stages cannot be chosen."""
    return pkgutil.resolve_name(f"{__package__}.{kind}.table:STAGES") if KINDS[kind].takes_only else ()


def _names_in(table: Sequence[Stage]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for stage in table for name in stage.asked_by.split()))


def parse_time_s(time: str | float, flag: str) -> float:
    """Seconds from 90, 1:30, 1:02:03.5, 90s or 1m30s."""
    seconds = math.nan
    if not isinstance(time, str):
        seconds = float(time)
    elif (text := time.strip().lower()) and (match := _CLOCK.fullmatch(text) or _UNITS.fullmatch(text)):
        seconds = sum(float(part or 0) * unit_s for part, unit_s in zip(match.groups(), (3600, 60, 1), strict=True))
    if not 0 <= seconds < math.inf:
        raise InputError(f"{flag} cannot be {time!r}. Write a time as 90, 1:30, 1:02:03.5 or 1m30s.")
    return seconds
