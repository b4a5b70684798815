"""CC0 pictures and sounds from Openverse."""

from ....briefs.models.base import Model
from ...services.api import Api
from .intent import Intent
from .resource import Resource, use_under

_PATHS = {"picture": "/v1/images/", "sound": "/v1/audio/"}
_CAUTION = "Confirm the licence on its own page. CC0 does not clear the people or trade marks in it."


class _Item(Model):
    title: str | None = None
    url: str | None
    foreign_landing_url: str | None
    creator: str | None = None
    license: str
    mature: bool = False
    width: int | None = None
    height: int | None = None
    duration: int | None = None
    """In milliseconds."""


def search(api: Api, wish: Intent, count: int) -> list[Resource]:
    params = {"q": wish.subject[:200], "license": "cc0", "page_size": count}
    return [
        Resource(
            name=item.title or "Untitled",
            kind=kind,
            url=item.foreign_landing_url,
            about=_size(item),
            author=item.creator,
            file_url=item.url,
            license="CC0-1.0",
            use=f"{use_under('CC0-1.0')} {_CAUTION}",
            source="Openverse",
        )
        for kind in sorted(wish.kinds)
        if kind in _PATHS
        for item in api.get(_PATHS[kind], list[_Item], at="results", params=params)
        if item.license == "cc0" and not item.mature and item.foreign_landing_url
    ]


def _size(item: _Item) -> str:
    if item.duration:
        return f"{item.duration / 1000:.1f} s"
    return f"{item.width} by {item.height} px" if item.width and item.height else ""
