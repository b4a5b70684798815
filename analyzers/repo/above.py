"""What a sub-folder inherits from the folders above it: its licence and its lock files."""

import re
from collections.abc import Collection

from ...briefs.models.repo import Commands, License
from .commands import read_commands
from .license import read_license
from .stack import StackFindings, read_stack
from .tree import Tree

_LICENSE_FILE = re.compile(r"(un)?licen[cs]e|copying", re.IGNORECASE)
# Each manifest, with the files that say which package manager serves it and what that chose.
_LOCKED_BY = {
    "package.json": ("pnpm-lock.yaml", "yarn.lock", "package-lock.json", "bun.lock", "bun.lockb"),
    "pyproject.toml": ("uv.lock", "poetry.lock", "pdm.lock"),
    "Cargo.toml": ("Cargo.lock",),
    "pubspec.yaml": ("pubspec.lock",),
    "mix.exs": ("mix.lock",),
}


def license_in_force(tree: Tree) -> License:
    """The licence that applies: its own if it has the text or names another, else the nearest above."""
    own = read_license(tree)
    if own.family != "none" and any(_LICENSE_FILE.match(path) for path in tree.sizes):
        return own
    nearest = own
    for steps, parent in enumerate(tree.above, start=1):
        found = read_license(parent)
        is_the_same = nearest.spdx == found.spdx and not nearest.modified
        if found.family != "none" and (nearest.family == "none" or is_the_same):
            evidence = found.evidence and "../" * steps + found.evidence
            riders = ["../" * steps + path for path in found.riders]
            nearest = found.model_copy(update={"evidence": evidence, "riders": riders, "others": own.others})
        if found.family != "none" and any(_LICENSE_FILE.match(path) for path in parent.sizes):
            break
    return nearest


def stack_in_force(tree: Tree, sources: Collection[str]) -> StackFindings:
    """Reads the stack, with versions from the lock files above where it has none of its own."""
    return read_stack(_with_lock_files(tree), sources)


def commands_in_force(tree: Tree) -> Commands:
    """Reads the commands, for the package manager that its own lock file or one above names."""
    return read_commands(_with_lock_files(tree))


def _with_lock_files(tree: Tree) -> Tree:
    """The tree with the lock files above it at its root. No evidence cites a lock file, so none is misplaced."""
    holders: dict[str, Tree] = {}
    for manifest, locks in _LOCKED_BY.items():
        for folder in [tree, *tree.above] if manifest.lower() in tree.by_name else []:
            if found := [lock for lock in locks if lock in folder.sizes]:
                holders |= dict.fromkeys([] if folder is tree else found, folder)
                break
    if not holders:
        return tree
    sizes = {**tree.sizes, **{lock: folder.sizes[lock] for lock, folder in holders.items()}}
    return Tree(sizes, lambda path, most_bytes: holders.get(path, tree).read(path, most_bytes), unread=tree.unread)
