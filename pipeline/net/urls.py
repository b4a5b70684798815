"""Addresses taken apart for the guard, and made safe to print."""

import re
from base64 import b64encode
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from ..errors import InputError
from .addresses import canonical_host

_DEFAULT_PORTS = {"http": 80, "https": 443}
HIDDEN = "***"
# A secret can go by any name, so values are kept only for parameters known to say which thing is meant.
_PLAIN_PARAMETERS = re.compile(r"v|t|p|q|id|list|index|start|end|page|tab|lang|hl|(video|page)_id|(story_)?fbid", re.I)
TRACKING_PARAMETERS = re.compile(r"utm_\w+|si|feature|fbclid|gclid|igsh(id)?|", re.I)
_SECRET_IN_PATH = re.compile(r"((?:token|hmac|sig|signature|key|auth|sessionid|sid|password)(?:=|%3D))[^/;~&]+", re.I)
_SECRET_NAME = re.compile(r"token|secret|passw|credential|signature|session|jwt|(key|sig|auth|pwd|sid|hmac)$", re.I)
_PARAMETER = re.compile(r"[?&;#]([^?&;#=]*)=([^?&;#]*)")
_OPAQUE_VALUE = re.compile(r"(?=.*\d)(?=.*[a-z])[\w.+/=~-]{24,}", re.I)
URL_IN_TEXT = re.compile(r"\b[a-z][a-z0-9+]{1,15}://[^\s\"<>]+", re.I)


class Endpoint(NamedTuple):
    host: str
    """Canonical, and without brackets."""
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def endpoint_of(url: str) -> Endpoint:
    try:
        parts = urlsplit(url)
        default_port = _DEFAULT_PORTS[parts.scheme]
        return Endpoint(canonical_host(parts.hostname or ""), default_port if parts.port is None else parts.port)
    except (KeyError, ValueError):
        raise InputError(
            f"{public_form(url)} is not a web address that can be opened. Give one like https://example.com/clip."
        ) from None


def stays_with_host(old_url: str, new_url: str) -> bool:
    """Whether credentials meant for one address may go to another: the same origin, or its HTTPS twin."""
    old, new = ((urlsplit(url).scheme, *endpoint_of(url)) for url in (old_url, new_url))
    return old == new or (old, new) == (("http", old[1], 80), ("https", old[1], 443))


def public_form(url: str) -> str:
    """The address without credentials or secret values, for briefs and messages. Several addresses may share one."""
    rest, _, fragment = without_credentials("".join(filter(str.isprintable, url))).partition("#")
    path, _, query = rest.partition("?")
    query = _public_parameters(query)
    fragment = _public_parameters(fragment) if "=" in fragment else fragment
    path = _SECRET_IN_PATH.sub(rf"\1{HIDDEN}", path)
    return path + (f"?{query}" if query else "") + (f"#{fragment}" if fragment else "")


def public_text(text: str) -> str:
    """Someone else's message as one printable line, with every address in it in its public form."""
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return URL_IN_TEXT.sub(lambda match: public_form(match[0]), line)


def holds_credentials(url: str) -> bool:
    """A password, or a value that `public_form` hides and that is named or shaped like a secret."""
    shown = public_form(url)
    if without_credentials(url) != url or HIDDEN in shown.partition("?")[0].partition("#")[0]:
        return True
    return any(
        _SECRET_NAME.search(unquote(name)) or (_OPAQUE_VALUE.fullmatch(unquote(value)) and f"{name}={HIDDEN}" in shown)
        for name, value in _PARAMETER.findall(url)
    )


def usable_form(url: str) -> str:
    """For a result, whose reader may want to open it: whole, unless it seems to hold a secret."""
    url = without_credentials(url)
    return public_form(url) if holds_credentials(url) else url


def without_credentials(url: str) -> str:
    """The address less its user name and password, and otherwise untouched."""
    scheme, authority, rest = re.findall(r"^([a-zA-Z][a-zA-Z0-9+.-]*://)?([^/?#]*)(.*)", url, re.DOTALL)[0]
    host = authority.rpartition("@")[2]
    if re.fullmatch(r"(\[.*\]|[^:]*)(:\d*)?", host):
        return scheme + host + rest
    return scheme + (authority + rest).rpartition("@")[2]  # a bare / ? or # in a password ended the authority early


def basic_authorization(url: str) -> str | None:
    """The header value for the user name and password in an address."""
    parts = urlsplit(url)
    if parts.username is None:
        return None
    return "Basic " + b64encode(unquote_to_bytes(f"{parts.username}:{parts.password or ''}")).decode()


def _public_parameters(query: str) -> str:
    shown = []
    for parameter in re.split(r"[&;?]", query):
        name, equals, _ = parameter.partition("=")
        if _PLAIN_PARAMETERS.fullmatch(name):
            shown.append(parameter)
        elif not TRACKING_PARAMETERS.fullmatch(name):
            is_a_name = equals and len(name) <= 24 and parameter.strip("=") != name  # not a padded base64 token
            shown.append(f"{name}={HIDDEN}" if is_a_name else HIDDEN)
    return "&".join(shown)
