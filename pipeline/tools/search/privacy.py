"""Which addresses must not be told to a search service."""

from ...errors import InputError
from ...net.addresses import is_loopback, is_spelled_local
from ...net.guard import Guard, RefusedAddressError, system_resolver
from ...net.urls import URL_IN_TEXT, endpoint_of, holds_credentials


def why_withheld(url: str) -> str | None:
    """Allowed hosts count for nothing here: they are open to this machine, and not to a service."""
    try:
        endpoint = endpoint_of(url)
        if holds_credentials(url):
            return "it seems to hold a password or token"
        Guard(resolve=system_resolver).check(endpoint)
    except RefusedAddressError:
        return "it is not a public address"
    except InputError:
        return "it is not a whole http or https address"
    return None


def checked_query(query: str) -> str:
    """Loopback passes: it tells nothing of the user's network, and error messages are full of it."""
    for url in URL_IN_TEXT.findall(query):
        if holds_credentials(url) or _is_on_private_network(url):
            raise ValueError("it holds a private address, or one with a password or token. Take that out")
    return query


def _is_on_private_network(url: str) -> bool:
    try:
        host = endpoint_of(url).host
    except InputError:
        return False
    return is_spelled_local(host) and not is_loopback(host)
