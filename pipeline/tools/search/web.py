"""`web_search`: the services in turn, until one answers."""

from typing import Literal

from ....briefs.models.base import Model
from ....briefs.quoting import markdown_text, one_line
from ...core.errors import RefstudyError
from ...core.service_table import SERVICES
from ...core.settings import load_settings
from ...core.tool import Result, tool
from ...net.guard import RefusedAddressError
from ...services.api import ServiceError, Trouble
from . import brave, exa, keyless, searxng, tavily
from .hits import SNIPPET_CHARS, Count, Freshness, Hit, Query, listed

PROVIDERS = {
    "tavily": tavily.search,
    "exa": exa.search,
    "brave": brave.search,
    "searxng": searxng.search,
    "ddgs": keyless.search,
}


class Skipped(Model):
    provider: str
    trouble: Trouble | Literal["refused"]
    reason: str


class WebResults(Result):
    provider: str
    """The service that answered."""
    results: list[Hit]
    skipped: list[Skipped]
    """Why each service before it did not."""

    def text(self) -> str:
        title = SERVICES[self.provider].title if self.provider in SERVICES else keyless.TITLE.lower()
        return "\n\n".join([listed(self.results, title), *map(markdown_text, _reasons(self.skipped))])


class AllFailedError(RefstudyError):
    def __init__(self, skipped: list[Skipped]) -> None:
        reasons = [skip.reason for skip in skipped[-1:]]
        super().__init__(" ".join(["No search service answered.", *reasons, *_reasons(skipped[:-1])]))
        self.skipped = skipped


@tool
def web_search(query: Query, *, max_results: Count = 5, freshness: Freshness | None = None) -> WebResults:
    """Search the web with the first service that answers.

    Use it for anything that may have changed, such as versions, prices and news. It works with no key.
    A snippet is not the page: read that with web_extract.

    Args:
        query: What to search for, in up to 400 characters.
        max_results: The most results, from 1 to 20.
        freshness: Only pages from the last day, week, month or year.
    """
    settings = load_settings()
    skipped: list[Skipped] = []
    for provider, search in PROVIDERS.items():
        try:
            hits = search(settings, query, max_results, freshness)[:max_results]
        except ServiceError as error:
            skipped.append(Skipped(provider=provider, trouble=error.trouble, reason=str(error)))
        except RefstudyError as error:  # the guard, or a malformed key or address
            trouble = "refused" if isinstance(error, RefusedAddressError) else "input"
            skipped.append(Skipped(provider=provider, trouble=trouble, reason=f"{provider}: {error}"))
        else:
            for hit in hits:
                hit.snippet = one_line(hit.snippet, SNIPPET_CHARS)
            return WebResults(provider=provider, results=hits, skipped=skipped)
    raise AllFailedError(skipped)


def _reasons(skipped: list[Skipped]) -> list[str]:
    reasons = [skip.reason for skip in skipped if skip.trouble != "setup"]
    if unset := [skip.provider for skip in skipped if skip.trouble == "setup"]:
        reasons.append(f"Not set up: {', '.join(unset)}. See `refstudy keys set --help`.")
    return reasons
