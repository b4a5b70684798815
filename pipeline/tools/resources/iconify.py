"""Single icons from Iconify. Each has the licence of its set."""

from urllib.parse import quote

from pydantic import AliasPath, Field

from ....briefs.models.base import Model
from ...core.threads import in_parallel
from ...services.api import Api
from .intent import Intent
from .resource import NOT_STATED, Resource, use_under

_LIMIT = 96
_MOST_WORDS = 4


class _Author(Model):
    name: str | None = None


class _Set(Model):
    name: str
    author: _Author | str | None = None
    spdx: str | None = Field(None, validation_alias=AliasPath("license", "spdx"))
    license_title: str | None = Field(None, validation_alias=AliasPath("license", "title"))


class _Found(Model):
    icons: list[str]
    collections: dict[str, _Set]


def search(api: Api, wish: Intent, count: int) -> list[Resource]:
    """One from each set, the plainest name first."""
    words = wish.subject.split()
    found = _found(api, wish.subject)
    if not found.icons and len(words) > 1:  # it wants every word in an icon's name
        each = in_parallel(lambda word: _found(api, word), words[:_MOST_WORDS])
        found.icons = wish.best(((icon, icon.partition(":")[2]) for one in each for icon in one.icons), _LIMIT)
        found.collections = {prefix: icon_set for one in each for prefix, icon_set in one.collections.items()}
    plainest: dict[str, str] = {}
    for prefix, _, name in sorted((icon.partition(":") for icon in found.icons), key=lambda icon: icon[2].count("-")):
        plainest.setdefault(prefix, name)
    return [
        _icon(prefix, name, found.collections.get(prefix) or _Set.model_construct(name=prefix))
        for prefix, name in plainest.items()
    ][:count]


def _found(api: Api, query: str) -> _Found:
    return api.get("/search", _Found, params={"query": query, "limit": _LIMIT})


def _icon(prefix: str, name: str, icon_set: _Set) -> Resource:
    path = quote(f"{prefix}/{name}")
    return Resource(
        name=f"{prefix}:{name}",
        kind="icon",
        url=f"https://icon-sets.iconify.design/{path}/",
        about=f"From {icon_set.name}",
        author=icon_set.author.name if isinstance(icon_set.author, _Author) else icon_set.author,
        file_url=f"https://api.iconify.design/{path}.svg",
        license=icon_set.spdx or icon_set.license_title or NOT_STATED,
        use=use_under(icon_set.spdx),
        source="Iconify",
    )
