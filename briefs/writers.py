"""What each kind of reference brings to its brief. A kind's rules are imported only when it is studied."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module

from .advice import Advice
from .models.brief import Brief, Findings, Kind


@dataclass(frozen=True)
class Writers:
    advise: Callable[[Advice], str]
    """Gives the advice its takes, traits and boundaries, and returns the summary."""
    markdown: Callable[[Brief, int], str]
    """The kind's own sections of brief.md, in at most so many characters."""
    page: Callable[[Brief], dict[str, object]]
    """The variables of its template."""
    exports: Callable[[Brief], Iterable[tuple[str, str]]]
    """File names with their text."""
    reserved_characters: int = 0
    """The room in brief.md that its own sections keep, however much advice there is."""
    profile: Callable[[Findings], Iterable[tuple[str, object]]] = lambda _: ()
    """Its values for the facets that `compare` and boards go by, where briefs/compare/profile.py has none."""
    colors: Callable[[Findings], dict[str, str]] = lambda _: {}
    """Its colours by role, for designer mode, where briefs/direction/leads.py has none."""


def writers_of(kind: Kind) -> Writers:
    """Imports the writers in the kind's own folder."""
    return import_module(f"{__package__}.{kind}.writers").WRITERS
