"""Thunderstore, which searches one game at a time and states no licences."""

import re

from ....briefs.models.base import Model
from ...services.api import Api
from .package import Ask, Package, Version, newest_first, present, segment

NAME = re.compile(r"(\w[\w-]*)[/-](\w+)", re.ASCII)


class _Release(Model):
    version_number: str
    description: str | None = None
    dependencies: list[str] = []
    website_url: str | None = None
    datetime_created: str | None = None


class _Record(Model):
    full_name: str
    package_url: str | None = None
    is_deprecated: bool = False
    latest: _Release


class _Hit(Model):
    namespace: str
    name: str
    description: str | None = None
    download_count: int | None = None


def exact(ask: Ask) -> Package:
    path = "package/" + NAME.sub(r"\1/\2", ask.text)
    with Api("thunderstore", ask.settings) as api:
        record = api.get(f"/api/experimental/{path}/", _Record)
        listed = api.optional(f"/api/cyberstorm/{path}/versions/", list[_Release])
        asked = ask.version and api.optional(f"/api/experimental/{path}/{segment(ask.version)}/", _Release)
    release = asked or record.latest
    return Package(
        name=record.full_name,
        description=release.description,
        version=release.version_number,
        versions=newest_first(Version(number=it.version_number, published=it.datetime_created) for it in listed or []),
        dependencies=release.dependencies,
        links=present(record.package_url, release.website_url),
        warnings=["Deprecated"] if record.is_deprecated else [],
    )


def search(ask: Ask) -> list[Package]:
    with Api("thunderstore", ask.settings) as api:
        if not ask.game:
            raise api.error("input", "searches one game at a time. Give game, such as valheim, or an exact Team-Name.")
        path = f"/api/cyberstorm/listing/{segment('-'.join(ask.game.lower().split()))}/"
        hits = api.optional(path, list[_Hit], at="results", params={"q": ask.text, "ordering": "most-downloaded"})
        if hits is None:
            raise api.error("input", "lists no such game. Give the game as its pages' addresses spell it after /c/.")
    return [
        Package(name=f"{hit.namespace}-{hit.name}", description=hit.description, downloads=hit.download_count)
        for hit in hits
    ]
