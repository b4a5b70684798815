"""Brave's web and news search."""

import html
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import StringConstraints

from ....briefs.models.base import Model
from ...core.settings import Settings, load_settings
from ...core.tool import Result, tool
from ...net.fetch import Fetched
from ...services.api import Api, Trouble, text_at
from .hits import Count, Freshness, Hit, Query, listed

_Kind = Literal["web", "news"]
_MAX_CALLS_PER_S = 1000  # the limiter counts whole milliseconds
# Brave judges the country itself, so that one which it adds works at once. This list is for the error alone.
_COUNTRIES = (
    "ALL or one of AR AT AU BE BR CA CH CL CN DE DK ES FI FR GB HK ID IN IT JP KR MX MY NL NO NZ PH PL PT RU SA SE TR "
    "TW US ZA"
)
_CODES: dict[str, tuple[Trouble, str]] = {
    "SUBSCRIPTION_TOKEN_INVALID": ("key", "did not accept the key. {key_step}"),
    "QUOTA_LIMITED": ("quota", "says that this month's quota is spent. Change the plan, or use another service."),
    "OPTION_NOT_IN_PLAN": ("quota", "does not offer that on your plan. Change the plan, or use another service."),
    "VALIDATION": ("input", f"refused the request. Keep the query to 50 words, and the country to {_COUNTRIES}."),
}


class BraveHit(Model):
    title: str
    url: str
    description: str
    age: str | None = None
    """In Brave's words, such as "2 days ago"."""


class BraveResults(Result):
    type: _Kind
    results: list[BraveHit]

    def text(self) -> str:
        hits = [Hit(title=hit.title, url=hit.url, snippet=hit.description, published=hit.age) for hit in self.results]
        return listed(hits, f"Brave's {self.type} search")


class _Item(Model):
    title: str
    url: str
    description: str | None = None
    age: str | None = None
    page_age: str | None = None


class _Items(Model):
    results: list[_Item]


class _Found(Model):
    type: str | None = None
    web: _Items | None = None
    results: list[_Item] | None = None


def explain(api: Api, reply: Fetched) -> None:
    with suppress(ValueError):
        if (calls_per_s := int(reply.headers.get("X-RateLimit-Limit", "").partition(",")[0])) > 0:
            api.set_pace(min(calls_per_s, _MAX_CALLS_PER_S))
    if reply.status >= 400 and (known := _CODES.get(text_at(reply, "error.code"))):
        raise api.error(known[0], known[1].format(key_step=api.key_step))


def search(settings: Settings, query: str, count: int, freshness: Freshness | None) -> list[Hit]:
    items = _ask(settings, "web", q=query, count=count, freshness=freshness and f"p{freshness[0]}")
    return [
        Hit(title=item.title, url=item.url, snippet=item.description or "", published=item.page_age or item.age)
        for item in items
    ]


@tool
def brave_search(
    query: Query,
    *,
    count: Count = 5,
    freshness: Literal["pd", "pw", "pm", "py"] | None = None,
    result_type: _Kind = "web",
    country: Annotated[str, StringConstraints(pattern="^([A-Za-z]{2}|ALL|all)$", to_upper=True)] | None = None,
    safesearch: Literal["off", "moderate", "strict"] = "moderate",
) -> BraveResults:
    """Search the web or the news with Brave.

    Choose it over web_search for news, or for one country's results. It needs a Brave key.

    Args:
        query: What to search for, in up to 400 characters and 50 words.
        count: The most results, from 1 to 20.
        freshness: Only pages from the past day (pd), week (pw), month (pm) or year (py).
        result_type: Web pages or news.
        country: A two-letter code such as GB, or ALL.
        safesearch: How strictly adult content is left out.
    """
    country = "GB" if country == "UK" else country
    items = _ask(
        load_settings(), result_type, q=query, count=count, freshness=freshness, country=country, safesearch=safesearch
    )
    hits = [
        BraveHit(title=item.title, url=item.url, description=item.description or "", age=item.age) for item in items
    ]
    return BraveResults(type=result_type, results=hits[:count])


def _ask(settings: Settings, kind: _Kind, **params: Any) -> list[_Item]:
    if kind == "web":
        params["text_decorations"] = "false"
    with Api("brave", settings, explain) as api:
        headers = {"X-Subscription-Token": api.required_key(), "Accept": "application/json"}
        found = api.get(f"/res/v1/{kind}/search", _Found, params=params, headers=headers)
        items = found.web.results if found.web else found.results
        if items is None and found.type not in ("search", "news"):  # with no hits, the list is left out
            raise api.error("reply", "sent a reply of another shape. Update refstudy.")
    for item in items or []:
        item.title, item.description = _plain(item.title), _plain(item.description or "")
    return items or []


def _plain(text: str) -> str:
    """The news search has no switch for the marks round matching words."""
    return html.unescape(text.replace("<strong>", "").replace("</strong>", ""))
