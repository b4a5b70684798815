"""Stack Overflow's questions and answers, through the Stack Exchange API."""

import html
import re
import time
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AliasPath, Field, StringConstraints

from ....briefs.models.base import Model
from ....briefs.quoting import quoted
from ...core.settings import load_settings
from ...core.tool import DATA_NOTICE, Result, tool
from ...net.fetch import Fetched
from ...services.api import Api, ServiceError, text_at
from ..saved import DEFAULT_CHARS, CharLimit, Passage, passage
from ..search.hits import NO_SECRET, URL_CHARS, Query
from .limits import resets, would_help

Item = TypeVar("Item")
_SITE = "https://stackoverflow.com"
_MOST_PAGES = 25  # further ones need a key


class Answer(Model):
    url: str
    score: int
    is_accepted: bool
    author: str | None
    author_url: str | None
    license: str | None
    body: Passage

    def described(self) -> str:
        author = " ".join(quoted(part, 300) for part in (self.author, self.author_url) if part) or "a deleted user"
        terms = quoted(self.license, 40) if self.license else "CC BY-SA"
        return (
            f"Top answer (score {self.score:,}{', accepted' * self.is_accepted}) on Stack Overflow, "
            f"{quoted(self.url)}, by {author}, under {terms}:\n{self.body.text()}"
        )


class Question(Model):
    title: str
    url: str
    score: int
    tags: list[str]
    answer: Answer | None
    accepted_url: str | None
    """Where the accepted answer is not the top-voted one."""

    def described(self) -> str:
        head = f"## {quoted(self.title, 300)}\n{quoted(self.url, URL_CHARS)}, score {self.score:,}"
        lines = [
            f"{head}, tags {quoted(' '.join(self.tags), 200)}",
            self.accepted_url and f"The asker accepted another answer: {quoted(self.accepted_url)}",
            self.answer.described() if self.answer else "No answer was read.",
        ]
        return "\n".join(filter(None, lines))


class Questions(Result):
    questions: list[Question]
    gaps: list[str] = []

    def text(self) -> str:
        if not self.questions:
            return "Stack Overflow has no answered question that matches. Try fewer or other words."
        head = f"Credit the author and link the answer when you reuse one. {DATA_NOTICE}"
        return "\n\n".join([head, *self.gaps, *(question.described() for question in self.questions)])

    def shortfalls(self) -> list[str]:
        return self.gaps


class _Page(Model, Generic[Item]):
    items: list[Item]
    has_more: bool = False
    backoff: float | None = None


class _Question(Model):
    question_id: int
    title: str
    link: str
    score: int
    tags: list[str] = []
    accepted_answer_id: int | None = None


class _Answer(Model):
    answer_id: int
    question_id: int
    score: int
    is_accepted: bool = False
    body: str
    author: str | None = Field(None, validation_alias=AliasPath("owner", "display_name"))
    author_url: str | None = Field(None, validation_alias=AliasPath("owner", "link"))
    content_license: str | None = None


def explain(api: Api, reply: Fetched) -> None:
    failure, message = text_at(reply, "error_name"), text_at(reply, "error_message")
    if failure == "throttle_violation" or reply.status == 429:
        named = re.search(r"(\d+) seconds", message)
        wait_s = named[1] if named else reply.headers.get("Retry-After", "")
        when = resets(float(wait_s)) if wait_s.isdecimal() else "It names no reset time: wait a few minutes."
        raise api.error("rate", f"says that the rate limit is spent. {when} {would_help(api, 'key')}")
    if failure and re.search(r"\bkey\b", message):
        raise api.error("key", f"did not accept the key. {api.key_step}")
    if failure in ("internal_error", "temporarily_unavailable"):
        raise api.error("reply", "is out of service. Try again later.")


@tool
def stackoverflow_search(
    query: Query,
    *,
    tag: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[\w#+.-]{1,35}$"), NO_SECRET] | None = None,
    count: Annotated[int, Field(ge=1, le=10)] = 3,
    char_limit: CharLimit = DEFAULT_CHARS,
) -> Questions:
    """Find Stack Overflow questions with their top-voted answers.

    Each answer comes whole, with its code, author and licence. Good for error messages and how-to questions.

    Args:
        query: What to search for.
        tag: Only questions with this tag, such as python.
        count: The most questions, from 1 to 10.
        char_limit: The most characters of each answer.
    """
    best: dict[int, _Answer] = {}
    gaps: list[str] = []
    with Api("stackexchange", load_settings(), explain) as api:
        search = {"q": query, "tagged": tag, "answers": 1, "sort": "relevance", "pagesize": count}
        found = _ask(api, "search", "/search/advanced", _Page[_Question], search).items[:count]
        try:
            for page in range(1, _MOST_PAGES + 1):
                if all(question.question_id in best for question in found):
                    break
                path = f"/questions/{';'.join(str(question.question_id) for question in found)}/answers"
                params = {"sort": "votes", "filter": "withbody", "pagesize": 100, "page": page}
                answers = _ask(api, "answers", path, _Page[_Answer], params)
                for answer in answers.items:
                    best.setdefault(answer.question_id, answer)
                if not answers.has_more:
                    break
        except ServiceError as error:
            gaps.append(f"Some answers are missing. {error}")
        questions = [_question(api, question, best.get(question.question_id), char_limit) for question in found]
    return Questions(questions=questions, gaps=gaps)


def _ask(api: Api, method: str, path: str, shape: type[_Page[Item]], params: dict[str, Any]) -> _Page[Item]:
    """A `backoff` holds for one method, and for every process: ignoring it earns a ban."""
    wait_s = api.pause_left_s(method)
    if wait_s > api.settings.service_timeout_s:
        raise api.error("rate", f"asked for a pause to limit the rate. {resets(wait_s)} A key would not help.")
    time.sleep(wait_s)
    page = api.get(f"/2.3{path}", shape, params={"site": "stackoverflow", "order": "desc", "key": api.key, **params})
    if page.backoff:
        api.pause(method, page.backoff)
    return page


def _question(api: Api, question: _Question, top: _Answer | None, char_limit: int) -> Question:
    accepted = question.accepted_answer_id
    return Question(
        title=html.unescape(question.title),
        url=question.link,
        score=question.score,
        tags=question.tags,
        accepted_url=f"{_SITE}/a/{accepted}" if top and accepted not in (None, top.answer_id) else None,
        answer=top
        and Answer(
            url=f"{_SITE}/a/{top.answer_id}",
            score=top.score,
            is_accepted=top.is_accepted,
            author=top.author and html.unescape(top.author),
            author_url=top.author_url,
            license=top.content_license,
            body=passage(_markdown(top.body), char_limit, api.settings),
        ),
    )


def _markdown(body: str) -> str:
    from ....analyzers.article.blocks import read_page
    from ....analyzers.article.markdown import write_markdown
    from ....analyzers.article.nesting import parsed

    tree = parsed(body)
    for picture in tree.css("img"):  # an article's Markdown drops these, but an answer may depend on one
        picture.insert_before(f"(picture: {picture.attributes.get('src') or ''} {picture.attributes.get('alt') or ''})")
    page = read_page(tree.html or "")
    return write_markdown(page, [True] * len(page.blocks), _SITE)
