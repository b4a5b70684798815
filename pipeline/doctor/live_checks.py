"""One cheap call to each outside service, for `refstudy doctor --live`. A call that returns has passed."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from urllib.parse import parse_qsl

from ..core.service_table import SERVICES, Probe
from ..core.settings import Settings
from ..services.api import Api
from ..tools.registries.package import Ask
from ..tools.resources.free import LIVE, search_at
from ..tools.resources.intent import read_wish

_QUERY = "typography"
_GAMES = {"thunderstore": "valheim"}  # it searches one game at a time


def _send_probe(name: str, probe: Probe, settings: Settings) -> object:
    path, _, query = probe.path.partition("?")
    with Api(name, settings) as api:
        if probe.field is None:
            return api.send("GET", path)
        return api.get(path, object, at=probe.field, params=dict(parse_qsl(query)), headers=api.authorization)


def _call_client(name: str, client: str, settings: Settings) -> object:
    if name in LIVE:
        return search_at(name, settings, read_wish(_QUERY, min(LIVE[name])), 1)
    module = import_module(f"..tools.{client}", __package__)
    if client.startswith("search."):
        return module.search(settings, _QUERY, 1, None)
    if example := SERVICES[name].example:
        return module.exact(Ask(settings, example))
    return module.search(Ask(settings, _QUERY, game=_GAMES.get(name)))


LIVE_CHECKS: dict[str, Callable[[Settings], object]] = {
    **{name: partial(_call_client, name, service.client) for name, service in SERVICES.items() if service.client},
    **{name: partial(_send_probe, name, service.probe) for name, service in SERVICES.items() if service.probe},
    "ddgs": partial(_call_client, "ddgs", "search.keyless"),  # a library, with no address of its own
}
