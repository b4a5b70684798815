"""What kind of project a repository is. Where its files and its own words do not settle that, it is unknown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...briefs.models.repo import KeyFile, Shape, Technology
from . import entry_points as starts
from .documents import is_product, json_in
from .languages import Sources
from .naming import own_names, squashed
from .readme import find_readme, opening_words
from .tree import Tree, is_docs, is_example, is_test

_MONOREPO_PACKAGES = 3
_ONE_PACKAGE_SHARE = 0.85  # of the source files; the other packages then only serve that one
_README_CHARS = 100_000
_PAGES = {"HTML", "CSS", "SCSS", "TeX", "Typst"}
_COMMAND_LINE_PARSER = re.compile(
    r"\b(clap|structopt|argh|docopt|lexopt|cobra|urfave/cli|kong|swift-argument-parser)\b"
)
_HOSTS_AN_APPLICATION = ("web framework", "server framework", "app framework", "site generator")
_IN_A_TERMINAL = ("Textual", "Bubble Tea")
_TEMPLATE = re.compile(r"(?:^|/)(?:templates?|views)/.*\.(?:html?|jinja2?|j2|erb|ejs|hbs|pug|twig|tmpl|gohtml)$")
_DEPLOYED = {"Procfile", "fly.toml", "render.yaml", "app.yaml", "vercel.json", "netlify.toml", "wsgi.py", "asgi.py"}
_KINDS: dict[Shape, re.Pattern[str]] = {
    "library": re.compile(r"^(?!.*self.host).*\b(?:library|framework|sdk|bindings|crate|dsl)\b"),
    "command-line tool": re.compile(r"\b(?:cli|tui|command.line|terminal)\b"),
    "application": re.compile(r"\b(?:(?:web ?)?app|application|website|self.host\w*|server|dashboard)\b"),
}
# What follows says what it is for or made with: "a library for command-line applications".
_AFTER_THE_NOUN = re.compile(r"\b(?:for|to|that|which|with|using|built|based|written|on|of|in|from|by|into)\b|\. ")


@dataclass(frozen=True)
class _Signs:
    """Each is one piece of evidence."""

    said: Shape | None
    """What it calls itself."""
    hosts: bool
    """It depends on a framework for applications."""
    shows_pages: bool
    has_commands: bool
    has_own_command: bool
    """A command bears the project's name, and so is no helper."""
    runs: int
    imports: int
    """How often its README runs its commands, and imports its code."""
    is_published: bool
    """Its manifest offers code to import."""


def shape_of(
    tree: Tree,
    sources: Sources,
    manifests: Sequence[str],
    entry_points: Sequence[KeyFile],
    stack: Sequence[Technology],
    workspaces: Sequence[str],
    description: str | None,
) -> Shape:
    roles = {entry.role for entry in entry_points}
    declared = "\n".join(map(tree.text, manifests))
    signs = _signs(tree, declared, entry_points, stack, description)
    prose_bytes = sum(size for path, size in tree.sizes.items() if path not in sources and is_docs(path))
    code_bytes = sum(tree.sizes[path] for path, language in sources.items() if language not in _PAGES)
    starts_an_app = bool(roles & {"application", "root_layout", "home_page"})
    is_a_program = signs.has_commands or "program" in roles
    is_an_app = signs.hosts and (signs.shows_pages or starts_an_app)
    is_offered = signs.is_published and signs.imports > 0
    is_run = signs.runs > signs.imports
    has_library = signs.is_published or "library" in roles
    has_application = signs.hosts or signs.shows_pages or starts_an_app
    is_only_run = signs.has_own_command and is_run and not signs.shows_pages
    parses_arguments = "program" in roles and _COMMAND_LINE_PARSER.search(declared)
    verdicts: list[tuple[object, Shape]] = [
        ({"project.godot", "ProjectSettings/ProjectVersion.txt"} & tree.sizes.keys(), "game"),
        (is_a_program and any(each.is_core and each.purpose == "game engine" for each in stack), "game"),
        (prose_bytes > 10 * code_bytes and not manifests and not roles, "documents"),
        (_is_spread(sources, workspaces) and not signs.said, "monorepo"),
        (signs.said == "library" and (is_offered or not is_an_app) and has_library, "library"),
        (signs.said == "command-line tool" and is_a_program, "command-line tool"),
        (signs.said == "application" and not is_offered and has_application, "application"),
        (signs.said in ("library", "command-line tool"), "unknown"),
        (is_an_app and not is_offered and not is_only_run, "application"),
        (not is_a_program and not signs.is_published and roles & {"root_layout", "home_page"}, "application"),
        (signs.hosts or signs.said, "unknown"),
        (signs.has_own_command and (is_run or not (signs.imports or signs.shows_pages)), "command-line tool"),
        (parses_arguments and not signs.shows_pages and not signs.imports, "command-line tool"),
        (is_offered and not is_run and not (signs.has_own_command and signs.runs), "library"),
        (signs.is_published and not is_a_program and not starts_an_app and not signs.shows_pages, "library"),
    ]
    for holds, shape in verdicts:
        if holds:
            return shape
    return "unknown"


def _is_spread(sources: Sources, workspaces: Sequence[str]) -> bool:
    packages = [path for path in workspaces if not any(rule(f"{path}/") for rule in (is_example, is_test, is_docs))]
    if len(packages) < _MONOREPO_PACKAGES or any(path.startswith("src/") for path in sources):
        return False
    largest = max(sum(path.startswith(f"{package}/") for path in sources) for package in packages)
    return largest < _ONE_PACKAGE_SHARE * len(sources)


def _signs(
    tree: Tree, declared: str, entry_points: Sequence[KeyFile], stack: Sequence[Technology], description: str | None
) -> _Signs:
    readme, names = tree.text(find_readme(tree) or "")[:_README_CHARS], own_names(tree)
    commands = _commands(tree, entry_points, names)
    first_words = re.findall(r"(?m)^[ \t]*(?:[$>] |npx |uvx |uv run |bundle exec )?([a-z][\w.-]*) [^=\s]", readme)
    imported = re.findall(
        r"""(?m)^[ \t]*(?:>>> )?(?:import|from|use|using) ([\w-]+)|(?:from|require|import)[ (]["'](\S+?)["']""", readme
    )
    return _Signs(
        said=_said(description) or _said(opening_words(readme)),
        hosts=any(
            each.is_core and each.purpose in _HOSTS_AN_APPLICATION and each.name not in _IN_A_TERMINAL for each in stack
        ),
        shows_pages=bool(_DEPLOYED & tree.sizes.keys())
        or any(_TEMPLATE.search(path) and is_product(path) for path in tree.sizes),
        has_commands=bool(commands),
        has_own_command=any(name.startswith(command) for name in names for command in commands),
        runs=sum(squashed(word) in commands for word in first_words),
        imports=sum(squashed(bare or quoted) in names for bare, quoted in imported),
        is_published=_is_published(tree, declared, entry_points, names),
    )


def _said(description: str | None) -> Shape | None:
    """The noun of "X is a fast library for…" or "A web application that…"."""
    sentence = re.split(r"\b(?:is|are) (?=an? |the )", (description or "").lower().partition(". ")[0], maxsplit=1)[-1]
    phrase = _AFTER_THE_NOUN.split(sentence)[0]
    if re.match(r"\W*(?:build|create|make|turn|run|deploy|generate|add|manage|write|test|monitor)s?\b", phrase):
        return None  # "Build command-line apps"
    phrase = re.split(r" and (?=(?:\w+ )?library)", phrase)[0]
    return next((shape for shape, pattern in _KINDS.items() if pattern.search(phrase)), None)


def _commands(tree: Tree, entry_points: Sequence[KeyFile], names: set[str]) -> set[str]:
    """Squashed names of the commands that installing it gives."""
    found = [name for name, _ in starts.python_commands(tree)]
    declared = json_in(tree, "package.json").get("bin")
    found += [*declared] if isinstance(declared, dict) else [*names] if declared else []
    for entry in entry_points:
        if entry.role == "command" and entry.path.startswith(("bin/", "exe/")):
            found.append(entry.path.rpartition("/")[2])
        elif entry.path in ("src/main.rs", "main.go"):
            found += [*names, *re.findall(r'\[\[bin\]\]\s*name *= *"(.+)"', tree.text("Cargo.toml"))]
        elif entry.path.startswith("cmd/"):
            found.append(entry.path.split("/")[1])
    return set(filter(None, map(squashed, found)))


def _is_published(tree: Tree, declared: str, entry_points: Sequence[KeyFile], names: set[str]) -> bool:
    package, composer = json_in(tree, "package.json"), json_in(tree, "composer.json")
    packages = (path.split("/")[-2] for path in tree.by_name.get("__init__.py", []) if 0 < path.count("/") <= 2)
    has_package = any(entry.role == "library" for entry in entry_points) or names & set(map(squashed, packages))
    is_php_library = "autoload" in composer and composer.get("type", "library") == "library"
    is_go_package = "go.mod" in tree.sizes and not any(entry.path.endswith(".go") for entry in entry_points)
    return bool(
        (not package.get("private") and package.keys() & {"exports", "types", "module", "files", "peerDependencies"})
        or (is_php_library and "composer.lock" not in tree.sizes)
        or "src/lib.rs" in tree.sizes
        or (is_go_package and any(path.endswith(".go") for path in tree.at_root))
        or re.search(
            r"Gem::Specification|\badd_library ?\(|\.library\(|java-library|Software Development :: Libraries", declared
        )
        or (has_package and re.search(r"(?m)^\[build-system\]|\bsetup\(", declared))
    )
