"""Modrinth's Minecraft mods, plugins and packs."""

import json

from pydantic import AliasChoices, AliasPath, Field

from ....briefs.models.base import Model
from ...net.fetch import Fetched
from ...services.api import Api
from .package import SLUG, Ask, Package, Version, current, newest_first, present, segment

NAME = SLUG


class _Project(Model):
    id: str | None = Field(default=None, validation_alias=AliasChoices("id", "project_id"))
    slug: str | None
    title: str
    description: str | None = None
    license: str | None = Field(None, validation_alias=AliasChoices(AliasPath("license", "id"), "license"))
    client_side: str = "unknown"
    server_side: str = "unknown"
    environment: list[str] | None = None
    downloads: int | None = None
    source_url: str | None = None


class _Version(Model):
    id: str
    version_number: str
    version_type: str
    date_published: str
    loaders: list[str] = []
    game_versions: list[str] = []
    environment: str | None = None


def explain(api: Api, reply: Fetched) -> None:
    if reply.status == 429 and (wait_s := reply.headers.get("X-Ratelimit-Reset", "")).isdecimal():
        raise api.error("rate", f"is limiting the rate of calls. Try again in {wait_s} s.")


def exact(ask: Ask) -> Package:
    path = f"/v2/project/{segment(ask.text)}"
    with Api("modrinth", ask.settings, explain) as api:
        package = _package(api.get(path, _Project))
        listed = api.get(f"{path}/version", list[_Version], params={"include_changelog": "false"})
    package.versions = newest_first(
        Version(
            number=it.version_number,
            published=it.date_published,
            status=None if it.version_type == "release" else it.version_type,
            works_with=it.loaders + it.game_versions[::-1],
        )
        for it in listed
    )
    package.version = current(ask, package.versions)
    if by_id := next((it for it in listed if it.id == ask.version), None):
        package.version, package.tag = by_id.version_number, by_id.id
    stated = [it.environment or "" for it in listed if it.version_number == package.version]
    package.sides = _environments(stated) or package.sides
    return package


def search(ask: Ask) -> list[Package]:
    facets = ask.kind and json.dumps([[f"project_type:{ask.kind}"]])
    with Api("modrinth", ask.settings, explain) as api:
        params = {"query": ask.text, "limit": ask.count, "facets": facets}
        return [_package(hit) for hit in api.get("/v2/search", list[_Project], at="hits", params=params)]


def _environments(names: list[str]) -> str:
    return "; ".join(name.replace("_", " ") for name in present(*names) if name != "unknown")


def _package(project: _Project) -> Package:
    older = {"client": project.client_side, "server": project.server_side}
    name = project.slug or project.id or project.title
    return Package(
        name=name,
        title=project.title,
        description=project.description,
        licence=None if project.license == "LicenseRef-Unknown" else project.license,
        sides=_environments(project.environment or [])
        or ", ".join(f"{side} {need}" for side, need in older.items() if need != "unknown"),
        downloads=project.downloads,
        links=present(f"https://modrinth.com/project/{name}", project.source_url),
    )
