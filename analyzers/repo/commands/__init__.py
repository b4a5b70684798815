"""How a repository is installed, built, run and tested, in its own words."""

import re
from collections import Counter

from ....briefs.models.repo import Command, Commands
from ....briefs.secrets import masked
from ..documents import MAX_MANIFEST_CHARS
from ..tree import Tree
from .automation import ci_commands, script_commands, target_commands
from .guides import guide_commands
from .shell import Stated, core, is_system_install

MAX_COMMANDS = 8  # of each purpose
_MAX_RANK_GAP = 9  # further than this behind the best is a detail of some corner
# Where a manifest names the project or its programs.
_NAMES = {
    "package.json": r'^[ \t]{0,4}"name": *"(?:@[\w-]+/)?([\w.-]+)"'
    r'|^[ \t]*+"([\w-]+)": *"(?:\./)?(?:bin|dist)/[\w./-]+"',
    "Cargo.toml": r'^name *= *"([\w-]+)"',
    "pyproject.toml": r'^name *= *"([\w-]+)"|^([\w-]+) *= *"[\w.]+:[\w.]+"',
    "setup.py": r"""["']([\w-]++) ?= ?[\w.]++:\w""",
    "go.mod": r"^module \S{0,200}?/([\w-]+)(?:/v\d+)?$",
    "CMakeLists.txt": r"(?:add_executable|project) ?\( ?([\w-]+)",
    "README.md": r"\A# ([\w-]+)$",
}


def read_commands(tree: Tree) -> Commands:
    folders, programs = _folders(tree), _programs(tree)
    stated = [*guide_commands(tree, programs, folders), *ci_commands(tree, folders)]
    shown = Counter(each.command.split()[0] for each in stated)
    stated += script_commands(tree, max(("npm", "pnpm", "yarn", "bun"), key=lambda manager: shown[manager]))
    stated += target_commands(tree)
    return Commands(**{
        purpose: _best([each for each in stated if each.purpose == purpose], programs)
        for purpose in ("install", "build", "run", "test")
    })  # fmt: skip


def _folders(tree: Tree) -> set[str]:
    folders: set[str] = set()
    for path in tree.sizes:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders


def _programs(tree: Tree) -> set[str]:
    names = {path.rpartition("/")[2] for path in tree.sizes if path.startswith(("bin/", "exe/"))}
    names |= {path.split("/")[1] for path in tree.sizes if path.startswith("cmd/")}
    for path, pattern in _NAMES.items():
        if text := tree.text(path)[:MAX_MANIFEST_CHARS]:
            names |= {match[match.lastindex or 0].lower() for match in re.finditer(pattern, text, re.MULTILINE)}
    return names


def _best(stated: list[Stated], programs: set[str]) -> list[Command]:
    """Each further use of one tool counts for less, so that a handful shows every way."""
    distinct: dict[tuple[str, str], Stated] = {}
    for each in sorted(stated, key=lambda each: each.rank):
        same = re.sub(r"^(npm|pnpm|yarn) run |^(npm|pnpm|yarn) ", r"\1\2 ", " ".join(each.command.split()))
        distinct.setdefault((same.removeprefix("sudo ").lower(), each.folder), each)
    uses: Counter[str] = Counter()
    ranked = []
    for each in sorted(distinct.values(), key=lambda each: each.rank + _awkwardness(each, programs)):
        words = [word for word in core(each.command).split() if word != "run"] or [""]
        named = words[0] if words[0] in programs else " ".join(words[:2])
        tool = "system" if is_system_install(each.command) else named
        ranked.append((each.rank + _awkwardness(each, programs) + 2.5 * uses[tool], each))
        uses[tool] += 1
    ranked.sort(key=lambda pair: pair[0])
    return [
        Command(command=masked(each.command), evidence=f"{each.path}:{each.line}", folder=each.folder or None)
        for rank, each in ranked[:MAX_COMMANDS]
        if rank <= ranked[0][0] + _MAX_RANK_GAP
    ]


def _awkwardness(stated: Stated, programs: set[str]) -> float:
    """Placeholders, great length and the installing of other people's software all put a command back."""
    command = stated.command
    is_foreign = is_system_install(command) and programs.isdisjoint(re.split(r"[ /.@]", command.lower()))
    has_placeholder = bool(re.search(r"<\w|\.\.\.(?<!/\.\.\.)|path/to| \[\w", command))
    return 3 * is_foreign + is_system_install(command) + 2 * has_placeholder + len(command) // 50
