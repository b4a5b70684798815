"""A place that keeps npm or Python packages, and how far it is trusted."""

from dataclasses import dataclass, field
from typing import Literal, Self

from ...core.settings import Settings
from ...net.guard import Guard
from ...net.urls import basic_authorization, endpoint_of, without_credentials
from ...services.api import Api, Statuses

NamedBy = Literal["user", "client", "project", "service"]
"""The user's own files and variables, a package manager's default, a project's files, or a service's reply."""
_PUBLIC_SITES = {"npmjs.org", "pypi.org"}


@dataclass(frozen=True)
class Mirror:
    service: str
    url: str
    named_by: NamedBy
    headers: dict[str, str] = field(repr=False)

    @classmethod
    def at(cls, service: str, url: str, named_by: NamedBy, authorization: str | None = None) -> Self:
        endpoint_of(url)
        authorization = basic_authorization(url) or authorization
        headers = {"Authorization": authorization} if authorization else {}
        return cls(service, without_credentials(url).rstrip("/"), named_by, headers)

    @property
    def is_public(self) -> bool:
        """Otherwise it may hold names that nobody else should hear."""
        return ".".join(endpoint_of(self.url).host.split(".")[-2:]) in _PUBLIC_SITES

    def api(self, settings: Settings, url: str | None = None) -> Api:
        """Open a client for the mirror. `url` is another path at the same place."""
        if settings.offline and self.named_by == "client":  # a default is not an address that the user opened
            Guard.from_settings(settings).check(endpoint_of(self.url))
        opens = self.named_by in ("user", "client")
        place = "your own .npmrc" if self.service == "npm" else "the index's address"
        denied = "key", f"denied access (HTTP {{status}}). Check the credentials in {place}."
        unserved = "missing", "does not serve that route. Check its address."
        unmoved = settings.model_copy(update={"urls": {}})
        statuses: Statuses = {401: denied, 403: denied, 405: unserved, 501: unserved}
        return Api(self.service, unmoved, statuses=statuses, url=url or self.url, opens=opens)
