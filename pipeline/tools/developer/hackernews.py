"""Hacker News stories, through Algolia's search."""

import re
from typing import Annotated, Literal

from pydantic import StringConstraints

from ....briefs.models.base import Model
from ....briefs.quoting import quoted
from ...core.settings import load_settings
from ...core.tool import DATA_NOTICE, Result, tool
from ...net.fetch import Fetched
from ...services.api import Api
from ..search.hits import URL_CHARS, Count, Query
from .limits import resets


class Story(Model):
    title: str
    url: str | None
    """Null for a story that is only text."""
    discussion_url: str
    points: int
    comment_count: int
    created_at: str

    def described(self) -> str:
        link = f" {quoted(self.url, URL_CHARS)}" if self.url else ""
        return (
            f"{quoted(self.title, 200)}{link}\n{quoted(self.created_at[:10])}, {self.points:,} points, "
            f"{self.comment_count:,} comments at {quoted(self.discussion_url)}"
        )


class Stories(Result):
    stories: list[Story]

    def text(self) -> str:
        if not self.stories:
            return "Hacker News has no story that matches. Try fewer or other words."
        head = f"Stories on Hacker News. Read one, or its comments, with web_extract. {DATA_NOTICE}"
        return "\n\n".join([head, *(story.described() for story in self.stories)])


class _Hit(Model):
    objectID: Annotated[str, StringConstraints(pattern=r"^\d{1,20}$")]
    title: str | None = None  # a field with no value is left out
    url: str | None = None
    points: int | None = None
    num_comments: int | None = None
    created_at: str


def explain(api: Api, reply: Fetched) -> None:
    if reply.status not in (403, 429):
        return
    wait_s = reply.headers.get("Retry-After", "")
    when = resets(float(wait_s)) if wait_s.isdecimal() else "Its limit is hourly, so try again within the hour."
    raise api.error("rate", f"is limiting calls from this address. {when} It takes no token.")


@tool
def hackernews_search(query: Query, *, sort: Literal["relevance", "date"] = "relevance", count: Count = 10) -> Stories:
    """Find Hacker News stories, with their points and comments.

    Use it to learn how developers received a tool or an idea. Each story links to its discussion.

    Args:
        query: What to search for.
        sort: The best matches first, or the newest.
        count: The most stories, from 1 to 20.
    """
    path = "/api/v1/search_by_date" if sort == "date" else "/api/v1/search"
    query = re.sub(r"(?<!\S)-+(?=\w)", "", query)  # Algolia would leave out every story about --force or -rf
    with Api("hackernews", load_settings(), explain) as api:
        hits = api.get(path, list[_Hit], at="hits", params={"query": query, "tags": "story", "hitsPerPage": count})
    stories = [
        Story(
            title=hit.title,
            url=hit.url or None,
            discussion_url=f"https://news.ycombinator.com/item?id={hit.objectID}",
            points=hit.points or 0,
            comment_count=hit.num_comments or 0,
            created_at=hit.created_at,
        )
        for hit in hits
        if hit.title
    ]
    return Stories(stories=stories[:count])
