"""The kinds of reference. A record here registers one; the rest of it is in folders that bear its name.

`pipeline/ingest/<name>/` has `measure.py` with `measure_<name>`, `table.py` with `STAGES`, and `sample.py` with the
`SELF_TEST` that `refstudy doctor` runs. `briefs/<name>/` has `vocabulary.py` and `writers.py`.
"""

import re
from dataclasses import dataclass

from ...briefs.models.brief import Kind


@dataclass(frozen=True)
class KindRecord:
    """What the pipeline must know of a kind without importing it."""

    is_one_file: bool = False
    """It draws on nothing around it, so an unchanged file needs no measuring again and can be opened again later."""
    signature: re.Pattern[bytes] | None = None
    """Matches the start of its files. It is tried before the general tests for media and markup."""
    takes_only: bool = False
    """`--only` takes the names in its table's `asked_by`. Else it is measured whole."""
    takes_times: bool = False
    """`--from` and `--to` may apply."""
    always_has_times: bool = False
    """They apply to every one of the kind, so a batch passes them on, and a link may mark the start."""
    takes_pages: bool = False
    has_pages: bool = False
    """`look_closer` takes a page's number, though all of them are always studied."""
    guides_design: bool = False
    """Designer mode may pick an earlier study of one by its title."""
    shaped_by: tuple[str, ...] = ()
    """The settings that change what is found."""
    needs_check: str | None = None
    """The check of `refstudy doctor` that must pass before its self-test."""


KINDS: dict[Kind, KindRecord] = {
    "video": KindRecord(is_one_file=True, takes_only=True, takes_times=True, always_has_times=True),
    "site": KindRecord(
        takes_pages=True,
        guides_design=True,
        shaped_by=("browser", "offline", "allow_hosts", "naming_model"),
        needs_check="Browser",
    ),
    "repo": KindRecord(needs_check="git"),
    "picture": KindRecord(is_one_file=True, takes_only=True, takes_times=True, guides_design=True),
    "document": KindRecord(
        is_one_file=True,
        signature=re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-\d"),
        has_pages=True,
        guides_design=True,
        shaped_by=("naming_model",),
    ),
}
