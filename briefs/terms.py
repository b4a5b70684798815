"""The plain wording of each term of the vocabulary."""

import tomllib
from functools import cache
from pathlib import Path

from .models.terms import Term


@cache
def wordings() -> dict[str, dict[str, str]]:
    """By group, then by term."""
    return tomllib.loads(Path(__file__).with_name("terms.toml").read_text(encoding="utf-8"))


def worded(term: Term) -> str:
    """terms.toml says which part of a sentence each group gives."""
    return wordings()[term.group].get(term.term) or term.term.replace("_", " ")
