"""Python packages, at the index that the user's set-up names."""

import io
import json
import re
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from packaging.metadata import parse_email
from packaging.utils import canonicalize_name, canonicalize_version
from packaging.version import InvalidVersion, parse

from ....briefs.models.base import Model
from ...core.errors import RefstudyError
from ...net.fetch import fetch
from ...net.urls import stays_with_host
from ...services.api import ServiceError, unless_missing
from . import by_web
from .mirrors import Mirror
from .package import Ask, Package, Version, current, present, segment
from .python_config import python_mirrors

if TYPE_CHECKING:
    from pypi_simple import DistributionPackage

NAME = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)
_SIMPLE = "application/vnd.pypi.simple.v1+json, text/html;q=0.1"
_MAX_METADATA_BYTES = 2_000_000
_MAX_WHEEL_BYTES = 20_000_000


class _Info(Model):
    name: str
    version: str
    summary: str | None = None
    license_expression: str | None = None
    license: str | None = None
    classifiers: list[str] | None = None
    requires_dist: list[str] | None = None
    project_urls: dict[str, str] | None = None
    home_page: str | None = None


class _File(Model):
    upload_time_iso_8601: str | None = None
    requires_python: str | None = None
    yanked: bool = False


class _Record(Model):
    info: _Info
    releases: dict[str, list[_File]] | None = None


def exact(ask: Ask) -> Package | None:
    for mirror in python_mirrors(ask.settings, ask.text):
        if package := unless_missing(lambda mirror=mirror: _at(ask, mirror)):
            return package
    return None


def _at(ask: Ask, mirror: Mirror) -> Package | None:
    name = canonicalize_name(ask.text)
    record = _record(ask, mirror, name)
    if record and record.releases:
        versions = _versions(record.releases)
        number = _spelled(ask, versions) or record.info.version
        if number != record.info.version:
            record = _record(ask, mirror, f"{name}/{segment(number)}")
        if record:
            return _package(record.info, versions)
    files = _files(ask, mirror, name)
    releases: dict[str, list[_File]] = {}
    for file in files:
        moment = file.upload_time and file.upload_time.isoformat()
        entry = _File(upload_time_iso_8601=moment, requires_python=file.requires_python, yanked=file.is_yanked)
        releases.setdefault(file.version or "", []).append(entry)
    versions = _versions(releases)
    if not (number := _spelled(ask, versions) or current(ask, versions)):
        return None
    if record and record.info.version == number:
        return _package(record.info, versions)
    ask.notes.append("This index's JSON route does not serve that, so its simple index was read.")
    if info := _metadata(ask, mirror, [file for file in files if file.version == number]):
        return _package(info.model_copy(update={"version": number}), versions)
    ask.notes.append("No metadata could be read for this version. Look for the licence in the package itself.")
    return Package(name=name, version=number, versions=versions, licence="could not be read")


def search(ask: Ask) -> list[Package]:
    joined = "-".join(ask.text.split())
    if joined != ask.text and NAME.fullmatch(joined) and (it := exact(replace(ask, text=joined))):
        ask.notes.append("This registry has no search, so the words were joined into one name.")
        return [it]
    is_private = not all(mirror.is_public for mirror in python_mirrors(ask.settings, ask.text))
    return by_web.search(ask, "pypi", exact, is_private=is_private)


def _record(ask: Ask, mirror: Mirror, path: str) -> _Record | None:
    with mirror.api(ask.settings, mirror.url.removesuffix("/simple")) as api:
        try:
            return api.get(f"/pypi/{path}/json", _Record, headers=mirror.headers)
        except ServiceError as error:
            if error.trouble in ("missing", "reply", "input", "key"):  # mirrors refuse an unknown route in each way
                return None
            raise


def _files(ask: Ask, mirror: Mirror, name: str) -> "list[DistributionPackage]":
    from pypi_simple import ProjectPage, UnsupportedRepoVersionError

    with mirror.api(ask.settings) as api:
        reply = api.send("GET", f"/{name}/", headers=mirror.headers | {"Accept": _SIMPLE})
        with suppress(ValueError, RecursionError, UnsupportedRepoVersionError):
            if "json" in reply.headers.get("Content-Type", ""):
                return ProjectPage.from_json_data(json.loads(reply.body), reply.url).packages
            if files := [it for it in ProjectPage.from_html(name, reply.body, reply.url).packages if it.version]:
                return files
        raise api.error("reply", "sent something else in place of a list of files. Check its address and any proxy.")


def _metadata(ask: Ask, mirror: Mirror, files: "list[DistributionPackage]") -> _Info | None:
    """Some mirrors serve a wheel's metadata file without announcing it, and some only the wheel."""
    file = max(files, key=lambda file: (bool(file.has_metadata), file.package_type == "wheel"))
    try:
        metadata = _downloaded(ask, mirror, file.metadata_url, _MAX_METADATA_BYTES)
        if not metadata and file.package_type == "wheel" and (file.size or 0) <= _MAX_WHEEL_BYTES:
            metadata = _in_wheel(_downloaded(ask, mirror, file.url, _MAX_WHEEL_BYTES))
        return _Info.model_validate(parse_email(metadata)[0])
    except RefstudyError as error:
        ask.notes.append(f"The metadata could not be read. {error}")
    except ValueError:
        pass
    return None


def _downloaded(ask: Ask, mirror: Mirror, url: str, max_bytes: int) -> bytes:
    """Empty unless it came whole. The guard rules on any host but the mirror's."""
    headers, max_s = mirror.headers if stays_with_host(mirror.url, url) else {}, ask.settings.service_timeout_s
    with mirror.api(ask.settings) as api:
        reply = fetch(api.client, "GET", url, max_bytes=max_bytes, max_s=max_s, headers=headers)
    return reply.body if reply.status == 200 and not reply.cut else b""


def _in_wheel(wheel: bytes) -> bytes:
    with (
        suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
        zipfile.ZipFile(io.BytesIO(wheel)) as archive,
    ):
        for entry in archive.infolist():
            if (
                re.fullmatch(r"[^/]+\.dist-info/METADATA", entry.filename)
                and entry.compress_type <= zipfile.ZIP_DEFLATED
            ):
                with archive.open(entry) as metadata:
                    return metadata.read(_MAX_METADATA_BYTES)
    return b""


def _versions(releases: dict[str, list[_File]]) -> list[Version]:
    ranked = []
    for number, files in releases.items():
        if not (number and files):
            continue
        try:
            parsed = parse(number)
        except InvalidVersion:
            parsed = parse("0.dev0")
        status = "yanked" if all(file.yanked for file in files) else "pre-release" if parsed.is_prerelease else None
        python = [f"Python {files[0].requires_python}"] if files[0].requires_python else []
        version = Version(number=number, published=files[0].upload_time_iso_8601, status=status, works_with=python)
        ranked.append((parsed, version))
    return [version for _, version in sorted(ranked, key=lambda pair: pair[0], reverse=True)]


def _spelled(ask: Ask, versions: list[Version]) -> str | None:
    """The version asked for as the index spells it: 2.0 is 2.0.0."""
    wanted = ask.version and canonicalize_version(ask.version)
    return next((it.number for it in versions if wanted and canonicalize_version(it.number) == wanted), None)


def _package(info: _Info, versions: list[Version]) -> Package:
    classed = [line.rpartition(" :: ")[2] for line in info.classifiers or [] if line.startswith("License ::")]
    named = ", ".join(name for name in classed if name != "OSI Approved")
    return Package(
        name=info.name,
        description=info.summary,
        version=info.version,
        licence=info.license_expression or named or (None if info.license == "UNKNOWN" else info.license),
        versions=versions,
        dependencies=[line for line in info.requires_dist or [] if "extra ==" not in line],
        links=present(info.home_page, *(info.project_urls or {}).values()),
    )
