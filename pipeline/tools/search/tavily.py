"""Tavily: search with an answer, and pages read on its side."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from ....briefs.models.base import Model
from ....briefs.quoting import quoted
from ...core.errors import InputError
from ...core.settings import Settings, load_settings
from ...core.threads import in_parallel
from ...core.tool import DATA_NOTICE, Result, or_one, tool
from ...net.addresses import is_spelled_local
from ...net.guard import Guard
from ...net.urls import endpoint_of, holds_credentials, public_form
from ...services.api import Api, Shape, Statuses
from ..saved import CharLimit, Passage, Rest, passage
from .hits import NO_SECRET, URL_CHARS, Count, Freshness, Hit, Query, listed
from .privacy import why_withheld

_CREDITS = {"basic": 1, "advanced": 2, "fast": 1, "ultra-fast": 1}
_URLS_PER_CREDIT = 5
_CONTENT_CHARS = 1600  # an advanced search gives three chunks of 500
# In units of service_timeout_s. At its default they are the 60 s and 30 s that Tavily's own client allows.
_SEARCH_TIMEOUTS, _READING_TIMEOUTS = 4, 2
_MAX_READING_S = 60
_SPENT: Statuses = {
    432: ("quota", "says that the plan's credits are spent (HTTP 432). Raise it, or use another service."),
    433: ("quota", "says that the pay-as-you-go limit is reached (HTTP 433). Raise it, or use another service."),
}


def _public_domain(domain: str) -> str:
    url = (domain if "://" in domain else f"https://{domain}").replace("://*.", "://any.", 1)
    try:
        is_private = holds_credentials(url) or is_spelled_local(endpoint_of(url).host)
    except InputError:
        is_private = True
    if is_private:
        raise ValueError("each must be a public domain, such as example.com")
    return domain


_Trimmed = Annotated[str, StringConstraints(strip_whitespace=True, max_length=URL_CHARS)]
_Domain = Annotated[_Trimmed, AfterValidator(_public_domain), NO_SECRET]
_Included = Annotated[list[_Domain], Field(max_length=300)] | None
_Excluded = Annotated[list[_Domain], Field(max_length=150)] | None
_Urls = Annotated[list[_Trimmed], Field(min_length=1, max_length=20)]


class TavilyHit(Model):
    title: str | None = None
    url: str
    content: str | None = None
    score: float | None = None
    published_date: str | None = None

    def as_hit(self) -> Hit:
        return Hit(title=self.title or "", url=self.url, snippet=self.content or "", published=self.published_date)


class TavilyResults(Result):
    answer: str | None = None
    """Written by Tavily's language model. Null when it gave none."""
    results: list[TavilyHit]

    def text(self) -> str:
        said = self.answer and f"Tavily's model answers, from web pages: {quoted(self.answer, 4000)}"
        answer = f"{DATA_NOTICE}\n{said}" if said and not self.results else said or "Tavily gave no answer."
        return f"{answer}\n\n{listed([hit.as_hit() for hit in self.results], 'Tavily', _CONTENT_CHARS)}"


class TavilyPage(Model):
    url: str
    raw_content: str
    rest: Rest | None = None
    """Null when `raw_content` runs to the end."""


class FailedPage(Model):
    url: str
    error: str | None = None


class TavilyPages(Result):
    results: list[TavilyPage]
    failed_results: list[FailedPage]

    def text(self) -> str:
        pages = [
            f"## {quoted(page.url, URL_CHARS)}\n{Passage(content=page.raw_content, rest=page.rest).text()}"
            for page in self.results
        ]
        return "\n\n".join([DATA_NOTICE, *self.shortfalls(), *pages])

    def shortfalls(self) -> Sequence[str]:
        return [
            f"Not read: {quoted(page.url, URL_CHARS)}: {quoted(page.error or 'no reason given', 300)}"
            for page in self.failed_results
        ]


class _Page(Model):
    url: str
    raw_content: str | None = None


class _Extracted(Model):
    results: list[_Page]
    failed_results: list[FailedPage] = []


def search(settings: Settings, query: str, count: int, freshness: Freshness | None) -> list[Hit]:
    with Api("tavily", settings, statuses=_SPENT) as api:
        body = {"query": query, "search_depth": "basic", "max_results": count, "time_range": freshness}
        found = _post(api, "/search", TavilyResults, body, _CREDITS["basic"], settings.service_timeout_s)
    return [hit.as_hit() for hit in found.results]


@tool
def tavily_search(
    query: Query,
    *,
    search_depth: Literal["basic", "advanced", "fast", "ultra-fast"] = "basic",
    topic: Literal["general", "news", "finance"] = "general",
    time_range: Freshness | None = None,
    max_results: Count = 5,
    include_domains: Annotated[_Included, or_one(_Included)] = None,
    exclude_domains: Annotated[_Excluded, or_one(_Excluded)] = None,
) -> TavilyResults:
    """Search with Tavily, and get its answer with the results.

    Choose it over web_search to keep to certain sites or to get a written answer. It needs a Tavily key.

    Args:
        query: What to search for, in up to 400 characters.
        search_depth: Advanced finds closer passages and costs 2 credits; the others cost 1.
        topic: The kind of source.
        time_range: Only pages from the last day, week, month or year.
        max_results: The most results, from 1 to 20.
        include_domains: Only these sites, such as example.com.
        exclude_domains: None of these sites.
    """
    body = {
        "query": query,
        "search_depth": search_depth,
        "topic": topic,
        "time_range": time_range,
        "max_results": max_results,
        "include_domains": include_domains,
        "exclude_domains": exclude_domains,
        "include_answer": True,
    }
    with Api("tavily", load_settings(), statuses=_SPENT) as api:
        max_s = _SEARCH_TIMEOUTS * api.settings.service_timeout_s
        return _post(api, "/search", TavilyResults, body, _CREDITS[search_depth], max_s)


@tool
def tavily_extract(
    urls: Annotated[_Urls, or_one(_Urls)],
    *,
    query: Query | None = None,
    char_limit: CharLimit = 40_000,
) -> TavilyPages:
    """Read up to 20 pages through Tavily.

    For public pages that web_extract cannot read. It needs a Tavily key, and costs 1 credit for 5 pages read.

    Args:
        urls: The pages. A private address, or one with a password or token, is not sent.
        query: Return only the passages about this, in place of whole pages.
        char_limit: The most characters to return, shared between the pages. The rest is saved.
    """
    settings, urls = load_settings(), list(dict.fromkeys(urls))
    with Api("tavily", settings, statuses=_SPENT) as api:
        api.required_key()
        if settings.offline and "tavily" not in settings.urls:  # before any name is looked up
            Guard.from_settings(settings).check(endpoint_of(api.url))
        reasons = dict(zip(urls, in_parallel(why_withheld, urls), strict=True))
        found = _extract(api, [url for url in urls if not reasons[url]], query)
    withheld = [
        FailedPage(url=public_form(url), error=f"Not sent to Tavily: {reason}. Try web_extract.")
        for url, reason in reasons.items()
        if reason
    ]
    texts = {page.url: page.raw_content for page in found.results if page.raw_content}
    parts = {url: passage(text, char_limit // len(texts), settings) for url, text in texts.items()}
    failed = {page.url: page for page in found.failed_results}
    unread = [page.url for page in found.results if page.url not in texts]
    if len(found.results) + len(failed) < len(urls) - len(withheld):  # else a page came back under another spelling
        unread += [url for url in urls if not reasons[url] and url not in texts]
    failed = {url: FailedPage(url=url, error="Tavily returned no text. Try web_extract.") for url in unread} | failed
    return TavilyPages(
        results=[TavilyPage(url=url, raw_content=part.content, rest=part.rest) for url, part in parts.items()],
        failed_results=[*withheld, *failed.values()],
    )


def _extract(api: Api, urls: list[str], query: str | None) -> _Extracted:
    if not urls:
        return _Extracted(results=[])
    most = ceil(len(urls) / _URLS_PER_CREDIT)
    # Tavily gives up slow pages at `timeout`, and is then given time to send the others.
    reading_s = min(max(_READING_TIMEOUTS * api.settings.service_timeout_s, 1), _MAX_READING_S)
    body = {"urls": urls, "query": query, "format": "markdown", "timeout": reading_s}
    found = _post(api, "/extract", _Extracted, body, most, reading_s + api.settings.service_timeout_s)
    api.ledger.spend(api.name, ceil(len(found.results) / _URLS_PER_CREDIT) - most, calls=0)  # failures are free
    return found


def _post(api: Api, path: str, shape: type[Shape], body: dict[str, Any], credits: int, max_s: float) -> Shape:
    api.required_key()
    given = {name: value for name, value in body.items() if value}
    return api.post(path, shape, json=given, headers=api.authorization, credits=credits, max_s=max_s)
