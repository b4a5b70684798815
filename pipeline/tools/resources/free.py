"""The free_resources tool."""

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from ....briefs.quoting import markdown_text, quoted
from ...core.errors import InputError, RefstudyError
from ...core.service_table import SERVICES
from ...core.settings import Settings, load_settings
from ...core.threads import in_parallel
from ...core.tool import DATA_NOTICE, Result, tool
from ...core.typed_paths import typed_path
from ...net.guard import RefusedAddressError
from ...net.urls import holds_credentials
from ...services.api import Api
from ..search.hits import Query
from . import catalogue, polyhaven
from .credits import credit_line, record
from .intent import Intent, read_wish
from .resource import Kind, Resource

_Source = Literal[
    "catalogue", "arxiv", "semanticscholar", "openalex", "openverse", "iconify", "fontsource", "polyhaven"
]
_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
_Address = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
LIVE: dict[str, frozenset[Kind]] = {
    **dict.fromkeys(("openalex", "semanticscholar", "arxiv"), frozenset({"research"})),
    "openverse": frozenset({"picture", "sound"}),
    "iconify": frozenset({"icon"}),
    "fontsource": frozenset({"font"}),
    "polyhaven": frozenset({"model", "texture"}),
}
"""The services that are asked, each through the module of its name, with the kinds that it has."""


class FreeResources(Result):
    resources: list[Resource] = []
    notes: list[str] = []
    failures: list[str] = []
    """The live sources that could not be asked."""
    credits_file: Path | None = None
    added: bool | None = None
    """For a credit: false where the file already had it."""

    def text(self) -> str:
        if self.credits_file:
            where = quoted(str(self.credits_file))
            return f"Credited in {where}." if self.added else f"Already credited in {where}, which is unchanged."
        notes = [markdown_text(line) for line in (*self.notes, *self.failures)]
        if not self.resources:
            where = " in the sources that were asked" if self.notes else ""
            return "\n\n".join([f"Found nothing for that job{where}. Try other words, or give a kind.", *notes])
        listed = "\n".join(resource.text() for resource in self.resources)
        step = "Record what you use with the action credit: its name as the query, with its url, license and author."
        return "\n\n".join([DATA_NOTICE, listed, *notes, step])

    def shortfalls(self) -> Sequence[str]:
        return self.failures


@tool
def free_resources(
    action: Literal["find", "credit"],
    query: Query,
    *,
    kind: Kind | None = None,
    source: _Source | None = None,
    count: Annotated[int, Field(ge=1, le=20)] = 6,
    url: _Address | None = None,
    license: _Words | None = None,
    author: _Words | None = None,
    project: str = ".",
) -> FreeResources:
    """Find freely licensed parts for a job, or credit one that was used.

    It covers UI parts, icons, fonts, CC0 pictures, models and sounds, libraries, security references and scanners,
    research and game SDKs. Each comes with what its licence allows.

    Args:
        action: Find resources, or credit one in the project's CREDITS.md.
        query: To find, the job in plain words, such as "rain sound". To credit, the resource's name.
        kind: What sort of thing to find. Without it, the query's words decide.
        source: Look only here.
        count: The most to find, from 1 to 20.
        url: To credit, its page. Not needed for an entry of the catalogue.
        license: To credit, its licence. Not needed for an entry of the catalogue.
        author: To credit, who made it.
        project: To credit, the folder that holds CREDITS.md.
    """
    settings = load_settings()
    if action == "credit":
        return _credit(query, url, license, author, typed_path(project), settings)
    if not settings.outside_resources:
        raise InputError(
            "Outside resources are turned off, so use the project's own. "
            "To find some, set outside_resources = true (REFSTUDY_OUTSIDE_RESOURCES=1)."
        )
    return _find(query, kind, source, count, settings)


def search_at(service: str, settings: Settings, wish: Intent, count: int) -> list[Resource]:
    client = import_module(f".{service}", __package__)
    with Api(service, settings, getattr(client, "explain", None)) as api:
        return client.search(api, wish, count)


def _find(query: str, kind: Kind | None, source: str | None, count: int, settings: Settings) -> FreeResources:
    wish, result = read_wish(query, kind), FreeResources()
    if not kind and catalogue.means_code(wish):
        wish = replace(wish, kinds=frozenset())
    if source in LIVE and not wish.kinds & (offered := LIVE[source]):
        if kind:
            raise InputError(f"{source} has only the kind {' or '.join(sorted(offered))}. Change the kind or source.")
        wish = replace(read_wish(query, min(offered)), kinds=offered)
    names = [name for name, kinds in LIVE.items() if wish.subject and wish.kinds & kinds and source in (None, name)]

    def ask(name: str) -> list[Resource] | RefstudyError:
        try:
            return search_at(name, settings, wish, count)
        except RefstudyError as error:
            return error

    lists = []
    for name, answer in zip(names, in_parallel(ask, names), strict=True):
        if isinstance(answer, RefusedAddressError) and settings.offline:
            result.notes.append(f"{SERVICES[name].title} was not asked, because --offline is on.")
        elif isinstance(answer, RefstudyError):
            result.failures.append(str(answer))
        else:
            lists.append(answer)
    if source in (None, "catalogue"):
        known = catalogue.search(wish, kind)
        # Beside a service's own hits, an entry that only names the kind would be filler.
        lists.insert(0, catalogue.on_subject(known, wish) if any(lists) else known)
    result.resources = _in_turns(lists)[:count]
    if result.failures and not result.resources:
        raise RefstudyError(
            " ".join(["The search failed, so there may be something that was not found.", *result.failures])
        )
    if any(resource.source == polyhaven.TITLE for resource in result.resources):
        result.notes.append(polyhaven.CREDIT)
    return result


def _in_turns(lists: list[list[Resource]]) -> list[Resource]:
    """The best of each source first. A paper or font that several of them know is given once."""
    found: dict[str, Resource] = {}
    for each in (each for rank in zip_longest(*lists) for each in rank if each):
        key = re.sub(r"\W", "", each.name.casefold()) if each.kind in ("research", "font") else each.url
        found.setdefault(key, each)
    return list(found.values())


def _credit(
    name: str, url: str | None, license: str | None, author: str | None, project: Path, settings: Settings
) -> FreeResources:
    if known := catalogue.named(url or name):
        name, url, license = known.name if name == known.url else name, known.url, license or known.license
    if not url or not license:
        raise InputError("That is not in the catalogue, so give its url and its license as well.")
    if not re.fullmatch(r"https?://[^\s/]\S*", url, re.I) or not url.isprintable() or holds_credentials(url):
        raise InputError("The url must be an http or https address with no password or token. Give its public page.")
    path, added = record(project, url, credit_line(name, url, license, author), settings)
    return FreeResources(credits_file=path, added=added)
