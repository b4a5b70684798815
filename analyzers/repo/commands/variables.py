"""The names of the environment variables that a repository needs. Values are never kept."""

import re
from collections.abc import Iterator
from itertools import islice

from ....briefs.models.repo import Variable
from ..documents import MAX_MANIFEST_CHARS, is_product, line_at
from ..tree import Tree
from .guides import find_guides

MAX_VARIABLES = 40
MAX_SOURCE_FILES = 120  # settings files first, then the shallowest
MAX_SOURCE_BYTES = 60_000
_NAME = r"([A-Z][A-Z0-9_]{2,60})\b"
_EXAMPLE_FILE = re.compile(
    r"\.?env(?:\.[\w-]+)?[._-](?:example|sample|template|dist)|\.?(?:example|sample|template)\.env"
)
_COMPOSE_FILE = re.compile(r"(?:docker-)?compose[\w.-]*\.ya?ml")
_ASSIGNED = re.compile(rf"^(?:export )?{_NAME} ?=", re.MULTILINE)
_SUBSTITUTED = re.compile(rf"(?<!\$)\$\{{{_NAME}")
# Guides also export settings of the shell and of other tools.
_EXPORTED = re.compile(rf"export (?=\w{{0,60}}?(?:KEY|TOKEN|SECRET|PASSWORD|URL|URI|HOST|PORT|DB|_ID)){_NAME}=")
# Each starts with a literal, which is searched for many times faster than an alternation.
_READS = (
    re.compile(rf"""env(?:\.|(?:iron)?(?:\.get|::var(?:_os)?)?[(\[]["']){_NAME}"""),
    re.compile(rf"""E(?:NV(?:\.fetch)?|nv|nvironmentVariable)[(\[]["']{_NAME}"""),
)
_SOURCE_ENDINGS = (".py", ".js", ".mjs", ".ts", ".tsx", ".go", ".rs", ".rb", ".php", ".java", ".kt", ".cs", ".swift",
                   ".exs", ".c", ".cpp", ".prisma")  # fmt: skip
_SETTINGS = re.compile(r"env|config|setting|main|server|app\.")
# Set by the system, a toolchain or CI, not by whoever runs the project.
_AMBIENT = re.compile(
    r"(?:PATH|PATHEXT|HOME|USER|USERNAME|USERPROFILE|PWD|SHELL|TERM|LANG|TMP|TEMP|TMPDIR|(?:LOCAL)?APPDATA|NODE_ENV|OUT_DIR"
    r"|DEV|PROD|PROFILE|BUNDLE_GEMFILE|MODE|SSR|COMSPEC|SYSTEMROOT|WINDIR|GITHUB_(?:ACTIONS|OUTPUT|REF|SHA|ENV))$|XDG_|CARGO_|LC_"
)


def read_variables(tree: Tree) -> list[Variable]:
    found: dict[str, Variable] = {}
    for path, text, pattern in _places(tree):
        for match in pattern.finditer(text[:MAX_MANIFEST_CHARS]):
            if match[1] not in found and not _AMBIENT.match(match[1]):
                found[match[1]] = Variable(name=match[1], evidence=f"{path}:{line_at(text, match.start(1))}")
                if len(found) == MAX_VARIABLES:
                    return list(found.values())
    return list(found.values())


def _places(tree: Tree) -> Iterator[tuple[str, str, re.Pattern[str]]]:
    for file_name, pattern in ((_EXAMPLE_FILE, _ASSIGNED), (_COMPOSE_FILE, _SUBSTITUTED)):
        paths = [path for name, paths in tree.by_name.items() if file_name.fullmatch(name) for path in paths]
        for path in sorted(paths, key=lambda path: (path.count("/"), path))[:MAX_VARIABLES]:
            if "/" not in path or is_product(f"{path.rpartition('/')[0]}/"):
                yield path, tree.text(path), pattern
    for _, path in find_guides(tree):
        yield path, tree.text(path), _EXPORTED
    sources = sorted(
        (not _SETTINGS.search(name), path.count("/"), path)
        for name, paths in tree.by_name.items()
        if name.endswith(_SOURCE_ENDINGS) and not name.startswith(".env")
        for path in paths
        if tree.sizes[path] <= MAX_SOURCE_BYTES
    )
    for path in islice((path for *_, path in sources if is_product(path)), MAX_SOURCE_FILES):
        for pattern in _READS:
            yield path, tree.text(path), pattern
