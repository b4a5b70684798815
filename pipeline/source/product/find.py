"""Asks Wikidata, then a web search, and chooses only when one of them leaves no doubt."""

from collections.abc import Iterable

from ....briefs.models.product import Candidate, Product
from ....briefs.product import candidate_text
from ....briefs.quoting import quoted
from ...core.cache import DownloadCache
from ...core.errors import InputError, RefstudyError
from ...core.service_table import clients_in
from ...core.settings import Settings
from ...core.tool import why_off
from ...net.urls import public_form
from .search import ask_search
from .sites import describes_a_product, host_of
from .wikidata import ask_wikidata

_MOST_SHOWN = 5
_SEARCH_SERVICES = clients_in("search").keys()


def find_product(name: str, settings: Settings, *, fresh: bool) -> tuple[str, Product]:
    """The address to study, and the account of it for the brief. A choice is kept for a day."""
    cache, key = DownloadCache.from_settings(settings), f"product {name.casefold()}"
    stored = cache.value(key, lambda: _chosen(name, settings).model_dump_json().encode(), reuse=not fresh)
    found = Product.model_validate_json(stored)
    site, *runners_up = map(_public, [found.site, *found.runners_up])
    return found.site.url, Product(name=name, site=site, why=found.why, runners_up=runners_up)


def _chosen(name: str, settings: Settings) -> Product:
    lead = f"The name {quoted(name)}"
    askers = {}
    if not settings.offline or "wikidata" in settings.urls:
        askers["Wikidata"] = ask_wikidata
    if not why_off("web_search", settings) and (not settings.offline or _SEARCH_SERVICES & settings.urls.keys()):
        askers["a web search"] = ask_search
    if not askers:
        raise InputError(f"{lead} cannot be looked up as a product while --offline is on. Give a path or a link.")
    seen: list[Candidate] = []
    failures: list[str] = []
    for ask in askers.values():
        try:
            verdict = ask(name, settings)
        except RefstudyError as error:
            failures.append(str(error))
            continue
        if verdict.why:
            site, *others = _one_a_host([*verdict.candidates[:1], *seen, *verdict.candidates[1:]])
            return Product(name=name, site=site, why=verdict.why, runners_up=others)
        seen += verdict.candidates
        if len({host_of(site.url) for site in seen if describes_a_product(site.description)}) > 1:
            break  # products that share a name: a search would only say which is the better advertised
    if seen:
        listed = "; ".join(candidate_text(_public(site)) for site in _one_a_host(seen))
        unclear = f"{lead} does not clearly mean one product's site. Give the address, or add a word that describes it."
        raise InputError(" ".join([unclear, f"Candidates: {listed}.", *failures]))
    if failures:
        raise RefstudyError(f"{lead} could not be looked up as a product. Give its address. {' '.join(failures)}")
    raise InputError(
        f"{lead} matches no product's own site in {' or '.join(askers)}. Check the spelling, or give the address."
    )


def _one_a_host(candidates: Iterable[Candidate]) -> list[Candidate]:
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        first.setdefault(host_of(candidate.url), candidate)
    return list(first.values())[:_MOST_SHOWN]


def _public(candidate: Candidate) -> Candidate:
    return candidate.model_copy(update={"url": public_form(candidate.url)})
