"""What every search service is asked, and what it gives back."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from ....briefs.models.base import Model
from ....briefs.quoting import quoted
from ...core.tool import DATA_NOTICE
from .privacy import checked_query

NO_SECRET = BeforeValidator(checked_query)
"""For each argument that goes to an outside service."""
Sent = Annotated[str, NO_SECRET]
# Tavily and Brave both refuse more than 400 characters.
Query = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=400), NO_SECRET]
Count = Annotated[int, Field(ge=1, le=20)]
Freshness = Literal["day", "week", "month", "year"]
SNIPPET_CHARS = 600
URL_CHARS = 2000


class Hit(Model):
    title: str
    url: str
    snippet: str
    published: str | None = None
    """As the service wrote it."""


def listed(hits: Sequence[Hit], service: str, snippet_chars: int = SNIPPET_CHARS) -> str:
    if not hits:
        return f"{service} found no results. Try fewer or other words."
    lines = [f"Results from {service}. A snippet is not the page: read that with web_extract. {DATA_NOTICE}"]
    for number, hit in enumerate(hits, 1):
        date = f" {quoted(hit.published, 40)}" if hit.published else ""
        lines.append(f"{number}. {quoted(hit.title, 200)} {quoted(hit.url, URL_CHARS)}{date}")
        if hit.snippet:
            lines.append(f"   {quoted(hit.snippet, snippet_chars)}")
    return "\n".join(lines)
