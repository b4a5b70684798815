"""A repository's files, as the analysers see them, and what a path alone says of one.

Paths run from the root, with forward slashes. A folder is asked about with a slash at its end.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import webencodings

from ...briefs.models.repo import Unread

MAX_TEXT_BYTES = 8_000_000  # the lock file of a large monorepo
MAX_ALL_TEXT_BYTES = 100_000_000
_SNIFFED_CHARACTERS = 8000  # as many as git looks at
_LFS_POINTER = "version https://git-lfs.github.com/"


def folders_above(path: str) -> list[str]:
    """The folders that hold a path, nearest first. Each ends in a slash, or is empty for the root."""
    return [*(path[: slash.end()] for slash in reversed([*re.finditer("/(?!$)", path)])), ""] if path else []


def _rule(*, anywhere: str, at_root: str = "(?!)", files: str = "(?!)") -> Callable[[str], bool]:
    """Folder names match in any case, and file names as written."""
    in_folders = re.compile(rf"(?:^|/)(?:{anywhere})/|^(?:{at_root})/", re.IGNORECASE)
    in_name = re.compile(files)
    # Below these, folders spell a package's name, such as com/example/app.
    package = re.compile(r"(?<=/)((?:java|kotlin|scala|groovy)/)(?:com|org|net|io|dev|[a-z]{2})/.*")

    @lru_cache(maxsize=1 << 15)
    def folder_matches(folder: str) -> bool:
        return in_folders.search(package.sub(r"\1", f"{folder}/")) is not None

    def matches(path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return folder_matches(folder) or in_name.search(name) is not None

    return matches


is_vendored = _rule(
    anywhere=r"node_modules|bower_components|jspm_packages|_?vendor(?:s|ed)?|(?:third|3rd)[-_ ]?party|extern(?:als?)?|"
    r"bundled|Pods|Carthage|Godeps|site-packages|\.?venv|\.yarn|\.tox|flow-typed|\.mvn|gradle/wrapper|"
    r"wwwroot/lib|Assets/(?:Plugins|TextMesh Pro|Standard Assets)|Library/PackageCache",
    at_root=r"deps|dependencies|subprojects",
    files=r"^(?:(?:gradlew|mvnw)(?:\.bat|\.cmd)?|config\.(?:guess|sub)|ltmain\.sh|aclocal\.m4|\.pnp\..*|"
    r"(?:jquery|bootstrap|modernizr|normalize|font-?awesome)(?:[-.]\d[\d.]*|-ui|\.bundle)\.(?:js|css)|"
    r"jquery\.js|(?:bootstrap|normalize|font-?awesome)\.css|stb_\w+\.h|sqlite3\.[ch]|catch\.hpp|doctest\.h)$",
)
is_generated = _rule(
    anywhere=r"dist|_*generated_*|__pycache__|__snapshots__|\.next|\.nuxt|\.svelte-kit|\.godot|\.dart_tool|\.gradle|"
    r"\.idea|CMakeFiles|htmlcov|[^/]+\.egg-info|[^/]+\.xcodeproj|target/(?:debug|release|classes)|"
    r"(?:obj|bin)/(?:Debug|Release)",
    at_root=r"_site|_build",
    files=r"[.-]min\.(?:[cm]?js|css)$|\.(?:js|css)\.map$|\.(?:lock|lockb|snap)$|-lock\.(?:json|yaml)$|^go\.sum$|"
    r"\.pb\.(?:go|cc|h|swift|dart|gw\.go)$|_pb2(?:_grpc)?\.pyi?$|_pb\.(?:js|ts|d\.ts|rb)$|^zz_generated|"
    r"\.(?:g|freezed|gr)\.dart$|\.(?:[Dd]esigner|g|g\.i)\.(?:cs|vb)$|[._](?:gen|generated)\.\w+$|"
    r"^[Gg]enerated_?[Pp]lugin",
)
is_example = _rule(
    anywhere=r"_?examples?|samples?~?|demos?|playgrounds?|sandbox(?:es)?|tutorials?|starters?|docs_src|"
    r"[^/]+[-_.](?:examples?|samples?|demos?)|(?:example|sample|demo)s?[-_][^/]+",
    at_root=r"templates?/[^/]+(?=/(?:package\.json|src/))",
)
is_test = _rule(
    anywhere=r"_*tests?_*|specs?|e2e|cypress|test[-_]?(?:data|suite|cases|utils?)|_*fixtures?_*|__mocks__|"
    r"[^/]+[-_.](?:tests?|e2e)|(?-i:[^/]+Tests?)|unittests?",
    at_root=r"t|testing",
    files=r"^test[-_].*\.\w+$|^(?:conftest|tests?)\.(?:py|rs|[jt]s)$|[-_.](?:tests?|spec|unittest|cy|test-d)\.\w+$|"
    r"[a-z0-9](?:Tests?|Spec)\.(?:java|kt|scala|groovy|cs|fs|swift|php|m|cpp|hs)$",
)
is_docs = _rule(
    anywhere=r"docs?|documentation|javadoc|doxygen|[^/]+\.docc",
    at_root=r"man|manual|guides?|wiki|book|docs?[-_][^/]+",
    files=r"\.(?:md|mdx|markdown|rst|adoc|asciidoc|rdoc)$|^(?:README|CHANGELOG|CHANGES|CONTRIBUTING|AUTHORS)(?:\.txt)?$",
)


def decoded(content: bytes) -> str:
    """Bytes as text, with LF line ends."""
    return webencodings.decode(content, "utf-8")[0].replace("\r\n", "\n").replace("\r", "\n")


def _is_binary(head: str) -> bool:
    """One stray zero does not make it so."""
    return head.startswith("%PDF-") or ("\0" in head and head.count("\0") + head.count("\ufffd") > len(head) / 10)


@dataclass
class Tree:
    sizes: Mapping[str, int]
    """Bytes by path from the root, with forward slashes. Ordinary files only, and none that git ignores."""
    read: Callable[[str, int], bytes]
    """At most so many bytes from a file's start."""
    above: list["Tree"] = field(default_factory=list)
    """For a sub-folder, the files that lie directly in each folder above it, nearest first."""
    unread: dict[str, Unread] = field(default_factory=dict)
    """The files that were wanted and could not be read in full. It grows as files are read."""
    _texts: dict[str, str] = field(default_factory=dict)
    _text_bytes: int = 0

    @cached_property
    def by_name(self) -> Mapping[str, list[str]]:
        """Paths by their lower-case file name, shallowest first."""
        found: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.sizes, key=lambda path: (path.count("/"), path)):
            found[path.rpartition("/")[2].lower()].append(path)
        return dict(found)

    @cached_property
    def at_root(self) -> list[str]:
        """The files that lie directly in its root, sorted."""
        return sorted(path for path in self.sizes if "/" not in path)

    def text(self, path: str) -> str:
        """A file's text. Empty for a file that is not there, or that is no text."""
        if path not in self._texts:
            self._texts[path] = self._read_text(path) if path in self.sizes else ""
        return self._texts[path]

    def _read_text(self, path: str) -> str:
        content = self.read(path, MAX_TEXT_BYTES) if self._text_bytes < MAX_ALL_TEXT_BYTES else b""
        self._text_bytes += len(content)
        text = decoded(content)
        is_pointer = text.startswith(_LFS_POINTER)
        if is_pointer or _is_binary(text[:_SNIFFED_CHARACTERS]):
            self.unread[path] = "kept in Git LFS" if is_pointer else "not text"
            return ""
        if self.sizes[path] > MAX_TEXT_BYTES or self._text_bytes >= MAX_ALL_TEXT_BYTES:
            self.unread[path] = "past a limit"
        elif "\ufffd" in text and "\ufffd".encode() not in content:
            self.unread[path] = "not all UTF-8"
        return text
