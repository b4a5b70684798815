"""One HTTP request, and its raw reply."""

import re
from typing import Annotated
from urllib.parse import parse_qsl, urlsplit

from pydantic import Field

from ...briefs.quoting import quoted, quoted_block
from ..core.caller import current_caller
from ..core.errors import InputError
from ..core.settings import Settings, load_settings
from ..core.tool import DATA_NOTICE, Result, tool
from ..net.body import text_of
from ..net.client import guarded_client
from ..net.fetch import fetch
from ..net.guard import Guard
from ..net.typed import web_address
from ..net.urls import usable_form
from .saved import DEFAULT_CHARS, CharLimit, Passage, Rest, passage

MAX_S = 15
MAX_BYTES = 200_000
Method = Annotated[str, Field(pattern=r"^[A-Za-z-]{1,20}$")]
_READING = {"GET", "HEAD"}
_OVERRIDE = re.compile(r"(x[-_])?(http[-_])?method([-_]override)?", re.IGNORECASE)
# Worked out from the body: a false length would let the body pass for a second request.
_FRAMING = {"content-length", "transfer-encoding"}


class HttpReply(Result):
    url: str
    """After redirects, with no password or token."""
    status: int
    headers: dict[str, str]
    """Names are in lower case, and the values of a repeated name are joined with commas."""
    body: str | None
    """Null when it is binary."""
    size_bytes: int
    """Of what was kept, after decompression."""
    cut: bool
    """The body went on past 200 KB, and what followed was not read."""
    rest: Rest | None = None
    """Where the kept text goes on, when it is longer than `char_limit`."""

    def text(self) -> str:
        lines = [f"HTTP {self.status} from {quoted(self.url)}. {DATA_NOTICE}"]
        lines.append(quoted_block("\n".join(f"{name}: {value}" for name, value in self.headers.items())))
        if self.cut:
            lines.append(f"The body was cut at {MAX_BYTES // 1000} KB. For more, use a Range header or web_extract.")
        if self.body is None:
            lines.append(f"The body is binary ({self.size_bytes:,} bytes read) and is not shown.")
        else:
            lines.append(Passage(content=self.body, rest=self.rest).text() if self.body else "The body is empty.")
        return "\n".join(lines)


@tool
def http_request(
    url: str,
    *,
    method: Method = "GET",
    headers: dict[str, str] | None = None,
    body: str | None = None,
    char_limit: CharLimit = DEFAULT_CHARS,
) -> HttpReply:
    """Send an HTTP request and get the raw reply.

    Use it for JSON, a status or headers; web_extract is better for reading a page. It follows redirects and
    keeps 200 KB.

    Args:
        url: The address.
        method: Such as GET or POST. Over MCP, only GET and HEAD unless the user allows more.
        headers: Values by name.
        body: Text to send, as UTF-8. Give its Content-Type as a header.
        char_limit: The most characters of the body to return. The rest of what was kept is saved.
    """
    settings, url, method = load_settings(), web_address(url), method.upper()
    sent = {name.strip(): value.strip() for name, value in (headers or {}).items()}
    sent = {name: value for name, value in sent.items() if name.lower() not in _FRAMING}
    _require_permitted(_methods_named(method, url, sent), settings)
    with guarded_client(Guard.from_settings(settings)) as client:
        reply = fetch(client, method, url, headers=sent, content=body, max_bytes=MAX_BYTES, max_s=MAX_S)
    text = text_of(reply)
    shown = passage(text or "", char_limit, settings)
    return HttpReply(
        url=usable_form(reply.url),
        status=reply.status,
        headers=dict(reply.headers),
        body=None if text is None else shown.content,
        size_bytes=len(reply.body),
        cut=reply.cut,
        rest=shown.rest,
    )


def _methods_named(method: str, url: str, headers: dict[str, str]) -> set[str]:
    """Many servers act on an override in place of the real method."""
    overrides = [value for name, value in headers.items() if _OVERRIDE.fullmatch(name)]
    overrides += [value for name, value in parse_qsl(urlsplit(url).query) if name.lower() == "_method"]
    return {method, *map(str.upper, overrides)}


def _require_permitted(methods: set[str], settings: Settings) -> None:
    if methods <= _READING:
        return
    rule = "http_request keeps to GET and HEAD, method overrides included"
    if settings.level == "safe":
        raise InputError(f"At the Safe level, {rule}. For more, set level = 'standard' (REFSTUDY_LEVEL).")
    if current_caller().is_agent and not settings.mcp_any_method:
        raise InputError(f"Over MCP, {rule}. For more, the user sets mcp_any_method (REFSTUDY_MCP_ANY_METHOD=1).")
