"""A repository's files at one moment, from a clone or a folder."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ....analyzers.repo.tree import Tree, folders_above
from ....briefs.models.repo import Unread, UnreadFile

MAX_DEPTH = 100  # Java projects reach about 20 folders
_MAX_NAMED_UNREAD = 40
_LICENSE_FOLDERS = re.compile(r"(licen[cs]es?|\.github)/(?=[^/]+$)", re.IGNORECASE)


@dataclass
class Snapshot:
    tree: Tree
    name: str
    commit: str | None = None
    ref: str | None = None
    subfolder: str | None = None
    notes: list[str] = field(default_factory=list)


def lies_in(path: str, folders: list[str]) -> bool:
    """Whether a path is directly in one of the folders, or in the sub-folder that holds its licences."""
    return any(
        path.startswith(folder) and ("/" not in path[len(folder) :] or _LICENSE_FOLDERS.match(path, len(folder)))
        for folder in folders
    )


def tree_under(prefix: str, sizes: Mapping[str, int], read: Callable[[str, int], bytes | Unread]) -> Tree:
    """The tree of a sub-folder, with those above it.

    `sizes` and `read` take paths from the repository's root. Only a listed file is ever read.
    """

    def within(folder: str, paths: Mapping[str, int]) -> Tree:
        own = {path[len(folder) :]: size for path, size in paths.items() if path.startswith(folder)}
        unread: dict[str, Unread] = {path: "past a limit" for path in own if path.count("/") > MAX_DEPTH}
        for path in unread:
            del own[path]

        def read_own(path: str, most_bytes: int) -> bytes:
            content = read(folder + path, most_bytes) if path in own else b""
            if isinstance(content, bytes):
                return content
            unread[path] = content
            return b""

        return Tree(own, read_own, unread=unread)

    tree = within(prefix, sizes)
    tree.above = [
        within(folder, {path: size for path, size in sizes.items() if lies_in(path, [folder])})
        for folder in folders_above(prefix)
    ]
    return tree


def unread_files(tree: Tree) -> list[UnreadFile]:
    """The files that could not be read in full: the shallowest, which matter most."""
    paths = sorted(tree.unread, key=lambda path: (path.count("/"), path))[:_MAX_NAMED_UNREAD]
    return [UnreadFile(path=path, why=tree.unread[path]) for path in paths]


def left_out_notes(submodules: int, links: int) -> list[str]:
    counts = {"Submodules and other repositories inside it": submodules, "Symbolic links": links}
    return [f"{what} were not followed ({count:,})." for what, count in counts.items() if count]
