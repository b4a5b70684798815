"""The whole list of a service that has no search, kept for a day."""

from pydantic import TypeAdapter

from ...core.cache import DownloadCache
from ...services.api import Api, Shape


def whole_list(api: Api, path: str, shape: type[Shape]) -> Shape:
    """Fetch a service's whole list. Only a reply of the right shape is cached, and the cache serves offline too."""

    def fetched() -> bytes:
        api.parsed(reply := api.send("GET", path), shape)
        return reply.body

    cache = DownloadCache.from_settings(api.settings)
    return TypeAdapter(shape).validate_json(cache.value(f"list {api.url}{path}", fetched))
