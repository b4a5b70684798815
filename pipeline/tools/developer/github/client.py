"""GitHub's REST API: its headers, limits, pages and searches."""

import re
import time
from collections.abc import Iterator
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qsl

from .....briefs.models.base import Model
from ....core.settings import Settings
from ....core.tool import DATA_NOTICE, Result
from ....net.fetch import Fetched
from ....services.api import Api, ServiceError, Statuses
from ..limits import resets, would_help
from .names import RepoName, named_repo

Item = TypeVar("Item")
MOST_PAGES = 50
_SECONDARY_WAIT_S = 60  # GitHub's advice for a limit that names no time
_STATUSES: Statuses = {
    409: ("missing", "says that the repository is empty (HTTP 409). Try another."),
    **dict.fromkeys((410, 451), ("missing", "has removed or blocked that (HTTP {status}). Look for another source.")),
    422: ("input", "refused the request (HTTP 422). Check the names; keep a query to 256 characters."),
}
_NEXT_QUERY = re.compile(r'<[^<>?]*+\??([^<>]*)>;\s*rel="next"')


class SearchPage(Model, Generic[Item]):
    total_count: int
    incomplete_results: bool = False
    items: list[Item]


class Searched(Result):
    total: int
    """How many GitHub has, of which these are the first."""
    incomplete: bool
    """GitHub's search ran out of time."""

    def listed(self, entries: list[str], what: str, advice: str = "") -> str:
        head = f"{len(entries)} of {self.total:,} {what} on GitHub. {advice}{DATA_NOTICE}"
        lines = [head if entries else f"GitHub found no {what}. Try fewer or other words.", *self.shortfalls()]
        return "\n\n".join(lines + entries)

    def shortfalls(self) -> list[str]:
        return ["GitHub's search ran out of time, so matches may be missing. Narrow it."] if self.incomplete else []


def explain(api: Api, reply: Fetched) -> None:
    if reply.status == 404:
        private = "your token cannot see it" if api.key else "it is private and needs a token"
        raise api.error("missing", f"has no such thing, or {private} (HTTP 404). Check the name.")
    is_spent = reply.headers.get("X-RateLimit-Remaining") == "0"
    if reply.status == 429 or (reply.status == 403 and (is_spent or b"rate limit" in reply.body.lower())):
        raise api.error("rate", f"says that the rate limit is spent. {reset_of(reply)} {would_help(api, 'token')}")


def reset_of(reply: Fetched) -> str:
    after, reset = (reply.headers.get(name, "") for name in ("Retry-After", "X-RateLimit-Reset"))
    if after.isdecimal():
        return resets(float(after))
    if reset.isdecimal() and reply.headers.get("X-RateLimit-Remaining") == "0":
        return resets(float(reset) - time.time())
    return f"It names no reset time: wait at least {_SECONDARY_WAIT_S} s."


class GitHub(Api):
    def __init__(self, settings: Settings) -> None:
        super().__init__("github", settings, explain, statuses=_STATUSES)

    def send(self, method: str, path: str, *, accept: str = "application/vnd.github+json", **request: Any) -> Fetched:
        headers = {"Accept": accept, "X-GitHub-Api-Version": "2022-11-28", **self.authorization}
        return super().send(method, path, headers=headers, **request)

    def every(self, path: str, shape: type[list[Item]], per_page: int = 100) -> Iterator[Item]:
        """Read a listing page by page.

        Only the query of a next-page link is used, so no link can lead the token elsewhere.
        """
        params: dict[str, Any] = {"per_page": per_page}
        for _ in range(MOST_PAGES):
            reply = self.send("GET", path, params=params)
            yield from self.parsed(reply, shape)
            if not (link := _NEXT_QUERY.search(reply.headers.get("Link", ""))):
                return
            if (following := params | dict(parse_qsl(link[1]))) == params:
                raise self.error("reply", "named a next page that leads nowhere. Try again later.")
            params = following
        raise self.error("reply", f"has more than the {MOST_PAGES} pages that are read. See the rest on its site.")

    def search(
        self, kind: str, shape: type[Item], terms: str, repo: RepoName | None, count: int, **request: Any
    ) -> Item:
        def within(name: str | None) -> Item:
            scoped = f"{terms} repo:{named_repo(name).name}" if name else terms
            return self.get(f"/search/{kind}", shape, params={"q": scoped, "per_page": count}, **request)

        try:
            return within(repo and repo.name)
        except ServiceError as error:
            # Search alone does not follow a renamed repository.
            if not repo or error.trouble != "input" or (name := self.get(repo.path, str, at="full_name")) == repo.name:
                raise
            return within(name)
