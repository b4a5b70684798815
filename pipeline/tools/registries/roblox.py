"""The Roblox Creator Store, which states neither versions nor licences."""

from typing import Any

from ...net.fetch import Fetched
from ...services.api import Api, ServiceError, Shape
from .package import NUMBER, Ask, Camel, Package

NAME = NUMBER
_KINDS = {kind.lower(): kind for kind in ("Model", "Plugin", "Audio", "Decal", "MeshPart", "Video", "FontFamily")}


class _Asset(Camel):
    id: int
    name: str | None = None
    description: str | None = None
    has_scripts: bool | None = None


class _Entry(Camel):
    asset: _Asset | None


class _Hits(Camel):
    total_results: int
    creator_store_assets: list[_Entry] | None = None


def explain(api: Api, reply: Fetched) -> None:
    if reply.status in (401, 403) and not api.key:
        raise api.error("setup", f"needs a key for that. {api.key_step}")


def exact(ask: Ask) -> Package | None:
    asset = _get(ask, f"/{ask.text}", _Entry).asset
    return _package(asset) if asset else None


def search(ask: Ask) -> list[Package]:
    if not (kind := _KINDS.get(ask.kind or "model")):
        raise ServiceError("input", f"The Roblox Creator Store has no such kind. Choose from {', '.join(_KINDS)}.")
    hits = _get(ask, ":search", _Hits, searchCategoryType=kind, query=ask.text, maxPageSize=ask.count)
    return [_package(entry.asset) for entry in hits.creator_store_assets or [] if entry.asset]


def _get(ask: Ask, path: str, shape: type[Shape], **params: Any) -> Shape:
    with Api("roblox", ask.settings, explain) as api:
        headers = {"x-api-key": api.key} if api.key else {}
        return api.get(f"/toolbox-service/v2/assets{path}", shape, params=params, headers=headers)


def _package(asset: _Asset) -> Package:
    return Package(
        name=str(asset.id),
        title=asset.name,
        description=asset.description,
        links=[f"https://create.roblox.com/store/asset/{asset.id}"],
        warnings=["Holds scripts: read them before use"] if asset.has_scripts else [],
    )
