"""Wally's Roblox packages. It sends most errors as HTTP 500."""

import re

from pydantic import Field, conlist

from ....briefs.models.base import Model
from ...net.fetch import Fetched
from ...services.api import Api
from .package import Ask, Package, Version, current, present, semver_status

NAME = re.compile(r"[\w-]+/[\w-]+", re.ASCII)


class _Details(Model):
    name: str
    version: str
    realm: str
    description: str | None = None
    license: str | None = None
    repository: str | None = None


class _Manifest(Model):
    package: _Details
    dependencies: dict[str, str] = {}
    server_dependencies: dict[str, str] = Field(default={}, alias="server-dependencies")


class _Hit(Model):
    scope: str
    name: str
    description: str | None = None


def explain(api: Api, reply: Fetched) -> None:
    if reply.status == 500 and re.search(rb"could not open package|No such file", reply.body):
        raise api.error("missing", "has no such package. Check the name.")


def exact(ask: Ask) -> Package:
    with Api("wally", ask.settings, explain) as api:
        listed = api.get(f"/v1/package-metadata/{ask.text.lower()}", conlist(_Manifest, min_length=1), at="versions")
    manifests = {it.package.version: it for it in listed}
    versions = [Version(number=number, status=semver_status(number)) for number in manifests]
    manifest = manifests[current(ask, versions) or ""]
    details = manifest.package
    return Package(
        name=details.name,
        description=details.description,
        version=details.version,
        licence=details.license,
        sides=details.realm,
        versions=versions,
        dependencies=[*manifest.dependencies.values(), *manifest.server_dependencies.values()],
        links=present(f"https://wally.run/package/{details.name}", details.repository),
    )


def search(ask: Ask) -> list[Package]:
    words = " ".join(re.findall(r"[^\W_]+", ask.text.lower()))  # punctuation, AND and OR are a query language to it
    with Api("wally", ask.settings) as api:
        hits = api.get("/v1/package-search", list[_Hit], params={"query": words}) if words else []
    return [Package(name=f"{hit.scope}/{hit.name}", description=hit.description) for hit in hits]
