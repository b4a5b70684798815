"""The user's own SearXNG instance."""

from typing import Any

from pydantic import Field

from ....briefs.models.base import Model
from ...core.settings import Settings
from ...services.api import Api, Statuses
from .hits import Freshness, Hit

_STATUSES: Statuses = {
    401: ("key", "wants a password (HTTP 401). Put user:password@ in its address."),
    403: ("key", "denied access (HTTP 403). Add json to search.formats in its settings.yml."),
}


class _Item(Model):
    url: str | None = None
    title: str | None = None
    content: str | None = None
    published: str | None = Field(default=None, alias="publishedDate")


class _Found(Model):
    results: list[_Item]
    unresponsive_engines: list[Any] = []


def search(settings: Settings, query: str, count: int, freshness: Freshness | None) -> list[Hit]:
    with Api("searxng", settings, statuses=_STATUSES) as api:
        path = "" if api.url.endswith("/search") else "/search"
        found = api.get(path, _Found, params={"q": query, "format": "json", "time_range": freshness})
        hits = [
            Hit(title=item.title or "", url=item.url, snippet=item.content or "", published=item.published)
            for item in found.results
            if item.url
        ]
        if found.results and not hits:
            raise api.error("reply", "sent a reply of another shape (no result has an address). Update refstudy.")
        if not hits and (silent := len(found.unresponsive_engines)):
            raise api.error("reply", f"has no results, but {silent} of its engines did not answer. Try again later.")
    return hits[:count]
