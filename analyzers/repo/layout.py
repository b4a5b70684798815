"""How a repository is laid out: what kind of thing it is, where it starts and what to read first."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...briefs.models.repo import Folder, KeyFile, KeyRole, Shape, Technology
from ...briefs.repo.terms import key_files, role_words
from .documents import json_in
from .entry_points import find_entry_points
from .languages import Sources
from .readme import find_readme, opening_words, shortened
from .shape import shape_of
from .tables import table
from .tree import Tree, is_docs, is_example, is_generated, is_test, is_vendored

_MAX_READ_FIRST = 8
_MANIFEST = re.compile(
    r"package\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?|composer\.json|"
    r"[^/]+\.(gemspec|csproj|cabal)|pubspec\.yaml|Package\.swift|mix\.exs|project\.godot|"
    r"CMakeLists\.txt|build\.(sbt|zig)|Gemfile"
)
_DESIGN_GUIDES = ("architecture.md", "design.md", "hacking.md", "internals.md")
_CONTRIBUTING_GUIDES = ("contributing.md", "contributing.rst", "development.md")
_DESCRIPTION = re.compile(
    r"""^(?:(?:config/)?description\s*=|[ \t]*\w+\.summary\s*=)\s*"""
    r"""(["'])((?:(?!\1)[^\\\n]|\\.)+)\1""",
    re.MULTILINE,
)
MAX_FOLDERS = 24
_MAX_AT_TOP = 12
_MAX_INSIDE = 6
_OPENED_SHARE = 0.2  # a folder with this much of the source is worth looking inside
_SET_APART = {
    "vendored": is_vendored,
    "generated": is_generated,
    "tests": is_test,
    "examples": is_example,
    "docs": is_docs,
}
_ROLES = {name: role for role, names in table("folders").items() for name in names}


class RepoLayout(NamedTuple):
    folders: list[Folder]
    entry_points: list[KeyFile]
    read_first: list[KeyFile]
    shape: Shape
    description: str | None


def read_layout(
    tree: Tree, sources: Sources, sizes: Mapping[str, int], stack: Sequence[Technology], workspaces: Sequence[str]
) -> RepoLayout:
    """Finds the main folders, the entry points, what to read first, and what kind of project it is."""
    readme = find_readme(tree)
    manifests = list(filter(_MANIFEST.fullmatch, tree.at_root))
    entry_points = find_entry_points(tree, sources)
    stated = next(filter(None, (_description(tree, path) for path in manifests)), None)
    return RepoLayout(
        folders=_short_tree(tree, sources, sizes),
        entry_points=entry_points,
        read_first=_read_first(tree, sizes, readme, manifests, entry_points),
        shape=shape_of(tree, sources, manifests, entry_points, stack, workspaces, stated),
        description=shortened(stated) if stated else opening_words(tree.text(readme or "")),
    )


def _description(tree: Tree, manifest: str) -> str | None:
    if manifest.endswith(".json"):
        said = json_in(tree, manifest).get("description")
        return said.encode(errors="replace").decode() if isinstance(said, str) else None
    found = _DESCRIPTION.search(tree.text(manifest))
    return found and found[2].replace('\\"', '"')


def _read_first(
    tree: Tree, sizes: Mapping[str, int], readme: str | None, manifests: list[str], entry_points: list[KeyFile]
) -> list[KeyFile]:
    def guide(names: Sequence[str]) -> str | None:
        paths = (path for name in names for path in tree.by_name.get(name, []))
        return next((path for path in paths if path.rpartition("/")[0] in ("", "docs", "doc", ".github")), None)

    by_size = sorted(sizes, key=sizes.__getitem__, reverse=True)
    wanted: list[tuple[str | None, KeyRole | None]] = [
        (readme, "readme"),
        (guide(_DESIGN_GUIDES), "design_guide"),
        *((path, "manifest") for path in manifests[:1]),
        *((entry.path, entry.role) for entry in entry_points[:2]),
        (next((path for path in by_size if not is_test(path)), None), "largest_source"),
        (next((path for path in by_size if is_test(path)), None), "largest_test"),
        (guide(_CONTRIBUTING_GUIDES), "contributing_guide"),
    ]
    return key_files(wanted)[:_MAX_READ_FIRST]


def _short_tree(tree: Tree, sources: Sources, sizes: Mapping[str, int]) -> list[Folder]:
    """The top folders, then the inside of those that hold much of the source."""
    files: Counter[str] = Counter()
    code: dict[str, Counter[str]] = defaultdict(Counter)
    inside: dict[str, set[str]] = defaultdict(set)
    for path in tree.sizes:
        folder = path.rpartition("/")[0]
        files[folder] += 1
        if path in sources:
            code[folder][sources[path]] += sizes[path]
    for depth in range(max(folder.count("/") for folder in files), -1, -1):
        for folder in [folder for folder in files if folder and folder.count("/") == depth]:
            parent = folder.rpartition("/")[0]
            files[parent] += files[folder]
            code[parent].update(code[folder])
            inside[parent].add(folder)

    def share(folder: str) -> float:
        return code[folder].total() / (code[""].total() or 1)

    def largest_inside(parent: str, count: int) -> list[str]:
        found = []
        for folder in sorted(inside[parent], key=lambda folder: (-share(folder), -files[folder], folder)):
            if folder.rpartition("/")[2].startswith(".") and folder not in _ROLES:
                continue
            while len(inside[folder]) == 1 and files[only := min(inside[folder])] == files[folder]:
                folder = only  # src/main/java/org/… is one step
            found.append(folder)
        return found[:count]

    shown = largest_inside("", _MAX_AT_TOP)
    main = next((folder for folder in shown if _is_plainly_source(folder, share(folder))), None)
    for folder in shown:  # grows as it goes
        is_an_add_on = main and folder.startswith("addons")
        if (folder == main or share(folder) >= _OPENED_SHARE) and not _set_apart(folder) and not is_an_add_on:
            shown += largest_inside(folder, min(_MAX_INSIDE, MAX_FOLDERS - len(shown)))
    return [
        Folder(
            path=folder,
            files=files[folder],
            share=share(folder),
            role=role_words("main" if folder == main else _role(folder)),
            language=next((name for name, _ in code[folder].most_common(1)), None),
        )
        for folder in sorted(shown, key=lambda folder: folder.lower().split("/"))
    ]


def _is_plainly_source(folder: str, share: float) -> bool:
    """Game engines keep their code in Assets/ or scripts/."""
    role = _role(folder)
    return share >= 0.1 if role is None else share > 0.7 and role in ("static", "scripts")


def _set_apart(folder: str) -> str | None:
    return next((role for role, applies in _SET_APART.items() if applies(f"{folder}/")), None)


def _role(folder: str) -> str | None:
    parts = folder.lower().split("/")
    return (
        _set_apart(folder)
        or _ROLES.get(parts[-1])
        or (_ROLES.get(parts[0]) if parts[0][0] == "." or parts[0] == "addons" else None)
    )
