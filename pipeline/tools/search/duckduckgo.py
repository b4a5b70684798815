"""DuckDuckGo's instant answers."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from ....briefs.models.base import Model
from ....briefs.quoting import quoted
from ...core.settings import load_settings
from ...core.tool import DATA_NOTICE, Result, tool
from ...services.api import Api
from .hits import URL_CHARS, Query

_TOPICS_SHOWN = 40


class RelatedTopic(Model):
    text: str
    url: str


class InstantAnswer(Result):
    abstract: str
    source: str
    url: str
    answer: str
    definition: str
    definition_source: str = ""
    definition_url: str = ""
    """The definition has a source of its own; `source` and `url` are the abstract's."""
    related_topics: list[RelatedTopic]
    note: str | None = None
    """What to do next, when there is no answer."""

    def text(self) -> str:
        if self.note:
            return self.note
        parts = {"Answer": self.answer, "Abstract": self.abstract, "Source": self.source, "Address": self.url}
        parts |= {"Definition": self.definition, "Its source": self.definition_source}
        parts |= {"Its address": self.definition_url}
        lines = [f"From DuckDuckGo. {DATA_NOTICE}"]  # its terms ask for the credit
        lines += [f"{name}: {quoted(part, 4000)}" for name, part in parts.items() if part]
        if topics := self.related_topics[:_TOPICS_SHOWN]:
            lines.append(f"Related topics ({len(topics)} of {len(self.related_topics)}):")
            lines += [f"- {quoted(topic.text, 300)} {quoted(topic.url, URL_CHARS)}" for topic in topics]
        return "\n".join(lines)


class _Topic(Model):
    text: str = Field(default="", alias="Text")
    url: str = Field(default="", alias="FirstURL")
    topics: list["_Topic"] = Field(default=[], alias="Topics")


class _Found(Model):
    abstract: str = Field(alias="AbstractText")
    source: str = Field(default="", alias="AbstractSource")
    url: str = Field(default="", alias="AbstractURL")
    answer: Any = Field(default="", alias="Answer")
    """An object where the answer is a widget, which has no text."""
    definition: str = Field(default="", alias="Definition")
    definition_source: str = Field(default="", alias="DefinitionSource")
    definition_url: str = Field(default="", alias="DefinitionURL")
    results: list[_Topic] = Field(default=[], alias="Results")
    related: list[_Topic] = Field(default=[], alias="RelatedTopics")


@tool
def instant_answer(query: Query) -> InstantAnswer:
    """Get DuckDuckGo's short answer or definition for a topic.

    It needs no key and suits the name of a well-known thing. It is not a web search: most questions get nothing.

    Args:
        query: A topic or term, such as "kerning".
    """
    with Api("duckduckgo", load_settings()) as api:
        params = {"q": query, "format": "json", "no_html": 1, "no_redirect": 1, "skip_disambig": 1, "t": "refstudy"}
        reply = api.send("GET", "/", params=params)
        if not reply.body.strip():
            raise api.error("reply", "sent an empty reply. Use web_search.")
        found = api.parsed(reply, _Found)
    answer = str(found.answer) if isinstance(found.answer, str | int | float) else ""
    topics = list(_flattened(found.results + found.related))
    is_empty = not (found.abstract or answer or found.definition or topics)
    return InstantAnswer(
        **found.model_dump(exclude={"answer", "results", "related"}),
        answer=answer,
        related_topics=topics,
        note="DuckDuckGo has no instant answer for that. Use web_search." if is_empty else None,
    )


def _flattened(topics: list[_Topic]) -> Iterator[RelatedTopic]:
    for topic in topics:
        if topic.text:
            yield RelatedTopic(text=topic.text, url=topic.url)
        yield from _flattened(topic.topics)
