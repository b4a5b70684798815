"""How a repository is laid out: what kind of thing it is, where it starts and what to read first."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...briefs.models.repo import Folder, KeyFile, Shape
from ...briefs.models.repo_stack import Technology
from . import entry_points as starts
from .documents import parse
from .folders import short_tree
from .languages import Sources
from .paths import is_docs, is_example, is_test
from .readme import find_readme, opening_words, shortened
from .tree import Tree

_MAX_READ_FIRST = 8
_MONOREPO_PACKAGES = 3
_ONE_PACKAGE_SHARE = 0.85  # of the source files; the other packages then only serve that one
_MANIFEST = re.compile(
    r"package\.json|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?|composer\.json|"
    r"[^/]+\.(gemspec|csproj|cabal)|pubspec\.yaml|Package\.swift|mix\.exs|project\.godot|"
    r"CMakeLists\.txt|build\.(sbt|zig)|Gemfile"
)
_GUIDES = (
    (("architecture.md", "design.md", "hacking.md", "internals.md"), "explains the design"),
    (("contributing.md", "contributing.rst", "development.md"), "says how to work on it"),
)
_DESCRIPTION = re.compile(
    r"""^(?:(?:config/)?description\s*=|[ \t]*\w+\.summary\s*=)\s*"""
    r"""(["'])((?:(?!\1)[^\\\n]|\\.)+)\1""",
    re.MULTILINE,
)
_PAGES = {"HTML", "CSS", "SCSS", "TeX", "Typst"}
_COMMAND_LINE_PARSER = re.compile(
    r"\b(clap|structopt|argh|docopt|lexopt|cobra|urfave/cli|kong|swift-argument-parser)\b"
)


@dataclass(frozen=True)
class Layout:
    folders: list[Folder]
    entry_points: list[KeyFile]
    read_first: list[KeyFile]
    shape: Shape
    description: str | None


def read_layout(
    tree: Tree, sources: Sources, sizes: Mapping[str, int], stack: Sequence[Technology], workspaces: Sequence[str]
) -> Layout:
    readme = find_readme(tree)
    manifests = sorted(path for path in tree.sizes if "/" not in path and _MANIFEST.fullmatch(path))
    entry_points = starts.find_entry_points(tree, sources)
    stated = next(filter(None, (_description(tree, path) for path in manifests)), None)
    return Layout(
        folders=short_tree(tree, sources, sizes),
        entry_points=entry_points,
        read_first=_read_first(tree, sizes, readme, manifests, entry_points),
        shape=_shape(tree, sources, manifests, entry_points, stack, workspaces),
        description=shortened(stated) if stated else opening_words(tree.text(readme or "")),
    )


def _description(tree: Tree, manifest: str) -> str | None:
    if manifest.endswith(".json"):
        with suppress(ValueError):  # read_stack reports it
            said = parse(tree.text(manifest), "json").get("description")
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
    design, contributing = ((guide(names), why) for names, why in _GUIDES)
    wanted = [
        (readme, "says what it is for"),
        design,
        *((path, "declares how it is built and what it needs") for path in manifests[:1]),
        *((entry.path, entry.why) for entry in entry_points[:2]),
        (next((path for path in by_size if not is_test(path)), None), "is its largest source file"),
        (next((path for path in by_size if is_test(path)), None), "is its largest test, and shows it in use"),
        contributing,
    ]
    found: dict[str, str] = {}
    for path, why in wanted:
        if path:
            found.setdefault(path, why)
    return [KeyFile(path=path, why=why) for path, why in found.items()][:_MAX_READ_FIRST]


def _shape(
    tree: Tree,
    sources: Sources,
    manifests: list[str],
    entry_points: list[KeyFile],
    stack: Sequence[Technology],
    workspaces: Sequence[str],
) -> Shape:
    whys = {entry.why for entry in entry_points}
    declared = "\n".join(map(tree.text, manifests))
    prose_bytes = sum(size for path, size in tree.sizes.items() if path not in sources and is_docs(path))
    code_bytes = sum(tree.sizes[path] for path, language in sources.items() if language not in _PAGES)
    packages = [
        path for path in workspaces if not (is_example(f"{path}/") or is_test(f"{path}/") or is_docs(f"{path}/"))
    ]
    in_packages = (sum(path.startswith(f"{package}/") for path in sources) for package in packages)
    is_spread = len(packages) >= _MONOREPO_PACKAGES and max(in_packages) < _ONE_PACKAGE_SHARE * len(sources)
    is_a_program = bool(whys & {starts.COMMAND, starts.PROGRAM})
    # A library may ship a helper command; then its users' examples, or its own word for itself, give it away.
    calls_itself_a_library = re.search(r"(?im)^[ \t\"]*description\b.*\b(library|framework|sdk|toolkit)\b", declared)
    verdicts: list[tuple[object, Shape]] = [
        ({"project.godot", "ProjectSettings/ProjectVersion.txt"} & tree.sizes.keys(), "game"),
        (any(part.layer == "engine" and "game" in (part.purpose or "") for part in stack) and is_a_program, "game"),
        (
            prose_bytes > 10 * code_bytes and not (manifests and entry_points) and starts.HOME_PAGE not in whys,
            "documents",
        ),
        (is_spread and not any(path.startswith("src/") for path in sources), "monorepo"),
        (calls_itself_a_library and starts.LIBRARY in whys, "library"),
        (whys & {starts.APPLICATION, starts.ROOT_LAYOUT, starts.HOME_PAGE}, "application"),
        (starts.COMMAND in whys or (is_a_program and _COMMAND_LINE_PARSER.search(declared)), "command-line tool"),
        (is_a_program and starts.LIBRARY not in whys, "application"),
        (not whys and {"docker-compose.yml", "compose.yaml"} & tree.sizes.keys(), "application"),
        (starts.LIBRARY in whys or (manifests and sources), "library"),
    ]
    for holds, shape in verdicts:
        if holds:
            return shape
    return "unknown"
