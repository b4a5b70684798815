"""Lists a folder on this machine, which is only read.

git does the listing from an empty repository of ours, lent only the index and the ignore rules. So it never
sees the checkout's configuration at a moment when that could name a program to run.
"""

import os
import shutil
import stat
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ....analyzers.repo.tree import Tree, folders_above
from ....briefs.models.repo import Unread
from ...core.errors import InputError
from ...core.typed_paths import storable
from .git_command import MAX_FILES, git_version, make_git_folder, run_git, too_many_files
from .ignores import user_ignores
from .snapshot import Snapshot, left_out_notes, lies_in, tree_under

_NEVER_OWN = ("node_modules", ".venv", "__pycache__", ".DS_Store", ".hg", ".svn")  # even where nothing ignores them


@dataclass(frozen=True)
class _Checkout:
    top: Path
    index: Path | None = None
    excludes: Path | None = None
    sha256: bool = False
    commit: str | None = None
    branch: str | None = None


def local_tree(folder: Path) -> Tree:
    """The files of a folder, less those that git ignores. Nothing in it runs, and no link is followed out of it."""
    return local_snapshot(folder).tree


def local_snapshot(folder: Path, scratch_in: Path | None = None) -> Snapshot:
    """Lists a folder's files. `scratch_in` is a folder that is cleared up even after a kill."""
    git_version()
    folder = folder.resolve()
    if not os.access(folder, os.R_OK | os.X_OK):
        raise InputError(f"{storable(folder)} cannot be read. Check its permissions.")
    if (folder / "HEAD").is_file() and (folder / "objects").is_dir():
        raise InputError(f"{storable(folder)} is a bare repository, with no files to read. Give a clone of it.")
    checkout = _checkout_at(next((top for top in (folder, *folder.parents) if (top / ".git").exists()), folder))
    prefix = "".join(f"{part}/" for part in folder.relative_to(checkout.top).parts)
    notes: list[str] = []
    listed = partial(_listed, notes=notes, scratch_in=scratch_in)
    tracked, others = listed(checkout, prefix)
    if prefix and not any(path.startswith(prefix) for path in tracked):
        # It only happens to lie in a checkout, such as a home folder's, whose commit and licence are not its own.
        checkout, tracked = _Checkout(folder), []
        others, prefix = [path[len(prefix) :] for path in others if path != prefix], ""
        others = others or listed(checkout, "")[1]
    if checkout.index is None:  # a plain folder that gathers a project's checkouts
        for inner in [path for path in others if path.endswith("/")]:
            others.remove(inner)
            others += [inner + path for paths in listed(_checkout_at(folder / inner), "") for path in paths]
    if len(others) + len(tracked) > MAX_FILES and sum(p.startswith(prefix) for p in (*tracked, *others)) > MAX_FILES:
        raise too_many_files()
    sizes, places = _files(checkout.top, prefix, [*tracked, *others], notes)

    def read(path: str, most_bytes: int) -> bytes | Unread:
        try:
            with open(places[path], "rb") as file:  # noqa: PTH123
                return file.read(min(most_bytes, sizes[path]))
        except OSError:
            return "could not be opened"

    subfolder = storable(prefix).rstrip("/")
    tree = tree_under(subfolder and f"{subfolder}/", sizes, read)
    return Snapshot(tree, storable(folder.name), checkout.commit, checkout.branch, subfolder or None, notes)


def _checkout_at(top: Path) -> _Checkout:
    """rev-parse reads references, and has no setting that makes it run anything."""
    if not (top / ".git").exists():
        return _Checkout(top)
    asked = ("--path-format=absolute", "--git-path", "index", "--git-path", "info/exclude", "--show-object-format")
    answer = run_git("--git-dir=.git", "rev-parse", *asked, "HEAD", "--symbolic-full-name", "HEAD", "--", cwd=top)
    lines = os.fsdecode(answer.stdout).splitlines()
    if len(lines) < 3:
        return _Checkout(top)
    commit, ref = lines[3:5] if answer.returncode == 0 else (None, "")
    branch = storable(ref).removeprefix("refs/heads/") if ref.startswith("refs/heads/") else None
    return _Checkout(top, Path(lines[0]), Path(lines[1]), lines[2] == "sha256", commit, branch)


def _listed(checkout: _Checkout, prefix: str, notes: list[str], scratch_in: Path | None) -> tuple[list[str], list[str]]:
    """All that is tracked, and what lies under the prefix without being tracked or ignored."""
    with TemporaryDirectory(prefix="refstudy-git-", dir=scratch_in) as scratch:
        make_git_folder(Path(scratch), sha256=checkout.sha256)
        ignores = user_ignores(checkout.top)
        case_rule = f"core.ignoreCase={ignores.ignores_case}"
        command = ["-c", case_rule, f"--git-dir={scratch}", "--work-tree=.", "ls-files", "-z"]
        index, tracked = checkout.index if checkout.index and checkout.index.is_file() else None, b""
        if index:
            for shared in filter(Path.is_file, index.parent.glob("sharedindex.*")):  # the rest of a split index
                shutil.copy(shared, scratch)
            answer = run_git(*command, "--cached", cwd=checkout.top, index=index)
            if answer.returncode:
                notes.append("git's index could not be read, so a tracked file that an ignore rule names is left out.")
            index, tracked = (None, b"") if answer.returncode else (index, answer.stdout)
        rules = [*ignores.files, *filter(Path.is_file, filter(None, [checkout.excludes]))]
        command += ["--others", *(f"--exclude-from={file}" for file in rules), "--exclude-standard"]
        command += [f"--exclude={name}" for name in _NEVER_OWN]
        answer = run_git(*command, "--", prefix or ".", cwd=checkout.top, index=index)
    if answer.returncode:
        raise InputError(f"git could not list {storable(checkout.top)}. Check its permissions, or give a copy of it.")
    if closed := answer.stderr.count(b"could not open directory"):
        notes.append(f"Folders that could not be opened are left out ({closed:,}).")
    return os.fsdecode(tracked).split("\0")[:-1], os.fsdecode(answer.stdout).split("\0")[:-1]


def _files(top: Path, prefix: str, paths: list[str], notes: list[str]) -> tuple[dict[str, int], dict[str, str]]:
    """The size and the place on disk of each ordinary file, by a name that JSON can hold."""
    root, above, listed = str(top).rstrip(os.sep), folders_above(prefix), set(paths)

    @cache
    def is_real(folder: str) -> bool:
        """Whether a listed path is truly inside.

        An index can name a path that climbs out, or whose folder has since become a link.
        """
        return not folder or Path(os.path.realpath(f"{root}/{folder}")).parts == (*top.parts, *folder.split("/"))

    sizes: dict[str, int] = {}
    places: dict[str, str] = {}
    submodules = links = closed = 0
    for path in sorted(listed):
        is_inside = path.startswith(prefix)
        if not (is_inside or lies_in(path, above)) or not is_real(path.rpartition("/")[0]):
            continue
        place = f"{root}/{path}"
        try:
            status = os.lstat(place)
            if stat.S_ISLNK(status.st_mode) and lies_in(path, [prefix, *above]):  # as a README or licence often is
                target = Path(os.path.realpath(place))
                if target.is_relative_to(top) and target.relative_to(top).as_posix() in listed:
                    place, status = str(target), target.lstat()
        except (FileNotFoundError, NotADirectoryError):  # deleted since it was tracked
            continue
        except OSError:
            closed += 1
            continue
        if stat.S_ISREG(status.st_mode):
            name = path if path.isascii() else storable(path)
            sizes[name], places[name] = status.st_size, place
        elif is_inside:
            submodules += stat.S_ISDIR(status.st_mode)
            links += stat.S_ISLNK(status.st_mode)
    notes += left_out_notes(submodules, links)
    notes += [f"Files that the system would not list are left out ({closed:,})."] * bool(closed)
    return sizes, places
