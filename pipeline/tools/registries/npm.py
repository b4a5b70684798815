"""npm, at the registry that the user's set-up names."""

import re
from contextlib import suppress
from typing import Any

from pydantic import Field

from ....briefs.models.base import Model
from ...core.errors import RefstudyError
from ...services.api import ServiceError
from . import by_web, depsdev
from .mirrors import Mirror
from .npm_config import npm_mirror
from .package import Ask, Package, Version, newest_first, present, segment, semver_status

NAME = re.compile(r"@[\w.~-]+/[\w.~-]+|\w[\w.~-]*", re.ASCII)


class _Release(Model):
    """As its author wrote it, and old ones have every shape."""

    description: Any = None
    license: Any = None
    licenses: Any = None
    homepage: Any = None
    repository: Any = None
    dependencies: Any = None
    engines: Any = None
    deprecated: Any = None


class _Record(_Release):
    name: str
    tags: dict[str, str] = Field(default={}, alias="dist-tags")
    versions: dict[str, _Release] = {}
    time: dict[str, Any] = {}


class _Listed(Model):
    name: str
    version: str | None = None
    description: str | None = None
    license: Any = None


class _Hit(Model):
    package: _Listed


def exact(ask: Ask) -> Package | None:
    if mirror := npm_mirror(ask.settings, ask.text):
        return _at(ask, mirror)
    if not (known := depsdev.exact(ask, "npm")):
        ask.notes.append("No npm registry is set up here, so deps.dev was asked.")
        return None
    for url in known.registries[:1]:
        with suppress(RefstudyError):
            return _at(ask, Mirror.at("npm", url, "service"))
    ask.notes.append("No npm registry could be read, so these facts are deps.dev's, which gives no dependencies.")
    return known.package


def _at(ask: Ask, mirror: Mirror) -> Package | None:
    if mirror.named_by == "project":
        ask.notes.append("This registry is the one that the project's .npmrc names.")
    with mirror.api(ask.settings) as api:
        record = api.get(f"/{segment(ask.text)}", _Record, headers=mirror.headers | {"Accept": "application/json"})
    if not record.versions:  # unpublished
        return None
    versions = newest_first(
        Version(
            number=number,
            published=_text(record.time.get(number)),
            status="deprecated" if release.deprecated else semver_status(number),
            works_with=_pairs(release.engines),
        )
        for number, release in record.versions.items()
    )
    tagged = record.tags.get(ask.version or "")
    wanted = (ask.version, tagged, record.tags.get("latest"), versions[0].number)
    number = next(number for number in wanted if number and number in record.versions)
    release = record.versions[number]
    return Package(
        name=record.name,
        description=_text(release.description or record.description),
        version=number,
        tag=ask.version if tagged == number else None,
        licence=_text(release.license or release.licenses, "type"),
        versions=versions,
        dependencies=_pairs(release.dependencies),
        links=present(_text(release.homepage), (_text(release.repository, "url") or "").removeprefix("git+")),
        warnings=[f"Deprecated: {release.deprecated}"] if release.deprecated else [],
    )


def search(ask: Ask) -> list[Package]:
    mirror = npm_mirror(ask.settings, ask.text)
    if not 2 <= len(ask.text) <= 64:
        raise ServiceError("input", "The npm registry searches for 2 to 64 characters. Change the query.")
    if mirror:
        with mirror.api(ask.settings) as api:
            params = {"text": ask.text, "size": ask.count}
            hits = api.optional("/-/v1/search", list[_Hit], at="objects", params=params, headers=mirror.headers)
            if hits is not None:
                return [
                    Package(name=it.name, version=it.version, description=it.description, licence=_text(it.license))
                    for it in (hit.package for hit in hits)
                ]
    if ask.text.startswith("@"):
        ask.notes.append("This registry has no search, and a scoped name may be private, so the web was not asked.")
        return []
    return by_web.search(ask, "npm", exact, is_private=bool(mirror and not mirror.is_public))


def _text(value: Any, field: str = "type") -> str | None:
    if isinstance(value, list):
        return ", ".join(present(*(_text(one, field) for one in value)))
    value = value.get(field) if isinstance(value, dict) else value
    return value if isinstance(value, str) else None


def _pairs(table: Any) -> list[str]:
    return [f"{name} {wanted}" for name, wanted in table.items()] if isinstance(table, dict) else []
