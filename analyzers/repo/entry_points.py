"""Where a repository's code starts: as its manifests declare, then as its ecosystem's conventions have it."""

import posixpath
import re
from collections.abc import Iterator

from ...briefs.models.repo import KeyFile, KeyRole
from ...briefs.repo.terms import key_files
from .languages import Sources
from .tree import Tree, is_docs, is_example, is_test

MAX_ENTRY_POINTS = 6
_SCRIPT = r"\.[cm]?[jt]sx?"
_IN_A_PACKAGE = r"(?:(?:apps|packages|crates|services)/[^/]+/|[^/]+/)?"
_MOUNTS = (
    r"^(?![ \t]*(?:/?\*|//)).{0,80}?(?:createRoot|createApp|ReactDOM\.render|bootstrap\w*|(?:app|server)\.listen)\("
)
# A path's pattern, what its text must hold, and its role. The most telling come first.
_CONVENTIONS: list[tuple[str, str | None, KeyRole]] = [
    (rf"{_IN_A_PACKAGE}src/(?:main|bin/[^/]+(?:/main)?)\.(?:rs|zig|nim|cr)", None, "program"),
    (r"(?:.*/)?cmd/[^/]+/[^/]+\.go|(?:[^/]+/)?main\.go|[^/]+\.go", r"^func main\(", "program"),
    (rf"{_IN_A_PACKAGE}(?:src/)?(?:app/(?:layout|root|_layout)|pages/_app){_SCRIPT}", None, "root_layout"),
    (rf"{_IN_A_PACKAGE}(?:src/routes/\+layout\.svelte|app\.vue)", None, "root_layout"),
    (rf"{_IN_A_PACKAGE}(?:src/)?(?:app/(?:\([^/]+\)/)?page|pages/index|routes/\+page)\.\w+", None, "home_page"),
    (r".*(?:Application|App|Main)\.(?:java|kt|scala)", r"\b(?:void|fun|def) main\(", "application"),
    (r".*Activity\.(?:java|kt)", r"^(?:public )?class Main|\bsetContent \{", "application"),
    (r"(?:.*/)?Program\.[cf]s|(?:.*/)?main\.swift|(?:app|src)/Main\.(?:hs|elm)|bin/main\.ml", None, "program"),
    (rf"{_IN_A_PACKAGE}lib/main\.dart|config\.ru|public/index\.php|lib/[^/]+/application\.ex", None, "application"),
    (r"(?!.*/Runner/).*(?:App|AppDelegate|entrypoint)\.swift", r"^@(?:main|UIApplicationMain)", "application"),
    (r"(?:[^/]+/)?manage\.py", None, "application"),
    (r"(?:[^/]+/){0,2}(?:main|app|server)\.py", r"^(?:if __name__|app\b.*=)", "application"),
    (rf"{_IN_A_PACKAGE}(?:src/)?(?:main|index|server|app){_SCRIPT}", _MOUNTS, "application"),
    (r"(?:(?!linux/)[^/]+/){0,2}main\.(?:c|cc|cpp|m|lua)", None, "program"),
    (r"(?:src/)?[^/]+/__main__\.py", None, "program"),
    (rf"{_IN_A_PACKAGE}src/(?:lib\.rs|root\.zig)|(?:src/)?[^/]+/__init__\.py", None, "library"),
    (r"lib/[^/]+\.(?:rb|ex|dart)|lua/[^/]+/init\.lua", None, "library"),
    (rf"{_IN_A_PACKAGE}(?:src/|lib/|source/)?(?:index|mod){_SCRIPT}", None, "library"),
    (r"include/([^/]+)/\1\.h(?:pp)?", None, "library"),
    (r"include/(?:[^/]+/)?[^/]+\.h(?:pp)?|[^/]+\.h(?:pp)?", None, "library"),
    (r"(?:bin|exe)/(?!setup|console|rails|rake|bundle|dev)[^/.]+", None, "command"),
    (r"index\.(?:html|php)", None, "home_page"),
]
_PACKAGE_FIELDS: dict[str, KeyRole] = {"bin": "command", "main": "library"}
_MAX_A_CONVENTION = 2
_MAX_OPENED = 30  # for each convention
_TOOLING = re.compile(r"(?:^|/)(?:\.[^/]+|scripts?|tools?|hack|xtask|bench\w*|fuzz\w*|internal|website|www)/")
_PYTHON_SCRIPTS = re.compile(r"^\[(?:project|tool\.poetry)\.scripts\]\n((?:[^\[\n].*\n?|\n)*)", re.MULTILINE)


def find_entry_points(tree: Tree, sources: Sources) -> list[KeyFile]:
    """The files where its code starts, the declared ones first."""
    found = (*_declared(tree), *_conventional(tree, sources))
    return key_files((path, role) for path, role in found if path in tree.sizes)[:MAX_ENTRY_POINTS]


def python_commands(tree: Tree) -> list[tuple[str, str]]:
    """Each command's name and module."""
    scripts = "".join(_PYTHON_SCRIPTS.findall(tree.text("pyproject.toml")))
    scripts += "".join(re.findall(r"console_scripts(.{0,300})", tree.text("setup.py") + tree.text("setup.cfg"), re.S))
    return re.findall(r"""(?<![\w.-])([\w.-]++)["']? *=\s*["']?([\w.]+):\w""", scripts)


def _declared(tree: Tree) -> Iterator[tuple[str, KeyRole]]:
    if scene := re.search(r'^run/main_scene="res://(.+)"', tree.text("project.godot"), re.MULTILINE):
        yield scene[1], "main_scene"
    package = tree.text("package.json")
    for field, role in _PACKAGE_FIELDS.items():
        if value := re.search(rf'"{field}"\s*:\s*("[^"]*"|\{{[^}}]*)', package):
            for target in re.findall(r'(?:^|:\s*)"([^"]+)"', value[1])[:_MAX_A_CONVENTION]:
                built = posixpath.normpath(target)
                stem = re.sub(r"^(dist|build|lib|out)/", "src/", posixpath.splitext(built)[0])
                candidates = (f"{stem}.ts", f"{stem}.tsx", f"{stem}.js", built)
                yield next((path for path in candidates if path in tree.sizes), ""), role
    for _, module in python_commands(tree)[:_MAX_A_CONVENTION]:
        for root in ("", "src/"):
            for ending in (".py", "/__init__.py"):
                yield root + module.replace(".", "/") + ending, "command"


def _conventional(tree: Tree, sources: Sources) -> Iterator[tuple[str, KeyRole]]:
    own = [
        path for path in sources if not (is_test(path) or is_example(path) or is_docs(path) or _TOOLING.search(path))
    ]
    own.sort(key=lambda path: (path.count("/"), -tree.sizes[path], path))
    is_an_application = False
    for pattern, text, role in _CONVENTIONS:
        if is_an_application and role in ("library", "command"):  # its lib/ and bin/ hold helpers
            continue
        named = list(filter(re.compile(pattern).fullmatch, own))[:_MAX_OPENED]
        found = [path for path in named if not text or re.search(text, tree.text(path), re.MULTILINE)]
        for path in found[:_MAX_A_CONVENTION]:
            is_an_application |= role in ("application", "root_layout")
            yield path, role
