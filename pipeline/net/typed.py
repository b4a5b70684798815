"""Web addresses as people and agents type them."""

import re

from ..core.errors import InputError
from .addresses import is_top_level_domain, literal_address
from .urls import endpoint_of, public_form

SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)  # one letter is a Windows drive
_PATH = re.compile(r"[/.~\\]|[a-z]:[/\\]|mailto:", re.IGNORECASE)
_BARE_ADDRESS = re.compile(
    r"(?P<user>[^/@\s:]+:[^/@\s]*@)?"
    r"(?:(?P<machine>localhost|\d+(?:\.\d+){3}|\[[0-9a-f:.]+\]|[\w-]{2,}(?=:\d))|(?:[\w-]+\.)+(?P<ending>[\w-]{2,}))"
    r"(?P<port>:\d+)?(?P<rest>[/?#].*)?",
    re.IGNORECASE,
)
_PRIVATE_ENDINGS = {"local", "localhost", "lan", "home", "internal", "test", "example", "invalid"}
# Top-level domains that end files far more often than hosts. Such a host costs only its "https://".
_FILE_ENDING = re.compile(
    r"md|py|ps|gz|bz|mp|mov|zip|new|java|map|data|save|download|prod|docs|dot|cab|cam|dds|dvr|final|man|pid|sas|tab|"
    r"properties|report|review|target|mobile|prof"
)


def web_address(typed: str) -> str:
    """Read text that is meant as a web address, and give it with its scheme.

    Raises InputError for a path, another scheme, or a bad host or port.
    """
    url = typed.strip().lstrip("<\"'“‘")
    if url != typed.strip():
        url = url[:-1] if url.endswith(tuple(">\"'”’")) else url
    if not url or _PATH.match(url):
        raise InputError(f"{public_form(url) or 'Nothing'} is not a web address. Give one like https://example.com.")
    if not SCHEME.match(url):
        host = endpoint_of(f"https://{url}").host
        url = _with_scheme(url, is_machine=bool(literal_address(host)) or "." not in host)
    endpoint_of(url)
    scheme, colon, rest = url.partition(":")
    return scheme.lower() + colon + rest


def bare_address(text: str) -> str | None:
    """Give text with no scheme its scheme, if it reads as an address.

    None for what may be a file's name, which must not be sent to a name server.
    """
    if not (address := _BARE_ADDRESS.fullmatch(text)):
        return None
    if address["machine"]:
        return _with_scheme(text, is_machine=True)
    ending = address["ending"].lower()
    is_marked = ending.isalpha() and (address["user"] or address["port"] or text.lower().startswith("www."))
    is_a_file = _FILE_ENDING.fullmatch(ending) and not (address["rest"] and len(ending) == 2)  # obsidian.md/help
    is_a_host = is_marked or (not is_a_file and (ending in _PRIVATE_ENDINGS or is_top_level_domain(ending)))
    return _with_scheme(text, is_machine=False) if is_a_host else None


def _with_scheme(address: str, *, is_machine: bool) -> str:
    """A domain gets https, and a machine's name or number http."""
    return f"{'http' if is_machine else 'https'}://{address}"
