"""The search of issues and pull requests, and the way to one thread."""

from itertools import zip_longest
from typing import Annotated

from pydantic import Field

from .....briefs.quoting import one_line, quoted
from ....core.errors import InputError
from ....core.settings import load_settings
from ....core.tool import DATA_NOTICE, tool
from ...saved import DEFAULT_CHARS, CharLimit
from ...search.hits import Count, Query
from .client import GitHub, Searched, SearchPage
from .names import named_repo, search_terms
from .thread import Issue, OpeningPost, Thread, whole_thread

_START_CHARS = 300


class IssueHit(Issue):
    start: str
    """Of the opening post."""

    def described(self) -> str:
        return super().described() + (f"\n{quoted(self.start)}" if self.start else "")


class Issues(Searched):
    issues: list[IssueHit] = []
    thread: Thread | None = None

    def text(self) -> str:
        if thread := self.thread:
            head = f"{thread.post_count:,} posts, oldest first. {DATA_NOTICE}"
            return "\n\n".join([thread.issue.described(), head, *thread.gaps, thread.text()])
        entries = [issue.described() for issue in self.issues]
        return self.listed(entries, "issues or pull requests", "Give repo and number to read a thread. ")

    def shortfalls(self) -> list[str]:
        return self.thread.gaps if self.thread else super().shortfalls()


@tool
def github_issues(
    query: Query | None = None,
    *,
    repo: str | None = None,
    number: Annotated[int, Field(ge=1)] | None = None,
    count: Count = 10,
    char_limit: CharLimit = DEFAULT_CHARS,
) -> Issues:
    """Search GitHub issues and pull requests, or read a whole thread.

    Search with a query, such as an error message; closed ones are included. With repo and number it gives every
    post in order, a pull request's reviews too.

    Args:
        query: Plain words or "a phrase". GitHub's qualifiers are taken as text.
        repo: owner/name, or a GitHub address. The address of a thread reads that thread.
        number: The issue or pull request to read, in place of a query.
        count: The most search results, from 1 to 20.
        char_limit: The most characters of a thread.
    """
    named = named_repo(repo) if repo else None
    with GitHub(load_settings()) as github:
        if not query and named and (wanted := number or named.number):
            return Issues(total=1, incomplete=False, thread=whole_thread(github, named, wanted, char_limit))
        if not query or number:
            raise InputError("Give either a query to search, or repo and number to read a thread.")
        # GitHub may refuse a search that does not name one of the two.
        both = [
            github.search("issues", SearchPage[OpeningPost], f"{search_terms(query)} is:{kind}", named, count)
            for kind in ("issue", "pull-request")
        ]
    in_turn = {post.html_url: post for pair in zip_longest(*(found.items for found in both)) for post in pair if post}
    return Issues(
        total=sum(found.total_count for found in both),
        incomplete=any(found.incomplete_results for found in both),
        issues=[
            IssueHit(**dict(post.issue()), start=one_line(post.body or "", _START_CHARS))
            for post in list(in_turn.values())[:count]
        ],
    )
