"""The `web_extract` tool."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ....briefs.models.base import Model
from ....briefs.quoting import markdown_text, one_line, quoted, quoted_block
from ...core.errors import InputError, RefstudyError
from ...core.settings import load_settings
from ...core.tool import DATA_NOTICE, Result, or_one, tool
from ...net.urls import usable_form
from ..saved import DEFAULT_CHARS, CharLimit, Rest, passage
from ..search.hits import URL_CHARS
from .document import Document
from .reader import read_pages

MAX_URLS = 5
_TITLE_CHARS = 300
_Several = Annotated[list[str], Field(min_length=1, max_length=MAX_URLS)]
Urls = Annotated[_Several, or_one(_Several)]


class Page(Model):
    url: str
    """After redirects; for a failure, as given. Never with a password or token."""
    title: str = ""
    content: str = ""
    rest: Rest | None = None
    """Null when `content` runs to the end."""
    error: str | None = None


class Pages(Result):
    pages: list[Page]
    """In the order asked."""

    def text(self) -> str:
        parts, cuts = [DATA_NOTICE], []
        for number, page in enumerate(self.pages, 1):
            heading = " ".join([f"## {number}.", *(quoted(name) for name in (page.title, page.url) if name)])
            parts.append(
                f"{heading}\n{f'Failed: {markdown_text(page.error)}' if page.error else quoted_block(page.content)}"
            )
            if rest := page.rest:
                cuts.append(
                    f"Page {number} is cut at {rest.offset:,} of {rest.total_chars:,} characters. "
                    f"For the rest: {rest.call}"
                )
        return "\n\n".join(parts + cuts)

    def shortfalls(self) -> Sequence[str]:
        return [f"Page {number}: {page.error}" for number, page in enumerate(self.pages, 1) if page.error]


@tool
def web_extract(urls: Urls, *, char_limit: CharLimit = DEFAULT_CHARS) -> Pages:
    """Read up to five pages or PDFs as Markdown.

    It keeps headings, lists, tables, code, formulas and links, and renders a page that needs JavaScript.

    Args:
        urls: One address, or up to five.
        char_limit: The most characters to return, shared between the pages. The rest is saved.
    """
    settings = load_settings()
    read = read_pages(urls, settings)
    errors = [page for page in read if isinstance(page, RefstudyError)]
    if len(errors) == len(read):
        causes = " ".join(f"({number}) {error}" for number, error in enumerate(errors, 1))
        failure = InputError if all(isinstance(error, InputError) for error in errors) else RefstudyError
        raise errors[0] if len(errors) == 1 else failure(f"No page could be read. {causes}")
    share = _fair_share([len(page.text) for page in read if isinstance(page, Document)], char_limit)
    pages = []
    for typed, page in zip(urls, read, strict=True):
        if isinstance(page, Document):
            shown, title = passage(page.text, share, settings), one_line(page.title, _TITLE_CHARS)
            pages.append(Page(url=page.url, title=title, content=shown.content, rest=shown.rest))
        else:
            pages.append(Page(url=usable_form(one_line(typed, URL_CHARS).strip("<>\"'“”‘’")), error=str(page)))
    return Pages(pages=pages)


def _fair_share(lengths: list[int], char_limit: int) -> int:
    """The most that any one text may take, once shorter ones have left what they do not need."""
    left = char_limit
    for done, length in enumerate(sorted(lengths)):
        if length > (share := left // (len(lengths) - done)):
            return share
        left -= length
    return char_limit
