"""The secrets that a request carries, so that a server which repeats one cannot get it printed or saved."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, urlsplit

from ..errors import RefstudyError
from .urls import HIDDEN, basic_authorization, endpoint_of
from .user_proxy import user_proxy

_SECRET_HEADER = re.compile(r"authorization|token|secret|passw|api.?key", re.I)
# Hiding a password such as "admin" or "12345" would take ordinary words and numbers out of the reply.
_DISTINCTIVE = re.compile(r".{16,}|(?![a-zA-Z]+$).{8,}")


@dataclass(frozen=True, repr=False)
class Secrets:
    spellings: tuple[str, ...]
    """Longest first, since one may hold another."""

    @classmethod
    def of(cls, url: str, headers: Mapping[str, str], key: str | None = None) -> Self:
        """Those of the address, its headers and the user's proxy."""
        proxy = user_proxy(urlsplit(url).scheme, endpoint_of(url)) or ""
        values = [value for name, value in headers.items() if _SECRET_HEADER.search(name)]
        values += filter(None, map(basic_authorization, (url, proxy)))
        found = {key or "", *(secret for value in values for secret in _within(value))}
        spellings = {
            spelling
            for secret in filter(_DISTINCTIVE.fullmatch, found)
            for spelling in (secret, quote(secret, safe="", errors="replace"), secret.replace("/", "\\/"))
        }
        return cls(tuple(sorted(spellings, key=len, reverse=True)))

    def hidden_in_text(self, text: str) -> str:
        for spelling in self.spellings:
            text = text.replace(spelling, HIDDEN)
        return text

    @contextmanager
    def hidden_in_errors(self) -> Iterator[None]:
        try:
            yield
        except RefstudyError as error:
            error.args = (self.hidden_in_text(str(error)),)
            raise

    def hidden_in(self, data: bytes) -> bytes:
        for spelling in self.spellings:
            data = data.replace(spelling.encode(errors="replace"), HIDDEN.encode())
        return data


def _within(header_value: str) -> list[str]:
    scheme, _, token = header_value.rpartition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = b64decode(token).decode().partition(":")
            return [token, password or user]  # a token is often given as the user
    return [token]
