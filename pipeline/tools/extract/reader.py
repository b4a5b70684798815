"""Reads addresses in full, all at once."""

import re
from collections.abc import Sequence

from ...core.errors import InputError, RefstudyError
from ...core.settings import Settings
from ...core.threads import in_parallel
from ...core.warmup import import_in_background
from ...net.body import media_type, text_of
from ...net.client import guarded_client
from ...net.fetch import Fetched, fetch
from ...net.guard import Guard
from ...net.typed import web_address
from ...net.urls import public_form, public_text, stays_with_host, usable_form
from .document import Document, Shell, require_success, require_text

MAX_BYTES = 30_000_000
MAX_S = 20
_ACCEPT = {"Accept": "text/html, application/xhtml+xml, */*;q=0.8"}
_HTML = {"text/html", "application/xhtml+xml"}
_MARKUP = re.compile(r"<[a-z!]|&#?\w{1,32};", re.I)  # many servers call whatever a script prints HTML
_UNTYPED = {"", "application/octet-stream", "binary/octet-stream"}
_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|!--|html|head|body|meta|title|div|h1|p)\b", re.I)
_PDF_START = re.compile(rb"(\xef\xbb\xbf)?\s*%PDF-")


def read_pages(urls: Sequence[str], settings: Settings) -> list[Document | RefstudyError]:
    """Read each address, giving its whole text or why it could not be read. Empty shells share one browser."""
    guard = Guard.from_settings(settings)
    import_in_background(".markup", __package__)  # while the pages are on their way
    read = in_parallel(lambda url: _read(url, guard), urls)
    filled = iter(())
    if shells := [page.url for page in read if isinstance(page, Shell)]:
        from .render import rendered

        filled = iter(rendered(shells, guard, settings))
    return [next(filled) if isinstance(page, Shell) else page for page in read]


def read_page(url: str, settings: Settings) -> Document:
    [page] = read_pages([url], settings)
    if isinstance(page, RefstudyError):
        raise page
    return page


def _read(typed: str, guard: Guard) -> Document | Shell | RefstudyError:
    try:
        url = web_address(typed)
        with guarded_client(guard) as client:
            reply = fetch(client, "GET", url, headers=_ACCEPT, max_bytes=MAX_BYTES, max_s=MAX_S)
        require_success(reply.status, url)
        if isinstance(page := _content(reply), Document):
            return require_text(page)
        return Shell(url if stays_with_host(url, reply.url) else reply.url)  # with the typed password and any token
    except RefstudyError as error:
        return error
    except Exception as error:  # whatever one page does to a parser, the others stand
        cause = public_text(f"{type(error).__name__}: {error}")[:200]
        return RefstudyError(f"Could not read {public_form(typed)} ({cause}). Try http_request for the raw reply.")


def _content(reply: Fetched) -> Document | Shell:
    url, kind = usable_form(reply.url), media_type(reply)
    if reply.cut:
        raise InputError(f"{public_form(url)} is over {MAX_BYTES // 1_000_000} MB. Download it instead.")
    if _PDF_START.match(reply.body) or (kind == "application/pdf" and b"%PDF-" in reply.body[:1024]):
        from .pdf import read_pdf

        return read_pdf(reply.body, url)
    if (text := text_of(reply)) is None:
        raise InputError(
            f"{public_form(url)} is a binary file, not a page, a PDF or text. For a picture or a video, use study."
        )
    if (kind in _HTML and _MARKUP.search(text)) or (kind in _UNTYPED and _HTML_START.match(text)):
        from .markup import read_html

        return read_html(text, url)
    return Document(url, "", re.sub(r"\r\n?", "\n", text))
