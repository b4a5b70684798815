"""Settles a dependency's version from lock files and catalogs, and says which package manager a folder uses."""

import re
from functools import lru_cache
from typing import Any

from ..documents import MAX_LINE_CHARS, parse, pass_over, values_at
from ..tables import table
from ..tree import Tree, folders_above
from .manifests import Need, PackageManifest

_MAX_VERSION_CHARS = 32
_PLAIN = re.compile(
    r"(?:[~^<>=!]{0,3} ?v?\d++(?:\.(?:\d++|[x*]))*+"
    r"(?:[-.+]?(?:alpha|beta|rc|canary|next|preview|pre|dev|post|final|release|snapshot|[abfm])[.\d]*+)?[ ,|]*+)++",
    re.IGNORECASE,
)
_NPM_MANAGERS = {"pnpm": "pnpm", "yarn": "Yarn", "bun": "Bun", "npm": "npm"}


def plain(version: str | None) -> str | None:
    """A version or range, if it is short and plain: never an address, a variable or words."""
    version = (version or "").strip().removeprefix("==").removeprefix("v").strip()
    return version if len(version) <= _MAX_VERSION_CHARS and _PLAIN.fullmatch(version) else None


def _locks(tree: Tree, prefix: str, ecosystem: str) -> list[tuple[str, dict[str, Any]]]:
    rows = table("stack/locks").items()
    return [(prefix + name, row) for name, row in rows if row["ecosystem"] == ecosystem and prefix + name in tree.sizes]


def manager_of(tree: Tree, path: str, ecosystem: str) -> str | None:
    """A manifest's package manager, as the nearest `packageManager` field, lock file or workspace file shows."""
    for prefix in folders_above(path):
        if ecosystem == "npm":
            if named := re.search(r'"packageManager"\s*:\s*"(pnpm|yarn|bun|npm)@', tree.text(f"{prefix}package.json")):
                return _NPM_MANAGERS[named[1]]
            if f"{prefix}pnpm-workspace.yaml" in tree.sizes:
                return "pnpm"
        for _, row in _locks(tree, prefix, ecosystem):
            return row["manager"]
    return None


def version_of(tree: Tree, manifest: PackageManifest, need: Need) -> str | None:
    asked = need.version
    if asked and asked.startswith("catalog:"):
        asked = _from_catalog(tree, manifest.path, need.name, asked.removeprefix("catalog:"))
    elif asked and (variable := re.fullmatch(r"\$\{?(\w+)\}?", asked)):  # Gradle's
        scopes = tree.text(manifest.path) + tree.text("gradle.properties")
        match = re.search(rf"""{variable[1]} ?= ?["']?([\w.-]+)""", scopes)
        asked = match[1] if match else None
    elif manifest.ecosystem == "dotnet" and not asked:
        central = "".join(tree.text(f"{prefix}Directory.Packages.props") for prefix in folders_above(manifest.path))
        match = re.search(rf'Include="{re.escape(need.name)}"\s+Version="([^"]+)', central)
        asked = match[1] if match else None
    return plain(_locked(tree, manifest, need.name, plain(asked))) or plain(asked)


def _from_catalog(tree: Tree, manifest: str, name: str, catalog: str) -> str | None:
    keys = "catalog" if catalog in ("", "default") else f"catalogs/{catalog}"
    for prefix in folders_above(manifest):
        for path in (f"{prefix}pnpm-workspace.yaml", f"{prefix}package.json"):
            if path in tree.sizes and path not in tree.unread:
                try:
                    data = _parsed(tree.text(path), path.rpartition(".")[2])
                except ValueError:
                    pass_over(tree, path)
                    continue
                for listed in (*values_at(data, keys), *values_at(data, f"workspaces/{keys}")):
                    if isinstance(listed, dict) and isinstance(listed.get(name), str):
                        return listed[name]
    return None


_parsed = lru_cache(maxsize=8)(parse)


def _locked(tree: Tree, manifest: PackageManifest, name: str, asked: str | None) -> str | None:
    """Searches the lock file, which costs a hundredth of parsing it. Null if it leaves the version in doubt."""
    locks = [lock for prefix in folders_above(manifest.path) for lock in _locks(tree, prefix, manifest.ecosystem)]
    if not locks:
        return None
    manager = manager_of(tree, manifest.path, manifest.ecosystem)
    path, row = next((lock for lock in locks if lock[1]["manager"] == manager), locks[0])
    text, versions = tree.text(path), set()
    if manifest.ecosystem in ("python", "swift"):
        name = name.lower().replace("_", "-")
    for entry in (entry.format(name) for entry in row.get("entries", [])):
        start = 0
        while (start := text.find(entry, start)) >= 0:
            start += len(entry)
            if match := re.compile(row["version"]).match(text, start, start + 20 * MAX_LINE_CHARS):
                versions.add(match[1].removeprefix("v"))
        if versions:
            break
    if asked and (series := re.fullmatch(r"[~^=]?(0\.\d+|\d+)[^ ,|]*", asked)):
        versions = {version for version in versions if version.startswith(f"{series[1]}.")}
    return versions.pop() if len(versions) == 1 else None
