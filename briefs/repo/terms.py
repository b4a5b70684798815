"""How a repository's parts, and the limits that its study reached, are named in our own sentences."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..models.brief import Closeness
from ..models.repo import Folder, KeyFile, KeyRole, Repo, Technology
from ..phrasing import listed

# Evidence stands beside our instructions, so a path that is long enough to say something is not repeated there.
_PLAIN_PLACE = re.compile(r"([\w.@+-]{1,32}/){0,5}[\w.@+-]{1,40}(:\d+)?", re.ASCII)
_VERSION = re.compile(r"\d+(\.\d+){0,3}")
_FOLDER_ROLES = {
    "main": "the main source",
    "vendored": "other people's code",
    "generated": "generated files",
    "docs": "documentation",
    "automation": "automation and project templates",
    "devcontainer": "the development container",
    "fuzz": "fuzz tests",
    "tools": "tooling",
    "cli": "the command line",
    "headers": "public headers",
    "internal": "private packages",
    "apps": "applications",
    "plugins": "plug-ins",
    "components": "interface components",
    "pages": "pages and routes",
    "views": "views and templates",
    "controllers": "request handlers",
    "api": "the API",
    "server": "the server",
    "client": "the client",
    "models": "data models",
    "database": "the database",
    "state": "application state",
    "types": "type definitions",
    "static": "static files",
    "config": "configuration",
    "scenes": "game scenes",
    "platform": "a platform's project",
}
_WHYS: dict[KeyRole, str] = {
    "command": "starts a command that it installs",
    "program": "starts the program",
    "application": "starts the application",
    "root_layout": "wraps every page",
    "home_page": "is the first page",
    "main_scene": "is the scene that the game opens with",
    "library": "is the library's public face",
    "readme": "says what it is for",
    "design_guide": "explains the design",
    "contributing_guide": "says how to work on it",
    "manifest": "declares how it is built and what it needs",
    "largest_source": "is its largest source file",
    "largest_test": "is its largest test, and shows it in use",
}


def cited(*places: str | None) -> str:
    plain = [place for place in dict.fromkeys(places) if place and _PLAIN_PLACE.fullmatch(place)]
    return ", ".join(plain[:3]) or "brief.json"


def with_version(name: str, version: str | None, closeness: Closeness) -> str:
    """A name with its version: exact when faithful, else as much as decides compatibility."""
    if not (found := _VERSION.search(version or "")):
        return name
    parts = found[0].split(".")
    return f"{name} {'.'.join(parts if closeness == 'faithful' else parts[: 2 if int(parts[0]) <= 3 else 1])}"


def technologies(used: Sequence[Technology], closeness: Closeness) -> str:
    """Words a list of technologies, with those of one purpose together."""
    names: dict[str | None, list[str]] = defaultdict(list)
    for each in used:
        names[each.purpose].append(with_version(each.name, each.version, closeness))
    return "; ".join(f"{listed(group)} ({purpose})" for purpose, group in names.items())


def with_depths(folders: Sequence[Folder]) -> list[tuple[Folder, int]]:
    """Each folder with its depth, which counts only those above it that are listed."""
    return [(each, sum(each.path.startswith(f"{other.path}/") for other in folders)) for each in folders]


def size_words(size_bytes: int) -> str:
    return f"{size_bytes / 1e6:.1f} MB" if size_bytes >= 1e6 else f"{max(1, round(size_bytes / 1e3))} kB"


def role_words(role: str | None) -> str | None:
    """Words a folder's role. Some, such as `tests`, need no other words."""
    return role and _FOLDER_ROLES.get(role, role)


def key_files(found: Iterable[tuple[str | None, KeyRole | None]]) -> list[KeyFile]:
    """Each file once, with its first role and the words for that."""
    files: dict[str, KeyFile] = {}
    for path, role in found:
        if path and role:
            files.setdefault(path, KeyFile(path=path, why=_WHYS[role], role=role))
    return list(files.values())


def limit_notes(repo: Repo, unread_manifests: int | None) -> list[str]:
    """What was left out of the licence, the stack and the tokens."""
    notes = []
    if unread_licenses := repo.license.unread_files:
        notes.append(f"Licence files in the deepest sub-folders were not read ({unread_licenses:,}).")
    if unread_manifests:
        notes.append(f"The stack leaves out the deepest manifests ({unread_manifests:,}).")
    if repo.tokens and repo.tokens.is_cut_short:
        notes.append("It has more design tokens than are read. The likeliest were kept.")
    return notes
