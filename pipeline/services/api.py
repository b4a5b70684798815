"""Calls to one outside service: behind the guard, paced, counted, bounded, and validated on arrival."""

import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import cache, cached_property
from typing import Any, Literal, Self, TypeVar

import httpx
from pydantic import AliasPath, Field, TypeAdapter, ValidationError, create_model
from pydantic_core import from_json

from ...briefs.models.base import Model
from ..core.errors import RefstudyError
from ..core.service_table import SERVICES
from ..core.settings import Settings
from ..net.client import guarded_client
from ..net.fetch import Fetched, TookTooLongError, UnreachableError, fetch
from ..net.guard import Guard
from ..net.urls import public_text
from .keys import key_for
from .ledger import Ledger

Shape = TypeVar("Shape")
Trouble = Literal["setup", "key", "quota", "rate", "input", "missing", "timeout", "unreachable", "reply"]
MAX_REPLY_BYTES = 64_000_000  # npm's record of a package with thousands of versions
_MAX_FAILURE_BYTES = 10_000
_MAX_TURN_S = 30
_LONGEST_PAUSE_S = 3600  # it is remembered, so a wild one would close the service for good
Statuses = Mapping[int, tuple[Trouble, str]]
"""What each HTTP status means, in words that follow the service's name."""
_STATUSES: Statuses = {
    400: ("input", "refused the request (HTTP 400). Check the arguments."),
    401: ("key", "did not accept the key (HTTP 401). {key_step}"),
    402: ("quota", "says that the credit is spent (HTTP 402). Add credit, or use another service."),
    403: ("key", "denied access (HTTP 403). {key_step}"),
    404: ("missing", "has no such thing (HTTP 404). Check the name."),
    422: ("input", "refused the request (HTTP 422). Check the arguments."),
    429: ("rate", "is limiting the rate of calls (HTTP 429). Try again {when}."),
}


class ServiceError(RefstudyError):
    def __init__(self, trouble: Trouble, message: str) -> None:
        super().__init__(message)
        self.trouble: Trouble = trouble
        self.exit_code = 2 if trouble in ("setup", "input", "missing") else 1


Explain = Callable[["Api", Fetched], None]
"""Sees every reply first, and raises `Api.error` for a failure that the status alone does not explain."""


def unless_missing(call: Callable[[], Shape]) -> Shape | None:
    """Give a call's result, or None where the service has no such thing."""
    try:
        return call()
    except ServiceError as error:
        if error.trouble != "missing":
            raise
        return None


def text_at(reply: Fetched, at: str) -> str:
    """Read one text from a JSON reply, such as a failure's code. Empty where the reply has none there."""
    with suppress(ValidationError):
        return _envelope(str, at).model_validate_json(reply.body).value
    return ""


@cache
def _envelope(shape: Any, at: str) -> Any:
    return create_model("Reply", __base__=Model, value=(shape, Field(validation_alias=AliasPath(*at.split(".")))))


def _reports_failure(body: bytes) -> bool:
    """A service, or a gateway before it, may send HTTP 200 with an empty list and an error beside it."""
    top = from_json(body) if len(body) <= _MAX_FAILURE_BYTES else None
    return isinstance(top, dict) and any(top.get(name) for name in ("error", "errors", "detail"))


class Api:
    """Use it in a `with` block. Its calls may come from several threads."""

    def __init__(
        self,
        name: str,
        settings: Settings,
        explain: Explain | None = None,
        *,
        statuses: Statuses = _STATUSES,
        url: str | None = None,
        opens: bool = True,
    ) -> None:
        """`url` is for a service that has no built-in address. Only one from the user's own set-up `opens` its host."""
        self.name, self.settings, self.service, self._explain = name, settings, SERVICES[name], explain
        self.ledger, self._statuses = Ledger(settings), {**_STATUSES, **statuses}
        configured = settings.urls.get(name) or url
        if not (base := configured or self.service.url):
            raise self.error("setup", f"has no address. Set REFSTUDY_{name.upper()}_URL.")
        self.url = base.rstrip("/")
        guard = Guard.from_settings(settings)
        self.client = guarded_client(guard.opened_for_service(base, configured=bool(configured)) if opens else guard)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.client.close()

    @cached_property
    def key(self) -> str | None:
        return key_for(self.name) if self.service.key_variable else None

    @property
    def authorization(self) -> dict[str, str]:
        """The key as a bearer token, if there is one."""
        return {"Authorization": f"Bearer {self.key}"} if self.key else {}

    @property
    def key_step(self) -> str:
        variable = self.service.key_variable
        return f"Run `refstudy keys set {self.name}`, or set {variable}." if variable else "Try again later."

    def required_key(self) -> str:
        if not self.key:
            raise self.error("setup", f"needs a key. {self.key_step}")
        return self.key

    def error(self, trouble: Trouble, rest: str) -> ServiceError:
        """Make an error that names the service.

        `rest` follows the service's name, and gives the cause and the next step.
        """
        return ServiceError(trouble, public_text(f"{self.service.title} {rest}"))

    def get(self, path: str, shape: type[Shape], *, at: str = "", **request: Any) -> Shape:
        return self.parsed(self.send("GET", path, **request), shape, at)

    def optional(self, path: str, shape: type[Shape], **request: Any) -> Shape | None:
        return unless_missing(lambda: self.get(path, shape, **request))

    def post(self, path: str, shape: type[Shape], *, at: str = "", **request: Any) -> Shape:
        return self.parsed(self.send("POST", path, **request), shape, at)

    def parsed(self, reply: Fetched, shape: type[Shape], at: str = "") -> Shape:
        """Validate a JSON reply, or only the part of it that a dotted path such as "response.items" leads to."""
        try:
            found: Any = TypeAdapter(_envelope(shape, at) if at else shape).validate_json(reply.body)
        except ValidationError as error:
            problem = error.errors()[0]
            if problem["type"] == "json_invalid":
                what = "a web page" if reply.body.lstrip().startswith(b"<") else "something else"
                raise self.error("reply", f"sent {what} in place of JSON. Check its address and any proxy.") from None
            place = ".".join(map(str, problem["loc"]))[:60] or "its top"
            raise self.error("reply", f"sent a reply of another shape (at {place}). Update refstudy.") from None
        if _reports_failure(reply.body):
            raise self.error("reply", "reported an error in place of an answer. Try again later.")
        return found.value if at else found

    def send(
        self,
        method: str,
        path: str,
        *,
        params: Mapping[str, Any] | None = None,
        credits: int = 1,
        max_s: float | None = None,
        **request: Any,
    ) -> Fetched:
        """A reply with a 2xx status. A parameter that is None is left out. `credits` are given back on a failure."""
        cap = self.settings.monthly_caps.get(self.name)
        if not self.ledger.spend(self.name, credits, cap=cap):
            raise self.error(
                "quota", f"has reached your cap of {cap} this month. Raise it in the setting monthly_caps."
            )
        try:
            self._wait_for_turn()
            given = {name: value for name, value in (params or {}).items() if value is not None}
            url = str(httpx.URL(self.url + path).copy_merge_params(given)) if given else self.url + path
            return self._checked(self._fetched(method, url, max_s or self.settings.service_timeout_s, request))
        except BaseException as error:
            may_be_billed = isinstance(error, ServiceError) and error.trouble == "timeout"
            if not may_be_billed:
                self.ledger.spend(self.name, -credits, calls=0)
            raise

    def pause(self, method: str, wait_s: float) -> None:
        """Pause calls to a service that asks for it, in every process."""
        self.ledger.remember(f"{self.name} {method} backoff", time.time() + min(wait_s, _LONGEST_PAUSE_S))

    def pause_left_s(self, method: str) -> float:
        return max((self.ledger.recall(f"{self.name} {method} backoff") or 0) - time.time(), 0)

    def set_pace(self, calls_per_s: float) -> None:
        """Set the rate limit, for a service that says in its replies what the user's plan allows."""
        self.ledger.remember(f"{self.name} pace", calls_per_s)

    def _fetched(self, method: str, url: str, max_s: float, request: Mapping[str, Any]) -> Fetched:
        try:
            return fetch(self.client, method, url, max_bytes=MAX_REPLY_BYTES, max_s=max_s, key=self.key, **request)
        except TookTooLongError:
            raise self.error("timeout", f"did not answer within {max_s:g} s. Try again later.") from None
        except UnreachableError as error:
            raise self.error("unreachable", f"is out of reach. {error}") from None

    def _checked(self, reply: Fetched) -> Fetched:
        if self._explain:
            self._explain(self, reply)
        if reply.cut:
            raise self.error("reply", f"sent more than {MAX_REPLY_BYTES // 1_000_000} MB. Ask for less.")
        if 200 <= reply.status < 300:
            return reply
        trouble, rest = self._statuses.get(reply.status, ("reply", "answered with HTTP {status}. Try again later."))
        when = f"in {wait_s} s" if (wait_s := reply.headers.get("Retry-After", "")).isdecimal() else "later"
        raise self.error(trouble, rest.format(status=reply.status, key_step=self.key_step, when=when))

    def _wait_for_turn(self) -> None:
        if not self.service.calls_per_s:
            return
        from pyrate_limiter.limiter_factory import create_sqlite_limiter

        calls_per_s = self.ledger.recall(f"{self.name} pace") or self.service.calls_per_s
        self.settings.locks_dir.mkdir(parents=True, exist_ok=True)
        path = self.settings.locks_dir / f"{self.name}.sqlite"
        # A tenth slower, since the service counts calls as they arrive and not as they leave.
        with closing(
            create_sqlite_limiter(1, round(1100 / calls_per_s), str(path), buffer_ms=5, use_file_lock=True)
        ) as limiter:
            if not limiter.try_acquire(timeout=_MAX_TURN_S):
                raise self.error("rate", f"takes {calls_per_s:g} calls a second, and too many are waiting. Try again.")
